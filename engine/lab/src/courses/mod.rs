//! Seeded obstacle courses, and the figures that say how well a camera gets through them.
//!
//! A [`Course`] is 30 s of a hero running through one kind of obstacle, while the player turns the
//! camera with the stick: after the hero at each corner, and to one side and back in between.
//! [`Figures::measure`] plays a course under a rig.

mod figures;
mod host;
mod obstacles;
mod route;

use glam::{DVec2, DVec3, Vec3};
use serde_json::json;
use sightline_camera::Target;
use sightline_camera::math::Cuboid;
use sightline_sim::level::{Collider, Level, Shape};
use sightline_sim::physics::CameraWorld;

pub use figures::Figures;
use route::Route;

/// The hero's position and the stick are keyed at this rate.
const KEY_HZ: f64 = 30.0;
/// The length of a generated course.
const SECONDS: f64 = 30.0;

/// What stands along a course.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Obstacles {
    /// Two rows of pillars, from 0.4 to 1.2 m wide.
    Pillars,
    /// Walls across the way, with doors from 1.2 to 1.7 m wide and about 2.2 m high.
    Doorways,
    /// A roofed corridor, about 3 m wide.
    Corridors,
    /// Free-standing walls that end a metre or so from the hero's path.
    WallEnds,
    /// Slabs from 2 to 2.3 m above the floor.
    LowCeilings,
    /// One of the kinds above between each corner and the next.
    Mixed,
    /// Flights of steps up and down, between walls.
    Stairs,
}

impl Obstacles {
    /// The kinds that have a level floor. Two courses of each make six minutes.
    pub const LEVEL: [Self; 6] = [
        Self::Pillars,
        Self::Doorways,
        Self::Corridors,
        Self::WallEnds,
        Self::LowCeilings,
        Self::Mixed,
    ];
}

/// The kind of collider that a course's boxes are given to the physics engine as.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Colliders {
    /// A solid box each.
    Boxes,
    /// One hollow triangle mesh, as in an imported level.
    Mesh,
}

/// The hero and the look stick at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    /// The hero's feet.
    pub position: DVec3,
    /// The way that the hero faces.
    pub yaw_deg: f64,
    /// The look stick, which is held until the next key.
    pub stick: DVec2,
}

/// A level, and a run through it.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// The floor and the obstacles.
    pub boxes: Vec<Cuboid>,
    /// Thirty keys a second, from time 0.
    pub keys: Vec<Key>,
}

impl Course {
    /// The same kind and seed always give the same course.
    pub fn generate(kind: Obstacles, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed.wrapping_mul(16).wrapping_add(kind as u64));
        let route = Route::generate(kind, &mut random);
        let keys = route.keys(&mut random);
        let boxes = obstacles::along(&route, &keys, &mut random);
        Self { boxes, keys }
    }

    /// The same run as a scenario in JSON, for `sightline lab`. `rig` is a file or a game's name.
    pub fn to_scenario(&self, rig: &str) -> String {
        let timed = || self.keys.iter().enumerate().map(|(n, key)| (n as f64 / KEY_HZ, key));
        let boxes: Vec<_> = (self.boxes.iter())
            .map(|cuboid| json!({ "center": cuboid.center, "size": cuboid.size }))
            .collect();
        let player: Vec<_> = timed()
            .map(|(t, key)| json!({ "t": t, "position": key.position, "yaw_deg": key.yaw_deg }))
            .collect();
        let mut held = DVec2::ZERO;
        let events: Vec<_> = timed()
            .filter(|(_, key)| std::mem::replace(&mut held, key.stick) != key.stick)
            .map(|(t, key)| json!({ "t": t, "stick": key.stick }))
            .collect();
        let scenario = json!({
            "rig": rig,
            "seconds": self.seconds(),
            "boxes": boxes,
            "events": events,
            "targets": { "player": player },
        });
        scenario.to_string()
    }

    fn seconds(&self) -> f64 {
        self.keys.len().saturating_sub(1) as f64 / KEY_HZ
    }

    /// The hero at the end of a frame that ends at `t`, and the stick during that frame.
    fn at(&self, t: f64) -> (Target, DVec2) {
        let index = ((t * KEY_HZ - 1e-6).max(0.0) as usize).min(self.keys.len() - 1);
        let from = self.keys[index];
        let to = self.keys.get(index + 1).unwrap_or(&from);
        let fraction = t * KEY_HZ - index as f64;
        let hero = Target::at(from.position.lerp(to.position, fraction))
            .moving((to.position - from.position) * KEY_HZ)
            .facing(from.yaw_deg + (to.yaw_deg - from.yaw_deg) * fraction);
        (hero, from.stick)
    }

    fn world(&self, colliders: Colliders) -> CameraWorld {
        let mut level = Level::default();
        match colliders {
            Colliders::Boxes => level.colliders.extend(self.boxes.iter().map(|cuboid| {
                Collider::new(Shape::Box(cuboid.size.as_vec3()), cuboid.center)
                    .rotated(cuboid.rotation.as_quat())
            })),
            Colliders::Mesh => level.colliders.push(Collider::new(mesh(&self.boxes), DVec3::ZERO)),
        }
        CameraWorld::new(&level)
    }
}

/// The faces of all the boxes, as one mesh.
fn mesh(boxes: &[Cuboid]) -> Shape {
    /// Bits 0, 1 and 2 of a corner's index are set on the +X, +Y and +Z sides.
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let mut vertices: Vec<Vec3> = Vec::new();
    let mut indices = Vec::new();
    for cuboid in boxes {
        let first = vertices.len() as u32;
        for corner in 0..8 {
            let side = DVec3::from([0, 1, 2].map(|bit| f64::from((corner >> bit) & 1) - 0.5));
            vertices.push((cuboid.center + cuboid.rotation * (side * cuboid.size)).as_vec3());
        }
        for face in FACES {
            let [a, b, c, d] = face.map(|corner| first + corner);
            indices.extend([[a, b, c], [a, c, d]]);
        }
    }
    Shape::Triangles { vertices, indices }
}

/// A uniform random number from `low` to `high`.
fn between(random: &mut fastrand::Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

/// −1 or 1.
fn either_side(random: &mut fastrand::Rng) -> f64 {
    if random.bool() { 1.0 } else { -1.0 }
}
