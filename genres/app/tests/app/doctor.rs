//! `sightline doctor`.

use crate::sandbox::{Ended, SIGHTLINE, Sandbox};

#[test]
fn it_lists_what_is_there_and_what_is_missing() {
    let sandbox = Sandbox::new();
    let mut doctor = sandbox.command(SIGHTLINE, "doctor");
    let sections = [
        "GPUs",
        "Vulkan 1.",
        "Validation layer\n  installed",
        "Sound\n  ",
        "OpenXR runtime\n  missing: ",
        "Monado or SteamVR",
        "Pads",
    ];
    Ended::of(doctor.env("XR_RUNTIME_JSON", "none.json")).expect(0, &sections);
}

#[test]
fn with_no_driver_it_still_reports_and_then_fails() {
    let sandbox = Sandbox::new();
    let ended = Ended::of(&mut sandbox.without_driver("doctor"));
    ended.expect(2, &["missing: no Vulkan driver", "mesa-vulkan-drivers", "Pads"]);
}
