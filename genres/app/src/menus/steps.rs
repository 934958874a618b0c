//! Steps through a menu, one to a frame.

use std::collections::VecDeque;

use sightline_engine::input::{Nav, Source, Touch};

/// More than this many are a key that is held through a stall.
const MOST_WAITING: usize = 16;

/// A slow frame can bring several presses, each meant for the page that the one before it opens.
#[derive(Default)]
pub(crate) struct Steps(VecDeque<(Source, Nav)>);

impl Steps {
    /// Takes a frame's presses, and gives the step that this frame makes.
    pub(crate) fn next(&mut self, touches: &[Touch]) -> Option<(Source, Nav)> {
        self.0.extend(touches.iter().filter_map(|touch| Some((touch.source, touch.nav?))));
        self.0.truncate(MOST_WAITING);
        self.0.pop_front()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}
