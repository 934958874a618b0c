//! What an audit reports, and how per-frame detections are merged into one finding for each
//! episode.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A kind of camera fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// The camera, or its subject on screen, oscillates quickly.
    Jitter,
    /// Position or aim jumps, and no cut is flagged.
    Pop,
    /// The field of view jumps, and no cut is flagged.
    FovPop,
    /// The boom retracts and extends repeatedly.
    Pumping,
    /// The view rolls suddenly, or flips at a pole.
    RollFlip,
    /// The near plane is in geometry.
    Penetration,
    /// Geometry hides a subject.
    Occluded,
    /// A subject is out of frame.
    OffScreen,
    /// A cut joins two shots of one subject that are too alike.
    JumpCut,
    /// A number is NaN or infinite, or the rotation has no length.
    NonFinite,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Kind] = &[
        Kind::Jitter,
        Kind::Pop,
        Kind::FovPop,
        Kind::Pumping,
        Kind::RollFlip,
        Kind::Penetration,
        Kind::Occluded,
        Kind::OffScreen,
        Kind::JumpCut,
        Kind::NonFinite,
    ];

    /// Its name in traces and reports.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Jitter => "jitter",
            Kind::Pop => "pop",
            Kind::FovPop => "fov_pop",
            Kind::Pumping => "pumping",
            Kind::RollFlip => "roll_flip",
            Kind::Penetration => "penetration",
            Kind::Occluded => "occluded",
            Kind::OffScreen => "off_screen",
            Kind::JumpCut => "jump_cut",
            Kind::NonFinite => "non_finite",
        }
    }

    /// The kind with this name.
    pub(crate) fn from_name(name: &str) -> Option<Kind> {
        Kind::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// Whether it can only be checked against the level's geometry.
    pub fn needs_level(self) -> bool {
        matches!(self, Kind::Penetration | Kind::Occluded)
    }

    /// Whether it can only be checked in a trace that lists subjects.
    pub fn needs_subjects(self) -> bool {
        matches!(self, Kind::Pumping | Kind::Occluded | Kind::OffScreen | Kind::JumpCut)
    }

    /// How to fix the usual cause, in one sentence.
    pub fn advice(self) -> &'static str {
        match self {
            Kind::Jitter => {
                "Follow the target's interpolated position, not its last tick; mark shake with `unshaken`."
            }
            Kind::Pop => {
                "Blend the change, or flag the frame with `cut`; mark player input with `look`."
            }
            Kind::FovPop => "Ease the field of view, or flag the frame with `cut`.",
            Kind::Pumping => "Hold the boom after it pulls in, then ease it out.",
            Kind::RollFlip => {
                "Limit pitch short of vertical, or carry the up direction over from the last frame."
            }
            Kind::Penetration => {
                "Sphere-cast with a radius that covers the near plane's corners, after blends and shake."
            }
            Kind::Occluded => "Pull in, steer around the occluder, or make it fadeable.",
            Kind::OffScreen => "Cap the lag, or give the composition a hard limit.",
            Kind::JumpCut => "Move further around the subject, change the shot's size, or blend.",
            Kind::NonFinite => "Guard divisions by `dt`, and the normalising of a zero vector.",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct KindSet(u32);

impl KindSet {
    pub(super) const ALL: Self = Self(u32::MAX);

    pub(super) fn insert(&mut self, kind: Kind) {
        self.0 |= 1 << kind as u32;
    }

    pub(super) fn contains(self, kind: Kind) -> bool {
        self.0 & (1 << kind as u32) != 0
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// One episode of one fault.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What went wrong.
    pub kind: Kind,
    /// In which view.
    pub view: u32,
    /// When it began.
    pub t: f64,
    /// When it was last seen.
    pub end_t: f64,
    /// The worst measurement of the episode.
    pub value: f64,
    /// The limit that was exceeded. For a jump cut this is a minimum.
    pub limit: f64,
    /// The unit of `value` and `limit`.
    pub unit: &'static str,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding { kind, view, t, end_t, value, limit, unit } = self;
        write!(f, "{kind} in view {view} at {t:.3} s")?;
        if end_t > t {
            write!(f, " to {end_t:.3} s")?;
        }
        write!(f, ": {value:.3} {unit} (limit {limit:.3})")
    }
}

/// The result of an audit.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The faults, in order of time.
    pub findings: Vec<Finding>,
    /// The checks that could not run, for lack of data or of a precise clock.
    pub skipped: Vec<Kind>,
    /// Flagged cuts, over all views. A view's first frame is not counted.
    pub cuts: u64,
    /// How long some check was exempt, in the view where that was longest.
    pub exempt_s: f64,
    /// Lines read.
    pub frames: u64,
    /// Views seen.
    pub views: u32,
    /// From the earliest line to the latest.
    pub seconds: f64,
    /// Problems with the trace that did not stop the audit.
    pub warnings: Vec<String>,
    /// The tick that the trace's times are rounded to, if that is too coarse for some checks.
    #[serde(skip)]
    pub(super) coarse_tick_s: Option<f64>,
}

impl Audit {
    /// Whether this check was skipped because the trace's times are rounded too coarsely.
    pub fn needs_finer_clock(&self, kind: Kind) -> bool {
        kind == Kind::Jitter && self.coarse_tick_s.is_some()
    }

    /// How many findings are of this kind.
    pub fn count(&self, kind: Kind) -> usize {
        self.findings.iter().filter(|finding| finding.kind == kind).count()
    }
}

/// A measured value, with the limit that it exceeds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measurement {
    pub(super) value: f64,
    pub(super) limit: f64,
    pub(super) unit: &'static str,
}

