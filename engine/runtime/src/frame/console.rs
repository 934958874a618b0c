//! A window and its input devices, kept from one run to the next.

use std::cell::RefCell;
use std::rc::Rc;

use glam::UVec2;

use crate::input::Devices;
use crate::window::{BareWindow, DisplayError};

/// What people play at. A process can open only one window, so give each [`Run`](super::Run) a clone
/// of the same console: the first opens the window, and the others go on in it with the same pads.
///
/// All else, the Vulkan device included, is made afresh for each run and freed at its end.
#[derive(Clone, Default)]
pub struct Platform(Rc<RefCell<Kept>>);

#[derive(Default)]
struct Kept {
    window: Option<BareWindow>,
    devices: Option<Devices>,
}

impl Platform {
    /// `size` is for a window that is not open yet.
    pub(super) fn window(&self, title: &str, size: UVec2) -> Result<BareWindow, DisplayError> {
        let kept = &mut self.0.borrow_mut().window;
        let bare = kept.take().map_or_else(|| BareWindow::open(size), Ok)?;
        bare.window().set_title(title);
        Ok(kept.insert(bare).clone())
    }

    /// The devices of the last run, or new ones.
    pub(super) fn take_devices(&self) -> Devices {
        self.0.borrow_mut().devices.take().unwrap_or_else(|| Devices::new(1))
    }

    pub(super) fn keep(&self, devices: Devices) {
        self.0.borrow_mut().devices = Some(devices);
    }
}
