//! Sets up .NET and Mono, and lints the C#.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cargo, packages};

const MONO: [(&str, &str); 2] =
    [("mono-runtime", "Mono, which Unity's runtime is built on"), ("mono-mcs", "Mono's compiler")];

/// These keep the SDK off the network, and stop it from leaving servers running.
const QUIET: [(&str, &str); 7] = [
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1"),
    ("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false"),
    ("DOTNET_NOLOGO", "1"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("MSBUILDDISABLENODEREUSE", "1"),
    ("UseSharedCompilation", "false"),
];

/// Installs both runtimes. Returns the environment in which a test or a benchmark finds .NET.
pub(crate) fn ensure() -> Result<Vec<(&'static str, OsString)>> {
    packages::ensure_these(&MONO)?;
    let mut environment = QUIET.map(|(name, value)| (name, value.into())).to_vec();
    environment.push(("SIGHTLINE_DOTNET", dotnet()?.into()));
    Ok(environment)
}

/// The system's .NET SDK, or else conda-forge's, in `target/`.
fn dotnet() -> Result<PathBuf> {
    let sdks = cargo::output(Command::new("dotnet").arg("--list-sdks").envs(QUIET));
    if sdks.is_ok_and(|sdks| !sdks.trim().is_empty()) {
        return Ok("dotnet".into());
    }
    let prefix = cargo::root().join("target").join("dotnet");
    let dotnet = prefix.join("lib/dotnet/dotnet");
    if !dotnet.exists() {
        let mut conda = Command::new("micromamba");
        conda.args(["create", "--yes", "--channel", "conda-forge", "dotnet-sdk=10", "--prefix"]);
        cargo::run(conda.arg(prefix))
            .context("install the .NET SDK (8 or later), or micromamba")?;
    }
    Ok(dotnet)
}

/// Runs `dotnet format` on all the C#, and the SDK's analyzers on the wrapper.
pub(super) fn lint() -> Result<()> {
    let (dotnet, root) = (dotnet()?, cargo::root());
    for folder in ["camera/bindings/csharp", "camera/bindings/c", "benches/bindings"] {
        let mut format = Command::new(&dotnet);
        format.args(["format", "whitespace", "--verify-no-changes", "--folder"]);
        cargo::run(format.arg(root.join(folder)).envs(QUIET))?;
    }
    let mut build = Command::new(&dotnet);
    build.arg("build").arg(root.join("camera/bindings/csharp"));
    build.args(["-warnaserror", "-p:AnalysisMode=Recommended", "--no-incremental"]);
    // With a folder as its only source of packages, it stays off the network.
    let work = cargo::fresh_folder(root.join("target/csharp"))?;
    cargo::run(build.arg("--source").arg(&work).arg("--artifacts-path").arg(&work).envs(QUIET))
}
