//! A camera that a script moves directly, or animates with a clip.

use glam::DVec3;

use super::error::ClipError;
use super::timeline::Timeline;
use super::tracks::Tracks;
use crate::cues::{Channel, Channels};
use crate::lens::{Lens, MAX_VFOV_DEG, MIN_VFOV_DEG};
use crate::math::Pose;
use crate::view::View;

const POSITION: [Channel; 3] = [Channel::X, Channel::Y, Channel::Z];
const ANGLES: [Channel; 3] = [Channel::Yaw, Channel::Pitch, Channel::Roll];

/// A camera that overrides parts of a base view. The base may come from any provider, such as an
/// entity's eyes, a brain or a constant.
///
/// Each direct command starts from the pose that was last animated, keeps what it does not change,
/// and detaches the camera from its clip. A change of lens leaves the camera bound to its provider.
#[derive(Clone, Debug, Default)]
pub struct FreeCamera {
    base: View,
    /// What commands have set, and what a clip had animated when it was detached.
    overrides: Channels,
    animated: Channels,
    vfov_deg: Option<f64>,
    /// The clip, and its timeline if that is not shared.
    clip: Option<(Tracks, Option<Timeline>)>,
    paused: bool,
}

impl FreeCamera {
    /// Plays a clip from its start on the camera's own timeline, and returns that timeline.
    pub fn play(&mut self, tracks: &Tracks, mut timeline: Timeline) -> &mut Timeline {
        timeline.play();
        self.clip.insert((tracks.clone(), None)).1.insert(timeline)
    }

    /// Plays a clip on a shared timeline, whose time is passed to [`Self::view`].
    pub fn follow(&mut self, tracks: &Tracks) {
        self.clip = Some((tracks.clone(), None));
    }

    /// The camera's own timeline, if it has one.
    pub fn timeline_mut(&mut self) -> Option<&mut Timeline> {
        self.clip.as_mut()?.1.as_mut()
    }

    /// Pauses or resumes its output, and its own timeline if it has one.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Advances the camera's own timeline. A shared timeline is advanced by its owner.
    pub fn tick(&mut self, dt: f64) {
        let dt = if self.paused { 0.0 } else { dt };
        if let Some(timeline) = self.timeline_mut() {
            timeline.tick(dt);
        }
    }

    /// This frame's view, unless it is paused. `base` has the aspect of the camera's render target.
    /// Its own timeline is sampled at `partial_tick`; a shared timeline's time is `shared_s`.
    pub fn view(&mut self, base: &View, partial_tick: f64, shared_s: Option<f64>) -> Option<View> {
        if self.paused {
            return None;
        }
        let animated = self.clip.as_ref().and_then(|(tracks, own)| {
            Some(tracks.sample(own.as_ref().map_or(shared_s, |own| own.sample(partial_tick))?))
        });
        self.base = *base;
        self.animated = animated.unwrap_or_default();
        Some(View::new(self.pose(), self.lens(), base.aspect))
    }

    /// Its current pose.
    pub fn pose(&self) -> Pose {
        self.channels().pose(self.base.pose)
    }

    /// Its current lens.
    pub fn lens(&self) -> Lens {
        let with_fov = |vfov_deg| Lens { vfov_deg, ortho_height: 0.0, ..self.base.lens };
        self.channels().lens(self.vfov_deg.map_or(self.base.lens, with_fov))
    }

    /// Moves to a world position.
    ///
    /// # Errors
    ///
    /// If a number is not finite or is out of range, the camera does not change. The commands below
    /// fail in the same way.
    pub fn move_to(&mut self, position: DVec3) -> Result<(), ClipError> {
        self.set_channels(POSITION, position, false)
    }

    /// Moves along the world's axes.
    pub fn move_by(&mut self, offset: DVec3) -> Result<(), ClipError> {
        self.set_channels(POSITION, offset, true)
    }

    /// Turns to a yaw, pitch and roll, in a clip's [convention](Channel).
    pub fn rotate_to(
        &mut self,
        yaw_deg: f64,
        pitch_deg: f64,
        roll_deg: f64,
    ) -> Result<(), ClipError> {
        self.set_channels(ANGLES, DVec3::new(yaw_deg, pitch_deg, roll_deg), false)
    }

    /// Adds to its yaw, pitch and roll.
    pub fn rotate_by(
        &mut self,
        yaw_deg: f64,
        pitch_deg: f64,
        roll_deg: f64,
    ) -> Result<(), ClipError> {
        self.set_channels(ANGLES, DVec3::new(yaw_deg, pitch_deg, roll_deg), true)
    }

    /// Sets the vertical field of view that is shown, in place of any zoom.
    pub fn set_fov(&mut self, vfov_deg: f64) -> Result<(), ClipError> {
        if !(MIN_VFOV_DEG..=MAX_VFOV_DEG).contains(&vfov_deg) {
            return Err(ClipError::new(format!(
                "the field of view must be from {MIN_VFOV_DEG}° to {MAX_VFOV_DEG}°"
            )));
        }
        self.detach();
        self.overrides.set(Channel::Zoom, 1.0);
        self.vfov_deg = Some(vfov_deg);
        Ok(())
    }

    /// Multiplies the current zoom by `times`.
    pub fn zoom(&mut self, times: f64) -> Result<(), ClipError> {
        let zoom = self.channels().get(Channel::Zoom).unwrap_or(1.0) * times;
        if !(zoom.is_finite() && zoom > 0.0) {
            return Err(ClipError::new("a zoom must be finite and above 0"));
        }
        self.detach();
        self.overrides.set(Channel::Zoom, zoom);
        Ok(())
    }

    fn channels(&self) -> Channels {
        self.animated.over(&self.overrides)
    }

    fn detach(&mut self) {
        self.overrides = self.channels();
        self.animated = Channels::default();
        self.clip = None;
    }

    fn set_channels(
        &mut self,
        channels: [Channel; 3],
        values: DVec3,
        relative: bool,
    ) -> Result<(), ClipError> {
        if !values.is_finite() {
            return Err(ClipError::new(format!("{values} must be finite")));
        }
        self.detach();
        self.overrides = self.overrides.over(&Channels::of(self.base.pose));
        for (channel, value) in channels.into_iter().zip(values.to_array()) {
            let from = self.overrides.get(channel).filter(|_| relative).unwrap_or(0.0);
            self.overrides.set(channel, from + value);
        }
        Ok(())
    }
}
