//! A rig's TOML, edited value by value with its comments and layout kept.

use serde_json::Value as Json;
use sightline_camera::file::without_bom;
use toml_edit::{DocumentMut, InlineTable, Item, Value};

/// What a camera does not take from the one that it extends.
const NOT_INHERITED: [&str; 4] = ["priority", "enabled", "when", "zone"];
/// The rig's reader refuses a longer chain, or a circle.
const MOST_ANCESTORS: usize = 16;

/// One step into a table or a list.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

pub(super) struct Document {
    toml: DocumentMut,
    /// The text began with this mark, and ended its lines so. The editing crate keeps neither.
    mark: String,
    line_end: &'static str,
}

impl Document {
    pub(super) fn parse(text: &str) -> Result<Self, toml_edit::TomlError> {
        let body = without_bom(text);
        Ok(Self {
            toml: body.replace("\r\n", "\n").parse()?,
            mark: text[..text.len() - body.len()].to_owned(),
            line_end: if body.contains("\r\n") { "\r\n" } else { "\n" },
        })
    }

    pub(super) fn text(&self) -> String {
        self.mark.clone() + &self.toml.to_string().replace('\n', self.line_end)
    }

    /// The whole rig as plain data, with each camera filled in from those that it extends.
    pub(super) fn effective(&self) -> Json {
        let mut rig: Json = toml::from_str(&self.toml.to_string()).unwrap_or_default();
        let written = rig["cameras"].clone();
        for (name, camera) in rig["cameras"].as_object_mut().into_iter().flatten() {
            for ancestor in self.line_of(name).skip(1) {
                let mut base = written[ancestor].clone();
                base.as_object_mut().into_iter().for_each(|keys| {
                    keys.retain(|key, _| !NOT_INHERITED.contains(&key.as_str()));
                });
                inherit(camera, &base);
            }
        }
        rig
    }

    /// Whether the value at `path` is written there, and not inherited or left to its default.
    pub(super) fn has(&self, path: &[Step]) -> bool {
        self.find(path).is_some()
    }

    /// Writes a value, or with none, takes it out. The comments round it stay.
    pub(super) fn set(&mut self, path: &[Step], value: Option<Value>) {
        self.own_list(path);
        let Some((last, parents)) = path.split_last() else { return };
        let Some(parent) = parents.iter().try_fold(self.toml.as_item_mut(), enter) else { return };
        match (last, value) {
            (Step::Key(key), None) => _ = parent.as_table_like_mut().map(|table| table.remove(key)),
            (Step::Key(key), Some(value)) if parent.get(key).is_none() => {
                insert(parent, key, value)
            }
            (_, Some(mut value)) => {
                let Some(place) = enter(parent, last) else { return };
                if let Some(whole) = value.as_integer().filter(|_| place.is_float()) {
                    value = (whole as f64).into();
                }
                place.as_value().inspect(|old| *value.decor_mut() = old.decor().clone());
                *place = Item::Value(value);
            }
            (Step::Index(_), None) => {}
        }
    }

    /// A list is inherited whole, so a camera that changes part of one needs a copy of its own.
    fn own_list(&mut self, path: &[Step]) {
        let [Step::Key(cameras), Step::Key(name), Step::Key(key), Step::Index(_), ..] = path else {
            return;
        };
        if cameras != "cameras" || self.has(&path[..3]) {
            return;
        }
        let written = |camera: &str| self.toml.get(cameras)?.get(camera)?.get(key).cloned();
        let inherited = self.line_of(name).find_map(written).and_then(|it| it.into_value().ok());
        if let Some(mut list) = inherited {
            list.decor_mut().clear();
            self.set(&path[..3], Some(list));
        }
    }

    /// A camera's name, and then those of the cameras that it extends.
    fn line_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let parent = |name: &&str| self.toml.get("cameras")?.get(name)?.get("extends")?.as_str();
        std::iter::successors(Some(name), parent).take(MOST_ANCESTORS + 1)
    }

    fn find(&self, path: &[Step]) -> Option<&Item> {
        path.iter().try_fold(self.toml.as_item(), |item, step| match step {
            Step::Key(key) => item.get(key),
            Step::Index(index) => item.get(index),
        })
    }
}

/// What `step` leads to. A table that is not there yet is made.
fn enter<'a>(item: &'a mut Item, step: &Step) -> Option<&'a mut Item> {
    match step {
        Step::Index(index) => item.get_mut(index),
        Step::Key(key) => {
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

/// Tables are filled in key by key, unless they are stages of different kinds.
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

    fn path(text: &str) -> Vec<Step> {
        text.split('.').map(|part| part.parse().map_or(part.into(), Step::Index)).collect()
    }

    #[test]
    fn an_edit_changes_its_own_value_and_no_other_byte() {
        for dress in
            [|it: &str| it.to_owned(), |it: &str| format!("\u{feff}{}", it.replace('\n', "\r\n"))]
        {
            let mut document = Document::parse(&dress(RIG)).unwrap();
            document.set(&path("cameras.near.body.distance"), Some(2.5.into()));
            assert_eq!(document.text(), dress(&RIG.replace("4.0", "2.5")));
            document.set(&path("cameras.near.body.distance"), Some(7.into()));
            assert_eq!(document.text(), dress(&RIG.replace("4.0", "7.0")));
        }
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
    fn every_built_in_rig_comes_back_as_it_was() {
        for text in Rig::builtin_names().filter_map(Rig::builtin_toml) {
            assert_eq!(Document::parse(text).unwrap().text(), text);
        }
    }
}
