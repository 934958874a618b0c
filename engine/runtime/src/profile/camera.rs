//! The zones inside `camera`: one for each running camera, and one for each of its stages.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::time::Instant;

use super::chrome::ChromeTrace;

/// Collects one frame's zones. They are written afterwards, so that the writing is not timed.
#[derive(Default)]
pub(crate) struct CameraProfiler {
    writes_trace: bool,
    zones: RefCell<Zones>,
    world_queries: Cell<u32>,
}

/// Its lists are reused, so a steady frame does not allocate.
#[derive(Default)]
struct Zones {
    /// All the names, joined.
    names: String,
    open: Vec<(Range<usize>, Instant)>,
    closed: Vec<(Range<usize>, [Instant; 2])>,
    #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
    spans: Vec<Option<tracy_client::Span>>,
}

impl CameraProfiler {
    pub(super) fn new(writes_trace: bool) -> Self {
        Self { writes_trace, ..Self::default() }
    }

    /// What to give the brains: nothing, unless the zones have somewhere to go.
    pub(crate) fn zones(&self) -> Option<&dyn sightline_camera::Profiler> {
        #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
        if tracy_client::Client::is_connected() {
            return Some(self);
        }
        self.writes_trace.then_some(self)
    }

    pub(crate) fn set_world_queries(&self, count: u32) {
        self.world_queries.set(count);
    }

    pub(super) fn world_queries(&self) -> u32 {
        self.world_queries.get()
    }

    pub(super) fn flush(&mut self, chrome: Option<&mut ChromeTrace>) {
        let Zones { names, closed, .. } = self.zones.get_mut();
        if let Some(chrome) = chrome {
            for (name, ends) in closed.iter() {
                chrome.camera_zone(&names[name.clone()], *ends);
            }
            chrome.counter("world queries", self.world_queries.get());
        }
        names.clear();
        closed.clear();
    }
}

impl sightline_camera::Profiler for CameraProfiler {
    fn begin_zone(&self, name: &str) {
        let zones = &mut *self.zones.borrow_mut();
        #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
        zones.spans.push(
            tracy_client::Client::running()
                .map(|client| client.span_alloc(Some(name), "camera", file!(), line!(), 0)),
        );
        let start = zones.names.len();
        zones.names.push_str(name);
        zones.open.push((start..zones.names.len(), Instant::now()));
    }

    fn end_zone(&self) {
        let end = Instant::now();
        let zones = &mut *self.zones.borrow_mut();
        #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
        zones.spans.pop();
        zones.closed.extend(zones.open.pop().map(|(name, start)| (name, [start, end])));
    }
}
