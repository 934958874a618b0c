//! Finds the driven values in a table of a rig file.
//!
//! A stage's fields are plain numbers, so serde refuses a table in their place. Each table that it
//! refuses is replaced by a number, and the stage is read again. If it accepts that number, the table
//! was a driven value. So a custom stage can also have tables of its own, with any keys.

use serde::Deserialize;
use toml::de::DeValue;

use super::tables::{INPUT_KEYS, entries};
use crate::file::FileError;
use crate::file::strict::{self, DecodeError, TomlDeserializer, Value};
use crate::stages::check::Settings;
use crate::stages::{Driven, Drives};

/// The most driven values in one table. The table is read again for each.
const MAX_DRIVEN: usize = 256;

/// A driven value that was taken out of a table.
pub(super) struct Found {
    key: String,
    /// Its index among the numbers of that key, or `None` if it is the only one.
    place: Option<usize>,
    offset: usize,
    driven: Driven,
}

/// Reads `table` with `read`, after replacing each driven value in it by a number.
pub(super) fn read_table<'i, T>(
    text: &str,
    table: &mut Value<'i>,
    read: impl Fn(TomlDeserializer<'i>) -> Result<T, DecodeError>,
) -> Result<(T, Vec<Found>), FileError> {
    let mut found = Vec::new();
    let mut result = read(TomlDeserializer(table.clone()));
    loop {
        let error = match result {
            Ok(settings) => break Ok((settings, place_each(found, table))),
            Err(error) => error,
        };
        let Some((key, value)) = error.offset.and_then(|offset| refused_table(table, offset))
        else {
            break Err(error.in_text(text));
        };
        let offset = value.span().start;
        let written = std::mem::replace(value.get_mut(), placeholder()?);
        let written = Value::new(value.span(), written);
        result = read(TomlDeserializer(table.clone()));
        if result.as_ref().is_err_and(|error| error.offset == Some(offset)) {
            break Err(not_a_number(error.in_text(text), &written));
        }
        if found.len() == MAX_DRIVEN {
            let reason = format!("one table may have at most {MAX_DRIVEN} driven values");
            break Err(FileError::at(text, offset, reason));
        }
        let driven = Driven::deserialize(TomlDeserializer(written))
            .map_err(|error| error.or_at(offset).in_text(text))?;
        found.push(Found { key, place: None, offset, driven });
    }
}

/// Connects the values that [`read_table`] found to the settings that it read.
pub(super) fn connect(
    text: &str,
    found: Vec<Found>,
    settings: &mut (impl Settings + ?Sized),
) -> Result<Drives, FileError> {
    let mut drives = Drives::default();
    for Found { key, place, offset, driven } in found {
        drives
            .add(settings, &key, place, driven)
            .map_err(|reason| FileError::at(text, offset, format!("`{key}` {reason}")))?;
    }
    Ok(drives)
}

/// A number that any numeric type accepts.
fn placeholder() -> Result<DeValue<'static>, FileError> {
    let document = strict::parse("number = 1")?;
    Ok(entries(&document)[0].2.get_ref().clone())
}

/// Adds advice to the error for a driven value where something other than a number belongs.
fn not_a_number(mut error: FileError, written: &Value<'_>) -> FileError {
    if INPUT_KEYS.iter().any(|key| written.get_ref().get(*key).is_some()) {
        error.message += "; only a number can be driven, alone or as one item of a list";
    }
    error
}

/// The table that starts at `offset`, with the key of `settings` that holds it.
fn refused_table<'a, 'i>(
    settings: &'a mut Value<'i>,
    offset: usize,
) -> Option<(String, &'a mut Value<'i>)> {
    fn search<'a, 'i>(value: &'a mut Value<'i>, offset: usize) -> Option<&'a mut Value<'i>> {
        if value.span().start == offset && value.get_ref().is_table() {
            return Some(value);
        }
        match value.get_mut() {
            DeValue::Array(items) => items.iter_mut().find_map(|item| search(item, offset)),
            DeValue::Table(table) => table.iter_mut().find_map(|(_, item)| search(item, offset)),
            _ => None,
        }
    }
    let DeValue::Table(settings) = settings.get_mut() else { return None };
    settings
        .iter_mut()
        .find_map(|(key, value)| Some((key.get_ref().to_string(), search(value, offset)?)))
}

/// Sets each value's place, now that all the numbers of its key are in `table`.
fn place_each(mut found: Vec<Found>, table: &Value<'_>) -> Vec<Found> {
    fn offsets_of_numbers(value: &Value<'_>) -> Vec<usize> {
        match value.get_ref() {
            DeValue::Integer(_) | DeValue::Float(_) => vec![value.span().start],
            DeValue::Array(items) => items.iter().flat_map(offsets_of_numbers).collect(),
            _ => entries(value).into_iter().flat_map(|entry| offsets_of_numbers(entry.2)).collect(),
        }
    }
    for Found { key, place, offset, .. } in &mut found {
        let offsets = table.get_ref().get(key.as_str()).map(offsets_of_numbers).unwrap_or_default();
        *place = offsets.iter().position(|other| other == offset).filter(|_| offsets.len() > 1);
    }
    found
}
