//! Post-processing of a view's HDR image: SSAO, depth of field, motion blur and bloom.

use bytemuck::Pod;
use glam::{DVec4, Vec2, Vec4};
use sightline_shaders::{Feature, Features};

use super::recorder::{Recorder, ViewContext};
use crate::gpu::{Attachment, GpuError, Image, LoadOp, PassDesc};
use crate::render::pipelines::Program;
use crate::render::plan::ViewPlan;

/// The largest blur radius, as a fraction of the image's height.
const MAX_BLUR: f32 = 0.02;
/// The weight of the smaller, wider level when it is blended into the next larger one.
const BLOOM_SCATTER: f32 = 0.7;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct PostConstants {
    depth_terms: Vec4,
    focus_m: f32,
    far_blur_px: f32,
    max_blur_px: f32,
    padding: f32,
    metres_per_pixel: Vec2,
    end_padding: [f32; 2],
}
const _: () = assert!(size_of::<PostConstants>() == 48, "the size that its shader reads");

impl PostConstants {
    fn new(plan: &ViewPlan) -> Self {
        let lens = plan.eye.lens;
        let height_px = plan.size.y as f32;
        let matrix = lens.matrix(plan.eye.aspect);
        let [at_eye, at_1_m] = [0.0, 1.0].map(|depth| lens.half_height(depth) as f32);
        let z = matrix.z_axis;
        let w = matrix.w_axis;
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
            end_padding: [0.0; 2],
            padding: 0.0,
            metres_per_pixel: Vec2::new(at_eye, at_1_m - at_eye) * 2.0 / height_px,
        }
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct ResampleConstants {
    spread: Vec2,
    threshold: f32,
    weight: f32,
}
const _: () = assert!(size_of::<ResampleConstants>() == 16, "the size that its shader reads");

impl<'a> Recorder<'a> {
    pub(super) fn ssao(
        &mut self,
        view: ViewContext<'a>,
        [noisy, blurred]: &'a [Image; 2],
    ) -> Result<&'a Image, GpuError> {
        let inputs = [&view.images.hdr, view.images.readable_depth()];
        let output = Attachment::new(noisy, LoadOp::DontCare);
        self.full_screen(Program::Ssao, view, inputs, output, &PostConstants::new(view.plan))?;
        self.downsample(view, noisy, blurred, 0.0)?;
        Ok(blurred)
    }

    pub(super) fn depth_of_field(
        &mut self,
        view: ViewContext<'a>,
        hdr: &'a Image,
        tiles: &'a Image,
    ) -> Result<&'a Image, GpuError> {
        let depth = view.images.readable_depth();
        let output = Attachment::new(tiles, LoadOp::DontCare);
        self.full_screen(
            Program::NearBlur,
            view,
            [hdr, depth],
            output,
            &PostConstants::new(view.plan),
        )?;
        self.ping_pong_pass(Program::DepthOfField, view, [hdr, depth, tiles])
    }

    pub(super) fn motion_blur(
        &mut self,
        view: ViewContext<'a>,
        hdr: &'a Image,
        vectors: &'a Image,
    ) -> Result<&'a Image, GpuError> {
        self.ping_pong_pass(Program::MotionBlur, view, [hdr, view.images.readable_depth(), vectors])
    }

    /// Downsamples the bright parts through the chain, then upsamples back. Returns the result, at
    /// quarter size.
    pub(super) fn bloom(
        &mut self,
        view: ViewContext<'a>,
        hdr: &'a Image,
    ) -> Result<&'a Image, GpuError> {
        let levels = &view.images.bloom;

        let mut source = hdr;
        let mut threshold = 1.0 / self.plan.environment.exposure.max(1e-6);
        for level in levels {
            self.downsample(view, source, level, threshold)?;
            source = level;
            threshold = 0.0;
        }
        for level in levels.iter().rev().skip(1) {
            let step = ResampleConstants {
                spread: 0.75 / source.desc.size.as_vec2(),
                threshold: 0.0,
                weight: BLOOM_SCATTER,
            };
            self.full_screen(
                Program::Upsample,
                view,
                [source],
                Attachment::new(level, LoadOp::Keep),
                &step,
            )?;
            source = level;
        }
        Ok(source)
    }

    /// A 4×4 box filter of the part of `source` that is above `threshold`.
    fn downsample(
        &mut self,
        view: ViewContext<'_>,
        source: &Image,
        smaller: &Image,
        threshold: f32,
    ) -> Result<(), GpuError> {
        let step =
            ResampleConstants { spread: 1.0 / source.desc.size.as_vec2(), threshold, weight: 1.0 };
        self.full_screen(
            Program::Downsample,
            view,
            [source],
            Attachment::new(smaller, LoadOp::DontCare),
            &step,
        )
    }

    /// Ping-pongs: draws to the full-size image that is not the first input, and returns it.
    fn ping_pong_pass<const N: usize>(
        &mut self,
        program: Program,
        view: ViewContext<'a>,
        inputs: [&'a Image; N],
    ) -> Result<&'a Image, GpuError> {
        let images = view.images;
        let ping_pong =
            images.ping_pong.as_ref().filter(|&ping_pong| !std::ptr::eq(ping_pong, inputs[0]));
        let result = ping_pong.unwrap_or(&images.hdr);
        let output = Attachment::new(result, LoadOp::DontCare);
        self.full_screen(program, view, inputs, output, &PostConstants::new(view.plan))?;
        Ok(result)
    }

    fn full_screen<const N: usize>(
        &mut self,
        program: Program,
        view: ViewContext<'_>,
        inputs: [&Image; N],
        output: Attachment<'_>,
        constants: &impl Pod,
    ) -> Result<(), GpuError> {
        let set = self.input_set(inputs, self.shared.clamped.raw())?;
        let features = Features::default().with(Feature::FILTER, self.settings.filter);
        self.pass(PassDesc { color: Some(output), depth: None, reads: &inputs }, |this, pass| {
            this.bind_pipeline(pass, program, features)?;
            pass.bind_descriptor_set(0, view.set);
            pass.bind_descriptor_set(1, set);
            pass.push_constants(constants);
            pass.draw(3, 0..1);
            Ok(())
        })
    }
}
