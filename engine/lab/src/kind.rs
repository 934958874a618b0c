//! Tells the kinds of file apart by their content, and explains a file of the wrong kind.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::de::IgnoredAny;
use sightline_camera::clips::ClipBuilder;
use sightline_camera::file::{FileError, from_json_or_toml};
use sightline_camera::trace::{Space, TraceReader};
use sightline_sim::gltf;

use crate::{LabError, text};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// Cameras and blends.
    Rig,
    /// A script for the lab.
    Scenario,
    /// One of Sightline's own level files.
    Level,
    /// A `.glb` or `.gltf`.
    Gltf,
    /// A camera trace.
    Trace,
    /// A camera clip or a scene clip.
    Clip,
    /// A game's commands, as `sightline play --record` writes them.
    Recording,
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rig => "rig",
            Self::Scenario => "scenario",
            Self::Level => "level",
            Self::Gltf => "glTF",
            Self::Trace => "trace",
            Self::Clip => "clip",
            Self::Recording => "recording",
        })
    }
}

impl FileKind {
    /// How to use a file of this kind.
    pub(crate) fn usage(self) -> &'static str {
        match self {
            Self::Rig => "run a scenario under it with `sightline lab SCENARIO --rig FILE`",
            Self::Scenario => "run it with `sightline lab FILE`",
            Self::Level => {
                "give it to the `--level` of `audit` or `survey`, or name it as a scenario's `level`"
            }
            Self::Gltf => "give it to `--level`, or name it as a scenario's `level`",
            Self::Trace => "audit it with `sightline audit FILE`",
            Self::Clip => "play it with `sightline clip play FILE`",
            Self::Recording => {
                "replay it with `sightline play GAME --replay FILE`, and add `--trace` or \
                 `--scenario` to get a file for `audit` or `lab`"
            }
        }
    }

    /// The error for a file of this kind that was given where a `wanted` one is needed.
    pub fn instead_of(self, wanted: Self, path: &Path) -> LabError {
        LabError::in_file(
            path,
            format!("it is a {self} file, not a {wanted} file; {}", self.usage()),
        )
    }
}

/// Top-level keys that only one kind has. Each kind has several, in case one is misspelt.
const IDENTIFYING_KEYS: [(FileKind, &[&str]); 6] = [
    (FileKind::Gltf, &["asset"]),
    (FileKind::Scenario, &["rig", "seconds", "targets", "events", "expect"]),
    (FileKind::Level, &["places", "palette"]),
    (FileKind::Clip, &["id", "duration_seconds", "tracks", "bones", "morphs", "frames"]),
    (FileKind::Rig, &["cameras", "default_blend", "blends"]),
    (FileKind::Trace, &["position", "rotation"]),
];

type TopLevelKeys = BTreeMap<String, IgnoredAny>;

/// What kind of file this is meant to be, whether or not it is valid. `None` if it is not one of
/// Sightline's.
pub fn kind_of(path: &Path) -> Result<Option<FileKind>, LabError> {
    // A file that cannot be read here is reported by `text::read` below, or by its own reader.
    let start = text::read_start(path).unwrap_or_default();
    if let Some(kind) = kind_from_start(&start) {
        return Ok(Some(kind));
    }
    // Tables are not read, but the trace reader explains how to convert them.
    if text::has_extension(path, &["jsonl", "ndjson", "csv", "tsv"]) {
        return Ok(Some(FileKind::Trace));
    }
    if text::has_extension(path, &["glb", "gltf"]) {
        return Ok(Some(FileKind::Gltf));
    }
    let text = text::read(path)?;
    let keys = from_json_or_toml(&text).map_err(|error| LabError::in_file(path, error))?;
    // Of the kinds that have a `version`, a rig with `cameras` misspelt is the most likely.
    Ok(kind_from_keys(&keys, &text).or(keys.contains_key("version").then_some(FileKind::Rig)))
}

/// The error for `text`, which failed to parse as a `wanted` file. If it is another kind of file,
/// the message says that; otherwise it is the parser's.
pub(crate) fn parse_error(path: &Path, text: &str, wanted: FileKind, error: FileError) -> LabError {
    match kind_of_text(text).filter(|kind| *kind != wanted) {
        Some(kind) => kind.instead_of(wanted, path),
        None => LabError::in_file(path, error),
    }
}

/// Reads the text of a file that should be a `wanted` one. A binary glTF file is named as such.
pub(crate) fn read_text(path: &Path, wanted: FileKind) -> Result<String, LabError> {
    text::read(path).map_err(|error| {
        let kind = text::read_start(path).ok().and_then(|start| kind_from_start(&start));
        kind.map_or(error, |kind| kind.instead_of(wanted, path))
    })
}

/// The kind of `text`, where its content leaves no doubt.
pub(crate) fn kind_of_text(text: &str) -> Option<FileKind> {
    kind_from_start(text).or_else(|| kind_from_keys(&from_json_or_toml(text).ok()?, text))
}

/// Recognises the kinds that are not one JSON or TOML document.
fn kind_from_start(start: &str) -> Option<FileKind> {
    if start.as_bytes().first_chunk::<4>().is_some_and(|magic| gltf::is_gltf(magic)) {
        return Some(FileKind::Gltf);
    }
    if TraceReader::new(start.as_bytes(), Space::Gltf).read().is_ok_and(|line| line.is_some()) {
        return Some(FileKind::Trace);
    }
    // A trace with a mistake in it, such as a log banner, is still meant as a trace.
    let is_object = |line: &&str| line.trim_start_matches(['[', ' ', '\t']).starts_with('{');
    let first_object = start.lines().find(is_object)?;
    let has = |key: &str| first_object.contains(&format!("\"{key}\""));
    if has("sightline_recording") {
        return Some(FileKind::Recording);
    }
    // A scenario's keyframes, and the extras of a glTF file, may have the same two keys.
    let is_document =
        ["\"rig\"", "rig =", "targets", "\"asset\""].iter().any(|key| start.contains(key));
    (has("t") && has("position") && !is_document).then_some(FileKind::Trace)
}

fn kind_from_keys(keys: &TopLevelKeys, text: &str) -> Option<FileKind> {
    let has_any = |names: &[&str]| names.iter().any(|name| keys.contains_key(*name));
    let (kind, _) = IDENTIFYING_KEYS.into_iter().find(|(_, names)| has_any(names))?;
    // A rig's `cameras` is a table, and a scene clip's is a list.
    let is_scene_clip = kind == FileKind::Rig
        && keys.contains_key("cameras")
        && from_json_or_toml::<ClipBuilder>(text).is_ok()
        && text.trim_start().starts_with('{');
    Some(if is_scene_clip { FileKind::Clip } else { kind })
}
