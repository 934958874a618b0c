//! The host of one chapter: it times the two halves, and reads the viewer's keys.

use std::fmt::Display;
use std::time::Duration;

use image::RgbaImage;
use sightline_camera::Rig;
use sightline_engine::frame::{
    Banner, CaptureReason, ComparisonLayout, FrameStatistics, Grab, Host, HostContext, HostError,
    RunCommand,
};
use sightline_engine::input::{Action, Key, Nav, PadButton};
use sightline_engine::ui::egui::Ui;

use super::chapters::{CHAPTER_LENGTH, Chapter, NAIVE_LENGTH};
use crate::commands::video::Video;
use crate::output::{encode_png, save_capture};
use crate::overlay_ui::OverlayUi;
use crate::{interrupt, terminal};

const TAKE_OVER: Action = Action::new("Take over").key(Key::KeyT).pad(PadButton::North);
const HINT: &str =
    "Space or A: pause      Left, right: chapters      T or Y: take over      Esc or B: leave";
const PAUSED_HINT: &str = "Paused. Space or A: go on      Left, right: chapters      T or Y: take over      Esc or B: leave";

/// Where the tour goes after this chapter.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Forward,
    Back,
    End,
}

pub(super) struct Guide<'a> {
    chapter: &'a Chapter,
    /// The game's usual menus, once the viewer has taken over.
    overlay: OverlayUi<'a>,
    video: Option<&'a mut Video>,
    has_viewer: bool,
    /// The time shown so far, without pauses.
    shown: Duration,
    is_paused: bool,
    is_taken_over: bool,
    next: Next,
}

impl<'a> Guide<'a> {
    pub(super) fn new(
        chapter: &'a Chapter,
        overlay: OverlayUi<'a>,
        video: Option<&'a mut Video>,
        has_viewer: bool,
    ) -> Self {
        Self {
            chapter,
            overlay,
            video,
            has_viewer,
            shown: Duration::ZERO,
            is_paused: false,
            is_taken_over: false,
            next: Next::Forward,
        }
    }

    pub(super) fn next(self) -> Next {
        self.next
    }

    fn leave(&mut self, context: &mut HostContext<'_>, next: Next) {
        self.next = next;
        context.controls.command = Some(RunCommand::Leave);
    }

    fn take_over(&mut self, context: &mut HostContext<'_>) {
        self.is_taken_over = true;
        let controls = &mut *context.controls;
        controls.command = Some(RunCommand::TakeOver);
        controls.comparison = ComparisonLayout::Own;
        controls.banner = None;
        controls.grab = Grab::Nothing;
        controls.time_scale = 1.0;
        controls.shows_hud = true;
    }

    fn present(&mut self, context: &mut HostContext<'_>) {
        for press in context.presses {
            match press.nav {
                Some(Nav::Accept) => self.is_paused = !self.is_paused,
                Some(Nav::Right) => self.leave(context, Next::Forward),
                Some(Nav::Left) => self.leave(context, Next::Back),
                Some(Nav::Back) => self.leave(context, Next::End),
                _ => {}
            }
        }
        // A headless run ends by its own length, which is exact.
        if self.has_viewer && self.shown >= CHAPTER_LENGTH {
            self.leave(context, Next::Forward);
        }
        let Chapter { heading, problem, solution, .. } = *self.chapter;
        let (layout, text) = if self.shown < NAIVE_LENGTH {
            (ComparisonLayout::Compared, problem)
        } else {
            (ComparisonLayout::SideBySide, solution)
        };
        let hint = match (self.has_viewer, self.is_paused) {
            (false, _) => "",
            (true, false) => HINT,
            (true, true) => PAUSED_HINT,
        };
        let controls = &mut *context.controls;
        controls.banner = Some(Banner { heading, text, hint });
        controls.comparison = layout;
        controls.grab = Grab::Everything;
        controls.time_scale = if self.is_paused { 0.0 } else { 1.0 };
        controls.shows_hud = false;
        if !self.is_paused {
            self.shown += context.time.length;
        }
    }
}

impl Host for Guide<'_> {
    fn changed_rig(&mut self) -> Option<Result<Rig, String>> {
        self.overlay.take_edited_rig().map(Ok)
    }

    fn update(&mut self, context: &mut HostContext<'_>) -> bool {
        if interrupt::is_requested() {
            self.leave(context, Next::End);
        } else if self.is_taken_over {
            return self.overlay.update(context);
        } else if context.pressed(TAKE_OVER) {
            self.take_over(context);
        } else {
            self.present(context);
        }
        false
    }

    fn panels(&mut self, ui: &mut Ui, context: &mut HostContext<'_>) {
        self.overlay.show(ui, context);
    }

    fn statistics(&mut self, statistics: &FrameStatistics<'_>) {
        self.overlay.add_statistics(statistics);
    }

    fn wants_capture(&self, reason: CaptureReason) -> bool {
        reason == CaptureReason::Photo
            || (self.video.is_some() && matches!(reason, CaptureReason::Frame(_)))
    }

    fn capture(
        &mut self,
        reason: CaptureReason,
        image: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        if let (Some(video), CaptureReason::Frame(time)) = (&mut self.video, reason) {
            video.add_frame(time, image)?;
            return Ok(None);
        }
        let notice = save_capture(self.chapter.game, "photo", "png", &encode_png(image)?);
        terminal::message(&notice);
        Ok(Some(notice))
    }

    fn warn(&mut self, warning: &dyn Display) {
        terminal::warning(warning);
    }
}
