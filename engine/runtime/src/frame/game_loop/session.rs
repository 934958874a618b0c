//! A run from start to end. `Session::frame` is the order of one frame.

use std::time::Duration;

use sightline_sim::tick::{MAX_PLAYERS, Pilot, Rules, Setup, Simulation};
use smallvec::SmallVec;

use super::cameras::Cameras;
use super::frame_renderer::FrameRenderer;
use super::input::{InputSystem, PlayMode, Timing};
use super::render_packet::StereoView;
use super::sound::SoundSystem;
use super::{host_ui, outputs};
use crate::backend::Backend;
use crate::frame::features::{Captions, Features};
use crate::frame::interface::host::{CaptureReason, Host};
use crate::frame::interface::platform::Platform;
use crate::frame::interface::presenter::Presenter;
use crate::frame::interface::run::{
    Display, GameFiles, HeadsetUse, Players, Run, RunError, Summary,
};
use crate::gpu::Gpu;
use crate::profile::{FrameStatistics, Profiler, Zone};
use crate::sound::SoundOutput;
use crate::window::WindowSize;
use crate::xr::{Headset, XrError};

struct Session<'a, P: Presenter> {
    /// `None` in a replay, which is never loaded again.
    setup: Option<Setup>,
    simulation: Simulation<P::Rules>,
    presenter: P,
    input: InputSystem,
    cameras: Cameras,
    /// `None` if the run is silent.
    sound: Option<SoundSystem>,
    /// `None` if the run never renders.
    renderer: Option<FrameRenderer>,
    backend: Box<dyn Backend>,
    headset: Option<Headset>,
    profiler: Profiler,
    /// The age of the head pose when the last frame was submitted.
    pose_age: Option<Duration>,
    platform: Platform,
    host: &'a mut dyn Host,
}

