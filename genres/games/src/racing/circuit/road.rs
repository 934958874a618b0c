//! Builds the road: asphalt, kerbs, markings, barriers and the embankment under it.

use glam::{DVec3, Vec3};
use sightline_camera::math::Angles;
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::scene::{Color, Material, Mesh, Pattern};

use super::loft::{add_collider, add_mesh, loft};
use super::terrain::SAND;
use super::{BARRIER_OFFSET_M, Circuit, CrossSection, ROAD_HALF_WIDTH_M};

const ASPHALT: Color = Color::hex(0x5A5566);
const CHALK: Color = Color::hex(0xFFF3DC);
const CORAL: Color = Color::hex(0xE8452F);
const TEAL: Color = Color::hex(0x1C9C9A);
const AMBER: Color = Color::hex(0xFFC43C);
const INK: Color = Color::hex(0x25232B);

/// The outer edge of each coloured strip, from the centre line: dashes, two of asphalt, a line, the
/// kerb and the verge.
const STRIPS_M: [f64; 6] = [
    0.12,
    3.2,
    ROAD_HALF_WIDTH_M - 0.9,
    ROAD_HALF_WIDTH_M - 0.65,
    ROAD_HALF_WIDTH_M + 0.4,
    BARRIER_OFFSET_M + 0.2,
];
/// A bend with a smaller radius than this has kerbs.
const KERB_RADIUS_M: f64 = 110.0;
/// The number of segments in one mesh. Separate meshes let frustum culling skip most of the lap.
const SEGMENTS_PER_MESH: usize = 36;
/// The road's collider is this many quads wide. Wider quads would feel like bumps where the banking
/// changes.
const COLLIDER_COLUMNS: usize = 10;
const BARRIER_HEIGHT_M: f64 = 0.85;
/// The size of each piece of the invisible wall that keeps cars in. It is thick, and far taller
/// than the drawn barrier.
const WALL_PIECE: Vec3 = Vec3::new(3.0, 16.0, 6.0);

pub(super) fn build(circuit: &Circuit, level: &mut Level) {
    let mut rough = Material::matte(Color::WHITE).patterned(Pattern::Rock, 1.1);
    if let Some(surface) = &mut rough.surface {
        surface.strength = 0.45;
    }
    let [rough, smooth] = [rough, Material::default()].map(|it| level.scene.add_material(it));

    let sections = &circuit.sections;
    let mut collider = Mesh::default();
    for first in (0..sections.len()).step_by(SEGMENTS_PER_MESH) {
        let mut road = Mesh::default();
        let mut barriers = Mesh::default();
        for index in first..sections.len().min(first + SEGMENTS_PER_MESH) {
            let ends = [sections[index], sections[(index + 1) % sections.len()]];
            add_road_segment(&mut road, circuit, index, ends);
            add_barrier_segment(&mut barriers, index, ends);
            let [near, far] = ends.map(collider_row);
            loft(&mut collider, &near, &far, |_| Color::WHITE);
        }
        add_collider(level, &barriers);
        add_mesh(level, road, rough).casts_shadow = false;
        add_mesh(level, barriers, smooth);
    }
    add_collider(level, &collider);
    add_mesh(level, finish_line(circuit), smooth).casts_shadow = false;
    add_invisible_walls(circuit, level);
}

fn collider_row(section: CrossSection) -> [DVec3; COLLIDER_COLUMNS + 1] {
    let across_m = |column: usize| {
        (2.0 * column as f64 / COLLIDER_COLUMNS as f64 - 1.0) * (BARRIER_OFFSET_M + 0.5)
    };
    std::array::from_fn(|column| section.point(across_m(column), 0.0))
}

