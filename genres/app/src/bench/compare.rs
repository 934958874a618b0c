//! Says whether a run is slower than an earlier one, by more than chance.

use std::collections::BTreeSet;

use super::results::{Results, Scene, Spread};

/// Neighbouring frames are alike, so noise is judged from this many stretches of a run.
const STRETCHES: usize = 8;
/// With fewer frames, noise cannot be told from a change.
pub(crate) const FEWEST_FRAMES: usize = 2 * STRETCHES;
/// A change counts from this many standard errors on.
const CONFIDENCE: f64 = 3.0;
/// A smaller change than this is within what a timer and a scheduler do.
const LEAST_CHANGE_MS: f64 = 0.05;

pub(crate) struct Comparison {
    pub(crate) lines: Vec<String>,
    pub(crate) regressions: usize,
}

/// Compares medians. `tolerance` is the least part by which one must grow to count, however steady
/// the runs were: a machine also changes from one run to the next.
pub(crate) fn compare(old: &Results, new: &Results, tolerance: f64) -> Comparison {
    let (before, now) = (old.conditions(), new.conditions());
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
        let count = |scene: &Scene| scene.count.map_or("not given".to_owned(), |it| it.to_string());
        lines.extend(differs(&format!("{name}'s count"), &count(old), &count(new)));
        if old.per_frame.frame_ms.len() < FEWEST_FRAMES {
            lines
                .push(format!("{name}: noise is unknown, as the earlier results lack `per_frame`"));
        }
        for ((what, before, old_frames), (_, now, new_frames)) in
            measures(old).into_iter().zip(measures(new))
        {
            let Some((before, now)) = before.zip(now).map(|(a, b)| (a.p50, b.p50)) else {
                continue;
            };
            let (change, allowed) =
                (now / before - 1.0, noise(old_frames, new_frames).max(tolerance));
            let verdict = match change.abs() > allowed && (now - before).abs() > LEAST_CHANGE_MS {
                true if change > 0.0 => "REGRESSION",
                true => "faster",
                false => "within the noise",
            };
            regressions += usize::from(verdict == "REGRESSION");
            let (change, allowed) = (100.0 * change, 100.0 * allowed);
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

fn measures(scene: &Scene) -> [(&'static str, Option<Spread>, &[f64]); 3] {
    [
        ("frame", Some(scene.frame_ms), &scene.per_frame.frame_ms),
        ("CPU", Some(scene.cpu_ms), &scene.per_frame.cpu_ms),
        ("GPU", scene.gpu_ms, &scene.per_frame.gpu_ms),
    ]
}

/// The part by which the ratio of two runs is uncertain. A seed makes each stretch of a scene the
/// same work in both, so their ratio varies only by chance, however the work itself varies.
fn noise(old: &[f64], new: &[f64]) -> f64 {
    let stretches = STRETCHES.min(old.len()).min(new.len());
    let median = |times: &[f64], stretch: usize| {
        let part =
            &times[times.len() * stretch / stretches..times.len() * (stretch + 1) / stretches];
        Spread::of(part.iter().copied()).map_or(0.0, |spread| spread.p50)
    };
    let ratios = (0..stretches).map(|stretch| (median(new, stretch) / median(old, stretch)).ln());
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

    /// Eighty frames, in eight stretches of these times.
    fn results(stretches: [f64; 8]) -> Results {
        let mut scene = Scene { name: "crowd".into(), ..Scene::default() };
        scene.per_frame.frame_ms = stretches.into_iter().flat_map(|ms| [ms; 10]).collect();
        scene.frame_ms = Spread::of(stretches).unwrap();
        scene.cpu_ms = Spread::of([1.0]).unwrap();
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
    fn work_that_varies_alike_in_both_runs_is_no_noise() {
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
