//! `cargo xtask schema`: generates the rig schema from the camera's doc comments, and copies its
//! descriptions into the rig reference.
//!
//! In the reference, a stage's first paragraph and every key's meaning are generated. The defaults,
//! and all other paragraphs, are written by hand and are kept.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo;

const SCHEMA: &str = "camera/rig.schema.json";
const REFERENCE: &str = "docs/rig-reference.md";
/// The reference's heading for each slot, and the slot's key in the schema.
const SLOTS: [(&str, &str); 7] = [
    ("Goal", "goal"),
    ("Steer", "steer"),
    ("Body", "body"),
    ("Aim", "aim"),
    ("Lens stages", "lens_stages"),
    ("Limits", "limits"),
    ("Effects", "effects"),
];

/// Each file, and the text that it should have.
fn generate() -> Result<[(&'static str, String); 2]> {
    let schema = cargo::output(&mut cargo::command(
        "run --package sightline-camera --features schema --example schema",
    ))?;
    let reference = fs::read_to_string(cargo::root().join(REFERENCE))?;
    let reference = update_reference(&reference, &serde_json::from_str(&schema)?)?;
    Ok([(SCHEMA, schema), (REFERENCE, reference)])
}

pub(crate) fn write() -> Result<()> {
    for (path, text) in generate()? {
        fs::write(cargo::root().join(path), text)?;
    }
    Ok(())
}

pub(crate) fn check() -> Result<()> {
    for (path, text) in generate()? {
        let stored = fs::read_to_string(cargo::root().join(path))?;
        ensure!(text.lines().eq(stored.lines()), "{path} is out of date; run `cargo xtask schema`");
    }
    Ok(())
}

fn update_reference(reference: &str, schema: &Value) -> Result<String> {
    let definitions = &schema["definitions"];
    let mut slot = None;
    let mut table = &Value::Null;
    let mut follows_stage_heading = false;
    let mut blocks = Vec::new();
    for block in reference.replace("\r\n", "\n").trim_end().split("\n\n") {
        let mut text = block.to_owned();
        if let Some(heading) = block.strip_prefix("## ") {
            slot = SLOTS.iter().find(|(title, _)| *title == heading).map(|(_, key)| key);
            table = match heading {
                "Driven values" => &definitions["driven"],
                "Blends" => &definitions["blend"],
                "Cameras" => &definitions["camera"],
                _ => &Value::Null,
            };
        } else if let Some(name) = block.strip_prefix("### ").map(|name| name.trim_matches('`')) {
            table = match slot {
                Some(slot) => &definitions[format!("{slot}.{name}")],
                None => &definitions["camera"]["properties"][name],
            };
        } else if follows_stage_heading {
            text =
                stage_summary(table).with_context(|| format!("no stage has the text: {block}"))?;
        } else if block.starts_with("| Key |") {
            text = block.lines().map(|row| update_row(row, table)).collect::<Vec<_>>().join("\n");
        }
        follows_stage_heading = slot.is_some() && block.starts_with("### ");
        blocks.push(text);
    }
    Ok(blocks.join("\n\n") + "\n")
}

/// A description on one line.
fn description(item: &Value) -> Option<String> {
    Some(item["description"].as_str()?.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// A stage's description, without the "`kind`: " that it starts with.
fn stage_summary(stage: &Value) -> Option<String> {
    let description = description(stage)?;
    let mut letters = description.split_once(": ")?.1.chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

/// Replaces the last cell of a row whose first cell is one of the table's keys.
fn update_row(row: &str, table: &Value) -> String {
    let updated = || {
        let mut cells = row.strip_prefix("| ")?.split(" | ");
        let (key, default) = (cells.next()?, cells.next()?);
        let meaning = description(&table["properties"][key.trim_matches('`')])?;
        Some(format!("| {key} | {default} | {meaning} |"))
    };
    updated().unwrap_or_else(|| row.to_owned())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn descriptions_are_replaced_and_the_rest_is_kept() {
        let schema = json!({"definitions": {"aim.fixed": {
            "description": "`fixed`: faces one\nway.",
            "properties": {"yaw_deg": {"description": "The yaw."}},
        }}});
        let page = |summary, meaning| {
            let table = format!("| Key | Default | Meaning |\n| `yaw_deg` | `0` | {meaning} |");
            format!("## Aim\n\nIntro.\n\n### `fixed`\n\n{summary}\n\nA note.\n\n{table}\n")
        };
        let updated = update_reference(&page("Old.", "Old."), &schema).unwrap();
        assert_eq!(updated, page("Faces one way.", "The yaw."));
        assert!(update_reference(&page("Old.", "Old.").replace("fixed", "gone"), &schema).is_err());
    }
}
