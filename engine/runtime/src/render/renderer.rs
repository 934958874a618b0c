//! The renderer, and the three steps of its frame.

use std::time::Instant;

use egui::{ClippedPrimitive, TexturesDelta};
use glam::Vec3;
use sightline_sim::scene::{DrawList, Scene};

use super::debris_buffers::DebrisCache;
use super::frame_resources::{FrameResources, Submission};
use super::gpu_scene::{GpuScene, SharedResources};
use super::passes::{Recorder, ViewImages};
use super::pipelines::{GpuVertex, PipelineStats, Pipelines};
use super::plan::{FramePlan, FrameStats, HistoryReset, PlanInputs};
use super::quality::{Quality, Settings};
use super::ui_meshes::UiMeshes;
use super::view::RenderView;
use crate::gpu::{FRAMES_IN_FLIGHT, Gpu, GpuClock, GpuError, GpuTimings, Target};
use crate::ui::Hud;

/// The index in `Renderer::frames` of the frame that was submitted last.
const LAST_SUBMITTED: usize = FRAMES_IN_FLIGHT - 1;

/// Draws a [`Scene`] and a [`DrawList`] through up to eight views: [`cull`](Self::cull), then
/// [`record`](Culled::record), then [`submit`](Recorded::submit).
pub struct Renderer {
    /// One for each frame in flight; the next frame's is first. Dropping them waits for the GPU, so
    /// this field must come before the resources that they use.
    frames: Vec<FrameResources>,
    /// One for each view.
    images: Vec<ViewImages>,
    /// Replaced images, each with the number of the first frame that does not use it.
    retired: Vec<(u64, ViewImages)>,
    debris_cache: DebrisCache,
    ui: UiMeshes,
    pub(super) gpu_scene: GpuScene,
    shared: SharedResources,
    pub(super) pipelines: Pipelines,
    plan: FramePlan,
    pub(super) settings: Settings,
    /// See [`Self::redraw_next`].
    is_redraw: bool,
    submitted: u64,
    stats: FrameStats,
    timings: Option<GpuTimings>,
    clock: GpuClock,
    pub(super) gpu: Gpu,
}

/// A frame that has been culled, and is ready to record.
#[must_use = "nothing is drawn until the frame is recorded and submitted"]
pub struct Culled<'a> {
    renderer: &'a mut Renderer,
    /// The targets that this submission draws, and the first one's index among the frame's.
    targets: &'a [Target<'a>],
    first_target: usize,
    /// It is the frame's second submission.
    is_deferred: bool,
}

/// A frame that has been recorded, and is ready to submit.
#[must_use = "nothing is drawn until the frame is submitted"]
pub struct Recorded<'a>(Culled<'a>);

impl Renderer {
    /// A renderer with an empty scene. `quality` is a [`Quality`], or [`Settings`].
    pub fn new(gpu: &Gpu, quality: impl Into<Settings>) -> Result<Self, GpuError> {
        let settings = quality.into().within_limits();
        let pipelines = Pipelines::new(gpu)?;
        Ok(Self {
            frames: (0..FRAMES_IN_FLIGHT)
                .map(|_| FrameResources::new(gpu, &pipelines))
                .collect::<Result<_, _>>()?,
            images: Vec::new(),
            retired: Vec::new(),
            debris_cache: DebrisCache::default(),
            ui: UiMeshes::default(),
            gpu_scene: GpuScene::upload(gpu, &pipelines.texture_set, &Scene::default(), 1)?,
            shared: SharedResources::new(gpu)?,
            pipelines,
            plan: FramePlan::default(),
            settings,
            is_redraw: false,
            submitted: 0,
            stats: FrameStats::default(),
            timings: None,
            clock: GpuClock::default(),
            gpu: gpu.clone(),
        })
    }

    /// Uploads a scene, replacing the current one. On an error, the current one is kept.
    pub fn load_scene(&mut self, scene: &Scene) -> Result<(), GpuError> {
        let gpu_scene = GpuScene::upload(
            &self.gpu,
            &self.pipelines.texture_set,
            scene,
            self.settings.anisotropy,
        )?;
        let instances = self.plan.instances.for_new_scene(&scene.instances, &gpu_scene)?;
        self.shared.prepare_for(&self.gpu, &scene.environment)?;
        self.finish()?;
        self.gpu_scene = gpu_scene;
        self.plan = FramePlan::with_instances(instances);
        Ok(())
    }

    /// Blocks until the GPU is ready for another frame. Recording also does this; call it first so
    /// that a profiler can separate waiting from work.
    pub fn wait(&mut self) -> Result<(), GpuError> {
        self.wait_for(0)
    }

