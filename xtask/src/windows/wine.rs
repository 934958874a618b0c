//! Runs the Windows build under Wine, on a private X server.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo;
use crate::packages::{self, Purpose};

const TIMEOUT: Duration = Duration::from_secs(300);

/// Runs the lab, the self-test and a game in a window, from the unpacked archive in `folder`.
pub(crate) fn try_under_wine(folder: &Path) -> Result<()> {
    packages::ensure(Purpose::Test)?;
    packages::ensure_these(&[("wine", "Wine"), ("wine64", "Wine's 64-bit loader")])?;
    let wine = Wine::start()?;
    let sightline = |words: &str| {
        let mut command = wine.command("wine", "");
        command.arg(folder.join("sightline.exe")).args(words.split(' '));
        command
    };
    cargo::run(sightline("lab").arg(cargo::root().join("engine/lab/scenarios")))?;
    cargo::run(&mut sightline(
        "doctor --self-test --quality minimum --size 160x90 --report r.html",
    ))?;
    play_in_a_window(&wine, &folder.join("sightline-adventure.exe"))
}

/// In Wine's virtual desktop, which draws Windows' own title bar and has its modal loop.
fn play_in_a_window(wine: &Wine, program: &Path) -> Result<()> {
    let mut play = wine.command("wine", "explorer /desktop=sightline,640x480");
    let words = "--no-opening --size 320x180 --trace t.jsonl --summary s.json";
    let mut game = play.arg(program).args(words.split(' ')).spawn()?;
    let xdotool = |words: &str| cargo::run(&mut wine.command("xdotool", words));
    let subject =
        |line: &Value| [0, 2].map(|axis| line["subjects"][0][axis].as_f64().unwrap_or(0.0));

    let [start_x, start_z] =
        subject(&wine.await_line("it draws", |line| line["frame"].as_u64() > Some(3))?);
    xdotool("mousemove 150 120 keydown w")?;
    wine.await_line("W moves the hero", |line| {
        let [x, z] = subject(line);
        (x - start_x).hypot(z - start_z) > 0.5
    })?;
    xdotool("keyup w mousemove_relative 40 0 sleep 0.2 mousemove_relative 40 0")?;
    wine.await_line("the mouse looks", |line| line["look"]["mouse"][0].as_f64() > Some(0.0))?;

    // Pausing frees the pointer.
    let play_on = |what: &str| {
        let now = wine.lines().len() as u64;
        wine.await_line(what, |line| line["frame"].as_u64() > Some(now + 10))
    };
    xdotool("key Escape")?;
    play_on("it pauses")?;
    xdotool("mousemove 150 12 mousedown 1 sleep 0.5 mousemove 200 60")?;
    play_on("frames go on while the title bar is held")?;
    xdotool("mouseup 1 sleep 0.5 key q")?;
    play_on("it asks before it leaves")?;
    xdotool("key q")?;
    eventually("the game ends", || game.try_wait().ok()?)?;
    let summary: Value = eventually("it writes its summary", || {
        serde_json::from_slice(&fs::read(wine.folder.join("s.json")).ok()?).ok()
    })?;
    ensure!(summary["late_pipelines"] == 0, "pipelines were compiled during play: {summary}");
    Ok(())
}

/// An X server and a Wine prefix. Dropping it stops the server and all that runs in the prefix.
struct Wine {
    folder: PathBuf,
    display: String,
    server: Child,
}

impl Wine {
    fn start() -> Result<Self> {
        let folder = cargo::fresh_folder(cargo::root().join("target").join("wine"))?;
        super::linker::write_random_library(&folder)?;
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset -r".split(' '));
        let server = xvfb.stdout(Stdio::piped()).spawn().context("cannot start Xvfb")?;
        let mut wine = Self { folder, display: ":".to_owned(), server };
        let number = wine.server.stdout.take().context("Xvfb has no output")?;
        BufReader::new(number).read_line(&mut wine.display)?;
        Ok(wine)
    }

    fn command(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words.split_whitespace()).current_dir(&self.folder);
        command.env("DISPLAY", self.display.trim()).env_remove("WAYLAND_DISPLAY");
        command.env("WINEPREFIX", self.folder.join("prefix")).env("WINEDEBUG", "-all");
        command.env("WINEPATH", &self.folder);
        // These would offer to download Mono and Gecko, and add to the user's menus.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command
    }

    /// The complete lines of the game's trace.
    fn lines(&self) -> Vec<Value> {
        let text = fs::read_to_string(self.folder.join("t.jsonl")).unwrap_or_default();
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    fn await_line(&self, what: &str, wanted: impl Fn(&Value) -> bool) -> Result<Value> {
        eventually(what, || self.lines().into_iter().find(&wanted))
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        self.command("wineserver", "--kill").status().ok();
        // SIGTERM, unlike SIGKILL, lets Xvfb remove its socket.
        self.command("sh", "-c").arg(format!("kill {}", self.server.id())).status().ok();
        self.server.wait().ok();
    }
}

fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> Result<T> {
    let start = Instant::now();
    loop {
        if let Some(found) = check() {
            eprintln!("Under Wine, {what}");
            return Ok(found);
        }
        ensure!(start.elapsed() < TIMEOUT, "under Wine, timed out waiting until {what}");
        thread::sleep(Duration::from_millis(200));
    }
}
