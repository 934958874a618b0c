//! Builds the plan of a whole frame: its views, draws, shadow maps, sprites and HUD quads.

use std::ops::Range;

use glam::{DVec3, UVec2, Vec2, Vec3A, Vec4};
use sightline_sim::scene::{Color, Debris, DrawList, Environment};

use super::detail::Detail;
use super::draws::{CullParams, Draws};
use super::frustum::{Planes, ViewFrustum};
use super::history::History;
use super::instances::{Instances, MAX_ENTRIES, MAX_INSTANCES};
use super::lighting::LightingPlanner;
use super::lights::LightCandidate;
use super::sprites::Sprites;
use super::uniform::ViewUniform;
use super::view_plan::{ShadowPlan, ViewPlan};
use crate::gpu::{DrawCall, Gpu, GpuError, Target};
use crate::render::MAX_VIEWS;
use crate::render::gpu_scene::GpuScene;
use crate::render::pane::Pane;
use crate::render::quality::Settings;
use crate::render::view::{Eye, RenderView};
use crate::ui::{ATLAS, Hud, Layout, Quad};

const BORDER: Color = Color::hex(0x11141C);
/// An object with a shorter streak is blurred only within its outline.
const MIN_STREAK_PX: f32 = 2.0;

/// How much one frame drew, over all its views and shadow maps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls of meshes.
    pub draws: u64,
    /// The instances in them.
    pub instances: u64,
    /// The triangles in them.
    pub triangles: u64,
    /// The bytes that the CPU wrote to GPU buffers.
    pub upload_bytes: u64,
    /// Pieces of debris.
    pub debris_pieces: u64,
    /// The bytes of GPU memory in debris buffers.
    pub debris_bytes: u64,
}

/// The inputs for planning one frame.
pub(in crate::render) struct PlanInputs<'a> {
    pub(in crate::render) gpu: &'a Gpu,
    pub(in crate::render) settings: &'a Settings,
    pub(in crate::render) gpu_scene: &'a GpuScene,

    pub(in crate::render) targets: &'a [Target<'a>],
    pub(in crate::render) list: &'a DrawList,
    pub(in crate::render) views: &'a [RenderView<'a>],
    pub(in crate::render) overlay: Option<&'a Hud>,
    /// It draws the last frame's moment again, so it has the same history.
    pub(in crate::render) is_redraw: bool,
}

/// An explosion that is alive.
#[derive(Clone, Copy)]
pub(in crate::render) struct DebrisPlan {
    pub(in crate::render) debris: Debris,
    /// From the nearest eye.
    pub(in crate::render) distance_m: f64,
    /// Its origin and age in the last frame.
    pub(in crate::render) previous: Option<(DVec3, f64)>,
}

/// Everything that the passes need to record a frame. It is reused, so that its lists stop
/// allocating.
#[derive(Default)]
pub(in crate::render) struct FramePlan {
    pub(in crate::render) environment: Environment,
    pub(in crate::render) instances: Instances,
    pub(in crate::render) draws: Draws,
    pub(in crate::render) views: Vec<ViewPlan>,
    /// One for each of `views`.
    pub(in crate::render) uniforms: Vec<ViewUniform>,
    pub(in crate::render) shadows: Vec<ShadowPlan>,
    pub(in crate::render) sprites: Sprites,
    pub(in crate::render) debris: Vec<DebrisPlan>,
    pub(in crate::render) history: History,
    pub(in crate::render) quads: Vec<Quad>,
    /// The quads that go over all of the first target.
    pub(in crate::render) overlay: Range<u32>,
    /// Each view's pane and eye, with the draw list's origin: in the last frame, and then in this one.
    eyes: [[Option<(Pane, Eye, DVec3)>; MAX_VIEWS]; 2],
    chosen_lights: Vec<LightCandidate>,
}

impl FramePlan {
    pub(in crate::render) fn with_instances(instances: Instances) -> Self {
        Self { instances, ..Self::default() }
    }

