//! The camera's lens: its projection and depth of field.

use glam::{DMat4, DVec2, DVec3, DVec4, FloatExt};

/// The narrowest vertical field of view that stages set.
pub const MIN_VFOV_DEG: f64 = 0.1;
/// The widest vertical field of view that stages set.
pub const MAX_VFOV_DEG: f64 = 175.0;
/// The usual default of a rig's `min_aspect`. With it, no screen shows less than half the width that
/// a 16:9 one does.
pub const MIN_ASPECT: f64 = 8.0 / 9.0;
/// The screen's corners, anticlockwise from the bottom left.
pub const CORNERS: [(f64, f64); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

/// A perspective or orthographic lens, or a blend between the two.
///
/// At `depth` metres ahead, the view is `ortho_height + 2·depth·tan(vfov_deg / 2)` high. A
/// perspective lens has an `ortho_height` of 0, and an orthographic one a `vfov_deg` of 0.
///
/// Screen positions run from −1 to 1, with x right and y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lens {
    /// The vertical field of view.
    pub vfov_deg: f64,
    /// The height of the view at depth 0, in metres.
    pub ortho_height: f64,
    /// The distance to the near clip plane.
    pub near: f64,
    /// The distance to the far clip plane.
    pub far: f64,
    /// Lens shift, which moves the image without rotating the camera: 1 is half its width or
    /// height.
    pub shift: DVec2,
    /// The distance that is in focus.
    pub focus_distance: f64,
    /// The width of the aperture, in metres: focal length ÷ f-number. At 0 everything is sharp.
    pub aperture: f64,
}

impl Default for Lens {
    fn default() -> Self {
        Self::perspective(60.0)
    }
}

impl Lens {
    /// A perspective lens that draws from 0.1 m to 2 km.
    pub const fn perspective(vfov_deg: f64) -> Self {
        Self {
            vfov_deg,
            ortho_height: 0.0,
            near: 0.1,
            far: 2000.0,
            shift: DVec2::ZERO,
            focus_distance: 10.0,
            aperture: 0.0,
        }
    }

    /// An orthographic lens whose view is `height` metres high.
    pub const fn orthographic(height: f64) -> Self {
        Self { ortho_height: height, ..Self::perspective(0.0) }
    }

    /// Whether the projection is orthographic.
    pub fn is_orthographic(&self) -> bool {
        self.vfov_deg == 0.0
    }

    /// The horizontal field of view at this aspect ratio.
    pub fn hfov_deg(&self, aspect: f64) -> f64 {
        fov_deg(self.slope() * aspect)
    }

    /// Half the view's height, `depth` metres ahead.
    pub fn half_height(&self, depth: f64) -> f64 {
        self.ortho_height / 2.0 + depth * self.slope()
    }

    /// The screen position of a camera-space point, if it is in front of the camera.
    pub fn project(&self, point: DVec3, aspect: f64) -> Option<DVec2> {
        let half = DVec2::new(aspect, 1.0) * self.half_height(-point.z);
        (point.z < 0.0).then(|| point.truncate() / half - self.shift)
    }

    /// Whether a camera-space point is on screen.
    pub fn is_on_screen(&self, point: DVec3, aspect: f64) -> bool {
        self.project(point, aspect).is_some_and(|screen| screen.abs().max_element() <= 1.0)
    }

    /// The camera-space point that appears at `screen`, `depth` metres ahead.
    pub fn unproject(&self, screen: DVec2, depth: f64, aspect: f64) -> DVec3 {
        ((screen + self.shift) * DVec2::new(aspect, 1.0) * self.half_height(depth)).extend(-depth)
    }

    /// The camera-space corners of the view `depth` metres ahead, anticlockwise from the bottom
    /// left.
    pub fn corners(&self, depth: f64, aspect: f64) -> [DVec3; 4] {
        CORNERS.map(|corner| self.unproject(corner.into(), depth, aspect))
    }

    /// The radius of the smallest sphere, centred on the camera, that contains its near plane.
    pub fn near_radius(&self, aspect: f64) -> f64 {
        self.unproject(self.shift.signum(), self.near, aspect).length()
    }

    /// The diameter of the circle of confusion at `depth`, as a fraction of the screen's height.
    pub fn blur(&self, depth: f64) -> f64 {
        let on_focus_plane = self.aperture * (depth - self.focus_distance).abs() / depth;
        on_focus_plane / (2.0 * self.half_height(self.focus_distance))
    }

