//! The hub's first page: a card for each game.

use sightline_engine::frame::Game;
use sightline_engine::input::Nav;
use sightline_engine::ui::egui::{
    Align2, Color32, FontId, Rect, Stroke, StrokeKind, Ui, pos2, vec2,
};
use sightline_games::GAMES;

use super::pictures::Pictures;
use crate::menus::theme::{self, CREAM, EMBER, GOLD, MIST, NIGHT, ROUNDING, SLATE};

const COLUMNS: usize = 4;
const MARGIN: f32 = 28.0;
const GAP: f32 = 14.0;
const HEADER: f32 = 76.0;
/// The part of a card that is under its picture.
const CAPTION: f32 = 64.0;
/// A narrower card than this has smaller letters, so that its words still fit.
const CARD_WIDTH: f32 = 270.0;
/// After the games come two buttons, one over the other in a card's place.
const SETTINGS: usize = GAMES.len();
const QUIT: usize = SETTINGS + 1;

pub(super) enum Pick {
    Game(&'static Game),
    Settings,
    Quit,
}

#[derive(Default)]
pub(super) struct Shelf {
    selected: usize,
}

impl Shelf {
    /// `trouble` takes the place of the line under the title.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        pictures: &mut Pictures,
        nav: Option<Nav>,
        trouble: Option<&str>,
    ) -> Option<Pick> {
        self.step(nav);
        let room = ui.max_rect().shrink(MARGIN);
        theme::write(ui, room.min - vec2(0.0, 8.0), Align2::LEFT_TOP, 46.0, CREAM, "Sightline");
        let (line, color) =
            trouble.map_or(("One game for each family of camera", MIST), |line| (line, EMBER));
        paragraph(
            ui,
            room.with_min_x(room.min.x + 210.0).translate(vec2(0.0, 16.0)),
            17.0,
            color,
            line,
        );

        let mut is_pressed = nav == Some(Nav::Accept);
        for number in 0..=QUIT {
            let rect = place(room.with_min_y(room.min.y + HEADER - 14.0), number);
            let (is_hovered, is_clicked) = theme::touched(ui, rect, number);
            if is_hovered || is_clicked {
                (self.selected, is_pressed) = (number, is_pressed || is_clicked);
            }
            let is_selected = number == self.selected;
            match GAMES.get(number) {
                Some(game) => card(ui, pictures, game, rect, is_selected),
                None => {
                    button(ui, if number == QUIT { "Quit" } else { "Settings" }, rect, is_selected)
                }
            }
        }
        is_pressed.then(|| match self.selected {
            SETTINGS => Pick::Settings,
            QUIT => Pick::Quit,
            game => Pick::Game(&GAMES[game]),
        })
    }

    fn step(&mut self, nav: Option<Nav>) {
        let at = self.selected;
        self.selected = match nav {
            Some(Nav::Left) => (at + QUIT) % (QUIT + 1),
            Some(Nav::Right) => (at + 1) % (QUIT + 1),
            Some(Nav::Up) if at == QUIT => SETTINGS,
            Some(Nav::Up) => at.checked_sub(COLUMNS).unwrap_or(at),
            Some(Nav::Down) if at == SETTINGS => QUIT,
            Some(Nav::Down) if at + COLUMNS <= SETTINGS => at + COLUMNS,
            Some(Nav::Back) => QUIT,
            _ => at,
        };
    }
}

fn place(room: Rect, number: usize) -> Rect {
    let (cell, rows) = (number.min(SETTINGS), QUIT.div_ceil(COLUMNS));
    let pitch = (room.size() + vec2(GAP, GAP)) / vec2(COLUMNS as f32, rows as f32);
    let corner = room.min + pitch * vec2((cell % COLUMNS) as f32, (cell / COLUMNS) as f32);
    let rect = Rect::from_min_size(corner, pitch - vec2(GAP, GAP));
    match number {
        SETTINGS => rect.with_max_y(rect.center().y - GAP / 2.0),
        QUIT => rect.with_min_y(rect.center().y + GAP / 2.0),
        _ => rect,
    }
}

fn card(ui: &Ui, pictures: &mut Pictures, game: &Game, rect: Rect, is_selected: bool) {
    ui.painter().rect_filled(rect, ROUNDING, SLATE);
    let top = rect.max.y - CAPTION;
    pictures.paint(ui, game, rect.with_max_y(top));
    let ink = if is_selected { GOLD } else { CREAM };
    theme::write(ui, pos2(rect.min.x + 10.0, top + 3.0), Align2::LEFT_TOP, 20.0, ink, game.name);
    paragraph(
        ui,
        rect.shrink2(vec2(10.0, 0.0)).with_min_y(top + 27.0),
        14.0 * (rect.width() / CARD_WIDTH).min(1.0),
        MIST,
        game.about,
    );
    if is_selected {
        ui.painter().rect_stroke(rect, ROUNDING, Stroke::new(3.0, GOLD), StrokeKind::Outside);
    }
}

fn button(ui: &Ui, label: &str, rect: Rect, is_selected: bool) {
    let (fill, ink) = if is_selected { (GOLD, NIGHT) } else { (SLATE, CREAM) };
    ui.painter().rect_filled(rect, ROUNDING, fill);
    theme::write(ui, rect.center(), Align2::CENTER_CENTER, 22.0, ink, label);
}

fn paragraph(ui: &Ui, rect: Rect, size: f32, color: Color32, text: &str) {
    let lines =
        ui.painter().layout(text.to_owned(), FontId::proportional(size), color, rect.width());
    ui.painter().with_clip_rect(rect).galley(rect.min, lines, color);
}
