//! Makes every pipeline that a scene can need before it is drawn, on all cores.
//!
//! The list does not come from playing the game. It is every combination that the passes can ask
//! for, given the scene's materials, the settings and the targets, so no draw list or camera can
//! need another. A pass that gains a feature must add it here, or its pipelines count as late.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use ash::vk::Format;
use fnv::FnvHashSet;
use sightline_shaders::{Feature, Features};

use super::gpu_scene::GpuScene;
use super::passes::{MASK_FORMAT, MOTION_FORMAT, SHADOW_FORMAT, SceneFormat, mesh_features};
use super::pipelines::{PipelineKey, Program};
use super::plan::Shading;
use super::quality::Settings;
use super::renderer::Renderer;
use crate::gpu::{AttachmentFormats, Gpu, GpuError, TargetFormat};

/// Progress is reported this often. A load that is shorter shows nothing, and so does not flash.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

impl Renderer {
    /// Makes every pipeline that frames of the loaded scene can need on `targets`, and saves the
    /// pipeline cache. Without this, a frame stalls for each pipeline that it is the first to use.
    pub fn compile_pipelines(&mut self, targets: &[TargetFormat]) -> Result<(), GpuError> {
        self.compile_with_progress(targets, true, |_, _| Ok(true))
    }

    /// The same, but without `has_views` it makes only those of HUDs and menus.
    ///
    /// `show` gets the fraction that is done, and may draw a frame with no views. It returns whether
    /// to go on.
    pub(crate) fn compile_with_progress(
        &mut self,
        targets: &[TargetFormat],
        has_views: bool,
        mut show: impl FnMut(&mut Self, f32) -> Result<bool, GpuError>,
    ) -> Result<(), GpuError> {
        let start = Instant::now();
        let mut needed =
            Needed { gpu: &self.gpu, settings: &self.settings, keys: FnvHashSet::default() };
        for &target in targets {
            needed.add_target(target, has_views.then_some(&self.gpu_scene));
        }
        let mut keys = Vec::from_iter(needed.keys);
        keys.retain(|key| !self.pipelines.made.contains_key(key));
        // The meshes take longest. Starting with them keeps every core busy until the end.
        keys.sort_by_key(|key| key.program != Program::Mesh);

        let compiler = self.pipelines.compiler.clone();
        // The progress display draws with these.
        for key in keys.extract_if(.., |key| key.program == Program::Hud) {
            self.pipelines.add_ahead(key, compiler.compile(key)?);
        }
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            // Returning drops the receiver, which stops each worker after its current pipeline.
            let (sender, receiver) = mpsc::channel();
            let cores = thread::available_parallelism().map_or(1, usize::from);
            for sender in vec![sender; cores.min(keys.len())] {
                let (keys, next, compiler) = (&keys, &next, &compiler);
                scope.spawn(move || {
                    while let Some(&key) = keys.get(next.fetch_add(1, Ordering::Relaxed))
                        && sender.send((key, compiler.compile(key))).is_ok()
                    {}
                });
            }
            let mut done = 0;
            let mut shown = Instant::now();
            loop {
                match receiver.recv_timeout(PROGRESS_INTERVAL.saturating_sub(shown.elapsed())) {
                    Ok((key, compiled)) => {
                        self.pipelines.add_ahead(key, compiled?);
                        done += 1;
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        if !show(self, done as f32 / keys.len() as f32)? {
                            return Ok(());
                        }
                        shown = Instant::now();
                    }
                    Err(RecvTimeoutError::Disconnected) => return Ok::<_, GpuError>(()),
                }
            }
        })?;
        compiler.cache.save();
        self.pipelines.stats.ahead_time += start.elapsed();
        Ok(())
    }
}

/// Lists pipelines, in the order of the passes.
struct Needed<'a> {
    gpu: &'a Gpu,
    settings: &'a Settings,
    keys: FnvHashSet<PipelineKey>,
}

