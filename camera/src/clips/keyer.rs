//! Builds a clip from views that the player captures one at a time.

use super::clip::Clip;
use super::error::ClipError;
use crate::cues::Channel;
use crate::lens::Lens;
use crate::math::{Easing, Pose};
use crate::view::View;

/// The keyframes that a player has captured, as in a photo mode.
#[derive(Clone, Debug, Default)]
pub struct Keyer(Vec<(Pose, f64)>);

impl Keyer {
    /// The time from one key to the next.
    pub const SPACING_S: f64 = 2.0;

    /// Adds a key with this view's pose, and its zoom relative to the default lens.
    pub fn drop_key(&mut self, view: &View) {
        let is_orthographic = view.lens.is_orthographic();
        let zoom = if is_orthographic { 1.0 } else { Lens::default().slope() / view.lens.slope() };
        self.0.push((view.unshaken, zoom));
    }

    /// How many keys there are.
    pub fn keys(&self) -> usize {
        self.0.len()
    }

    /// A clip that eases from each key to the next.
    ///
    /// # Errors
    ///
    /// If `id` is not a valid clip id.
    pub fn clip(&self, id: &str) -> Result<Clip, ClipError> {
        const EASING: Easing = Easing::EaseInOutSine;
        let keys = (0..).map(|index| f64::from(index) * Self::SPACING_S).zip(&self.0);
        let mut builder = Clip::builder(id, self.keys().saturating_sub(1) as f64 * Self::SPACING_S)
            .poses(keys.clone().map(|(time_s, (pose, _))| (time_s, *pose)), EASING);
        for (time_s, (_, zoom)) in keys {
            builder = builder.key(Channel::Zoom, time_s, *zoom, EASING);
        }
        builder.build()
    }
}
