//! Detects performance regressions between two runs.
//!
//! Both runs are cut into the same segments, which hold the same work because the seed is fixed.
//! The noise comes from the spread of the log ratios of each pair of segments (a paired
//! batch-means estimate). A median or a p99 that grows by more than that noise is a regression. So
//! are hitches at frames where the earlier run had none.

use std::collections::BTreeSet;

use super::hitches;
use super::results::{Hitch, Percentiles, Results, SceneResults, longest_hitches};

/// Consecutive frame times are correlated, so the samples are segments, not single frames.
const SEGMENTS: usize = 8;
/// With fewer frames, the noise cannot be estimated.
pub(crate) const MIN_FRAMES: usize = 2 * SEGMENTS;
/// A change is significant above this many standard errors.
const CONFIDENCE: f64 = 3.0;
/// Neither noise nor the tolerance excuses a new hitch that is longer than this.
const FREEZE_MS: f64 = 250.0;
/// For hitches, the tolerance is a fraction of this time, however long the run is.
const HITCH_TOLERANCE_MS: f64 = 1000.0;
/// Hitches in two runs are the same one if they are this many frames apart, or fewer.
const SAME_HITCH_FRAMES: usize = 2;

/// A figure that is compared.
struct Statistic {
    name: &'static str,
    of: fn(Percentiles) -> f64,
    /// The fraction of the frames that decide it. The fewer they are, the noisier it is.
    share: f64,
    /// Smaller changes are within timer and scheduler jitter.
    min_change_ms: f64,
}

const MEDIAN: Statistic =
    Statistic { name: "p50", of: |it| it.p50, share: 1.0, min_change_ms: 0.05 };
const TAIL: Statistic = Statistic { name: "p99", of: |it| it.p99, share: 0.01, min_change_ms: 0.5 };

#[derive(Default)]
pub(crate) struct Comparison {
    pub(crate) lines: Vec<String>,
    pub(crate) regressions: usize,
}

/// `tolerance` is the smallest relative growth that counts, however low the noise is, because a
/// machine's speed also drifts between runs.
pub(crate) fn compare(old: &Results, new: &Results, tolerance: f64) -> Comparison {
    let before = old.conditions();
    let now = new.conditions();
    let mut lines = Vec::new();
    for name in before.keys().chain(now.keys()).collect::<BTreeSet<_>>() {
        let [before, now] =
            [&before, &now].map(|it| it.get(name).map_or("not given", String::as_str));
        lines.extend(differs(name, before, now));
    }
    let mut comparison = Comparison { lines, regressions: 0 };
    for new in &new.scenes {
        match old.scenes.iter().find(|old| old.name == new.name) {
            Some(old) => comparison.add_scene(old, new, tolerance),
            None => comparison.lines.push(format!("{}: not in the earlier results", new.name)),
        }
    }
    comparison
}

impl Comparison {
    fn add_scene(&mut self, old: &SceneResults, new: &SceneResults, tolerance: f64) {
        let name = &new.name;
        let count =
            |scene: &SceneResults| scene.count.map_or("not given".to_owned(), |it| it.to_string());
        self.lines.extend(differs(&format!("{name}'s count"), &count(old), &count(new)));
        let knows_noise = old.per_frame.frame_ms.len() >= MIN_FRAMES;
        if !knows_noise {
            self.lines.push(format!(
                "{name}: noise is unknown, as the earlier results lack `per_frame`; only medians \
                 and freezes are compared"
            ));
        }
        self.add_times(old, new, &MEDIAN, tolerance);
        if knows_noise {
            self.add_times(old, new, &TAIL, tolerance);
        }
        self.add_hitches(old, new, if knows_noise { tolerance } else { f64::INFINITY });
    }