impl Needed<'_> {
    fn add_target(&mut self, target: TargetFormat, scene: Option<&GpuScene>) {
        let Settings { bloom_levels, ssao, fxaa, .. } = *self.settings;
        let encoding = Features::default().with(Feature::SRGB_TARGET, target.encodes_srgb());
        for &view_mask in self.gpu.view_masks(target.layers) {
            let output = color_only(target.color, view_mask);
            if let Some(scene) = scene {
                self.add_shadows(scene);
                self.add_scene(scene, view_mask);
                self.add_post(view_mask);
                let effects = [
                    (Feature::BLOOM, bloom_levels > 0),
                    (Feature::SSAO, ssao),
                    (Feature::FXAA, fxaa),
                ];
                for features in combinations(effects) {
                    self.add(Program::Composite, features | encoding, output);
                }
            }
            self.add(Program::Hud, encoding, output);
            if view_mask == 0 {
                self.add(Program::Ui, encoding, output);
            }
        }
    }

    fn add_shadows(&mut self, scene: &GpuScene) {
        let formats = AttachmentFormats { depth: SHADOW_FORMAT, samples: 1, ..Default::default() };
        self.add(Program::Shadow, Features::default(), formats);
        if scene.materials.list.iter().any(|material| material.features.has(Feature::MASKED)) {
            self.add(Program::MaskedShadow, Features::default(), formats);
        }
    }

    fn add_scene(&mut self, scene: &GpuScene, view_mask: u32) {
        let SceneFormat { color, samples } = SceneFormat::new(self.gpu, self.settings);
        let formats =
            AttachmentFormats { color, depth: self.gpu.depth_format(), samples, view_mask };
        for material in &scene.materials.list {
            for shading in Shading::ALL {
                let features = mesh_features(material.features, self.settings, shading);
                self.add(Program::Mesh, features, formats);
            }
        }
        for features in combinations([(Feature::BASE_MAP, true), (Feature::STARS, true)]) {
            self.add(Program::Sky, features, formats);
        }
        for program in [Program::Debris, Program::Particle, Program::Line] {
            self.add(program, Features::default(), formats);
        }
        self.keys.extend([Program::Gather, Program::Shatter].map(PipelineKey::compute));
        if !scene.deformers.by_mesh.is_empty() {
            self.keys.insert(PipelineKey::compute(Program::Deform));
        }
        if self.settings.motion_blur && view_mask == 0 {
            for program in [Program::MeshMotion, Program::DebrisMotion] {
                self.add(program, Features::default(), color_only(MOTION_FORMAT, 0));
            }
        }
    }

    fn add_post(&mut self, view_mask: u32) {
        let settings = self.settings;
        let hdr = SceneFormat::new(self.gpu, settings).color;
        let features = Features::default().with(Feature::FILTER, settings.filter);
        for (program, format, is_possible) in [
            (Program::Ssao, MASK_FORMAT, settings.ssao),
            (Program::Downsample, MASK_FORMAT, settings.ssao),
            (Program::NearBlur, MASK_FORMAT, view_mask == 0),
            (Program::DepthOfField, hdr, view_mask == 0),
            (Program::MotionBlur, hdr, view_mask == 0 && settings.motion_blur),
            (Program::Downsample, hdr, settings.bloom_levels > 0),
            (Program::Upsample, hdr, settings.bloom_levels > 1),
        ] {
            if is_possible {
                self.add(program, features, color_only(format, view_mask));
            }
        }
    }

    fn add(&mut self, program: Program, features: Features, formats: AttachmentFormats) {
        self.keys.insert(PipelineKey::new(program, features, formats));
    }
}

fn color_only(color: Format, view_mask: u32) -> AttachmentFormats {
    AttachmentFormats { color, depth: Format::UNDEFINED, samples: 1, view_mask }
}

/// Every subset of the flags that are possible. Some subsets repeat.
fn combinations<const N: usize>(flags: [(Feature, bool); N]) -> impl Iterator<Item = Features> {
    (0..1_u32 << N).map(move |chosen| {
        (0..).zip(flags).fold(Features::default(), |features, (bit, (flag, is_possible))| {
            features.with(flag, is_possible && chosen >> bit & 1 == 1)
        })
    })
}
