//! Builds the layered rock: mesas, arches over the road, and the ridge that holds the tunnel.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use glam::{DVec2, DVec3};
use sightline_sim::level::Level;
use sightline_sim::scene::{Color, Light, Material, Mesh};

use super::loft::{add_collider, add_mesh, loft};
use super::terrain::PLAIN_Y;
use super::{BARRIER_OFFSET_M, Circuit, Mesa};

/// A cliff's profile from the bottom up. Each point is (radius, height), as fractions of the whole.
const CLIFF_PROFILE: [(f64, f64); 9] = [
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
const LAYER_COLORS: [u32; 8] =
    [0xD9814E, 0xA8483A, 0xC85A3C, 0xF2C894, 0xD06A42, 0x9C4436, 0xE8975A, 0xE0A466];

/// Half of the tunnel's profile, from the foot of the wall to the top. It has as many points as a
/// cliff's.
const TUNNEL_PROFILE: [(f64, f64); 9] = [
    (BARRIER_OFFSET_M + 0.8, -3.0),
    (BARRIER_OFFSET_M + 0.8, 1.6),
    (BARRIER_OFFSET_M + 0.8, 1.8),
    (BARRIER_OFFSET_M + 0.7, 3.8),
    (9.2, 5.6),
    (7.4, 7.0),
    (5.0, 7.9),
    (2.5, 8.3),
    (0.0, 8.4),
];
/// The half width and the height of the ridge over the tunnel.
const RIDGE_M: DVec2 = DVec2::new(24.0, 30.0);
const LINING: Color = Color::hex(0x4A3A58);
const NEON: Color = Color::hex(0x2CE6DC);
const SODIUM: Color = Color::hex(0xFFA83C);
/// The number of tunnel segments. Every other one has a ring of light.
const TUNNEL_SEGMENTS: u32 = 26;
/// The number of distant mesas, and their distance from the circuit's centre.
const SKYLINE_MESAS: u32 = 30;
const SKYLINE_DISTANCE_M: f64 = 560.0;

pub(super) fn build(circuit: &Circuit, level: &mut Level) {
    let stone = level.scene.add_material(Material::default());
    let mut rng = Rng::with_seed(3);
    let near = circuit.layout.mesas.iter().map(|it| mesa(it, circuit.ground(it.at).0.y, &mut rng));
    let mut solids: Vec<Mesh> = near.collect();
    solids.extend(circuit.layout.arches.iter().map(|&along_m| arch(circuit, along_m, &mut rng)));
    solids.push(tunnel(circuit, level, &mut rng));
    for mesh in solids {
        add_collider(level, &mesh);
        add_mesh(level, mesh, stone);
    }
    for index in 0..SKYLINE_MESAS {
        let direction =
            DVec2::from_angle(TAU * (f64::from(index) + rng.f64()) / f64::from(SKYLINE_MESAS));
        let position = circuit.center() + direction * SKYLINE_DISTANCE_M * (0.85 + 0.6 * rng.f64());
        let far =
            Mesa { at: position, radius: 18.0 + 80.0 * rng.f64(), height: 45.0 + 65.0 * rng.f64() };
        add_mesh(level, mesa(&far, PLAIN_Y, &mut rng), stone).casts_shadow = false;
    }
}

/// The colour of one face of a rock layer, varied a little from its neighbours.
fn layer_color(index: usize, face: usize) -> Color {
    Color::hex(LAYER_COLORS[index % LAYER_COLORS.len()])
        .scaled(1.0 - 0.05 * ((face * 7 + index) % 4) as f32)
}

fn mesa(mesa: &Mesa, foot_y: f64, rng: &mut Rng) -> Mesh {
    let sides = 7 + (mesa.radius / 5.0) as u32;
    let corner = |side: u32| {
        let direction =
            DVec2::from_angle(-TAU * (f64::from(side) + 0.6 * rng.f64()) / f64::from(sides));
        direction * mesa.radius * (0.78 + 0.3 * rng.f64())
    };
    let outline: Vec<DVec2> = (0..sides).map(corner).collect();
    let rings = CLIFF_PROFILE.map(|(out, up)| {
        let mut ring: Vec<DVec3> = (outline.iter())
            .map(|corner| {
                let position = mesa.at + *corner * out * (0.97 + 0.06 * rng.f64());
                DVec3::new(
                    position.x,
                    foot_y + mesa.height * (up + 0.03 * out * rng.f64()),
                    position.y,
                )
            })
            .collect();
        ring.push(ring[0]);
        ring
    });
    let mut mesh = Mesh::default();
    for (index, pair) in rings.windows(2).enumerate() {
        loft(&mut mesh, &pair[0], &pair[1], |face| layer_color(index, face));
    }
    mesh
}

/// A rock arch that is thicker at its ends.
fn arch(circuit: &Circuit, along_m: f64, rng: &mut Rng) -> Mesh {
    const STONES: usize = 12;
    const SIDES: u32 = 6;
    let section = circuit.section_at(along_m);
    let span_m = DVec2::new(22.0, 27.0);
    let forward = section.forward();
    let foot = section.center.with_y(section.ground_y - 3.0);
    let right = forward.cross(DVec3::Y).normalize();
    let rings: [Vec<DVec3>; STONES + 1] = std::array::from_fn(|stone| {
        let direction = DVec2::from_angle(PI * stone as f64 / STONES as f64);
        let center = foot
            + right * direction.x * span_m.x
            + DVec3::Y * direction.y.abs().powf(0.8) * span_m.y;
        let out = right * direction.x + DVec3::Y * direction.y;
        let radius_m = 7.0 - 4.2 * direction.y;
        let corner = |side: u32| {
            let round = DVec2::from_angle(TAU * f64::from(side) / f64::from(SIDES));
            center + (out * round.x + forward * round.y * 1.2) * radius_m * (0.8 + 0.35 * rng.f64())
        };
        let mut ring: Vec<DVec3> = (0..SIDES).map(corner).collect();
        ring.push(ring[0]);
        ring
    });
    let mut mesh = Mesh::default();
    for (stone, pair) in rings.windows(2).enumerate() {
        let index = [0, 2, 3, 4, 2, 6][stone.min(STONES - 1 - stone)];
        loft(&mut mesh, &pair[0], &pair[1], |face| layer_color(index, face));
    }
    mesh
}

/// Mirrors a half profile. The result runs from the left foot, over the top, to the right foot.
fn mirrored(half: [(f64, f64); 9]) -> impl Iterator<Item = (f64, f64)> {
    half.into_iter().map(|(out, up)| (-out, up)).chain(half.into_iter().rev().skip(1))
}

/// Adds the tunnel's lights to the level, and returns its rock mesh.
fn tunnel(circuit: &Circuit, level: &mut Level, rng: &mut Rng) -> Mesh {
    let [from_m, to_m] = circuit.layout.tunnel;
    let place =
        |segment: u32| from_m + (to_m - from_m) * f64::from(segment) / f64::from(TUNNEL_SEGMENTS);
    let tunnel_row = |along_m: f64, scale: f64| {
        let section = circuit.section_at(along_m);
        mirrored(TUNNEL_PROFILE)
            .map(|(out, up)| section.point(out * scale, up * scale))
            .collect::<Vec<_>>()
    };
    let ridge = |segment: u32| {
        let section = circuit.section_at(place(segment));
        let right = section.forward().cross(DVec3::Y).normalize();
        let size = RIDGE_M * (0.85 + 0.3 * DVec2::new(rng.f64(), rng.f64()));
        let foot = section.center.with_y(section.ground_y);
        let corner = |(out, up): (f64, f64)| foot + right * out * size.x + DVec3::Y * up * size.y;
        mirrored(CLIFF_PROFILE).map(corner).collect::<Vec<_>>()
    };
    let ridges: Vec<_> = (0..=TUNNEL_SEGMENTS).step_by(2).map(ridge).collect();
    let banded = |face: usize| layer_color(face.min(2 * LAYER_COLORS.len() - 1 - face), face);

    let mut rock = Mesh::default();
    let mut lamps = Mesh::default();
    for pair in ridges.windows(2) {
        loft(&mut rock, &pair[0], &pair[1], banded);
    }
    // Each entrance has a striped frame, and the rock slopes back from it.
    let frame_color = |face: usize| Color::hex([0xFFF3DC, 0x1C9C9A][face % 2]);
    let [enter, leave] = [from_m - 5.0, to_m + 5.0]
        .map(|along_m| [tunnel_row(along_m, 1.0), tunnel_row(along_m, 1.16)]);
    loft(&mut rock, &enter[0], &enter[1], frame_color);
    loft(&mut rock, &enter[1], &ridges[0], banded);
    loft(&mut rock, &ridges[ridges.len() - 1], &leave[1], banded);
    loft(&mut rock, &leave[1], &leave[0], frame_color);

    let mut near = enter[0].clone();
    for segment in 0..=TUNNEL_SEGMENTS {
        let along_m = place(segment);
        let far =
            if segment == TUNNEL_SEGMENTS { leave[0].clone() } else { tunnel_row(along_m, 1.0) };
        loft(&mut rock, &far, &near, |face| {
            LINING.scaled(1.0 - 0.2 * ((face as u32 + segment) % 2) as f32)
        });
        for rail in [1, near.len() - 3] {
            let inward = |row: &[DVec3]| {
                [rail, rail + 1].map(|index| row[index].lerp(row[row.len() - 1 - index], 0.004))
            };
            loft(&mut lamps, &inward(&far), &inward(&near), |_| NEON);
        }
        if segment % 2 == 1 {
            loft(
                &mut lamps,
                &tunnel_row(along_m + 0.5, 0.98)[3..14],
                &tunnel_row(along_m, 0.98)[3..14],
                |_| SODIUM,
            );
        }
        if segment % 4 == 3 {
            level.scene.lights.push(Light::point(
                circuit.section_at(along_m).point(0.0, 6.5),
                SODIUM,
                45.0,
                22.0,
            ));
        }
        near = far;
    }
    let glow = level.scene.add_material(Material::unlit(Color::WHITE.scaled(2.6)));
    add_mesh(level, lamps, glow).casts_shadow = false;
    rock
}
