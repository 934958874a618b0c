//! The files that `play` writes: what goes into each, and when.

use std::io::{BufWriter, LineWriter, Write};
use std::path::{Path, PathBuf, absolute};

use anyhow::Result;
use image::RgbaImage;
use serde_json::{Value, json};
use sightline_camera::trace::{TraceLine, TraceWriter};
use sightline_camera::{Brain, Frame};
use sightline_engine::frame::{CaptureReason, Run, Summary, ViewportFrame};
use sightline_lab::Recorder as ScenarioRecorder;
use sightline_sim::tick::{Recorder, Setup};

use super::args::RunArgs;
use super::media::Media;
use super::screenshots::Screenshots;
use crate::output::{OutputId, OutputKind, Outputs, with_gltf_resources};
use crate::terminal;

pub(super) struct RunFiles {
    game: &'static str,
    screenshots: Screenshots,
    media: Media,
    trace: Option<Trace>,
    scenario: Option<(OutputId, ScenarioRecorder)>,
    summary: Option<OutputId>,
    has_started: bool,
    /// Last, so that the writers above are flushed before it looks for data to keep.
    outputs: Outputs,
}

/// The files that a run reads, apart from its level.
#[derive(Clone, Copy, Default)]
pub(super) struct Inputs<'a> {
    pub(super) rig_file: Option<&'a Path>,
    /// The built-in rig that `--rig` names, in place of a file.
    pub(super) rig_name: Option<&'a str>,
    pub(super) compared_file: Option<&'a Path>,
    pub(super) replay: Option<&'a Path>,
    pub(super) clip: Option<&'a Path>,
    pub(super) settings: Option<&'a Path>,
}

struct Trace {
    file: OutputId,
    writer: TraceWriter<Box<dyn Write>>,
    /// Reused for each line, to avoid allocating.
    line: TraceLine,
}

