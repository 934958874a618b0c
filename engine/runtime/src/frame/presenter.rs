//! The half of a game that faces its players.

use sightline_camera::vr::PlaySpace;
use sightline_camera::{Brain, Comfort, Look, View};
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Bot, Moment, Rules, Setup};

use super::requests::Requests;
use super::viewport::{Screen, Viewport};
use crate::input::{Action, PlayerInput};
use crate::render::Pane;
use crate::ui::Hud;

/// The command type of a presenter's rules.
pub type CommandOf<P> = <<P as Presenter>::Rules as Rules>::Command;

/// Turns input into commands, and a sealed moment into cues, a draw list and a HUD.
///
/// The methods are in the order in which a frame calls them. Players, brains and viewports are three
/// lists. They are one to one unless [`brains`](Self::brains), [`look`](Self::look),
/// [`framing`](Self::framing) or [`viewports`](Self::viewports) is overridden.
pub trait Presenter: Sized + 'static {
    /// The game's simulation.
    type Rules: Rules;
    /// Who plays in a demo.
    type Bot: Bot<Self::Rules>;

    /// The buttons of the game, as the pause screen lists them.
    const ACTIONS: &'static [Action] = &[];

    /// What the pause screen says of W A S D or the left stick, and of the mouse or the right one.
    /// An empty one is left out.
    const STICKS: [&'static str; 2] = ["Move", "Look"];

    /// Whether it can be played in a headset, and so has a [`play_space`](Self::play_space).
    const IS_FOR_HEADSET: bool = false;

    /// Prepares to show a match that is about to start.
    fn new(setup: &Setup, rules: &Self::Rules) -> Self;

    /// The meshes, materials and fixed scenery. It is asked for, and uploaded, once.
    fn scene(&self) -> &Scene;

    /// How many brains to run, each with the game's rig.
    fn brains(&self, players: usize) -> usize {
        players
    }

    /// Whether the mouse turns the camera, as opposed to moving a pointer.
    fn captures_pointer(&self) -> bool {
        true
    }

    /// Updates one player's waiting command from their input and from what they saw last.
    ///
    /// A frame may run no tick, so add a press to the command and never overwrite one:
    /// `command.jump |= seat.input.pressed(JUMP)`.
    fn control(
        &mut self,
        _seat: &Seat<'_>,
        _moment: &Moment<'_, Self::Rules>,
        _command: &mut CommandOf<Self>,
        _requests: &mut Requests,
    ) {
    }

    /// The look input that steers brain number `brain`.
    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        inputs.get(brain).map(PlayerInput::look).unwrap_or_default()
    }

    /// How a bot would steer that brain in a demo, given its last view. It is only for show.
    fn demo_look(
        &mut self,
        _brain: usize,
        _view: &View,
        _moment: &Moment<'_, Self::Rules>,
    ) -> Look {
        Look::default()
    }

    /// Called when a round begins: on the first frame, and after each restart.
    ///
    /// `brains` are new. Reset per-round state here, and publish the cues that last for the whole
    /// round, such as zones and paths. `moment.round` is 0 the first time.
    fn begin_round(&mut self, _brains: &mut [Brain], _moment: &Moment<'_, Self::Rules>) {}

    /// Adjusts the comfort settings of brain number `brain` for this frame. `comfort` starts as a
    /// copy of the player's preferences, so changes neither accumulate nor get saved.
    fn adjust_comfort(&self, _brain: usize, _comfort: &mut Comfort) {}

    /// Tells brain number `index` about the moment: targets, states and events.
    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, Self::Rules>);

    /// The part of the screen that brain number `brain` composes for, which gives it its aspect.
    fn framing(&self, brain: usize, screen: &Screen) -> Pane {
        Pane::split(screen.players, brain)
    }

    /// Rearranges the screen. `viewports` comes with one for each brain, in its framing.
    fn viewports(
        &mut self,
        _viewports: &mut Vec<Viewport>,
        _screen: &Screen,
        _moment: &Moment<'_, Self::Rules>,
    ) {
    }

    /// Where a headset's room is in the world. The frame loop puts the head in it, at the last moment.
    fn play_space(&mut self) -> Option<&mut PlaySpace> {
        None
    }

    /// Lists what moves, once for all viewports. `list` comes empty.
    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Self::Rules>);

    /// Writes one viewport's HUD. `hud` comes empty.
    fn hud(
        &mut self,
        _viewport: &Viewport,
        _inputs: &[PlayerInput],
        _hud: &mut Hud,
        _moment: &Moment<'_, Self::Rules>,
    ) {
    }
}

/// One player, at the start of a frame.
#[non_exhaustive]
pub struct Seat<'a> {
    /// The player's number, from 0.
    pub player: usize,
    /// What they did since the last frame.
    pub input: &'a PlayerInput,
    /// The viewport that they were looking at: their own, or else the first.
    pub viewport: &'a Viewport,
    /// Whether a bot or a recording plays in their place.
    pub is_watching: bool,
    /// Real time since the last frame.
    pub dt_s: f64,
}
