//! The page on which players join a game.

use sightline_engine::frame::Game;
use sightline_engine::input::{Nav, PadButton, Source, Touch};
use sightline_engine::ui::egui::{RichText, Ui, UiBuilder, vec2};
use sightline_sim::tick::MAX_PLAYERS;

use super::pictures::Pictures;
use crate::menus::Menu;
use crate::menus::theme::{CREAM, GOLD, MIST};

/// Who is to play.
pub(crate) struct Party {
    /// What each of those who have joined holds.
    pub(crate) seating: Vec<Source>,
    /// How many more will take a pad once the game has started.
    expected: usize,
}

impl Default for Party {
    fn default() -> Self {
        Self { seating: vec![Source::Desk], expected: 0 }
    }
}

impl Party {
    pub(crate) fn players(&self, game: &Game) -> usize {
        (self.seating.len() + self.expected).min(most_players(game))
    }

    /// Whoever picks a game is its first player, unless they have another seat already.
    pub(super) fn lead_with(&mut self, source: Source) {
        if self.seating.len() == 1 {
            self.seating[0] = source;
        }
    }

    fn join(&mut self, source: Source) {
        if !self.seating.contains(&source) && self.seating.len() < MAX_PLAYERS {
            self.seating.push(source);
            self.expected = self.expected.saturating_sub(1);
        }
    }

    /// Says whether `source` had a seat to give up. The first player's stays.
    fn leave(&mut self, source: Source) -> bool {
        let seat = self.seating.iter().position(|own| *own == source).filter(|seat| *seat > 0);
        seat.map(|seat| self.seating.remove(seat)).is_some()
    }

    fn resize(&mut self, players: usize) {
        self.seating.truncate(players);
        self.expected = players - self.seating.len();
    }
}

fn most_players(game: &Game) -> usize {
    if game.is_for_headset { 1 } else { MAX_PLAYERS }
}

pub(super) enum Parting {
    Play,
    Watch,
    Back,
}

pub(super) struct Lobby {
    pub(super) game: &'static Game,
    menu: Menu,
}

impl Lobby {
    pub(super) fn new(game: &'static Game) -> Self {
        Self { game, menu: Menu::default() }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        pictures: &mut Pictures,
        party: &mut Party,
        step: Option<Touch>,
    ) -> Option<Parting> {
        let nav = step.and_then(|step| self.admit(party, step));
        let room =
            ui.max_rect().shrink2(vec2(40.0, (ui.max_rect().height() - 460.0).max(20.0) / 2.0));
        let (left, right) = room.split_left_right_at_fraction(0.56);
        pictures.paint(ui, self.game, left);
        let column = UiBuilder::new().max_rect(right.with_min_x(right.min.x + 28.0));
        let parting = ui.scope_builder(column, |ui| {
            ui.label(RichText::new(self.game.name).size(40.0).color(CREAM));
            ui.label(RichText::new(self.game.about).size(17.0).color(MIST));
            ui.add_space(12.0);
            self.seats(ui, party);
            ui.add_space(12.0);
            self.rows(ui, party, nav)
        });
        parting.inner.or((nav == Some(Nav::Back)).then_some(Parting::Back))
    }

    /// Seats whoever presses to join, and gives the step if it was not spent on that.
    fn admit(&self, party: &mut Party, step: Touch) -> Option<Nav> {
        let source = if step.source == Source::Desk { Source::HalfKeyboard } else { step.source };
        match step.pad_button().filter(|_| most_players(self.game) > 1) {
            Some(PadButton::South) if !party.seating.contains(&source) => party.join(source),
            Some(PadButton::East) if party.leave(source) => {}
            _ => return step.nav,
        }
        None
    }

    fn seats(&self, ui: &mut Ui, party: &Party) {
        let has_half = party.seating.contains(&Source::HalfKeyboard);
        for seat in 0..most_players(self.game) {
            let (holds, color) = match party.seating.get(seat) {
                Some(Source::Pad(pad)) => (format!("Pad {}", pad + 1), GOLD),
                Some(Source::HalfKeyboard) => ("The arrows, and the keys round them".into(), GOLD),
                Some(_) => ("Keyboard and mouse".into(), GOLD),
                None if seat < party.players(self.game) => ("The next free pad".into(), CREAM),
                None if has_half => ("Press A on a pad to join".into(), MIST),
                None => ("Press A on a pad, or the full stop key".into(), MIST),
            };
            ui.label(
                RichText::new(format!("Player {}    {holds}", seat + 1)).size(18.0).color(color),
            );
        }
    }

    fn rows(&mut self, ui: &mut Ui, party: &mut Party, nav: Option<Nav>) -> Option<Parting> {
        let mut rows = self.menu.rows(ui, nav);
        let play = rows.button("Play");
        if most_players(self.game) > 1 {
            let mut players = party.players(self.game);
            rows.choice("Players", &mut players, &[(1, "1"), (2, "2"), (3, "3"), (4, "4")]);
            party.resize(players);
            let mut shares = party.seating.contains(&Source::HalfKeyboard);
            rows.switch("Share keyboard", &mut shares);
            match shares {
                true => party.join(Source::HalfKeyboard),
                false => _ = party.leave(Source::HalfKeyboard),
            }
        }
        let pressed = [
            (play, Parting::Play),
            (rows.button("Watch bots play"), Parting::Watch),
            (rows.button("Back"), Parting::Back),
        ];
        pressed.into_iter().find(|(is_pressed, _)| *is_pressed).map(|(_, parting)| parting)
    }
}
