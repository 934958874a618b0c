//! Checks that the manual agrees with the code.

use std::path::Path;

use sightline_camera::Rig;
use sightline_camera::rig::Registry;

fn read(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The keys that a table accepts, parsed from the error for an unknown key.
fn keys(rig: &str) -> Vec<String> {
    let message = Rig::from_toml(rig).unwrap_err().message;
    assert!(message.starts_with("unknown field `0`"), "{message}");
    message.split('`').skip(3).step_by(2).map(str::to_owned).collect()
}

#[test]
fn the_rig_reference_has_every_stage_and_every_key() {
    let reference = read("docs/rig-reference.md");
    let in_camera = |table: String| keys(&format!("[cameras.a]\n{table}"));
    let mut tables = vec![
        ("## Blends".to_owned(), keys("default_blend = { 0 = 0 }")),
        ("## Cameras".to_owned(), in_camera("0 = 0".into())),
        ("### `lens`".to_owned(), in_camera("lens = { 0 = 0 }".into())),
        ("### `look`".to_owned(), in_camera("look = { 0 = 0 }".into())),
    ];
    for (slot, kind) in Registry::default().kinds() {
        let stage = format!("{} = {{ kind = '{kind}', 0 = 0 }}", slot.key());
        let keys = if slot.key() == "effects" { keys(&stage) } else { in_camera(stage) };
        tables.push((format!("### `{kind}`"), keys));
    }
    for (heading, keys) in tables {
        let heading = format!("\n{heading}\n");
        let mut sections =
            reference.split(&heading).skip(1).filter_map(|rest| rest.split("\n#").next());
        let has_all = |section: &str| keys.iter().all(|key| section.contains(&format!("`{key}`")));
        assert!(sections.any(has_all), "{heading} lacks one of {keys:?}");
    }
}

#[test]
fn the_schema_has_every_stage_and_exactly_its_keys() {
    let schema: serde_json::Value = serde_json::from_str(Rig::SCHEMA).unwrap();
    for (slot, kind) in Registry::default().kinds() {
        let table = if slot.key() == "effects" { "" } else { "[cameras.a]" };
        let mut read = keys(&format!("{table}\n{} = {{ kind = '{kind}', 0 = 0 }}", slot.key()));
        read.push("kind".to_owned());
        read.sort();
        let described =
            schema["definitions"][format!("{}.{kind}", slot.key())]["properties"].as_object();
        assert!(
            described.is_some_and(|it| it.keys().eq(&read)),
            "{kind}: run `cargo xtask schema`"
        );
    }
}

#[test]
fn every_link_in_the_manual_points_to_a_file() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages.filter(|page| page.is_file()).chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let found = link.contains("://") || page.with_file_name(link).exists();
            assert!(found, "{} links to {link}", page.display());
        }
    }
}
