//! All that goes over a game in a window: the pause menu, the settings, the inspector and the figures.

use sightline_camera::Rig;
use sightline_engine::frame::{FrameStatistics, Grab, HostContext, RunCommand};
use sightline_engine::input::{Action, Key, Nav, Source, Touch};
use sightline_engine::ui::egui::{Align2, Area, Id, RichText, Ui};

use crate::bench::Live;
use crate::inspector::Inspector;
use crate::menus::theme::{self, CREAM, EMBER};
use crate::menus::{Keeper, Menu, Options, Steps};

const INSPECT: Action = Action::new("Inspect (F1)").key(Key::F1);
const FIGURES: Action = Action::new("Figures (F2)").key(Key::F2);
const BUTTON_WIDTH: f32 = 150.0;

pub(crate) struct Deck<'a> {
    keeper: Keeper<'a>,
    inspector: Inspector,
    live: Option<Live>,
    options: Option<Options>,
    pause: Menu,
    steps: Steps,
    /// What is written over a game that bots show until somebody comes.
    attraction: Option<&'static str>,
}

impl<'a> Deck<'a> {
    pub(crate) fn new(
        keeper: Keeper<'a>,
        inspector: Inspector,
        attraction: Option<&'static str>,
    ) -> Self {
        let (live, options, pause, steps) = Default::default();
        Self { keeper, inspector, live, options, pause, steps, attraction }
    }

    /// Says whether there is anything to show.
    pub(crate) fn operate(&mut self, booth: &mut HostContext<'_>) -> bool {
        self.keeper.watch(booth);
        if self.attraction.is_some() {
            booth.controls.grab = Grab::Everything;
            booth.controls.order = booth.touches.first().map(|_| RunCommand::Leave);
            return true;
        }
        if booth.pressed(INSPECT) {
            self.inspector.summon();
        }
        if booth.pressed(FIGURES) {
            self.toggle_figures();
        }
        self.inspector.operate(booth);
        if !booth.controls.paused {
            (self.options, self.pause) = Default::default();
            self.steps.clear();
        }
        if self.options.is_some() {
            booth.controls.grab = Grab::Everything;
        }
        booth.controls.paused || self.live.is_some() || self.inspector.is_open()
    }

    pub(crate) fn panels(&mut self, ui: &mut Ui, booth: &mut HostContext<'_>) {
        theme::apply(ui.ctx());
        if let Some(name) = self.attraction {
            let caption =
                RichText::new(format!("{name}  ·  Press any button")).size(26.0).color(CREAM);
            let area = Area::new(Id::new("attraction")).anchor(Align2::CENTER_BOTTOM, [0.0, -90.0]);
            area.show(ui.ctx(), |ui| theme::backing().show(ui, |ui| ui.label(caption)));
            return;
        }
        self.live.iter().for_each(|live| live.show(ui));
        let step = booth.controls.paused.then(|| self.steps.next(booth.touches)).flatten();
        if let Some(options) = &mut self.options {
            if !options.show(ui, booth, step.and_then(|step| step.nav)) {
                self.options = None;
            }
        } else if booth.controls.paused {
            self.pause_menu(ui, booth, step);
        } else {
            self.inspector.show(ui, booth);
        }
        self.keeper.watch(booth);
    }

    pub(crate) fn figures(&mut self, figures: &FrameStatistics<'_>) {
        self.live.iter_mut().for_each(|live| live.add(figures));
    }

    /// The rig, if it has been edited in the inspector.
    pub(crate) fn edited_rig(&mut self) -> Option<Rig> {
        self.inspector.edited_rig()
    }

    /// Hears that the rig's file has been saved from outside.
    pub(crate) fn reread_rig(&mut self) {
        self.inspector.reread();
    }

    fn toggle_figures(&mut self) {
        self.live = self.live.is_none().then(Live::default);
    }

    fn pause_menu(&mut self, ui: &mut Ui, booth: &mut HostContext<'_>, step: Option<Touch>) {
        // The engine itself takes Esc, so here that would resume twice.
        if matches!(step, Some(Touch { source: Source::Pad(_), nav: Some(Nav::Back), .. })) {
            booth.controls.paused = false;
        }
        let width = BUTTON_WIDTH.min(ui.max_rect().width() / 8.0);
        let area = Area::new(Id::new("pause")).anchor(Align2::CENTER_BOTTOM, [0.0, -14.0]);
        let list = |ui: &mut Ui| {
            let mut bar = self.pause.bar(ui, step.and_then(|step| step.nav), width);
            ["Resume", "Restart", "Photo mode", "Settings", INSPECT.name(), FIGURES.name(), "Leave"]
                .map(|label| bar.button(label))
        };
        let trouble = self.keeper.store.trouble.as_deref();
        let shown = area.show(ui.ctx(), |ui| {
            trouble.map(|trouble| ui.colored_label(EMBER, trouble));
            ui.horizontal(list).inner
        });
        let [resume, restart, photo, settings, inspect, figures, leave] = shown.inner;
        let player = step.map_or(0, |step| booth.player_of(step.source));
        let orders = [
            (restart, RunCommand::Restart),
            (photo, RunCommand::PhotoMode(player)),
            (leave, RunCommand::Leave),
        ];
        booth.controls.order =
            orders.into_iter().find(|(pressed, _)| *pressed).map(|(_, order)| order);
        booth.controls.paused &= !(resume || inspect);
        if settings {
            (self.options, booth.controls.grab) = (Some(Options::default()), Grab::Everything);
        }
        if inspect {
            self.inspector.summon();
        }
        if figures {
            self.toggle_figures();
        }
    }
}
