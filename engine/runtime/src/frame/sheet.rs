//! A frame's picture as plain data, ready for the renderer.

use sightline_camera::Brain;
use sightline_sim::scene::{Color, DrawList, FadeId, Line};
use sightline_sim::tick::Moment;
use smallvec::SmallVec;

use super::cameras::Cameras;
use super::overlay::write_diagnostics;
use super::presenter::Presenter;
use super::seats::Seats;
use super::viewport::{Viewport, avatar_fade};
use crate::gpu::{GpuError, Target};
use crate::render::{Culled, RenderView, Renderer};
use crate::ui::Hud;

/// The draw list, and each viewport's HUD and fades. It is refilled, so it stops allocating.
#[derive(Default)]
pub(super) struct Sheet {
    list: DrawList,
    /// The HUD that spans the whole screen.
    messages: Hud,
    /// One for each viewport, and perhaps some to spare.
    dressings: Vec<Dressing>,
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
            let brain = &cameras.brains[viewport.brain];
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
            presenter.hud(viewport, inputs, hud, moment);
            if seats.overlay.shows_debug() {
                draw_debug_shapes(&mut self.list, brain, viewport);
                write_diagnostics(hud, brain, &viewport.view);
            }
            seats.overlay.write(hud, P::ACTIONS, seats.device_of(viewport.player));
        }
        self.messages.clear();
        seats.overlay.write_messages(&mut self.messages);
    }

    /// `follows_on` says that the frame before this one was drawn, and can be blurred from.
    pub(super) fn cull<'a>(
        &self,
        renderer: &'a mut Renderer,
        targets: &'a [Target<'a>],
        cameras: &Cameras,
        follows_on: bool,
    ) -> Result<Culled<'a>, GpuError> {
        let dressed = cameras.viewports.iter().zip(&self.dressings);
        let views = dressed.map(|(viewport, Dressing { hud, faded })| {
            let mut view = viewport.view;
            view.cut |= !follows_on;
            let mut view = RenderView::from_camera(&view, viewport.pane);
            (view.layers, view.vignette) = (viewport.layers, viewport.vignette);
            (view.hud, view.faded) = (Some(hud), faded);
            view
        });
        // Four players with a mirror each fit on the stack.
        let views: SmallVec<[_; 8]> = views.collect();
        renderer.cull(targets, &self.list, &views, Some(&self.messages))
    }
}

fn draw_debug_shapes(list: &mut DrawList, brain: &Brain, viewport: &Viewport) {
    for debug in brain.debug_shapes() {
        let [r, g, b] = debug.meaning.color();
        debug.shape.lines(&viewport.view, |from, to| {
            list.lines.push(Line::new(from, to, Color::rgb(r, g, b)).on_layers(viewport.layers));
        });
    }
}
