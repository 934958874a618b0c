//! `platformer`: side-scrolling cameras, with a different technique in each room.
//!
//! The techniques are those named in Itay Keren's "Scroll Back". Foxes carry a flame along a coast
//! to its lighthouse. Each room is built to show what its camera is for, and the HUD names the
//! technique. The game only publishes the rooms' shapes and a few other [`cues`]; the rig holds the
//! cameras.
//!
//! A and D or the left stick run. The buttons are listed at the top of [`controls`].

mod bot;
mod controls;
mod cues;
mod rules;
mod sounds;
mod visuals;

use glam::Vec2;
use sightline_camera::Brain;
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::PlatformerBot;
use rules::{COOP, Command, Layout, PlatformerRules};
use visuals::GameScene;

pub(crate) const GAME: Game =
    Game::new::<Platformer>("platformer", "Run and jump to a lighthouse, seen side on")
        .with_title(
            "Lantern Coast",
            "Side-scroller: showing what is ahead without moving on each jump",
        )
        .with_captions(sightline_assets::captions::PLATFORMER)
        .with_sounds(sightline_assets::sounds::PLATFORMER)
        .with_options(&[GameOption::switch(COOP, "The players share a view")
            .in_menu("Shared view", &[])
            .for_players(2, MAX_PLAYERS)])
        .with_level(|seed| Layout::new(seed).level());

const VIGNETTE: f32 = 0.25;

struct Platformer {
    layout: Layout,
    visuals: GameScene,
    shares_screen: bool,
}

impl Presenter for Platformer {
    type Rules = PlatformerRules;
    type Bot = PlatformerBot;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Run", ""];

    fn new(setup: &Setup, rules: &PlatformerRules) -> Self {
        Self {
            layout: rules.layout.clone(),
            visuals: GameScene::new(&rules.layout, setup.players),
            shares_screen: setup.switch(COOP),
        }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    fn brains(&self, players: usize) -> usize {
        if self.shares_screen { 1 } else { players }
    }

    fn captures_pointer(&self) -> bool {
        false
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, PlatformerRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        controls::control(seat, moment.snapshot, command, requests);
    }

    fn begin_round(&mut self, brains: &mut [Brain], _moment: &Moment<'_, PlatformerRules>) {
        for brain in brains {
            cues::publish_layout(brain.cues_mut(), &self.layout);
        }
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, PlatformerRules>) {
        cues::publish(brain.cues_mut(), index, moment.snapshot, &self.layout);
    }

    fn framing(&self, brain: usize, screen: &Screen) -> Pane {
        match self.brains(screen.players) {
            // A side-scroller needs width more than height, so two players split top and bottom.
            2 => {
                let top = brain as f32 / 2.0;
                Pane::new(Vec2::new(0.0, top), Vec2::new(1.0, top + 0.5))
            }
            panes => Pane::split(panes, brain),
        }
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        _: &Screen,
        _: &Moment<'_, PlatformerRules>,
    ) {
        for viewport in viewports.iter_mut() {
            viewport.vignette = VIGNETTE;
        }
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, PlatformerRules>) {
        sounds::play(list, moment);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, PlatformerRules>) {
        self.visuals.draw(list, moment.snapshot, &self.layout);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, PlatformerRules>,
    ) {
        let player = viewport.brain;
        visuals::hud::write(hud, moment.snapshot, &self.layout, player, inputs[player].device());
    }
}
