//! What the rig's JSON schema says about each stage and key.

use std::sync::LazyLock;

use serde_json::Value as Json;
use sightline_camera::Rig;

pub(super) static SCHEMA: LazyLock<Json> =
    LazyLock::new(|| serde_json::from_str(Rig::SCHEMA).unwrap_or_default());

/// The schema of one kind of stage. `slot` is the slot's key.
pub(super) fn stage(slot: &str, kind: &str) -> &'static Json {
    &SCHEMA["definitions"][format!("{slot}.{kind}")]
}

/// The kinds of stage that a key holds. There are none unless it is a slot.
pub(super) fn kinds(slot: &str) -> impl Iterator<Item = &'static str> {
    let stages = SCHEMA["definitions"][slot]["anyOf"].as_array().into_iter().flatten();
    stages.filter_map(|stage| resolved(stage)["properties"]["kind"]["const"].as_str())
}

/// What a kind of stage does: the first sentence of its description, which starts with its kind.
pub(super) fn sentence(slot: &str, kind: &str) -> String {
    let description = help(stage(slot, kind));
    let text = description.strip_prefix(&format!("`{kind}`: ")).unwrap_or(&description);
    let mut letters = text.split_inclusive(". ").next().unwrap_or_default().trim_end().chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A description, with its lines joined.
pub(super) fn help(schema: &Json) -> String {
    let description = schema["description"].as_str().unwrap_or_default();
    description.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The definition that `schema` refers to, or else itself.
pub(super) fn resolved(schema: &Json) -> &Json {
    let pointer = schema["$ref"].as_str().and_then(|it| it.strip_prefix('#'));
    pointer.and_then(|pointer| SCHEMA.pointer(pointer)).unwrap_or(schema)
}

/// Whether a key, or an item of its list, may hold the `definition` of this name.
pub(super) fn allows(schema: &Json, definition: &str) -> bool {
    let reference = schema["$ref"].as_str().and_then(|it| it.strip_prefix("#/definitions/"));
    reference == Some(definition)
        || alternatives(schema).chain(schema.get("items")).any(|it| allows(it, definition))
}

/// The allowed names, if the value is an enum.
pub(super) fn choices(schema: &Json) -> Vec<&str> {
    let own = schema["enum"].as_array().into_iter().flatten().chain(schema.get("const"));
    own.filter_map(Json::as_str).chain(alternatives(schema).flat_map(choices)).collect()
}

fn alternatives(schema: &Json) -> impl Iterator<Item = &Json> {
    ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten()
}

#[cfg(test)]
mod tests {
    use sightline_camera::rig::Registry;

    use super::*;

    #[test]
    fn every_stage_can_be_added_and_is_explained_in_one_sentence() {
        for (slot, kind) in Registry::default().kinds() {
            let text = sentence(slot.key(), kind);
            assert!(kinds(slot.key()).any(|own| own == kind), "{kind}");
            assert!(text.starts_with(char::is_uppercase) && text.ends_with('.'), "{kind}: {text}");
            assert!((15..250).contains(&text.len()), "{kind}: {text}");
        }
        assert_eq!(sentence("body", "follow"), "Follows the goal at an offset.");
    }
}
