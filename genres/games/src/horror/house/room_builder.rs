//! Generates the meshes and colliders for one room: floor, walls, ceiling and trim.

use std::ops::Range;

use glam::{Affine3A, DVec2, DVec3};
use sightline_sim::level::{Collider, Level, Shape};
use sightline_sim::scene::{Color, Instance, Material, Mesh};

use super::plan::{Door, Plan, Roof, Room, Window};
use crate::kit::steering::Ground;

/// Each room builds its own half of a shared wall, this deep.
const WALL_DEPTH_M: f64 = 0.15;
const SLAB_M: f64 = 0.3;
const PANELLING_M: f64 = 1.0;
/// The spacing of wallpaper stripes, wall panels, window bars and ceiling beams.
const STRIPE_M: f64 = 0.42;
const PANEL_M: f64 = 0.8;
const PANE_M: f64 = 0.7;
const BEAM_M: f64 = 1.8;

const STRIPE: Color = Color::rgb(0.62, 0.62, 0.62);
const OAK: Color = Color::hex(0x4A2E1E);
const PANEL: Color = Color::hex(0x5E3C26);
const PLASTER: Color = Color::hex(0x8C867A);
const IRON: Color = Color::hex(0x30343A);
const VELVET: Color = Color::hex(0x5A1620);

/// One wall of a room. Its local axes are along the wall, up, and into the room.
#[derive(Clone, Copy)]
struct Wall {
    start: DVec2,
    along: DVec2,
    length_m: f64,
}

impl Wall {
    /// The world-space centre and size of a box given in the wall's local axes.
    fn cuboid(self, along: Range<f64>, up: Range<f64>, depth: Range<f64>) -> (DVec3, DVec3) {
        let point = |along: f64, up: f64, depth: f64| {
            DVec3::from_flat(self.start + self.along * along + self.along.perp() * depth).with_y(up)
        };
        let a = point(along.start, up.start, depth.start);
        let b = point(along.end, up.end, depth.end);
        (a.midpoint(b), (b - a).abs())
    }

    /// The range along the wall that `opening` covers, if it is in this wall.
    fn span(self, opening: &Window) -> Option<Range<f64>> {
        let offset = opening.at - self.start;
        let along = offset.dot(self.along);
        (offset.perp_dot(self.along).abs() < 0.01 && (0.0..self.length_m).contains(&along))
            .then_some(along - opening.width / 2.0..along + opening.width / 2.0)
    }
}

/// Accumulates a room's meshes.
pub(super) struct RoomBuilder<'a> {
    room: &'a Room,
    has_wallpaper: bool,
    wall_mesh: Mesh,
    trim_mesh: Mesh,
    colliders: &'a mut Vec<Collider>,
}

