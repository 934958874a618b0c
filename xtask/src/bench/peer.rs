//! `crowd` in Bevy and in Sightline, by turns, in windows on the same device.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::scorecard::{Scorecard, median, number};
use crate::{cargo, play};

const CUBES: u32 = 10_000;
const FRAMES: u32 = 60;
/// Taking turns keeps a change in the machine's own speed from favouring either.
const ROUNDS: usize = 3;
const LEAST_LEAD: f64 = 2.0;

pub(super) fn measure(card: &mut Scorecard) -> Result<()> {
    let target = cargo::root().join("target").join("bevy");
    let mut build =
        cargo::command("build --release --locked --manifest-path benches/bevy/Cargo.toml");
    cargo::run(build.arg("--target-dir").arg(&target))?;
    let screen = (!play::has_display()).then(Screen::start).transpose()?;
    let display = || screen.iter().map(|screen| ("DISPLAY", &screen.display));

    let mut by_views = Vec::new();
    for views in [1, 4] {
        let (mut ours_ms, mut theirs_ms) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let mut bench = card.bench(&format!(
                "crowd --count {CUBES} --players {views} --frames {FRAMES} --warm-up 30 --windowed \
                 --size 640x360 --quality minimum --pictures ."
            ));
            let ours = card.results(&format!("sightline-{views}"), bench.envs(display()))?;
            fs::rename(
                card.folder.join("crowd.png"),
                card.folder.join(format!("sightline-{views}.png")),
            )?;
            ours_ms.push(number(&ours, "/scenes/0/frame_ms/p50")?);

            let device = ours["device"].as_str().unwrap_or_default();
            let mut bevy = Command::new(target.join("release").join("crowd-in-bevy"));
            bevy.args([CUBES, views, FRAMES].map(|number| number.to_string()))
                .arg(card.folder.join(format!("bevy-{views}.png")))
                .envs([
                    ("WGPU_BACKEND", "vulkan"),
                    ("WGPU_ADAPTER_NAME", device),
                    ("RUST_LOG", "error"),
                ]);
            let theirs: Value = serde_json::from_str(&cargo::output(bevy.envs(display()))?)?;
            ensure!(
                theirs["device"] == device,
                "Bevy drew on {}, and not on {device}",
                theirs["device"]
            );
            let frames = theirs["frame_ms"].as_array().into_iter().flatten();
            theirs_ms.push(median(frames.filter_map(Value::as_f64).collect()));
        }
        let (ours_ms, theirs_ms) = (median(ours_ms), median(theirs_ms));
        card.note(format!(
            "crowd, views: {views}; Bevy {theirs_ms:.1} ms, Sightline {ours_ms:.1} ms"
        ));
        card.hold("Bevy ÷ Sightline", theirs_ms / ours_ms, LEAST_LEAD..);
        by_views.push([theirs_ms, ours_ms]);
    }
    let [theirs, ours] = [0, 1].map(|engine| by_views[1][engine] / by_views[0][engine]);
    card.note(format!("Four views ÷ one: Bevy {theirs:.2}, Sightline {ours:.2}"));
    Ok(())
}

/// An X server with no monitor, for a machine that has no display.
struct Screen {
    server: Child,
    display: String,
}

impl Screen {
    fn start() -> Result<Self> {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset".split(' '));
        let server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut screen =
            Self { server: server.context("cannot start Xvfb")?, display: ":".to_owned() };
        let out = screen.server.stdout.take().context("Xvfb has no output")?;
        BufReader::new(out).read_line(&mut screen.display)?;
        screen.display.truncate(screen.display.trim_end().len());
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}
