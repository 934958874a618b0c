//! Tests of exchanges between two scripted fighters.

use glam::{DVec2, DVec3};

use super::*;
use crate::kit::rounds::Phase;

const TICK_S: f64 = FightingRules::TICK_S;
const IDLE: Command = Command { movement: DVec2::ZERO, block: false, press: None };
const BLOCK: Command = Command { block: true, ..IDLE };

fn press(press: Press) -> Command {
    Command { press: Some(press), ..IDLE }
}

/// A round in the play phase, with the first fighter `gap_m` to the left of the second.
fn fight_at_distance(gap_m: f64) -> Fight {
    let mut fight = Fight::new(2);
    run(&mut fight, 150, |_| [IDLE; 2]);
    assert_eq!(fight.rounds.phase(), Phase::Play);
    fight.fighters[0].feet = DVec3::NEG_X * gap_m;
    fight.fighters[1].feet = DVec3::ZERO;
    fight
}

/// Runs `frames` ticks, and returns the real time that they took.
fn run(fight: &mut Fight, frames: u32, commands: impl Fn(u32) -> [Command; 2]) -> f64 {
    let tick = |frame| {
        fight.tick(&commands(frame), TICK_S);
        TICK_S / fight.time_scale(TICK_S)
    };
    (0..frames).map(tick).sum()
}

/// The first fighter presses `attack` once, while the second holds `response`.
fn once(attack: Press, response: Command) -> impl Fn(u32) -> [Command; 2] {
    move |frame| [if frame == 0 { press(attack) } else { IDLE }, response]
}

fn damage(fight: &Fight, fighter: usize) -> f64 {
    let health = fight.fighters[fighter].health;
    health.max() - health.current()
}

#[test]
fn a_jab_lands_after_its_startup_and_stops_time() {
    let mut fight = fight_at_distance(1.1);
    run(&mut fight, 6, once(Press::Light, IDLE));
    assert_eq!(damage(&fight, 1), 0.0);
    run(&mut fight, 1, |_| [IDLE; 2]);
    assert_eq!(damage(&fight, 1), 5.0);
    assert!((run(&mut fight, 60, |_| [IDLE; 2]) - 1.06).abs() < 1e-9);
}

#[test]
fn three_lights_are_a_combo_that_a_late_guard_cannot_stop() {
    let mut fight = fight_at_distance(1.1);
    run(&mut fight, 36, |frame| [press(Press::Light), if frame > 7 { BLOCK } else { IDLE }]);
    assert!((damage(&fight, 1) - (5.0 + 6.0 * 0.9 + 10.0 * 0.81)).abs() < 1e-9);
    assert_eq!(fight.fighters[1].state, CharacterState::Launched);
}

#[test]
fn a_guard_blocks_hits_until_it_breaks() {
    let mut fight = fight_at_distance(1.1);
    for kick in 1..=4 {
        fight.fighters[0].feet = DVec3::NEG_X * 1.1;
        fight.fighters[1].feet = DVec3::ZERO;
        run(&mut fight, 45, once(Press::Heavy, BLOCK));
        assert_eq!(matches!(fight.fighters[1].state, CharacterState::HitStun(_)), kick == 4);
    }
    assert_eq!(damage(&fight, 1), 0.0);
}

#[test]
fn a_cross_up_beats_a_held_guard_but_not_a_late_one() {
    for (guards_from, expected) in [(0, 9.0), (30, 0.0)] {
        let mut fight = fight_at_distance(1.4);
        run(&mut fight, 60, |frame| {
            let attack = match frame {
                0 => Command { movement: DVec2::X, ..press(Press::Jump) },
                28 => press(Press::Heavy),
                _ => IDLE,
            };
            [attack, if frame >= guards_from { BLOCK } else { IDLE }]
        });
        assert!(fight.fighters[0].feet.x > fight.fighters[1].feet.x);
        assert_eq!(damage(&fight, 1), expected);
    }
}

#[test]
fn a_sidestep_avoids_a_super_but_not_a_spin_kick() {
    for (attack, gap_m, expected) in [(Press::Super, 3.0, 0.0), (Press::Heavy, 1.3, 14.0)] {
        let mut fight = fight_at_distance(gap_m);
        fight.fighters[0].meter = 1.0;
        run(&mut fight, 120, once(attack, Command { movement: DVec2::Y, ..IDLE }));
        assert_eq!(damage(&fight, 1), expected);
    }
}

#[test]
fn a_super_needs_a_full_meter_and_finishes_before_it_knocks_out() {
    let mut fight = fight_at_distance(2.0);
    run(&mut fight, 20, once(Press::Super, IDLE));
    assert_eq!(fight.highlight(), None);

    fight.fighters[0].meter = 1.0;
    fight.fighters[1].health.hurt(149.0, 0.0);
    let mut seen = vec![];
    for frame in 0..300 {
        fight.tick(&once(Press::Super, IDLE)(frame), TICK_S);
        seen.extend(fight.highlight().map(|(highlight, _)| highlight));
    }
    seen.dedup();
    assert_eq!(seen, [Highlight::Super, Highlight::Flurry, Highlight::Knockout, Highlight::Result]);
    assert_eq!(fight.rounds.wins(0), 1);
}

#[test]
fn a_double_knockout_is_a_draw_in_slow_motion() {
    let mut fight = fight_at_distance(1.1);
    for fighter in &mut fight.fighters {
        fighter.health.hurt(149.0, 0.0);
    }
    run(&mut fight, 10, |_| [press(Press::Light); 2]);
    assert_eq!(fight.rounds.phase(), Phase::Result(None));
    assert!((fight.time_scale(TICK_S) - 0.22).abs() < 1e-9);
}

#[test]
fn at_time_out_the_healthier_fighter_wins_and_both_are_in_the_ring() {
    let mut fight = fight_at_distance(1.1);
    fight.fighters[0].health.hurt(1.0, 0.0);
    let away = |x: f64| Command { movement: DVec2::X * x, ..IDLE };
    run(&mut fight, 3600, |_| [away(-1.0), away(1.0)]);
    assert_eq!(fight.rounds.phase(), Phase::Result(Some(1)));
    assert!((fight.fighters[0].gap_m(&fight.fighters[1]) - 11.4).abs() < 1e-6);
}
