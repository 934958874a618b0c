//! The mutable state of a round, as plain data. A snapshot is an interpolated copy of it.

use glam::{DQuat, DVec3, FloatExt, Quat};
use sightline_camera::math::Angles;
use sightline_sim::tick::{Journal, Outcome, StateHash};

use super::command::Command;
use super::layout::{Lantern, Layout};
use crate::kit::ticks::Interpolate;

const START_S: f64 = 60.0;
const HIT_BONUS_S: f64 = 4.0;
const HIT_POINTS: u32 = 100;
const POINTS_PER_SECOND_LEFT: f64 = 50.0;
const MAX_STREAK: u32 = 5;
const GLIDE_SPEED: f64 = 2.2;
const LIFT_SPEED: f64 = 0.7;
const TELEPORT_RANGE_M: f64 = 25.0;

/// A simulation event. Haptics and particle effects are driven by these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameEvent {
    LanternHit { points: u32, hand: usize },
    StationCleared,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum OrbState {
    #[default]
    Racked,
    Held {
        hand: usize,
    },
    Thrown {
        hand: usize,
        at_s: f64,
        has_hit: bool,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Orb {
    pub(crate) state: OrbState,
    pub(crate) position: DVec3,
    pub(crate) rotation: Quat,
    /// How far it moved in the last tick.
    pub(crate) last_step: DVec3,
}

#[derive(Clone, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) left_s: f64,
    /// The clock starts when the first orb is grabbed, which gives the player time to get
    /// comfortable.
    pub(crate) is_clock_running: bool,
    pub(crate) ended_at_s: f64,
    pub(crate) outcome: Outcome,
    pub(crate) score: u32,
    /// Hits since the last miss.
    pub(crate) streak: u32,
    pub(crate) station: usize,
    /// A bit mask of the current station's lanterns that have been hit.
    lanterns_hit: u32,
    pub(crate) orbs: [Orb; Self::ORBS],
    pub(crate) floor: DVec3,
    pub(crate) velocity: DVec3,
    pub(crate) teleports: u32,
    pub(crate) lift: DVec3,
    /// While the player rides the lift, the index in `lift_ends` that it moves toward.
    pub(crate) riding_to: Option<usize>,
    pub(crate) command: Command,
    pub(crate) journal: Journal<GameEvent>,
}

impl Round {
    pub(crate) const ORBS: usize = 4;

    pub(super) fn new(layout: &Layout) -> Self {
        let lift = layout.lift_ends[0];
        Self {
            left_s: START_S,
            floor: layout.stations[0].pose(lift).position,
            lift,
            ..Self::default()
        }
    }

    /// The current station's remaining lanterns, each with its index in the station's list.
    pub(crate) fn lanterns<'a>(
        &self,
        layout: &'a Layout,
    ) -> impl Iterator<Item = (usize, &'a Lantern)> + use<'a> {
        let lanterns_hit = self.lanterns_hit;
        let lanterns = layout.stations[self.station].lanterns.iter().enumerate();
        lanterns.filter(move |(index, _)| lanterns_hit & 1 << index == 0)
    }

    pub(crate) fn head_rotation(&self) -> DQuat {
        Angles::new(self.command.gaze_deg.x, self.command.gaze_deg.y).rotation()
    }

    /// Moves the lift and the player. All movement is at constant speed or instant, because
    /// acceleration causes motion sickness.
    pub(super) fn travel(&mut self, layout: &Layout, dt: f64) {
        let Command { glide, teleport, .. } = self.command;
        let to = teleport.filter(|to| to.distance(self.floor) <= TELEPORT_RANGE_M);
        let landing = to.and_then(|to| layout.floor_at(to, self.lift));
        self.teleports += u32::from(landing.is_some());
        let start = landing.map_or(self.floor, |landing| landing.at);
        let step = start + glide.with_y(0.0).normalize_or_zero() * GLIDE_SPEED * dt;

        let nearest_end =
            |y: f64| usize::from(y > layout.lift_ends[0].midpoint(layout.lift_ends[1]).y);
        if let Some(floor_point) = landing.or(layout.floor_at(step, self.lift)) {
            let far_end = 1 - nearest_end(self.lift.y);
            self.riding_to = floor_point.is_lift.then(|| self.riding_to.unwrap_or(far_end));
            self.floor = floor_point.at;
        }
        // With no rider, the lift moves to the player's level.
        let end = layout.lift_ends[self.riding_to.unwrap_or(nearest_end(self.floor.y))];
        self.lift = self.lift.move_towards(end, LIFT_SPEED * dt);
        if self.riding_to.is_some() {
            self.floor.y = self.lift.y;
        }
        self.velocity = (self.floor - start) / dt;
    }

    pub(super) fn run_clock(&mut self, dt: f64) {
        self.time_s += dt;
        if self.is_clock_running && self.outcome == Outcome::Running {
            self.left_s = (self.left_s - dt).max(0.0);
            if self.left_s == 0.0 {
                self.outcome = Outcome::Lost;
                self.ended_at_s = self.time_s;
            }
        }
    }

    /// Scores a hit on lantern `index`, and advances to the next station after the last one.
    pub(super) fn score_hit(&mut self, layout: &Layout, index: usize, at: DVec3, hand: usize) {
        self.lanterns_hit |= 1 << index;
        self.streak = (self.streak + 1).min(MAX_STREAK);
        let points = HIT_POINTS * self.streak;
        self.score += points;
        self.left_s += HIT_BONUS_S;
        self.journal.push(self.time_s, at, GameEvent::LanternHit { points, hand });
        if self.lanterns(layout).next().is_some() {
            return;
        }
        self.journal.push(self.time_s, at, GameEvent::StationCleared);
        if self.station + 1 < layout.stations.len() {
            self.station += 1;
            self.lanterns_hit = 0;
        } else {
            self.outcome = Outcome::Won;
            self.ended_at_s = self.time_s;
            self.score += (self.left_s * POINTS_PER_SECOND_LEFT) as u32;
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((
            self.outcome,
            self.score,
            self.streak,
            self.station,
            self.lanterns_hit,
            self.riding_to,
        ));
        hash.add_floats([self.time_s, self.left_s, self.lift.y]);
        hash.add_floats(self.floor.to_array());
        hash.add_floats(self.orbs.iter().flat_map(|orb| orb.position.to_array()));
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        self.lift = before.lift.lerp(self.lift, alpha);
        if self.teleports == before.teleports {
            self.floor = before.floor.lerp(self.floor, alpha);
        }
        self.command.gaze_deg = before.command.gaze_deg.lerp(self.command.gaze_deg, alpha);
        for (hand, before) in self.command.fists.iter_mut().zip(before.command.fists) {
            hand.offset = before.offset.lerp(hand.offset, alpha);
        }
        for orb in &mut self.orbs {
            orb.position -= orb.last_step * (1.0 - alpha);
        }
    }
}
