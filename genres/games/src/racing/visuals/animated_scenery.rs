//! Animated trackside scenery: the starting lights, the crowd and the balloons.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Affine3A, DVec3, Quat, Vec2, Vec3, vec3};
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Scene};

use super::{CAR_STYLES, scenery};
use crate::kit::model::{DrawParams, Model, Part};
use crate::kit::panels::CREAM;
use crate::racing::circuit::{Circuit, CrossSection};
use crate::racing::rules::START_S;

/// A balloon's profile, as (radius, height) from the bottom up.
const BALLOON_PROFILE: [(f32, f32); 7] =
    [(0.9, 0.0), (3.4, 3.4), (5.6, 7.0), (6.2, 9.6), (5.2, 12.4), (2.8, 14.2), (0.0, 14.7)];
const BALLOON_PANELS: usize = 12;
const FANS_PER_STAND: u32 = 18;
/// The position of a grandstand's first row, and the offset to each next row.
const FIRST_ROW: Vec3 = vec3(0.0, 1.4, 0.0);
const ROW_STEP: Vec3 = vec3(0.0, 0.9, -1.4);

struct Fan {
    position: DVec3,
    rotation: Quat,
    shirt: Color,
    phase: f32,
}

pub(super) struct AnimatedScenery {
    line: CrossSection,
    start_light: Part,
    basket: Part,
    /// A spectator's body, head and arm.
    figure: [Part; 3],
    fans: Vec<Fan>,
    balloons: Vec<Instance>,
}

impl AnimatedScenery {
    pub(super) fn new(scene: &mut Scene, props: &Model, circuit: &Circuit) -> Self {
        let mut rng = Rng::with_seed(5);
        let mut fans = Vec::new();
        for (stand, rotation) in scenery::grandstands(circuit) {
            fans.extend((0..FANS_PER_STAND).map(|fan| {
                let across_m =
                    9.0 * ((fan as f32 + 2.0 * rng.f32()) / FANS_PER_STAND as f32 - 0.55);
                let seat = FIRST_ROW + ROW_STEP * (fan % 4) as f32 + Vec3::X * across_m;
                let shirt = Color::hex(CAR_STYLES[rng.usize(..CAR_STYLES.len())].color);
                Fan {
                    position: stand + (rotation * seat).as_dvec3(),
                    rotation,
                    shirt,
                    phase: TAU * rng.f32(),
                }
            }));
        }
        let material = scene.add_material(Material::default());
        let balloons = (circuit.layout.balloons.iter().zip(CAR_STYLES.iter().cycle())).map(
            |(&position, car_style)| {
                Instance::new(scene.add_mesh(balloon_mesh(Color::hex(car_style.color))), material)
                    .at(position)
            },
        );
        Self {
            balloons: balloons.collect(),
            line: circuit.section_at(0.0),
            start_light: props.part("start_light"),
            basket: props.part("basket"),
            figure: ["fan", "fan_head", "fan_arm"].map(|name| props.part(name)),
            fans,
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, time_s: f64) {
        for (lamp, across_m) in [-1.3, 0.0, 1.3].into_iter().enumerate() {
            let color = match time_s - START_S {
                since_s if since_s >= 0.0 => Color::hex(0x30E060),
                since_s if since_s >= lamp as f64 - 3.0 => Color::hex(0xFF2418),
                _ => Color::WHITE.scaled(0.01),
            };
            let showing = DrawParams::at(self.line.point(across_m, 6.35));
            draw_tinted(
                list,
                self.start_light,
                &showing,
                Affine3A::from_quat(self.line.rotation.as_quat()),
                color,
            );
        }
        for balloon in &self.balloons {
            let phase = time_s / 5.0 + balloon.position.x;
            let position =
                balloon.position + DVec3::new(4.0 * (phase / 2.0).sin(), 2.0 * phase.sin(), 0.0);
            list.instances.push(balloon.at(position));
            self.basket.draw(list, &DrawParams::at(position), Affine3A::IDENTITY);
        }
        let [body, head, arm] = self.figure;
        for fan in &self.fans {
            let beat = (6.0 * time_s % f64::from(TAU)) as f32 + fan.phase;
            let showing =
                DrawParams::at(fan.position + DVec3::Y * f64::from(0.25 * beat.sin().max(0.0)));
            let root = Affine3A::from_quat(fan.rotation);
            draw_tinted(list, body, &showing, root, fan.shirt);
            head.draw(list, &showing, root);
            for side in [-1.0, 1.0] {
                let wave = Quat::from_rotation_z(0.4 * beat.cos() - 0.45 * side);
                arm.draw(
                    list,
                    &showing,
                    root * Affine3A::from_rotation_translation(wave, vec3(0.25 * side, 1.0, 0.0)),
                );
            }
        }
    }
}

fn draw_tinted(list: &mut DrawList, part: Part, showing: &DrawParams, pose: Affine3A, tint: Color) {
    let first = list.instances.len();
    part.draw(list, showing, pose);
    for instance in &mut list.instances[first..] {
        instance.tint = tint;
    }
}

/// A balloon whose panels alternate between `color` and cream.
fn balloon_mesh(color: Color) -> Mesh {
    let mut mesh = Mesh::lathe(&BALLOON_PROFILE.map(Vec2::from), BALLOON_PANELS as u32).faceted();
    for face in mesh.vertices.chunks_mut(3) {
        let center: Vec3 = face.iter().map(|vertex| vertex.position).sum();
        let panel = (center.x.atan2(center.z) / TAU + 1.0) * BALLOON_PANELS as f32;
        for vertex in face {
            vertex.color = [color, CREAM][panel as usize % 2];
        }
    }
    mesh
}
