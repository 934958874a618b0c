//! The names that one stage reads from the cues, for the rig's contract.

use super::{Driven, Input};
use crate::cues::{Condition, CueKind, Name};

/// Collects the cues that a stage reads. See [`Stage::reads`](super::Stage::reads).
#[derive(Debug, Default)]
pub struct Reads {
    pub(crate) names: Vec<(CueKind, Name)>,
    /// The stage does not implement `reads`.
    pub(crate) is_unlisted: bool,
}

impl Reads {
    /// Adds a name. `None` and the empty name are ignored.
    pub fn add<'a>(&mut self, kind: CueKind, name: impl Into<Option<&'a Name>>) {
        let name = name.into().filter(|name| !name.as_str().is_empty());
        self.names.extend(name.map(|name| (kind, name.clone())));
    }

    /// Adds the states and the signals of a condition, if there is one.
    pub fn condition<'a>(&mut self, condition: impl Into<Option<&'a Condition>>) {
        let Some(condition) = condition.into() else { return };
        for state in condition.states() {
            self.add(CueKind::State, state);
        }
        for signal in condition.signals() {
            self.add(CueKind::Signal, signal);
        }
    }

    pub(crate) fn driven(&mut self, driven: &Driven) {
        match &driven.input {
            Input::Signal(signal) => self.add(CueKind::Signal, signal),
            Input::State(condition) => self.condition(condition),
            Input::Pitch | Input::Speed | Input::Aspect => {}
        }
    }
}
