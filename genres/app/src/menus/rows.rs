//! A list of buttons and settings, of which one is selected.

use std::ops::RangeInclusive;

use sightline_engine::input::Nav;
use sightline_engine::ui::egui::{Align2, Rect, Sense, Ui, vec2};

use super::theme::{self, CREAM, GOLD, NIGHT, ROUNDING, SLATE};

const ROW_HEIGHT: f32 = 33.0;
const TEXT_SIZE: f32 = 19.0;
/// The part of a row, at its right, that shows a value between two arrows.
const VALUE_WIDTH: f32 = 250.0;

/// Which row is selected. The rows themselves are listed afresh on each frame.
#[derive(Default)]
pub(crate) struct Menu {
    selected: usize,
    count: usize,
}

/// One frame's listing of a menu.
pub(crate) struct Rows<'a> {
    menu: &'a mut Menu,
    ui: &'a mut Ui,
    nav: Option<Nav>,
    /// The width of each, where they stand side by side.
    width: Option<f32>,
}

impl Menu {
    /// Lists rows from the top down.
    pub(crate) fn rows<'a>(&'a mut self, ui: &'a mut Ui, nav: Option<Nav>) -> Rows<'a> {
        self.step(nav, [Nav::Up, Nav::Down]);
        Rows { menu: self, ui, nav, width: None }
    }

    /// Lists buttons side by side, in a `ui` that is laid out so.
    pub(crate) fn bar<'a>(&'a mut self, ui: &'a mut Ui, nav: Option<Nav>, width: f32) -> Rows<'a> {
        self.step(nav, [Nav::Left, Nav::Right]);
        Rows { menu: self, ui, nav, width: Some(width) }
    }

    fn step(&mut self, nav: Option<Nav>, [back, on]: [Nav; 2]) {
        let count = std::mem::take(&mut self.count).max(1);
        let by = usize::from(nav == Some(on)) + usize::from(nav == Some(back)) * (count - 1);
        self.selected = (self.selected.min(count - 1) + by) % count;
    }
}

impl Rows<'_> {
    /// Says whether it was pressed.
    pub(crate) fn button(&mut self, label: &str) -> bool {
        self.entry(label, "")
    }

    /// A button with a value at its right.
    pub(crate) fn entry(&mut self, label: &str, value: &str) -> bool {
        let (_, nav) = self.row(label, value);
        nav == Some(Nav::Accept)
    }

    /// A value that is stepped through. Gives the step that was asked for: −1, 0 or 1.
    pub(crate) fn stepper(&mut self, label: &str, value: &str) -> i32 {
        let (area, nav) = self.row(label, value);
        let color = if self.menu.selected + 1 == self.menu.count { NIGHT } else { GOLD };
        for (at, arrow) in [(area.left_center(), "‹"), (area.right_center() - vec2(20.0, 0.0), "›")]
        {
            theme::write(self.ui, at, Align2::CENTER_CENTER, 1.3 * TEXT_SIZE, color, arrow);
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

    /// Goes round `options`, each of which is a value and its name.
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

    /// A number, in steps of a tenth, which shows as a percentage.
    pub(crate) fn share(&mut self, label: &str, value: &mut f64, range: &RangeInclusive<f64>) {
        let step = self.stepper(label, &format!("{:.0}%", *value * 100.0));
        if step != 0 {
            let tenths = (*value * 10.0).round() + f64::from(step);
            *value = (tenths / 10.0).clamp(*range.start(), *range.end());
        }
    }

    /// Gives where the value is, and what was done to the row.
    fn row(&mut self, label: &str, value: &str) -> (Rect, Option<Nav>) {
        let number = self.menu.count;
        self.menu.count += 1;
        let size = vec2(self.width.unwrap_or(self.ui.available_width()), ROW_HEIGHT);
        let (rect, response) = self.ui.allocate_exact_size(size, Sense::hover());
        let (is_hovered, is_clicked) = theme::touched(self.ui, rect, number);
        if is_hovered || is_clicked {
            self.menu.selected = number;
        }
        let is_selected = self.menu.selected == number;
        if is_selected && self.nav.is_some() {
            response.scroll_to_me(None);
        }
        let (fill, ink) = if is_selected { (GOLD, NIGHT) } else { (SLATE, CREAM) };
        self.ui.painter().rect_filled(rect, ROUNDING, fill);
        let (at, align) = match self.width {
            Some(_) => (rect.center(), Align2::CENTER_CENTER),
            None => (rect.left_center() + vec2(14.0, 0.0), Align2::LEFT_CENTER),
        };
        theme::write(self.ui, at, align, TEXT_SIZE, ink, label);
        let area = rect.with_min_x(rect.max.x - VALUE_WIDTH.min(0.45 * size.x));
        theme::write(
            self.ui,
            area.center() - vec2(10.0, 0.0),
            Align2::CENTER_CENTER,
            TEXT_SIZE,
            ink,
            value,
        );
        (area, if is_clicked { Some(Nav::Accept) } else { self.nav.filter(|_| is_selected) })
    }
}
