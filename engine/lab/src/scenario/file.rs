//! The top-level keys of a scenario file.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use sightline_camera::cues::{Comfort, SafeArea};

use super::event::{ASPECTS, Block, Bounds, Event, Groups, Paths, Zones};
use super::expect::Expect;
use super::rig::RigSource;
use super::track::{Key, SignalKey};
use super::validate::{Validated, finite, in_range};

pub(super) const VERSION: u32 = 1;
pub(crate) const FRAME_RATES: RangeInclusive<f64> = 0.1..=10_000.0;
/// A little over 24 hours.
const SECONDS: RangeInclusive<f64> = 0.0..=100_000.0;
const FRAME_TIMES_S: RangeInclusive<f64> = 0.0..=3600.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scenario: a table with `rig` and `seconds`")]
pub(crate) struct File {
    #[serde(rename = "version", default, deserialize_with = "version")]
    _version: (),
    /// A comment for the reader. JSON has no other kind.
    #[serde(rename = "description", default)]
    _description: String,
    pub(super) rig: RigSource,
    #[serde(deserialize_with = "seconds")]
    pub(crate) seconds: f64,
    #[serde(default, deserialize_with = "aspect")]
    pub(crate) aspect: Option<f64>,
    #[serde(default, deserialize_with = "frame_times")]
    pub(crate) frame_times: Vec<f64>,
    pub(super) level: Option<String>,
    pub(super) seed: Option<u64>,
    #[serde(default)]
    pub(super) boxes: Vec<Validated<Block>>,
    #[serde(default)]
    pub(super) targets: BTreeMap<String, Vec<Validated<Key>>>,
    #[serde(default)]
    pub(super) signals: BTreeMap<String, Vec<Validated<SignalKey>>>,
    #[serde(default)]
    pub(super) groups: Groups,
    #[serde(default)]
    pub(super) zones: Zones,
    #[serde(default, deserialize_with = "finite")]
    pub(super) bounds: Bounds,
    #[serde(default, deserialize_with = "finite")]
    pub(super) paths: Paths,
    #[serde(default, deserialize_with = "finite")]
    pub(super) comfort: Comfort,
    pub(super) safe_area: Option<Validated<SafeArea>>,
    /// The target whose own up is published as the up vector.
    pub(crate) up_of: Option<String>,
    #[serde(default)]
    pub(crate) events: Vec<Validated<Event>>,
    #[serde(default)]
    pub(crate) expect: Validated<Expect>,
    pub(super) shared_view: Option<Box<File>>,
}

fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match f64::deserialize(deserializer)? {
        version if version == f64::from(VERSION) => Ok(()),
        version => Err(D::Error::custom(format!(
            "this is a version {version} scenario, and this Sightline reads version {VERSION}; update it"
        ))),
    }
}

fn ranged<'de, D: Deserializer<'de>>(
    deserializer: D,
    key: &str,
    range: RangeInclusive<f64>,
) -> Result<f64, D::Error> {
    let value = f64::deserialize(deserializer)?;
    in_range(key, value, range).map(|()| value).map_err(D::Error::custom)
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    ranged(deserializer, "seconds", SECONDS)
}

fn aspect<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    ranged(deserializer, "aspect", ASPECTS).map(Some)
}

fn frame_times<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
    let times = Vec::<f64>::deserialize(deserializer)?;
    for time in &times {
        in_range("frame_times", *time, FRAME_TIMES_S).map_err(D::Error::custom)?;
    }
    let fastest_hz = FRAME_RATES.end();
    if times.iter().sum::<f64>() * fastest_hz < times.len() as f64 * 0.999 {
        let message = format!(
            "`frame_times` average over the limit of {fastest_hz} frames a second; lengthen them"
        );
        return Err(D::Error::custom(message));
    }
    Ok(times)
}
