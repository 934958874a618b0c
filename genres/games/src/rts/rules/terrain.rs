//! The island's heightfield, and where it is walkable.

use glam::{DVec2, DVec3, FloatExt, UVec2, dvec2};
use serde::Deserialize;
use sightline_assets::ISLAND;
use sightline_camera::file;
use sightline_camera::math::smoothstep;
use sightline_sim::level::{Collider, Shape};

use crate::kit::grid::Grid;

/// The cell size of both the heightfield and the navigation grid, before scaling.
const CELL_M: f64 = 2.0;
/// The number of units that fit on the unscaled island. For more, it is scaled up.
const UNSCALED_CAPACITY: f64 = 1200.0;
/// Ground lower than this is not walkable.
const SHORE_M: f64 = 0.35;
const LOWLAND_M: f64 = 1.9;
const YARD_M: f64 = 3.0;

/// The signs that mirror the layout into each corner, in the order that sides take them.
pub(crate) const CORNERS: [DVec2; 4] =
    [dvec2(-1.0, 1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, -1.0)];

/// One quarter of the island, as read from its file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layout {
    pub(crate) coast: DVec2,
    pub(crate) coast_corner: f64,
    sea: DVec2,
    pub(crate) base: DVec2,
    pub(crate) towers: [DVec2; 2],
    pub(crate) rally: DVec2,
    pub(crate) wells: Vec<DVec2>,
    hills: Vec<Hill>,
    pub(crate) lakes: Vec<Oval>,
    pub(crate) crags: Vec<Oval>,
    pub(crate) woods: Vec<Oval>,
    stones: Vec<DVec2>,
    pub(crate) tracks: Vec<Vec<DVec2>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hill {
    at: DVec2,
    radius: f64,
    height: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Oval {
    pub(crate) at: DVec2,
    pub(crate) half: DVec2,
}

/// The normalised distance to the nearest oval: 0 at its centre, and 1 at its rim.
fn oval_distance(ovals: &[Oval], position: DVec2) -> f64 {
    ovals.iter().map(|oval| ((position - oval.at) / oval.half).length()).fold(f64::MAX, f64::min)
}

/// A layout point mirrored into every corner. A point on an axis has fewer than four images.
pub(crate) fn mirrored(position: DVec2) -> impl Iterator<Item = DVec2> {
    let is_new = move |sign: &DVec2| {
        (sign.x > 0.0 || position.x > 0.0) && (sign.y > 0.0 || position.y > 0.0)
    };
    CORNERS.into_iter().filter(is_new).map(move |sign| position * sign)
}

pub(crate) struct Terrain {
    pub(crate) layout: Layout,
    /// World metres per layout metre.
    pub(crate) scale: f64,
    pub(crate) cells: UVec2,
    /// The heights at the cells' corners, row by row. Sea level is 0.
    heights: Vec<f64>,
    phase: DVec2,
}

impl Terrain {
    pub(crate) fn new(seed: u64, units: usize) -> Self {
        let layout: Layout =
            file::from_toml(ISLAND).unwrap_or_else(|why| panic!("the island: {why}"));
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut terrain = Self {
            scale: (units as f64 / UNSCALED_CAPACITY).sqrt().max(1.0),
            cells: (2.0 * layout.sea / CELL_M).as_uvec2(),
            heights: Vec::new(),
            phase: dvec2(rng.f64(), rng.f64()) * 100.0,
            layout,
        };
        let height = |corner| terrain.generate_height(terrain.corner_xz(corner) / terrain.scale);
        terrain.heights = terrain.corners().map(height).collect();
        terrain
    }

    /// The map's half extent in x and z. The map is centred on the origin.
    pub(crate) fn half(&self) -> DVec2 {
        self.layout.sea * self.scale
    }

    /// Smooth noise from −1 to 1, with features a few units apart.
    pub(crate) fn noise(&self, position: DVec2) -> f64 {
        let position = position + self.phase;
        let octaves = [(0.83, 0.51, 0.46), (-0.62, 1.21, 0.32), (1.9, -1.45, 0.22)];
        let warp = (0.7 * position.x - 0.4 * position.y).sin();
        octaves
            .into_iter()
            .map(|(x, z, gain)| gain * (position.x * x + position.y * z + warp).sin())
            .sum()
    }

    /// The height of the ground, or of the water above it. It matches the mesh's triangles exactly.
    pub(crate) fn height(&self, position: DVec2) -> f64 {
        let cells =
            ((position + self.half()) / self.cell_m()).clamp(DVec2::ZERO, self.cells.as_dvec2());
        let cell = cells.as_uvec2().min(self.cells - 1);
        let fraction = cells - cell.as_dvec2();
        let between = if fraction.x > fraction.y { UVec2::X } else { UVec2::Y };
        let [first, center, last] =
            [cell, cell + between, cell + 1].map(|position| self.corner_height_m(position));
        (first
            + (center - first) * fraction.max_element()
            + (last - center) * fraction.min_element())
        .max(0.0)
    }

    pub(crate) fn ground(&self, position: DVec2) -> DVec3 {
        DVec3::new(position.x, self.height(position), position.y)
    }

    /// The corners of a cell's two triangles, which face up.
    pub(crate) fn triangles(cell: UVec2) -> [[UVec2; 3]; 2] {
        [[cell, cell + 1, cell + UVec2::X], [cell, cell + UVec2::Y, cell + 1]]
    }

    /// A vertex of the ground or the sea bed.
    pub(crate) fn corner(&self, corner: UVec2) -> DVec3 {
        let position = self.corner_xz(corner);
        DVec3::new(position.x, self.corner_height_m(corner), position.y)
    }

    pub(crate) fn is_wooded(&self, position: DVec2) -> bool {
        oval_distance(&self.layout.woods, self.warp_and_mirror(position / self.scale)) < 1.0
    }

    pub(crate) fn is_craggy(&self, position: DVec2) -> bool {
        oval_distance(&self.layout.crags, self.warp_and_mirror(position / self.scale)) < 1.05
    }

    /// The standing stones.
    pub(crate) fn stones(&self) -> impl Iterator<Item = DVec2> {
        self.layout.stones.iter().copied().flat_map(mirrored).map(|position| position * self.scale)
    }

    /// The navigation grid, before any buildings are placed.
    pub(crate) fn grid(&self) -> Grid {
        Grid::new(-self.half(), self.cells, self.cell_m(), |position| {
            let is_stone =
                self.stones().any(|stone| stone.distance(position) < self.cell_m() / 2.0);
            self.height(position) > SHORE_M
                && !is_stone
                && !self.is_wooded(position)
                && !self.is_craggy(position)
        })
    }

    /// A collider for the land and the water's surface, for camera queries.
    pub(crate) fn collider(&self) -> Collider {
        let surface =
            |corner| self.corner(corner).with_y(self.corner_height_m(corner).max(0.0)).as_vec3();
        let cells = self.corners().filter(|cell| cell.cmplt(self.cells).all());
        let indices = cells
            .flat_map(Self::triangles)
            .map(|it| it.map(|position| self.index(position) as u32));
        let vertices = self.corners().map(surface).collect();
        Collider::new(Shape::Triangles { vertices, indices: indices.collect() }, DVec3::ZERO)
    }

    fn corners(&self) -> impl Iterator<Item = UVec2> + use<> {
        let last = self.cells;
        (0..=last.y).flat_map(move |y| (0..=last.x).map(move |x| UVec2::new(x, y)))
    }

    fn cell_m(&self) -> f64 {
        CELL_M * self.scale
    }

    fn corner_xz(&self, corner: UVec2) -> DVec2 {
        corner.as_dvec2() * self.cell_m() - self.half()
    }

    fn index(&self, corner: UVec2) -> usize {
        (corner.y * (self.cells.x + 1) + corner.x) as usize
    }

    fn corner_height_m(&self, corner: UVec2) -> f64 {
        self.heights[self.index(corner)]
    }

    /// Domain-warps a point in layout metres, and mirrors it into the layout's quarter.
    fn warp_and_mirror(&self, position: DVec2) -> DVec2 {
        (position + 1.8 * dvec2(self.noise(position / 5.0), self.noise(position / 5.0 + 40.0)))
            .abs()
    }

    fn generate_height(&self, position: DVec2) -> f64 {
        let layout = &self.layout;
        let warped = self.warp_and_mirror(position);
        let hill =
            |hill: &Hill| hill.height * (-(warped.distance(hill.at) / hill.radius).powi(2)).exp();
        let rolling = 1.1 * self.noise(position / 8.0 + 20.0) + 0.22 * self.noise(position / 1.7);
        let land = (LOWLAND_M + rolling + layout.hills.iter().map(hill).sum::<f64>())
            .lerp(YARD_M, smoothstep(19.0, 9.0, position.abs().distance(layout.base)));
        let crag = smoothstep(1.0, 0.45, oval_distance(&layout.crags, warped))
            * (4.2 + 2.0 * self.noise(position * 0.9));

        let out = (warped - layout.coast + layout.coast_corner).max(DVec2::ZERO);
        let offshore_m =
            out.length() - layout.coast_corner + 3.5 * self.noise(position / 9.0 - 30.0);
        (land + crag)
            .lerp(-1.8, smoothstep(1.4, 0.55, oval_distance(&layout.lakes, warped)))
            .lerp(-3.0, smoothstep(-6.0, 10.0, offshore_m))
    }
}
