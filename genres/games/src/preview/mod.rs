//! The game behind `sightline clip play`. It plays a clip or an animated glTF camera in a level, on
//! a timeline.

mod frames;
mod rules;
mod scene;

use sightline_camera::Brain;
use sightline_engine::frame::{Game, Presenter, Requests, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Moment, Setup};

use crate::kit::transport::{self, Command, IdleBot};
use rules::PreviewRules;
use scene::PreviewScene;

/// The clip preview. It is a game that is not in the registry. Its rig reads the signal
/// [`Preview::TIME`].
///
/// Its [`Setup`] holds the level, if there is one, and the options that are named here.
#[derive(Debug)]
#[non_exhaustive]
pub struct Preview;

impl Preview {
    /// The game to run.
    pub const GAME: Game = Game::new::<PreviewPresenter>("clip", "Preview a clip");
    /// The signal that holds the timeline's time.
    pub const TIME: &str = "time";
    /// The option that holds the length, in seconds.
    pub const SECONDS: &str = "seconds";
    /// The option that holds a clip's JSON, for its bones, morphs and frames.
    pub const CLIP: &str = "clip";
    /// The switch that makes it loop.
    pub const LOOP: &str = "loop";
}

struct PreviewPresenter {
    preview: PreviewScene,
    last_time_s: f64,
}

impl Presenter for PreviewPresenter {
    type Rules = PreviewRules;
    type Bot = IdleBot;

    const ACTIONS: &'static [Action] = transport::ACTIONS;

    fn new(_setup: &Setup, rules: &PreviewRules) -> Self {
        Self { preview: rules.preview.clone(), last_time_s: 0.0 }
    }

    fn scene(&self) -> &Scene {
        &self.preview.scene
    }

    fn captures_pointer(&self) -> bool {
        false
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        _moment: &Moment<'_, PreviewRules>,
        command: &mut Command,
        _requests: &mut Requests,
    ) {
        command.read(seat.input);
    }

    fn cues(&mut self, _index: usize, brain: &mut Brain, moment: &Moment<'_, PreviewRules>) {
        let playhead = moment.snapshot;
        let last_s = std::mem::replace(&mut self.last_time_s, playhead.time_s);
        playhead.flag_seek_cut(brain.cues_mut(), last_s, moment.game_dt_s);
        brain.cues_mut().set_signal(Preview::TIME, playhead.time_s);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, PreviewRules>) {
        self.preview.draw(list, moment.snapshot.time_s);
    }

    fn hud(
        &mut self,
        _viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, PreviewRules>,
    ) {
        moment.snapshot.write(hud, std::iter::empty(), inputs[0].device());
    }
}
