//! How it feels to play, in numbers.

use glam::{DVec3, Vec3Swizzles, dvec2};

use super::*;

const RUN: Command = Command { run: 1.0, jump: false, jump_held: false, dash: false };
const REST: Command = Command { run: 0.0, ..RUN };
const LEAP: Command = Command { jump: true, jump_held: true, ..RUN };

/// A match that starts on the highest ground `x` metres into a room.
fn start(room: &str, x: f64, setup: Setup) -> Journey {
    let left = Course::new(0).rooms.iter().find(|known| known.name == room).unwrap().left;
    let mut setup = setup;
    setup.spawn = Some(DVec3::new(f64::from(left) + x, 99.0, 0.0));
    Journey::new(&setup).unwrap()
}

fn alone(room: &str, x: f64) -> Journey {
    start(room, x, Setup::new(1, 0))
}

impl Journey {
    fn hero(&self) -> &Hero {
        &self.ticks.now.heroes[0]
    }

    /// The first player's feet after each of `ticks`. A press is in the first of them only.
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
    // Both leave at √(2 × 41 × 3.4) m/s, and a tap is then slowed by 115 m/s² in place of 41.
    for (jump_held, height_m) in [(true, 3.4), (false, 3.4 * 41.0 / 115.0)] {
        let path = alone("position_lock", 14.0).play(Command { jump: true, jump_held, ..REST }, 60);
        assert!((peak(&path) - 5.0 - height_m).abs() < 0.02, "{}", peak(&path));
        assert_eq!(path[59].y, 5.0);
    }
}

#[test]
fn a_jump_works_just_after_an_edge_and_no_later() {
    for (late_ticks, jumps) in [(4, true), (7, false)] {
        let mut journey = alone("projected_focus", 13.0);
        journey.play_until(RUN, |journey| !journey.hero().body.is_grounded());
        journey.play(RUN, late_ticks);
        assert_eq!(peak(&journey.play(LEAP, 20)) > 7.0, jumps, "{late_ticks} ticks late");
    }
}

#[test]
fn a_jump_pressed_just_before_landing_is_kept() {
    let mut journey = alone("position_lock", 14.0);
    journey.play(LEAP, 30);
    journey.play_until(REST, |journey| journey.hero().body.feet.y < 6.0);
    assert!(peak(&journey.play(Command { run: 0.0, ..LEAP }, 40)) > 8.3);
}

#[test]
fn a_dash_is_level_and_there_is_one_for_each_jump() {
    let mut journey = alone("projected_focus", 4.0);
    let from = journey.play(Command { run: 0.0, ..LEAP }, 24)[23];
    // 0.18 s is over in the eleventh tick.
    let to = journey.play(Command { dash: true, ..REST }, 11)[10];
    assert!((to - from).abs_diff_eq(dvec2(20.0 * 11.0 / 60.0, 0.0), 1e-9), "{from} to {to}");
    journey.play(REST, 17);
    journey.play(Command { dash: true, ..REST }, 1);
    assert!(!journey.hero().body.is_grounded() && journey.hero().body.velocity.x == 0.0);
}

#[test]
fn a_raft_carries_whoever_stands_on_it() {
    for index in 0..Course::new(0).rafts.len() {
        let mut journey = alone("position_lock", 14.0);
        let raft = journey.course.rafts[index];
        journey.course.hazards.clear();
        journey.ticks.now.heroes[0].body = Body::at(raft.position(0.0) + DVec2::Y * 0.2);
        let aboard = |journey: &Journey| {
            journey.hero().feet().xy() - raft.position(journey.ticks.now.time_s)
        };
        journey.play(REST, 60);
        let place = aboard(&journey);
        journey.play(REST, 500);
        assert!(place.y.abs() < 1e-9 && aboard(&journey).abs_diff_eq(place, 1e-6), "raft {index}");
    }
}

#[test]
fn a_fall_costs_a_life_and_ends_at_the_last_lantern_until_none_are_left() {
    let mut journey = alone("projected_focus", 0.0);
    let lantern = journey.hero().body.feet + DVec2::X * 4.0;
    for lives in (0..7).rev() {
        journey.play_until(RUN, |journey| !journey.hero().is_running());
        journey.play_until(REST, |journey| journey.hero().is_running());
        assert_eq!((journey.ticks.now.lives, journey.hero().body.feet), (lives, lantern));
    }
    journey.play_until(RUN, |journey| !journey.hero().is_running());
    assert_eq!(journey.outcome(0), Outcome::Lost);
    journey.restart();
    assert_eq!((journey.outcome(0), journey.ticks.now.lives), (Outcome::Running, 7));
}

#[test]
fn a_crab_stings_from_the_side_and_is_squashed_from_above() {
    for (drop_m, squashes) in [(0.0, false), (1.2, true)] {
        let mut journey = alone("position_lock", 14.0);
        let crab = journey.course.hazards[0].parts(0.0).next().unwrap();
        journey.ticks.now.heroes[0].body = Body::at(dvec2(crab.x, 5.0 + drop_m));
        journey.play(REST, 20);
        assert_eq!(journey.ticks.now.squashed.has(0), squashes);
        assert_eq!(journey.hero().is_running(), squashes);
    }
}

#[test]
fn the_storm_catches_whoever_waits() {
    let mut journey = alone("auto_scroll", 8.0);
    journey.play_until(REST, |journey| !journey.hero().is_running());
    // Its back edge starts 6.5 m behind, and makes 4.5 m/s.
    assert!((journey.ticks.now.time_s - 6.5 / 4.5).abs() < 0.02);
}

#[test]
fn on_one_screen_a_straggler_is_fetched_at_no_cost() {
    let mut journey = start("position_lock", 5.0, Setup::new(2, 0).with_switch(COOP));
    journey.play(RUN, 150);
    assert_eq!(journey.ticks.now.heroes[1].life, Life::Wisp);
    journey.play(REST, 120);
    let round = &journey.ticks.now;
    assert_eq!((round.heroes[1].body.feet, round.lives), (round.heroes[0].body.feet, 10));
    assert!(round.heroes[1].is_running());
}

#[test]
fn every_checkpoint_is_safe_to_wait_at() {
    let mut journey = alone("position_lock", 14.0);
    for foot in journey.course.checkpoints.clone() {
        journey.ticks.now.heroes[0].body = Body::at(foot);
        journey.play(REST, if journey.course.storms[0][0] < foot.x { 60 } else { 300 });
        assert!(journey.hero().is_running() && journey.hero().body.feet == foot, "{foot}");
    }
}
