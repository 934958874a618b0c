//! Opens what a run's frames go to: a window or nothing, and perhaps a headset.

use glam::UVec2;

use super::console::Platform;
use super::host::Host;
use super::run::{Display, HeadsetUse, RunError};
use crate::backend::Backend;
use crate::gpu::GpuOptions;
use crate::headless::{Drawing, Headless};
use crate::window::{BareWindow, Windowed};
use crate::xr::{Headset, Runtime};

/// The headset comes first, since its runtime chooses the GPU.
pub(super) fn open(
    display: Display,
    headset: HeadsetUse,
    gpu: &GpuOptions,
    size: UVec2,
    console: &Platform,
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
                Box::new(Windowed::new(console.window(&title, size)?, gpu, fps)?)
            }
            Display::Headless { fps, drawing } => Box::new(Headless::new(gpu, drawing, size, fps)?),
        };
        return Ok((backend, None));
    };
    let (window, fps) = match display {
        Display::Window { title, fps } => {
            let window = console
                .window(&title, size)
                .inspect_err(|why| host.warn(&format_args!("nobody can watch, since {why}")));
            (window.ok(), fps)
        }
        Display::Headless { .. } => (None, None),
    };
    let device = runtime.open_gpu(gpu, window.as_ref().map(BareWindow::window))?;
    let backend: Box<dyn Backend> = match window {
        Some(window) => Box::new(Windowed::beside_headset(window, device.clone(), fps)?),
        // It only carries the picture's size: the headset has the clock.
        None => Box::new(Headless::new(gpu, Drawing::Nothing, size, 1.0)?),
    };
    Ok((backend, Some(Headset::new(runtime, device)?)))
}
