//! Builds a few meshes for each room from its tiles: cliffs, brickwork and boardwalks.

use fastrand::Rng;
use glam::{Affine3A, DVec3, Vec3, vec3};
use sightline_sim::scene::{Color, Instance, Material, Mesh, Pattern, Scene};

use super::greenery::{GRASS, Greenery};
use crate::platformer::rules::{BACK_M, FRONT_M, Layout, Room, Tile, TileMaterial};

/// The colours of the cliffs' rock layers, repeating from the sea bed up.
const ROCK_LAYERS: [u32; 6] = [0x8A5078, 0xB8626E, 0xD9836C, 0xC86F6C, 0xE39A74, 0xA85C74];
const BRICK: Color = Color::hex(0xE2CDB8);
const TRIM: Color = Color::hex(0x3A7F8C);
const WOOD: Color = Color::hex(0xD9A566);
/// Back walls are tinted darker, so that they are not mistaken for platforms.
const RECESS: Color = Color::rgb(0.36, 0.33, 0.46);
/// How far a cliff's face bulges toward the camera, away from its edges.
const BULGE_M: f32 = 0.65;
/// A brick back wall repeats its window at this spacing, in tiles.
const WINDOW_SPACING_X: i32 = 7;
const WINDOW_SPACING_Y: i32 = 5;

/// One room's meshes.
#[derive(Default)]
struct RoomMeshes {
    rock: Mesh,
    brick: Mesh,
}

pub(super) fn build(scene: &mut Scene, layout: &Layout, greenery: &Greenery) {
    let plain = scene.add_material(Material::matte(Color::WHITE));
    let bricks = scene.add_material(Material::matte(BRICK).patterned(Pattern::Masonry, 0.5));
    let mut rng = Rng::with_seed(0);
    for room in &layout.rooms {
        let mut meshes = RoomMeshes::default();
        for y in 0..layout.size.y {
            for x in room.left..room.right() {
                meshes.add_tile(layout, room, x, y);
            }
            meshes.add_ledges(layout, room, y, &mut rng);
            meshes.add_planks(layout, room, y);
            for x in
                (room.left..room.right()).filter(|x| is_ledge(layout, *x, y, TileMaterial::Rock))
            {
                greenery.scatter_plants(
                    scene,
                    DVec3::new(f64::from(x) + 0.5, f64::from(y + 1), 0.0),
                    &mut rng,
                );
            }
        }
        for (mesh, material) in [(meshes.rock, plain), (meshes.brick, bricks)] {
            if !mesh.indices.is_empty() {
                let mesh = scene.add_mesh(mesh);
                scene.instances.push(Instance::new(mesh, material));
            }
        }
    }
}

fn is_ledge(layout: &Layout, x: i32, y: i32, stone: TileMaterial) -> bool {
    layout.tile(x, y) == Tile::Solid(stone) && !layout.tile(x, y + 1).is_solid()
}

/// Whether a room's back wall is visible at a tile.
pub(super) fn has_back_wall(layout: &Layout, room: &Room, x: i32, y: i32) -> bool {
    let covers = |[from, to, top]: [i32; 3]| (from..to).contains(&(x - room.left)) && y < top;
    room.wall.is_some_and(covers) && !layout.tile(x, y).is_solid()
}

