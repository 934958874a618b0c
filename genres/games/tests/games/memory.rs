//! Every game's use of heap and GPU memory, over many frames and rounds.

use std::time::Duration;

use glam::UVec2;
use sightline_engine::frame::{
    Display, Drawing, FrameStatistics, Game, Host, HostContext, Run, RunCommand,
};
use sightline_games::GAMES;
use sightline_sim::tick::Setup;

use crate::allocator;
use crate::trace_log::{demo, is_full_run};

/// A four-player run of a fixed length, whatever the outcome, with a tiny image that is cheap to
/// draw.
fn four_player_run(game: &Game, fps: f64, drawing: Drawing, seconds: u64) -> Run {
    let mut run = demo(game.name, Setup::new(if game.is_for_headset { 1 } else { 4 }, 1), fps);
    run.display = Display::Headless { fps, drawing };
    run.size = UVec2::new(64, 36);
    run.length = Some(Duration::from_secs(seconds));
    run.ends_at_outcome = false;
    run
}

/// Records the allocation count at the start of each frame.
struct AllocationLog(Vec<u64>);

impl Host for AllocationLog {
    fn update(&mut self, _: &mut HostContext<'_>) -> bool {
        self.0.push(allocator::so_far());
        false
    }
}

/// A reused list still grows when it reaches a new maximum length, which is rare but can always
/// happen. So the test requires whole seconds with no allocation, and few frames with any.
#[test]
fn a_steady_frame_of_any_game_allocates_nothing() {
    /// These games call rapier's step or character controller on each tick, and both allocate.
    const ON_RAPIER: [&str; 5] = ["adventure", "fps", "racing", "sandbox", "vr"];
    const FPS: usize = 120;
    for game in GAMES {
        let mut log = AllocationLog(Vec::with_capacity(30 * FPS + 1));
        game.play(four_player_run(game, FPS as f64, Drawing::Opening, 30), &mut log).unwrap();
        assert!(log.0[1] > log.0[0], "the counter is not counting");
        // Every second frame runs no tick.
        let counts = log.0[10 * FPS + 1..].windows(2).map(|pair| pair[1] - pair[0]);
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

/// Restarts the round at intervals, and measures heap and GPU memory just before each restart.
struct MemoryLog {
    round: Duration,
    rounds: u32,
    heap_bytes: Vec<isize>,
    gpu_bytes: Vec<u64>,
}

impl Host for MemoryLog {
    fn update(&mut self, context: &mut HostContext<'_>) -> bool {
        if context.time.end >= self.round * (self.rounds + 1) {
            self.heap_bytes.push(allocator::bytes_held());
            self.rounds += 1;
            context.controls.command = Some(RunCommand::Restart);
        }
        false
    }

    fn statistics(&mut self, statistics: &FrameStatistics<'_>) {
        self.gpu_bytes.resize(self.rounds as usize + 1, 0);
        let peak = &mut self.gpu_bytes[self.rounds as usize];
        *peak = statistics.gpu_bytes.max(*peak);
    }
}

/// With `SIGHTLINE_FULL`, this plays an hour of each game, in rounds of five minutes.
#[test]
fn round_after_round_ends_with_flat_memory_and_silent_validation() {
    const ROUNDS: usize = 12;
    const SLACK_BYTES: isize = 64 << 10;
    let round_s = if is_full_run() { 300 } else { 2 };
    for game in GAMES.iter().take(if is_full_run() { GAMES.len() } else { 1 }) {
        // Every round draws the same frames, so no round is busier than the first.
        let drawing = Drawing::Every(if is_full_run() { 100 } else { 5 });
        let mut run = four_player_run(game, 10.0, drawing, ROUNDS as u64 * round_s);
        run.gpu.validate = true;
        let heap_bytes = Vec::with_capacity(ROUNDS);
        let gpu_bytes = Vec::with_capacity(ROUNDS + 1);
        let mut log =
            MemoryLog { round: Duration::from_secs(round_s), rounds: 0, heap_bytes, gpu_bytes };
        let summary = game.play(run, &mut log).unwrap();
        let MemoryLog { heap_bytes, gpu_bytes, .. } = log;
        println!("{}: heap {heap_bytes:?}, GPU {gpu_bytes:?}", game.name);
        assert_eq!((summary.validation_errors, heap_bytes.len()), (0, ROUNDS), "{}", game.name);

        // The first half has created every list and pipeline that the second needs.
        let (early, late) = heap_bytes.split_at(ROUNDS / 2);
        let grown = late.iter().max().unwrap() - early.iter().max().unwrap();
        assert!(grown < SLACK_BYTES, "{}: {heap_bytes:?}", game.name);
        let (early, late) = gpu_bytes.split_at(ROUNDS / 2);
        let early_peak = *early.iter().max().unwrap();
        assert!(
            late.iter().all(|bytes| *bytes <= early_peak + early_peak / 50),
            "{}: {gpu_bytes:?}",
            game.name
        );
    }
}