impl RunFiles {
    /// Claims every output, and gives `run` those that the engine writes: the profile, the recording
    /// and the sound.
    pub(super) fn open(
        game: &'static str,
        args: &RunArgs,
        inputs: Inputs<'_>,
        models: Vec<(&'static str, Vec<PathBuf>)>,
        run: &mut Run,
    ) -> Result<Self> {
        let files = &args.files;
        let mut outputs = Outputs::new(files.force);
        outputs.protect("--rig", inputs.rig_file);
        outputs.protect("--compare", inputs.compared_file);
        outputs.protect("--replay", inputs.replay);
        outputs.protect("the game's settings", inputs.settings);
        outputs.protect("the clip", with_gltf_resources(inputs.clip));
        for (option, files) in models {
            outputs.protect(option, files);
        }

        let mut claim =
            |option, path: &Option<PathBuf>, kind| outputs.claim(option, path.as_deref(), kind);
        let trace = claim("--trace", &files.trace, OutputKind::Trace)?;
        let scenario = claim("--scenario", &files.scenario, OutputKind::Scenario)?;
        let profile = claim("--profile", &files.profile, OutputKind::Profile)?;
        let summary = claim("--summary", &files.summary, OutputKind::Summary)?;
        let recording = claim("--record", &files.record, OutputKind::Recording)?;
        let screenshots = Screenshots::claim(game, files, &mut outputs)?;
        let media = Media::claim(files, run, &mut outputs)?;

        let is_live = !args.display.headless || args.display.xr;
        let trace = trace.map(|file| Trace::open(file, is_live, &mut outputs)).transpose()?;
        let scenario = match scenario {
            Some(file) => {
                let recorder = scenario_recorder(game, inputs, &run.setup)?;
                Some((file, recorder.spooling_to(outputs.scratch_file(file)?)))
            }
            None => None,
        };
        if let Some(file) = profile {
            run.profile = Some(outputs.open(file)?);
        }
        if let Some(file) = recording {
            run.recorder = Some(Recorder::new(outputs.open(file)?, game, &run.setup)?);
        }
        Ok(Self { game, screenshots, media, trace, scenario, summary, has_started: false, outputs })
    }

    /// Whether the only output is a pipe that has closed, so that the run has no more to do.
    pub(super) fn is_unread(&self) -> bool {
        self.outputs.is_unread()
    }

    pub(super) fn record_restart(&mut self) {
        if let Some((_, recorder)) = &mut self.scenario {
            recorder.restart();
        }
    }

    /// Records brain number `index` in the scenario, if the first player's view depends on it.
    pub(super) fn record_cues(&mut self, index: usize, brain: &Brain, frame: &Frame<'_>) {
        let Some((_, recorder)) = &mut self.scenario else { return };
        let recorder = match index {
            0 => recorder,
            _ if ScenarioRecorder::is_shared_view(brain.cues()) => recorder.shared_view(),
            _ => return,
        };
        recorder.set_comfort(*brain.comfort());
        recorder.record(brain.cues(), frame);
    }

    pub(super) fn record_view(&mut self, frame: &ViewportFrame<'_>) -> Result<()> {
        self.has_started = true;
        self.outputs.keep_data_on_failure();
        let Some(Trace { file, writer, line }) = &mut self.trace else { return Ok(()) };
        frame.fill_trace_line(line);
        writer.write(line).map_err(|error| self.outputs.error(*file, &error))
    }

    pub(super) fn wants_screenshot(&self, reason: CaptureReason) -> bool {
        self.screenshots.wants(reason) || self.media.wants(reason)
    }

    pub(super) fn save_screenshot(
        &mut self,
        reason: CaptureReason,
        image: &RgbaImage,
    ) -> Result<()> {
        if self.screenshots.wants(reason) {
            self.screenshots.save(reason, image, &mut self.outputs)?;
        }
        self.media.add(reason, image)
    }

    /// Finishes every file, and commits them together.
    pub(super) fn commit(mut self, summary: &Summary) -> Result<()> {
        // Each file is written even if an earlier one fails, so that a failure loses the least.
        let trace = self.finish_trace();
        let scenario = self.write_scenario();
        let summary = self.summary.map_or(Ok(()), |file| {
            self.outputs.write(file, |out| writeln!(out, "{:#}", summary_json(self.game, summary)))
        });
        let media = self.media.write(&mut self.outputs);
        trace.and(scenario).and(summary).and(media)?;
        self.outputs.commit()?;
        self.screenshots.report();
        Ok(())
    }

    /// Ends a run that failed. What was played is kept, and nothing is replaced.
    pub(super) fn abandon(mut self) {
        if self.has_started
            && let Err(error) = self.write_scenario().and(self.media.write(&mut self.outputs))
        {
            terminal::error(error);
        }
    }

    fn finish_trace(&mut self) -> Result<()> {
        let Some(Trace { file, writer, .. }) = self.trace.take() else { return Ok(()) };
        writer.finish().map(drop).map_err(|error| self.outputs.error(file, &error))
    }

    fn write_scenario(&mut self) -> Result<()> {
        let Some((file, recorder)) = self.scenario.take() else { return Ok(()) };
        self.outputs.write(file, |out| recorder.write_json(out))
    }
}

impl Trace {
    /// A live trace is flushed after each line, so that it can be followed during play.
    fn open(file: OutputId, is_live: bool, outputs: &mut Outputs) -> Result<Self> {
        let out = outputs.open(file)?;
        let out: Box<dyn Write> =
            if is_live { Box::new(LineWriter::new(out)) } else { Box::new(BufWriter::new(out)) };
        Ok(Self { file, writer: TraceWriter::new(out), line: TraceLine::default() })
    }
}

/// Paths are made absolute, so that the scenario runs from any folder. A game's own level is named
/// with the game's options, as in `rts --units 5000`, because they may change it.
fn scenario_recorder(game: &str, inputs: Inputs<'_>, setup: &Setup) -> Result<ScenarioRecorder> {
    let rig = match inputs.rig_file {
        Some(path) => absolute(path)?.to_string_lossy().into_owned(),
        None => inputs.rig_name.unwrap_or(game).to_owned(),
    };
    let level = match &setup.level {
        Some(path) => path.to_string_lossy().into_owned(),
        // The sandbox's options change its character, and never its level.
        None if game == "sandbox" => game.to_owned(),
        None => setup.options.iter().fold(game.to_owned(), |level, (name, value)| {
            format!("{level} --{name} {value}").trim_end().to_owned()
        }),
    };
    Ok(ScenarioRecorder::new(&rig).in_level(&level, setup.seed))
}

fn summary_json(game: &str, summary: &Summary) -> Value {
    let mut json = json!({
        "game": game,
        "frames": summary.frames,
        "ticks": summary.ticks,
        "seconds": summary.length.as_secs_f64(),
        "dropped_s": summary.dropped.as_secs_f64(),
        "outcome": summary.outcome,
        "state_hash": format!("{:016x}", summary.state_hash),
        "validation_errors": summary.validation_errors,
        "late_pipelines": summary.pipelines.late,
    });
    if let Some(findings) = summary.findings {
        json["findings"] = json!(findings);
    }
    if let Some(water) = summary.water {
        json["water"] = json!(water);
    }
    if let Some(xr) = &summary.xr {
        json["xr_runtime"] = json!(xr.runtime);
        json["xr_frames"] = json!(xr.frames);
        json["xr_missed_frames"] = json!(xr.missed_frames);
        json["xr_depth"] = json!(xr.depth);
        json["xr_states"] = json!(xr.states);
    }
    json
}
