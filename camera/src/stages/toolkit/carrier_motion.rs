//! How the platform under a target moves it.
//!
//! The platform's yaw is its twist about up since the target boarded it (a swing-twist
//! decomposition). It is measured from that first rotation and not from the last frame's, so a deck
//! that only rocks does not turn the view by a growing error.

use glam::{DQuat, DVec3};

use crate::cues::{Carrier, Target};
use crate::math::{TurnSmoother, rotation_vector, wrap_deg};
use crate::stages::Context;

/// Follows a target's [carrier](Target::carrier) from step to step.
#[derive(Clone, Copy, Debug, Default)]
pub struct CarrierMotion(Option<Ride>);

/// The motion that a carrier gave its rider in one step. It is zero with no carrier.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Carried {
    /// How far it turned to the left about up.
    pub yaw_deg: f64,
    /// The velocity of its floor under the rider.
    pub velocity: DVec3,
}

#[derive(Clone, Copy, Debug)]
struct Ride {
    carrier: Carrier,
    id: u64,
    /// Its rotation in the up frame when the target boarded it.
    boarded: DQuat,
    last_rotation: DQuat,
    last_yaw_deg: f64,
    smoother: TurnSmoother,
}

impl CarrierMotion {
    /// The motion of `rider`'s carrier since the last step.
    pub fn step(&mut self, rider: Option<&Target>, cx: &Context<'_>) -> Carried {
        let last = self.0.take();
        let carried = rider.and_then(|rider| {
            let carrier = rider.carrier?;
            let (_, platform) = cx.cues().carrier(carrier).filter(|(_, it)| it.is_valid())?;
            let rotation = platform.rotation.normalize();
            let same = last.filter(|ride| ride.carrier == carrier && ride.id == platform.id);
            let ride = self.0.insert(same.unwrap_or_else(|| Ride {
                carrier,
                id: platform.id,
                boarded: cx.up_frame().conjugate() * rotation,
                last_rotation: rotation,
                last_yaw_deg: 0.0,
                smoother: TurnSmoother::default(),
            }));
            let spin = ride.spin_velocity(rotation, rider.position - platform.position, cx.dt);
            Some(Carried {
                yaw_deg: ride.turn_deg(rotation, cx),
                velocity: platform.velocity + spin,
            })
        });
        carried.unwrap_or_default()
    }
}

impl Ride {
    /// The velocity that the carrier's turning gives to the point at `offset` from its origin.
    fn spin_velocity(&mut self, rotation: DQuat, offset: DVec3, dt: f64) -> DVec3 {
        let last = std::mem::replace(&mut self.last_rotation, rotation);
        let turn = rotation_vector(rotation * last.conjugate());
        if dt > 1e-6 { turn.cross(offset) / dt } else { DVec3::ZERO }
    }

    fn turn_deg(&mut self, rotation: DQuat, cx: &Context<'_>) -> f64 {
        let turned = cx.up_frame().conjugate() * rotation * self.boarded.conjugate();
        let turned = self.smoother.step(turned, TurnSmoother::TARGET, 1.0, cx.dt);
        let yaw_deg = 2.0 * turned.y.atan2(turned.w).to_degrees();
        wrap_deg(yaw_deg - std::mem::replace(&mut self.last_yaw_deg, yaw_deg))
    }
}
