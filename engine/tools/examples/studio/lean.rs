//! The studio's stage. In a real project it is in the game's crate.

use glam::DQuat;
use serde::Deserialize;
use sightline_camera::Name;
use sightline_camera::cues::CueKind;
use sightline_camera::report::Fault;
use sightline_camera::stages::check::{PITCH, numbers};
use sightline_camera::stages::{Context, Reads, Shot, Stage};

/// Rolls the camera into a turn.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lean {
    /// The signal that says how hard the target turns, from −1 to 1.
    signal: Name,
    max_deg: f64,
}

impl Stage for Lean {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let roll_deg = cx.cues().signal(&self.signal) * self.max_deg;
        shot.pose.rotation *= DQuat::from_rotation_z(roll_deg.to_radians());
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Signal, &self.signal);
    }

    numbers!(max_deg: PITCH);
}
