//! `cargo xtask drivers`: tests on the Vulkan drivers that run with no GPU, beside the system's.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::cargo;
use crate::debian::{self, Unpacked};
use crate::packages::{self, Purpose};

const SWIFTSHADER: &str = "/usr/lib/chromium/vk_swiftshader_icd.json";
/// Debian's testing release, so its versions move on.
const RELEASE: &str = "forky";
const PACKAGES: [&str; 5] = [
    "mesa-vulkan-drivers",
    "mesa-drm-shim",
    "vulkan-validationlayers",
    "libudev1",
    "libasound2t64",
];
pub(crate) const TIERS: [&str; 4] = ["minimum", "headset", "balanced", "full"];
/// It lists each best-practice warning that is left, with the reason.
const EXPLANATIONS: &str = "docs/platforms.md";

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Run only this part.
    part: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// The image tests, on SwiftShader.
    Swiftshader,
    /// The self-test and the best-practice checks, with a current layer and a current lavapipe.
    Validation,
    /// A whole round of each game on each tier, on AMD's shader compiler.
    Radv,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    packages::ensure(Purpose::Test)?;
    let wants = |part| args.part.is_none_or(|only| only == part);
    if wants(Part::Swiftshader) {
        test_on_swiftshader("render::")?;
    }
    if wants(Part::Validation) {
        validate(&cargo::build_sightline(false)?)?;
    }
    if wants(Part::Radv) {
        play_rounds_on_radv(&cargo::build_sightline(false)?)?;
    }
    Ok(())
}

/// Runs the runtime's tests whose names contain `filter`.
pub(crate) fn test_on_swiftshader(filter: &str) -> Result<()> {
    ensure!(
        Path::new(SWIFTSHADER).exists(),
        "there is no {SWIFTSHADER}; install Debian's chromium"
    );
    let mut test = cargo::command("test --workspace --test runtime");
    cargo::run(test.arg(filter).envs(driver(Path::new(SWIFTSHADER))))
}

/// The variables that make one driver the only one, for old loaders and for new.
fn driver(manifest: &Path) -> [(&str, &Path); 2] {
    ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, manifest))
}

/// `sightline` with the arguments in `words`, on one of the unpacked drivers. It runs in
/// `target/drivers`, with a pipeline cache there.
fn on_driver(mesa: &Unpacked, name: &str, sightline: &Path, words: &str) -> Result<Command> {
    let mut command = mesa.command(sightline)?;
    let folder = mesa.path("..");
    command.args(words.split(' ')).envs(driver(&mesa.driver(name))).current_dir(&folder);
    command.env("XDG_CACHE_HOME", folder.join("cache")).env("XDG_CONFIG_HOME", &folder);
    command.env("VK_LAYER_PATH", mesa.path("usr/share/vulkan/explicit_layer.d"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    Ok(command)
}

fn unpack() -> Result<Unpacked> {
    debian::unpack("drivers", RELEASE, &PACKAGES)
}

/// AMD's open driver, as for a Steam Deck, behind a shim that accepts all work and does none. It
/// compiles real shaders, and draws nothing.
pub(crate) struct Radv(Unpacked);

impl Radv {
    /// Its pipeline cache starts empty.
    pub(crate) fn new() -> Result<Self> {
        let mesa = unpack()?;
        cargo::fresh_folder(mesa.path("../cache"))?;
        Ok(Self(mesa))
    }

    /// `sightline` with the arguments in `words`.
    pub(crate) fn command(&self, sightline: &Path, words: &str) -> Result<Command> {
        let mut command = on_driver(&self.0, "radeon", sightline, words)?;
        command.env("LD_PRELOAD", self.0.libraries().join("libamdgpu_noop_drm_shim.so"));
        // Mesa's own cache would hide whether Sightline's works.
        command.envs([("AMDGPU_GPU_ID", "vangogh"), ("MESA_SHADER_CACHE_DISABLE", "true")]);
        Ok(command)
    }

    /// Runs it, and reads the JSON that it writes to the file after `option`.
    pub(crate) fn json(&self, command: &mut Command, option: &str) -> Result<Value> {
        let path = self.0.path("../output.json");
        cargo::output(command.arg(option).arg(&path).arg("--force"))?;
        Ok(serde_json::from_slice(&fs::read(path)?)?)
    }
}

fn play_rounds_on_radv(sightline: &Path) -> Result<()> {
    let radv = Radv::new()?;
    for game in cargo::games()? {
        for tier in TIERS {
            let words =
                format!("play {game} --demo --headless --draw-all --fps 20 --quality {tier}");
            let summary = radv.json(&mut radv.command(sightline, &words)?, "--summary")?;
            ensure!(summary["late_pipelines"] == 0, "on {tier}, pipelines were late: {summary}");
        }
        let words = format!("bench {game} --warm-up 2 --frames 1");
        let results = radv.json(&mut radv.command(sightline, &words)?, "--json")?;
        let pipelines = &results["scenes"][0]["pipelines"];
        let is_cached = pipelines["ahead"].is_u64() && pipelines["cached"] == pipelines["ahead"];
        ensure!(is_cached, "{game}'s second load did not come from the cache: {pipelines}");
    }

    // This driver draws nothing, so the self-test must fail every check of an image.
    let words = "doctor --self-test --quality minimum";
    let ended = radv.command(sightline, words)?.output()?;
    let printed = String::from_utf8_lossy(&ended.stdout);
    let has_failed = ended.status.code() == Some(1) && printed.contains("\n0 passed");
    ensure!(has_failed, "the self-test passed a driver that draws nothing:\n{printed}");
    Ok(())
}

fn validate(sightline: &Path) -> Result<()> {
    let mesa = unpack()?;
    cargo::run(&mut on_driver(&mesa, "lvp", sightline, "doctor --self-test --size 160x90")?)?;

    let log = mesa.path("../best-practices.log");
    let words = "bench adventure fps debris --count 1000 --size 160x90 --quality full --warm-up 2 --frames 2";
    let mut bench = on_driver(&mesa, "lvp", sightline, words)?;
    for vendor in ["", "_AMD", "_ARM", "_NVIDIA"] {
        bench.env(format!("VK_LAYER_VALIDATE_BEST_PRACTICES{vendor}"), "1");
    }
    bench.env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation");
    bench.env("VK_LAYER_REPORT_FLAGS", "error,warn,perf");
    let printed = cargo::output(&mut bench)?;
    fs::write(&log, &printed)?;
    let words =
        printed.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter));
    let warnings: BTreeSet<_> =
        words.filter_map(|word| word.strip_prefix("BestPractices-")).collect();
    ensure!(!warnings.is_empty(), "the best-practice checks did not run; see {}", log.display());
    let explained = fs::read_to_string(cargo::root().join(EXPLANATIONS))?;
    let new: Vec<_> =
        warnings.iter().filter(|name| !explained.contains(&format!("`{name}`"))).collect();
    ensure!(
        new.is_empty(),
        "fix these, or explain them in {EXPLANATIONS}: {new:?}; see {}",
        log.display()
    );
    Ok(())
}
