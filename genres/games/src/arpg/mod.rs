//! `arpg`: an isometric camera that never turns, in a dungeon that is always in its way.
//!
//! One to four heroes share a screen. They take three seals from the champions of the vaults, and
//! then face the Cinder King. Walls and roofs fade before them, the view leads toward the cursor and
//! opens as they part, and a tether stops them before it can open no further.
//!
//! A click or the left stick moves. The buttons are at the top of [`controls`].

mod bot;
mod controls;
mod cues;
mod dungeon;
mod gaze;
mod look;
mod rules;

use sightline_camera::{Brain, Look, View};
use sightline_engine::frame::{Game, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::Delver;
use controls::Hands;
use cues::Herald;
use dungeon::Plan;
use gaze::Gaze;
use look::Stage;
use rules::{Command, Delve};

pub(crate) const GAME: Game =
    Game::new::<Arpg>("arpg", "Loot a dungeon and slay its king, in isometric couch co-op")
        .with_level(dungeon::level);

struct Arpg {
    plan: Plan,
    stage: Stage,
    /// The round that the hands, the herald and the gaze were begun for.
    round: u32,
    hands: [Hands; MAX_PLAYERS],
    herald: Herald,
    gaze: Gaze,
    long_lens: bool,
}

impl Presenter for Arpg {
    type Rules = Delve;
    type Bot = Delver;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Move", "Aim, and lead the view"];

    fn new(setup: &Setup, delve: &Delve) -> Self {
        Self {
            plan: delve.plan.clone(),
            stage: Stage::new(&delve.level, setup.players),
            round: 0,
            hands: Default::default(),
            herald: Herald::default(),
            gaze: Gaze::default(),
            long_lens: false,
        }
    }

    fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    fn brains(&self, _players: usize) -> usize {
        1
    }

    fn captures_pointer(&self) -> bool {
        false
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Delve>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.long_lens ^= seat.input.pressed(controls::LENS);
        self.hands[seat.player].control(seat, moment.snapshot, command, requests);
    }

    fn look(&self, _brain: usize, inputs: &[PlayerInput]) -> Look {
        controls::look(&self.hands, inputs)
    }

    fn demo_look(&mut self, _brain: usize, view: &View, moment: &Moment<'_, Delve>) -> Look {
        self.gaze.look(view, moment.snapshot, moment.game_dt_s)
    }

    fn cues(&mut self, _index: usize, brain: &mut Brain, moment: &Moment<'_, Delve>) {
        if std::mem::replace(&mut self.round, moment.round) != moment.round {
            (self.hands, self.herald, self.gaze) = Default::default();
        }
        brain.cues_mut().set_state("long_lens", self.long_lens != self.gaze.wants_long_lens);
        self.herald.publish(brain.cues_mut(), moment.snapshot, &self.plan);
    }

    fn framing(&self, _brain: usize, _screen: &Screen) -> Pane {
        Pane::FULL
    }

    fn viewports(&mut self, viewports: &mut Vec<Viewport>, _: &Screen, moment: &Moment<'_, Delve>) {
        for viewport in viewports {
            viewport.vignette = look::vignette(moment.snapshot);
        }
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Delve>) {
        self.stage.draw(list, moment.snapshot, &self.plan, &self.hands);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Delve>,
    ) {
        look::hud::write(hud, moment.snapshot, &self.plan, &viewport.view, inputs);
        self.gaze.cursor.draw(hud, crate::kit::panels::CREAM);
    }
}
