//! Steps through a menu, one to a frame.

use std::collections::VecDeque;

use sightline_engine::input::Touch;

/// More than this many are a key that is held through a stall.
const MOST_WAITING: usize = 16;

/// A slow frame can bring several presses, each meant for the page that the one before it opens.
#[derive(Default)]
pub(crate) struct Steps(VecDeque<Touch>);

impl Steps {
    /// Takes a frame's presses, and gives the one that this frame acts on.
    pub(crate) fn next(&mut self, touches: &[Touch]) -> Option<Touch> {
        self.0.extend(
            touches.iter().filter(|touch| touch.nav.is_some() || touch.pad_button().is_some()),
        );
        self.0.truncate(MOST_WAITING);
        self.0.pop_front()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}
