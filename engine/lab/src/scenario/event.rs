//! A scenario's events, each at one real time, and the shapes that they publish.

use std::collections::BTreeMap;

use glam::{DQuat, DVec2, DVec3, DVec4};
use serde::{Deserialize, Serialize};
use sightline_camera::cues::{Comfort, Envelope, Impulse, SafeArea};
use sightline_camera::math::Cuboid;

use super::validate::{Validate, Validated, in_range, optional_keys};

pub(super) const ASPECTS: std::ops::RangeInclusive<f64> = 0.01..=100.0;

/// Names of groups, each with the names of the targets in it.
pub(crate) type Groups = BTreeMap<String, Vec<String>>;
pub(crate) type Zones = BTreeMap<String, Vec<Validated<Block>>>;
pub(crate) type Bounds = BTreeMap<String, Vec<DVec2>>;
pub(crate) type Paths = BTreeMap<String, Vec<DVec3>>;

optional_keys! {
    /// One event may do several things.
    struct Event {
        /// Starts a new round, with a new brain, before the other keys are applied.
        restart: bool,
        state: Option<String>,
        on: Option<bool>,
        signal: Option<String>,
        value: Option<f64>,
        stick: Option<DVec2>,
        mouse: Option<DVec2>,
        zoom: Option<f64>,
        movement: Option<DVec2>,
        rise: Option<f64>,
        roll: Option<f64>,
        cursor: Option<Cursor>,
        trauma: Option<f64>,
        impulse: Option<ImpulseEvent>,
        /// Yaw and pitch, in degrees.
        recoil: Option<DVec2>,
        time_scale: Option<f64>,
        aspect: Option<f64>,
        up: Option<DVec3>,
        safe_area: Option<Validated<SafeArea>>,
        warp: Option<String>,
        correct: Option<String>,
        by: Option<DVec3>,
        shift_origin: Option<DVec3>,
        spawn: Option<String>,
        despawn: Option<String>,
        push: Option<String>,
        pop: Option<String>,
        priority: BTreeMap<String, i32>,
        enabled: BTreeMap<String, bool>,
        comfort: Option<Comfort>,
        groups: Groups,
        zones: Zones,
        bounds: Bounds,
        paths: Paths,
    }
    required {
        t: f64,
    }
}

impl Event {
    /// An event that does nothing yet.
    pub(super) fn at(t: f64) -> Self {
        Self { t, ..Self::default() }
    }
}

impl Validate for Event {
    fn validate(&self) -> Result<(), String> {
        let moves = self.warp.is_some() || self.correct.is_some();
        for (is_wrong, message) in [
            (
                *self == Self::at(self.t),
                "this event does nothing; give it a `state`, a `stick` or another action",
            ),
            (self.on.is_some() && self.state.is_none(), "`on` needs the `state` to turn on or off"),
            (self.signal.is_some() != self.value.is_some(), "`signal` and `value` go together"),
            (moves != self.by.is_some(), "`by` goes together with `warp` or `correct`"),
            (self.up == Some(DVec3::ZERO), "`up` needs a direction"),
        ] {
            if is_wrong {
                return Err(message.into());
            }
        }
        in_range("t", self.t, 0.0..=1e9)?;
        in_range("time_scale", self.time_scale.unwrap_or(1.0), 0.0..=1000.0)?;
        in_range("aspect", self.aspect.unwrap_or(1.0), ASPECTS)
    }
}

impl Validate for SafeArea {
    fn validate(&self) -> Result<(), String> {
        let Self { left, right, top, bottom } = *self;
        let edges = [("left", left), ("right", right), ("top", top), ("bottom", bottom)];
        edges.into_iter().try_for_each(|(key, covered)| in_range(key, covered, 0.0..=1.0))
    }
}

/// The pointer's position, or `false` when it is outside the view.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "`cursor` is [x, y], each from -1 to 1, or false")]
pub(crate) enum Cursor {
    At(DVec2),
    Shown(bool),
}

impl Cursor {
    pub(crate) fn position(self) -> Option<DVec2> {
        match self {
            Self::At(position) => Some(position),
            Self::Shown(shown) => shown.then_some(DVec2::ZERO),
        }
    }
}

optional_keys! {
    /// An [`Impulse`], as it is written in a file.
    struct ImpulseEvent {
        envelope: Envelope,
        source: Option<DVec3>,
        range: Option<f64>,
        channels: Option<u32>,
    }
    required {
        kick: DVec3,
        seconds: f64,
    }
}

impl ImpulseEvent {
    /// The default range of an impulse that has a source.
    const DEFAULT_RANGE_M: f64 = 20.0;

    pub(super) fn of(impulse: &Impulse) -> Self {
        let &Impulse { kick, seconds, envelope, source, range, channels, .. } = impulse;
        Self {
            kick,
            seconds,
            envelope,
            source,
            range: source.map(|_| range),
            channels: Some(channels),
        }
    }

    pub(crate) fn impulse(&self) -> Impulse {
        let impulse = Impulse::new(self.kick, self.seconds)
            .shaped(self.envelope)
            .on_channels(self.channels.unwrap_or(1));
        self.source.map_or(impulse, |source| {
            impulse.from_source(source, self.range.unwrap_or(Self::DEFAULT_RANGE_M))
        })
    }
}

optional_keys! {
    /// A box of the world, or of a zone.
    struct Block {
        yaw_deg: f64,
        rotation: Option<DVec4>,
        role: BoxRole,
    }
    required {
        center: DVec3,
        size: DVec3,
    }
}

/// How cameras treat a box of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BoxRole {
    #[default]
    Solid,
    CameraBlocker,
    Fadeable,
}

impl Block {
    pub(super) fn of(cuboid: &Cuboid) -> Self {
        let rotation = (cuboid.rotation != DQuat::IDENTITY).then(|| cuboid.rotation.into());
        Self { center: cuboid.center, size: cuboid.size, rotation, ..Self::default() }
    }

    pub(crate) fn cuboid(&self) -> Cuboid {
        let mut cuboid = Cuboid::new(self.center, self.size).yawed(self.yaw_deg);
        cuboid.rotation *=
            self.rotation.and_then(DVec4::try_normalize).map_or(DQuat::IDENTITY, DQuat::from_vec4);
        cuboid
    }
}

impl Validate for Block {
    fn validate(&self) -> Result<(), String> {
        in_range("size", self.size.min_element(), 0.0..=1e9)
    }
}
