//! Keyframed targets and signals, in game time, with linear interpolation.

use std::fmt;

use std::ops::Range;
use std::sync::Arc;

use glam::{DQuat, DVec3, DVec4};
use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use sightline_camera::Target;
use sightline_camera::cues::Carrier;
use sightline_camera::math::Angles;

use super::validate::{Validate, Validated, in_range, optional_keys};

/// Times this close are treated as equal.
pub(crate) const INSTANT_S: f64 = 1e-6;

optional_keys! {
    /// A target at one time. Except for `velocity`, an absent field keeps its previous value.
    struct Key {
        position: Option<DVec3>,
        yaw_deg: Option<f64>,
        pitch_deg: Option<f64>,
        roll_deg: Option<f64>,
        rotation: Option<DVec4>,
        /// Overrides the computed velocity on the segment that ends at this key.
        velocity: Option<DVec3>,
        grounded: Option<bool>,
        height: Option<f64>,
        radius: Option<f64>,
        id: Option<u64>,
        weight: Option<f64>,
        /// The name of the target that it stands on, or an empty one for none.
        #[serde(deserialize_with = "carrier_name")]
        carrier: Option<String>,
    }
    required {
        t: f64,
    }
}

/// Reads a target's name. `false` and `null` mean no carrier, as an empty name does.
fn carrier_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    struct NameVisitor;

    impl Visitor<'_> for NameVisitor {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("the name of a target, or false for none")
        }

        fn visit_str<E: de::Error>(self, name: &str) -> Result<String, E> {
            Ok(name.into())
        }

        fn visit_bool<E: de::Error>(self, on: bool) -> Result<String, E> {
            if on {
                Err(E::invalid_value(de::Unexpected::Bool(on), &self))
            } else {
                Ok(String::new())
            }
        }

        fn visit_unit<E: de::Error>(self) -> Result<String, E> {
            Ok(String::new())
        }
    }

    deserializer.deserialize_any(NameVisitor).map(Some)
}

impl Validate for Key {
    fn validate(&self) -> Result<(), String> {
        let has_angles = self.yaw_deg.or(self.pitch_deg).or(self.roll_deg).is_some();
        match self.rotation {
            Some(_) if has_angles => Err("a key takes `rotation` or angles, not both".into()),
            Some(rotation) if rotation.length() < 0.5 => {
                Err("`rotation` must be a unit quaternion: x, y, z, w".into())
            }
            _ => in_range("t", self.t, 0.0..=1e9),
        }
    }
}

/// A signal at one time.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SignalKey {
    pub(crate) t: f64,
    pub(crate) value: f64,
}

impl Validate for SignalKey {
    fn validate(&self) -> Result<(), String> {
        in_range("t", self.t, 0.0..=1e9)
    }
}

/// One or more values, sorted by time.
#[derive(Clone, Debug)]
pub(crate) struct Track<T> {
    /// Keys, each with its time. After [`Track::pack`], several tracks share them.
    storage: Arc<[(f64, T)]>,
    range: Range<usize>,
}

/// The part of a track between two keys.
struct Segment<'a, T> {
    from: &'a T,
    to: &'a T,
    /// The interpolation parameter, from 0 to 1.
    share: f64,
    span_s: f64,
}

impl<T> Track<T> {
    fn new(keys: Vec<(f64, T)>) -> Result<Self, String> {
        if let Some(pair) = keys.windows(2).find(|pair| pair[1].0 < pair[0].0) {
            return Err(format!(
                "its time runs backwards, from {} s to {} s; put the keys in order",
                pair[0].0, pair[1].0
            ));
        }
        if keys.is_empty() {
            Err("it has no keys; give it at least one".into())
        } else {
            Ok(Self { range: 0..keys.len(), storage: keys.into() })
        }
    }

    /// Moves the keys of all `tracks` into one allocation. Every frame reads them all, in this order,
    /// and with thousands of tracks that is much faster from consecutive memory.
    pub(super) fn pack(tracks: &mut [(String, Self)])
    where
        T: Copy,
    {
        let storage: Arc<[_]> =
            tracks.iter().flat_map(|(_, track)| track.keys()).copied().collect();
        let mut start = 0;
        for (_, track) in tracks {
            let end = start + track.range.len();
            *track = Self { storage: storage.clone(), range: start..end };
            start = end;
        }
    }

    fn keys(&self) -> &[(f64, T)] {
        &self.storage[self.range.clone()]
    }

