//! The linear shallow-water equations on a staggered (Arakawa C) grid.
//!
//! Levels are stored at the cells' centres, and flow velocities on the faces between them. What
//! leaves one cell enters its neighbour, so volume is conserved. The outer faces stay at zero,
//! which makes the edges reflect.

use glam::{DVec2, UVec2};

use crate::motion::water::GRAVITY;

/// The layout of a basin's arrays. They are row-major, after one row of zeros that stands for the
/// wall at the lowest z.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// The world x and z of the lowest corner.
    pub corner: DVec2,
    pub cells: UVec2,
    pub cell_m: f64,
    pub depth_m: f64,
}

/// The water's state.
#[derive(Clone, Debug)]
pub(super) struct Field {
    /// Above the rest level, with each hull counted as the water that it displaces at rest.
    pub level: Vec<f64>,
    /// The velocity through each cell's +X face, and through its +Z face.
    pub flow: [Vec<f64>; 2],
}

impl Field {
    pub(super) fn still(grid: &Grid) -> Self {
        Self { level: grid.zeros(), flow: [grid.zeros(), grid.zeros()] }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.level.copy_from_slice(&other.level);
        for (flow, other) in self.flow.iter_mut().zip(&other.flow) {
            flow.copy_from_slice(other);
        }
    }
}

impl Grid {
    pub(super) fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.row() * (self.cells.y as usize + 1)]
    }

    pub(super) fn cell_m2(&self) -> f64 {
        self.cell_m * self.cell_m
    }

    pub(super) fn size_m(&self) -> DVec2 {
        self.cells.as_dvec2() * self.cell_m
    }

    pub(super) fn index(&self, cell: UVec2) -> usize {
        (cell.y as usize + 1) * self.row() + cell.x as usize
    }

    fn row(&self) -> usize {
        self.cells.x as usize
    }

    /// The continuity equation: adds to `level` what `flow` brings in `dt`.
    pub(super) fn transport(&self, flow: &[Vec<f64>; 2], level: &mut [f64], dt: f64) {
        let row = self.row();
        let [x, z] = flow;
        let rate = self.depth_m * dt / self.cell_m;
        let across = x[row - 1..].iter().zip(&x[row..]);
        let along = z.iter().zip(&z[row..]);
        for (level, (x, z)) in level[row..].iter_mut().zip(across.zip(along)) {
            *level += rate * ((x.0 - x.1) + (z.0 - z.1));
        }
    }

    /// The momentum equation: accelerates `flow` down the slope of `head`, after keeping the
    /// fraction `kept` of it.
    pub(super) fn accelerate(&self, flow: &mut [Vec<f64>; 2], head: &[f64], kept: f64, dt: f64) {
        let row = self.row();
        let rate = GRAVITY * dt / self.cell_m;
        for (flow, step) in flow.iter_mut().zip([1, row]) {
            let heads = head[row..].iter().zip(&head[row + step..]);
            for (flow, (here, next)) in flow[row..].iter_mut().zip(heads) {
                *flow = *flow * kept + rate * (here - next);
            }
        }
        // The last face of each row is the wall.
        flow[0].iter_mut().skip(row - 1).step_by(row).for_each(|wall| *wall = 0.0);
    }

    /// The stencils of the world point `at`, as x and z.
    pub(super) fn stencils(&self, at: DVec2) -> Stencils {
        let in_cells = (at - self.corner) / self.cell_m;
        let stencil = |face: UVec2| {
            let first_node = (face.as_dvec2() + 1.0) / 2.0;
            let last = self.cells - 1 - face;
            let spot = (in_cells - first_node).max(DVec2::ZERO).min(last.as_dvec2());
            let node = spot.as_uvec2().min(last - 1);
            let far = spot - node.as_dvec2();
            let near = 1.0 - far;
            Stencil {
                index: self.index(node),
                row: self.row(),
                weights: [near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y],
                first_node: self.corner + (node.as_dvec2() + first_node) * self.cell_m,
                cell_m: self.cell_m,
            }
        };
        Stencils { cells: stencil(UVec2::ZERO), faces: [stencil(UVec2::X), stencil(UVec2::Y)] }
    }
}

/// Bilinear weights on the four nodes round a point.
///
/// Gathering and scattering use the same weights, so they are adjoint: a load does the same work
/// on the grid as at the point. The weights sum to 1 and reproduce the point's position, so the
/// load keeps its total and its moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stencil {
    index: usize,
    row: usize,
    weights: [f64; 4],
    first_node: DVec2,
    cell_m: f64,
}

impl Stencil {
    pub(super) fn nodes(&self) -> [usize; 4] {
        [0, 1, self.row, self.row + 1].map(|offset| self.index + offset)
    }

    pub(super) fn gather(&self, values: &[f64]) -> f64 {
        self.nodes().into_iter().zip(self.weights).map(|(node, weight)| values[node] * weight).sum()
    }

    pub(super) fn scatter(&self, values: &mut [f64], amount: f64) {
        for (node, weight) in self.nodes().into_iter().zip(self.weights) {
            values[node] += amount * weight;
        }
    }

    /// The part of a load that the nodes receive, and the world x and z at which it acts on them.
    pub(super) fn resultant(&self) -> (f64, DVec2) {
        let [_, x, z, both] = self.weights;
        let total = self.weights.iter().sum::<f64>();
        (total, self.first_node + DVec2::new(x + both, z + both) * (self.cell_m / total))
    }
}

/// A point's stencil on the cells, on the +X faces and on the +Z faces.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stencils {
    pub cells: Stencil,
    pub faces: [Stencil; 2],
}

impl Stencils {
    pub(super) fn flow(&self, flow: &[Vec<f64>; 2]) -> DVec2 {
        DVec2::new(self.faces[0].gather(&flow[0]), self.faces[1].gather(&flow[1]))
    }

    /// The gradient of `level`.
    pub(super) fn slope(&self, level: &[f64]) -> DVec2 {
        let rise =
            |(face, step): (&Stencil, usize)| face.gather(&level[step..]) - face.gather(level);
        DVec2::from(self.neighbours().map(rise)) / self.cells.cell_m
    }

    /// Moves a volume through the water by a short way. `moment` is the volume times that way,
    /// over a cell's area. This is the adjoint of [`slope`](Self::slope).
    pub(super) fn displace(&self, level: &mut [f64], moment: DVec2) {
        for ((face, step), moment) in self.neighbours().into_iter().zip(moment.to_array()) {
            face.scatter(level, -moment / face.cell_m);
            face.scatter(&mut level[step..], moment / face.cell_m);
        }
    }

    /// Each face's stencil, and the offset from the cell before that face to the cell after it.
    fn neighbours(&self) -> [(&Stencil, usize); 2] {
        [(&self.faces[0], 1), (&self.faces[1], self.cells.row)]
    }
}
