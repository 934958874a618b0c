//! The window and input devices, which are kept from one run to the next.

use std::cell::RefCell;
use std::rc::Rc;

use crate::input::Devices;
use crate::sound::SoundError;
use crate::window::{DisplayError, SharedWindow, WindowSize};

/// The window and the input devices.
///
/// A process can open only one window, so give each [`Run`](crate::frame::Run) a clone of the same
/// platform. The first run opens the window, and later runs reuse it and the gamepads. Everything
/// else, including the Vulkan device, is created for each run and freed at its end.
#[derive(Clone, Default)]
pub struct Platform(Rc<RefCell<Resources>>);

#[derive(Default)]
struct Resources {
    window: Option<SharedWindow>,
    devices: Option<Devices>,
    has_reported_sound_device: bool,
}

impl Platform {
    /// The window. `size` is used only if it has to be opened.
    pub(in crate::frame) fn window(
        &self,
        title: &str,
        size: WindowSize,
    ) -> Result<SharedWindow, DisplayError> {
        let slot = &mut self.0.borrow_mut().window;
        let window = match slot {
            Some(window) => window,
            None => slot.insert(SharedWindow::open(size)?),
        };
        window.set_title(title)?;
        Ok(window.clone())
    }

    /// The devices of the last run, or new ones.
    pub(in crate::frame) fn take_devices(&self) -> Devices {
        self.0.borrow_mut().devices.take().unwrap_or_else(|| Devices::new(1))
    }

    /// Whether to pass `warning` on. Each run tries the sound device again, but its absence is
    /// reported only once.
    pub(in crate::frame) fn should_report(&self, warning: &SoundError) -> bool {
        !matches!(warning, SoundError::NoDevice(_) | SoundError::DeviceLost(_))
            || !std::mem::replace(&mut self.0.borrow_mut().has_reported_sound_device, true)
    }

    /// Keeps `devices` for the next run.
    pub(in crate::frame) fn return_devices(&self, devices: Devices) {
        self.0.borrow_mut().devices = Some(devices);
    }
}
