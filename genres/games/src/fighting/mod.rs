//! `fighting`: one camera for two rivals, which must be fair to both.
//!
//! Fighters trade blows in a ring on a lake, best of three. They rush together and fly apart, jump
//! over each other, circle, and pin each other to the wall; through all of it left must stay left.
//! A super and a knockout take the camera away, and must give it back. The game only states facts
//! about these (see [`cues`]); every shot is the rig's.
//!
//! A and D or the left stick walk, and W and S sidestep. The buttons are at the top of [`controls`].

mod bot;
mod controls;
mod cues;
mod look;
mod rules;

use sightline_camera::{Brain, Look};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Moment, Outcome, Setup};

use crate::kit::panels;
use bot::Master;
use look::Stage;
use rules::{Command, Contest, DIFFICULTY};

pub(crate) const GAME: Game =
    Game::new::<Fighting>("fighting", "Best of three, side on, in a ring on a lake")
        .with_level(|_| rules::ring::shrine())
        .with_options(&[GameOption::value(
            DIFFICULTY,
            "1..3",
            "How well the computer fights; 2 by default",
        )]);

struct Fighting {
    stage: Stage,
    is_watched: bool,
    /// The match that the rest belongs to.
    round: u32,
    /// The last journal entries that the pads, and the camera, were told of.
    felt: u64,
    told: u64,
    /// Who made the latest highlight, and at whose cost.
    featured: [usize; 2],
}

impl Presenter for Fighting {
    type Rules = Contest;
    type Bot = Master;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Walk and sidestep", ""];

    fn new(_setup: &Setup, contest: &Contest) -> Self {
        let stage = Stage::new(&contest.level, contest.bout.now.fighters.len());
        Self { stage, is_watched: false, round: 0, felt: 0, told: 0, featured: [0, 1] }
    }

    fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    /// However many play, they share one view.
    fn brains(&self, _players: usize) -> usize {
        1
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Contest>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.is_watched = seat.is_watching;
        *command = controls::command(seat, moment.snapshot, command);
        controls::rumble(requests, moment.snapshot, seat.player, self.felt);
        panels::offer_restart(seat.input, moment.outcome(0) != Outcome::Running, requests);
    }

    /// Nobody steers the camera. Nor is it told of the stick, which must not keep through a cut the
    /// meaning that it had in a close-up.
    fn look(&self, _brain: usize, _inputs: &[PlayerInput]) -> Look {
        Look::default()
    }

    fn cues(&mut self, _index: usize, brain: &mut Brain, moment: &Moment<'_, Contest>) {
        let bout = moment.snapshot;
        if std::mem::replace(&mut self.round, moment.round) != moment.round {
            self.told = 0;
        }
        self.featured = bout.highlight().map_or(self.featured, |(_, pair)| pair);
        cues::publish(brain.cues_mut(), bout, self.featured, self.told);
        (self.felt, self.told) = (self.told, bout.journal.latest());
    }

    fn framing(&self, _brain: usize, _screen: &Screen) -> Pane {
        Pane::FULL
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        _screen: &Screen,
        moment: &Moment<'_, Contest>,
    ) {
        viewports[0].vignette = look::vignette(moment.snapshot);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Contest>) {
        self.stage.draw(list, moment.snapshot);
    }

    fn hud(
        &mut self,
        _viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Contest>,
    ) {
        look::hud::write(hud, moment.snapshot, inputs, self.is_watched);
    }
}
