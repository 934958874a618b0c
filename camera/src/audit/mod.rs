//! Finds camera faults in a [trace](crate::trace), whichever engine wrote it.
//!
//! Lines are judged as they arrive, in memory that does not grow with the trace, so an
//! [`Auditor`] can also watch a running game. Verdicts agree from 30 to 240 frames a second.
//!
//! ```
//! use glam::{DQuat, DVec3};
//! use sightline_camera::audit::{Auditor, Kind, Limits};
//! use sightline_camera::trace::TraceLine;
//! use sightline_camera::{Lens, Pose};
//!
//! let mut auditor = Auditor::new(Limits::default());
//! for frame in 0..120 {
//!     let t = f64::from(frame) / 60.0;
//!     let slip = if t < 1.0 { 0.0 } else { 0.5 };
//!     let pose = Pose::new(DVec3::new(8.0 * t + slip, 2.0, 5.0), DQuat::IDENTITY);
//!     auditor.push(&TraceLine::new(t, pose, Lens::perspective(60.0)), None)?;
//! }
//! let audit = auditor.finish(None);
//! assert_eq!((audit.findings[0].kind, audit.findings[0].t), (Kind::Pop, 1.0));
//! assert!(audit.skipped.contains(&Kind::Penetration));
//! # Ok::<(), sightline_camera::audit::ImpossibleLine>(())
//! ```

mod finding;
mod fov_pop;
mod framing;
mod jitter;
mod jump_cut;
mod limits;
mod penetration;
mod pop;
mod pumping;
mod roll_flip;
mod shot;
mod step;
mod view;

use std::collections::{BTreeMap, BTreeSet};

pub use finding::{Audit, Finding, Kind};
pub use limits::{LimitError, Limits};

use crate::WorldQuery;
use crate::trace::TraceLine;
use finding::Kinds;
use view::ViewAudit;

const MAX_VIEWS: usize = 64;
/// A week.
const MAX_SECONDS: f64 = 604_800.0;
const MAX_WARNINGS: usize = 16;

/// A line that no camera could have made, so that nothing after it can be judged.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ImpossibleLine {
    /// Its time is before that of its view's last line.
    #[error(
        "time runs backwards, from {0} s to {1} s; write lines in order, and give each view its own `view`"
    )]
    Backwards(f64, f64),
    /// It is too long after the first.
    #[error(
        "the trace spans {0} s, over the limit of {MAX_SECONDS} s (a week); give `t` in seconds"
    )]
    TooLong(f64),
    /// It is of one view too many.
    #[error(
        "the trace has over {MAX_VIEWS} views, which is the limit; `view` counts panes, not frames"
    )]
    TooManyViews,
}

/// Judges a trace, a line at a time.
#[derive(Debug, Default)]
pub struct Auditor {
    limits: Limits,
    views: BTreeMap<u32, ViewAudit>,
    frames: u64,
    /// The earliest time and the latest.
    span: Option<(f64, f64)>,
    saw_subjects: bool,
    saw_world: bool,
    warnings: BTreeSet<String>,
}

impl Auditor {
    /// An auditor that holds a trace to `limits`.
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Judges the next line. Views may be interleaved. Without the `world`, nothing that needs
    /// geometry is checked.
    pub fn push(
        &mut self,
        line: &TraceLine,
        world: Option<&dyn WorldQuery>,
    ) -> Result<(), ImpossibleLine> {
        if self.views.len() == MAX_VIEWS && !self.views.contains_key(&line.view) {
            return Err(ImpossibleLine::TooManyViews);
        }
        let exempt = self.exemptions(line);
        let view = self.views.entry(line.view).or_insert_with(|| ViewAudit::new(line.view));
        if line.t.is_finite() {
            if let Some(last_t) = view.last_t.filter(|&last_t| line.t < last_t) {
                return Err(ImpossibleLine::Backwards(last_t, line.t));
            }
            let (first, last) = self.span.unwrap_or((line.t, line.t));
            let (first, last) = (first.min(line.t), last.max(line.t));
            if last - first > MAX_SECONDS {
                return Err(ImpossibleLine::TooLong(last - first));
            }
            self.span = Some((first, last));
        }
        self.frames += 1;
        self.saw_subjects |= !line.subjects.is_empty();
        self.saw_world |= world.is_some();
        view.push(line, exempt, world, &self.limits);
        Ok(())
    }

    /// Judges the last moments, which were waiting for what came after them, and gives the result.
    pub fn finish(self, world: Option<&dyn WorldQuery>) -> Audit {
        let saw_motion = self.views.values().any(|view| view.moved);
        let lacks_data = |kind: &Kind| {
            (kind.needs_level() && !self.saw_world)
                || (kind.needs_subjects() && !self.saw_subjects)
                || (!saw_motion
                    && !matches!(kind, Kind::NonFinite | Kind::Penetration | Kind::JumpCut))
        };
        let mut audit = Audit {
            skipped: Kind::ALL.iter().copied().filter(lacks_data).collect(),
            frames: self.frames,
            views: self.views.len() as u32,
            seconds: self.span.map_or(0.0, |(first, last)| last - first),
            warnings: self.warnings.into_iter().collect(),
            ..Audit::default()
        };
        for view in self.views.into_values() {
            audit.cuts += view.cuts;
            audit.exempt_s = audit.exempt_s.max(view.exempt_s);
            audit.findings.extend(view.finish(world, &self.limits));
        }
        audit.findings.sort_by(|a, b| a.t.total_cmp(&b.t));
        audit
    }

    /// Judges a whole file, and shows each line to `each` on the way.
    #[cfg(feature = "json")]
    pub fn read_all(
        mut self,
        mut reader: crate::trace::TraceReader<impl std::io::BufRead>,
        world: Option<&dyn WorldQuery>,
        mut each: impl FnMut(&TraceLine),
    ) -> Result<Audit, crate::trace::TraceError> {
        while let Some(line) = reader.read()? {
            match self.push(line, world) {
                Ok(()) => each(line),
                Err(impossible) => return Err(reader.error(impossible)),
            }
        }
        if self.frames == 0 {
            return Err(reader.error("the trace is empty; check that its writer was flushed"));
        }
        if let Some(line) = reader.cut_off_at() {
            self.warnings
                .insert(format!("line {line} is cut off; the trace was audited up to there"));
        }
        Ok(self.finish(world))
    }

    fn exemptions(&mut self, line: &TraceLine) -> Kinds {
        let mut exempt = Kinds::default();
        for exemption in &line.exempt {
            match Kind::from_name(&exemption.kind) {
                Some(kind) => exempt.insert(kind),
                None if exemption.kind == "*" => exempt = Kinds::ALL,
                None if self.warnings.len() < MAX_WARNINGS => {
                    let name = &exemption.kind;
                    self.warnings.insert(format!(
                        "{name:?} is not a kind of finding, so it exempts nothing"
                    ));
                }
                None => {}
            }
        }
        exempt
    }
}
