//! Finds hitches: single frames that take much longer than those round them.
//!
//! Each frame is compared with a running median, so a scene that gets heavier for a while has none.

use std::collections::BTreeMap;

use super::results::{Hitch, PerFrame, Percentiles};

/// A frame's neighbours are this many frames on each side.
const NEIGHBOURS: usize = 15;
/// A hitch takes over this many times its neighbours' median, and is at least this much longer.
const MIN_RATIO: f64 = 2.0;
const MIN_DELAY_MS: f64 = 4.0;
/// The name for time that no zone covers.
const NO_ZONE: &str = "other";

pub(super) fn find(times: &PerFrame) -> Vec<Hitch> {
    let hitch = |(frame, &frame_ms): (usize, &f64)| {
        let usual_ms = neighbours_median(&times.frame_ms, frame)?;
        (frame_ms > MIN_RATIO * usual_ms && frame_ms - usual_ms >= MIN_DELAY_MS).then(|| {
            let (zone, zone_ms) = slowed_zone(&times.phases_ms, frame, frame_ms - usual_ms);
            Hitch { frame, frame_ms, usual_ms, zone: zone.to_owned(), zone_ms }
        })
    };
    times.frame_ms.iter().enumerate().filter_map(hitch).collect()
}

fn neighbours_median(times: &[f64], frame: usize) -> Option<f64> {
    let before = times.get(frame.saturating_sub(NEIGHBOURS)..frame)?;
    let after = times.iter().skip(frame + 1).take(NEIGHBOURS);
    // With the frames either side of a step in the workload, this takes the slower ones.
    Percentiles::of(before.iter().chain(after).map(|time| -time)).map(|it| -it.p50)
}

/// The zone that added most of a frame's `delay_ms`, and that zone's time in the frame.
fn slowed_zone(zones: &BTreeMap<String, Vec<f64>>, frame: usize, delay_ms: f64) -> (&str, f64) {
    let delays = zones.iter().filter_map(|(name, times)| {
        let time_ms = *times.get(frame)?;
        Some((name.as_str(), time_ms, time_ms - neighbours_median(times, frame)?))
    });
    let outside_ms = delay_ms - delays.clone().map(|(.., delay_ms)| delay_ms).sum::<f64>();
    let outside = (NO_ZONE, outside_ms, outside_ms);
    let (name, time_ms, _) =
        delays.fold(outside, |worst, it| if it.2 > worst.2 { it } else { worst });
    (name, time_ms)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames(frame_ms: Vec<f64>) -> Vec<usize> {
        find(&PerFrame { frame_ms, ..PerFrame::default() }).iter().map(|it| it.frame).collect()
    }

    fn one_slow_frame(usual_ms: f64, frame: usize, frame_ms: f64) -> Vec<f64> {
        let mut times = vec![usual_ms; 60];
        times[frame] = frame_ms;
        times
    }

    #[test]
    fn a_hitch_is_over_twice_as_long_and_4_ms_longer() {
        assert_eq!(frames(one_slow_frame(10.0, 0, 20.1)), [0]);
        assert_eq!(frames(one_slow_frame(1.0, 59, 5.0)), [59]);
        assert!(frames(one_slow_frame(10.0, 30, 20.0)).is_empty());
        assert!(frames(one_slow_frame(1.0, 30, 4.9)).is_empty());
        assert!(frames(vec![900.0]).is_empty());
    }

    #[test]
    fn a_scene_that_gets_heavier_has_no_hitch() {
        assert!(frames([[5.0; 40], [50.0; 40], [5.0; 40]].concat()).is_empty());
    }

    #[test]
    fn the_zone_is_the_one_that_grew_and_not_the_longest() {
        let zone = |cull_ms| {
            let zones = [("wait", vec![30.0; 60]), ("cull", one_slow_frame(1.0, 7, cull_ms))];
            let phases_ms = zones.map(|(name, times)| (name.to_owned(), times)).into();
            let frame_ms = one_slow_frame(31.0, 7, 71.0);
            let hitch = find(&PerFrame { frame_ms, phases_ms, ..PerFrame::default() }).remove(0);
            (hitch.zone, hitch.zone_ms)
        };
        assert_eq!(zone(26.0), ("cull".to_owned(), 26.0));
        assert_eq!(zone(2.0), ("other".to_owned(), 39.0));
    }
}
