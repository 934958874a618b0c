//! The simulation crate, through its public interface.

mod gltf;
mod level_file;
mod motion;
mod physics;
mod tick;
