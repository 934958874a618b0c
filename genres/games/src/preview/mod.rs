//! What `sightline clip play` shows: a clip or an animated glTF camera, in a level, on a timeline.

mod rules;
mod set;

use sightline_camera::Brain;
use sightline_engine::frame::{Game, Presenter, Requests, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::ui::{Hud, Place};
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Moment, Setup};

use crate::kit::panels::{EMPTY, MARGIN, PITCH, SMALL};
use crate::kit::transport::{self, Audience, Command};
use rules::Screening;
use set::Set;

/// A clip, as a game that is in no list. The rig that shows it reads the signal [`Preview::TIME`].
///
/// Its [`Setup`] has the level, if there is one, and the options that are named here.
#[derive(Debug)]
#[non_exhaustive]
pub struct Preview;

impl Preview {
    /// What plays it.
    pub const GAME: Game = Game::new::<Viewer>("clip", "Preview a clip");
    /// The signal that holds the timeline's time.
    pub const TIME: &str = "time";
    /// The option that holds the length, in seconds.
    pub const SECONDS: &str = "seconds";
    /// The option that holds a clip's JSON, for its bones, morphs and frames.
    pub const CLIP: &str = "clip";
    /// The switch that makes it loop.
    pub const LOOP: &str = "loop";
}

struct Viewer {
    set: Set,
    seen_s: f64,
}

impl Presenter for Viewer {
    type Rules = Screening;
    type Bot = Audience;

    const ACTIONS: &'static [Action] = transport::ACTIONS;

    fn new(_setup: &Setup, screening: &Screening) -> Self {
        Self { set: screening.set.clone(), seen_s: 0.0 }
    }

    fn scene(&self) -> &Scene {
        &self.set.scene
    }

    fn captures_pointer(&self) -> bool {
        false
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        _moment: &Moment<'_, Screening>,
        command: &mut Command,
        _requests: &mut Requests,
    ) {
        command.read(seat.input);
    }

    fn cues(&mut self, _index: usize, brain: &mut Brain, moment: &Moment<'_, Screening>) {
        let head = moment.snapshot;
        let last_s = std::mem::replace(&mut self.seen_s, head.time_s);
        head.flag_leap(brain.cues_mut(), last_s, moment.game_dt_s);
        brain.cues_mut().set_signal(Preview::TIME, head.time_s);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Screening>) {
        self.set.draw(list, moment.snapshot.time_s);
    }

    fn hud(
        &mut self,
        _viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Screening>,
    ) {
        let time_s = moment.snapshot.time_s;
        moment.snapshot.write(hud, std::iter::empty(), inputs[0].device());
        let Some(clip) = &self.set.clip else { return };
        // These are the host's to apply, and a preview has nothing to apply them to.
        let morphs = clip.morphs(time_s).map(|(name, weight)| (name, weight, 2));
        let frames = clip.frames(time_s).map(|(name, frame)| (name, f64::from(frame), 0));
        for (row, (name, value, digits)) in morphs.chain(frames).enumerate().take(12) {
            let place = Place::TOP_LEFT.offset(MARGIN, MARGIN + 1.2 * PITCH * row as f32);
            hud.text(place, SMALL.backed(EMPTY), format_args!("{name}: {value:.digits$}"));
        }
    }
}
