//! Converts between a path of keys and list indices, and a byte offset in the text.
//!
//! These functions parse the text again, so they are called only to report an error.

use std::fmt;

use toml::de::DeValue;

use super::strict::{self, Value};
use super::{FileError, without_bom};

impl FileError {
    /// An error in the value that `path` leads to, in JSON or TOML `text`. Each part of the path
    /// is a key or a list index, as in `["events", "3", "warp"]`. If the path cannot be followed
    /// to its end, the error is placed at the last part that exists.
    pub fn at_path(text: &str, path: &[impl AsRef<str>], message: impl fmt::Display) -> Self {
        let text = without_bom(text);
        let path: Vec<&str> = path.iter().map(AsRef::as_ref).collect();
        Self::at(text, offset_of(text, &path), message)
    }

    /// The keys and list indices that lead to this error in `toml`, the text that it came from.
    /// With [`Self::at_path`], this maps an error in generated TOML back to the user's own file.
    pub fn path_in(&self, toml: &str) -> Vec<String> {
        path_at(without_bom(toml), self.offset)
    }
}

/// Where the value at `path` is written, or else the last part of the path that exists.
fn offset_of(text: &str, path: &[&str]) -> usize {
    #[cfg(feature = "json")]
    if super::syntax::is_json(text) {
        return json::offset_of(text, path);
    }
    let Ok(root) = strict::parse(text) else { return 0 };
    let mut value = &root;
    let mut offset = 0;
    for part in path {
        let Some(child) = children(value).into_iter().find(|child| child.name == *part) else {
            break;
        };
        value = child.value;
        offset = child.offset;
    }
    offset
}

/// The path of the innermost key or value that starts at `offset` in TOML `text`.
fn path_at(text: &str, offset: usize) -> Vec<String> {
    fn search(value: &Value<'_>, offset: usize) -> Option<Vec<String>> {
        children(value).into_iter().find_map(|child| {
            let starts_here = child.offset == offset || child.value.span().start == offset;
            let mut path = search(child.value, offset).or(starts_here.then(Vec::new))?;
            path.insert(0, child.name);
            Some(path)
        })
    }
    strict::parse(text).ok().and_then(|root| search(&root, offset)).unwrap_or_default()
}

/// An entry of a table, or an item of a list.
struct Child<'a, 'i> {
    /// The key, or the index.
    name: String,
    /// Where the key or the item starts.
    offset: usize,
    value: &'a Value<'i>,
}

fn children<'a, 'i>(parent: &'a Value<'i>) -> Vec<Child<'a, 'i>> {
    let child =
        |name: &dyn ToString, offset, value| Child { name: name.to_string(), offset, value };
    match parent.get_ref() {
        DeValue::Table(table) => {
            table.iter().map(|(key, value)| child(key.get_ref(), key.span().start, value)).collect()
        }
        DeValue::Array(items) => {
            let items = items.iter().enumerate();
            items.map(|(index, item)| child(&index, item.span().start, item)).collect()
        }
        _ => Vec::new(),
    }
}

/// serde_json has no spans. But it takes one byte at a time from a reader, so a reader that counts
/// bytes knows where each key and item starts.
#[cfg(feature = "json")]
mod json {
    use std::cell::Cell;
    use std::{fmt, io};

    use serde::Deserialize;
    use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

    pub(super) fn offset_of(text: &str, path: &[&str]) -> usize {
        let consumed = Cell::new(0);
        let found = Cell::new(text.len() - text.trim_start().len());
        let reader = CountingReader { bytes: text.as_bytes(), consumed: &consumed };
        let search = Search { path, consumed: &consumed, found: &found };
        // A syntax error or a value of the wrong shape ends the search where it has got to.
        search.deserialize(&mut serde_json::Deserializer::from_reader(reader)).ok();
        found.get()
    }

    struct CountingReader<'a> {
        bytes: &'a [u8],
        consumed: &'a Cell<usize>,
    }

    impl io::Read for CountingReader<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = self.bytes.read(buffer)?;
            self.consumed.set(self.consumed.get() + count);
            Ok(count)
        }
    }

    /// Follows `path`, and stores the offset of each part that it reaches in `found`.
    #[derive(Clone, Copy)]
    struct Search<'a> {
        path: &'a [&'a str],
        consumed: &'a Cell<usize>,
        found: &'a Cell<usize>,
    }

    impl Search<'_> {
        fn descend(self) -> Self {
            Self { path: &self.path[1..], ..self }
        }
    }

    impl<'de> DeserializeSeed<'de> for Search<'_> {
        type Value = ();

        fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
            if self.path.is_empty() {
                IgnoredAny::deserialize(deserializer).map(drop)
            } else {
                deserializer.deserialize_any(self)
            }
        }
    }

    impl<'de> Visitor<'de> for Search<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object or a list")
        }

        /// Reads the whole object, so that of two equal keys the second is found.
        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
            let start = Cell::new(0);
            let key = || Located {
                seed: std::marker::PhantomData::<String>,
                consumed: self.consumed,
                start: &start,
            };
            while let Some(key) = map.next_key_seed(key())? {
                if key == self.path[0] {
                    self.found.set(start.get());
                    map.next_value_seed(self.descend())?;
                } else {
                    map.next_value::<IgnoredAny>()?;
                }
            }
            Ok(())
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
            if let Ok(index) = self.path[0].parse::<usize>() {
                for _ in 0..index {
                    list.next_element::<IgnoredAny>()?;
                }
                let seed = self.descend();
                list.next_element_seed(Located {
                    seed,
                    consumed: self.consumed,
                    start: self.found,
                })?;
            }
            while list.next_element::<IgnoredAny>()?.is_some() {}
            Ok(())
        }
    }

    /// Stores where a key or an item starts, then reads it with `seed`.
    struct Located<'a, S> {
        seed: S,
        consumed: &'a Cell<usize>,
        start: &'a Cell<usize>,
    }

    impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Located<'_, S> {
        type Value = S::Value;

        fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
            // The parser has already peeked at the first byte.
            self.start.set(self.consumed.get().saturating_sub(1));
            self.seed.deserialize(deserializer)
        }
    }
}
