//! `sightline` and `sightline hub`: alternates between the hub and its games, in one window.

use anyhow::Result;
use sightline_engine::frame::{Display, Game, Platform, Players, Run};
use sightline_lab::DEFAULT_SEED;
use sightline_sim::tick::Setup;

use super::device::{DeviceArgs, ensure_display, validation_verdict};
use super::play;
use crate::hub::{Hub, HubState, Launch};
use crate::menus::Autosave;
use crate::settings::SettingsStore;
use crate::verdict::Verdict;
use crate::{interrupt, terminal};

/// Without vsync or a frame limit, the menu would keep the GPU fully busy.
const HUB_FPS: f64 = 60.0;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    device: DeviceArgs,
}

pub(crate) fn run(Args { device }: &Args) -> Result<Verdict> {
    interrupt::install_handler();
    let platform = Platform::default();
    let mut store = SettingsStore::open();
    let mut state = HubState::default();
    let new_run = |game: &Game, players, seed| -> Result<Run> {
        let mut run = Run::new(Setup::new(players, seed), play::built_in_rig(game)?);
        run.platform = platform.clone();
        Ok(run)
    };
    let mut verdict = Verdict::Passed;
    // Each game gets a new seed, so that generated levels differ from one game to the next.
    for seed in DEFAULT_SEED.. {
        let mut run = new_run(&Game::BLANK, 1, seed)?;
        run.display = Display::Window { title: "Sightline".to_owned(), fps: Some(HUB_FPS) };
        run.preferences = store.settings.preferences(Game::BLANK.name);
        device.apply(&mut run);
        let mut hub =
            Hub::new(&mut state, Autosave::new(&mut store, Game::BLANK.name, run.preferences));
        let summary = Game::BLANK.with_sounds(sightline_assets::sounds::HUB).play(run, &mut hub)?;
        ensure_display(&summary)?;
        verdict = verdict.max(validation_verdict(&summary));
        let is_over = summary.is_closed || interrupt::is_requested();
        let Some(choice) = hub.into_launch().filter(|_| !is_over) else { break };

        let (Launch::Play(game) | Launch::Watch(game) | Launch::Attract(game)) = choice;
        let is_attract_mode = matches!(choice, Launch::Attract(_));
        let mut run =
            new_run(game, if is_attract_mode { 1 } else { state.party.players(game) }, seed)?;
        run.seating.clone_from(&state.party.devices);
        if !matches!(choice, Launch::Play(_)) {
            run.players = Players::Bots;
        }
        match play::from_hub(game, run, device, &mut store, is_attract_mode) {
            Ok(summary) => {
                ensure_display(&summary)?;
                verdict = verdict.max(validation_verdict(&summary));
                if summary.is_closed {
                    break;
                }
            }
            // The hub opens its own GPU device, so it survives a game's lost device or lack of memory.
            Err(error) => {
                state.failure = Some(format!("{} stopped: {error:#}", game.name));
                terminal::error(error);
            }
        }
        if interrupt::is_requested() {
            break;
        }
    }
    Ok(verdict)
}