/// Detections of one kind that are closer together than this belong to one episode.
const EPISODE_GAP_S: f64 = 0.25;

/// The findings of one view.
#[derive(Debug, Default)]
pub(super) struct Episodes {
    view: u32,
    findings: Vec<Finding>,
    latest: [Option<usize>; Kind::ALL.len()],
}

impl Episodes {
    pub(super) fn new(view: u32) -> Self {
        Self { view, ..Self::default() }
    }

    /// Records a fault that lasted from `t` to `end_t`, extending the latest episode if it is
    /// close.
    pub(super) fn record(&mut self, kind: Kind, t: f64, end_t: f64, measurement: Measurement) {
        let Measurement { limit, unit, .. } = measurement;
        let value = measurement.value.min(f64::MAX);
        let latest = &mut self.latest[kind as usize];
        if let Some(open) = latest.map(|index| &mut self.findings[index])
            && t <= open.end_t + EPISODE_GAP_S
            && end_t >= open.t
        {
            open.end_t = open.end_t.max(end_t);
            if unit == open.unit && value > open.value {
                open.value = value;
                open.limit = limit;
            }
            return;
        }
        *latest = Some(self.findings.len());
        self.findings.push(Finding { kind, view: self.view, t, end_t, value, limit, unit });
    }

    /// Forgets every finding of one kind. Call it only just before [`Self::finish`].
    pub(super) fn discard(&mut self, kind: Kind) {
        self.findings.retain(|finding| finding.kind != kind);
    }

    /// Returns the findings. Strong jitter also triggers the pop detectors, so pops during jitter
    /// are removed if they are small or repeated.
    pub(super) fn finish(mut self) -> Vec<Finding> {
        let jitters: Vec<Finding> =
            self.findings.iter().filter(|finding| finding.kind == Kind::Jitter).copied().collect();
        self.findings.retain(|finding| {
            let could_be_jitter = matches!(finding.kind, Kind::Pop | Kind::FovPop)
                && (finding.end_t - finding.t > EPISODE_GAP_S / 2.0
                    || finding.value < 2.0 * finding.limit);
            let next = jitters.partition_point(|jitter| jitter.end_t < finding.t);
            !(could_be_jitter && jitters.get(next).is_some_and(|jitter| jitter.t <= finding.end_t))
        });
        self.findings
    }
}
