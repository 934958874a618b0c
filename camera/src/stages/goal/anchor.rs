//! Region-based anchors: frames the room that the target is in, instead of the target.
//!
//! Each box pulls the goal toward its centre, with a weight that fades with distance. Neighbouring
//! boxes blend by those weights, so there is no threshold to flicker on.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{CueKind, Name};
use crate::math::smoothstep;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{FRACTION, POSITIVE, numbers};
use crate::stages::toolkit::combine_pulls;
use crate::stages::{Context, Reads, Shot, Stage};

/// `anchor`: moves the goal to the centre of the zone's box that it is in, and blends between
/// neighbouring boxes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Anchor {
    /// The zone. It has no effect away from the zone's boxes, or until the game publishes it.
    pub zone: Name,
    /// The fraction of the way to the centre that the goal moves, on each world axis. At 0 the
    /// camera follows the target; at 1 it is locked to the box.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub pull: DVec3,
    /// The distance outside a box over which its pull fades out. Too low and the camera lurches
    /// between rooms; too high and distant rooms pull it off centre.
    pub feather: f64,
}

impl Default for Anchor {
    fn default() -> Self {
        Self { zone: "anchors".into(), pull: DVec3::ONE, feather: 4.0 }
    }
}

impl Stage for Anchor {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let at = shot.goal()?.position;
        let boxes = cx.cues().zone(&self.zone);
        let pulls = boxes.iter().map(|cuboid| {
            cx.draw(Shape::Cuboid(*cuboid), Meaning::Guide);
            (cuboid.center - at, smoothstep(self.feather, 0.0, cuboid.distance(at)))
        });
        shot.move_goal(combine_pulls(pulls).0 * self.pull);
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Zone, &self.zone);
    }

    numbers!(pull: FRACTION; feather: POSITIVE);
}
