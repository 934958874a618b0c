//! Many moving instances, to measure submission, upload and culling. `benches/bevy` draws the same
//! scene.

use glam::{DVec3, Mat3, Vec3};
use sightline_sim::scene::{Color, DrawList, Environment, Instance, Mesh, Scene};

use super::stress::{Animation, Load, add_ground, cell_centers, glossy, grid_side};

pub(super) const LOAD: Load = Load {
    name: "crowd",
    about: "Moving cubes, 3 m apart, in the sun",
    default_count: 10_000,
    max_count: 2_000_000,
    build,
};

const SPACING_M: f64 = 3.0;

struct Crowd {
    cube: Instance,
    positions: Vec<DVec3>,
}

fn build(scene: &mut Scene, count: u32) -> Box<dyn Animation> {
    // Match the Bevy scene's features exactly, including full-size shadow maps in every view.
    let mut environment = Environment::plain(Color::hex(0xBFDFF5));
    environment.sun.intensity = 1.15;
    environment.sun.shrinks_in_panes = false;
    environment.fxaa = false;
    environment.sky.light = Color::WHITE.scaled(0.25);
    environment.sky.bounce = Color::WHITE.scaled(0.25);
    scene.environment = environment;
    add_ground(scene, grid_side(count) as f32 * SPACING_M as f32);
    let cube = Instance::new(
        scene.add_mesh(Mesh::cuboid(Vec3::ONE)),
        scene.add_material(glossy(0xE07A3C)),
    );
    Box::new(Crowd { cube, positions: cell_centers(count, SPACING_M).collect() })
}

impl Animation for Crowd {
    fn draw(&self, list: &mut DrawList, time_s: f64) {
        list.instances.extend(self.positions.iter().enumerate().map(|(index, position)| {
            let (sin, cos) = (time_s as f32 + index as f32 * 0.37).sin_cos();
            let mut cube = self.cube.at(position.with_y(f64::from(1.0 + 0.5 * sin)));
            cube.basis =
                Mat3::from_cols(Vec3::new(cos, 0.0, -sin), Vec3::Y, Vec3::new(sin, 0.0, cos));
            cube
        }));
    }
}
