//! The fighters' key poses, with the left foot forward.

use glam::vec3;

use crate::kit::figure::Stance;

pub(super) const READY: Stance = Stance {
    hips: vec3(0.0, 0.79, 0.02),
    lean: -0.14,
    twist: -0.65,
    nod: -0.05,
    hands: [vec3(-0.1, 1.2, -0.52), vec3(0.16, 1.16, -0.24)],
    feet: [vec3(-0.13, 0.1, -0.3), vec3(0.16, 0.1, 0.32)],
    toes: [0.0; 2],
    tip: 0.0,
    sink_m: 0.0,
};
pub(super) const GUARD: Stance = Stance {
    hips: vec3(0.0, 0.72, 0.08),
    lean: -0.2,
    twist: -0.3,
    nod: -0.3,
    hands: [vec3(-0.02, 1.46, -0.32), vec3(0.1, 1.4, -0.28)],
    ..READY
};
pub(super) const BRACE: Stance = Stance {
    hips: vec3(0.0, 0.68, 0.2),
    lean: 0.05,
    hands: [vec3(-0.02, 1.42, -0.08), vec3(0.1, 1.36, -0.05)],
    ..GUARD
};
/// The wind-up before a punch.
pub(super) const COIL: Stance = Stance {
    hips: vec3(0.0, 0.75, 0.08),
    twist: -0.85,
    hands: [vec3(-0.12, 1.2, -0.3), vec3(0.28, 1.05, 0.1)],
    ..READY
};
pub(super) const JAB: Stance = Stance {
    hips: vec3(0.0, 0.77, -0.1),
    lean: -0.24,
    twist: -1.05,
    hands: [vec3(-0.04, 1.3, -1.05), vec3(0.18, 1.22, -0.2)],
    feet: [vec3(-0.12, 0.1, -0.44), vec3(0.16, 0.12, 0.3)],
    toes: [0.0, -0.3],
    ..READY
};
pub(super) const CROSS: Stance = Stance {
    hips: vec3(0.0, 0.74, -0.16),
    lean: -0.34,
    twist: 0.7,
    hands: [vec3(-0.28, 1.08, -0.25), vec3(0.03, 1.26, -1.1)],
    feet: [vec3(-0.14, 0.1, -0.48), vec3(0.14, 0.16, 0.32)],
    toes: [0.0, -0.7],
    ..READY
};
pub(super) const CROUCH: Stance = Stance {
    hips: vec3(0.0, 0.52, 0.02),
    lean: -0.5,
    twist: -0.8,
    hands: [vec3(-0.15, 0.9, -0.55), vec3(0.3, 0.5, 0.0)],
    ..READY
};
pub(super) const UPPERCUT: Stance = Stance {
    hips: vec3(0.0, 1.1, -0.25),
    lean: 0.08,
    twist: 0.75,
    nod: 0.45,
    hands: [vec3(-0.3, 1.15, 0.05), vec3(0.1, 2.1, -0.68)],
    feet: [vec3(-0.12, 0.66, -0.48), vec3(0.12, 0.28, -0.05)],
    toes: [-0.6, -1.0],
    ..READY
};
/// A raised knee, before a kick.
pub(super) const CHAMBER: Stance = Stance {
    hips: vec3(0.0, 0.88, 0.0),
    lean: 0.15,
    twist: -0.4,
    hands: [vec3(-0.4, 1.25, -0.2), vec3(0.42, 1.15, 0.05)],
    feet: [vec3(-0.06, 0.12, 0.0), vec3(0.2, 0.6, -0.15)],
    toes: [-0.2, -0.6],
    ..READY
};
pub(super) const KICK: Stance = Stance {
    hips: vec3(0.0, 0.88, -0.28),
    lean: 0.75,
    twist: 0.5,
    hands: [vec3(-0.35, 1.3, -0.1), vec3(0.5, 0.85, 0.25)],
    feet: [vec3(-0.06, 0.12, -0.1), vec3(0.05, 1.35, -1.1)],
    toes: [-0.2, 0.9],
    ..READY
};
pub(super) const TUCK: Stance = Stance {
    hips: vec3(0.0, 0.9, 0.05),
    lean: -0.45,
    twist: -0.15,
    nod: -0.5,
    hands: [vec3(-0.24, 0.95, -0.45), vec3(0.26, 0.95, -0.42)],
    feet: [vec3(-0.13, 0.58, -0.16), vec3(0.13, 0.55, -0.06)],
    toes: [-0.6; 2],
    ..READY
};
pub(super) const FLYING_KICK: Stance = Stance {
    hips: vec3(0.0, 0.8, -0.05),
    lean: 0.35,
    twist: -0.8,
    nod: -0.3,
    hands: [vec3(-0.15, 1.05, -0.45), vec3(0.4, 1.45, 0.45)],
    feet: [vec3(-0.05, 0.3, -0.8), vec3(0.12, 0.5, 0.12)],
    toes: [0.7, -0.9],
    ..READY
};
pub(super) const REEL: Stance = Stance {
    hips: vec3(0.0, 0.8, 0.1),
    lean: 0.5,
    twist: -0.2,
    nod: 0.75,
    hands: [vec3(-0.4, 1.1, -0.15), vec3(0.42, 1.2, -0.05)],
    toes: [0.5, 0.0],
    ..READY
};
/// Bent over by a hit to the body.
pub(super) const WINDED: Stance = Stance {
    hips: vec3(0.0, 0.8, 0.22),
    lean: -0.6,
    twist: 0.1,
    nod: -0.5,
    hands: [vec3(-0.3, 0.75, -0.3), vec3(0.3, 0.8, -0.25)],
    ..READY
};
pub(super) const THROWN: Stance = Stance {
    lean: 0.35,
    twist: 0.0,
    hands: [vec3(-0.55, 1.3, -0.2), vec3(0.5, 1.05, -0.25)],
    feet: [vec3(-0.18, 0.25, -0.25), vec3(0.16, 0.15, 0.12)],
    toes: [-0.5; 2],
    tip: 0.55,
    ..REEL
};
pub(super) const FLAT: Stance = Stance {
    hips: vec3(0.0, 0.85, 0.0),
    lean: -0.05,
    nod: 0.0,
    hands: [vec3(-0.65, 1.5, 0.08), vec3(0.55, 0.85, 0.08)],
    feet: [vec3(-0.22, 0.06, 0.03), vec3(0.16, 0.32, 0.02)],
    tip: 1.55,
    sink_m: 0.68,
    ..THROWN
};
/// Low and wide, with one fist at the hip.
pub(super) const GATHER: Stance = Stance {
    hips: vec3(0.0, 0.76, 0.04),
    lean: -0.08,
    twist: -0.5,
    nod: -0.12,
    hands: [vec3(-0.1, 1.18, -0.68), vec3(0.34, 1.0, 0.02)],
    feet: [vec3(-0.16, 0.1, -0.38), vec3(0.2, 0.1, 0.4)],
    ..READY
};
pub(super) const BOW: Stance = Stance {
    hips: vec3(0.0, 0.89, 0.08),
    lean: -0.6,
    twist: 0.0,
    nod: -0.7,
    hands: [vec3(-0.05, 1.02, -0.48), vec3(0.05, 1.02, -0.48)],
    feet: [vec3(-0.11, 0.1, 0.0), vec3(0.11, 0.1, 0.0)],
    ..READY
};
pub(super) const CHEER: Stance = Stance {
    hips: vec3(0.0, 0.87, 0.0),
    lean: 0.08,
    twist: 0.15,
    nod: 0.12,
    hands: [vec3(-0.3, 0.95, -0.08), vec3(0.42, 1.78, -0.16)],
    feet: [vec3(-0.24, 0.1, -0.04), vec3(0.24, 0.1, 0.04)],
    ..READY
};
pub(super) const KNEEL: Stance = Stance {
    hips: vec3(0.0, 0.44, 0.08),
    lean: -0.7,
    twist: 0.0,
    nod: -0.9,
    hands: [vec3(-0.22, 0.5, -0.35), vec3(0.28, 0.12, -0.35)],
    feet: [vec3(-0.15, 0.1, -0.25), vec3(0.15, 0.14, 0.45)],
    toes: [0.0, -1.0],
    ..READY
};
