//! Exchanges between two scripted fighters.

use glam::{DVec2, DVec3};

use super::*;
use crate::kit::rounds::Phase;

const TICK_S: f64 = Contest::TICK_S;
const IDLE: Command = Command { movement: DVec2::ZERO, block: false, press: None };
const BLOCK: Command = Command { block: true, ..IDLE };

fn press(press: Press) -> Command {
    Command { press: Some(press), ..IDLE }
}

/// A round in play, with the first fighter `gap_m` to the left of the second.
fn squared_up(gap_m: f64) -> Bout {
    let mut bout = Bout::new(2);
    run(&mut bout, 150, |_| [IDLE; 2]);
    assert_eq!(bout.rounds.phase(), Phase::Play);
    (bout.fighters[0].feet, bout.fighters[1].feet) = (DVec3::NEG_X * gap_m, DVec3::ZERO);
    bout
}

/// Gives the real seconds that those frames took.
fn run(bout: &mut Bout, frames: u32, commands: impl Fn(u32) -> [Command; 2]) -> f64 {
    let tick = |frame| {
        bout.tick(&commands(frame), TICK_S);
        TICK_S / bout.time_scale(TICK_S)
    };
    (0..frames).map(tick).sum()
}

/// The first fighter presses this once, while the second holds `answer`.
fn once(attack: Press, answer: Command) -> impl Fn(u32) -> [Command; 2] {
    move |frame| [if frame == 0 { press(attack) } else { IDLE }, answer]
}

fn damage(bout: &Bout, fighter: usize) -> f64 {
    let health = bout.fighters[fighter].health;
    health.most() - health.left()
}

#[test]
fn a_jab_lands_after_its_startup_and_stops_time() {
    let mut bout = squared_up(1.1);
    run(&mut bout, 6, once(Press::Light, IDLE));
    assert_eq!(damage(&bout, 1), 0.0);
    run(&mut bout, 1, |_| [IDLE; 2]);
    assert_eq!(damage(&bout, 1), 5.0);
    assert!((run(&mut bout, 60, |_| [IDLE; 2]) - 1.06).abs() < 1e-9);
}

#[test]
fn three_lights_are_a_combo_that_a_late_guard_cannot_stop() {
    let mut bout = squared_up(1.1);
    run(&mut bout, 36, |frame| [press(Press::Light), if frame > 7 { BLOCK } else { IDLE }]);
    assert!((damage(&bout, 1) - (5.0 + 6.0 * 0.9 + 10.0 * 0.81)).abs() < 1e-9);
    assert_eq!(bout.fighters[1].deed, Deed::Tumbling);
}

#[test]
fn a_guard_stops_blows_until_it_breaks() {
    let mut bout = squared_up(1.1);
    for kick in 1..=4 {
        (bout.fighters[0].feet, bout.fighters[1].feet) = (DVec3::NEG_X * 1.1, DVec3::ZERO);
        run(&mut bout, 45, once(Press::Heavy, BLOCK));
        assert_eq!(matches!(bout.fighters[1].deed, Deed::Reeling(_)), kick == 4);
    }
    assert_eq!(damage(&bout, 1), 0.0);
}

#[test]
fn a_cross_up_beats_a_held_guard_but_not_a_late_one() {
    for (guards_from, wanted) in [(0, 9.0), (30, 0.0)] {
        let mut bout = squared_up(1.4);
        run(&mut bout, 60, |frame| {
            let attack = match frame {
                0 => Command { movement: DVec2::X, ..press(Press::Jump) },
                28 => press(Press::Heavy),
                _ => IDLE,
            };
            [attack, if frame >= guards_from { BLOCK } else { IDLE }]
        });
        assert!(bout.fighters[0].feet.x > bout.fighters[1].feet.x);
        assert_eq!(damage(&bout, 1), wanted);
    }
}

#[test]
fn a_sidestep_slips_a_super_but_not_a_spin_kick() {
    for (attack, gap_m, wanted) in [(Press::Super, 3.0, 0.0), (Press::Heavy, 1.3, 14.0)] {
        let mut bout = squared_up(gap_m);
        bout.fighters[0].meter = 1.0;
        run(&mut bout, 120, once(attack, Command { movement: DVec2::Y, ..IDLE }));
        assert_eq!(damage(&bout, 1), wanted);
    }
}

#[test]
fn a_super_needs_a_full_meter_and_runs_its_course_before_it_knocks_out() {
    let mut bout = squared_up(2.0);
    run(&mut bout, 20, once(Press::Super, IDLE));
    assert_eq!(bout.highlight(), None);

    bout.fighters[0].meter = 1.0;
    bout.fighters[1].health.hurt(149.0, 0.0);
    let mut seen = vec![];
    for frame in 0..300 {
        bout.tick(&once(Press::Super, IDLE)(frame), TICK_S);
        seen.extend(bout.highlight().map(|(highlight, _)| highlight));
    }
    seen.dedup();
    assert_eq!(seen, [Highlight::Super, Highlight::Flurry, Highlight::Knockout, Highlight::Result]);
    assert_eq!(bout.rounds.wins(0), 1);
}

#[test]
fn a_double_knockout_is_nobodys_round_and_is_shown_slowly() {
    let mut bout = squared_up(1.1);
    bout.fighters.iter_mut().for_each(|fighter| _ = fighter.health.hurt(149.0, 0.0));
    run(&mut bout, 10, |_| [press(Press::Light); 2]);
    assert_eq!(bout.rounds.phase(), Phase::Result(None));
    assert!((bout.time_scale(TICK_S) - 0.22).abs() < 1e-9);
}

#[test]
fn on_time_the_fitter_fighter_wins_and_nobody_has_left_the_ring() {
    let mut bout = squared_up(1.1);
    bout.fighters[0].health.hurt(1.0, 0.0);
    let away = |x: f64| Command { movement: DVec2::X * x, ..IDLE };
    run(&mut bout, 3600, |_| [away(-1.0), away(1.0)]);
    assert_eq!(bout.rounds.phase(), Phase::Result(Some(1)));
    assert!((bout.fighters[0].gap_m(&bout.fighters[1]) - 11.4).abs() < 1e-6);
}
