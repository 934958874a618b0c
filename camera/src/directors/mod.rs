//! Directors: helpers that work beside a brain, to choose its targets or to combine its views.
//!
//! Those that only position a camera are stages instead, so that a rig file can use them: see
//! [`Dialogue`](crate::stages::body::Dialogue), [`Toric`](crate::stages::body::Toric) and
//! [`Preset`](crate::stages::body::Preset).

mod coop_split;
mod cutaway;
mod lock_on;
mod spectator;
mod tether;
mod visitors;

pub use coop_split::{CoopSplit, Panes};
pub use cutaway::{Cutaway, Hole};
pub use lock_on::{LockOn, Release};
pub use spectator::Spectator;
pub use tether::Tether;
pub use visitors::Visitor;
