//! The frame's `input` step. It turns the devices' state into commands for the simulation, look
//! input for the brains, and the amount of game time to simulate.
//!
//! Input goes first to the host, then to the built-in features, and last to the game. Each can keep
//! it from those that follow.

use std::time::Duration;

use sightline_camera::{Look, vr};
use sightline_sim::tick::{Input, RecordingError, Rules, Simulation, Ticked, frame_end};

use super::cameras::Cameras;
use crate::backend::{Backend, DisplaySettings};
use crate::frame::features::Features;
use crate::frame::interface::controls::{Grab, Overlays, RunCommand, RunControls};
use crate::frame::interface::host::HostContext;
use crate::frame::interface::preferences::Preferences;
use crate::frame::interface::presenter::{Presenter, Seat};
use crate::frame::interface::requests::Requests;
use crate::frame::interface::run::RunError;
use crate::frame::interface::time::FrameTime;
use crate::input::{Action, Bindings, Device, Devices};
use crate::xr::Headset;

/// The input devices, the clock, and the controls that the game, the host and the players own.
pub(super) struct InputSystem {
    pub(super) devices: Devices,
    pub(super) features: Features,
    pub(super) controls: RunControls,
    pub(super) preferences: Preferences,
    pub(super) pending: PendingCommands,
    pub(super) requests: Requests,
    headset_settings: HeadsetSettingsSync,
    /// The current frame. `None` before the first.
    time: Option<FrameTime>,
    timing: Timing,
    mode: PlayMode,
    /// The host captured all input at the start of this frame. The key that closes its menu must
    /// not also reach the game.
    was_grabbed: bool,
    /// The player has taken the headset off, or has opened its system menu.
    is_headset_unfocused: bool,
}

/// One-shot commands that wait for their step of the frame.
#[derive(Default)]
pub(super) struct PendingCommands {
    step: bool,
    restart: bool,
    leave: bool,
    take_over: bool,
    pub(super) screenshot: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Timing {
    /// The real time after which the run ends.
    pub(super) run_length: Duration,
    /// Replaces the wall clock with a fixed frame rate.
    pub(super) steady_fps: Option<f64>,
}

/// Who gives the commands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlayMode {
    Players,
    Demo,
    Replay,
}

impl InputSystem {
    pub(super) fn new(
        devices: Devices,
        features: Features,
        mode: PlayMode,
        timing: Timing,
        preferences: Preferences,
        controls: RunControls,
    ) -> Self {
        Self {
            devices,
            features,
            controls,
            preferences,
            pending: PendingCommands::default(),
            requests: Requests::default(),
            headset_settings: HeadsetSettingsSync::default(),
            time: None,
            timing,
            mode,
            was_grabbed: false,
            is_headset_unfocused: false,
        }
    }

    /// Part 1 of the step: reads the devices and the clock.
    pub(super) fn poll(
        &mut self,
        backend: &mut dyn Backend,
        headset: Option<&mut Headset>,
    ) -> Result<(), RunError> {
        let frame = self.time.map_or(0, |last| last.frame + 1);
        let start = self.time().end;
        let mut end = backend.poll(&mut self.devices);
        if let Some(fps) = self.timing.steady_fps {
            end = frame_end(frame, fps);
        }
        if let Some(headset) = headset {
            self.devices.set_tracking(headset.track()?);
            self.is_headset_unfocused = !headset.is_focused();
            end = headset.clock();
        }
        self.time = Some(FrameTime { frame, end, length: end.saturating_sub(start) });
        self.was_grabbed = self.controls.grab == Grab::Everything;
        self.features.read_function_keys(
            &self.devices,
            &mut self.requests,
            &mut self.preferences,
            end,
        );
        Ok(())
    }

