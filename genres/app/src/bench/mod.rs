//! Measuring frames: what `sightline bench` prints, saves and compares, and what F2 shows in a game.

mod compare;
mod live;
mod meter;
mod report;
mod results;
mod table;

pub(crate) use compare::{FEWEST_FRAMES, compare};
pub(crate) use live::Live;
pub(crate) use meter::{Meter, peak_memory_bytes};
pub(crate) use report::html;
pub(crate) use results::Results;
pub(crate) use table::table;
