//! Fitting sun shadow maps round a view, so that their edges hold still as it moves.
//!
//! Each cascade is a cube round the bounding sphere of a slice of the view. A sphere is the same
//! size whichever way the view turns, and the cube moves only by whole texels.

use glam::{DMat4, DQuat, DVec3, Vec4};

use crate::render::view::RenderView;

/// Where the slices of a perspective view end, as shares of the shadow distance, for 1 to 4 cascades.
const SPLITS: [&[f64]; 4] = [&[1.0], &[0.13, 1.0], &[0.1, 0.32, 1.0], &[0.07, 0.18, 0.42, 1.0]];
/// Sizes come in this many steps to an octave, so that a breathing lens seldom changes them.
const SIZE_STEPS: f64 = 4.0;
/// The texels at each edge that the shader leaves for its filter, and one for snapping.
const BORDER_TEXELS: f64 = 8.0;

pub(super) struct Cascade {
    /// In the sun's axes, from the anchor.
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

    pub(super) fn packed(&self) -> Vec4 {
        self.center.extend(1.0 / self.half_side_m).as_vec4()
    }
}

/// What all cascades of a view share.
pub(super) struct SunShadows {
    /// Turns the world so that +Z is towards the sun.
    pub(super) sun_from_world: DQuat,
    pub(super) distance_m: f64,
    pub(super) count: usize,
    pub(super) texels: u32,
}

impl SunShadows {
    pub(super) fn cascade(&self, index: usize, view: &RenderView<'_>, anchor: DVec3) -> Cascade {
        let (head, lens) = (view.head(), view.eye.lens);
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
        // The centre is the point between the slice's ends that is equally far from both rims.
        let (near_m, far_m) = (depth_m(index), depth_m(index + 1));
        let ((near, near_rim), (far, far_rim)) = (disc(near_m), disc(far_m));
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
