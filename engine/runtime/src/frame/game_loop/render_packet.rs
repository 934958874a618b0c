//! Everything that one frame renders, as plain data.

use std::ops::RangeInclusive;

use sightline_camera::vr::PlaySpace;
use sightline_camera::{Brain, View, WorldQuery};
use sightline_sim::scene::{DrawList, FadeId};
use sightline_sim::tick::Moment;
use smallvec::SmallVec;

use super::cameras::Cameras;
use super::input::InputSystem;
use crate::frame::features::{write_missing_pad, write_pause_screen};
use crate::frame::interface::controls::Grab;
use crate::frame::interface::presenter::Presenter;
use crate::frame::interface::viewport::{Viewport, avatar_fade};
use crate::gpu::{GpuError, Target};
use crate::render::{Culled, Pane, RenderView, Renderer};
use crate::ui::Hud;
use crate::xr::{Headset, XrError};

/// HUD layouts are fixed, so smaller text would be illegible and larger text would overlap.
const TEXT_SCALE: RangeInclusive<f32> = 0.8..=1.25;

/// The draw list, and each viewport's HUD and fades. It is reused, so a steady frame allocates
/// nothing.
#[derive(Default)]
pub(super) struct RenderPacket {
    list: DrawList,
    /// The HUD that covers the whole screen.
    messages: Hud,
    /// One for each viewport. It never shrinks, so there may be spares.
    viewports: Vec<ViewportData>,
}

#[derive(Default)]
struct ViewportData {
    hud: Hud,
    /// The objects that are see-through in this viewport, with their opacities.
    faded: Vec<(FadeId, f32)>,
}

impl RenderPacket {
    pub(super) fn fill<P: Presenter>(
        &mut self,
        presenter: &mut P,
        moment: &Moment<'_, P::Rules>,
        cameras: &Cameras,
        input: &InputSystem,
    ) {
        self.list.clear();
        self.list.time_s = moment.game_s;
        presenter.draw(&mut self.list, moment);

        let InputSystem { features, controls, preferences, .. } = input;
        let is_screenshot = input.pending.screenshot;
        let count = self.viewports.len().max(cameras.viewports.len());
        self.viewports.resize_with(count, ViewportData::default);
        for (viewport, data) in cameras.viewports.iter().zip(&mut self.viewports) {
            let brain = cameras.brain_of(viewport);
            data.collect_fades(brain, viewport);

            let hud = &mut data.hud;
            hud.clear();
            let device = input.device_of(features.flying_player().or(viewport.player));
            if cameras.is_free_camera(viewport) {
                features.write_free_camera_hud(hud, device, is_screenshot);
            } else {
                if controls.shows_hud {
                    presenter.hud(viewport, input.devices.players(), hud, moment);
                }
                cameras.captions.write(hud, viewport);
                if !viewport.mirrored {
                    features.draw_debug(controls, &mut self.list, hud, brain, viewport);
                }
            }
            hud.scale_text(preferences.ui_scale.clamp(*TEXT_SCALE.start(), *TEXT_SCALE.end()));

            if controls.paused && controls.grab == Grab::Everything {
                // The host is showing its own menu.
                hud.clear();
            } else if controls.paused && !viewport.mirrored {
                write_pause_screen(hud, P::STICKS, P::ACTIONS, device);
                features.write_confirmation(hud, device);
            } else if device.is_none() && !viewport.mirrored {
                write_missing_pad(hud);
            }
        }
        self.messages.clear();
        if let Some((comparison, audit)) =
            cameras.comparison.as_ref().zip(cameras.live_audit.as_ref())
            && cameras.free_camera.look().is_none()
        {
            comparison.write_labels(&mut self.messages, audit);
        }
        features.write_messages(&mut self.messages, controls, is_screenshot);
    }

    /// `has_history` says that the previous frame was rendered, which motion blur needs.
    pub(super) fn cull<'a>(
        &self,
        renderer: &'a mut Renderer,
        targets: &'a [Target<'a>],
        cameras: &Cameras,
        stereo: Option<&StereoView>,
        has_history: bool,
    ) -> Result<Culled<'a>, GpuError> {
        // Four players with a mirror each fit without allocating.
        let mut views = SmallVec::<[RenderView<'_>; 8]>::new();
        // The headset's view comes first, so that it keeps its index, and therefore its render
        // images, in a frame that skips the screen. Its target is the last.
        if let Some(stereo) = stereo {
            views.push(stereo.render_view(targets.len() - 1));
        }
        let has_screen = targets.len() > usize::from(stereo.is_some());
        if has_screen {
            let viewports = cameras.viewports.iter().zip(&self.viewports);
            for (viewport, data) in viewports.filter(|(viewport, _)| !viewport.is_hidden) {
                let mut camera = viewport.view;
                camera.cut |= !has_history || cameras.has_new_layout();
                let mut view = RenderView::from_camera(&camera, viewport.pane);
                view.layers = viewport.layers;
                view.vignette = viewport.vignette;
                view.cutaway = viewport.cutaway;
                view.mirrored = viewport.mirrored;
                view.hud = Some(&data.hud);
                view.faded = &data.faded;
                views.push(view);
            }
        }
        renderer.cull(targets, &self.list, &views, Some(&self.messages))
    }
}

impl ViewportData {
    /// Lists the occluders that the brain fades, and the player's avatar if the camera is too close.
    fn collect_fades(&mut self, brain: &Brain, viewport: &Viewport) {
        self.faded.clear();
        for occluder in brain.faded() {
            self.faded.push((FadeId(occluder.id.0), occluder.opacity as f32));
        }
        let opacity = viewport.view.avatar_opacity as f32;
        if let Some(player) = viewport.player
            && opacity < 1.0
        {
            self.faded.push((avatar_fade(player), opacity));
        }
    }
}

/// A headset's two eye views.
#[derive(Clone, Copy)]
pub(super) struct StereoView {
    pub(super) eyes: [View; 2],
    vignette: f32,
}

impl StereoView {
    /// Reads the newest head pose and transforms it to world space. Gives `None` if the headset
    /// does not want this frame.
    pub(super) fn late_latch(
        headset: Option<&mut Headset>,
        space: Option<&mut PlaySpace>,
        world: &dyn WorldQuery,
    ) -> Result<Option<Self>, XrError> {
        let Some((headset, space)) = headset.zip(space) else { return Ok(None) };
        let vignette = space.vignette() as f32;
        Ok(headset.latch()?.map(|head| Self { eyes: space.views(&head, world), vignette }))
    }

    fn render_view(&self, target: usize) -> RenderView<'static> {
        /// The eyes are inside the player's avatar.
        const HIDDEN_AVATAR: &[(FadeId, f32)] = &[(avatar_fade(0), 0.0)];
        let [mut view, right] =
            self.eyes.each_ref().map(|eye| RenderView::from_camera(eye, Pane::FULL));
        view.right_eye = Some(right.eye);
        view.target = target;
        view.vignette = self.vignette;
        view.faded = HIDDEN_AVATAR;
        view
    }
}
