//! A second camera on the same match, beside the game's own, with a live audit of both.
//!
//! It has a brain of its own, which gets a copy of the first brain's cues and the same look input.
//! The game lays out its viewports as if the screen were only its side.

use glam::{UVec2, Vec2};
use sightline_camera::audit::Auditor;
use sightline_camera::trace::TraceLine;
use sightline_camera::{Brain, Frame, View, WorldQuery, naive};

use super::style::{CAPTION, CONTROL};
use crate::frame::interface::controls::ComparisonLayout;
use crate::frame::interface::host::ViewportFrame;
use crate::frame::interface::run::ComparedRig;
use crate::frame::interface::viewport::Viewport;
use crate::input::{Action, Devices, Key};
use crate::render::Pane;
use crate::ui::{Hud, Place};

const SWAP: Action = Action::new("Swap in full screen").key(Key::F4);
const SPLIT: Action = Action::new("Side by side").key(Key::F5);
/// The fraction of the screen's height that the labels take, above the panes.
const LABEL_STRIP: f32 = 0.06;
/// The fraction of the screen's width between the panes.
const GAP: f32 = 0.004;
/// The sides are also the indices of their viewports.
const OWN: usize = 0;
const COMPARED: usize = 1;

pub(in crate::frame) struct Comparison {
    pub(in crate::frame) brain: Brain,
    labels: [String; 2],
    /// The side that fills the screen, if they are not side by side.
    full_screen: Option<usize>,
    /// Whether the layout changed in this frame.
    pub(in crate::frame) has_new_layout: bool,
}

impl Comparison {
    pub(in crate::frame) fn new(ComparedRig { rig, labels }: ComparedRig) -> Self {
        Self { brain: Brain::new(&rig), labels, full_screen: None, has_new_layout: false }
    }

    pub(in crate::frame) fn restart(&mut self) {
        self.brain = Brain::new(self.brain.rig());
    }

    /// Changes the host's `layout` by the keys, and follows it.
    pub(in crate::frame) fn read_keys(&mut self, devices: &Devices, layout: &mut ComparisonLayout) {
        use ComparisonLayout::{Compared, Own, SideBySide};
        for press in devices.presses() {
            if press.is(SWAP) {
                *layout = if *layout == Compared { Own } else { Compared };
            } else if press.is(SPLIT) {
                *layout = SideBySide;
            }
        }
        let full_screen = match layout {
            SideBySide => None,
            Own => Some(OWN),
            Compared => Some(COMPARED),
        };
        self.has_new_layout = self.full_screen != full_screen;
        self.full_screen = full_screen;
    }

    /// The part of the screen that a side has when it is shown.
    fn area(&self, side: usize) -> Pane {
        let [left, right] = match (self.full_screen, side) {
            (Some(_), _) => [0.0, 1.0],
            (None, OWN) => [0.0, (1.0 - GAP) / 2.0],
            (None, _) => [(1.0 + GAP) / 2.0, 1.0],
        };
        Pane::new(Vec2::new(left, LABEL_STRIP), Vec2::new(right, 1.0))
    }

    fn is_shown(&self, side: usize) -> bool {
        self.full_screen.is_none_or(|shown| shown == side)
    }

    /// The size in pixels of each side of a screen of `size`.
    pub(in crate::frame) fn side_size(&self, size: UVec2) -> UVec2 {
        self.area(OWN).pixels(size).1
    }

    /// Updates the game's first brain and then this one, on the same cues. Returns the first's view.
    pub(in crate::frame) fn update_both(&mut self, own: &mut Brain, frame: &Frame<'_>) -> View {
        // An update consumes the events, so they are copied before it.
        self.brain.cues_mut().copy_from(own.cues());
        *self.brain.comfort_mut() = *own.comfort();
        let view = *own.update(frame);
        naive::publish_players_view(self.brain.cues_mut(), &view);
        self.brain.update(frame);
        view
    }

    /// Moves the game's viewports to their side, and inserts the compared one after the first.
    pub(in crate::frame) fn lay_out(&mut self, viewports: &mut Vec<Viewport>) {
        let Some(&(mut compared)) = viewports.first() else { return };
        compared.view = *self.brain.view();
        compared.cutaway = None;
        compared.is_compared = true;
        viewports.insert(COMPARED, compared);
        for viewport in viewports {
            let side = if viewport.is_compared { COMPARED } else { OWN };
            let area = self.area(side);
            let place = |corner: Vec2| area.min() + corner * (area.max() - area.min());
            viewport.pane = Pane::new(place(viewport.pane.min()), place(viewport.pane.max()));
            viewport.is_hidden = !self.is_shown(side);
        }
    }

    pub(in crate::frame) fn write_labels(&self, hud: &mut Hud, audit: &LiveAudit) {
        let strip = |x: f32| Place::fraction(Vec2::new(x, LABEL_STRIP / 2.0));
        for (side, count) in audit.findings().into_iter().enumerate() {
            if self.is_shown(side) {
                let place = strip(self.area(side).min().x).offset(12.0, 0.0).pivot(0.0, 0.5);
                let (label, plural) = (&self.labels[side], if count == 1 { "" } else { "s" });
                hud.text(place, CONTROL, format_args!("{label}: {count} finding{plural}"));
            }
        }
        let keys = if self.full_screen.is_some() { "F4 Swap   F5 Side by side" } else { "F4 Swap" };
        hud.text(strip(1.0).offset(-12.0, 0.0).pivot(1.0, 0.5), CAPTION, keys);
    }
}

/// Audits the two sides as they play.
#[derive(Default)]
pub(in crate::frame) struct LiveAudit {
    auditors: [Auditor; 2],
    /// The findings before the last interruption.
    earlier: [usize; 2],
    line: TraceLine,
}

impl LiveAudit {
    pub(in crate::frame) fn push(&mut self, frame: &ViewportFrame<'_>, world: &dyn WorldQuery) {
        if let Some(auditor) = self.auditors.get_mut(frame.viewport) {
            frame.fill_trace_line(&mut self.line);
            // The only line that can be refused is one past the longest trace. The count then stays.
            auditor.push(&self.line, Some(world)).ok();
        }
    }

    /// Starts again from the next frame, and keeps the counts. A pause stops a camera at once, and a
    /// new layout changes its lens. Neither is a fault of the rig.
    pub(in crate::frame) fn interrupt(&mut self) {
        self.earlier = self.findings();
        self.auditors = Default::default();
    }

    /// The number of findings so far: the game's own camera's, then the compared one's.
    pub(in crate::frame) fn findings(&self) -> [usize; 2] {
        [OWN, COMPARED].map(|side| self.earlier[side] + self.auditors[side].findings_so_far())
    }
}
