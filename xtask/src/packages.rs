//! Installs the system packages that a task needs and the machine lacks.

use std::io::{self, IsTerminal};
use std::process::Command;

use anyhow::{Result, bail};

use crate::cargo;

/// What a package is needed for. Each purpose also needs the packages of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Build,
    Lint,
    Play,
    Test,
    FullTest,
}

/// Each package's Debian name, and a description for finding it on other systems.
const PACKAGES: [(Purpose, &str, &str); 25] = [
    (Purpose::Build, "pkg-config", "pkg-config"),
    (Purpose::Build, "libudev-dev", "udev's headers, for game pads"),
    (Purpose::Build, "libasound2-dev", "ALSA's headers, for sound"),
    (Purpose::Lint, "g++", "a C++ compiler, for Tracy and the C++ binding"),
    (Purpose::Play, "libvulkan1", "the Vulkan loader"),
    (Purpose::Play, "mesa-vulkan-drivers", "a Vulkan 1.3 driver; Mesa has one that needs no GPU"),
    (Purpose::Play, "libx11-xcb1", "Xlib's bridge to XCB"),
    (Purpose::Play, "libxcursor1", "the X cursor library"),
    (Purpose::Play, "libxi6", "the X input library"),
    (Purpose::Play, "libxkbcommon-x11-0", "xkbcommon, for keyboards"),
    (Purpose::Test, "vulkan-validationlayers", "Khronos' validation layer"),
    (Purpose::Test, "xvfb", "an X server with no screen"),
    (Purpose::Test, "xdotool", "xdotool, which types and moves the mouse"),
    (Purpose::Test, "openbox", "Openbox, which minimises and closes windows"),
    (Purpose::Test, "umockdev", "umockdev, which emulates a game pad"),
    (Purpose::Test, "iproute2", "ip, which gives Monado a network of its own"),
    (Purpose::Test, "ffmpeg", "ffmpeg, for --video"),
    (Purpose::Test, "gltfpack", "gltfpack, which makes meshopt test files"),
    (Purpose::Test, "draco", "draco_encoder, which makes Draco test files"),
    (Purpose::Test, "webp", "cwebp, which makes WebP test files"),
    (Purpose::Test, "chromium", "Chromium, which opens the lab's reports"),
    (Purpose::Test, "fonts-dejavu-core", "a font for Chromium"),
    (Purpose::FullTest, "pulseaudio", "PulseAudio, a sound server that needs no sound card"),
    (Purpose::FullTest, "pulseaudio-utils", "parec, which records what it plays"),
    (Purpose::FullTest, "libasound2-plugins", "ALSA's plug-in for PulseAudio"),
];

/// Installs what `purpose` needs.
pub(crate) fn ensure(purpose: Purpose) -> Result<()> {
    if !cfg!(target_os = "linux") && purpose >= Purpose::Play {
        eprintln!("note: this needs a Vulkan 1.3 driver; the tests need the Vulkan SDK as well");
    }
    let wanted = PACKAGES.iter().filter(|(needed_for, ..)| *needed_for <= purpose);
    ensure_these(&wanted.map(|&(_, name, what)| (name, what)).collect::<Vec<_>>())
}

/// Installs packages, each given by its Debian name and a description. It asks first, unless it runs
/// as root.
///
/// If it cannot install, it lists the packages and continues, since they may be installed under
/// other names.
pub(crate) fn ensure_these(wanted: &[(&str, &str)]) -> Result<()> {
    let Some(installed) = installed_debian_packages() else {
        if cfg!(target_os = "linux") {
            eprintln!("note: if a step below fails, install these with your package manager:");
            for (name, what) in wanted {
                eprintln!("  {what} (Debian's {name})");
            }
        }
        return Ok(());
    };
    let names = wanted.iter().map(|&(name, _)| name);
    let missing: Vec<_> = names.filter(|name| !installed.iter().any(|has| has == name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("These system packages are missing: {}", missing.join(" "));
    let root = is_root();
    if !root && !agrees("Install them with sudo?")? {
        eprintln!("To install them yourself: sudo apt-get install {}", missing.join(" "));
        return Ok(());
    }
    // One broken source fails the update, and the others may still have all that is needed.
    if let Err(error) = cargo::run(apt_get(root).arg("update")) {
        eprintln!("warning: {error:#}");
    }
    let install = ["install", "--yes", "--no-install-recommends"];
    if let Err(error) = cargo::run(apt_get(root).args(install).args(&missing)) {
        bail!("{error:#}; install these by hand, then try again: {}", missing.join(" "));
    }
    Ok(())
}

/// `None` on a system without dpkg.
fn installed_debian_packages() -> Option<Vec<String>> {
    let format = "--showformat=${db:Status-Status} ${Package} ${Provides}\n";
    let listing = cargo::output(Command::new("dpkg-query").args(["--show", format])).ok()?;
    let installed = listing.lines().filter_map(|line| line.strip_prefix("installed "));
    Some(installed.flat_map(|names| names.split([' ', ','])).map(str::to_owned).collect())
}

fn is_root() -> bool {
    cargo::output(Command::new("id").arg("-u")).is_ok_and(|id| id.trim() == "0")
}

/// The answer is no if standard input is not a terminal.
fn agrees(question: &str) -> Result<bool> {
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    eprint!("{question} [Y/n] ");
    let mut answer = String::new();
    let answered = io::stdin().read_line(&mut answer)? > 0;
    Ok(answered && matches!(answer.trim().to_lowercase().as_str(), "" | "y" | "yes"))
}

fn apt_get(as_root: bool) -> Command {
    let mut command = Command::new(if as_root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet"]);
    command
}
