//! `racing`: cameras for a fast vehicle that banks, slides and jumps.
//!
//! Six cars race three laps of a canyon. The chase camera must convey speed without losing the car,
//! and show the road when the car points elsewhere. The cockpit camera must move like a driver's
//! head. Each player has a second brain for a rear-view mirror, and the race ends with a replay
//! from trackside cameras. The game publishes only its state (see [`cues`]); the rig does the rest.
//!
//! Drive with WASD, or with the triggers and the left stick. The bindings are at the top of
//! [`controls`].

mod bot;
mod circuit;
mod controls;
mod cues;
mod rules;
mod sounds;
mod view_mode;
mod visuals;

use glam::Vec2;
use sightline_camera::{Brain, Look, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::RacingBot;
use circuit::Circuit;
use controls::Controller;
use rules::{Command, LAPS_OPTION, RacingRules};
use view_mode::VIEW_OPTION;
use visuals::GameScene;
use visuals::hud::{MIRROR_MAX, MIRROR_MIN, RaceHud};

pub(crate) const GAME: Game =
    Game::new::<Racing>("racing", "Drift round a canyon against five rivals")
        .with_title("Canyon Drift", "Chase: showing speed and the road ahead through a slide")
        .with_captions(sightline_assets::captions::RACING)
        .with_sounds(sightline_assets::sounds::RACING)
        .with_level(|_| Circuit::canyon().level())
        .with_options(&[
            GameOption::value(LAPS_OPTION, "N", "How many laps: from 1 to 20, and 3 by default")
                .in_menu("Laps", &["3", "5", "1"]),
            GameOption::value(
                VIEW_OPTION,
                "NAME",
                "chase, hood, bumper, cockpit, simulation or trackside",
            )
            .in_menu("View", &["chase", "hood", "bumper", "cockpit", "simulation", "trackside"]),
        ]);

/// The presenter. The first brains are the players' views, and the rest are their mirrors.
struct Racing {
    visuals: GameScene,
    race_hud: RaceHud,
    circuit: Circuit,
    controllers: Vec<Controller>,
    /// Which players' mirrors were shown in the last frame.
    mirrors: [bool; MAX_PLAYERS],
}

impl Presenter for Racing {
    type Rules = RacingRules;
    type Bot = RacingBot;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Steer", "Look round"];

    fn new(setup: &Setup, rules: &RacingRules) -> Self {
        // The rules have already refused an unknown view name.
        let view = setup.option(VIEW_OPTION).ok().flatten();
        Self {
            visuals: GameScene::new(&rules.level, &rules.circuit),
            race_hud: RaceHud::new(&rules.circuit),
            circuit: rules.circuit.clone(),
            controllers: (0..setup.players).map(|player| Controller::new(player, view)).collect(),
            mirrors: Default::default(),
        }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    fn brains(&self, players: usize) -> usize {
        2 * players
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, RacingRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.controllers[seat.player].control(seat, moment.snapshot, command, requests);
    }

    fn demo_look(&mut self, brain: usize, _: &View, moment: &Moment<'_, RacingRules>) -> Look {
        if let Some(controller) = self.controllers.get_mut(brain) {
            controller.update_demo(moment.snapshot, self.circuit.lap_m);
        }
        Look::default()
    }

    fn begin_round(&mut self, brains: &mut [Brain], moment: &Moment<'_, RacingRules>) {
        for brain in brains {
            cues::publish_paths(brain.cues_mut(), &self.circuit);
        }
        // The first round keeps the input that its first frame has already read.
        if moment.round > 0 {
            for controller in &mut self.controllers {
                controller.restart();
            }
        }
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, RacingRules>) {
        let cues = brain.cues_mut();
        let players = self.controllers.len();
        cues.set_state("mirror", index >= players);
        cues::publish(cues, &self.controllers[index % players], moment.snapshot);
    }

    fn framing(&self, brain: usize, screen: &Screen) -> Pane {
        let pane = Pane::split(screen.players, brain % screen.players);
        if brain < screen.players {
            return pane;
        }
        let size = pane.max() - pane.min();
        let point = size / Hud::size(pane.aspect(screen.size));
        let top = pane.min() + Vec2::X * size.x / 2.0;
        Pane::new(top + MIRROR_MIN * point, top + MIRROR_MAX * point)
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        screen: &Screen,
        moment: &Moment<'_, RacingRules>,
    ) {
        let now = moment.snapshot;
        let players = screen.players;
        let mirrors = std::array::from_fn(|player| {
            self.controllers.get(player).is_some_and(|it| it.has_mirror(now))
        });
        // Adding or removing a mirror shifts the later viewports' indices, so flag a cut on them.
        let have_moved = std::mem::replace(&mut self.mirrors, mirrors) != mirrors;
        viewports.retain(|viewport| viewport.brain < players || mirrors[viewport.brain - players]);
        for viewport in viewports {
            viewport.mirrored = viewport.brain >= players;
            viewport.view.cut |= viewport.mirrored && have_moved;
            viewport.vignette = visuals::VIGNETTE;
        }
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, RacingRules>) {
        sounds::play(list, moment);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, RacingRules>) {
        self.visuals.draw(list, moment.snapshot, &self.controllers);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, RacingRules>,
    ) {
        if let Some(player) = viewport.player {
            let controller = &self.controllers[player];
            let device = inputs[player].device();
            if self.mirrors[player] && !viewport.is_compared {
                visuals::hud::mirror_frame(hud);
            }
            self.race_hud.write(hud, moment.snapshot, &self.circuit, player, controller, device);
        }
    }
}
