//! Reads the settings so that a mistake costs only the value that it is in.
//!
//! There are two passes. The first hides each line that is not valid TOML behind a placeholder
//! comment, until the text parses. The second tests the parsed tree against [`Settings`]: where a
//! table or list is rejected, it tests each child separately, and drops only those that fail.

use std::path::Path;

use sightline_camera::file::from_toml;
use toml::{Table, Value};
use toml_edit::Document;

use super::key_path::{self, Segment, child};
use super::{Settings, VERSION};

/// Each attempt parses the text again, so this bounds the time spent on a file of something else.
const MAX_PARSE_ATTEMPTS: usize = 200;
/// Far more than any settings file holds.
const MAX_SETTINGS_BYTES: u64 = 1 << 20;

/// Whether the file is meant as settings: it is TOML, and most of its top-level keys are those of
/// [`Settings`]. `version` does not count, because every kind of file has one.
pub(crate) fn is_settings_file(path: &Path) -> bool {
    if !path.metadata().is_ok_and(|file| file.len() <= MAX_SETTINGS_BYTES) {
        return false;
    }
    let text = sightline_sim::text::read(path).unwrap_or_default();
    let mut table: Table = toml::from_str(&text).unwrap_or_default();
    table.remove("version");
    let known = Table::try_from(Settings::default()).unwrap_or_default();
    let known_count = table.keys().filter(|key| known.contains_key(*key)).count();
    2 * known_count > table.len()
}

/// Why no part of a file can be used.
#[derive(Debug)]
pub(super) enum ReadError {
    NewerVersion,
    Damaged(String),
}

/// A parsed settings file, with what is needed to edit it.
pub(super) struct SettingsFile {
    pub(super) settings: Settings,
    /// The line number and the cause of each mistake, in the order of the file.
    pub(super) warnings: Vec<(usize, String)>,
    /// The text, with a [`placeholder`] for each of `hidden_lines`.
    pub(super) document: Document<String>,
    pub(super) hidden_lines: Vec<String>,
    /// The paths of the values that were dropped.
    pub(super) rejected: Vec<Vec<Segment>>,
}

/// The comment that replaces a hidden line. U+E000 is a private-use character, which nobody types.
pub(super) fn placeholder(index: usize) -> String {
    format!("#\u{E000}{index}\u{E000}")
}

impl SettingsFile {
    /// `text` must have LF line endings.
    pub(super) fn parse(text: &str) -> Result<Self, ReadError> {
        let mut file = Self::parse_syntax(text)?;
        let tree: Value = toml::from_str(file.document.raw())
            .map_err(|error| ReadError::Damaged(error.message().to_owned()))?;
        let version = tree.get("version").and_then(|value| value.clone().try_into::<f64>().ok());
        if version.is_some_and(|version| version > VERSION as f64) {
            return Err(ReadError::NewerVersion);
        }
        if let Some(valid) = file.keep_valid(&[], tree, &|root| root) {
            file.settings = deserialize(&valid).map_err(ReadError::Damaged)?;
        }
        file.warnings.sort();
        Ok(file)
    }

    /// The first pass.
    fn parse_syntax(text: &str) -> Result<Self, ReadError> {
        let mut lines: Vec<_> = text.split('\n').map(str::to_owned).collect();
        let mut hidden_lines = Vec::new();
        let mut warnings = Vec::new();
        let mut attempts = 0;
        loop {
            let text = lines.join("\n");
            let error = match Document::parse(text.clone()) {
                Ok(document) => {
                    let settings = Settings::default();
                    return Ok(Self {
                        settings,
                        warnings,
                        document,
                        hidden_lines,
                        rejected: vec![],
                    });
                }
                Err(error) => error,
            };
            let error_line = line_number(&text, error.span().map_or(0, |span| span.start));
            // `from_toml` explains more causes, such as a non-breaking space.
            let cause =
                from_toml::<Table>(&text).err().map_or(error.message().into(), |it| it.message);
            let damaged = || ReadError::Damaged(format!("line {error_line}: {cause}"));

            // An unclosed bracket is reported on a later line, so search back for the statement's
            // first line: the last one before which the text parses.
            let mut start = error_line - 1;
            loop {
                attempts += 1;
                if attempts > MAX_PARSE_ATTEMPTS {
                    return Err(damaged());
                }
                if Document::parse(lines[..start].join("\n")).is_ok() {
                    break;
                }
                start -= 1;
            }
            // Without their header, a table's keys would be read into the table before it.
            if lines[start].trim_start().starts_with('[') {
                return Err(damaged());
            }
            let line = std::mem::replace(&mut lines[start], placeholder(hidden_lines.len()));
            let quoted: String = line.trim().chars().take(60).collect();
            warnings.push((start + 1, format!("`{quoted}` is ignored: {cause}")));
            hidden_lines.push(line);
        }
    }

    /// The second pass. Returns the valid part of the `value` at `path`. `embed` wraps a value in
    /// the tables and lists that lead to `path`, which makes a whole file to test.
    fn keep_valid(
        &mut self,
        path: &[Segment],
        value: Value,
        embed: &dyn Fn(Value) -> Value,
    ) -> Option<Value> {
        let Err(cause) = deserialize(&embed(value.clone())) else { return Some(value) };
        let accepts = |value: Value| deserialize(&embed(value)).is_ok();
        match value {
            Value::Table(table) if accepts(Table::new().into()) => {
                let mut kept = Table::new();
                for (key, value) in table {
                    let embed_key = |value| embed(Table::from_iter([(key.clone(), value)]).into());
                    let path = child(path, key.as_str().into());
                    if let Some(value) = self.keep_valid(&path, value, &embed_key) {
                        kept.insert(key, value);
                    }
                }
                Some(kept.into())
            }
            Value::Array(items) if accepts(Value::Array(Vec::new())) => {
                let mut kept = Vec::new();
                for (index, item) in items.into_iter().enumerate() {
                    let embed_item = |item| embed(Value::Array([&kept[..], &[item]].concat()));
                    let path = child(path, Segment::Index(index));
                    // An empty table in place of a dropped player keeps the others' numbers.
                    let empty = Value::from(Table::new());
                    let item = self.keep_valid(&path, item, &embed_item).or_else(|| {
                        deserialize(&embed_item(empty.clone())).is_ok().then_some(empty)
                    });
                    kept.extend(item);
                }
                Some(Value::Array(kept))
            }
            _ => {
                self.reject(path, &cause);
                None
            }
        }
    }

    fn reject(&mut self, path: &[Segment], cause: &str) {
        let span = key_path::find(self.document.as_item(), path).and_then(|item| item.span());
        let line = line_number(self.document.raw(), span.map_or(0, |span| span.start));
        self.warnings.push((line, format!("`{}` is ignored: {cause}", key_path::display(path))));
        self.rejected.push(path.to_vec());
    }
}

fn deserialize(tree: &Value) -> Result<Settings, String> {
    // Going through text gives the same rules and suggestions as in every other TOML file.
    let text = toml::to_string(tree).map_err(|error| error.to_string())?;
    let settings: Settings = from_toml(&text).map_err(|error| error.message)?;
    settings.validate()?;
    Ok(settings)
}

/// The line, from 1, that holds the byte at `offset`.
fn line_number(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}
