//! `moba`: a top-down camera for controlling one hero while watching a whole map.
//!
//! Two teams of three push minions down three lanes, past towers, to each other's core. The player
//! needs to see both their hero and other parts of the map. So the camera can be locked,
//! semi-locked or free, and has quick ways to look elsewhere and return. The game publishes only
//! the subject and the player's requests (see [`cues`]); the rig does the rest.
//!
//! Right-click to move or attack. Q and E are aimed with the cursor. The bindings are at the top of
//! [`controls`].

mod bot;
mod controls;
mod cues;
mod demo_look;
mod rules;
mod sounds;
mod visuals;

use sightline_camera::{Brain, Look, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Moment, Setup};

use bot::MobaBot;
use controls::Controller;
use cues::CuePublisher;
use demo_look::DemoLook;
use rules::{Command, MobaRules, SPECTATE};
use visuals::GameScene;

pub(crate) const GAME: Game =
    Game::new::<Moba>("moba", "Push three lanes to the enemy's core, seen from above")
        .with_title("The Vale", "Top down: free, locked and directed views that stay on the map")
        .with_captions(sightline_assets::captions::MOBA)
        .with_sounds(sightline_assets::sounds::MOBA)
        .with_level(|_| rules::level())
        .with_options(&[GameOption::switch(
            SPECTATE,
            "The computer plays every hero, and a director runs the camera",
        )
        .in_menu("Spectator", &[])]);

struct Moba {
    visuals: GameScene,
    is_spectating: bool,
    players: Vec<PlayerState>,
}

/// One player's input and camera state.
#[derive(Default)]
struct PlayerState {
    controller: Controller,
    cue_publisher: CuePublisher,
    demo_look: DemoLook,
}

impl PlayerState {
    fn new(is_spectating: bool) -> Self {
        Self { controller: Controller::new(is_spectating), ..Self::default() }
    }
}

impl Presenter for Moba {
    type Rules = MobaRules;
    type Bot = MobaBot;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Pan (a stick walks)", "Cursor; pan at an edge"];

    fn new(setup: &Setup, rules: &MobaRules) -> Self {
        let is_spectating = setup.switch(SPECTATE);
        let players = (0..setup.players).map(|_| PlayerState::new(is_spectating)).collect();
        Self { visuals: GameScene::new(&rules.level, &rules.layout), is_spectating, players }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    fn captures_pointer(&self) -> bool {
        false
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, MobaRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.players[seat.player].controller.control(seat, moment.snapshot, command, requests);
    }

    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        self.players[brain].controller.look(&inputs[brain])
    }

    fn demo_look(&mut self, brain: usize, view: &View, moment: &Moment<'_, MobaRules>) -> Look {
        let PlayerState { controller, demo_look, .. } = &mut self.players[brain];
        if !self.is_spectating {
            demo_look.update(controller, brain, view, moment.snapshot, moment.game_dt_s);
        }
        controller.cursor_look()
    }

    fn begin_round(&mut self, _brains: &mut [Brain], moment: &Moment<'_, MobaRules>) {
        // The first round keeps the input that its first frame has already read.
        if moment.round == 0 {
            return;
        }
        for player in &mut self.players {
            let mode = player.controller.mode;
            *player = PlayerState::new(self.is_spectating);
            player.controller.mode = mode;
        }
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, MobaRules>) {
        let PlayerState { controller, cue_publisher, .. } = &mut self.players[index];
        cue_publisher.publish(
            brain.cues_mut(),
            index,
            controller,
            moment.snapshot,
            moment.game_dt_s,
        );
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        _: &Screen,
        moment: &Moment<'_, MobaRules>,
    ) {
        for (viewport, player) in viewports.iter_mut().zip(&self.players) {
            viewport.vignette = visuals::vignette(moment.snapshot, player.cue_publisher.subject);
        }
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, MobaRules>) {
        sounds::play(list, moment);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, MobaRules>) {
        self.visuals.draw(
            list,
            moment.snapshot,
            self.players.iter().map(|player| &player.controller),
        );
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, MobaRules>,
    ) {
        let player = viewport.brain;
        let PlayerState { controller, cue_publisher, .. } = &self.players[viewport.brain];
        let player_hud = visuals::PlayerHud {
            round: moment.snapshot,
            layout: &self.visuals.layout,
            view: &viewport.view,
            player,
            subject: cue_publisher.subject,
            controller,
            device: inputs[player].device(),
        };
        player_hud.write(hud);
    }
}
