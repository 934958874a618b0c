//! Projectiles, and their hit tests.
//!
//! A projectile's position is a function of time, so it is drawn smoothly without interpolation.
//! The whole segment that it covers in a tick is tested (continuous collision detection), so a fast
//! projectile cannot tunnel.

use glam::DVec3;
use sightline_sim::physics::Physics;
use sightline_sim::tick::StateHash;

/// A projectile's default lifetime.
const DEFAULT_LIFETIME_S: f64 = 3.0;

/// A projectile. `T` is the game's own data about it, such as its damage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projectile<T> {
    pub(crate) payload: T,
    pub(crate) fired_at_s: f64,
    lifetime_s: f64,
    course: Course,
}

/// Straight-line motion since the projectile was fired, or last turned.
#[derive(Clone, Copy, Debug)]
struct Course {
    start_s: f64,
    from: DVec3,
    velocity: DVec3,
}

impl<T> Projectile<T> {
    pub(crate) fn new(load: T, from: DVec3, velocity: DVec3, time_s: f64) -> Self {
        let course = Course { start_s: time_s, from, velocity };
        Self { payload: load, fired_at_s: time_s, lifetime_s: DEFAULT_LIFETIME_S, course }
    }

    pub(crate) fn with_lifetime(self, lifetime_s: f64) -> Self {
        Self { lifetime_s, ..self }
    }

    pub(crate) fn age_s(&self, time_s: f64) -> f64 {
        (time_s - self.fired_at_s).max(0.0)
    }

    pub(crate) fn position(&self, time_s: f64) -> DVec3 {
        self.course.from + self.course.velocity * self.on_course_s(time_s)
    }

    pub(crate) fn velocity(&self) -> DVec3 {
        self.course.velocity
    }

    /// Turns it towards `point` at `time_s`, keeping its speed.
    pub(crate) fn home_on(&mut self, point: DVec3, time_s: f64) {
        let at = self.position(time_s);
        let velocity = self.velocity();
        let turned = (point - at)
            .try_normalize()
            .map_or(velocity, |direction| direction * velocity.length());
        self.course = Course { start_s: time_s.max(self.fired_at_s), from: at, velocity: turned };
    }

    /// This can be slightly negative, because a frame shows a time before the last tick.
    fn on_course_s(&self, time_s: f64) -> f64 {
        time_s.max(self.fired_at_s) - self.course.start_s
    }
}

/// A fixed pool of `N` projectiles, which is copied without allocating. When it is full, a new
/// projectile replaces the oldest.
#[derive(Clone, Debug)]
pub(crate) struct Projectiles<T, const N: usize>([Option<Projectile<T>>; N]);

impl<T, const N: usize> Default for Projectiles<T, N> {
    fn default() -> Self {
        Self([const { None }; N])
    }
}

impl<T, const N: usize> Projectiles<T, N> {
    pub(crate) fn fire(&mut self, projectile: Projectile<T>) {
        let since_s =
            |slot: &Option<Projectile<T>>| slot.as_ref().map_or(f64::MIN, |it| it.fired_at_s);
        if let Some(slot) = self.0.iter_mut().min_by(|a, b| since_s(a).total_cmp(&since_s(b))) {
            *slot = Some(projectile);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Projectile<T>> {
        self.0.iter().flatten()
    }

    /// Runs the tick that ends at `time_s`. `stops` gets each projectile and the segment that it
    /// covered. A projectile is removed when `stops` returns true, or when its lifetime ends.
    pub(crate) fn tick(
        &mut self,
        time_s: f64,
        dt: f64,
        mut stops: impl FnMut(&mut Projectile<T>, LineSegment) -> bool,
    ) {
        for slot in &mut self.0 {
            slot.take_if(|projectile| {
                let path =
                    LineSegment::new(projectile.position(time_s - dt), projectile.position(time_s));
                stops(projectile, path) || projectile.age_s(time_s) >= projectile.lifetime_s
            });
        }
    }

    pub(crate) fn hash(&self, time_s: f64, hash: &mut StateHash) {
        hash.add_floats(self.iter().flat_map(|projectile| projectile.position(time_s).to_array()));
    }
}

/// An upright capsule, used as a hitbox.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    low: DVec3,
    axis_m: f64,
    radius_m: f64,
}

impl Capsule {
    pub(crate) fn upright(feet: DVec3, height_m: f64, radius_m: f64) -> Self {
        let axis_m = (height_m - 2.0 * radius_m).max(0.0);
        Self { low: feet + DVec3::Y * (height_m - axis_m) / 2.0, axis_m, radius_m }
    }

    pub(crate) fn sphere(center: DVec3, radius_m: f64) -> Self {
        Self { low: center, axis_m: 0.0, radius_m }
    }

    /// Adds a projectile's radius to the capsule (their Minkowski sum).
    pub(crate) fn inflated(self, by_m: f64) -> Self {
        Self { radius_m: self.radius_m + by_m, ..self }
    }
}

/// A line segment: a projectile's motion in one tick, or a whole hitscan shot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineSegment {
    pub(crate) from: DVec3,
    pub(crate) to: DVec3,
}

