//! What an audit reports.

use std::fmt;

use glam::DVec3;
use serde::Serialize;

use super::kind::{Channel, Kind};
use crate::cues::Name;

/// One episode of one fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What went wrong.
    pub kind: Kind,
    /// In which part of the camera's output it was worst.
    pub channel: Channel,
    /// In which view.
    pub view: u32,
    /// The live camera at `t`. It is empty if the trace names no cameras.
    pub camera: Name,
    /// Where the camera was at `t`, before effects, in glTF's space.
    pub position: DVec3,
    /// Where its first subject was then.
    pub subject: Option<DVec3>,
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
    /// What brought it in. A trace does not show this, so only the lab sets it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
}

/// What brought a fault in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// A camera that is rigidly attached to this target has the same fault.
    Target {
        /// The target's name.
        target: Name,
    },
    /// One stage of the rig.
    Stage {
        /// Its `kind` in a rig file.
        stage: &'static str,
        /// The key of its slot, such as `limits`.
        slot: &'static str,
        /// Its camera. The rig's own limits and effects have none.
        camera: Option<Name>,
    },
    /// A blend or a cut between cameras.
    Transition,
    /// The camera's own settings, such as its lens or its `look`, and none of its stages.
    Settings,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cause::Target { target } => write!(f, "the target `{target}` itself moved so"),
            Cause::Stage { stage, slot, camera: Some(camera) } => {
                write!(f, "the stage `{stage}` in cameras.{camera}.{slot}")
            }
            Cause::Stage { stage, slot, camera: None } => {
                write!(f, "the stage `{stage}` in the rig's {slot}")
            }
            Cause::Transition => write!(f, "the blend or cut between cameras"),
            Cause::Settings => write!(f, "the camera's own settings"),
        }
    }
}

impl Finding {
    /// How to fix it, in one sentence that depends on its channel and its cause.
    pub fn advice(&self) -> &'static str {
        let slot = match self.cause {
            Some(Cause::Stage { slot, .. }) => slot,
            _ => "",
        };
        match (&self.cause, self.kind, self.channel) {
            (Some(Cause::Target { .. }), Kind::Jitter, _) => {
                "Publish the target's interpolated pose, not its last tick, or add damping."
            }
            (Some(Cause::Target { .. }), Kind::Pop | Kind::BoomSnap, _) => {
                "Tell the brain about the jump with `warp` or `correct`, or add damping."
            }
            (Some(Cause::Target { .. }), Kind::RollFlip | Kind::TiltedHorizon, _) => {
                "Follow only the target's heading, or add a `horizon` stage."
            }
            (Some(Cause::Transition), Kind::BoomSnap | Kind::Pop | Kind::FovPop, _) => {
                "Lengthen the blend, or make it a cut."
            }
            (Some(Cause::Transition), Kind::Penetration | Kind::Occluded, _) => {
                "Change the blend's `path`, or make it a cut."
            }
            (_, Kind::Jitter | Kind::Pop, _) if slot == "limits" => {
                "Smooth the collider here or cover it with a camera blocker; ease a change of bounds."
            }
            (_, Kind::Jitter | Kind::Pop | Kind::BoomSnap, _) if !matches!(slot, "" | "limits") => {
                "Raise that stage's damping, or smooth the cues that it reads."
            }
            (_, Kind::Jitter, Channel::Subject) => {
                "Draw the subject at its interpolated position, and update the camera after it has moved."
            }
            (_, Kind::Jitter, Channel::Aim | Channel::Roll) => {
                "Damp the rotation, or give the aim a dead zone; mark shake with `unshaken`."
            }
            (_, Kind::Jitter, Channel::Lens) => "Damp the value that drives the field of view.",
            _ => self.kind.advice(),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Finding { kind, channel, view, camera, position, t, end_t, value, limit, unit, .. } =
            self;
        write!(f, "{kind} in view {view} at {t:.3} s")?;
        if end_t > t {
            write!(f, " to {end_t:.3} s")?;
        }
        write!(f, ": {value:.3} {unit} (limit {limit:.3}) in {channel}, camera ")?;
        if !camera.as_str().is_empty() {
            write!(f, "`{camera}` ")?;
        }
        write!(f, "at {position:.2}")?;
        self.cause.iter().try_for_each(|cause| write!(f, "; cause: {cause}"))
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
        kind.needs_fine_clock() && self.coarse_tick_s.is_some()
    }

    /// How many findings are of this kind.
    pub fn count(&self, kind: Kind) -> usize {
        self.findings.iter().filter(|finding| finding.kind == kind).count()
    }
}
