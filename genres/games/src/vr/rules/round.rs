//! Everything that changes during a round, as plain data. A snapshot is a copy of it.

use glam::{DQuat, DVec3, FloatExt, Quat};
use sightline_camera::math::Angles;
use sightline_sim::tick::{Outcome, StateHash};

use super::command::Command;
use super::course::{Course, Lantern};
use crate::kit::journal::Journal;
use crate::kit::ticks::Interpolate;

const START_S: f64 = 60.0;
const HIT_BONUS_S: f64 = 4.0;
const HIT_POINTS: u32 = 100;
const POINTS_A_SECOND_LEFT: f64 = 50.0;
const LONGEST_STREAK: u32 = 5;
const GLIDE_SPEED: f64 = 2.2;
const LIFT_SPEED: f64 = 0.7;
const TELEPORT_RANGE_M: f64 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    Hit { points: u32, hand: usize },
    Cleared,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Keeping {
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
    pub(crate) keeping: Keeping,
    pub(crate) position: DVec3,
    pub(crate) rotation: Quat,
    /// How far it moved in the last tick.
    pub(crate) stride: DVec3,
}

#[derive(Clone, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) left_s: f64,
    /// The clock waits for the first orb to be taken, so that there is time to settle in.
    pub(crate) has_begun: bool,
    pub(crate) ended_at_s: f64,
    pub(crate) outcome: Outcome,
    pub(crate) score: u32,
    /// Hits since the last miss.
    pub(crate) streak: u32,
    pub(crate) station: usize,
    /// A bit for each of the station's lanterns that has been hit.
    burst: u32,
    pub(crate) orbs: [Orb; Self::ORBS],
    pub(crate) floor: DVec3,
    pub(crate) velocity: DVec3,
    pub(crate) teleports: u32,
    pub(crate) lift: DVec3,
    /// While the player rides the lift, the end of the shaft that it makes for.
    pub(crate) riding_to: Option<usize>,
    pub(crate) command: Command,
    pub(crate) journal: Journal<Happening>,
}

impl Round {
    pub(crate) const ORBS: usize = 4;

    pub(super) fn new(course: &Course) -> Self {
        let lift = course.shaft[0];
        Self {
            left_s: START_S,
            floor: course.stations[0].pose(lift).position,
            lift,
            ..Self::default()
        }
    }

    /// The lanterns to hit now, each with its place in its station's list.
    pub(crate) fn lanterns<'a>(
        &self,
        course: &'a Course,
    ) -> impl Iterator<Item = (usize, &'a Lantern)> + use<'a> {
        let burst = self.burst;
        let lanterns = course.stations[self.station].lanterns.iter().enumerate();
        lanterns.filter(move |(index, _)| burst & 1 << index == 0)
    }

    pub(crate) fn gaze(&self) -> DQuat {
        Angles::new(self.command.gaze_deg.x, self.command.gaze_deg.y).rotation()
    }

    /// Moves the lift and the player. Whatever moves them does so at one speed, or at once.
    pub(super) fn travel(&mut self, course: &Course, dt: f64) {
        let Command { glide, teleport, .. } = self.command;
        let to = teleport.filter(|to| to.distance(self.floor) <= TELEPORT_RANGE_M);
        let landing = to.and_then(|to| course.footing(to, self.lift));
        self.teleports += u32::from(landing.is_some());
        let start = landing.map_or(self.floor, |landing| landing.at);
        let step = start + glide.with_y(0.0).normalize_or_zero() * GLIDE_SPEED * dt;

        let nearest_end = |y: f64| usize::from(y > course.shaft[0].midpoint(course.shaft[1]).y);
        if let Some(footing) = landing.or(course.footing(step, self.lift)) {
            let far_end = 1 - nearest_end(self.lift.y);
            self.riding_to = footing.is_lift.then(|| self.riding_to.unwrap_or(far_end));
            self.floor = footing.at;
        }
        // With nobody on it, the lift comes to wait at the player's level.
        let end = course.shaft[self.riding_to.unwrap_or(nearest_end(self.floor.y))];
        self.lift = self.lift.move_towards(end, LIFT_SPEED * dt);
        if self.riding_to.is_some() {
            self.floor.y = self.lift.y;
        }
        self.velocity = (self.floor - start) / dt;
    }

    pub(super) fn run_clock(&mut self, dt: f64) {
        self.time_s += dt;
        if self.has_begun && self.outcome == Outcome::Running {
            self.left_s = (self.left_s - dt).max(0.0);
            if self.left_s == 0.0 {
                (self.outcome, self.ended_at_s) = (Outcome::Lost, self.time_s);
            }
        }
    }

    /// Bursts lantern number `index`, and after a station's last moves on to the next.
    pub(super) fn score_hit(&mut self, course: &Course, index: usize, at: DVec3, hand: usize) {
        self.burst |= 1 << index;
        self.streak = (self.streak + 1).min(LONGEST_STREAK);
        let points = HIT_POINTS * self.streak;
        self.score += points;
        self.left_s += HIT_BONUS_S;
        self.journal.note(self.time_s, at, Happening::Hit { points, hand });
        if self.lanterns(course).next().is_some() {
            return;
        }
        self.journal.note(self.time_s, at, Happening::Cleared);
        if self.station + 1 < course.stations.len() {
            (self.station, self.burst) = (self.station + 1, 0);
        } else {
            (self.outcome, self.ended_at_s) = (Outcome::Won, self.time_s);
            self.score += (self.left_s * POINTS_A_SECOND_LEFT) as u32;
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.outcome, self.score, self.streak, self.station, self.burst, self.riding_to));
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
        for (fist, before) in self.command.fists.iter_mut().zip(before.command.fists) {
            fist.offset = before.offset.lerp(fist.offset, alpha);
        }
        for orb in &mut self.orbs {
            orb.position -= orb.stride * (1.0 - alpha);
        }
    }
}
