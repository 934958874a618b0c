//! Many small GPU-simulated pieces, to measure compute and tiny triangles.

use glam::DVec3;
use sightline_sim::scene::{Color, Debris, DrawList, Scene, Shatter};

use super::stress::{Animation, Load, add_ground};

pub(super) const LOAD: Load = Load {
    name: "debris",
    about: "Pieces of an explosion, stepped by compute; the lower tiers keep a share of them",
    default_count: 100_000,
    max_count: 4 * Shatter::MOST_PIECES,
    build,
};

const RADIUS_M: f32 = 3.0;
const LIFE_S: f32 = Shatter::LIFE_S[1];

struct Bursts(Vec<Shatter>);

fn build(scene: &mut Scene, count: u32) -> Box<dyn Animation> {
    add_ground(scene, 200.0);
    let burst = |first: u32| {
        let count = (count - first).min(Shatter::MOST_PIECES);
        let mut burst = Shatter::blast(count, RADIUS_M, 5.0).seeded(first.into());
        burst.life_s = [LIFE_S; 2];
        burst.size_m = 0.12;
        burst.gravity = 2.0;
        burst
    };
    Box::new(Bursts((0..count).step_by(Shatter::MOST_PIECES as usize).map(burst).collect()))
}

impl Animation for Bursts {
    fn draw(&self, list: &mut DrawList, time_s: f64) {
        let origin = DVec3::Y * f64::from(RADIUS_M);
        let age_s = time_s % f64::from(LIFE_S);
        let stone = Color::hex(0xB5714A);
        let ember = Color::hex(0xFF8A2A);
        list.debris
            .extend(self.0.iter().map(|it| Debris::new(*it, origin, age_s, stone).glowing(ember)));
    }
}
