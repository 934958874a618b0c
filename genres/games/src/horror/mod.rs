//! `horror`: fixed, authored cameras that the player does not control.
//!
//! Survivors search a dark mansion for three keys with a wind-up torch, while a stalker (a dead
//! bride) hunts them. Each zone has one authored camera, which is fixed, panning or on a rail, and
//! the view cuts between them. The game publishes the zones and a few other [`cues`]; the rig holds
//! the cameras.
//!
//! WASD or the left stick moves. [`controls`] has the two control schemes and the buttons.

mod bot;
mod controls;
mod cues;
mod house;
mod rules;
mod sounds;
mod visuals;

use sightline_camera::{Brain, Look};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::level::Zone;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::HorrorBot;
use controls::Controller;
use house::Plan;
use rules::{Command, HorrorRules, TANK};
use visuals::GameScene;

pub(crate) const GAME: Game =
    Game::new::<Horror>("horror", "Escape a haunted mansion, seen through authored shots")
        .with_title(
            "The Dead Bride",
            "Fixed shots: cutting between them without turning the controls",
        )
        .with_captions(sightline_assets::captions::HORROR)
        .with_sounds(sightline_assets::sounds::HORROR)
        .with_options(&[
            GameOption::switch(TANK, "Start on tank controls").in_menu("Tank controls", &[])
        ])
        .with_level(|_| house::build(&Plan::mansion()).0);

struct Horror {
    visuals: GameScene,
    zones: Vec<Zone>,
    controllers: [Controller; MAX_PLAYERS],
}

impl Presenter for Horror {
    type Rules = HorrorRules;
    type Bot = HorrorBot;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Move", "Point the torch"];

    fn new(setup: &Setup, rules: &HorrorRules) -> Self {
        Self {
            visuals: GameScene::new(&rules.layout, setup.players),
            zones: rules.layout.level.zones.clone(),
            controllers: [Controller::new(setup.switch(TANK)); MAX_PLAYERS],
        }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, HorrorRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.controllers[seat.player].control(seat, moment, command, requests);
    }

    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        self.controllers[brain].look(&inputs[brain])
    }

    fn begin_round(&mut self, brains: &mut [Brain], _moment: &Moment<'_, HorrorRules>) {
        for brain in brains {
            cues::publish_zones(brain.cues_mut(), &self.zones);
        }
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, HorrorRules>) {
        cues::publish(brain.cues_mut(), index, moment.snapshot);
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        _: &Screen,
        moment: &Moment<'_, HorrorRules>,
    ) {
        for viewport in viewports {
            viewport.vignette = visuals::vignette(moment.snapshot, viewport.brain);
        }
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, HorrorRules>) {
        sounds::play(list, moment);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, HorrorRules>) {
        self.visuals.draw(list, moment.snapshot);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, HorrorRules>,
    ) {
        let player = viewport.brain;
        let device = inputs[player].device();
        let tank = self.controllers[player].tank;
        visuals::hud::write(hud, &self.visuals.plan, moment.snapshot, player, device, tank);
    }
}
