//! `cargo xtask lint`: the standard tools, and the invariants that the compiler cannot enforce.

mod crates;
mod imports;
mod layers;
mod layout;
mod source;
mod words;

use anyhow::{Result, ensure};

use crate::packages::{self, Purpose};
use crate::{bindings, cargo};
use source::Source;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Check only the invariants, which takes a second.
    #[arg(long)]
    invariants: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    check_invariants()?;
    if args.invariants {
        return Ok(());
    }
    packages::ensure(Purpose::Lint)?;
    bindings::lint()?;
    for words in [
        "fmt --all --check",
        "clippy --workspace --all-targets -- --deny warnings",
        "clippy --workspace --all-targets --features sightline-app/tracy,sightline-camera/schema -- --deny warnings",
        "check --workspace --all-targets",
        // A studio may take the camera with none of its file formats.
        "clippy --package sightline-camera --no-default-features -- --deny warnings",
        // Or build with no sound, where there is no ALSA.
        "clippy --workspace --no-default-features -- --deny warnings",
    ] {
        cargo::run(&mut cargo::command(words))?;
    }
    cargo::run(cargo::command("doc --workspace --no-deps").env("RUSTDOCFLAGS", "--deny warnings"))
}

fn check_invariants() -> Result<()> {
    let root = cargo::root();
    let sources = Source::all_under(&root)?;
    let metadata = cargo::output(&mut cargo::command("metadata --format-version 1 --no-deps"))?;
    // dolly, a peer in the benchmarks, brings a glam of its own.
    let tree = cargo::output(&mut cargo::command("tree --workspace --prefix none --prune dolly"))?;
    let faults = [
        crates::check_versions(&tree),
        crates::check(&serde_json::from_str(&metadata)?),
        layout::check(&sources),
        layers::check(&sources),
        words::check(&sources),
    ];
    let faults = faults.concat();
    for fault in &faults {
        eprintln!("{fault}");
    }
    ensure!(
        faults.is_empty(),
        "{} invariants are broken; docs/testing.md lists them",
        faults.len()
    );
    eprintln!("The invariants hold in {} files.", sources.len());
    Ok(())
}
