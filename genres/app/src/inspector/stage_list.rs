//! Adds, removes and reorders the stages of one slot in a TOML document. A comment moves with its stage.

use toml_edit::{Array, ArrayOfTables, InlineTable, Item, RawString, Table, Value};

#[derive(Clone, Copy)]
pub(super) enum StageEdit {
    /// Adds a stage of this kind at the end.
    Add(&'static str),
    /// Makes a stage of this kind the only one.
    Replace(&'static str),
    Remove(usize),
    SwapWithNext(usize),
}

impl StageEdit {
    /// Edits a slot, which holds one stage or a list, in any of TOML's spellings.
    pub(super) fn apply(self, slot: &mut Item) {
        match (self, &mut *slot) {
            (Self::Replace(kind), Item::Table(table)) if !table.is_dotted() => {
                table.clear();
                table.insert("kind", kind.into());
            }
            (Self::Replace(kind), _) => replace_value(slot, new_stage(kind).into()),
            (_, Item::ArrayOfTables(tables)) => self.edit_tables(tables),
            (_, Item::Table(table)) if !table.is_dotted() => {
                *slot = Item::ArrayOfTables([std::mem::take(table)].into_iter().collect());
                self.apply(slot);
            }
            (_, Item::Value(Value::Array(array))) => self.edit_array(array),
            _ => {
                let mut array: Array = slot.clone().into_value().into_iter().collect();
                array.fmt();
                self.edit_array(&mut array);
                replace_value(slot, array.into());
            }
        }
    }

    fn edit_list<T>(self, list: &mut Vec<T>, new: impl FnOnce(InlineTable) -> T) {
        match self {
            Self::Add(kind) | Self::Replace(kind) => list.push(new(new_stage(kind))),
            Self::Remove(index) if index < list.len() => drop(list.remove(index)),
            Self::SwapWithNext(index) if index + 1 < list.len() => list.swap(index, index + 1),
            Self::Remove(_) | Self::SwapWithNext(_) => {}
        }
    }

    fn edit_tables(self, tables: &mut ArrayOfTables) {
        let mut list: Vec<_> = std::mem::take(tables).into_iter().collect();
        let first = list.iter().find_map(Table::position);
        self.edit_list(&mut list, InlineTable::into_table);
        for table in &mut list {
            set_position(table, first);
        }
        tables.extend(list);
    }

    /// toml_edit stores a comment at the end of a line with the item on the next line. So the list is
    /// taken apart into rows that each own their comments, and is put together again.
    fn edit_array(self, array: &mut Array) {
        let mut opening_comment = String::new();
        let mut rows: Vec<Row> = Vec::new();
        for value in array.iter() {
            let (comment, above) = split_line(text(value.decor().prefix()));
            *rows.last_mut().map_or(&mut opening_comment, |row| &mut row.comment) = comment;
            rows.push(Row { above, value: value.clone(), comment: String::new() });
        }
        let mut end = text(Some(array.trailing())).to_owned();
        if let Some(last) = rows.last_mut() {
            end.insert_str(0, text(last.value.decor().suffix()));
            last.value.decor_mut().set_suffix("");
        }
        let (comment, closing) = split_line(&end);
        *rows.last_mut().map_or(&mut opening_comment, |row| &mut row.comment) = comment;

        let indent =
            rows.last().and_then(|row| Some(row.above[row.above.rfind('\n')?..].to_owned()));
        let above = indent.unwrap_or_default();
        self.edit_list(&mut rows, |stage| Row {
            above,
            value: stage.into(),
            comment: String::new(),
        });

        array.clear();
        let mut last_comment = opening_comment;
        for Row { above, mut value, comment } in rows {
            let space = if array.is_empty() { "" } else { " " };
            value.decor_mut().set_prefix(join_line(&last_comment, &above, space));
            array.push_formatted(value);
            last_comment = comment;
        }
        array.set_trailing(join_line(&last_comment, &closing, ""));
    }
}

/// One stage of an inline list.
struct Row {
    /// The line break, comments and indent before it. Empty if it shares a line.
    above: String,
    value: Value,
    /// The comment at the end of its line.
    comment: String,
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// Splits the space between two items at its first line break. With none, both parts are empty.
fn split_line(space: &str) -> (String, String) {
    let (comment, above) = space.find('\n').map_or(("", ""), |at| space.split_at(at));
    (comment.trim_end().to_owned(), above.to_owned())
}

fn join_line(comment: &str, above: &str, on_one_line: &str) -> String {
    match (comment, above) {
        ("", "") => on_one_line.to_owned(),
        (_, "") => format!("{comment}\n"),
        _ => format!("{comment}{above}"),
    }
}

fn new_stage(kind: &str) -> InlineTable {
    [("kind", kind)].into_iter().collect()
}

/// Replaces an item by a value, and keeps the comment after it.
pub(super) fn replace_value(item: &mut Item, mut value: Value) {
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = Item::Value(value);
}

/// Tables are written in order of position, and those with the same one in the order of their list.
fn set_position(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(table) => set_position(table, position),
            Item::ArrayOfTables(all) => all.iter_mut().for_each(|it| set_position(it, position)),
            Item::None | Item::Value(_) => {}
        }
    }
}
