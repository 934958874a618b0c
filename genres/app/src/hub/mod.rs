//! The hub: a grid of games, a lobby in which players join, and attract mode.

mod game_grid;
mod lobby;
mod thumbnails;

use std::time::Duration;

use image::RgbaImage;
use sightline_engine::frame::{
    CaptureReason, Game, Grab, Host, HostContext, HostError, RunCommand,
};
use sightline_engine::input::Source;
use sightline_engine::ui::egui::Ui;
use sightline_games::GAMES;

use crate::menus::theme::{self, BACKGROUND};
use crate::menus::{Autosave, SettingsMenu, current_press, play_menu_sound};
use crate::output::{encode_png, save_capture};
use crate::{interrupt, terminal};
use game_grid::{GameGrid, GridChoice};
pub(crate) use lobby::Match;
use lobby::{Lobby, LobbyChoice, Party};
use thumbnails::Thumbnails;

/// What to run after the hub closes.
pub(crate) enum Launch {
    Tour,
    Match(Match),
    /// Bots play, because the hub was idle.
    Attract(&'static Game),
}

/// The hub's state that persists while a game runs.
#[derive(Default)]
pub(crate) struct HubState {
    game_grid: GameGrid,
    pub(crate) party: Party,
    /// How many games attract mode has shown.
    attract_count: usize,
    /// Why the last game ended, if it failed.
    pub(crate) failure: Option<String>,
}

enum Page {
    GameGrid,
    Lobby(Lobby),
    Settings(SettingsMenu),
}

/// The hub, while it is on screen.
pub(crate) struct Hub<'a> {
    state: &'a mut HubState,
    autosave: Autosave<'a>,
    page: Page,
    thumbnails: Thumbnails,
    last_input: Duration,
    launch: Option<Launch>,
}

impl<'a> Hub<'a> {
    pub(crate) fn new(state: &'a mut HubState, autosave: Autosave<'a>) -> Self {
        Self {
            state,
            autosave,
            page: Page::GameGrid,
            thumbnails: Thumbnails::default(),
            last_input: Duration::ZERO,
            launch: None,
        }
    }

    /// What to run next. `None` means quit.
    pub(crate) fn into_launch(self) -> Option<Launch> {
        self.launch
    }

    fn leave(&mut self, context: &mut HostContext<'_>, launch: Option<Launch>) {
        self.launch = launch;
        context.controls.command = Some(RunCommand::Leave);
    }

    fn attract_if_idle(&mut self, ui: &Ui, context: &mut HostContext<'_>) {
        if !context.presses.is_empty() || ui.input(|input| input.pointer.delta().length() > 0.0) {
            self.last_input = context.time.end;
        }
        let idle_s = (context.time.end - self.last_input).as_secs_f64();
        let after_s = self.autosave.store.settings.attract_after_s;
        // Keep an error message on screen until a player dismisses it.
        let can_attract = matches!(self.page, Page::GameGrid) && self.state.failure.is_none();
        if can_attract && after_s > 0.0 && idle_s > after_s {
            let game = &GAMES[self.state.attract_count % GAMES.len()];
            self.state.attract_count += 1;
            self.leave(context, Some(Launch::Attract(game)));
        }
    }
}

impl Host for Hub<'_> {
    fn update(&mut self, context: &mut HostContext<'_>) -> bool {
        context.controls.grab = Grab::Everything;
        if interrupt::is_requested() {
            self.leave(context, None);
        }
        true
    }

    fn panels(&mut self, ui: &mut Ui, context: &mut HostContext<'_>) {
        theme::apply(ui.ctx());
        ui.painter().rect_filled(ui.max_rect(), 0.0, BACKGROUND);
        self.attract_if_idle(ui, context);
        play_menu_sound(ui, context);
        let press = current_press(ui, context);
        let source = press.map_or(Source::KeyboardMouse, |press| press.source);
        let nav = press.and_then(|press| press.nav);
        let HubState { game_grid, party, failure, .. } = self.state;
        match &mut self.page {
            Page::GameGrid => {
                let note = failure.as_ref().or(self.autosave.store.warning.as_ref());
                match game_grid.show(ui, &mut self.thumbnails, nav, note.map(String::as_str)) {
                    Some(GridChoice::Tour) => {
                        *failure = None;
                        self.leave(context, Some(Launch::Tour));
                    }
                    Some(GridChoice::Game(game)) => {
                        party.set_first_player(source);
                        self.page = Page::Lobby(Lobby::new(game));
                        *failure = None;
                    }
                    Some(GridChoice::Settings) => {
                        self.page = Page::Settings(SettingsMenu::default())
                    }
                    Some(GridChoice::Quit) => self.leave(context, None),
                    None => {}
                }
            }
            Page::Lobby(lobby) => match lobby.show(ui, &mut self.thumbnails, party, press) {
                Some(LobbyChoice::Start(chosen)) => {
                    self.leave(context, Some(Launch::Match(chosen)))
                }
                Some(LobbyChoice::Back) => self.page = Page::GameGrid,
                None => {}
            },
            Page::Settings(settings_menu) => {
                if !settings_menu.show(ui, context, press) {
                    self.page = Page::GameGrid;
                }
            }
        }
        self.autosave.update(context);
    }

    fn wants_capture(&self, occasion: CaptureReason) -> bool {
        occasion == CaptureReason::Photo
    }

    fn capture(
        &mut self,
        _: CaptureReason,
        picture: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        terminal::message(save_capture("hub", "photo", "png", &encode_png(picture)?));
        Ok(None)
    }

    fn warn(&mut self, warning: &dyn std::fmt::Display) {
        terminal::warning(warning);
    }
}
