//! The things that rapier moves: the portcullis, the barrels, and foes as cameras see them.

use glam::{DVec3, Quat, Vec3};
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::physics::{BodyId, Drive, Physics};
use sightline_sim::scene::FadeId;
use sightline_sim::tick::StateHash;

use super::foe::Mood;
use super::relic::{Keeping, Relic};
use super::round::Round;

/// These are far above any that a level gives its own pieces.
pub(crate) const GATE_FADE: FadeId = FadeId(1 << 40);
pub(crate) const COLOSSUS_FADE: FadeId = FadeId(GATE_FADE.0 + 1);

const GATE_SIZE: Vec3 = Vec3::new(4.6, 5.5, 0.2);
/// How far the gate rises, and how fast.
const GATE_RISE_M: f64 = 3.2;
const GATE_SPEED: f64 = 1.6;
const BARREL: Shape = Shape::Cylinder { radius_m: 0.36, height_m: 0.9 };
const BARREL_KG: f32 = 25.0;
/// How far the ghost of something that is gone is put out of the way.
const LIMBO: DVec3 = DVec3::new(0.0, -1000.0, 0.0);

#[derive(Default)]
pub(super) struct Furniture {
    /// The gate, and the height of its middle when it is open.
    gate: Option<(BodyId, f64)>,
    barrels: Vec<BodyId>,
    ghosts: Vec<BodyId>,
}

impl Furniture {
    pub(super) fn new(level: &Level, round: &Round, physics: &mut Physics) -> Self {
        let gate = level.markers_named("gate").next().map(|marker| {
            let middle = marker.position + DVec3::Y * f64::from(GATE_SIZE.y) / 2.0;
            let bars = Collider::new(Shape::Box(GATE_SIZE), middle)
                .rotated(Quat::from_rotation_y(marker.yaw_deg.to_radians() as f32))
                .with_role(CameraRole::Fadeable(GATE_FADE));
            (physics.add_body(&bars, Drive::Scripted), middle.y + GATE_RISE_M)
        });
        let barrels = level.markers_named("barrel").map(|marker| {
            let barrel = Collider::new(BARREL, marker.position + DVec3::Y * 0.46);
            physics.add_body(
                &barrel.with_role(CameraRole::Ignored),
                Drive::Free { mass_kg: BARREL_KG },
            )
        });
        let barrels = barrels.collect();
        let ghosts =
            ghosts(round).map(|(ghost, _)| physics.add_body(&ghost, Drive::Ghost)).collect();
        Self { gate, barrels, ghosts }
    }

    /// Sets the scripted bodies on their way for the next step.
    pub(super) fn follow(&self, round: &Round, physics: &mut Physics, dt: f64) {
        if let Some((gate, open_y)) = self.gate.filter(|_| !round.gate_is_shut) {
            let (at, rotation) = physics.body(gate);
            physics.move_body(gate, at.with_y((at.y + GATE_SPEED * dt).min(open_y)), rotation);
        }
        for (&body, (ghost, is_there)) in self.ghosts.iter().zip(ghosts(round)) {
            let at = if is_there { ghost.position } else { ghost.position + LIMBO };
            physics.move_body(body, at, Quat::IDENTITY);
        }
    }

    /// Throws the barrels within `radius_m` of `center` away from `source`, at about `speed`.
    pub(super) fn scatter(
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
                physics.push_body(barrel, at + DVec3::Y * 0.15, away * speed * BARREL_KG);
            }
        }
    }

    pub(super) fn show(&self, physics: &Physics, snapshot: &mut Round) {
        snapshot.gate = self.gate.map(|(gate, _)| physics.shown_body(gate));
        snapshot.barrels.extend(self.barrels.iter().map(|&barrel| physics.shown_body(barrel)));
    }

    pub(super) fn hash(&self, physics: &Physics, hash: &mut StateHash) {
        for &body in self.gate.iter().map(|(gate, _)| gate).chain(&self.barrels) {
            hash.add_floats(physics.body(body).0.to_array());
        }
    }
}

/// The bulk of each foe and seal, and whether it is still there. Without these a crosshair would
/// rest on the wall behind a foe, and an arrow sent there from the hero's chest would pass it by.
fn ghosts(round: &Round) -> impl Iterator<Item = (Collider, bool)> {
    let foes = round.foes.iter().map(|foe| {
        let body = foe.breed.agility.body;
        let bulk = Shape::Cylinder { radius_m: body.radius_m, height_m: body.height_m };
        let role = if foe.breed.is_giant {
            CameraRole::Fadeable(COLOSSUS_FADE)
        } else {
            CameraRole::Target
        };
        (Collider::new(bulk, foe.target().point(0.5)).with_role(role), foe.mood != Mood::Fallen)
    });
    let seals = round.relics.iter().map(|relic| {
        let bulk = Shape::Box(Vec3::splat(Relic::SEAL_RADIUS_M as f32));
        let seal = Collider::new(bulk, relic.position(round.time_s)).with_role(CameraRole::Target);
        (seal, relic.keeping == Keeping::Sealed)
    });
    foes.chain(seals)
}
