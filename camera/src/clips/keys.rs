//! What all keyframes share: a time, an easing, their order, and finding the two about an instant.

use serde::de::IntoDeserializer;
use serde::de::value::Error;
use serde::{Deserialize, Serialize};

use super::error::{ClipError, not_negative};
use crate::file::FileError;
use crate::math::Easing;

/// A value at a time. In a file the value's key is `value`, `transform` or `frame`, by its type.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct Key<T> {
    pub(super) time: f64,
    #[serde(flatten)]
    pub(super) holds: T,
    /// The curve of the segment after this key.
    #[serde(default, skip_serializing_if = "Ease::is_linear")]
    pub(super) easing: Ease,
}

/// An easing as a file names it. An unknown name is linear, with a warning.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(untagged, expecting = "the name of an easing")]
pub(super) enum Ease {
    Known(Easing),
    Other(Option<Box<str>>),
}

impl Default for Ease {
    fn default() -> Self {
        Self::Known(Easing::Linear)
    }
}

impl Ease {
    fn is_linear(&self) -> bool {
        *self == Self::default()
    }

    /// Makes it a known one, and gives a warning if it was not.
    fn settle(&mut self) -> Option<String> {
        let Self::Other(name) = self else { return None };
        let name = name.as_deref().unwrap_or("linear").to_lowercase();
        let known: Result<_, Error> = Easing::deserialize(name.into_deserializer());
        *self = Self::Known(known.clone().unwrap_or_default());
        // Serde's complaint lists the names, so a file error can pick the nearest.
        let complaint = FileError::at("", 0, known.err()?).message;
        let hint =
            complaint.split(" Expected").next().unwrap_or_default().replace("variant", "easing");
        Some(format!("{hint} It plays as `linear`"))
    }
}

/// What a key can hold.
pub(super) trait Holds {
    /// What is wrong with it, if anything.
    fn fault(&self) -> Option<String>;
}

/// Checks one track's keys, numbered from 1 as they were written, then sorts them.
pub(super) fn settle<T: Holds>(
    keys: &mut [Key<T>],
    duration_s: f64,
    mut warn: impl FnMut(String),
) -> Result<(), ClipError> {
    if keys.is_empty() {
        return Err(ClipError::new("it is empty; give it a key, or remove it"));
    }
    for (number, key) in (1..).zip(keys.iter_mut()) {
        let place = format_args!("key {number}");
        // Adding nought makes −0 the same time as 0.
        key.time = not_negative("its time", key.time).map_err(|error| error.within(place))? + 0.0;
        let late = || format!("its time, {} s, is past the clip's end at {duration_s} s", key.time);
        if let Some(fault) = (key.time > duration_s).then(late).or_else(|| key.holds.fault()) {
            return Err(ClipError::new(fault).within(place));
        }
        if let Some(warning) = key.easing.settle() {
            warn(format!("{place}: {warning}"));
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

/// The keys on each side of `time`, and the eased weight of the second. The ends hold.
pub(super) fn about<T>(keys: &[Key<T>], time: f64) -> (&T, &T, f64) {
    let (first, last) = (&keys[0], &keys[keys.len() - 1]);
    if time >= last.time {
        return (&last.holds, &last.holds, 0.0);
    }
    if time <= first.time || time.is_nan() {
        return (&first.holds, &first.holds, 0.0);
    }
    // Long clips are baked at an even rate, so the place is guessed, and the search widens from it.
    let guess = ((time - first.time) / (last.time - first.time) * (keys.len() - 1) as f64) as usize;
    let (mut low, mut high, mut reach) =
        (guess.min(keys.len() - 2), guess.min(keys.len() - 2) + 1, 1);
    while keys[low].time > time || keys[high].time <= time {
        (low, high, reach) =
            (low.saturating_sub(reach), (high + reach).min(keys.len() - 1), reach * 4);
    }
    let next = low + keys[low..=high].partition_point(|key| key.time <= time);
    let (from, to) = (&keys[next - 1], &keys[next]);
    let progress = (time - from.time) / (to.time - from.time);
    let weight =
        if let Ease::Known(easing) = from.easing { easing.apply(progress) } else { progress };
    (&from.holds, &to.holds, weight)
}

/// A plain number.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct Number {
    pub(super) value: f64,
}

impl Holds for Number {
    fn fault(&self) -> Option<String> {
        (!self.value.is_finite())
            .then(|| format!("its value is {}, and must be finite", self.value))
    }
}

impl Number {
    pub(super) fn at(keys: &[Key<Self>], time: f64) -> f64 {
        let (from, to, weight) = about(keys, time);
        match to.value - from.value {
            span if span.is_finite() => from.value + span * weight,
            // The two are further apart than the largest number.
            _ => (from.value * (1.0 - weight) + to.value * weight).clamp(f64::MIN, f64::MAX),
        }
    }
}