impl<P: Presenter> Session<'_, P> {
    /// The main loop.
    fn run(&mut self) -> Result<(), RunError> {
        loop {
            self.reload_rig();
            if self.host.has_changed_files() {
                self.reload_game()?;
            }
            self.compile_pipelines()?;
            self.wait()?;
            self.frame()?;
            self.present()?;
            self.end_frame()?;
            let is_closed =
                self.backend.is_closed() || self.headset.as_ref().is_some_and(Headset::is_over);
            if self.input.should_end_run() || self.simulation.is_over() || is_closed {
                break;
            }
        }
        if let Some(headset) = &mut self.headset {
            headset.request_exit()?;
        }
        Ok(())
    }

    /// One frame. Each step consumes the value that the step before it returned, so the compiler
    /// rejects any other order.
    fn frame(&mut self) -> Result<(), RunError> {
        let Self {
            simulation,
            presenter,
            input,
            cameras,
            sound,
            renderer,
            backend,
            headset,
            profiler,
            platform,
            host,
            ..
        } = self;
        let backend = &mut **backend;
        let rules_scale = simulation.rules().time_scale();

        // Read the devices. The host gets their input first, then the features, then the game.
        let pending = profiler.zone(Zone::Input, || {
            input.poll(backend, headset.as_mut())?;
            let mut context = input.host_context(cameras, P::ACTIONS);
            host_ui::update(*host, &mut context, backend, renderer.as_mut())?;
            input.dispatch(backend, headset.as_mut(), presenter, cameras, simulation)
        })?;

        if let Some(name) = input.requests.rig.take() {
            cameras.choose_rig(name);
            host.rig_chosen(name);
        }

        // Run the fixed ticks that are due, and interpolate between the last two.
        let ticked = profiler.zone(Zone::Simulate, || pending.simulate(&mut cameras.looks))?;
        let moment = profiler.zone(Zone::Interpolate, || ticked.interpolate());

        // Update the cameras from the interpolated state and this frame's look input.
        let time = input.time();
        let cued = profiler.zone(Zone::Cues, || cameras.publish_cues(presenter, &moment, *host));
        let cameras = profiler.camera_zone(|profiler| {
            cued.update(presenter, &moment, time, backend.size(), *host, profiler)
        })?;

        // Play this frame's sounds, as the cameras' listeners hear them.
        if let Some(sound) = sound {
            sound.render_until(time.end)?;
            let warning = profiler.zone(Zone::Sound, || {
                sound.update(presenter, &moment, cameras, input, rules_scale)
            });
            if let Some(warning) = warning.filter(|warning| platform.should_report(warning)) {
                host.warn(&warning);
            }
        }

        // Render to the window and the headset, whichever of them wants this frame.
        let Some(renderer) = renderer else { return Ok(()) };
        if let Some(headset) = headset {
            profiler.zone(Zone::XrWaitImage, || headset.acquire())?;
        }
        let mut targets = SmallVec::<[_; 2]>::from_iter(backend.target());
        let culled = profiler.zone(Zone::Cull, || -> Result<_, RunError> {
            renderer.packet.fill(presenter, &moment, cameras, input);
            let stereo =
                StereoView::late_latch(headset.as_mut(), presenter.play_space(), &moment.world())?;
            if let Some((stereo, headset)) = stereo.as_ref().zip(headset.as_ref()) {
                targets.extend(headset.target());
                cameras.report_head(&stereo.eyes, time, *host)?;
                if let Some(sound) = sound {
                    sound.headset_view = Some(stereo.eyes[0]);
                }
            }
            Ok(renderer.cull(&targets, cameras, stereo.as_ref(), time.frame)?)
        })?;
        if let Some(culled) = culled {
            let recorded = profiler.zone(Zone::Record, || culled.record())?;
            profiler.zone(Zone::Submit, || recorded.submit())?;
        }
        drop(targets);
        self.pose_age = self.headset.as_ref().and_then(Headset::pose_age);
        Ok(())
    }

    /// Blocks on the GPU and the display. This comes before input, to keep input latency low.
    fn wait(&mut self) -> Result<(), RunError> {
        let Self { input, renderer, backend, headset, profiler, .. } = self;
        profiler.zone(Zone::Wait, || {
            if let Some(renderer) = renderer {
                renderer.renderer.wait()?;
            }
            backend.wait(&mut input.devices)
        })?;
        if let Some(headset) = headset {
            let missed = profiler.zone(Zone::XrWaitFrame, || headset.wait_frame())?;
            for _ in 0..missed {
                profiler.zone(Zone::XrMissedFrame, || ());
            }
        }
        Ok(())
    }

    /// Gives the eyes to the headset before the window is drawn, so that they never wait for it.
    fn present(&mut self) -> Result<(), RunError> {
        let Self { input, renderer, backend, headset, profiler, .. } = self;
        if let Some(headset) = headset {
            profiler.zone(Zone::XrEndFrame, || headset.end_frame())?;
        }
        if let Some(renderer) = renderer.as_mut().filter(|it| it.is_spectator_pending) {
            profiler.zone(Zone::Spectator, || renderer.draw_spectator(backend.target()))?;
        }
        if backend.target().is_some() {
            profiler.zone(Zone::Present, || backend.present(&mut input.devices))?;
        }
        Ok(())
    }

    /// Does nothing except before the first frame, and after a change of the quality tier.
    fn compile_pipelines(&mut self) -> Result<(), RunError> {
        let Self { input, cameras, renderer, backend, headset, .. } = self;
        if let Some(renderer) = renderer.as_mut().filter(|it| !it.has_pipelines) {
            let has_views = !cameras.brains.is_empty() || headset.is_some();
            let devices = &mut input.devices;
            renderer.compile_pipelines(&mut **backend, headset.as_mut(), devices, has_views)?;
        }
        Ok(())
    }

    fn reload_rig(&mut self) {
        let messages = &mut self.input.features.messages;
        match self.host.changed_rig() {
            Some(Ok(rig)) => {
                self.cameras.swap_rig(rig);
                messages.set_error(None);
                // An inspector swaps the rig on every frame while a slider is dragged.
                if !self.input.controls.measure_stages {
                    messages.notify("Rig reloaded".to_owned());
                }
            }
            Some(Err(error)) => messages.set_error(Some(error)),
            None => {}
        }
        if let Some(comparison) = &mut self.cameras.comparison
            && let Some(changed) = self.host.changed_compared_rig()
        {
            messages.set_error(changed.map(|rig| comparison.brain.swap_rig(&rig)).err());
        }
    }

    /// Loads the game's files again. After an error in them, the game goes on as it was.
    fn reload_game(&mut self) -> Result<(), RunError> {
        let Some(setup) = &self.setup else { return Ok(()) };
        let mut resumed = setup.clone();
        self.presenter.resume(&self.simulation.moment(), &mut resumed);
        let rules = P::Rules::new(&resumed).or_else(|_| {
            // The edit may have taken away the floor where the player stood.
            resumed.spawn = setup.spawn;
            P::Rules::new(&resumed)
        });
        let loaded = rules.and_then(|rules| {
            let presenter = P::new(&resumed, &rules);
            if let Some(renderer) = &mut self.renderer {
                renderer.replace_scene(presenter.scene())?;
            }
            Ok((rules, presenter))
        });
        let messages = &mut self.input.features.messages;
        let (rules, presenter) = match loaded {
            Ok(loaded) => loaded,
            Err(error) => {
                let error = format!("{error}\nThe last good files stay in use.");
                self.host.warn(&error);
                messages.set_error(Some(error));
                return Ok(());
            }
        };
        messages.set_error(None);
        messages.notify("Reloaded".to_owned());
        if self.simulation.is_recording() {
            self.host
                .warn(&"the recording ends here, since the level or the character has changed");
        }
        self.presenter = presenter;
        Ok(self.simulation.replace_rules(rules)?)
    }

    /// Gives the host the frame's statistics, clips and screenshots.
    fn end_frame(&mut self) -> Result<(), RunError> {
        self.report_statistics();
        if let Some(renderer) = &mut self.renderer {
            renderer.set_quality(self.input.preferences.quality, self.presenter.scene())?;
        }
        if let Some(clip) = self.input.features.take_clip()
            && let Some(message) = self.host.clip(&clip)
        {
            self.input.features.messages.notify(message);
        }
        if std::mem::take(&mut self.input.pending.screenshot) {
            self.offer_screenshot(CaptureReason::Photo)?;
        }
        self.offer_screenshot(CaptureReason::Frame(self.input.time()))
    }

    fn report_statistics(&mut self) {
        let timings = self.renderer.as_ref().and_then(|renderer| renderer.renderer.timings());
        let new_timings = timings.filter(|timings| self.profiler.gpu_zones(timings));
        let (length, phases) = self.profiler.end_frame();
        let Some(renderer) = self.renderer.as_ref().filter(|renderer| renderer.has_rendered) else {
            return;
        };
        let statistics = FrameStatistics {
            length,
            phases,
            gpu: new_timings,
            stats: renderer.renderer.stats(),
            pipelines: renderer.renderer.pipeline_stats(),
            world_queries: self.profiler.world_queries(),
            views: renderer.renderer.view_count(),
            gpu_bytes: renderer.gpu.allocated_bytes(),
            size: self.backend.size(),
            quality: renderer.quality,
            device: renderer.gpu.info(),
            headset: self.headset.as_ref().map(Headset::progress),
            pose_age: self.pose_age,
        };
        self.profiler.plot(&statistics);
        self.host.statistics(&statistics);
    }

    fn offer_screenshot(&mut self, reason: CaptureReason) -> Result<(), RunError> {
        if self.host.wants_capture(reason)
            && let Some(renderer) = &mut self.renderer
        {
            let image =
                renderer.screenshot(self.backend.size(), &self.cameras, self.input.time().frame)?;
            if let Some(message) = self.host.capture(reason, &image).map_err(RunError::Host)? {
                self.input.features.messages.notify(message);
            }
        }
        Ok(())
    }
}

