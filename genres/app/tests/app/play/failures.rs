//! Each failure names its cause and its remedy, exits with status 2, and destroys nothing.

use std::fs;

use super::{NO_RENDER, overhead_rig};
use crate::sandbox::{Ended, SIGHTLINE, Sandbox};

const OUTPUTS: [&str; 6] = ["screenshot", "trace", "scenario", "profile", "summary", "record"];

#[test]
fn no_vulkan_driver() {
    let ended = Ended::of(&mut Sandbox::new().without_driver("play adventure --demo --headless"));
    ended.expect(2, &["no Vulkan driver", "mesa-vulkan-drivers", "--no-render"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_display() {
    let sandbox = Sandbox::new();
    for words in ["play adventure", ""] {
        let ended = sandbox.run(words);
        ended.expect(2, &["no display", "DISPLAY", "--headless"]);
        assert!(!ended.printed.contains(".rs:"), "{}", ended.printed);
    }
}

#[test]
fn no_validation_layer() {
    let sandbox = Sandbox::new();
    let mut play = sandbox.command(SIGHTLINE, "play adventure --headless --validate");
    Ended::of(play.env("VK_LAYER_PATH", sandbox.path("")))
        .expect(2, &["validation layer", "vulkan-validationlayers"]);
}

#[test]
fn no_such_gpu() {
    Sandbox::new()
        .run("play adventure --headless --gpu abacus")
        .expect(2, &["`abacus`", "give --gpu"]);
}

#[test]
fn an_unwritable_output_is_found_before_anything_else_starts() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("folder")).unwrap();
    sandbox.write("file", "");
    for option in OUTPUTS {
        for (path, remedy) in [
            ("gone/out", "create its folder"),
            ("folder", "name of a file"),
            ("file/out", "choose a path"),
        ] {
            let words = format!("play adventure --headless --{option} {path}");
            Ended::of(&mut sandbox.without_driver(&words))
                .expect(2, &[&format!("cannot write {path}"), remedy]);
        }
    }
    sandbox
        .run("play adventure --headless --pictures file/shots")
        .expect(2, &["cannot write file/shots", "choose a path"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk() {
    for option in OUTPUTS {
        let words =
            format!("play adventure --headless --size 32x32 --seconds 0.1 --{option} /dev/full");
        Sandbox::new().run(&words).expect(2, &["/dev/full", "No space left"]);
    }
}

#[test]
fn a_failed_run_leaves_old_files_as_they_were_and_no_new_ones() {
    let sandbox = Sandbox::new();
    let options = OUTPUTS.map(|option| format!("--{option} {option}")).join(" ");
    let words = format!("play adventure --headless --size 32x32 --seconds 0.1 {options}");
    Ended::of(&mut sandbox.without_driver(&words)).expect(2, &["no Vulkan driver"]);
    assert_eq!(sandbox.list(""), [""; 0]);

    for name in OUTPUTS {
        sandbox.write(name, "precious");
    }
    let words = format!("{words} --force");
    Ended::of(&mut sandbox.without_driver(&words)).expect(2, &["no Vulkan driver"]);
    assert!(OUTPUTS.iter().all(|name| sandbox.text(name) == "precious"));

    sandbox.run(&words).expect(0, &[]);
    assert!(OUTPUTS.iter().all(|name| fs::metadata(sandbox.path(name)).unwrap().len() > 100));
    assert_eq!(sandbox.list("").len(), OUTPUTS.len());
}

#[test]
fn an_output_may_not_be_an_input_or_another_output() {
    let sandbox = Sandbox::new();
    sandbox.write("rig.toml", overhead_rig("top", 9.0));
    sandbox
        .run(&format!("{NO_RENDER} --rig rig.toml --trace ./rig.toml"))
        .expect(2, &["--trace and --rig"]);
    sandbox
        .run(&format!("{NO_RENDER} --trace out --summary ./out"))
        .expect(2, &["--summary and --trace"]);
    assert_eq!(sandbox.text("rig.toml"), overhead_rig("top", 9.0));
}

#[test]
fn a_broken_rig_is_reported_with_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("rig.toml", overhead_rig("top", 9.0).replace("offset", "ofset"));
    sandbox
        .run(&format!("{NO_RENDER} --rig rig.toml"))
        .expect(2, &["rig.toml", "line 5", "ofset", "`offset`"]);
    sandbox.write("rig.toml", "version = 1\n\n[cameras.top\n");
    sandbox.run(&format!("{NO_RENDER} --rig rig.toml")).expect(2, &["rig.toml", "line 3"]);
}

#[test]
fn a_missing_or_wrong_input_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("noise", [0xff, 0xfe, 0x00, 0x9c, b'\n']);
    for option in ["rig", "level", "replay"] {
        for path in ["nowhere", "noise"] {
            sandbox.run(&format!("{NO_RENDER} --{option} {path}")).expect(2, &[path]);
        }
    }
}

#[test]
fn absurd_options_are_refused_with_what_is_allowed() {
    let sandbox = Sandbox::new();
    for (options, allowed) in [
        ("--players 0", "1..=4"),
        ("--players 5", "1..=4"),
        ("--fps 0", "from 1 to 10000"),
        ("--fps NaN", "from 1 to 10000"),
        ("--seconds -1", "from 0 to 86400"),
        ("--seconds 1e9", "from 0 to 86400"),
        ("--size 0x0", "from 16 to 16384"),
        ("--size 1280", "1280x720"),
        ("--spawn 1,2", "three numbers"),
        ("--spawn 1,2,inf", "three numbers"),
        ("--quality ultra", "balanced"),
        ("--screenshot a.png", "--no-render"),
    ] {
        sandbox.run(&format!("{NO_RENDER} {options}")).expect(2, &[allowed]);
    }
    sandbox.run("play adventur").expect(2, &["adventure"]);
    sandbox.run("play adventure --no-render").expect(2, &["--headless"]);
}

#[test]
fn a_rig_that_follows_a_target_which_the_game_lacks_gives_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.toml", "[cameras.chase]\nfollow = 'playr'\nbody = { kind = 'orbit' }");
    let run = sandbox.run("play adventure --headless --no-render --seconds 0.2 --rig typo.toml");
    run.expect(0, &["warning: camera `chase`: the target `playr` is missing"]);
}
