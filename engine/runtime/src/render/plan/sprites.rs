//! Particles and debug lines, as instances for the sprite shaders.

use std::ops::Range;

use glam::{DVec3, Vec3, Vec4};
use sightline_sim::scene::{Color, Layers, Line, Particle};

use super::draws::Viewer;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::render) struct Sprite {
    start: Vec3,
    radius_m: f32,
    end: Vec3,
    cover: f32,
    color: Vec4,
}
const _: () = assert!(size_of::<Sprite>() == 48, "the size that its shader reads");

fn shows(layers: Layers, color: Color, viewer: &Viewer<'_>) -> bool {
    layers.meets(viewer.view.layers) && color.to_vec4().is_finite()
}

/// Appends the particles that a view sees, from back to front.
pub(super) fn add_particles(
    sprites: &mut Vec<Sprite>,
    particles: &[Particle],
    viewer: &Viewer<'_>,
    anchor: DVec3,
) -> Range<u32> {
    let first = sprites.len();
    for particle in
        particles.iter().filter(|it| it.radius_m > 0.0 && shows(it.layers, it.color, viewer))
    {
        let center = (particle.position - anchor).as_vec3();
        if viewer
            .sight
            .may_touch_one(center.into(), (particle.stretch.abs() + particle.radius_m).into())
        {
            sprites.push(Sprite {
                start: center - particle.stretch,
                radius_m: particle.radius_m,
                end: center + particle.stretch,
                cover: f32::from(!particle.additive),
                color: particle.color.to_vec4(),
            });
        }
    }
    let distance = |sprite: &Sprite| {
        sprite.start.midpoint(sprite.end).distance_squared(viewer.position.into())
    };
    sprites[first..].sort_unstable_by(|a, b| distance(b).total_cmp(&distance(a)));
    first as u32..sprites.len() as u32
}

/// Appends the lines on a view's layers.
pub(super) fn add_lines(
    sprites: &mut Vec<Sprite>,
    lines: &[Line],
    viewer: &Viewer<'_>,
    anchor: DVec3,
) -> Range<u32> {
    let first = sprites.len() as u32;
    for line in lines.iter().filter(|line| shows(line.layers, line.color, viewer)) {
        let [start, end] = [line.from, line.to].map(|end| (end - anchor).as_vec3());
        if viewer
            .sight
            .may_touch_one(start.midpoint(end).into(), ((end - start).abs() / 2.0).into())
        {
            sprites.push(Sprite {
                start,
                radius_m: 0.0,
                end,
                cover: 1.0,
                color: line.color.to_vec4(),
            });
        }
    }
    first..sprites.len() as u32
}
