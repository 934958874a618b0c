//! A private X server with a window manager, and a game running on it.
//!
//! Tests never sleep. They wait for the state that their next input needs: a trace line, a window
//! title, or a screenshot, which proves that all earlier input has been handled.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::sandbox::{Background, Ended, SIGHTLINE, Sandbox, eventually};
use crate::unpacked::Unpacked;

/// Alt+F4 closes a window, as its close button would.
const OPENBOX_CONFIG: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
  <theme><animateIconify>no</animateIconify></theme>
</openbox_config>"#;

/// A size at which panels are laid out as in a 1280×768 window.
pub(crate) const PANEL_SIZE: &str = "--size 400x240";

pub(crate) struct Desktop {
    /// In drop order: the game, the window manager, the server.
    programs: Vec<Background>,
    display: String,
    /// The programs use a Wayland compositor that is nested in the X server.
    is_wayland: bool,
    pub(crate) window: String,
    pub(crate) sandbox: Sandbox,
}

impl Desktop {
    /// A screen of 400×300.
    pub(crate) fn new() -> Self {
        Self::with_screen("400x300")
    }

    pub(crate) fn with_screen(size: &str) -> Self {
        let sandbox = Sandbox::new();
        // `-r` turns off key repeat, which would start if xdotool stalled with a key down.
        let mut xvfb = sandbox.command(
            "Xvfb",
            &format!("-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset -r"),
        );
        let mut server = Background::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let mut desktop = Self {
            programs: vec![server],
            display,
            is_wayland: false,
            window: String::new(),
            sandbox,
        };

        desktop.sandbox.write("openbox.xml", OPENBOX_CONFIG);
        let mut openbox = desktop.command("openbox", "--sm-disable --config-file openbox.xml");
        openbox.args(["--startup", "touch managed"]).env("HOME", desktop.sandbox.path(""));
        desktop
            .programs
            .insert(0, Background::start(openbox.stdout(Stdio::null()).stderr(Stdio::null())));
        eventually("Openbox runs", || desktop.sandbox.path("managed").exists().then_some(()));
        desktop
    }

    /// The same with sway filling the screen, and `config` added to its configuration. Games are
    /// sway's clients. Input from xdotool reaches them through it.
    pub(crate) fn with_sway(unpacked: &Unpacked, config: &str) -> Self {
        let mut desktop = Self::new();
        let plain = "xwayland disable\nswaybg_command -\ndefault_border none\n";
        desktop.sandbox.write("sway.conf", format!("{plain}output * mode 400x300\n{config}"));
        let mut sway = unpacked.command(&desktop.sandbox, "usr/bin/sway");
        sway.args(["--config", "sway.conf"]).env("DISPLAY", &desktop.display);
        sway.envs([("WLR_BACKENDS", "x11"), ("WLR_RENDERER", "pixman"), ("SWAYSOCK", "sway.sock")]);
        sway.env("XDG_RUNTIME_DIR", desktop.sandbox.path(""));
        sway.env("XKB_CONFIG_ROOT", unpacked.0.join("usr/share/X11/xkb"));
        let log = File::create(desktop.sandbox.path("log")).unwrap();
        desktop.programs.insert(0, Background::start(sway.stderr(log)));
        // Its window has only the kind of name that `xdotool search` does not read.
        eventually("sway's window has the focus", || {
            let active =
                Ended::of(&mut desktop.command("xdotool", "getactivewindow getwindowname"));
            active.printed.contains("wlroots").then_some(())
        });
        desktop.is_wayland = true;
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
        if !self.is_wayland {
            self.focus();
        }
    }

    /// Starts `sightline` with the arguments in `words`.
    pub(crate) fn start(&mut self, wrapper: &str, words: &str) {
        let mut command = self.command("env", wrapper);
        command.arg(SIGHTLINE).args(words.split_whitespace());
        let log = File::create(self.sandbox.path("log")).unwrap();
        self.programs.insert(0, Background::start(command.stderr(log)));
    }

