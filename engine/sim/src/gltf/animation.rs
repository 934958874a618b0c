//! Node animation: linear, step and cubic-spline keyframes for translation, rotation and scale.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec4, Vec4};

use super::accessors::Accessors;
use super::error::{Notes, Result, check_limit, error_context, get_checked, refuse};
use super::hierarchy::{normalized_quat, rest_trs};
use super::limits::MAX_KEYS;
use super::schema::{self, Document, Interpolation};

/// All of a file's animations, played together from time 0. If two animate the same property of a
/// node, the first wins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation(BTreeMap<usize, NodeTracks>);

/// A node's translation, rotation and scale. Each has a rest value, and a track if it is animated.
#[derive(Clone, Debug, PartialEq)]
struct NodeTracks([(DVec4, Option<Track>); 3]);

const PATHS: [&str; 3] = ["translation", "rotation", "scale"];
const ROTATION: usize = 1;

#[derive(Clone, Debug, PartialEq)]
struct Track {
    times_s: Vec<f64>,
    /// A cubic spline has three for each key: the in-tangent, the value and the out-tangent.
    values: Vec<DVec4>,
    interpolation: Interpolation,
}

impl Animation {
    pub(super) fn load(
        document: &Document,
        accessors: &Accessors<'_>,
        notes: &mut Notes,
    ) -> Result<Self> {
        let mut animation = Self::default();
        let mut keys = 0;
        for (index, source) in document.animations.iter().enumerate() {
            for channel in &source.channels {
                let path = PATHS.iter().position(|path| *path == channel.target.path);
                let Some((node, path)) = channel.target.node.zip(path) else {
                    notes.add("animation of anything but a node's transform is ignored");
                    continue;
                };
                let mut add = || {
                    let rest = rest_trs(get_checked(&document.nodes, node, "node")?);
                    let sampler = get_checked(&source.samplers, channel.sampler, "sampler")?;
                    let count = get_checked(&document.accessors, sampler.input, "accessor")?.count;
                    keys = count.saturating_add(keys);
                    check_limit(keys, MAX_KEYS, "animation keys")?;
                    let read = Track::read(sampler, count as usize, path, accessors)?;
                    let tracks =
                        animation.0.entry(node).or_insert(NodeTracks(rest.map(|it| (it, None))));
                    tracks.0[path].1.get_or_insert(read);
                    Ok(())
                };
                add().map_err(error_context("animation", index))?;
            }
        }
        if !animation.0.is_empty() {
            notes.add("animation plays in `sightline clip play`; in a game, every node stays where the file puts it");
        }
        Ok(animation)
    }

    /// The time of the last key. It is 0 if nothing moves.
    pub fn duration_s(&self) -> f64 {
        let keys = self.0.values().flat_map(NodeTracks::keys);
        keys.filter_map(|keys| keys.times_s.last().copied()).fold(0.0, f64::max)
    }

    /// Each animated node's index and local transform at `time_s`. Time is clamped to the keys.
    pub fn nodes(&self, time_s: f64) -> impl Iterator<Item = (usize, DAffine3)> {
        self.0.iter().map(move |(node, tracks)| (*node, tracks.at(time_s)))
    }

    /// The local transform of one node, if it is animated.
    pub(super) fn node(&self, node: usize, time_s: f64) -> Option<DAffine3> {
        Some(self.0.get(&node)?.at(time_s))
    }

    /// Whether step keys make `node` jump between two times.
    pub(super) fn jumps(&self, node: usize, from_s: f64, to_s: f64) -> bool {
        let mut keys = self.0.get(&node).into_iter().flat_map(NodeTracks::keys);
        keys.any(|keys| {
            keys.interpolation == Interpolation::Step
                && keys.at(from_s, false) != keys.at(to_s, false)
        })
    }
}

impl NodeTracks {
    fn keys(&self) -> impl Iterator<Item = &Track> {
        self.0.iter().filter_map(|(_, keys)| keys.as_ref())
    }

    fn at(&self, time_s: f64) -> DAffine3 {
        let [translation, rotation, scale] = std::array::from_fn(|path| {
            let (rest, keys) = &self.0[path];
            keys.as_ref().map_or(*rest, |keys| keys.at(time_s, path == ROTATION))
        });
        DAffine3::from_scale_rotation_translation(
            scale.truncate(),
            normalized_quat(rotation),
            translation.truncate(),
        )
    }
}

impl Track {
    fn read(
        sampler: &schema::AnimationSampler,
        count: usize,
        path: usize,
        accessors: &Accessors<'_>,
    ) -> Result<Self> {
        let times = accessors.floats::<1>(sampler.input, 1, count)?;
        let times_s: Vec<f64> = times.iter().map(|[time]| f64::from(*time)).collect();
        let are_valid = times_s.iter().all(|time_s| (0.0..f64::INFINITY).contains(time_s));
        if times_s.is_empty() || !are_valid || !times_s.is_sorted() {
            refuse!("its times are missing, negative, not finite or out of order; export it again");
        }
        let interpolation = sampler.interpolation;
        let count = count * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let values =
            accessors.floats::<4>(sampler.output, if path == ROTATION { 4 } else { 3 }, count)?;
        let values: Vec<DVec4> = values.into_iter().map(|it| Vec4::from(it).as_dvec4()).collect();
        if !values.iter().all(|value| value.is_finite()) {
            refuse!("one of its values is non-finite; fix it in the editor");
        }
        Ok(Self { times_s, values, interpolation })
    }

    fn at(&self, time_s: f64, is_rotation: bool) -> DVec4 {
        let is_cubic = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| self.values[if is_cubic { 3 * key + 1 } else { key }];
        let to = self.times_s.partition_point(|key_s| *key_s <= time_s);
        let from = to.saturating_sub(1);
        if to == 0 || to == self.times_s.len() || self.interpolation == Interpolation::Step {
            return value(from);
        }
        let span_s = self.times_s[to] - self.times_s[from];
        let u = (time_s - self.times_s[from]) / span_s;
        if is_cubic {
            // A cubic Hermite spline: smoothstep between the values, plus the tangents' terms.
            let out_tangent = self.values[3 * from + 2];
            let in_tangent = self.values[3 * to];
            let tangent_terms =
                (out_tangent * (1.0 - u) - in_tangent * u) * (span_s * u * (1.0 - u));
            value(from).lerp(value(to), u * u * (3.0 - 2.0 * u)) + tangent_terms
        } else if is_rotation {
            normalized_quat(value(from)).slerp(normalized_quat(value(to)), u).into()
        } else {
            value(from).lerp(value(to), u)
        }
    }
}
