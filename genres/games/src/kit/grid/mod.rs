//! Where there is room to walk, as square cells. A point of the ground is its (x, z).
//!
//! Walkers are points here, so close the cells within a body's radius of a wall.

mod flow;

use glam::{DVec2, IVec2, UVec2};

pub(crate) use flow::FlowField;

/// Open and closed cells. Everything outside them is closed.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    min: DVec2,
    cells: IVec2,
    cell_m: f64,
    open: Vec<bool>,
}

impl Grid {
    /// A grid whose least corner is `min`. It asks `is_open` about the middle of each cell.
    pub(crate) fn new(
        min: DVec2,
        cells: UVec2,
        cell_m: f64,
        is_open: impl Fn(DVec2) -> bool,
    ) -> Self {
        let mut grid = Self { min, cells: cells.as_ivec2(), cell_m, open: Vec::new() };
        let all = span(IVec2::ZERO, grid.cells - 1);
        grid.open = all.map(|cell| is_open(grid.middle(cell))).collect();
        grid
    }

    pub(crate) fn is_open(&self, at: DVec2) -> bool {
        self.open_index(self.cell(at)).is_some()
    }

    /// Opens or closes every cell whose middle is in a rectangle.
    pub(crate) fn set_open(&mut self, center: DVec2, half: DVec2, open: bool) {
        let reach = half - self.cell_m / 2.0;
        for cell in span(self.cell(center - reach), self.cell(center + reach)) {
            if let Some(index) = self.index(cell) {
                self.open[index] = open;
            }
        }
    }

    /// `at` itself if that is open, or else the middle of an open cell in the nearest ring that has one.
    pub(crate) fn nearest_open(&self, at: DVec2) -> Option<DVec2> {
        if self.is_open(at) {
            return Some(at);
        }
        let start = self.cell(at).clamp(IVec2::ZERO, self.cells - 1);
        (0..self.cells.max_element()).find_map(|radius| {
            (ring(start, radius).filter(|cell| self.open_index(*cell).is_some()))
                .map(|cell| self.middle(cell))
                .min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)))
        })
    }

    /// Whether every cell that a straight line passes through is open.
    pub(crate) fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let (mut cell, last, along) = (self.cell(from), self.cell(to), to - from);
        let step = along.signum();
        // The parts of the line at which it next crosses a side of each kind.
        let side = self.middle(cell) + step * (self.cell_m / 2.0);
        let mut next = ((side - from) / along).abs();
        while self.open_index(cell).is_some() {
            if cell == last {
                return true;
            }
            let axis = usize::from(cell.x == last.x || (cell.y != last.y && next.y < next.x));
            cell[axis] += step[axis] as i32;
            next[axis] += self.cell_m / along[axis].abs();
        }
        false
    }

    /// Where a step of less than a cell ends, sliding along whatever is closed. One that starts in
    /// a closed cell goes where it likes, so that nothing is trapped by a door.
    pub(crate) fn slide(&self, from: DVec2, to: DVec2) -> DVec2 {
        if self.cell(from) == self.cell(to) || !self.is_open(from) {
            return to;
        }
        let try_step = |from, to| if self.is_open(to) { to } else { from };
        let across = try_step(from, from.with_x(to.x));
        try_step(across, across.with_y(to.y))
    }

    fn cell(&self, at: DVec2) -> IVec2 {
        // Truncation is much cheaper than `floor`, and agrees with it from one cell outside.
        ((at - self.min) / self.cell_m + 1.0).as_ivec2().max(IVec2::ZERO) - 1
    }

    fn middle(&self, cell: IVec2) -> DVec2 {
        self.min + (cell.as_dvec2() + 0.5) * self.cell_m
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.cells).all();
        inside.then(|| (cell.y * self.cells.x + cell.x) as usize)
    }

    fn open_index(&self, cell: IVec2) -> Option<usize> {
        self.index(cell).filter(|index| self.open[*index])
    }
}

/// The cells from one corner to another, row by row.
fn span(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

/// The outline of the square that reaches `radius` cells from `center`.
fn ring(center: IVec2, radius: i32) -> impl Iterator<Item = IVec2> {
    (-radius..=radius)
        .flat_map(move |along| {
            [(along, -radius), (along, radius), (-radius, along), (radius, along)]
        })
        .map(move |offset| center + IVec2::from(offset))
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    /// 20 m square, with a wall along x = 10 that stops at z = 16.
    fn walled() -> Grid {
        let mut grid = Grid::new(DVec2::ZERO, UVec2::splat(20), 1.0, |_| true);
        grid.set_open(dvec2(10.0, 8.0), dvec2(0.9, 7.9), false);
        grid
    }

    #[test]
    fn a_wall_stops_sight_and_steps_slide_along_it() {
        let grid = walled();
        assert!(!grid.is_clear(dvec2(2.0, 2.0), dvec2(18.0, 19.0)));
        assert!(grid.is_clear(dvec2(2.0, 15.0), dvec2(18.0, 19.0)));
        assert!(grid.is_clear(dvec2(3.0, 18.0), dvec2(3.0, 1.0)));
        assert!(!grid.is_open(dvec2(-0.1, 3.0)) && !grid.is_clear(DVec2::ONE, dvec2(1.0, 1e9)));
        assert_eq!(grid.slide(dvec2(8.9, 5.0), dvec2(9.1, 5.2)), dvec2(8.9, 5.2));
        assert_eq!(grid.nearest_open(dvec2(10.6, 4.4)), Some(dvec2(11.5, 4.5)));
        assert_eq!(grid.nearest_open(dvec2(-50.0, 4.4)), Some(dvec2(0.5, 4.5)));
    }

    #[test]
    fn a_flow_leads_round_a_wall_by_nearly_the_shortest_way() {
        let (mut grid, start, goal) = (walled(), dvec2(2.5, 2.5), dvec2(17.5, 2.5));
        let mut field = FlowField::new(&grid);
        field.lead_to(&grid, [goal]);
        let (mut at, mut walked_m) = (start, 0.0);
        while let Some(way) = field.direction(&grid, at).filter(|_| walked_m < 99.0) {
            (at, walked_m) = (grid.slide(at, at + way * 0.1), walked_m + 0.1);
        }
        // A taut string is 2 × √(6.5² + 13.5²) + 2 = 31.97 m long.
        assert!(at.distance(goal) < 0.8 && (31.0..35.0).contains(&walked_m), "{at}, {walked_m}");
        assert!((31.9..36.0).contains(&field.distance_m(&grid, start).unwrap()));

        grid.set_open(dvec2(10.0, 18.0), dvec2(0.9, 1.9), false);
        field.lead_to(&grid, [goal]);
        assert_eq!((field.direction(&grid, start), field.distance_m(&grid, start)), (None, None));
    }
}
