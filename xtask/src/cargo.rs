//! Runs cargo and other programs in the workspace.

use std::env;
use std::ffi::OsStr;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result};

/// A program exited with a failure status.
#[derive(Debug)]
pub(crate) struct Failed {
    line: String,
    status: ExitStatus,
}

impl Failed {
    /// The program's own status, so that scripts can tell its failures apart.
    pub(crate) fn exit_code(&self) -> ExitCode {
        let code = self.status.code().and_then(|code| u8::try_from(code).ok());
        code.map_or(ExitCode::FAILURE, ExitCode::from)
    }
}

impl fmt::Display for Failed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` failed ({})", self.line, self.status)
    }
}

impl std::error::Error for Failed {}

/// The workspace's folder.
pub(crate) fn root() -> PathBuf {
    // Cargo sets this again at run time, which stays right when a built tree is moved.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).parent().unwrap_or(Path::new(".")).to_owned()
}

/// `cargo` with the arguments in `words`, to be run in the workspace's folder.
pub(crate) fn command(words: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(words.split_whitespace()).current_dir(root());
    // These describe xtask itself. Build scripts watch them, so passing them on causes rebuilds.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Builds the `sightline` binary, and returns its path.
pub(crate) fn build_sightline(release: bool) -> Result<PathBuf> {
    build_sightline_with(release.then_some("--release"))
}

/// The same, with these options for cargo.
pub(crate) fn build_sightline_with(
    options: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Result<PathBuf> {
    // `--workspace` resolves the same dependency features as the tests do, so that playing and
    // testing share nearly all of their build.
    executable_of(command("build --workspace --bin sightline").args(options))
}

/// Runs a `cargo build` of one program, and returns its path.
pub(crate) fn executable_of(build: &mut Command) -> Result<PathBuf> {
    let messages = output(build.args(["--message-format", "json-render-diagnostics"]))?;
    let executable = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    messages.lines().rev().find_map(executable).context("cargo did not say where the binary is")
}

/// Makes a dev build ten times as fast, for a program that is run only briefly.
pub(crate) fn turn_off_optimisation(build: &mut Command) {
    for setting in ["opt-level=0", "debug=false", "debug-assertions=false", "overflow-checks=false"]
    {
        for table in ["profile.dev", "profile.dev.package.'*'"] {
            build.arg(format!("--config={table}.{setting}"));
        }
    }
}

/// Prints the command, and runs it.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    eprintln!("$ {}", line(command));
    let status = command.status().with_context(|| format!("cannot start `{}`", line(command)))?;
    succeeded(command, status)
}

/// Runs the command, and returns its standard output.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start `{}`", line(command)))?;
    succeeded(command, output.status)?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn succeeded(command: &Command, status: ExitStatus) -> Result<()> {
    if status.success() { Ok(()) } else { Err(Failed { line: line(command), status }.into()) }
}

fn line(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name();
    let words = program.into_iter().chain(command.get_args()).map(|word| word.to_string_lossy());
    words.collect::<Vec<_>>().join(" ")
}

/// The games' names, which are those of their rigs.
pub(crate) fn games() -> Result<Vec<String>> {
    let rigs = files_under(&root().join("camera/rigs"))?;
    let rigs = rigs.iter().filter(|rig| rig.parent().is_some_and(|it| it.ends_with("rigs")));
    Ok(rigs.filter_map(|rig| Some(rig.file_stem()?.to_str()?.to_owned())).collect())
}

/// The value of one of the lines that `rustc -vV` prints, such as `host` or `release`.
pub(crate) fn about_rustc(key: &str) -> Result<String> {
    let about = output(Command::new("rustc").arg("-vV").current_dir(root()))?;
    let value = about.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "));
    value.map(str::to_owned).with_context(|| format!("rustc does not tell its {key}"))
}

/// Creates an empty folder at `path`, removing anything that an earlier run left there.
pub(crate) fn fresh_folder(path: PathBuf) -> Result<PathBuf> {
    if path.exists() {
        fs::remove_dir_all(&path).with_context(|| format!("cannot clear {}", path.display()))?;
    }
    fs::create_dir_all(&path).with_context(|| format!("cannot make {}", path.display()))?;
    Ok(path)
}

/// Copies a file, and makes the folder that it goes in.
pub(crate) fn copy(from: &Path, to: &Path) -> Result<()> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()))
}

/// Copies each file that [`files_under`] lists to the same place under `to`.
pub(crate) fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    files_under(from)?.iter().try_for_each(|file| copy(file, &to.join(file.strip_prefix(from)?)))
}

/// Every file in and below `folder`, sorted, except hidden files and build output.
pub(crate) fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))? {
        let entry = entry?;
        if entry.file_name() == "target" || entry.file_name().to_string_lossy().starts_with('.') {
            continue;
        }
        if entry.file_type()?.is_dir() {
            files.extend(files_under(&entry.path())?);
        } else {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}
