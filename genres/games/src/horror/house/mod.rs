//! The mansion: its plan, built into a level.

mod plan;
mod shell;

use glam::{Affine3A, DQuat, DVec3, Vec3};
use sightline_assets::models;
use sightline_sim::level::{CameraRole, Collider, Level, Marker, Shape, Zone};
use sightline_sim::scene::{Color, DrawList, Environment, Instance, Material, Mesh, Pattern};

pub(super) use plan::{Door, Plan, Roof, Room};

use crate::kit::model::{Model, Showing};
use crate::kit::steering::Ground;
use plan::{Piece, Relief, Surface};
use shell::Shell;

/// A shot's zone reaches this far above and below the floor.
const ZONE_REACH_M: f64 = 3.0;

/// A storm, with a low moon in the north-west that comes in by the windows.
pub(super) const NIGHT: Environment = {
    let mut night = Environment::NIGHT;
    night.sun.direction = Vec3::new(-0.58, 0.55, -0.6);
    night.sun.color = Color::hex(0x9CBCFF);
    (night.sun.intensity, night.sun.shadow_distance_m) = (0.75, 42.0);
    (night.sky.zenith, night.sky.horizon) = (Color::hex(0x141E38), Color::hex(0x3A507C));
    (night.sky.light, night.sky.bounce) = (Color::hex(0x2E3850), Color::hex(0x22242E));
    (night.sky.clouds, night.sky.stars) = (0.7, 0.3);
    night.fog.color = Color::hex(0x121A2A);
    (night.fog.start_m, night.fog.half_distance_m) = (5.0, 34.0);
    (night.exposure, night.bloom) = (1.3, 0.7);
    night
};

/// Builds the level, and gives the furniture that it carved for it.
pub(super) fn build(plan: &Plan) -> (Level, Model) {
    let mut level = Level::default();
    level.scene.environment = NIGHT;
    level.spawns.push(Marker::new("spawn", DVec3::from_flat(plan.spawn), 0.0));
    for zone in &plan.zones {
        let (min, max) = (zone.area.min, zone.area.max);
        let size = DVec3::from_flat(max - min).with_y(2.0 * ZONE_REACH_M);
        let center = DVec3::from_flat(min.midpoint(max));
        level.zones.push(Zone::new(&zone.name, center, size, DQuat::IDENTITY));
    }
    for block in &plan.blocks {
        let (size, center) = ((block.max - block.min).as_vec3(), block.min.midpoint(block.max));
        let mesh = level.scene.add_mesh(Mesh::cuboid(size));
        let material = level.scene.add_material(plan.surfaces[&block.surface].material());
        level.scene.instances.push(Instance::new(mesh, material).at(center));
        level.colliders.push(Collider::new(Shape::Box(size), center));
    }
    let furniture = Model::carve(&mut level.scene, models::FURNITURE, &[]);
    for room in &plan.rooms {
        Shell::raise(plan, room, &mut level);
        room.furniture.iter().for_each(|piece| place(&furniture, piece, true, &mut level));
        room.dressing.iter().for_each(|piece| place(&furniture, piece, false, &mut level));
    }
    (level, furniture)
}

/// A piece that `is_solid` collides as the box round it.
fn place(furniture: &Model, piece: &Piece, is_solid: bool, level: &mut Level) {
    let (mut list, turn) =
        (DrawList::default(), Affine3A::from_rotation_y(piece.yaw_deg.to_radians()));
    furniture.part(&piece.is).draw(&mut list, &Showing::at(piece.position()), turn);
    let body = list.instances.first().and_then(|body| level.scene.mesh(body.mesh));
    let (low, high) = body.unwrap_or_else(|| panic!("no furniture is a `{}`", piece.is)).bounds();
    if is_solid {
        // Furniture stands square to the walls, so its box does too.
        let size = turn.transform_vector3(high - low).abs();
        let center = piece.position() + turn.transform_vector3(low.midpoint(high)).as_dvec3();
        let role = if piece.slight { CameraRole::Ignored } else { CameraRole::Solid };
        level.colliders.push(Collider::new(Shape::Box(size), center).with_role(role));
    }
    level.scene.instances.append(&mut list.instances);
}

impl Surface {
    fn material(&self) -> Material {
        let pattern = match self.pattern {
            Relief::Flagstones => Pattern::Flagstones,
            Relief::Masonry => Pattern::Masonry,
            Relief::Grass => Pattern::Grass,
            Relief::Planks => Pattern::Planks,
            Relief::Tiles => Pattern::Tiles,
            Relief::Rock => Pattern::Rock,
        };
        let plain = Material::matte(Color::hex(self.color));
        let mut material = plain.patterned(pattern, self.cell_m);
        material.roughness = self.roughness.unwrap_or(plain.roughness);
        // On paper the relief is only damp, and should not read as stone.
        material.surface.iter_mut().filter(|_| self.stripes).for_each(|it| it.strength = 0.45);
        material
    }
}
