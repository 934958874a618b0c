//! What sound costs each game with four players: the frame's `sound` step, and start-up.
//!
//! The runs mix into a file. That mixing is outside the step, as a device's thread is.

use std::fs::File;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde_json::Value;
use sightline_benches::footprint::hold_to_budgets;
use sightline_engine::frame::{Display, Drawing, Game, Host, Players, Run};
use sightline_engine::sound::SoundOutput;
use sightline_sim::tick::Setup;

const PLAYED: Duration = Duration::from_secs(60);
const STEP_BUDGET_US: f64 = 50.0;
const START_BUDGET_MS: f64 = 200.0;

struct Bare;

impl Host for Bare {}

fn demo(game: &Game, length: Duration) -> Run {
    let players = if game.is_for_headset { 1 } else { 4 };
    let mut run = Run::new(Setup::new(players, 1), game.rig().expect("it has a rig"));
    run.players = Players::Bots;
    run.display = Display::Headless { fps: 60.0, drawing: Drawing::Nothing };
    run.length = Some(length);
    run.sound = SoundOutput::Wav(tempfile::tempfile().expect("there is a temporary folder"));
    run
}

/// The time to parse and synthesise all the game's sounds, which a blank game then never plays.
fn start_ms(game: &Game) -> f64 {
    let blank = Game::BLANK.with_sounds(game.sounds_toml());
    let times = (0..3).map(|_| {
        let start = Instant::now();
        blank.play(demo(&blank, Duration::ZERO), &mut Bare).expect("it starts");
        start.elapsed().as_secs_f64() * 1e3
    });
    times.fold(f64::INFINITY, f64::min)
}

/// The step's 99th percentile, from the run's own profile.
fn step_us(game: &Game) -> f64 {
    let profile = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    let mut run = demo(game, PLAYED);
    run.profile = Some(Box::new(File::create(&profile).expect("it can be written")));
    game.play(run, &mut Bare).expect("the demo plays");
    let profile: Value = serde_json::from_slice(&std::fs::read(profile).expect("it was written"))
        .expect("it is JSON");
    let events = profile["traceEvents"].as_array().expect("it has events");
    let steps = events.iter().filter(|event| event["name"] == "sound");
    let mut times: Vec<_> = steps.filter_map(|event| event["dur"].as_f64()).collect();
    times.sort_by(f64::total_cmp);
    times[times.len() * 99 / 100]
}

fn main() -> ExitCode {
    let mut figures = Vec::new();
    for game in sightline_games::GAMES {
        let name = game.name;
        figures.push((format!("{name}: 99% of steps, µs"), step_us(game), STEP_BUDGET_US));
        figures.push((format!("{name}: start-up, ms"), start_ms(game), START_BUDGET_MS));
    }
    let figures = figures.iter().map(|(name, figure, budget)| (&**name, Some(*figure), *budget));
    hold_to_budgets(&figures.collect::<Vec<_>>())
}