/// Plays the game that `P` presents.
pub(in crate::frame) fn play<P: Presenter>(
    run: Run,
    files: GameFiles,
    host: &mut dyn Host,
) -> Result<Summary, RunError> {
    let mut session = Session::<P>::start(run, files, host)?;
    let validation = gpu_of(&*session.backend, session.headset.as_ref()).map(Gpu::validation);
    // Losing the headset or the display ends the run normally, so that its files are complete.
    match session.run() {
        Ok(()) => {}
        Err(RunError::Xr(lost @ XrError::Lost(_))) => session.host.warn(&lost),
        Err(error) => {
            // Leave a readable profile. The first error is the one to report.
            session.profiler.finish().ok();
            return Err(error);
        }
    }
    if session.backend.is_display_lost() {
        session.host.warn(&"the connection to the display was lost, so the run has ended");
    }
    let mut summary = session.finish()?;
    // The validation layer reports leaks when the device is destroyed, so count its errors last.
    if let Some(validation) = validation {
        summary.validation_errors = validation.count();
        summary.validation_messages = validation.messages();
    }
    Ok(summary)
}

fn gpu_of<'a>(backend: &'a dyn Backend, headset: Option<&'a Headset>) -> Option<&'a Gpu> {
    headset.map(Headset::gpu).or(backend.gpu())
}

