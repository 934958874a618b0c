//! Edits a rig's TOML one value at a time, keeping its comments and layout.

use serde_json::Value as Json;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use super::stage_list::{StageEdit, replace_value};
use crate::settings::key_path::{self, Segment};

/// The keys that a camera does not inherit through `extends`.
const NOT_INHERITED: [&str; 4] = ["priority", "enabled", "when", "zone"];
/// The rig's reader refuses a longer `extends` chain, or a cycle.
const MAX_ANCESTORS: usize = 16;

/// The keys of a driven value that choose its input.
pub(super) const INPUT_KEYS: [&str; 3] = ["signal", "state", "source"];

/// An edit of one key.
pub(super) enum Change {
    /// A `new` value of null removes the key.
    Value {
        old: Json,
        new: Json,
    },
    Stages(StageEdit),
}

#[derive(Clone)]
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

    pub(super) fn apply(&mut self, path: &[Segment], change: &Change) {
        match change {
            Change::Value { old, new } => self.update(path, old, new),
            Change::Stages(edit) => self.edit_stages(path, *edit),
        }
    }

    /// Writes only the parts of a value that differ, so that the rest keeps its spelling.
    fn update(&mut self, path: &[Segment], old: &Json, new: &Json) {
        let (old_parts, new_parts) = (parts(path, old), parts(path, new));
        let is_same_shape = old_parts.iter().map(|it| &it.0).eq(new_parts.iter().map(|it| &it.0));
        if is_same_shape && !new_parts.is_empty() && new_parts.iter().all(|it| self.has(&it.0)) {
            for ((path, old), (_, new)) in old_parts.into_iter().zip(new_parts) {
                self.update(&path, old, new);
            }
        } else if old != new && old.as_f64().is_none_or(|old| Some(old) != new.as_f64()) {
            self.set(path, to_toml(new));
        }
    }

    fn edit_stages(&mut self, path: &[Segment], edit: StageEdit) {
        let inherited = self.inherited(path);
        if !self.has(path) {
            self.set(path, Some(inherited.clone().unwrap_or(Array::new().into())));
        }
        // A lone stage takes the keys that it lacks from its ancestors, but one in a list does not.
        if let [_, Segment::Key(camera), Segment::Key(slot)] = path
            && let Json::Object(keys) = &self.effective()["cameras"][camera][slot]
            && matches!(edit, StageEdit::Add(_))
        {
            for (key, value) in keys {
                let path = key_path::child(path, key.as_str().into());
                if !self.has(&path) {
                    self.set(&path, to_toml(value));
                }
            }
        }
        let Some(slot) = path.iter().try_fold(self.toml.as_item_mut(), enter) else { return };
        let was_value = slot.is_value();
        edit.apply(slot);
        let is_empty = slot.get(0).is_none() && !slot.is_table_like();
        let respelt = slot.as_value().filter(|_| !was_value).cloned();
        if is_empty || respelt.is_some() {
            // An empty list hides the inherited stages.
            let empty = inherited.map(|_| Array::new().into());
            self.set(path, None);
            self.set(path, respelt.filter(|_| !is_empty).or(empty));
        }
    }

    /// Sets a value, or removes it if `value` is `None`. The comments around a changed value stay.
    fn set(&mut self, path: &[Segment], value: Option<Value>) {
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
                replace_value(place, value);
            }
            (Segment::Index(_), None) => {}
        }
    }

    /// A list is inherited as a whole, so a camera needs its own copy before one item can change.
    fn copy_inherited_list(&mut self, path: &[Segment]) {
        if let [_, _, _, Segment::Index(_), ..] = path
            && !self.has(&path[..3])
            && let Some(list) = self.inherited(&path[..3])
        {
            self.set(&path[..3], Some(list));
        }
    }

    /// For a camera's key, its value in the nearest ancestor that has it.
    fn inherited(&self, path: &[Segment]) -> Option<Value> {
        let [Segment::Key(cameras), Segment::Key(name), Segment::Key(key)] = path else {
            return None;
        };
        let written = |camera: &str| self.toml.get(cameras)?.get(camera)?.get(key).cloned();
        let mut value = self.ancestry(name).skip(1).find_map(written)?.into_value().ok()?;
        value.decor_mut().clear();
        if let Some(table) = value.as_inline_table_mut() {
            table.set_dotted(false);
        }
        Some(value)
    }

    /// A camera's name, then the names of its ancestors.
    fn ancestry<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let parent = |name: &&str| self.toml.get("cameras")?.get(name)?.get("extends")?.as_str();
        std::iter::successors(Some(name), parent).take(MAX_ANCESTORS + 1)
    }
}

/// The items of a list or the values of a table at `path`, each with its own path.
fn parts<'a>(path: &[Segment], value: &'a Json) -> Vec<(Vec<Segment>, &'a Json)> {
    let items = (0..).map(Segment::Index).zip(value.as_array().into_iter().flatten());
    let keys = value.as_object().into_iter().flatten().map(|(key, it)| (key.as_str().into(), it));
    items.chain(keys).map(|(segment, part)| (key_path::child(path, segment), part)).collect()
}

