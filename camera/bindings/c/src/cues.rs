//! Cues: what the game publishes. A value lasts until it is set again, and an event for one update.

use glam::{DQuat, DVec3};
use sightline_camera as camera;
use sightline_camera::cues::Carrier;
use sightline_camera::math::Angles;

use crate::brain::{Brain, with_brain};
use crate::geometry::{Cuboid, Quat, Units, Vec3, bad_value, finite, non_negative};
use crate::pointers::{Choice, Handle, In, Out, Text, growable};
use crate::status::{Result, Status, guard};

const PERSON: camera::Target = camera::Target::at(DVec3::ZERO);

/// Something to follow or look at, as it is drawn in this frame. Start from `sightline_target()`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Target {
    pub size: u32,
    /// Whether it is standing on the ground, as it is by default.
    pub grounded: bool,
    /// For a character, its feet.
    pub position: Vec3,
    pub rotation: Quat,
    /// Per second of game time. Cameras never derive this from positions.
    pub velocity: Vec3,
    /// From its feet to the top of its head. If negative, as by default, it is 1.8 m.
    pub height: f64,
    /// Half of its width. If negative, as by default, it is 0.4 m.
    pub radius: f64,
    /// Its weight in the centre of a group: 1 by default.
    pub weight: f64,
    /// The name of the target that it stands on, such as a lift, or null.
    pub carrier: Text,
    /// Identifies the entity. When it changes, cameras pan to the new one. A group's members need
    /// different ids.
    pub id: u64,
}
growable!(Target, id: u64);

impl Default for Target {
    fn default() -> Self {
        Self {
            size: 0,
            grounded: PERSON.grounded,
            position: Vec3::default(),
            rotation: DQuat::IDENTITY.into(),
            velocity: Vec3::default(),
            height: -1.0,
            radius: -1.0,
            weight: PERSON.weight,
            carrier: Text::NULL,
            id: PERSON.id,
        }
    }
}

impl Target {
    #[inline(always)]
    fn convert(self, units: Units) -> Result<camera::Target> {
        let height = units.length_in(self.height, "height")?;
        let radius = units.length_in(self.radius, "radius")?;
        let mut target = PERSON;
        target.position = units.point_in(self.position, "position")?;
        target.rotation = units.rotation_in(self.rotation, "rotation")?;
        target.velocity = units.point_in(self.velocity, "velocity")?;
        target.height = if height < 0.0 { PERSON.height } else { height };
        target.radius = if radius < 0.0 { PERSON.radius } else { radius };
        target.grounded = self.grounded;
        target.id = self.id;
        target.weight = finite(self.weight, "weight")?;
        target.carrier = self.carrier.optional("carrier")?.map(Carrier::named);
        Ok(target)
    }
}

/// The shape of an impulse over time.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum Envelope {
    /// It rises and falls symmetrically.
    Bump = 0,
    /// It rises quickly and falls slowly.
    Recoil = 1,
    /// It oscillates and decays.
    Rumble = 2,
}

/// A brief push, as from a landing or an explosion. Start from `sightline_impulse()`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Impulse {
    pub size: u32,
    pub envelope: Choice<Envelope>,
    /// One bit for each channel that it is sent on: 1 by default.
    pub channels: u32,
    /// The camera's furthest displacement, along the world's axes.
    pub kick: Vec3,
    /// How long it lasts: 0.2 by default.
    pub seconds: f64,
    /// Its origin in the world, if it has a `range`.
    pub source: Vec3,
    /// The distance from `source` at which it has no strength. At 0, the default, it has full
    /// strength everywhere.
    pub range: f64,
}
growable!(Impulse, range: f64);

impl Default for Impulse {
    fn default() -> Self {
        Self {
            size: 0,
            envelope: Choice::FIRST,
            channels: 1,
            kick: Vec3::default(),
            seconds: 0.2,
            source: Vec3::default(),
            range: 0.0,
        }
    }
}

