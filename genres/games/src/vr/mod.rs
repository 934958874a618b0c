//! `vr`: a camera that the game does not own.
//!
//! The player throws orbs at lanterns from the tops of towers, against the clock. They teleport,
//! glide, snap turn and ride a lift, and for each of these the game only says where their floor is
//! (see [`cues`]). A [`PlaySpace`] carries their room there, and the rig films them for the desktop.
//!
//! With no headset, `controls::preview` makes a head and two hands out of a mouse and a keyboard,
//! and all the rest is the same.

mod bot;
mod controls;
mod cues;
mod look;
mod rules;

use sightline_camera::vr::{PlaySpace, Settings, SnapTurn};
use sightline_camera::{Brain, Frame};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Moment, Setup};

use bot::Pitcher;
use controls::{Player, Preview};
use cues::Herald;
use look::Stage;
use rules::{Command, Course, Range};

const SEATED: &str = "seated";
const WIDE_TURNS: &str = "wide-turns";
const NO_VIGNETTE: &str = "no-vignette";

pub(crate) const GAME: Game =
    Game::new::<Vr>("vr", "Throw orbs from towers, in a headset or with a mouse")
        .with_level(|_| rules::towers())
        .with_options(&[
            GameOption::switch(SEATED, "Raise a seated player's eyes to standing height"),
            GameOption::switch(WIDE_TURNS, "Snap turn by 40°, not 30°"),
            GameOption::switch(NO_VIGNETTE, "Do not darken the picture's edge while moving"),
        ]);

struct Vr {
    stage: Stage,
    course: Course,
    player: Player,
    /// There is none with a headset.
    preview: Option<Preview>,
    herald: Herald,
    round: u32,
}

impl Presenter for Vr {
    type Rules = Range;
    type Bot = Pitcher;

    const ACTIONS: &'static [Action] = Preview::ACTIONS;
    const IS_FOR_HEADSET: bool = true;

    fn new(setup: &Setup, range: &Range) -> Self {
        let mut settings = Settings::default();
        (settings.seated, settings.vignette) = (setup.switch(SEATED), !setup.switch(NO_VIGNETTE));
        if setup.switch(WIDE_TURNS) {
            settings.snap_turn = SnapTurn::Forty;
        }
        let preview = Preview::default();
        Self {
            stage: Stage::new(&range.level),
            course: range.course.clone(),
            player: Player::new(settings, preview.head()),
            preview: Some(preview),
            herald: Herald::default(),
            round: 0,
        }
    }

    fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    fn captures_pointer(&self) -> bool {
        self.preview.is_some()
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Range>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let tracking = match &mut self.preview {
            Some(preview) => Some(preview.track(seat.input)),
            None => seat.input.tracking().copied(),
        };
        self.player.is_watching = seat.is_watching;
        if let Some(tracking) = tracking {
            self.player.control(tracking, &self.course, moment, command, requests);
        }
    }

    fn cues(&mut self, _index: usize, brain: &mut Brain, moment: &Moment<'_, Range>) {
        if std::mem::replace(&mut self.round, moment.round) != moment.round {
            self.player.begin_round();
            self.herald = Herald::default();
        }
        self.herald.publish(brain.cues_mut(), &self.player, moment.snapshot);
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        screen: &Screen,
        moment: &Moment<'_, Range>,
    ) {
        let (player, viewport, world) = (&mut self.player, &mut viewports[0], moment.world());
        self.preview.take_if(|_| screen.has_headset);
        if let Some(preview) = &mut self.preview {
            preview.fit(viewport.view.aspect, screen.dt_s);
            if player.is_watching {
                preview.face(player.space.rotation().inverse() * moment.snapshot.gaze());
            }
            player.head = preview.head();
        }
        let frame = Frame::new(screen.dt_s).world(&world);
        player.space.update(&cues::floor(&self.course, moment), &player.head, &frame);
        if self.preview.is_some() {
            [viewport.view, _] = player.space.views(&player.head, &world);
            (viewport.vignette, viewport.tracked) = (player.space.vignette() as f32, true);
        }
    }

    fn play_space(&mut self) -> Option<&mut PlaySpace> {
        Some(&mut self.player.space)
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Range>) {
        self.stage.draw(list, &self.course, moment.snapshot, &self.player, self.preview.is_some());
    }

    fn hud(
        &mut self,
        _: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, Range>,
    ) {
        let device = self.preview.as_ref().map(|_| inputs[0].device());
        look::write_hud(hud, moment.snapshot, device);
    }
}