    pub(in crate::render) fn refill(&mut self, inputs: &PlanInputs<'_>) -> Result<(), GpuError> {
        check(inputs).map_err(GpuError::BadInput)?;
        self.environment = inputs.list.environment.unwrap_or(inputs.gpu_scene.environment);
        let first_eye =
            inputs.views.first().map_or(self.instances.anchor, |view| view.eye.pose.position);
        self.instances.refill(inputs.list, first_eye, inputs.gpu_scene)?;
        let has_history = self.record_history(inputs);
        self.draws.clear();
        self.views.clear();
        self.uniforms.clear();
        self.shadows.clear();
        self.sprites.refill(&inputs.list.particles, self.instances.anchor);
        self.quads.clear();
        self.debris.clear();
        for debris in inputs.list.debris.iter().filter(|debris| debris.is_alive()) {
            let distances_m =
                inputs.views.iter().map(|it| it.eye.pose.position.distance(debris.origin));
            self.debris.push(DebrisPlan {
                debris: *debris,
                distance_m: distances_m.fold(f64::MAX, f64::min),
                previous: self.history.previous_debris(&debris.shatter, debris.age_s),
            });
        }

        let origin = inputs.list.origin;
        for (index, view) in inputs.views.iter().enumerate() {
            let previous = self.eyes[0][index].filter(|it| (it.0, it.2) == (view.pane, origin));
            self.eyes[1][index] = Some((view.pane, view.eye, origin));
            self.add_view(
                inputs,
                view,
                previous.filter(|_| has_history && !view.cut).map(|it| it.1),
            );
        }
        if self.draws.entries.len() > MAX_ENTRIES {
            let count = self.draws.entries.len();
            return Err(GpuError::BadInput(format!(
                "the views and shadow maps draw {count} instances; the limit is {MAX_ENTRIES}"
            )));
        }
        let whole = inputs.targets.first().filter(|target| target.layers() == 1);
        let overlay = whole.zip(inputs.overlay);
        self.overlay = overlay.map_or(0..0, |(target, hud)| self.add_hud(target.size(), hud, None));
        Ok(())
    }

    pub(in crate::render) fn stats(&self, upload_bytes: u64) -> FrameStats {
        FrameStats {
            draws: self.draws.calls.len() as u64,
            instances: self.draws.entries.len() as u64,
            triangles: self.draws.calls.iter().map(DrawCall::triangles).sum(),
            upload_bytes,
            ..FrameStats::default()
        }
    }

    /// Keeps the moving instances' poses, if any view has motion blur. Returns whether it did.
    fn record_history(&mut self, inputs: &PlanInputs<'_>) -> bool {
        if !inputs.is_redraw {
            self.history.advance();
            self.eyes.swap(0, 1);
        }
        self.eyes[1] = [None; MAX_VIEWS];
        let mut blurred =
            inputs.views.iter().filter(|it| it.motion_blur > 0.0 && it.right_eye.is_none());
        let has_room = self.instances.packed.len() + inputs.list.instances.len() <= MAX_INSTANCES;
        let is_needed = inputs.settings.motion_blur && has_room && blurred.clone().next().is_some();
        match is_needed {
            true => {
                self.history.record(inputs.list, blurred.all(|view| view.cut), &mut self.instances)
            }
            false => self.history.clear(),
        }
        is_needed
    }