impl Impulse {
    fn convert(self, units: Units) -> Result<camera::cues::Impulse> {
        let all = [Envelope::Bump, Envelope::Recoil, Envelope::Rumble];
        let envelope = match self.envelope.among(&all, "envelope")? {
            Envelope::Bump => camera::cues::Envelope::Bump,
            Envelope::Recoil => camera::cues::Envelope::Recoil,
            Envelope::Rumble => camera::cues::Envelope::Rumble,
        };
        let kick = units.point_in(self.kick, "kick")?;
        let source = units.point_in(self.source, "source")?;
        let range = units.length_in(non_negative(self.range, "range")?, "range")?;
        let impulse = camera::cues::Impulse::new(kick, non_negative(self.seconds, "seconds")?)
            .shaped(envelope)
            .on_channels(self.channels);
        Ok(if range > 0.0 { impulse.from_source(source, range) } else { impulse })
    }
}

/// The edges of the view that your HUD covers, each as a fraction of the view's width or height.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SafeArea {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

/// The items of a list, or its first error. A list with an error is not published at all.
fn checked<T>(
    items: impl Iterator<Item = Result<T>> + Clone,
    name: &str,
) -> Result<impl Iterator<Item = T>> {
    for (index, item) in items.clone().enumerate() {
        item.map_err(|error| error.within(format_args!("`{name}[{index}]`")))?;
    }
    Ok(items.flatten())
}

/// Publishes a target. Do so on every frame, with its interpolated pose.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_target(
    brain: Handle<Brain>,
    name: Text,
    target: In<Target>,
) -> Status {
    with_brain(brain, |brain| {
        let (name, target) = (name.get("name")?, target.read("target")?);
        let target = brain.units.specialized(
            #[inline(always)]
            |units| target.convert(units),
        );
        let target = target.map_err(|error| error.within(format!("the target `{name}`")))?;
        brain.inner.cues_mut().set_target(name, target);
        Ok(())
    })
}

/// Removes a target. Cameras that need it hold their last pose.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_remove_target(brain: Handle<Brain>, name: Text) -> Status {
    with_brain(brain, |brain| {
        brain.inner.cues_mut().remove_target(name.get("name")?);
        Ok(())
    })
}

/// Turns a state on or off. States choose cameras, through their `when`.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_state(brain: Handle<Brain>, name: Text, on: bool) -> Status {
    with_brain(brain, |brain| {
        brain.inner.cues_mut().set_state(name.get("name")?, on);
        Ok(())
    })
}

/// Sets a number that the rig reads. It is not converted, so give a length in metres.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_signal(
    brain: Handle<Brain>,
    name: Text,
    value: f64,
) -> Status {
    with_brain(brain, |brain| {
        let name = name.get("name")?;
        brain.inner.cues_mut().set_signal(name, finite(value, name)?);
        Ok(())
    })
}

/// Publishes a group's members. Do so on every frame.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_group(
    brain: Handle<Brain>,
    name: Text,
    members: In<Target>,
    count: u32,
) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        let members = members.structs(count, "members")?.map(|member| member?.convert(*units));
        inner.cues_mut().set_group(name.get("name")?, checked(members, "members")?);
        Ok(())
    })
}

/// Sets a zone's shape: one box, or several.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_zone(
    brain: Handle<Brain>,
    name: Text,
    boxes: In<Cuboid>,
    count: u32,
) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        let boxes = boxes.values(count, "boxes")?.map(|cuboid| units.cuboid_in(cuboid));
        inner.cues_mut().set_zone(name.get("name")?, checked(boxes, "boxes")?);
        Ok(())
    })
}

/// Sets the outline of some bounds, by its corners in the world. They are projected on to the plane
/// that the rig uses: the ground, or that of a side view.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_bounds(
    brain: Handle<Brain>,
    name: Text,
    corners: In<Vec3>,
    count: u32,
) -> Status {
    with_brain(brain, |brain| {
        let (name, units) = (name.get("name")?, brain.units);
        let corners = corners.values(count, "corners")?;
        let corners = checked(corners.map(|corner| units.point_in(corner, "corner")), "corners")?;
        if let Some(kept) = brain.bounds.get_mut(name) {
            kept.clear();
            kept.extend(corners);
        } else {
            brain.bounds.insert(name.to_owned(), corners.collect());
        }
        brain.publish_bounds(name);
        Ok(())
    })
}

