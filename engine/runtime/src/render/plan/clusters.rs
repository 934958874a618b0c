//! Boxes in clusters, so that one test can pass over many.

use glam::{BVec4A, DVec3, Vec3A, Vec4};

use super::boxes::{Boxes, FourBoxes};

const CLUSTER: usize = 16;
/// No bound reaches farther, so that testing one cannot overflow.
const FARTHEST_M: f32 = 1e30;
/// A bound grows by this share of its coordinates, so that rounding leaves nothing outside it.
const SLACK: f32 = 1e-6;

/// A list of boxes, which is quickest to search when neighbours in it are neighbours in space.
#[derive(Default)]
pub(super) struct Clusters {
    boxes: Boxes,
    /// One round each full cluster.
    bounds: Boxes,
}

impl Clusters {
    #[inline]
    pub(super) fn push(&mut self, center: Vec3A, half_size: Vec3A) {
        self.boxes.push(center, half_size);
        let len = self.boxes.len();
        if len.is_multiple_of(CLUSTER) {
            let (center, half_size) = bound(self.boxes.fours(len - CLUSTER..len));
            self.bounds.push(center, half_size);
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.boxes.truncate(len);
        self.bounds.truncate(len / CLUSTER);
    }

    /// A box's centre and half size.
    #[inline]
    pub(super) fn get(&self, index: usize) -> (Vec3A, Vec3A) {
        self.boxes.get(index)
    }

    /// Calls `each` with the index of every box that passes `test`, in order. Any box round one
    /// that passes must pass too.
    #[inline]
    pub(super) fn select(&self, test: impl Fn(&FourBoxes) -> BVec4A, mut each: impl FnMut(usize)) {
        let mut open = |cluster: usize| {
            let first = cluster * CLUSTER;
            self.boxes.select(first..self.boxes.len().min(first + CLUSTER), &test, &mut each);
        };
        self.bounds.select(0..self.bounds.len(), &test, &mut open);
        open(self.bounds.len());
    }
}

/// The centre and half size of a box round all of `fours` that are numbers.
fn bound(fours: &[FourBoxes]) -> (Vec3A, Vec3A) {
    let farthest = |axis: usize, sign: f32| {
        let sides = fours.iter().map(|four| four.center[axis] * sign + four.half_size[axis]);
        let most = |most: Vec4, side: Vec4| Vec4::select(side.cmpgt(most), side, most);
        sides.fold(Vec4::splat(-FARTHEST_M), most).max_element().min(FARTHEST_M) * sign
    };
    let corner = |sign| Vec3A::new(farthest(0, sign), farthest(1, sign), farthest(2, sign));
    let (low, high) = (corner(-1.0), corner(1.0));
    (low.midpoint(high), (high - low) / 2.0 + (low.abs() + high.abs()) * SLACK)
}

/// Sorting by this brings together what is near on the ground. It is Z-order, in cells of 1 m.
pub(super) fn neighbourhood(position: DVec3) -> u64 {
    let spread = |metres: f64| {
        let cell = metres.floor() as i64 as u64;
        (0..32).map(|bit| (cell >> bit & 1) << (2 * bit)).sum::<u64>()
    };
    spread(position.x) | spread(position.z) << 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_finds_what_trying_each_box_would_whatever_its_neighbours_are() {
        let mut random = fastrand::Rng::with_seed(7);
        let (mut clusters, mut spans) = (Clusters::default(), Vec::new());
        for _ in 0..200 {
            let kept = spans.len() - random.usize(..=spans.len().min(20));
            clusters.truncate(kept);
            spans.truncate(kept);
            for _ in 0..random.usize(..30) {
                let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 3e38, -1e20];
                let x = odd.get(random.usize(..200)).copied().unwrap_or(spans.len() as f32);
                let half = random.f32() * 3.0;
                clusters.push(Vec3A::X * x, Vec3A::splat(half));
                spans.push(x - half..=x + half);
            }
            let x = random.f32() * spans.len() as f32;
            let holds_x = |four: &FourBoxes| (four.center[0] - x).abs().cmple(four.half_size[0]);
            let mut found = Vec::new();
            clusters.select(holds_x, |index| found.push(index));
            let wanted: Vec<_> = (0..spans.len()).filter(|&at| spans[at].contains(&x)).collect();
            assert_eq!(found, wanted);
        }
    }
}
