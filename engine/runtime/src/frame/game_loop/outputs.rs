//! Opens a run's outputs: a window or a headless backend, and optionally a headset.

use crate::backend::Backend;
use crate::frame::interface::host::Host;
use crate::frame::interface::platform::Platform;
use crate::frame::interface::run::{Display, HeadsetUse, RunError};
use crate::gpu::GpuOptions;
use crate::headless::{Drawing, Headless};
use crate::window::{SharedWindow, WindowSize, Windowed};
use crate::xr::{Headset, Runtime};

/// Looks for the headset first, because the OpenXR runtime chooses the GPU.
pub(super) fn open(
    display: Display,
    headset: HeadsetUse,
    gpu: &GpuOptions,
    size: WindowSize,
    platform: &Platform,
    host: &mut dyn Host,
) -> Result<(Box<dyn Backend>, Option<Headset>), RunError> {
    let runtime = match headset {
        HeadsetUse::Never => None,
        HeadsetUse::Required => Some(Runtime::find()?),
        HeadsetUse::IfPresent => Runtime::find()
            .inspect_err(|why| host.warn(&format_args!("this is a desktop preview, since {why}")))
            .ok(),
    };
    let Some(runtime) = runtime else {
        let backend: Box<dyn Backend> = match display {
            Display::Window { title, fps } => {
                Box::new(Windowed::new(platform.window(&title, size)?, gpu, fps)?)
            }
            Display::Headless { fps, drawing } => {
                Box::new(Headless::new(gpu, drawing, size.size, fps)?)
            }
        };
        return Ok((backend, None));
    };
    let (window, fps) = match display {
        Display::Window { title, fps } => {
            let window = platform.window(&title, size).inspect_err(|why| {
                host.warn(&format_args!("there is no spectator window, since {why}"))
            });
            (window.ok(), fps)
        }
        Display::Headless { .. } => (None, None),
    };
    let device = runtime.open_gpu(gpu, window.as_ref().map(SharedWindow::window))?;
    let backend: Box<dyn Backend> = match window {
        Some(window) => Box::new(Windowed::spectator(window, device.clone(), fps)?),
        // This backend only supplies the screen size. The headset supplies the clock.
        None => Box::new(Headless::new(gpu, Drawing::Nothing, size.size, 1.0)?),
    };
    Ok((backend, Some(Headset::new(runtime, device)?)))
}