    /// The projection matrix from camera space to clip space: y up, and depth reversed, from 1 at
    /// the near plane to 0 at the far one. Clip `w` is the depth in metres for a perspective lens
    /// and 1 for an orthographic one.
    pub fn matrix(&self, aspect: f64) -> DMat4 {
        let unit = self.half_height(1.0);
        let (w_at_camera, w_per_metre) = (self.ortho_height / 2.0 / unit, self.slope() / unit);
        let depth_scale = (w_at_camera + w_per_metre * self.near) / (self.far - self.near);
        let w = (-self.shift).extend(0.0).extend(1.0);
        DMat4::from_cols(
            DVec4::X / (unit * aspect),
            DVec4::Y / unit,
            DVec4::Z * depth_scale - w * w_per_metre,
            DVec4::Z * depth_scale * self.far + w * w_at_camera,
        )
    }

    /// The same image for an engine whose cameras are either perspective or orthographic: a lens of
    /// one kind, and a camera-space offset to add to the pose. Only a perspective result has a shift.
    ///
    /// A blend between the two kinds is a perspective lens further back, where its edges meet.
    pub fn to_single_projection(&self, aspect: f64) -> (Self, DVec3) {
        /// From further back than this, an `f32` pose would jitter, and the image is all but flat.
        const MAX_SETBACK: f64 = 5e3;
        let setback = self.ortho_height / 2.0 / self.slope();
        if setback <= MAX_SETBACK {
            let lens = Self {
                ortho_height: 0.0,
                near: self.near + setback,
                far: self.far + setback,
                focus_distance: self.focus_distance + setback,
                ..*self
            };
            return (lens, DVec3::Z * setback);
        }
        let ortho_height = 2.0 * self.half_height(self.focus_distance);
        let offset = self.unproject(DVec2::ZERO, self.focus_distance, aspect).with_z(0.0);
        (Self { vfov_deg: 0.0, ortho_height, shift: DVec2::ZERO, ..*self }, offset)
    }

    /// Adds `degrees`, which may be negative, to a perspective lens's vertical field of view.
    #[inline]
    pub fn widen(&mut self, degrees: f64) {
        if degrees != 0.0 && !self.is_orthographic() {
            self.vfov_deg = (self.vfov_deg + degrees).clamp(MIN_VFOV_DEG, MAX_VFOV_DEG);
        }
    }

    /// Interpolates every field linearly.
    pub(crate) fn lerp(&self, to: &Self, part: f64) -> Self {
        Self {
            vfov_deg: self.vfov_deg.lerp(to.vfov_deg, part),
            ortho_height: self.ortho_height.lerp(to.ortho_height, part),
            near: self.near.lerp(to.near, part),
            far: self.far.lerp(to.far, part),
            shift: self.shift.lerp(to.shift, part),
            focus_distance: self.focus_distance.lerp(to.focus_distance, part),
            aperture: self.aperture.lerp(to.aperture, part),
        }
    }

    /// This lens, with a view `scale` times as wide and as high.
    pub fn scaled(self, scale: f64) -> Self {
        let vfov_deg = fov_deg(self.slope() * scale).min(MAX_VFOV_DEG);
        Self { vfov_deg, ortho_height: self.ortho_height * scale, ..self }
    }

    /// The camera-space direction through a screen position. It is not normalised.
    pub fn ray(&self, screen: DVec2, aspect: f64) -> DVec3 {
        ((screen + self.shift) * DVec2::new(aspect, 1.0) * self.slope()).extend(-1.0)
    }

    pub(crate) fn is_drawable(&self) -> bool {
        let others = self.far + self.shift.element_sum() + self.focus_distance + self.aperture;
        (0.0..180.0).contains(&self.vfov_deg)
            && self.vfov_deg + self.ortho_height > 0.0
            && (0.0..self.far).contains(&self.near)
            && (others + self.ortho_height).is_finite()
    }

    /// tan(vfov / 2): how much the view's half height grows with each metre of depth.
    pub fn slope(&self) -> f64 {
        slope(self.vfov_deg)
    }
}

/// tan(fov / 2).
pub fn slope(fov_deg: f64) -> f64 {
    (fov_deg.to_radians() / 2.0).tan()
}

/// The inverse of [`slope`].
pub fn fov_deg(slope: f64) -> f64 {
    2.0 * slope.atan().to_degrees()
}
