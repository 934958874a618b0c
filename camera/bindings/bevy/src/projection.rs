//! Sets Bevy's projection from a lens.

use bevy_camera::{
    CameraProjection, OrthographicProjection, PerspectiveProjection, Projection, ScalingMode,
    SubCameraView,
};
use bevy_math::{Mat4, Vec2, Vec3A, Vec4};
use glam::DVec2;
use sightline_camera::Lens;

/// `lens` must be of one kind: see [`Lens::to_single_projection`].
pub(crate) fn set(projection: &mut Projection, lens: &Lens, aspect: f64) {
    let (near, far) = (lens.near as f32, lens.far as f32);
    if lens.is_orthographic() {
        let scaling_mode = ScalingMode::FixedVertical { viewport_height: lens.ortho_height as f32 };
        let mut flat = OrthographicProjection {
            near,
            far,
            scaling_mode,
            ..OrthographicProjection::default_3d()
        };
        flat.update(aspect as f32, 1.0);
        *projection = flat.into();
        return;
    }
    let perspective = PerspectiveProjection {
        fov: lens.vfov_deg.to_radians() as f32,
        aspect_ratio: aspect as f32,
        near,
        far,
        near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -near),
    };
    if lens.shift == DVec2::ZERO {
        *projection = perspective.into();
        return;
    }
    let shifted = ShiftedPerspective { perspective, shift: lens.shift.as_vec2().to_array().into() };
    if let Projection::Custom(custom) = projection
        && let Some(old) = custom.get_mut()
    {
        *old = shifted;
    } else {
        *projection = Projection::custom(shifted);
    }
}

/// An off-axis perspective, which Bevy lacks.
#[derive(Clone, Debug)]
struct ShiftedPerspective {
    perspective: PerspectiveProjection,
    shift: Vec2,
}

impl ShiftedPerspective {
    /// Moves a camera-space point from the shifted frustum to the plain one.
    fn shear(&self) -> Mat4 {
        let half_size =
            Vec2::new(self.perspective.aspect_ratio, 1.0) * (self.perspective.fov / 2.0).tan();
        let per_metre = self.shift * half_size;
        Mat4::from_cols(Vec4::X, Vec4::Y, per_metre.extend(1.0).extend(0.0), Vec4::W)
    }
}

impl CameraProjection for ShiftedPerspective {
    fn get_clip_from_view(&self) -> Mat4 {
        self.perspective.get_clip_from_view() * self.shear()
    }

    fn get_clip_from_view_for_sub(&self, sub_view: &SubCameraView) -> Mat4 {
        self.perspective.get_clip_from_view_for_sub(sub_view) * self.shear()
    }

    fn update(&mut self, width: f32, height: f32) {
        self.perspective.update(width, height);
    }

    fn far(&self) -> f32 {
        self.perspective.far
    }

    fn get_frustum_corners(&self, z_near: f32, z_far: f32) -> [Vec3A; 8] {
        let to_shifted = self.shear().inverse();
        self.perspective
            .get_frustum_corners(z_near, z_far)
            .map(|corner| to_shifted.transform_point3a(corner))
    }
}
