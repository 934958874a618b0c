//! The pad: its scenery, the gantry that the scene clip works, and the smoke.

use fastrand::Rng;
use glam::{Affine3A, DAffine3, DVec2, DVec3, Vec3};
use sightline_camera::clips::Clip;
use sightline_sim::level::Level;
use sightline_sim::motion::{Joint, Joints};
use sightline_sim::scene::{Color, Debris, DrawList, Particle, Shatter};

use crate::kit::model::{Model, Part, Showing};
use crate::launch::flight::{PAD, PHASES, Phase};
use crate::launch::rules::Still;

/// The gantry's joints: a name, a parent, where it sits on that, and the part that it shows.
const GANTRY: [(&str, Option<usize>, DVec3, &str); 4] = [
    ("tower", None, DVec3::new(-8.0, 2.0, 0.0), "mast"),
    ("crew_arm", Some(0), DVec3::new(1.6, 31.0, 0.0), "arm"),
    ("hood", Some(1), DVec3::new(3.6, 0.0, 0.0), "hood"),
    ("fuel_arm", Some(0), DVec3::new(1.6, 15.0, 0.0), "arm"),
];
const STOREYS: (u32, f32) = (9, 4.0);
/// The lamp's colour at each of its material's frames.
const LAMPS: [Color; 3] =
    [Color::rgb(4.0, 0.2, 0.1), Color::rgb(4.0, 2.0, 0.1), Color::rgb(0.2, 4.0, 0.6)];
const STEAM: Color = Color::rgb(0.95, 0.9, 0.88);
/// Above this, the pad is too small to be worth dressing.
const IN_SIGHT_M: f64 = 4000.0;

/// The pad's island, where the pad is.
pub(crate) fn site() -> Level {
    let mut level = Level::from_toml(sightline_assets::CAPE)
        .unwrap_or_else(|why| panic!("the built-in cape: {why}"));
    level.scene.instances.iter_mut().for_each(|instance| instance.position += PAD);
    level.colliders.iter_mut().for_each(|collider| collider.position += PAD);
    level
}

pub(super) struct Ground {
    clip: Clip,
    joints: Joints,
    parts: [Part; GANTRY.len()],
    storey: Part,
    farm: Part,
}

impl Ground {
    pub(super) fn new(model: &Model, clip: Clip) -> Self {
        let joints = GANTRY
            .map(|(name, parent, at, _)| Joint::new(name, parent, DAffine3::from_translation(at)));
        Self {
            clip,
            joints: Joints::new(joints).expect("each joint hangs on an earlier one"),
            parts: GANTRY.map(|(.., part)| model.part(part)),
            storey: model.part("storey"),
            farm: model.part("farm"),
        }
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, still: &Still) {
        if still.fix.height_m > IN_SIGHT_M {
            return;
        }
        let (time_s, pad, foot) = (still.head.time_s, Showing::at(PAD), GANTRY[0].2);
        self.farm.draw(list, &pad, Affine3A::IDENTITY);
        for storey in 0..STOREYS.0 {
            let at = foot.as_vec3() + Vec3::Y * STOREYS.1 * storey as f32;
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

        let mut ice = Shatter::blast(1600, 2.1, 3.0).seeded(still.seed);
        (ice.size_m, ice.life_s, ice.floor_m) = (0.3, [1.5, 4.0], Some(-18.0));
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

/// Billows that leave the pad one after another, slow down, swell and rise.
fn smoke(list: &mut DrawList, time_s: f64) {
    const PUFFS: u32 = 110;
    const BLOWING_S: f64 = 6.5;
    let mut rng = Rng::with_seed(7);
    for puff in 0..PUFFS {
        let (way, reach_m) =
            (DVec2::from_angle(std::f64::consts::TAU * rng.f64()), 12.0 + 30.0 * rng.f64());
        let (age_s, shade) = (time_s - BLOWING_S * f64::from(puff) / f64::from(PUFFS), rng.f32());
        if age_s > 0.0 {
            let spread = 1.0 - (-0.7 * age_s).exp();
            let at = DVec3::new(
                way.x * reach_m * spread,
                2.5 + 0.9 * age_s,
                0.6 * way.y * reach_m * spread,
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
