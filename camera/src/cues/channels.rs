//! The seven channels that a clip can animate on a camera, and their conversion to a pose and a
//! lens.

use glam::DVec3;

use super::Name;
use crate::lens::{Lens, fov_deg};
use crate::math::{Angles, Pose};

/// The lowest zoom that an easing curve may overshoot to.
const MIN_ZOOM: f64 = 1e-6;
/// However far a clip zooms, the field of view stays this far inside 0° and 180°.
const FOV_MARGIN_DEG: f64 = 1e-6;

/// One value that a clip can animate on a camera.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Channel {
    /// The world's x.
    X,
    /// The world's y.
    Y,
    /// The world's z.
    Z,
    /// Degrees: 0 faces +Z, and positive turns right. It does not wrap.
    Yaw,
    /// Degrees: positive looks down.
    Pitch,
    /// Degrees: positive leans the top to the right.
    Roll,
    /// Magnification, relative to the lens of the camera under the clip.
    Zoom,
}

impl Channel {
    /// Every channel.
    pub const ALL: &[Self] =
        &[Self::X, Self::Y, Self::Z, Self::Yaw, Self::Pitch, Self::Roll, Self::Zoom];

    /// Its name in a file.
    pub const fn name(self) -> &'static str {
        ["x", "y", "z", "yaw", "pitch", "roll", "zoom"][self as usize]
    }

    /// The signal that carries it for the `clip` stage of that name, such as `opening.yaw`.
    pub fn signal(self, clip: &str) -> Name {
        format!("{clip}.{}", self.name()).as_str().into()
    }
}

/// A value for some of the channels, in the file's own convention.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Channels([Option<f64>; Channel::ALL.len()]);

impl Channels {
    /// The six channels that give `pose`.
    pub fn of(pose: Pose) -> Self {
        let (DVec3 { x, y, z }, (angles, roll_deg)) =
            (pose.position, Angles::with_roll(pose.rotation));
        let [yaw, pitch, roll] = [180.0 - angles.yaw_deg, -angles.pitch_deg, -roll_deg];
        Self([Some(x), Some(y), Some(z), Some(yaw), Some(pitch), Some(roll), None])
    }

    /// One channel's value, if it has one.
    pub fn get(&self, channel: Channel) -> Option<f64> {
        self.0[channel as usize]
    }

    /// The world direction that the angles give. Absent angles count as 0.
    pub fn forward(&self) -> DVec3 {
        self.angles(&Self::default()).0.forward()
    }

    /// `base`, with each channel that has a value replacing its part of the pose.
    pub fn pose(&self, base: Pose) -> Pose {
        let [x, y, z, yaw, pitch, roll, _] = self.0;
        let or_base = base.position;
        let position =
            DVec3::new(x.unwrap_or(or_base.x), y.unwrap_or(or_base.y), z.unwrap_or(or_base.z));
        if yaw.or(pitch).or(roll).is_none() {
            return Pose::new(position, base.rotation);
        }
        let (angles, roll_deg) = self.angles(&Self::of(base));
        Pose::new(position, angles.rolled(roll_deg))
    }

    /// `base`, zoomed.
    pub fn lens(&self, base: Lens) -> Lens {
        let Some(zoom) = self.get(Channel::Zoom) else { return base };
        let vfov_deg = fov_deg(base.slope() / zoom).clamp(FOV_MARGIN_DEG, 180.0 - FOV_MARGIN_DEG);
        let vfov_deg = if base.is_orthographic() { 0.0 } else { vfov_deg };
        Lens { vfov_deg, ortho_height: base.ortho_height / zoom, ..base }
    }

    /// Sets one channel.
    pub fn set(&mut self, channel: Channel, value: f64) {
        self.0[channel as usize] =
            Some(if channel == Channel::Zoom { value.max(MIN_ZOOM) } else { value });
    }

    /// These values, with the missing ones taken from `under`.
    pub fn over(self, under: &Self) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel].or(under.0[channel])))
    }

    /// The yaw, pitch and roll, converted from the file's convention to this crate's.
    fn angles(&self, under: &Self) -> (Angles, f64) {
        let [.., yaw, pitch, roll, _] = self.over(under).0.map(|value| value.unwrap_or(0.0));
        (Angles::new(180.0 - yaw, -pitch), -roll)
    }
}
