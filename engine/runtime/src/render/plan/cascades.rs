//! Stable cascaded shadow maps for the sun.
//!
//! Each cascade is a cube around the bounding sphere of one slice of the view frustum. The sphere's
//! size does not depend on the view's rotation, and the cube's centre is snapped to whole texels,
//! so shadow edges do not shimmer as the camera moves.

use glam::{DMat4, DQuat, DVec3, Vec4};

use crate::render::view::RenderView;

/// The split distances of a perspective view, as fractions of the shadow distance, for 1 to 4
/// cascades.
const SPLITS: [&[f64]; 4] = [&[1.0], &[0.13, 1.0], &[0.1, 0.32, 1.0], &[0.07, 0.18, 0.42, 1.0]];
/// Cascade sizes are quantized to this many steps per octave, so that a small change of field of
/// view rarely resizes them.
const SIZE_STEPS: f64 = 4.0;
/// The margin at each edge: room for the shader's filter, and one texel for snapping.
const BORDER_TEXELS: f64 = 8.0;

pub(super) struct Cascade {
    /// In light space, relative to the anchor.
    center: DVec3,
    half_side_m: f64,
}

impl Cascade {
    pub(super) fn clip_from_sun(&self) -> DMat4 {
        let scale = DVec3::new(1.0, 1.0, 0.5) / self.half_side_m;
        DMat4::from_scale_rotation_translation(
            scale,
            DQuat::IDENTITY,
            DVec3::Z / 2.0 - self.center * scale,
        )
    }

    pub(super) fn side_m(&self) -> f64 {
        2.0 * self.half_side_m
    }

    pub(super) fn packed(&self) -> Vec4 {
        self.center.extend(1.0 / self.half_side_m).as_vec4()
    }
}

/// What all cascades of a view share.
pub(super) struct SunShadows {
    /// The rotation to light space, where +Z points at the sun.
    pub(super) sun_from_world: DQuat,
    pub(super) distance_m: f64,
    pub(super) count: usize,
    pub(super) texels: u32,
}

impl SunShadows {
    pub(super) fn cascade(&self, index: usize, view: &RenderView<'_>, anchor: DVec3) -> Cascade {
        let head = view.head();
        let lens = view.eye.lens;
        // An orthographic view is as detailed far away as near, so it is split evenly.
        let flatness = lens.half_height(0.0) / lens.half_height(self.distance_m);
        let depth_m = |slices: usize| {
            let perspective =
                slices.checked_sub(1).map_or(0.0, |last| SPLITS[self.count - 1][last]);
            let even = slices as f64 / self.count as f64;
            self.distance_m * (perspective + (even - perspective) * flatness)
        };
        let corners = |depth_m: f64| {
            view.eyes().flat_map(move |eye| {
                eye.lens
                    .corners(depth_m, eye.aspect)
                    .map(|at| head.pose.to_local(eye.pose.to_world(at)))
            })
        };
        let disc = |depth_m| {
            let center = corners(depth_m).sum::<DVec3>() / corners(depth_m).count() as f64;
            (center, corners(depth_m).map(|at| at.distance_squared(center)).fold(0.0, f64::max))
        };
        // The sphere's centre is the point on the slice's axis that is equally far from its near
        // and far corners.
        let near_m = depth_m(index);
        let far_m = depth_m(index + 1);
        let (near, near_rim) = disc(near_m);
        let (far, far_rim) = disc(far_m);
        let center = near.lerp(
            far,
            (0.5 + (far_rim - near_rim) / (2.0 * near.distance_squared(far))).clamp(0.0, 1.0),
        );
        let radius_m =
            corners(near_m).chain(corners(far_m)).map(|at| at.distance(center)).fold(0.0, f64::max);

        let texels = f64::from(self.texels);
        let needed_m = radius_m * texels / (texels - 2.0 * BORDER_TEXELS);
        let half_side_m = ((needed_m.log2() * SIZE_STEPS).ceil() / SIZE_STEPS).exp2();
        let texel_m = 2.0 * half_side_m / texels;
        let snapped =
            (self.sun_from_world * head.pose.to_world(center) / texel_m).round() * texel_m;
        Cascade { center: snapped - self.sun_from_world * anchor, half_side_m }
    }
}
