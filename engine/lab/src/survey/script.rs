//! One short run of the character, as the keys and events of a scenario.

use fastrand::Rng;
use sightline_sim::physics::Physics;

use super::character::{self, Character, FRAME_RATE};
use super::ground::probe::BODY;
use super::ground::{Ground, NodeId};
use super::look;
use super::path::Path;
use crate::scenario::{Event, Key};

/// 12 s. Each run starts with a new brain, so a case never needs to be longer than this.
const MAX_FRAMES: usize = 720;
/// More steps than the fastest run takes.
const MAX_STEPS: usize = 220;
/// Each run's top speed is one of these, in m/s: a jog, a run or a sprint.
const TOP_SPEEDS: [f64; 4] = [3.5, 5.2, 5.2, 8.2];
/// The chance that the character stops once during a run, and for how many frames.
const PAUSE_CHANCE: f64 = 0.3;
const PAUSE_FRAMES: usize = 75;

/// All that a run depends on. It is kept in place of the run, which is far larger.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct RunPlan {
    route: Vec<NodeId>,
    max_speed: f64,
    seed: u64,
}

/// The character in each frame of a run, and the player's look input.
pub(super) struct Script {
    pub(super) frames: Vec<Character>,
    events: Vec<Event>,
}

impl RunPlan {
    /// A run along as much of `route` as there is time for.
    pub(super) fn new(route: &[NodeId], max_speed: f64, seed: u64) -> Self {
        Self { route: route[..route.len().min(MAX_STEPS)].to_vec(), max_speed, seed }
    }

    pub(super) fn script(&self, physics: &Physics, ground: &Ground) -> Script {
        let mut random = Rng::with_seed(self.seed);
        let top_speed = TOP_SPEEDS[random.usize(..TOP_SPEEDS.len())].min(self.max_speed);
        let pause_start = random.usize(..MAX_FRAMES);
        let pause_frames = if random.f64() < PAUSE_CHANCE { PAUSE_FRAMES } else { 0 };
        let pause = pause_start..pause_start + pause_frames;
        let path = Path::new(ground, &self.route, top_speed);
        let frames = character::run(physics, path, MAX_FRAMES, &pause);
        Script { events: look::events(&mut random, frames.len()), frames }
    }
}

impl Script {
    pub(super) fn seconds(&self) -> f64 {
        self.frames.len().saturating_sub(1) as f64 / FRAME_RATE
    }

    /// Whether it ended because it is as long as a run may be.
    pub(super) fn is_out_of_time(&self) -> bool {
        self.frames.len() > MAX_FRAMES
    }

    /// The index of the frame at `t`. There must be at least one frame.
    pub(super) fn frame_at(&self, t: f64) -> usize {
        ((t * FRAME_RATE).round() as usize).min(self.frames.len() - 1)
    }

    /// The keys of the target `player` up to `seconds`, one for each frame. Their slope, which the
    /// lab publishes as the velocity, is therefore exact.
    pub(super) fn keys(&self, seconds: f64) -> Vec<Key> {
        let mut keys = Vec::new();
        let mut was_grounded = true;
        for (index, frame) in self.frames[..=self.frame_at(seconds)].iter().enumerate() {
            // Rounding keeps a saved case small, and is far below what any detector can see.
            keys.push(Key {
                t: index as f64 / FRAME_RATE,
                position: Some((frame.feet() * 1e5).round() / 1e5),
                yaw_deg: Some((frame.yaw_deg * 1e3).round() / 1e3),
                grounded: Some(frame.is_grounded()).filter(|grounded| *grounded != was_grounded),
                radius: (index == 0).then(|| (f64::from(BODY.radius_m) * 1e3).round() / 1e3),
                ..Key::default()
            });
            was_grounded = frame.is_grounded();
        }
        keys
    }

    /// The look input up to `seconds`.
    pub(super) fn events(&self, seconds: f64) -> Vec<Event> {
        self.events.iter().take_while(|event| event.t < seconds).cloned().collect()
    }
}