    /// Part 2 is the host's turn, with this context.
    pub(super) fn host_context<'a>(
        &'a mut self,
        cameras: &'a mut Cameras,
        actions: &'static [Action],
    ) -> HostContext<'a> {
        HostContext {
            time: self.time(),
            presses: self.devices.presses(),
            actions,
            pads: self.devices.player_pads(),
            brains: &mut cameras.brains,
            viewports: &cameras.viewports,
            controls: &mut self.controls,
            preferences: &mut self.preferences,
        }
    }

    /// Part 3: gives the input that the host did not capture to the features and the game.
    pub(super) fn dispatch<'a, P: Presenter>(
        &mut self,
        backend: &mut dyn Backend,
        headset: Option<&mut Headset>,
        presenter: &mut P,
        cameras: &mut Cameras,
        simulation: &'a mut Simulation<P::Rules>,
    ) -> Result<PendingTicks<'a, P::Rules>, RunError> {
        let is_grabbed = self.was_grabbed || self.controls.grab == Grab::Everything;
        if !is_grabbed {
            let is_playing = self.mode == PlayMode::Players;
            self.features.read_pause_keys(&self.devices, &mut self.controls, is_playing);
        }
        self.execute_host_command();
        if std::mem::take(&mut self.pending.take_over) && self.mode == PlayMode::Demo {
            self.mode = PlayMode::Players;
            simulation.stop_bots();
        }
        self.devices.set_blocked(self.controls.paused || is_grabbed);
        self.devices.set_mouse_blocked(self.controls.grab == Grab::Mouse);
        self.apply_preferences(backend, presenter, cameras);
        self.update_features(cameras);

        let mut input = simulation.input();
        if self.features.flying_player().is_some() {
            cameras.looks.fill(Look::default());
        } else {
            self.read_game_input(presenter, cameras, &mut input);
        }
        for command in std::mem::take(&mut self.requests.commands) {
            self.execute(command);
        }
        self.update_devices(backend, headset, presenter.captures_pointer())?;

        if std::mem::take(&mut self.pending.restart) {
            input.restart()?;
            self.requests.set_time_scale(1.0);
        }
        Ok(self.schedule_ticks(input))
    }

    /// Gets each player's command and each brain's look input from the presenter. This is where
    /// look input enters the frame.
    fn read_game_input<P: Presenter>(
        &mut self,
        presenter: &mut P,
        cameras: &mut Cameras,
        input: &mut Input<'_, P::Rules>,
    ) {
        let inputs = self.devices.players();
        let is_watching = self.mode != PlayMode::Players;
        let dt_s = self.time().length.as_secs_f64();
        let (moment, commands) = input.commands();
        for (player, (input, command)) in inputs.iter().zip(commands).enumerate() {
            if let Some(viewport) = cameras.viewport_of(player) {
                let seat = Seat { player, input, viewport, is_watching, dt_s };
                presenter.control(&seat, &moment, command, &mut self.requests);
            }
        }

        // While a demo is frozen, the viewer controls the camera.
        let uses_demo_look =
            self.mode == PlayMode::Demo && self.time_scale() > 0.0 && !cameras.viewports.is_empty();
        for (index, (look, brain)) in cameras.looks.iter_mut().zip(&cameras.brains).enumerate() {
            *look = if uses_demo_look {
                presenter.demo_look(index, brain.view(), &moment)
            } else {
                presenter.look(index, inputs)
            };
        }
    }

    fn execute_host_command(&mut self) {
        let Some(command) = self.controls.command.take() else { return };
        if !matches!(command, RunCommand::Step | RunCommand::TakePhoto) {
            self.controls.paused = false;
        }
        self.execute(command);
    }

    fn execute(&mut self, command: RunCommand) {
        self.features.execute(command, self.devices.players().len());
        self.pending.step |= command == RunCommand::Step;
        self.pending.restart |= command == RunCommand::Restart;
        self.pending.leave |= command == RunCommand::Leave;
        self.pending.take_over |= command == RunCommand::TakeOver;
        self.pending.screenshot |= command == RunCommand::TakePhoto;
    }

    fn apply_preferences<P: Presenter>(
        &mut self,
        backend: &mut dyn Backend,
        presenter: &mut P,
        cameras: &mut Cameras,
    ) {
        let preferences = &mut self.preferences;
        cameras.comfort = preferences.comfort;

        // A free camera uses the default keys, which the player may have rebound to game actions.
        let flying_player = self.features.flying_player();
        let bindings = preferences.bindings.iter().enumerate().map(|(player, bindings)| {
            if flying_player == Some(player) { &Bindings::NONE } else { bindings }
        });
        self.devices.set_bindings(bindings);

        if let Some(space) = presenter.play_space() {
            self.headset_settings.sync(&mut preferences.headset, &mut space.settings);
        }
        let limits = preferences.most_fps.into_iter().chain(self.controls.most_fps);
        backend.apply_settings(DisplaySettings {
            fullscreen: preferences.fullscreen,
            vsync: preferences.vsync,
            max_fps: limits.reduce(f64::min),
        });
    }

    fn update_features(&mut self, cameras: &mut Cameras) {
        if let Some(comparison) = &mut cameras.comparison {
            comparison.read_keys(&self.devices, &mut self.controls.comparison);
        }
        let inputs = self.devices.players();
        if let Some(viewport) = cameras.viewports.first() {
            self.features.read_player_input(inputs, &viewport.view, &mut self.requests);
        }
        let free_camera = self.features.free_camera(inputs, &self.controls);
        cameras.free_camera.set(free_camera, cameras.brains.len());
        cameras.shows_captions = self.controls.shows_captions
            && self.preferences.captions
            && !cameras.captions.is_empty();
        cameras.debug = self.controls.measure_stages
            || cameras.shows_captions
            || self.features.overlays(&self.controls) != Overlays::default();
    }

    /// Sends haptics and rumble, sets the pointer capture, and clears this frame's presses.
    fn update_devices(
        &mut self,
        backend: &mut dyn Backend,
        headset: Option<&mut Headset>,
        game_captures_pointer: bool,
    ) -> Result<(), RunError> {
        let haptics = std::mem::take(&mut self.requests.haptics);
        if let Some(headset) = headset {
            headset.vibrate(haptics)?;
        }
        let is_playing = self.mode == PlayMode::Players;
        let rumbles = std::mem::take(&mut self.requests.rumbles);
        if is_playing {
            self.devices.rumble(&rumbles);
        }

        let wants_mouse_look =
            self.features.flying_player().is_some() || (is_playing && game_captures_pointer);
        let mouse_look =
            wants_mouse_look && !self.controls.paused && self.controls.grab == Grab::Nothing;
        self.devices.set_mouse_looks(mouse_look);
        backend.capture_pointer(mouse_look && self.devices.is_focused(), &mut self.devices);
        self.devices.end_frame();
        Ok(())
    }

    /// Works out how much game time this frame simulates.
    fn schedule_ticks<'a, R: Rules>(&mut self, mut input: Input<'a, R>) -> PendingTicks<'a, R> {
        let time_scale = self.time_scale();
        let is_frozen = time_scale == 0.0;
        if std::mem::take(&mut self.pending.step) && is_frozen {
            let one_tick = frame_end(1, R::TICK_HZ.into());
            return PendingTicks { input, elapsed: one_tick, is_frozen: false };
        }
        if is_frozen {
            input.clear_presses();
        }
        // The last frame may end after the run does. Simulating that excess would make the last
        // tick depend on the frame rate.
        let FrameTime { end, length, .. } = self.time();
        let real = end.min(self.timing.run_length).saturating_sub(end - length);
        let elapsed = Duration::from_nanos((real.as_nanos() as f64 * time_scale) as u64);
        PendingTicks { input, elapsed, is_frozen }
    }

    /// The speed that the player, the host and the presenter have chosen. 0 is a pause.
    pub(super) fn time_scale(&self) -> f64 {
        let is_paused = self.controls.paused
            || self.is_headset_unfocused
            || self.features.flying_player().is_some();
        let scale = self.requests.time_scale() * self.controls.time_scale;
        if is_paused || scale.is_nan() { 0.0 } else { scale.clamp(0.0, Requests::MAX_TIME_SCALE) }
    }

    pub(super) fn time(&self) -> FrameTime {
        self.time.unwrap_or_default()
    }

    /// Whether the run has reached its length, or has been told to end.
    pub(super) fn should_end_run(&self) -> bool {
        self.pending.leave || self.time().end >= self.timing.run_length
    }

    /// The device whose button labels `player` sees. A shared view, a demo and a replay use the
    /// first player's.
    pub(super) fn device_of(&self, player: Option<usize>) -> Device {
        let player = player.filter(|_| self.mode == PlayMode::Players).unwrap_or(0);
        self.devices.players()[player].device()
    }
}

