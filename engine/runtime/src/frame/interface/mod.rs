//! What a game (`Presenter`) and an application (`Host`) implement, and the types that they
//! exchange with the frame loop.
//!
//! Each control has one owner, and the loop only reads it:
//!
//! | Owner | Writes | Lasts |
//! |---|---|---|
//! | The game | `Requests` | For the run |
//! | The host, and the engine's pause key | `RunControls` | For the run |
//! | The player, through the host's menus | `Preferences` | The host saves them |
//!
//! Where two of them affect one thing, the loop combines them: time scales are multiplied, and the
//! lowest frame rate limit applies. The game and the host both send one-shot `RunCommand`s.

pub(super) mod controls;
pub(super) mod host;
pub(super) mod platform;
pub(super) mod preferences;
pub(super) mod presenter;
pub(super) mod requests;
pub(super) mod run;
pub(super) mod time;
pub(super) mod viewport;
