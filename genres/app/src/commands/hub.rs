//! `sightline`, and `sightline hub`: the hub and its games in turn, in one window.

use anyhow::Result;
use sightline_engine::frame::{Display, Game, Platform, Players, Run};
use sightline_lab::DEFAULT_SEED;
use sightline_sim::tick::Setup;

use super::device::{DeviceArgs, judge_validation};
use super::play;
use crate::hub::{Errand, Hub, Memory};
use crate::menus::Keeper;
use crate::settings::Store;
use crate::verdict::{Verdict, say};

/// A menu needs no more, and would otherwise run a GPU flat out where there is no vsync.
const HUB_FPS: f64 = 60.0;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    device: DeviceArgs,
}

pub(crate) fn run(Args { device }: &Args) -> Result<Verdict> {
    let (console, mut store, mut memory) = (Platform::default(), Store::open(), Memory::default());
    let new_run = |game: &Game, players, seed| -> Result<Run> {
        let mut run = Run::new(Setup::new(players, seed), play::own_rig(game)?);
        run.console = console.clone();
        Ok(run)
    };
    let mut verdict = Verdict::Passed;
    // Each game gets another seed, so that no two dungeons of an evening are the same.
    for seed in DEFAULT_SEED.. {
        let mut run = new_run(&Game::BLANK, 1, seed)?;
        run.display = Display::Window { title: "Sightline".to_owned(), fps: Some(HUB_FPS) };
        run.preferences = store.settings.preferences(Game::BLANK.name);
        device.apply(&mut run);
        let mut hub =
            Hub::new(&mut memory, Keeper::new(&mut store, Game::BLANK.name, run.preferences));
        let summary = Game::BLANK.play(run, &mut hub)?;
        verdict = verdict.max(judge_validation(&summary));
        let Some(errand) = hub.into_errand().filter(|_| !summary.is_closed) else { break };

        let (Errand::Play(game) | Errand::Watch(game) | Errand::Attract(game)) = errand;
        let is_attraction = matches!(errand, Errand::Attract(_));
        let mut run =
            new_run(game, if is_attraction { 1 } else { memory.party.players(game) }, seed)?;
        run.seating.clone_from(&memory.party.seating);
        if !matches!(errand, Errand::Play(_)) {
            run.players = Players::Bots;
        }
        match play::from_hub(game, run, device, &mut store, is_attraction) {
            Ok((played, false)) => verdict = verdict.max(played),
            Ok((played, true)) => return Ok(verdict.max(played)),
            // The hub opens a device of its own, so it outlives one that was lost or ran out of memory.
            Err(error) => {
                say(format_args!("error: {error:#}"));
                memory.failure = Some(format!("{} stopped: {error:#}", game.name));
            }
        }
    }
    Ok(verdict)
}
