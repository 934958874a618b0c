//! Benchmarks of Sightline against its peers.

pub mod footprint;
mod frames;
mod timing;

pub use frames::uneven_frames;
pub use timing::median_ns;