    /// The segment that holds `t`. At a key, that is the segment which ends there. Before the first
    /// key and after the last, both ends are the same key.
    fn segment(&self, t: f64) -> Segment<'_, T> {
        let last = self.keys().len() - 1;
        let next = self.keys().partition_point(|(key_t, _)| *key_t < t - INSTANT_S);
        // No segment ends at time 0, so use the one that starts there.
        let next = if t <= INSTANT_S && self.keys()[0].0 <= INSTANT_S { 1 } else { next };
        let (from_t, from) = &self.keys()[next.saturating_sub(1).min(last)];
        let (to_t, to) = &self.keys()[next.min(last)];
        let span_s = to_t - from_t;
        let share =
            if to_t - t <= INSTANT_S { 1.0 } else { ((t - from_t) / span_s).clamp(0.0, 1.0) };
        Segment { from, to, share, span_s }
    }
}

impl Track<f64> {
    pub(super) fn of_signal(keys: &[Validated<SignalKey>]) -> Result<Self, String> {
        Self::new(keys.iter().map(|key| (key.t, key.value)).collect())
    }

    pub(crate) fn at(&self, t: f64) -> f64 {
        let Segment { from, to, share, .. } = self.segment(t);
        from + (to - from) * share
    }
}

/// A [`Key`] with every field filled in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TargetKey {
    target: Target,
    /// Yaw, pitch and roll, unless it was given as a quaternion. They do not wrap.
    angles_deg: Option<DVec3>,
    /// Whether the target's velocity was given, and replaces the slope.
    has_velocity: bool,
}

impl Track<TargetKey> {
    pub(super) fn of_target(keys: &[Validated<Key>], id: u64) -> Result<Self, String> {
        if keys.first().is_some_and(|key| key.position.is_none()) {
            return Err("its first key needs a `position`".into());
        }
        let mut current = TargetKey {
            target: Target::at(DVec3::ZERO).with_id(id),
            angles_deg: Some(DVec3::ZERO),
            has_velocity: false,
        };
        let mut filled = Vec::with_capacity(keys.len());
        for key in keys {
            current.apply(key);
            filled.push((key.t, current));
        }
        Self::new(filled)
    }

    pub(crate) fn at(&self, t: f64) -> Target {
        let Segment { from, to, share, span_s } = self.segment(t);
        let slope = if span_s > 0.0 {
            (to.target.position - from.target.position) / span_s
        } else {
            DVec3::ZERO
        };
        let key = if share == 0.0 { from } else { to };
        let velocity = if key.has_velocity { key.target.velocity } else { slope };
        if share == 1.0 {
            return to.target.moving(velocity);
        }
        let mix = |value: fn(&Target) -> f64| {
            value(&from.target) + (value(&to.target) - value(&from.target)) * share
        };
        let mut target =
            from.target.moving(velocity).sized(mix(|one| one.height), mix(|one| one.radius));
        target.position = from.target.position.lerp(to.target.position, share);
        target.weight = mix(|one| one.weight);
        target.rotation = match from.angles_deg.zip(to.angles_deg) {
            Some((from, to)) => rotation(from.lerp(to, share)),
            None => from.target.rotation.slerp(to.target.rotation, share),
        };
        target
    }
}

impl TargetKey {
    fn apply(&mut self, key: &Key) {
        let target = &mut self.target;
        target.position = key.position.unwrap_or(target.position);
        target.grounded = key.grounded.unwrap_or(target.grounded);
        target.height = key.height.unwrap_or(target.height);
        target.radius = key.radius.unwrap_or(target.radius);
        target.id = key.id.unwrap_or(target.id);
        target.weight = key.weight.unwrap_or(target.weight);
        if let Some(name) = &key.carrier {
            target.carrier = (!name.is_empty()).then(|| Carrier::named(name));
        }
        target.velocity = key.velocity.unwrap_or_default();
        self.has_velocity = key.velocity.is_some();
        if let Some(xyzw) = key.rotation {
            target.rotation = DQuat::from_vec4(xyzw.normalize());
            self.angles_deg = None;
        } else if key.yaw_deg.or(key.pitch_deg).or(key.roll_deg).is_some() {
            let was = self.angles_deg.unwrap_or_default();
            let angles_deg = DVec3::new(
                key.yaw_deg.unwrap_or(was.x),
                key.pitch_deg.unwrap_or(was.y),
                key.roll_deg.unwrap_or(was.z),
            );
            target.rotation = rotation(angles_deg);
            self.angles_deg = Some(angles_deg);
        }
    }
}

fn rotation(angles_deg: DVec3) -> DQuat {
    Angles::new(angles_deg.x, angles_deg.y).rolled(angles_deg.z)
}
