//! `launch`: a cinematic sequence in which every frame is a function of time alone.
//!
//! A rocket lifts off 500 km from the origin, drops its booster and docks with a spinning station,
//! whose empty tank then bursts. [`flight`] gives every pose in closed form, and the cameras have
//! no damping, so scrubbing to a time gives the same image as playing to it.
//!
//! Space pauses and plays, A and D or a drag scrub, and − and = change the speed.

mod cues;
mod flight;
mod rules;
mod sounds;
mod visuals;

use sightline_camera::Brain;
use sightline_camera::clips::Clip;
use sightline_engine::frame::{Game, Presenter, Requests, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use crate::kit::transport::{self, Command, IdleBot};
use cues::CuePublisher;
use flight::{PHASES, Phase};
use rules::LaunchRules;
use visuals::GameScene;

pub(crate) const GAME: Game =
    Game::new::<Launch>("launch", "Scrub through a lift-off, a docking and a burst of debris")
        .with_title("Lift-off", "Cinematic: shots that can be scrubbed, 500 km from the origin")
        .with_captions(sightline_assets::captions::LAUNCH)
        .with_sounds(sightline_assets::sounds::LAUNCH)
        .with_level(|_| visuals::launch_level());

struct Launch {
    visuals: GameScene,
    cue_publisher: CuePublisher,
    /// The timeline's time in each brain's previous frame, to detect a seek.
    last_frame_s: [f64; MAX_PLAYERS],
    /// The timeline's time up to which each player's rumble has been played.
    last_rumble_s: [f64; MAX_PLAYERS],
}

impl Presenter for Launch {
    type Rules = LaunchRules;
    type Bot = IdleBot;

    const ACTIONS: &'static [Action] = transport::ACTIONS;

    fn new(_setup: &Setup, _rules: &LaunchRules) -> Self {
        let clip = Clip::from_json(sightline_assets::clips::LAUNCH)
            .unwrap_or_else(|error| panic!("the built-in launch clip: {error}"));
        let last_frame_s = [0.0; MAX_PLAYERS];
        let last_rumble_s = [0.0; MAX_PLAYERS];
        Self {
            cue_publisher: CuePublisher::new(&clip),
            visuals: GameScene::new(clip),
            last_frame_s,
            last_rumble_s,
        }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    fn captures_pointer(&self) -> bool {
        false
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, LaunchRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        command.read(seat.input);
        let time_s = moment.snapshot.playhead.time_s;
        for phase in
            PHASES.begun(std::mem::replace(&mut self.last_rumble_s[seat.player], time_s), time_s)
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

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, LaunchRules>) {
        let playhead = moment.snapshot.playhead;
        let last_s = std::mem::replace(&mut self.last_frame_s[index], playhead.time_s);
        playhead.flag_seek_cut(brain.cues_mut(), last_s, moment.game_dt_s);
        self.cue_publisher.publish(brain.cues_mut(), index, moment.snapshot);
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, LaunchRules>) {
        sounds::play(list, moment);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, LaunchRules>) {
        self.visuals.draw(list, moment.snapshot);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, LaunchRules>,
    ) {
        visuals::hud::write(hud, moment.snapshot, inputs[viewport.player.unwrap_or(0)].device());
    }
}
