//! Prepares any level for play: its physics, a spawn for each player, and its kill plane.

use glam::{DVec3, Vec3};
use sightline_camera::math::Angles;
use sightline_sim::level::{Collider, Level, Marker, Shape};
use sightline_sim::physics::{Character, Physics, spawn};
use sightline_sim::scene::{Color, Instance, Material, Mesh, Pattern};
use sightline_sim::tick::{Setup, SetupError};
use sightline_sim::{gltf, text};

use super::navigation;

/// With no `abyss` marker, the kill plane is this far below the level's lowest point.
const KILL_PLANE_DEPTH_M: f64 = 8.0;
/// Players who share a spawn are placed this far from it.
const SPAWN_SPACING_M: f64 = 1.3;
/// A generated floor extends this far beyond the model.
const FLOOR_MARGIN_M: f64 = 12.0;

pub(crate) struct Site {
    pub(crate) level: Level,
    pub(crate) physics: Physics,
    /// One for each player.
    pub(crate) spawns: Vec<Marker>,
    /// A character below this height has fallen out of the level.
    pub(crate) kill_plane_y: f64,
}

/// Loads the level that `setup` names, or the built-in one.
pub(crate) fn load_level(setup: &Setup, built_in: fn() -> Level) -> Result<Level, SetupError> {
    let Some(path) = &setup.level else { return Ok(built_in()) };
    let import = gltf::load(path)?;
    for note in &import.notes {
        text::print_note(note);
    }
    Ok(import.level)
}

impl Site {
    pub(crate) fn new(
        mut level: Level,
        setup: &Setup,
        body: &Character,
        tick_s: f64,
    ) -> Result<Self, SetupError> {
        let mut physics = Physics::new(&level, tick_s);
        let spawns = match setup.spawn {
            Some(point) => {
                vec![place_on_floor(&physics, body, &Marker::new("spawn", point, 0.0), "--spawn")?]
            }
            None if level.spawns.is_empty() => {
                vec![spawn::search(&physics, body).unwrap_or_else(|| {
                    let spawn = add_floor(&mut level, physics.bounds().unwrap_or_default());
                    physics = Physics::new(&level, tick_s);
                    spawn
                })]
            }
            None => {
                let marked = level.spawns.iter().take(setup.players);
                marked
                    .map(|spawn| place_on_floor(&physics, body, spawn, "the level's spawn"))
                    .collect::<Result<_, _>>()?
            }
        };
        let spawns = (0..setup.players).map(|player| match spawns.get(player) {
            Some(spawn) => spawn.clone(),
            None => spawn_beside(&physics, body, &spawns[0], player),
        });
        let spawns: Vec<Marker> = spawns.collect();

        let lowest_y = physics.bounds().map_or(0.0, |(low, _)| low.y);
        let marked_y = level.markers_named("abyss").map(|marker| marker.position.y).next();
        let kill_plane_y =
            marked_y.filter(|&y| y < spawns[0].position.y).unwrap_or(lowest_y - KILL_PLANE_DEPTH_M);
        Ok(Self { level, physics, spawns, kill_plane_y })
    }
}

fn place_on_floor(
    physics: &Physics,
    body: &Character,
    spawn: &Marker,
    what: &str,
) -> Result<Marker, SetupError> {
    let DVec3 { x, y, z } = spawn.position;
    let feet = spawn::ground_below(physics, body, spawn.position).ok_or_else(|| {
        let span = physics.bounds().map_or("The level has nothing solid in it".to_owned(), |(low, high)| {
            format!("The level reaches from {low:.1} to {high:.1}")
        });
        format!(
            "there is no room to stand at or below {what}, {x:?},{y:?},{z:?}: give --spawn a point over a floor, \
             with {} m of headroom. {span}",
            body.height_m
        )
    })?;
    Ok(Marker::new("spawn", feet, spawn.yaw_deg))
}

/// A free position near `spawn` for an additional player, or else the spawn itself.
fn spawn_beside(physics: &Physics, body: &Character, spawn: &Marker, player: usize) -> Marker {
    let bearings = [-90.0, 90.0, 0.0, -45.0, 45.0, 180.0, -135.0, 135.0].into_iter();
    let mut free = bearings.filter_map(|bearing_deg| {
        let direction = Angles::new(spawn.yaw_deg + bearing_deg, 0.0).forward();
        let ground = navigation::walk(
            physics,
            spawn.position,
            spawn.position + direction * SPAWN_SPACING_M,
        )?;
        spawn::ground_below(physics, body, ground)
    });
    Marker::new("spawn", free.nth(player - 1).unwrap_or(spawn.position), spawn.yaw_deg)
}

/// Adds a floor under a model that has no walkable surface, and returns a spawn on it.
fn add_floor(level: &mut Level, (low, high): (DVec3, DVec3)) -> Marker {
    text::print_note("the level has no floor to stand on, so one is laid under it");
    let size = (high - low + 2.0 * FLOOR_MARGIN_M).as_vec3().with_y(1.0);
    let middle = low.midpoint(high).with_y(low.y - 0.51);
    let mesh = level.scene.add_mesh(Mesh::cuboid(size));
    let tiles = Material::matte(Color::hex(0xB9B4AA)).patterned(Pattern::Tiles, 1.0);
    let material = level.scene.add_material(tiles);
    level.scene.instances.push(Instance::new(mesh, material).at(middle));
    level.colliders.push(Collider::new(Shape::Box(size), middle));
    let aside = (Vec3::NEG_X + Vec3::Z * 3.0).as_dvec3();
    Marker::new("spawn", DVec3::new(middle.x, low.y, high.z) + aside, 0.0)
}
