//! The rules, played with scripted commands in small levels.

use glam::{DVec2, DVec3, dvec3};
use sightline_camera::{Layer, WorldQuery};
use sightline_sim::level::Level;
use sightline_sim::tick::{Outcome, Rules, Setup, StateHash};

use super::{AdventureRules, AiState, CharacterState, Command, Hero, RelicState, Round};

/// An 80 m square floor at height 0, with a spawn at the origin facing −Z, plus `pieces`.
fn test_level(pieces: &str) -> AdventureRules {
    let text = format!(
        r#"version = 1
        [[places]]
        blocks = [{{ at = [0, -1, 0], size = [80, 1, 80] }}]
        markers = [{{ name = "spawn", at = [0, 0, 0] }}]
        [[places]]
        {pieces}"#
    );
    AdventureRules::in_level(Level::from_toml(&text).unwrap(), &Setup::new(1, 0)).unwrap()
}

const IDLE: Command = Command {
    movement: DVec2::ZERO,
    sprint: false,
    jump: false,
    jump_held: false,
    attack: false,
    talk: false,
    aim: None,
    lock: None,
};
const RUN: Command = Command { movement: DVec2::NEG_Y, ..IDLE };
const JUMP: Command = Command { jump: true, jump_held: true, ..IDLE };
const HOLD_JUMP: Command = Command { jump_held: true, ..IDLE };

/// Sends `command` for `ticks` ticks, and returns the hero's state after each.
fn hold(rules: &mut AdventureRules, command: Command, ticks: usize) -> Vec<Hero> {
    let tick = |_| {
        rules.tick(&[command]);
        rules.ticks.now.heroes[0]
    };
    (0..ticks).map(tick).collect()
}

fn until(rules: &mut AdventureRules, command: Command, done: impl Fn(&Round) -> bool) {
    let deadline_s = rules.ticks.now.time_s + 120.0;
    while !done(&rules.ticks.now) {
        assert!(rules.ticks.now.time_s < deadline_s, "it never happened");
        rules.tick(&[command]);
    }
}

fn peak_m(path: &[Hero]) -> f64 {
    path.iter().map(|hero| hero.feet().y).fold(f64::MIN, f64::max)
}

#[test]
fn a_hero_reaches_each_top_speed_quickly_and_stops_within_a_step() {
    let too_long = Command { movement: DVec2::NEG_Y * 9.0, ..IDLE };
    for (command, speed) in [(RUN, 5.2), (too_long, 5.2), (Command { sprint: true, ..RUN }, 8.2)] {
        let mut rules = test_level("");
        let path = hold(&mut rules, command, 90);
        assert!(path[2].target().velocity.length() < speed / 2.0);
        assert!(
            path[16..]
                .iter()
                .all(|hero| hero.target().velocity.abs_diff_eq(DVec3::NEG_Z * speed, 0.02))
        );
        // From v at 32 m/s², a stop takes v² / 64 metres.
        let skid_m = hold(&mut rules, IDLE, 30)[29].feet().distance(path[89].feet());
        assert!((skid_m - speed * speed / 64.0).abs() < 0.08, "{skid_m}");
    }
}

#[test]
fn a_jump_is_as_high_as_the_button_is_held() {
    let jump = |then: Command| {
        let mut rules = test_level("");
        hold(&mut rules, JUMP, 3);
        peak_m(&hold(&mut rules, then, 60))
    };
    assert!((jump(HOLD_JUMP) - 1.4).abs() < 0.01, "{}", jump(HOLD_JUMP));
    assert!((0.6..0.8).contains(&jump(IDLE)), "{}", jump(IDLE));
}

#[test]
fn coyote_time_allows_one_jump_just_after_an_edge() {
    for (late_ticks, works) in [(5, true), (9, false)] {
        let mut rules = test_level("");
        until(&mut rules, RUN, |round| !round.heroes[0].walker.is_grounded());
        hold(&mut rules, RUN, late_ticks);
        assert_eq!(hold(&mut rules, JUMP, 1)[0].walker.velocity.y > 0.0, works);
    }
    assert!(peak_m(&hold(&mut test_level(""), JUMP, 35)) < 1.41);
}

#[test]
fn a_jump_is_buffered_only_just_before_landing() {
    let mut rules = test_level("");
    hold(&mut rules, JUMP, 1);
    let flight_ticks =
        hold(&mut rules, HOLD_JUMP, 90).iter().position(|hero| hero.walker.is_grounded()).unwrap();
    for (early_ticks, works) in [(6, true), (12, false)] {
        let mut rules = test_level("");
        hold(&mut rules, JUMP, 1);
        hold(&mut rules, HOLD_JUMP, flight_ticks - early_ticks);
        hold(&mut rules, JUMP, 1);
        assert_eq!(hold(&mut rules, HOLD_JUMP, 30)[29].feet().y > 1.0, works);
    }
}

