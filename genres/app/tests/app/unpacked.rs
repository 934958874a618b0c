//! The newer Debian that `cargo xtask test` unpacks, which has Monado and sway.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::sandbox::Sandbox;

/// Names its root folder.
const ROOT: &str = "SIGHTLINE_MONADO";

pub(crate) struct Unpacked(pub(crate) PathBuf);

impl Unpacked {
    /// `None`, with a notice that `test` is skipped, if it has not been set up.
    pub(crate) fn for_test(test: &str) -> Option<Self> {
        let root = env::var_os(ROOT);
        if root.is_none() {
            // Written directly, since the test harness would capture `eprintln!`.
            writeln!(io::stderr(), "SKIPPED {test}: `cargo xtask test` sets up what it needs").ok();
        }
        root.map(|root| Self(root.into()))
    }

    /// `program`, started through the unpacked system's own dynamic linker and libraries.
    pub(crate) fn command(&self, sandbox: &Sandbox, program: &str) -> Command {
        let libraries = self.0.join(format!("usr/lib/{}-linux-gnu", env::consts::ARCH));
        let names = fs::read_dir(&libraries).unwrap().map(|entry| entry.unwrap().path());
        let linker =
            names.filter(|path| path.to_string_lossy().contains("/ld-linux")).min().unwrap();
        let folders = ["", "pulseaudio", "blas", "lapack", ".."].map(|it| libraries.join(it));
        let mut command = sandbox.command(&linker.to_string_lossy(), "--library-path");
        command.arg(env::join_paths(folders).unwrap()).arg(self.0.join(program));
        command
    }
}
