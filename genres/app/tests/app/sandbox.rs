//! An empty folder to run `sightline` in, and readers for the files that it writes.

use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const SIGHTLINE: &str = env!("CARGO_BIN_EXE_sightline");

/// Far longer than anything takes, so that a busy machine does not fail a test.
const TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) struct Sandbox(TempDir);

/// A run that has ended.
pub(crate) struct Ended {
    pub(crate) status: Option<i32>,
    /// Standard output, then standard error.
    pub(crate) printed: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `program` with the arguments in `words`, run in this folder, and isolated from the user's
    /// display, sound device and settings.
    pub(crate) fn command(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(words.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.env("XDG_CONFIG_HOME", self.0.path());
        // Tests share one cache, which keeps it out of their folders and the user's.
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command
    }

    /// `sightline` on a machine where Vulkan's loader finds no driver.
    pub(crate) fn without_driver(&self, words: &str) -> Command {
        let mut command = self.command(SIGHTLINE, words);
        command.env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json");
        command
    }

    pub(crate) fn run(&self, words: &str) -> Ended {
        Ended::of(&mut self.command(SIGHTLINE, words))
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Empty until the file exists.
    pub(crate) fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub(crate) fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The complete lines of a JSON Lines file, which may still be growing.
    pub(crate) fn lines(&self, name: &str) -> Vec<Value> {
        let text = self.text(name);
        let whole = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        whole.map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The names in the folder `name`, in order.
    pub(crate) fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

impl Ended {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command
            .output()
            .unwrap_or_else(|error| panic!("{command:?}: {error}; run `cargo xtask setup`"));
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        Self { status: output.status.code(), printed }
    }

    /// Asserts the exit status, that each of `phrases` was printed, and that nothing panicked.
    #[track_caller]
    pub(crate) fn expect(&self, status: i32, phrases: &[&str]) {
        let printed = &self.printed;
        assert_eq!(self.status, Some(status), "{printed}");
        assert!(!printed.contains("panicked"), "{printed}");
        for phrase in phrases {
            assert!(printed.contains(phrase), "`{phrase}` is not in: {printed}");
        }
    }
}

/// A child process that is stopped when this is dropped.
pub(crate) struct Background(pub(crate) Child);

impl Background {
    pub(crate) fn start(command: &mut Command) -> Self {
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}; run `cargo xtask setup`")),
        )
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        // SIGTERM, unlike SIGKILL, lets Xvfb remove its socket and umockdev stop its child.
        if matches!(self.0.try_wait(), Ok(None)) {
            let terminated =
                Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            if !terminated.is_ok_and(|status| status.success()) {
                self.0.kill().ok();
            }
            self.0.wait().ok();
        }
    }
}

/// Polls `check` until it returns a value.
#[track_caller]
pub(crate) fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(start.elapsed() < TIMEOUT, "timed out waiting until {what}");
        thread::sleep(Duration::from_millis(40));
    }
}
