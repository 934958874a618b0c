//! Marks places where the subject is hidden on purpose, as in a horror game.

use serde::Deserialize;

use crate::cues::{CueKind, Name};
use crate::query::Layer;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::{Context, Reads, Shot, Stage};

/// `blind_spot`: sets the view's `blind_spot` while the focus is in a zone and cannot be seen, so
/// that the audit accepts those frames. It does not move the camera. To end the wait, add a second
/// camera with that `zone` and a `zone_delay_s`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BlindSpot {
    /// The zone. Until the game publishes it, there is no blind spot.
    pub zone: Name,
}

impl Default for BlindSpot {
    fn default() -> Self {
        Self { zone: "blind_spot".into() }
    }
}

impl Stage for BlindSpot {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let boxes = cx.cues().zone(&self.zone);
        for cuboid in boxes {
            cx.draw(Shape::Cuboid(*cuboid), Meaning::Blocked);
        }
        let is_inside = |focus: &_| boxes.iter().any(|cuboid| cuboid.distance(*focus) <= 0.0);
        if let Some(focus) = shot.focus.filter(is_inside) {
            shot.status.blind_spot |=
                !shot.lens.is_on_screen(shot.pose.to_local(focus), cx.aspect())
                    || cx.world().ray(shot.pose.position, focus, Layer::Sight).is_some();
        }
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Zone, &self.zone);
    }
}
