//! The settings menu.

use sightline_camera::Comfort;
use sightline_camera::vr::SnapTurn;
use sightline_engine::frame::{HostContext, Preferences};
use sightline_engine::input::{Nav, Press};
use sightline_engine::render::Quality;
use sightline_engine::ui::egui::{Align2, Area, Id, RichText, ScrollArea, Ui};
use sightline_sim::tick::MAX_PLAYERS;

use super::controls::Controls;
use super::rows::{Menu, Rows};
use super::theme::{self, BACKGROUND, TEXT};
use crate::settings::{COMFORT_SETTINGS, UI_SCALES, VOLUMES};

const WIDTH: f32 = 600.0;
const PLAYERS: [(usize, &str); MAX_PLAYERS] = [(0, "1"), (1, "2"), (2, "3"), (3, "4")];

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Camera,
    Display,
    Sound,
    Headset,
    Controls,
}

/// The settings menu, while it is open.
#[derive(Default)]
pub(crate) struct SettingsMenu {
    page: Page,
    player: usize,
    menu: Menu,
    controls: Controls,
    /// A press was just bound as a control. If it was a click, its release must not activate a row.
    ignores_click: bool,
}

impl SettingsMenu {
    /// Returns whether the menu stays open.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        context: &mut HostContext<'_>,
        press: Option<Press>,
    ) -> bool {
        let is_prompting = self.controls.handle_prompt(context, self.player, press);
        let is_clicking =
            ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        self.ignores_click = is_prompting || (self.ignores_click && is_clicking);
        let nav = press.and_then(|press| press.nav).filter(|_| !is_prompting);
        let bounds = ui.max_rect();
        ui.painter().rect_filled(bounds, 0.0, BACKGROUND.gamma_multiply(0.6));

        let area = Area::new(Id::new("settings")).anchor(Align2::CENTER_TOP, [0.0, 24.0]);
        let shown = area.default_size(bounds.size()).show(ui.ctx(), |ui| {
            theme::panel_frame().fill(BACKGROUND).show(ui, |ui| {
                ui.set_width(WIDTH.min(bounds.width() - 48.0));
                ui.label(RichText::new("Settings").size(30.0).color(TEXT));
                let height = bounds.height() - 110.0;
                let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                scroll.show(ui, |ui| self.list(ui, context, nav)).inner
            })
        });
        shown.inner.inner && nav != Some(Nav::Back)
    }

    fn list(&mut self, ui: &mut Ui, context: &mut HostContext<'_>, nav: Option<Nav>) -> bool {
        let pages = [
            (Page::Camera, "Camera"),
            (Page::Display, "Display"),
            (Page::Sound, "Sound"),
            (Page::Headset, "Headset"),
            (Page::Controls, "This game's controls"),
        ];
        // The hub has no game, and so no controls.
        let pages = &pages[..pages.len() - usize::from(context.brains.is_empty())];
        let mut page = self.page;
        let mut player = self.player;
        let mut rows = self.menu.rows(ui, nav);
        rows.choice("Page", &mut page, pages);
        if matches!(self.page, Page::Camera | Page::Controls) {
            rows.choice("Player", &mut player, &PLAYERS);
        }
        match self.page {
            Page::Camera => camera(&mut rows, &mut context.preferences.comfort[self.player]),
            Page::Display => display(&mut rows, context.preferences),
            Page::Sound => sound(&mut rows, context.preferences),
            Page::Headset => headset(&mut rows, context.preferences),
            Page::Controls => {
                self.controls.list(&mut rows, context, self.player, self.ignores_click)
            }
        }
        let is_done = rows.button("Back");
        if !self.ignores_click {
            self.page = page;
            self.player = player;
        }
        !is_done || self.ignores_click
    }
}

fn camera(rows: &mut Rows<'_>, comfort: &mut Comfort) {
    let [fov, percentages @ ..] = COMFORT_SETTINGS else { return };
    let offset_deg = (fov.field)(comfort);
    let step = rows.stepper(fov.label, &format!("{offset_deg:+.0}°"));
    *offset_deg = (*offset_deg + 2.0 * f64::from(step)).clamp(*fov.range.start(), *fov.range.end());
    for setting in percentages {
        rows.percentage(setting.label, (setting.field)(comfort), &setting.range);
    }
    rows.switch("Invert left and right", &mut comfort.invert_x);
    rows.switch("Invert up and down", &mut comfort.invert_y);
    if rows.button("Put all back") {
        *comfort = Comfort::default();
    }
}

fn display(rows: &mut Rows<'_>, chosen: &mut Preferences) {
    let tiers = [
        (None, "To suit the GPU"),
        (Some(Quality::Minimum), "Minimum"),
        (Some(Quality::Balanced), "Balanced"),
        (Some(Quality::Full), "Full"),
        (Some(Quality::Headset), "Headset"),
    ];
    let rates = [
        (None, "None"),
        (Some(30.0), "30"),
        (Some(60.0), "60"),
        (Some(120.0), "120"),
        (Some(240.0), "240"),
    ];
    rows.choice("Quality", &mut chosen.quality, &tiers);
    rows.switch("Fullscreen", &mut chosen.fullscreen);
    rows.switch("Wait for the display", &mut chosen.vsync);
    rows.choice("Frame rate limit", &mut chosen.most_fps, &rates);
    let mut scale = f64::from(chosen.ui_scale);
    rows.percentage("UI scale", &mut scale, &UI_SCALES);
    chosen.ui_scale = scale as f32;
    rows.switch("Camera captions", &mut chosen.captions);
}

fn sound(rows: &mut Rows<'_>, Preferences { volumes, .. }: &mut Preferences) {
    rows.percentage("Master volume", &mut volumes.master, &VOLUMES);
    rows.percentage("Effects", &mut volumes.effects, &VOLUMES);
    rows.percentage("Music", &mut volumes.music, &VOLUMES);
}

fn headset(rows: &mut Rows<'_>, Preferences { headset, .. }: &mut Preferences) {
    rows.choice(
        "Snap turn",
        &mut headset.snap_turn,
        &[(SnapTurn::Thirty, "30°"), (SnapTurn::Forty, "40°")],
    );
    rows.switch("Vignette while moving", &mut headset.vignette);
    rows.switch("Seated", &mut headset.seated);
}
