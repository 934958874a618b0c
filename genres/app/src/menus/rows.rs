//! An immediate-mode menu: rows of buttons and settings, one of which is selected.

use std::ops::RangeInclusive;

use sightline_engine::input::Nav;
use sightline_engine::ui::egui::{Align2, Rect, Sense, Ui, vec2};

use super::theme::{self, ACCENT, BACKGROUND, ROUNDING, SURFACE, TEXT};

const ROW_HEIGHT: f32 = 33.0;
const TEXT_SIZE: f32 = 19.0;
/// The width of the area at a row's right that shows a value between two arrows.
const VALUE_WIDTH: f32 = 250.0;

/// A menu's state between frames. The caller lists the rows again on each frame.
#[derive(Default)]
pub(crate) struct Menu {
    selected: usize,
    /// The selection moved in the last frame, and must be scrolled into view.
    has_moved: bool,
}

/// Lists a menu's rows for one frame. The selection moves when this is dropped, because only then
/// is the number of rows known.
pub(crate) struct Rows<'a> {
    menu: &'a mut Menu,
    ui: &'a mut Ui,
    nav: Option<Nav>,
    /// Each row's width, in a horizontal menu.
    width: Option<f32>,
    /// The number of rows listed so far.
    count: usize,
}

impl Menu {
    /// Starts a vertical menu.
    pub(crate) fn rows<'a>(&'a mut self, ui: &'a mut Ui, nav: Option<Nav>) -> Rows<'a> {
        Rows { menu: self, ui, nav, width: None, count: 0 }
    }

    /// Starts a horizontal menu. `ui` must have a horizontal layout.
    pub(crate) fn bar<'a>(&'a mut self, ui: &'a mut Ui, nav: Option<Nav>, width: f32) -> Rows<'a> {
        Rows { menu: self, ui, nav, width: Some(width), count: 0 }
    }
}

impl Drop for Rows<'_> {
    fn drop(&mut self) {
        let count = self.count.max(1);
        let is_horizontal = self.width.is_some();
        let offset = match (self.nav, is_horizontal) {
            (Some(Nav::Down), false) | (Some(Nav::Right), true) => 1,
            (Some(Nav::Up), false) | (Some(Nav::Left), true) => count - 1,
            _ => 0,
        };
        self.menu.selected = (self.menu.selected.min(count - 1) + offset) % count;
        self.menu.has_moved = self.nav.is_some();
    }
}

impl Rows<'_> {
    /// Returns whether it was pressed.
    pub(crate) fn button(&mut self, label: &str) -> bool {
        self.entry(label, "")
    }

    /// A button with a value at its right.
    pub(crate) fn entry(&mut self, label: &str, value: &str) -> bool {
        let (_, nav) = self.row(label, value);
        nav == Some(Nav::Accept)
    }

    /// A value between two arrows. Returns the requested step: −1, 0 or 1.
    pub(crate) fn stepper(&mut self, label: &str, value: &str) -> i32 {
        let (area, nav) = self.row(label, value);
        let color = if self.menu.selected + 1 == self.count { BACKGROUND } else { ACCENT };
        for (at, arrow) in [(area.left_center(), "‹"), (area.right_center() - vec2(20.0, 0.0), "›")]
        {
            theme::draw_text(self.ui, at, Align2::CENTER_CENTER, 1.3 * TEXT_SIZE, color, arrow);
        }
        let click =
            self.ui.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.any_click()));
        match nav {
            Some(Nav::Accept) if click.is_some_and(|at| at.x < area.center().x) => -1,
            Some(Nav::Left) => -1,
            Some(Nav::Right | Nav::Accept) => 1,
            _ => 0,
        }
    }

    pub(crate) fn switch(&mut self, label: &str, on: &mut bool) {
        *on ^= self.stepper(label, if *on { "On" } else { "Off" }) != 0;
    }

    /// Cycles through `options`, each of which is a value and its label.
    pub(crate) fn choice<T: Copy + PartialEq>(
        &mut self,
        label: &str,
        value: &mut T,
        options: &[(T, &str)],
    ) {
        let place = options.iter().position(|(option, _)| option == value);
        let step = self.stepper(label, place.map_or("Your own", |place| options[place].1));
        if step != 0 {
            let next = (place.unwrap_or(0) as i32 + step).rem_euclid(options.len() as i32);
            *value = options[next as usize].0;
        }
    }

    /// A number shown as a percentage, which changes in steps of 10%.
    pub(crate) fn percentage(&mut self, label: &str, value: &mut f64, range: &RangeInclusive<f64>) {
        let step = self.stepper(label, &format!("{:.0}%", *value * 100.0));
        if step != 0 {
            let tenths = (*value * 10.0).round() + f64::from(step);
            *value = (tenths / 10.0).clamp(*range.start(), *range.end());
        }
    }

    /// Draws a row. Returns the area of its value, and the command that it received.
    fn row(&mut self, label: &str, value: &str) -> (Rect, Option<Nav>) {
        let number = self.count;
        self.count += 1;
        let size = vec2(self.width.unwrap_or(self.ui.available_width()), ROW_HEIGHT);
        let (rect, response) = self.ui.allocate_exact_size(size, Sense::hover());
        let (is_hovered, is_clicked) = theme::mouse_interaction(self.ui, rect, number);
        if is_hovered || is_clicked {
            self.menu.selected = number;
        }
        let is_selected = self.menu.selected == number;
        if is_selected && self.menu.has_moved {
            response.scroll_to_me(None);
        }
        let (fill, text_color) = if is_selected { (ACCENT, BACKGROUND) } else { (SURFACE, TEXT) };
        self.ui.painter().rect_filled(rect, ROUNDING, fill);
        let (at, align) = match self.width {
            Some(_) => (rect.center(), Align2::CENTER_CENTER),
            None => (rect.left_center() + vec2(14.0, 0.0), Align2::LEFT_CENTER),
        };
        theme::draw_text(self.ui, at, align, TEXT_SIZE, text_color, label);
        let area = rect.with_min_x(rect.max.x - VALUE_WIDTH.min(0.45 * size.x));
        theme::draw_text(
            self.ui,
            area.center() - vec2(10.0, 0.0),
            Align2::CENTER_CENTER,
            TEXT_SIZE,
            text_color,
            value,
        );
        (area, if is_clicked { Some(Nav::Accept) } else { self.nav.filter(|_| is_selected) })
    }
}
