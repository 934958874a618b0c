//! One room's floor, walls and ceiling, with their joinery.

use std::ops::Range;

use glam::{Affine3A, DVec2, DVec3};
use sightline_sim::level::{Collider, Level, Shape};
use sightline_sim::scene::{Color, Instance, Material, Mesh};

use super::plan::{Door, Plan, Roof, Room, Window};
use crate::kit::steering::Ground;

/// Each room lines its own side of a wall this deep.
const LINING_M: f64 = 0.15;
const SLAB_M: f64 = 0.3;
const DADO_M: f64 = 1.0;
/// The spacing of wallpaper's stripes, of panels, of glazing bars and of ceiling beams.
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

/// One side of a room. Its own axes are along it, up, and into the room.
#[derive(Clone, Copy)]
struct Side {
    start: DVec2,
    along: DVec2,
    length_m: f64,
}

impl Side {
    /// The middle and size of a box that is given in its axes.
    fn cuboid(self, along: Range<f64>, up: Range<f64>, depth: Range<f64>) -> (DVec3, DVec3) {
        let point = |along: f64, up: f64, depth: f64| {
            DVec3::from_flat(self.start + self.along * along + self.along.perp() * depth).with_y(up)
        };
        let (a, b) =
            (point(along.start, up.start, depth.start), point(along.end, up.end, depth.end));
        (a.midpoint(b), (b - a).abs())
    }

    /// The stretch of it that an opening takes, if the opening is in this side.
    fn span(self, opening: &Window) -> Option<Range<f64>> {
        let offset = opening.at - self.start;
        let along = offset.dot(self.along);
        (offset.perp_dot(self.along).abs() < 0.01 && (0.0..self.length_m).contains(&along))
            .then_some(along - opening.width / 2.0..along + opening.width / 2.0)
    }
}

/// A room's meshes, as they are put together.
pub(super) struct Shell<'a> {
    room: &'a Room,
    is_papered: bool,
    walls: Mesh,
    joinery: Mesh,
    colliders: &'a mut Vec<Collider>,
}

