//! `launch`: a sequence whose every frame is a function of one time.
//!
//! A rocket lifts off 500 km from the origin, drops its booster and docks with a spinning station,
//! whose spent tank then bursts. [`flight`] says where everything is at any instant, and the cameras
//! have no damping, so scrubbing to a time shows what playing to it does.
//!
//! Space holds and plays, A and D or a drag scrub, and − and = change the speed.

mod cues;
mod flight;
mod look;
mod rules;

use sightline_camera::Brain;
use sightline_camera::clips::Clip;
use sightline_engine::frame::{Game, Presenter, Requests, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use crate::kit::transport::{self, Audience, Command};
use cues::Director;
use flight::{PHASES, Phase};
use look::Stage;
use rules::Mission;

pub(crate) const GAME: Game =
    Game::new::<Launch>("launch", "Scrub through a lift-off, a docking and a burst of debris")
        .with_level(|_| look::site());

struct Launch {
    stage: Stage,
    director: Director,
    /// The time that each brain saw last.
    seen_s: [f64; MAX_PLAYERS],
    /// The time up to which each pad has felt what happened.
    felt_s: [f64; MAX_PLAYERS],
}

impl Presenter for Launch {
    type Rules = Mission;
    type Bot = Audience;

    const ACTIONS: &'static [Action] = transport::ACTIONS;

    fn new(_setup: &Setup, _mission: &Mission) -> Self {
        let clip = Clip::from_json(sightline_assets::clips::LAUNCH)
            .unwrap_or_else(|why| panic!("the built-in launch clip: {why}"));
        let (seen_s, felt_s) = Default::default();
        Self { director: Director::new(&clip), stage: Stage::new(clip), seen_s, felt_s }
    }

    fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    fn captures_pointer(&self) -> bool {
        false
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Mission>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        command.read(seat.input);
        let time_s = moment.snapshot.head.time_s;
        for phase in PHASES.begun(std::mem::replace(&mut self.felt_s[seat.player], time_s), time_s)
        {
            let (strength, seconds) = match phase {
                Phase::Climb => (0.7, 4.0),
                Phase::Staging | Phase::Docked => (0.5, 0.25),
                Phase::Burst => (1.0, 0.8),
                Phase::Hold | Phase::Match | Phase::Approach => continue,
            };
            requests.rumble(seat.player, strength, seconds);
        }
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, Mission>) {
        let head = moment.snapshot.head;
        // The cameras fly with the ship, which a blur of their own motion would smear.
        brain.comfort_mut().blur = 0.0;
        let last_s = std::mem::replace(&mut self.seen_s[index], head.time_s);
        head.flag_leap(brain.cues_mut(), last_s, moment.game_dt_s);
        self.director.publish(brain.cues_mut(), index, moment.snapshot);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Mission>) {
        self.stage.draw(list, moment.snapshot);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Mission>,
    ) {
        look::hud(hud, moment.snapshot, inputs[viewport.player.unwrap_or(0)].device());
    }
}
