//! Sightline's camera as a Godot 4 add-on: the node `SightlineCamera3D`. See docs/godot.md.
//!
//! Godot's space is Sightline's, so only the width of numbers is converted.

mod camera;
mod convert;
mod export;
mod input;
mod rig_file;
mod scene;
mod world;

#[expect(unsafe_code, reason = "this is the entry point that Godot calls")]
mod entry {
    use godot::prelude::*;

    struct Sightline;

    // SAFETY: the library starts no threads, and uses Godot's objects only within Godot's calls.
    #[gdextension(entry_symbol = sightline_init)]
    unsafe impl ExtensionLibrary for Sightline {}
}
