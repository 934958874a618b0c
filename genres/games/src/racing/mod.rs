//! `racing`: cameras for something fast, that banks, slides and leaves the ground.
//!
//! Six cars race three laps of a canyon. A chase camera must sell their speed without losing them,
//! and show the road when the car points somewhere else; a cockpit must feel like a seat and not a
//! tripod. Each player has a second brain for a mirror, and the race ends in a replay from the
//! trackside. The game only states facts (see [`cues`]); every shot is the rig's.
//!
//! WASD, or the triggers and the left stick, drive. The buttons are at the top of [`controls`].

mod bot;
mod circuit;
mod controls;
mod cues;
mod look;
mod rules;
mod vantage;

use glam::Vec2;
use sightline_camera::{Brain, Look, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::Ace;
use circuit::Circuit;
use controls::Hands;
use cues::Herald;
use look::Stage;
use look::hud::{Dashboard, MIRROR};
use rules::{Command, LAPS, Meeting};
use vantage::VIEW;

pub(crate) const GAME: Game =
    Game::new::<Racing>("racing", "Drift round a canyon against five rivals")
        .with_level(|_| Circuit::canyon().level())
        .with_options(&[
            GameOption::value(LAPS, "N", "How many laps: from 1 to 20, and 3 by default"),
            GameOption::value(
                VIEW,
                "NAME",
                "chase, hood, bumper, cockpit, simulation or trackside",
            ),
        ]);

/// Each player has a brain, and after those come the brains of their mirrors.
struct Racing {
    stage: Stage,
    dashboard: Dashboard,
    circuit: Circuit,
    hands: Vec<Hands>,
    /// The round that the rest was begun for.
    round: u32,
    heralds: [Herald; 2 * MAX_PLAYERS],
    /// Whose mirrors were shown in the last frame.
    mirrors: [bool; MAX_PLAYERS],
}

impl Presenter for Racing {
    type Rules = Meeting;
    type Bot = Ace;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Steer", "Look round"];

    fn new(setup: &Setup, meeting: &Meeting) -> Self {
        // The rules have refused a name that is no view's.
        let view = setup.option(VIEW).ok().flatten();
        Self {
            stage: Stage::new(&meeting.level, &meeting.circuit),
            dashboard: Dashboard::new(&meeting.circuit),
            circuit: meeting.circuit.clone(),
            hands: (0..setup.players).map(|player| Hands::new(player, view)).collect(),
            round: 0,
            heralds: Default::default(),
            mirrors: Default::default(),
        }
    }

    fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    fn brains(&self, players: usize) -> usize {
        2 * players
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Meeting>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.hands[seat.player].control(seat, moment.snapshot, command, requests);
    }

    fn demo_look(&mut self, brain: usize, _: &View, moment: &Moment<'_, Meeting>) -> Look {
        if let Some(hands) = self.hands.get_mut(brain) {
            hands.tour(moment.snapshot, self.circuit.lap_m);
        }
        Look::default()
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, Meeting>) {
        if std::mem::replace(&mut self.round, moment.round) != moment.round {
            self.hands.iter_mut().for_each(Hands::restart);
            self.heralds = Default::default();
        }
        let (cues, players) = (brain.cues_mut(), self.hands.len());
        cues.set_state("mirror", index >= players);
        self.heralds[index].publish(
            cues,
            &self.hands[index % players],
            moment.snapshot,
            &self.circuit,
        );
    }

    fn framing(&self, brain: usize, screen: &Screen) -> Pane {
        let pane = Pane::split(screen.players, brain % screen.players);
        if brain < screen.players {
            return pane;
        }
        let size = pane.max() - pane.min();
        let point = size / Hud::size(pane.aspect(screen.size));
        let top = pane.min() + Vec2::X * size.x / 2.0;
        Pane::new(top + MIRROR.0 * point, top + MIRROR.1 * point)
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        screen: &Screen,
        moment: &Moment<'_, Meeting>,
    ) {
        let (now, players) = (moment.snapshot, screen.players);
        let mirrors = std::array::from_fn(|player| {
            self.hands.get(player).is_some_and(|it| it.has_mirror(now))
        });
        // When a mirror comes or goes, those after it change places in the list.
        let have_moved = std::mem::replace(&mut self.mirrors, mirrors) != mirrors;
        viewports.retain(|viewport| viewport.brain < players || mirrors[viewport.brain - players]);
        for viewport in viewports {
            viewport.mirrored = viewport.brain >= players;
            viewport.view.cut |= viewport.mirrored && have_moved;
            // The renderer blurs by the camera's motion alone, which would smear the car that it rides with.
            viewport.view.motion_blur = 0.0;
            viewport.vignette = look::VIGNETTE;
        }
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Meeting>) {
        self.stage.draw(list, moment.snapshot, &self.hands);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Meeting>,
    ) {
        if let Some(player) = viewport.player {
            let (hands, device) = (&self.hands[player], inputs[player].device());
            self.dashboard.write(hud, moment.snapshot, &self.circuit, player, hands, device);
        }
    }
}
