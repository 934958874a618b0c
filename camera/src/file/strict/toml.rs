//! Deserializes a parsed TOML tree, and places each error at the innermost value that holds it.
//!
//! toml's own deserializer reads `[0, 2, 5, 1]` as a vector of three, and drops the rest without a
//! message.

use serde::Deserialize;
use serde::de::value::{CowStrDeserializer, MapAccessDeserializer};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess,
    Visitor,
};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::{DecodeError, as_whole_number, too_many_items};
use crate::file::syntax::common_mistake;
use crate::file::{FileError, without_bom};

/// A TOML value, with its span in the text.
pub(crate) type Value<'i> = Spanned<DeValue<'i>>;

/// Deserializes a [`Value`].
pub(crate) struct TomlDeserializer<'i>(pub(crate) Value<'i>);

/// Reads TOML into any serde type. A byte order mark is ignored.
///
/// # Errors
///
/// Gives the line of the first error and, for a misspelt key, the nearest valid one.
pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    let text = without_bom(text);
    T::deserialize(TomlDeserializer(parse(text)?)).map_err(|error| error.in_text(text))
}

/// Parses a whole document, as one table.
pub(crate) fn parse(text: &str) -> Result<Value<'_>, FileError> {
    let table = DeTable::parse(text).map_err(|error| syntax_error(text, error))?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

fn syntax_error(text: &str, error: toml::de::Error) -> FileError {
    let offset = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let line_start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    match common_mistake(line) {
        Some((column, message)) => FileError::at(text, line_start + column, message),
        None => DecodeError::from(error).in_text(text),
    }
}

impl<'i> Deserializer<'i> for TomlDeserializer<'i> {
    type Error = DecodeError;

    fn deserialize_any<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        let span = self.0.span();
        let scalar = |value| ValueDeserializer::from(Spanned::new(span.clone(), value));
        let result = match self.0.into_inner() {
            DeValue::Array(items) => {
                let length = items.len();
                let mut items = Children(items.into_iter());
                visitor.visit_seq(&mut items).and_then(|value| match items.0.count() {
                    0 => Ok(value),
                    extra => Err(too_many_items(length, length - extra)),
                })
            }
            DeValue::Table(table) => visitor.visit_map(entries(table)),
            DeValue::String(text) => CowStrDeserializer::new(text).deserialize_any(visitor),
            DeValue::Boolean(value) => visitor.visit_bool(value),
            float @ DeValue::Float(_) => visitor.visit_f64(f64::deserialize(scalar(float))?),
            other => match i64::deserialize(scalar(other.clone())) {
                Ok(integer) => visitor.visit_i64(integer),
                // A date, or an integer that needs a wider type.
                Err(_) => scalar(other).deserialize_any(visitor).map_err(DecodeError::from),
            },
        };
        result.map_err(|error| error.or_at(span.start))
    }

    fn deserialize_option<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'i>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, DecodeError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'i>>(
        self,
        name: &'static str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, DecodeError> {
        let span = self.0.span();
        if is_spanned(name) {
            return visitor.visit_map(SpannedDeserializer::new(self, span));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'i>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, DecodeError> {
        let span = self.0.span();
        let result: Result<V::Value, DecodeError> = match self.0.into_inner() {
            DeValue::String(variant) => visitor.visit_enum(CowStrDeserializer::new(variant)),
            // A variant with a value, as in `{ key = "Space" }`.
            DeValue::Table(table) if table.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(entries(table)))
            }
            other => ValueDeserializer::from(Spanned::new(span.clone(), other))
                .deserialize_enum(name, variants, visitor)
                .map_err(DecodeError::from),
        };
        result.map_err(|error| error.or_at(span.start))
    }

    fn deserialize_i64<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        let float = self.0.get_ref().as_float().and_then(|it| it.as_str().parse::<f64>().ok());
        match float.and_then(as_whole_number) {
            Some(whole) => visitor.visit_i64(whole),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_i32<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        self.deserialize_i64(visitor)
    }

    fn deserialize_u32<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        self.deserialize_i64(visitor)
    }

    fn deserialize_u64<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, DecodeError> {
        self.deserialize_i64(visitor)
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'i>>
        bool i8 i16 i128 u8 u16 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'i> IntoDeserializer<'i, DecodeError> for TomlDeserializer<'i> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A list's items, or a table's keys and values in turn.
struct Children<I>(I);

fn entries<'i>(table: DeTable<'i>) -> Children<impl Iterator<Item = Value<'i>>> {
    Children(table.into_iter().flat_map(|(key, value)| {
        [Spanned::new(key.span(), DeValue::String(key.into_inner())), value]
    }))
}

impl<'i, I: Iterator<Item = Value<'i>>> SeqAccess<'i> for Children<I> {
    type Error = DecodeError;

    fn next_element_seed<S: DeserializeSeed<'i>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, DecodeError> {
        let Some(value) = self.0.next() else { return Ok(None) };
        let offset = value.span().start;
        seed.deserialize(TomlDeserializer(value)).map(Some).map_err(|error| error.or_at(offset))
    }
}

impl<'i, I: Iterator<Item = Value<'i>>> MapAccess<'i> for Children<I> {
    type Error = DecodeError;

    fn next_key_seed<S: DeserializeSeed<'i>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, DecodeError> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'i>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, DecodeError> {
        self.next_element_seed(seed)?.ok_or_else(|| de::Error::custom("a key has no value"))
    }
}
