//! A uniform spatial grid, for neighbour queries on the ground plane.

use glam::{DVec2, UVec2};

/// Members are sorted by cell with a counting sort, so each row of cells is one contiguous slice.
///
/// It is rebuilt on each tick, in linear time. A member outside the grid goes in the nearest cell.
#[derive(Clone, Debug)]
pub(crate) struct SpatialGrid {
    min: DVec2,
    cells: UVec2,
    cell_m: f64,
    /// The index of each cell's first member, and then the total number of members.
    starts: Vec<u32>,
    members: Vec<(usize, DVec2)>,
}

impl SpatialGrid {
    /// An empty grid between two corners. It is fastest when `cell_m` is about the usual query
    /// radius.
    pub(crate) fn new(min: DVec2, max: DVec2, cell_m: f64) -> Self {
        let cells = ((max - min) / cell_m).ceil().as_uvec2().max(UVec2::ONE);
        let starts = vec![0; cells.element_product() as usize + 1];
        Self { min, cells, cell_m, starts, members: Vec::new() }
    }

    /// Replaces the members. Each is an id and a position.
    pub(crate) fn rebuild(&mut self, members: impl Iterator<Item = (usize, DVec2)> + Clone) {
        self.starts.fill(0);
        for (_, at) in members.clone() {
            let index = self.index(self.cell(at));
            self.starts[index] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.members.resize(total as usize, Default::default());
        // `starts` now holds each cell's end. Filling the cell backwards moves that to its start.
        for member in members {
            let index = self.index(self.cell(member.1));
            self.starts[index] -= 1;
            self.members[self.starts[index] as usize] = member;
        }
    }

    /// All members within `radius_m`, in a deterministic order.
    pub(crate) fn near(&self, at: DVec2, radius_m: f64) -> impl Iterator<Item = (usize, DVec2)> {
        let low = self.cell(at - radius_m);
        let high = self.cell(at + radius_m);
        let row = move |y| {
            let first = self.index(low.with_y(y));
            let last = self.index(high.with_y(y));
            self.members[self.starts[first] as usize..self.starts[last + 1] as usize]
                .iter()
                .copied()
        };
        let is_near =
            move |member: &(usize, DVec2)| member.1.distance_squared(at) <= radius_m * radius_m;
        (low.y..high.y + 1).flat_map(row).filter(is_near)
    }

    /// The nearest member within `radius_m` whose id passes `accept`.
    pub(crate) fn nearest(
        &self,
        at: DVec2,
        radius_m: f64,
        accept: impl Fn(usize) -> bool,
    ) -> Option<(usize, DVec2)> {
        let within = |radius_m| {
            (self.near(at, radius_m).filter(|member| accept(member.0)))
                .min_by(|a, b| a.1.distance_squared(at).total_cmp(&b.1.distance_squared(at)))
        };
        // Try a small radius first: in a dense crowd it almost always finds the answer.
        within(radius_m.min(self.cell_m)).or_else(|| within(radius_m))
    }

    fn cell(&self, at: DVec2) -> UVec2 {
        ((at - self.min) / self.cell_m).as_uvec2().min(self.cells - 1)
    }

    fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.cells.x + cell.x) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn queries_match_a_brute_force_search() {
        // A spiral, part of which is outside the grid.
        let position = |n: usize| DVec2::from_angle(n as f64 * 2.4) * (n as f64).sqrt();
        let mut crowd = SpatialGrid::new(DVec2::splat(-15.0), DVec2::splat(15.0), 2.0);
        crowd.rebuild((0..9).map(|n| (n, DVec2::ZERO)));
        crowd.rebuild((0..400).map(|n| (n, position(n))));
        for (at, radius_m) in (0..500).step_by(7).map(|n| (position(n) + 0.3, (n % 9) as f64)) {
            let all = || (0..400).filter(|n| position(*n).distance(at) <= radius_m);
            let mut found: Vec<_> = crowd.near(at, radius_m).map(|member| member.0).collect();
            found.sort_unstable();
            assert_eq!(found, all().collect::<Vec<_>>());
            let odd = all().filter(|n| n % 2 == 1);
            let best =
                odd.min_by(|a, b| position(*a).distance(at).total_cmp(&position(*b).distance(at)));
            assert_eq!(crowd.nearest(at, radius_m, |n| n % 2 == 1).map(|it| it.0), best);
        }
    }
}
