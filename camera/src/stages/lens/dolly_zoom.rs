//! A dolly zoom (the Vertigo effect): the subject keeps its size while the perspective changes.

use serde::Deserialize;

use crate::lens::MIN_ASPECT;
use crate::lens::{MAX_VFOV_DEG, MIN_VFOV_DEG, fov_deg};
use crate::report::Fault;
use crate::stages::check::{POSITIVE, numbers};
use crate::stages::{Context, Shot, Stage};

/// `dolly_zoom`: zooms as the distance changes, so that the focus keeps its size on screen.
#[doc(alias("FollowZoom"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DollyZoom {
    /// The view's height at the focus, in metres. With none, it keeps the height that the shot
    /// began with. Too low crops the subject; too high and it looks small.
    pub height: Option<f64>,
    /// The minimum and maximum vertical field of view. Too low a minimum magnifies every shake; too
    /// high a maximum distorts a close pass.
    pub vfov_deg: [f64; 2],
    #[serde(skip)]
    held: Option<f64>,
}

impl Default for DollyZoom {
    fn default() -> Self {
        Self { height: None, vfov_deg: [2.0, 120.0], held: None }
    }
}

impl Stage for DollyZoom {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let distance = shot.focus()?.distance(shot.pose.position).max(shot.lens.near);
        // The height and the limits are for a wide screen. A narrow one keeps its width instead.
        let widening = (MIN_ASPECT / cx.aspect()).max(1.0);
        let first = 2.0 * shot.lens.half_height(distance) / widening;
        let slope = self.height.unwrap_or(*self.held.get_or_insert(first)) / (2.0 * distance);
        shot.lens.vfov_deg = fov_deg(slope).clamp(self.vfov_deg[0], self.vfov_deg[1]);
        shot.lens.ortho_height = 0.0;
        if widening > 1.0 {
            shot.lens = shot.lens.scaled(widening);
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.held = None;
    }

    fn inherit_state(&mut self, old: &Self) {
        if self.height == old.height {
            self.held = old.held;
        }
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(height: POSITIVE; vfov_deg: MIN_VFOV_DEG..=MAX_VFOV_DEG);
}
