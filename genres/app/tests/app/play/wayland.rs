//! A window in a real Wayland compositor.

use glam::DVec3;
use image::RgbImage;

use super::{heading, hero};
use crate::desktop::Desktop;
use crate::sandbox::{Ended, SIGHTLINE, eventually};
use crate::unpacked::Unpacked;

struct Sway {
    desktop: Desktop,
    unpacked: Unpacked,
}

impl Sway {
    fn start(test: &str, config: &str) -> Option<Self> {
        let unpacked = Unpacked::for_test(&format!("play::wayland::{test}"))?;
        Some(Self { desktop: Desktop::with_sway(&unpacked, config), unpacked })
    }

    fn run(&self, program: &str, words: &str) {
        let sandbox = &self.desktop.sandbox;
        let mut command = self.unpacked.command(sandbox, program);
        command.args(words.split(' ')).env("SWAYSOCK", "sway.sock");
        Ended::of(command.env("WAYLAND_DISPLAY", sandbox.path("wayland-1"))).expect(0, &[]);
    }

    fn send(&self, command: &str) {
        self.run("usr/bin/swaymsg", command);
    }

    /// Waits until the compositor shows what the game draws, pixel for pixel.
    fn await_same_image(&mut self, size: (u32, u32)) {
        eventually(&format!("the screen shows the game at {size:?}"), || {
            let drawn = self.desktop.photo();
            self.run("usr/bin/grim", "screen.png");
            let shown = image::open(self.desktop.sandbox.path("screen.png")).unwrap().into_rgb8();
            let is_alike = |(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
                shown.get_pixel_checked(*x, *y).is_some_and(|it| it[1].abs_diff(pixel[1]) <= 2)
            };
            let alike = |image: &RgbImage| image.enumerate_pixels().filter(is_alike).count() as u32;
            // A notice about the last screenshot covers a part of the screen.
            (drawn.dimensions() == size && alike(&drawn) > size.0 * size.1 * 8 / 10).then_some(())
        });
    }
}

#[test]
fn it_draws_at_each_scale_and_takes_keys_and_mouse_look() {
    let Some(mut sway) = Sway::start("it_draws_at_each_scale", "") else { return };
    sway.desktop.play("", "--validate");
    let desktop = &mut sway.desktop;
    let start = desktop.line_after(0.2);
    desktop.xdotool("mousemove 200 150 keydown w");
    desktop
        .await_line("the hero runs", |line| (hero(line) - hero(&start)).dot(heading(&start)) > 0.5);
    desktop.xdotool("keyup w");
    let right = heading(&desktop.line_after(0.3)).cross(DVec3::Y);
    desktop.xdotool("mousemove_relative 60 0 mousemove_relative 60 0");
    desktop.await_line("the camera has turned right", |line| heading(line).dot(right) > 0.1);

    desktop.press("Escape");
    for (scale, size) in [("2", (400, 300)), ("1.25", (400, 300))] {
        sway.send(&format!("output * scale {scale}"));
        sway.await_same_image(size);
    }
    sway.send("kill");
    assert_eq!(sway.desktop.await_end()["validation_errors"], 0);
}

#[test]
fn a_hidden_window_keeps_playing_draws_nothing_and_comes_back() {
    let Some(mut sway) = Sway::start("a_hidden_window_keeps_playing", "") else { return };
    sway.desktop.play("", "--profile p.json");
    sway.desktop.line_after(0.2);
    sway.send("workspace 2");
    sway.desktop.line_after(1.0);
    sway.send("workspace 1");
    sway.desktop.press("Escape");
    sway.await_same_image((400, 300));
    sway.send("kill");
    let frames = sway.desktop.await_end()["frames"].as_u64().unwrap() as usize;
    let drawn = sway.desktop.sandbox.text("p.json").matches(r#""name":"present""#).count();
    assert!(drawn + 10 < frames, "{drawn} of {frames} frames were drawn");
}

#[test]
fn prompts_follow_the_layout_on_wayland() {
    let config = "input * xkb_layout fr";
    let Some(sway) = Sway::start("prompts_follow_the_layout", config) else { return };
    Ended::of(&mut sway.desktop.command(SIGHTLINE, "doctor")).expect(0, &["keys are ZQSD"]);
}
