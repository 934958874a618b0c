//! The simulation crate, through its public interface.

mod gltf;
mod level_file;
mod physics;
mod tick;
