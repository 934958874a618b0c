//! A navigation grid of open and blocked cells. A ground position is (x, z).
//!
//! Units are treated as points, so block the cells within a unit's radius of a wall.

mod flow;

use glam::{DVec2, IVec2, UVec2};

pub(crate) use flow::FlowField;

/// Open and blocked cells. Everything outside the grid is blocked.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    min: DVec2,
    cells: IVec2,
    cell_m: f64,
    open: Vec<bool>,
}

impl Grid {
    /// A grid whose minimum corner is `min`. `is_open` is called with the centre of each cell.
    pub(crate) fn new(
        min: DVec2,
        cells: UVec2,
        cell_m: f64,
        is_open: impl Fn(DVec2) -> bool,
    ) -> Self {
        let mut grid = Self { min, cells: cells.as_ivec2(), cell_m, open: Vec::new() };
        let all = span(IVec2::ZERO, grid.cells - 1);
        grid.open = all.map(|cell| is_open(grid.cell_center(cell))).collect();
        grid
    }

    pub(crate) fn is_open(&self, at: DVec2) -> bool {
        self.open_index(self.cell(at)).is_some()
    }

    /// Opens or blocks every cell whose centre is in a rectangle.
    pub(crate) fn set_open(&mut self, center: DVec2, half: DVec2, open: bool) {
        let reach = half - self.cell_m / 2.0;
        for cell in span(self.cell(center - reach), self.cell(center + reach)) {
            if let Some(index) = self.index(cell) {
                self.open[index] = open;
            }
        }
    }

    /// `at` if it is open, or else the centre of the nearest open cell, found by searching square
    /// rings outwards.
    pub(crate) fn nearest_open(&self, at: DVec2) -> Option<DVec2> {
        if self.is_open(at) {
            return Some(at);
        }
        let start = self.cell(at).clamp(IVec2::ZERO, self.cells - 1);
        (0..self.cells.max_element()).find_map(|radius| {
            (ring(start, radius).filter(|cell| self.open_index(*cell).is_some()))
                .map(|cell| self.cell_center(cell))
                .min_by(|a, b| a.distance_squared(at).total_cmp(&b.distance_squared(at)))
        })
    }

    /// Whether every cell on a straight line is open. It walks the cells by DDA (Amanatides and
    /// Woo).
    pub(crate) fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        let mut cell = self.cell(from);
        let last = self.cell(to);
        let along = to - from;
        let step = along.signum();
        // For each axis, the fraction of the line at which it next crosses a cell boundary.
        let side = self.cell_center(cell) + step * (self.cell_m / 2.0);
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

    /// Collide and slide, for a step shorter than a cell. A step that starts in a blocked cell is
    /// not restricted, so that a closing door cannot trap a unit.
    pub(crate) fn slide(&self, from: DVec2, to: DVec2) -> DVec2 {
        if self.cell(from) == self.cell(to) || !self.is_open(from) {
            return to;
        }
        let try_step = |from, to| if self.is_open(to) { to } else { from };
        let across = try_step(from, from.with_x(to.x));
        try_step(across, across.with_y(to.y))
    }

    fn cell(&self, at: DVec2) -> IVec2 {
        // Truncation is much faster than `floor`. Adding 1 makes them agree down to one cell
        // outside.
        ((at - self.min) / self.cell_m + 1.0).as_ivec2().max(IVec2::ZERO) - 1
    }

    fn cell_center(&self, cell: IVec2) -> DVec2 {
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

/// The outline of the square that extends `radius` cells from `center`.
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
    fn a_wall_blocks_line_of_sight_and_steps_slide_along_it() {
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
    fn a_flow_field_goes_round_a_wall_by_nearly_the_shortest_path() {
        let mut grid = walled();
        let start = dvec2(2.5, 2.5);
        let goal = dvec2(17.5, 2.5);
        let mut field = FlowField::new(&grid);
        field.compute(&grid, [goal]);
        let mut at = start;
        let mut walked_m = 0.0;
        while let Some(direction) = field.direction(&grid, at).filter(|_| walked_m < 99.0) {
            at = grid.slide(at, at + direction * 0.1);
            walked_m += 0.1;
        }
        // The shortest path is 2 × √(6.5² + 13.5²) + 2 = 31.97 m long.
        assert!(at.distance(goal) < 0.8 && (31.0..35.0).contains(&walked_m), "{at}, {walked_m}");
        assert!((31.9..36.0).contains(&field.distance_m(&grid, start).unwrap()));

        grid.set_open(dvec2(10.0, 18.0), dvec2(0.9, 1.9), false);
        field.compute(&grid, [goal]);
        assert_eq!((field.direction(&grid, start), field.distance_m(&grid, start)), (None, None));
    }
}
