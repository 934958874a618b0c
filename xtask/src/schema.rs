//! `cargo xtask schema`.

use std::fs;

use anyhow::{Result, ensure};

use crate::cargo;

const PATH: &str = "camera/rig.schema.json";

fn generate() -> Result<String> {
    cargo::output(&mut cargo::command(
        "run --package sightline-camera --features schema --example schema",
    ))
}

pub(crate) fn write() -> Result<()> {
    let schema = generate()?;
    Ok(fs::write(cargo::root().join(PATH), schema)?)
}

pub(crate) fn check() -> Result<()> {
    let stored = fs::read_to_string(cargo::root().join(PATH))?;
    ensure!(
        generate()?.lines().eq(stored.lines()),
        "{PATH} is out of date; run `cargo xtask schema`"
    );
    Ok(())
}
