//! `horror`: a camera that the player does not hold.
//!
//! Guests look for three keys in a dark mansion, with a wind-up torch, while a dead bride looks for
//! them. Every shot is authored: fixed, panning or on a rail, one for each zone, joined by cuts. The
//! game publishes the zones and a few facts (see [`cues`]); the shots are the rig's.
//!
//! WASD or the left stick moves, by either scheme in [`controls`], where the buttons are too.

mod bot;
mod controls;
mod cues;
mod house;
mod look;
mod rules;

use sightline_camera::{Brain, Look};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::ui::Hud;
use sightline_sim::level::Zone;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::Sleuth;
use controls::Hands;
use cues::Herald;
use house::Plan;
use look::Stage;
use rules::{Command, Night, TANK};

pub(crate) const GAME: Game =
    Game::new::<Horror>("horror", "Escape a haunted mansion, seen through authored shots")
        .with_options(&[GameOption::switch(TANK, "Start on tank controls")])
        .with_level(|_| house::build(&Plan::mansion()).0);

struct Horror {
    stage: Stage,
    zones: Vec<Zone>,
    hands: [Hands; MAX_PLAYERS],
    heralds: [Herald; MAX_PLAYERS],
}

impl Presenter for Horror {
    type Rules = Night;
    type Bot = Sleuth;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Move", "Point the torch"];

    fn new(setup: &Setup, night: &Night) -> Self {
        Self {
            stage: Stage::new(&night.site, setup.players),
            zones: night.site.level.zones.clone(),
            hands: [Hands::new(setup.switch(TANK)); MAX_PLAYERS],
            heralds: Default::default(),
        }
    }

    fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Night>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.hands[seat.player].control(seat, moment, command, requests);
    }

    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        self.hands[brain].look(&inputs[brain])
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, Night>) {
        let round = (moment.round, moment.snapshot);
        self.heralds[index].publish(brain.cues_mut(), index, round, &self.zones);
    }

    fn viewports(&mut self, viewports: &mut Vec<Viewport>, _: &Screen, moment: &Moment<'_, Night>) {
        for viewport in viewports {
            viewport.vignette = look::vignette(moment.snapshot, viewport.brain);
        }
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Night>) {
        self.stage.draw(list, moment.snapshot);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Night>,
    ) {
        let player = viewport.brain;
        let seat = (player, inputs[player].device(), self.hands[player].tank);
        look::hud::write(hud, &self.stage.plan, moment.snapshot, seat);
    }
}
