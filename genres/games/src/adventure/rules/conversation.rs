//! The warden, and the conversation with him.

use glam::DVec3;

/// The character at the gate, who starts the quest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Warden {
    pub(crate) feet: DVec3,
    pub(crate) yaw_deg: f64,
}

/// Who says a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    Hero,
    Warden,
}

struct Line {
    speaker: Speaker,
    text: &'static str,
}

const SCRIPT: [Line; 6] = [
    Line { speaker: Speaker::Warden, text: "A visitor! The last one turned back at the lake." },
    Line { speaker: Speaker::Hero, text: "I came for the sun relics." },
    Line {
        speaker: Speaker::Warden,
        text: "There are six. One hangs sealed above the yard: try an arrow.",
    },
    Line { speaker: Speaker::Hero, text: "And the giant that sleeps under the tower?" },
    Line { speaker: Speaker::Warden, text: "The sixth is its heart. Take five, and it wakes." },
    Line { speaker: Speaker::Warden, text: "Jump when it strikes the ground. Now, the gate." },
];

/// A line is shown for a base time plus its reading time.
const BASE_LINE_S: f64 = 1.3;
const LETTERS_PER_S: f64 = 28.0;

/// A conversation in progress.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conversation {
    pub(crate) player: usize,
    pub(crate) line: usize,
    pub(crate) line_since_s: f64,
}

impl Conversation {
    /// The range for starting a conversation, and the distance that the hero steps back to.
    pub(crate) const RANGE_M: f64 = 3.0;
    pub(super) const SPACING_M: f64 = 1.7;

    pub(crate) fn speaker(&self) -> Speaker {
        SCRIPT[self.line].speaker
    }

    pub(crate) fn text(&self) -> &'static str {
        SCRIPT[self.line].text
    }

    pub(crate) fn line_length_s(&self) -> f64 {
        BASE_LINE_S + self.text().len() as f64 / LETTERS_PER_S
    }

    /// The conversation at `time_s`, or `None` once it has ended.
    pub(super) fn advanced(self, skip: bool, time_s: f64) -> Option<Self> {
        if !skip && time_s - self.line_since_s < self.line_length_s() {
            return Some(self);
        }
        (self.line + 1 < SCRIPT.len()).then_some(Self {
            line: self.line + 1,
            line_since_s: time_s,
            ..self
        })
    }
}
