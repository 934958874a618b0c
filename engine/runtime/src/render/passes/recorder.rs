//! What every pass records with.

use std::ops::Range;

use ash::vk;
use sightline_shaders::Features;

use super::images::ViewImages;
use crate::gpu::{Commands, DescriptorPool, GpuError, Image, Pass, PassDesc};
use crate::render::clouds::Clouds;
use crate::render::inputs::InputSets;
use crate::render::panels::Panels;
use crate::render::pipelines::{Pipelines, Program};
use crate::render::plan::{FramePlan, ViewPlan};
use crate::render::quality::Settings;
use crate::render::slot::Streams;
use crate::render::stock::{Fixtures, Stock};

/// The world's depths end here, and the first-person pass has the rest, so it is always in front.
pub(crate) const WORLD_DEPTH: f32 = 0.9375;

pub(in crate::render) struct Recorder<'a> {
    pub(in crate::render) commands: &'a Commands,
    pub(in crate::render) view_sets: &'a DescriptorPool,
    pub(in crate::render) input_sets: &'a mut InputSets,
    pub(in crate::render) streams: &'a Streams,
    pub(in crate::render) pipelines: &'a mut Pipelines,
    pub(in crate::render) fixtures: &'a Fixtures,
    pub(in crate::render) stock: &'a Stock,
    pub(in crate::render) settings: &'a Settings,
    pub(in crate::render) plan: &'a FramePlan,
    pub(in crate::render) clouds: &'a Clouds,
    pub(in crate::render) panels: &'a Panels,
}

/// One view, as its passes see it.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) plan: &'a ViewPlan,
    pub(super) images: &'a ViewImages,
    pub(super) set: vk::DescriptorSet,
}

impl<'a> Recorder<'a> {
    pub(super) fn pass(
        &mut self,
        desc: PassDesc<'_>,
        mut body: impl FnMut(&mut Self, &mut Pass<'a>) -> Result<(), GpuError>,
    ) -> Result<(), GpuError> {
        Pass::record(self.commands, self.pipelines.layout.raw(), desc, |pass| body(self, pass))
    }

    pub(super) fn bind(
        &mut self,
        pass: &mut Pass<'_>,
        program: Program,
        features: Features,
    ) -> Result<(), GpuError> {
        pass.pipeline(self.pipelines.get(program, features, pass.formats())?);
        Ok(())
    }

    pub(super) fn bind_meshes(&self, pass: &mut Pass<'_>) {
        pass.vertices(0, &self.streams.entries.buffer);
        pass.vertices(1, &self.stock.meshes.vertices);
        pass.indices(&self.stock.meshes.indices);
    }

    pub(super) fn draw_run(&self, pass: &Pass<'_>, run: Range<usize>) {
        pass.draw_run(&self.plan.draws.calls, &self.streams.calls.buffer, run);
    }

    /// A set for reading `images`. Any that a pass drew must be among the reader's `reads`.
    pub(super) fn inputs<const N: usize>(
        &mut self,
        images: [&Image; N],
        sampler: vk::Sampler,
    ) -> Result<vk::DescriptorSet, GpuError> {
        self.input_sets.get(&self.pipelines.texture_set, images, sampler)
    }
}
