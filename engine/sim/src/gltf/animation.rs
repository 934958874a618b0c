//! Nodes that move: linear, step and cubic keys on their translation, rotation and scale.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec4, Vec4};

use super::accessors::Accessors;
use super::error::{Notes, Result, at_most, item, refuse, within};
use super::hierarchy::{rest_parts, unit};
use super::limits::MAX_KEYS;
use super::schema::{self, Document, Interpolation};

/// All of a file's animations, played together from 0. Where two move one thing, the first does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation(BTreeMap<usize, Moving>);

/// A node's translation, rotation and scale: each as it rests, and its keys if it has any.
#[derive(Clone, Debug, PartialEq)]
struct Moving([(DVec4, Option<Keys>); 3]);

const PATHS: [&str; 3] = ["translation", "rotation", "scale"];
const ROTATION: usize = 1;

#[derive(Clone, Debug, PartialEq)]
struct Keys {
    times_s: Vec<f64>,
    /// For a cubic, three to a key: the tangent in, the value and the tangent out.
    values: Vec<DVec4>,
    interpolation: Interpolation,
}

impl Animation {
    pub(super) fn load(
        document: &Document,
        accessors: &Accessors<'_>,
        notes: &mut Notes,
    ) -> Result<Self> {
        let (mut animation, mut keys) = (Self::default(), 0);
        for (index, written) in document.animations.iter().enumerate() {
            for channel in &written.channels {
                let path = PATHS.iter().position(|path| *path == channel.target.path);
                let Some((node, path)) = channel.target.node.zip(path) else {
                    notes.add("animation of anything but a node's place is passed over");
                    continue;
                };
                let mut add = || {
                    let rest = rest_parts(item(&document.nodes, node, "node")?);
                    let sampler = item(&written.samplers, channel.sampler, "sampler")?;
                    let count = item(&document.accessors, sampler.input, "accessor")?.count;
                    keys = count.saturating_add(keys);
                    at_most(keys, MAX_KEYS, "animation keys")?;
                    let read = Keys::read(sampler, count as usize, path, accessors)?;
                    let moving =
                        animation.0.entry(node).or_insert(Moving(rest.map(|it| (it, None))));
                    moving.0[path].1.get_or_insert(read);
                    Ok(())
                };
                add().map_err(within("animation", index))?;
            }
        }
        if !animation.0.is_empty() {
            notes.add("animation plays in `sightline clip play`; in a game, every node stays where the file puts it");
        }
        Ok(animation)
    }

    /// The time of the last key. It is 0 if nothing moves.
    pub fn duration_s(&self) -> f64 {
        let keys = self.0.values().flat_map(Moving::keys);
        keys.filter_map(|keys| keys.times_s.last().copied()).fold(0.0, f64::max)
    }

    /// Each node that moves, and its place in its parent's space at `time_s`. The ends hold.
    pub fn nodes(&self, time_s: f64) -> impl Iterator<Item = (usize, DAffine3)> {
        self.0.iter().map(move |(node, moving)| (*node, moving.at(time_s)))
    }

    /// The same for one node, if it moves.
    pub(super) fn node(&self, node: usize, time_s: f64) -> Option<DAffine3> {
        Some(self.0.get(&node)?.at(time_s))
    }

    /// Whether step keys make `node` jump between two times.
    pub(super) fn jumps(&self, node: usize, from_s: f64, to_s: f64) -> bool {
        let mut keys = self.0.get(&node).into_iter().flat_map(Moving::keys);
        keys.any(|keys| {
            keys.interpolation == Interpolation::Step
                && keys.at(from_s, false) != keys.at(to_s, false)
        })
    }
}

impl Moving {
    fn keys(&self) -> impl Iterator<Item = &Keys> {
        self.0.iter().filter_map(|(_, keys)| keys.as_ref())
    }

    fn at(&self, time_s: f64) -> DAffine3 {
        let [translation, rotation, scale] = std::array::from_fn(|path| {
            let (rest, keys) = &self.0[path];
            keys.as_ref().map_or(*rest, |keys| keys.at(time_s, path == ROTATION))
        });
        DAffine3::from_scale_rotation_translation(
            scale.truncate(),
            unit(rotation),
            translation.truncate(),
        )
    }
}

impl Keys {
    fn read(
        sampler: &schema::AnimationSampler,
        count: usize,
        path: usize,
        accessors: &Accessors<'_>,
    ) -> Result<Self> {
        let times = accessors.floats::<1>(sampler.input, 1, count)?;
        let times_s: Vec<f64> = times.iter().map(|[time]| f64::from(*time)).collect();
        let are_sound = times_s.iter().all(|time_s| (0.0..f64::INFINITY).contains(time_s));
        if times_s.is_empty() || !are_sound || !times_s.is_sorted() {
            refuse!("its times are missing, negative, not finite or out of order; export it again");
        }
        let interpolation = sampler.interpolation;
        let count = count * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let values =
            accessors.floats::<4>(sampler.output, if path == ROTATION { 4 } else { 3 }, count)?;
        let values: Vec<DVec4> = values.into_iter().map(|it| Vec4::from(it).as_dvec4()).collect();
        if !values.iter().all(|value| value.is_finite()) {
            refuse!("one of its values is non-finite; mend it in the editor");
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
            let (leaving, arriving) = (self.values[3 * from + 2], self.values[3 * to]);
            let bend = (leaving * (1.0 - u) - arriving * u) * (span_s * u * (1.0 - u));
            value(from).lerp(value(to), u * u * (3.0 - 2.0 * u)) + bend
        } else if is_rotation {
            unit(value(from)).slerp(unit(value(to)), u).into()
        } else {
            value(from).lerp(value(to), u)
        }
    }
}
