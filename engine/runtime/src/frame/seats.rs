//! The frame's `input` step: devices in; commands, look input and the frame's time out.

use std::time::Duration;

use sightline_camera::Look;
use sightline_sim::tick::{Input, RecordingError, Rules, Simulation, Ticked};

use super::cameras::Cameras;
use super::overlay::Overlay;
use super::presenter::{Presenter, Seat};
use super::requests::Requests;
use super::run::{FrameTime, RunError};
use crate::backend::Backend;
use crate::input::{Device, Devices};
use crate::xr::Headset;

/// The players' side of the frame loop.
pub(super) struct Seats {
    pub(super) devices: Devices,
    pub(super) overlay: Overlay,
    pub(super) requests: Requests,
    /// The latest frame, once there has been one.
    time: Option<FrameTime>,
    length: Duration,
    audience: Audience,
    /// The player has taken their headset off, or is in its own menu.
    is_away: bool,
}

/// Whether the people at the devices play or watch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    Plays,
    WatchesBots,
    WatchesReplay,
}

impl Seats {
    pub(super) fn new(devices: Devices, audience: Audience, length: Option<Duration>) -> Self {
        Self {
            devices,
            overlay: Overlay::default(),
            requests: Requests::default(),
            time: None,
            length: length.unwrap_or(Duration::MAX),
            audience,
            is_away: false,
        }
    }

    pub(super) fn time(&self) -> FrameTime {
        self.time.unwrap_or_default()
    }

    /// Whether the run has had its length, or a player has chosen to leave.
    pub(super) fn are_done(&self) -> bool {
        self.overlay.quit() || self.time().end >= self.length
    }

    /// What `player` holds. Nobody needs a device to watch, nor for a view that is shared.
    pub(super) fn device_of(&self, player: Option<usize>) -> Device {
        let player = player.filter(|_| self.audience == Audience::Plays).unwrap_or(0);
        self.devices.players()[player].device()
    }

    fn time_scale(&self) -> f64 {
        if self.overlay.is_paused() || self.is_away { 0.0 } else { self.requests.time_scale() }
    }

    /// The frame's `input` step.
    pub(super) fn read<'a, P: Presenter>(
        &mut self,
        backend: &mut dyn Backend,
        mut headset: Option<&mut Headset>,
        presenter: &mut P,
        cameras: &mut Cameras,
        simulation: &'a mut Simulation<P::Rules>,
    ) -> Result<Commanded<'a, P::Rules>, RunError> {
        let mut input = simulation.input();
        let (start, mut end) = (self.time().end, backend.poll(&mut self.devices));
        if let Some(headset) = &mut headset {
            self.devices.set_tracking(headset.track()?);
            (end, self.is_away) = (headset.clock(), !headset.is_focused());
        }
        let frame = self.time.map_or(0, |last| last.frame + 1);
        self.time = Some(FrameTime { frame, end, length: end - start });

        self.overlay.read(&self.devices, &mut self.requests, end);
        self.devices.set_blocked(self.overlay.is_paused());
        cameras.set_debug(self.overlay.shows_debug());
        self.steer(presenter, cameras, &mut input);
        let pulses = std::mem::take(&mut self.requests.pulses);
        headset.map_or(Ok(()), |headset| headset.buzz(pulses))?;

        let rumbles = std::mem::take(&mut self.requests.rumbles);
        if self.audience == Audience::Plays {
            self.devices.rumble(&rumbles);
        }

        let steers = self.audience == Audience::Plays || self.requests.time_scale() == 0.0;
        let captured = steers && presenter.captures_pointer() && !self.overlay.is_paused();
        self.devices.set_mouse_looks(captured);
        backend.capture_pointer(captured && self.devices.is_focused(), &mut self.devices);
        self.devices.end_frame();

        if std::mem::take(&mut self.requests.restart) {
            input.restart()?;
            self.requests.set_time_scale(1.0);
        }
        // The last frame may end after the run does. The simulation must not, or its last tick
        // would depend on the frame rate.
        let elapsed = end.min(self.length).saturating_sub(start);
        let time_scale = self.time_scale();
        if time_scale == 0.0 {
            input.clear_presses();
        }
        let elapsed = Duration::from_nanos((elapsed.as_nanos() as f64 * time_scale) as u64);
        Ok(Commanded { input, elapsed, paused: time_scale == 0.0 })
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
