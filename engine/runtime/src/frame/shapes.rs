//! Draws what the cameras are doing: their debug shapes, their frusta and the thirds of a picture.

use glam::{DVec2, Vec2};
use sightline_camera::report::Meaning;
use sightline_camera::{Brain, View};
use sightline_sim::scene::{Color, DrawList, Layers, Line};

use super::booth::Overlays;
use super::viewport::Viewport;
use super::visit::VISITOR_LAYER;
use crate::ui::{Hud, Place};

const THIRDS: Color = Color::WHITE.with_alpha(0.55);
/// How deep a frustum is drawn for a view that has no subject.
const FRUSTUM_M: f64 = 6.0;

/// An observer sees them too.
pub(super) fn draw(
    overlays: Overlays,
    list: &mut DrawList,
    hud: &mut Hud,
    brain: &Brain,
    viewport: &Viewport,
) {
    let mut line = |from, to, meaning: Meaning, layers| {
        let [r, g, b] = meaning.color();
        list.lines.push(Line::new(from, to, Color::rgb(r, g, b)).on_layers(layers));
    };
    let (view, layers) = (&viewport.view, Layers(viewport.layers.0 | VISITOR_LAYER.0));
    for debug in brain.debug_shapes().iter().filter(|debug| overlays.shows(debug)) {
        debug.shape.lines(view, |from, to| line(from, to, debug.meaning, layers));
    }
    if overlays.frusta {
        let depth_m =
            brain.subjects().first().map_or(FRUSTUM_M, |at| at.distance(view.pose.position));
        let [near, far] = [view.lens.near, depth_m].map(|depth_m| corners(view, depth_m));
        for (at, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            for (from, to) in [(near[at], near[next]), (far[at], far[next]), (near[at], far[at])] {
                line(from, to, Meaning::Subject, VISITOR_LAYER);
            }
        }
    }
    for third in [1.0 / 3.0, 2.0 / 3.0].into_iter().filter(|_| overlays.thirds) {
        for (across, along) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
            let [from, to] = [across * third, across * third + along].map(Place::fraction);
            hud.line(from, to, 1.0, THIRDS);
        }
    }
}

fn corners(view: &View, depth_m: f64) -> [glam::DVec3; 4] {
    let round = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    round.map(|corner| view.unproject(DVec2::from(corner), depth_m))
}
