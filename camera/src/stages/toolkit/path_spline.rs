//! A cached spline through a path that the game publishes.

use crate::cues::{Cues, Name};
use crate::math::Spline;

/// The spline through a published path. It is rebuilt only when the path changes, so a steady
/// frame's cost does not depend on the number of points.
#[derive(Clone, Debug, Default)]
pub struct PathSpline {
    /// The path and the revision that `spline` was built from, and whether it was closed.
    source: Option<(Name, u64, bool)>,
    is_valid: bool,
    spline: Spline,
}

impl PathSpline {
    /// The spline through `path`. It is `None` unless the path has two or more points, all finite.
    pub fn get(&mut self, cues: &Cues, path: &Name, closed: bool) -> Option<&Spline> {
        let revision = cues.path_revision(path);
        let source =
            self.source.as_ref().map(|(path, revision, closed)| (path, *revision, *closed));
        if source != Some((path, revision, closed)) {
            self.source = Some((path.clone(), revision, closed));
            let points = cues.path(path);
            self.is_valid = points.len() >= 2 && points.iter().all(|point| point.is_finite());
            if self.is_valid {
                self.spline.set(points, closed);
            }
        }
        self.is_valid.then_some(&self.spline)
    }
}
