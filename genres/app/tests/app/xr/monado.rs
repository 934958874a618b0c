//! A private Monado, with a screen for its compositor and a remote control for its headset.
//!
//! Monado's remote driver listens on every interface, so each test runs itself again inside a
//! network namespace that has nothing but loopback.

use std::env;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use image::RgbImage;
use serde_json::Value;

use super::remote::{PORT, Remote};
use crate::sandbox::{Background, Ended, SIGHTLINE, Sandbox, eventually};
use crate::unpacked::Unpacked;

/// Set for the run inside the namespace.
const ISOLATED: &str = "SIGHTLINE_ISOLATED";
const PLAY: &str = "play vr --xr --size 160x90 --trace t.jsonl --summary s.json";

/// Runs the body of the test `xr::NAME` with a Monado of its own.
pub(super) fn with_monado(name: &str, test: impl FnOnce(&mut Monado)) {
    /// The tests run one at a time, because a compositor and a game in software saturate two cores.
    static TURN: Mutex<()> = Mutex::new(());
    let Some(root) = Unpacked::for_test(&format!("xr::{name}")) else { return };
    if env::var_os(ISOLATED).is_some() {
        return test(&mut Monado::start(root));
    }
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut again = Command::new("unshare");
    again.args(["--map-root-user", "--net"]).arg(env::current_exe().unwrap());
    let ended = Ended::of(again.args(["--exact", &format!("xr::{name}")]).env(ISOLATED, "1"));
    ended.expect(0, &["1 passed"]);
}

/// The fields are in drop order.
pub(super) struct Monado {
    game: Option<Background>,
    service: Background,
    _screen: Background,
    pub(super) remote: Remote,
    pub(super) environment: Environment,
}

/// Monado's install folder, and the display and sockets that its programs share.
pub(super) struct Environment {
    pub(super) root: Unpacked,
    display: String,
    pub(super) sandbox: Sandbox,
}

impl Environment {
    /// `program`, started through the unpacked system's own dynamic linker and libraries.
    pub(super) fn command(&self, program: &str, words: &str) -> Command {
        let mut command = self.root.command(&self.sandbox, program);
        let driver = self.root.0.join("usr/share/vulkan/icd.d/lvp_icd.json");
        command
            .args(words.split_whitespace())
            .env("DISPLAY", &self.display)
            .envs(["XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"].map(|name| (name, self.sandbox.path(""))))
            .envs(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, &driver)))
            .env("XR_RUNTIME_JSON", self.root.0.join("usr/share/openxr/1/openxr_monado.json"));
        command
    }
}

impl Monado {
    fn start(root: Unpacked) -> Self {
        let sandbox = Sandbox::new();
        let links = Ended::of(&mut sandbox.command("ip", "-oneline link show up"));
        assert_eq!((links.status, &*links.printed), (Some(0), ""), "this is no fresh namespace");
        Ended::of(&mut sandbox.command("ip", "link set lo up")).expect(0, &[]);

        // Use an abstract socket, which is private to the namespace. One in /tmp would not be.
        let options =
            "-displayfd 1 -screen 0 1000x560x24 -nolisten tcp -nolisten unix -noreset -fbdir .";
        let mut xvfb = sandbox.command("Xvfb", options);
        let mut screen = Background::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(screen.0.stdout.take().unwrap()).read_line(&mut number).unwrap();

        fs::create_dir(sandbox.path("monado")).unwrap();
        let config = format!(
            r#"{{"active":"remote","remote":{{"version":0,"port":{PORT},"view_count":2}}}}"#
        );
        sandbox.write("monado/config_v0.json", config);
        let environment = Environment { root, display: format!(":{}", number.trim()), sandbox };
        let mut service = environment.command("usr/bin/monado-service", "");
        service.envs([
            ("XRT_NO_STDIN", "1"),
            ("XRT_COMPOSITOR_FORCE_XCB", "1"),
            ("XRT_COMPOSITOR_SCALE_PERCENTAGE", "25"),
        ]);
        let service = Background::start(service.stdout(Stdio::null()).stderr(Stdio::null()));
        eventually("Monado listens", || {
            environment.sandbox.path("monado_comp_ipc").exists().then_some(())
        });
        Self { game: None, service, _screen: screen, remote: Remote::connect(), environment }
    }

    pub(super) fn play(&mut self, options: &str) {
        self.play_with(&[], options);
    }

    /// The same, with these environment variables.
    pub(super) fn play_with(&mut self, variables: &[(&str, &str)], options: &str) {
        let mut play = self.environment.command(SIGHTLINE, &format!("{PLAY} {options}"));
        play.envs(variables.iter().copied());
        let log = File::create(self.environment.sandbox.path("log")).unwrap();
        self.game = Some(Background::start(play.stderr(log)));
    }

    /// Every headset view traced so far.
    pub(super) fn views(&mut self) -> Vec<Value> {
        let has_ended = self.game.as_mut().unwrap().0.try_wait().unwrap().is_some();
        assert!(!has_ended, "it ended: {}", self.environment.sandbox.text("log"));
        let mut lines = self.environment.sandbox.lines("t.jsonl");
        lines.retain(|line| line["camera"] == "headset");
        lines
    }

    /// Sends the remote's state, and returns the view from a few frames after it has arrived.
    pub(super) fn send(&mut self) -> Value {
        const FRAMES: usize = 4;
        self.remote.send();
        let sent = self.views().len();
        eventually("frames are drawn", || self.views().into_iter().nth(sent + FRAMES))
    }

    /// Quits from the pause screen in the spectator window.
    pub(super) fn quit(&self) {
        self.xdotool("search --name Sightline windowfocus --sync");
        self.xdotool("key Escape q q");
    }

    pub(super) fn xdotool(&self, words: &str) {
        let mut xdotool = self.environment.sandbox.command("xdotool", words);
        Ended::of(xdotool.env("DISPLAY", &self.environment.display)).expect(0, &[]);
    }

    /// Kills the runtime, as a crash would.
    pub(super) fn crash(&mut self) {
        self.service.0.kill().unwrap();
    }

    /// Waits for the game to exit with status 0 and print `phrases`. Returns its summary.
    #[track_caller]
    pub(super) fn await_end(&mut self, phrases: &[&str]) -> Value {
        let game = self.game.as_mut().unwrap();
        let status = eventually("the game ends", || game.0.try_wait().unwrap()).code();
        Ended { status, printed: self.environment.sandbox.text("log") }.expect(0, phrases);
        self.environment.sandbox.json("s.json")
    }

    /// The compositor's output for the left and right eyes.
    pub(super) fn eyes(&self) -> [RgbImage; 2] {
        /// Its window is half the size of the remote driver's display, in the screen's corner.
        const EYE: (u32, u32) = (480, 540);
        // An XWD file: a header of big-endian words, a colour table, and rows of BGRX.
        let dump = fs::read(self.environment.sandbox.path("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]);
        let (start, row) = (word(0) + 12 * word(19), word(12));
        [0, EYE.0].map(|left| {
            RgbImage::from_fn(EYE.0, EYE.1, |x, y| {
                let at = (start + y * row + (left + x) * 4) as usize;
                [dump[at + 2], dump[at + 1], dump[at]].into()
            })
        })
    }
}

impl Drop for Monado {
    fn drop(&mut self) {
        // After SIGTERM, Monado would wait for its remote control to disconnect.
        self.game = None;
        self.service.0.kill().ok();
    }
}
