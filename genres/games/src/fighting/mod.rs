//! `fighting`: one shared side-on camera, which must be fair to both players.
//!
//! Fighters play best of three in a ring on a lake. They close in, fly apart, jump over each other,
//! circle and get cornered, and through all of it the camera must not swap their sides of the
//! screen. Supers and knockouts cut or blend to other cameras, and then return. The game only
//! publishes [`cues`]; the rig decides every shot.
//!
//! A and D or the left stick walk, and W and S sidestep. The buttons are listed at the top of
//! [`controls`].

mod bot;
mod controls;
mod cues;
mod rules;
mod sounds;
mod visuals;

use glam::Vec2;
use sightline_camera::{Brain, Look, SafeArea};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Moment, Outcome, Setup};

use crate::kit::panels;
use bot::FightingBot;
use rules::{Command, DIFFICULTY, FightingRules};
use visuals::GameScene;

pub(crate) const GAME: Game =
    Game::new::<Fighting>("fighting", "Best of three, side on, in a ring on a lake")
        .with_title("Lake Shrine", "Side on: two fighters in one frame, however they move")
        .with_captions(sightline_assets::captions::FIGHTING)
        .with_sounds(sightline_assets::sounds::FIGHTING)
        .with_level(|_| rules::ring::shrine())
        .with_options(&[GameOption::value(
            DIFFICULTY,
            "1..3",
            "How well the computer fights; 2 by default",
        )
        .in_menu("Difficulty", &["2", "3", "1"])]);

struct Fighting {
    visuals: GameScene,
    players: usize,
    is_watched: bool,
    fighters: usize,
    /// The attacker and the victim of the latest highlight.
    featured: [usize; 2],
}

impl Presenter for Fighting {
    type Rules = FightingRules;
    type Bot = FightingBot;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Walk and sidestep", ""];

    fn new(setup: &Setup, rules: &FightingRules) -> Self {
        let fighters = rules.fight.now.fighters.len();
        let visuals = GameScene::new(&rules.level, fighters);
        Self { visuals, players: setup.players, is_watched: false, fighters, featured: [0, 1] }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    /// All players share one view.
    fn brains(&self, _players: usize) -> usize {
        1
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, FightingRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.is_watched = seat.is_watching;
        *command = controls::command(seat, moment.snapshot, command);
        controls::rumble(requests, moment.snapshot, seat.player);
        panels::offer_restart(seat.input, moment.outcome(0) != Outcome::Running, requests);
    }

    /// There is no look input. The movement stick is withheld too, because the brain would hold its
    /// heading from a close-up across the cut back.
    fn look(&self, _brain: usize, _inputs: &[PlayerInput]) -> Look {
        Look::default()
    }

    fn cues(&mut self, _index: usize, brain: &mut Brain, moment: &Moment<'_, FightingRules>) {
        let fight = moment.snapshot;
        self.featured = fight.highlight().map_or(self.featured, |(_, pair)| pair);
        cues::publish(brain.cues_mut(), fight, self.featured);
    }

    fn framing(&self, _brain: usize, _screen: &Screen) -> Pane {
        Pane::FULL
    }

    fn safe_area(&self, _brain: usize, pane_size: Vec2) -> Option<SafeArea> {
        Some(panels::safe_area(pane_size, visuals::hud::height(self.fighters), 0.0))
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        _screen: &Screen,
        moment: &Moment<'_, FightingRules>,
    ) {
        viewports[0].vignette = visuals::vignette(moment.snapshot);
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, FightingRules>) {
        sounds::play(list, moment, self.players);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, FightingRules>) {
        self.visuals.draw(list, moment.snapshot);
    }

    fn hud(
        &mut self,
        _viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, FightingRules>,
    ) {
        visuals::hud::write(hud, moment.snapshot, inputs, self.is_watched);
    }
}
