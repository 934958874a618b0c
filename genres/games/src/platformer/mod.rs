//! `platformer`: side-on scrolling, with another of Itay Keren's techniques in each room.
//!
//! Foxes carry a flame along a coast to its lighthouse. Each room is built to show what its camera is
//! for, and the HUD names it. The game only publishes the rooms' shapes and a few facts (see
//! [`cues`]); every shot is the rig's.
//!
//! A and D or the left stick run. The buttons are at the top of [`controls`].

mod bot;
mod controls;
mod cues;
mod look;
mod rules;

use glam::Vec2;
use sightline_camera::Brain;
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::Runner;
use controls::Hands;
use cues::Herald;
use look::Stage;
use rules::{COOP, Command, Course, Journey};

pub(crate) const GAME: Game =
    Game::new::<Platformer>("platformer", "Run and jump to a lighthouse, seen side on")
        .with_options(&[GameOption::switch(COOP, "The players share a view")])
        .with_level(|seed| Course::new(seed).level());

const VIGNETTE: f32 = 0.25;

struct Platformer {
    course: Course,
    stage: Stage,
    is_together: bool,
    /// The round that the rest was begun for.
    round: u32,
    hands: [Hands; MAX_PLAYERS],
    heralds: [Herald; MAX_PLAYERS],
}

impl Presenter for Platformer {
    type Rules = Journey;
    type Bot = Runner;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Run", ""];

    fn new(setup: &Setup, journey: &Journey) -> Self {
        Self {
            course: journey.course.clone(),
            stage: Stage::new(&journey.course, setup.players),
            is_together: setup.switch(COOP),
            round: 0,
            hands: Default::default(),
            heralds: Default::default(),
        }
    }

    fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    fn brains(&self, players: usize) -> usize {
        if self.is_together { 1 } else { players }
    }

    fn captures_pointer(&self) -> bool {
        false
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Journey>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.hands[seat.player].control(seat, moment.snapshot, command, requests);
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, Journey>) {
        if std::mem::replace(&mut self.round, moment.round) != moment.round {
            (self.hands, self.heralds) = Default::default();
        }
        self.heralds[index].publish(brain.cues_mut(), index, moment.snapshot, &self.course);
    }

    fn framing(&self, brain: usize, screen: &Screen) -> Pane {
        match self.brains(screen.players) {
            // A side-on game needs its width more than its height.
            2 => {
                let top = brain as f32 / 2.0;
                Pane::new(Vec2::new(0.0, top), Vec2::new(1.0, top + 0.5))
            }
            panes => Pane::split(panes, brain),
        }
    }

    fn viewports(&mut self, viewports: &mut Vec<Viewport>, _: &Screen, _: &Moment<'_, Journey>) {
        viewports.iter_mut().for_each(|viewport| viewport.vignette = VIGNETTE);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Journey>) {
        self.stage.draw(list, moment.snapshot, &self.course);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Journey>,
    ) {
        let player = viewport.brain;
        look::hud::write(hud, moment.snapshot, &self.course, player, inputs[player].device());
    }
}
