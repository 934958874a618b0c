//! A checked clip.

use std::sync::Arc;

use super::document::{Checked, ClipBuilder, NamedTracks};
use super::error::ClipError;
use super::keys::Number;
use super::scene::Transform;
use super::tracks::{Tracks, Written};
use crate::file::without_bom;

/// Keyframes on one clock: a camera's, or a scene's cameras, bones, morphs and material frames. It
/// never changes, and a clone shares it.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip(Arc<Checked>);

impl ClipBuilder {
    /// Checks every track and sorts its keys.
    ///
    /// # Errors
    ///
    /// Names the track and the key of the first fault.
    pub fn build(self) -> Result<Clip, ClipError> {
        Ok(Clip(Arc::new(self.check()?)))
    }
}

impl Clip {
    /// Starts a camera clip. `id` is `namespace:path`, or only a path.
    pub fn builder(id: &str, duration_s: f64) -> ClipBuilder {
        let mut builder = ClipBuilder::default();
        (builder.id, builder.duration_seconds) = (id.to_owned(), Some(duration_s));
        builder.tracks = Some(Vec::new());
        builder
    }

    /// Reads a camera clip or a scene clip.
    ///
    /// # Errors
    ///
    /// Gives the line of a fault in the JSON, or the track and key of one in the clip.
    pub fn from_json(text: &str) -> Result<Self, ClipError> {
        serde_json::from_str::<ClipBuilder>(without_bom(text)).map_err(ClipError::new)?.build()
    }

    /// The text of its file. Reading that back gives every number exactly.
    pub fn to_json(&self) -> String {
        let Checked { id, duration_s, own, cameras, bones, morphs, frames, .. } = &*self.0;
        let named = |(camera, tracks): &(String, Tracks)| NamedTracks {
            camera: camera.clone(),
            tracks: Written::all(tracks),
        };
        let mut written = Self::builder(id, *duration_s);
        (written.tracks, written.cameras) =
            (own.as_ref().map(Written::all), cameras.iter().map(named).collect());
        (written.bones, written.morphs, written.frames) =
            (bones.clone(), morphs.clone(), frames.clone());
        serde_json::to_string_pretty(&written).expect("names, numbers and lists are all JSON")
    }

    /// Its id.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// Its length, which may be 0.
    pub fn duration_s(&self) -> f64 {
        self.0.duration_s
    }

    /// What in its file is passed over, or played otherwise than it was written.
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
    /// Lists the cameras that there are.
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
