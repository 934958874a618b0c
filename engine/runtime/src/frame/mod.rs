//! The frame loop, and the interface between it and a game.
//!
//! A game is its [`Rules`](sightline_sim::tick::Rules) and a [`Presenter`], named by a [`Game`].
//! [`Game::play`] takes a [`Run`] and a [`Host`], and repeats these steps:
//!
//! `input` → `simulate` → `interpolate` → `cues` → `camera` → `sound` → `cull` → `record` → `submit` → `present`
//!
//! | Folder | Holds |
//! |---|---|
//! | `interface/` | What a game and a host implement, and the types that they exchange with the loop |
//! | `features/` | What every game gets: the pause screen, photo mode, debug views and messages |
//! | `game_loop/` | The loop. `Session::frame`, in `session.rs`, is the order of a frame |

mod blank;
mod features;
mod game;
mod game_loop;
mod interface;

pub use game::{Game, GameOption};
pub use interface::controls::{Banner, ComparisonLayout, Grab, Overlays, RunCommand, RunControls};
pub use interface::host::{CaptureReason, Host, HostContext, HostError, ViewportFrame};
pub use interface::platform::Platform;
pub use interface::preferences::Preferences;
pub use interface::presenter::{CommandOf, Presenter, Seat};
pub use interface::requests::Requests;
pub use interface::run::{ComparedRig, Display, HeadsetUse, Players, Run, RunError, Summary};
pub use interface::time::FrameTime;
pub use interface::viewport::{Screen, Viewport, avatar_fade};

pub use crate::headless::Drawing;
pub use crate::profile::{FrameStatistics, Phases};
