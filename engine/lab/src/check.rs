//! Validates any file that users write, telling the kinds apart by what is in them.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use sightline_camera::audit::Auditor;
use sightline_camera::clips::{Clip, ClipBuilder};
use sightline_camera::trace::{Space, TraceReader};
use sightline_sim::gltf;
use sightline_sim::level::{Level, Shape};

use crate::{BuiltInLevels, LabError, Scenario, read_rig, text};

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
        })
    }
}

/// Top-level keys that only one kind has. Each has several, so that one may be misspelt.
const TELLTALES: [(FileKind, &[&str]); 6] = [
    (FileKind::Gltf, &["asset"]),
    (FileKind::Scenario, &["rig", "seconds", "targets", "events", "expect"]),
    (FileKind::Level, &["places", "palette"]),
    (FileKind::Clip, &["id", "duration_seconds", "tracks", "bones", "morphs", "frames"]),
    (FileKind::Rig, &["cameras", "default_blend", "blends"]),
    (FileKind::Trace, &["position", "rotation"]),
];

/// A file that is valid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// What it is.
    pub kind: FileKind,
    /// What it holds, in a few words.
    pub summary: String,
    /// What in it will be passed over.
    pub notes: Vec<String>,
}

/// What kind of file this is meant to be, valid or not, if it is one of ours.
pub fn kind_of(path: &Path) -> Result<Option<FileKind>, LabError> {
    let ends_in =
        |ending: &str| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(ending));
    let mut magic = [0; 4];
    let has_magic = path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && gltf::is_gltf(&magic);
    if has_magic {
        return Ok(Some(FileKind::Gltf));
    }
    if ends_in("jsonl") {
        return Ok(Some(FileKind::Trace));
    }
    if ends_in("glb") || ends_in("gltf") {
        return Ok(Some(FileKind::Gltf));
    }
    let keys: BTreeMap<String, IgnoredAny> =
        text::parse(&text::read(path)?).map_err(|error| LabError::in_file(path, error))?;
    let found =
        TELLTALES.iter().find(|(_, telltales)| telltales.iter().any(|key| keys.contains_key(*key)));
    // Of the kinds that have a `version`, a rig with its one telltale misspelt is the likeliest.
    Ok(found.map(|(kind, _)| *kind).or(keys.contains_key("version").then_some(FileKind::Rig)))
}

/// Loads a file, and all that it refers to, without running it.
pub fn check(path: &Path, levels: BuiltInLevels<'_>) -> Result<Checked, LabError> {
    let fail = |cause: &dyn fmt::Display| LabError::in_file(path, cause);
    let Some(kind) = kind_of(path)? else {
        let kinds = "a rig has `cameras`, a scenario `rig` and `seconds`, a level `places`, a clip `tracks`, and glTF `asset`";
        return Err(fail(&format!("it is no kind of file that Sightline reads: {kinds}")));
    };
    let (summary, notes) = match kind {
        FileKind::Rig => {
            let rig = read_rig(path)?;
            (counted(rig.cameras().len(), "camera"), Vec::new())
        }
        FileKind::Scenario => {
            let scenario = Scenario::load(path, levels)?;
            (format!("{} s", scenario.seconds()), scenario.stage().notes().to_vec())
        }
        FileKind::Level => {
            let level = Level::from_toml(&text::read(path)?).map_err(|error| fail(&error))?;
            (describe(&level), Vec::new())
        }
        FileKind::Gltf => {
            let import = gltf::load(path).map_err(LabError::new)?;
            let triangles = import.level.colliders.iter().map(|collider| match &collider.shape {
                Shape::Triangles { indices, .. } => indices.len(),
                _ => 0,
            });
            let (triangles, cameras) =
                (counted(triangles.sum(), "triangle"), counted(import.cameras.len(), "camera"));
            (format!("{triangles}, {}, {cameras}", describe(&import.level)), import.notes)
        }
        FileKind::Clip => {
            let clip = read_clip(path)?;
            (format!("{} s", clip.duration_s()), clip.warnings().to_vec())
        }
        FileKind::Trace => {
            let file = std::fs::File::open(path).map_err(|error| fail(&error))?;
            let reader = TraceReader::new(std::io::BufReader::new(file), Space::Gltf);
            let audit =
                Auditor::default().read_all(reader, None, |_| {}).map_err(|error| fail(&error))?;
            (counted(audit.frames as usize, "line"), audit.warnings)
        }
    };
    Ok(Checked { kind, summary, notes })
}

/// Reads a camera clip or a scene clip.
pub fn read_clip(path: &Path) -> Result<Clip, LabError> {
    let written: ClipBuilder =
        text::parse(&text::read(path)?).map_err(|error| LabError::in_file(path, error))?;
    written.build().map_err(|error| LabError::in_file(path, error))
}

/// The files named, and the scenarios in and below the folders named, in order of name.
///
/// Other kinds of file in a folder are passed over. A file too broken to tell is kept, so that a
/// scenario cannot drop out of a suite unnoticed.
pub fn find_scenarios(paths: &[PathBuf]) -> Result<Vec<PathBuf>, LabError> {
    let mut found = Vec::new();
    for path in paths {
        let before = found.len();
        if path.is_dir() {
            search(path, &mut found)?;
        } else {
            found.push(path.clone());
        }
        if found.len() == before {
            return Err(LabError::in_file(
                path,
                "there is no .json or .toml scenario in this folder",
            ));
        }
    }
    Ok(found)
}

fn search(folder: &Path, found: &mut Vec<PathBuf>) -> Result<(), LabError> {
    let entries =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.map_err(|error| LabError::in_file(folder, format!("cannot be read: {error}")))?;
    paths.sort();
    for path in paths {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_text = path.extension().is_some_and(|end| {
            end.eq_ignore_ascii_case("json") || end.eq_ignore_ascii_case("toml")
        });
        // A link to a folder may lead back to this one.
        if is_hidden || (path.is_dir() && path.is_symlink()) {
            continue;
        } else if path.is_dir() {
            search(&path, found)?;
        } else if is_text && matches!(kind_of(&path), Ok(Some(FileKind::Scenario)) | Err(_)) {
            found.push(path);
        }
    }
    Ok(())
}

fn describe(level: &Level) -> String {
    let counts = [
        (level.colliders.len(), "collider"),
        (level.spawns.len(), "spawn"),
        (level.zones.len(), "volume"),
    ];
    counts.map(|(count, what)| counted(count, what)).join(", ")
}

fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}
