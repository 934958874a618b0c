//! `adventure`: a third-person camera in everything that makes one hard.
//!
//! Heroes gather six relics from a ruined keep. On the way there are pillars to lose them behind, a
//! narrow corridor, a low crypt, stairs, foes to lock on to, a bow to aim, a conversation and a
//! giant. The game only states facts about these (see [`cues`]); every shot is the rig's.
//!
//! WASD or the left stick moves, and the mouse or the right stick looks. The buttons are at the top
//! of [`controls`].

mod bot;
mod controls;
mod cues;
mod gaze;
mod look;
mod rules;

use sightline_camera::clips::Feed;
use sightline_camera::directors::{CoopSplit, Panes};
use sightline_camera::{Brain, Frame, Look, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::ui::Hud;
use sightline_sim::level::Zone;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::Explorer;
use controls::Hands;
use cues::{Herald, Role};
use gaze::Gaze;
use look::Stage;
use rules::{COOP, Command, Deed, NO_OPENING, Quest};

const ONE_SHOT: &str = "one-shot";

pub(crate) const GAME: Game =
    Game::new::<Adventure>("adventure", "Gather relics in a ruined keep, in third person")
        .with_level(|_| rules::keep())
        .with_options(&[
            GameOption::switch(COOP, "Two players share a view, which splits as they part"),
            GameOption::switch(ONE_SHOT, "The camera never cuts"),
            GameOption::switch(NO_OPENING, "Start with no opening clip"),
        ]);

/// In co-op, the brain after the two players' own gives the view that they share.
const SHARED_BRAIN: usize = 2;

struct Adventure {
    stage: Stage,
    zones: Vec<Zone>,
    one_shot: bool,
    opening: Option<Feed>,
    /// Decides whether the view is shared. There is one only in co-op.
    coop: Option<CoopSplit>,
    /// The round that the rest was begun for.
    round: u32,
    hands: [Hands; MAX_PLAYERS],
    heralds: [Herald; MAX_PLAYERS],
    gazes: [Gaze; MAX_PLAYERS],
}

impl Presenter for Adventure {
    type Rules = Quest;
    type Bot = Explorer;

    const ACTIONS: &'static [Action] = controls::ACTIONS;

    fn new(setup: &Setup, quest: &Quest) -> Self {
        Self {
            stage: Stage::new(&quest.site.level, setup.players),
            zones: quest.site.level.zones.clone(),
            one_shot: setup.switch(ONE_SHOT),
            opening: quest
                .site
                .opening
                .as_ref()
                .and_then(|clip| Some(Feed::new(clip.camera(None).ok()?, "opening"))),
            coop: setup.switch(COOP).then(CoopSplit::default),
            round: 0,
            hands: Default::default(),
            heralds: Default::default(),
            gazes: Default::default(),
        }
    }

    fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    fn brains(&self, players: usize) -> usize {
        players + usize::from(self.coop.is_some())
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Quest>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.hands[seat.player].control(seat, moment, command, requests);
    }

    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        if let Some(input) = inputs.get(brain) {
            return input.look();
        }
        // Either player may turn the view that they share.
        let (mut look, other) = (inputs[0].look(), inputs[1].look());
        (look.stick, look.mouse) =
            ((look.stick + other.stick).clamp_length_max(1.0), look.mouse + other.mouse);
        look
    }

    fn demo_look(&mut self, brain: usize, view: &View, moment: &Moment<'_, Quest>) -> Look {
        let round = moment.snapshot;
        let Some(hero) = round.heroes.get(brain) else {
            return self.gazes[brain].look(view, &round.heroes[0], moment.game_dt_s);
        };
        // A bot shows both shoulders: it changes to the left once it has loosed an arrow at the giant.
        self.hands[brain].left_shoulder =
            round.boss_of(brain).is_some_and(|foe| !foe.health.is_full());
        self.gazes[brain].look(view, hero, moment.game_dt_s)
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, Quest>) {
        if std::mem::replace(&mut self.round, moment.round) != moment.round {
            (self.hands, self.heralds, self.gazes) = Default::default();
            self.coop = self.coop.take().map(|_| CoopSplit::default());
        }
        let is_players = index < moment.snapshot.heroes.len();
        let role = if is_players { Role::Player(index, &self.hands[index]) } else { Role::Party };
        brain.cues_mut().set_state("one_shot", self.one_shot);
        if let Some(opening) = &self.opening {
            opening.publish(brain.cues_mut(), moment.snapshot.time_s);
        }
        self.heralds[index].publish(brain.cues_mut(), role, moment.snapshot, &self.zones);
    }

    fn framing(&self, brain: usize, screen: &Screen) -> Pane {
        if brain < screen.players { Pane::split(screen.players, brain) } else { Pane::FULL }
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        screen: &Screen,
        moment: &Moment<'_, Quest>,
    ) {
        if let Some(coop) = &mut self.coop {
            let (heroes, world) = (&moment.snapshot.heroes, moment.world());
            // Aiming and talking each need a camera of one's own.
            let is_apart =
                |player: usize| heroes[player].aiming || heroes[player].deed == Deed::Talking;
            coop.hold_apart(is_apart(0) || is_apart(1));
            coop.update(
                heroes[0].chest(),
                heroes[1].chest(),
                &Frame::new(screen.dt_s).world(&world),
            );
            let shared = viewports.remove(SHARED_BRAIN);
            match coop.views(&shared.view, [&viewports[0].view, &viewports[1].view], &world) {
                Panes::Split(views) => {
                    viewports.iter_mut().zip(views).for_each(|(own, view)| own.view = view)
                }
                Panes::Shared(view) => {
                    viewports.clear();
                    viewports.push(Viewport::new(view, shared.pane, SHARED_BRAIN));
                }
            }
        }
        for viewport in viewports {
            viewport.vignette = look::vignette(moment.snapshot, viewport.player);
        }
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Quest>) {
        self.stage.draw(list, moment.snapshot);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Quest>,
    ) {
        let player = viewport.player.unwrap_or(0);
        look::hud::write(hud, moment.snapshot, viewport.player, inputs[player].device());
    }
}
