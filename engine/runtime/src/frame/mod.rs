//! The frame loop, and what a game gives it.
//!
//! A game is its [`Rules`](sightline_sim::tick::Rules) and a [`Presenter`], named by a [`Game`].
//! [`Game::play`] takes a [`Run`] and loops over one frame:
//!
//! `input` → `simulate` → `interpolate` → `cues` → `camera` → `cull` → `record` → `submit` → `present`

mod blank;
mod booth;
mod cameras;
mod console;
mod game;
mod host;
mod operator;
mod outlets;
mod overlay;
mod painter;
mod photo;
mod preferences;
mod presenter;
mod requests;
mod run;
mod seats;
mod session;
mod shapes;
mod sheet;
mod style;
mod time;
mod viewport;
mod visit;

pub use booth::{Grab, HostContext, Overlays, RunCommand, RunControls};
pub use console::Platform;
pub use game::{Game, GameOption};
pub use host::{CaptureReason, Host, HostError, ViewportFrame};
pub use preferences::Preferences;
pub use presenter::{CommandOf, Presenter, Seat};
pub use requests::Requests;
pub use run::{Display, HeadsetUse, Players, Run, RunError, Summary};
pub use time::FrameTime;
pub use viewport::{Screen, Viewport, avatar_fade};

pub use crate::headless::Drawing;
pub use crate::profile::{FrameStatistics, Phases};
