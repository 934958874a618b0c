//! The frame's `input` step: devices in; commands, look input and the frame's time out.

use std::time::Duration;

use sightline_camera::Look;
use sightline_sim::tick::{Input, RecordingError, Rules, Simulation, Ticked, frame_end};

use super::booth::{Grab, HostContext, Overlays, RunCommand, RunControls};
use super::cameras::Cameras;
use super::overlay::Overlay;
use super::photo::Photo;
use super::preferences::{HeadsetLink, Preferences};
use super::presenter::{Presenter, Seat};
use super::requests::Requests;
use super::run::RunError;
use super::time::FrameTime;
use super::visit::{Purpose, Visit};
use crate::backend::{Backend, Showing};
use crate::input::{Action, Bindings, Device, Devices};
use crate::xr::Headset;

/// The players' side of the frame loop.
pub(super) struct Seats {
    pub(super) devices: Devices,
    pub(super) overlay: Overlay,
    pub(super) requests: Requests,
    pub(super) photo: Photo,
    pub(super) controls: RunControls,
    pub(super) preferences: Preferences,
    headset_link: HeadsetLink,
    /// The latest frame, once there has been one.
    time: Option<FrameTime>,
    timing: Timing,
    audience: Audience,
    /// The host had all the input at the start of this frame, whatever it has by now.
    was_grabbed: bool,
    /// The player has taken their headset off, or is in its own menu.
    is_away: bool,
    is_leaving: bool,
}

/// How long a run is, and its frames.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub(super) length: Duration,
    pub(super) steady_fps: Option<f64>,
}

/// Whether the people at the devices play or watch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    Plays,
    WatchesBots,
    WatchesReplay,
}

impl Seats {
    pub(super) fn new(
        devices: Devices,
        audience: Audience,
        timing: Timing,
        preferences: Preferences,
    ) -> Self {
        Self {
            devices,
            overlay: Overlay::default(),
            requests: Requests::default(),
            photo: Photo::default(),
            controls: RunControls::default(),
            preferences,
            headset_link: HeadsetLink::default(),
            time: None,
            timing,
            audience,
            was_grabbed: false,
            is_away: false,
            is_leaving: false,
        }
    }

    pub(super) fn time(&self) -> FrameTime {
        self.time.unwrap_or_default()
    }

    /// Whether the run has had its length, or a player has chosen to leave.
    pub(super) fn are_done(&self) -> bool {
        self.is_leaving || self.time().end >= self.timing.length
    }

    /// What `player` holds. Nobody needs a device to watch, nor for a view that is shared.
    pub(super) fn device_of(&self, player: Option<usize>) -> Device {
        let player = player.filter(|_| self.audience == Audience::Plays).unwrap_or(0);
        self.devices.players()[player].device()
    }

    pub(super) fn overlays(&self) -> Overlays {
        if self.overlay.shows_debug() { Overlays::SHAPES } else { self.controls.overlays }
    }

    fn time_scale(&self) -> f64 {
        let stands = self.controls.paused || self.is_away || self.photo.player.is_some();
        let scale = self.requests.time_scale() * self.controls.time_scale;
        if stands || scale.is_nan() { 0.0 } else { scale.clamp(0.0, Requests::MAX_TIME_SCALE) }
    }

    /// The first part of the frame's `input` step: reads the devices and the clock.
    pub(super) fn poll(
        &mut self,
        backend: &mut dyn Backend,
        headset: Option<&mut Headset>,
    ) -> Result<(), RunError> {
        let (start, mut end) = (self.time().end, backend.poll(&mut self.devices));
        let frame = self.time.map_or(0, |last| last.frame + 1);
        end = self.timing.steady_fps.map_or(end, |fps| frame_end(frame, fps));
        if let Some(headset) = headset {
            self.devices.set_tracking(headset.track()?);
            (end, self.is_away) = (headset.clock(), !headset.is_focused());
        }
        self.time = Some(FrameTime { frame, end, length: end.saturating_sub(start) });
        self.was_grabbed = self.controls.grab == Grab::Everything;
        self.overlay.read(&self.devices, &mut self.requests, &mut self.preferences, end);
        Ok(())
    }

