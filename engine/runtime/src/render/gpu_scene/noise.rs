//! Tileable value noise and Voronoi (Worley) noise.

use glam::{IVec2, Vec2};

/// Noise on a lattice that repeats every `period` cells. Periods are powers of two.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub(super) period: IVec2,
    pub(super) seed: u32,
}

/// The Voronoi cell that contains a point.
pub(super) struct VoronoiCell {
    /// A random number that belongs to the nearest site.
    pub(super) random: f32,
    /// The distance to that site.
    pub(super) to_site: f32,
    /// The distance to the cell's border. A smooth minimum rounds the corners.
    pub(super) to_border: f32,
}

impl Lattice {
    /// Three random numbers from 0 to 1 for a cell.
    pub(super) fn random(self, x: i32, y: i32) -> [f32; 3] {
        let cell = (x & (self.period.x - 1)) as u32 | ((y & (self.period.y - 1)) as u32) << 12;
        let mut hash = (cell ^ self.seed << 24 ^ 0x5BD1).wrapping_mul(0x9E37_79B1);
        hash = (hash ^ hash >> 15).wrapping_mul(0x85EB_CA6B);
        hash = (hash ^ hash >> 13).wrapping_mul(0xC2B2_AE35);
        let part = |shift: u32| (hash >> shift & 1023) as f32 / 1023.0;
        [part(22), part(12), part(2)]
    }

    /// Value noise from −1 to 1, at a point of the unit square.
    pub(super) fn value_noise(self, uv: Vec2) -> f32 {
        let (x, y, within) = self.locate(uv);
        let Vec2 { x: s, y: t } = within * within * (3.0 - 2.0 * within);
        let row = |y| self.random(x, y)[0] * (1.0 - s) + self.random(x + 1, y)[0] * s;
        (row(y) * (1.0 - t) + row(y + 1) * t) * 2.0 - 1.0
    }

    /// Fractal noise (fBm): octaves of [`value_noise`](Self::value_noise), each with twice the
    /// frequency and half the amplitude.
    pub(super) fn fbm(self, uv: Vec2, octaves: u32) -> f32 {
        let octave = |i: u32| Self { period: self.period << i, seed: self.seed + i };
        // The offset keeps the octaves' lattices from lining up.
        (0..octaves).map(|i| octave(i).value_noise(uv + 0.137 * i as f32) / (2 << i) as f32).sum()
    }

    /// The Voronoi cell of a point of the unit square. Distances are in lattice cells.
    pub(super) fn voronoi(self, uv: Vec2) -> VoronoiCell {
        let (x, y, within) = self.locate(uv);
        let mut sites = [(Vec2::ZERO, 0.0); 9];
        let mut nearest = (Vec2::MAX, 0.0);
        for (i, site) in (0..).zip(&mut sites) {
            let dx = i % 3 - 1;
            let dy = i / 3 - 1;
            let [a, b, random] = self.random(x + dx, y + dy);
            *site = (
                Vec2::new(dx as f32 + 0.15 + 0.7 * a, dy as f32 + 0.15 + 0.7 * b) - within,
                random,
            );
            if site.0.length_squared() < nearest.0.length_squared() {
                nearest = *site;
            }
        }
        let mut to_border = 1.0_f32;
        for (site, _) in sites.into_iter().filter(|site| site.0 != nearest.0) {
            let next = site.midpoint(nearest.0).dot((site - nearest.0).normalize());
            let rounding = (0.1 - (next - to_border).abs()).max(0.0);
            to_border = to_border.min(next) - rounding * rounding * 2.5;
        }
        VoronoiCell { random: nearest.1, to_site: nearest.0.length(), to_border }
    }

    fn locate(self, uv: Vec2) -> (i32, i32, Vec2) {
        // Add one period, so that truncation equals `floor` for slightly negative coordinates too.
        let at = (uv + 1.0) * self.period.as_vec2();
        let cell = at.as_ivec2();
        (cell.x, cell.y, at - cell.as_vec2())
    }
}
