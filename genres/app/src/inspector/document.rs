//! Edits a rig's TOML one value at a time, keeping its comments and layout.

use serde_json::Value as Json;
use toml_edit::{DocumentMut, InlineTable, Item, Value};

use crate::settings::key_path::{self, Segment};

/// The keys that a camera does not inherit through `extends`.
const NOT_INHERITED: [&str; 4] = ["priority", "enabled", "when", "zone"];
/// The rig's reader refuses a longer `extends` chain, or a cycle.
const MAX_ANCESTORS: usize = 16;

pub(super) struct Document {
    toml: DocumentMut,
}

impl Document {
    pub(super) fn parse(text: &str) -> Result<Self, toml_edit::TomlError> {
        Ok(Self { toml: text.parse()? })
    }

    pub(super) fn text(&self) -> String {
        self.toml.to_string()
    }

    /// The whole rig as plain data, with each camera's inherited values filled in.
    pub(super) fn effective(&self) -> Json {
        let mut rig: Json = toml::from_str(&self.toml.to_string()).unwrap_or_default();
        let written = rig["cameras"].clone();
        for (name, camera) in rig["cameras"].as_object_mut().into_iter().flatten() {
            for ancestor in self.ancestry(name).skip(1) {
                let mut base = written[ancestor].clone();
                if let Some(keys) = base.as_object_mut() {
                    keys.retain(|key, _| !NOT_INHERITED.contains(&key.as_str()));
                }
                inherit(camera, &base);
            }
        }
        rig
    }

    /// Whether the file sets the value at `path`, which is then neither inherited nor a default.
    pub(super) fn has(&self, path: &[Segment]) -> bool {
        key_path::find(self.toml.as_item(), path).is_some()
    }

    /// Sets a value, or removes it if `value` is `None`. The comments around a changed value stay.
    pub(super) fn set(&mut self, path: &[Segment], value: Option<Value>) {
        self.copy_inherited_list(path);
        let Some((last, parents)) = path.split_last() else { return };
        let Some(parent) = parents.iter().try_fold(self.toml.as_item_mut(), enter) else { return };
        match (last, value) {
            (Segment::Key(key), None) => {
                if let Some(table) = parent.as_table_like_mut() {
                    table.remove(key);
                }
            }
            (Segment::Key(key), Some(value)) if parent.get(key).is_none() => {
                insert(parent, key, value)
            }
            (_, Some(mut value)) => {
                let Some(place) = enter(parent, last) else { return };
                if let Some(whole) = value.as_integer().filter(|_| place.is_float()) {
                    value = (whole as f64).into();
                }
                if let Some(old) = place.as_value() {
                    *value.decor_mut() = old.decor().clone();
                }
                *place = Item::Value(value);
            }
            (Segment::Index(_), None) => {}
        }
    }

    /// A list is inherited as a whole, so a camera needs its own copy before one item can change.
    fn copy_inherited_list(&mut self, path: &[Segment]) {
        let [Segment::Key(cameras), Segment::Key(name), Segment::Key(key), Segment::Index(_), ..] =
            path
        else {
            return;
        };
        if cameras != "cameras" || self.has(&path[..3]) {
            return;
        }
        let written = |camera: &str| self.toml.get(cameras)?.get(camera)?.get(key).cloned();
        let inherited = self.ancestry(name).find_map(written).and_then(|it| it.into_value().ok());
        if let Some(mut list) = inherited {
            list.decor_mut().clear();
            self.set(&path[..3], Some(list));
        }
    }

    /// A camera's name, then the names of its ancestors.
    fn ancestry<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let parent = |name: &&str| self.toml.get("cameras")?.get(name)?.get("extends")?.as_str();
        std::iter::successors(Some(name), parent).take(MAX_ANCESTORS + 1)
    }
}

/// The child of `item` at `segment`. A missing table is created.
fn enter<'a>(item: &'a mut Item, segment: &Segment) -> Option<&'a mut Item> {
    match segment {
        Segment::Index(index) => item.get_mut(index),
        Segment::Key(key) => {
            if item.get(key).is_none() {
                insert(item, key, InlineTable::new().into());
            }
            item.as_table_like_mut()?.get_mut(key)
        }
    }
}

fn insert(table: &mut Item, key: &str, value: Value) {
    if let Some(inline) = table.as_inline_table_mut() {
        // The space before the closing brace belongs to the last value, and would precede a comma.
        if let Some((_, last)) = inline.iter_mut().last()
            && last.decor().suffix().and_then(|suffix| suffix.as_str()) == Some(" ")
        {
            last.decor_mut().set_suffix("");
        }
    }
    if let Some(table) = table.as_table_like_mut() {
        table.insert(key, Item::Value(value));
    }
}

/// Merges `base` into `own` key by key, unless they are stages of different kinds.
fn inherit(own: &mut Json, base: &Json) {
    let differs = own.get("kind").is_some_and(|kind| Some(kind) != base.get("kind"));
    let (Some(own), Some(base), false) = (own.as_object_mut(), base.as_object(), differs) else {
        return;
    };
    for (key, value) in base {
        inherit(own.entry(key).or_insert_with(|| value.clone()), value);
    }
}

#[cfg(test)]
mod tests {
    use sightline_camera::Rig;

    use super::*;

    const RIG: &str = r#"# The whole file's comment.
[cameras.near]
follow = "player"   # who
goal = [{ kind = "pivot", height = 1.45 }]

[cameras.near.body]
kind = "orbit"
# Tuned by ear.
distance = 4.0  # metres

[cameras.far]
extends = "near"
"#;

    fn path(text: &str) -> Vec<Segment> {
        text.split('.').map(|part| part.parse().map_or(part.into(), Segment::Index)).collect()
    }

    #[test]
    fn an_edit_changes_its_own_value_and_no_other_byte() {
        let mut document = Document::parse(RIG).unwrap();
        document.set(&path("cameras.near.body.distance"), Some(2.5.into()));
        assert_eq!(document.text(), RIG.replace("4.0", "2.5"));
        document.set(&path("cameras.near.body.distance"), Some(7.into()));
        assert_eq!(document.text(), RIG.replace("4.0", "7.0"));
    }

    #[test]
    fn a_camera_that_extends_another_is_changed_alone() {
        let mut document = Document::parse(RIG).unwrap();
        document.set(&path("cameras.far.body.distance"), Some(9.into()));
        document.set(&path("cameras.far.body.swap_s"), Some(1.into()));
        document.set(&path("cameras.far.goal.0.height"), Some(3.into()));
        let added =
            "body = { distance = 9, swap_s = 1 }\ngoal = [{ kind = \"pivot\", height = 3.0 }]\n";
        assert_eq!(document.text(), RIG.to_owned() + added);
        assert_eq!(document.effective()["cameras"]["far"]["body"]["kind"], "orbit");
        Rig::from_toml(&document.text()).unwrap();

        document.set(&path("cameras.far.body.distance"), None);
        assert_eq!(document.effective()["cameras"]["far"]["body"]["distance"], 4.0);
    }

    #[test]
    fn every_built_in_rig_round_trips() {
        for text in Rig::builtin_names().filter_map(Rig::builtin_toml) {
            assert_eq!(Document::parse(text).unwrap().text(), text);
        }
    }
}
