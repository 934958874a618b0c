//! The settings, as pages of rows.

use sightline_camera::Comfort;
use sightline_camera::vr::SnapTurn;
use sightline_engine::frame::{HostContext, Preferences};
use sightline_engine::input::Nav;
use sightline_engine::render::Quality;
use sightline_engine::ui::egui::{Align2, Area, Id, RichText, ScrollArea, Ui};
use sightline_sim::tick::MAX_PLAYERS;

use super::controls::Controls;
use super::rows::{Menu, Rows};
use super::theme::{self, CREAM, NIGHT};
use crate::settings::{AMOUNTS, UI_SCALES};

const WIDTH: f32 = 600.0;
const PLAYERS: [(usize, &str); MAX_PLAYERS] = [(0, "1"), (1, "2"), (2, "3"), (3, "4")];

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Camera,
    Display,
    Headset,
    Controls,
}

/// The settings menu, while it is open.
#[derive(Default)]
pub(crate) struct Options {
    page: Page,
    player: usize,
    menu: Menu,
    controls: Controls,
    /// A press has just been taken as a control, and its click has not ended yet.
    is_deaf: bool,
}

impl Options {
    /// Says whether it stays open.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        booth: &mut HostContext<'_>,
        nav: Option<Nav>,
    ) -> bool {
        let is_listening = self.controls.listen(booth, self.player);
        let is_clicking =
            ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        self.is_deaf = is_listening || (self.is_deaf && is_clicking);
        let (nav, room) = (nav.filter(|_| !is_listening), ui.max_rect());
        ui.painter().rect_filled(room, 0.0, NIGHT.gamma_multiply(0.6));

        let area = Area::new(Id::new("settings")).anchor(Align2::CENTER_TOP, [0.0, 24.0]);
        let shown = area.default_size(room.size()).show(ui.ctx(), |ui| {
            theme::backing().fill(NIGHT).show(ui, |ui| {
                ui.set_width(WIDTH.min(room.width() - 48.0));
                ui.label(RichText::new("Settings").size(30.0).color(CREAM));
                let height = room.height() - 110.0;
                let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                scroll.show(ui, |ui| self.list(ui, booth, nav)).inner
            })
        });
        shown.inner.inner && nav != Some(Nav::Back)
    }

    fn list(&mut self, ui: &mut Ui, booth: &mut HostContext<'_>, nav: Option<Nav>) -> bool {
        let pages = [
            (Page::Camera, "Camera"),
            (Page::Display, "Display"),
            (Page::Headset, "Headset"),
            (Page::Controls, "This game's controls"),
        ];
        // The hub has no game, and so no controls.
        let pages = &pages[..pages.len() - usize::from(booth.brains.is_empty())];
        let (mut page, mut player) = (self.page, self.player);
        let mut rows = self.menu.rows(ui, nav);
        rows.choice("Page", &mut page, pages);
        if matches!(self.page, Page::Camera | Page::Controls) {
            rows.choice("Player", &mut player, &PLAYERS);
        }
        match self.page {
            Page::Camera => camera(&mut rows, &mut booth.preferences.comfort[self.player]),
            Page::Display => display(&mut rows, booth.preferences),
            Page::Headset => headset(&mut rows, booth.preferences),
            Page::Controls => self.controls.list(&mut rows, booth, self.player, self.is_deaf),
        }
        let is_done = rows.button("Back");
        if !self.is_deaf {
            (self.page, self.player) = (page, player);
        }
        !is_done || self.is_deaf
    }
}

fn camera(rows: &mut Rows<'_>, comfort: &mut Comfort) {
    let [field, shares @ ..] = AMOUNTS else { return };
    let offset_deg = (field.of)(comfort);
    let step = rows.stepper(field.label, &format!("{offset_deg:+.0}°"));
    *offset_deg =
        (*offset_deg + 2.0 * f64::from(step)).clamp(*field.range.start(), *field.range.end());
    for amount in shares {
        rows.share(amount.label, (amount.of)(comfort), &amount.range);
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
    rows.share("UI scale", &mut scale, &UI_SCALES);
    chosen.ui_scale = scale as f32;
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
