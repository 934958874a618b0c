//! The simulation crate, through its public interface.

mod gltf;
mod tick;
