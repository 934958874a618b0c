//! Plays a game headless, and records its camera cues and its trace.

use std::collections::BTreeSet;
use std::time::Duration;

use sightline_camera::audit::{Audit, Auditor, Limits};
use sightline_camera::trace::TraceLine;
use sightline_camera::{Brain, Frame, Rig};
use sightline_engine::frame::{
    Display, Drawing, Host, HostError, Players, Run, RunError, Summary, ViewportFrame,
};
use sightline_games::GAMES;
use sightline_sim::level::Level;
use sightline_sim::physics::CameraWorld;
use sightline_sim::tick::Setup;

/// Whether to run the long versions of the tests.
pub(crate) fn is_full_run() -> bool {
    std::env::var_os("SIGHTLINE_FULL").is_some()
}

/// A demo that ends at its outcome, or after 300 s.
pub(crate) fn demo(game: &str, setup: Setup, fps: f64) -> Run {
    let mut run = Run::new(setup, Rig::builtin(game).unwrap());
    run.players = Players::Bots;
    run.display = Display::Headless { fps, drawing: Drawing::Nothing };
    run.length = Some(Duration::from_secs(300));
    run.ends_at_outcome = true;
    run
}

/// The error message for a setup that the game must refuse.
#[track_caller]
pub(crate) fn refusal(game: &str, setup: Setup) -> String {
    TraceLog::play(game, demo(game, setup, 30.0)).err().expect("the setup is refused").to_string()
}

#[derive(Default)]
pub(crate) struct TraceLog {
    /// Every state that was ever on.
    pub(crate) states: BTreeSet<String>,
    /// Every view of every frame.
    pub(crate) lines: Vec<TraceLine>,
    /// Each different problem that a brain reported.
    pub(crate) diagnostics: Vec<String>,
}

impl TraceLog {
    pub(crate) fn play(game: &str, run: Run) -> Result<(Summary, Self), RunError> {
        let mut watch = Self::default();
        let game = GAMES.iter().find(|known| known.name == game).unwrap();
        Ok((game.play(run, &mut watch)?, watch))
    }

    /// Every camera that was ever live.
    pub(crate) fn cameras(&self) -> BTreeSet<&str> {
        self.lines.iter().map(|line| line.camera.as_str()).collect()
    }

    pub(crate) fn audit(&self, level: &Level) -> Audit {
        let world = CameraWorld::new(level);
        let mut auditor = Auditor::new(Limits::default());
        for line in &self.lines {
            auditor.push(line, Some(&world)).unwrap();
        }
        auditor.finish(Some(&world))
    }
}

impl Host for TraceLog {
    fn cues(&mut self, _index: usize, brain: &Brain, _frame: &Frame<'_>) {
        let cues = brain.cues();
        self.states
            .extend(cues.all_states().filter(|(_, on)| *on).map(|(name, _)| name.to_string()));
    }

    fn viewport_frame(&mut self, frame: &ViewportFrame<'_>) -> Result<(), HostError> {
        let mut line = TraceLine::default();
        frame.fill_trace_line(&mut line);
        self.lines.push(line);
        for diagnostic in frame.brain.diagnostics().iter().map(ToString::to_string) {
            if !self.diagnostics.contains(&diagnostic) {
                self.diagnostics.push(diagnostic);
            }
        }
        Ok(())
    }
}
