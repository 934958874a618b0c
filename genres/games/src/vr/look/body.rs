//! The player: two gloves, the arc of a teleport, and a figure that only spectators see.

use glam::{Affine3A, DVec3, Vec3};
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_engine::frame::avatar_fade;
use sightline_sim::scene::{Color, Particle};

use super::Easel;
use crate::kit::effects;
use crate::kit::model::Showing;
use crate::vr::controls::Leap;

const LANDS: Color = Color::rgb(0.1, 1.6, 1.3);
const MISSES: Color = Color::rgb(1.6, 0.15, 0.1);
/// The time along an arc from one dot to the next.
const DOT_S: f64 = 0.03;

impl Easel<'_> {
    /// A hand in the world: the player's own, or the one that they watch.
    pub(super) fn hand(&self, side: usize) -> Option<Pose> {
        let (player, round) = (self.player, self.round);
        if player.is_watching {
            return Some(Pose::new(round.floor + round.command.fists[side].offset, round.gaze()));
        }
        let hand = player.grasps[side].hand?;
        Some(player.space.place(Pose::new(hand.grip.position, hand.aim.rotation)))
    }

    pub(super) fn body(&mut self) {
        let head = self.head();
        let showing = Showing { fade: Some(avatar_fade(0)), ..Showing::at(head.position) };
        let upright = Angles::new(Angles::with_roll(head.rotation).0.yaw_deg, 0.0).rotation();
        for (part, rotation) in [("mask", head.rotation), ("robe", upright)] {
            self.model.part(part).draw(
                self.list,
                &showing,
                Affine3A::from_quat(rotation.as_quat()),
            );
        }
        for (side, mirror) in [-1.0, 1.0].into_iter().enumerate() {
            let Some(hand) = self.hand(side) else { continue };
            let shape = Affine3A::from_quat(hand.rotation.as_quat())
                * Affine3A::from_scale(Vec3::new(mirror, 1.0, 1.0));
            self.model.part("glove").draw(self.list, &Showing::at(hand.position), shape);
            if let Some(leap) = self.player.grasps[side].leap {
                self.arc(&leap);
            }
        }
    }

    fn arc(&mut self, leap: &Leap) {
        let color = if leap.landing.is_some() { LANDS } else { MISSES };
        for seconds in (1..).map(|dot| f64::from(dot) * DOT_S).take_while(|&at| at < leap.seconds) {
            let radius_m = 0.015 + 0.05 * seconds as f32;
            self.list.particles.push(Particle::puff(leap.point(seconds), radius_m, color));
        }
        if let Some(landing) = leap.landing {
            effects::ring(self.list, landing + DVec3::Y * 0.06, 0.4, 0.05, color);
        }
    }
}
