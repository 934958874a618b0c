//! Draws the launch pad: its scenery, the gantry that the scene clip animates, and the smoke.

use fastrand::Rng;
use glam::{Affine3A, DAffine3, DVec2, DVec3, Vec3};
use sightline_camera::clips::Clip;
use sightline_sim::level::Level;
use sightline_sim::motion::{Joint, Joints};
use sightline_sim::scene::{Color, Debris, DrawList, Particle, Shatter};

use crate::kit::model::{DrawParams, Model, Part};
use crate::launch::flight::{PAD, PHASES, Phase};
use crate::launch::rules::Snapshot;

struct GantryJoint {
    name: &'static str,
    /// An index into [`GANTRY`].
    parent: Option<usize>,
    /// The offset from the parent.
    offset: DVec3,
    /// The part of the model that the joint moves.
    part: &'static str,
}

const GANTRY: [GantryJoint; 4] = [
    GantryJoint { name: "tower", parent: None, offset: DVec3::new(-8.0, 2.0, 0.0), part: "mast" },
    GantryJoint {
        name: "crew_arm",
        parent: Some(0),
        offset: DVec3::new(1.6, 31.0, 0.0),
        part: "arm",
    },
    GantryJoint { name: "hood", parent: Some(1), offset: DVec3::new(3.6, 0.0, 0.0), part: "hood" },
    GantryJoint {
        name: "fuel_arm",
        parent: Some(0),
        offset: DVec3::new(1.6, 15.0, 0.0),
        part: "arm",
    },
];
const STOREYS: u32 = 9;
const STOREY_HEIGHT_M: f32 = 4.0;
/// The lamp's colour for each frame of its material animation.
const LAMPS: [Color; 3] =
    [Color::rgb(4.0, 0.2, 0.1), Color::rgb(4.0, 2.0, 0.1), Color::rgb(0.2, 4.0, 0.6)];
const STEAM: Color = Color::rgb(0.95, 0.9, 0.88);
/// Above this height, the pad's details are too small to draw.
const DRAW_DISTANCE_M: f64 = 4000.0;

/// The island's level, moved to the pad's position.
pub(crate) fn launch_level() -> Level {
    let mut level = Level::from_toml(sightline_assets::CAPE)
        .unwrap_or_else(|error| panic!("the built-in cape: {error}"));
    for instance in &mut level.scene.instances {
        instance.position += PAD;
    }
    for collider in &mut level.colliders {
        collider.position += PAD;
    }
    level
}

pub(super) struct LaunchPad {
    clip: Clip,
    joints: Joints,
    parts: [Part; GANTRY.len()],
    storey: Part,
    farm: Part,
}

impl LaunchPad {
    pub(super) fn new(model: &Model, clip: Clip) -> Self {
        let joints = GANTRY.map(|joint| {
            Joint::new(joint.name, joint.parent, DAffine3::from_translation(joint.offset))
        });
        Self {
            clip,
            joints: Joints::new(joints).expect("each joint's parent comes before it"),
            parts: GANTRY.map(|joint| model.part(joint.part)),
            storey: model.part("storey"),
            farm: model.part("farm"),
        }
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, snapshot: &Snapshot) {
        if snapshot.flight_state.height_m > DRAW_DISTANCE_M {
            return;
        }
        let time_s = snapshot.playhead.time_s;
        let pad = DrawParams::at(PAD);
        let foot = GANTRY[0].offset;
        self.farm.draw(list, &pad, Affine3A::IDENTITY);
        for storey in 0..STOREYS {
            let at = foot.as_vec3() + Vec3::Y * STOREY_HEIGHT_M * storey as f32;
            self.storey.draw(list, &pad, Affine3A::from_translation(at));
        }
        self.joints.pose([], self.clip.bones(time_s));
        for (part, joint) in self.parts.iter().zip(self.joints.world()) {
            part.draw(list, &pad, joint.as_affine3a());
        }
        for (_, frame) in self.clip.frames(time_s) {
            let color = LAMPS[frame as usize % LAMPS.len()];
            list.particles.push(Particle::spark(PAD + foot + DVec3::Y * 44.4, 1.1, color));
        }
        for (_, weight) in self.clip.morphs(time_s) {
            vent(list, PAD + DVec3::new(1.6, 27.0, 0.8), weight, time_s);
        }
        smoke(list, time_s);

        let mut ice = Shatter::blast(1600, 2.1, 3.0).seeded(snapshot.seed);
        ice.size_m = 0.3;
        ice.life_s = [1.5, 4.0];
        ice.floor_m = Some(-18.0);
        let age_s = PHASES.since_s(Phase::Climb, time_s);
        list.debris.push(Debris::new(ice, PAD + DVec3::Y * 20.0, age_s, Color::hex(0xE8F4FF)));
    }
}

fn vent(list: &mut DrawList, at: DVec3, weight: f64, time_s: f64) {
    for puff in (0..10).filter(|_| weight > 0.0) {
        let age = (0.6 * time_s + f64::from(puff) / 10.0).fract();
        let color = STEAM.with_alpha((weight * 0.7 * (1.0 - age)) as f32);
        let drift = DVec3::new(5.0 * age, -3.0 * age * age, 1.5 * age);
        list.particles.push(Particle::puff(at + drift, 0.4 + 1.5 * age as f32, color));
    }
}

/// Smoke puffs that leave the pad in sequence, then slow down, grow and rise.
fn smoke(list: &mut DrawList, time_s: f64) {
    const PUFFS: u32 = 110;
    const BLOWING_S: f64 = 6.5;
    let mut rng = Rng::with_seed(7);
    for puff in 0..PUFFS {
        let direction = DVec2::from_angle(std::f64::consts::TAU * rng.f64());
        let reach_m = 12.0 + 30.0 * rng.f64();
        let age_s = time_s - BLOWING_S * f64::from(puff) / f64::from(PUFFS);
        let shade = rng.f32();
        if age_s > 0.0 {
            let spread = 1.0 - (-0.7 * age_s).exp();
            let at = DVec3::new(
                direction.x * reach_m * spread,
                2.5 + 0.9 * age_s,
                0.6 * direction.y * reach_m * spread,
            );
            let color = Color::rgb(2.0, 1.1, 0.5)
                .lerp(STEAM.scaled(0.7 + 0.3 * shade), spread.sqrt() as f32);
            list.particles.push(Particle::puff(
                PAD + at,
                1.5 + 7.0 * spread as f32,
                color.with_alpha(0.9),
            ));
        }
    }
}