/// Whole numbers are written with no decimal point, and a driven value with its input first.
fn to_toml(value: &Json) -> Option<Value> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(on) => (*on).into(),
        Json::Number(number) => match number.as_f64()? {
            whole if whole.fract() == 0.0 && whole.abs() < 1e15 => (whole as i64).into(),
            number => number.into(),
        },
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().filter_map(to_toml).collect(),
        Json::Object(keys) => {
            let (inputs, others): (Vec<_>, Vec<_>) =
                keys.iter().partition(|(key, _)| INPUT_KEYS.contains(&key.as_str()));
            let keys = inputs.into_iter().chain(others);
            keys.filter_map(|(key, value)| Some((key, to_toml(value)?))).collect()
        }
    })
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

/// Merges `base` into `own` key by key, unless they are stages of different kinds, or driven values
/// that each name an input.
fn inherit(own: &mut Json, base: &Json) {
    let has_input = |table: &Json| INPUT_KEYS.iter().any(|key| table.get(key).is_some());
    let differs = own.get("kind").is_some_and(|kind| Some(kind) != base.get("kind"))
        || (base.get("kind").is_none() && has_input(own) && has_input(base));
    let (Some(own), Some(base), false) = (own.as_object_mut(), base.as_object(), differs) else {
        return;
    };
    for (key, value) in base {
        inherit(own.entry(key).or_insert_with(|| value.clone()), value);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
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

    fn edited(text: &str, slot: &str, edits: &[StageEdit]) -> String {
        let mut document = Document::parse(text).unwrap();
        for edit in edits {
            document.apply(&path(slot), &Change::Stages(*edit));
        }
        Rig::from_toml(&document.text()).unwrap_or_else(|error| panic!("{error}"));
        document.text()
    }

    #[test]
    fn a_stage_keeps_its_comments_as_it_moves() {
        const ADD: StageEdit = StageEdit::Add("dip");
        const SWAP: StageEdit = StageEdit::SwapWithNext(0);
        let inline = [
            "effects = [ # all",
            "\n  # above\n  { kind = 'shake' }, # hits",
            "\n  { kind = 'bob' }, # steps",
            "\n  { kind = \"dip\" },",
            "\n]\n[cameras.a]\n",
        ];
        let tables = [
            "[cameras.a]\n",
            "\n# hits\n[[effects]]\nkind = 'shake'\n[effects.max_deg]\nsignal = 'fear'\n",
            "\n# steps\n[[effects]]\nkind = 'bob'\n",
            "\n[[effects]]\nkind = \"dip\"\n",
            "\n[cameras.b]\n",
        ];
        for [start, first, second, added, end] in [inline, tables] {
            let text = [start, first, second, end].concat();
            assert_eq!(edited(&text, "effects", &[SWAP]), [start, second, first, end].concat());
            assert_eq!(
                edited(&text, "effects", &[ADD]),
                [start, first, second, added, end].concat()
            );
            assert_eq!(
                edited(&text, "effects", &[StageEdit::Remove(0)]),
                [start, second, end].concat()
            );
        }
    }

    #[test]
    fn stages_are_edited_however_the_slot_is_written_or_inherited() {
        for written in [
            "goal = { kind = 'pivot', height = 2 }",
            "goal = [{ kind = 'pivot', height = 2 }]",
            "goal.kind = 'pivot'\ngoal.height = 2",
            "[cameras.a.goal]\nkind = 'pivot'\nheight = 2",
            "[[cameras.a.goal]]\nkind = 'pivot'\nheight = 2",
        ] {
            let text =
                format!("[cameras.a]\nfollow = 'player'\n{written}\n[cameras.b]\nextends = 'a'\n");
            for (camera, other) in [("a", None), ("b", Some("a"))] {
                let goal = |edits: &[StageEdit]| {
                    let text = edited(&text, &format!("cameras.{camera}.goal"), edits);
                    let cameras = Document::parse(&text).unwrap().effective()["cameras"].take();
                    assert!(
                        other.is_none_or(|it| cameras[it].to_string().contains("pivot")),
                        "{text}"
                    );
                    cameras[camera]["goal"].clone()
                };
                let both = json!([{ "kind": "stance" }, { "kind": "pivot", "height": 2 }]);
                assert_eq!(goal(&[StageEdit::Add("stance"), StageEdit::SwapWithNext(0)]), both);
                assert_eq!(goal(&[StageEdit::Replace("stance")]), both[0]);
                assert_eq!(goal(&[StageEdit::Remove(0)]), other.map_or(Json::Null, |_| json!([])));
            }
        }
    }

    #[test]
    fn a_curve_is_written_whole_once_and_then_point_by_point() {
        let mut document = Document::parse(RIG).unwrap();
        let mut change = |old: &Json, new: &Json| {
            let change = Change::Value { old: old.clone(), new: new.clone() };
            document.apply(&path("cameras.near.body.distance"), &change);
            document.text()
        };
        let driven = |top: f64| json!({ "curve": [[0, 4], [9, top]], "source": "speed" });
        let written = |top| {
            RIG.replace("4.0", &format!(r#"{{ source = "speed", curve = [[0, 4], [9, {top}]] }}"#))
        };
        assert_eq!(change(&json!(4.0), &driven(4.0)), written("4"));
        assert_eq!(change(&driven(4.0), &driven(6.5)), written("6.5"));
    }

    #[test]
    fn every_built_in_rig_round_trips() {
        for text in Rig::builtin_names().filter_map(Rig::builtin_toml) {
            assert_eq!(Document::parse(text).unwrap().text(), text);
        }
    }
}