    /// The second part is the host's.
    pub(super) fn booth<'a>(
        &'a mut self,
        cameras: &'a mut Cameras,
        actions: &'static [Action],
    ) -> HostContext<'a> {
        HostContext {
            time: self.time(),
            touches: self.devices.touches(),
            actions,
            pads: self.devices.seats(),
            brains: &mut cameras.brains,
            viewports: &cameras.viewports,
            controls: &mut self.controls,
            preferences: &mut self.preferences,
        }
    }

    /// The last part: the game hears what is left.
    pub(super) fn command<'a, P: Presenter>(
        &mut self,
        backend: &mut dyn Backend,
        headset: Option<&mut Headset>,
        presenter: &mut P,
        cameras: &mut Cameras,
        simulation: &'a mut Simulation<P::Rules>,
    ) -> Result<Commanded<'a, P::Rules>, RunError> {
        let mut input = simulation.input();
        let is_grabbed = self.was_grabbed || self.controls.grab == Grab::Everything;
        if !is_grabbed {
            self.overlay.read_pause(&self.devices, &mut self.controls);
        }
        let order = self.take_order(headset.is_some());
        self.devices.set_blocked(self.controls.paused || is_grabbed);
        self.devices.set_mouse_blocked(self.controls.grab == Grab::Mouse);
        self.apply_preferences(backend, presenter, cameras);
        if let Some(viewport) = cameras.viewports.first().filter(|_| headset.is_none()) {
            self.photo.read(self.devices.players(), &viewport.view, &mut self.requests);
        }
        cameras.set_visit(self.visit());
        cameras.set_debug(self.controls.measures || self.overlays() != Overlays::default());
        match self.photo.player {
            Some(_) => cameras.looks.fill(Look::default()),
            None => self.steer(presenter, cameras, &mut input),
        }
        self.answer(backend, headset, presenter.captures_pointer())?;

        if std::mem::take(&mut self.requests.restart) {
            input.restart()?;
            self.requests.set_time_scale(1.0);
        }
        // The last frame may end after the run does. The simulation must not, or its last tick
        // would depend on the frame rate.
        let FrameTime { end, length, .. } = self.time();
        let elapsed = end.min(self.timing.length).saturating_sub(end - length);
        let time_scale = self.time_scale();
        if time_scale == 0.0 && order == Some(RunCommand::Step) {
            let elapsed = frame_end(1, P::Rules::TICK_HZ.into());
            return Ok(Commanded { input, elapsed, paused: false });
        }
        if time_scale == 0.0 {
            input.clear_presses();
        }
        let elapsed = Duration::from_nanos((elapsed.as_nanos() as f64 * time_scale) as u64);
        Ok(Commanded { input, elapsed, paused: time_scale == 0.0 })
    }

    fn take_order(&mut self, has_headset: bool) -> Option<RunCommand> {
        let order = self.controls.order.take()?;
        match order {
            RunCommand::Step => return Some(order),
            RunCommand::Restart => (self.requests.restart, self.photo.player) = (true, None),
            RunCommand::PhotoMode(_) if has_headset => {}
            RunCommand::PhotoMode(player) => {
                self.photo.enter(player.min(self.devices.players().len() - 1))
            }
            RunCommand::Leave => self.is_leaving = true,
        }
        self.controls.paused = false;
        Some(order)
    }

    fn apply_preferences<P: Presenter>(
        &mut self,
        backend: &mut dyn Backend,
        presenter: &mut P,
        cameras: &mut Cameras,
    ) {
        let Preferences { comfort, bindings, headset, fullscreen, vsync, most_fps, .. } =
            &mut self.preferences;
        cameras.comfort = *comfort;
        // Photo mode's controls are the engine's, and a game's bindings could take their keys.
        let in_force =
            |(player, own)| if self.photo.player == Some(player) { &Bindings::NONE } else { own };
        self.devices.set_bindings(bindings.iter().enumerate().map(in_force));
        if let Some(space) = presenter.play_space() {
            self.headset_link.share(headset, &mut space.settings);
        }
        let most_fps = most_fps.iter().copied().chain(self.controls.most_fps).reduce(f64::min);
        backend.show(Showing { fullscreen: *fullscreen, vsync: *vsync, most_fps });
    }

    fn visit(&self) -> Option<Visit> {
        let photo = self.photo.player.map(|brain| Visit {
            purpose: Purpose::Photo,
            brain,
            look: Photo::look(&self.devices.players()[brain]),
        });
        photo.or(self.controls.observer.map(|(brain, look)| Visit {
            purpose: Purpose::Observe,
            brain,
            look,
        }))
    }

    /// Gives the devices what the game asked of them, and readies them for the next frame.
    fn answer(
        &mut self,
        backend: &mut dyn Backend,
        headset: Option<&mut Headset>,
        game_captures: bool,
    ) -> Result<(), RunError> {
        let pulses = std::mem::take(&mut self.requests.pulses);
        headset.map_or(Ok(()), |headset| headset.buzz(pulses))?;
        let rumbles = std::mem::take(&mut self.requests.rumbles);
        if self.audience == Audience::Plays {
            self.devices.rumble(&rumbles);
        }
        let steers =
            self.photo.player.is_some() || (self.audience == Audience::Plays && game_captures);
        let captured = steers && !self.controls.paused && self.controls.grab == Grab::Nothing;
        self.devices.set_mouse_looks(captured);
        backend.capture_pointer(captured && self.devices.is_focused(), &mut self.devices);
        self.devices.end_frame();
        Ok(())
    }

    fn steer<P: Presenter>(
        &mut self,
        presenter: &mut P,
        cameras: &mut Cameras,
        input: &mut Input<'_, P::Rules>,
    ) {
        let inputs = self.devices.players();
        let (is_watching, dt_s) =
            (self.audience != Audience::Plays, self.time().length.as_secs_f64());
        let (moment, commands) = input.commands();
        for (player, (input, command)) in inputs.iter().zip(commands).enumerate() {
            if let Some(viewport) = cameras.viewport_of(player) {
                let seat = Seat { player, input, viewport, is_watching, dt_s };
                presenter.control(&seat, &moment, command, &mut self.requests);
            }
        }
        let has_views = !cameras.viewports.is_empty();
        let bots_look =
            self.audience == Audience::WatchesBots && self.time_scale() > 0.0 && has_views;
        for (index, (look, brain)) in cameras.looks.iter_mut().zip(&cameras.brains).enumerate() {
            *look = if bots_look {
                presenter.demo_look(index, brain.view(), &moment)
            } else {
                presenter.look(index, inputs)
            };
        }
    }
}

/// A simulation that has its commands, and the time that it is owed.
pub(super) struct Commanded<'a, R: Rules> {
    input: Input<'a, R>,
    elapsed: Duration,
    paused: bool,
}

impl<'a, R: Rules> Commanded<'a, R> {
    /// The frame's `simulate` step. A replay overwrites `looks`.
    pub(super) fn simulate(self, looks: &mut [Look]) -> Result<Ticked<'a, R>, RecordingError> {
        let mut ticked = self.input.simulate(self.elapsed)?;
        // A recording has no pauses, so it has none of the looking about that is done in them.
        if !self.paused {
            ticked.track_look(looks)?;
        }
        Ok(ticked)
    }
}