    /// Blocks until every submitted frame has finished.
    pub fn finish(&mut self) -> Result<(), GpuError> {
        for frame in 0..self.frames.len() {
            self.wait_for(frame)?;
        }
        Ok(())
    }

    /// Culls the scene and `list` for each view. `overlay` is drawn over all the panes of the first
    /// target. Pixels that no pane covers are black.
    pub fn cull<'a>(
        &'a mut self,
        targets: &'a [Target<'a>],
        list: &DrawList,
        views: &[RenderView<'_>],
        overlay: Option<&Hud>,
    ) -> Result<Culled<'a>, GpuError> {
        let gpu = &self.gpu;
        let settings = &self.settings;
        let gpu_scene = &self.gpu_scene;
        self.plan.refill(&PlanInputs {
            gpu,
            settings,
            gpu_scene,
            targets,
            list,
            views,
            overlay,
            is_redraw: std::mem::take(&mut self.is_redraw),
        })?;
        Ok(Culled { renderer: self, targets, first_target: 0, is_deferred: false })
    }

    /// The rest of the frame that was just submitted with [`Culled::only_last_target`]. `targets`
    /// are all of that frame's but the last.
    pub(crate) fn deferred<'a>(&'a mut self, targets: &'a [Target<'a>]) -> Culled<'a> {
        Culled { renderer: self, targets, first_target: 0, is_deferred: true }
    }

    /// How many pipelines were made ahead, and how many late.
    pub fn pipeline_stats(&self) -> PipelineStats {
        self.pipelines.stats
    }

    /// What the last recorded frame drew.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// The GPU's times for the newest frame that has been waited for.
    pub fn timings(&self) -> Option<&GpuTimings> {
        self.timings.as_ref()
    }

    /// The position of each piece of debris in the last submitted frame, relative to its origin. It
    /// waits for the GPU, so use it only in tests and tools.
    pub fn read_debris(&mut self) -> Result<Vec<Vec<Vec3>>, GpuError> {
        self.finish()?;
        self.debris_cache.read_back()
    }

    /// The position and the normal of each deformed vertex in the last submitted frame, in its instance's
    /// space. It waits for the GPU, so use it only in tests and tools.
    pub fn read_deformed(&mut self) -> Result<Vec<[Vec3; 2]>, GpuError> {
        self.finish()?;
        let bytes = self.frames[LAST_SUBMITTED].buffers.deformed[0].read_back()?;
        let records = bytes.chunks(size_of::<GpuVertex>());
        let unpack = |record| {
            let GpuVertex { position, normal, .. } = bytemuck::pod_read_unaligned(record);
            [position, glam::I16Vec4::from(normal).truncate().as_vec3() / f32::from(i16::MAX)]
        };
        Ok(records.take(self.plan.instances.deforms.vertex_count).map(unpack).collect())
    }

    /// For each instance of the last culled draw list that had no motion vectors, the reason. It is
    /// empty with no motion blur.
    pub fn history_resets(&self) -> &[HistoryReset] {
        &self.plan.history.resets
    }

    /// Says that the next frame shows the last one's moment again, as a screenshot does. It then gets
    /// the same motion blur.
    pub(crate) fn redraw_next(&mut self) {
        self.is_redraw = true;
    }

    /// How many views the last frame had.
    pub(crate) fn view_count(&self) -> usize {
        self.plan.views.len()
    }

    /// Sets the egui meshes that are drawn over the first target, until the next call.
    pub(crate) fn set_ui_meshes(&mut self, primitives: &[ClippedPrimitive], pixels_per_point: f32) {
        self.ui.refill(primitives, pixels_per_point);
    }

    /// Applies egui's texture changes. They are rare, so it waits for the GPU first.
    pub(crate) fn update_ui_textures(
        &mut self,
        changes: &mut TexturesDelta,
    ) -> Result<(), GpuError> {
        let set = std::mem::take(&mut changes.set);
        let free = std::mem::take(&mut changes.free);
        if !(set.is_empty() && free.is_empty()) {
            self.finish()?;
        }
        for (id, changes) in &set {
            self.ui.update_texture(&self.gpu, *id, changes)?;
        }
        self.ui.textures.retain(|id, _| !free.contains(id));
        Ok(())
    }

    /// Changes the quality tier, and uploads `scene` again.
    pub(crate) fn reconfigure(&mut self, quality: Quality, scene: &Scene) -> Result<(), GpuError> {
        self.finish()?;
        self.settings = quality.into();
        self.images = Vec::new();
        self.debris_cache = DebrisCache::default();
        self.load_scene(scene)
    }

    fn wait_for(&mut self, frame: usize) -> Result<(), GpuError> {
        let frame = &mut self.frames[frame];
        if frame.main.commands.wait()? {
            let timings = self.timings.get_or_insert_default();
            timings.frame = frame.number;
            timings.passes.clear();
            frame.main.timestamps.read(&mut timings.passes)?;
            if frame.deferred.commands.wait()? {
                frame.deferred.timestamps.read(&mut timings.passes)?;
            }
            let ends = timings.passes.first().zip(timings.passes.last());
            timings.started = ends.map(|(first, last)| {
                self.clock.place(first.start_ns..last.end_ns, frame.submitted_at..Instant::now())
            });
            self.retired.retain(|&(replaced_in, _)| replaced_in > frame.number + 1);
        }
        Ok(())
    }

    /// Waits for the next frame's resources, and makes whatever the plan needs.
    fn begin_frame(&mut self) -> Result<(), GpuError> {
        self.wait()?;
        self.update_view_images()?;
        let Self { gpu, plan, pipelines, settings, .. } = self;
        self.shared.prepare_for(gpu, &plan.environment)?;
        self.debris_cache.prepare(&plan.debris, self.submitted, gpu, pipelines, settings)?;
        self.frames[0].view_sets.reset()?;
        self.frames[0].descriptor_cache.begin_frame()
    }

    fn update_view_images(&mut self) -> Result<(), GpuError> {
        for (index, view) in self.plan.views.iter().enumerate() {
            let fresh =
                ViewImages::replacement(self.images.get(index), &self.gpu, &self.settings, view)?;
            match (fresh, self.images.get_mut(index)) {
                (Some(fresh), Some(old)) => {
                    self.retired.push((self.submitted, std::mem::replace(old, fresh)))
                }
                (Some(fresh), None) => self.images.push(fresh),
                (None, _) => {}
            }
        }
        Ok(())
    }
}

