//! Benchmarks of Sightline against its peers.

pub mod footprint;
