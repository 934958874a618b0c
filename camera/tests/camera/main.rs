//! The camera crate, through its public interface.

mod allocator;
mod bench;
mod blends;
mod collision;
mod confining;
mod damping;
mod directors;
mod effects;
mod framing;
mod properties;
mod rig_files;
mod selection;
mod specimens;
mod steering;
mod vr;
