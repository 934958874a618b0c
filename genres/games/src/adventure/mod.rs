//! `adventure`: a third-person orbit camera, with the situations that make one hard.
//!
//! Heroes collect six relics in a ruined keep. The level has occluding pillars, a narrow corridor,
//! a low crypt and stairs. The game adds lock-on, over-the-shoulder aiming, a conversation and a
//! giant boss. It only publishes [`cues`] about these; the rig decides every shot.
//!
//! WASD or the left stick moves, and the mouse or the right stick looks. The buttons are listed at
//! the top of [`controls`].

mod bot;
mod controls;
mod cues;
mod demo_look;
mod rules;
mod sounds;
mod visuals;

use sightline_camera::clips::Feed;
use sightline_camera::directors::{CoopSplit, Panes};
use sightline_camera::{Brain, Frame, Look, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::level::Zone;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::AdventureBot;
use controls::Controller;
use cues::{CuePublisher, Role};
use demo_look::DemoLook;
use rules::{AdventureRules, COOP, Command, NO_OPENING};
use visuals::GameScene;

use crate::kit::zones::publish_zones;

const ONE_SHOT: &str = "one-shot";

pub(crate) const GAME: Game =
    Game::new::<Adventure>("adventure", "Gather relics in a ruined keep, in third person")
        .with_title(
            "The Ruined Keep",
            "Third person: staying out of walls, and keeping a giant in view",
        )
        .with_captions(sightline_assets::captions::ADVENTURE)
        .with_sounds(sightline_assets::sounds::ADVENTURE)
        .with_level(|_| rules::keep_level())
        .with_options(&[
            GameOption::switch(COOP, "Two players share a view, which splits as they part")
                .in_menu("Shared view", &[])
                .for_players(2, 2),
            GameOption::switch(ONE_SHOT, "The camera never cuts").in_menu("One shot, no cuts", &[]),
            GameOption::switch(NO_OPENING, "Start with no opening clip"),
        ]);

/// In co-op, brains 0 and 1 are the players' own, and this one produces the shared view.
const SHARED_BRAIN: usize = 2;

struct Adventure {
    visuals: GameScene,
    zones: Vec<Zone>,
    one_shot: bool,
    opening: Option<Feed>,
    /// Decides whether the view is shared or split. `None` outside co-op.
    coop: Option<CoopSplit>,
    controllers: [Controller; MAX_PLAYERS],
    cue_publishers: [CuePublisher; MAX_PLAYERS],
    demo_looks: [DemoLook; MAX_PLAYERS],
}

impl Presenter for Adventure {
    type Rules = AdventureRules;
    type Bot = AdventureBot;

    const ACTIONS: &'static [Action] = controls::ACTIONS;

    fn new(setup: &Setup, rules: &AdventureRules) -> Self {
        Self {
            visuals: GameScene::new(&rules.layout.level, setup.players),
            zones: rules.layout.level.zones.clone(),
            one_shot: setup.switch(ONE_SHOT),
            opening: rules
                .layout
                .opening
                .as_ref()
                .and_then(|clip| Some(Feed::new(clip.camera(None).ok()?, "opening"))),
            coop: setup.switch(COOP).then(CoopSplit::default),
            controllers: Default::default(),
            cue_publishers: Default::default(),
            demo_looks: Default::default(),
        }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    fn resume(&self, moment: &Moment<'_, AdventureRules>, setup: &mut Setup) {
        setup.spawn = Some(moment.snapshot.heroes[0].feet());
    }

    fn brains(&self, players: usize) -> usize {
        players + usize::from(self.coop.is_some())
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, AdventureRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.controllers[seat.player].control(seat, moment, command, requests);
    }

    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        if let Some(input) = inputs.get(brain) {
            return input.look();
        }
        // Either player can turn the shared view.
        let mut look = inputs[0].look();
        let other = inputs[1].look();
        look.stick = (look.stick + other.stick).clamp_length_max(1.0);
        look.mouse += other.mouse;
        look
    }

    fn demo_look(
        &mut self,
        brain: usize,
        view: &View,
        moment: &Moment<'_, AdventureRules>,
    ) -> Look {
        let round = moment.snapshot;
        let Some(hero) = round.heroes.get(brain) else {
            return self.demo_looks[brain].look(view, &round.heroes[0], moment.game_dt_s);
        };
        // To show both shoulders in a demo, swap to the left once the boss has been hit.
        self.controllers[brain].left_shoulder =
            round.active_boss(brain).is_some_and(|enemy| !enemy.health.is_full());
        self.demo_looks[brain].look(view, hero, moment.game_dt_s)
    }

    fn begin_round(&mut self, brains: &mut [Brain], moment: &Moment<'_, AdventureRules>) {
        for brain in brains {
            publish_zones(brain.cues_mut(), &self.zones);
        }
        // `control` has already run once before the first round, and its input must not be lost.
        if moment.round > 0 {
            self.controllers = Default::default();
        }
        self.cue_publishers = Default::default();
        self.demo_looks = Default::default();
        if let Some(coop) = &mut self.coop {
            *coop = CoopSplit::default();
        }
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, AdventureRules>) {
        let is_player_brain = index < moment.snapshot.heroes.len();
        let role = if is_player_brain {
            Role::Player(index, &self.controllers[index])
        } else {
            Role::Party
        };
        brain.cues_mut().set_state("one_shot", self.one_shot);
        if let Some(opening) = &self.opening {
            opening.publish(brain.cues_mut(), moment.snapshot.time_s);
        }
        self.cue_publishers[index].publish(brain.cues_mut(), role, moment.snapshot);
    }

    fn framing(&self, brain: usize, screen: &Screen) -> Pane {
        if brain < screen.players { Pane::split(screen.players, brain) } else { Pane::FULL }
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        screen: &Screen,
        moment: &Moment<'_, AdventureRules>,
    ) {
        if let Some(coop) = &mut self.coop {
            let heroes = &moment.snapshot.heroes;
            let world = moment.world();
            coop.hold_apart(cues::needs_split_screen(moment.snapshot));
            coop.update(
                heroes[0].chest(),
                heroes[1].chest(),
                &Frame::new(screen.dt_s).world(&world),
            );
            let shared = viewports.remove(SHARED_BRAIN);
            match coop.views(&shared.view, [&viewports[0].view, &viewports[1].view], &world) {
                Panes::Split(views) => {
                    for (viewport, view) in viewports.iter_mut().zip(views) {
                        viewport.view = view;
                    }
                }
                Panes::Shared(view) => {
                    viewports.clear();
                    viewports.push(Viewport::new(view, shared.pane, SHARED_BRAIN));
                }
            }
        }
        for viewport in viewports {
            viewport.vignette = visuals::vignette(moment.snapshot, viewport.player);
        }
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, AdventureRules>) {
        sounds::play(list, moment);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, AdventureRules>) {
        self.visuals.draw(list, moment.snapshot);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, AdventureRules>,
    ) {
        let player = viewport.player.unwrap_or(0);
        visuals::hud::write(hud, moment.snapshot, viewport.player, inputs[player].device());
    }
}
