//! The page on which players join a game, and choose its options.

use sightline_camera::naive;
use sightline_engine::frame::{Game, GameOption};
use sightline_engine::input::{Control, Key, Nav, PadButton, Press, Source};
use sightline_engine::ui::egui::{RichText, ScrollArea, Ui, UiBuilder, vec2};
use sightline_sim::tick::MAX_PLAYERS;

use super::thumbnails::Thumbnails;
use crate::menus::Menu;
use crate::menus::theme::{ACCENT, MUTED_TEXT, TEXT};

/// The players of the next game.
pub(crate) struct Party {
    /// The device of each player who has joined.
    pub(crate) devices: Vec<Source>,
    /// How many more players will join with a pad after the game starts.
    reserved: usize,
}

impl Default for Party {
    fn default() -> Self {
        Self { devices: vec![Source::KeyboardMouse], reserved: 0 }
    }
}

impl Party {
    pub(crate) fn players(&self, game: &Game) -> usize {
        (self.devices.len() + self.reserved).min(max_players(game))
    }

    /// Makes the device that chose the game player 1's, unless other players have already joined.
    pub(super) fn set_first_player(&mut self, source: Source) {
        if self.devices.len() == 1 {
            self.devices[0] = source;
        }
    }

    fn join(&mut self, source: Source) {
        if !self.devices.contains(&source) && self.devices.len() < MAX_PLAYERS {
            self.devices.push(source);
            self.reserved = self.reserved.saturating_sub(1);
        }
    }

    /// Returns whether a player left. Player 1 cannot leave.
    fn leave(&mut self, source: Source) -> bool {
        let seat = self.devices.iter().position(|other| *other == source).filter(|seat| *seat > 0);
        if let Some(seat) = seat {
            self.devices.remove(seat);
        }
        seat.is_some()
    }

    fn resize(&mut self, players: usize) {
        self.devices.truncate(players);
        self.reserved = players - self.devices.len();
    }
}

fn max_players(game: &Game) -> usize {
    if game.is_for_headset { 1 } else { MAX_PLAYERS }
}

/// What the players chose to start.
pub(crate) struct Match {
    pub(crate) game: &'static Game,
    /// The names and values of the game's own options, where they are not the defaults.
    pub(crate) options: Vec<(String, String)>,
    /// Whether the naive camera is shown too.
    pub(crate) compares: bool,
    pub(crate) has_bots: bool,
}

pub(super) enum LobbyChoice {
    Start(Match),
    Back,
}

pub(super) struct Lobby {
    game: &'static Game,
    menu: Menu,
    /// The options in the menu, each with the index of its choice. A switch that is on has 1.
    options: Vec<(&'static GameOption, usize)>,
    /// `None` if the game has no naive camera.
    compares: Option<bool>,
}

impl Lobby {
    pub(super) fn new(game: &'static Game) -> Self {
        let offered = game.options.iter().filter(|option| option.label.is_some());
        let options = offered.map(|option| (option, 0)).collect();
        let compares = naive::rig(game.name).map(|_| false);
        Self { game, menu: Menu::default(), options, compares }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        thumbnails: &mut Thumbnails,
        party: &mut Party,
        press: Option<Press>,
    ) -> Option<LobbyChoice> {
        let nav = press.and_then(|press| self.handle_press(party, press));
        let bounds =
            ui.max_rect().shrink2(vec2(40.0, (ui.max_rect().height() - 600.0).max(20.0) / 2.0));
        let (left, right) = bounds.split_left_right_at_fraction(0.56);
        thumbnails.paint(ui, self.game.name, left);
        let column = UiBuilder::new().max_rect(right.with_min_x(right.min.x + 28.0));
        let choice = ui.scope_builder(column, |ui| {
            ui.label(RichText::new(self.game.title).size(40.0).color(TEXT));
            ui.label(RichText::new(self.game.camera_problem).size(17.0).color(TEXT));
            ui.label(RichText::new(self.game.about).size(17.0).color(MUTED_TEXT));
            ui.add_space(12.0);
            self.show_players(ui, party);
            ui.add_space(12.0);
            ScrollArea::vertical().show(ui, |ui| self.rows(ui, party, nav)).inner
        });
        choice.inner.or((nav == Some(Nav::Back)).then_some(LobbyChoice::Back))
    }

