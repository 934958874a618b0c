//! The renderer, and the three steps of its frame.

use egui::{ClippedPrimitive, TexturesDelta};
use glam::Vec3;
use sightline_sim::scene::{DrawList, Scene};

use super::clouds::Clouds;
use super::panels::Panels;
use super::passes::{Recorder, ViewImages};
use super::pipelines::Pipelines;
use super::plan::{FramePlan, FrameStats, Request};
use super::quality::{Quality, Settings};
use super::slot::Slot;
use super::stock::{Fixtures, Stock};
use super::view::RenderView;
use crate::gpu::{FRAMES_IN_FLIGHT, Gpu, GpuError, GpuTimings, Target};
use crate::ui::Hud;

/// Draws a [`Scene`] and a [`DrawList`] through up to eight views: [`cull`](Self::cull), then
/// [`record`](Culled::record), then [`submit`](Recorded::submit).
pub struct Renderer {
    /// The next frame's comes first. The slots are dropped, and so waited for, before all below.
    slots: Vec<Slot>,
    /// One for each view.
    images: Vec<ViewImages>,
    /// Images that frames before the given one may still be using.
    retired: Vec<(u64, ViewImages)>,
    clouds: Clouds,
    panels: Panels,
    stock: Stock,
    fixtures: Fixtures,
    pipelines: Pipelines,
    plan: FramePlan,
    settings: Settings,
    submitted: u64,
    stats: FrameStats,
    timings: Option<GpuTimings>,
    gpu: Gpu,
}

/// A frame whose views know what they draw.
#[must_use = "nothing is drawn until the frame is recorded and submitted"]
pub struct Culled<'a> {
    renderer: &'a mut Renderer,
    targets: &'a [Target<'a>],
}

/// A frame whose commands are ready.
#[must_use = "nothing is drawn until the frame is submitted"]
pub struct Recorded<'a>(Culled<'a>);

impl Renderer {
    /// A renderer with an empty scene. `quality` is a [`Quality`], or [`Settings`].
    pub fn new(gpu: &Gpu, quality: impl Into<Settings>) -> Result<Self, GpuError> {
        let settings = quality.into().within_limits();
        let pipelines = Pipelines::new(gpu)?;
        Ok(Self {
            slots: (0..FRAMES_IN_FLIGHT)
                .map(|_| Slot::new(gpu, &pipelines))
                .collect::<Result<_, _>>()?,
            images: Vec::new(),
            retired: Vec::new(),
            clouds: Clouds::default(),
            panels: Panels::default(),
            stock: Stock::upload(gpu, &pipelines.texture_set, &Scene::default(), 1)?,
            fixtures: Fixtures::new(gpu)?,
            pipelines,
            plan: FramePlan::default(),
            settings,
            submitted: 0,
            stats: FrameStats::default(),
            timings: None,
            gpu: gpu.clone(),
        })
    }

    /// Uploads a scene in place of the last. If it is refused, the last one stays.
    pub fn load_scene(&mut self, scene: &Scene) -> Result<(), GpuError> {
        let stock =
            Stock::upload(&self.gpu, &self.pipelines.texture_set, scene, self.settings.anisotropy)?;
        let instances = self.plan.instances.succeeded_by(&scene.instances, &stock)?;
        self.fixtures.prepare_for(&self.gpu, &scene.environment)?;
        self.finish()?;
        (self.stock, self.plan) = (stock, FramePlan::with_instances(instances));
        Ok(())
    }

    /// Blocks until the GPU is ready for another frame. Recording does so anyway; calling this
    /// first lets a profiler tell waiting from working.
    pub fn wait(&mut self) -> Result<(), GpuError> {
        self.wait_for(0)
    }

    /// Blocks until every submitted frame has finished.
    pub fn finish(&mut self) -> Result<(), GpuError> {
        (0..self.slots.len()).try_for_each(|slot| self.wait_for(slot))
    }

