//! The views that the renderer draws.

use glam::{DMat4, DVec3};
use sightline_camera::directors::Hole;
use sightline_camera::{Lens, Pose, View};
use sightline_sim::scene::{FadeId, Layers};

use super::pane::Pane;
use crate::ui::Hud;

/// One point of view. A shifted lens gives any off-axis frustum, such as a headset's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// Its position and rotation.
    pub pose: Pose,
    /// Its projection and focus.
    pub lens: Lens,
    /// Its image's width ÷ height.
    pub aspect: f64,
}

impl Eye {
    /// The transform from view space to world space, relative to `origin`.
    pub(super) fn world_from_eye(&self, origin: DVec3) -> DMat4 {
        DMat4::from_rotation_translation(
            self.pose.rotation.normalize(),
            self.pose.position - origin,
        )
    }

    /// The view-projection matrix, for world positions relative to `origin`.
    pub(super) fn clip_from_world(&self, origin: DVec3) -> DMat4 {
        let rotation = DMat4::from_quat(self.pose.rotation.normalize().inverse());
        self.lens.matrix(self.aspect)
            * rotation
            * DMat4::from_translation(origin - self.pose.position)
    }
}

/// One view of a frame: its eyes, its place in a target, and its post-processing.
///
/// With a second eye, both are drawn in one multiview pass to a two-layer target. Effects that are
/// uncomfortable in a headset are then off: depth of field, motion blur, letterbox and the HUD.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RenderView<'a> {
    /// The only eye, or the left one.
    pub eye: Eye,
    /// The right eye, for a target with two layers.
    pub right_eye: Option<Eye>,
    /// The index of the frame's target that it is drawn to.
    pub target: usize,
    /// Its rectangle in that target.
    pub pane: Pane,
    /// The render layers that it draws.
    pub layers: Layers,
    /// The instances that it fades by dithering, each with an opacity from 0 to 1.
    pub faded: &'a [(FadeId, f32)],
    /// A hole that it cuts in the static scene, to see a subject under a roof.
    pub cutaway: Option<Hole>,
    /// The HUD to draw over it.
    pub hud: Option<&'a Hud>,
    /// A camera cut. It turns off motion blur for this frame.
    pub cut: bool,
    /// Motion blur strength, from 0 (off) to 1 (a 180° shutter).
    pub motion_blur: f32,
    /// Vignette strength, from 0 (off) to 1 (black corners).
    pub vignette: f32,
    /// Fade to black, from 0 to 1. The HUD is not faded.
    pub fade: f32,
    /// The fraction of the height that black bars cover, top and bottom together.
    pub letterbox: f32,
    /// The vertical field of view of the first-person (viewmodel) pass, at 4:3 or wider. A narrower
    /// view keeps the horizontal field of view of 4:3. A headset uses its eyes' lenses instead.
    pub weapon_vfov_deg: f32,
    /// Mirrors the image horizontally. The HUD is not mirrored.
    pub mirrored: bool,
    /// Draws a thin dark line along those of its edges that lie inside the target.
    pub border: bool,
}

impl RenderView<'_> {
    /// A plain view that fills the first target and draws every layer.
    pub fn new(eye: Eye) -> Self {
        Self {
            eye,
            right_eye: None,
            target: 0,
            pane: Pane::FULL,
            layers: Layers::ALL,
            faded: &[],
            cutaway: None,
            hud: None,
            cut: false,
            motion_blur: 0.0,
            vignette: 0.0,
            fade: 0.0,
            letterbox: 0.0,
            weapon_vfov_deg: 45.0,
            mirrored: false,
            border: false,
        }
    }

    /// A view that shows a camera brain's output in `pane`.
    pub fn from_camera(view: &View, pane: Pane) -> Self {
        let plain = Self::new(Eye { pose: view.pose, lens: view.lens, aspect: view.aspect });
        Self {
            pane,
            weapon_vfov_deg: view.held.map_or(plain.weapon_vfov_deg, |held| held.vfov_deg as f32),
            cut: view.cut,
            motion_blur: view.motion_blur as f32,
            fade: view.fade as f32,
            letterbox: view.letterbox as f32,
            border: true,
            ..plain
        }
    }

    pub(super) fn eyes(&self) -> impl Iterator<Item = Eye> + Clone + use<> {
        std::iter::once(self.eye).chain(self.right_eye)
    }

    /// The centre eye, midway between the two.
    pub(super) fn head(&self) -> Eye {
        let position =
            self.eye.pose.position.midpoint(self.right_eye.unwrap_or(self.eye).pose.position);
        Eye { pose: Pose { position, ..self.eye.pose }, ..self.eye }
    }
}
