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

/// A size at which panels are laid out as in a 1280×768 window.
pub(crate) const PANEL_SIZE: &str = "--size 400x240";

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
        let size = if options.contains("--size") { "" } else { "--size 192x108" };
        let fixed = "--quality minimum --trace t.jsonl --summary s.json";
        self.start(wrapper, &format!("play {game} {size} {fixed} {options}"));
        self.await_line("the first frames are traced", |_| true);
        self.focus();
    }

    /// Starts `sightline` with the arguments in `words`.
    pub(crate) fn start(&mut self, wrapper: &str, words: &str) {
        let mut command = self.command("env", wrapper);
        command.arg(SIGHTLINE).args(words.split_whitespace());
        let log = File::create(self.sandbox.path("log")).unwrap();
        self.programs.insert(0, Background::start(command.stderr(log)));
    }

    /// Waits for its window, and gives that the keyboard.
    pub(crate) fn focus(&mut self) {
        self.window = eventually("its window shows", || {
            self.assert_running();
            let found =
                Ended::of(&mut self.command("xdotool", "search --onlyvisible --name Sightline"));
            (found.status == Some(0)).then(|| found.printed.trim().to_owned())
        });
        self.xdotool(&format!("windowactivate --sync {}", self.window));
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.programs[0].0.id()
    }

    #[track_caller]
    pub(crate) fn await_title(&mut self, title: &str) {
        let mut last = String::new();
        eventually(title, || {
            self.assert_running();
            let found = self.xdotool(&format!("getwindowname {}", self.window));
            if found != last {
                println!("The title is {found}");
                last = found;
            }
            (last == title).then_some(())
        });
    }

    /// Takes a picture with F12, which also shows that all input before it has been seen.
    pub(crate) fn photo(&mut self) -> image::RgbImage {
        let saved = |log: String| -> Vec<String> {
            let names = log
                .split_inclusive('\n')
                .filter_map(|line| line.strip_prefix("Saved ")?.strip_suffix(".png\n"));
            names.map(|name| format!("{name}.png")).collect()
        };
        let before = saved(self.sandbox.text("log")).len();
        self.xdotool("key F12");
        let name = eventually("a picture is saved", || {
            self.assert_running();
            saved(self.sandbox.text("log")).into_iter().nth(before)
        });
        image::open(self.sandbox.path(&name)).unwrap().into_rgb8()
    }

    /// Presses each of `keys` in a frame of its own.
    pub(crate) fn press(&mut self, keys: &str) {
        for key in keys.split_whitespace() {
            self.xdotool(&format!("key {key}"));
            self.photo();
        }
    }

    /// Clicks at a point of the panels, in a window of [`PANEL_SIZE`], where they are 1280 points wide.
    pub(crate) fn click(&mut self, x: f32, y: f32) {
        let [x, y] = [x, y].map(|points| (points * 400.0 / 1280.0) as u32);
        self.xdotool(&format!("mousemove --window {} {x} {y}", self.window));
        self.photo();
        self.xdotool("click 1");
        self.photo();
    }

    #[track_caller]
    fn assert_running(&mut self) {
        let has_ended = self.programs[0].0.try_wait().unwrap().is_some();
        assert!(!has_ended, "it ended: {}", self.sandbox.text("log"));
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
            self.assert_running();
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
        self.await_exit();
        self.sandbox.json("s.json")
    }

    /// The same for a command that writes no summary.
    #[track_caller]
    pub(crate) fn await_exit(&mut self) {
        let status = eventually("the game ends", || self.programs[0].0.try_wait().unwrap()).code();
        Ended { status, printed: self.sandbox.text("log") }.expect(0, &[]);
    }

    pub(crate) fn command(&self, program: &str, words: &str) -> Command {
        let mut command = self.sandbox.command(program, words);
        command.env("DISPLAY", &self.display);
        command
    }
}
