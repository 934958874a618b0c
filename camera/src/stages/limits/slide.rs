//! Keeping a camera that has no pivot out of walls.

use serde::Deserialize;

use crate::report::Fault;
use crate::stages::check::{LENGTH, in_range};
use crate::stages::probe::Probe;
use crate::stages::{Context, Invalid, Shot, Stage};

/// `slide`: moves a sphere from where the camera was toward where it is wanted, sliding along
/// whatever it meets. It suits a `free` body.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Slide {
    /// The sphere's radius; never less than the near plane needs.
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
        let least = Probe::for_lens(cx.world(), &shot.lens, cx.aspect());
        let (probe, start) = least.seat(self.radius, from).ok_or(Fault::NoRoom)?;
        shot.pose.position = probe.slide(start, wanted + start - from);
        Ok(())
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, radius: LENGTH);
        Ok(())
    }
}
