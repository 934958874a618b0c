//! Unpacks Monado, and a Mesa new enough for it, into `target/`. Nothing is installed on the
//! system.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo;

/// Debian 13 has Monado 25, whose remote driver protocol the tests use.
const RELEASE: &str = "trixie";
const PACKAGES: [&str; 4] =
    ["monado-service", "libopenxr1-monado", "libopenxr-loader1", "mesa-vulkan-drivers"];
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

/// Returns Monado's folder, downloading it the first time.
pub(crate) fn ensure() -> Result<PathBuf> {
    ensure!(cfg!(target_os = "linux"), "Monado is set up only on Linux");
    cargo::output(Command::new("unshare").args(["--map-root-user", "--net", "true"]))
        .context("Monado's remote driver must run in a network namespace; allow user namespaces")?;
    let folder = cargo::root().join("target").join("monado");
    let root = folder.join(RELEASE);
    if !root.exists() {
        eprintln!("Unpacking Monado into {} (650 MB)", root.display());
        // Unpack under another name, so that an interrupted download is not mistaken for a full
        // one.
        let work = folder.join("partial");
        if work.exists() {
            fs::remove_dir_all(&work)?;
        }
        for package in download(&work)? {
            cargo::output(
                Command::new("dpkg-deb").arg("--extract").arg(package).arg(work.join("root")),
            )?;
        }
        fs::rename(work.join("root"), &root)?;
        fs::remove_dir_all(&work)?;
    }
    Ok(root)
}

/// Makes `cargo` run its programs with the unpacked linker, libraries and Vulkan driver.
pub(crate) fn run_on_its_mesa(cargo: &mut Command) -> Result<()> {
    let root = ensure()?;
    let libraries = root.join(format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH));
    let files = libraries.read_dir()?.flatten().map(|entry| entry.path());
    let linker = files.filter(|file| file.to_string_lossy().contains("/ld-linux")).min();
    let runner =
        serde_json::json!([linker.context("no linker was unpacked")?, "--library-path", libraries]);
    let driver = root.join("usr/share/vulkan/icd.d/lvp_icd.json");
    cargo.args(["--config", &format!("target.'cfg(unix)'.runner = {runner}")]);
    cargo.env("VK_DRIVER_FILES", driver);
    Ok(())
}

/// Downloads the packages and all their dependencies, using an empty apt state.
fn download(work: &Path) -> Result<Vec<PathBuf>> {
    for folder in ["lists/partial", "cache/archives/partial", "none"] {
        fs::create_dir_all(work.join(folder))?;
    }
    fs::write(work.join("status"), "")?;
    fs::write(
        work.join("list"),
        format!("deb [signed-by={KEYRING}] {} {RELEASE} main\n", mirror()?),
    )?;
    let places = [
        ("Etc::sourcelist", "list"),
        ("Etc::sourceparts", "none"),
        ("Cache", "cache"),
        ("State::lists", "lists"),
        ("State::status", "status"),
        ("State::extended_states", "extended"),
    ];
    let places =
        places.map(|(key, name)| format!("Dir::{key} \"{}\";\n", work.join(name).display()));
    // The system's own hooks would clean the system's cache.
    let hooks = "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n";
    fs::write(work.join("apt.conf"), places.concat() + hooks)?;
    let apt_get = |words: &str| {
        let mut command = Command::new("apt-get");
        command.args(["-qq", "--config-file"]).arg(work.join("apt.conf")).args(words.split(' '));
        command
    };
    cargo::run(&mut apt_get("update"))?;
    cargo::run(apt_get("install --download-only --yes --no-install-recommends").args(PACKAGES))?;
    let mut files = cargo::files_under(&work.join("cache/archives"))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "deb"));
    Ok(files)
}

/// The Debian mirror that this machine uses.
fn mirror() -> Result<String> {
    let mut list = Command::new("apt-get");
    let sources =
        cargo::output(list.args(["indextargets", "--no-release-info", "--format", "$(REPO_URI)"]))?;
    let mirror = sources.lines().find(|source| source.trim_end_matches('/').ends_with("/debian"));
    mirror.map(str::to_owned).context("apt has no Debian mirror; run the tests on Debian 12 or 13")
}
