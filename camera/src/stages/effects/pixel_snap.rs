//! Pixel-perfect positioning, which stops pixel art from shimmering.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Condition;
use crate::report::Fault;
use crate::stages::check::{POSITIVE, numbers};
use crate::stages::{Context, Reads, Shot, Stage};

/// `pixel_snap`: rounds the camera's position to whole pixels of the art, on the world's axes. List
/// it last, so that impulses move by whole pixels too.
///
/// The rounded position is never fed back, so slow motion is never lost or reversed. For sub-pixel
/// scrolling, the remainder is the view's `unshaken` position minus that of its `pose`.
#[doc(alias("PixelPerfect"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PixelSnap {
    /// The art's pixels per metre. Lower than the art's own and scrolling is jerky; higher and the
    /// art shimmers.
    pub pixels_per_m: f64,
    /// The state or condition that turns it on. With none, it is always on.
    pub when: Option<Condition>,
}

impl Default for PixelSnap {
    fn default() -> Self {
        Self { pixels_per_m: 16.0, when: None }
    }
}

impl Stage for PixelSnap {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        if self.when.as_ref().is_none_or(|when| when.is_true(cx.cues())) {
            let origin = cx.authored(DVec3::ZERO);
            let pixels = (shot.pose.position - origin) * self.pixels_per_m;
            shot.pose.position = origin + pixels.round() / self.pixels_per_m;
        }
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.condition(&self.when);
    }

    numbers!(pixels_per_m: POSITIVE);
}
