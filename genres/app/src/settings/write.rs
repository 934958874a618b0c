//! Writes changed settings into the file's own text.
//!
//! Only the values that this run changed are written. Comments, mistakes, and changes made by
//! another run or in an editor all stay. If a change replaces text that the file would otherwise
//! lose (a rejected value, or a comment), that text is appended to the file as a comment.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use sightline_sim::tick::MAX_PLAYERS;
use toml::Value;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike};

use super::key_path::{self, Segment, child};
use super::read::{SettingsFile, placeholder};
use super::{Player, Settings};

/// A path and its new value. `None` removes the key.
type Change = (Vec<Segment>, Option<Value>);

/// The text of `file`, with every value that differs between `before` and `after` updated.
pub(super) fn apply_changes(
    file: SettingsFile,
    before: &Settings,
    after: &Settings,
) -> Result<String> {
    let mut changes = Vec::new();
    diff(&[], Some(&to_tree(before)?), Some(&to_tree(after)?), &mut changes);

    let mut document = file.document.into_mut();
    let mut editor = Editor { rejected: file.rejected, replaced: String::new() };
    for (path, value) in changes {
        let value = value.map(|value| value.to_string().parse()).transpose()?;
        editor
            .set(&mut document, &path, value)
            .with_context(|| format!("`{}` cannot be set", key_path::display(&path)))?;
    }

    let mut text = document.to_string();
    if !editor.replaced.is_empty() {
        text += "\n# Replaced by a change in the game:\n";
        for line in editor.replaced.lines().filter(|line| !line.is_empty()) {
            text += &format!("# {line}\n");
        }
    }
    for (index, line) in file.hidden_lines.iter().enumerate() {
        text = text.replace(&placeholder(index), line);
    }
    Ok(text)
}

/// Lists all the players, so that two trees can be compared player by player.
fn to_tree(settings: &Settings) -> Result<Value> {
    let mut settings = settings.clone();
    settings.players.resize_with(MAX_PLAYERS, Player::default);
    Ok(Value::try_from(settings)?)
}

/// Compares tables key by key, and players one by one. A list of bindings is one value.
fn diff(
    path: &[Segment],
    before: Option<&Value>,
    after: Option<&Value>,
    changes: &mut Vec<Change>,
) {
    if before == after {
        return;
    }
    let tables = [before, after].into_iter().flatten().filter_map(Value::as_table);
    let keys: BTreeSet<_> = tables.flat_map(toml::Table::keys).collect();
    if !keys.is_empty() {
        for key in keys {
            let [before, after] = [before, after].map(|table| table?.get(key));
            diff(&child(path, key.as_str().into()), before, after, changes);
        }
    } else if path == ["players".into()] {
        for index in 0..MAX_PLAYERS {
            let [before, after] = [before, after].map(|players| players?.get(index));
            diff(&child(path, Segment::Index(index)), before, after, changes);
        }
    } else {
        changes.push((path.to_vec(), after.cloned()));
    }
}

struct Editor {
    rejected: Vec<Vec<Segment>>,
    /// The user's text that the edits have taken out.
    replaced: String,
}

impl Editor {
    fn set(
        &mut self,
        document: &mut DocumentMut,
        path: &[Segment],
        value: Option<toml_edit::Value>,
    ) -> Option<()> {
        if value.is_none() && key_path::find(document.as_item(), path).is_none() {
            return Some(());
        }
        let (Segment::Key(key), parents) = path.split_last()? else { return None };
        let mut parent = document.as_item_mut();
        for depth in 0..parents.len() {
            parent = self.enter(parent, &path[depth], &path[depth + 1])?;
        }
        let table = parent.as_table_like_mut()?;
        let was_rejected = self.rejected.iter().any(|rejected| rejected.starts_with(path));

        match (table.get_mut(key), value) {
            // Replacing in place keeps the comments above and beside the value.
            (Some(Item::Value(old)), Some(mut value)) => {
                *value.decor_mut() = old.decor().clone();
                let old = std::mem::replace(old, value).decorated("", "").to_string();
                if was_rejected || old.contains('#') {
                    self.replaced += &format!("{key} = {old}\n");
                }
            }
            (_, value) => {
                let old = remove(table, key);
                if was_rejected || old.contains('#') {
                    self.replaced += &old;
                }
                if let Some(value) = value {
                    table.insert(key, Item::Value(value));
                }
            }
        }
        Some(())
    }

    /// The child of `parent` at `segment`. If it is missing, or is not the table or list that `next`
    /// needs, an empty one is put there.
    fn enter<'a>(
        &mut self,
        parent: &'a mut Item,
        segment: &Segment,
        next: &Segment,
    ) -> Option<&'a mut Item> {
        match segment {
            Segment::Key(key) => {
                let table = parent.as_table_like_mut()?;
                let needs_list = matches!(next, Segment::Index(_));
                let is_usable = table.get(key).is_some_and(|item| {
                    let is_list = item.is_array() || item.is_array_of_tables();
                    if needs_list { is_list } else { item.is_table_like() }
                });
                if !is_usable {
                    self.replaced += &remove(table, key);
                    let empty =
                        if needs_list { ArrayOfTables::new().into() } else { toml_edit::table() };
                    table.insert(key, empty);
                }
                table.get_mut(key)
            }
            Segment::Index(index) => {
                while parent.get(index).is_none() {
                    match parent {
                        Item::ArrayOfTables(tables) => tables.push(Table::new()),
                        _ => parent.as_array_mut()?.push(InlineTable::new()),
                    }
                }
                let item = parent.get_mut(index)?;
                if !item.is_table_like() {
                    let old = std::mem::replace(item, toml_edit::value(InlineTable::new()));
                    self.replaced += &format!("{old}\n");
                }
                Some(item)
            }
        }
    }
}

/// Removes `key` from `table`, and returns its text, comments included.
fn remove(table: &mut dyn TableLike, key: &str) -> String {
    let mut removed = DocumentMut::new();
    if let Some((key, item)) = table.key(key).cloned().zip(table.remove(key)) {
        removed.insert_formatted(&key, item);
    }
    removed.to_string()
}
