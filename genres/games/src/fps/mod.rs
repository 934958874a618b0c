//! `fps`: a first-person camera, which must never come between a hand and its aim.
//!
//! One player holds an arena against five waves of machines; several fight each other. All that
//! makes the view feel like a body (bob, landings, recoil, a swaying weapon) is laid over an aim that
//! only the player moves. The game states facts (see [`cues`]), and even where the weapon is held is
//! the rig's to say.
//!
//! WASD or the left stick moves, and the mouse or the right stick looks. The buttons are at the top
//! of [`controls`].

mod bot;
mod controls;
mod cues;
mod look;
mod rules;

use sightline_camera::{Brain, Look, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Outcome, Setup};

use bot::Gunner;
use controls::Hands;
use look::Stage;
use rules::{Battle, Bookmark, COOP, Command};

pub(crate) const GAME: Game =
    Game::new::<Fps>("fps", "Hold an arena against machines, or each other, in first person")
        .with_options(&[GameOption::switch(COOP, "The players fight the machines together")])
        .with_level(|_| rules::arena());

struct Fps {
    stage: Stage,
    /// The round that the bookmarks are in.
    round: u32,
    hands: [Hands; MAX_PLAYERS],
    told: [Bookmark; MAX_PLAYERS],
    /// Each player's view in this frame, which says where their weapon is.
    views: [View; MAX_PLAYERS],
    /// How far a mouse count turns the live camera, for a bot's hand to allow for.
    mouse_deg: f64,
}

impl Presenter for Fps {
    type Rules = Battle;
    type Bot = Gunner;

    const ACTIONS: &'static [Action] = controls::ACTIONS;

    fn new(setup: &Setup, battle: &Battle) -> Self {
        let (hands, told, views) = Default::default();
        let stage = Stage::new(&battle.site.level, setup.players);
        Self { stage, round: 0, hands, told, views, mouse_deg: 0.0 }
    }

    fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Battle>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.hands[seat.player].control(seat, moment, command, requests);
    }

    fn demo_look(&mut self, brain: usize, view: &View, moment: &Moment<'_, Battle>) -> Look {
        let (round, soldier) = (moment.snapshot, &moment.snapshot.soldiers[brain]);
        let is_playing = soldier.is_alive() && round.outcome(brain) == Outcome::Running;
        if is_playing {
            controls::follow_bot(view, soldier, self.mouse_deg)
        } else {
            Look::default()
        }
    }

    fn cues(&mut self, player: usize, brain: &mut Brain, moment: &Moment<'_, Battle>) {
        if std::mem::replace(&mut self.round, moment.round) != moment.round {
            self.told = Default::default();
            self.hands.iter_mut().for_each(|hands| hands.felt = Bookmark::default());
        }
        let live = brain.rig().cameras().iter().find(|camera| camera.name() == brain.camera());
        self.mouse_deg = live.map_or(0.0, |camera| camera.look.mouse_deg * camera.look.scale);

        let hands = &self.hands[player];
        brain.comfort_mut().fov_offset_deg += hands.fov_offset_deg;
        brain.cues_mut().set_state("aim_assist", !hands.is_unassisted);
        cues::publish(brain.cues_mut(), moment.snapshot, player, &mut self.told[player]);
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        _: &Screen,
        moment: &Moment<'_, Battle>,
    ) {
        for (player, viewport) in viewports.iter_mut().enumerate() {
            self.views[player] = viewport.view;
            viewport.vignette = look::vignette(moment.snapshot, player);
        }
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Battle>) {
        self.stage.draw(list, moment.snapshot, &self.views);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Battle>,
    ) {
        let (player, round) = (viewport.brain, moment.snapshot);
        look::reticle::write(hud, round, player, &viewport.view);
        look::hud::write(hud, round, player, inputs[player].device());
        look::hud::settings(hud, &self.hands[player], &viewport.view);
    }
}
