//! `cargo xtask dist`.

mod smoke_test;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::cargo::{self, copy};
use crate::packages::{self, Purpose};
use crate::{bindings, licences, windows};

/// The crates that a user builds, which are also those that get line numbers in the Tracy build.
const CRATES: [&str; 9] =
    ["app", "assets", "camera", "engine", "games", "lab", "shaders", "sim", "tools"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Then play a game outside the checkout from the archive, from `cargo install --git` of the last
    /// commit, and from the packaged crates.
    #[arg(long)]
    pub(crate) check: bool,
    /// Cross-compile the archive for Windows. --check then runs it under Wine.
    #[arg(long)]
    pub(crate) windows: bool,
    /// With --windows: build with no optimisation, which is much quicker, for --check.
    #[arg(long, requires = "windows")]
    pub(crate) unoptimised: bool,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    packages::ensure(Purpose::Play)?;
    let target =
        if args.windows { windows::TARGET.to_owned() } else { cargo::about_rustc("host")? };
    let name = format!("sightline-{VERSION}-{target}");
    let dist = cargo::root().join("target").join("dist");
    let folder = cargo::fresh_folder(dist.join(&name))?;
    let mut notices = licences::of_dependencies(&cargo::root(), "sightline-app", &target)?;
    if args.windows {
        add_programs(&windows::build(!args.unoptimised)?, &folder, ".exe")?;
        notices += &windows::runtime_notice()?;
    } else {
        add_tracy_build(&folder)?;
        add_programs(&cargo::build_sightline(true)?, &folder, EXE_SUFFIX)?;
        cargo::copy_folder(&bindings::write()?, &folder.join("bindings"))?;
    }
    fs::write(folder.join("THIRD-PARTY.txt"), notices)?;
    add_documents(&folder)?;

    let archive = dist.join(format!("{name}.tar.gz"));
    cargo::run(Command::new("tar").arg("-czf").arg(&archive).arg(&name).current_dir(&dist))?;
    println!("{}", archive.display());
    if args.check && args.windows {
        smoke_test::windows_archive(&archive, &name)?;
    } else if args.check {
        smoke_test::archive(&archive, &name)?;
        smoke_test::git_install()?;
        smoke_test::packaged_crates()?;
    }
    Ok(())
}

fn add_tracy_build(folder: &Path) -> Result<()> {
    let symbols =
        CRATES.map(|name| format!("--config=profile.release.package.sightline-{name}.debug=1"));
    let tracy = ["--release", "--features=sightline-app/tracy"].into_iter();
    copy(
        &cargo::build_sightline_with(tracy.chain(symbols.iter().map(String::as_str)))?,
        &folder.join(format!("sightline-tracy{EXE_SUFFIX}")),
    )
}

fn add_programs(built: &Path, folder: &Path, extension: &str) -> Result<()> {
    let program = |suffix: &str| folder.join(format!("sightline{suffix}{extension}"));
    copy(built, &program(""))?;
    // The program plays the game that it is named after, so hard links are enough.
    for game in cargo::games()? {
        fs::hard_link(program(""), program(&format!("-{game}")))?;
    }
    Ok(())
}

fn add_documents(folder: &Path) -> Result<()> {
    let root = cargo::root();
    for file in
        ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "camera/rig.schema.json"]
    {
        copy(&root.join(file), &folder.join(file))?;
    }
    for within in ["docs", "camera/rigs"] {
        cargo::copy_folder(&root.join(within), &folder.join(within))?;
    }
    Ok(())
}
