//! A camera that a clip moves.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Channel, Channels, Name};
use crate::report::Fault;
use crate::stages::{Context, Shot, Stage};

/// `clip`: lays the channels that the game feeds it over the camera. A channel with no track keeps
/// what the body, the aim and the lens gave.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "Named")]
pub struct Clip([Name; Channel::ALL.len()]);

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct Named {
    /// The name that the game feeds the clip under.
    name: String,
}

impl Default for Named {
    fn default() -> Self {
        Self { name: "clip".to_owned() }
    }
}

impl From<Named> for Clip {
    fn from(named: Named) -> Self {
        Self::new(&named.name)
    }
}

impl Clip {
    /// Shows the clip that is fed under `name`, as the signals `NAME.x`, `NAME.yaw` and so on.
    pub fn new(name: &str) -> Self {
        Self(std::array::from_fn(|index| Channel::ALL[index].signal(name)))
    }

    pub(crate) fn lay(channels: &Channels, shot: &mut Shot, cx: &Context<'_>) {
        // A clip's positions are written in the world as it was before any origin shift.
        let (origin, under) = (cx.authored(DVec3::ZERO), shot.pose);
        shot.pose.position -= origin;
        (shot.pose, shot.lens) = (channels.pose(shot.pose), channels.lens(shot.lens));
        shot.pose.position += origin;
        if shot.pose.position.distance_squared(under.position) > 1e-12
            || shot.pose.rotation != under.rotation
        {
            // The shot is now the author's, and no longer of the target.
            (shot.focus, shot.pivot, shot.heading) = (None, None, None);
        }
    }
}

impl Stage for Clip {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let mut channels = Channels::default();
        for (channel, signal) in Channel::ALL.iter().zip(&self.0) {
            cx.cues()
                .given_signal(signal)
                .into_iter()
                .for_each(|value| channels.set(*channel, value));
        }
        Self::lay(&channels, shot, cx);
        Ok(())
    }
}
