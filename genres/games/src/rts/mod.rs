//! `rts`: a strategy camera that the player moves directly, with no subject.
//!
//! Armies of machines fight over an island, and capture its wells to build more. The player must be
//! able to see a single fight or the whole map, and to go anywhere at once. The game publishes only
//! the map's bounds, the selection and the player's requests (see [`cues`]).
//!
//! Pan with WASD, the left stick or the screen's edge. The mouse or the right stick moves the
//! cursor. The bindings are at the top of [`controls`].

mod bot;
mod controls;
mod cues;
mod demo_look;
mod hud_layout;
mod rules;
mod sounds;
mod visuals;

use std::rc::Rc;

use sightline_camera::{Brain, Look, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::level::Level;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Rules, Setup, SetupError};

use bot::RtsBot;
use controls::Controller;
use cues::CuePublisher;
use demo_look::DemoLook;
use rules::{Command, MAX_UNITS, MELEE_OPTION, RtsRules, Terrain, UNITS_OPTION};
use visuals::GameScene;

pub(crate) const GAME: Game = Game::new::<Rts>("rts", "Lead an army across an island, from above")
    .with_title("Frost Island", "Strategy: one zoom, from a single unit to the whole map")
    .with_captions(sightline_assets::captions::RTS)
    .with_sounds(sightline_assets::sounds::RTS)
    .with_level(|seed| visuals::island(&Terrain::new(seed, 0)))
    .with_options(&[
        GameOption::value(
            UNITS_OPTION,
            "N",
            "How many units start, over all sides; the island grows to fit",
        ),
        GameOption::switch(
            MELEE_OPTION,
            "The armies start among each other, so that every unit fights",
        )
        .in_menu("Start in a melee", &[]),
    ]);

/// The simulation of `rts` with no presenter, for benchmarks.
///
/// # Errors
///
/// If the game refuses the setup.
pub fn rts_rules(setup: &Setup) -> Result<impl Rules + use<>, SetupError> {
    RtsRules::new(setup)
}

/// The island for `setup`, whose size depends on `--units`. `None` if that option is invalid.
pub(crate) fn level(setup: &Setup) -> Option<Level> {
    let units = setup.option(UNITS_OPTION).ok()?.unwrap_or(0);
    (units <= MAX_UNITS).then(|| visuals::island(&Terrain::new(setup.seed, units)))
}

struct Rts {
    terrain: Rc<Terrain>,
    visuals: GameScene,
    controllers: [Controller; MAX_PLAYERS],
    cue_publishers: [CuePublisher; MAX_PLAYERS],
    demo_looks: [DemoLook; MAX_PLAYERS],
}

impl Presenter for Rts {
    type Rules = RtsRules;
    type Bot = RtsBot;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Pan", "Cursor"];

    fn new(_: &Setup, rules: &RtsRules) -> Self {
        Self {
            terrain: Rc::clone(&rules.terrain),
            visuals: GameScene::new(&rules.terrain),
            controllers: Default::default(),
            cue_publishers: Default::default(),
            demo_looks: Default::default(),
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
        moment: &Moment<'_, RtsRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        if !seat.is_watching {
            self.controllers[seat.player].control(
                seat,
                moment.snapshot,
                &self.terrain,
                command,
                requests,
            );
        }
    }

    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        self.controllers[brain].look(&inputs[brain])
    }

    fn demo_look(&mut self, brain: usize, view: &View, moment: &Moment<'_, RtsRules>) -> Look {
        self.demo_looks[brain].look(
            brain,
            &mut self.controllers[brain],
            view,
            moment,
            &self.terrain,
        )
    }

    fn begin_round(&mut self, _brains: &mut [Brain], moment: &Moment<'_, RtsRules>) {
        // The first round keeps the input that its first frame has already read.
        if moment.round > 0 {
            self.controllers = Default::default();
            self.cue_publishers = Default::default();
            self.demo_looks = Default::default();
        }
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, RtsRules>) {
        let controller = &self.controllers[index];
        let round = moment.snapshot;
        let eye = brain.view().pose.position;
        self.cue_publishers[index].publish(
            brain.cues_mut(),
            index,
            controller,
            round,
            &self.terrain,
            eye,
        );
    }

    fn viewports(&mut self, viewports: &mut Vec<Viewport>, _: &Screen, _: &Moment<'_, RtsRules>) {
        self.visuals.set_viewports(viewports);
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, RtsRules>) {
        sounds::play(list, moment);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, RtsRules>) {
        self.visuals.draw(list, moment.snapshot, &self.terrain);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, RtsRules>,
    ) {
        let side = viewport.brain;
        let player_hud = visuals::PlayerHud {
            side,
            view: &viewport.view,
            round: moment.snapshot,
            terrain: &self.terrain,
            controller: &self.controllers[side],
            device: inputs[side].device(),
        };
        player_hud.write(hud);
    }
}
