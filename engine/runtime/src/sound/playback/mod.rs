//! Plays a run's sound, on a device or into a file.
//!
//! | File | Job |
//! |---|---|
//! | `recipe.rs` | The format of a game's sound file |
//! | `synth.rs` | Turns one layer of a recipe into samples |
//! | `bank.rs` | Arranges layers into sounds and music, once, at the start of a run |
//! | `placement.rs` | The volume, panning and Doppler shift of a sound in the world |
//! | `buses.rs` | kira's tracks and effects |
//! | `mixer.rs` | Starts, moves and stops voices on each frame |
//! | `device.rs`, `wav.rs` | The two outputs. Both pull samples from the same mixer |

mod bank;
mod buses;
mod device;
mod mixer;
mod placement;
mod recipe;
mod synth;
mod wav;

use std::thread::{self, JoinHandle};
use std::time::Duration;

use bank::Bank;
use device::Device;
pub use device::describe_device;
use mixer::Mixer;
use recipe::Recipes;
use wav::WavFile;

use super::output::{SoundError, SoundFrame, SoundOutput};

/// The end of a run fades out for this long, and then waits for the device to play the fade.
const FADE_OUT: Duration = Duration::from_millis(100);
const DEVICE_LATENCY: Duration = Duration::from_millis(60);

pub(crate) struct Playback(State);

enum State {
    /// Another thread opens the device and synthesises, while this one opens the window.
    Opening(JoinHandle<Result<(Mixer, Device), SoundError>>),
    Live(Mixer, Device),
    Offline(Mixer, Box<WavFile>),
    /// The device is missing or lost.
    Silent,
}

impl Playback {
    /// Returns `None` if there is nothing to do on each frame.
    pub(crate) fn start(output: SoundOutput, recipes: &str) -> Result<Option<Self>, SoundError> {
        let state = match output {
            SoundOutput::Off => return Ok(None),
            SoundOutput::Device if recipes.is_empty() => return Ok(None),
            SoundOutput::Device => {
                let recipes = Recipes::from_toml(recipes)?;
                State::Opening(thread::spawn(move || {
                    Device::open(|rate| Mixer::new(Bank::new(&recipes), rate))
                }))
            }
            SoundOutput::Wav(file) => {
                let bank = Bank::new(&Recipes::from_toml(recipes)?);
                let (mixer, renderer) = Mixer::new(bank, wav::SAMPLE_RATE);
                State::Offline(mixer, Box::new(WavFile::new(file, renderer)?))
            }
        };
        Ok(Some(Self(state)))
    }

    /// Mixes a file's samples up to this time in the run. A device's own thread mixes for it.
    pub(crate) fn render_until(&mut self, end: Duration) -> Result<(), SoundError> {
        match &mut self.0 {
            State::Offline(_, file) => file.render_until(end),
            _ => Ok(()),
        }
    }

    /// Plays one frame's sounds. May return a warning, and never the same one twice.
    pub(crate) fn update(&mut self, frame: &SoundFrame<'_>) -> Option<SoundError> {
        match &mut self.0 {
            State::Opening(thread) if thread.is_finished() => self.finish_opening().err(),
            State::Opening(_) | State::Silent => None,
            State::Offline(mixer, _) => mixer.update(frame),
            State::Live(mixer, device) => match device.failure() {
                None => mixer.update(frame),
                Some(failure) => {
                    // Closing a broken device may block.
                    let lost = std::mem::replace(&mut self.0, State::Silent);
                    thread::spawn(move || drop(lost));
                    Some(failure)
                }
            },
        }
    }

    fn finish_opening(&mut self) -> Result<(), SoundError> {
        if let State::Opening(thread) = std::mem::replace(&mut self.0, State::Silent) {
            let failed = |_| SoundError::NoDevice("its driver failed".to_owned());
            let (mixer, device) = thread.join().map_err(failed)??;
            self.0 = State::Live(mixer, device);
        }
        Ok(())
    }

    /// Ends the sound without a click.
    pub(crate) fn finish(self) -> Result<(), SoundError> {
        match self.0 {
            State::Live(mut mixer, _device) => {
                mixer.fade_out(FADE_OUT);
                thread::sleep(FADE_OUT + DEVICE_LATENCY);
                Ok(())
            }
            State::Offline(_, file) => file.finish(),
            State::Opening(_) | State::Silent => Ok(()),
        }
    }
}
