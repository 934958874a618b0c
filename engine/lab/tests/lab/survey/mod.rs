//! Surveys of small levels whose area, and whose faults, can be worked out by hand.

mod character;
mod ground;
mod results;

use glam::{DVec3, dvec3};
use sightline_camera::Rig;
use sightline_lab::{LabError, LabLevel, Survey, SurveySettings};
use sightline_sim::level::{Collider, Level, Marker, Shape};
use sightline_sim::scene::Mesh;

/// A camera that is fixed to the character's eyes. It makes no world queries, so it is quick.
const EYES: &str = "[cameras.eyes]\nfollow = 'player'\ngoal = [{ kind = 'stance' }]\nbody = { kind = 'follow' }\naim = { kind = 'pan_tilt' }\n";

/// A box between two opposite corners.
fn block(low: [f64; 3], high: [f64; 3]) -> Collider {
    let (low, high) = (DVec3::from(low), DVec3::from(high));
    Collider::new(Shape::Box((high - low).as_vec3()), low.midpoint(high))
}

/// A floor at height 0, from the origin to `width` in x and `depth` in z.
fn floor(width: f64, depth: f64) -> Collider {
    block([0.0, -1.0, 0.0], [width, 0.0, depth])
}

/// A 3 m wall across z at x = 5, with a doorway from `door_z`.
fn wall_with_door(depth: f64, door_z: f64, width: f64, height: f64) -> [Collider; 3] {
    [
        block([4.9, 0.0, 0.0], [5.1, 3.0, door_z]),
        block([4.9, 0.0, door_z + width], [5.1, 3.0, depth]),
        block([4.9, height, door_z], [5.1, 3.0, door_z + width]),
    ]
}

/// A 10 × 6 m floor, with an upper storey over half of it at 3 m. Stairs 2 m wide climb to that
/// along z = 0 to 2, in 15 steps of 0.2 by 0.3 m.
fn two_storeys() -> Vec<Collider> {
    let step = |n: u32| {
        let x = 0.5 + 0.3 * f64::from(n);
        block([x, 0.0, 0.0], [x + 0.3, 0.2 * f64::from(n + 1), 2.0])
    };
    let mut colliders = vec![floor(10.0, 6.0), block([5.0, 2.8, 0.0], [10.0, 3.0, 6.0])];
    colliders.extend((0..15).map(step));
    colliders
}

/// A level with a spawn at x = 1, z = 3.
fn level(colliders: impl IntoIterator<Item = Collider>) -> Level {
    let mut level = Level::default();
    level.colliders.extend(colliders);
    level.spawns.push(Marker::new("spawn", dvec3(1.0, 0.0, 3.0), 0.0));
    level
}

/// The same level with triangle meshes for its boxes, as an imported one has.
fn as_meshes(mut level: Level) -> Level {
    for collider in &mut level.colliders {
        if let Shape::Box(size) = collider.shape {
            let mesh = Mesh::cuboid(size);
            let vertices = mesh.vertices.iter().map(|vertex| vertex.position).collect();
            collider.shape =
                Shape::Triangles { vertices, indices: mesh.indices.as_chunks().0.to_vec() };
        }
    }
    level
}

fn try_survey(level: &Level, rig: &str, settings: &SurveySettings) -> Result<Survey, LabError> {
    let rig = Rig::builtin(rig).unwrap_or_else(|| Rig::from_toml(rig).unwrap());
    sightline_lab::survey(LabLevel::new(level.clone()), rig, settings)
}

fn survey(level: &Level, rig: &str) -> Survey {
    try_survey(level, rig, &SurveySettings::default()).unwrap()
}

fn error_of(level: &Level, rig: &str, settings: &SurveySettings) -> String {
    try_survey(level, rig, settings).err().expect("the survey is refused").to_string()
}