    /// Handles the buttons that join and leave. Returns any other press as a menu command.
    fn handle_press(&self, party: &mut Party, press: Press) -> Option<Nav> {
        let source =
            if press.source == Source::KeyboardMouse { Source::HalfKeyboard } else { press.source };
        match press.pad_button().filter(|_| max_players(self.game) > 1) {
            Some(PadButton::South) if !party.devices.contains(&source) => party.join(source),
            Some(PadButton::East) if party.leave(source) => {}
            _ => return press.nav,
        }
        None
    }

    fn show_players(&self, ui: &mut Ui, party: &Party) {
        let has_half = party.devices.contains(&Source::HalfKeyboard);
        for seat in 0..max_players(self.game) {
            let (device, color) = match party.devices.get(seat) {
                Some(Source::Pad(pad)) => (format!("Pad {}", pad + 1), ACCENT),
                Some(Source::HalfKeyboard) => {
                    ("The arrows, and the keys round them".into(), ACCENT)
                }
                Some(_) => ("Keyboard and mouse".into(), ACCENT),
                None if seat < party.players(self.game) => ("The next free pad".into(), TEXT),
                None if has_half => ("Press A on a pad to join".into(), MUTED_TEXT),
                None => (
                    format!("Press A on a pad, or the [{}] key", Control::Key(Key::Period)),
                    MUTED_TEXT,
                ),
            };
            ui.label(
                RichText::new(format!("Player {}    {device}", seat + 1)).size(18.0).color(color),
            );
        }
    }

    fn rows(&mut self, ui: &mut Ui, party: &mut Party, nav: Option<Nav>) -> Option<LobbyChoice> {
        let mut rows = self.menu.rows(ui, nav);
        let play = rows.button("Play");
        if max_players(self.game) > 1 {
            let mut players = party.players(self.game);
            rows.choice("Players", &mut players, &[(1, "1"), (2, "2"), (3, "3"), (4, "4")]);
            party.resize(players);
            let mut shares = party.devices.contains(&Source::HalfKeyboard);
            rows.switch("Share keyboard", &mut shares);
            if shares {
                party.join(Source::HalfKeyboard);
            } else {
                party.leave(Source::HalfKeyboard);
            }
        }
        for (option, chosen) in &mut self.options {
            let choices = if option.choices.is_empty() { &["Off", "On"] } else { option.choices };
            let step = rows.stepper(option.label.unwrap_or(option.name), choices[*chosen]);
            *chosen = (*chosen as i32 + step).rem_euclid(choices.len() as i32) as usize;
            // Of the option and the number of players, the one that was changed last wins.
            let players = party.players(self.game);
            let allowed = players.clamp(option.players[0], option.players[1]);
            if *chosen > 0 && allowed != players {
                if step == 0 {
                    *chosen = 0;
                } else {
                    party.resize(allowed);
                }
            }
        }
        if let Some(compares) = &mut self.compares {
            rows.switch("Beside a first attempt", compares);
        }
        let has_bots = rows.button("Watch bots play");
        if rows.button("Back") {
            return Some(LobbyChoice::Back);
        }
        (play || has_bots).then(|| {
            let changed = self.options.iter().filter(|(_, chosen)| *chosen > 0);
            let options = changed.map(|(option, chosen)| {
                let value = option.choices.get(*chosen).copied().unwrap_or_default();
                (option.name.to_owned(), value.to_owned())
            });
            let compares = self.compares == Some(true);
            LobbyChoice::Start(Match {
                game: self.game,
                options: options.collect(),
                compares,
                has_bots,
            })
        })
    }
}
