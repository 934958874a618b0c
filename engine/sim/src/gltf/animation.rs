//! Animations: linear, step and cubic-spline keys on nodes' transforms, morph weights and lenses.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3, DVec4, Vec4};

use super::accessors::Accessors;
use super::error::{Notes, Result, check_limit, error_context, get_checked, refuse};
use super::hierarchy::{Trs, normalized_quat};
use super::limits::MAX_KEYS;
use super::schema::{self, ChannelTarget, Document, Interpolation};

/// Rotations whose dot product is above this are within 11°. A normalised lerp between them is within
/// 0.002° of a slerp, and several times faster.
const NEARLY_PARALLEL: f64 = 0.995;

/// Keyframed properties on one timeline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    name: String,
    duration_s: f64,
    tracks: Vec<Arc<Track>>,
}

/// What a track animates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Property {
    Translation { node: usize },
    Rotation { node: usize },
    Scale { node: usize },
    MorphWeight { node: usize, target: usize },
    Lens { camera: usize, key: LensKey },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LensKey {
    /// `yfov`, in radians.
    FieldOfView,
    /// `ymag`.
    HalfHeight,
    Near,
    Far,
}

#[derive(Debug, PartialEq)]
struct Track {
    property: Property,
    /// Neighbouring tracks share these where they can, so that one search serves them all.
    times_s: Arc<[f64]>,
    /// A cubic spline has three for each key: the in-tangent, the value and the out-tangent. A
    /// constant track has only one.
    values: Vec<DVec4>,
    interpolation: Interpolation,
}

/// A time's place among a track's keys.
#[derive(Clone, Copy, Default)]
struct Segment {
    from: usize,
    /// From 0 at that key to 1 at the next.
    fraction: f64,
    length_s: f64,
}

impl Animation {
    /// Its name in the file, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of the last key. It is 0 if nothing moves.
    pub fn duration_s(&self) -> f64 {
        self.duration_s
    }

    /// All of `animations`, played together. If two animate the same property, the first wins.
    pub(super) fn together(animations: &[Self]) -> Self {
        let tracks = animations.iter().flat_map(|animation| &animation.tracks).cloned();
        Self::new(String::new(), tracks)
    }

    fn new(name: String, tracks: impl IntoIterator<Item = Arc<Track>>) -> Self {
        let mut seen = BTreeSet::new();
        let tracks: Vec<_> = tracks.into_iter().filter(|it| seen.insert(it.property)).collect();
        let ends_s = tracks.iter().filter_map(|track| track.times_s.last().copied());
        Self { name, duration_s: ends_s.fold(0.0, f64::max), tracks }
    }

    /// The same with only the properties that `wanted` accepts.
    pub(super) fn only(&self, wanted: impl Fn(Property) -> bool) -> Self {
        Self::new(self.name.clone(), self.tracks.iter().filter(|it| wanted(it.property)).cloned())
    }

    pub(crate) fn properties(&self) -> impl Iterator<Item = Property> {
        self.tracks.iter().map(|track| track.property)
    }

    /// Calls `set` with each property's value at `time_s`, which is clamped to the keys.
    #[inline]
    pub(crate) fn sample(&self, time_s: f64, mut set: impl FnMut(Property, DVec4)) {
        let mut searched: &[f64] = &[];
        let mut segment = Segment::default();
        for track in &self.tracks {
            if track.values.len() > 1 && !std::ptr::eq(searched, &*track.times_s) {
                searched = &track.times_s;
                segment = Segment::find(searched, time_s);
            }
            set(track.property, track.value(segment));
        }
    }

    /// Whether step keys make anything jump between two times.
    pub(super) fn jumps(&self, from_s: f64, to_s: f64) -> bool {
        self.tracks.iter().any(|track| {
            let at = |time_s| track.value(Segment::find(&track.times_s, time_s));
            track.interpolation == Interpolation::Step && at(from_s) != at(to_s)
        })
    }
}

