//! Wraps serde_json's deserializer, which lets the last of two equal keys win without a message.
//!
//! The JSON is streamed, not parsed into a tree, because a recorded scenario can be very large.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;

use serde::Deserialize;
use serde::de::value::{CowStrDeserializer, StrDeserializer};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess,
    Visitor,
};
use serde_path_to_error::Segment;

use super::{DecodeError, as_whole_number, too_many_items};
use crate::file::syntax::{common_mistake, is_nested_over, json_cause};
use crate::file::{FileError, without_bom};

/// serde_json stops at this depth.
const NESTING_LIMIT: usize = 128;

/// Reads JSON into any serde type whose enums are written as strings. A byte order mark is ignored.
///
/// # Errors
///
/// Gives the line of the first error and, for a misspelt key, the nearest valid one.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    let text = without_bom(text);
    let mut parser = serde_json::Deserializer::from_str(text);
    let mut track = serde_path_to_error::Track::new();
    let tracked = serde_path_to_error::Deserializer::new(&mut parser, &mut track);
    let value = T::deserialize(StrictDeserializer(tracked)).map_err(|error| {
        if !error.is_data() {
            return syntax_error(text, &error);
        }
        // The parser's own position is past the value, perhaps by many lines.
        let path: Vec<String> = track.path().iter().filter_map(path_part).collect();
        FileError::at_path(text, &path, json_cause(&error))
    })?;
    parser.end().map_err(|error| syntax_error(text, &error))?;
    Ok(value)
}

fn path_part(segment: &Segment) -> Option<String> {
    match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } => Some(key.clone()),
        Segment::Enum { .. } | Segment::Unknown => None,
    }
}

fn syntax_error(text: &str, error: &serde_json::Error) -> FileError {
    let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start: usize = earlier_lines.map(str::len).sum();
    let line = text[line_start..].lines().next().unwrap_or_default();
    if let Some((column, message)) = common_mistake(line) {
        return FileError::at(text, line_start + column, message);
    }
    let offset = line_start + error.column().saturating_sub(1);
    let bytes = text.as_bytes();
    let message = match bytes.get(offset) {
        Some(b'/' | b'#') => "JSON has no comments; remove this one, or use TOML".into(),
        Some(b'\'') => "JSON strings and keys need double quotes".into(),
        Some(b'[' | b'{') if is_nested_over(&bytes[..=offset], NESTING_LIMIT - 1) => {
            format!("its nesting is over the limit of {NESTING_LIMIT} levels")
        }
        Some(b'}' | b']') if text[..offset].trim_end().ends_with(',') => {
            "JSON allows no trailing comma; remove the one before this bracket".into()
        }
        _ if error.is_eof() => {
            "the file ends too soon: it is cut off, or a bracket is missing".into()
        }
        _ => json_cause(error),
    };
    FileError::at(text, offset, message)
}

struct StrictDeserializer<D>(D);

macro_rules! deserialize_integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            self.0.deserialize_any(StrictVisitor { visitor, wanted: Wanted::Integer })
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for StrictDeserializer<D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(StrictVisitor { visitor, wanted: Wanted::Any })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_option(StrictVisitor { visitor, wanted: Wanted::Any })
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(StrictVisitor { visitor, wanted: Wanted::Enum })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_ignored_any(visitor)
    }

    deserialize_integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    serde::forward_to_deserialize_any! {
        bool i128 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map struct identifier
    }
}

/// The kind of type that is being read, where that changes how a value is passed to it.
#[derive(PartialEq)]
enum Wanted {
    Any,
    Integer,
    Enum,
}

struct StrictVisitor<V> {
    visitor: V,
    wanted: Wanted,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for StrictVisitor<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<V::Value, E> {
        self.visitor.visit_bool::<DecodeError>(value).map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<V::Value, E> {
        self.visitor.visit_i64::<DecodeError>(value).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<V::Value, E> {
        self.visitor.visit_u64::<DecodeError>(value).map_err(E::custom)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<V::Value, E> {
        match as_whole_number(value).filter(|_| self.wanted == Wanted::Integer) {
            Some(whole) => self.visit_i64(whole),
            None => self.visitor.visit_f64::<DecodeError>(value).map_err(E::custom),
        }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<V::Value, E> {
        match self.wanted {
            Wanted::Enum => self.visitor.visit_enum(StrDeserializer::<DecodeError>::new(value)),
            Wanted::Any | Wanted::Integer => self.visitor.visit_str(value),
        }
        .map_err(E::custom)
    }

    fn visit_unit<E: de::Error>(self) -> Result<V::Value, E> {
        self.visitor.visit_unit::<DecodeError>().map_err(E::custom)
    }

    fn visit_none<E: de::Error>(self) -> Result<V::Value, E> {
        self.visitor.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<V::Value, D::Error> {
        self.visitor.visit_some(StrictDeserializer(deserializer))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        let mut list = StrictList { items, count: 0 };
        let value = self.visitor.visit_seq(&mut list)?;
        let used = list.count;
        while list.next_element::<IgnoredAny>()?.is_some() {}
        if list.count == used { Ok(value) } else { Err(too_many_items(list.count, used)) }
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        self.visitor.visit_map(StrictMap { entries, seen: HashSet::new() })
    }
}

struct StrictSeed<S>(S);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for StrictSeed<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        self.0.deserialize(StrictDeserializer(deserializer))
    }
}

struct StrictList<A> {
    items: A,
    /// How many items have been read.
    count: usize,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for StrictList<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let item = self.items.next_element_seed(StrictSeed(seed))?;
        self.count += usize::from(item.is_some());
        Ok(item)
    }
}

struct StrictMap<'de, A> {
    entries: A,
    seen: HashSet<Cow<'de, str>>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for StrictMap<'de, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.entries.next_key_seed(KeySeed { seed, seen: &mut self.seen })
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.entries.next_value_seed(StrictSeed(seed))
    }
}

/// Refuses a key that is already in `seen`, and otherwise passes it to `seed`.
struct KeySeed<'a, 'de, S> {
    seed: S,
    seen: &'a mut HashSet<Cow<'de, str>>,
}

/// A key that is borrowed from the text, unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for KeySeed<'_, 'de, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        let Key(name) = Key::deserialize(deserializer)?;
        if !self.seen.insert(name.clone()) {
            let message = format!("duplicate key `{name}`; rename or remove one of the two");
            return Err(de::Error::custom(message));
        }
        self.seed
            .deserialize(CowStrDeserializer::<DecodeError>::new(name))
            .map_err(de::Error::custom)
    }
}
