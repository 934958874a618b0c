//! Brains.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3Swizzles};
use sightline_camera as camera;
use sightline_camera::stages::limits::Plane;

use crate::geometry::{Space, Units};
use crate::pointers::{Choice, Handle, In, Out};
use crate::rig::Rig;
use crate::status::{Result, Status, guard};
use crate::strings::Strings;

/// Runs a rig's cameras for one view. Split screen needs one for each pane.
pub struct Brain {
    pub(crate) inner: camera::Brain,
    pub(crate) units: Units,
    /// The last update's length and input, for traces and audits. `None` before the first update.
    pub(crate) last_dt: Option<f64>,
    pub(crate) last_look: camera::Look,
    pub(crate) hfov: HfovCache,
    /// The corners of each set of bounds. They are kept because the rig chooses their plane.
    pub(crate) bounds: BTreeMap<String, Vec<DVec3>>,
    pub(crate) strings: Strings,
}

impl Brain {
    /// Publishes some bounds in the plane in which the rig reads them.
    pub(crate) fn publish_bounds(&mut self, name: &str) {
        let is_side_on = self.inner.rig().plane_of_bounds(name) == Plane::Side;
        let corners = self.bounds.get(name).into_iter().flatten();
        let outline = corners.map(|corner| if is_side_on { corner.xy() } else { corner.xz() });
        self.inner.cues_mut().set_bounds(name, outline);
    }
}

/// Runs the body of an exported function that takes a brain.
#[inline(always)]
pub(crate) fn with_brain(brain: Handle<Brain>, body: impl FnOnce(&mut Brain) -> Result) -> Status {
    guard(|| body(&mut *brain.lock("brain")?))
}

/// The last horizontal field of view. Its tangent and arctangent would add a quarter to a simple
/// update, and the lens seldom changes.
#[derive(Default)]
pub(crate) struct HfovCache {
    vfov_deg: f64,
    aspect: f64,
    hfov_deg: f64,
}

impl HfovCache {
    #[inline(always)]
    pub(crate) fn of(&mut self, view: &camera::View) -> f64 {
        let (vfov_deg, aspect) = (view.lens.vfov_deg, view.aspect);
        if self.vfov_deg != vfov_deg || self.aspect != aspect {
            *self = Self { vfov_deg, aspect, hfov_deg: view.lens.hfov_deg(aspect) };
        }
        self.hfov_deg
    }
}

/// Makes a brain that runs `rig`, and that takes and gives numbers in `space`.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_new(
    rig: In<Rig>,
    space: Choice<Space>,
    brain: Out<Handle<Brain>>,
) -> Status {
    let make = || {
        Ok(Brain {
            inner: camera::Brain::new(&rig.object("rig")?.0),
            units: space.among(Space::ALL, "space")?.into(),
            last_dt: None,
            last_look: camera::Look::default(),
            hfov: HfovCache::default(),
            bounds: BTreeMap::new(),
            strings: Strings::default(),
        })
    };
    guard(|| brain.create("brain", make))
}

/// Changes to another rig in play, as when its file is saved. Cameras keep their state, and any jump
/// is eased out over half a second.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_swap_rig(brain: Handle<Brain>, rig: In<Rig>) -> Status {
    with_brain(brain, |brain| {
        brain.inner.swap_rig(&rig.object("rig")?.0);
        for name in brain.bounds.keys().cloned().collect::<Vec<_>>() {
            brain.publish_bounds(&name);
        }
        Ok(())
    })
}

/// Frees a brain, and the strings that it returned.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_free(brain: Handle<Brain>) -> Status {
    guard(|| brain.take("brain").map(drop))
}
