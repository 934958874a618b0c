//! The kinds of file that commands write, and how to recognize each by its contents.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Result, ensure};
use image::ImageFormat;
use serde::Deserialize;
use serde::de::IgnoredAny;
use sightline_sim::text;

use super::encode;

/// Every signature is within this many bytes of the start of its file.
const HEADER_BYTES: u64 = 1024;

/// What an option writes. Without `--force`, it replaces only a file of the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`description` explains each")]
pub enum OutputKind {
    Image,
    Sound,
    Video,
    Trace,
    Scenario,
    Profile,
    Summary,
    Recording,
    CameraReport,
    SurveyReport,
    SurveyCase,
    BenchResults,
    BenchReport,
    SelfTestReport,
}

impl OutputKind {
    /// What such a file is called in a message.
    pub fn description(self) -> &'static str {
        match self {
            Self::Image => "a PNG or JPEG image",
            Self::Sound => "a WAV file",
            Self::Video => "an MP4 video",
            Self::Trace => "a camera trace",
            Self::Scenario => "a recorded scenario",
            Self::Profile => "a profile",
            Self::Summary => "a run's summary",
            Self::Recording => "a recording",
            Self::CameraReport => "a report from `lab` or `audit`",
            Self::SurveyReport => "a report from `survey`",
            Self::SurveyCase => "a case from `survey`",
            Self::BenchResults => "the results of `bench`",
            Self::BenchReport => "a report from `bench`",
            Self::SelfTestReport => "a report from `doctor --self-test`",
        }
    }

    /// Refuses a file name that asks for a format which this kind is not written in. A name with
    /// no extension, such as a pipe's, asks for none.
    pub(super) fn check_extension(self, path: &Path) -> Result<()> {
        let wanted = match self {
            Self::Image => return encode::format_of(path).map(drop),
            Self::Sound => "wav",
            Self::Video => "mp4",
            _ => return Ok(()),
        };
        ensure!(
            path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case(wanted)),
            "cannot write {}: it would be {}; end its name with .{wanted}",
            path.display(),
            self.description()
        );
        Ok(())
    }

    pub(super) fn is_text(self) -> bool {
        !matches!(self, Self::Image | Self::Sound | Self::Video)
    }

    /// Whether the file at `path` is of this kind. One that cannot be read is not.
    ///
    /// A kind that is written during a run is recognized by its start, since a killed run leaves
    /// it unfinished.
    pub fn matches(self, path: &Path) -> bool {
        let bytes = read_header(path).unwrap_or_default();
        let header = String::from_utf8_lossy(&bytes);
        let has_keys = |wanted: &[&str]| {
            json_keys(path).is_some_and(|keys| wanted.iter().all(|key| keys.contains_key(*key)))
        };
        let has_title = |title: &str| {
            header.starts_with("<!doctype html>")
                && header.contains(&format!("<title>{title}</title>"))
        };
        match self {
            Self::Image => {
                matches!(image::guess_format(&bytes), Ok(ImageFormat::Png | ImageFormat::Jpeg))
            }
            Self::Sound => bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE"),
            Self::Video => bytes.get(4..12) == Some(b"ftypisom"),
            Self::Trace => has_keys(&["t", "position", "rotation"]),
            Self::Scenario => header.starts_with(r#"{"version":1,"rig":""#) && is_recorded(path),
            Self::Profile => header.starts_with(r#"{"traceEvents":["#),
            Self::Summary => has_keys(&["game", "ticks", "state_hash"]),
            Self::Recording => has_keys(&["sightline_recording"]),
            Self::CameraReport => has_title("Sightline camera report"),
            Self::SurveyReport => has_title("Sightline survey"),
            Self::SurveyCase => {
                header.starts_with(r#"{"version":1,"description":"Found by a survey"#)
            }
            Self::BenchResults => has_keys(&["device", "driver", "scenes"]),
            Self::BenchReport => has_title("Sightline bench"),
            Self::SelfTestReport => has_title("Sightline self-test"),
        }
    }
}

/// Whether a scenario has exactly the keys that the recorder writes. One that the user has given
/// an `expect`, a `description` or `boxes` is their own work.
fn is_recorded(path: &Path) -> bool {
    const ALWAYS: [&str; 7] = ["version", "rig", "level", "seed", "seconds", "events", "targets"];
    const SOMETIMES: [&str; 2] = ["frame_times", "shared_view"];
    json_keys(path).is_some_and(|keys| {
        ALWAYS.iter().all(|key| keys.contains_key(*key))
            && keys.keys().all(|key| ALWAYS.contains(&&**key) || SOMETIMES.contains(&&**key))
    })
}

fn read_header(path: &Path) -> Option<Vec<u8>> {
    let mut header = Vec::new();
    text::decode(File::open(path).ok()?).take(HEADER_BYTES).read_to_end(&mut header).ok()?;
    Some(header)
}

/// The keys of the file's first JSON object. Values are skipped, so a large file needs no memory.
fn json_keys(path: &Path) -> Option<BTreeMap<String, IgnoredAny>> {
    let reader = BufReader::new(text::decode(File::open(path).ok()?));
    BTreeMap::deserialize(&mut serde_json::Deserializer::from_reader(reader)).ok()
}
