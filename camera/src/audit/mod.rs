//! Finds camera faults in a [trace](crate::trace), whichever engine wrote it.
//!
//! Lines are checked as they arrive, in constant memory, so an [`Auditor`] can also watch a running
//! game. Results agree from 30 to 240 frames a second. Each detector has its own file, which opens
//! with its method.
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

mod black_screen;
mod boom_snap;
mod clock;
mod distance;
mod dropped;
mod episodes;
mod finding;
mod flicker;
mod fov_pop;
mod framing;
mod horizon;
mod ignored_input;
mod jitter;
mod jump_cut;
mod kind;
mod limits;
mod long_way;
mod penetration;
mod pop;
mod precision;
mod pumping;
mod roll_flip;
mod shake;
mod step;
mod view;
mod window;

use std::collections::{BTreeMap, BTreeSet};

pub use finding::{Audit, Cause, Finding};
pub use kind::{Channel, Kind};
pub use limits::{LimitError, Limits};

use crate::WorldQuery;
use crate::trace::TraceLine;
use kind::KindSet;
use view::ViewAuditor;

const MAX_VIEWS: usize = 64;
/// A week.
const MAX_SECONDS: f64 = 604_800.0;
const MAX_WARNINGS: usize = 16;

/// A line that no real camera could have written. The audit cannot continue after it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ImpossibleLine {
    /// Its time is earlier than that of the view's previous line.
    #[error(
        "time runs backwards, from {0} s to {1} s; `t` must be the time since the start, not a delta time; write lines in order, and give each view its own `view`"
    )]
    Backwards(f64, f64),
    /// It comes over a week after the first line.
    #[error(
        "the trace spans {0} s, over the limit of {MAX_SECONDS} s (a week); give `t` in seconds, not milliseconds"
    )]
    TooLong(f64),
    /// It adds a view beyond the limit.
    #[error(
        "the trace has over {MAX_VIEWS} views, which is the limit; `view` counts panes, not frames"
    )]
    TooManyViews,
}

/// Audits a trace, one line at a time.
#[derive(Debug, Default)]
pub struct Auditor {
    limits: Limits,
    views: BTreeMap<u32, ViewAuditor>,
    frames: u64,
    /// The earliest time and the latest.
    span: Option<(f64, f64)>,
    saw_subjects: bool,
    saw_look_input: bool,
    saw_world: bool,
    warnings: BTreeSet<String>,
}

impl Auditor {
    /// An auditor that checks a trace against `limits`.
    pub fn new(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// Checks the next line. Views may be interleaved. Without `world`, the checks that need
    /// geometry are skipped.
    pub fn push(
        &mut self,
        line: &TraceLine,
        world: Option<&dyn WorldQuery>,
    ) -> Result<(), ImpossibleLine> {
        if self.views.len() == MAX_VIEWS && !self.views.contains_key(&line.view) {
            return Err(ImpossibleLine::TooManyViews);
        }
        let exempt = self.exemptions(line);
        let view = self.views.entry(line.view).or_insert_with(|| ViewAuditor::new(line.view));
        if line.t.is_finite() {
            if let Some(last_t) = view.last_t.filter(|&last_t| line.t < last_t) {
                return Err(ImpossibleLine::Backwards(last_t, line.t));
            }
            let (first, last) = self.span.unwrap_or((line.t, line.t));
            let first = first.min(line.t);
            let last = last.max(line.t);
            if last - first > MAX_SECONDS {
                return Err(ImpossibleLine::TooLong(last - first));
            }
            self.span = Some((first, last));
        }
        self.frames += 1;
        self.saw_subjects |= !line.subjects.is_empty();
        self.saw_look_input |= line.look.is_some();
        self.saw_world |= world.is_some();
        view.push(line, exempt, world, &self.limits);
        Ok(())
    }

    /// How many findings there are, for a live display. The detectors wait to see what follows a
    /// line, so the count is a little behind.
    pub fn findings_so_far(&self) -> usize {
        self.views.values().map(ViewAuditor::findings_so_far).sum()
    }

    /// Checks the last lines, which the detectors held back to see what followed, and returns the
    /// result.
    pub fn finish(mut self, world: Option<&dyn WorldQuery>) -> Audit {
        let saw_motion = self.views.values().any(|view| view.moved);
        let lacks_data = |kind: &Kind| {
            (kind.needs_level() && !self.saw_world)
                || (kind.needs_subjects() && !self.saw_subjects)
                || (kind.needs_look_input() && !self.saw_look_input)
                || (kind.needs_motion() && !saw_motion)
        };
        let ticks_s = self.views.values().filter_map(|view| view.clock.coarse_tick_s());
        let coarse_tick_s = ticks_s.reduce(f64::max);
        let is_skipped =
            |kind: &Kind| lacks_data(kind) || (kind.needs_fine_clock() && coarse_tick_s.is_some());
        self.warnings.extend(self.views.values().find_map(|view| view.clock.warning()));
        let mut audit = Audit {
            skipped: Kind::ALL.iter().copied().filter(is_skipped).collect(),
            coarse_tick_s,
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

    /// Audits a whole file, and passes each line to `each`. Unlike [`Self::push`], this also
    /// refuses a file whose `t` is a delta time or is not in seconds.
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
        for view in self.views.values() {
            view.clock.check().map_err(|message| reader.error(message))?;
        }
        self.warnings.extend(reader.warnings());
        Ok(self.finish(world))
    }

    fn exemptions(&mut self, line: &TraceLine) -> KindSet {
        let mut exempt = KindSet::default();
        for exemption in &line.exempt {
            match Kind::from_name(&exemption.kind) {
                Some(kind) => exempt.insert(kind),
                None if exemption.kind == "*" => exempt = KindSet::ALL,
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
