//! The warden's conversation.

/// Who says a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    Hero,
    Warden,
}

const SCRIPT: [(Speaker, &str); 6] = [
    (Speaker::Warden, "A visitor! The last one turned back at the lake."),
    (Speaker::Hero, "I came for the sun relics."),
    (Speaker::Warden, "There are six. One hangs sealed above the yard: try an arrow."),
    (Speaker::Hero, "And the giant that sleeps under the tower?"),
    (Speaker::Warden, "The sixth is its heart. Take five, and it wakes."),
    (Speaker::Warden, "Jump when it strikes the ground. Now, the gate."),
];

/// A line stays for a breath, and then for as long as it takes to read.
const BREATH_S: f64 = 1.3;
const LETTERS_PER_S: f64 = 28.0;

/// A conversation in progress.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Talk {
    pub(crate) player: usize,
    pub(crate) line: usize,
    pub(crate) line_at_s: f64,
}

impl Talk {
    /// The warden can be spoken to from this near, and is given this much room.
    pub(crate) const RANGE_M: f64 = 3.0;
    pub(super) const ROOM_M: f64 = 1.7;

    pub(crate) fn speaker(&self) -> Speaker {
        SCRIPT[self.line].0
    }

    pub(crate) fn words(&self) -> &'static str {
        SCRIPT[self.line].1
    }

    pub(crate) fn line_length_s(&self) -> f64 {
        BREATH_S + self.words().len() as f64 / LETTERS_PER_S
    }

    /// The conversation at `time_s`, unless it is over.
    pub(super) fn advanced(self, skip: bool, time_s: f64) -> Option<Self> {
        if !skip && time_s - self.line_at_s < self.line_length_s() {
            return Some(self);
        }
        (self.line + 1 < SCRIPT.len()).then_some(Self {
            line: self.line + 1,
            line_at_s: time_s,
            ..self
        })
    }
}
