//! `fps`: a first-person camera that never disturbs the player's aim.
//!
//! One player defends an arena against five waves of enemies, or several play a deathmatch. Head
//! bob, landing dip, recoil and weapon sway are effects applied on top of an aim direction that
//! only the player changes. The game publishes [`cues`], and the rig does the rest, including the
//! weapon's position.
//!
//! WASD or the left stick moves, and the mouse or the right stick looks. The buttons are listed at
//! the top of [`controls`].

mod bot;
mod controls;
mod cues;
mod rules;
mod sounds;
mod visuals;

use sightline_camera::{Brain, Comfort, Look, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Outcome, Setup};

use bot::FpsBot;
use controls::Controller;
use rules::{COOP, Command, FpsRules};
use visuals::GameScene;

pub(crate) const GAME: Game =
    Game::new::<Fps>("fps", "Hold an arena against machines, or each other, in first person")
        .with_title("Sun Court", "First person: steady eyes through steps, recoil and sights")
        .with_captions(sightline_assets::captions::FPS)
        .with_sounds(sightline_assets::sounds::FPS)
        .with_options(&[GameOption::switch(COOP, "The players fight the machines together")
            .in_menu("Co-op", &[])
            .for_players(2, MAX_PLAYERS)])
        .with_level(|_| rules::arena());

struct Fps {
    visuals: GameScene,
    controllers: [Controller; MAX_PLAYERS],
    /// Each player's view in this frame, which holds the viewmodel's pose.
    views: [View; MAX_PLAYERS],
    /// The live camera's degrees per mouse count, for converting a bot's aim to mouse input.
    mouse_deg: f64,
}

impl Presenter for Fps {
    type Rules = FpsRules;
    type Bot = FpsBot;

    const ACTIONS: &'static [Action] = controls::ACTIONS;

    fn new(setup: &Setup, rules: &FpsRules) -> Self {
        Self {
            visuals: GameScene::new(&rules.layout.level, setup.players),
            controllers: Default::default(),
            views: Default::default(),
            mouse_deg: 0.0,
        }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, FpsRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.controllers[seat.player].control(seat, moment, command, requests);
    }

    fn demo_look(&mut self, brain: usize, view: &View, moment: &Moment<'_, FpsRules>) -> Look {
        let round = moment.snapshot;
        let soldier = &moment.snapshot.soldiers[brain];
        let is_playing = soldier.is_alive() && round.outcome(brain) == Outcome::Running;
        if is_playing {
            controls::follow_bot(view, soldier, self.mouse_deg)
        } else {
            Look::default()
        }
    }

    fn adjust_comfort(&self, player: usize, comfort: &mut Comfort) {
        comfort.fov_offset_deg += self.controllers[player].fov_offset_deg;
    }

    fn cues(&mut self, player: usize, brain: &mut Brain, moment: &Moment<'_, FpsRules>) {
        let live = brain.rig().cameras().iter().find(|camera| camera.name() == brain.camera());
        self.mouse_deg = live.map_or(0.0, |camera| camera.look.mouse_deg * camera.look.scale);

        let controller = &self.controllers[player];
        brain.cues_mut().set_state("aim_assist", !controller.aim_assist_off);
        cues::publish(brain.cues_mut(), moment.snapshot, player);
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        _: &Screen,
        moment: &Moment<'_, FpsRules>,
    ) {
        for (player, viewport) in viewports.iter_mut().enumerate() {
            self.views[player] = viewport.view;
            viewport.vignette = visuals::vignette(moment.snapshot, player);
        }
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, FpsRules>) {
        sounds::play(list, moment);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, FpsRules>) {
        self.visuals.draw(list, moment.snapshot, &self.views);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, FpsRules>,
    ) {
        let player = viewport.brain;
        let round = moment.snapshot;
        visuals::reticle::write(hud, round, player, &viewport.view);
        visuals::hud::write(hud, round, player, inputs[player].device());
        visuals::hud::settings(hud, &self.controllers[player], &viewport.view);
    }
}
