//! `sightline play`.

mod compare;
mod failures;
#[cfg(target_os = "linux")]
mod gym;
mod headless;
#[cfg(target_os = "linux")]
mod hub;
#[cfg(target_os = "linux")]
mod inspector;
#[cfg(target_os = "linux")]
mod pad;
#[cfg(target_os = "linux")]
mod pipeline_cache;
#[cfg(target_os = "linux")]
mod preview;
mod replay;
#[cfg(target_os = "linux")]
mod settings;
#[cfg(feature = "sound")]
mod sound;
#[cfg(all(target_os = "linux", feature = "sound"))]
mod sound_device;
#[cfg(target_os = "linux")]
mod timelines;
mod tour;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;

use glam::{DQuat, DVec3};
use serde_json::Value;

/// A run with no window and no Vulkan.
const NO_RENDER: &str = "play adventure --headless --no-render";

/// A rig with one camera, `height` metres above the hero and aimed at them.
fn overhead_rig(name: &str, height: f64) -> String {
    format!(
        "version = 1\n[cameras.{name}]\nfollow = \"player\"\nlook_at = \"player\"\n\
         body = {{ kind = \"follow\", offset = [0, {height}, 3] }}\naim = {{ kind = \"look_at\" }}\n"
    )
}

fn vector(value: &Value) -> DVec3 {
    serde_json::from_value(value.clone()).unwrap()
}

/// The hero's position in a trace line.
fn hero(line: &Value) -> DVec3 {
    vector(&line["subjects"][0])
}

fn forward(line: &Value) -> DVec3 {
    serde_json::from_value::<DQuat>(line["rotation"].clone()).unwrap() * DVec3::NEG_Z
}

/// The horizontal direction of a trace line's camera.
#[cfg(target_os = "linux")]
fn heading(line: &Value) -> DVec3 {
    forward(line).with_y(0.0).normalize()
}
