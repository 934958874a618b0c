//! An orbit camera that keeps out of walls, from a rig file.

use glam::{DVec2, DVec3};
use sightline_camera::math::Cuboid;
use sightline_camera::query::Blocks;
use sightline_camera::{Brain, Frame, Look, Rig, Target};

const RIG: &str = r#"
version = 1

[cameras.orbit]
follow = "player"
goal = [{ kind = "pivot", height = 1.5 }]
body = { kind = "orbit", distance = 4, damping_s = [0.1, 0.5, 0.3] }
limits = [{ kind = "collide" }]
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut brain = Brain::new(&Rig::from_toml(RIG)?);
    let wall_behind = Cuboid::new(DVec3::new(0.0, 2.0, 2.5), DVec3::new(20.0, 4.0, 1.0));
    let world = Blocks::new([wall_behind]);

    for _ in 0..12 {
        brain.cues_mut().set_target("player", Target::at(DVec3::ZERO));
        let view = brain.update(&Frame::new(0.1).look(Look::stick(DVec2::X)).world(&world));
        println!("camera at {:.2}", view.pose.position);
    }
    Ok(())
}
