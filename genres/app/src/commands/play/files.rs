//! Every file that a run reads or writes while it plays.

use std::fmt::Display;
use std::io::{BufWriter, LineWriter, Write};
use std::path::{Path, PathBuf, absolute};

use anyhow::Result;
use image::RgbaImage;
use serde_json::json;
use sightline_camera::clips::Clip;
use sightline_camera::report::Diagnostic;
use sightline_camera::trace::{TraceLine, TraceWriter};
use sightline_camera::{Brain, Frame, Rig};
use sightline_engine::frame::{
    CaptureReason, FrameStatistics, Host, HostContext, HostError, Run, Summary, ViewportFrame,
};
use sightline_engine::ui::egui::Ui;
use sightline_sim::tick::{Recorder, Setup};

use super::args::ShowArgs;
use super::pictures::Pictures;
use super::rig_file::RigFile;
use crate::deck::Deck;
use crate::output::{Output, check_distinct, given, keep};
use crate::verdict::say;

pub(super) struct Files<'a> {
    /// What a player works the run with. It is the other half of being its host.
    deck: Deck<'a>,
    game: &'static str,
    rig: Option<RigFile>,
    pictures: Pictures,
    trace: Option<Trace>,
    scenario: Option<(Output, sightline_lab::Recorder)>,
    profile: Option<Output>,
    recording: Option<Output>,
    summary: Option<Output>,
    has_begun: bool,
    /// The camera's complaints, each of which is told once.
    told: Vec<Diagnostic>,
}

/// The files that a run reads, beside its level. No output may be one of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Inputs<'a> {
    pub(super) rig: Option<&'a Path>,
    pub(super) replay: Option<&'a Path>,
    pub(super) clip: Option<&'a Path>,
}

struct Trace {
    writer: TraceWriter<Box<dyn Write>>,
    line: TraceLine,
    output: Output,
}

impl<'a> Files<'a> {
    /// Tries every output, and gives `run` those that it writes itself.
    pub(super) fn open(
        game: &'static str,
        args: &ShowArgs,
        inputs: Inputs<'_>,
        rig: Option<RigFile>,
        deck: Deck<'a>,
        run: &mut Run,
    ) -> Result<Self> {
        let files = &args.files;
        check_distinct(
            &given([
                ("--rig", inputs.rig),
                ("--level", run.setup.level.as_deref()),
                ("--replay", inputs.replay),
                ("the clip", inputs.clip),
            ]),
            &given([
                ("--screenshot", files.screenshot.as_deref()),
                ("--trace", files.trace.as_deref()),
                ("--scenario", files.scenario.as_deref()),
                ("--profile", files.profile.as_deref()),
                ("--summary", files.summary.as_deref()),
                ("--record", files.record.as_deref()),
            ]),
        )?;
        let check = |path: &Option<PathBuf>| path.as_deref().map(Output::check).transpose();
        let mut opened = Self {
            deck,
            game,
            rig,
            trace: check(&files.trace)?
                .map(|output| Trace::open(output, !args.display.headless || args.display.xr))
                .transpose()?,
            scenario: check(&files.scenario)?
                .zip(Some(scenario_recorder(game, inputs.rig, &run.setup)?)),
            profile: check(&files.profile)?,
            recording: check(&files.record)?,
            summary: check(&files.summary)?,
            pictures: Pictures::check(game, files)?,
            has_begun: false,
            told: Vec::new(),
        };
        if let Some(profile) = &mut opened.profile {
            run.profile = Some(Box::new(profile.open()?));
        }
        if let Some(recording) = &mut opened.recording {
            run.recorder = Some(Recorder::new(recording.open()?, game, &run.setup)?);
        }
        Ok(opened)
    }

    /// Puts every output in its place.
    pub(super) fn finish(self, summary: &Summary) -> Result<()> {
        self.recording.map(Output::finish).transpose()?;
        self.profile.map(Output::finish).transpose()?;
        if let Some(Trace { writer, output, .. }) = self.trace {
            writer.finish().map_err(|error| output.error(&error))?;
            output.finish()?;
        }
        if let Some((output, recorder)) = self.scenario {
            output.write(recorder.to_json().as_bytes())?;
        }
        if let Some(output) = self.summary {
            let mut json = json!({
                "game": self.game,
                "frames": summary.frames,
                "ticks": summary.ticks,
                "seconds": summary.length.as_secs_f64(),
                "dropped_s": summary.dropped.as_secs_f64(),
                "outcome": summary.outcome,
                "state_hash": format!("{:016x}", summary.state_hash),
                "validation_errors": summary.validation_errors,
            });
            if let Some(xr) = &summary.xr {
                json["xr_runtime"] = json!(xr.runtime);
                json["xr_frames"] = json!(xr.frames);
                json["xr_missed_frames"] = json!(xr.missed_frames);
                json["xr_depth"] = json!(xr.depth);
                json["xr_states"] = json!(xr.states);
            }
            output.write(format!("{json:#}\n").as_bytes())?;
        }
        self.pictures.report().into_iter().for_each(say);
        Ok(())
    }