/// A tile's corners, anticlockwise from its bottom left.
pub(super) fn corners(x: i32, y: i32) -> [(i32, i32); 4] {
    [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
}

/// A repeatable random vector for a grid corner, with components from −1 to 1.
fn corner_noise(x: i32, y: i32) -> Vec3 {
    let mut rng = Rng::with_seed((x * 977 + y * 131_071) as u64);
    vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

fn rock_layer_color(at: Vec3) -> Color {
    let band = (at.y + 0.9 * (0.21 * at.x).sin() + 0.4 * (0.83 * at.x).sin()) / 1.5;
    Color::hex(ROCK_LAYERS[band.max(0.0) as usize % ROCK_LAYERS.len()])
}

impl RoomMeshes {
    fn add_tile(&mut self, layout: &Layout, room: &Room, x: i32, y: i32) {
        let flat = |z: f32| corners(x, y).map(|(x, y)| vec3(x as f32, y as f32, z));
        let rough = |z: f32, is_inner: &dyn Fn(i32, i32) -> bool| {
            corners(x, y).map(|(x, y)| {
                let around = corners(x - 1, y - 1).into_iter().all(|(x, y)| is_inner(x, y));
                let bulge = (corner_noise(x, y) * vec3(0.5, 0.45, 0.5) + Vec3::Z * 0.5) * BULGE_M;
                vec3(x as f32, y as f32, z) + if around { bulge } else { Vec3::ZERO }
            })
        };
        match layout.tile(x, y) {
            Tile::Solid(TileMaterial::Rock) => {
                let is_rock = |x, y| layout.tile(x, y) == Tile::Solid(TileMaterial::Rock);
                self.add_facets(rough(FRONT_M, &is_rock), Color::WHITE);
                add_tile_sides(&mut self.rock, layout, x, y, rock_layer_color(flat(0.0)[0]));
            }
            Tile::Solid(TileMaterial::Brick) => {
                self.brick.add_polygon(&flat(FRONT_M), Color::WHITE);
                add_tile_sides(&mut self.brick, layout, x, y, Color::WHITE);
            }
            _ if !has_back_wall(layout, room, x, y) => {}
            _ if room.stone == TileMaterial::Rock => {
                self.add_facets(rough(BACK_M, &|x, y| has_back_wall(layout, room, x, y)), RECESS);
            }
            _ if room.stone == TileMaterial::Brick => {
                self.add_windowed_wall(flat(BACK_M), x - room.left, y)
            }
            _ => {}
        }
    }

    fn add_facets(&mut self, [a, b, c, d]: [Vec3; 4], tint: Color) {
        let halves =
            if a.z + c.z > b.z + d.z { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] };
        for half in halves {
            self.rock.add_polygon(&half, rock_layer_color(half.iter().sum::<Vec3>() / 3.0) * tint);
        }
    }

    /// One tile of a wall that has pointed windows, three tiles wide and high.
    fn add_windowed_wall(&mut self, [a, b, c, d]: [Vec3; 4], x: i32, y: i32) {
        match (x % WINDOW_SPACING_X, y % WINDOW_SPACING_Y) {
            (2..=4, 1 | 2) | (3, 3) => {}
            (2, 3) => self.brick.add_polygon(&[a, c, d], RECESS),
            (4, 3) => self.brick.add_polygon(&[b, c, d], RECESS),
            _ => self.brick.add_polygon(&[a, b, c, d], RECESS),
        }
    }

    /// A slab under the top of `length` tiles. It is `thick_m` thick, and runs from `back_m` to
    /// just past the front.
    fn add_slab(&mut self, top_left: Vec3, length: i32, [thick_m, back_m]: [f32; 2], color: Color) {
        const OVERHANG_M: f32 = 0.12;
        let size = vec3(length as f32 + 2.0 * OVERHANG_M, thick_m, FRONT_M + OVERHANG_M - back_m);
        let middle = top_left + vec3(-OVERHANG_M, 0.01 - thick_m, back_m) + size / 2.0;
        self.rock.append(
            &Mesh::bevelled_box(size, 0.06),
            Affine3A::from_translation(middle),
            color,
        );
    }

    /// Ledge tops: grass with a ragged edge on rock, and a stone cap on brick.
    fn add_ledges(&mut self, layout: &Layout, room: &Room, y: i32, rng: &mut Rng) {
        for (stone, color) in [(TileMaterial::Rock, GRASS), (TileMaterial::Brick, TRIM)] {
            for (x, length) in Layout::runs(room, |x| is_ledge(layout, x, y, stone)) {
                let corner = vec3(x as f32, (y + 1) as f32, 0.0);
                self.add_slab(corner, length, [0.3, BACK_M - 0.1], color);
                for step in (0..2 * length).filter(|_| stone == TileMaterial::Rock) {
                    let left = corner + vec3(step as f32 / 2.0, -0.22, FRONT_M + 0.11);
                    let tip = left + vec3(0.25, -0.2 - 0.35 * rng.f32(), 0.45);
                    self.rock.add_polygon(&[left, tip, left + Vec3::X / 2.0], GRASS.scaled(0.62));
                }
            }
        }
    }

    /// Boardwalks, with their posts behind the heroes.
    fn add_planks(&mut self, layout: &Layout, room: &Room, y: i32) {
        const BACK: f32 = -1.5;
        for (x, length) in Layout::runs(room, |x| layout.tile(x, y) == Tile::Plank) {
            for board in x..x + length {
                let color = WOOD.scaled(0.9 + 0.15 * corner_noise(board, y).x);
                let top_left = vec3(board as f32, (y + 1) as f32 - 0.004 * (board % 2) as f32, 0.0);
                self.add_slab(top_left, 1, [0.32, BACK - 0.02 * (board % 2) as f32], color);
            }
            for post in [x, x + length - 1] {
                let ground = (0..y).rev().find(|y| layout.tile(post, *y).is_standable());
                let foot = ground.map_or(0.0, |y| y as f32 + 1.0);
                let top = y as f32 + 1.5;
                let middle = vec3(post as f32 + 0.5, foot.midpoint(top), BACK + 0.2);
                let timber = Mesh::cylinder(0.17, top - foot, 6).faceted();
                self.rock.append(&timber, Affine3A::from_translation(middle), WOOD * RECESS);
            }
        }
    }
}

/// The sides and underside of a tile, where they are exposed.
pub(super) fn add_tile_sides(mesh: &mut Mesh, layout: &Layout, x: i32, y: i32, color: Color) {
    let corners = corners(x, y).map(|(x, y)| vec3(x as f32, y as f32, 0.0));
    for (side, (dx, dy)) in [(0, (0, -1)), (1, (1, 0)), (3, (-1, 0))] {
        if !layout.tile(x + dx, y + dy).is_solid() {
            let from = corners[side];
            let to = corners[(side + 1) % 4];
            let quad = [(from, FRONT_M), (from, BACK_M), (to, BACK_M), (to, FRONT_M)];
            mesh.add_polygon(&quad.map(|(corner, z)| corner.with_z(z)), color);
        }
    }
}
