//! Cleans up raw mouse motion.

use glam::DVec2;

/// A report this long that points right and down is taken for a position. Tablets count to 32,767
/// or more, and a hand seldom moves a mouse this far between two reports.
const SMALLEST_POSITION: f64 = 2000.0;
/// A report this short is a step again, whatever came before it.
const LARGEST_SURE_STEP: f64 = 64.0;
/// Positions further apart than this are a jump (the pointer came back in elsewhere), not motion.
const LARGEST_TABLET_STEP: f64 = 8000.0;
/// A tablet's range spans the screen, so about this many of its units make one mouse count.
const TABLET_UNITS_PER_COUNT: f64 = 16.0;

/// Turns what the platform calls motion into counts that really are motion.
///
/// Virtual machines, remote desktops and tablets report positions in place of steps, which would
/// spin the camera.
#[derive(Debug, Default)]
pub(super) struct MotionFilter {
    /// The last report, while reports are positions.
    position: Option<DVec2>,
    /// Whether each report comes twice, as it does while X11 holds the pointer.
    pub(super) echoes: bool,
    /// The last report, while its echo is due.
    unechoed: Option<DVec2>,
}

impl MotionFilter {
    pub(super) fn counts(&mut self, report: DVec2) -> DVec2 {
        if self.unechoed.take() == Some(report) {
            return DVec2::ZERO;
        }
        self.unechoed = self.echoes.then_some(report);
        let last = self.position.take();
        let is_position = match last {
            Some(_) => report.min_element() >= 0.0 && report.length() > LARGEST_SURE_STEP,
            None => report.min_element() > 0.0 && report.length() > SMALLEST_POSITION,
        };
        if !is_position {
            return report;
        }
        self.position = Some(report);
        let step =
            last.map(|last| report - last).filter(|step| step.length() < LARGEST_TABLET_STEP);
        step.unwrap_or_default() / TABLET_UNITS_PER_COUNT
    }
}
