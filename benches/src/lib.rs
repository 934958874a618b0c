//! Benchmarks of Sightline against its peers.