/// A simulation that has its commands, and the game time that it has to simulate.
pub(super) struct PendingTicks<'a, R: Rules> {
    input: Input<'a, R>,
    elapsed: Duration,
    is_frozen: bool,
}

impl<'a, R: Rules> PendingTicks<'a, R> {
    /// The frame's `simulate` step. A recording stores `looks`, and a replay overwrites them.
    pub(super) fn simulate(self, looks: &mut [Look]) -> Result<Ticked<'a, R>, RecordingError> {
        let mut ticked = self.input.simulate(self.elapsed)?;
        // A recording leaves out pauses, so it also leaves out the look input during them.
        if !self.is_frozen {
            ticked.track_look(looks)?;
        }
        Ok(ticked)
    }
}

/// Two-way sync of the headset settings, which both the host's menu and the game's in-world menu
/// can change. Whichever copy changed since the last frame overwrites the other.
#[derive(Default)]
struct HeadsetSettingsSync {
    /// The saved settings and the game's, as of the last frame.
    previous: Option<(vr::Settings, vr::Settings)>,
}

impl HeadsetSettingsSync {
    fn sync(&mut self, saved: &mut vr::Settings, in_game: &mut vr::Settings) {
        match self.previous {
            // Other initial settings come from the game's options, and apply to this run only.
            None if *in_game == vr::Settings::default() => *in_game = *saved,
            Some((was_saved, _)) if was_saved != *saved => *in_game = *saved,
            Some((_, was_in_game)) if was_in_game != *in_game => *saved = *in_game,
            _ => {}
        }
        self.previous = Some((*saved, *in_game));
    }
}
