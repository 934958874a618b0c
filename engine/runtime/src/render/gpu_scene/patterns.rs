//! Procedural surface patterns and the sky's clouds, baked into tileable textures.
//!
//! One sample of a baked texture gives bevels, grain and correct mipmaps, and costs less than
//! evaluating the noise in a shader.

use glam::{IVec2, Vec2};
use sightline_sim::scene::{Pattern, Texture};

use super::noise::Lattice;

/// How many stones, courses or boards a texture spans.
pub(super) const CELLS: i32 = 8;
const SIDE: usize = 512;

/// One texel of a pattern.
struct Texel {
    /// Multiplies the base colour; 0 to 2.
    brightness: f32,
    /// In cells.
    height: f32,
    /// How much of the accent colour shows; 0 to 1.
    accent: f32,
}

pub(super) fn bake_pattern(pattern: Pattern) -> Texture {
    bake(match pattern {
        Pattern::Flagstones => flagstones,
        Pattern::Masonry => masonry,
        Pattern::Grass => grass,
        Pattern::Planks => planks,
        Pattern::Tiles => tiles,
        _ => rock,
    })
}

/// The cloud texture. Its brightness channel holds cloud thickness.
pub(super) fn bake_clouds() -> Texture {
    bake(|uv| {
        let billow =
            |period, seed| 0.45 - lattice(period, period, seed).voronoi(uv).to_site.powi(2);
        let bulk = lattice(8, 8, 40).fbm(uv, 2) * 0.62 + billow(16, 44) * 0.2;
        let thickness = bulk + lattice(32, 32, 46).fbm(uv, 3) * 0.17;
        Texel {
            brightness: 0.85 + thickness * 2.4,
            height: bulk * 0.36 + thickness * 0.16,
            accent: 0.0,
        }
    })
}

/// Red is half the brightness, green and blue are the slopes along u and v, and alpha the accent.
fn bake(texel_at: fn(Vec2) -> Texel) -> Texture {
    let uv = |i: usize| Vec2::new((i % SIDE) as f32 + 0.5, (i / SIDE) as f32 + 0.5) / SIDE as f32;
    let points: Vec<_> = (0..SIDE * SIDE).map(|i| texel_at(uv(i))).collect();
    let height = |x: usize, y: usize| points[y % SIDE * SIDE + x % SIDE].height;
    let slope = |rise: f32| 0.5 + 0.5 * rise * SIDE as f32 / (2 * CELLS) as f32;
    let mut rgba = Vec::with_capacity(points.len() * 4);
    for (i, point) in points.iter().enumerate() {
        let x = i % SIDE + SIDE;
        let y = i / SIDE + SIDE;
        let along_u = slope(height(x + 1, y) - height(x - 1, y));
        let along_v = slope(height(x, y + 1) - height(x, y - 1));
        for value in [point.brightness / 2.0, along_u, along_v, point.accent] {
            rgba.push((value * 255.0 + 0.5) as u8);
        }
    }
    Texture { width: SIDE as u32, height: SIDE as u32, rgba }
}

fn lattice(across: i32, down: i32, seed: u32) -> Lattice {
    Lattice { period: IVec2::new(across, down), seed }
}

fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A cut stone with a chipped, bevelled edge. `inside` is the distance from the middle of the
/// joint, in cells.
fn stone(uv: Vec2, inside: f32, joint: f32, random: f32) -> Texel {
    let mottle = lattice(16, 16, 1).fbm(uv + random, 3);
    let inside = inside + lattice(32, 32, 5).value_noise(uv) * joint * 0.4;
    let bevel = smoothstep(0.0, joint * 3.2, inside);
    Texel {
        brightness: 0.9 + random * 0.26 + mottle * 0.11
            - (1.0 - smoothstep(0.0, 0.22, inside)) * 0.07,
        height: bevel * joint * 1.25 + mottle * 0.022,
        accent: 1.0 - smoothstep(joint * 0.45, joint * 1.35, inside),
    }
}

/// A running bond: rows of blocks `length` cells long, each row with a random offset. Returns the
/// distance to the nearest joint, and a random number for the block.
fn course(uv: Vec2, length: i32) -> (f32, f32) {
    let blocks = lattice(CELLS / length, CELLS, 9);
    let row = (uv.y * CELLS as f32) as i32;
    let along = uv.x * (CELLS / length) as f32 + row as f32 * 0.5 + blocks.random(0, row)[1] * 0.3;
    let joint = |index: i32| index as f32 + (blocks.random(index, row)[2] - 0.5) * 0.36;
    let nearest = along.round() as i32;
    let block = if along < joint(nearest) { nearest - 1 } else { nearest };
    let across = (along - joint(nearest)).abs() * length as f32;
    let down = 0.5 - ((uv.y * CELLS as f32).fract() - 0.5).abs();
    let rounding = (0.14 - (across - down).abs()).max(0.0);
    (across.min(down) - rounding * rounding * 1.8, blocks.random(block, row)[0])
}

fn flagstones(uv: Vec2) -> Texel {
    let cell = lattice(CELLS, CELLS, 12).voronoi(uv);
    stone(uv, cell.to_border, 0.024, cell.random)
}

fn masonry(uv: Vec2) -> Texel {
    let (inside, random) = course(uv, 2);
    stone(uv, inside, 0.036, random)
}

fn tiles(uv: Vec2) -> Texel {
    let at = uv * CELLS as f32;
    let inside = 0.5 - (at.fract() - 0.5).abs().max_element();
    let parity = (at.as_ivec2().element_sum() % 2) as f32;
    let height = smoothstep(0.0, 0.04, inside) * 0.012;
    let accent = 1.0 - smoothstep(0.008, 0.024, inside);
    Texel { brightness: 0.86 + parity * 0.26, height, accent }
}

fn planks(uv: Vec2) -> Texel {
    let (inside, random) = course(uv, CELLS);
    let grain = lattice(4, 64, 20).fbm(uv + random, 2);
    Texel {
        brightness: 0.88 + random * 0.26 + grain * 0.2,
        height: smoothstep(0.0, 0.09, inside) * 0.03 + grain * 0.008,
        accent: 1.0 - smoothstep(0.015, 0.05, inside),
    }
}

fn grass(uv: Vec2) -> Texel {
    let draws = lattice(4, 4, 24).fbm(uv, 4);
    let clumps = lattice(16, 16, 28).fbm(uv, 3);
    let blades = lattice(128, 128, 31).value_noise(uv);
    // High-frequency noise roughens the edge of each clump.
    let clump = smoothstep(-0.08, 0.08, clumps + blades * 0.14);
    Texel {
        brightness: 0.93 + clump * 0.11 + clumps * 0.1 + blades * 0.045,
        height: clumps * 0.02 + blades * 0.003,
        accent: smoothstep(-0.15, 0.45, draws + blades * 0.08) * 0.7,
    }
}

fn rock(uv: Vec2) -> Texel {
    let lumps = lattice(8, 8, 34).fbm(uv, 5);
    let grit = lattice(256, 256, 33).value_noise(uv);
    // One Voronoi site in five has a pebble, of a random size.
    let site = lattice(64, 64, 39).voronoi(uv);
    let radius = (site.random - 0.8).max(0.0) * 2.2;
    let pebble = smoothstep(0.0, 0.16, radius - site.to_site);
    Texel {
        brightness: 0.98 + lumps * 0.12 + grit * 0.04 + pebble * 0.14,
        height: lumps * 0.035 + grit * 0.0012 + pebble * 0.012,
        accent: smoothstep(0.02, 0.2, lattice(4, 4, 38).fbm(uv, 5) + grit * 0.05) * 0.4,
    }
}
