//! Which crate may depend on which, read from `cargo metadata`.

use std::collections::BTreeSet;

use serde_json::Value;

/// Each of our crates, and those of ours that it may use.
const OURS: [(&str, &str); 12] = [
    ("sightline-camera", ""),
    ("sightline-c", "camera"),
    ("sightline-shaders", ""),
    ("sightline-assets", ""),
    ("sightline-sim", "camera"),
    ("sightline-lab", "camera sim"),
    ("sightline-tools", "camera sim lab"),
    ("sightline-engine", "camera sim shaders"),
    ("sightline-games", "camera sim shaders assets engine"),
    ("sightline-app", "camera sim shaders assets engine lab tools games"),
    ("sightline-benches", "camera sim shaders assets engine lab games app"),
    ("xtask", ""),
];

/// The crates that access a GPU, window, headset, pad or sound device.
const RUNTIME_ONLY: [&str; 7] =
    ["ash", "ash-window", "gpu-allocator", "openxr", "winit", "gilrs", "kira"];

/// The camera crate's only required dependencies. The rest are behind features.
const CAMERA_NEEDS: [&str; 3] = ["glam", "serde", "thiserror"];

/// These crates' types appear in our interfaces, so two versions would be incompatible.
const ONE_VERSION: [&str; 2] = ["ash", "glam"];

pub(super) fn check(metadata: &Value) -> Vec<String> {
    items(&metadata["packages"]).flat_map(check_package).collect()
}

/// `tree` has a line for each crate that is built: its name, its version, and perhaps more.
pub(super) fn check_versions(tree: &str) -> Vec<String> {
    let fault = |name: &str| {
        let lines = tree.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        let versions: BTreeSet<_> = lines.filter_map(|rest| rest.split(' ').next()).collect();
        (versions.len() > 1).then(|| format!("Cargo.lock: more than one {name}: {versions:?}"))
    };
    ONE_VERSION.into_iter().filter_map(fault).collect()
}

fn check_package(package: &Value) -> Vec<String> {
    let name = text(&package["name"]);
    let Some((_, allowed)) = OURS.iter().find(|(ours, _)| *ours == name) else {
        return vec![format!("{name}: this crate has no row in {}", file!())];
    };
    let fault = |dependency: &Value| {
        let used = text(&dependency["name"]);
        let required = dependency["kind"].is_null() && dependency["optional"] != true;
        let why = match used.strip_prefix("sightline-") {
            // Its tests compare its path with the lab's.
            Some("lab") if name == "sightline-c" && dependency["kind"] == "dev" => return None,
            Some(short) if !allowed.split(' ').any(|name| name == short) => "it is not below it",
            None if RUNTIME_ONLY.contains(&used) && name != "sightline-engine" => {
                "only the runtime may"
            }
            None if name == "sightline-camera" && required && !CAMERA_NEEDS.contains(&used) => {
                "put it behind a feature"
            }
            _ => return None,
        };
        Some(format!("{name} may not depend on {used}: {why}"))
    };
    items(&package["dependencies"]).filter_map(fault).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn dependencies_only_point_down() {
        for (name, used, optional, allowed) in [
            ("sightline-sim", "sightline-camera", false, true),
            ("sightline-sim", "sightline-engine", false, false),
            ("sightline-games", "sightline-lab", false, false),
            ("sightline-c", "sightline-lab", false, false),
            ("sightline-engine", "ash", false, true),
            ("sightline-games", "ash", false, false),
            ("sightline-camera", "rapier3d", true, true),
            ("sightline-camera", "rapier3d", false, false),
        ] {
            let package =
                json!({"name": name, "dependencies": [{"name": used, "optional": optional}]});
            assert_eq!(
                check(&json!({"packages": [package]})).is_empty(),
                allowed,
                "{name} uses {used}"
            );
        }
    }

    #[test]
    fn a_second_glam_is_found() {
        let one = "glam v0.33.1\nglamx v0.2.0\nglam v0.33.1 (*)\nash v0.38.0\nash-window v0.13.0\n";
        assert_eq!(check_versions(one), [""; 0]);
        assert!(check_versions(&format!("{one}glam v0.30.0\n"))[0].contains("more than one glam"));
    }
}
