//! The one pass that draws a view's world: solids, then sky, then all that blends.

use std::ops::Range;

use ash::vk;
use glam::UVec2;
use sightline_shaders::{Feature, Features};

use super::recorder::{Recorder, Subject, WORLD_DEPTH};
use crate::gpu::{Attachment, GpuError, Load, Pass, PassDesc, Raster};
use crate::render::pipelines::Program;
use crate::render::plan::{Surface, ViewPlan};
use crate::render::stock::GpuMaterial;

const HIDDEN_LINE_OPACITY: f32 = 0.25;

impl Recorder<'_> {
    pub(super) fn scene(&mut self, view: Subject<'_>) -> Result<(), GpuError> {
        let Subject { plan, images, set } = view;
        // The sky covers whatever nothing else does, so colour needs no clearing.
        let color = match &images.multisampled {
            Some(samples) => Attachment {
                resolve: Some(&images.light),
                store: false,
                ..Attachment::new(samples, Load::Overwrite)
            },
            None => Attachment::new(&images.light, Load::Overwrite),
        };
        let read_later = plan.reads_depth();
        let resolve = images.resolved_depth.as_ref().filter(|_| read_later);
        let store = read_later && resolve.is_none();
        let depth = Attachment { resolve, store, ..Attachment::new(&images.depth, Load::Clear) };

        let desc = PassDesc { color: Some(color), depth: Some(depth), reads: &[&images.shadows] };
        self.pass(desc, |this, pass| {
            pass.set(0, set);
            this.meshes(pass, plan, plan.opaque.clone())?;
            this.draw_debris(pass)?;
            this.sky(pass)?;
            this.meshes(pass, plan, plan.blended.clone())?;
            this.sprites(pass, plan)
        })
    }

    fn meshes(
        &mut self,
        pass: &mut Pass<'_>,
        plan: &ViewPlan,
        runs: Range<usize>,
    ) -> Result<(), GpuError> {
        self.bind_meshes(pass);
        for run in &self.plan.draws.surfaces[runs] {
            let Surface { material, mirrored, weapon, dithered } = run.state;
            let GpuMaterial { features, constants, set, .. } = self.stock.materials.list[material];
            let lighting = if features.has(Feature::UNLIT) {
                Features::default()
            } else {
                plan.lighting.features
            };
            let own = features.with(Feature::DITHERED, dithered).with(Feature::WEAPON, weapon);
            self.bind(pass, Program::Mesh, own | lighting)?;
            pass.raster(Raster {
                cull: if features.has(Feature::DOUBLE_SIDED) {
                    vk::CullModeFlags::NONE
                } else {
                    vk::CullModeFlags::BACK
                },
                mirrored,
                depth_write: !features.has(Feature::BLENDED),
                ..Raster::OVERLAY
            });
            pass.set(1, set);
            pass.push(&constants.anchored(self.plan.instances.anchor));
            let depths = if weapon { WORLD_DEPTH..1.0 } else { 0.0..WORLD_DEPTH };
            pass.viewport(UVec2::ZERO, plan.size, depths);
            self.draw_run(pass, run.calls.clone());
        }
        pass.viewport(UVec2::ZERO, plan.size, 0.0..WORLD_DEPTH);
        Ok(())
    }

    fn sky(&mut self, pass: &mut Pass<'_>) -> Result<(), GpuError> {
        let sky = &self.plan.environment.sky;
        let features = Features::default()
            .with(Feature::BASE_MAP, sky.clouds > 0.0)
            .with(Feature::STARS, sky.stars > 0.0);
        // A clear sky never reads the clouds, but its binding must hold some picture.
        let clouds = self.fixtures.clouds.as_ref().unwrap_or(&self.fixtures.atlas_image);
        pass.set(1, self.inputs([clouds], self.fixtures.tiled.raw())?);
        self.bind(pass, Program::Sky, features)?;
        pass.raster(Raster::OVERLAY);
        pass.draw(3, 0..1);
        Ok(())
    }

    fn sprites(&mut self, pass: &mut Pass<'_>, plan: &ViewPlan) -> Result<(), GpuError> {
        pass.vertices(0, &self.streams.sprites.buffer);
        pass.raster(Raster::OVERLAY);
        if !plan.particles.is_empty() {
            self.bind(pass, Program::Particle, Features::default())?;
            pass.draw(6, plan.particles.clone());
        }
        if !plan.lines.is_empty() {
            self.bind(pass, Program::Line, Features::default())?;
            for (depth_test, opacity) in
                [(vk::CompareOp::LESS, HIDDEN_LINE_OPACITY), (Raster::OVERLAY.depth_test, 1.0)]
            {
                pass.raster(Raster { depth_test, ..Raster::OVERLAY });
                pass.push(&opacity);
                pass.draw(6, plan.lines.clone());
            }
        }
        Ok(())
    }
}