    /// Works out what each view draws. `overlay` goes over all the panes of the first target, and
    /// whatever no pane covers is black.
    pub fn cull<'a>(
        &'a mut self,
        targets: &'a [Target<'a>],
        list: &DrawList,
        views: &[RenderView<'_>],
        overlay: Option<&Hud>,
    ) -> Result<Culled<'a>, GpuError> {
        let (gpu, settings, stock) = (&self.gpu, &self.settings, &self.stock);
        self.plan.refill(&Request { gpu, settings, stock, targets, list, views, overlay })?;
        Ok(Culled { renderer: self, targets })
    }

    /// What the last recorded frame drew.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// The GPU's times for the newest frame that has been waited for.
    pub fn timings(&self) -> Option<&GpuTimings> {
        self.timings.as_ref()
    }

    /// Where each piece of the last submitted frame's debris was drawn, from its origin. It waits for
    /// the GPU, so it is for tests and tools: no frame reads anything back.
    pub fn read_debris(&mut self) -> Result<Vec<Vec<Vec3>>, GpuError> {
        self.finish()?;
        self.clouds.read_back()
    }

    /// How many views the last frame had.
    pub(crate) fn views(&self) -> usize {
        self.plan.views.len()
    }

    /// Sets what goes over the first target from now on.
    pub(crate) fn show_panels(&mut self, primitives: &[ClippedPrimitive], pixels_per_point: f32) {
        self.panels.refill(primitives, pixels_per_point);
    }

    /// Takes the changes to the panels' pictures. They are rare, so it simply waits for the GPU.
    pub(crate) fn repaint_panels(&mut self, changes: &mut TexturesDelta) -> Result<(), GpuError> {
        let (set, free) = (std::mem::take(&mut changes.set), std::mem::take(&mut changes.free));
        if !(set.is_empty() && free.is_empty()) {
            self.finish()?;
        }
        set.iter().try_for_each(|(id, parts)| self.panels.repaint(&self.gpu, *id, parts))?;
        self.panels.pictures.retain(|id, _| !free.contains(id));
        Ok(())
    }

    /// Goes on with other settings, and the same scene.
    pub(crate) fn reconfigure(&mut self, quality: Quality, scene: &Scene) -> Result<(), GpuError> {
        self.finish()?;
        (self.settings, self.images, self.clouds) = (quality.into(), Vec::new(), Clouds::default());
        self.load_scene(scene)
    }

    fn wait_for(&mut self, slot: usize) -> Result<(), GpuError> {
        let slot = &mut self.slots[slot];
        if slot.commands.wait()? {
            let timings = self.timings.get_or_insert_default();
            timings.frame = slot.frame;
            slot.timestamps.read(&mut timings.passes)?;
            self.retired.retain(|&(replaced_in, _)| replaced_in > slot.frame + 1);
        }
        Ok(())
    }

    fn fit_images(&mut self) -> Result<(), GpuError> {
        for (index, view) in self.plan.views.iter().enumerate() {
            let fresh =
                ViewImages::replacement(self.images.get(index), &self.gpu, &self.settings, view)?;
            match (fresh, self.images.get_mut(index)) {
                (Some(fresh), Some(old)) => {
                    self.retired.push((self.submitted, std::mem::replace(old, fresh)))
                }
                (fresh, _) => self.images.extend(fresh),
            }
        }
        Ok(())
    }
}

impl<'a> Culled<'a> {
    /// Uploads the frame's data, once for all views, and records its passes.
    pub fn record(self) -> Result<Recorded<'a>, GpuError> {
        let renderer = &mut *self.renderer;
        renderer.wait()?;
        renderer.fit_images()?;
        let Renderer {
            slots,
            images,
            stock,
            fixtures,
            pipelines,
            plan,
            settings,
            gpu,
            clouds,
            panels,
            ..
        } = renderer;
        fixtures.prepare_for(gpu, &plan.environment)?;
        clouds.prepare(&plan.debris, renderer.submitted, gpu, pipelines, settings)?;

        let Slot { commands, timestamps, view_sets, input_sets, streams, .. } = &mut slots[0];
        commands.begin()?;
        view_sets.reset()?;
        input_sets.begin_frame()?;
        timestamps.begin_frame(commands);
        renderer.stats = plan.stats(streams.upload(gpu, plan, panels)?);
        (renderer.stats.debris_pieces, renderer.stats.debris_bytes) = clouds.stats();
        let mut recorder = Recorder {
            commands,
            view_sets,
            input_sets,
            streams,
            pipelines,
            fixtures,
            stock,
            settings,
            plan,
            clouds,
            panels,
        };
        recorder.record(images, self.targets, timestamps)?;
        Ok(Recorded(self))
    }
}

impl Recorded<'_> {
    /// Hands the frame to the GPU, and does not wait for it.
    pub fn submit(self) -> Result<(), GpuError> {
        let Culled { renderer, targets } = self.0;
        renderer.slots[0].commands.submit(targets)?;
        renderer.slots[0].frame = renderer.submitted;
        renderer.clouds.submitted();
        renderer.submitted += 1;
        renderer.slots.rotate_left(1);
        Ok(())
    }
}
