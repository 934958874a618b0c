//! Whether a camera's target counts as being in its zone.

use crate::cues::Target;
use crate::query::Layer;
use crate::rig::Camera;
use crate::stages::Setting;
use crate::view::View;

/// A delay that is a whole number of frames ends on that frame, whatever the rounding.
const ROUNDING_S: f64 = 1e-9;
/// The chest, as a part of a target's height: what a shot must see to be of use.
const CHEST: f64 = 0.7;

/// Hysteresis at a zone's edge: a delay on the way in, and a margin on the way out.
#[derive(Clone, Copy, Debug)]
pub(super) enum Threshold {
    Outside,
    /// The target has been in the zone for this many seconds.
    Entering(f64),
    Inside,
}

impl Threshold {
    pub(super) fn of(camera: &Camera) -> Self {
        if camera.zone.is_some() { Self::Outside } else { Self::Inside }
    }

    pub(super) fn is_crossed(self) -> bool {
        matches!(self, Self::Inside)
    }

    /// Gives whether the target has just entered or left. `shown` is the last view, if it was this
    /// camera's.
    pub(super) fn watch(
        &mut self,
        camera: &Camera,
        target: &Target,
        shown: Option<&View>,
        setting: &Setting<'_>,
    ) -> bool {
        let boxes = camera.zone.iter().flat_map(|zone| setting.cues.zone(zone));
        let middle = target.point(0.5);
        let beyond = boxes.map(|cuboid| cuboid.distance(middle)).fold(f64::INFINITY, f64::min);
        let is_lost =
            || camera.zone_needs_sight && shown.is_some_and(|view| !sees(view, target, setting));
        let after = |stayed_s: f64| {
            // The first frame is settled, so it does not wait.
            let is_due = stayed_s + ROUNDING_S >= camera.zone_delay_s || setting.previous.is_none();
            if is_due { Self::Inside } else { Self::Entering(stayed_s) }
        };
        let next = match *self {
            Self::Inside if beyond <= 0.0 || (beyond <= camera.zone_margin && !is_lost()) => *self,
            _ if beyond > 0.0 => Self::Outside,
            Self::Entering(stayed_s) => after(stayed_s + setting.dt(camera.clock)),
            _ => after(0.0),
        };
        std::mem::replace(self, next).is_crossed() != next.is_crossed()
    }
}

fn sees(view: &View, target: &Target, setting: &Setting<'_>) -> bool {
    let chest = target.point(CHEST);
    view.lens.frames(view.unshaken.to_local(chest), view.aspect)
        && setting.world.ray(view.unshaken.position, chest, Layer::Sight).is_none()
}