impl LineSegment {
    pub(crate) const fn new(from: DVec3, to: DVec3) -> Self {
        Self { from, to }
    }

    /// Cuts it at the first hit with the level. Also returns that hit's normal, if there is one.
    pub(crate) fn until_wall(self, physics: &Physics) -> (Self, Option<DVec3>) {
        let wall = (self.from != self.to).then(|| physics.cast_ray(self.from, self.to)).flatten();
        let to = wall.map_or(self.to, |hit| hit.point);
        (Self { to, ..self }, wall.map(|hit| hit.normal.as_dvec3()))
    }

    /// The point where it enters `body`, or its start if that is inside.
    pub(crate) fn intersect(&self, body: &Capsule) -> Option<DVec3> {
        let start = self.from - body.low;
        let along = self.to - self.from;
        let is_beside_axis = |t: &f64| (0.0..=body.axis_m).contains(&(start + along * *t).y);
        let side = sphere_entry(start.with_y(0.0), along.with_y(0.0), body.radius_m);
        let ends =
            [0.0, body.axis_m].map(|y| sphere_entry(start - DVec3::Y * y, along, body.radius_m));
        let entries = ends.into_iter().chain([side.filter(is_beside_axis)]).flatten();
        entries.min_by(f64::total_cmp).map(|t| self.from + along * t)
    }

    /// The first of `bodies` that it hits, and the point of the hit.
    pub(crate) fn first_hit<K>(
        &self,
        bodies: impl IntoIterator<Item = (K, Capsule)>,
    ) -> Option<(K, DVec3)> {
        let hits = bodies.into_iter().filter_map(|(key, body)| Some((key, self.intersect(&body)?)));
        hits.min_by(|a, b| a.1.distance(self.from).total_cmp(&b.1.distance(self.from)))
    }
}

/// Segment–sphere intersection: the smallest fraction of `along`, from 0 to 1, that brings `start`
/// within `radius_m` of the origin.
fn sphere_entry(start: DVec3, along: DVec3, radius_m: f64) -> Option<f64> {
    let outside = start.length_squared() - radius_m * radius_m;
    let closing = -start.dot(along);
    if outside <= 0.0 {
        return Some(0.0);
    }
    // For a miss the root is NaN, which fails the range check.
    let root = (closing * closing - along.length_squared() * outside).sqrt();
    Some(outside / (closing + root)).filter(|t| closing > 0.0 && (0.0..=1.0).contains(t))
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    #[test]
    fn a_path_enters_a_capsule_by_its_side_or_its_cap() {
        let body = Capsule::upright(DVec3::ZERO, 2.0, 0.5);
        let across =
            |y: f64| LineSegment::new(dvec3(-9.0, y, 0.0), dvec3(9.0, y, 0.0)).intersect(&body);
        assert!(across(1.0).unwrap().abs_diff_eq(dvec3(-0.5, 1.0, 0.0), 1e-9));
        // 0.3 above the centre of the cap, a 3-4-5 triangle gives a half width of 0.4.
        assert!(across(1.8).unwrap().abs_diff_eq(dvec3(-0.4, 1.8, 0.0), 1e-9));
        assert_eq!(across(2.01), None);
        let down = |to_y: f64| LineSegment::new(DVec3::Y * 9.0, DVec3::Y * to_y).intersect(&body);
        assert!(down(-9.0).unwrap().abs_diff_eq(DVec3::Y * 2.0, 1e-9));
        assert_eq!((down(2.5), down(9.0), down(12.0)), (None, None, None));
    }

    #[test]
    fn a_fast_projectile_hits_the_nearer_body_once() {
        let bodies = [30.0, 20.0].map(|x| (x, Capsule::sphere(DVec3::X * x, 0.1).inflated(0.1)));
        let (mut projectiles, mut hits) = (Projectiles::<(), 4>::default(), Vec::new());
        projectiles.fire(Projectile::new((), DVec3::ZERO, DVec3::X * 900.0, 0.0));
        for time_s in [0.1, 0.2] {
            projectiles.tick(time_s, 0.1, |_, path| {
                let hit = path.first_hit(bodies);
                hits.extend(hit);
                hit.is_some()
            });
        }
        assert!(matches!(hits[..], [(20.0, at)] if (at.x - 19.8).abs() < 1e-9), "{hits:?}");
    }

    #[test]
    fn a_projectile_homes_and_expires() {
        let mut projectiles = Projectiles::<(), 2>::default();
        let dart = Projectile::new((), DVec3::ZERO, DVec3::X, 0.0).with_lifetime(2.5);
        for _ in 0..3 {
            projectiles.fire(dart);
        }
        projectiles.tick(1.0, 1.0, |projectile, _| {
            projectile.home_on(dvec3(1.0, 0.0, 7.0), 1.0);
            false
        });
        assert!(
            projectiles
                .iter()
                .map(|projectile| projectile.position(2.0))
                .eq([dvec3(1.0, 0.0, 1.0); 2])
        );
        projectiles.tick(3.0, 1.0, |_, _| false);
        assert_eq!(projectiles.iter().count(), 0);
    }
}