    /// After a failure, keeps the one file that cannot be made again: what was played.
    pub(super) fn abandon(self) {
        if let Some(recording) = self.recording.filter(|_| self.has_begun) {
            say(format_args!("The recording so far is in {}", recording.salvage().display()));
        }
    }
}

/// Paths are absolute, so that the scenario runs from any folder.
fn scenario_recorder(
    game: &str,
    rig: Option<&Path>,
    setup: &Setup,
) -> Result<sightline_lab::Recorder> {
    let rig = rig.map(absolute).transpose()?;
    let [rig, level] =
        [&rig, &setup.level].map(|path| path.as_deref().unwrap_or(game.as_ref()).to_string_lossy());
    Ok(sightline_lab::Recorder::new(&rig).in_level(&level, setup.seed))
}

impl Trace {
    /// A `live` trace is written line by line, so that it can be followed while somebody plays.
    fn open(mut output: Output, live: bool) -> Result<Self> {
        let file = output.open()?;
        let out: Box<dyn Write> =
            if live { Box::new(LineWriter::new(file)) } else { Box::new(BufWriter::new(file)) };
        Ok(Self { writer: TraceWriter::new(out), line: TraceLine::default(), output })
    }

    fn write(&mut self, shot: &ViewportFrame<'_>) -> Result<()> {
        let line = &mut self.line;
        (line.frame, line.view) = (shot.time.frame, shot.viewport as u32);
        (line.t, line.dt) = (shot.time.end.as_secs_f64(), shot.time.length.as_secs_f64());
        (line.look, line.tracked) = (Some(shot.look), shot.tracked);
        match shot.tracked {
            true => line.set_view(shot.view, "headset", &[]),
            false => line.set_view(shot.view, shot.brain.camera(), shot.brain.subjects()),
        }
        self.writer.write(line).map_err(|error| self.output.error(&error))
    }
}

impl Host for Files<'_> {
    fn changed_rig(&mut self) -> Option<Result<Rig, String>> {
        const KEPT: &str = "The last good rig stays in use.";
        let Some(changed) = self.rig.as_mut().and_then(RigFile::changed) else {
            return self.deck.edited_rig().map(Ok);
        };
        match changed {
            Ok(rig) => {
                say("Rig reloaded");
                self.deck.reread_rig();
                Some(Ok(rig))
            }
            Err(error) => {
                let error = error.to_string();
                self.warn(&format_args!("{error}\n{KEPT}"));
                // The lines that follow point at the fault, which takes a terminal's even letters.
                Some(Err(format!("{}\n{KEPT}", error.lines().next().unwrap_or_default())))
            }
        }
    }

    fn operate(&mut self, booth: &mut HostContext<'_>) -> bool {
        self.deck.operate(booth)
    }

    fn panels(&mut self, ui: &mut Ui, booth: &mut HostContext<'_>) {
        self.deck.panels(ui, booth);
    }

    fn figures(&mut self, figures: &FrameStatistics<'_>) {
        self.deck.figures(figures);
    }

    fn cues(&mut self, index: usize, brain: &Brain, frame: &Frame<'_>) {
        if let (0, Some((_, recorder))) = (index, &mut self.scenario) {
            recorder.set_comfort(*brain.comfort());
            recorder.record(brain.cues(), frame);
        }
    }

    fn shot(&mut self, shot: &ViewportFrame<'_>) -> Result<(), HostError> {
        self.has_begun = true;
        for diagnostic in shot.brain.diagnostics() {
            if !self.told.contains(diagnostic) {
                self.warn(diagnostic);
                self.told.push(diagnostic.clone());
            }
        }
        Ok(self.trace.as_mut().map_or(Ok(()), |trace| trace.write(shot))?)
    }

    fn wants_picture(&self, occasion: CaptureReason) -> bool {
        self.pictures.wants(occasion)
    }

    fn picture(
        &mut self,
        occasion: CaptureReason,
        picture: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        Ok(self.pictures.save(occasion, picture)?.inspect(|notice| say(notice)))
    }

    fn clip(&mut self, clip: &Clip) -> Option<String> {
        Some(keep(self.game, "clip", "json", clip.to_json().as_bytes()))
            .inspect(|notice| say(notice))
    }

    fn warn(&mut self, warning: &dyn Display) {
        say(format_args!("warning: {warning}"));
    }
}
