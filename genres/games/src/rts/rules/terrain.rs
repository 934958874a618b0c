//! The island: how high it is, and where it can be walked.

use glam::{DVec2, DVec3, FloatExt, UVec2, dvec2};
use serde::Deserialize;
use sightline_assets::ISLAND;
use sightline_camera::file;
use sightline_camera::math::smoothstep;
use sightline_sim::level::{Collider, Shape};

use crate::kit::grid::Grid;

/// The side of a cell, of heights and of the walking grid alike, on the chart.
const CELL_M: f64 = 2.0;
/// The island holds this many units. For more, it is stretched.
const ROOM_FOR: f64 = 1200.0;
/// Lower ground than this is surf.
const SHORE_M: f64 = 0.35;
const LOWLAND_M: f64 = 1.9;
const YARD_M: f64 = 3.0;

/// The signs that mirror the chart into each corner, in the order in which sides take them.
pub(crate) const CORNERS: [DVec2; 4] =
    [dvec2(-1.0, 1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, -1.0)];

/// One quarter of the island, as its file gives it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chart {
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

/// How far out `at` is in the nearest oval: 0 at its middle, and 1 at its rim.
fn reach(ovals: &[Oval], at: DVec2) -> f64 {
    ovals.iter().map(|oval| ((at - oval.at) / oval.half).length()).fold(f64::MAX, f64::min)
}

/// The images of a point of the chart in every corner. One on an axis has fewer than four.
pub(crate) fn mirrored(at: DVec2) -> impl Iterator<Item = DVec2> {
    let is_new = move |sign: &DVec2| (sign.x > 0.0 || at.x > 0.0) && (sign.y > 0.0 || at.y > 0.0);
    CORNERS.into_iter().filter(is_new).map(move |sign| at * sign)
}

pub(crate) struct Terrain {
    pub(crate) chart: Chart,
    /// Metres of the world for each metre of the chart.
    pub(crate) scale: f64,
    pub(crate) cells: UVec2,
    /// At the corners of the cells, row by row. The sea is at 0.
    heights: Vec<f64>,
    phase: DVec2,
}

impl Terrain {
    pub(crate) fn new(seed: u64, units: usize) -> Self {
        let chart: Chart =
            file::from_toml(ISLAND).unwrap_or_else(|why| panic!("the island: {why}"));
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut terrain = Self {
            scale: (units as f64 / ROOM_FOR).sqrt().max(1.0),
            cells: (2.0 * chart.sea / CELL_M).as_uvec2(),
            heights: Vec::new(),
            phase: dvec2(rng.f64(), rng.f64()) * 100.0,
            chart,
        };
        let height = |corner| terrain.relief(terrain.spot(corner) / terrain.scale);
        terrain.heights = terrain.corners().map(height).collect();
        terrain
    }

    /// The corner of the map that is greatest in x and z. The least is its negative.
    pub(crate) fn half(&self) -> DVec2 {
        self.chart.sea * self.scale
    }

    /// Smooth bumps from −1 to 1, a few units apart.
    pub(crate) fn waves(&self, at: DVec2) -> f64 {
        let at = at + self.phase;
        let waves = [(0.83, 0.51, 0.46), (-0.62, 1.21, 0.32), (1.9, -1.45, 0.22)];
        let bend = (0.7 * at.x - 0.4 * at.y).sin();
        waves.into_iter().map(|(x, z, gain)| gain * (at.x * x + at.y * z + bend).sin()).sum()
    }

    /// The height of the ground, or of the water over it, exactly as its triangles have it.
    pub(crate) fn height(&self, at: DVec2) -> f64 {
        let cells = ((at + self.half()) / self.cell_m()).clamp(DVec2::ZERO, self.cells.as_dvec2());
        let cell = cells.as_uvec2().min(self.cells - 1);
        let part = cells - cell.as_dvec2();
        let between = if part.x > part.y { UVec2::X } else { UVec2::Y };
        let [first, middle, last] = [cell, cell + between, cell + 1].map(|at| self.corner_m(at));
        (first + (middle - first) * part.max_element() + (last - middle) * part.min_element())
            .max(0.0)
    }

