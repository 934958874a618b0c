//! The GPU's half of a frame: its passes, in order.

mod composite;
mod debris;
mod images;
mod panels;
mod post;
mod recorder;
mod scene;
mod shadows;

pub(super) use images::ViewImages;
pub(super) use recorder::Recorder;
pub(crate) use recorder::WORLD_DEPTH;

use self::recorder::Subject;
use super::MAX_VIEWS;
use super::plan::ViewUniform;
use crate::gpu::{Binding, GpuError, Target, Timestamps};

impl<'a> Recorder<'a> {
    /// `images` has an entry for each of the plan's views.
    pub(super) fn record(
        &mut self,
        images: &'a [ViewImages],
        targets: &[Target<'_>],
        clock: &mut Timestamps,
    ) -> Result<(), GpuError> {
        let commands = self.commands;
        self.step_debris(clock)?;
        let mut finished = [None; MAX_VIEWS];
        for (index, (plan, images)) in self.plan.views.iter().zip(images).enumerate() {
            let view = Subject { plan, images, set: self.view_set(index, images)? };
            clock.time(commands, c"shadows", index, || self.shadows(view))?;
            clock.time(commands, c"scene", index, || self.scene(view))?;
            let mut creases = None;
            if let Some(shade) = images.creases.as_ref().filter(|_| plan.creases) {
                creases =
                    Some(clock.time(commands, c"creases", index, || self.creases(view, shade))?);
            }
            let mut light = &images.light;
            if plan.depth_of_field {
                light = clock.time(commands, c"depth of field", index, || {
                    self.depth_of_field(view, light)
                })?;
            }
            if plan.shutter > 0.0 {
                light = clock
                    .time(commands, c"motion blur", index, || self.motion_blur(view, light))?;
            }
            if let Some(depth) = targets[plan.target].depth.filter(|_| plan.shares_depth) {
                commands.copy_depth(images.readable_depth(), depth);
            }
            let mut bloom = None;
            if self.plan.environment.bloom > 0.0 && !images.bloom.is_empty() {
                bloom = Some(clock.time(commands, c"bloom", index, || self.bloom(view, light))?);
            }
            finished[index] = Some(self.finish(plan, light, bloom, creases));
        }
        clock.time(commands, c"composite", 0, || {
            let mut targets = targets.iter().enumerate();
            targets.try_for_each(|(index, target)| self.composite(index, target, &finished))
        })
    }

    fn view_set(
        &self,
        index: usize,
        images: &ViewImages,
    ) -> Result<ash::vk::DescriptorSet, GpuError> {
        let (instances, size) = (&self.streams.instances.buffer, size_of::<ViewUniform>());
        let bindings = [
            Binding::Buffer(&self.streams.uniforms.buffer, index * size, size),
            Binding::Buffer(instances, 0, instances.size()),
            Binding::Image(&images.shadows),
            Binding::Sampler(self.fixtures.shadow.raw()),
        ];
        self.view_sets.set(&self.pipelines.view_set, bindings)
    }
}
