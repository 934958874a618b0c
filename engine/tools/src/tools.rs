//! What a program gives to the commands: its stages and its levels.

use std::path::Path;

use anyhow::anyhow;
use sightline_camera::rig::Registry;
use sightline_lab::FileKind;
use sightline_sim::level::Level;

use crate::output::OutputKind;

/// The outputs that are not a rig, scenario, clip, level, trace or recording.
const OTHER_OUTPUTS: [OutputKind; 9] = [
    OutputKind::Image,
    OutputKind::Sound,
    OutputKind::Video,
    OutputKind::Profile,
    OutputKind::CameraReport,
    OutputKind::SurveyReport,
    OutputKind::BenchReport,
    OutputKind::Summary,
    OutputKind::BenchResults,
];

/// The stages and levels that the commands know. [`Tools::main`] runs them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tools {
    /// The kinds of stage that a rig may name.
    pub registry: Registry,
    /// Builds a level from its name and a seed. By default there are none, so a level is a file.
    pub levels: fn(&str, u64) -> Option<Level>,
    /// Recognizes the program's own kinds of file, as in "a settings file", so that a command that
    /// is given one by mistake can say what it is.
    pub describe_file: fn(&Path) -> Option<&'static str>,
}

impl Tools {
    /// The commands, for rigs with the stages in `registry`.
    pub fn new(registry: Registry) -> Self {
        Self { registry, levels: |_, _| None, describe_file: |_| None }
    }

    /// The error for a level that failed to load, if it is a known kind of file other than glTF.
    pub fn explain_not_gltf(&self, path: &Path) -> Option<anyhow::Error> {
        if let Some(what) = self.describe_other(path) {
            return Some(anyhow!("{}: it is {what}, not a glTF file", path.display()));
        }
        let kind = sightline_lab::kind_of(path).ok()?.filter(|kind| *kind != FileKind::Gltf)?;
        Some(kind.instead_of(FileKind::Gltf, path).into())
    }

    /// What the file is, if the program writes its kind and the lab does not read it.
    pub(crate) fn describe_other(&self, path: &Path) -> Option<&'static str> {
        // Opening a pipe could block.
        if !path.is_file() {
            return None;
        }
        let output = OTHER_OUTPUTS.into_iter().find(|kind| kind.matches(path));
        output.map(OutputKind::description).or_else(|| (self.describe_file)(path))
    }
}
