//! The lava far below: a glowing sheet under a broken crust. None of it is high enough to hide a floor.

use glam::{DVec2, DVec3, Quat, Vec3, dvec2};
use sightline_sim::level::forms;
use sightline_sim::scene::{Color, Instance, Material, Mesh, Vertex};

use super::mason::{Finish, Mason};
use super::plan::{Plan, REACH_M};
use crate::kit::steering::Ground;

const DEPTH_M: f64 = 6.5;
/// It reaches past the dungeon by more than the widest view does.
const HALF_M: f64 = REACH_M + 40.0;
/// The distance between plates of crust.
const PLATE_M: f64 = 3.6;
const BASALT: (Finish, u32) = (Finish::Plain, 0x4C3C4C);
const COOL: Color = Color::rgb(0.13, 0.004, 0.003);
const HOT: Color = Color::rgb(0.62, 0.075, 0.002);

/// From 0 to 1, in streams some 20 m apart.
fn heat(at: DVec2) -> f64 {
    let wind = at + dvec2((at.y / 7.0).sin(), (at.x / 9.0).cos()) * 4.0;
    (0.5 + 0.25 * ((wind.x / 4.7).sin() + (wind.y / 3.9 + wind.x / 11.0).sin())).powi(2)
}

/// Points a plate apart, in rows of which every other is set over by `stagger` of that.
fn lattice(stagger: f64) -> (u32, impl Iterator<Item = DVec2>) {
    let side = (2.0 * HALF_M / PLATE_M) as u32;
    let point = move |index: u32| {
        let (column, row) = (f64::from(index % side), index / side);
        dvec2(column + stagger * f64::from(row % 2), row.into()) * PLATE_M - HALF_M
    };
    (side, (0..side * side).map(point))
}

impl Mason {
    pub(super) fn flood(&mut self, plan: &Plan) {
        let (side, points) = lattice(0.0);
        let vertex = |at: DVec2| Vertex {
            color: COOL.lerp(HOT, heat(at) as f32),
            ..Vertex::new(DVec3::from_flat(at).as_vec3(), Vec3::Y)
        };
        let cells = (0..side * (side - 1)).filter(|corner| corner % side != side - 1);
        let indices =
            cells.flat_map(|at| [at, at + side, at + 1, at + 1, at + side, at + side + 1]);
        let sheet = Mesh { vertices: points.map(vertex).collect(), indices: indices.collect() };
        let scene = &mut self.level.scene;
        let glow = scene.add_material(Material::unlit(Color::WHITE.scaled(2.4)));
        let sheet = Instance::new(scene.add_mesh(sheet), glow);
        scene.instances.push(sheet.at(DVec3::NEG_Y * DEPTH_M).shadowless());

        let plates = [0, 1, 2, 3].map(|_| {
            let corners: Vec<Vec3> = (0..6).flat_map(|corner| self.plate_corner(corner)).collect();
            self.level.scene.add_mesh(forms::hull(&corners))
        });
        for at in lattice(0.5).1 {
            let is_covered = plan.rooms.iter().any(|room| room.floor.holds(at, 1.0));
            let crust = 1.0 - heat(at) + self.between(-0.12, 0.12);
            if is_covered || crust < 0.1 {
                continue;
            }
            let height_m =
                if crust > 0.95 { self.between(0.4, 3.2) } else { self.between(0.15, 0.5) };
            let width_m = PLATE_M * (0.12 + 0.5 * crust.min(0.92));
            let size = DVec3::new(width_m, height_m, width_m).as_vec3();
            let (plate, turn) =
                (plates[self.rng.usize(..plates.len())], self.between(-0.2, 0.2) as f32);
            let foot = DVec3::from_flat(at).with_y(-DEPTH_M);
            self.add(plate, BASALT, |it| {
                it.at(foot).rotated(Quat::from_rotation_y(turn)).scaled(size).shadowless()
            });
        }
    }

    /// The foot and the top of one corner of a rough hexagon.
    fn plate_corner(&mut self, corner: u32) -> [Vec3; 2] {
        let turn_deg = f64::from(30 + 60 * corner) + self.between(-9.0, 9.0);
        let out =
            DVec3::from_flat(DVec2::from_angle(turn_deg.to_radians())) * self.between(0.9, 1.08);
        [out.as_vec3(), (out * 0.88).as_vec3().with_y(1.0)]
    }
}
