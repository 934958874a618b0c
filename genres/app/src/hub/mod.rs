//! The hub: a shelf of games, a lobby in which players join, and bots who play when nobody does.

mod lobby;
mod pictures;
mod shelf;

use std::time::Duration;

use image::RgbaImage;
use sightline_engine::frame::{
    CaptureReason, Game, Grab, Host, HostContext, HostError, RunCommand,
};
use sightline_engine::input::Source;
use sightline_engine::ui::egui::Ui;
use sightline_games::GAMES;

use crate::menus::theme::{self, NIGHT};
use crate::menus::{Keeper, Options, Steps};
use crate::output::{keep, png};
use crate::verdict::say;
use lobby::{Lobby, Parting, Party};
use pictures::Pictures;
use shelf::{Pick, Shelf};

/// What the hub is left for.
pub(crate) enum Errand {
    /// People play.
    Play(&'static Game),
    /// Bots play, because somebody asked to watch.
    Watch(&'static Game),
    /// Bots play, because nobody is there.
    Attract(&'static Game),
}

/// What the hub remembers while a game is played.
#[derive(Default)]
pub(crate) struct Memory {
    shelf: Shelf,
    pub(crate) party: Party,
    /// How many games bots have shown.
    attractions: usize,
    /// Why the last game ended, if it failed.
    pub(crate) failure: Option<String>,
}

enum Page {
    Shelf,
    Lobby(Lobby),
    Options(Options),
}

/// The hub, for as long as it is on the screen.
pub(crate) struct Hub<'a> {
    memory: &'a mut Memory,
    keeper: Keeper<'a>,
    page: Page,
    steps: Steps,
    pictures: Pictures,
    last_touched: Duration,
    errand: Option<Errand>,
}

impl<'a> Hub<'a> {
    pub(crate) fn new(memory: &'a mut Memory, keeper: Keeper<'a>) -> Self {
        let (steps, pictures, last_touched, errand) = Default::default();
        Self { memory, keeper, page: Page::Shelf, steps, pictures, last_touched, errand }
    }

    /// What it was left for. There is none if it was left for good.
    pub(crate) fn into_errand(self) -> Option<Errand> {
        self.errand
    }

    fn leave(&mut self, booth: &mut HostContext<'_>, errand: Option<Errand>) {
        (self.errand, booth.controls.order) = (errand, Some(RunCommand::Leave));
    }

    fn attract_if_idle(&mut self, ui: &Ui, booth: &mut HostContext<'_>) {
        if !booth.touches.is_empty() || ui.input(|input| input.pointer.delta().length() > 0.0) {
            self.last_touched = booth.time.end;
        }
        let idle_s = (booth.time.end - self.last_touched).as_secs_f64();
        let after_s = self.keeper.store.settings.attract_after_s;
        // A failure stays until somebody has read it.
        let is_free = matches!(self.page, Page::Shelf) && self.memory.failure.is_none();
        if is_free && after_s > 0.0 && idle_s > after_s {
            let game = &GAMES[self.memory.attractions % GAMES.len()];
            self.memory.attractions += 1;
            self.leave(booth, Some(Errand::Attract(game)));
        }
    }
}

impl Host for Hub<'_> {
    fn operate(&mut self, booth: &mut HostContext<'_>) -> bool {
        booth.controls.grab = Grab::Everything;
        true
    }

    fn panels(&mut self, ui: &mut Ui, booth: &mut HostContext<'_>) {
        theme::apply(ui.ctx());
        ui.painter().rect_filled(ui.max_rect(), 0.0, NIGHT);
        self.attract_if_idle(ui, booth);
        let step = self.steps.next(booth.touches);
        let (source, nav) = (step.map_or(Source::Desk, |it| it.source), step.and_then(|it| it.nav));
        let Memory { shelf, party, failure, .. } = self.memory;
        match &mut self.page {
            Page::Shelf => {
                let note = failure.as_ref().or(self.keeper.store.trouble.as_ref());
                match shelf.show(ui, &mut self.pictures, nav, note.map(String::as_str)) {
                    Some(Pick::Game(game)) => {
                        party.lead_with(source);
                        (self.page, *failure) = (Page::Lobby(Lobby::new(game)), None);
                    }
                    Some(Pick::Settings) => self.page = Page::Options(Options::default()),
                    Some(Pick::Quit) => self.leave(booth, None),
                    None => {}
                }
            }
            Page::Lobby(lobby) => {
                let game = lobby.game;
                match lobby.show(ui, &mut self.pictures, party, step) {
                    Some(Parting::Play) => self.leave(booth, Some(Errand::Play(game))),
                    Some(Parting::Watch) => self.leave(booth, Some(Errand::Watch(game))),
                    Some(Parting::Back) => self.page = Page::Shelf,
                    None => {}
                }
            }
            Page::Options(options) => {
                if !options.show(ui, booth, nav) {
                    self.page = Page::Shelf;
                }
            }
        }
        self.keeper.watch(booth);
    }

    fn wants_picture(&self, occasion: CaptureReason) -> bool {
        occasion == CaptureReason::Photo
    }

    fn picture(
        &mut self,
        _: CaptureReason,
        picture: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        say(keep("hub", "photo", "png", &png(picture)?));
        Ok(None)
    }

    fn warn(&mut self, warning: &dyn std::fmt::Display) {
        say(format_args!("warning: {warning}"));
    }
}
