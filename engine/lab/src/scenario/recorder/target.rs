//! One target's recorded keyframes.

use std::io::{self, Write};

use glam::DVec3;
use sightline_camera::Target;

use super::spool::{JsonArray, Spool};
use crate::scenario::track::Key;

/// A moving target gets a key on every frame. One at rest gets a key only at each end of the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct RecordedTarget {
    /// The target at its latest key, or `None` while it is despawned.
    pub(super) last: Option<Target>,
    /// The sum of its warps and corrections. Keys leave this out, since events carry it.
    pub(super) offset: DVec3,
    /// The name of its carrier at its latest key.
    carrier: String,
    keys: JsonArray,
    /// The key that ends the current rest. Each frame replaces it, until the target moves.
    rest_end: Option<Key>,
}

impl RecordedTarget {
    /// `carrier` is the name of the target's carrier, or is empty.
    pub(super) fn record(
        &mut self,
        game_t: f64,
        target: Target,
        carrier: &str,
        spool: Option<&Spool>,
    ) {
        let mut key = self.delta_key(game_t, &target);
        if self.carrier != carrier {
            carrier.clone_into(&mut self.carrier);
            key.carrier = Some(carrier.into());
        }
        if self.last == Some(target) {
            self.rest_end = Some(key);
            return;
        }
        if let Some(rest_end) = self.rest_end.take() {
            self.keys.push(&rest_end, spool);
        }
        self.keys.push(&key, spool);
        self.last = Some(target);
    }

    pub(super) fn write(&self, spool: Option<&Spool>, out: &mut dyn Write) -> io::Result<()> {
        let mut keys = self.keys.clone();
        if let Some(rest_end) = &self.rest_end {
            keys.push(rest_end, None);
        }
        keys.write(spool, out)
    }

    /// A key with only the fields that have changed. A scenario does not carry `velocity` over from
    /// the previous key, so that is always written.
    fn delta_key(&self, t: f64, target: &Target) -> Key {
        Key {
            t,
            position: self.if_changed(target, |it| it.position),
            rotation: self.if_changed(target, |it| it.rotation.into()),
            velocity: Some(target.velocity),
            grounded: self.if_changed(target, |it| it.grounded),
            height: self.if_changed(target, |it| it.height),
            radius: self.if_changed(target, |it| it.radius),
            id: self.if_changed(target, |it| it.id),
            weight: self.if_changed(target, |it| it.weight),
            ..Key::default()
        }
    }

    fn if_changed<T: PartialEq>(&self, target: &Target, field: fn(&Target) -> T) -> Option<T> {
        Some(field(target))
            .filter(|value| self.last.as_ref().is_none_or(|last| field(last) != *value))
    }
}
