//! The stalker's state. Her behaviour is in `stalker_ai.rs`.

use glam::{DVec2, DVec3};
use sightline_camera::Target;
use sightline_sim::physics::Character;
use sightline_sim::tick::StateHash;

use crate::kit::steering::{Ground, signed_angle_deg};
use crate::kit::walker::Walker;

/// She appears at this time even if nobody has triggered the reveal.
const FIRST_APPEARANCE_S: f64 = 70.0;
/// After the reveal, taking a key brings her back within this time.
const RETURN_AFTER_KEY_S: f64 = 1.0;
/// How long a flare must stay on her to repel her, and the increase for each key taken.
pub(super) const FLARE_TOLERANCE_S: f64 = 1.3;
pub(super) const FLARE_TOLERANCE_PER_KEY_S: f64 = 0.3;

/// The stalker's AI state. The order of the variants is part of the state hash.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum AiState {
    Absent,
    /// Standing behind a survivor during her first appearance.
    Revealing,
    Appearing,
    Patrolling,
    Chasing,
    Seizing,
    Vanishing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stalker {
    pub(crate) walker: Walker,
    pub(crate) state: AiState,
    pub(crate) state_since_s: f64,
    /// Flare exposure from 0 to 1. At 1 she is repelled.
    pub(crate) burn: f64,
    pub(crate) is_burning: bool,
    pub(super) returns_at_s: f64,
    /// Her current goal, and the goal that her flow field was last built for.
    pub(super) goal: DVec2,
    pub(super) routed_to: DVec2,
}

impl Default for Stalker {
    fn default() -> Self {
        Self {
            walker: Walker::on_floor(DVec3::ZERO, 0.0),
            state: AiState::Absent,
            state_since_s: 0.0,
            burn: 0.0,
            is_burning: false,
            returns_at_s: FIRST_APPEARANCE_S,
            goal: DVec2::ZERO,
            routed_to: DVec2::MAX,
        }
    }
}

impl Stalker {
    pub(crate) const BODY: Character = Character::new(0.3, 2.25);
    pub(crate) const REVEAL_S: f64 = 3.8;
    pub(crate) const APPEARING_S: f64 = 1.2;
    pub(crate) const SEIZING_S: f64 = 1.4;
    pub(crate) const VANISHING_S: f64 = 0.9;

    pub(crate) fn position(&self) -> DVec2 {
        self.walker.feet().flat()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&Self::BODY)
    }

    /// Whether she can catch a survivor and be burnt by a flare.
    pub(crate) fn is_active(&self) -> bool {
        matches!(self.state, AiState::Patrolling | AiState::Chasing)
    }

    /// How much longer a flare must stay on her to repel her.
    pub(crate) fn flare_needed_s(&self, keys: usize) -> f64 {
        (1.0 - self.burn) * (FLARE_TOLERANCE_S + FLARE_TOLERANCE_PER_KEY_S * keys as f64)
    }

    pub(super) fn schedule_return(&mut self, time_s: f64) {
        self.returns_at_s = self.returns_at_s.min(time_s + RETURN_AFTER_KEY_S);
    }

    pub(super) fn set_state(&mut self, state: AiState, time_s: f64) {
        self.state = state;
        self.state_since_s = time_s;
    }

    pub(super) fn appear(&mut self, state: AiState, at: DVec2, facing: DVec2, time_s: f64) {
        let walker = Walker::on_floor(DVec3::from_flat(at), signed_angle_deg(0.0, facing - at));
        *self = Self { walker, state, state_since_s: time_s, goal: facing, ..Self::default() };
    }

    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        let has_appeared = self.state != before.state
            && matches!(self.state, AiState::Revealing | AiState::Appearing);
        if !has_appeared {
            self.walker.interpolate_from(&before.walker, alpha);
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        hash.add(self.state);
        hash.add_floats([
            self.state_since_s,
            self.burn,
            self.returns_at_s,
            self.goal.x,
            self.goal.y,
        ]);
    }
}
