//! Prints the JSON Schema of rig files. Add your own stages with `Schema::with`, and your editor
//! completes their keys too.
//!
//! `cargo run -p sightline-camera --features schema --example schema > rig.schema.json`

fn main() {
    print!("{}", sightline_camera::rig::Schema::default().into_json());
}
