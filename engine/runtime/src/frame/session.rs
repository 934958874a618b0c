//! A run from start to end, and the one frame that it repeats.

use std::time::Duration;

use sightline_sim::tick::{MAX_PLAYERS, Pilot, Rules, Simulation};
use smallvec::SmallVec;

use super::cameras::Cameras;
use super::console::Platform;
use super::host::{CaptureReason, Host};
use super::painter::Painter;
use super::presenter::Presenter;
use super::run::{Display, Players, Run, RunError, Summary};
use super::seats::{Audience, Seats, Timing};
use super::sheet::Stereo;
use super::{operator, outlets};
use crate::backend::Backend;
use crate::gpu::{Gpu, GpuError};
use crate::profile::{FrameStatistics, Profiler, Zone};
use crate::xr::{Headset, XrError};

struct Session<'a, P: Presenter> {
    simulation: Simulation<P::Rules>,
    presenter: P,
    seats: Seats,
    cameras: Cameras,
    /// There is none when nothing is ever drawn.
    painter: Option<Painter>,
    backend: Box<dyn Backend>,
    headset: Option<Headset>,
    profiler: Profiler,
    /// How old the head was when the latest frame was submitted.
    pose_age: Option<Duration>,
    console: Platform,
    host: &'a mut dyn Host,
}

impl<P: Presenter> Session<'_, P> {
    /// One frame. Each step takes what the one before it gave, so they cannot be reordered.
    fn frame(&mut self) -> Result<(), RunError> {
        self.wait()?;
        let Self {
            simulation,
            presenter,
            seats,
            cameras,
            painter,
            backend,
            headset,
            profiler,
            host,
            ..
        } = self;
        let input = profiler.zone(Zone::Input, || {
            seats.poll(&mut **backend, headset.as_mut())?;
            let renderer = painter.as_mut().map(|painter| &mut painter.renderer);
            operator::operate(
                *host,
                &mut seats.booth(cameras, P::ACTIONS),
                &mut **backend,
                renderer,
            )?;
            seats.command(&mut **backend, headset.as_mut(), presenter, cameras, simulation)
        })?;
        let ticked = profiler.zone(Zone::Simulate, || input.simulate(&mut cameras.looks))?;
        let moment = profiler.zone(Zone::Interpolate, || ticked.interpolate());
        let cued = profiler.zone(Zone::Cues, || cameras.cue(presenter, &moment));
        let (time, size) = (seats.time(), backend.size());
        let cameras =
            profiler.zone(Zone::Camera, || cued.update(presenter, &moment, time, size, *host))?;

        let Some(painter) = painter else { return Ok(()) };
        if let Some(headset) = headset {
            profiler.zone(Zone::XrWaitImage, || headset.acquire())?;
        }
        let mut targets = SmallVec::<[_; 2]>::from_iter(backend.target());
        let culled = profiler.zone(Zone::Cull, || -> Result<_, RunError> {
            painter.sheet.fill(presenter, &moment, cameras, seats);
            let stereo = Stereo::latch(headset.as_mut(), presenter.play_space(), &moment.world())?;
            if let Some((stereo, headset)) = stereo.as_ref().zip(headset.as_ref()) {
                targets.extend(headset.target());
                cameras.report_head(&stereo.eyes, time, *host)?;
            }
            Ok(painter.cull(&targets, cameras, stereo.as_ref())?)
        })?;
        if let Some(culled) = culled {
            let recorded = profiler.zone(Zone::Record, || culled.record())?;
            profiler.zone(Zone::Submit, || recorded.submit())?;
        }
        drop(targets);
        self.pose_age = self.headset.as_ref().and_then(Headset::pose_age);
        self.present()
    }

    fn wait(&mut self) -> Result<(), RunError> {
        let Self { seats, painter, backend, headset, profiler, .. } = self;
        profiler.zone(Zone::Wait, || {
            painter.as_mut().map_or(Ok(()), |painter| painter.renderer.wait())?;
            backend.wait(&mut seats.devices)
        })?;
        if let Some(headset) = headset {
            let missed = profiler.zone(Zone::XrWaitFrame, || headset.wait_frame())?;
            (0..missed).for_each(|_| profiler.zone(Zone::XrMissedFrame, || ()));
        }
        Ok(())
    }

    /// The headset comes first, so that a slow window cannot make it late.
    fn present(&mut self) -> Result<(), RunError> {
        let Self { seats, backend, headset, profiler, .. } = self;
        if let Some(headset) = headset {
            profiler.zone(Zone::XrEndFrame, || headset.end_frame())?;
        }
        if backend.target().is_some() {
            profiler.zone(Zone::Present, || backend.present(&mut seats.devices))?;
        }
        Ok(())
    }
}

/// Plays the game that `P` presents.
pub(super) fn play<P: Presenter>(run: Run, host: &mut dyn Host) -> Result<Summary, RunError> {
    let mut session = Session::<P>::start(run, host)?;
    let validation = device(&*session.backend, session.headset.as_ref()).map(Gpu::validation);
    match session.run() {
        // What was played is still worth keeping, as it is when a window is closed.
        Err(RunError::Xr(lost @ XrError::Lost(_))) => session.host.warn(&lost),
        other => other?,
    }
    let mut summary = session.finish()?;
    // Counted last, since destroying the device is when leaks are reported.
    summary.validation_errors = validation.map_or(0, |validation| validation.count());
    Ok(summary)
}

fn device<'a>(backend: &'a dyn Backend, headset: Option<&'a Headset>) -> Option<&'a Gpu> {
    headset.map(Headset::gpu).or(backend.gpu())
}

