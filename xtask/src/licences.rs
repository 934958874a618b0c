//! Collects the licence notices of the dependencies.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::cargo;

/// Lists each crate and its licence, then each distinct licence text with the crates that use it.
pub(crate) fn of_dependencies(workspace: &Path, package: &str, target: &str) -> Result<String> {
    let mut tree = cargo::command("tree --all-features --edges normal,no-proc-macro --prefix none");
    let tree = cargo::output(
        tree.args(["--package", package, "--target", target]).current_dir(workspace),
    )?;
    let mut metadata =
        cargo::command("metadata --format-version 1 --all-features --filter-platform");
    let metadata: Value =
        serde_json::from_str(&cargo::output(metadata.arg(target).current_dir(workspace))?)?;

    let mut notices = String::from(
        "This is built with these crates, and any fonts in them. Their sources are at these addresses.\n\n",
    );
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let text = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", text("name"), text("version"));
        let is_built_in = tree.lines().any(|line| line.trim_end_matches(" (*)") == name);
        if !is_built_in || package["source"].is_null() {
            continue;
        }
        let licence =
            package["license"].as_str().with_context(|| format!("{name} names no licence"))?;
        writeln!(notices, "{name}: {licence}  {}", text("repository"))?;
        let folder =
            Path::new(text("manifest_path")).parent().context("a manifest has a folder")?;
        for file in cargo::files_under(folder)?.iter().filter(|file| is_notice(file)) {
            let notice = String::from_utf8_lossy(&fs::read(file)?).replace("\r\n", "\n");
            texts.entry(notice.trim().to_owned()).or_default().push(name.clone());
        }
    }
    for (text, names) in texts {
        write!(notices, "\n{}\n{}\n\n{text}\n", "=".repeat(79), names.join(", "))?;
    }
    Ok(notices)
}

fn is_notice(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let is_beside_font = file.parent().is_some_and(|folder| folder.ends_with("fonts"));
    ["LICENSE", "LICENCE", "COPYING", "NOTICE"].iter().any(|word| name.starts_with(word))
        || (is_beside_font && name.ends_with(".TXT"))
}
