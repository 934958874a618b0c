//! A clip as it is written: in a file, or by a program.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::error::{ClipError, not_negative};
use super::keys::{self, Holds, Key};
use super::scene::{BoneTrack, FrameTrack, MorphTrack};
use super::tracks::{Tracks, Written};
use crate::cues::{Channel, Channels};
use crate::file::nearest;
use crate::math::{Easing, Pose, wrap_deg};

/// How long a scene clip is, if it does not say.
const SCENE_S: f64 = 1.0;
const FORMULAS: [&str; 2] = ["functions", "formula_transforms"];
const KEYS: [&str; 7] =
    ["id", "duration_seconds", "tracks", "cameras", "bones", "morphs", "frames"];

/// A clip that has not been checked yet. [`Clip::builder`](super::Clip::builder) starts one, and
/// serde reads one from a file.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct ClipBuilder {
    #[serde(default)]
    pub(super) id: String,
    pub(super) duration_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) tracks: Option<Vec<Written>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) cameras: Vec<NamedTracks>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) bones: Vec<BoneTrack>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) morphs: Vec<MorphTrack>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) frames: Vec<FrameTrack>,
    #[serde(flatten, skip_serializing)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct NamedTracks {
    pub(super) camera: String,
    pub(super) tracks: Vec<Written>,
}

/// The parts of a clip, once they are checked and sorted.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Checked {
    pub(super) id: String,
    pub(super) duration_s: f64,
    pub(super) own: Option<Tracks>,
    pub(super) cameras: Vec<(String, Tracks)>,
    pub(super) bones: Vec<BoneTrack>,
    pub(super) morphs: Vec<MorphTrack>,
    pub(super) frames: Vec<FrameTrack>,
    pub(super) warnings: Vec<String>,
}

impl ClipBuilder {
    /// With one more key. `easing` shapes the segment after it.
    pub fn key(mut self, channel: Channel, time_s: f64, value: f64, easing: Easing) -> Self {
        Written::add(self.tracks.get_or_insert_default(), channel, time_s, value, easing);
        self
    }

    /// With keys for each of these poses, given as times and poses in order. Each turn is the short
    /// way from the pose before.
    pub fn poses(mut self, poses: impl IntoIterator<Item = (f64, Pose)>, easing: Easing) -> Self {
        let mut last = Channels::default();
        for (time_s, pose) in poses {
            let now = Channels::of(pose);
            for (channel, value) in Channel::ALL.iter().filter_map(|&it| Some((it, now.get(it)?))) {
                let before =
                    last.get(channel).filter(|_| matches!(channel, Channel::Yaw | Channel::Roll));
                let value = before.map_or(value, |before| before + wrap_deg(value - before));
                last.set(channel, value);
                self = self.key(channel, time_s, value, easing);
            }
        }
        self
    }

    pub(super) fn check(mut self) -> Result<Checked, ClipError> {
        let mut warnings: Vec<_> = self.others.keys().map(|key| passed_over(key)).collect();
        if self.id.matches(':').count() > 1 || self.id.ends_with(':') {
            return Err(ClipError::new(format!(
                "the id `{}` must be `namespace:path`, or a path",
                self.id
            )));
        }
        let of_scene = self.tracks.is_none().then_some(SCENE_S);
        let missing = || ClipError::new("`duration_seconds` is missing");
        let duration_s = not_negative(
            "`duration_seconds`",
            self.duration_seconds.or(of_scene).ok_or_else(missing)?,
        )?;

        let own =
            self.tracks.map(|tracks| Written::check(tracks, duration_s, |it| warnings.push(it)));
        let own = own.transpose()?;
        distinct("camera", self.cameras.iter().map(|it| &it.camera))?;
        let mut cameras = Vec::new();
        for NamedTracks { camera, tracks } in self.cameras {
            let place = format!("camera `{camera}`");
            let tracks =
                Written::check(tracks, duration_s, |it| warnings.push(format!("{place}: {it}")));
            cameras.push((camera, tracks.map_err(|error| error.within(place))?));
        }
        settle(
            "bone",
            self.bones.iter_mut().map(|it| (&it.bone, &mut it.keyframes)),
            duration_s,
            &mut warnings,
        )?;
        settle(
            "morph",
            self.morphs.iter_mut().map(|it| (&it.morph, &mut it.keyframes)),
            duration_s,
            &mut warnings,
        )?;
        settle(
            "material",
            self.frames.iter_mut().map(|it| (&it.material, &mut it.keyframes)),
            duration_s,
            &mut warnings,
        )?;
        let Self { id, bones, morphs, frames, .. } = self;
        Ok(Checked { id, duration_s, own, cameras, bones, morphs, frames, warnings })
    }
}

fn passed_over(key: &str) -> String {
    match nearest(key, KEYS) {
        _ if FORMULAS.contains(&key) => {
            format!("`{key}` holds formula tracks, which are not played")
        }
        Some(near) => format!("the key `{key}` is passed over: did you mean `{near}`?"),
        None => format!("the key `{key}` is passed over"),
    }
}

fn distinct<'a>(what: &str, names: impl Iterator<Item = &'a String>) -> Result<(), ClipError> {
    let mut seen = BTreeSet::new();
    for (number, name) in (1..).zip(names) {
        if name.trim().is_empty() {
            return Err(ClipError::new(format!("{what} {number}: its name is blank")));
        } else if !seen.insert(name) {
            return Err(ClipError::new(format!(
                "{what} `{name}`: it repeats the name of an earlier one"
            )));
        }
    }
    Ok(())
}

fn settle<'a, T: Holds + 'a>(
    what: &str,
    tracks: impl Iterator<Item = (&'a String, &'a mut Vec<Key<T>>)>,
    duration_s: f64,
    warnings: &mut Vec<String>,
) -> Result<(), ClipError> {
    let tracks: Vec<_> = tracks.collect();
    distinct(what, tracks.iter().map(|(name, _)| *name))?;
    for (name, keys) in tracks {
        let place = format!("{what} `{name}`");
        let settled = keys::settle(keys, duration_s, |it| warnings.push(format!("{place}: {it}")));
        settled.map_err(|error| error.within(place))?;
    }
    Ok(())
}
