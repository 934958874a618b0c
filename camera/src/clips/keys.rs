//! Keyframes of any value: validation, sorting, and the search for the two around a time.

use std::collections::BTreeSet;

use serde::de::value::StrDeserializer;
use serde::{Deserialize, Serialize};

use super::error::{ClipError, check_non_negative};
use super::unknown_keys::UnknownKeys;
use crate::file::strict::DecodeError;
use crate::math::Easing;

/// A value at a time. In a file the value's key is `value`, `transform` or `frame`, by its type.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct Key<T> {
    pub(super) time: f64,
    #[serde(flatten)]
    pub(super) value: T,
    /// The curve of the segment after this key.
    #[serde(default, skip_serializing_if = "EasingName::is_linear")]
    pub(super) easing: EasingName,
    #[serde(flatten, skip_serializing)]
    pub(super) unknown: UnknownKeys,
}

/// An easing as a file names it. An unknown name is linear, with a warning.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(untagged, expecting = "the name of an easing")]
pub(super) enum EasingName {
    Known(Easing),
    Other(Option<Box<str>>),
}

impl Default for EasingName {
    fn default() -> Self {
        Self::Known(Easing::Linear)
    }
}

impl EasingName {
    fn is_linear(&self) -> bool {
        *self == Self::default()
    }

    /// Resolves a name in any case. An unknown one becomes linear, and a warning is returned.
    fn resolve(&mut self) -> Option<String> {
        let Self::Other(name) = self else { return None };
        let name = name.as_deref().unwrap_or("linear").to_lowercase();
        let known = Easing::deserialize(StrDeserializer::<DecodeError>::new(&name));
        *self = Self::Known(known.as_ref().copied().unwrap_or_default());
        let mut error = known.err()?;
        let hint = match error.unknown_name().and_then(|unknown| unknown.nearest()) {
            Some(nearest) => format!(": did you mean `{nearest}`?"),
            None => ".".into(),
        };
        Some(format!("unknown easing `{name}`{hint} It plays as `linear`"))
    }
}

/// The value of a keyframe.
pub(super) trait KeyValue {
    /// The key that holds it in a file.
    const KEY: &str;

    /// What is wrong with it, if anything.
    fn problem(&self) -> Option<String>;

    /// Returns warnings about unknown keys inside it, and forgets those keys.
    fn take_warnings(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// Checks one track's keys, numbered from 1 as they were written, then sorts them.
pub(super) fn check_and_sort<T: KeyValue>(
    keys: &mut [Key<T>],
    duration_s: f64,
    mut warn: impl FnMut(String),
) -> Result<(), ClipError> {
    if keys.is_empty() {
        return Err(ClipError::new("it is empty; give it a key, or remove it"));
    }
    // A tool that adds a key adds it to every keyframe, so each warning is given once for a track.
    let mut warned = BTreeSet::new();
    for (number, key) in (1..).zip(keys.iter_mut()) {
        let place = format_args!("key {number}");
        // Adding zero turns −0 into 0.
        key.time =
            check_non_negative("its time", key.time).map_err(|error| error.within(place))? + 0.0;
        let late = || format!("its time, {} s, is past the clip's end at {duration_s} s", key.time);
        if let Some(problem) = (key.time > duration_s).then(late).or_else(|| key.value.problem()) {
            return Err(ClipError::new(problem).within(place));
        }
        let mut warnings = key.unknown.take_warnings(&["time", T::KEY, "easing"]);
        warnings.extend(key.value.take_warnings());
        warnings.extend(key.easing.resolve());
        for warning in warnings {
            if warned.insert(warning.clone()) {
                warn(format!("{place}: {warning}"));
            }
        }
    }
    let mut order: Vec<_> = (1..).zip(keys.iter().map(|key| key.time)).collect();
    order.sort_by(|a, b| a.1.total_cmp(&b.1));
    if let Some([(first, time), (second, _)]) = order.array_windows().find(|[a, b]| a.1 == b.1) {
        return Err(ClipError::new(format!(
            "key {second}: it repeats the time of key {first}, {time} s"
        )));
    }
    keys.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(())
}

/// The keys on each side of `time`, and the eased weight of the second. Time is clamped.
pub(super) fn surrounding_keys<T>(keys: &[Key<T>], time: f64) -> (&T, &T, f64) {
    let first = &keys[0];
    let last = &keys[keys.len() - 1];
    if time >= last.time {
        return (&last.value, &last.value, 0.0);
    }
    if time <= first.time || time.is_nan() {
        return (&first.value, &first.value, 0.0);
    }
    // Interpolation search: long clips are baked at an even rate, so guess the index from the time.
    // If the guess is wrong, widen the range exponentially, and finish with a binary search.
    let guess = ((time - first.time) / (last.time - first.time) * (keys.len() - 1) as f64) as usize;
    let mut low = guess.min(keys.len() - 2);
    let mut high = low + 1;
    let mut reach = 1;
    while keys[low].time > time || keys[high].time <= time {
        low = low.saturating_sub(reach);
        high = (high + reach).min(keys.len() - 1);
        reach *= 4;
    }
    let next = low + keys[low..=high].partition_point(|key| key.time <= time);
    let from = &keys[next - 1];
    let to = &keys[next];
    let progress = (time - from.time) / (to.time - from.time);
    let weight =
        if let EasingName::Known(easing) = from.easing { easing.apply(progress) } else { progress };
    (&from.value, &to.value, weight)
}

/// A plain number.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct Number {
    pub(super) value: f64,
}

impl KeyValue for Number {
    const KEY: &str = "value";

    fn problem(&self) -> Option<String> {
        (!self.value.is_finite())
            .then(|| format!("its value is {}, and must be finite", self.value))
    }
}

impl Number {
    pub(super) fn at(keys: &[Key<Self>], time: f64) -> f64 {
        let (from, to, weight) = surrounding_keys(keys, time);
        match to.value - from.value {
            span if span.is_finite() => from.value + span * weight,
            // The difference overflows an `f64`.
            _ => (from.value * (1.0 - weight) + to.value * weight).clamp(f64::MIN, f64::MAX),
        }
    }
}