impl RoomBuilder<'_> {
    pub(super) fn build(plan: &Plan, room: &Room, level: &mut Level) {
        let area = room.area();
        let paper = &plan.surfaces[&room.walls];
        let wall_mesh = Mesh::default();
        let trim_mesh = Mesh::default();
        let mut floor = Mesh::default();
        let colliders = &mut level.colliders;
        let mut builder =
            RoomBuilder { room, has_wallpaper: paper.stripes, wall_mesh, trim_mesh, colliders };

        let corners =
            [area.min, area.min.with_x(area.max.x), area.max, area.max.with_x(area.min.x)];
        let walls_of_room = [0, 1, 2, 3].map(|index| {
            let (along, length_m) =
                (corners[(index + 1) % 4] - corners[index]).normalize_and_length();
            Wall { start: corners[index], along, length_m }
        });
        let slab = walls_of_room[0].cuboid(
            0.0..walls_of_room[0].length_m,
            -SLAB_M..0.0,
            0.0..walls_of_room[1].length_m,
        );
        add_box(&mut floor, slab, Color::WHITE);
        builder.add_collider(slab);
        if room.roof != Roof::None {
            for wall in walls_of_room {
                builder.add_wall(wall, &plan.doors);
            }
            builder.add_ceiling(walls_of_room[0], walls_of_room[1]);
        }

        let scene = &mut level.scene;
        let RoomBuilder { wall_mesh, trim_mesh, .. } = builder;
        for (mesh, material) in [
            (floor, plan.surfaces[&room.floor].material()),
            (wall_mesh, paper.material()),
            (trim_mesh, Material::matte(Color::WHITE)),
        ] {
            if !mesh.indices.is_empty() {
                let instance = Instance::new(scene.add_mesh(mesh), scene.add_material(material));
                scene.instances.push(instance);
            }
        }
    }

    fn add_wall(&mut self, wall: Wall, doors: &[Door]) {
        let doorway = |door: &Door| Window {
            at: door.at,
            width: Door::WIDTH_M,
            sill: 0.0,
            top: Door::HEIGHT_M,
        };
        let all = doors.iter().map(doorway).chain(self.room.windows.iter().copied());
        let mut openings: Vec<_> = all.filter_map(|it| Some((wall.span(&it)?, it))).collect();
        openings.sort_by(|a, b| a.0.start.total_cmp(&b.0.start));

        let mut built_m = 0.0;
        let height = self.room.height;
        for (span, opening) in openings {
            self.add_wall_section(wall, built_m..span.start, 0.0..height);
            self.add_wall_section(wall, span.clone(), opening.top..height);
            self.add_opening_frame(wall, span.clone(), &opening);
            if opening.sill > 0.0 {
                self.add_wall_section(wall, span.clone(), 0.0..opening.sill);
                self.add_window(wall, span.clone(), &opening);
            }
            built_m = span.end;
        }
        self.add_wall_section(wall, built_m..wall.length_m, 0.0..height);
        self.add_trim(wall, 0.0..wall.length_m, height - 0.22..height, 0.12, OAK);
    }

    /// A section of wall with no openings, with its wallpaper and panels.
    fn add_wall_section(&mut self, wall: Wall, along: Range<f64>, up: Range<f64>) {
        let section = wall.cuboid(along.clone(), up.clone(), 0.0..WALL_DEPTH_M);
        add_box(&mut self.wall_mesh, section, Color::WHITE);
        self.add_collider(section);
        if !self.has_wallpaper {
            return;
        }
        for middle in segment_centers(along.clone(), STRIPE_M) {
            let across = middle - STRIPE_M / 5.0..middle + STRIPE_M / 5.0;
            add_box(
                &mut self.wall_mesh,
                wall.cuboid(across, up.clone(), 0.1..WALL_DEPTH_M + 0.004),
                STRIPE,
            );
        }
        if up.start == 0.0 {
            self.add_trim(wall, along.clone(), 0.0..PANELLING_M, 0.02, OAK);
            self.add_trim(wall, along.clone(), PANELLING_M - 0.07..PANELLING_M + 0.01, 0.06, PANEL);
            for middle in segment_centers(along, PANEL_M) {
                self.add_trim(
                    wall,
                    middle - 0.29..middle + 0.29,
                    0.22..PANELLING_M - 0.2,
                    0.04,
                    PANEL,
                );
            }
        }
    }

    /// The frame of a door or a window, which also lines the opening.
    fn add_opening_frame(
        &mut self,
        wall: Wall,
        span: Range<f64>,
        &Window { sill, top, .. }: &Window,
    ) {
        let outer = span.start - 0.16..span.end + 0.16;
        let depth = 0.0..WALL_DEPTH_M + 0.07;
        for (along, up) in [
            (outer.start..span.start + 0.01, sill..top),
            (span.end - 0.01..outer.end, sill..top),
            (outer.start - 0.06..outer.end + 0.06, top - 0.01..top + 0.22),
        ] {
            add_box(&mut self.trim_mesh, wall.cuboid(along, up, depth.clone()), PANEL);
        }
    }

    /// Window bars, which cast moonlight shadows on the floor, and curtains.
    fn add_window(&mut self, wall: Wall, span: Range<f64>, &Window { sill, top, .. }: &Window) {
        self.add_collider(wall.cuboid(span.clone(), sill..top, 0.0..WALL_DEPTH_M));
        for along in segment_boundaries(span.clone(), PANE_M) {
            let bar = wall.cuboid(along - 0.035..along + 0.035, sill..top, 0.04..0.1);
            add_box(&mut self.trim_mesh, bar, IRON);
        }
        for up in segment_boundaries(sill..top, PANE_M) {
            add_box(
                &mut self.trim_mesh,
                wall.cuboid(span.clone(), up - 0.03..up + 0.03, 0.04..0.1),
                IRON,
            );
        }
        if self.has_wallpaper {
            for (edge, outward) in [(span.start, -1.0), (span.end, 1.0)] {
                for (fold, thickness_m) in [(0.0, 0.14), (0.12, 0.09), (0.24, 0.15)] {
                    let from = edge + outward * fold;
                    let hem = (sill - 0.9).max(0.05);
                    self.add_trim(
                        wall,
                        from..from + outward * 0.12,
                        hem..top + 0.3,
                        thickness_m,
                        VELVET,
                    );
                }
            }
        }
    }

    fn add_ceiling(&mut self, north: Wall, east: Wall) {
        let height = self.room.height;
        let is_glass = self.room.roof == Roof::Glass;
        let slab = north.cuboid(0.0..north.length_m, height..height + SLAB_M, 0.0..east.length_m);
        self.add_collider(slab);
        if !is_glass {
            add_box(&mut self.trim_mesh, slab, PLASTER);
        }
        let (half_m, color) = if is_glass { (0.06, IRON) } else { (0.1, OAK) };
        for (wall, span_m) in [(north, east.length_m), (east, north.length_m)] {
            for along in segment_boundaries(0.0..wall.length_m, BEAM_M) {
                let beam =
                    wall.cuboid(along - half_m..along + half_m, height - 0.14..height, 0.0..span_m);
                add_box(&mut self.trim_mesh, beam, color);
            }
        }
    }

    /// A box on the face of a wall, which sticks out by `thickness_m`.
    fn add_trim(
        &mut self,
        wall: Wall,
        along: Range<f64>,
        up: Range<f64>,
        thickness_m: f64,
        color: Color,
    ) {
        add_box(
            &mut self.trim_mesh,
            wall.cuboid(along, up, WALL_DEPTH_M..WALL_DEPTH_M + thickness_m),
            color,
        );
    }

    fn add_collider(&mut self, (center, size): (DVec3, DVec3)) {
        self.colliders.push(Collider::new(Shape::Box(size.as_vec3()), center));
    }
}

fn add_box(mesh: &mut Mesh, (center, size): (DVec3, DVec3), color: Color) {
    let transform = Affine3A::from_translation(center.as_vec3());
    mesh.append(&Mesh::cuboid(size.as_vec3()), transform, color);
}

/// Splits `range` into as many equal segments of at least `min_length_m` as fit, and returns their
/// centres.
fn segment_centers(range: Range<f64>, min_length_m: f64) -> impl Iterator<Item = f64> {
    let length_m = range.end - range.start;
    let start = range.start;
    let parts = (length_m / min_length_m + 1e-6).floor();
    (0..parts as u32).map(move |part| start + length_m * (f64::from(part) + 0.5) / parts)
}

/// The boundaries between the segments of [`segment_centers`].
fn segment_boundaries(range: Range<f64>, min_length_m: f64) -> impl Iterator<Item = f64> {
    let middles = segment_centers(range.clone(), min_length_m);
    middles.zip(segment_centers(range, min_length_m).skip(1)).map(|(a, b)| a.midpoint(b))
}
