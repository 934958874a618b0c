//! A kinematic character controller: an upright capsule that walks, climbs steps and falls.
//!
//! A move is a collide-and-slide, through rapier's controller. On the ground, the move is first
//! projected on to the slope. If it is blocked, a step up is tried: up, across, then down. A
//! downward shape cast then snaps the capsule to the ground, and a short ray finds the true surface
//! normal.

use glam::{DVec3, Vec3, Vec3Swizzles};
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Capsule, Cylinder, Pose, QueryPipeline, Ray};

use super::simulation::Physics;

/// The skin width: a gap around the capsule, so that its next move does not start in contact.
const SKIN_M: f32 = 0.02;
/// The steepest walkable slope.
const MAX_SLOPE_DEG: f32 = 50.0;
/// How far past the edge of a step the surface is sampled.
const TREAD_PROBE_M: f32 = 0.04;
/// A contact is on a face, not an edge, if its normal is within this cosine of the surface's.
const ON_FACE: f32 = 0.998;
/// A move that keeps less than this fraction of its length is blocked, and tries a step up.
const BLOCKED_FRACTION: f32 = 0.9;

/// A character's capsule. It is not a collider, so characters pass through one another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// Half its width.
    pub radius_m: f32,
    /// From its feet to the top of its head.
    pub height_m: f32,
    /// The tallest step that it walks up, and down, without leaving the ground.
    pub step_m: f32,
}

/// A character's position and ground contact after a move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterPosition {
    /// The position of its feet.
    pub feet: DVec3,
    /// The upward normal of what it stands on; `None` in the air or on too steep a slope.
    pub ground: Option<Vec3>,
}

impl Character {
    /// A character whose step height is a quarter of its height.
    pub const fn new(radius_m: f32, height_m: f32) -> Self {
        Self { radius_m, height_m, step_m: height_m / 4.0 }
    }

    /// Moves from `from` by up to `by`, sliding along obstacles.
    ///
    /// On the ground, a move with no upward part follows slopes and steps at its full horizontal
    /// speed.
    pub fn move_by(
        &self,
        physics: &Physics,
        from: CharacterPosition,
        by: DVec3,
    ) -> CharacterPosition {
        let mover = CharacterMove::new(self, physics);
        let start = physics.anchor.local(from.feet) + mover.lift;
        let by = by.as_vec3();
        let (end, ground) = match from.ground {
            Some(normal) if by.y <= 0.0 => mover.walk(start, by.with_y(0.0), normal),
            _ => mover.move_in_air(start, by),
        };
        // Adding the difference avoids rounding drift for a character that is standing still.
        CharacterPosition { feet: from.feet + (end - start).as_dvec3(), ground }
    }

    /// Casts its body above step height, as a cylinder, from `feet` along `by`. If that hits
    /// something, returns the fraction of `by` that is free, and the normal of the contact.
    ///
    /// This is far cheaper than [`move_by`](Self::move_by), for tests of where it could walk.
    pub fn cast_body(&self, physics: &Physics, feet: DVec3, by: DVec3) -> Option<(f64, Vec3)> {
        let half_height_m = (self.height_m - self.step_m) / 2.0;
        let body = Cylinder::new(half_height_m, self.radius_m + SKIN_M / 2.0);
        let center = physics.anchor.local(feet) + Vec3::Y * (self.step_m + half_height_m + SKIN_M);
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let queries = physics.world.query_pipeline();
        let (_, hit) =
            queries.cast_shape(&Pose::from_translation(center), by.as_vec3(), &body, options)?;
        Some((hit.time_of_impact.into(), hit.normal1))
    }

    /// Finds the ground within `drop_m` below `feet`. `None` if there is no walkable ground, or if
    /// the capsule does not fit at `feet`.
    pub fn find_ground(
        &self,
        physics: &Physics,
        feet: DVec3,
        drop_m: f32,
    ) -> Option<CharacterPosition> {
        let mover = CharacterMove::new(self, physics);
        let start = physics.anchor.local(feet) + mover.lift;
        let pose = Pose::from_translation(start);
        if mover.queries.intersect_shape(pose, &mover.capsule).next().is_some() {
            return None;
        }
        let (end, normal) = mover.snap_to_ground(start, drop_m)?;
        Some(CharacterPosition {
            feet: physics.anchor.world(end - mover.lift),
            ground: Some(normal),
        })
    }
}

impl CharacterPosition {
    /// In the air at `feet`, until a move finds the ground.
    pub const fn airborne(feet: DVec3) -> Self {
        Self { feet, ground: None }
    }
}

/// A character during one move. Its positions are the capsule's centre, in rapier's space.
struct CharacterMove<'a> {
    queries: QueryPipeline<'a>,
    capsule: Capsule,
    lift: Vec3,
    step_m: f32,
    tick_s: f32,
}

