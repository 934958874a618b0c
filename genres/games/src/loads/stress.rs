//! What every load has in common.

use glam::{DVec3, UVec2, Vec2};
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Scene};
use sightline_sim::tick::Setup;

/// The options of a [`Setup`] that name a load and its count.
pub(super) const NAME: &str = "load";
pub(super) const COUNT: &str = "count";

/// A scene that loads one part of a GPU.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    /// What the command line calls it.
    pub name: &'static str,
    /// What its count is of.
    pub about: &'static str,
    /// A count that a software driver can draw.
    pub usual_count: u32,
    /// The greatest count.
    pub most_count: u32,
    pub(super) build: fn(&mut Scene, u32) -> Box<dyn Stress>,
}

impl Load {
    /// What [`Load::GAME`] plays it from.
    pub fn setup(&self, views: usize, count: u32) -> Setup {
        let mut setup = Setup::new(views, 0);
        setup.options.extend([(NAME.into(), self.name.into()), (COUNT.into(), count.to_string())]);
        setup
    }
}

/// The part of a load that moves.
pub(super) trait Stress {
    fn draw(&self, list: &mut DrawList, time_s: f64);
}

/// A load in which nothing does.
impl Stress for () {
    fn draw(&self, _: &mut DrawList, _: f64) {}
}

/// A surface that shows highlights, so that all of the lighting is paid for.
pub(super) const fn paint(rgb: u32) -> Material {
    Material::glossy(Color::hex(rgb), 0.5)
}

pub(super) fn lay_ground(scene: &mut Scene, side_m: f32) {
    let (plane, grey) =
        (scene.add_mesh(Mesh::plane(Vec2::splat(side_m))), scene.add_material(paint(0x8A9399)));
    scene.instances.push(Instance::new(plane, grey));
}

/// How many cells a side a square needs to hold `count`.
pub(super) fn side_of(count: u32) -> u32 {
    f64::from(count).sqrt().ceil() as u32
}

/// The middles of `count` cells of a square about the origin, row by row.
pub(super) fn cells(count: u32, spacing_m: f64) -> impl Iterator<Item = DVec3> {
    let side = side_of(count);
    (0..count).map(move |index| {
        let cell = UVec2::new(index % side, index / side).as_dvec2() - f64::from(side - 1) / 2.0;
        DVec3::new(cell.x, 0.0, cell.y) * spacing_m
    })
}
