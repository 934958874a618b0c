//! Builds the pixel-art room, which needs a camera that moves by whole pixels.

use glam::{DVec3, IVec2, Vec2, ivec2, vec3};
use sightline_sim::scene::{Color, Instance, Material, Mesh, Scene, Texture, TextureSlot};

use super::terrain::{add_tile_sides, corners, has_back_wall};
use crate::platformer::rules::{BACK_M, FRONT_M, Layout, Tile, TileMaterial};

/// This must match `pixels_per_m` in the rig's `pixel_snap`.
const PIXELS_PER_M: i32 = 16;
/// The back wall's texture repeats at this size.
const MURAL_M: i32 = 16;

/// Snaps a position to the pixel grid. A sprite between pixels would shimmer against the snapped
/// camera.
pub(super) fn snap_to_pixels(at: DVec3) -> DVec3 {
    (at * f64::from(PIXELS_PER_M)).round() / f64::from(PIXELS_PER_M)
}

pub(super) fn build(scene: &mut Scene, layout: &Layout) {
    let mut blocks = Mesh::default();
    let mut mural = Mesh::default();
    for room in layout.rooms.iter().filter(|room| room.stone == TileMaterial::Mosaic) {
        for (x, y) in
            (room.left..room.right()).flat_map(|x| (0..layout.size.y).map(move |y| (x, y)))
        {
            let face = |z| corners(x, y).map(|(x, y)| vec3(x as f32, y as f32, z));
            if layout.tile(x, y) == Tile::Solid(TileMaterial::Mosaic) {
                let neighbours =
                    [(0, 1), (1, 0), (-1, 0), (0, -1)].map(|(dx, dy)| layout.tile(x + dx, y + dy));
                let is_outer = neighbours.iter().any(|tile| !tile.is_solid());
                blocks.add_polygon(
                    &face(FRONT_M),
                    Color::WHITE.scaled(if is_outer { 1.0 } else { 0.45 }),
                );
                add_tile_sides(&mut blocks, layout, x, y, Color::WHITE.scaled(0.5));
                if !layout.tile(x, y + 1).is_solid() {
                    let [.., right, left] = face(FRONT_M);
                    let lid = [left, right, right.with_z(BACK_M), left.with_z(BACK_M)];
                    blocks.add_polygon(&lid, Color::WHITE);
                }
            } else if has_back_wall(layout, room, x, y) {
                mural.add_polygon(&face(BACK_M), Color::WHITE);
            }
        }
    }
    add_textured(scene, blocks, 1, block_pixel);
    add_textured(scene, mural, MURAL_M, mural_pixel);
}

/// Adds `mesh` with a generated texture that is `side_m` square. `pixel` gives each texel, with y
/// up.
fn add_textured(scene: &mut Scene, mut mesh: Mesh, side_m: i32, pixel: fn(IVec2) -> u32) {
    let side = side_m * PIXELS_PER_M;
    let pixels = (0..side * side).map(|index| pixel(ivec2(index % side, index / side)));
    let rgba = pixels.flat_map(|rgb| ((rgb << 8) | 0xFF).to_be_bytes()).collect();
    let texture = scene.add_texture(Texture { width: side as u32, height: side as u32, rgba });
    let mut slot = TextureSlot::from(texture);
    slot.nearest = true;
    let mut material = Material::unlit(Color::WHITE);
    material.base_color_texture = Some(slot);
    for vertex in &mut mesh.vertices {
        vertex.uv = vertex.position.truncate() / side_m as f32;
    }
    let instance = Instance::new(scene.add_mesh(mesh), scene.add_material(material));
    scene.instances.push(instance);
}

/// A gold block with a lit edge, a shaded one and an inlaid jewel.
fn block_pixel(at: IVec2) -> u32 {
    let from_middle = (2 * at + 1 - PIXELS_PER_M).abs() / 2;
    match (from_middle.max_element(), from_middle.element_sum()) {
        (7, _) => 0x6A3440,
        (6, _) if at.y > at.x => 0xFFE29A,
        (6, _) => 0xB8662E,
        (_, 0..=1) => 0x7CF0D0,
        (_, 2) => 0x1E9A94,
        (_, 3) => 0xB8662E,
        _ => 0xE8A040,
    }
}

/// A moon and stars over rows of waves.
fn mural_pixel(at: IVec2) -> u32 {
    const WAVE: IVec2 = ivec2(32, 10);
    const MOON: Vec2 = Vec2::new(150.0, 186.0);
    // The nearest wave is the lowest, and hides those behind it.
    for row in 7..13 {
        let across = (at.x + row % 2 * WAVE.x / 2) % WAVE.x - WAVE.x / 2;
        match ivec2(across, (at.y - row * WAVE.y).max(0)).as_vec2().length() as i32 {
            16 => return 0x4A86B8,
            0..16 if at.y < row * WAVE.y => return 0x1E3670,
            ring @ 0..16 => return if ring % 5 == 2 { 0x2E5A96 } else { 0x1E3670 },
            _ => {}
        }
    }
    let is_checked = (at.x + at.y) % 2 == 0;
    match at.as_vec2().distance(MOON) as i32 {
        0..18 if at.as_vec2().distance(MOON + Vec2::new(9.0, 5.0)) > 15.0 => 0xFFEFC0,
        _ if (at.x * at.x * 7 + at.y * at.y * 13 + at.x * at.y * 3) % 331 == 5 => 0xB8C4F0,
        _ if at.y < 146 || (at.y < 154 && is_checked) => 0x4A2E72,
        _ if at.y < 174 || (at.y < 182 && is_checked) => 0x30245E,
        _ => 0x1C1844,
    }
}
