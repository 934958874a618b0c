//! Keeps players who share a screen close enough to fit on it, by limiting their outward velocity.

use glam::DVec3;

/// A maximum distance between any two players on one screen.
///
/// It is measured in the world and not on screen, so a game's rules can use it and behave the same
/// with any rig, window or zoom. Give the shared camera a `contain` stage that can zoom out far
/// enough for [`length`](Self::length).
///
/// ```
/// use glam::DVec3;
/// use sightline_camera::directors::Tether;
///
/// // At the limit, a player can still walk sideways or back, but no further out.
/// let (at, friend) = (DVec3::X * 15.0, DVec3::ZERO);
/// let allowed = Tether::new(15.0).restrain(at, DVec3::new(4.0, 0.0, 3.0), [friend]);
/// assert_eq!(allowed, DVec3::new(0.0, 0.0, 3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tether {
    /// The greatest distance between two players, in metres. Too low and they hinder each other;
    /// too high and they look tiny.
    pub length: f64,
    /// The outward speed is limited to the remaining slack ÷ this time, which must be at least two
    /// of the game's ticks. Too low feels like a wall; too high slows players long before the
    /// limit.
    pub braking_s: f64,
}

impl Tether {
    /// A tether of `length` metres, which slows a run over about the last two.
    pub const fn new(length: f64) -> Self {
        Self { length, braking_s: 0.3 }
    }

    /// `velocity`, without the part that would take a player at `position` too far from any of
    /// `others`. A player who is already too far is pulled back. `others` may include the player.
    pub fn restrain(
        &self,
        position: DVec3,
        velocity: DVec3,
        others: impl IntoIterator<Item = DVec3>,
    ) -> DVec3 {
        others.into_iter().fold(velocity, |velocity, other| {
            let Some(away) = (position - other).try_normalize() else { return velocity };
            let fastest = (self.length - position.distance(other)) / self.braking_s;
            velocity - away * (velocity.dot(away) - fastest).max(0.0)
        })
    }

    /// How near two players are to the limit: 0 up to three quarters of the length, and 1 at the
    /// full length. Show it, so that players know why they have stopped.
    pub fn tension(&self, one: DVec3, other: DVec3) -> f64 {
        (4.0 * one.distance(other) / self.length - 3.0).clamp(0.0, 1.0)
    }
}
