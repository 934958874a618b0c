//! `sightline tour`.

use crate::sandbox::Sandbox;

#[test]
fn each_chapter_is_played_and_only_the_first_attempt_has_faults() {
    let ended = Sandbox::new().run("tour --headless --no-render --fps 75");
    let chapters: Vec<_> = ended.printed.lines().filter(|line| line.contains("findings")).collect();
    assert_eq!(chapters.len(), 9, "{}", ended.printed);
    for line in chapters {
        assert!(line.contains(": 0 findings"), "{line}");
        // The other chapters show poor framing, which is no finding.
        let has_walls = ["adventure", "fps", "horror"].iter().any(|game| line.starts_with(game));
        assert!(!has_walls || !line.contains("and 0 in"), "{line}");
    }
    ended.expect(0, &[]);
}

#[test]
fn a_video_joins_the_chapters_and_their_sound() {
    let sandbox = Sandbox::new();
    let tour = "tour --headless --from arpg --quality minimum --size 96x54 --fps 2 --seconds 22";
    sandbox.run(&format!("{tour} --video v.mp4")).expect(0, &["arpg: ", "horror: "]);
    let probe = sandbox.command("ffprobe", "-v error -show_streams -of json v.mp4").output();
    let probe: serde_json::Value = serde_json::from_slice(&probe.unwrap().stdout).unwrap();
    assert_eq!(probe["streams"][0]["nb_frames"], "44");
    if cfg!(feature = "sound") {
        assert_eq!(probe["streams"][1]["duration"], "22.000000");
    }
    sandbox.run("tour --from vr").expect(2, &["adventure"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_viewer_pauses_changes_chapter_takes_over_and_leaves() {
    use crate::sandbox::eventually;

    let mut desktop = crate::desktop::Desktop::new();
    desktop.start("", "tour --from platformer --size 200x120");
    desktop.focus();
    desktop.await_title("Sightline: tour, platformer");
    // The lower half has the notice that names the last screenshot.
    let top =
        |desktop: &mut crate::desktop::Desktop| desktop.photo().as_raw()[..200 * 60 * 3].to_vec();
    let first = top(&mut desktop);
    eventually("the bot plays", || (top(&mut desktop) != first).then_some(()));
    desktop.press("space");
    eventually("the image is still", || (top(&mut desktop) == top(&mut desktop)).then_some(()));

    for (key, game) in [("Right", "fighting"), ("Left", "platformer")] {
        desktop.xdotool(&format!("key {key}"));
        desktop.await_title(&format!("Sightline: tour, {game}"));
        desktop.photo();
    }
    // After taking over, the arrows and Esc are the game's. Leaving it goes on with the tour.
    desktop.press("t Left Escape q");
    desktop.await_title("Sightline: tour, platformer");
    desktop.xdotool("key q");
    desktop.await_title("Sightline: tour, fighting");
    desktop.photo();
    desktop.xdotool("key Escape");
    desktop.await_exit();
}
