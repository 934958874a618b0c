//! Operations on parsed TOML, in which every key and value has its position in the text.

use toml::de::DeValue;

use crate::file::strict::Value;

/// Sets of mutually exclusive keys. A table that gives one of a set inherits none of the others.
const EXCLUSIVE_KEYS: [&[&str]; 3] = [
    &["vfov_deg", "hfov_deg", "focal_length_mm", "ortho_height"],
    &["seconds", "speed"],
    &["points", "path"],
];

/// The keys of a driven value that choose its input.
pub(super) const INPUT_KEYS: [&str; 3] = ["signal", "state", "source"];

/// Takes a key out of a table.
pub(super) fn take<'i>(table: &mut Value<'i>, key: &str) -> Option<Value<'i>> {
    match table.get_mut() {
        DeValue::Table(table) => table.remove(key),
        _ => None,
    }
}

/// A table's keys and values, in the order that they were written.
pub(super) fn entries<'a, 'i>(table: &'a Value<'i>) -> Vec<(&'a str, usize, &'a Value<'i>)> {
    let all = table.get_ref().as_table().into_iter().flatten();
    let mut entries: Vec<_> =
        all.map(|(key, value)| (key.get_ref().as_ref(), key.span().start, value)).collect();
    entries.sort_by_key(|(_, offset, _)| *offset);
    entries
}

/// Fills in the keys that `table` lacks from `base`. Nested tables are merged too, unless they are
/// stages of different kinds, or driven values that name their own input. Lists are inherited whole.
pub(super) fn inherit<'i>(table: &mut Value<'i>, base: &Value<'i>) {
    let kind = |of: &Value<'i>| Some(of.get_ref().get("kind")?.get_ref().as_str()?.to_owned());
    if kind(table).is_some_and(|own| Some(own) != kind(base)) {
        return;
    }
    let has_input = |of: &Value<'i>| INPUT_KEYS.iter().any(|key| of.get_ref().get(*key).is_some());
    if kind(base).is_none() && has_input(table) && has_input(base) {
        return;
    }
    let (DeValue::Table(table), DeValue::Table(base)) = (table.get_mut(), base.get_ref()) else {
        return;
    };
    for (key, value) in base {
        let name: &str = key.get_ref();
        let mut exclusive =
            EXCLUSIVE_KEYS.into_iter().filter(|exclusive| exclusive.contains(&name)).flatten();
        let is_replaced =
            exclusive.any(|other| table.contains_key(*other) && !base.contains_key(*other));
        match table.get_mut(name) {
            Some(own) => inherit(own, value),
            None if is_replaced => {}
            None => drop(table.insert(key.clone(), value.clone())),
        }
    }
}

/// The byte offset of `key` in a table or in any nested one, or else of the table itself.
pub(super) fn offset_of(table: &Value<'_>, key: &str) -> usize {
    fn search(value: &Value<'_>, key: &str) -> Option<usize> {
        let items = value.get_ref().as_array().into_iter().flatten();
        let mut within = entries(value).into_iter().map(|(_, _, value)| value).chain(items);
        let here = value.get_ref().get(key).map(|value| value.span().start);
        here.or_else(|| within.find_map(|value| search(value, key)))
    }
    search(table, key).unwrap_or(table.span().start)
}
