//! Collide-and-slide for a camera that has no pivot.

use serde::Deserialize;

use crate::report::Fault;
use crate::stages::check::{LENGTH, numbers};
use crate::stages::probe::Probe;
use crate::stages::{Context, Shot, Stage};

/// `slide`: casts a sphere from the camera's last position toward its new one, and slides along
/// whatever it hits. It suits a `free` body.
#[doc(alias("Decollider"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Slide {
    /// The sphere's radius. It is never less than the near plane needs. Too low slips through
    /// cracks; too high cannot pass doors.
    pub radius: f64,
}

impl Default for Slide {
    fn default() -> Self {
        Self { radius: 0.2 }
    }
}

impl Stage for Slide {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let wanted = shot.pose.position;
        let from = cx.last_position.filter(|_| !shot.cut).unwrap_or(wanted);
        let (probe, start) =
            Probe::fit_camera(cx.world(), &mut shot.lens, cx.aspect(), self.radius, from)
                .ok_or(Fault::NoRoom)?;
        shot.pose.position = probe.slide(start, wanted + start - from);
        Ok(())
    }

    numbers!(radius: LENGTH);
}
