//! `sightline` and `sightline hub`: alternates between the hub and its games, in one window.

use anyhow::Result;
use sightline_engine::frame::{Display, Game, Platform, Players, Run};
use sightline_lab::DEFAULT_SEED;
use sightline_sim::tick::Setup;

use super::device::{DeviceArgs, ensure_display, validation_verdict};
use super::{play, tour};
use crate::hub::{Hub, HubState, Launch, Match};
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

        let (title, played) = match choice {
            Launch::Tour => ("The tour", tour::from_hub(device, &platform, &mut store)),
            Launch::Attract(game) => {
                let mut run = new_run(game, 1, seed)?;
                run.players = Players::Bots;
                (game.title, play::from_hub(game, run, device, &mut store, true))
            }
            Launch::Match(Match { game, options, compares, has_bots }) => {
                let mut run = new_run(game, state.party.players(game), seed)?;
                run.seating.clone_from(&state.party.devices);
                run.setup.options.extend(options);
                run.compared = compares.then(|| play::with_naive(game)).transpose()?;
                run.players = if has_bots { Players::Bots } else { Players::People };
                (game.title, play::from_hub(game, run, device, &mut store, false))
            }
        };
        match played {
            Ok(summary) => {
                ensure_display(&summary)?;
                verdict = verdict.max(validation_verdict(&summary));
                if summary.is_closed {
                    break;
                }
            }
            // The hub opens its own GPU device, so it survives a game's lost device or lack of memory.
            Err(error) => {
                state.failure = Some(format!("{title} stopped: {error:#}"));
                terminal::error(error);
            }
        }
        if interrupt::is_requested() {
            break;
        }
    }
    Ok(verdict)
}
