//! A two-level bounding volume hierarchy: one test of a cluster's bounds can reject 16 boxes.

use glam::{BVec4A, DVec3, Vec3A, Vec4};

use super::aabbs::{Aabb4, AabbList};

const CLUSTER_SIZE: usize = 16;
/// Cluster bounds are clamped to this, so that a test cannot overflow.
const MAX_BOUND_M: f32 = 1e30;
/// Cluster bounds grow by this fraction of their coordinates, to cover rounding errors.
const ROUNDING_MARGIN: f32 = 1e-6;

/// A list of boxes in clusters. Queries are fastest when boxes that are adjacent in the list are
/// close in space.
#[derive(Default)]
pub(super) struct ClusteredAabbs {
    boxes: AabbList,
    /// The bounds of each full cluster.
    bounds: AabbList,
}

impl ClusteredAabbs {
    #[inline]
    pub(super) fn push(&mut self, center: Vec3A, half_size: Vec3A) {
        self.boxes.push(center, half_size);
        let len = self.boxes.len();
        if len.is_multiple_of(CLUSTER_SIZE) {
            let (center, half_size) = bound(self.boxes.groups(len - CLUSTER_SIZE..len));
            self.bounds.push(center, half_size);
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.boxes.truncate(len);
        self.bounds.truncate(len / CLUSTER_SIZE);
    }

    /// A box's centre and half size.
    #[inline]
    pub(super) fn get(&self, index: usize) -> (Vec3A, Vec3A) {
        self.boxes.get(index)
    }

    /// Calls `each` with the index of every box that passes `test`, in order. If a box passes
    /// `test`, any box that contains it must pass too.
    #[inline]
    pub(super) fn select(&self, test: impl Fn(&Aabb4) -> BVec4A, mut each: impl FnMut(usize)) {
        let mut open = |cluster: usize| {
            let first = cluster * CLUSTER_SIZE;
            self.boxes.select(first..self.boxes.len().min(first + CLUSTER_SIZE), &test, &mut each);
        };
        self.bounds.select(0..self.bounds.len(), &test, &mut open);
        open(self.bounds.len());
    }
}

/// The centre and half size of the bounds of `groups`, ignoring NaNs.
fn bound(groups: &[Aabb4]) -> (Vec3A, Vec3A) {
    let farthest = |axis: usize, sign: f32| {
        let sides = groups.iter().map(|group| group.center[axis] * sign + group.half_size[axis]);
        let most = |most: Vec4, side: Vec4| Vec4::select(side.cmpgt(most), side, most);
        sides.fold(Vec4::splat(-MAX_BOUND_M), most).max_element().min(MAX_BOUND_M) * sign
    };
    let corner = |sign| Vec3A::new(farthest(0, sign), farthest(1, sign), farthest(2, sign));
    let low = corner(-1.0);
    let high = corner(1.0);
    (low.midpoint(high), (high - low) / 2.0 + (low.abs() + high.abs()) * ROUNDING_MARGIN)
}

/// The Morton code (Z-order) of a position on the ground plane, in cells of 1 m. Sorting by it
/// keeps nearby instances together.
pub(super) fn morton_code(position: DVec3) -> u64 {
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
    fn a_query_matches_brute_force_even_beside_non_finite_boxes() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut clusters = ClusteredAabbs::default();
        let mut spans = Vec::new();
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
            let holds_x = |group: &Aabb4| (group.center[0] - x).abs().cmple(group.half_size[0]);
            let mut found = Vec::new();
            clusters.select(holds_x, |index| found.push(index));
            let wanted: Vec<_> = (0..spans.len()).filter(|&at| spans[at].contains(&x)).collect();
            assert_eq!(found, wanted);
        }
    }
}
