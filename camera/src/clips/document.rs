//! A clip before validation, as a file or a program gives it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::error::{ClipError, check_non_negative};
use super::keys::{self, Key, KeyValue};
use super::scene::{BoneTrack, FrameTrack, MorphTrack};
use super::tracks::{TrackJson, Tracks};
use super::unknown_keys::UnknownKeys;
use crate::cues::{Channel, Channels};
use crate::math::{Easing, Pose, wrap_deg};

/// The length of a scene clip that gives none.
const DEFAULT_SCENE_S: f64 = 1.0;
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
    pub(super) tracks: Option<Vec<TrackJson>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) cameras: Vec<NamedTracks>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) bones: Vec<BoneTrack>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) morphs: Vec<MorphTrack>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) frames: Vec<FrameTrack>,
    #[serde(flatten, skip_serializing)]
    pub(super) unknown: UnknownKeys,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct NamedTracks {
    pub(super) camera: String,
    pub(super) tracks: Vec<TrackJson>,
    #[serde(flatten, skip_serializing)]
    pub(super) unknown: UnknownKeys,
}

/// The parts of a clip, once they are checked and sorted.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ClipData {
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
        TrackJson::add(self.tracks.get_or_insert_default(), channel, time_s, value, easing);
        self
    }

    /// With keys for each of these poses, given as times and poses in order. Yaw and roll take the
    /// shortest path from the previous pose.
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

    pub(super) fn check(mut self) -> Result<ClipData, ClipError> {
        let mut warnings = self.unknown.take_warnings(&KEYS);
        if self.id.matches(':').count() > 1 || self.id.ends_with(':') {
            return Err(ClipError::new(format!(
                "the id `{}` must be `namespace:path`, or a path",
                self.id
            )));
        }
        let default_s = self.tracks.is_none().then_some(DEFAULT_SCENE_S);
        let missing = || ClipError::new("`duration_seconds` is missing");
        let duration_s = check_non_negative(
            "`duration_seconds`",
            self.duration_seconds.or(default_s).ok_or_else(missing)?,
        )?;

        let own =
            self.tracks.map(|tracks| TrackJson::check(tracks, duration_s, |it| warnings.push(it)));
        let own = own.transpose()?;
        check_names("camera", self.cameras.iter().map(|it| &it.camera))?;
        let mut cameras = Vec::new();
        for NamedTracks { camera, tracks, mut unknown } in self.cameras {
            let place = format!("camera `{camera}`");
            let mut warn = |warning| warnings.push(format!("{place}: {warning}"));
            for warning in unknown.take_warnings(&["camera", "tracks"]) {
                warn(warning);
            }
            let tracks = TrackJson::check(tracks, duration_s, warn);
            cameras.push((camera, tracks.map_err(|error| error.within(place))?));
        }
        check_scene_tracks(
            "bone",
            self.bones.iter_mut().map(|it| (&it.bone, &mut it.keyframes, &mut it.unknown)),
            duration_s,
            &mut warnings,
        )?;
        check_scene_tracks(
            "morph",
            self.morphs.iter_mut().map(|it| (&it.morph, &mut it.keyframes, &mut it.unknown)),
            duration_s,
            &mut warnings,
        )?;
        check_scene_tracks(
            "material",
            self.frames.iter_mut().map(|it| (&it.material, &mut it.keyframes, &mut it.unknown)),
            duration_s,
            &mut warnings,
        )?;
        let Self { id, bones, morphs, frames, .. } = self;
        Ok(ClipData { id, duration_s, own, cameras, bones, morphs, frames, warnings })
    }
}

fn check_names<'a>(what: &str, names: impl Iterator<Item = &'a String>) -> Result<(), ClipError> {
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

/// Checks and sorts the tracks of bones, morphs or materials. `what` is the key of a track's name.
fn check_scene_tracks<'a, T: KeyValue + 'a>(
    what: &str,
    tracks: impl Iterator<Item = (&'a String, &'a mut Vec<Key<T>>, &'a mut UnknownKeys)>,
    duration_s: f64,
    warnings: &mut Vec<String>,
) -> Result<(), ClipError> {
    let tracks: Vec<_> = tracks.collect();
    check_names(what, tracks.iter().map(|(name, ..)| *name))?;
    for (name, keys, unknown) in tracks {
        let place = format!("{what} `{name}`");
        let mut warn = |warning| warnings.push(format!("{place}: {warning}"));
        for warning in unknown.take_warnings(&[what, "keyframes"]) {
            warn(warning);
        }
        keys::check_and_sort(keys, duration_s, warn).map_err(|error| error.within(&place))?;
    }
    Ok(())
}