impl Shell<'_> {
    pub(super) fn raise(plan: &Plan, room: &Room, level: &mut Level) {
        let (area, paper) = (room.area(), &plan.surfaces[&room.walls]);
        let (walls, joinery, mut floor) = Default::default();
        let colliders = &mut level.colliders;
        let mut shell = Shell { room, is_papered: paper.stripes, walls, joinery, colliders };

        let corners =
            [area.min, area.min.with_x(area.max.x), area.max, area.max.with_x(area.min.x)];
        let sides = [0, 1, 2, 3].map(|index| {
            let (along, length_m) =
                (corners[(index + 1) % 4] - corners[index]).normalize_and_length();
            Side { start: corners[index], along, length_m }
        });
        let slab = sides[0].cuboid(0.0..sides[0].length_m, -SLAB_M..0.0, 0.0..sides[1].length_m);
        add(&mut floor, slab, Color::WHITE);
        shell.make_solid(slab);
        if room.roof != Roof::None {
            sides.into_iter().for_each(|side| shell.wall(side, &plan.doors));
            shell.ceiling(sides[0], sides[1]);
        }

        let (scene, Shell { walls, joinery, .. }) = (&mut level.scene, shell);
        for (mesh, material) in [
            (floor, plan.surfaces[&room.floor].material()),
            (walls, paper.material()),
            (joinery, Material::matte(Color::WHITE)),
        ] {
            if !mesh.indices.is_empty() {
                let instance = Instance::new(scene.add_mesh(mesh), scene.add_material(material));
                scene.instances.push(instance);
            }
        }
    }

    fn wall(&mut self, side: Side, doors: &[Door]) {
        let doorway = |door: &Door| Window {
            at: door.at,
            width: Door::WIDTH_M,
            sill: 0.0,
            top: Door::HEIGHT_M,
        };
        let all = doors.iter().map(doorway).chain(self.room.windows.iter().copied());
        let mut openings: Vec<_> = all.filter_map(|it| Some((side.span(&it)?, it))).collect();
        openings.sort_by(|a, b| a.0.start.total_cmp(&b.0.start));

        let (mut built_m, height) = (0.0, self.room.height);
        for (span, opening) in openings {
            self.masonry(side, built_m..span.start, 0.0..height);
            self.masonry(side, span.clone(), opening.top..height);
            self.surround(side, span.clone(), &opening);
            if opening.sill > 0.0 {
                self.masonry(side, span.clone(), 0.0..opening.sill);
                self.glaze(side, span.clone(), &opening);
            }
            built_m = span.end;
        }
        self.masonry(side, built_m..side.length_m, 0.0..height);
        self.trim(side, 0.0..side.length_m, height - 0.22..height, 0.12, OAK);
    }

    /// An unbroken stretch of wall, with its paper and panels.
    fn masonry(&mut self, side: Side, along: Range<f64>, up: Range<f64>) {
        let stretch = side.cuboid(along.clone(), up.clone(), 0.0..LINING_M);
        add(&mut self.walls, stretch, Color::WHITE);
        self.make_solid(stretch);
        if !self.is_papered {
            return;
        }
        for middle in spaced(along.clone(), STRIPE_M) {
            let across = middle - STRIPE_M / 5.0..middle + STRIPE_M / 5.0;
            add(&mut self.walls, side.cuboid(across, up.clone(), 0.1..LINING_M + 0.004), STRIPE);
        }
        if up.start == 0.0 {
            self.trim(side, along.clone(), 0.0..DADO_M, 0.02, OAK);
            self.trim(side, along.clone(), DADO_M - 0.07..DADO_M + 0.01, 0.06, PANEL);
            for middle in spaced(along, PANEL_M) {
                self.trim(side, middle - 0.29..middle + 0.29, 0.22..DADO_M - 0.2, 0.04, PANEL);
            }
        }
    }

    /// The frame of a door or a window. It lines the opening too.
    fn surround(&mut self, side: Side, span: Range<f64>, &Window { sill, top, .. }: &Window) {
        let (outer, depth) = (span.start - 0.16..span.end + 0.16, 0.0..LINING_M + 0.07);
        for (along, up) in [
            (outer.start..span.start + 0.01, sill..top),
            (span.end - 0.01..outer.end, sill..top),
            (outer.start - 0.06..outer.end + 0.06, top - 0.01..top + 0.22),
        ] {
            add(&mut self.joinery, side.cuboid(along, up, depth.clone()), PANEL);
        }
    }

    /// Bars, whose shadows the moon lays on the floor, and curtains.
    fn glaze(&mut self, side: Side, span: Range<f64>, &Window { sill, top, .. }: &Window) {
        self.make_solid(side.cuboid(span.clone(), sill..top, 0.0..LINING_M));
        for along in between(span.clone(), PANE_M) {
            let bar = side.cuboid(along - 0.035..along + 0.035, sill..top, 0.04..0.1);
            add(&mut self.joinery, bar, IRON);
        }
        for up in between(sill..top, PANE_M) {
            add(
                &mut self.joinery,
                side.cuboid(span.clone(), up - 0.03..up + 0.03, 0.04..0.1),
                IRON,
            );
        }
        if self.is_papered {
            for (edge, outward) in [(span.start, -1.0), (span.end, 1.0)] {
                for (fold, proud_m) in [(0.0, 0.14), (0.12, 0.09), (0.24, 0.15)] {
                    let (from, hem) = (edge + outward * fold, (sill - 0.9).max(0.05));
                    self.trim(side, from..from + outward * 0.12, hem..top + 0.3, proud_m, VELVET);
                }
            }
        }
    }

    fn ceiling(&mut self, north: Side, east: Side) {
        let (height, is_glass) = (self.room.height, self.room.roof == Roof::Glass);
        let slab = north.cuboid(0.0..north.length_m, height..height + SLAB_M, 0.0..east.length_m);
        self.make_solid(slab);
        if !is_glass {
            add(&mut self.joinery, slab, PLASTER);
        }
        let (half_m, color) = if is_glass { (0.06, IRON) } else { (0.1, OAK) };
        for (side, span_m) in [(north, east.length_m), (east, north.length_m)] {
            for along in between(0.0..side.length_m, BEAM_M) {
                let beam =
                    side.cuboid(along - half_m..along + half_m, height - 0.14..height, 0.0..span_m);
                add(&mut self.joinery, beam, color);
            }
        }
    }

    /// Something fixed to the face of a wall, which stands `proud_m` of it.
    fn trim(&mut self, side: Side, along: Range<f64>, up: Range<f64>, proud_m: f64, color: Color) {
        add(&mut self.joinery, side.cuboid(along, up, LINING_M..LINING_M + proud_m), color);
    }

    fn make_solid(&mut self, (center, size): (DVec3, DVec3)) {
        self.colliders.push(Collider::new(Shape::Box(size.as_vec3()), center));
    }
}

fn add(mesh: &mut Mesh, (center, size): (DVec3, DVec3), color: Color) {
    let place = Affine3A::from_translation(center.as_vec3());
    mesh.append(&Mesh::cuboid(size.as_vec3()), place, color);
}

/// The middles of as many equal parts of `range` as are at least `least_m` long.
fn spaced(range: Range<f64>, least_m: f64) -> impl Iterator<Item = f64> {
    let (length_m, start) = (range.end - range.start, range.start);
    let parts = (length_m / least_m + 1e-6).floor();
    (0..parts as u32).map(move |part| start + length_m * (f64::from(part) + 0.5) / parts)
}

/// The joins between those parts.
fn between(range: Range<f64>, least_m: f64) -> impl Iterator<Item = f64> {
    let middles = spaced(range.clone(), least_m);
    middles.zip(spaced(range, least_m).skip(1)).map(|(a, b)| a.midpoint(b))
}
