//! Monado, the OpenXR runtime that the headset's tests use, a Mesa new enough for it, and sway, the
//! compositor that the Wayland tests use.

use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo;
use crate::debian::{self, Unpacked};

/// Debian 13 has Monado 25, whose remote driver protocol the tests use.
const RELEASE: &str = "trixie";
const PACKAGES: [&str; 7] = [
    "monado-service",
    "libopenxr1-monado",
    "libopenxr-loader1",
    "libopenxr-dev",
    "mesa-vulkan-drivers",
    "sway",
    "grim",
];

/// Downloads Monado the first time. It takes 650 MB.
pub(crate) fn ensure() -> Result<Unpacked> {
    ensure!(cfg!(target_os = "linux"), "Monado is set up only on Linux");
    cargo::output(Command::new("unshare").args(["--map-root-user", "--net", "true"]))
        .context("Monado's remote driver must run in a network namespace; allow user namespaces")?;
    debian::unpack("monado", RELEASE, &PACKAGES)
}

/// Makes `cargo` run its programs with the unpacked linker, libraries and Vulkan driver.
pub(crate) fn run_on_its_mesa(cargo: &mut Command) -> Result<()> {
    let monado = ensure()?;
    cargo.env("VK_DRIVER_FILES", monado.driver("lvp"));
    monado.run_cargo_inside(cargo)
}
