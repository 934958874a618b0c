//! Tests of the movement and the rules, with scripted commands.

use glam::{DVec3, Vec3Swizzles, dvec2};

use super::*;

const RUN: Command = Command { run: 1.0, jump: false, jump_held: false, dash: false };
const REST: Command = Command { run: 0.0, ..RUN };
const LEAP: Command = Command { jump: true, jump_held: true, ..RUN };

/// A match that starts on the highest ground `x` metres into `room`.
fn start(room: &str, x: f64, setup: Setup) -> PlatformerRules {
    let left = Layout::new(0).rooms.iter().find(|known| known.name == room).unwrap().left;
    let mut setup = setup;
    setup.spawn = Some(DVec3::new(f64::from(left) + x, 99.0, 0.0));
    PlatformerRules::new(&setup).unwrap()
}

fn alone(room: &str, x: f64) -> PlatformerRules {
    start(room, x, Setup::new(1, 0))
}

impl PlatformerRules {
    fn hero(&self) -> &Hero {
        &self.ticks.now.heroes[0]
    }

    /// The first player's position after each of `ticks` ticks. Button presses apply only on the
    /// first.
    fn play(&mut self, mut command: Command, ticks: u32) -> Vec<DVec2> {
        let players = self.ticks.now.heroes.len();
        let tick = |_| {
            self.tick(&[command, REST, REST, REST][..players]);
            sightline_sim::tick::Command::clear_presses(&mut command);
            self.hero().body.feet
        };
        (0..ticks).map(tick).collect()
    }

    fn play_until(&mut self, command: Command, is_done: impl Fn(&Self) -> bool) {
        let mut ticks = 0;
        while !is_done(self) {
            self.play(command, 1);
            ticks += 1;
            assert!(ticks < 3600, "still waiting, at {}", self.hero().body.feet);
        }
    }
}

fn peak(path: &[DVec2]) -> f64 {
    path.iter().map(|feet| feet.y).fold(0.0, f64::max)
}

#[test]
fn a_jump_is_as_high_as_the_button_is_held() {
    // Both start at √(2 × 41 × 3.4) m/s. After a tap, gravity is 115 m/s² instead of 41.
    for (jump_held, height_m) in [(true, 3.4), (false, 3.4 * 41.0 / 115.0)] {
        let path = alone("position_lock", 14.0).play(Command { jump: true, jump_held, ..REST }, 60);
        assert!((peak(&path) - 5.0 - height_m).abs() < 0.02, "{}", peak(&path));
        assert_eq!(path[59].y, 5.0);
    }
}

#[test]
fn a_jump_works_just_after_an_edge_and_no_later() {
    for (late_ticks, jumps) in [(4, true), (7, false)] {
        let mut rules = alone("projected_focus", 13.0);
        rules.play_until(RUN, |rules| !rules.hero().body.is_grounded());
        rules.play(RUN, late_ticks);
        assert_eq!(peak(&rules.play(LEAP, 20)) > 7.0, jumps, "{late_ticks} ticks late");
    }
}

#[test]
fn a_jump_pressed_just_before_landing_is_kept() {
    let mut rules = alone("position_lock", 14.0);
    rules.play(LEAP, 30);
    rules.play_until(REST, |rules| rules.hero().body.feet.y < 6.0);
    assert!(peak(&rules.play(Command { run: 0.0, ..LEAP }, 40)) > 8.3);
}

#[test]
fn a_dash_is_level_and_there_is_one_for_each_jump() {
    let mut rules = alone("projected_focus", 4.0);
    let from = rules.play(Command { run: 0.0, ..LEAP }, 24)[23];
    // The 0.18 s dash ends on the eleventh tick.
    let to = rules.play(Command { dash: true, ..REST }, 11)[10];
    assert!((to - from).abs_diff_eq(dvec2(20.0 * 11.0 / 60.0, 0.0), 1e-9), "{from} to {to}");
    rules.play(REST, 17);
    rules.play(Command { dash: true, ..REST }, 1);
    assert!(!rules.hero().body.is_grounded() && rules.hero().body.velocity.x == 0.0);
}

#[test]
fn a_moving_platform_carries_a_hero() {
    for index in 0..Layout::new(0).platforms.len() {
        let mut rules = alone("position_lock", 14.0);
        let platform = rules.layout.platforms[index];
        rules.layout.hazards.clear();
        rules.ticks.now.heroes[0].body = Body::at(platform.position(0.0) + DVec2::Y * 0.2);
        let aboard = |rules: &PlatformerRules| {
            rules.hero().feet().xy() - platform.position(rules.ticks.now.time_s)
        };
        rules.play(REST, 60);
        let place = aboard(&rules);
        rules.play(REST, 500);
        assert!(place.y.abs() < 1e-9 && aboard(&rules).abs_diff_eq(place, 1e-6), "raft {index}");
    }
}

#[test]
fn a_fall_costs_a_life_and_respawns_at_the_last_checkpoint_until_none_are_left() {
    let mut rules = alone("projected_focus", 0.0);
    let lantern = rules.hero().body.feet + DVec2::X * 4.0;
    for lives in (0..7).rev() {
        rules.play_until(RUN, |rules| !rules.hero().is_active());
        rules.play_until(REST, |rules| rules.hero().is_active());
        assert_eq!((rules.ticks.now.lives, rules.hero().body.feet), (lives, lantern));
    }
    rules.play_until(RUN, |rules| !rules.hero().is_active());
    assert_eq!(rules.outcome(0), Outcome::Lost);
    rules.restart();
    assert_eq!((rules.outcome(0), rules.ticks.now.lives), (Outcome::Running, 7));
}

#[test]
fn a_crab_kills_from_the_side_and_is_stomped_from_above() {
    for (drop_m, squashes) in [(0.0, false), (1.2, true)] {
        let mut rules = alone("position_lock", 14.0);
        let crab = rules.layout.hazards[0].parts(0.0).next().unwrap();
        rules.ticks.now.heroes[0].body = Body::at(dvec2(crab.x, 5.0 + drop_m));
        rules.play(REST, 20);
        assert_eq!(rules.ticks.now.squashed.contains(0), squashes);
        assert_eq!(rules.hero().is_active(), squashes);
    }
}

#[test]
fn the_storm_catches_whoever_waits() {
    let mut rules = alone("auto_scroll", 8.0);
    rules.play_until(REST, |rules| !rules.hero().is_active());
    // The storm's back edge starts 6.5 m behind the hero, and moves at 4.5 m/s.
    assert!((rules.ticks.now.time_s - 6.5 / 4.5).abs() < 0.02);
}

#[test]
fn on_a_shared_screen_a_distant_hero_is_recalled_at_no_cost() {
    let mut rules = start("position_lock", 5.0, Setup::new(2, 0).with_switch(COOP));
    rules.play(RUN, 150);
    assert_eq!(rules.ticks.now.heroes[1].state, CharacterState::Respawning);
    rules.play(REST, 120);
    let round = &rules.ticks.now;
    assert_eq!((round.heroes[1].body.feet, round.lives), (round.heroes[0].body.feet, 10));
    assert!(round.heroes[1].is_active());
}

#[test]
fn every_checkpoint_is_safe_to_wait_at() {
    let mut rules = alone("position_lock", 14.0);
    for foot in rules.layout.checkpoints.clone() {
        rules.ticks.now.heroes[0].body = Body::at(foot);
        rules.play(REST, if rules.layout.storms[0][0] < foot.x { 60 } else { 300 });
        assert!(rules.hero().is_active() && rules.hero().body.feet == foot, "{foot}");
    }
}