impl Property {
    /// The node whose transform it is part of.
    pub(crate) fn moved_node(self) -> Option<usize> {
        match self {
            Self::Translation { node } | Self::Rotation { node } | Self::Scale { node } => {
                Some(node)
            }
            _ => None,
        }
    }

    /// Reads a channel's target, or its `KHR_animation_pointer`.
    fn of(target: &ChannelTarget) -> Option<Self> {
        let of_node = |node, path: &str| match path {
            "translation" => Some(Self::Translation { node }),
            "rotation" => Some(Self::Rotation { node }),
            "scale" => Some(Self::Scale { node }),
            "weights" => Some(Self::MorphWeight { node, target: 0 }),
            _ => None,
        };
        let Some(pointer) = &target.extensions.pointer else {
            return of_node(target.node?, &target.path);
        };
        match pointer.pointer.split('/').collect::<Vec<_>>()[..] {
            ["", "nodes", node, path] => of_node(node.parse().ok()?, path),
            ["", "cameras", camera, "perspective" | "orthographic", key] => {
                let key = match key {
                    "yfov" => LensKey::FieldOfView,
                    "ymag" => LensKey::HalfHeight,
                    "znear" => LensKey::Near,
                    "zfar" => LensKey::Far,
                    _ => return None,
                };
                Some(Self::Lens { camera: camera.parse().ok()?, key })
            }
            _ => None,
        }
    }
}

