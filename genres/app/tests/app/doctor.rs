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

#[test]
fn the_self_test_passes_and_its_page_has_every_image() {
    let sandbox = Sandbox::new();
    let words = "doctor --self-test --quality minimum --size 96x54 --report r.html";
    let mut doctor = sandbox.command(SIGHTLINE, words);
    let games = sightline_games::GAMES.len();
    let totals = format!("{} passed, 0 failed, 2 not run", 8 + games + 1);
    Ended::of(doctor.env("XR_RUNTIME_JSON", "none.json"))
        .expect(0, &["Validation layer\n  installed", "not run  window", &totals]);
    let page = sandbox.text("r.html");
    assert_eq!(page.matches("data:image/jpeg").count(), 8 + games);
    assert!(page.contains("Vulkan 1.") && page.contains(&totals));
}

#[test]
fn the_self_test_refuses_bad_options_before_it_starts() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.html", "Mine");
    sandbox.run("doctor --self-test --report notes.html").expect(2, &["--force"]);
    sandbox.run("doctor --self-test --gpu nonesuch").expect(2, &["no GPU's name contains"]);
    sandbox.run("doctor --report r.html").expect(2, &["--self-test"]);
    assert_eq!(sandbox.list(""), ["notes.html"]);
}
