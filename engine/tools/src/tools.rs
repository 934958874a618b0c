//! What a program gives to the commands: its stages and its levels.

use std::path::Path;

use anyhow::anyhow;
use sightline_camera::Rig;
use sightline_camera::rig::Registry;
use sightline_lab::{FileKind, LabLevel};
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
        self.explain_other(path, FileKind::Gltf).or_else(|| {
            let kind = sightline_lab::kind_of(path).ok()?.filter(|kind| *kind != FileKind::Gltf)?;
            Some(kind.instead_of(FileKind::Gltf, path).into())
        })
    }

    /// Passes on the result of reading `path` as a `wanted` file. If that failed because it is a
    /// summary, a report or the like, the error says so in place of the parser's.
    pub(crate) fn reading<T>(
        &self,
        path: &Path,
        wanted: FileKind,
        result: Result<T, impl Into<anyhow::Error>>,
    ) -> anyhow::Result<T> {
        result.map_err(|error| self.explain_other(path, wanted).unwrap_or_else(|| error.into()))
    }

    /// Loads the rig that an argument names: a file, or a built-in rig.
    pub(crate) fn rig(&self, name: &Path) -> anyhow::Result<Rig> {
        let rig = sightline_lab::find_rig(name, Path::new(""), &self.registry);
        self.reading(name, FileKind::Rig, rig)
    }

    /// Loads the level that an argument names: a file, or one of [`Self::levels`].
    pub(crate) fn level(&self, name: &Path, seed: u64) -> anyhow::Result<LabLevel> {
        self.reading(name, FileKind::Level, LabLevel::load(name, Path::new(""), seed, &self.levels))
    }

    fn explain_other(&self, path: &Path, wanted: FileKind) -> Option<anyhow::Error> {
        let what = self.describe_other(path)?;
        Some(anyhow!("{}: it is {what}, not a {wanted} file", path.display()))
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
