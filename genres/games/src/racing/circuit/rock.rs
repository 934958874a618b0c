//! Banded rock: mesas, arches over the road, and the ridge that the tunnel runs through.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use glam::{DVec2, DVec3};
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, Light, Material, Mesh};

use super::land::PLAIN_Y;
use super::skin::{harden, join, show};
use super::{BARRIER_M, Circuit, Mesa};

/// A cliff from its foot up: how far out and how high each course ends, as parts of the whole.
const CLIFF: [(f64, f64); 9] = [
    (1.5, -0.1),
    (1.08, 0.26),
    (1.0, 0.3),
    (0.98, 0.52),
    (0.92, 0.56),
    (0.9, 0.8),
    (0.95, 0.84),
    (0.9, 1.0),
    (0.0, 1.04),
];
const COURSES: [u32; 8] =
    [0xD9814E, 0xA8483A, 0xC85A3C, 0xF2C894, 0xD06A42, 0x9C4436, 0xE8975A, 0xE0A466];

/// Half of the tunnel's section, from the foot of the wall to the crown. It has as many points as a cliff.
const VAULT: [(f64, f64); 9] = [
    (BARRIER_M + 0.8, -3.0),
    (BARRIER_M + 0.8, 1.6),
    (BARRIER_M + 0.8, 1.8),
    (BARRIER_M + 0.7, 3.8),
    (9.2, 5.6),
    (7.4, 7.0),
    (5.0, 7.9),
    (2.5, 8.3),
    (0.0, 8.4),
];
/// Half the width of the ridge over it, and its height.
const RIDGE_M: DVec2 = DVec2::new(24.0, 30.0);
const LINING: Color = Color::hex(0x4A3A58);
const NEON: Color = Color::hex(0x2CE6DC);
const SODIUM: Color = Color::hex(0xFFA83C);
/// The tunnel has this many bays, and a hoop of light in every other one.
const BAYS: u32 = 26;
/// Mesas on the skyline: how many, and how far from the middle.
const SKYLINE: (u32, f64) = (30, 560.0);

pub(super) fn carve(circuit: &Circuit, level: &mut Level) {
    let (stone, mut rng) = (level.scene.add_material(Material::default()), Rng::with_seed(3));
    let near = circuit.plan.mesas.iter().map(|it| mesa(it, circuit.ground(it.at).0.y, &mut rng));
    let mut solids: Vec<Mesh> = near.collect();
    solids.extend(circuit.plan.arches.iter().map(|&along_m| arch(circuit, along_m, &mut rng)));
    solids.push(tunnel(circuit, level, &mut rng));
    for mesh in solids {
        harden(level, &mesh);
        show(level, mesh, stone);
    }
    for index in 0..SKYLINE.0 {
        let way = DVec2::from_angle(TAU * (f64::from(index) + rng.f64()) / f64::from(SKYLINE.0));
        let at = circuit.middle() + way * SKYLINE.1 * (0.85 + 0.6 * rng.f64());
        let far = Mesa { at, radius: 18.0 + 80.0 * rng.f64(), height: 45.0 + 65.0 * rng.f64() };
        show(level, mesa(&far, PLAIN_Y, &mut rng), stone).casts_shadow = false;
    }
}

/// The colour of one face of a course, a little unlike its neighbours'.
fn course(index: usize, face: usize) -> Color {
    Color::hex(COURSES[index % COURSES.len()]).scaled(1.0 - 0.05 * ((face * 7 + index) % 4) as f32)
}

fn mesa(mesa: &Mesa, foot_y: f64, rng: &mut Rng) -> Mesh {
    let sides = 7 + (mesa.radius / 5.0) as u32;
    let corner = |side: u32| {
        let way = DVec2::from_angle(-TAU * (f64::from(side) + 0.6 * rng.f64()) / f64::from(sides));
        way * mesa.radius * (0.78 + 0.3 * rng.f64())
    };
    let outline: Vec<DVec2> = (0..sides).map(corner).collect();
    let rings = CLIFF.map(|(out, up)| {
        let mut ring: Vec<DVec3> = (outline.iter())
            .map(|corner| {
                let at = mesa.at + *corner * out * (0.97 + 0.06 * rng.f64());
                DVec3::new(at.x, foot_y + mesa.height * (up + 0.03 * out * rng.f64()), at.y)
            })
            .collect();
        ring.push(ring[0]);
        ring
    });
    let mut mesh = Mesh::default();
    for (index, pair) in rings.windows(2).enumerate() {
        join(&mut mesh, &pair[0], &pair[1], |face| course(index, face));
    }
    mesh
}

