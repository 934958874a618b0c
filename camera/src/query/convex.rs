//! An exact sphere cast against a convex shape, by conservative advancement.
//!
//! The distance to a convex shape is a convex function along any line, so Newton's method never
//! steps past the first contact.

use glam::DVec3;

use super::Hit;

/// A sphere this close to a shape touches it.
const TOUCH: f64 = 1e-9;
/// A face takes one step. A graze along an edge halves its distance with each.
const MAX_STEPS: usize = 48;

/// The first contact of a sphere with the shape whose distance and outward normal are given by
/// `distance_and_normal`. A sphere that starts in contact and moves away touches nothing.
///
/// Use it in a [`WorldQuery`](super::WorldQuery) whose physics engine finds nearest points exactly,
/// but whose own casts are too noisy for a camera.
pub fn sweep_convex(
    distance_and_normal: impl Fn(DVec3) -> (f64, DVec3),
    from: DVec3,
    to: DVec3,
    radius: f64,
) -> Option<Hit> {
    let length = from.distance(to);
    let direction = (to - from).try_normalize()?;
    let mut distance = 0.0;
    for _ in 0..MAX_STEPS {
        let (away, normal) = distance_and_normal(from + direction * distance);
        // Stopping just short keeps a ray outside, where the normal is that of the face that it hit.
        let step = safe_step(away - radius - TOUCH / 2.0, normal, direction)?;
        if away - radius <= TOUCH {
            return Some(Hit { distance, normal });
        }
        distance += step;
        if distance > length {
            return None;
        }
    }
    None
}

/// How far a sphere can go along `direction` before it might touch a convex shape that is `gap` away,
/// with this `normal`. `None` if it never will.
#[inline]
pub(super) fn safe_step(gap: f64, normal: DVec3, direction: DVec3) -> Option<f64> {
    let closing = -normal.dot(direction);
    (closing > 0.0).then(|| gap / closing)
}
