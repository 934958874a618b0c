//! The rules, played with scripted commands in small levels.

use glam::{DVec2, DVec3, dvec3};
use sightline_camera::{Layer, WorldQuery};
use sightline_sim::level::Level;
use sightline_sim::tick::{Outcome, Rules, Setup, StateHash};

use super::{Command, Deed, Hero, Keeping, Mood, Quest, Round};

/// A floor 80 m square with its top at 0, a spawn at the origin that faces −Z, and `pieces`.
fn yard(pieces: &str) -> Quest {
    let text = format!(
        r#"version = 1
        [[places]]
        blocks = [{{ at = [0, -1, 0], size = [80, 1, 80] }}]
        markers = [{{ name = "spawn", at = [0, 0, 0] }}]
        [[places]]
        {pieces}"#
    );
    Quest::in_level(Level::from_toml(&text).unwrap(), &Setup::new(1, 0)).unwrap()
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
const SOAR: Command = Command { jump_held: true, ..IDLE };

/// Holds `command` for `ticks`, and gives the hero after each.
fn hold(quest: &mut Quest, command: Command, ticks: usize) -> Vec<Hero> {
    let tick = |_| {
        quest.tick(&[command]);
        quest.ticks.now.heroes[0]
    };
    (0..ticks).map(tick).collect()
}

fn until(quest: &mut Quest, command: Command, done: impl Fn(&Round) -> bool) {
    let deadline_s = quest.ticks.now.time_s + 120.0;
    while !done(&quest.ticks.now) {
        assert!(quest.ticks.now.time_s < deadline_s, "it never happened");
        quest.tick(&[command]);
    }
}

fn peak_m(path: &[Hero]) -> f64 {
    path.iter().map(|hero| hero.feet().y).fold(f64::MIN, f64::max)
}

#[test]
fn a_hero_reaches_each_top_speed_quickly_and_stops_within_a_step() {
    let cheat = Command { movement: DVec2::NEG_Y * 9.0, ..IDLE };
    for (command, speed) in [(RUN, 5.2), (cheat, 5.2), (Command { sprint: true, ..RUN }, 8.2)] {
        let mut quest = yard("");
        let path = hold(&mut quest, command, 90);
        assert!(path[2].target().velocity.length() < speed / 2.0);
        assert!(
            path[16..]
                .iter()
                .all(|hero| hero.target().velocity.abs_diff_eq(DVec3::NEG_Z * speed, 0.02))
        );
        // From v at 32 m/s², a stop takes v² / 64 metres.
        let skid_m = hold(&mut quest, IDLE, 30)[29].feet().distance(path[89].feet());
        assert!((skid_m - speed * speed / 64.0).abs() < 0.08, "{skid_m}");
    }
}

#[test]
fn a_jump_is_as_high_as_the_button_is_held() {
    let jump = |then: Command| {
        let mut quest = yard("");
        hold(&mut quest, JUMP, 3);
        peak_m(&hold(&mut quest, then, 60))
    };
    assert!((jump(SOAR) - 1.4).abs() < 0.01, "{}", jump(SOAR));
    assert!((0.6..0.8).contains(&jump(IDLE)), "{}", jump(IDLE));
}

#[test]
fn a_jump_works_just_after_an_edge_but_not_later_nor_twice() {
    for (late_ticks, works) in [(5, true), (9, false)] {
        let mut quest = yard("");
        until(&mut quest, RUN, |round| !round.heroes[0].walker.is_grounded());
        hold(&mut quest, RUN, late_ticks);
        assert_eq!(hold(&mut quest, JUMP, 1)[0].walker.velocity.y > 0.0, works);
    }
    assert!(peak_m(&hold(&mut yard(""), JUMP, 35)) < 1.41);
}

#[test]
fn a_jump_just_before_landing_is_kept_and_an_earlier_one_is_not() {
    let mut quest = yard("");
    hold(&mut quest, JUMP, 1);
    let flight_ticks =
        hold(&mut quest, SOAR, 90).iter().position(|hero| hero.walker.is_grounded()).unwrap();
    for (early_ticks, works) in [(6, true), (12, false)] {
        let mut quest = yard("");
        hold(&mut quest, JUMP, 1);
        hold(&mut quest, SOAR, flight_ticks - early_ticks);
        hold(&mut quest, JUMP, 1);
        assert_eq!(hold(&mut quest, SOAR, 30)[29].feet().y > 1.0, works);
    }
}

#[test]
fn stairs_are_a_straight_line_and_a_kerb_is_eased_over() {
    let mut quest = yard("stairs = [{ at = [0, 0, -3], size = [4, 5, 10] }]");
    let path = hold(&mut quest, RUN, 140);
    for hero in &path[80..] {
        assert!(
            hero.target().velocity.abs_diff_eq(dvec3(0.0, 2.6, -5.2), 0.05),
            "{:?}",
            hero.target()
        );
    }
    let path = hold(&mut yard("blocks = [{ at = [0, 0, -13], size = [4, 0.4, 20] }]"), RUN, 120);
    assert!((path[119].feet().y - 0.4).abs() < 0.01);
    let rises: Vec<f64> = path.windows(2).map(|pair| pair[1].feet().y - pair[0].feet().y).collect();
    assert!(rises.iter().all(|rise_m| (-0.002..0.07).contains(rise_m)), "{rises:.3?}");
}

#[test]
fn a_fall_ends_at_the_last_checkpoint_and_is_never_shown_half_way() {
    let mut quest = yard(r#"markers = [{ name = "checkpoint", at = [1, 0, -20] }]"#);
    until(&mut quest, RUN, |round| round.heroes[0].respawns == 1);
    let mut snapshot = Round::default();
    quest.interpolate(0.5, &mut snapshot);
    assert!(snapshot.heroes[0].feet().abs_diff_eq(dvec3(1.0, 0.0, -20.0), 0.01));
}

#[test]
fn a_hero_who_never_fights_back_loses_after_three_lives() {
    let mut quest = yard(
        r#"markers = [{ name = "sentinel", at = [0, 0, -3] }, { name = "checkpoint", at = [0, 0, -2] }]"#,
    );
    let chase = |round: &Round| (round.foes[0].post - round.heroes[0].feet()).clamp_length_max(1.0);
    while quest.ticks.now.outcome == Outcome::Running && quest.ticks.now.time_s < 120.0 {
        let back = chase(&quest.ticks.now);
        quest.tick(&[Command { movement: DVec2::new(back.x, back.z), ..IDLE }]);
    }
    assert_eq!((quest.outcome(0), quest.ticks.now.heroes[0].respawns), (Outcome::Lost, 2));
}

#[test]
fn only_an_arrow_that_reaches_it_breaks_a_seal() {
    let relic = r#"markers = [{ name = "sealed_relic", at = [0, 6, -12] }]"#;
    let wall = "blocks = [{ at = [0, 0, -6], size = [4, 9, 0.1] }]";
    let mark = dvec3(0.0, 6.0, -12.0);
    for (pieces, aim, keeping) in [
        (relic.to_owned(), mark, Keeping::Free),
        (relic.to_owned(), mark + DVec3::X * 1.5, Keeping::Sealed),
        (relic.to_owned(), DVec3::NAN, Keeping::Sealed),
        (format!("{relic}\n{wall}"), mark, Keeping::Sealed),
    ] {
        let mut quest = yard(&pieces);
        hold(&mut quest, Command { aim: Some(aim), attack: true, ..IDLE }, 240);
        assert_eq!(quest.ticks.now.relics[0].keeping, keeping);
        hold(&mut quest, RUN, 200);
        assert_eq!(quest.outcome(0) == Outcome::Won, keeping == Keeping::Free);
    }
}

#[test]
fn the_colossus_sleeps_until_the_other_relics_are_taken_and_its_wave_can_be_jumped() {
    let markers = r#"markers = [{ name = "colossus", at = [0, 0, -8] }, { name = "relic", at = [5, 1, -4] }]"#;
    for jumps in [true, false] {
        let mut quest = yard(markers);
        hold(&mut quest, IDLE, 300);
        assert_eq!(quest.ticks.now.foes[0].mood, Mood::Dormant);
        until(&mut quest, Command { movement: DVec2::new(5.0, -4.0), ..IDLE }, |round| {
            round.gathered() == 1
        });
        until(&mut quest, IDLE, |round| round.foes[0].mood == Mood::WindingUp);
        until(&mut quest, Command { movement: DVec2::ONE, ..IDLE }, |round| {
            round.shockwave.is_some()
        });
        until(&mut quest, IDLE, |round| {
            let wave = round.shockwave.unwrap();
            wave.center.distance(round.heroes[0].feet()) - wave.radius_m(round.time_s) < 1.5
        });
        let hearts = hold(&mut quest, if jumps { JUMP } else { IDLE }, 30)[29].hearts.left() as u32;
        assert_eq!(hearts, Hero::HEARTS - u32::from(!jumps));
    }
}

#[test]
fn the_gate_holds_until_the_warden_has_been_heard_out() {
    let mut quest = yard(
        r#"markers = [{ name = "gate", at = [0, 0, -4] }, { name = "warden", at = [2, 0, -3] }]"#,
    );
    assert!(hold(&mut quest, RUN, 120)[119].feet().z > -4.0);
    assert_eq!(hold(&mut quest, Command { talk: true, ..IDLE }, 1)[0].deed, Deed::Talking);
    until(&mut quest, RUN, |round| round.talk.is_none());
    assert!(hold(&mut quest, RUN, 180)[179].feet().z < -8.0);
}

#[test]
fn a_restarted_round_plays_as_the_first_did() {
    let mut quest = yard(
        r#"markers = [{ name = "sentinel", at = [0, 0, -9] }, { name = "barrel", at = [0.6, 0, -3] }]"#,
    );
    let mut play = || {
        hold(&mut quest, Command { attack: true, lock: Some(0), ..RUN }, 400);
        assert_eq!(quest.ticks.now.foes[0].mood, Mood::Fallen);
        let mut hash = StateHash::default();
        quest.hash(&mut hash);
        quest.restart();
        hash.finish()
    };
    assert_eq!(play(), play());
}

#[test]
fn a_crosshair_rests_on_a_foe_so_an_arrow_from_beside_it_hits() {
    let mut quest = yard(r#"markers = [{ name = "sentinel", at = [0, 0, -14] }]"#);
    let (eye, chest) = (dvec3(0.9, 1.6, 2.0), quest.ticks.now.foes[0].target().point(0.6));
    let (way, mut snapshot) = ((chest - eye).normalize(), Round::default());
    let mut crosshair = |quest: &mut Quest| {
        quest.interpolate(1.0, &mut snapshot);
        quest.world().ray(eye, chest, Layer::Aim).map(|hit| eye + way * hit.distance)
    };
    let aim = crosshair(&mut quest);
    until(&mut quest, Command { aim, attack: true, ..IDLE }, |round| {
        !round.foes[0].health.is_alive()
    });
    assert_eq!(crosshair(&mut quest), None);
}

#[test]
fn a_sentinel_comes_round_a_low_pillar() {
    let mut quest = yard(
        r#"markers = [{ name = "sentinel", at = [0, 0, -6] }]
        blocks = [{ at = [0, 0, -3], size = [2.4, 1.2, 1] }]"#,
    );
    until(&mut quest, IDLE, |round| !round.heroes[0].hearts.is_full());
    assert!(quest.ticks.now.time_s < 8.0);
}

/// The keep, with the hero on the bank beside the boat.
fn on_the_quay(x: f64) -> Quest {
    let mut setup = Setup::new(1, 0);
    setup.spawn = Some(dvec3(x, 0.5, 26.2));
    Quest::new(&setup).unwrap()
}

#[test]
fn a_hero_steps_into_the_boat_rows_it_to_the_far_bank_and_jumps_ashore() {
    let mut quest = on_the_quay(7.0);
    until(&mut quest, Command { movement: DVec2::NEG_Y * 0.5, ..IDLE }, |round| round.is_aboard(0));
    let path = hold(&mut quest, Command { movement: DVec2::X, ..IDLE }, 20 * 60);
    let steps_m = path.windows(2).map(|pair| pair[0].feet().distance(pair[1].feet()));
    assert!(steps_m.fold(0.0, f64::max) < 0.15);
    // The basin ends at 27.5 m, and the boat is 3.2 m long.
    let end = path[path.len() - 1].feet();
    assert!((25.0..26.0).contains(&end.x) && (-0.4..-0.15).contains(&end.y), "{end}");

    hold(&mut quest, Command { movement: DVec2::X, ..JUMP }, 1);
    let ashore = hold(&mut quest, Command { movement: DVec2::X, ..SOAR }, 50)[49];
    assert!(
        ashore.feet().x > 27.5 && ashore.respawns == 0 && !quest.ticks.now.is_aboard(0),
        "{ashore:?}"
    );
}

#[test]
fn a_hero_who_falls_into_the_moat_is_put_back_on_land() {
    let mut quest = on_the_quay(-12.0);
    until(&mut quest, RUN, |round| round.heroes[0].respawns == 1);
    assert!(quest.ticks.now.heroes[0].feet().abs_diff_eq(dvec3(-12.0, 0.0, 26.2), 0.1));
}

#[test]
fn the_opening_runs_its_length_unless_the_player_does_something() {
    let mut quest = Quest::new(&Setup::new(1, 0)).unwrap();
    until(&mut quest, IDLE, |round| !round.is_opening());
    assert!((quest.ticks.now.time_s - 5.0).abs() < 0.02);
    quest.restart();
    hold(&mut quest, IDLE, 30);
    assert!(quest.ticks.now.is_opening());
    hold(&mut quest, RUN, 1);
    assert!(!quest.ticks.now.is_opening());
}
