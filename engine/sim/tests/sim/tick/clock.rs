use std::time::Duration;

use sightline_sim::tick::{Outcome, Pilot};

use super::{FINISH_M, Runner, dash, frame, run};

const MS: Duration = Duration::from_millis(1);

#[test]
fn an_hour_has_exactly_its_ticks_at_any_frame_rate() {
    for fps in [11, 30, 59, 60, 144] {
        let mut dash = dash(Pilot::People);
        run(&mut dash, fps, 3600).unwrap();
        assert_eq!((dash.ticks(), dash.dropped()), (216_000, Duration::ZERO), "{fps} fps");
    }
}

#[test]
fn hit_stop_costs_the_same_ticks_at_any_frame_rate() {
    for fps in [24, 30, 60, 144, 240] {
        let mut dash = dash(Pilot::bots::<Runner>());
        run(&mut dash, fps, 4).unwrap();
        // Four seconds are 240 tick lengths, and each of five hops takes five more than its share.
        assert_eq!((dash.ticks(), dash.rules().hops), (215, 5), "{fps} fps");
    }
}

#[test]
fn a_match_halts_on_the_deciding_tick() {
    for fps in [9, 60, 240] {
        let mut dash = dash(Pilot::bots::<Runner>());
        dash.halt_at_outcome();
        run(&mut dash, fps, 10).unwrap();
        assert_eq!((dash.first_outcome(), dash.rules().position_m), (Outcome::Won, FINISH_M));
        assert_eq!((dash.is_over(), dash.dropped()), (true, Duration::ZERO));
    }
}

#[test]
fn the_snapshot_moves_evenly_one_tick_behind() {
    let mut dash = dash(Pilot::People);
    for number in 1..200 {
        let shown_m = frame(&mut dash, 7 * MS, |step| step.metres = 1.0);
        let expected_m = (f64::from(number) * 0.007 * 60.0 - 1.0).max(0.0);
        assert!((shown_m - expected_m).abs() < 1e-9, "frame {number}: {shown_m}");
        assert!((dash.moment().game_dt_s - 0.007).abs() < 1e-12);
    }
}

#[test]
fn a_long_frame_runs_eight_ticks_and_counts_the_rest() {
    let mut dash = dash(Pilot::People);
    frame(&mut dash, 1000 * MS, |_| {});
    assert_eq!((dash.ticks(), dash.dropped().as_millis()), (8, 866));
    frame(&mut dash, MS, |_| {});
    assert_eq!(dash.ticks(), 8);
    frame(&mut dash, Duration::MAX, |_| {});
    assert_eq!(dash.ticks(), 16);
}

#[test]
fn a_press_is_latched_for_exactly_one_tick() {
    let mut dash = dash(Pilot::People);
    frame(&mut dash, MS, |step| step.hop = true);
    frame(&mut dash, MS, |step| step.metres = 1.0);
    assert_eq!(dash.ticks(), 0);
    frame(&mut dash, 132 * MS, |_| {});
    assert_eq!((dash.ticks(), dash.rules().hops, dash.rules().position_m), (3, 1, 3.0));
}

#[test]
fn a_restart_keeps_the_first_outcome() {
    let mut dash = dash(Pilot::bots::<Runner>());
    run(&mut dash, 60, 10).unwrap();
    dash.input().restart().unwrap();
    assert_eq!(frame(&mut dash, Duration::ZERO, |_| {}), 0.0);
    assert_eq!((dash.moment().round, dash.moment().outcome(0)), (1, Outcome::Running));
    assert_eq!(dash.first_outcome(), Outcome::Won);
}
