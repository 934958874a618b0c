//! Compiles programs against the library that cargo built beside this test.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const WARNINGS: [&str; 6] = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wundef", "-Werror"];

pub(crate) fn is_full() -> bool {
    env::var("SIGHTLINE_FULL").is_ok_and(|full| full == "1")
}

/// A path from this crate's folder.
pub(crate) fn source(path: &str) -> PathBuf {
    Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join(path)
}

fn library_folder() -> PathBuf {
    env::current_exe().unwrap().parent().unwrap().to_owned()
}

/// Runs a command that must succeed, and returns what it printed.
fn output(command: &mut Command) -> String {
    let output =
        command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{command:?}: {}\n{stderr}\n{stdout:.4000}", output.status);
    stdout
}

/// A built program, in a folder of its own.
pub(crate) struct Program {
    folder: TempDir,
    /// The virtual machine that runs it, if any.
    runtime: Option<PathBuf>,
    file: &'static str,
}

impl Program {
    fn new(runtime: Option<PathBuf>, file: &'static str) -> Self {
        Self { folder: TempDir::new().unwrap(), runtime, file }
    }

    /// Builds C99 or C++17 with the shared library, or with the static one if `options` has `static`.
    pub(crate) fn native(path: &str, options: &str) -> Self {
        let program = Self::new(None, "program");
        let is_c = path.ends_with(".c");
        let mut compile = Command::new(if is_c { "cc" } else { "c++" });
        compile.arg(if is_c { "-std=c99" } else { "-std=c++17" }).args(WARNINGS);
        compile.args(options.split_whitespace().filter(|option| *option != "static"));
        compile.arg("-I").arg(source("include")).arg(source(path));
        let library = if options.contains("static") { "libsightline.a" } else { "libsightline.so" };
        compile.arg(library_folder().join(library)).args(["-lm", "-o"]);
        output(compile.arg(program.path(program.file)));
        program
    }

    /// Builds C# twice: for Mono, which Unity's runtime is built on, and for .NET.
    pub(crate) fn csharp(path: &str) -> [Self; 2] {
        let mono = Self::new(Some("mono".into()), "program.exe");
        let wrapper = fs::read_dir(source("../csharp")).unwrap().map(|entry| entry.unwrap().path());
        let mut compile = Command::new("mcs");
        compile.args(["-unsafe", "-warnaserror", "-langversion:7.2", "-out:program.exe"]);
        compile.args(wrapper.filter(|file| file.extension().is_some_and(|it| it == "cs")));
        output(compile.arg(source(path)).current_dir(&mono.folder));

        let sdk = env::var_os("SIGHTLINE_DOTNET").unwrap_or("dotnet".into());
        let dotnet = Self::new(Some(sdk.clone().into()), "bin/Program/release/Program.dll");
        let mut build = Command::new(sdk);
        build.args(["build", "--configuration", "Release", "-warnaserror"]);
        build.arg(source("tests/programs/Program.csproj"));
        build.arg(format!("-p:Source={}", source(path).display()));
        // With a folder as its only source of packages, it stays off the network.
        build.arg("--source").arg(dotnet.folder.path());
        output(build.arg("--artifacts-path").arg(dotnet.folder.path()));
        [mono, dotnet]
    }

    /// A path in its folder, where it also runs.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs it, and returns what it printed. It must succeed.
    pub(crate) fn run(&self) -> String {
        output(&mut self.command())
    }

    /// The command that starts it.
    pub(crate) fn command(&self) -> Command {
        let file = self.path(self.file);
        let mut command = Command::new(self.runtime.as_ref().unwrap_or(&file));
        command.args(self.runtime.is_some().then_some(&file));
        command.env("LD_LIBRARY_PATH", library_folder()).current_dir(&self.folder);
        command
    }
}
