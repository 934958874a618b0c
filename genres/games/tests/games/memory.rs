//! What every game asks of the heap and the GPU, frame after frame and round after round.

use std::time::Duration;

use glam::UVec2;
use sightline_engine::frame::{
    Display, Drawing, FrameStatistics, Game, Host, HostContext, Run, RunCommand,
};
use sightline_games::GAMES;
use sightline_sim::tick::Setup;

use crate::allocator;
use crate::watch::{demo, full};

/// Four players, for this long whatever the outcome, in a picture that costs little to draw.
fn crowded(game: &Game, fps: f64, drawing: Drawing, seconds: u64) -> Run {
    let mut run = demo(game.name, Setup::new(if game.is_for_headset { 1 } else { 4 }, 1), fps);
    (run.display, run.size) = (Display::Headless { fps, drawing }, UVec2::new(64, 36));
    (run.length, run.ends_at_outcome) = (Some(Duration::from_secs(seconds)), false);
    run
}

/// Counts the allocations so far, at the start of each frame.
struct Tally(Vec<u64>);

impl Host for Tally {
    fn operate(&mut self, _: &mut HostContext<'_>) -> bool {
        self.0.push(allocator::so_far());
        false
    }
}

/// A list that is kept from frame to frame grows when it meets a new most, which is rare but never
/// over. So a game must have whole seconds with no allocation, and few frames with any.
#[test]
fn a_steady_frame_of_any_game_allocates_nothing() {
    /// rapier allocates in its own step and its character controller, which these call on each tick.
    const ON_RAPIER: [&str; 4] = ["adventure", "fps", "racing", "vr"];
    const FPS: usize = 120;
    for game in GAMES {
        let mut tally = Tally(Vec::with_capacity(30 * FPS + 1));
        game.play(crowded(game, FPS as f64, Drawing::Opening, 30), &mut tally).unwrap();
        assert!(tally.0[1] > tally.0[0], "the counter is not counting");
        // Every second frame runs no tick.
        let counts = tally.0[10 * FPS + 1..].windows(2).map(|pair| pair[1] - pair[0]);
        let counts: Vec<_> =
            counts.step_by(1 + usize::from(ON_RAPIER.contains(&game.name))).collect();
        let allocating = counts.iter().filter(|count| **count > 0).count();
        assert!(
            allocating * 100 < counts.len(),
            "{}: {allocating} of {} frames",
            game.name,
            counts.len()
        );
        assert!(
            counts.split(|count| *count > 0).any(|quiet| quiet.len() > 2 * FPS),
            "{}",
            game.name
        );
    }
}

/// Restarts the round now and then, and weighs the heap and the GPU's memory just before it does.
struct Scales {
    round: Duration,
    rounds: u32,
    heap_bytes: Vec<isize>,
    gpu_bytes: Vec<u64>,
}

impl Host for Scales {
    fn operate(&mut self, booth: &mut HostContext<'_>) -> bool {
        if booth.time.end >= self.round * (self.rounds + 1) {
            self.heap_bytes.push(allocator::bytes_held());
            (self.rounds, booth.controls.order) = (self.rounds + 1, Some(RunCommand::Restart));
        }
        false
    }

    fn figures(&mut self, figures: &FrameStatistics<'_>) {
        self.gpu_bytes.resize(self.rounds as usize + 1, 0);
        let most = &mut self.gpu_bytes[self.rounds as usize];
        *most = figures.gpu_bytes.max(*most);
    }
}

/// In full it is an hour of each game, in rounds of five minutes.
#[test]
fn round_after_round_ends_with_flat_memory_and_silent_validation() {
    const ROUNDS: usize = 12;
    const SLACK_BYTES: isize = 64 << 10;
    let round_s = if full() { 300 } else { 2 };
    for game in GAMES.iter().take(if full() { GAMES.len() } else { 1 }) {
        // Every round draws the same moments, so that none meets a busier one than the first did.
        let drawing = Drawing::Every(if full() { 100 } else { 5 });
        let mut run = crowded(game, 10.0, drawing, ROUNDS as u64 * round_s);
        run.gpu.validate = true;
        let (heap_bytes, gpu_bytes) = (Vec::with_capacity(ROUNDS), Vec::with_capacity(ROUNDS + 1));
        let mut scales =
            Scales { round: Duration::from_secs(round_s), rounds: 0, heap_bytes, gpu_bytes };
        let summary = game.play(run, &mut scales).unwrap();
        let Scales { heap_bytes, gpu_bytes, .. } = scales;
        println!("{}: heap {heap_bytes:?}, GPU {gpu_bytes:?}", game.name);
        assert_eq!((summary.validation_errors, heap_bytes.len()), (0, ROUNDS), "{}", game.name);

        // The first half has made every list and pipeline that the second needs.
        let (early, late) = heap_bytes.split_at(ROUNDS / 2);
        let grown = late.iter().max().unwrap() - early.iter().max().unwrap();
        assert!(grown < SLACK_BYTES, "{}: {heap_bytes:?}", game.name);
        let (early, late) = gpu_bytes.split_at(ROUNDS / 2);
        let most_early = *early.iter().max().unwrap();
        assert!(
            late.iter().all(|bytes| *bytes <= most_early + most_early / 50),
            "{}: {gpu_bytes:?}",
            game.name
        );
    }
}
