//! The player's comfort and accessibility settings.

use serde::{Deserialize, Serialize};

/// One player's camera settings. An amount of 1 is what the rig defines, and 0 turns the effect off
/// completely.
#[doc(alias("accessibility"))]
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Comfort {
    /// Added to every perspective camera's vertical field of view.
    pub fov_offset_deg: f64,
    /// The amount of trauma shake, impulses and recoil.
    pub shake: f64,
    /// The amount of walking bob, and of the dip on landing.
    pub bob: f64,
    /// The amount of handheld sway, and of a weapon's.
    pub sway: f64,
    /// The amount of motion blur, which is passed on in the view.
    pub blur: f64,
    /// The amount by which sprinting, low angles, tight spots and big enemies widen the lens.
    pub fov_effects: f64,
    /// Scales the damping time with which bodies and aims follow their targets.
    pub smoothing: f64,
    /// The speed of recentring, whiskers and soft lock, and the amount of aim assist.
    pub assists: f64,
    /// Scales the speed of the mouse and the stick.
    pub sensitivity: f64,
    /// Inverts horizontal look input.
    pub invert_x: bool,
    /// Inverts vertical look input.
    pub invert_y: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            fov_offset_deg: 0.0,
            shake: 1.0,
            bob: 1.0,
            sway: 1.0,
            blur: 1.0,
            fov_effects: 1.0,
            smoothing: 1.0,
            assists: 1.0,
            sensitivity: 1.0,
            invert_x: false,
            invert_y: false,
        }
    }
}
