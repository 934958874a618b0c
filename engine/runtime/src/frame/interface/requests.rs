//! The game's controls over the frame loop.

use sightline_sim::tick::MAX_PLAYERS;
use smallvec::SmallVec;

use super::controls::RunCommand;
use crate::input::Pulse;

/// What a presenter asks of the frame loop. The time scale lasts until it is set again or the round
/// restarts. Everything else applies once, in this frame.
#[derive(Clone, Debug)]
#[doc(alias("EngineCommands", "TimeScale"))]
pub struct Requests {
    time_scale: f64,
    pub(in crate::frame) commands: SmallVec<[RunCommand; 4]>,
    /// The last [`choose_rig`](Self::choose_rig) in this frame.
    pub(in crate::frame) rig: Option<Option<&'static str>>,
    /// For a headset's left and right controllers.
    pub(in crate::frame) haptics: [Option<Pulse>; 2],
    pub(in crate::frame) rumbles: [Option<Pulse>; MAX_PLAYERS],
}

impl Default for Requests {
    fn default() -> Self {
        Self {
            time_scale: 1.0,
            commands: SmallVec::new(),
            rig: None,
            haptics: [None; 2],
            rumbles: [None; MAX_PLAYERS],
        }
    }
}

impl Requests {
    /// The highest time scale.
    pub const MAX_TIME_SCALE: f64 = 8.0;

    /// Runs game time at `scale` times real time. At 0 the simulation stops, while input and
    /// real-time cameras continue.
    ///
    /// Use this for a speed that the player chooses. Hit-stop belongs in
    /// [`Rules::time_scale`](sightline_sim::tick::Rules::time_scale), which is exact to the tick.
    pub fn set_time_scale(&mut self, scale: f64) {
        self.time_scale = if scale.is_nan() { 1.0 } else { scale.clamp(0.0, Self::MAX_TIME_SCALE) };
    }

    /// The current time scale.
    pub fn time_scale(&self) -> f64 {
        self.time_scale
    }

    /// Sends a one-shot command. It runs in this frame, before the simulation ticks.
    pub fn send(&mut self, command: RunCommand) {
        self.commands.push(command);
    }

    /// Sends [`RunCommand::Restart`].
    pub fn restart(&mut self) {
        self.send(RunCommand::Restart);
    }

    /// Sends [`RunCommand::TakePhoto`].
    pub fn take_photo(&mut self) {
        self.send(RunCommand::TakePhoto);
    }

    /// Gives every brain the built-in rig `name`, or with `None`, the run's own again. The brains are
    /// new, so [`begin_round`](super::presenter::Presenter::begin_round) is called.
    pub fn choose_rig(&mut self, name: Option<&'static str>) {
        self.rig = Some(name);
    }

    /// Plays a haptic pulse on a headset's left (0) or right (1) controller. `strength` is from 0
    /// to 1.
    #[doc(alias = "haptics")]
    pub fn buzz(&mut self, hand: usize, strength: f32, seconds: f64) {
        if let Some(pulse) = self.haptics.get_mut(hand) {
            *pulse = Some(Pulse { strength, seconds });
        }
    }

    /// Rumbles the gamepad of `player`. `strength` is from 0 to 1, and the strongest request in a
    /// frame wins. It is ignored in a demo or a replay, and for a player at the keyboard.
    pub fn rumble(&mut self, player: usize, strength: f32, seconds: f64) {
        if let Some(rumble) = self.rumbles.get_mut(player)
            && strength > rumble.map_or(0.0, |other| other.strength)
        {
            *rumble = Some(Pulse { strength, seconds });
        }
    }
}
