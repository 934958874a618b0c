//! `moba`: one hero to steer, and a whole map to keep an eye on.
//!
//! Two teams of three push minions down three lanes, through towers, to each other's core. The
//! camera's problem is that the player needs two things at once: their hero, and somewhere else. So
//! it can be locked, tethered or free, and has quick ways to look away and come back. The game only
//! says whom to watch and what the player has asked for (see [`cues`]); every shot is the rig's.
//!
//! A right click moves or attacks, and Q and E are aimed with the cursor. The buttons are at the top
//! of [`controls`].

mod bot;
mod controls;
mod cues;
mod gaze;
mod look;
mod rules;

use sightline_camera::{Brain, Look, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Moment, Setup};

use bot::Veteran;
use controls::Hands;
use cues::Herald;
use gaze::Gaze;
use look::Stage;
use rules::{Command, SPECTATE, Siege};

pub(crate) const GAME: Game =
    Game::new::<Moba>("moba", "Push three lanes to the enemy's core, seen from above")
        .with_level(|_| rules::level())
        .with_options(&[GameOption::switch(
            SPECTATE,
            "The computer plays every hero, and a director runs the camera",
        )]);

struct Moba {
    stage: Stage,
    is_spectating: bool,
    /// The round that the viewers were begun for.
    round: u32,
    viewers: Vec<Viewer>,
}

/// One player's side of the screen.
#[derive(Default)]
struct Viewer {
    hands: Hands,
    herald: Herald,
    gaze: Gaze,
}

impl Viewer {
    fn new(is_spectating: bool) -> Self {
        Self { hands: Hands::new(is_spectating), ..Self::default() }
    }
}

impl Presenter for Moba {
    type Rules = Siege;
    type Bot = Veteran;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Pan (a stick walks)", "Cursor; pan at an edge"];

    fn new(setup: &Setup, siege: &Siege) -> Self {
        let is_spectating = setup.switch(SPECTATE);
        let viewers = (0..setup.players).map(|_| Viewer::new(is_spectating)).collect();
        Self { stage: Stage::new(&siege.level, &siege.vale), is_spectating, round: 0, viewers }
    }

    fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    fn captures_pointer(&self) -> bool {
        false
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Siege>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.viewers[seat.player].hands.control(seat, moment.snapshot, command, requests);
    }

    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        self.viewers[brain].hands.look(&inputs[brain])
    }

    fn demo_look(&mut self, brain: usize, view: &View, moment: &Moment<'_, Siege>) -> Look {
        let Viewer { hands, gaze, .. } = &mut self.viewers[brain];
        if !self.is_spectating {
            gaze.act(hands, brain, view, moment.snapshot, moment.game_dt_s);
        }
        hands.pointing()
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, Siege>) {
        if std::mem::replace(&mut self.round, moment.round) != moment.round {
            for viewer in &mut self.viewers {
                let mode = viewer.hands.mode;
                *viewer = Viewer::new(self.is_spectating);
                viewer.hands.mode = mode;
            }
        }
        let Viewer { hands, herald, .. } = &mut self.viewers[index];
        herald.publish(brain.cues_mut(), index, hands, moment.snapshot, moment.game_dt_s);
    }

    fn viewports(&mut self, viewports: &mut Vec<Viewport>, _: &Screen, moment: &Moment<'_, Siege>) {
        for (viewport, viewer) in viewports.iter_mut().zip(&self.viewers) {
            viewport.vignette = look::vignette(moment.snapshot, viewer.herald.watched);
        }
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Siege>) {
        self.stage.draw(list, moment.snapshot, self.viewers.iter().map(|viewer| &viewer.hands));
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Siege>,
    ) {
        let (player, Viewer { hands, herald, .. }) =
            (viewport.brain, &self.viewers[viewport.brain]);
        let dashboard = look::Dashboard {
            round: moment.snapshot,
            vale: &self.stage.vale,
            view: &viewport.view,
            player,
            watched: herald.watched,
            hands,
            device: inputs[player].device(),
        };
        dashboard.write(hud);
    }
}
