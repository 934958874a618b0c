//! The last pass: each view is tone-mapped into its pane, under its HUD.

use std::ops::Range;

use ash::vk;
use glam::{UVec2, Vec2};
use sightline_shaders::{Feature, Features};
use sightline_sim::scene::Environment;
use smallvec::SmallVec;

use super::recorder::Recorder;
use crate::gpu::{Attachment, GpuError, Image, Load, Pass, PassDesc, Target};
use crate::render::MAX_VIEWS;
use crate::render::pipelines::Program;
use crate::render::plan::ViewPlan;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Grade {
    size: Vec2,
    exposure: f32,
    bloom: f32,
    vignette: f32,
    fade: f32,
    letterbox: f32,
    creases: f32,
    /// Multiplies the picture's coordinates about its middle.
    flip: Vec2,
}
const _: () = assert!(size_of::<Grade>() == 40, "the size that its shader reads");

/// A view whose light is ready to be read.
#[derive(Clone, Copy)]
pub(super) struct Finished<'a> {
    plan: &'a ViewPlan,
    /// Its light, bloom and creases. The light stands in for those that it lacks.
    images: [&'a Image; 3],
    features: Features,
}

impl Recorder<'_> {
    pub(super) fn finish<'v>(
        &self,
        plan: &'v ViewPlan,
        light: &'v Image,
        bloom: Option<&'v Image>,
        creases: Option<&'v Image>,
    ) -> Finished<'v> {
        let images = [light, bloom.unwrap_or(light), creases.unwrap_or(light)];
        let features = Features::default()
            .with(Feature::BLOOM, bloom.is_some())
            .with(Feature::CREASES, creases.is_some())
            .with(
                Feature::SMOOTH_EDGES,
                self.settings.smooth_edges && self.plan.environment.smooth_edges,
            );
        Finished { plan, images, features }
    }

    pub(super) fn composite(
        &mut self,
        index: usize,
        target: &Target<'_>,
        views: &[Option<Finished<'_>>],
    ) -> Result<(), GpuError> {
        let views = views.iter().flatten().filter(|view| view.plan.target == index);
        let covered = views.clone().any(|view| view.plan.size == target.size());
        let color =
            Attachment::new(target.image, if covered { Load::Overwrite } else { Load::Clear });
        let encoding = Features::default().with(Feature::SRGB_TARGET, target.encodes_srgb());
        let letters = self.inputs([&self.fixtures.atlas_image], self.fixtures.clamped.raw())?;
        let Environment { exposure, bloom, creases, .. } = self.plan.environment;
        let reads: SmallVec<[_; 3 * MAX_VIEWS]> =
            views.clone().flat_map(|view| view.images).collect();

        self.pass(PassDesc { color: Some(color), depth: None, reads: &reads }, |this, pass| {
            for &Finished { plan, images, features } in views.clone() {
                let &ViewPlan { origin, size, vignette, fade, letterbox, .. } = plan;

                pass.viewport(origin, size, 0.0..1.0);
                this.bind(pass, Program::Composite, features | encoding)?;
                pass.set(1, this.inputs(images, this.fixtures.clamped.raw())?);
                pass.push(&Grade {
                    size: size.as_vec2(),
                    exposure,
                    bloom,
                    vignette,
                    fade,
                    letterbox,
                    creases,
                    flip: Vec2::new(if plan.mirrored { -1.0 } else { 1.0 }, 1.0),
                });
                pass.draw(3, 0..1);
                this.hud(pass, (letters, encoding), size, plan.hud.clone())?;
            }
            if index == 0 {
                pass.viewport(UVec2::ZERO, target.size(), 0.0..1.0);
                this.hud(pass, (letters, encoding), target.size(), this.plan.overlay.clone())?;
            }
            if index == 0 && target.layers() == 1 {
                this.draw_panels(pass, encoding, target.size())?;
            }
            Ok(())
        })?;
        self.commands.transition(target.image, target.handed_back);
        Ok(())
    }

    fn hud(
        &mut self,
        pass: &mut Pass<'_>,
        (letters, encoding): (vk::DescriptorSet, Features),
        size: UVec2,
        quads: Range<u32>,
    ) -> Result<(), GpuError> {
        if !quads.is_empty() {
            self.bind(pass, Program::Hud, encoding)?;
            pass.set(1, letters);
            pass.push(&size.as_vec2().to_array());
            pass.vertices(0, &self.streams.quads.buffer);
            pass.draw(6, quads);
        }
        Ok(())
    }
}
