//! The frame loop, and what a game gives it.
//!
//! A game is its [`Rules`](sightline_sim::tick::Rules) and a [`Presenter`], named by a [`Game`].
//! [`Game::play`] takes a [`Run`] and loops over one frame:
//!
//! `input` → `simulate` → `interpolate` → `cues` → `camera` → `cull` → `record` → `submit` → `present`

mod cameras;
mod game;
mod outlets;
mod overlay;
mod painter;
mod presenter;
mod requests;
mod run;
mod seats;
mod session;
mod sheet;
mod viewport;

pub use game::{Game, GameOption};
pub use presenter::{CommandOf, Presenter, Seat};
pub use requests::Requests;
pub use run::{
    Display, FrameTime, HeadsetUse, Host, HostError, Occasion, Players, Run, RunError, Shot,
    Summary,
};
pub use viewport::{Screen, Viewport, avatar_fade};

pub use crate::headless::Drawing;
