//! Many shadow casters under the sun and four spot lights, to measure rendering and filtering
//! shadow maps.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3, Quat, Vec3};
use sightline_sim::scene::{Color, DrawList, Environment, Instance, Light, Mesh, Scene};

use super::stress::{Animation, Load, add_ground, cell_centers, glossy, grid_side};

pub(super) const LOAD: Load = Load {
    name: "shadows",
    about: "Posts under the sun and four circling spot lights, as many of which cast as the tier allows",
    default_count: 1000,
    max_count: 2_000_000,
    build,
};

const FIELD_M: f64 = 30.0;
const POST_M: f32 = 2.5;
const LAMPS: [u32; 4] = [0xFFB066, 0x66B8FF, 0x8CFF8C, 0xFF7AC8];

struct Lamps;

fn build(scene: &mut Scene, count: u32) -> Box<dyn Animation> {
    scene.environment = Environment::NIGHT;
    add_ground(scene, 200.0);
    let spacing_m = FIELD_M / f64::from(grid_side(count));
    let width_m = (0.3 * spacing_m as f32).min(1.0);
    let post = scene.add_mesh(Mesh::cuboid(Vec3::new(width_m, POST_M, width_m)));
    let post = Instance::new(post, scene.add_material(glossy(0xD8D2C4)))
        .rotated(Quat::from_rotation_y(0.5));
    scene.instances.extend(
        cell_centers(count, spacing_m).map(|at| post.at(at.with_y(f64::from(POST_M) / 2.0))),
    );
    Box::new(Lamps)
}

impl Animation for Lamps {
    fn draw(&self, list: &mut DrawList, time_s: f64) {
        for (quarter, rgb) in (0..).zip(LAMPS) {
            let turn = DQuat::from_rotation_y(0.3 * time_s + f64::from(quarter) * FRAC_PI_2);
            let at = turn * DVec3::new(0.0, 14.0, 11.0);
            let lamp = Light::point(at, Color::hex(rgb), 260.0, 60.0);
            list.lights.push(lamp.spot(-at.normalize().as_vec3(), 30.0, 45.0).shadowed());
        }
    }
}
