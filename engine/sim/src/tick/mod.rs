//! The fixed timestep: a game's [`Rules`], the clock that paces them, their events, and recordings
//! of their commands.
//!
//! A simulation is a pure function of its [`Setup`] and its players' [`Command`]s. It never sees a
//! view or a frame time, so it runs the same under any rig and at any frame rate.

mod clock;
mod journal;
mod recording;
mod replay;
mod rules;
mod setup;
mod simulation;

pub use clock::frame_end;
pub use journal::{Event, Journal};
pub use recording::{Header, Recorder, RecordingError};
pub use replay::{Recording, Replay};
pub use rules::{Bot, Command, Outcome, Rules, StateHash};
pub use setup::{MAX_PLAYERS, Setup, SetupError};
pub use simulation::{Input, Moment, Pilot, Simulation, Ticked};
