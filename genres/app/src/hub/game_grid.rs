//! The hub's first page: a card for the tour, and one for each game.

use sightline_engine::frame::Game;
use sightline_engine::input::Nav;
use sightline_engine::ui::egui::{
    Align2, Color32, FontId, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};
use sightline_games::GAMES;

use super::thumbnails::Thumbnails;
use crate::menus::theme::{self, ACCENT, BACKGROUND, ERROR, MUTED_TEXT, ROUNDING, SURFACE, TEXT};

const COLUMNS: usize = 5;
const MARGIN: f32 = 28.0;
const GAP: f32 = 14.0;
const HEADER: f32 = 62.0;
/// The height of the text area below a card's thumbnail.
const CAPTION: f32 = 64.0;
/// A card narrower than this scales its text down to fit.
const CARD_WIDTH: f32 = 270.0;
const BUTTON_SIZE: Vec2 = vec2(120.0, 38.0);
/// The tour's card is the first, and the games' follow. After them come two buttons, in the header.
const TOUR: usize = 0;
const SETTINGS: usize = 1 + GAMES.len();
const QUIT: usize = SETTINGS + 1;

pub(super) enum GridChoice {
    Tour,
    Game(&'static Game),
    Settings,
    Quit,
}

#[derive(Default)]
pub(super) struct GameGrid {
    selected: usize,
}

impl GameGrid {
    /// `warning` replaces the subtitle.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        thumbnails: &mut Thumbnails,
        nav: Option<Nav>,
        warning: Option<&str>,
    ) -> Option<GridChoice> {
        self.move_selection(nav);
        let bounds = ui.max_rect().shrink(MARGIN);
        theme::draw_text(
            ui,
            bounds.min - vec2(0.0, 8.0),
            Align2::LEFT_TOP,
            46.0,
            TEXT,
            "Sightline",
        );
        let (line, color) = warning
            .map_or(("One game for each family of camera", MUTED_TEXT), |line| (line, ERROR));
        paragraph(
            ui,
            bounds
                .with_min_x(bounds.min.x + 210.0)
                .with_max_x(cell_rect(bounds, SETTINGS).min.x)
                .translate(vec2(0.0, 16.0)),
            17.0,
            color,
            line,
        );

        let mut is_pressed = nav == Some(Nav::Accept);
        for number in 0..=QUIT {
            let rect = cell_rect(bounds, number);
            let (is_hovered, is_clicked) = theme::mouse_interaction(ui, rect, number);
            if is_hovered || is_clicked {
                self.selected = number;
                is_pressed |= is_clicked;
            }
            let is_selected = number == self.selected;
            match number {
                TOUR => card(ui, thumbnails, &TOUR_CARD, rect, is_selected),
                SETTINGS => button(ui, "Settings", rect, is_selected),
                QUIT => button(ui, "Quit", rect, is_selected),
                _ => card(ui, thumbnails, &Card::of(&GAMES[number - 1]), rect, is_selected),
            }
        }
        is_pressed.then(|| match self.selected {
            SETTINGS => GridChoice::Settings,
            QUIT => GridChoice::Quit,
            TOUR => GridChoice::Tour,
            number => GridChoice::Game(&GAMES[number - 1]),
        })
    }

    fn move_selection(&mut self, nav: Option<Nav>) {
        let at = self.selected;
        self.selected = match nav {
            Some(Nav::Left) => (at + QUIT) % (QUIT + 1),
            Some(Nav::Right) => (at + 1) % (QUIT + 1),
            Some(Nav::Up) if at < SETTINGS => at.checked_sub(COLUMNS).unwrap_or(SETTINGS),
            Some(Nav::Down) if at >= SETTINGS => COLUMNS - 1,
            Some(Nav::Down) if at + COLUMNS < SETTINGS => at + COLUMNS,
            Some(Nav::Back) => QUIT,
            _ => at,
        };
    }
}

fn cell_rect(bounds: Rect, number: usize) -> Rect {
    if number >= SETTINGS {
        let from_right = (BUTTON_SIZE.x + GAP) * (QUIT + 1 - number) as f32 - GAP;
        return Rect::from_min_size(bounds.right_top() - vec2(from_right, 0.0), BUTTON_SIZE);
    }
    let bounds = bounds.with_min_y(bounds.min.y + HEADER);
    let rows = SETTINGS.div_ceil(COLUMNS);
    let pitch = (bounds.size() + vec2(GAP, GAP)) / vec2(COLUMNS as f32, rows as f32);
    let corner = bounds.min + pitch * vec2((number % COLUMNS) as f32, (number / COLUMNS) as f32);
    Rect::from_min_size(corner, pitch - vec2(GAP, GAP))
}

struct Card {
    thumbnail: &'static str,
    title: &'static str,
    text: &'static str,
}

const TOUR_CARD: Card = Card {
    thumbnail: "tour",
    title: "The tour",
    text: "Three minutes: a camera problem in each genre, and its solution",
};

impl Card {
    fn of(game: &Game) -> Self {
        let text = if game.camera_problem.is_empty() { game.about } else { game.camera_problem };
        Self { thumbnail: game.name, title: game.title, text }
    }
}

fn card(ui: &Ui, thumbnails: &mut Thumbnails, card: &Card, rect: Rect, is_selected: bool) {
    ui.painter().rect_filled(rect, ROUNDING, SURFACE);
    let top = rect.max.y - CAPTION;
    thumbnails.paint(ui, card.thumbnail, rect.with_max_y(top));
    let text_color = if is_selected { ACCENT } else { TEXT };
    theme::draw_text(
        ui,
        pos2(rect.min.x + 10.0, top + 3.0),
        Align2::LEFT_TOP,
        20.0,
        text_color,
        card.title,
    );
    paragraph(
        ui,
        rect.shrink2(vec2(10.0, 0.0)).with_min_y(top + 27.0),
        14.0 * (rect.width() / CARD_WIDTH).min(1.0),
        MUTED_TEXT,
        card.text,
    );
    if is_selected {
        ui.painter().rect_stroke(rect, ROUNDING, Stroke::new(3.0, ACCENT), StrokeKind::Outside);
    }
}

fn button(ui: &Ui, label: &str, rect: Rect, is_selected: bool) {
    let (fill, text_color) = if is_selected { (ACCENT, BACKGROUND) } else { (SURFACE, TEXT) };
    ui.painter().rect_filled(rect, ROUNDING, fill);
    theme::draw_text(ui, rect.center(), Align2::CENTER_CENTER, 22.0, text_color, label);
}

fn paragraph(ui: &Ui, rect: Rect, size: f32, color: Color32, text: &str) {
    let lines =
        ui.painter().layout(text.to_owned(), FontId::proportional(size), color, rect.width());
    ui.painter().with_clip_rect(rect).galley(rect.min, lines, color);
}
