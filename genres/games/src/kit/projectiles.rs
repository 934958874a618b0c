//! Things that are shot, and what they meet on the way.
//!
//! A projectile's place is a function of time, so it is drawn smoothly with no interpolation. Each
//! tick's whole [`Path`] is tested, so nothing is too fast to hit.

use glam::DVec3;
use sightline_sim::physics::Physics;
use sightline_sim::tick::StateHash;

/// How long a projectile flies, unless it is told otherwise.
const LIFE_S: f64 = 3.0;

/// Something in flight, with whatever its game needs to know of it as its `load`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projectile<T> {
    pub(crate) load: T,
    fired_at_s: f64,
    life_s: f64,
    /// When it last changed course, where it was then, and its velocity.
    course: (f64, DVec3, DVec3),
}

impl<T> Projectile<T> {
    pub(crate) fn new(load: T, from: DVec3, velocity: DVec3, time_s: f64) -> Self {
        let course = (time_s, from, velocity);
        Self { load, fired_at_s: time_s, life_s: LIFE_S, course }
    }

    pub(crate) fn lasting(self, life_s: f64) -> Self {
        Self { life_s, ..self }
    }

    pub(crate) fn age_s(&self, time_s: f64) -> f64 {
        (time_s - self.fired_at_s).max(0.0)
    }

    pub(crate) fn position(&self, time_s: f64) -> DVec3 {
        let ((_, from, velocity), flown_s) = (self.course, self.on_course_s(time_s));
        from + velocity * flown_s
    }

    pub(crate) fn velocity(&self) -> DVec3 {
        self.course.2
    }

    /// Turns it toward `point` from where it is at `time_s`, at the speed that it has.
    pub(crate) fn home_on(&mut self, point: DVec3, time_s: f64) {
        let (at, velocity) = (self.position(time_s), self.velocity());
        let turned = (point - at).try_normalize().map_or(velocity, |way| way * velocity.length());
        self.course = (time_s.max(self.fired_at_s), at, turned);
    }

    /// A frame shows an instant before the last tick, so this can be a little less than 0.
    fn on_course_s(&self, time_s: f64) -> f64 {
        time_s.max(self.fired_at_s) - self.course.0
    }
}

/// Up to `N` projectiles, which are copied with no allocation. Beyond that, the oldest makes way.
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

    /// Runs the tick that ends at `time_s`. Each projectile is offered to `stops` with its path
    /// during that tick, and is removed if that says so, or when its time is up.
    pub(crate) fn fly(
        &mut self,
        time_s: f64,
        dt: f64,
        mut stops: impl FnMut(&mut Projectile<T>, Path) -> bool,
    ) {
        for slot in &mut self.0 {
            slot.take_if(|shot| {
                let path = Path::new(shot.position(time_s - dt), shot.position(time_s));
                stops(shot, path) || shot.age_s(time_s) >= shot.life_s
            });
        }
    }

    pub(crate) fn hash(&self, time_s: f64, hash: &mut StateHash) {
        hash.add_floats(self.iter().flat_map(|shot| shot.position(time_s).to_array()));
    }
}

/// A body to hit: all that is within a radius of an upright line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    low: DVec3,
    spine_m: f64,
    radius_m: f64,
}

impl Capsule {
    pub(crate) fn upright(feet: DVec3, height_m: f64, radius_m: f64) -> Self {
        let spine_m = (height_m - 2.0 * radius_m).max(0.0);
        Self { low: feet + DVec3::Y * (height_m - spine_m) / 2.0, spine_m, radius_m }
    }

    pub(crate) fn ball(center: DVec3, radius_m: f64) -> Self {
        Self { low: center, spine_m: 0.0, radius_m }
    }

    /// As a projectile of this radius finds it.
    pub(crate) fn widened(self, by_m: f64) -> Self {
        Self { radius_m: self.radius_m + by_m, ..self }
    }
}

/// A straight way: a projectile's during one tick, or a bullet's from end to end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    pub(crate) from: DVec3,
    pub(crate) to: DVec3,
}

impl Path {
    pub(crate) const fn new(from: DVec3, to: DVec3) -> Self {
        Self { from, to }
    }

    /// As much of it as comes before the level, and the normal of the wall that ends it, if one does.
    pub(crate) fn until_wall(self, physics: &Physics) -> (Self, Option<DVec3>) {
        let wall = (self.from != self.to).then(|| physics.cast_ray(self.from, self.to)).flatten();
        let to = wall.map_or(self.to, |hit| hit.point);
        (Self { to, ..self }, wall.map(|hit| hit.normal.as_dvec3()))
    }

