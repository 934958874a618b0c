//! Real-time output on the default sound device, through cpal.

use std::sync::{Arc, OnceLock};

use kira::backend::Renderer;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, BufferSize, ErrorKind, StreamConfig, SupportedBufferSize};

use crate::sound::output::SoundError;

/// The samples that the device asks for at a time: 21 ms at 48 kHz. Too few and a busy machine
/// crackles; too many and hits sound late.
const PERIOD_FRAMES: u32 = 1024;

/// An open stream. It plays until this is dropped.
pub(super) struct Device {
    _stream: cpal::Stream,
    /// The first error that the stream cannot recover from.
    failure: Arc<OnceLock<cpal::Error>>,
}

impl Device {
    /// Plays from the renderer that `prepare` makes for the device's sample rate, and passes on its
    /// other result. With no device, `prepare` is never called.
    pub(super) fn open<T>(
        prepare: impl FnOnce(u32) -> (T, Renderer),
    ) -> Result<(T, Self), SoundError> {
        let (device, config) = default_device()?;
        let (prepared, mut renderer) = prepare(config.sample_rate);
        let mix = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            renderer.on_start_processing();
            renderer.process(samples, config.channels);
        };
        let failure = Arc::new(OnceLock::new());
        let first_failure = Arc::clone(&failure);
        let on_error = move |error: cpal::Error| {
            silence_alsa();
            let is_passing = matches!(
                error.kind(),
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
            );
            if !is_passing {
                first_failure.set(error).ok();
            }
        };
        let stream = device.build_output_stream(config, mix, on_error, None).map_err(no_device)?;
        stream.play().map_err(no_device)?;
        Ok((prepared, Self { _stream: stream, failure }))
    }

    /// Why the device has stopped, if it has.
    pub(super) fn failure(&self) -> Option<SoundError> {
        self.failure.get().map(|error| SoundError::DeviceLost(error.to_string()))
    }
}

/// The name and format of the device that a game would play on.
///
/// # Errors
///
/// If there is none that can be opened.
pub fn describe_device() -> Result<String, SoundError> {
    let (device, StreamConfig { channels, sample_rate, .. }) = default_device()?;
    let description = device.description().map_err(no_device)?;
    Ok(format!("{}: {channels} channels at {sample_rate} Hz", description.name()))
}

fn default_device() -> Result<(cpal::Device, StreamConfig), SoundError> {
    silence_alsa();
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or_else(|| no_device(ErrorKind::DeviceNotAvailable.into()))?;
    let supported = device.default_output_config().map_err(no_device)?;
    let mut config = supported.config();
    if let SupportedBufferSize::Range { min, max } = *supported.buffer_size()
        && (min..=max).contains(&PERIOD_FRAMES)
    {
        config.buffer_size = BufferSize::Fixed(PERIOD_FRAMES);
    }
    Ok((device, config))
}

fn no_device(error: cpal::Error) -> SoundError {
    SoundError::NoDevice(error.to_string())
}

/// Stops ALSA from printing on this thread. With no sound card, it would print a dozen lines of its
/// own before our one warning.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "cpal does not wrap this function of ALSA's")]
fn silence_alsa() {
    use std::ffi::{c_char, c_int, c_void};

    type Text = *const c_char;
    /// The file, line, function, error code, format string and `va_list` of a message.
    type Handler = extern "C" fn(Text, c_int, Text, c_int, Text, *mut c_void);
    extern "C" fn ignore(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}
    unsafe extern "C" {
        fn snd_lib_error_set_local(handler: Handler) -> Option<Handler>;
    }
    // SAFETY: cpal links libasound, whose `alsa/error.h` declares this function. It only stores the
    // pointer for this thread, and `ignore` is valid for ever and reads none of its arguments.
    unsafe { snd_lib_error_set_local(ignore) };
}

#[cfg(not(target_os = "linux"))]
fn silence_alsa() {}
