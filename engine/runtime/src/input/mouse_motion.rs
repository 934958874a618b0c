//! Filters raw mouse motion: converts absolute positions to deltas, and drops duplicate reports.

use glam::DVec2;

/// A report this long with positive x and y is treated as an absolute position. Tablets count to
/// 32,767 or more, and a mouse rarely moves this far between two reports.
const MIN_ABSOLUTE_LENGTH: f64 = 2000.0;
/// A report this short is always a delta.
const MAX_CERTAIN_DELTA: f64 = 64.0;
/// Positions further apart than this mean that the pointer re-entered elsewhere.
const MAX_TABLET_DELTA: f64 = 8000.0;
/// A tablet's range spans the screen, so about this many of its units equal one mouse count.
const TABLET_UNITS_PER_COUNT: f64 = 16.0;

/// Converts the platform's motion reports to mouse counts.
///
/// Virtual machines, remote desktops and tablets report absolute positions instead of deltas, which
/// would spin the camera.
#[derive(Debug, Default)]
pub(super) struct MotionFilter {
    /// The last report, while reports are absolute.
    position: Option<DVec2>,
    /// Whether each report arrives twice, as it does during an X11 pointer grab.
    pub(super) duplicates: bool,
    /// The last report, until its duplicate arrives.
    awaiting_duplicate: Option<DVec2>,
}

impl MotionFilter {
    pub(super) fn counts(&mut self, report: DVec2) -> DVec2 {
        if self.awaiting_duplicate.take() == Some(report) {
            return DVec2::ZERO;
        }
        self.awaiting_duplicate = self.duplicates.then_some(report);
        let last = self.position.take();
        let is_position = match last {
            Some(_) => report.min_element() >= 0.0 && report.length() > MAX_CERTAIN_DELTA,
            None => report.min_element() > 0.0 && report.length() > MIN_ABSOLUTE_LENGTH,
        };
        if !is_position {
            return report;
        }
        self.position = Some(report);
        let step = last.map(|last| report - last).filter(|step| step.length() < MAX_TABLET_DELTA);
        step.unwrap_or_default() / TABLET_UNITS_PER_COUNT
    }
}
