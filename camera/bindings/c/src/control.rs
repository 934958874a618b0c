//! Choosing cameras from code, and the player's settings.

use sightline_camera as camera;

use crate::brain::{Brain, with_brain};
use crate::geometry::{Quat, Vec3, finite, non_negative};
use crate::pointers::{Constant, Handle, In, Out, Text, growable};
use crate::status::{Error, Result, Status, guard};

/// Keeps a camera live until it is freed.
pub struct Override {
    _guard: camera::Override,
}

/// One player's settings. An amount of 1 is what the rig defines, and 0 turns the effect off. Start
/// from what `sightline_brain_comfort` gives.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Comfort {
    pub size: u32,
    /// Inverts horizontal look input.
    pub invert_x: bool,
    /// Inverts vertical look input.
    pub invert_y: bool,
    /// Scales the speed of the mouse and the stick.
    pub sensitivity: f64,
    /// Added to every perspective camera's vertical field of view.
    pub fov_offset_deg: f64,
    /// The amount of shake, impulses and recoil.
    pub shake: f64,
    /// The amount of walking bob, and of the dip on landing.
    pub bob: f64,
    /// The amount of handheld sway, and of a weapon's.
    pub sway: f64,
    /// The amount of motion blur, which is passed on in the view.
    pub blur: f64,
    /// The amount by which sprinting, low angles, tight spots and big enemies widen the lens.
    pub fov_effects: f64,
    /// Scales the damping time with which cameras follow their targets.
    pub smoothing: f64,
    /// The speed of recentring, whiskers and soft lock, and the amount of aim assist.
    pub assists: f64,
}
growable!(Comfort, assists: f64);

impl Default for Comfort {
    fn default() -> Self {
        Self::of(&camera::Comfort::default())
    }
}

impl Comfort {
    fn of(comfort: &camera::Comfort) -> Self {
        Self {
            size: 0,
            invert_x: comfort.invert_x,
            invert_y: comfort.invert_y,
            sensitivity: comfort.sensitivity,
            fov_offset_deg: comfort.fov_offset_deg,
            shake: comfort.shake,
            bob: comfort.bob,
            sway: comfort.sway,
            blur: comfort.blur,
            fov_effects: comfort.fov_effects,
            smoothing: comfort.smoothing,
            assists: comfort.assists,
        }
    }

    fn convert(self) -> Result<camera::Comfort> {
        let mut comfort = camera::Comfort::default();
        comfort.invert_x = self.invert_x;
        comfort.invert_y = self.invert_y;
        comfort.sensitivity = non_negative(self.sensitivity, "comfort.sensitivity")?;
        comfort.fov_offset_deg = finite(self.fov_offset_deg, "comfort.fov_offset_deg")?;
        comfort.shake = non_negative(self.shake, "comfort.shake")?;
        comfort.bob = non_negative(self.bob, "comfort.bob")?;
        comfort.sway = non_negative(self.sway, "comfort.sway")?;
        comfort.blur = non_negative(self.blur, "comfort.blur")?;
        comfort.fov_effects = non_negative(self.fov_effects, "comfort.fov_effects")?;
        comfort.smoothing = non_negative(self.smoothing, "comfort.smoothing")?;
        comfort.assists = non_negative(self.assists, "comfort.assists")?;
        Ok(comfort)
    }
}

fn not_found(error: camera::UnknownCamera) -> Error {
    Status::NotFound.because(error)
}

/// Makes a camera live whatever the priorities are, until `handle` is freed. The newest override wins.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_push(
    brain: Handle<Brain>,
    camera: Text,
    handle: Out<Constant<Override>>,
) -> Status {
    let push = || {
        let pushed = brain.lock("brain")?.inner.push(camera.get("camera")?);
        Ok(Override { _guard: pushed.map_err(not_found)? })
    };
    guard(|| handle.create("handle", push))
}

/// Ends an override. It may be freed before or after its brain.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_override_free(handle: Constant<Override>) -> Status {
    guard(|| {
        handle.free();
        Ok(())
    })
}

/// Changes a camera's priority, until the rig is swapped.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_priority(
    brain: Handle<Brain>,
    camera: Text,
    priority: i32,
) -> Status {
    with_brain(brain, |brain| {
        brain.inner.set_priority(camera.get("camera")?, priority).map_err(not_found)
    })
}

/// Turns a camera on or off, until the rig is swapped.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_enabled(
    brain: Handle<Brain>,
    camera: Text,
    enabled: bool,
) -> Status {
    with_brain(brain, |brain| {
        brain.inner.set_enabled(camera.get("camera")?, enabled).map_err(not_found)
    })
}

/// Moves a camera as close to a pose as its stages allow, as when a saved game is loaded.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_force_pose(
    brain: Handle<Brain>,
    camera: Text,
    position: Vec3,
    rotation: Quat,
) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        let position = units.point_in(position, "position")?;
        let pose = camera::Pose::new(position, units.rotation_in(rotation, "rotation")?);
        inner.force_pose(camera.get("camera")?, pose).map_err(not_found)
    })
}

/// Gets the player's settings.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_comfort(brain: Handle<Brain>, comfort: Out<Comfort>) -> Status {
    with_brain(brain, |brain| {
        comfort.for_struct("comfort")?.write(Comfort::of(brain.inner.comfort()));
        Ok(())
    })
}

/// Sets the player's settings.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_comfort(
    brain: Handle<Brain>,
    comfort: In<Comfort>,
) -> Status {
    with_brain(brain, |brain| {
        *brain.inner.comfort_mut() = comfort.read("comfort")?.convert()?;
        Ok(())
    })
}
