//! The physics bodies: the gate, the barrels, and the proxies that camera queries hit.

use glam::{DVec3, Quat, Vec3};
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::physics::{BodyId, BodyKind, Physics};
use sightline_sim::scene::FadeId;
use sightline_sim::tick::StateHash;

use super::enemy::AiState;
use super::relic::{Relic, RelicState};
use super::round::Round;

/// These ids are far above those that a level gives to its own pieces.
pub(crate) const GATE_FADE: FadeId = FadeId(1 << 40);
pub(crate) const COLOSSUS_FADE: FadeId = FadeId(GATE_FADE.0 + 1);

const GATE_SIZE: Vec3 = Vec3::new(4.6, 5.5, 0.2);
/// How far the gate rises, and its speed.
const GATE_RISE_M: f64 = 3.2;
const GATE_SPEED: f64 = 1.6;
const BARREL: Shape = Shape::Cylinder { radius_m: 0.36, height_m: 0.9 };
const BARREL_KG: f32 = 25.0;
/// The proxy of a dead enemy or a broken seal is moved out of the level by this offset.
const PARKING_OFFSET: DVec3 = DVec3::new(0.0, -1000.0, 0.0);

#[derive(Default)]
pub(super) struct Bodies {
    /// The gate, and the height of its centre when open.
    gate: Option<(BodyId, f64)>,
    barrels: Vec<BodyId>,
    proxies: Vec<BodyId>,
}

impl Bodies {
    pub(super) fn new(level: &Level, round: &Round, physics: &mut Physics) -> Self {
        let gate = level.markers_named("gate").next().map(|marker| {
            let middle = marker.position + DVec3::Y * f64::from(GATE_SIZE.y) / 2.0;
            let bars = Collider::new(Shape::Box(GATE_SIZE), middle)
                .rotated(Quat::from_rotation_y(marker.yaw_deg.to_radians() as f32))
                .with_role(CameraRole::Fadeable(GATE_FADE));
            (physics.add_body(&bars, BodyKind::Kinematic), middle.y + GATE_RISE_M)
        });
        let barrels = level.markers_named("barrel").map(|marker| {
            let barrel = Collider::new(BARREL, marker.position + DVec3::Y * 0.46);
            physics.add_body(
                &barrel.with_role(CameraRole::Ignored),
                BodyKind::Dynamic { mass_kg: BARREL_KG },
            )
        });
        let barrels = barrels.collect();
        let proxies = proxies(round)
            .map(|(proxy, _)| physics.add_body(&proxy, BodyKind::CameraOnly))
            .collect();
        Self { gate, barrels, proxies }
    }

    /// Sets the kinematic bodies' poses for the next physics step.
    pub(super) fn move_scripted(&self, round: &Round, physics: &mut Physics, dt: f64) {
        if let Some((gate, open_y)) = self.gate.filter(|_| !round.gate_is_shut) {
            let (at, rotation) = physics.body(gate);
            physics.move_body(gate, at.with_y((at.y + GATE_SPEED * dt).min(open_y)), rotation);
        }
        for (&body, (proxy, is_present)) in self.proxies.iter().zip(proxies(round)) {
            let at = if is_present { proxy.position } else { proxy.position + PARKING_OFFSET };
            physics.move_body(body, at, Quat::IDENTITY);
        }
    }

    /// Throws the barrels within `radius_m` of `center` away from `source`, at about `speed`.
    pub(super) fn push_barrels(
        &self,
        physics: &mut Physics,
        source: DVec3,
        center: DVec3,
        radius_m: f64,
        speed: f32,
    ) {
        for &barrel in &self.barrels {
            let (at, _) = physics.body(barrel);
            if at.distance(center) < radius_m {
                let away = (at - source).as_vec3().with_y(0.0).normalize_or_zero().with_y(0.6);
                physics.apply_impulse(barrel, at + DVec3::Y * 0.15, away * speed * BARREL_KG);
            }
        }
    }

    pub(super) fn write_snapshot(&self, physics: &Physics, snapshot: &mut Round) {
        snapshot.gate = self.gate.map(|(gate, _)| physics.interpolated_body(gate));
        snapshot
            .barrels
            .extend(self.barrels.iter().map(|&barrel| physics.interpolated_body(barrel)));
    }

    pub(super) fn hash(&self, physics: &Physics, hash: &mut StateHash) {
        for &body in self.gate.iter().map(|(gate, _)| gate).chain(&self.barrels) {
            hash.add_floats(physics.body(body).0.to_array());
        }
    }
}

/// A proxy collider for each enemy and seal, and whether it is still present.
///
/// Without proxies, the crosshair ray would hit the wall behind an enemy. An arrow fired at that
/// point from the hero's chest would then miss the enemy, because of parallax.
fn proxies(round: &Round) -> impl Iterator<Item = (Collider, bool)> {
    let enemies = round.enemies.iter().map(|enemy| {
        let body = enemy.kind.agility.body;
        let shape = Shape::Cylinder { radius_m: body.radius_m, height_m: body.height_m };
        let role = if enemy.kind.is_boss {
            CameraRole::Fadeable(COLOSSUS_FADE)
        } else {
            CameraRole::Target
        };
        (
            Collider::new(shape, enemy.target().point(0.5)).with_role(role),
            enemy.state != AiState::Dead,
        )
    });
    let seals = round.relics.iter().map(|relic| {
        let shape = Shape::Box(Vec3::splat(Relic::SEAL_RADIUS_M as f32));
        let seal = Collider::new(shape, relic.position(round.time_s)).with_role(CameraRole::Target);
        (seal, relic.state == RelicState::Sealed)
    });
    enemies.chain(seals)
}