    /// Where it enters `body`: at its start, if that is inside.
    pub(crate) fn meets(&self, body: &Capsule) -> Option<DVec3> {
        let (start, along) = (self.from - body.low, self.to - self.from);
        let is_beside_spine =
            |part: &f64| (0.0..=body.spine_m).contains(&(start + along * *part).y);
        let side = entry(start.with_y(0.0), along.with_y(0.0), body.radius_m);
        let ends = [0.0, body.spine_m].map(|y| entry(start - DVec3::Y * y, along, body.radius_m));
        let entries = ends.into_iter().chain([side.filter(is_beside_spine)]).flatten();
        entries.min_by(f64::total_cmp).map(|part| self.from + along * part)
    }

    /// The first of `bodies` that it enters, and where.
    pub(crate) fn first<K>(
        &self,
        bodies: impl IntoIterator<Item = (K, Capsule)>,
    ) -> Option<(K, DVec3)> {
        let met = bodies.into_iter().filter_map(|(key, body)| Some((key, self.meets(&body)?)));
        met.min_by(|a, b| a.1.distance(self.from).total_cmp(&b.1.distance(self.from)))
    }
}

/// The least part of `along`, from 0 to 1, that brings `start` within `radius_m` of the origin.
fn entry(start: DVec3, along: DVec3, radius_m: f64) -> Option<f64> {
    let (outside, closing) = (start.length_squared() - radius_m * radius_m, -start.dot(along));
    if outside <= 0.0 {
        return Some(0.0);
    }
    // The root is NaN for a line that passes by, and NaN is in no range.
    let root = (closing * closing - along.length_squared() * outside).sqrt();
    Some(outside / (closing + root)).filter(|part| closing > 0.0 && (0.0..=1.0).contains(part))
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    #[test]
    fn a_path_enters_a_capsule_by_its_side_or_its_cap() {
        let body = Capsule::upright(DVec3::ZERO, 2.0, 0.5);
        let across = |y: f64| Path::new(dvec3(-9.0, y, 0.0), dvec3(9.0, y, 0.0)).meets(&body);
        assert!(across(1.0).unwrap().abs_diff_eq(dvec3(-0.5, 1.0, 0.0), 1e-9));
        // 0.3 above the middle of the cap, a 3-4-5 triangle leaves 0.4.
        assert!(across(1.8).unwrap().abs_diff_eq(dvec3(-0.4, 1.8, 0.0), 1e-9));
        assert_eq!(across(2.01), None);
        let down = |to_y: f64| Path::new(DVec3::Y * 9.0, DVec3::Y * to_y).meets(&body);
        assert!(down(-9.0).unwrap().abs_diff_eq(DVec3::Y * 2.0, 1e-9));
        assert_eq!((down(2.5), down(9.0), down(12.0)), (None, None, None));
    }

    #[test]
    fn however_fast_it_is_a_shot_hits_the_nearer_body_once() {
        let bodies = [30.0, 20.0].map(|x| (x, Capsule::ball(DVec3::X * x, 0.1).widened(0.1)));
        let (mut shots, mut hits) = (Projectiles::<(), 4>::default(), Vec::new());
        shots.fire(Projectile::new((), DVec3::ZERO, DVec3::X * 900.0, 0.0));
        for time_s in [0.1, 0.2] {
            shots
                .fly(time_s, 0.1, |_, path| path.first(bodies).map(|hit| hits.push(hit)).is_some());
        }
        assert!(matches!(hits[..], [(20.0, at)] if (at.x - 19.8).abs() < 1e-9), "{hits:?}");
    }

    #[test]
    fn a_shot_turns_and_runs_out() {
        let mut shots = Projectiles::<(), 2>::default();
        let dart = Projectile::new((), DVec3::ZERO, DVec3::X, 0.0).lasting(2.5);
        (0..3).for_each(|_| shots.fire(dart));
        shots.fly(1.0, 1.0, |shot, _| {
            shot.home_on(dvec3(1.0, 0.0, 7.0), 1.0);
            false
        });
        assert!(shots.iter().map(|shot| shot.position(2.0)).eq([dvec3(1.0, 0.0, 1.0); 2]));
        shots.fly(3.0, 1.0, |_, _| false);
        assert_eq!(shots.iter().count(), 0);
    }
}
