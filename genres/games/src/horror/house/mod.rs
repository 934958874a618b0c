//! Builds the mansion's level from its floor plan.

mod plan;
mod room_builder;

use glam::{Affine3A, DQuat, DVec3, Vec3};
use sightline_assets::models;
use sightline_sim::level::{CameraRole, Collider, Level, Marker, Shape, Zone};
use sightline_sim::scene::{Color, DrawList, Environment, Instance, Material, Mesh, Pattern};

pub(super) use plan::{Door, Plan, Roof, Room};

use crate::kit::model::{DrawParams, Model};
use crate::kit::steering::Ground;
use plan::{Piece, Surface, SurfacePattern};
use room_builder::RoomBuilder;

/// A camera zone extends this far above and below the floor.
const ZONE_HALF_HEIGHT_M: f64 = 3.0;

/// A stormy night, with a low moon in the north-west that shines through the windows.
pub(super) const NIGHT: Environment = {
    let mut night = Environment::NIGHT;
    night.sun.direction = Vec3::new(-0.58, 0.55, -0.6);
    night.sun.color = Color::hex(0x9CBCFF);
    night.sun.intensity = 0.75;
    night.sun.shadow_distance_m = 42.0;
    night.sky.zenith = Color::hex(0x141E38);
    night.sky.horizon = Color::hex(0x3A507C);
    night.sky.light = Color::hex(0x2E3850);
    night.sky.bounce = Color::hex(0x22242E);
    night.sky.clouds = 0.7;
    night.sky.stars = 0.3;
    night.fog.color = Color::hex(0x121A2A);
    night.fog.start_m = 5.0;
    night.fog.half_distance_m = 34.0;
    night.exposure = 1.3;
    night.bloom = 0.7;
    night
};

/// Builds the level. Also returns the furniture model, for the pieces that are animated.
pub(super) fn build(plan: &Plan) -> (Level, Model) {
    let mut level = Level::default();
    level.scene.environment = NIGHT;
    level.spawns.push(Marker::new("spawn", DVec3::from_flat(plan.spawn), 0.0));
    for zone in &plan.zones {
        let min = zone.area.min;
        let max = zone.area.max;
        let size = DVec3::from_flat(max - min).with_y(2.0 * ZONE_HALF_HEIGHT_M);
        let center = DVec3::from_flat(min.midpoint(max));
        level.zones.push(Zone::new(&zone.name, center, size, DQuat::IDENTITY));
    }
    for block in &plan.blocks {
        let size = (block.max - block.min).as_vec3();
        let center = block.min.midpoint(block.max);
        let mesh = level.scene.add_mesh(Mesh::cuboid(size));
        let material = level.scene.add_material(plan.surfaces[&block.surface].material());
        level.scene.instances.push(Instance::new(mesh, material).at(center));
        level.colliders.push(Collider::new(Shape::Box(size), center));
    }
    let furniture = Model::load(&mut level.scene, models::FURNITURE, &[]);
    for room in &plan.rooms {
        RoomBuilder::build(plan, room, &mut level);
        for piece in &room.furniture {
            add_furniture(&furniture, piece, true, &mut level);
        }
        for piece in &room.dressing {
            add_furniture(&furniture, piece, false, &mut level);
        }
    }
    (level, furniture)
}

/// Adds one piece of furniture. If `is_solid`, it collides as its bounding box.
fn add_furniture(furniture: &Model, piece: &Piece, is_solid: bool, level: &mut Level) {
    let mut list = DrawList::default();
    let turn = Affine3A::from_rotation_y(piece.yaw_deg.to_radians());
    furniture.part(&piece.part_name).draw(&mut list, &DrawParams::at(piece.position()), turn);
    let body = list.instances.first().and_then(|body| level.scene.mesh(body.mesh));
    let (low, high) =
        body.unwrap_or_else(|| panic!("no furniture is a `{}`", piece.part_name)).bounds();
    if is_solid {
        // Furniture is aligned with the walls, so an axis-aligned box fits it.
        let size = turn.transform_vector3(high - low).abs();
        let center = piece.position() + turn.transform_vector3(low.midpoint(high)).as_dvec3();
        let role = if piece.see_through { CameraRole::Ignored } else { CameraRole::Solid };
        level.colliders.push(Collider::new(Shape::Box(size), center).with_role(role));
    }
    level.scene.instances.append(&mut list.instances);
}

impl Surface {
    fn material(&self) -> Material {
        let pattern = match self.pattern {
            SurfacePattern::Flagstones => Pattern::Flagstones,
            SurfacePattern::Masonry => Pattern::Masonry,
            SurfacePattern::Grass => Pattern::Grass,
            SurfacePattern::Planks => Pattern::Planks,
            SurfacePattern::Tiles => Pattern::Tiles,
            SurfacePattern::Rock => Pattern::Rock,
        };
        let plain = Material::matte(Color::hex(self.color));
        let mut material = plain.patterned(pattern, self.cell_m);
        material.roughness = self.roughness.unwrap_or(plain.roughness);
        // On wallpaper, weaken the pattern so that it looks like damp stains and not stone.
        if let Some(surface) = &mut material.surface
            && self.stripes
        {
            surface.strength = 0.45;
        }
        material
    }
}