/// Sets the points that a path's spline passes through.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_path(
    brain: Handle<Brain>,
    name: Text,
    points: In<Vec3>,
    count: u32,
) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        let points = points.values(count, "points")?.map(|point| units.point_in(point, "point"));
        inner.cues_mut().set_path(name.get("name")?, checked(points, "points")?);
        Ok(())
    })
}

/// Sets which way is up, for a game with planets or walls to walk on.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_up(brain: Handle<Brain>, up: Vec3) -> Status {
    with_brain(brain, |brain| {
        let up = brain.units.direction_in(up, "up")?;
        brain.inner.cues_mut().set_up(up.ok_or_else(|| bad_value("up", [0; 3], "a direction"))?);
        Ok(())
    })
}

/// Sets the safe area. Framing keeps subjects out of the edges that are covered.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_set_safe_area(brain: Handle<Brain>, area: SafeArea) -> Status {
    with_brain(brain, |brain| {
        let SafeArea { left, right, top, bottom } = area;
        let edges = [left, right, top, bottom];
        if !edges.iter().all(|edge| (0.0..=1.0).contains(edge)) {
            return Err(bad_value("area", edges, "fractions from 0 to 1"));
        }
        brain.inner.cues_mut().set_safe_area(camera::SafeArea { left, right, top, bottom });
        Ok(())
    })
}

/// Reports that a target was teleported. Its cameras move with it, and keep their lag.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_warp(brain: Handle<Brain>, target: Text, by: Vec3) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        inner.cues_mut().warp(target.get("target")?, units.point_in(by, "by")?);
        Ok(())
    })
}

/// Reports that a network correction moved a target. Its cameras smooth the jump out.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_correct(brain: Handle<Brain>, target: Text, by: Vec3) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        inner.cues_mut().correct(target.get("target")?, units.point_in(by, "by")?);
        Ok(())
    })
}

/// Reports that the whole world was moved (a floating origin). Publish targets, zones, bounds and
/// paths again at their new positions.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_shift_origin(brain: Handle<Brain>, by: Vec3) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        inner.cues_mut().shift_origin(units.point_in(by, "by")?);
        Ok(())
    })
}

/// Adds shake: about 0.2 for a hit, and 0.5 for an explosion. The rig needs a `shake` effect.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_add_trauma(brain: Handle<Brain>, trauma: f64) -> Status {
    with_brain(brain, |brain| {
        brain.inner.cues_mut().add_trauma(finite(trauma, "trauma")?);
        Ok(())
    })
}

/// Pushes the camera in one direction, briefly. The rig needs an `impulses` effect.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_add_impulse(
    brain: Handle<Brain>,
    impulse: In<Impulse>,
) -> Status {
    with_brain(brain, |Brain { inner, units, .. }| {
        inner.cues_mut().add_impulse(impulse.read("impulse")?.convert(*units)?);
        Ok(())
    })
}

/// Kicks the view, but not the player's aim, by these peak angles. The rig needs a `recoil` effect.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_brain_add_recoil(
    brain: Handle<Brain>,
    right_deg: f64,
    up_deg: f64,
) -> Status {
    with_brain(brain, |brain| {
        let kick = Angles::new(-finite(right_deg, "right_deg")?, finite(up_deg, "up_deg")?);
        brain.inner.cues_mut().add_recoil(kick);
        Ok(())
    })
}

/// Gives every field its default, once `size` is set. `sightline_target()` calls this.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_target_init(target: Out<Target>) -> Status {
    guard(|| target.for_struct("target").map(|out| out.write(Target::default())))
}

/// Gives every field its default, once `size` is set. `sightline_impulse()` calls this.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_impulse_init(impulse: Out<Impulse>) -> Status {
    guard(|| impulse.for_struct("impulse").map(|out| out.write(Impulse::default())))
}
