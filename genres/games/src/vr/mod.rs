//! `vr`: a head-tracked camera, which the game does not control.
//!
//! The player throws orbs at lanterns from the tops of towers, against the clock. They can
//! teleport, glide, snap turn and ride a lift. For all of these, the game only publishes the
//! position of the player's floor (see [`cues`]). A [`PlaySpace`] moves the tracking space there,
//! and the rig provides a spectator camera for the desktop window.
//!
//! With no headset, `controls::preview` emulates a head and two hands from a mouse and keyboard.
//! Everything else is the same.

mod bot;
mod controls;
mod cues;
mod rules;
mod sounds;
mod visuals;

use sightline_camera::vr::{PlaySpace, Settings, SnapTurn};
use sightline_camera::{Brain, Frame};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{Moment, Setup};

use bot::VrBot;
use controls::{Player, Preview};
use cues::CuePublisher;
use rules::{Command, Layout, VrRules};
use visuals::GameScene;

const SEATED: &str = "seated";
const WIDE_TURNS: &str = "wide-turns";
const NO_VIGNETTE: &str = "no-vignette";

pub(crate) const GAME: Game =
    Game::new::<Vr>("vr", "Throw orbs from towers, in a headset or with a mouse")
        .with_title("Dawn Towers", "Headset: moving the player without making them ill")
        .with_captions(sightline_assets::captions::VR)
        .with_sounds(sightline_assets::sounds::VR)
        .with_level(|_| rules::towers_level())
        .with_options(&[
            GameOption::switch(SEATED, "Raise a seated player's eyes to standing height"),
            GameOption::switch(WIDE_TURNS, "Snap turn by 40°, not 30°"),
            GameOption::switch(NO_VIGNETTE, "Turn off the comfort vignette while moving"),
        ]);

struct Vr {
    visuals: GameScene,
    layout: Layout,
    player: Player,
    /// `None` when a headset is in use.
    preview: Option<Preview>,
    cue_publisher: CuePublisher,
}

impl Presenter for Vr {
    type Rules = VrRules;
    type Bot = VrBot;

    const ACTIONS: &'static [Action] = Preview::ACTIONS;
    const IS_FOR_HEADSET: bool = true;

    fn new(setup: &Setup, rules: &VrRules) -> Self {
        let mut settings = Settings::default();
        settings.seated = setup.switch(SEATED);
        settings.vignette = !setup.switch(NO_VIGNETTE);
        if setup.switch(WIDE_TURNS) {
            settings.snap_turn = SnapTurn::Forty;
        }
        let preview = Preview::default();
        Self {
            visuals: GameScene::new(&rules.level),
            layout: rules.layout.clone(),
            player: Player::new(settings, preview.head()),
            preview: Some(preview),
            cue_publisher: CuePublisher::default(),
        }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    fn captures_pointer(&self) -> bool {
        self.preview.is_some()
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, VrRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let tracking = match &mut self.preview {
            Some(preview) => Some(preview.track(seat.input)),
            None => seat.input.tracking().copied(),
        };
        self.player.is_watching = seat.is_watching;
        if let Some(tracking) = tracking {
            self.player.control(tracking, &self.layout, moment, command, requests);
        }
    }

    fn begin_round(&mut self, _brains: &mut [Brain], moment: &Moment<'_, VrRules>) {
        // The first round keeps the runtime's own origin. Only a restart recentres the player.
        if moment.round > 0 {
            self.player.restart();
        }
        self.cue_publisher = CuePublisher::default();
    }

    fn cues(&mut self, _index: usize, brain: &mut Brain, moment: &Moment<'_, VrRules>) {
        self.cue_publisher.publish(brain.cues_mut(), &self.player, moment.snapshot);
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        screen: &Screen,
        moment: &Moment<'_, VrRules>,
    ) {
        let player = &mut self.player;
        let viewport = &mut viewports[0];
        let world = moment.world();
        self.preview.take_if(|_| screen.has_headset);
        if let Some(preview) = &mut self.preview {
            preview.fit(viewport.view.aspect, screen.dt_s);
            if player.is_watching {
                preview.face(player.space.rotation().inverse() * moment.snapshot.head_rotation());
            }
            player.head = preview.head();
        }
        let frame = Frame::new(screen.dt_s).world(&world);
        player.space.update(&cues::floor(&self.layout, moment), &player.head, &frame);
        if self.preview.is_some() {
            [viewport.view, _] = player.space.views(&player.head, &world);
            viewport.vignette = player.space.vignette() as f32;
            viewport.tracked = true;
        }
    }

    fn play_space(&mut self) -> Option<&mut PlaySpace> {
        Some(&mut self.player.space)
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, VrRules>) {
        sounds::play(list, moment);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, VrRules>) {
        self.visuals.draw(
            list,
            &self.layout,
            moment.snapshot,
            &self.player,
            self.preview.is_some(),
        );
    }

    fn hud(
        &mut self,
        _: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, VrRules>,
    ) {
        let device = self.preview.as_ref().map(|_| inputs[0].device());
        visuals::hud::write(hud, moment.snapshot, device);
    }
}