/// A bow of rock, thick at its feet.
fn arch(circuit: &Circuit, along_m: f64, rng: &mut Rng) -> Mesh {
    const STONES: usize = 12;
    const SIDES: u32 = 6;
    let (station, span_m) = (circuit.at(along_m), DVec2::new(22.0, 27.0));
    let (forward, foot) = (station.forward(), station.center.with_y(station.floor_y - 3.0));
    let right = forward.cross(DVec3::Y).normalize();
    let rings: [Vec<DVec3>; STONES + 1] = std::array::from_fn(|stone| {
        let way = DVec2::from_angle(PI * stone as f64 / STONES as f64);
        let middle = foot + right * way.x * span_m.x + DVec3::Y * way.y.abs().powf(0.8) * span_m.y;
        let (out, girth_m) = (right * way.x + DVec3::Y * way.y, 7.0 - 4.2 * way.y);
        let corner = |side: u32| {
            let round = DVec2::from_angle(TAU * f64::from(side) / f64::from(SIDES));
            middle + (out * round.x + forward * round.y * 1.2) * girth_m * (0.8 + 0.35 * rng.f64())
        };
        let mut ring: Vec<DVec3> = (0..SIDES).map(corner).collect();
        ring.push(ring[0]);
        ring
    });
    let mut mesh = Mesh::default();
    for (stone, pair) in rings.windows(2).enumerate() {
        let index = [0, 2, 3, 4, 2, 6][stone.min(STONES - 1 - stone)];
        join(&mut mesh, &pair[0], &pair[1], |face| course(index, face));
    }
    mesh
}

/// Both halves of a section, from the left foot over the top to the right.
fn whole(half: [(f64, f64); 9]) -> impl Iterator<Item = (f64, f64)> {
    half.into_iter().map(|(out, up)| (-out, up)).chain(half.into_iter().rev().skip(1))
}

/// Lights the tunnel, and gives its rock.
fn tunnel(circuit: &Circuit, level: &mut Level, rng: &mut Rng) -> Mesh {
    let [from_m, to_m] = circuit.plan.tunnel;
    let place = |bay: u32| from_m + (to_m - from_m) * f64::from(bay) / f64::from(BAYS);
    let vault = |along_m: f64, scale: f64| {
        let station = circuit.at(along_m);
        whole(VAULT).map(|(out, up)| station.point(out * scale, up * scale)).collect::<Vec<_>>()
    };
    let ridge = |bay: u32| {
        let station = circuit.at(place(bay));
        let right = station.forward().cross(DVec3::Y).normalize();
        let size = RIDGE_M * (0.85 + 0.3 * DVec2::new(rng.f64(), rng.f64()));
        let foot = station.center.with_y(station.floor_y);
        let corner = |(out, up): (f64, f64)| foot + right * out * size.x + DVec3::Y * up * size.y;
        whole(CLIFF).map(corner).collect::<Vec<_>>()
    };
    let ridges: Vec<_> = (0..=BAYS).step_by(2).map(ridge).collect();
    let banded = |face: usize| course(face.min(2 * COURSES.len() - 1 - face), face);

    let (mut rock, mut lamps) = (Mesh::default(), Mesh::default());
    ridges.windows(2).for_each(|pair| join(&mut rock, &pair[0], &pair[1], banded));
    // Each mouth has a collar, from which the rock slopes back.
    let collar = |face: usize| Color::hex([0xFFF3DC, 0x1C9C9A][face % 2]);
    let [enter, leave] = [from_m - 5.0, to_m + 5.0].map(|at| [vault(at, 1.0), vault(at, 1.16)]);
    join(&mut rock, &enter[0], &enter[1], collar);
    join(&mut rock, &enter[1], &ridges[0], banded);
    join(&mut rock, &ridges[ridges.len() - 1], &leave[1], banded);
    join(&mut rock, &leave[1], &leave[0], collar);

    let mut near = enter[0].clone();
    for bay in 0..=BAYS {
        let along_m = place(bay);
        let far = if bay == BAYS { leave[0].clone() } else { vault(along_m, 1.0) };
        join(&mut rock, &far, &near, |face| {
            LINING.scaled(1.0 - 0.2 * ((face as u32 + bay) % 2) as f32)
        });
        for rail in [1, near.len() - 3] {
            let inward = |row: &[DVec3]| {
                [rail, rail + 1].map(|at| row[at].lerp(row[row.len() - 1 - at], 0.004))
            };
            join(&mut lamps, &inward(&far), &inward(&near), |_| NEON);
        }
        if bay % 2 == 1 {
            join(
                &mut lamps,
                &vault(along_m + 0.5, 0.98)[3..14],
                &vault(along_m, 0.98)[3..14],
                |_| SODIUM,
            );
        }
        if bay % 4 == 3 {
            level.scene.lights.push(Light::point(
                circuit.at(along_m).point(0.0, 6.5),
                SODIUM,
                45.0,
                22.0,
            ));
        }
        near = far;
    }
    let glow = level.scene.add_material(Material::unlit(Color::WHITE.scaled(2.6)));
    show(level, lamps, glow).casts_shadow = false;
    rock
}
