//! A stage of your own, named in a rig file like any other: this one leans into turns.
//!
//! It lists its numbers in `numbers!`, so the rig may drive them. Here the lean grows with speed.

use glam::{DQuat, DVec3};
use serde::Deserialize;
use sightline_camera::cues::CueKind;
use sightline_camera::math::{Angles, Damper, Response};
use sightline_camera::report::Fault;
use sightline_camera::rig::Registry;
use sightline_camera::stages::check::{PITCH, SECONDS, numbers};
use sightline_camera::stages::{Context, Reads, Shot, Slot, Stage};
use sightline_camera::{Brain, Frame, Name, Rig, Target};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lean {
    /// The signal that says how hard the target turns, from −1 to 1.
    signal: Name,
    max_deg: f64,
    damping_s: f64,
    #[serde(skip)]
    roll_deg: Damper<f64>,
}

impl Stage for Lean {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let wanted = cx.cues().signal(&self.signal) * self.max_deg;
        let roll_deg = self.roll_deg.follow(wanted, Response::Spring.over(self.damping_s), cx.dt);
        shot.pose.rotation *= DQuat::from_rotation_z(roll_deg.to_radians());
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Signal, &self.signal);
    }

    fn reset(&mut self) {
        self.roll_deg = Damper::default();
    }

    numbers!(max_deg: PITCH; damping_s: SECONDS);
}

const RIG: &str = r#"
version = 1

[cameras.chase]
follow = "bike"
body = { kind = "follow", offset = [0, 2, 5] }
aim = { kind = "look_at" }

[[cameras.chase.lens_stages]]
kind = "lean"
signal = "steering"
max_deg = { source = "speed", curve = [[0, 0], [20, 12]] }
damping_s = 0.5
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::default().with::<Lean>(Slot::Lens, "lean");
    let mut brain = Brain::new(&Rig::from_toml_with(RIG, &registry)?);
    brain.cues_mut().set_target("bike", Target::at(DVec3::ZERO).moving(DVec3::NEG_Z * 20.0));

    for frame in 0..8 {
        brain.cues_mut().set_signal("steering", if frame == 0 { 0.0 } else { 1.0 });
        let view = brain.update(&Frame::new(0.1));
        println!("roll {:.1}°", Angles::with_roll(view.pose.rotation).1);
    }
    Ok(())
}
