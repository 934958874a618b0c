//! Full-screen passes on a view's light: creases, depth of field, motion blur and bloom.

use bytemuck::Pod;
use glam::{DVec4, Vec2, Vec4};
use sightline_shaders::{Feature, Features};

use super::recorder::{Recorder, Subject, WORLD_DEPTH};
use crate::gpu::{Attachment, GpuError, Image, Load, PassDesc};
use crate::render::pipelines::Program;
use crate::render::plan::ViewPlan;

/// The widest blur's radius, as a share of the picture's height.
const MAX_BLUR: f32 = 0.02;
/// How much of each bloom level gives way to the wider one below it.
const BLOOM_SCATTER: f32 = 0.7;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct LensConstants {
    depth_terms: Vec4,
    focus_m: f32,
    far_blur_px: f32,
    max_blur_px: f32,
    shutter: f32,
    world_depth: f32,
    padding: f32,
    metres_a_pixel: Vec2,
}
const _: () = assert!(size_of::<LensConstants>() == 48, "the size that its shader reads");

impl LensConstants {
    fn new(plan: &ViewPlan) -> Self {
        let (lens, height_px) = (plan.eye.lens, plan.size.y as f32);
        let matrix = lens.matrix(plan.eye.aspect);
        let [at_eye, at_1_m] = [0.0, 1.0].map(|depth| lens.half_height(depth) as f32);
        let (z, w) = (matrix.z_axis, matrix.w_axis);
        Self {
            depth_terms: DVec4::new(w.z, w.w, z.z, -z.w).as_vec4(),
            focus_m: lens.focus_distance as f32,
            // At half the focus distance a point blurs as widely as at infinity.
            far_blur_px: if plan.depth_of_field {
                lens.blur(lens.focus_distance / 2.0) as f32 * height_px / 2.0
            } else {
                0.0
            },
            max_blur_px: (MAX_BLUR * height_px).max(4.0),
            shutter: plan.shutter,
            world_depth: WORLD_DEPTH,
            padding: 0.0,
            metres_a_pixel: Vec2::new(at_eye, at_1_m - at_eye) * 2.0 / height_px,
        }
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Resample {
    spread: Vec2,
    threshold: f32,
    share: f32,
}
const _: () = assert!(size_of::<Resample>() == 16, "the size that its shader reads");

impl<'a> Recorder<'a> {
    pub(super) fn creases(
        &mut self,
        view: Subject<'a>,
        [noisy, shade]: &'a [Image; 2],
    ) -> Result<&'a Image, GpuError> {
        let inputs = [&view.images.light, view.images.readable_depth()];
        let output = Attachment::new(noisy, Load::Overwrite);
        self.full_screen(Program::Creases, view, inputs, output, &LensConstants::new(view.plan))?;
        self.shrink(view, noisy, shade, 0.0)?;
        Ok(shade)
    }

    pub(super) fn depth_of_field(
        &mut self,
        view: Subject<'a>,
        light: &'a Image,
    ) -> Result<&'a Image, GpuError> {
        self.lens_effect(Program::DepthOfField, view, light)
    }

    pub(super) fn motion_blur(
        &mut self,
        view: Subject<'a>,
        light: &'a Image,
    ) -> Result<&'a Image, GpuError> {
        self.lens_effect(Program::MotionBlur, view, light)
    }

    /// Returns the glow, at a quarter of the size.
    pub(super) fn bloom(
        &mut self,
        view: Subject<'a>,
        light: &'a Image,
    ) -> Result<&'a Image, GpuError> {
        let levels = &view.images.bloom;

        let (mut source, mut threshold) = (light, 1.0 / self.plan.environment.exposure.max(1e-6));
        for level in levels {
            self.shrink(view, source, level, threshold)?;
            (source, threshold) = (level, 0.0);
        }
        for level in levels.iter().rev().skip(1) {
            let step = Resample {
                spread: 0.75 / source.desc.size.as_vec2(),
                threshold: 0.0,
                share: BLOOM_SCATTER,
            };
            self.full_screen(
                Program::Enlarge,
                view,
                [source],
                Attachment::new(level, Load::Keep),
                &step,
            )?;
            source = level;
        }
        Ok(source)
    }

    /// Each pixel of `smaller` is the mean of 4x4 texels' light above `threshold`.
    fn shrink(
        &mut self,
        view: Subject<'_>,
        source: &Image,
        smaller: &Image,
        threshold: f32,
    ) -> Result<(), GpuError> {
        let step = Resample { spread: 1.0 / source.desc.size.as_vec2(), threshold, share: 1.0 };
        self.full_screen(
            Program::Shrink,
            view,
            [source],
            Attachment::new(smaller, Load::Overwrite),
            &step,
        )
    }

    /// Draws to whichever of the view's two full-size images `light` is not, and returns that.
    fn lens_effect(
        &mut self,
        program: Program,
        view: Subject<'a>,
        light: &'a Image,
    ) -> Result<&'a Image, GpuError> {
        let images = view.images;
        let spare = images.spare.as_ref().filter(|&spare| !std::ptr::eq(spare, light));
        let (result, depth) = (spare.unwrap_or(&images.light), images.readable_depth());
        let output = Attachment::new(result, Load::Overwrite);
        self.full_screen(program, view, [light, depth], output, &LensConstants::new(view.plan))?;
        Ok(result)
    }

    fn full_screen<const N: usize>(
        &mut self,
        program: Program,
        view: Subject<'_>,
        inputs: [&Image; N],
        output: Attachment<'_>,
        constants: &impl Pod,
    ) -> Result<(), GpuError> {
        let set = self.inputs(inputs, self.fixtures.clamped.raw())?;
        let features = Features::default().with(Feature::FILTER, self.settings.filter);
        self.pass(PassDesc { color: Some(output), depth: None, reads: &inputs }, |this, pass| {
            this.bind(pass, program, features)?;
            pass.set(0, view.set);
            pass.set(1, set);
            pass.push(constants);
            pass.draw(3, 0..1);
            Ok(())
        })
    }
}
