//! Draws the player: two gloves, the teleport arc, and an avatar that only spectators see.

use glam::{Affine3A, DVec3, Vec3};
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_engine::frame::avatar_fade;
use sightline_sim::scene::{Color, Particle};

use super::context::DrawContext;
use crate::kit::effects;
use crate::kit::model::DrawParams;
use crate::vr::controls::TeleportArc;

const VALID_COLOR: Color = Color::rgb(0.1, 1.6, 1.3);
const INVALID_COLOR: Color = Color::rgb(1.6, 0.15, 0.1);
/// The flight time between the arc's dots.
const DOT_S: f64 = 0.03;

impl DrawContext<'_> {
    /// A hand's world pose: the tracked one, or the bot's or recording's when the player is only
    /// watching.
    pub(super) fn hand(&self, side: usize) -> Option<Pose> {
        let player = self.player;
        let round = self.round;
        if player.is_watching {
            return Some(Pose::new(
                round.floor + round.command.fists[side].offset,
                round.head_rotation(),
            ));
        }
        let hand = player.hand_states[side].hand?;
        Some(player.space.place(Pose::new(hand.grip.position, hand.aim.rotation)))
    }

    pub(super) fn draw_avatar(&mut self) {
        let head = self.head();
        let showing = DrawParams { fade: Some(avatar_fade(0)), ..DrawParams::at(head.position) };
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
            self.model.part("glove").draw(self.list, &DrawParams::at(hand.position), shape);
            if let Some(teleport_arc) = self.player.hand_states[side].teleport_arc {
                self.draw_teleport_arc(&teleport_arc);
            }
        }
    }

    fn draw_teleport_arc(&mut self, teleport_arc: &TeleportArc) {
        let color = if teleport_arc.landing.is_some() { VALID_COLOR } else { INVALID_COLOR };
        for seconds in
            (1..).map(|dot| f64::from(dot) * DOT_S).take_while(|&at| at < teleport_arc.seconds)
        {
            let radius_m = 0.015 + 0.05 * seconds as f32;
            self.list.particles.push(Particle::puff(teleport_arc.point(seconds), radius_m, color));
        }
        if let Some(landing) = teleport_arc.landing {
            effects::ring(self.list, landing + DVec3::Y * 0.06, 0.4, 0.05, color);
        }
    }
}
