//! What a camera sees from its pose.

use glam::{DMat4, DVec2, DVec3, DVec4, FloatExt};

/// The range of vertical fields of view that stages keep to.
pub const NARROWEST_DEG: f64 = 0.1;
/// The widest vertical field of view that stages set.
pub const WIDEST_DEG: f64 = 175.0;
/// The picture's corners, anticlockwise from the bottom left.
pub const CORNERS: [(f64, f64); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

/// A perspective or orthographic lens, or a blend between the two.
///
/// At `depth` metres ahead the picture is `ortho_height + 2·depth·tan(vfov_deg / 2)` high. A
/// perspective lens has no `ortho_height`, and an orthographic one no `vfov_deg`.
///
/// Screen positions run from −1 to 1, with x right and y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lens {
    /// The vertical field of view.
    pub vfov_deg: f64,
    /// The height of the picture at the camera itself, in metres.
    pub ortho_height: f64,
    /// The nearest distance drawn.
    pub near: f64,
    /// The furthest distance drawn.
    pub far: f64,
    /// Slides the picture without turning the camera: 1 is half its width or height.
    pub shift: DVec2,
    /// The distance that is sharp.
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

    /// An orthographic lens whose picture is `height` metres high.
    pub const fn orthographic(height: f64) -> Self {
        Self { ortho_height: height, ..Self::perspective(0.0) }
    }

    /// Whether things keep their size at every distance.
    pub fn is_orthographic(&self) -> bool {
        self.vfov_deg == 0.0
    }

    /// The horizontal field of view of a picture `aspect` times as wide as it is high.
    pub fn hfov_deg(&self, aspect: f64) -> f64 {
        fov_deg(self.slope() * aspect)
    }

    /// Half the picture's height, `depth` metres ahead.
    pub fn half_height(&self, depth: f64) -> f64 {
        self.ortho_height / 2.0 + depth * self.slope()
    }

    /// Where a point in the camera's own axes appears, if it is ahead of the camera.
    pub fn project(&self, point: DVec3, aspect: f64) -> Option<DVec2> {
        let half = DVec2::new(aspect, 1.0) * self.half_height(-point.z);
        (point.z < 0.0).then(|| point.truncate() / half - self.shift)
    }

    /// Whether a point in the camera's own space is in the picture.
    pub fn frames(&self, point: DVec3, aspect: f64) -> bool {
        self.project(point, aspect).is_some_and(|screen| screen.abs().max_element() <= 1.0)
    }

    /// The point in the camera's own axes that appears at `screen`, `depth` metres ahead.
    pub fn unproject(&self, screen: DVec2, depth: f64, aspect: f64) -> DVec3 {
        ((screen + self.shift) * DVec2::new(aspect, 1.0) * self.half_height(depth)).extend(-depth)
    }

    /// The corners of the picture `depth` metres ahead, in the camera's own axes: anticlockwise
    /// from the bottom left.
    pub fn corners(&self, depth: f64, aspect: f64) -> [DVec3; 4] {
        CORNERS.map(|corner| self.unproject(corner.into(), depth, aspect))
    }

    /// The radius of the smallest sphere about the camera that holds its near plane.
    pub fn near_radius(&self, aspect: f64) -> f64 {
        self.unproject(self.shift.signum(), self.near, aspect).length()
    }

    /// The width of a point's blur at `depth`, as a fraction of the picture's height.
    pub fn blur(&self, depth: f64) -> f64 {
        let on_focus_plane = self.aperture * (depth - self.focus_distance).abs() / depth;
        on_focus_plane / (2.0 * self.half_height(self.focus_distance))
    }

    /// The projection from the camera's own axes to clip space: y up, and depth reversed, from 1
    /// at the near plane to 0 at the far one. Clip `w` is the depth in metres for a perspective
    /// lens and 1 for an orthographic one.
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

    /// Opens the view of a perspective lens by `degrees`, or closes it.
    #[inline]
    pub fn widen(&mut self, degrees: f64) {
        if degrees != 0.0 && !self.is_orthographic() {
            self.vfov_deg = (self.vfov_deg + degrees).clamp(NARROWEST_DEG, WIDEST_DEG);
        }
    }

    /// The lens that is `part` of the way to another.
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

    /// This lens, showing `scale` times as much each way.
    pub fn scaled(self, scale: f64) -> Self {
        let vfov_deg = fov_deg(self.slope() * scale).min(WIDEST_DEG);
        Self { vfov_deg, ortho_height: self.ortho_height * scale, ..self }
    }

    /// The direction, in the camera's own axes, of what appears at `screen`.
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

    /// How much the picture's half height grows with each metre.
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
