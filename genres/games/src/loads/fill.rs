//! Every pixel lit many times over: the cost of shading and blending.

use glam::Vec3;
use sightline_sim::scene::{AlphaMode, Color, Instance, Mesh, Pattern, Scene};

use super::stress::{Load, Stress, paint};

pub(super) const LOAD: Load = Load {
    name: "fill",
    about: "Layers of lit glass, each of which covers every pixel",
    usual_count: 4,
    most_count: 10_000,
    build,
};

/// Every eye is inside the nearest shell, so that it sees each once whichever way it looks.
const RADII_M: (f32, f32) = (40.0, 70.0);

fn build(scene: &mut Scene, count: u32) -> Box<dyn Stress> {
    let mut glass = paint(0xFFFFFF).patterned(Pattern::Tiles, 4.0);
    (glass.alpha, glass.double_sided) = (AlphaMode::Blend, true);
    glass.base_color = Color::WHITE.with_alpha(0.35);
    let shell = Instance::new(scene.add_mesh(Mesh::sphere(1.0, 12)), scene.add_material(glass));
    for layer in 0..count {
        let part = layer as f32 / count as f32;
        let tint = Color::hex(0x3FA7D6).lerp(Color::hex(0xF2A541), part);
        let radius_m = RADII_M.0 + (RADII_M.1 - RADII_M.0) * part;
        scene.instances.push(shell.scaled(Vec3::splat(radius_m)).tinted(tint));
    }
    Box::new(())
}