    /// Waits for the game's window, and focuses it.
    pub(crate) fn focus(&mut self) {
        let search = "search --onlyvisible --name Sightline";
        self.window = eventually("its window shows", || {
            self.assert_running();
            let found = Ended::of(&mut self.command("xdotool", search));
            (found.status == Some(0)).then(|| found.printed.trim().to_owned())
        });
        self.xdotool(&format!("windowactivate --sync {}", self.window));
    }

    /// Minimises the window, and waits until it has lost the keyboard.
    pub(crate) fn minimise(&self) {
        self.xdotool(&format!("windowminimize --sync {}", self.window));
        eventually("the window loses the focus", || {
            let focus = Ended::of(&mut self.command("xdotool", "getwindowfocus -f"));
            (focus.printed.trim() != self.window).then_some(())
        });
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

    /// Takes a screenshot with F12. When it returns, the game has handled all earlier input.
    pub(crate) fn photo(&mut self) -> image::RgbImage {
        let saved = |log: String| -> Vec<String> {
            let names = log
                .split_inclusive('\n')
                .filter_map(|line| line.strip_prefix("Saved ")?.strip_suffix(".png\n"));
            names.map(|name| format!("{name}.png")).collect()
        };
        let before = saved(self.sandbox.text("log")).len();
        self.xdotool("key F12");
        let name = eventually("a screenshot is saved", || {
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

    /// Presses `keys` while the game is suspended, so that they all arrive in one frame, as they
    /// would after a hitch. Returns when the game has handled them.
    pub(crate) fn press_in_one_frame(&mut self, keys: &str) {
        let game = self.process_id();
        let script = format!(
            "kill -STOP {game}; xdotool key {keys}; sent=$?; kill -CONT {game}; exit $sent"
        );
        Ended::of(self.command("sh", "-c").arg(script)).expect(0, &[]);
        self.photo();
    }

    /// Waits for two frames. egui lays a new panel out in one, and hit-tests it from the next.
    fn await_layout(&mut self) {
        self.photo();
        self.photo();
    }

    /// Clicks at a point of the panels, in a window of [`PANEL_SIZE`], where they are 1280 points wide.
    pub(crate) fn click(&mut self, x: f32, y: f32) {
        let [x, y] = [x, y].map(|points| (points * 400.0 / 1280.0) as u32);
        self.xdotool(&format!("mousemove --window {} {x} {y}", self.window));
        self.await_layout();
        self.xdotool("click 1");
        self.await_layout();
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

    /// The trace's complete lines, from line number `start` (counted from 0).
    fn lines_from(&self, start: usize) -> Vec<Value> {
        let text = self.sandbox.text("t.jsonl");
        let complete = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        complete.skip(start).map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn line_count(&self) -> usize {
        self.sandbox.text("t.jsonl").matches('\n').count()
    }

    /// The first trace line that `wanted` accepts, starting from the newest one. No line is skipped,
    /// so the result does not depend on how often the test gets to look.
    #[track_caller]
    pub(crate) fn await_line(&mut self, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let mut next = self.line_count().saturating_sub(1);
        eventually(what, || {
            self.assert_running();
            let lines = self.lines_from(next);
            next += lines.len();
            lines.into_iter().find(&wanted)
        })
    }

    /// A trace line from at least `seconds` of play later. A slow frame counts for only the eight
    /// ticks that it simulates.
    pub(crate) fn line_after(&mut self, seconds: f64) -> Value {
        let start = self.line_count();
        eventually("time passes", || {
            self.assert_running();
            let mut lines = self.lines_from(start);
            // Each frame has a line for each view. The first frame may predate the latest input.
            let frames = lines.iter().filter(|line| line["view"] == 0).skip(1);
            let played_s: f64 =
                frames.map(|line| line["dt"].as_f64().unwrap().min(8.0 / 60.0)).sum();
            lines.pop().filter(|_| played_s >= seconds)
        })
    }

    /// Waits for the game to exit with status 0, and returns its summary.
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
        if self.is_wayland {
            command.env("WAYLAND_DISPLAY", self.sandbox.path("wayland-1"));
        }
        command
    }
}
