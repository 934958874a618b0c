//! Criterion's timings as numbers, so that a benchmark can print a ratio.

use std::time::Instant;

use criterion::Criterion;

/// Runs one benchmark, and gives the median of its samples in nanoseconds, unless it was filtered out.
pub fn median_ns(criterion: &mut Criterion, name: &str, mut frame: impl FnMut()) -> Option<f64> {
    let mut samples = Vec::new();
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|frames| {
            let start = Instant::now();
            (0..frames).for_each(|_| frame());
            let elapsed = start.elapsed();
            samples.push(elapsed.as_nanos() as f64 / frames as f64);
            elapsed
        });
    });
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() / 2).copied()
}