    fn add_times(
        &mut self,
        old: &SceneResults,
        new: &SceneResults,
        statistic: &Statistic,
        tolerance: f64,
    ) {
        for ((what, before, old_frames), (_, now, new_frames)) in
            metrics(old).into_iter().zip(metrics(new))
        {
            let Some((before, now)) = before.map(statistic.of).zip(now.map(statistic.of)) else {
                continue;
            };
            let change = now / before - 1.0;
            let allowed = noise(old_frames, new_frames, statistic).max(tolerance);
            let is_significant =
                change.abs() > allowed && (now - before).abs() > statistic.min_change_ms;
            let verdict = self.verdict(is_significant, change);
            let (change, allowed) = (100.0 * change, 100.0 * allowed);
            self.lines.push(format!(
                "{:<11}{what:<6}{}{before:>9.2} to {now:>9.2} ms {change:>+7.1}% (±{allowed:.1}%)  {verdict}",
                new.name, statistic.name
            ));
        }
    }

    /// Compares the time lost to the hitches that only one run has.
    ///
    /// The work is the same in both runs, so a hitch that the work causes recurs at the same frame.
    /// Those of the earlier run that did not recur measure the machine's own stalls. The variance of
    /// a sum of such random events is the sum of their squares, in each of the two runs.
    fn add_hitches(&mut self, old: &SceneResults, new: &SceneResults, tolerance: f64) {
        // Results from 0.1.0 list no hitches, but have every frame's time.
        let [before, now] = [old, new].map(|scene| hitches::find(&scene.per_frame));
        let (gone, added) = (missing_from(&now, &before), missing_from(&before, &now));
        let delay_ms = |hitch: &&Hitch| hitch.frame_ms - hitch.usual_ms;
        let [gone_ms, added_ms] = [&gone, &added].map(|it| it.iter().map(delay_ms).sum::<f64>());
        let variance = 2.0 * gone.iter().map(|hitch| delay_ms(hitch).powi(2)).sum::<f64>();
        let allowed_ms = (CONFIDENCE * variance.sqrt()).max(tolerance * HITCH_TOLERANCE_MS);
        let has_freeze = added.iter().any(|hitch| hitch.frame_ms > FREEZE_MS);
        let change_ms = if has_freeze { added_ms } else { added_ms - gone_ms };
        let verdict = self.verdict(has_freeze || change_ms > allowed_ms, change_ms);
        self.lines.push(format!(
            "{:<11}{:<9}{:>9} to {:>9}, {} new, which lost {:.0} ms  {verdict}",
            new.name,
            "hitches",
            before.len(),
            now.len(),
            added.len(),
            added_ms.abs()
        ));
        self.lines.extend(longest_hitches(added));
    }

    fn verdict(&mut self, is_significant: bool, change: f64) -> &'static str {
        match is_significant {
            true if change > 0.0 => {
                self.regressions += 1;
                "REGRESSION"
            }
            true => "faster",
            false => "within the noise",
        }
    }
}

