//! Parsed TOML as a serde source that refuses a list with too many items.
//!
//! toml's own deserializer reads `[0, 2, 5, 1]` as a vector of three, and drops the rest in silence.

use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::FileError;

/// A TOML value that remembers its place in the text.
pub(crate) type Value<'i> = Spanned<DeValue<'i>>;

/// Deserializes a [`Value`].
pub(crate) struct Strict<'i>(pub(crate) Value<'i>);

/// What is wrong, and the innermost value that it is wrong in.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Misread {
    pub(crate) message: String,
    pub(crate) offset: Option<usize>,
}

impl Misread {
    pub(crate) fn in_text(self, text: &str) -> FileError {
        FileError::at(text, self.offset.unwrap_or(0), self.message)
    }

    fn within(self, offset: usize) -> Self {
        Self { offset: self.offset.or(Some(offset)), ..self }
    }
}

impl de::Error for Misread {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { message: message.to_string(), offset: None }
    }
}

impl From<toml::de::Error> for Misread {
    fn from(error: toml::de::Error) -> Self {
        let offset = error.span().map(|span| span.start);
        Self { message: error.message().trim_end().to_owned(), offset }
    }
}

/// A whole document, as one table.
pub(crate) fn parse(text: &str) -> Result<Value<'_>, FileError> {
    let table = DeTable::parse(text).map_err(|error| Misread::from(error).in_text(text))?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

impl<'i> Deserializer<'i> for Strict<'i> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, Misread> {
        let span = self.0.span();
        let read = match self.0.into_inner() {
            DeValue::Array(items) => {
                let (count, mut items) = (items.len(), Inner(items.into_iter()));
                visitor.visit_seq(&mut items).and_then(|read| match items.0.count() {
                    0 => Ok(read),
                    extra => {
                        Err(de::Error::invalid_length(count, &(count - extra).to_string().as_str()))
                    }
                })
            }
            DeValue::Table(table) => {
                visitor.visit_map(Inner(table.into_iter().flat_map(|(key, value)| {
                    [Spanned::new(key.span(), DeValue::String(key.into_inner())), value]
                })))
            }
            plain => {
                let plain = ValueDeserializer::from(Spanned::new(span.clone(), plain));
                plain.deserialize_any(visitor).map_err(Misread::from)
            }
        };
        read.map_err(|error| error.within(span.start))
    }

    fn deserialize_option<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'i>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Misread> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'i>>(
        self,
        name: &'static str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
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
    ) -> Result<V::Value, Misread> {
        Ok(ValueDeserializer::from(self.0).deserialize_enum(name, variants, visitor)?)
    }

    /// A script that writes every number as a float may write a count as `10.0`.
    fn deserialize_i64<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, Misread> {
        let float = self.0.get_ref().as_float().and_then(|it| it.as_str().parse::<f64>().ok());
        match float.filter(|float| float.fract() == 0.0 && float.abs() < 1e15) {
            Some(whole) => visitor.visit_i64(whole as i64),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_i32<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, Misread> {
        self.deserialize_i64(visitor)
    }

    fn deserialize_u32<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, Misread> {
        self.deserialize_i64(visitor)
    }

    fn deserialize_u64<V: Visitor<'i>>(self, visitor: V) -> Result<V::Value, Misread> {
        self.deserialize_i64(visitor)
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'i>>
        bool i8 i16 i128 u8 u16 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

impl<'i> IntoDeserializer<'i, Misread> for Strict<'i> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A list's items, or a table's keys and values in turn. A fault in one is put at its own place.
struct Inner<I>(I);

impl<'i, I: Iterator<Item = Value<'i>>> SeqAccess<'i> for Inner<I> {
    type Error = Misread;

    fn next_element_seed<S: DeserializeSeed<'i>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misread> {
        let Some(value) = self.0.next() else { return Ok(None) };
        let offset = value.span().start;
        seed.deserialize(Strict(value)).map(Some).map_err(|error| error.within(offset))
    }
}

impl<'i, I: Iterator<Item = Value<'i>>> MapAccess<'i> for Inner<I> {
    type Error = Misread;

    fn next_key_seed<S: DeserializeSeed<'i>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misread> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'i>>(&mut self, seed: S) -> Result<S::Value, Misread> {
        self.next_element_seed(seed)?.ok_or_else(|| de::Error::custom("a key has no value"))
    }
}