impl<'a, P: Presenter> Session<'a, P> {
    /// Whatever the user may have got wrong is tried before a window opens.
    fn start(run: Run, host: &'a mut dyn Host) -> Result<Self, RunError> {
        let players = run.setup.players;
        if !(1..=MAX_PLAYERS).contains(&players) {
            return Err(RunError::Setup(
                format!("a match has from 1 to {MAX_PLAYERS} players, not {players}").into(),
            ));
        }
        let (pilot, audience) = match run.players {
            Players::People => (Pilot::People, Audience::Plays),
            Players::Bots => (Pilot::bots::<P::Bot>(), Audience::WatchesBots),
            Players::Replay(recording) => {
                let replay = recording.read()?;
                if let Some(line) = replay.cut_at_line() {
                    host.warn(&format_args!(
                        "the recording breaks off at line {line}, and plays up to there"
                    ));
                }
                (Pilot::Replay(replay), Audience::WatchesReplay)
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

        // A headless demo or replay must not depend on a pad that somebody left on the desk.
        let reads_pads =
            audience == Audience::Plays || matches!(run.display, Display::Window { .. });
        let (backend, headset) =
            outlets::open(run.display, run.headset, &run.gpu, run.size, &run.console, host)?;
        let painter = device(&*backend, headset.as_ref())
            .map(|gpu| Painter::new(gpu, run.preferences.quality, presenter.scene()))
            .transpose()?;
        let mut devices = run.console.take_devices();
        if reads_pads && let Err(error) = devices.open_pads() {
            host.warn(&error);
        }
        let mut devices = devices.reseated(players, &run.seating);
        devices.set_bindings(run.preferences.bindings.iter());
        let timing =
            Timing { length: run.length.unwrap_or(Duration::MAX), steady_fps: run.steady_fps };
        Ok(Self {
            simulation,
            seats: Seats::new(devices, audience, timing, run.preferences),
            cameras: Cameras::new(run.rig, players, presenter.brains(players), headset.is_some()),
            presenter,
            painter,
            backend,
            headset,
            profiler: Profiler::new(run.profile),
            pose_age: None,
            console: run.console,
            host,
        })
    }

    fn run(&mut self) -> Result<(), RunError> {
        loop {
            self.reload_rig();
            self.frame()?;
            self.end_frame()?;
            let is_closed =
                self.backend.is_closed() || self.headset.as_ref().is_some_and(Headset::is_over);
            if self.seats.are_done() || self.simulation.is_over() || is_closed {
                return Ok(self.headset.as_mut().map_or(Ok(()), Headset::leave)?);
            }
        }
    }

    fn reload_rig(&mut self) {
        match self.host.changed_rig() {
            Some(Ok(rig)) => {
                self.cameras.swap_rig(rig);
                self.seats.overlay.set_error(None);
                if !self.seats.controls.measures {
                    // Whoever is measuring has the rig in front of them, and may be turning it.
                    self.seats.overlay.notify("Rig reloaded".to_owned());
                }
            }
            Some(Err(error)) => self.seats.overlay.set_error(Some(error)),
            None => {}
        }
    }

    fn end_frame(&mut self) -> Result<(), RunError> {
        self.report_figures();
        if let Some(painter) = &mut self.painter {
            painter.set_quality(self.seats.preferences.quality, self.presenter.scene())?;
        }
        if let Some(notice) = self.seats.photo.clip.take().and_then(|clip| self.host.clip(&clip)) {
            self.seats.overlay.notify(notice);
        }
        if std::mem::take(&mut self.seats.requests.photo) {
            self.offer_picture(CaptureReason::Photo)?;
        }
        self.offer_picture(CaptureReason::Frame(self.seats.time()))
    }

    fn report_figures(&mut self) {
        let timings = self.painter.as_ref().and_then(|painter| painter.renderer.timings());
        let gpu = timings.filter(|timings| self.profiler.gpu_zones(timings));
        let (length, phases) = self.profiler.end_frame();
        let Some(painter) = self.painter.as_ref().filter(|it| it.has_drawn()) else { return };
        let figures = FrameStatistics {
            length,
            phases,
            gpu,
            stats: painter.renderer.stats(),
            views: painter.renderer.views(),
            gpu_bytes: painter.gpu.allocated_bytes(),
            size: self.backend.size(),
            quality: painter.quality,
            device: painter.gpu.info(),
            headset: self.headset.as_ref().map(Headset::progress),
            pose_age: self.pose_age,
        };
        self.profiler.plot(&figures);
        self.host.figures(&figures);
    }

    fn offer_picture(&mut self, occasion: CaptureReason) -> Result<(), RunError> {
        let Some(painter) = self.painter.as_mut().filter(|_| self.host.wants_picture(occasion))
        else {
            return Ok(());
        };
        let picture = painter.picture(self.backend.size(), &self.cameras)?;
        if let Some(notice) = self.host.picture(occasion, &picture).map_err(RunError::Host)? {
            self.seats.overlay.notify(notice);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Summary, RunError> {
        self.simulation.finish_recording()?;
        self.painter.as_mut().map_or(Ok::<_, GpuError>(()), |painter| painter.renderer.finish())?;
        if let Some(timings) = self.painter.as_ref().and_then(|it| it.renderer.timings()) {
            self.profiler.gpu_zones(timings);
        }
        self.profiler.finish().map_err(RunError::Profile)?;
        let time = self.seats.time();
        self.offer_picture(CaptureReason::End(time))?;
        self.console.keep(self.seats.devices);
        Ok(Summary {
            frames: time.frame + 1,
            ticks: self.simulation.ticks(),
            length: time.end,
            dropped: self.simulation.dropped(),
            outcome: self.simulation.first_outcome(),
            state_hash: self.simulation.state_hash(),
            validation_errors: 0,
            is_closed: self.backend.is_closed(),
            xr: self.headset.as_ref().map(Headset::summary),
        })
    }
}
