//! A frame's picture as plain data, ready for the renderer.

use sightline_camera::vr::PlaySpace;
use sightline_camera::{View, WorldQuery};
use sightline_sim::scene::{DrawList, FadeId};
use sightline_sim::tick::Moment;
use smallvec::SmallVec;

use super::booth::Grab;
use super::cameras::Cameras;
use super::presenter::Presenter;
use super::seats::Seats;
use super::viewport::avatar_fade;
use super::{overlay, shapes};
use crate::gpu::{GpuError, Target};
use crate::render::{Culled, Pane, RenderView, Renderer};
use crate::ui::Hud;
use crate::xr::{Headset, XrError};

/// A HUD is laid out for its own text, which beyond these scales would overlap or not be read.
const TEXT_SCALES: (f32, f32) = (0.8, 1.25);

/// The draw list, and each viewport's HUD and fades. It is refilled, so it stops allocating.
#[derive(Default)]
pub(super) struct Sheet {
    list: DrawList,
    /// The HUD that spans the whole screen.
    messages: Hud,
    /// One for each viewport, and perhaps some to spare.
    dressings: Vec<Dressing>,
}

/// What a headset sees. Its target is the frame's last.
#[derive(Clone, Copy)]
pub(super) struct Stereo {
    pub(super) eyes: [View; 2],
    vignette: f32,
}

impl Stereo {
    /// Takes the freshest head, and puts it in the world. There is none if it is not to be drawn.
    pub(super) fn latch(
        headset: Option<&mut Headset>,
        space: Option<&mut PlaySpace>,
        world: &dyn WorldQuery,
    ) -> Result<Option<Self>, XrError> {
        let Some((headset, space)) = headset.zip(space) else { return Ok(None) };
        let vignette = space.vignette() as f32;
        Ok(headset.latch()?.map(|head| Self { eyes: space.views(&head, world), vignette }))
    }

    fn view(&self, target: usize) -> RenderView<'static> {
        /// The wearer is inside their own avatar.
        const UNSEEN: &[(FadeId, f32)] = &[(avatar_fade(0), 0.0)];
        let [mut view, right] =
            self.eyes.each_ref().map(|eye| RenderView::from_camera(eye, Pane::FULL));
        (view.right_eye, view.target) = (Some(right.eye), target);
        (view.vignette, view.faded) = (self.vignette, UNSEEN);
        view
    }
}

#[derive(Default)]
struct Dressing {
    hud: Hud,
    faded: Vec<(FadeId, f32)>,
}

impl Sheet {
    pub(super) fn fill<P: Presenter>(
        &mut self,
        presenter: &mut P,
        moment: &Moment<'_, P::Rules>,
        cameras: &Cameras,
        seats: &Seats,
    ) {
        self.list.clear();
        self.list.time_s = moment.game_s;
        presenter.draw(&mut self.list, moment);

        let count = self.dressings.len().max(cameras.viewports.len());
        self.dressings.resize_with(count, Dressing::default);
        let inputs = seats.devices.players();
        for (viewport, Dressing { hud, faded }) in cameras.viewports.iter().zip(&mut self.dressings)
        {
            let brain = cameras.brain_of(viewport);
            faded.clear();
            faded.extend(
                brain.faded().iter().map(|thing| (FadeId(thing.id.0), thing.opacity as f32)),
            );
            let opacity = viewport.view.avatar_opacity as f32;
            faded.extend(
                viewport
                    .player
                    .filter(|_| opacity < 1.0)
                    .map(|player| (avatar_fade(player), opacity)),
            );

            hud.clear();
            let device = seats.device_of(seats.photo.player.or(viewport.player));
            if cameras.is_visit(viewport) {
                if seats.photo.player.is_some() && !seats.requests.photo {
                    seats.photo.write(hud, device);
                }
            } else {
                presenter.hud(viewport, inputs, hud, moment);
                if !viewport.mirrored {
                    shapes::draw(seats.overlays(), &mut self.list, hud, brain, viewport);
                }
                if seats.overlay.shows_debug() && !viewport.mirrored {
                    overlay::write_diagnostics(hud, brain, &viewport.view);
                }
            }
            hud.scale_text(seats.preferences.ui_scale.clamp(TEXT_SCALES.0, TEXT_SCALES.1));
            if seats.controls.paused && seats.controls.grab == Grab::Everything {
                // The host has a page of its own up.
                hud.clear();
            } else if seats.controls.paused && !viewport.mirrored {
                overlay::pause_screen(hud, P::STICKS, P::ACTIONS, device);
            } else if device.is_none() && !viewport.mirrored {
                overlay::ask_for_pad(hud);
            }
        }
        self.messages.clear();
        if !(seats.photo.player.is_some() && seats.requests.photo) {
            seats.overlay.write_messages(&mut self.messages);
        }
    }

    /// `follows_on` says that the frame before this one was drawn, and can be blurred from.
    pub(super) fn cull<'a>(
        &self,
        renderer: &'a mut Renderer,
        targets: &'a [Target<'a>],
        cameras: &Cameras,
        stereo: Option<&Stereo>,
        follows_on: bool,
    ) -> Result<Culled<'a>, GpuError> {
        let dressed = cameras.viewports.iter().zip(&self.dressings);
        let views = dressed.map(|(viewport, Dressing { hud, faded })| {
            let mut view = viewport.view;
            view.cut |= !follows_on;
            let mut view = RenderView::from_camera(&view, viewport.pane);
            (view.layers, view.vignette) = (viewport.layers, viewport.vignette);
            (view.hud, view.faded, view.mirrored) = (Some(hud), faded, viewport.mirrored);
            view
        });
        let has_screen = targets.len() > usize::from(stereo.is_some());
        // The eyes come first, so that they keep their images in a frame that skips the screen.
        let eyes = stereo.map(|stereo| stereo.view(targets.len() - 1));
        let views = eyes.into_iter().chain(views.filter(|_| has_screen));
        // Four players with a mirror each fit on the stack.
        let views: SmallVec<[_; 8]> = views.collect();
        renderer.cull(targets, &self.list, &views, Some(&self.messages))
    }
}
