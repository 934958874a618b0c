//! The camera crate, through its public interface.

mod allocator;
mod bench;
mod blends;
#[cfg(feature = "clips")]
mod clips;
mod collision;
mod confining;
mod confining_rooms;
mod confining_screens;
mod cues;
mod damping;
mod directors;
mod effects;
mod first_person;
mod framing;
mod generated;
mod inspecting;
mod isometric;
mod listener;
mod panning;
mod panning_terrain;
mod picking;
mod properties;
mod retuning;
mod riding;
mod rig_files;
mod selection;
mod solo;
mod specimens;
mod steering;
mod swapping;
mod vr;
mod zones;
