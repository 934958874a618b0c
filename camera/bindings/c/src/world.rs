//! The host's collision queries, as the camera's `WorldQuery`.

use std::cell::Cell;
use std::ffi::c_void;

use glam::DVec3;
use sightline_camera::query::{self, EmptyWorld, SolidId, WorldQuery};

use crate::geometry::{Units, Vec3, bad_value};
use crate::pointers::{In, growable};
use crate::status::{Error, Result, Status};

/// How many objects one `fadeables` query may return.
const MAX_FADEABLES: usize = 256;

/// What a query should hit. An object may be on several layers. Keep the player's character off all
/// of them.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum Layer {
    /// What the camera must not enter: walls, floors and invisible blockers.
    Solid = 0,
    /// What blocks line of sight: opaque objects that do not fade.
    Sight = 1,
    /// What fades out when it hides a subject. The camera does not avoid it.
    Fadeable = 2,
    /// What the crosshair's ray can hit.
    Aim = 3,
}

/// A query's answer.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Hit {
    /// For a sweep, how far the sphere's centre travelled. For an overlap, how far the sphere must
    /// move to be clear.
    pub distance: f64,
    /// The direction out of the surface.
    pub normal: Vec3,
}

/// Casts a sphere from `from` to `to`, or a ray if `radius` is 0. If it hits, fills in `hit` for the
/// first surface and returns true. A sphere that starts in contact and moves away must not hit.
pub type SweepFn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        from: Vec3,
        to: Vec3,
        radius: f64,
        layer: Layer,
        hit: *mut Hit,
    ) -> bool,
>;

/// If a sphere is partly inside anything, fills in `hit` for the deepest overlap and returns true.
pub type OverlapFn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        center: Vec3,
        radius: f64,
        layer: Layer,
        hit: *mut Hit,
    ) -> bool,
>;

/// Writes your ids for up to `capacity` fadeable objects that a swept sphere touches, and returns
/// how many it wrote. `from` may equal `to`.
pub type FadeablesFn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        from: Vec3,
        to: Vec3,
        radius: f64,
        ids: *mut u64,
        capacity: u32,
    ) -> u32,
>;

/// Your physics, with moving objects where they are drawn in this frame. The callbacks run on the
/// calling thread, during the call that was given this. They must return: no `longjmp`, and no exception.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct World {
    pub size: u32,
    /// Passed to each callback.
    pub user: *mut c_void,
    pub sweep: SweepFn,
    /// If null, a wall that moves on to the camera does not push it out.
    pub overlap: OverlapFn,
    /// If null, nothing fades.
    pub fadeables: FadeablesFn,
}
growable!(World, fadeables: FadeablesFn);

/// The host's callbacks, for the length of one call.
pub(crate) struct HostWorld {
    callbacks: World,
    units: Units,
    /// The first answer that could not be used. It counted as no hit.
    bad_answer: Cell<Option<Error>>,
}

impl HostWorld {
    /// `None` if the pointer is null.
    #[inline(always)]
    pub(crate) fn new(world: &In<World>, units: Units) -> Result<Option<Self>> {
        let Some(callbacks) = world.read_optional("world")? else { return Ok(None) };
        if callbacks.sweep.is_none() {
            return Err(Status::NullPointer.because("`world.sweep` is null"));
        }
        Ok(Some(Self { callbacks, units, bad_answer: Cell::new(None) }))
    }

    #[inline(always)]
    pub(crate) fn or_empty(world: Option<&Self>) -> &dyn WorldQuery {
        world.map_or(&EmptyWorld, |world| world)
    }

    /// Fails if a callback gave an answer that could not be used.
    #[inline(always)]
    pub(crate) fn finish(world: Option<&Self>) -> Result {
        world.and_then(|world| world.bad_answer.take()).map_or(Ok(()), Err)
    }

    /// A hit's distance and unit normal. `fallback` stands in for a normal of no length.
    fn convert(&self, hit: Hit, fallback: Option<DVec3>, callback: &str) -> Option<(f64, DVec3)> {
        let convert = || {
            let distance = self.units.length_in(hit.distance, "hit.distance")?;
            let normal = self.units.direction_in(hit.normal, "hit.normal")?.or(fallback);
            let normal = normal.ok_or_else(|| bad_value("hit.normal", [0; 3], "a direction"))?;
            Ok((distance.max(0.0), normal))
        };
        let keep_first = |error: Error| {
            let earlier = self.bad_answer.take();
            self.bad_answer.set(earlier.or_else(|| Some(error.within(callback))));
        };
        convert().map_err(keep_first).ok()
    }
}

fn layer_out(layer: query::Layer) -> Layer {
    match layer {
        query::Layer::Sight => Layer::Sight,
        query::Layer::Fadeable => Layer::Fadeable,
        query::Layer::Aim => Layer::Aim,
        _ => Layer::Solid,
    }
}

impl WorldQuery for HostWorld {
    fn sweep(
        &self,
        from: DVec3,
        to: DVec3,
        radius: f64,
        layer: query::Layer,
    ) -> Option<query::Hit> {
        let (World { user, sweep, .. }, units) = (self.callbacks, self.units);
        let (start, end) = (units.point_out(from), units.point_out(to));
        let mut hit = Hit::default();
        // SAFETY: the host gave this function and `user` for this call, and `hit` outlives it.
        if !unsafe {
            sweep?(user, start, end, units.length_out(radius), layer_out(layer), &mut hit)
        } {
            return None;
        }
        // Some engines give no normal for a cast that starts inside something.
        let backwards = (from - to).try_normalize().unwrap_or(DVec3::Y);
        let (distance, normal) = self.convert(hit, Some(backwards), "the world's sweep")?;
        // A host that works in 32-bit floats may round past the end.
        Some(query::Hit { distance: distance.min(from.distance(to)), normal })
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: query::Layer) -> Option<query::Overlap> {
        let World { user, overlap, .. } = self.callbacks;
        let (center, radius) = (self.units.point_out(center), self.units.length_out(radius));
        let mut hit = Hit::default();
        // SAFETY: the host gave this function and `user` for this call, and `hit` outlives it.
        if !unsafe { overlap?(user, center, radius, layer_out(layer), &mut hit) } {
            return None;
        }
        let (depth, normal) = self.convert(hit, None, "the world's overlap")?;
        Some(query::Overlap { depth, normal })
    }

    fn fadeables(&self, from: DVec3, to: DVec3, radius: f64, found: &mut dyn FnMut(SolidId)) {
        let World { user, fadeables: Some(fadeables), .. } = self.callbacks else { return };
        let (from, to) = (self.units.point_out(from), self.units.point_out(to));
        let radius = self.units.length_out(radius);
        let mut ids = [0; MAX_FADEABLES];
        // SAFETY: the host gave this function and `user` for this call, and `ids` has that much room.
        let count =
            unsafe { fadeables(user, from, to, radius, ids.as_mut_ptr(), MAX_FADEABLES as u32) };
        for id in ids.into_iter().take(count as usize) {
            found(SolidId(id));
        }
    }
}
