//! Frame statistics: what `sightline bench` prints, saves and compares, and what F2 shows in a game.

mod compare;
mod hitches;
mod live;
mod report;
mod results;
mod sampler;
mod table;

pub(crate) use compare::{MIN_FRAMES, compare};
pub(crate) use live::LiveStatistics;
pub(crate) use report::{escaped, html, page_head};
pub(crate) use results::Results;
pub(crate) use sampler::{FrameSampler, cpu_model, peak_memory_bytes};
pub(crate) use table::table;