#[test]
fn stairs_give_constant_velocity_and_a_step_is_smoothed() {
    let mut rules = test_level("stairs = [{ at = [0, 0, -3], size = [4, 5, 10] }]");
    let path = hold(&mut rules, RUN, 140);
    for hero in &path[80..] {
        assert!(
            hero.target().velocity.abs_diff_eq(dvec3(0.0, 2.6, -5.2), 0.05),
            "{:?}",
            hero.target()
        );
    }
    let path =
        hold(&mut test_level("blocks = [{ at = [0, 0, -13], size = [4, 0.4, 20] }]"), RUN, 120);
    assert!((path[119].feet().y - 0.4).abs() < 0.01);
    let rises: Vec<f64> = path.windows(2).map(|pair| pair[1].feet().y - pair[0].feet().y).collect();
    assert!(rises.iter().all(|rise_m| (-0.002..0.07).contains(rise_m)), "{rises:.3?}");
}

#[test]
fn a_fall_respawns_at_the_last_checkpoint_with_no_interpolation() {
    let mut rules = test_level(r#"markers = [{ name = "checkpoint", at = [1, 0, -20] }]"#);
    until(&mut rules, RUN, |round| round.heroes[0].respawns == 1);
    let mut snapshot = Round::default();
    rules.interpolate(0.5, &mut snapshot);
    assert!(snapshot.heroes[0].feet().abs_diff_eq(dvec3(1.0, 0.0, -20.0), 0.01));
}

#[test]
fn a_hero_who_never_fights_back_loses_after_three_lives() {
    let mut rules = test_level(
        r#"markers = [{ name = "sentinel", at = [0, 0, -3] }, { name = "checkpoint", at = [0, 0, -2] }]"#,
    );
    let chase =
        |round: &Round| (round.enemies[0].home - round.heroes[0].feet()).clamp_length_max(1.0);
    while rules.ticks.now.outcome == Outcome::Running && rules.ticks.now.time_s < 120.0 {
        let back = chase(&rules.ticks.now);
        rules.tick(&[Command { movement: DVec2::new(back.x, back.z), ..IDLE }]);
    }
    assert_eq!((rules.outcome(0), rules.ticks.now.heroes[0].respawns), (Outcome::Lost, 2));
}

#[test]
fn only_an_arrow_that_reaches_it_breaks_a_seal() {
    let relic = r#"markers = [{ name = "sealed_relic", at = [0, 6, -12] }]"#;
    let wall = "blocks = [{ at = [0, 0, -6], size = [4, 9, 0.1] }]";
    let aim_point = dvec3(0.0, 6.0, -12.0);
    for (pieces, aim, state) in [
        (relic.to_owned(), aim_point, RelicState::Free),
        (relic.to_owned(), aim_point + DVec3::X * 1.5, RelicState::Sealed),
        (relic.to_owned(), DVec3::NAN, RelicState::Sealed),
        (format!("{relic}\n{wall}"), aim_point, RelicState::Sealed),
    ] {
        let mut rules = test_level(&pieces);
        hold(&mut rules, Command { aim: Some(aim), attack: true, ..IDLE }, 240);
        assert_eq!(rules.ticks.now.relics[0].state, state);
        hold(&mut rules, RUN, 200);
        assert_eq!(rules.outcome(0) == Outcome::Won, state == RelicState::Free);
    }
}

#[test]
fn the_colossus_sleeps_until_the_other_relics_are_taken_and_its_wave_can_be_jumped() {
    let markers = r#"markers = [{ name = "colossus", at = [0, 0, -8] }, { name = "relic", at = [5, 1, -4] }]"#;
    for jumps in [true, false] {
        let mut rules = test_level(markers);
        hold(&mut rules, IDLE, 300);
        assert_eq!(rules.ticks.now.enemies[0].state, AiState::Asleep);
        until(&mut rules, Command { movement: DVec2::new(5.0, -4.0), ..IDLE }, |round| {
            round.collected_relics() == 1
        });
        until(&mut rules, IDLE, |round| round.enemies[0].state == AiState::WindingUp);
        until(&mut rules, Command { movement: DVec2::ONE, ..IDLE }, |round| {
            round.shockwave.is_some()
        });
        until(&mut rules, IDLE, |round| {
            let wave = round.shockwave.unwrap();
            wave.center.distance(round.heroes[0].feet()) - wave.radius_m(round.time_s) < 1.5
        });
        let hearts =
            hold(&mut rules, if jumps { JUMP } else { IDLE }, 30)[29].hearts.current() as u32;
        assert_eq!(hearts, Hero::HEARTS - u32::from(!jumps));
    }
}

#[test]
fn the_gate_opens_only_after_the_conversation() {
    let mut rules = test_level(
        r#"markers = [{ name = "gate", at = [0, 0, -4] }, { name = "warden", at = [2, 0, -3] }]"#,
    );
    assert!(hold(&mut rules, RUN, 120)[119].feet().z > -4.0);
    assert_eq!(
        hold(&mut rules, Command { talk: true, ..IDLE }, 1)[0].state,
        CharacterState::Talking
    );
    until(&mut rules, RUN, |round| round.talk.is_none());
    assert!(hold(&mut rules, RUN, 180)[179].feet().z < -8.0);
}

#[test]
fn a_restarted_round_plays_as_the_first_did() {
    let mut rules = test_level(
        r#"markers = [{ name = "sentinel", at = [0, 0, -9] }, { name = "barrel", at = [0.6, 0, -3] }]"#,
    );
    let mut play = || {
        hold(&mut rules, Command { attack: true, lock: Some(0), ..RUN }, 400);
        assert_eq!(rules.ticks.now.enemies[0].state, AiState::Dead);
        let mut hash = StateHash::default();
        rules.hash(&mut hash);
        rules.restart();
        hash.finish()
    };
    assert_eq!(play(), play());
}

#[test]
fn the_crosshair_ray_hits_an_enemy_so_an_offset_arrow_does_too() {
    let mut rules = test_level(r#"markers = [{ name = "sentinel", at = [0, 0, -14] }]"#);
    let eye = dvec3(0.9, 1.6, 2.0);
    let chest = rules.ticks.now.enemies[0].target().point(0.6);
    let direction = (chest - eye).normalize();
    let mut snapshot = Round::default();
    let mut crosshair = |rules: &mut AdventureRules| {
        rules.interpolate(1.0, &mut snapshot);
        rules.world().ray(eye, chest, Layer::Aim).map(|hit| eye + direction * hit.distance)
    };
    let aim = crosshair(&mut rules);
    until(&mut rules, Command { aim, attack: true, ..IDLE }, |round| {
        !round.enemies[0].health.is_alive()
    });
    assert_eq!(crosshair(&mut rules), None);
}

#[test]
fn a_sentinel_walks_around_a_low_pillar() {
    let mut rules = test_level(
        r#"markers = [{ name = "sentinel", at = [0, 0, -6] }]
        blocks = [{ at = [0, 0, -3], size = [2.4, 1.2, 1] }]"#,
    );
    until(&mut rules, IDLE, |round| !round.heroes[0].hearts.is_full());
    assert!(rules.ticks.now.time_s < 8.0);
}

/// The built-in level, with the hero on the moat's bank at `x`.
fn beside_the_moat(x: f64) -> AdventureRules {
    let mut setup = Setup::new(1, 0);
    setup.spawn = Some(dvec3(x, 0.5, 26.2));
    AdventureRules::new(&setup).unwrap()
}

#[test]
fn a_hero_steps_into_the_boat_rows_it_to_the_far_bank_and_jumps_ashore() {
    let mut rules = beside_the_moat(7.0);
    until(&mut rules, Command { movement: DVec2::NEG_Y * 0.5, ..IDLE }, |round| round.is_aboard(0));
    let path = hold(&mut rules, Command { movement: DVec2::X, ..IDLE }, 20 * 60);
    let steps_m = path.windows(2).map(|pair| pair[0].feet().distance(pair[1].feet()));
    assert!(steps_m.fold(0.0, f64::max) < 0.15);
    // The basin ends at 27.5 m, and the boat is 3.2 m long.
    let end = path[path.len() - 1].feet();
    assert!((25.0..26.0).contains(&end.x) && (-0.4..-0.15).contains(&end.y), "{end}");

    hold(&mut rules, Command { movement: DVec2::X, ..JUMP }, 1);
    let ashore = hold(&mut rules, Command { movement: DVec2::X, ..HOLD_JUMP }, 50)[49];
    assert!(
        ashore.feet().x > 27.5 && ashore.respawns == 0 && !rules.ticks.now.is_aboard(0),
        "{ashore:?}"
    );
}

#[test]
fn a_hero_who_falls_into_the_moat_is_put_back_on_land() {
    let mut rules = beside_the_moat(-12.0);
    until(&mut rules, RUN, |round| round.heroes[0].respawns == 1);
    assert!(rules.ticks.now.heroes[0].feet().abs_diff_eq(dvec3(-12.0, 0.0, 26.2), 0.1));
}

#[test]
fn the_opening_runs_its_length_unless_the_player_does_something() {
    let mut rules = AdventureRules::new(&Setup::new(1, 0)).unwrap();
    until(&mut rules, IDLE, |round| !round.is_opening());
    assert!((rules.ticks.now.time_s - 5.0).abs() < 0.02);
    rules.restart();
    hold(&mut rules, IDLE, 30);
    assert!(rules.ticks.now.is_opening());
    hold(&mut rules, RUN, 1);
    assert!(!rules.ticks.now.is_opening());
}
