//! Keeping players who share one picture near enough to be in it.

use glam::DVec3;

/// A leash between every two players on one screen.
///
/// It is measured in the world and never in the picture, so a game's rules can use it and stay the
/// same under any rig, window or zoom. Give the shared camera a `contain` stage that opens far
/// enough for [`length`](Self::length).
///
/// ```
/// use glam::DVec3;
/// use sightline_camera::directors::Tether;
///
/// // At its end, a player can still walk along it or back, but no further out.
/// let (at, friend) = (DVec3::X * 15.0, DVec3::ZERO);
/// let allowed = Tether::new(15.0).restrain(at, DVec3::new(4.0, 0.0, 3.0), [friend]);
/// assert_eq!(allowed, DVec3::new(0.0, 0.0, 3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tether {
    /// The furthest that two players may part, in metres.
    pub length: f64,
    /// A player may use up the slack that is left in no less than this time, so they slow down
    /// toward the end and do not strike it. It must be at least two of the game's ticks.
    pub braking_s: f64,
}

impl Tether {
    /// A tether of `length` metres, which brakes a run over its last two or so.
    pub const fn new(length: f64) -> Self {
        Self { length, braking_s: 0.3 }
    }

    /// `velocity`, less whatever would take a player at `position` too far from any of `others`.
    /// One who is already too far is drawn back. `others` may include the player.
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

    /// How near two players are to its end: 0 up to three quarters of its length, and 1 at all of
    /// it. Show it, so that players know what holds them.
    pub fn tension(&self, one: DVec3, other: DVec3) -> f64 {
        (4.0 * one.distance(other) / self.length - 3.0).clamp(0.0, 1.0)
    }
}
