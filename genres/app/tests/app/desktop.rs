//! A private X server with a window manager, and a game running on it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::sandbox::{Background, Ended, SIGHTLINE, Sandbox, eventually};

/// Alt+F4 closes a window, as its close button would.
const OPENBOX_CONFIG: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
  <theme><animateIconify>no</animateIconify></theme>
</openbox_config>"#;

pub(crate) struct Desktop {
    /// In the order in which they must end: the game, the window manager, the server.
    programs: Vec<Background>,
    display: String,
    pub(crate) window: String,
    pub(crate) sandbox: Sandbox,
}

impl Desktop {
    /// A screen of 400×300.
    pub(crate) fn new() -> Self {
        let sandbox = Sandbox::new();
        let mut xvfb =
            sandbox.command("Xvfb", "-displayfd 1 -screen 0 400x300x24 -nolisten tcp -noreset");
        let mut server = Background::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let mut desktop = Self { programs: vec![server], display, window: String::new(), sandbox };

        desktop.sandbox.write("openbox.xml", OPENBOX_CONFIG);
        let mut openbox = desktop.command("openbox", "--sm-disable --config-file openbox.xml");
        openbox.args(["--startup", "touch managed"]).env("HOME", desktop.sandbox.path(""));
        desktop
            .programs
            .insert(0, Background::start(openbox.stdout(Stdio::null()).stderr(Stdio::null())));
        eventually("Openbox runs", || desktop.sandbox.path("managed").exists().then_some(()));
        desktop
    }

    /// Starts a game with `options`, under the program and arguments in `wrapper` if there are any.
    pub(crate) fn play(&mut self, wrapper: &str, options: &str) {
        self.play_game("adventure --no-opening", wrapper, options);
    }

    pub(crate) fn play_game(&mut self, game: &str, wrapper: &str, options: &str) {
        let mut play = self.command("env", wrapper);
        let fixed = "--size 192x108 --quality minimum --trace t.jsonl --summary s.json";
        play.args([SIGHTLINE, "play"])
            .args(game.split(' '))
            .args(fixed.split(' '))
            .args(options.split_whitespace());
        self.programs.insert(
            0,
            Background::start(play.stderr(File::create(self.sandbox.path("log")).unwrap())),
        );
        self.await_line("the first frames are traced", |_| true);
        self.window = self.xdotool("search --sync --onlyvisible --name Sightline");
        self.xdotool(&format!("windowactivate --sync {}", self.window));
    }

    pub(crate) fn xdotool(&self, words: &str) -> String {
        let ended = Ended::of(&mut self.command("xdotool", words));
        ended.expect(0, &[]);
        ended.printed.trim().to_owned()
    }

    /// The newest line of the trace, as soon as it is one that `wanted` accepts.
    #[track_caller]
    pub(crate) fn await_line(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(what, || {
            assert!(
                self.programs[0].0.try_wait().unwrap().is_none(),
                "it ended: {}",
                self.sandbox.text("log")
            );
            self.sandbox.lines("t.jsonl").pop().filter(&wanted)
        })
    }

    /// A line from at least `seconds` of play later. Slow frames count for only what they simulate.
    pub(crate) fn line_after(&mut self, seconds: f64) -> Value {
        let start = self.sandbox.lines("t.jsonl").len();
        eventually("time passes", || {
            let mut lines = self.sandbox.lines("t.jsonl").split_off(start);
            let steps =
                lines.iter().skip(1).map(|line| line["dt"].as_f64().unwrap().min(8.0 / 60.0));
            (steps.sum::<f64>() >= seconds).then(|| lines.pop()).flatten()
        })
    }

    /// Waits for the game to end by itself, well, and gives its summary.
    #[track_caller]
    pub(crate) fn await_end(&mut self) -> Value {
        let status = eventually("the game ends", || self.programs[0].0.try_wait().unwrap()).code();
        Ended { status, printed: self.sandbox.text("log") }.expect(0, &[]);
        self.sandbox.json("s.json")
    }

    pub(crate) fn command(&self, program: &str, words: &str) -> Command {
        let mut command = self.sandbox.command(program, words);
        command.env("DISPLAY", &self.display);
        command
    }
}
