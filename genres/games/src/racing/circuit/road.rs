//! The road: asphalt, kerbs and paint; its barriers; and the bank that it stands on.

use glam::{DVec3, Vec3};
use sightline_camera::math::Angles;
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::scene::{Color, Material, Mesh, Pattern};

use super::land::SAND;
use super::skin::{harden, join, show};
use super::{BARRIER_M, Circuit, EDGE_M, Station};

const ASPHALT: Color = Color::hex(0x5A5566);
const CHALK: Color = Color::hex(0xFFF3DC);
const CORAL: Color = Color::hex(0xE8452F);
const TEAL: Color = Color::hex(0x1C9C9A);
const AMBER: Color = Color::hex(0xFFC43C);
const INK: Color = Color::hex(0x25232B);

/// Where the paint changes, from the middle out: the dashes, asphalt, a line, the kerb and the verge.
const STRIPS_M: [f64; 6] = [0.12, 3.2, EDGE_M - 0.9, EDGE_M - 0.65, EDGE_M + 0.4, BARRIER_M + 0.2];
/// A bend with a smaller radius than this has kerbs.
const KERBED_M: f64 = 110.0;
/// This many steps make one mesh, so that a view can leave out most of the lap.
const CHUNK: usize = 36;
/// The solid road is this many faces wide. Where the banking twists, wider ones would be felt as bumps.
const LANES: usize = 10;
const BARRIER_HEIGHT_M: f64 = 0.85;
/// What stops the cars is thick, and far taller than what is drawn, so that none can leave.
const FENCE: Vec3 = Vec3::new(3.0, 16.0, 6.0);

pub(super) fn lay(circuit: &Circuit, level: &mut Level) {
    let mut rough = Material::matte(Color::WHITE).patterned(Pattern::Rock, 1.1);
    rough.surface.iter_mut().for_each(|surface| surface.strength = 0.45);
    let [rough, smooth] = [rough, Material::default()].map(|it| level.scene.add_material(it));

    let (stations, mut solid) = (&circuit.stations, Mesh::default());
    for first in (0..stations.len()).step_by(CHUNK) {
        let (mut road, mut barriers) = (Mesh::default(), Mesh::default());
        for index in first..stations.len().min(first + CHUNK) {
            let ends = [stations[index], stations[(index + 1) % stations.len()]];
            pave(&mut road, circuit, index, ends);
            edge(&mut barriers, index, ends);
            let [near, far] = ends.map(lanes);
            join(&mut solid, &near, &far, |_| Color::WHITE);
        }
        harden(level, &barriers);
        show(level, road, rough).casts_shadow = false;
        show(level, barriers, smooth);
    }
    harden(level, &solid);
    show(level, chequers(circuit), smooth).casts_shadow = false;
    fence(circuit, level);
}

fn lanes(station: Station) -> [DVec3; LANES + 1] {
    let across_m = |lane: usize| (2.0 * lane as f64 / LANES as f64 - 1.0) * (BARRIER_M + 0.5);
    std::array::from_fn(|lane| station.point(across_m(lane), 0.0))
}

fn pave(mesh: &mut Mesh, circuit: &Circuit, index: usize, ends: [Station; 2]) {
    let (jump, along_m) = (circuit.plan.jump, index as f64 * circuit.step_m());
    let on_ramp = (jump.lip - jump.length..jump.lip).contains(&along_m);
    let is_kerbed = ends[0].bend.abs() * KERBED_M > 1.0;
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
    let [near, far] = ends.map(|station| {
        let across = STRIPS_M.iter().rev().map(|it| -it).chain(STRIPS_M);
        across.map(|across_m| station.point(across_m, 0.0)).collect::<Vec<_>>()
    });
    join(mesh, &near, &far, paint);

    for side in [-1.0, 1.0] {
        let [near, far] = ends.map(|station| {
            let top = station.point(side * (BARRIER_M + 0.6), 0.0);
            let drop_m = top.y - station.floor_y + 1.0;
            let foot = station.point(side * (BARRIER_M + 1.6 + 1.6 * drop_m), 0.0);
            left_to_right(side, [top, foot.with_y(top.y - drop_m)])
        });
        join(mesh, &near, &far, |_| SAND.scaled(0.85));
    }
}

fn edge(mesh: &mut Mesh, index: usize, ends: [Station; 2]) {
    let color = match (index / 3).is_multiple_of(2) {
        true => CHALK,
        false if ends[0].bend.abs() * KERBED_M > 2.0 => CORAL,
        false => TEAL,
    };
    let profile = [(0.1, -0.1), (0.25, BARRIER_HEIGHT_M), (0.55, BARRIER_HEIGHT_M), (0.7, -0.2)];
    for side in [-1.0, 1.0] {
        let [near, far] = ends.map(|station| {
            let corner = |(out_m, up_m)| station.point(side * (BARRIER_M + out_m), up_m);
            left_to_right(side, profile.map(corner))
        });
        join(mesh, &near, &far, |_| color);
    }
}

/// A row that was listed outward on one `side`, as [`join`] wants it.
fn left_to_right<const N: usize>(side: f64, mut row: [DVec3; N]) -> [DVec3; N] {
    if side < 0.0 {
        row.reverse();
    }
    row
}

/// The start and finish line.
fn chequers(circuit: &Circuit) -> Mesh {
    let mut mesh = Mesh::default();
    let row = |along_m: usize| {
        let station = circuit.at(along_m as f64 - 1.5);
        (-7..=7).map(|across_m| station.point(across_m.into(), 0.03)).collect::<Vec<_>>()
    };
    for rank in 0..3 {
        join(&mut mesh, &row(rank), &row(rank + 1), |file| [CHALK, INK][(rank + file) % 2]);
    }
    mesh
}

fn fence(circuit: &Circuit, level: &mut Level) {
    let places = circuit.every(FENCE.z.into());
    for (from_m, to_m) in places.clone().zip(places.cycle().skip(1)) {
        for side in [-1.0, 1.0] {
            let [from, to] = [from_m, to_m].map(|it| circuit.at(it).point(side * BARRIER_M, 0.0));
            let chord = (to - from).with_y(0.0);
            let turn = Angles::toward(chord).rotation();
            let center =
                from.midpoint(to) + turn * DVec3::new(side * f64::from(FENCE.x) / 2.0, 3.0, 0.0);
            let piece = Collider::new(Shape::Box(FENCE.with_z(chord.length() as f32)), center);
            level.colliders.push(piece.rotated(turn.as_quat()).with_role(CameraRole::Ignored));
        }
    }
}
