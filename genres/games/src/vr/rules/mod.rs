//! The simulation. It takes commands and produces a [`Round`] snapshot. It never reads a camera.

mod command;
mod layout;
mod orbs;
mod round;

use glam::{DVec3, Quat, Vec3};
use sightline_camera::WorldQuery;
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::physics::{BodyId, BodyKind, Physics};
use sightline_sim::tick::{Journal, Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use command::{Command, HandCommand};
pub(super) use layout::{Layout, towers_level};
pub(super) use orbs::{GRAB_RANGE_M, ideal_throw, rack_position};
pub(super) use round::{GameEvent, OrbState, Round};

use crate::kit::ticks::TickBuffer;

const LIFT_THICKNESS_M: f64 = 0.3;

/// The game's rules: the level, its physics, and the round's state at the last two ticks.
pub(super) struct VrRules {
    pub(super) level: Level,
    pub(super) layout: Layout,
    pub(super) seed: u64,
    pub(super) ticks: TickBuffer<Round>,
    physics: Physics,
    bodies: Bodies,
}

struct Bodies {
    orbs: [BodyId; Round::ORBS],
    lift: BodyId,
}

impl Bodies {
    fn new(physics: &mut Physics, lift: DVec3) -> Self {
        let size = Vec3::splat(Layout::LIFT_M as f32).with_y(LIFT_THICKNESS_M as f32);
        let slab =
            Collider::new(Shape::Box(size), slab_center(lift)).with_role(CameraRole::Ignored);
        Self { orbs: orbs::add_bodies(physics), lift: physics.add_body(&slab, BodyKind::Kinematic) }
    }
}

fn slab_center(lift: DVec3) -> DVec3 {
    lift - DVec3::Y * LIFT_THICKNESS_M / 2.0
}

impl Rules for VrRules {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        if setup.players != 1 {
            return Err("vr has one headset, and so one player: leave out --players".into());
        }
        setup.refuse_level("vr is played on its own towers")?;
        let level = towers_level();
        let layout = Layout::from_level(&level, setup.seed);
        let mut physics = Physics::new(&level, Self::TICK_S);
        let now = Round::new(&layout);
        let bodies = Bodies::new(&mut physics, layout.lift_ends[0]);
        Ok(Self { level, layout, seed: setup.seed, ticks: TickBuffer::new(now), physics, bodies })
    }

    fn restart(&mut self) {
        self.physics.reset();
        self.ticks = TickBuffer::new(Round::new(&self.layout));
        self.bodies = Bodies::new(&mut self.physics, self.ticks.now.lift);
    }

    fn tick(&mut self, commands: &[Command]) {
        let Self { layout, ticks, physics, bodies, .. } = self;
        let round = ticks.advance();
        round.command = commands[0];
        round.run_clock(Self::TICK_S);
        round.travel(layout, Self::TICK_S);
        round.handle_orbs(layout, physics, &bodies.orbs);
        physics.move_body(bodies.lift, slab_center(round.lift), Quat::IDENTITY);
        physics.step();
        round.follow_orbs(layout, physics, &bodies.orbs);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.interpolate(alpha, snapshot);
    }

    fn journals(round: &mut Round) -> &mut [Journal<impl Sized>] {
        std::slice::from_mut(&mut round.journal)
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, _player: usize) -> Outcome {
        self.ticks.now.outcome
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
    }
}

/// Cases that the bot never reaches.
#[cfg(test)]
mod tests {
    use super::*;

    fn after(seconds: u32, command: Command) -> Round {
        let mut rules = VrRules::new(&Setup::new(1, 0)).unwrap();
        for _ in 0..seconds * VrRules::TICK_HZ {
            rules.tick(&[command]);
        }
        rules.ticks.now
    }

    #[test]
    fn the_round_is_lost_a_minute_after_an_orb_is_taken() {
        let hand = HandCommand { offset: DVec3::Y, holds: Some(0), ..HandCommand::default() };
        let holding = Command { fists: [hand, HandCommand::default()], ..Command::default() };
        assert_eq!(
            [59, 61].map(|seconds| after(seconds, holding).outcome),
            [Outcome::Running, Outcome::Lost]
        );
    }

    #[test]
    fn the_player_cannot_glide_or_teleport_off_a_deck() {
        let edge = after(5, Command { glide: DVec3::NEG_Z, ..Command::default() }).floor;
        assert!(edge.abs_diff_eq(DVec3::NEG_Z * 2.8, 0.05), "{edge}");
        for to in [DVec3::NEG_Z * 6.0, DVec3::Y * 2.0, DVec3::MAX] {
            assert_eq!(
                after(1, Command { teleport: Some(to), ..Command::default() }).floor,
                DVec3::ZERO
            );
        }
    }
}