impl Trs {
    /// Sets the part that `property` names, if it names one.
    #[inline]
    pub(crate) fn set(&mut self, property: Property, value: DVec4) {
        match property {
            Property::Translation { .. } => self.translation = value.truncate(),
            Property::Rotation { .. } => self.rotation = DQuat::from_vec4(value),
            Property::Scale { .. } => self.scale = value.truncate(),
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn lerp(&self, to: &Self, fraction: f64) -> Self {
        Self {
            translation: DVec3::lerp(self.translation, to.translation, fraction),
            rotation: self.rotation.lerp(to.rotation, fraction),
            scale: self.scale.lerp(to.scale, fraction),
        }
    }

    #[inline]
    pub(crate) fn matrix(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Segment {
    fn find(times_s: &[f64], time_s: f64) -> Self {
        let to = times_s.partition_point(|key_s| *key_s <= time_s);
        let from = to.saturating_sub(1);
        if to == 0 || to == times_s.len() {
            return Self { from, ..Self::default() };
        }
        let length_s = times_s[to] - times_s[from];
        Self { from, fraction: (time_s - times_s[from]) / length_s, length_s }
    }
}

impl Track {
    #[inline]
    fn value(&self, Segment { from, fraction: u, length_s }: Segment) -> DVec4 {
        let is_rotation = matches!(self.property, Property::Rotation { .. });
        match (&self.values[..], self.interpolation) {
            (&[constant], _) => constant,
            (values, Interpolation::CubicSpline) => {
                let mut value = values[3 * from + 1];
                if u > 0.0 {
                    // A cubic Hermite spline: smoothstep between the values, plus the tangents' terms.
                    let tangents = values[3 * from + 2] * (1.0 - u) - values[3 * from + 3] * u;
                    value = value.lerp(values[3 * from + 4], u * u * (3.0 - 2.0 * u))
                        + tangents * (length_s * u * (1.0 - u));
                }
                if is_rotation { normalized_quat(value).into() } else { value }
            }
            (values, Interpolation::Linear) if u > 0.0 && is_rotation => {
                let [a, b] = [values[from], values[from + 1]].map(DQuat::from_vec4);
                if a.dot(b).abs() > NEARLY_PARALLEL { a.lerp(b, u) } else { a.slerp(b, u) }.into()
            }
            (values, Interpolation::Linear) if u > 0.0 => values[from].lerp(values[from + 1], u),
            (values, _) => values[from],
        }
    }
}

pub(super) fn load(
    document: &Document,
    accessors: &Accessors<'_>,
    notes: &mut Notes,
) -> Result<Vec<Animation>> {
    let mut reader = Reader { document, accessors, keys: 0, times_s: Arc::new([]) };
    let mut animations = Vec::new();
    for (index, source) in document.animations.iter().enumerate() {
        let mut tracks = Vec::new();
        for channel in &source.channels {
            let Some(property) = Property::of(&channel.target) else {
                notes.add("animation of anything but transforms, morphs and lenses is ignored");
                continue;
            };
            let read = get_checked(&source.samplers, channel.sampler, "sampler")
                .and_then(|sampler| reader.channel(property, sampler));
            tracks.extend(read.map_err(error_context("animation", index))?);
        }
        let name = source.name.clone().unwrap_or_default();
        animations.push(Animation::new(name, tracks.into_iter().map(Arc::new)));
    }
    Ok(animations)
}

struct Reader<'a> {
    document: &'a Document,
    accessors: &'a Accessors<'a>,
    /// The total so far, for the limit.
    keys: u64,
    /// The last channel's times.
    times_s: Arc<[f64]>,
}

impl Reader<'_> {
    /// Reads one track, or for morph weights, one for each target.
    fn channel(
        &mut self,
        property: Property,
        sampler: &schema::AnimationSampler,
    ) -> Result<Vec<Track>> {
        let Document { nodes, cameras, accessors, .. } = self.document;
        let interpolation = sampler.interpolation;
        let keys = get_checked(accessors, sampler.input, "accessor")?.count;
        let per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let (width, tracks) = match property {
            Property::Lens { camera, .. } => get_checked(cameras, camera, "camera").map(|_| (1, 1)),
            Property::Rotation { node } => get_checked(nodes, node, "node").map(|_| (4, 1)),
            Property::Translation { node } | Property::Scale { node } => {
                get_checked(nodes, node, "node").map(|_| (3, 1))
            }
            Property::MorphWeight { node, .. } => {
                get_checked(nodes, node, "node")?;
                let outputs = get_checked(accessors, sampler.output, "accessor")?.count;
                Ok((1, (outputs / (keys * per_key).max(1)).max(1)))
            }
        }?;
        self.keys += keys * tracks;
        check_limit(self.keys, MAX_KEYS, "animation keys")?;
        self.read_times(sampler.input, keys as usize)?;

        let count = (keys * per_key * tracks) as usize;
        let values = self.accessors.floats::<4>(sampler.output, width, count)?;
        if !values.as_flattened().iter().all(|value| value.is_finite()) {
            refuse!("one of its values is non-finite; fix it in the editor");
        }
        let track = |target: usize| {
            let own = values[target..].iter().step_by(tracks as usize);
            let mut values: Vec<DVec4> = own.map(|it| Vec4::from(*it).as_dvec4()).collect();
            if interpolation != Interpolation::CubicSpline {
                if matches!(property, Property::Rotation { .. }) {
                    values.iter_mut().for_each(|it| *it = normalized_quat(*it).into());
                }
                if values.iter().all(|value| *value == values[0]) {
                    values = vec![values[0]];
                }
            }
            let property = match property {
                Property::MorphWeight { node, .. } => Property::MorphWeight { node, target },
                other => other,
            };
            Track { property, times_s: self.times_s.clone(), values, interpolation }
        };
        Ok((0..tracks as usize).map(track).collect())
    }

    fn read_times(&mut self, accessor: usize, count: usize) -> Result<()> {
        let times = self.accessors.floats::<1>(accessor, 1, count)?;
        let times_s: Vec<f64> = times.iter().map(|[time]| f64::from(*time)).collect();
        let are_valid = times_s.iter().all(|time_s| (0.0..f64::INFINITY).contains(time_s));
        if times_s.is_empty() || !are_valid || !times_s.is_sorted() {
            refuse!("its times are missing, negative, not finite or out of order; export it again");
        }
        if *self.times_s != *times_s {
            self.times_s = times_s.into();
        }
        Ok(())
    }
}
