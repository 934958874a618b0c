//! The forward pass of one view: opaque meshes and debris, then the sky, then everything that
//! blends.

use std::ops::Range;

use ash::vk;
use glam::UVec2;
use sightline_shaders::{Feature, Features};

use super::recorder::{Recorder, ViewContext};
use crate::gpu::{
    Attachment, Barriers, GpuError, Image, LoadOp, PassDesc, RasterState, RenderPass,
};
use crate::render::gpu_scene::GpuMaterial;
use crate::render::pipelines::Program;
use crate::render::plan::{Shading, SurfaceState, ViewPlan, WORLD_DEPTH};
use crate::render::quality::Settings;

const HIDDEN_LINE_OPACITY: f32 = 0.25;

/// The features of a mesh's pipeline. They do not depend on how many lights there are, so that all
/// pipelines can be made ahead.
pub(in crate::render) fn mesh_features(
    material: Features,
    settings: &Settings,
    shading: Shading,
) -> Features {
    let is_special = shading == Shading::Special;
    let features = material
        .with(Feature::WEAPON, is_special)
        .with(Feature::DITHERED, is_special && !material.has(Feature::BLENDED));
    if material.has(Feature::UNLIT) {
        return features;
    }
    let features =
        features.with(Feature::CASCADES, settings.cascades).with(Feature::FILTER, settings.filter);
    let lit = features.with(Feature::MAX_LIGHTS, settings.lights);
    match shading {
        Shading::SunOnly => features,
        Shading::Lights => lit,
        Shading::ShadowedLights | Shading::Special => {
            lit.with(Feature::MAX_SPOT_SHADOWS, settings.spot_shadows)
        }
    }
}

impl<'a> ViewContext<'a> {
    /// `shadows` holds its shadow maps.
    fn scene_pass(self, shadows: &'a [&'a Image]) -> PassDesc<'a> {
        let Self { plan, images, .. } = self;
        // The sky covers whatever nothing else does, so colour needs no clearing.
        let color = match &images.multisampled {
            Some(samples) => Attachment {
                resolve: Some(&images.hdr),
                store: false,
                ..Attachment::new(samples, LoadOp::DontCare)
            },
            None => Attachment::new(&images.hdr, LoadOp::DontCare),
        };
        let read_later = plan.reads_depth();
        let resolve = images.resolved_depth.as_ref().filter(|_| read_later);
        let store = read_later && resolve.is_none();
        let depth = Attachment { resolve, store, ..Attachment::new(&images.depth, LoadOp::Clear) };
        PassDesc { color: Some(color), depth: Some(depth), reads: shadows }
    }
}

impl Recorder<'_> {
    pub(super) fn prepare_scenes(&self, views: &[ViewContext<'_>]) {
        let mut barriers = Barriers::new(self.commands);
        for view in views {
            view.scene_pass(&[&view.images.shadows]).add_barriers(&mut barriers, false);
        }
    }

    /// It must follow [`Self::prepare_scenes`].
    pub(super) fn scene(&mut self, view: ViewContext<'_>) -> Result<(), GpuError> {
        let ViewContext { plan, images, set, .. } = view;
        self.pass_without_barriers(view.scene_pass(&[&images.shadows]), |this, pass| {
            pass.bind_descriptor_set(0, set);
            this.meshes(pass, plan, plan.opaque.clone())?;
            this.draw_debris(pass)?;
            this.sky(pass)?;
            this.meshes(pass, plan, plan.blended.clone())?;
            this.sprites(pass, plan)
        })
    }

    fn meshes(
        &mut self,
        pass: &mut RenderPass<'_>,
        plan: &ViewPlan,
        runs: Range<usize>,
    ) -> Result<(), GpuError> {
        for run in &self.plan.draws.surfaces[runs] {
            let SurfaceState { material, mirrored, weapon, shading, deformed } = run.state;
            let material = &self.gpu_scene.materials.list[material];
            let &GpuMaterial { features, constants, set, .. } = material;
            self.bind_meshes(pass, deformed);
            let variant = mesh_features(features, self.settings, shading);
            self.bind_pipeline(pass, Program::Mesh, variant)?;
            pass.set_raster(RasterState {
                cull: material.cull(),
                mirrored,
                depth_write: !features.has(Feature::BLENDED),
                ..RasterState::OVERLAY
            });
            pass.bind_descriptor_set(1, set);
            pass.push_constants(&constants.for_draw(self.plan.instances.anchor, weapon));
            let depths = if weapon { WORLD_DEPTH..1.0 } else { 0.0..WORLD_DEPTH };
            pass.set_viewport(UVec2::ZERO, plan.size, depths);
            self.draw_run(pass, run.calls.clone());
        }
        pass.set_viewport(UVec2::ZERO, plan.size, 0.0..WORLD_DEPTH);
        Ok(())
    }

    fn sky(&mut self, pass: &mut RenderPass<'_>) -> Result<(), GpuError> {
        let sky = &self.plan.environment.sky;
        let features = Features::default()
            .with(Feature::BASE_MAP, sky.clouds > 0.0)
            .with(Feature::STARS, sky.stars > 0.0);
        // A clear sky does not sample the clouds, but the binding still needs an image.
        let clouds = self.shared.clouds.as_ref().unwrap_or(&self.shared.atlas_image);
        pass.bind_descriptor_set(1, self.input_set([clouds], self.shared.tiled.raw())?);
        self.bind_pipeline(pass, Program::Sky, features)?;
        pass.set_raster(RasterState::OVERLAY);
        pass.draw(3, 0..1);
        Ok(())
    }

    fn sprites(&mut self, pass: &mut RenderPass<'_>, plan: &ViewPlan) -> Result<(), GpuError> {
        pass.bind_vertex_buffer(0, &self.buffers.sprites.buffer);
        pass.set_raster(RasterState::OVERLAY);
        if !plan.particles.is_empty() {
            self.bind_pipeline(pass, Program::Particle, Features::default())?;
            pass.draw(6, plan.particles.clone());
        }
        if !plan.lines.is_empty() {
            self.bind_pipeline(pass, Program::Line, Features::default())?;
            for (depth_test, opacity) in
                [(vk::CompareOp::LESS, HIDDEN_LINE_OPACITY), (RasterState::OVERLAY.depth_test, 1.0)]
            {
                pass.set_raster(RasterState { depth_test, ..RasterState::OVERLAY });
                pass.push_constants(&opacity);
                pass.draw(6, plan.lines.clone());
            }
        }
        Ok(())
    }
}