fn add_road_segment(mesh: &mut Mesh, circuit: &Circuit, index: usize, ends: [CrossSection; 2]) {
    let jump = circuit.layout.jump;
    let along_m = index as f64 * circuit.step_m();
    let on_ramp = (jump.lip - jump.length..jump.lip).contains(&along_m);
    let is_kerbed = ends[0].curvature.abs() * KERB_RADIUS_M > 1.0;
    let asphalt = ASPHALT.scaled(if (index / 4).is_multiple_of(2) { 1.0 } else { 0.93 });
    let stripe = |even, odd| if index.is_multiple_of(2) { even } else { odd };
    let paint = |strip: usize| match strip.abs_diff(STRIPS_M.len() - 1) {
        0..=4 if on_ramp => stripe(AMBER, INK),
        0 if index % 6 < 2 => CHALK,
        3 => CHALK,
        4 if is_kerbed => stripe(CORAL, CHALK),
        0..=4 => asphalt,
        _ => SAND.scaled(0.9),
    };
    let [near, far] = ends.map(|section| {
        let across = STRIPS_M.iter().rev().map(|it| -it).chain(STRIPS_M);
        across.map(|across_m| section.point(across_m, 0.0)).collect::<Vec<_>>()
    });
    loft(mesh, &near, &far, paint);

    for side in [-1.0, 1.0] {
        let [near, far] = ends.map(|section| {
            let top = section.point(side * (BARRIER_OFFSET_M + 0.6), 0.0);
            let drop_m = top.y - section.ground_y + 1.0;
            let foot = section.point(side * (BARRIER_OFFSET_M + 1.6 + 1.6 * drop_m), 0.0);
            left_to_right(side, [top, foot.with_y(top.y - drop_m)])
        });
        loft(mesh, &near, &far, |_| SAND.scaled(0.85));
    }
}

fn add_barrier_segment(mesh: &mut Mesh, index: usize, ends: [CrossSection; 2]) {
    let color = match (index / 3).is_multiple_of(2) {
        true => CHALK,
        false if ends[0].curvature.abs() * KERB_RADIUS_M > 2.0 => CORAL,
        false => TEAL,
    };
    let profile = [(0.1, -0.1), (0.25, BARRIER_HEIGHT_M), (0.55, BARRIER_HEIGHT_M), (0.7, -0.2)];
    for side in [-1.0, 1.0] {
        let [near, far] = ends.map(|section| {
            let corner = |(out_m, up_m)| section.point(side * (BARRIER_OFFSET_M + out_m), up_m);
            left_to_right(side, profile.map(corner))
        });
        loft(mesh, &near, &far, |_| color);
    }
}

/// Reorders a row that was listed outward on one `side`, as [`loft`] needs it.
fn left_to_right<const N: usize>(side: f64, mut row: [DVec3; N]) -> [DVec3; N] {
    if side < 0.0 {
        row.reverse();
    }
    row
}

/// The start and finish line.
fn finish_line(circuit: &Circuit) -> Mesh {
    let mut mesh = Mesh::default();
    let row = |along_m: usize| {
        let section = circuit.section_at(along_m as f64 - 1.5);
        (-7..=7).map(|across_m| section.point(across_m.into(), 0.03)).collect::<Vec<_>>()
    };
    for row_index in 0..3 {
        loft(&mut mesh, &row(row_index), &row(row_index + 1), |column| {
            [CHALK, INK][(row_index + column) % 2]
        });
    }
    mesh
}

fn add_invisible_walls(circuit: &Circuit, level: &mut Level) {
    let places = circuit.evenly_spaced(WALL_PIECE.z.into());
    for (from_m, to_m) in places.clone().zip(places.cycle().skip(1)) {
        for side in [-1.0, 1.0] {
            let [from, to] =
                [from_m, to_m].map(|it| circuit.section_at(it).point(side * BARRIER_OFFSET_M, 0.0));
            let chord = (to - from).with_y(0.0);
            let rotation = Angles::toward(chord).rotation();
            let center = from.midpoint(to)
                + rotation * DVec3::new(side * f64::from(WALL_PIECE.x) / 2.0, 3.0, 0.0);
            let piece = Collider::new(Shape::Box(WALL_PIECE.with_z(chord.length() as f32)), center);
            level.colliders.push(piece.rotated(rotation.as_quat()).with_role(CameraRole::Ignored));
        }
    }
}
