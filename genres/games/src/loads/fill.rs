//! Heavy overdraw, to measure shading and blending (fill rate).

use glam::Vec3;
use sightline_sim::scene::{AlphaMode, Color, Instance, Mesh, Pattern, Scene};

use super::stress::{Animation, Load, glossy};

pub(super) const LOAD: Load = Load {
    name: "fill",
    about: "Layers of lit glass, each of which covers every pixel",
    default_count: 4,
    max_count: 10_000,
    build,
};

/// Every camera is inside the innermost shell, so each shell covers each pixel exactly once.
const INNER_RADIUS_M: f32 = 40.0;
const OUTER_RADIUS_M: f32 = 70.0;

fn build(scene: &mut Scene, count: u32) -> Box<dyn Animation> {
    let mut glass = glossy(0xFFFFFF).patterned(Pattern::Tiles, 4.0);
    glass.alpha = AlphaMode::Blend;
    glass.double_sided = true;
    glass.base_color = Color::WHITE.with_alpha(0.35);
    let shell = Instance::new(scene.add_mesh(Mesh::sphere(1.0, 12)), scene.add_material(glass));
    for layer in 0..count {
        let part = layer as f32 / count as f32;
        let tint = Color::hex(0x3FA7D6).lerp(Color::hex(0xF2A541), part);
        let radius_m = INNER_RADIUS_M + (OUTER_RADIUS_M - INNER_RADIUS_M) * part;
        scene.instances.push(shell.scaled(Vec3::splat(radius_m)).tinted(tint));
    }
    Box::new(())
}
