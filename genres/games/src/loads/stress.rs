//! What the stress scenes share.

use glam::{DVec3, UVec2, Vec2};
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Scene};
use sightline_sim::tick::Setup;

/// The options of a [`Setup`] that name a load and its count.
pub(super) const NAME: &str = "load";
pub(super) const COUNT: &str = "count";

/// A stress scene, which loads one part of a GPU.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it draws, which is also what its count counts.
    pub about: &'static str,
    /// The default count, which a software driver can draw.
    pub default_count: u32,
    /// The largest count.
    pub max_count: u32,
    pub(super) build: fn(&mut Scene, u32) -> Box<dyn Animation>,
}

impl Load {
    /// The setup that makes [`Load::GAME`] run this scene.
    pub fn setup(&self, views: usize, count: u32) -> Setup {
        let mut setup = Setup::new(views, 0);
        setup.options.extend([(NAME.into(), self.name.into()), (COUNT.into(), count.to_string())]);
        setup
    }
}

/// The animated part of a stress scene.
pub(super) trait Animation {
    fn draw(&self, list: &mut DrawList, time_s: f64);
}

/// For a static scene.
impl Animation for () {
    fn draw(&self, _: &mut DrawList, _: f64) {}
}

/// A glossy material, so that the specular term is part of the cost.
pub(super) const fn glossy(rgb: u32) -> Material {
    Material::glossy(Color::hex(rgb), 0.5)
}

pub(super) fn add_ground(scene: &mut Scene, side_m: f32) {
    let plane = scene.add_mesh(Mesh::plane(Vec2::splat(side_m)));
    let grey = scene.add_material(glossy(0x8A9399));
    scene.instances.push(Instance::new(plane, grey));
}

/// The side of the smallest square grid that holds `count` cells.
pub(super) fn grid_side(count: u32) -> u32 {
    f64::from(count).sqrt().ceil() as u32
}

/// The centres of `count` cells of a square grid around the origin, row by row.
pub(super) fn cell_centers(count: u32, spacing_m: f64) -> impl Iterator<Item = DVec3> {
    let side = grid_side(count);
    (0..count).map(move |index| {
        let cell = UVec2::new(index % side, index / side).as_dvec2() - f64::from(side - 1) / 2.0;
        DVec3::new(cell.x, 0.0, cell.y) * spacing_m
    })
}
