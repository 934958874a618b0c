//! The attacks' frame data. Here a frame is one tick, 1/60 s.

use super::command::Press;

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Move {
    Jab,
    Cross,
    Uppercut,
    SpinKick,
    FlyingKick,
    /// The dash that starts a super.
    Rush,
}

pub(crate) struct FrameData {
    /// The frames before the attack can hit, while it can hit, and until the fighter can act again.
    pub(crate) startup: f64,
    pub(crate) active: f64,
    pub(crate) recovery: f64,
    pub(super) damage: f64,
    /// The hitbox, as ranges for the victim's feet relative to the attacker's: ahead, sideways and
    /// above.
    pub(super) ahead_m: [f64; 2],
    pub(super) beside_m: f64,
    pub(super) above_m: [f64; 2],
    /// The attacker's forward speed, from just before the active frames until they end.
    pub(super) lunge: f64,
    /// Hit stun and block stun, in frames.
    pub(super) hit_stun: u32,
    pub(super) block_stun: u32,
    /// The victim's horizontal and vertical speeds after a hit. Any lift causes a knockdown.
    pub(super) push: f64,
    pub(super) lift: f64,
    /// Hit-stop, in real seconds.
    pub(super) hit_stop_s: f64,
}

const JAB: FrameData = FrameData {
    startup: 6.0,
    active: 3.0,
    recovery: 11.0,
    damage: 5.0,
    ahead_m: [0.0, 1.35],
    beside_m: 0.4,
    above_m: [-0.5, 1.2],
    lunge: 1.0,
    hit_stun: 24,
    block_stun: 11,
    push: 1.8,
    lift: 0.0,
    hit_stop_s: 0.06,
};
const CROSS: FrameData =
    FrameData { startup: 7.0, recovery: 16.0, damage: 6.0, lunge: 2.2, hit_stun: 28, ..JAB };
const UPPERCUT: FrameData = FrameData {
    startup: 7.0,
    active: 6.0,
    recovery: 24.0,
    damage: 10.0,
    above_m: [-0.5, 2.0],
    lunge: 2.4,
    push: 2.2,
    lift: 8.6,
    hit_stop_s: 0.11,
    ..JAB
};
/// Slow, but wide enough to hit a sidestep.
const SPIN_KICK: FrameData = FrameData {
    startup: 16.0,
    active: 4.0,
    recovery: 22.0,
    damage: 14.0,
    ahead_m: [0.0, 1.55],
    beside_m: 1.1,
    lunge: 3.2,
    block_stun: 13,
    push: 6.0,
    lift: 5.2,
    hit_stop_s: 0.13,
    ..JAB
};
/// It also hits behind the attacker, so a jump over the opponent can hit their back (a cross-up).
const FLYING_KICK: FrameData = FrameData {
    startup: 5.0,
    active: 16.0,
    recovery: 8.0,
    damage: 9.0,
    ahead_m: [-0.95, 1.05],
    beside_m: 0.55,
    above_m: [-1.35, 0.4],
    hit_stun: 28,
    hit_stop_s: 0.09,
    ..JAB
};
const RUSH: FrameData = FrameData {
    startup: 14.0,
    active: 16.0,
    recovery: 34.0,
    damage: 8.0,
    ahead_m: [0.0, 1.25],
    lunge: 10.0,
    block_stun: 16,
    push: 3.0,
    hit_stop_s: 0.14,
    ..JAB
};

impl Move {
    pub(crate) const fn data(self) -> &'static FrameData {
        match self {
            Self::Jab => &JAB,
            Self::Cross => &CROSS,
            Self::Uppercut => &UPPERCUT,
            Self::SpinKick => &SPIN_KICK,
            Self::FlyingKick => &FLYING_KICK,
            Self::Rush => &RUSH,
        }
    }

    /// The move that `press` cancels this one into, once it has hit or been blocked.
    pub(super) fn cancel_into(self, press: Press) -> Option<Self> {
        match (self, press) {
            (Self::Jab, Press::Light) => Some(Self::Cross),
            (Self::Cross, Press::Light) => Some(Self::Uppercut),
            (Self::Jab | Self::Cross, Press::Heavy) => Some(Self::SpinKick),
            _ => None,
        }
    }
}

impl FrameData {
    /// The first frame on which it can no longer hit.
    pub(crate) fn active_end(&self) -> f64 {
        self.startup + self.active
    }
}
