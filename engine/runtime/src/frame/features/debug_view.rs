//! The camera debug view: the stages' debug shapes, view frusta, the rule-of-thirds grid and a text
//! summary of the live camera.

use glam::{DVec2, DVec3, Vec2};
use sightline_camera::report::{DebugShape, Meaning, Shape};
use sightline_camera::{Brain, View};
use sightline_sim::scene::{Color, DrawList, Layers, Line};

use super::free_camera::FREE_CAMERA_LAYER;
use super::style::{MARGIN, NOTE};
use crate::frame::interface::controls::Overlays;
use crate::frame::interface::viewport::Viewport;
use crate::ui::{Hud, Place};

/// The overlays that the debug view turns on.
pub(super) const OVERLAYS: Overlays = Overlays {
    zones: true,
    thirds: false,
    probes: true,
    whiskers: true,
    volumes: true,
    frusta: true,
};

const THIRDS_COLOR: Color = Color::WHITE.with_alpha(0.55);
/// A frustum is drawn out to its view's subject, or to this depth if there is none.
const DEFAULT_FRUSTUM_DEPTH_M: f64 = 6.0;

/// Draws the overlays of one viewport. An observer also sees the shapes.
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
    let view = &viewport.view;
    let layers = Layers(viewport.layers.0 | FREE_CAMERA_LAYER.0);
    for debug in brain.debug_shapes().iter().filter(|debug| is_shown(overlays, debug)) {
        debug.shape.lines(view, |from, to| line(from, to, debug.meaning, layers));
    }
    if overlays.frusta {
        let subject = brain.subjects().first();
        let depth_m = subject.map_or(DEFAULT_FRUSTUM_DEPTH_M, |at| at.distance(view.pose.position));
        let near = frustum_corners(view, view.lens.near);
        let far = frustum_corners(view, depth_m);
        for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            for (from, to) in [(near[a], near[b]), (far[a], far[b]), (near[a], far[a])] {
                line(from, to, Meaning::Subject, FREE_CAMERA_LAYER);
            }
        }
    }
    if overlays.thirds {
        for third in [1.0 / 3.0, 2.0 / 3.0] {
            for (across, along) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
                let [from, to] = [across * third, across * third + along].map(Place::fraction);
                hud.line(from, to, 1.0, THIRDS_COLOR);
            }
        }
    }
}

fn is_shown(overlays: Overlays, debug: &DebugShape) -> bool {
    match debug.shape {
        Shape::ScreenBox(..) | Shape::ScreenEllipse(..) => overlays.zones,
        Shape::Cuboid(_) => overlays.volumes,
        _ if debug.stage == Some("whiskers") => overlays.whiskers,
        _ => overlays.probes,
    }
}

fn frustum_corners(view: &View, depth_m: f64) -> [DVec3; 4] {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    corners.map(|corner| view.unproject(DVec2::from(corner), depth_m))
}

/// Writes the live camera's name, its position and the brain's diagnostics.
pub(super) fn write_diagnostics(hud: &mut Hud, brain: &Brain, view: &View) {
    let text = std::fmt::from_fn(|f| {
        write!(f, "camera: {}", brain.camera())?;
        if let Some(progress) = brain.blend_progress() {
            write!(f, ", blending in: {:.0}%", progress * 100.0)?;
        }
        let eye = view.pose.position;
        write!(f, "\neye: {:.2}, {:.2}, {:.2}", eye.x, eye.y, eye.z)?;
        if let Some(subject) = brain.subjects().first() {
            write!(f, "\nsubject: {:.2} m away", subject.distance(eye))?;
        }
        for diagnostic in brain.diagnostics() {
            write!(f, "\n{diagnostic}")?;
        }
        Ok(())
    });
    hud.text(Place::LEFT.offset(MARGIN, 0.0), NOTE, text);
}
