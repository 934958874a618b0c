//! Explains an input that was rejected because it is another kind of file.

use std::path::Path;

use anyhow::anyhow;
use sightline_lab::FileKind;

use crate::output::OutputKind;
use crate::settings;

/// The outputs that are not a rig, scenario, clip, level, trace or recording.
const OTHER_OUTPUTS: [OutputKind; 7] = [
    OutputKind::Image,
    OutputKind::Profile,
    OutputKind::CameraReport,
    OutputKind::SurveyReport,
    OutputKind::BenchReport,
    OutputKind::Summary,
    OutputKind::BenchResults,
];

/// What the file is, if Sightline writes its kind and the lab does not read it.
pub(super) fn describe_other(path: &Path) -> Option<&'static str> {
    // Opening a pipe could block.
    if !path.is_file() {
        return None;
    }
    match OTHER_OUTPUTS.into_iter().find(|kind| kind.matches(path)) {
        Some(kind) => Some(kind.description()),
        None => settings::is_settings_file(path).then_some("a settings file"),
    }
}

/// The error for a level that failed to load, if it is a known kind of file other than glTF.
pub(super) fn explain_not_gltf(path: &Path) -> Option<anyhow::Error> {
    if let Some(what) = describe_other(path) {
        return Some(anyhow!("{}: it is {what}, not a glTF file", path.display()));
    }
    let kind = sightline_lab::kind_of(path).ok()?.filter(|kind| *kind != FileKind::Gltf)?;
    Some(kind.instead_of(FileKind::Gltf, path).into())
}
