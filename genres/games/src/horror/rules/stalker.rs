//! The bride: where she is, and in what mood.

use glam::{DVec2, DVec3};
use sightline_camera::Target;
use sightline_sim::physics::Character;
use sightline_sim::tick::StateHash;

use crate::kit::steering::{Ground, turn_to};
use crate::kit::walker::Walker;

/// If nobody has reached the gallery by then, she comes looking.
const PATIENCE_S: f64 = 70.0;
/// Once she has shown herself, taking a key brings her back this soon.
const SUMMONS_S: f64 = 1.0;
/// How long she bears a flare, and how much longer for each key.
pub(super) const BEARS_S: (f64, f64) = (1.3, 0.3);

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Mood {
    Absent,
    /// Standing behind a guest, for the first time.
    Looming,
    Appearing,
    Prowling,
    Hunting,
    Seizing,
    Vanishing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stalker {
    pub(crate) walker: Walker,
    pub(crate) mood: Mood,
    pub(crate) mood_at_s: f64,
    /// How near the light has come to sending her away, from 0 to 1.
    pub(crate) burn: f64,
    pub(crate) is_burning: bool,
    pub(super) returns_at_s: f64,
    /// Where she is going, and where her route was last worked out to.
    pub(super) goal: DVec2,
    pub(super) routed_to: DVec2,
}

impl Default for Stalker {
    fn default() -> Self {
        Self {
            walker: Walker::on_floor(DVec3::ZERO, 0.0),
            mood: Mood::Absent,
            mood_at_s: 0.0,
            burn: 0.0,
            is_burning: false,
            returns_at_s: PATIENCE_S,
            goal: DVec2::ZERO,
            routed_to: DVec2::MAX,
        }
    }
}

impl Stalker {
    pub(crate) const BODY: Character = Character::new(0.3, 2.25);
    pub(crate) const LOOMING_S: f64 = 3.8;
    pub(crate) const APPEARING_S: f64 = 1.2;
    pub(crate) const SEIZING_S: f64 = 1.4;
    pub(crate) const VANISHING_S: f64 = 0.9;

    pub(crate) fn at(&self) -> DVec2 {
        self.walker.feet().flat()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&Self::BODY)
    }

    /// Whether she can catch a guest, and be burnt.
    pub(crate) fn is_abroad(&self) -> bool {
        matches!(self.mood, Mood::Prowling | Mood::Hunting)
    }

    /// How much longer a flare must stay on her.
    pub(crate) fn bears_s(&self, keys: usize) -> f64 {
        (1.0 - self.burn) * (BEARS_S.0 + BEARS_S.1 * keys as f64)
    }

    pub(super) fn summon(&mut self, time_s: f64) {
        self.returns_at_s = self.returns_at_s.min(time_s + SUMMONS_S);
    }

    pub(super) fn turn(&mut self, mood: Mood, time_s: f64) {
        (self.mood, self.mood_at_s) = (mood, time_s);
    }

    pub(super) fn appear(&mut self, mood: Mood, (at, facing): (DVec2, DVec2), time_s: f64) {
        let walker = Walker::on_floor(DVec3::from_flat(at), turn_to(0.0, facing - at));
        *self = Self { walker, mood, mood_at_s: time_s, goal: facing, ..Self::default() };
    }

    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        let has_appeared =
            self.mood != before.mood && matches!(self.mood, Mood::Looming | Mood::Appearing);
        if !has_appeared {
            self.walker.interpolate_from(&before.walker, alpha);
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        hash.add(self.mood);
        hash.add_floats([self.mood_at_s, self.burn, self.returns_at_s, self.goal.x, self.goal.y]);
    }
}
