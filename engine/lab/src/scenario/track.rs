//! Things that move: keys in game time, joined by straight lines.

use glam::{DQuat, DVec3, DVec4};
use serde::{Deserialize, Serialize};
use sightline_camera::Target;
use sightline_camera::math::Angles;

use super::sound::{Rules, Sound, in_range, optional_keys};

/// Times this close are the same time.
pub(crate) const INSTANT_S: f64 = 1e-6;

optional_keys! {
    /// A target at one time. What a key leaves out is as at the key before, but for `velocity`.
    struct Key {
        position: Option<DVec3>,
        yaw_deg: Option<f64>,
        pitch_deg: Option<f64>,
        roll_deg: Option<f64>,
        rotation: Option<DVec4>,
        /// In place of the slope on the way to this key.
        velocity: Option<DVec3>,
        grounded: Option<bool>,
        height: Option<f64>,
        radius: Option<f64>,
        id: Option<u64>,
        weight: Option<f64>,
    }
    required {
        t: f64,
    }
}

impl Rules for Key {
    fn check(&self) -> Result<(), String> {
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

impl Rules for SignalKey {
    fn check(&self) -> Result<(), String> {
        in_range("t", self.t, 0.0..=1e9)
    }
}

/// Values in order of time; never none.
#[derive(Clone, Debug)]
pub(crate) struct Track<T>(Vec<(f64, T)>);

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
            Ok(Self(keys))
        }
    }

    /// The keys on either side of `t`, how far it is from one to the other, and the time between.
    /// At a key, that is the stretch just travelled; before the first and after the last, none.
    fn around(&self, t: f64) -> (&T, &T, f64, f64) {
        let last = self.0.len() - 1;
        let next = self.0.partition_point(|(key_t, _)| *key_t < t - INSTANT_S);
        // Nothing has been travelled at the very start, so there it is the stretch ahead.
        let next = if t <= INSTANT_S && self.0[0].0 <= INSTANT_S { 1 } else { next };
        let ((from_t, from), (to_t, to)) =
            (&self.0[next.saturating_sub(1).min(last)], &self.0[next.min(last)]);
        let span_s = to_t - from_t;
        let share =
            if to_t - t <= INSTANT_S { 1.0 } else { ((t - from_t) / span_s).clamp(0.0, 1.0) };
        (from, to, share, span_s)
    }
}

impl Track<f64> {
    pub(super) fn of_signal(keys: &[Sound<SignalKey>]) -> Result<Self, String> {
        Self::new(keys.iter().map(|key| (key.t, key.value)).collect())
    }

    pub(crate) fn at(&self, t: f64) -> f64 {
        let (from, to, share, _) = self.around(t);
        from + (to - from) * share
    }
}

/// A key with nothing left out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    target: Target,
    /// Yaw, pitch and roll, unless it was given as a quaternion. They do not wrap.
    angles_deg: Option<DVec3>,
    velocity: Option<DVec3>,
}

impl Track<Stance> {
    pub(super) fn of_target(keys: &[Sound<Key>], id: u64) -> Result<Self, String> {
        if keys.first().is_some_and(|key| key.position.is_none()) {
            return Err("its first key needs a `position`".into());
        }
        let mut stance = Stance {
            target: Target::at(DVec3::ZERO).with_id(id),
            angles_deg: Some(DVec3::ZERO),
            velocity: None,
        };
        let stances = keys.iter().map(|key| {
            stance.take(key);
            (key.t, stance)
        });
        Self::new(stances.collect())
    }

    pub(crate) fn at(&self, t: f64) -> Target {
        let (from, to, share, span_s) = self.around(t);
        let slope = if span_s > 0.0 {
            (to.target.position - from.target.position) / span_s
        } else {
            DVec3::ZERO
        };
        let velocity = if share == 0.0 { from.velocity } else { to.velocity }.unwrap_or(slope);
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

impl Stance {
    fn take(&mut self, key: &Key) {
        let target = &mut self.target;
        target.position = key.position.unwrap_or(target.position);
        target.grounded = key.grounded.unwrap_or(target.grounded);
        target.height = key.height.unwrap_or(target.height);
        target.radius = key.radius.unwrap_or(target.radius);
        target.id = key.id.unwrap_or(target.id);
        target.weight = key.weight.unwrap_or(target.weight);
        self.velocity = key.velocity;
        if let Some(xyzw) = key.rotation {
            (target.rotation, self.angles_deg) = (DQuat::from_vec4(xyzw.normalize()), None);
        } else if key.yaw_deg.or(key.pitch_deg).or(key.roll_deg).is_some() {
            let was = self.angles_deg.unwrap_or_default();
            let angles_deg = DVec3::new(
                key.yaw_deg.unwrap_or(was.x),
                key.pitch_deg.unwrap_or(was.y),
                key.roll_deg.unwrap_or(was.z),
            );
            (target.rotation, self.angles_deg) = (rotation(angles_deg), Some(angles_deg));
        }
    }
}

fn rotation(angles_deg: DVec3) -> DQuat {
    Angles::new(angles_deg.x, angles_deg.y).rolled(angles_deg.z)
}
