//! The generated surface patterns and the clouds, baked into textures that tile.
//!
//! One filtered read of a baked texture gives bevels, grain and correct mipmaps for less than the
//! noise would cost in a shader.

use glam::{IVec2, Vec2};
use sightline_sim::scene::{Pattern, Texture};

use super::noise::Lattice;

/// How many stones, courses or boards a texture spans.
pub(super) const CELLS: i32 = 8;
const SIDE: usize = 512;

/// One point of a relief.
struct Point {
    /// Multiplies the base colour; 0 to 2.
    brightness: f32,
    /// In cells.
    height: f32,
    /// How much of the accent colour shows; 0 to 1.
    accent: f32,
}

pub(super) fn pattern(pattern: Pattern) -> Texture {
    bake(match pattern {
        Pattern::Flagstones => flagstones,
        Pattern::Masonry => masonry,
        Pattern::Grass => grass,
        Pattern::Planks => planks,
        Pattern::Tiles => tiles,
        _ => rock,
    })
}

/// Thickness takes the place of brightness.
pub(super) fn clouds() -> Texture {
    bake(|uv| {
        let billow = |period, seed| 0.45 - lattice(period, period, seed).cell(uv).to_site.powi(2);
        let bulk = lattice(8, 8, 40).layered(uv, 2) * 0.62 + billow(16, 44) * 0.2;
        let thickness = bulk + lattice(32, 32, 46).layered(uv, 3) * 0.17;
        Point {
            brightness: 0.85 + thickness * 2.4,
            height: bulk * 0.36 + thickness * 0.16,
            accent: 0.0,
        }
    })
}

/// Red is half the brightness, green and blue are the slopes along u and v, and alpha the accent.
fn bake(relief: fn(Vec2) -> Point) -> Texture {
    let uv = |i: usize| Vec2::new((i % SIDE) as f32 + 0.5, (i / SIDE) as f32 + 0.5) / SIDE as f32;
    let points: Vec<_> = (0..SIDE * SIDE).map(|i| relief(uv(i))).collect();
    let height = |x: usize, y: usize| points[y % SIDE * SIDE + x % SIDE].height;
    let slope = |rise: f32| 0.5 + 0.5 * rise * SIDE as f32 / (2 * CELLS) as f32;
    let mut rgba = Vec::with_capacity(points.len() * 4);
    for (i, point) in points.iter().enumerate() {
        let (x, y) = (i % SIDE + SIDE, i / SIDE + SIDE);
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

fn ease(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A dressed stone with a chipped, bevelled edge, `inside` cells from the middle of its joint.
fn stone(uv: Vec2, inside: f32, joint: f32, random: f32) -> Point {
    let mottle = lattice(16, 16, 1).layered(uv + random, 3);
    let inside = inside + lattice(32, 32, 5).smooth(uv) * joint * 0.4;
    let bevel = ease(0.0, joint * 3.2, inside);
    Point {
        brightness: 0.9 + random * 0.26 + mottle * 0.11 - (1.0 - ease(0.0, 0.22, inside)) * 0.07,
        height: bevel * joint * 1.25 + mottle * 0.022,
        accent: 1.0 - ease(joint * 0.45, joint * 1.35, inside),
    }
}

/// In rows of blocks `length` cells long, each row slid along at random: the distance to the nearest
/// joint, and a random number of the block's.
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

fn flagstones(uv: Vec2) -> Point {
    let cell = lattice(CELLS, CELLS, 12).cell(uv);
    stone(uv, cell.to_border, 0.024, cell.random)
}

fn masonry(uv: Vec2) -> Point {
    let (inside, random) = course(uv, 2);
    stone(uv, inside, 0.036, random)
}

fn tiles(uv: Vec2) -> Point {
    let at = uv * CELLS as f32;
    let inside = 0.5 - (at.fract() - 0.5).abs().max_element();
    let parity = (at.as_ivec2().element_sum() % 2) as f32;
    let (height, accent) = (ease(0.0, 0.04, inside) * 0.012, 1.0 - ease(0.008, 0.024, inside));
    Point { brightness: 0.86 + parity * 0.26, height, accent }
}

fn planks(uv: Vec2) -> Point {
    let (inside, random) = course(uv, CELLS);
    let grain = lattice(4, 64, 20).layered(uv + random, 2);
    Point {
        brightness: 0.88 + random * 0.26 + grain * 0.2,
        height: ease(0.0, 0.09, inside) * 0.03 + grain * 0.008,
        accent: 1.0 - ease(0.015, 0.05, inside),
    }
}

fn grass(uv: Vec2) -> Point {
    let patches = lattice(4, 4, 24).layered(uv, 4);
    let (clumps, blades) = (lattice(16, 16, 28).layered(uv, 3), lattice(128, 128, 31).smooth(uv));
    // Blades fray the edge of each clump, as a dry brush would.
    let clump = ease(-0.08, 0.08, clumps + blades * 0.14);
    Point {
        brightness: 0.93 + clump * 0.11 + clumps * 0.1 + blades * 0.045,
        height: clumps * 0.02 + blades * 0.003,
        accent: ease(-0.15, 0.45, patches + blades * 0.08) * 0.7,
    }
}

fn rock(uv: Vec2) -> Point {
    let (lumps, grit) = (lattice(8, 8, 34).layered(uv, 5), lattice(256, 256, 33).smooth(uv));
    // One site in five grows a pebble, each of its own size.
    let site = lattice(64, 64, 39).cell(uv);
    let radius = (site.random - 0.8).max(0.0) * 2.2;
    let pebble = ease(0.0, 0.16, radius - site.to_site);
    Point {
        brightness: 0.98 + lumps * 0.12 + grit * 0.04 + pebble * 0.14,
        height: lumps * 0.035 + grit * 0.0012 + pebble * 0.012,
        accent: ease(0.02, 0.2, lattice(4, 4, 38).layered(uv, 5) + grit * 0.05) * 0.4,
    }
}
