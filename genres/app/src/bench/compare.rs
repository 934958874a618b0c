//! Detects performance regressions between two runs.
//!
//! Both runs are cut into the same segments, which hold the same work because the seed is fixed.
//! The noise is the standard error of the log ratio of each pair of segment medians (a paired
//! batch-means estimate). A median that grows by more than that noise is a regression.

use std::collections::BTreeSet;

use super::results::{Percentiles, Results, SceneResults};

/// Consecutive frame times are correlated, so the samples are segments, not single frames.
const SEGMENTS: usize = 8;
/// With fewer frames, the noise cannot be estimated.
pub(crate) const MIN_FRAMES: usize = 2 * SEGMENTS;
/// A change is significant above this many standard errors.
const CONFIDENCE: f64 = 3.0;
/// Smaller changes are within timer and scheduler jitter.
const MIN_CHANGE_MS: f64 = 0.05;

#[derive(Default)]
pub(crate) struct Comparison {
    pub(crate) lines: Vec<String>,
    pub(crate) regressions: usize,
}

/// Compares medians. `tolerance` is the smallest relative growth that counts, however low the
/// noise is, because a machine's speed also drifts between runs.
pub(crate) fn compare(old: &Results, new: &Results, tolerance: f64) -> Comparison {
    let before = old.conditions();
    let now = new.conditions();
    let mut lines = Vec::new();
    for name in before.keys().chain(now.keys()).collect::<BTreeSet<_>>() {
        let [before, now] =
            [&before, &now].map(|it| it.get(name).map_or("not given", String::as_str));
        lines.extend(differs(name, before, now));
    }
    let mut regressions = 0;
    for new in &new.scenes {
        let name = &new.name;
        let Some(old) = old.scenes.iter().find(|old| old.name == *name) else {
            lines.push(format!("{name}: not in the earlier results"));
            continue;
        };
        let count =
            |scene: &SceneResults| scene.count.map_or("not given".to_owned(), |it| it.to_string());
        lines.extend(differs(&format!("{name}'s count"), &count(old), &count(new)));
        if old.per_frame.frame_ms.len() < MIN_FRAMES {
            lines
                .push(format!("{name}: noise is unknown, as the earlier results lack `per_frame`"));
        }
        for ((what, before, old_frames), (_, now, new_frames)) in
            metrics(old).into_iter().zip(metrics(new))
        {
            let Some((before, now)) = before.zip(now).map(|(a, b)| (a.p50, b.p50)) else {
                continue;
            };
            let change = now / before - 1.0;
            let allowed = noise(old_frames, new_frames).max(tolerance);
            let verdict = match change.abs() > allowed && (now - before).abs() > MIN_CHANGE_MS {
                true if change > 0.0 => "REGRESSION",
                true => "faster",
                false => "within the noise",
            };
            regressions += usize::from(verdict == "REGRESSION");
            let change = 100.0 * change;
            let allowed = 100.0 * allowed;
            lines.push(format!(
                "{name:<11}{what:<6}{before:>9.2} to {now:>9.2} ms {change:>+7.1}% (±{allowed:.1}%)  {verdict}"
            ));
        }
    }
    Comparison { lines, regressions }
}

fn differs(name: &str, before: &str, now: &str) -> Option<String> {
    (before != now).then(|| format!("Differs: {name} was {before}, and is {now}"))
}

fn metrics(scene: &SceneResults) -> [(&'static str, Option<Percentiles>, &[f64]); 3] {
    [
        ("frame", Some(scene.frame_ms), &scene.per_frame.frame_ms),
        ("CPU", Some(scene.cpu_ms), &scene.per_frame.cpu_ms),
        ("GPU", scene.gpu_ms, &scene.per_frame.gpu_ms),
    ]
}

/// The relative uncertainty of the ratio between two runs. Pairing the segments cancels the
/// variation in the scene's own work.
fn noise(old: &[f64], new: &[f64]) -> f64 {
    let segments = SEGMENTS.min(old.len()).min(new.len());
    let median = |times: &[f64], segment: usize| {
        let part = &times[times.len() * segment / segments..times.len() * (segment + 1) / segments];
        Percentiles::of(part.iter().copied()).map_or(0.0, |percentiles| percentiles.p50)
    };
    let ratios = (0..segments).map(|segment| (median(new, segment) / median(old, segment)).ln());
    let ratios: Vec<_> = ratios.filter(|ratio| ratio.is_finite()).collect();
    let count = ratios.len() as f64;
    if count < 2.0 {
        return 0.0;
    }
    let mean = ratios.iter().sum::<f64>() / count;
    let variance = ratios.iter().map(|ratio| (ratio - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (CONFIDENCE * (variance / count).sqrt()).exp_m1()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Eighty frames, in eight segments of these times.
    fn results(segments: [f64; 8]) -> Results {
        let mut scene = SceneResults { name: "crowd".into(), ..SceneResults::default() };
        scene.per_frame.frame_ms = segments.into_iter().flat_map(|ms| [ms; 10]).collect();
        scene.frame_ms = Percentiles::of(segments).unwrap();
        scene.cpu_ms = Percentiles::of([1.0]).unwrap();
        let mut results = Results::new("a GPU".into(), "a driver".into(), [640, 360]);
        results.scenes.push(scene);
        results
    }

    fn regressions(old: [f64; 8], new: [f64; 8]) -> usize {
        compare(&results(old), &results(new), 0.05).regressions
    }

    #[test]
    fn a_tenth_slower_counts_in_a_steady_run_and_not_in_a_noisy_one() {
        assert_eq!(regressions([10.0; 8], [11.0; 8]), 1);
        assert_eq!(regressions([10.0; 8], [10.4; 8]), 0);
        assert_eq!(regressions([10.0; 8], [5.0; 8]), 0);
        assert_eq!(regressions([10.0; 8], [11.0, 8.0, 15.0, 11.0, 7.0, 14.0, 11.0, 12.0]), 0);
    }

    #[test]
    fn work_that_varies_alike_in_both_runs_is_not_noise() {
        let scene = [4.0, 20.0, 9.0, 30.0, 5.0, 12.0, 25.0, 7.0];
        assert_eq!(regressions(scene, scene.map(|ms| ms * 1.1)), 1);
    }

    #[test]
    fn results_with_no_list_of_frames_are_compared_with_a_warning() {
        let (mut old, new) = (results([10.0; 8]), results([11.0; 8]));
        let warns = |old: &Results| compare(old, &new, 0.05).lines[0].contains("noise is unknown");
        assert!(!warns(&old));
        old.scenes[0].per_frame.frame_ms.clear();
        assert!(warns(&old));
    }

    #[test]
    fn no_damage_to_saved_results_makes_a_comparison_panic() {
        const ODD: [&str; 8] = ["", "-1", "0", "1e308", "null", "[", "\"", "é"];
        let good = results([10.0; 8]);
        let (text, mut random) =
            (serde_json::to_string(&good).unwrap(), fastrand::Rng::with_seed(5));
        let damaged = (0..3000).map(|_| {
            let at = random.usize(..text.len());
            [&text[..at], random.choice(ODD).unwrap(), &text[at + 1..]].concat()
        });
        let compared = damaged.filter_map(|text| Results::parse(&text).ok());
        assert!(compared.filter(|old| !compare(old, &good, 0.05).lines.is_empty()).count() > 100);
    }
}
