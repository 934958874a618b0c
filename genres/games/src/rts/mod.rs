//! `rts`: a camera that follows nobody, and is the player's hand on a map.
//!
//! Armies of machines fight over an island, and take its wells to build more. The player must be
//! able to read one duel and the whole war, and get from either to anywhere at once. The game only
//! says where the map ends and what the player's hands are doing (see [`cues`]).
//!
//! WASD, the left stick or the picture's edge pans; the mouse or the right stick moves the cursor.
//! The buttons are at the top of [`controls`].

mod bot;
mod controls;
mod cues;
mod gaze;
mod layout;
mod look;
mod rules;

use std::rc::Rc;

use sightline_camera::{Brain, Look, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Rules, Setup, SetupError};

use bot::Marshal;
use controls::Hands;
use cues::Herald;
use gaze::Gaze;
use look::Stage;
use rules::{Command, MELEE, Terrain, UNITS, War};

pub(crate) const GAME: Game = Game::new::<Rts>("rts", "Lead an army across an island, from above")
    .with_level(|seed| look::island(&Terrain::new(seed, 0)))
    .with_options(&[
        GameOption::value(
            UNITS,
            "N",
            "How many units start, over all sides; the island grows to fit",
        ),
        GameOption::switch(MELEE, "The armies start among each other, so that every unit fights"),
    ]);

/// The simulation of `rts` alone, for timing its ticks.
///
/// # Errors
///
/// If the setup is one that the game refuses.
pub fn rts_rules(setup: &Setup) -> Result<impl Rules + use<>, SetupError> {
    War::new(setup)
}

struct Rts {
    terrain: Rc<Terrain>,
    stage: Stage,
    /// The round that the rest was begun for.
    round: u32,
    hands: [Hands; MAX_PLAYERS],
    heralds: [Herald; MAX_PLAYERS],
    gazes: [Gaze; MAX_PLAYERS],
}

impl Presenter for Rts {
    type Rules = War;
    type Bot = Marshal;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Pan", "Cursor"];

    fn new(_: &Setup, war: &War) -> Self {
        Self {
            terrain: Rc::clone(&war.terrain),
            stage: Stage::new(&war.terrain),
            round: 0,
            hands: Default::default(),
            heralds: Default::default(),
            gazes: Default::default(),
        }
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
        moment: &Moment<'_, War>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        if !seat.is_watching {
            self.hands[seat.player].control(
                seat,
                moment.snapshot,
                &self.terrain,
                command,
                requests,
            );
        }
    }

    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        self.hands[brain].look(&inputs[brain])
    }

    fn demo_look(&mut self, brain: usize, view: &View, moment: &Moment<'_, War>) -> Look {
        self.gazes[brain].look(brain, &mut self.hands[brain], view, moment, &self.terrain)
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, War>) {
        if std::mem::replace(&mut self.round, moment.round) != moment.round {
            (self.hands, self.heralds, self.gazes) = Default::default();
        }
        let (hands, round, eye) = (&self.hands[index], moment.snapshot, brain.view().pose.position);
        self.heralds[index].publish(brain.cues_mut(), index, hands, round, &self.terrain, eye);
    }

    fn viewports(&mut self, viewports: &mut Vec<Viewport>, _: &Screen, _: &Moment<'_, War>) {
        self.stage.watch(viewports);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, War>) {
        self.stage.draw(list, moment.snapshot, &self.terrain);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, War>,
    ) {
        let side = viewport.brain;
        let page = look::Page {
            side,
            view: &viewport.view,
            round: moment.snapshot,
            terrain: &self.terrain,
            hands: &self.hands[side],
            device: inputs[side].device(),
        };
        page.write(hud);
    }
}
