//! Many moving things: the cost of listing, uploading and culling. `benches/bevy` draws its twin.

use glam::{DVec3, Mat3, Vec3};
use sightline_sim::scene::{Color, DrawList, Environment, Instance, Mesh, Scene};

use super::stress::{Load, Stress, cells, lay_ground, paint, side_of};

pub(super) const LOAD: Load = Load {
    name: "crowd",
    about: "Moving cubes, 3 m apart, in the sun",
    usual_count: 10_000,
    most_count: 2_000_000,
    build,
};

const SPACING_M: f64 = 3.0;

struct Crowd {
    cube: Instance,
    places: Vec<DVec3>,
}

fn build(scene: &mut Scene, count: u32) -> Box<dyn Stress> {
    // It has only what its peer has, and all of that: no view's shadow maps are made smaller.
    let mut air = Environment::plain(Color::hex(0xBFDFF5));
    (air.sun.intensity, air.sun.shrinks_in_panes, air.smooth_edges) = (1.15, false, false);
    (air.sky.light, air.sky.bounce) = (Color::WHITE.scaled(0.25), Color::WHITE.scaled(0.25));
    scene.environment = air;
    lay_ground(scene, side_of(count) as f32 * SPACING_M as f32);
    let cube =
        Instance::new(scene.add_mesh(Mesh::cuboid(Vec3::ONE)), scene.add_material(paint(0xE07A3C)));
    Box::new(Crowd { cube, places: cells(count, SPACING_M).collect() })
}

impl Stress for Crowd {
    fn draw(&self, list: &mut DrawList, time_s: f64) {
        list.instances.extend(self.places.iter().enumerate().map(|(index, place)| {
            let (sin, cos) = (time_s as f32 + index as f32 * 0.37).sin_cos();
            let mut cube = self.cube.at(place.with_y(f64::from(1.0 + 0.5 * sin)));
            cube.basis =
                Mat3::from_cols(Vec3::new(cos, 0.0, -sin), Vec3::Y, Vec3::new(sin, 0.0, cos));
            cube
        }));
    }
}
