//! `arpg`: an isometric camera with a fixed angle, in a dungeon whose walls often block the view.
//!
//! One to four heroes share a screen. They take three seals from the champions in the vaults, and
//! then fight the Cinder King. Occluding walls and roofs fade out, the view leads toward the cursor
//! and zooms out as the heroes separate, and a tether stops them before the zoom reaches its limit.
//!
//! Click or use the left stick to move. The bindings are at the top of [`controls`].

mod bot;
mod controls;
mod cues;
mod demo_look;
mod dungeon;
mod rules;
mod sounds;
mod visuals;

use sightline_camera::{Brain, Look, View};
use sightline_engine::frame::{Game, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::render::Pane;
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::ArpgBot;
use controls::Controller;
use demo_look::DemoLook;
use dungeon::Layout;
use rules::{ArpgRules, Command};
use visuals::GameScene;

pub(crate) const GAME: Game =
    Game::new::<Arpg>("arpg", "Loot a dungeon and slay its king, in isometric couch co-op")
        .with_title("Emberdeep", "Isometric: seeing a whole party past the walls")
        .with_captions(sightline_assets::captions::ARPG)
        .with_sounds(sightline_assets::sounds::ARPG)
        .with_level(dungeon::level);

struct Arpg {
    layout: Layout,
    visuals: GameScene,
    controllers: [Controller; MAX_PLAYERS],
    demo_look: DemoLook,
    long_lens: bool,
}

impl Presenter for Arpg {
    type Rules = ArpgRules;
    type Bot = ArpgBot;

    const ACTIONS: &'static [Action] = controls::ACTIONS;
    const STICKS: [&'static str; 2] = ["Move", "Aim, and lead the view"];

    fn new(setup: &Setup, rules: &ArpgRules) -> Self {
        Self {
            layout: rules.layout.clone(),
            visuals: GameScene::new(&rules.level, setup.players),
            controllers: Default::default(),
            demo_look: DemoLook::default(),
            long_lens: false,
        }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    fn brains(&self, _players: usize) -> usize {
        1
    }

    fn captures_pointer(&self) -> bool {
        false
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, ArpgRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.long_lens ^= seat.input.pressed(controls::LENS);
        self.controllers[seat.player].control(seat, moment.snapshot, command, requests);
    }

    fn look(&self, _brain: usize, inputs: &[PlayerInput]) -> Look {
        controls::look(&self.controllers, inputs)
    }

    fn demo_look(&mut self, _brain: usize, view: &View, moment: &Moment<'_, ArpgRules>) -> Look {
        self.demo_look.look(view, moment.snapshot, moment.game_dt_s)
    }

    fn begin_round(&mut self, _brains: &mut [Brain], moment: &Moment<'_, ArpgRules>) {
        // The first round keeps the input that its first frame has already read.
        if moment.round > 0 {
            self.controllers = Default::default();
            self.demo_look = DemoLook::default();
        }
    }

    fn cues(&mut self, _index: usize, brain: &mut Brain, moment: &Moment<'_, ArpgRules>) {
        brain.cues_mut().set_state("long_lens", self.long_lens != self.demo_look.wants_long_lens);
        cues::publish(brain.cues_mut(), moment.snapshot, &self.layout);
    }

    fn framing(&self, _brain: usize, _screen: &Screen) -> Pane {
        Pane::FULL
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        _: &Screen,
        moment: &Moment<'_, ArpgRules>,
    ) {
        for viewport in viewports {
            viewport.vignette = visuals::vignette(moment.snapshot);
        }
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, ArpgRules>) {
        sounds::play(list, moment);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, ArpgRules>) {
        self.visuals.draw(list, moment.snapshot, &self.layout, &self.controllers);
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, ArpgRules>,
    ) {
        visuals::hud::write(hud, moment.snapshot, &self.layout, &viewport.view, inputs);
        self.demo_look.cursor.draw(hud, crate::kit::panels::CREAM);
    }
}
