//! The presentation side of a game: input, camera cues, drawing and the HUD.

use glam::Vec2;
use sightline_camera::vr::PlaySpace;
use sightline_camera::{Brain, Comfort, Look, SafeArea, View};
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Bot, Moment, Rules, Setup};

use super::requests::Requests;
use super::viewport::{Screen, Viewport};
use crate::input::{Action, PlayerInput};
use crate::render::Pane;
use crate::sound::SoundList;
use crate::ui::Hud;

/// The command type of a presenter's rules.
pub type CommandOf<P> = <<P as Presenter>::Rules as Rules>::Command;

/// Turns input into commands, and a read-only [`Moment`] into camera cues, a draw list and a HUD.
///
/// From [`control`](Self::control) on, the methods are in the order in which a frame calls them.
///
/// Players, brains and viewports are three separate lists. They match one to one unless
/// [`brains`](Self::brains), [`look`](Self::look), [`framing`](Self::framing) or
/// [`viewports`](Self::viewports) is overridden.
///
/// Simulation events arrive in the moment's snapshot. A journal's
/// [`new_events`](sightline_sim::tick::Journal::new_events) gives each one once to every call of
/// [`cues`](Self::cues) in one frame, and once to every call of `control` in the next.
#[doc(alias = "GameClient", alias = "PlayerController")]
pub trait Presenter: Sized + 'static {
    /// The game's simulation.
    type Rules: Rules;
    /// The bot that plays in a demo.
    type Bot: Bot<Self::Rules>;

    /// The game's actions. The pause screen lists them, and players can rebind them.
    const ACTIONS: &'static [Action] = &[];

    /// The pause screen's captions for the left stick (or W A S D) and the right stick (or the
    /// mouse). An empty caption is not shown.
    const STICKS: [&'static str; 2] = ["Move", "Look"];

    /// Whether the game can be played in a headset. If so, it needs a
    /// [`play_space`](Self::play_space).
    const IS_FOR_HEADSET: bool = false;

    /// Creates the presenter, before the first frame.
    fn new(setup: &Setup, rules: &Self::Rules) -> Self;

    /// The meshes, materials and static scenery. They are uploaded to the GPU at the start, so they
    /// must not change.
    fn scene(&self) -> &Scene;

    /// Changes `setup` so that a match carries on from `moment`, as by moving its spawn. It is called
    /// before the game is loaded again, because its files have been edited.
    fn resume(&self, _moment: &Moment<'_, Self::Rules>, _setup: &mut Setup) {}

    /// Gives the rig that is shown beside the game's own, before `cues` on each frame. It gets a copy of
    /// the first brain's cues.
    fn compared_rig(&mut self, _rig: &sightline_camera::Rig) {}

    /// How many brains to run. Each gets the game's rig.
    fn brains(&self, players: usize) -> usize {
        players
    }

    /// Whether the mouse is captured to turn the camera. If not, it moves a pointer.
    fn captures_pointer(&self) -> bool {
        true
    }

    /// Updates one player's pending command. `moment` is the last frame's, which the player saw.
    ///
    /// A frame may run no tick, so latch a press and never overwrite it:
    /// `command.jump |= seat.input.pressed(JUMP)`.
    fn control(
        &mut self,
        _seat: &Seat<'_>,
        _moment: &Moment<'_, Self::Rules>,
        _command: &mut CommandOf<Self>,
        _requests: &mut Requests,
    ) {
    }

    /// The look input for brain number `brain`.
    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        inputs.get(brain).map(PlayerInput::look).unwrap_or_default()
    }

    /// Replaces [`look`](Self::look) in a demo, given that brain's last view. It cannot affect the
    /// simulation.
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

    /// Publishes targets, states and events to brain number `index`.
    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, Self::Rules>);

    /// The part of the screen that brain number `brain` renders to. It sets the aspect ratio.
    fn framing(&self, brain: usize, screen: &Screen) -> Pane {
        Pane::split(screen.players, brain)
    }

    /// The edges of that part which the HUD covers, so that the cameras keep their subjects out of
    /// them. `pane_size` is in the HUD's points.
    fn safe_area(&self, _brain: usize, _pane_size: Vec2) -> Option<SafeArea> {
        None
    }

    /// Adds, removes or changes viewports. `viewports` starts with one for each brain.
    fn viewports(
        &mut self,
        _viewports: &mut Vec<Viewport>,
        _screen: &Screen,
        _moment: &Moment<'_, Self::Rules>,
    ) {
    }

    /// Adds this frame's sounds to `list`, once for all players. A silent run never calls it.
    fn sounds(&self, _list: &mut SoundList, _moment: &Moment<'_, Self::Rules>) {}

    /// Adds the dynamic objects to `list`, once for all viewports. `list` starts empty.
    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Self::Rules>);

    /// Writes one viewport's HUD. `hud` starts empty.
    fn hud(
        &mut self,
        _viewport: &Viewport,
        _inputs: &[PlayerInput],
        _hud: &mut Hud,
        _moment: &Moment<'_, Self::Rules>,
    ) {
    }

    /// Where a headset's tracking space is in the world. The loop applies the newest head pose to
    /// it just before culling (late latching).
    fn play_space(&mut self) -> Option<&mut PlaySpace> {
        None
    }
}

/// One local player, at the start of a frame.
#[non_exhaustive]
#[doc(alias = "LocalPlayer")]
pub struct Seat<'a> {
    /// The player's index, from 0.
    pub player: usize,
    /// Their input since the last frame.
    pub input: &'a PlayerInput,
    /// The viewport that they saw in the last frame: their own, or else the first.
    pub viewport: &'a Viewport,
    /// Whether a bot or a recording gives the commands instead of the player.
    pub is_watching: bool,
    /// Real time since the last frame.
    pub dt_s: f64,
}