impl<'a> CharacterMove<'a> {
    fn new(character: &Character, physics: &'a Physics) -> Self {
        let Character { radius_m, height_m, step_m } = *character;
        Self {
            queries: physics.world.query_pipeline(),
            capsule: Capsule::new_y((height_m / 2.0 - radius_m).max(0.0), radius_m),
            lift: Vec3::Y * (height_m / 2.0 + SKIN_M),
            step_m,
            tick_s: physics.world.integration_parameters.dt,
        }
    }

    fn walk(&self, start: Vec3, by: Vec3, ground: Vec3) -> (Vec3, Option<Vec3>) {
        let along_slope = by.with_y(-by.dot(ground) / ground.y);
        let slid = self.slide(start, along_slope);
        let progress = |end: Vec3| (end - start).xz().dot(by.xz());
        if progress(slid) < BLOCKED_FRACTION * by.length_squared()
            && let Some((stepped, normal)) = self.step_up(start, by)
            && progress(stepped) > progress(slid) + (1.0 - BLOCKED_FRACTION) * by.length_squared()
        {
            return (stepped, Some(normal));
        }
        match self.snap_to_ground(slid, self.step_m) {
            Some((end, normal)) => (end, Some(normal)),
            None => (slid, None),
        }
    }

    /// Moves up, across and down. rapier's autostep fails when a capsule meets a step slowly.
    fn step_up(&self, start: Vec3, by: Vec3) -> Option<(Vec3, Vec3)> {
        let raised = self.slide(start, Vec3::Y * self.step_m);
        let across = self.slide(raised, by);
        let (end, normal, touch) = self.cast_down(across, raised.y - start.y + SKIN_M)?;
        (touch.y - (start - self.lift).y <= self.step_m + SKIN_M).then_some((end, normal))
    }

    fn move_in_air(&self, start: Vec3, by: Vec3) -> (Vec3, Option<Vec3>) {
        let end = self.slide(start, by);
        match self.snap_to_ground(end, SKIN_M).filter(|_| by.y <= 0.0) {
            Some((end, normal)) => (end, Some(normal)),
            None => (end, None),
        }
    }

    fn slide(&self, start: Vec3, by: Vec3) -> Vec3 {
        // rapier's controller grazes the ground and loses about 1% of each move at random, which
        // shows as camera jitter. So it is used only for moves that hit something.
        let pose = Pose::from_translation(start);
        let options = ShapeCastOptions {
            target_distance: SKIN_M / 2.0,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        if self.queries.cast_shape(&pose, by, &self.capsule, options).is_none() {
            return start + by;
        }
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN_M),
            max_slope_climb_angle: MAX_SLOPE_DEG.to_radians(),
            min_slope_slide_angle: MAX_SLOPE_DEG.to_radians(),
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        let moved =
            controller.move_shape(self.tick_s, &self.queries, &self.capsule, &pose, by, drop);
        start + moved.translation
    }

    fn snap_to_ground(&self, start: Vec3, drop_m: f32) -> Option<(Vec3, Vec3)> {
        self.cast_down(start, drop_m).map(|(end, normal, _)| (end, normal))
    }

    /// Casts down by up to `drop_m`. Returns the resting position, ground normal and contact point.
    fn cast_down(&self, start: Vec3, drop_m: f32) -> Option<(Vec3, Vec3, Vec3)> {
        // A thinner capsule does not hit a wall that the character is touching.
        let probe = Capsule { radius: self.capsule.radius - SKIN_M, ..self.capsule };
        let options = ShapeCastOptions::with_max_time_of_impact(drop_m + 2.0 * SKIN_M);
        let pose = Pose::from_translation(start);
        let (_, hit) = self.queries.cast_shape(&pose, Vec3::NEG_Y, &probe, options)?;

        // On an edge, the capsule's contact normal is slanted, so sample the surface just beyond
        // it.
        let beyond = hit.witness1 - hit.normal1.with_y(0.0).normalize_or_zero() * TREAD_PROBE_M;
        let ray = Ray::new(beyond + Vec3::Y * 2.0 * TREAD_PROBE_M, Vec3::NEG_Y);
        let tread = self.queries.cast_ray_and_get_normal(&ray, 4.0 * TREAD_PROBE_M, true);
        let tread = tread.map(|(_, tread)| (ray.point_at(tread.time_of_impact), tread.normal));
        let mut normals = tread.map(|(_, normal)| normal).into_iter().chain([hit.normal1]);
        let normal = normals.find(|normal| normal.y >= MAX_SLOPE_DEG.to_radians().cos())?;

        let fall_m = match tread.filter(|(_, normal)| normal.dot(hit.normal1) > ON_FACE) {
            // A shape cast is accurate to about 1 mm, but the height above a plane is exact.
            Some((point, normal)) => {
                let foot = start + self.capsule.segment.a;
                ((foot - point).dot(normal) - self.capsule.radius - SKIN_M) / normal.y
            }
            None => hit.time_of_impact - 2.0 * SKIN_M / hit.normal1.y.max(0.5),
        };
        Some((start - Vec3::Y * fall_m, normal, hit.witness1))
    }
}
