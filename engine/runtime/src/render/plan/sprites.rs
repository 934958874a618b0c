//! Particles and debug lines, as instances for the sprite shaders.

use std::cmp::Reverse;
use std::ops::Range;

use glam::{DVec3, Vec3, Vec4};
use sightline_sim::scene::{Layers, Line, Particle};

use super::clusters::ClusteredAabbs;
use super::draws::CullParams;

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

/// The frame's sprites, for all views.
#[derive(Default)]
pub(in crate::render) struct Sprites {
    pub(in crate::render) list: Vec<Sprite>,
    particles: Vec<(Sprite, Layers)>,
    /// One for each of `particles`.
    boxes: ClusteredAabbs,
    /// The visible particles of the current view: the bits of the squared distance, and the index.
    seen: Vec<(u32, u32)>,
}

impl Sprites {
    /// Starts a frame that has these particles.
    pub(super) fn refill(&mut self, particles: &[Particle], anchor: DVec3) {
        self.list.clear();
        self.particles.clear();
        self.boxes.truncate(0);
        for particle in particles {
            let center = (particle.position - anchor).as_vec3();
            let color = particle.color.to_vec4();
            let &Particle { stretch, radius_m, layers, .. } = particle;
            if radius_m > 0.0 && color.is_finite() {
                let start = center - stretch;
                let end = center + stretch;
                let cover = f32::from(!particle.additive);
                self.particles.push((Sprite { start, radius_m, end, cover, color }, layers));
                self.boxes.push(center.into(), (stretch.abs() + radius_m).into());
            }
        }
    }

    /// Adds the particles that a view sees, from back to front.
    pub(super) fn add_particles(&mut self, cull: &CullParams<'_>) -> Range<u32> {
        self.seen.clear();
        self.seen.reserve(self.particles.capacity());
        self.boxes.select(
            |boxes| cull.frustum.may_intersect(boxes),
            |index| {
                if self.particles[index].1.meets(cull.view.layers) {
                    let squared = self.boxes.get(index).0.distance_squared(cull.position);
                    self.seen.push((squared.to_bits(), index as u32));
                }
            },
        );
        self.seen.sort_unstable_by_key(|&(squared, index)| (Reverse(squared), index));
        let first = self.list.len() as u32;
        self.list.extend(self.seen.iter().map(|&(_, index)| self.particles[index as usize].0));
        first..self.list.len() as u32
    }

    /// Adds the lines that a view sees.
    pub(super) fn add_lines(
        &mut self,
        lines: &[Line],
        cull: &CullParams<'_>,
        anchor: DVec3,
    ) -> Range<u32> {
        let first = self.list.len() as u32;
        for line in lines.iter().filter(|line| line.layers.meets(cull.view.layers)) {
            let [start, end] = [line.from, line.to].map(|end| (end - anchor).as_vec3());
            let color = line.color.to_vec4();
            let half_size = (end - start).abs() / 2.0;
            if color.is_finite()
                && cull.frustum.may_intersect_one(start.midpoint(end).into(), half_size.into())
            {
                self.list.push(Sprite { start, radius_m: 0.0, end, cover: 1.0, color });
            }
        }
        first..self.list.len() as u32
    }
}