    /// `previous` is the view's eye in the last frame. With none, it has no motion blur.
    fn add_view(&mut self, inputs: &PlanInputs<'_>, view: &RenderView<'_>, previous: Option<Eye>) {
        let &PlanInputs { settings, gpu_scene, list, .. } = inputs;
        let target = &inputs.targets[view.target];
        let (origin, size) = view.pane.pixels(target.size());
        if size.min_element() == 0 {
            return;
        }
        let anchor = self.instances.anchor;
        let planes = |eye: Eye| Planes::of(eye.clip_from_world(anchor));
        let frustum = ViewFrustum::new(planes(view.eye), view.right_eye.map(planes));
        let position = (view.eye.pose.position - anchor).as_vec3a();
        // A mesh that is much coarser in the view than in the shadow maps would shadow itself.
        let shadow_height_px = settings.shadow_size * size.y / (2 * target.size().y);
        let detail = Detail::of_view(&view.eye, anchor, size.y.max(shadow_height_px));
        let cull = CullParams { view, frustum, position, detail };

        let on_screen = view.right_eye.is_none();
        let fraction = |value: f32, on: bool| if on && value > 0.0 { value.min(1.0) } else { 0.0 };
        let shutter = fraction(view.motion_blur, on_screen && previous.is_some()) / 2.0;
        let previous = previous.unwrap_or(view.eye);
        let mut uniform = ViewUniform::new(view, &previous, &self.environment, list.time_s, anchor);
        uniform.shutter = shutter;
        uniform.previous_instances = list.instances.len() as u32;
        if let Some(grid) = &gpu_scene.light_grid {
            uniform.light_grid = (grid.corner - anchor).extend(1.0 / grid.cell_m).as_vec4();
        }
        uniform.size = size.as_vec2();
        let planner = LightingPlanner {
            settings,
            gpu_scene,
            instances: &self.instances,
            cull: &cull,
            uniform: &mut uniform,
            draws: &mut self.draws,
            shadows: &mut self.shadows,
            chosen: &mut self.chosen_lights,
        };
        let lighting = planner.plan(&self.environment.sun, &list.lights);
        self.uniforms.push(uniform);

        let first_quad = self.quads.len() as u32;
        if let Some(hud) = view.hud.filter(|_| on_screen) {
            self.add_hud(size, hud, Some(&view.eye));
        }
        if view.border {
            self.add_border(view.pane, size.as_vec2());
        }
        let [opaque, blended] = self.draws.add_view(&self.instances, &cull, &uniform);
        let mut moving = 0..0;
        if shutter > 0.0 {
            let [now, before] = [view.eye, previous].map(|it| it.clip_from_world(anchor).as_mat4());
            let is_streaked = |center: Vec3A, moved: DVec3| {
                let ndc =
                    now.project_point3a(center) - before.project_point3a(center - moved.as_vec3a());
                (ndc.truncate() * size.as_vec2() / 2.0 * shutter).length() > MIN_STREAK_PX
            };
            moving = self.draws.add_motion(&self.instances, &self.history.motions, is_streaked);
        }
        let is_still = previous == view.eye && moving.is_empty() && self.debris.is_empty();
        self.views.push(ViewPlan {
            eye: view.eye,
            target: view.target,
            origin,
            size,
            layers: target.layers(),
            lighting,
            opaque,
            blended,
            moving,
            particles: self.sprites.add_particles(&cull),
            lines: self.sprites.add_lines(&list.lines, &cull, anchor),
            hud: first_quad..self.quads.len() as u32,
            ssao: settings.ssao && self.environment.ssao_strength > 0.0,
            shares_depth: target.depth.is_some() && size == target.size(),
            depth_of_field: on_screen
                && view.eye.lens.aperture > 0.0
                && view.eye.lens.focus_distance > 0.0,
            shutter: if is_still { 0.0 } else { shutter },
            vignette: fraction(view.vignette, true),
            fade: fraction(view.fade, true),
            letterbox: fraction(view.letterbox, on_screen),
            mirrored: view.mirrored,
        });
    }

    /// Lays out a HUD into quads. With no `eye`, elements anchored in the world are left out.
    fn add_hud(&mut self, size: UVec2, hud: &Hud, eye: Option<&Eye>) -> Range<u32> {
        let first = self.quads.len() as u32;
        let matrix = eye.map(|eye| eye.clip_from_world(DVec3::ZERO));
        let project =
            |point: DVec3| matrix.map_or(Vec4::NAN, |it| (it * point.extend(1.0)).as_vec4());
        Layout {
            atlas: &ATLAS,
            size_px: size.as_vec2(),
            project: &project,
            quads: &mut self.quads,
        }
        .add(hud);
        first..self.quads.len() as u32
    }

    fn add_border(&mut self, pane: Pane, size: Vec2) {
        for across in Vec2::AXES {
            let strip = size * (1.0 - across) + 2.0 * across;
            for (side, edge) in [(0.0, pane.min()), (1.0, pane.max())] {
                if edge.dot(across) != side {
                    let center = size * (0.5 + across * (side - 0.5));
                    self.quads.push(Quad::rounded(center, strip, 0.0, BORDER));
                }
            }
        }
    }
}

fn check(inputs: &PlanInputs<'_>) -> Result<(), String> {
    if inputs.views.len().max(inputs.targets.len()) > MAX_VIEWS {
        return Err(format!("a frame has at most {MAX_VIEWS} views and targets"));
    }
    for (index, target) in inputs.targets.iter().enumerate() {
        let repeated =
            inputs.targets[..index].iter().any(|other| std::ptr::eq(other.image, target.image));
        if repeated || !target.is_on(inputs.gpu) {
            return Err(format!("target {index} is given twice, or was made on another GPU"));
        }
    }
    for (index, view) in inputs.views.iter().enumerate() {
        let Some(target) = inputs.targets.get(view.target) else {
            return Err(format!(
                "view {index} goes to target {}, which was not given",
                view.target
            ));
        };
        let eyes = view.eyes().count();
        let layers = target.layers();
        if eyes != layers as usize {
            return Err(format!(
                "view {index} needs an eye for each layer: it has {eyes} for {layers}"
            ));
        }
        if view.eyes().any(|eye| !eye.clip_from_world(DVec3::ZERO).is_finite()) {
            return Err(format!(
                "view {index} has a pose or lens that is not finite, or sees nothing"
            ));
        }
    }
    Ok(())
}
