//! Facing where the player looks.

use serde::Deserialize;

use crate::report::Fault;
use crate::stages::{Context, Shot, Stage};

/// `pan_tilt`: faces the way that the player has turned it, with no lag. Its shot has no subject.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PanTilt {}

impl Stage for PanTilt {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        shot.pose.rotation = cx.rotation(shot.control);
        (shot.focus, shot.heading) = (None, None);
        Ok(())
    }

    fn uses_control(&self) -> bool {
        true
    }
}
