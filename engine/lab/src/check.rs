//! Validates any kind of file that users write, and finds and opens such files for the commands.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use sightline_camera::Rig;
use sightline_camera::audit::Auditor;
use sightline_camera::clips::{Clip, ClipBuilder};
use sightline_camera::file::{FileError, from_json_or_toml};
use sightline_camera::rig::{Contract, Registry};
use sightline_camera::trace::{Space, TraceReader};
use sightline_sim::gltf;
use sightline_sim::level::{Level, Shape};

use crate::kind::{self, FileKind, kind_of};
use crate::level::read_level_file;
use crate::scenario::first_warnings;
use crate::{BuiltInLevels, LabError, Scenario, built_in_name, find_rig, text};

const TRACE_BUFFER_BYTES: usize = 1 << 16;

/// A file that is valid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckedFile {
    /// What it is.
    pub kind: FileKind,
    /// What it holds, in a few words.
    pub summary: String,
    /// Notes about the parts of it that are ignored.
    pub notes: Vec<String>,
    /// What a rig or a scenario says that cannot have the effect that was meant.
    pub warnings: Vec<String>,
    /// The names that a rig, or a scenario's rig, reads.
    pub contract: Option<Contract>,
}

/// Loads a file, and every file that it refers to, without running it. A built-in rig's name stands
/// for its file.
pub fn check(
    path: &Path,
    levels: BuiltInLevels<'_>,
    registry: &Registry,
) -> Result<CheckedFile, LabError> {
    let fail = |cause: &dyn fmt::Display| LabError::in_file(path, cause);
    let built_in = built_in_name(path, Path::new("")).and_then(Rig::builtin_toml);
    let Some(kind) = (if built_in.is_some() { Some(FileKind::Rig) } else { kind_of(path)? }) else {
        let kinds = "a rig has `cameras`, a scenario `rig` and `seconds`, a level `places`, a clip `tracks`, and glTF `asset`";
        return Err(fail(&format!("unrecognized file type: {kinds}")));
    };
    let mut warnings = Vec::new();
    let mut contract = None;
    let (summary, notes) = match kind {
        FileKind::Rig => {
            let rig = find_rig(path, Path::new(""), registry)?;
            let text = built_in.map_or_else(|| kind::read_text(path, kind), |it| Ok(it.into()))?;
            warnings = first_warnings(rig.warnings(), |warning| {
                format!("line {}: {warning}", FileError::at_path(&text, &warning.place, "").line)
            });
            contract = Some(rig.contract());
            (counted(rig.cameras().len(), "camera"), Vec::new())
        }
        FileKind::Scenario => {
            let scenario = Scenario::load_with(path, levels, registry)?;
            warnings = scenario.warnings();
            contract = Some(scenario.rig.contract());
            (format!("{} s", scenario.seconds()), scenario.level().notes().to_vec())
        }
        FileKind::Level => (describe(&read_level_file(path)?), Vec::new()),
        FileKind::Gltf => {
            let import = gltf::load(path).map_err(LabError::new)?;
            let triangles = import.level.colliders.iter().map(|collider| match &collider.shape {
                Shape::Triangles { indices, .. } => indices.len(),
                _ => 0,
            });
            let triangles = counted(triangles.sum(), "triangle");
            let cameras = counted(import.cameras.len(), "camera");
            (format!("{triangles}, {}, {cameras}", describe(&import.level)), import.notes)
        }
        FileKind::Clip => {
            let clip = read_clip(path)?;
            (format!("{} s", clip.duration_s()), clip.warnings().to_vec())
        }
        FileKind::Trace => {
            let reader = open_trace(path, Space::Gltf)?;
            let audit =
                Auditor::default().read_all(reader, None, |_| {}).map_err(|error| fail(&error))?;
            (counted(audit.frames as usize, "line"), audit.warnings)
        }
        FileKind::Recording => {
            let cause = "it is a recording, which only its game can check";
            return Err(fail(&format!("{cause}; {}", kind.usage())));
        }
    };
    Ok(CheckedFile { kind, summary, notes, warnings, contract })
}

/// Reads a camera clip or a scene clip.
pub fn read_clip(path: &Path) -> Result<Clip, LabError> {
    let text = kind::read_text(path, FileKind::Clip)?;
    let builder: ClipBuilder = from_json_or_toml(&text)
        .map_err(|error| kind::parse_error(path, &text, FileKind::Clip, error))?;
    builder.build().map_err(|error| LabError::in_file(path, error))
}

/// Opens a trace that was written in `space`, in UTF-8 or UTF-16. `-` is standard input.
pub fn open_trace(path: &Path, space: Space) -> Result<TraceReader<Box<dyn BufRead>>, LabError> {
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        // A pipe can be read only once, and `kind_of` does not open one.
        if let Ok(Some(kind)) = kind_of(path)
            && kind != FileKind::Trace
        {
            return Err(kind.instead_of(FileKind::Trace, path));
        }
        Box::new(File::open(path).map_err(|error| LabError::unreadable(path, &error))?)
    };
    let text = sightline_sim::text::decode_lossy(source);
    Ok(TraceReader::new(Box::new(BufReader::with_capacity(TRACE_BUFFER_BYTES, text)), space))
}

/// The files named, and the scenarios in and below the folders named, in order of name.
///
/// Other kinds of file in a folder are ignored. A file that does not parse is kept, so that a
/// broken scenario is reported and not silently skipped.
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
        let is_text = text::has_extension(&path, &["json", "toml"]);
        // A symbolic link to a folder could form a loop.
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
