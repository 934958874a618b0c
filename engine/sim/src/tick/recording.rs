//! The recording format, and its writer.
//!
//! A recording is JSON Lines: a header, then one entry for each tick, each restart and each change
//! of look input. Every line is independent, so a file that a crash truncated is valid up to that
//! point.

use std::io::{self, Write};

use glam::DVec2;
use serde::{Deserialize, Serialize};
use sightline_camera::Look;

use super::setup::Setup;

/// The format that this build writes, and the newest that it reads.
pub(super) const VERSION: u32 = 1;

/// The most ticks that a crash can lose.
const TICKS_PER_FLUSH: u64 = 30;

/// Why a recording could not be written, read or played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordingError {
    /// The file could not be written.
    #[error("cannot write the recording: {0}; check that the disk has room")]
    Write(io::Error),
    /// The file could not be read.
    #[error("cannot read the recording: {0}")]
    Read(io::Error),
    /// A line is not valid.
    #[error("line {line}: {problem}")]
    Malformed {
        /// The line's number, from 1.
        line: usize,
        /// What is wrong with it, and what to do.
        problem: String,
    },
    /// A desync: the state hash differs from the recorded one.
    #[error(
        "the replay diverges from its recording at tick {tick}: the game, the level or the \
         platform is not the one that it was recorded with; record it again"
    )]
    Mismatch {
        /// The first tick, from 1, after which the state differs.
        tick: u64,
    },
}

/// A recording's first line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// The format's version.
    #[serde(rename = "sightline_recording")]
    pub version: u32,
    /// The game's name.
    pub game: String,
    /// The parameters of the match.
    pub setup: Setup,
}

/// Any later line. `C` is the list of the players' commands.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry<C> {
    Tick { number: u64, commands: C, hash: Hex },
    Restart,
    Look(LookEntry),
}

/// One brain's look input for the frame that ended at `game_s`.
///
/// `mouse` and `zoom` are deltas, and apply once. The rest is held until that brain's next entry.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct LookEntry {
    pub(super) game_s: f64,
    pub(super) brain: usize,
    #[serde(skip_serializing_if = "is_default")]
    mouse: DVec2,
    #[serde(skip_serializing_if = "is_default")]
    zoom: f64,
    #[serde(skip_serializing_if = "is_default")]
    stick: DVec2,
    #[serde(skip_serializing_if = "is_default")]
    movement: DVec2,
    #[serde(skip_serializing_if = "is_default")]
    rise: f64,
    #[serde(skip_serializing_if = "is_default")]
    roll: f64,
    #[serde(skip_serializing_if = "is_default")]
    cursor: Option<DVec2>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl LookEntry {
    fn new(game_s: f64, brain: usize, look: Look) -> Self {
        let Look { mouse, zoom, stick, movement, rise, roll, cursor, .. } = look;
        Self { game_s, brain, mouse, zoom, stick, movement, rise, roll, cursor }
    }

    pub(super) fn apply(&self, look: &mut Look) {
        look.mouse += self.mouse;
        look.zoom += self.zoom;
        look.stick = self.stick;
        look.movement = self.movement;
        look.cursor = self.cursor;
        look.rise = self.rise;
        look.roll = self.roll;
    }
}

/// The part of `look` that continues into the next frame: everything except its deltas.
pub(super) fn held(mut look: Look) -> Look {
    look.mouse = DVec2::ZERO;
    look.zoom = 0.0;
    look
}

/// A hash, stored as text because many JSON readers round 64-bit numbers.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Hex(pub(super) u64);

impl Serialize for Hex {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:016x}", self.0))
    }
}

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        u64::from_str_radix(&text, 16).map(Self).map_err(|_| format!("`{text}` is not a hash"))
    }
}

/// Writes a recording of a match while it is played.
pub struct Recorder {
    out: io::BufWriter<Box<dyn Write>>,
    held: Vec<Look>,
}

impl Recorder {
    /// Starts a recording of `game` in `out`.
    pub fn new(
        out: impl Write + 'static,
        game: &str,
        setup: &Setup,
    ) -> Result<Self, RecordingError> {
        let mut recorder = Self { out: io::BufWriter::new(Box::new(out)), held: Vec::new() };
        recorder.write(&Header {
            version: VERSION,
            game: game.to_owned(),
            setup: setup.clone(),
        })?;
        Ok(recorder)
    }

    pub(super) fn tick(
        &mut self,
        number: u64,
        commands: &[impl Serialize],
        hash: u64,
    ) -> Result<(), RecordingError> {
        self.write(&Entry::Tick { number, commands, hash: Hex(hash) })?;
        if number.is_multiple_of(TICKS_PER_FLUSH) { self.flush() } else { Ok(()) }
    }

    pub(super) fn restart(&mut self) -> Result<(), RecordingError> {
        self.write(&Entry::<()>::Restart)
    }

    pub(super) fn look(&mut self, game_s: f64, looks: &[Look]) -> Result<(), RecordingError> {
        self.held.resize(looks.len(), Look::default());
        for (brain, &look) in looks.iter().enumerate() {
            if look != std::mem::replace(&mut self.held[brain], held(look)) {
                self.write(&Entry::<()>::Look(LookEntry::new(game_s, brain, look)))?;
            }
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<(), RecordingError> {
        self.out.flush().map_err(RecordingError::Write)
    }

    fn write(&mut self, line: &impl Serialize) -> Result<(), RecordingError> {
        serde_json::to_writer(&mut self.out, line)
            .map_err(io::Error::from)
            .and_then(|()| self.out.write_all(b"\n"))
            .map_err(RecordingError::Write)
    }
}