    pub(crate) fn ground(&self, at: DVec2) -> DVec3 {
        DVec3::new(at.x, self.height(at), at.y)
    }

    /// The corners of a cell's two triangles, which face up.
    pub(crate) fn triangles(cell: UVec2) -> [[UVec2; 3]; 2] {
        [[cell, cell + 1, cell + UVec2::X], [cell, cell + UVec2::Y, cell + 1]]
    }

    /// A corner of the ground, or of the sea's bed.
    pub(crate) fn corner(&self, corner: UVec2) -> DVec3 {
        let at = self.spot(corner);
        DVec3::new(at.x, self.corner_m(corner), at.y)
    }

    pub(crate) fn is_wooded(&self, at: DVec2) -> bool {
        reach(&self.chart.woods, self.folded(at / self.scale)) < 1.0
    }

    pub(crate) fn is_craggy(&self, at: DVec2) -> bool {
        reach(&self.chart.crags, self.folded(at / self.scale)) < 1.05
    }

    /// The standing stones.
    pub(crate) fn stones(&self) -> impl Iterator<Item = DVec2> {
        self.chart.stones.iter().copied().flat_map(mirrored).map(|at| at * self.scale)
    }

    /// Where there is room to walk, before anything is built.
    pub(crate) fn grid(&self) -> Grid {
        Grid::new(-self.half(), self.cells, self.cell_m(), |at| {
            let is_stone = self.stones().any(|stone| stone.distance(at) < self.cell_m() / 2.0);
            self.height(at) > SHORE_M && !is_stone && !self.is_wooded(at) && !self.is_craggy(at)
        })
    }

    /// The land and the water's surface, for cameras to feel.
    pub(crate) fn collider(&self) -> Collider {
        let surface = |corner| self.corner(corner).with_y(self.corner_m(corner).max(0.0)).as_vec3();
        let cells = self.corners().filter(|cell| cell.cmplt(self.cells).all());
        let indices = cells.flat_map(Self::triangles).map(|it| it.map(|at| self.index(at) as u32));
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

    fn spot(&self, corner: UVec2) -> DVec2 {
        corner.as_dvec2() * self.cell_m() - self.half()
    }

    fn index(&self, corner: UVec2) -> usize {
        (corner.y * (self.cells.x + 1) + corner.x) as usize
    }

    fn corner_m(&self, corner: UVec2) -> f64 {
        self.heights[self.index(corner)]
    }

    /// A point in the chart's metres, bent a little, in the chart's own quarter.
    fn folded(&self, at: DVec2) -> DVec2 {
        (at + 1.8 * dvec2(self.waves(at / 5.0), self.waves(at / 5.0 + 40.0))).abs()
    }

    fn relief(&self, at: DVec2) -> f64 {
        let (chart, folded) = (&self.chart, self.folded(at));
        let hill =
            |hill: &Hill| hill.height * (-(folded.distance(hill.at) / hill.radius).powi(2)).exp();
        let rolling = 1.1 * self.waves(at / 8.0 + 20.0) + 0.22 * self.waves(at / 1.7);
        let land = (LOWLAND_M + rolling + chart.hills.iter().map(hill).sum::<f64>())
            .lerp(YARD_M, smoothstep(19.0, 9.0, at.abs().distance(chart.base)));
        let crag =
            smoothstep(1.0, 0.45, reach(&chart.crags, folded)) * (4.2 + 2.0 * self.waves(at * 0.9));

        let out = (folded - chart.coast + chart.coast_corner).max(DVec2::ZERO);
        let offshore_m = out.length() - chart.coast_corner + 3.5 * self.waves(at / 9.0 - 30.0);
        (land + crag)
            .lerp(-1.8, smoothstep(1.4, 0.55, reach(&chart.lakes, folded)))
            .lerp(-3.0, smoothstep(-6.0, 10.0, offshore_m))
    }
}
