//! The hub, in a real window.

use std::fs;

use crate::desktop::{Desktop, PANEL_SIZE};
use crate::sandbox::{Ended, SIGHTLINE, Sandbox, eventually};

fn open() -> Desktop {
    open_with("--validate")
}

fn open_with(flags: &str) -> Desktop {
    let mut desktop = Desktop::new();
    // Park the pointer, or it would select any card that moves under it when the window resizes.
    desktop.xdotool("mousemove 399 299");
    desktop.start("XR_RUNTIME_JSON=none.json", &format!("hub {PANEL_SIZE} {flags}"));
    desktop.focus();
    desktop.photo();
    desktop
}

fn leave_game(desktop: &mut Desktop) {
    desktop.xdotool("key Escape key q key q");
    desktop.await_title("Sightline");
    desktop.photo();
}

#[test]
fn keys_choose_a_game_a_second_player_joins_and_the_mouse_quits() {
    let mut desktop = open();
    desktop.xdotool("key Right key Right key Return key period key Return");
    desktop.await_title("Sightline: fps");
    eventually("a line divides two panes", || {
        let image = desktop.photo();
        let is_dark = |x| (0..240).all(|y| image[(x, y)].0.iter().all(|channel| *channel < 40));
        (is_dark(200) && !is_dark(100)).then_some(())
    });

    // The pointer is put over Quit while the game still runs, so the hub never sees it move.
    desktop.press("Escape");
    desktop.xdotool(&format!("mousemove --window {} 365 18", desktop.window));
    desktop.press("q");
    assert!(!desktop.sandbox.text("log").contains("fps: undecided"), "one Q ended the round");
    desktop.xdotool("key q");
    desktop.await_title("Sightline");
    desktop.photo();
    desktop.xdotool("click 1");
    desktop.await_exit();
}

#[test]
fn the_lobby_starts_a_game_with_its_options_and_the_players_that_they_need() {
    let mut desktop = open();
    desktop.press("Right Return Down Down Down Right Down Down Right Down");
    desktop.xdotool("key Return");
    desktop.await_title("Sightline: adventure");
    desktop.photo();
    desktop.xdotool("key alt+F4");
    desktop.await_exit();
    // `--coop` is refused for one player, so the game would not have started with one.
    let log = desktop.sandbox.text("log");
    assert!(log.contains("adventure: undecided") && log.contains("Findings: "), "{log}");
}

#[test]
fn the_first_tile_is_the_tour_which_returns_to_the_hub() {
    let mut desktop = open();
    desktop.xdotool("key Return");
    desktop.await_title("Sightline: tour, adventure");
    desktop.photo();
    desktop.xdotool("key Escape");
    desktop.await_title("Sightline");
}

#[test]
fn attract_mode_runs_until_a_key_is_pressed() {
    let mut desktop = Desktop::new();
    fs::create_dir(desktop.sandbox.path("sightline")).unwrap();
    desktop.sandbox.write("sightline/settings.toml", "attract_after_s = 1");
    desktop.start("", "hub --size 160x90");
    desktop.focus();
    desktop.await_title("Sightline: adventure");
    desktop.xdotool("key x");
    desktop.await_title("Sightline: fps");
    assert!(desktop.sandbox.text("log").contains("adventure: undecided"));
    desktop.xdotool("key alt+F4");
    desktop.await_exit();
}

#[test]
fn a_copy_that_is_named_after_a_game_plays_it() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(SIGHTLINE, sandbox.path("sightline-horror")).unwrap();
    let program = sandbox.path("sightline-horror");
    let mut play =
        sandbox.command(&program.to_string_lossy(), "--headless --no-render --seconds 1");
    Ended::of(&mut play).expect(0, &["horror: undecided; 1.0 s"]);
    sandbox.run("").expect(2, &["no display"]);
}

/// The process's resident kilobytes, its threads and its open files.
fn footprint(process: u32) -> [usize; 3] {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let field = |name| {
        let value = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        value.trim().trim_end_matches(" kB").parse().unwrap()
    };
    [
        field("VmRSS:"),
        field("Threads:"),
        fs::read_dir(format!("/proc/{process}/fd")).unwrap().count(),
    ]
}

/// Starts the games in turn, and returns the resident kB at each return to the hub. With
/// `SIGHTLINE_FULL`, that is each game nine times, and 200 switches.
fn tour(mut desktop: Desktop) -> Vec<usize> {
    let games = sightline_games::GAMES;
    let visits = if std::env::var_os("SIGHTLINE_FULL").is_some() { 100 } else { 2 };
    let mut at_hub = Vec::new();
    desktop.xdotool("key Right");
    for visit in 0..visits {
        let resize = |desktop: &Desktop, side| {
            desktop.xdotool(&format!("windowsize {} {side} {}", desktop.window, 60 + visit % 7 * 9))
        };
        resize(&desktop, 96);
        desktop.xdotool("key Return key Return");
        desktop.await_title(&format!("Sightline: {}", games[visit % games.len()].name));
        resize(&desktop, 128);
        desktop.photo();
        leave_game(&mut desktop);
        at_hub.push(footprint(desktop.process_id()));
        let is_last = visit % games.len() == games.len() - 1;
        desktop.xdotool(if is_last {
            "key Right key Right key Right key Right"
        } else {
            "key Right"
        });
    }
    desktop.xdotool("key alt+F4");
    desktop.await_exit();

    println!("{at_hub:?}");
    assert!(at_hub.iter().all(|it| it[1..] == at_hub[0][1..]), "threads and files: {at_hub:?}");
    at_hub.iter().map(|it| it[0]).collect()
}

/// Each run destroys its Vulkan device, and validation then reports any leaked object or memory.
#[test]
fn games_start_and_leave_and_the_window_is_resized_with_no_leak() {
    const SLACK_KB: usize = 30_000;
    tour(open());
    // The validation layer never frees its record of a command buffer, so memory is measured without it.
    let resident_kb = tour(open_with(""));
    let laps = resident_kb.chunks_exact(sightline_games::GAMES.len());
    let laps: Vec<_> = laps.map(|lap| lap.iter().copied().max()).collect();
    println!("{laps:?}");
    // The allocator has reached its high-water mark by the third lap.
    if let [_, _, Some(settled_kb), .., Some(last_kb)] = laps[..] {
        assert!(last_kb < settled_kb + SLACK_KB, "{laps:?}");
    }
}
