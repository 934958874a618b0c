//! The kinds of fault, and the parts of a camera's output that they appear in.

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
    /// The camera closes on its subject suddenly, or collision forces a cut.
    BoomSnap,
    /// The screen stays black.
    BlackScreen,
    /// The camera stays inside its subject.
    InsideSubject,
    /// The subject moves far away, and the camera does not follow.
    LeftBehind,
    /// The horizon stays tilted or inverted.
    TiltedHorizon,
    /// The view turns by over half a circle, where the other way was shorter.
    LongWayRound,
    /// The view keeps switching between cameras.
    Flicker,
    /// The player gives look input, and the view does not respond.
    IgnoredInput,
    /// Shake does not end.
    EndlessShake,
    /// Far from the origin, the position moves in steps of a 32-bit float.
    PrecisionLoss,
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
        Kind::BoomSnap,
        Kind::BlackScreen,
        Kind::InsideSubject,
        Kind::LeftBehind,
        Kind::TiltedHorizon,
        Kind::LongWayRound,
        Kind::Flicker,
        Kind::IgnoredInput,
        Kind::EndlessShake,
        Kind::PrecisionLoss,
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
            Kind::BoomSnap => "boom_snap",
            Kind::BlackScreen => "black_screen",
            Kind::InsideSubject => "inside_subject",
            Kind::LeftBehind => "left_behind",
            Kind::TiltedHorizon => "tilted_horizon",
            Kind::LongWayRound => "long_way_round",
            Kind::Flicker => "flicker",
            Kind::IgnoredInput => "ignored_input",
            Kind::EndlessShake => "endless_shake",
            Kind::PrecisionLoss => "precision_loss",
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
        matches!(
            self,
            Kind::Pumping
                | Kind::Occluded
                | Kind::OffScreen
                | Kind::JumpCut
                | Kind::BoomSnap
                | Kind::InsideSubject
                | Kind::LeftBehind
        )
    }

    /// Whether it can only be checked in a trace that has the player's look input.
    pub fn needs_look_input(self) -> bool {
        self == Kind::IgnoredInput
    }

    /// Whether it can only be checked where time advances within a shot.
    pub(super) fn needs_motion(self) -> bool {
        !matches!(self, Kind::NonFinite | Kind::Penetration | Kind::JumpCut | Kind::BlackScreen)
    }

    /// Whether a rounded clock would cause it.
    pub(super) fn needs_fine_clock(self) -> bool {
        matches!(self, Kind::Jitter | Kind::PrecisionLoss)
    }

    /// How to fix the usual cause, in one sentence. [`Finding::advice`](super::Finding::advice) is
    /// more specific.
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
            Kind::BoomSnap => {
                "Sweep ahead of the boom and pull in early, or cover the obstacle with a camera blocker."
            }
            Kind::BlackScreen => "End the fade, or make room for the near plane.",
            Kind::InsideSubject => {
                "Give the boom a minimum length, or hide the character and stop listing it as a subject."
            }
            Kind::LeftBehind => {
                "Cap the lag, and check that bounds or a wall do not hold the camera."
            }
            Kind::TiltedHorizon => {
                "Rebuild the rotation from the up direction; if the tilt is intended, write `up`."
            }
            Kind::LongWayRound => "Wrap the difference of two angles to ±180° before easing it.",
            Kind::Flicker => "Add hysteresis to the switch: a margin round the zone, or a delay.",
            Kind::IgnoredInput => {
                "Let look input override automatic turning; mark a fixed camera with `look_locked`."
            }
            Kind::EndlessShake => "Let the trauma decay, and do not add to it on every frame.",
            Kind::PrecisionLoss => "Shift the origin to the camera, or keep positions in 64 bits.",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The part of a camera's output that a fault appears in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Channel {
    /// Where the camera is.
    Position,
    /// Its distance from its subject.
    Boom,
    /// Where it points: yaw and pitch.
    Aim,
    /// Its rotation about the line of sight.
    Roll,
    /// Its field of view or orthographic height.
    Lens,
    /// Where the subject is in the view.
    Subject,
    /// The fade to black.
    Fade,
    /// Which camera is live, and cuts.
    Selection,
    /// Shake and other effects.
    Effects,
    /// The timestamp.
    Time,
}

impl Channel {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Channel::Position => "position",
            Channel::Boom => "boom",
            Channel::Aim => "aim",
            Channel::Roll => "roll",
            Channel::Lens => "lens",
            Channel::Subject => "subject",
            Channel::Fade => "fade",
            Channel::Selection => "selection",
            Channel::Effects => "effects",
            Channel::Time => "time",
        }
    }
}

impl fmt::Display for Channel {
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