impl<'a> Culled<'a> {
    /// Leaves every target but the last to [`Renderer::deferred`], so that a headset's eyes wait for
    /// nothing of a window's.
    pub(crate) fn only_last_target(self) -> Self {
        let first_target = self.targets.len().saturating_sub(1);
        Self { targets: &self.targets[first_target..], first_target, ..self }
    }

    /// Uploads the frame's data, once for all views, and records its passes.
    pub fn record(self) -> Result<Recorded<'a>, GpuError> {
        let renderer = &mut *self.renderer;
        if !self.is_deferred {
            renderer.begin_frame()?;
        }
        let frame = &mut renderer.frames[if self.is_deferred { LAST_SUBMITTED } else { 0 }];
        let Submission { commands, timestamps } =
            if self.is_deferred { &mut frame.deferred } else { &mut frame.main };
        commands.begin()?;
        timestamps.begin_frame(commands);
        if !self.is_deferred {
            let uploaded = frame.buffers.upload(commands, &renderer.plan, &renderer.ui)?;
            renderer.stats = renderer.plan.stats(uploaded);
            renderer.stats.debris_pieces = renderer.debris_cache.piece_count();
            renderer.stats.debris_bytes = renderer.debris_cache.buffer_bytes();
        }
        let mut recorder = Recorder {
            commands,
            view_sets: &frame.view_sets,
            descriptor_cache: &mut frame.descriptor_cache,
            buffers: &frame.buffers,
            pipelines: &mut renderer.pipelines,
            shared: &renderer.shared,
            gpu_scene: &renderer.gpu_scene,
            settings: &renderer.settings,
            plan: &renderer.plan,
            debris_cache: &renderer.debris_cache,
            ui: &renderer.ui,
        };
        if !self.is_deferred {
            recorder.gather(timestamps)?;
            recorder.deform(timestamps)?;
            recorder.step_debris(timestamps)?;
        }
        recorder.record(&renderer.images, self.first_target, self.targets, timestamps)?;
        Ok(Recorded(self))
    }
}

impl Recorded<'_> {
    /// Submits the frame to the GPU, without waiting for it.
    pub fn submit(self) -> Result<(), GpuError> {
        let Culled { renderer, targets, is_deferred, .. } = self.0;
        if is_deferred {
            return renderer.frames[LAST_SUBMITTED].deferred.commands.submit(targets);
        }
        let frame = &mut renderer.frames[0];
        frame.submitted_at = Instant::now();
        frame.main.commands.submit(targets)?;
        frame.number = renderer.submitted;
        renderer.debris_cache.submitted();
        renderer.submitted += 1;
        renderer.frames.rotate_left(1);
        Ok(())
    }
}
