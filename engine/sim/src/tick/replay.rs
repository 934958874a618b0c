//! Reads a recording, and plays it back.

use std::io::{BufRead, BufReader, Read};

use serde::de::DeserializeOwned;
use sightline_camera::Look;

use super::recording::{Entry, Header, Hex, LookEntry, RecordingError, VERSION, held};
use super::rules::Command;
use super::setup::MAX_PLAYERS;
use crate::text;

/// Far longer than any valid line. It stops a file with no line breaks from filling the memory.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// A recording whose header has been read. Reading the rest needs the game's command type.
pub struct Recording {
    header: Header,
    lines: Lines,
}

impl Recording {
    /// Reads and checks the header. The text may be UTF-8 or UTF-16.
    pub fn open(input: impl BufRead + 'static) -> Result<Self, RecordingError> {
        const NOT_OURS: &str = "this is not a Sightline recording; make one with --record";
        let input = Box::new(BufReader::new(text::decode(input)));
        let mut lines = Lines { input, text: Vec::new(), number: 0 };
        if !lines.advance()? {
            return Err(lines.malformed("the file is empty; make a recording with --record"));
        }
        // Check the version first, since a newer header may have other fields.
        let is_ours = String::from_utf8_lossy(&lines.text).contains("sightline_recording");
        let first: serde_json::Value = match lines.parse() {
            Ok(value) => value,
            Err(error) if is_ours => return Err(error),
            Err(_) => return Err(lines.malformed(NOT_OURS)),
        };
        let Some(version) = first.get("sightline_recording") else {
            return Err(lines.malformed(NOT_OURS));
        };
        match version.as_u64() {
            None | Some(0) => {
                return Err(lines.malformed(format!(
                    "`sightline_recording` is {version}, but it must be a version number without \
                     quotes, such as {VERSION}"
                )));
            }
            Some(version) if version > VERSION.into() => {
                return Err(lines.malformed(format!(
                    "the recording has version {version}, and this build reads up to {VERSION}; \
                     play it with a newer Sightline"
                )));
            }
            Some(_) => {}
        }
        let header: Header = lines.parse()?;
        if !(1..=MAX_PLAYERS).contains(&header.setup.players) {
            return Err(lines.damaged(format!("`players` must be from 1 to {MAX_PLAYERS}")));
        }
        Ok(Self { header, lines })
    }

    /// The game and the setup that it was made with.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Reads the rest as commands of type `C`. A truncated last line is ignored.
    pub fn read<C: Command>(self) -> Result<Replay<C>, RecordingError> {
        let Self { header, mut lines } = self;
        let mut replay = Replay::default();
        let mut restarts = 0;
        while lines.advance()? {
            match lines.parse::<Entry<Vec<C>>>() {
                Ok(Entry::Tick { number, commands, hash }) => {
                    let due = replay.ticks.len() as u64 + 1;
                    if number != due {
                        return Err(
                            lines.damaged(format!("expected tick {due}, but found tick {number}"))
                        );
                    }
                    if commands.len() != header.setup.players {
                        return Err(
                            lines.damaged("the number of commands is not the number of players")
                        );
                    }
                    replay.ticks.push(Tick { restarts, commands, hash });
                    restarts = 0;
                }
                Ok(Entry::Restart) => restarts += 1,
                Ok(Entry::Look(look)) => replay.looks.push(look),
                Err(_) if !lines.text.ends_with(b"\n") => replay.cut_at_line = Some(lines.number),
                Err(error) => return Err(error),
            }
        }
        Ok(replay)
    }
}

/// A whole recording, and the playback position.
#[derive(Default)]
pub struct Replay<C> {
    ticks: Vec<Tick<C>>,
    looks: Vec<LookEntry>,
    cut_at_line: Option<usize>,
    ticks_played: usize,
    looks_played: usize,
    current: Vec<Look>,
}

pub(super) struct Tick<C> {
    /// How many times the round was restarted just before this tick.
    pub(super) restarts: u32,
    pub(super) commands: Vec<C>,
    hash: Hex,
}

impl<C> Replay<C> {
    /// The number of the last line, if it was truncated.
    pub fn cut_at_line(&self) -> Option<usize> {
        self.cut_at_line
    }

    pub(super) fn next_tick(&self) -> Option<&Tick<C>> {
        self.ticks.get(self.ticks_played)
    }

    /// Advances past the next tick, and checks `hash` against its recorded state hash.
    pub(super) fn check(&mut self, hash: u64) -> Result<(), RecordingError> {
        let matches = self.next_tick().is_some_and(|tick| tick.hash == Hex(hash));
        self.ticks_played += 1;
        if matches {
            Ok(())
        } else {
            Err(RecordingError::Mismatch { tick: self.ticks_played as u64 })
        }
    }

    /// Overwrites `looks` with all the look input that is due by `game_s`.
    pub(super) fn look(&mut self, game_s: f64, looks: &mut [Look]) {
        self.current.resize(looks.len(), Look::default());
        let due = self.looks[self.looks_played..].iter().take_while(|look| look.game_s <= game_s);
        for entry in due {
            self.looks_played += 1;
            if let Some(look) = self.current.get_mut(entry.brain) {
                entry.apply(look);
            }
        }
        for (look, current) in looks.iter_mut().zip(&mut self.current) {
            *look = std::mem::replace(current, held(*current));
        }
    }
}

/// The lines of a file that are not blank, with their numbers.
struct Lines {
    input: Box<dyn BufRead>,
    text: Vec<u8>,
    number: usize,
}

impl Lines {
    /// Moves to the next line. Returns false at the end of the file.
    fn advance(&mut self) -> Result<bool, RecordingError> {
        loop {
            self.text.clear();
            self.number += 1;
            let mut limited = (&mut self.input).take(MAX_LINE_BYTES);
            let length = limited.read_until(b'\n', &mut self.text).map_err(RecordingError::Read)?;
            if length as u64 == MAX_LINE_BYTES {
                return Err(self.malformed("a line of over 1 MiB: this is not a recording"));
            }
            if length == 0 || !self.text.trim_ascii().is_empty() {
                return Ok(length > 0);
            }
        }
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, RecordingError> {
        let line = str::from_utf8(&self.text)
            .map_err(|_| self.damaged("the line is neither UTF-8 nor UTF-16"))?;
        serde_json::from_str(line).map_err(|error| {
            // An editor or a web page can replace a space with one that looks the same.
            if error.is_syntax()
                && let Some(space) = line.chars().find(|c| c.is_whitespace() && !c.is_ascii())
            {
                return self.malformed(format!(
                    "the line has a non-breaking or other special space (U+{:04X}); replace it \
                     with an ordinary one",
                    u32::from(space)
                ));
            }
            // The parser sees one line at a time, so its "at line 1" would be misleading.
            let position = format!(" at line {} column {}", error.line(), error.column());
            self.damaged(error.to_string().trim_end_matches(&position))
        })
    }

    fn damaged(&self, cause: impl Into<String>) -> RecordingError {
        let cause = cause.into();
        self.malformed(format!(
            "{cause}; fix this line, delete from it onwards, or record it again"
        ))
    }

    fn malformed(&self, problem: impl Into<String>) -> RecordingError {
        RecordingError::Malformed { line: self.number, problem: problem.into() }
    }
}
