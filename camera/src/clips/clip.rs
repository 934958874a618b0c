//! A validated clip.

use std::sync::Arc;

use super::document::{ClipBuilder, ClipData, NamedTracks};
use super::error::ClipError;
use super::keys::Number;
use super::scene::Transform;
use super::tracks::{TrackJson, Tracks};
use super::unknown_keys::UnknownKeys;
use crate::file::from_json;

/// Keyframes on one clock: a camera's, or a scene's cameras, bones, morphs and material frames. It
/// never changes, and a clone shares it.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("cutscene", "AnimationClip", "LevelSequence", "CameraAnim"))]
pub struct Clip(Arc<ClipData>);

impl ClipBuilder {
    /// Checks every track and sorts its keys.
    ///
    /// # Errors
    ///
    /// Names the track and the key of the first error.
    pub fn build(self) -> Result<Clip, ClipError> {
        Ok(Clip(Arc::new(self.check()?)))
    }
}

impl Clip {
    /// Starts a camera clip. `id` is `namespace:path`, or only a path.
    pub fn builder(id: &str, duration_s: f64) -> ClipBuilder {
        ClipBuilder {
            id: id.to_owned(),
            duration_seconds: Some(duration_s),
            tracks: Some(Vec::new()),
            ..ClipBuilder::default()
        }
    }

    /// Reads a camera clip or a scene clip.
    ///
    /// # Errors
    ///
    /// Gives the line of an error in the JSON, or the track and key of one in the clip.
    pub fn from_json(text: &str) -> Result<Self, ClipError> {
        from_json::<ClipBuilder>(text).map_err(ClipError::new)?.build()
    }

    /// The clip as JSON. Every number round-trips exactly.
    pub fn to_json(&self) -> String {
        let ClipData { id, duration_s, own, cameras, bones, morphs, frames, .. } = &*self.0;
        let named = |(camera, tracks): &(String, Tracks)| NamedTracks {
            camera: camera.clone(),
            tracks: TrackJson::all(tracks),
            unknown: UnknownKeys::default(),
        };
        let document = ClipBuilder {
            tracks: own.as_ref().map(TrackJson::all),
            cameras: cameras.iter().map(named).collect(),
            bones: bones.clone(),
            morphs: morphs.clone(),
            frames: frames.clone(),
            ..Self::builder(id, *duration_s)
        };
        serde_json::to_string_pretty(&document).expect("names, numbers and lists are all JSON")
    }

    /// Its id.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// Its length, which may be 0.
    pub fn duration_s(&self) -> f64 {
        self.0.duration_s
    }

    /// Warnings about parts of its file that are ignored, or replaced by a default.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The names of a scene clip's cameras.
    pub fn camera_names(&self) -> impl Iterator<Item = &str> {
        self.0.cameras.iter().map(|(name, _)| name.as_str())
    }

    /// A camera's tracks. A camera clip, or a scene with one camera, needs no name.
    ///
    /// # Errors
    ///
    /// If there is no such camera. The message lists the clip's cameras.
    pub fn camera(&self, name: Option<&str>) -> Result<&Tracks, ClipError> {
        let found = match (name, self.0.cameras.as_slice()) {
            (Some(name), cameras) => {
                cameras.iter().find(|(own, _)| own == name).map(|(_, tracks)| tracks)
            }
            (None, [(_, only)]) => self.0.own.as_ref().or(Some(only)),
            (None, _) => self.0.own.as_ref(),
        };
        found.ok_or_else(|| {
            let names: Vec<_> = self.camera_names().map(|name| format!("`{name}`")).collect();
            let has =
                if names.is_empty() { "no named camera".to_owned() } else { names.join(", ") };
            let lack =
                if names.is_empty() { "nothing moves a camera" } else { "a camera must be named" };
            let wanted =
                name.map_or(lack.to_owned(), |name| format!("there is no camera `{name}`"));
            ClipError::new(format!("{wanted}: the clip has {has}"))
        })
    }

    /// Each bone's transform at a time.
    pub fn bones(&self, time_s: f64) -> impl Iterator<Item = (&str, Transform)> {
        self.0.bones.iter().map(move |track| (track.bone.as_str(), track.at(time_s)))
    }

    /// Each morph's weight at a time.
    pub fn morphs(&self, time_s: f64) -> impl Iterator<Item = (&str, f64)> {
        self.0
            .morphs
            .iter()
            .map(move |track| (track.morph.as_str(), Number::at(&track.keyframes, time_s)))
    }

    /// Each material's frame at a time: the nearest key's, and at the midpoint the later one's.
    pub fn frames(&self, time_s: f64) -> impl Iterator<Item = (&str, u32)> {
        self.0.frames.iter().map(move |track| (track.material.as_str(), track.at(time_s)))
    }
}
