//! Benchmarks of Sightline against its peers.

pub mod footprint;
mod timing;

pub use timing::median_ns;
