//! Whether a camera's target is in its zone (trigger volume), with hysteresis.
//!
//! Entering takes a delay and leaving takes a margin, so that a target on the boundary does not
//! switch cameras on every frame.

use super::TIME_EPSILON_S;
use crate::cues::Target;
use crate::math::Cuboid;
use crate::query::Layer;
use crate::rig::Camera;
use crate::stages::FrameContext;
use crate::view::View;

/// The height of the chest as a fraction of the target's. It is the point that must be visible.
const CHEST: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub(super) enum ZoneState {
    Outside,
    /// The target has been in the zone for this many seconds, which is less than the delay.
    Entering(f64),
    Inside,
}

impl ZoneState {
    pub(super) fn is_inside(self) -> bool {
        matches!(self, Self::Inside)
    }

    /// Returns whether the target has just entered or left. `own_view` is the last view, if this
    /// camera made it.
    pub(super) fn update(
        &mut self,
        camera: &Camera,
        boxes: &[Cuboid],
        target: &Target,
        own_view: Option<&View>,
        frame: &FrameContext<'_>,
    ) -> bool {
        let center = target.point(0.5);
        let distance = boxes.iter().map(|it| it.distance(center)).fold(f64::INFINITY, f64::min);
        let is_hidden = || {
            camera.zone_needs_sight && own_view.is_some_and(|view| !is_visible(view, target, frame))
        };
        let is_within_margin = || distance <= camera.zone_margin && !is_hidden();
        let after = |elapsed_s: f64| {
            // The brain's first frame skips the delay.
            let is_due =
                elapsed_s + TIME_EPSILON_S >= camera.zone_delay_s || frame.previous.is_none();
            if is_due { Self::Inside } else { Self::Entering(elapsed_s) }
        };
        let was_inside = self.is_inside();
        *self = match *self {
            Self::Inside if distance <= 0.0 || is_within_margin() => Self::Inside,
            _ if distance > 0.0 => Self::Outside,
            Self::Entering(elapsed_s) => after(elapsed_s + frame.dt(camera.clock)),
            _ => after(0.0),
        };
        self.is_inside() != was_inside
    }
}

fn is_visible(view: &View, target: &Target, frame: &FrameContext<'_>) -> bool {
    let chest = target.point(CHEST);
    view.lens.is_on_screen(view.unshaken.to_local(chest), view.aspect)
        && frame.world.ray(view.unshaken.position, chest, Layer::Sight).is_none()
}