/// Those of `hitches` that `others` has nothing like: at about the same frame, and half as long.
fn missing_from<'a>(others: &[Hitch], hitches: &'a [Hitch]) -> Vec<&'a Hitch> {
    let has_match = |hitch: &Hitch| {
        let first = others.partition_point(|it| it.frame + SAME_HITCH_FRAMES < hitch.frame);
        let mut near =
            others[first..].iter().take_while(|it| it.frame <= hitch.frame + SAME_HITCH_FRAMES);
        near.any(|other| other.frame_ms >= hitch.frame_ms / 2.0)
    };
    hitches.iter().filter(|hitch| !has_match(hitch)).collect()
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
fn noise(old: &[f64], new: &[f64], statistic: &Statistic) -> f64 {
    let segments = SEGMENTS.min(old.len()).min(new.len());
    let figure = |times: &[f64], segment: usize| {
        let part = &times[times.len() * segment / segments..times.len() * (segment + 1) / segments];
        Percentiles::of(part.iter().copied()).map_or(0.0, statistic.of)
    };
    let ratios = (0..segments).map(|segment| (figure(new, segment) / figure(old, segment)).ln());
    let ratios: Vec<_> = ratios.filter(|ratio| ratio.is_finite()).collect();
    let count = ratios.len() as f64;
    if count < 2.0 {
        return 0.0;
    }
    let mean = ratios.iter().sum::<f64>() / count;
    let variance = ratios.iter().map(|ratio| (ratio - mean).powi(2)).sum::<f64>() / (count - 1.0);
    let samples = (old.len().min(new.len()) as f64 * statistic.share).ceil().min(count);
    (CONFIDENCE * (variance / samples).sqrt()).exp_m1()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn results_of(frame_ms: Vec<f64>) -> Results {
        let mut scene = SceneResults { name: "crowd".into(), ..SceneResults::default() };
        scene.frame_ms = Percentiles::of(frame_ms.iter().copied()).unwrap();
        scene.per_frame.frame_ms = frame_ms;
        scene.cpu_ms = Percentiles::of([1.0]).unwrap();
        let mut results = Results::new("a GPU".into(), "a driver".into(), [640, 360]);
        results.scenes.push(scene);
        results
    }

    /// 160 frames, in eight segments of these times.
    fn results(segments: [f64; 8]) -> Results {
        results_of(segments.into_iter().flat_map(|ms| [ms; 20]).collect())
    }

    /// 400 frames of 10 ms, but for these.
    fn with_slow_frames(slow: &[(usize, f64)]) -> Results {
        let mut times = vec![10.0; 400];
        slow.iter().for_each(|&(frame, frame_ms)| times[frame] = frame_ms);
        results_of(times)
    }

    /// The rows that are regressions, each as its first words after the scene's name.
    fn failed(old: &Results, new: &Results, tolerance: f64) -> Vec<String> {
        let Comparison { lines, regressions } = compare(old, new, tolerance);
        let rows = lines.iter().filter(|line| line.ends_with("REGRESSION"));
        let rows: Vec<_> = rows.map(|line| line[11..20].trim().to_owned()).collect();
        assert_eq!(rows.len(), regressions);
        rows
    }

    fn regressions(old: [f64; 8], new: [f64; 8]) -> usize {
        failed(&results(old), &results(new), 0.05).iter().filter(|row| row.ends_with("p50")).count()
    }

    #[test]
    fn a_new_freeze_fails_at_any_tolerance_and_one_that_recurs_does_not() {
        let steady = with_slow_frames(&[]);
        let frozen = with_slow_frames(&[(50, 1000.0), (300, 1000.0)]);
        assert_eq!(failed(&steady, &frozen, 10.0), ["hitches"]);
        assert_eq!(failed(&frozen, &with_slow_frames(&[(120, 260.0)]), 10.0), ["hitches"]);
        assert!(failed(&frozen, &with_slow_frames(&[(51, 1300.0), (300, 900.0)]), 0.05).is_empty());
        assert!(failed(&frozen, &steady, 0.05).is_empty());
    }

    #[test]
    fn a_shorter_hitch_fails_beyond_the_tolerance_and_the_machines_own_stalls() {
        let (steady, hitch) = (with_slow_frames(&[]), with_slow_frames(&[(200, 110.0)]));
        assert_eq!(failed(&steady, &hitch, 0.05), ["hitches"]);
        assert!(failed(&steady, &hitch, 0.11).is_empty());
        assert!(failed(&with_slow_frames(&[(20, 60.0), (330, 45.0)]), &hitch, 0.05).is_empty());
    }

    #[test]
    fn a_slower_tail_fails_though_no_frame_is_a_hitch() {
        let every = |step| (5..400).step_by(step).map(|frame| (frame, 18.0)).collect::<Vec<_>>();
        let steady = with_slow_frames(&[]);
        assert_eq!(failed(&steady, &with_slow_frames(&every(30)), 0.05), ["frame p99"]);
        assert!(failed(&steady, &with_slow_frames(&every(200)), 0.05).is_empty());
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
