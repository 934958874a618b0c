//! Records a frame's passes. [`Recorder::record`] lists them in order.

mod composite;
mod debris;
mod deform;
mod gather;
mod images;
mod motion;
mod post;
mod recorder;
mod scene;
mod shadows;
mod ui;

pub(super) use images::{MASK_FORMAT, MOTION_FORMAT, SHADOW_FORMAT, SceneFormat, ViewImages};
pub(super) use recorder::Recorder;
pub(super) use scene::mesh_features;

use smallvec::SmallVec;

use self::composite::CompositeInput;
use self::recorder::ViewContext;
use super::MAX_VIEWS;
use super::plan::ViewUniform;
use crate::gpu::{Binding, GpuError, Target, Timestamps};

impl<'a> Recorder<'a> {
    /// Records the views of `targets`, which are the frame's from `first_target` on. `images` has an
    /// entry for each of the plan's views.
    pub(super) fn record(
        &mut self,
        images: &'a [ViewImages],
        first_target: usize,
        targets: &[Target<'_>],
        timestamps: &mut Timestamps,
    ) -> Result<(), GpuError> {
        let commands = self.commands;
        let mut views = SmallVec::<[_; MAX_VIEWS]>::new();
        let drawn_targets = first_target..first_target + targets.len();
        for (index, (plan, images)) in self.plan.views.iter().zip(images).enumerate() {
            if drawn_targets.contains(&plan.target) {
                views.push(ViewContext { index, plan, images, set: self.view_set(index, images)? });
            }
        }

        // No barrier stands between one view's pass and the next view's, so the GPU can overlap them.
        self.prepare_shadows(&views);
        for &view in &views {
            timestamps.time(commands, c"shadows", view.index, || self.shadows(view))?;
        }
        self.prepare_scenes(&views);
        for &view in &views {
            timestamps.time(commands, c"scene", view.index, || self.scene(view))?;
        }

        let mut composite_inputs = [None; MAX_VIEWS];
        for &view in &views {
            let target = &targets[view.plan.target - first_target];
            composite_inputs[view.index] = Some(self.post_process(view, target, timestamps)?);
        }
        timestamps.time(commands, c"composite", 0, || {
            for (index, target) in drawn_targets.zip(targets) {
                self.composite(index, target, &composite_inputs)?;
            }
            Ok(())
        })
    }

    fn post_process(
        &mut self,
        view: ViewContext<'a>,
        target: &Target<'_>,
        timestamps: &mut Timestamps,
    ) -> Result<CompositeInput<'a>, GpuError> {
        let ViewContext { index, plan, images, .. } = view;
        let commands = self.commands;
        let mut ssao = None;
        if let Some(blurred) = images.ssao.as_ref().filter(|_| plan.ssao) {
            // `creases` is a key in stored benchmark results.
            ssao = Some(timestamps.time(commands, c"creases", index, || self.ssao(view, blurred))?);
        }
        let mut hdr = &images.hdr;
        if let Some(tiles) = images.near_blur.as_ref().filter(|_| plan.depth_of_field) {
            hdr = timestamps.time(commands, c"depth of field", index, || {
                self.depth_of_field(view, hdr, tiles)
            })?;
        }
        if let Some(vectors) = images.motion.as_ref().filter(|_| plan.shutter > 0.0) {
            timestamps
                .time(commands, c"motion vectors", index, || self.motion_vectors(view, vectors))?;
            hdr = timestamps
                .time(commands, c"motion blur", index, || self.motion_blur(view, hdr, vectors))?;
        }
        if let Some(depth) = target.depth.filter(|_| plan.shares_depth) {
            commands.copy_depth(images.readable_depth(), depth);
        }
        let mut bloom = None;
        if self.plan.environment.bloom > 0.0 && !images.bloom.is_empty() {
            bloom = Some(timestamps.time(commands, c"bloom", index, || self.bloom(view, hdr))?);
        }
        Ok(self.composite_input(plan, hdr, bloom, ssao))
    }

    fn view_set(
        &self,
        index: usize,
        images: &ViewImages,
    ) -> Result<ash::vk::DescriptorSet, GpuError> {
        let instances = &self.buffers.instances.buffer;
        let light_grid = &self.gpu_scene.light_grid_buffer;
        let size = size_of::<ViewUniform>();
        let bindings = [
            Binding::Buffer(&self.buffers.uniforms.buffer, index * size, size),
            Binding::Buffer(instances, 0, instances.size()),
            Binding::Image(&images.shadows),
            Binding::Sampler(self.shared.shadow.raw()),
            Binding::Buffer(light_grid, 0, light_grid.size()),
        ];
        self.view_sets.allocate(&self.pipelines.view_set, bindings)
    }
}
