//! An orbit camera that keeps out of walls, built in code, with no engine at all.

use glam::{DVec2, DVec3};
use sightline_camera::math::Cuboid;
use sightline_camera::query::Blocks;
use sightline_camera::stages::{Slot, body::Orbit, goal::Pivot, limits::Collide};
use sightline_camera::{Brain, Camera, Frame, Look, Rig, Target};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let camera = Camera::new("orbit")
        .follow("player")
        .stage(Slot::Goal, Pivot::default())
        .stage(Slot::Body, Orbit::new(4.0, 0.2))
        .stage(Slot::Limits, Collide::default());
    let mut brain = Brain::new(&Rig::builder().camera(camera).build()?);

    // Your engine implements `WorldQuery` instead. Here, a wall stands 2 m to the player's left.
    let world = Blocks::new([Cuboid::new(DVec3::new(-2.5, 2.0, 0.0), DVec3::new(1.0, 4.0, 20.0))]);

    for frame in 0..120 {
        brain.cues_mut().set_target("player", Target::at(DVec3::ZERO));
        let look = Look::mouse(DVec2::new(15.0, 0.0));
        let view = brain.update(&Frame::new(1.0 / 60.0).look(look).world(&world));
        if frame % 10 == 0 {
            println!("camera at {:.2}", view.pose.position);
        }
    }
    Ok(())
}
