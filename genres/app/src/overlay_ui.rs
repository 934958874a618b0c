//! The UI drawn over a game: the pause menu, settings, inspector and live frame statistics.

use sightline_camera::Rig;
use sightline_engine::frame::{FrameStatistics, Grab, HostContext, RunCommand};
use sightline_engine::input::{Action, Key, Nav, Press, Source};
use sightline_engine::ui::egui::{Align2, Area, Id, RichText, Ui};

use crate::bench::LiveStatistics;
use crate::inspector::Inspector;
use crate::menus::theme::{self, ERROR, TEXT};
use crate::menus::{Autosave, Menu, SettingsMenu, current_press, play_menu_sound};

const INSPECT: Action = Action::new("Inspect (F1)").key(Key::F1);
const STATISTICS: Action = Action::new("Figures (F2)").key(Key::F2);
const BUTTON_WIDTH: f32 = 150.0;

pub(crate) struct OverlayUi<'a> {
    autosave: Autosave<'a>,
    inspector: Inspector,
    statistics: Option<LiveStatistics>,
    settings_menu: Option<SettingsMenu>,
    pause_menu: Menu,
    /// The game's name, while it runs in attract mode.
    attract_title: Option<&'static str>,
}

impl<'a> OverlayUi<'a> {
    pub(crate) fn new(
        autosave: Autosave<'a>,
        inspector: Inspector,
        attract_title: Option<&'static str>,
    ) -> Self {
        Self {
            autosave,
            inspector,
            statistics: None,
            settings_menu: None,
            pause_menu: Menu::default(),
            attract_title,
        }
    }

    /// Handles hotkeys and sets the run's controls. Returns whether there is any UI to draw.
    pub(crate) fn update(&mut self, context: &mut HostContext<'_>) -> bool {
        self.autosave.update(context);
        if self.attract_title.is_some() {
            context.controls.grab = Grab::Everything;
            if !context.presses.is_empty() {
                context.controls.command = Some(RunCommand::Leave);
            }
            return true;
        }
        if context.pressed(INSPECT) {
            self.inspector.toggle(context.controls);
        }
        if context.pressed(STATISTICS) {
            self.toggle_statistics();
        }
        self.inspector.update(context);
        if !context.controls.paused {
            self.settings_menu = None;
            self.pause_menu = Menu::default();
        }
        if self.settings_menu.is_some() {
            context.controls.grab = Grab::Everything;
        }
        context.controls.paused || self.statistics.is_some() || self.inspector.is_open()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, context: &mut HostContext<'_>) {
        theme::apply(ui.ctx());
        if let Some(name) = self.attract_title {
            let caption =
                RichText::new(format!("{name}  ·  Press any button")).size(26.0).color(TEXT);
            let area = Area::new(Id::new("attract")).anchor(Align2::CENTER_BOTTOM, [0.0, -90.0]);
            area.show(ui.ctx(), |ui| theme::panel_frame().show(ui, |ui| ui.label(caption)));
            return;
        }
        if let Some(statistics) = &self.statistics {
            statistics.show(ui);
        }
        let press = current_press(ui, context);
        if context.controls.paused {
            play_menu_sound(ui, context);
        }
        if let Some(settings_menu) = &mut self.settings_menu {
            if !settings_menu.show(ui, context, press) {
                self.settings_menu = None;
                // Release the input now, or the engine would ignore the next frame's press.
                context.controls.grab = Grab::Nothing;
            }
        } else if context.controls.paused {
            self.show_pause_menu(ui, context, press);
        } else {
            self.inspector.show(ui, context);
        }
        self.autosave.update(context);
    }

    pub(crate) fn add_statistics(&mut self, frame: &FrameStatistics<'_>) {
        if let Some(statistics) = &mut self.statistics {
            statistics.add(frame);
        }
    }

    /// The rig, if it has been edited in the inspector since the last call.
    pub(crate) fn take_edited_rig(&mut self) -> Option<Rig> {
        self.inspector.take_edited_rig()
    }

    /// Call this when the rig's file has changed on disk.
    pub(crate) fn reload_rig(&mut self) {
        self.inspector.reload_rig();
    }

    /// Call this when the game has chosen a built-in rig, or with `None`, the run's own.
    pub(crate) fn choose_rig(&mut self, name: Option<&'static str>) {
        self.inspector.choose_rig(name);
    }

    fn toggle_statistics(&mut self) {
        self.statistics = self.statistics.is_none().then(LiveStatistics::default);
    }

    fn show_pause_menu(
        &mut self,
        ui: &mut Ui,
        context: &mut HostContext<'_>,
        press: Option<Press>,
    ) {
        // A pad's B resumes. The engine handles Esc, so handling it here too would pause again.
        if matches!(press, Some(Press { source: Source::Pad(_), nav: Some(Nav::Back), .. })) {
            context.controls.paused = false;
        }
        let width = BUTTON_WIDTH.min(ui.max_rect().width() / 8.0);
        let area = Area::new(Id::new("pause")).anchor(Align2::CENTER_BOTTOM, [0.0, -14.0]);
        let buttons = |ui: &mut Ui| {
            let mut bar = self.pause_menu.bar(ui, press.and_then(|press| press.nav), width);
            [
                "Resume",
                "Restart",
                "Photo mode",
                "Settings",
                INSPECT.name(),
                STATISTICS.name(),
                "Leave",
            ]
            .map(|label| bar.button(label))
        };
        let shown = area.show(ui.ctx(), |ui| {
            if let Some(warning) = &self.autosave.store.warning {
                ui.colored_label(ERROR, warning);
            }
            ui.horizontal(buttons).inner
        });
        let [resume, restart, photo, settings, inspect, statistics, leave] = shown.inner;
        if resume {
            context.controls.paused = false;
        } else if restart {
            context.controls.command = Some(RunCommand::Restart);
        } else if photo {
            let player = press.map_or(0, |press| context.player_of(press.source));
            context.controls.command = Some(RunCommand::PhotoMode(player));
        } else if settings {
            self.settings_menu = Some(SettingsMenu::default());
            context.controls.grab = Grab::Everything;
        } else if inspect {
            self.inspector.toggle(context.controls);
        } else if statistics {
            self.toggle_statistics();
        } else if leave {
            context.controls.command = Some(RunCommand::Leave);
        }
    }
}
