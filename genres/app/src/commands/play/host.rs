//! The app's [`Host`]: connects a running game to its output files, its rig file and the overlay UI.

use std::fmt::Display;

use image::RgbaImage;
use sightline_camera::clips::Clip;
use sightline_camera::report::Diagnostic;
use sightline_camera::{Brain, Frame, Rig};
use sightline_engine::frame::{
    CaptureReason, FrameStatistics, Host, HostContext, HostError, RunCommand, ViewportFrame,
};
use sightline_engine::ui::egui::Ui;

use super::files::RunFiles;
use super::watcher::Watcher;
use crate::output::{encode_png, save_capture};
use crate::overlay_ui::OverlayUi;
use crate::{interrupt, terminal};

pub(super) struct AppHost<'a> {
    game: &'static str,
    overlay: OverlayUi<'a>,
    rig_watcher: Option<Watcher>,
    compared_watcher: Option<Watcher>,
    /// For the level and any other glTF file.
    model_watcher: Watcher,
    /// Whether the game has chosen a rig in place of the run's own.
    has_other_rig: bool,
    files: &'a mut RunFiles,
    /// The camera diagnostics printed so far. Each is printed once.
    reported: Vec<Diagnostic>,
}

impl<'a> AppHost<'a> {
    pub(super) fn new(
        game: &'static str,
        overlay: OverlayUi<'a>,
        [rig_watcher, compared_watcher]: [Option<Watcher>; 2],
        model_watcher: Watcher,
        files: &'a mut RunFiles,
    ) -> Self {
        Self {
            game,
            overlay,
            rig_watcher,
            compared_watcher,
            model_watcher,
            has_other_rig: false,
            files,
            reported: Vec::new(),
        }
    }

    /// Saves a photo or a clip, and returns the notice to show on screen.
    fn save(&self, kind: &str, extension: &str, bytes: &[u8]) -> String {
        let notice = save_capture(self.game, kind, extension, bytes);
        terminal::message(&notice);
        notice
    }
}

/// Reads a rig again if its file has changed, and reports the result in the terminal. An error is
/// the text for the screen.
fn reload(watcher: &mut Watcher) -> Option<Result<Rig, String>> {
    const KEPT: &str = "The last good rig stays in use.";
    Some(match watcher.changed_rig()? {
        Ok(rig) => {
            terminal::message("Rig reloaded");
            Ok(rig)
        }
        Err(error) => {
            let error = error.to_string();
            terminal::warning(&error);
            terminal::message(KEPT);
            // The source snippet needs a monospace font, so the screen gets only the first line.
            Err(format!("{}\n{KEPT}", error.lines().next().unwrap_or_default()))
        }
    })
}

impl Host for AppHost<'_> {
    fn changed_rig(&mut self) -> Option<Result<Rig, String>> {
        let Some(changed) =
            self.rig_watcher.as_mut().filter(|_| !self.has_other_rig).and_then(reload)
        else {
            return self.overlay.take_edited_rig().map(Ok);
        };
        Some(changed.inspect(|_| self.overlay.reload_rig()))
    }

    fn changed_compared_rig(&mut self) -> Option<Result<Rig, String>> {
        self.compared_watcher.as_mut().and_then(reload)
    }

    fn has_changed_files(&mut self) -> bool {
        self.model_watcher.has_settled()
    }

    fn rig_chosen(&mut self, name: Option<&'static str>) {
        self.has_other_rig = name.is_some();
        self.overlay.choose_rig(name);
    }

    fn update(&mut self, context: &mut HostContext<'_>) -> bool {
        let has_panels = self.overlay.update(context);
        if interrupt::is_requested() || self.files.is_unread() {
            context.controls.command = Some(RunCommand::Leave);
            // A menu would overwrite the command.
            return false;
        }
        has_panels
    }

    fn panels(&mut self, ui: &mut Ui, context: &mut HostContext<'_>) {
        self.overlay.show(ui, context);
    }

    fn statistics(&mut self, statistics: &FrameStatistics<'_>) {
        self.overlay.add_statistics(statistics);
    }

    fn begin_round(&mut self) {
        self.files.record_restart();
    }

    fn cues(&mut self, index: usize, brain: &Brain, frame: &Frame<'_>) {
        self.files.record_cues(index, brain, frame);
    }

    fn viewport_frame(&mut self, frame: &ViewportFrame<'_>) -> Result<(), HostError> {
        for diagnostic in frame.brain.diagnostics() {
            if !self.reported.contains(diagnostic) {
                terminal::warning(diagnostic);
                self.reported.push(diagnostic.clone());
            }
        }
        Ok(self.files.record_view(frame)?)
    }

    fn wants_capture(&self, reason: CaptureReason) -> bool {
        reason == CaptureReason::Photo || self.files.wants_screenshot(reason)
    }

    fn capture(
        &mut self,
        reason: CaptureReason,
        image: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        if reason == CaptureReason::Photo {
            return Ok(Some(self.save("photo", "png", &encode_png(image)?)));
        }
        self.files.save_screenshot(reason, image)?;
        Ok(None)
    }

    fn clip(&mut self, clip: &Clip) -> Option<String> {
        Some(self.save("clip", "json", clip.to_json().as_bytes()))
    }

    fn warn(&mut self, warning: &dyn Display) {
        terminal::warning(warning);
    }
}