impl<'a, P: Presenter> Session<'a, P> {
    /// Checks everything that the user supplied before it opens a window.
    fn start(run: Run, files: GameFiles, host: &'a mut dyn Host) -> Result<Self, RunError> {
        let players = run.setup.players;
        if !(1..=MAX_PLAYERS).contains(&players) {
            return Err(RunError::Setup(
                format!("a match has from 1 to {MAX_PLAYERS} players, not {players}").into(),
            ));
        }
        let (pilot, mode) = match run.players {
            Players::People => (Pilot::People, PlayMode::Players),
            Players::Bots => (Pilot::bots::<P::Bot>(), PlayMode::Demo),
            Players::Replay(recording) => {
                let replay = recording.read()?;
                if let Some(line) = replay.cut_at_line() {
                    host.warn(&format_args!(
                        "the recording breaks off at line {line}, so the replay ends there"
                    ));
                }
                (Pilot::Replay(replay), PlayMode::Replay)
            }
        };
        let rules = P::Rules::new(&run.setup).map_err(RunError::Setup)?;
        let presenter = P::new(&run.setup, &rules);
        let mut simulation = Simulation::new(rules, players, pilot);
        if let Some(recorder) = run.recorder {
            simulation.record(recorder);
        }
        if run.ends_at_outcome {
            simulation.halt_at_outcome();
        }
        simulation.skip(run.skipped)?;
        let brains = presenter.brains(players);
        let captions = Captions::new(files.captions, brains).map_err(RunError::Captions)?;

        let is_real_time =
            matches!(run.display, Display::Window { .. }) || run.headset != HeadsetUse::Never;
        let sound = match run.sound {
            SoundOutput::Device if !is_real_time => None,
            output => SoundSystem::start(output, files.sounds)?,
        };

        // A headless demo or replay must be repeatable, so it ignores any connected gamepad.
        let reads_pads = mode == PlayMode::Players || matches!(run.display, Display::Window { .. });
        let size = WindowSize { size: run.size, is_logical: run.scales_with_desktop };
        let (backend, headset) =
            outputs::open(run.display, run.headset, &run.gpu, size, &run.platform, host)?;
        let quality = run.preferences.quality;
        let renderer = gpu_of(&*backend, headset.as_ref())
            .map(|gpu| FrameRenderer::new(gpu, quality, headset.is_some(), presenter.scene()))
            .transpose()?;
        let mut devices = run.platform.take_devices();
        if reads_pads && let Err(error) = devices.open_pads() {
            host.warn(&error);
        }
        let mut devices = devices.reassigned(players, &run.seating);
        devices.set_bindings(run.preferences.bindings.iter());
        let features = Features::new(headset.is_some());
        let timing =
            Timing { run_length: run.length.unwrap_or(Duration::MAX), steady_fps: run.steady_fps };
        Ok(Self {
            setup: (mode != PlayMode::Replay).then_some(run.setup),
            simulation,
            input: InputSystem::new(devices, features, mode, timing, run.preferences, run.controls),
            cameras: Cameras::new(run.rig, players, brains, captions, headset.is_some())
                .comparing(run.compared),
            presenter,
            sound,
            renderer,
            backend,
            headset,
            profiler: Profiler::new(run.profile),
            pose_age: None,
            platform: run.platform,
            host,
        })
    }

    fn finish(mut self) -> Result<Summary, RunError> {
        self.simulation.finish_recording()?;
        self.sound.take().map_or(Ok(()), SoundSystem::finish)?;
        if let Some(FrameRenderer { renderer, .. }) = &mut self.renderer {
            renderer.finish()?;
            if let Some(timings) = renderer.timings() {
                self.profiler.gpu_zones(timings);
            }
        }
        self.profiler.finish().map_err(RunError::Profile)?;
        let time = self.input.time();
        self.offer_screenshot(CaptureReason::End(time))?;
        self.platform.return_devices(self.input.devices);
        Ok(Summary {
            frames: time.frame + 1,
            ticks: self.simulation.ticks(),
            length: time.end,
            dropped: self.simulation.dropped(),
            outcome: self.simulation.first_outcome(),
            state_hash: self.simulation.state_hash(),
            water: self.simulation.rules().water(),
            validation_errors: 0,
            validation_messages: Vec::new(),
            pipelines: self.renderer.map(|it| it.renderer.pipeline_stats()).unwrap_or_default(),
            findings: self.cameras.live_audit.map(|audit| audit.findings()),
            is_closed: self.backend.is_closed(),
            is_display_lost: self.backend.is_display_lost(),
            xr: self.headset.as_ref().map(Headset::summary),
        })
    }
}
