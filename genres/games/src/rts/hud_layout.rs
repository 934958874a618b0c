//! The positions of the clickable parts of the HUD. Both input and drawing use them.

use glam::{DVec2, Vec2};
use sightline_camera::View;
use sightline_engine::ui::{Hud, Place};

use super::rules::{Terrain, UnitKind};
use crate::kit::minimap::Minimap;

const MINIMAP_POINTS: f32 = 112.0;
/// A view that spans this fraction of the map's width counts as showing all of it.
const WHOLE_MAP: f64 = 0.85;
/// The size of a build button, the position of the first, and the gap between them.
pub(super) const BUTTON_SIZE: Vec2 = Vec2::new(150.0, 36.0);
const FIRST_BUTTON: Vec2 = Vec2::new(14.0, 70.0);
const BUTTON_GAP: f32 = 5.0;

/// `None` when the view shows nearly the whole map, where a minimap would only hide a corner.
pub(super) fn minimap(terrain: &Terrain, view: &View) -> Option<Minimap> {
    let [left, right, ..] = view.footprint(0.0, view.lens.far);
    let half = terrain.half();
    (left.distance(right) < WHOLE_MAP * 2.0 * half.x)
        .then(|| Minimap::new(-half, half, MINIMAP_POINTS).at_top())
}

/// The top left corner of a kind's build button.
pub(super) fn build_button(kind: UnitKind) -> Place {
    Place::TOP_LEFT.offset(button_corner(kind).x, button_corner(kind).y)
}

/// The build button under `screen`.
pub(super) fn build_button_at(screen: DVec2, aspect: f64) -> Option<UnitKind> {
    let points = (screen.as_vec2() * Vec2::new(0.5, -0.5) + 0.5) * Hud::size(aspect);
    let contains = |within: Vec2| within == within.clamp(Vec2::ZERO, BUTTON_SIZE);
    UnitKind::TROOPS.into_iter().find(|kind| contains(points - button_corner(*kind)))
}

fn button_corner(kind: UnitKind) -> Vec2 {
    FIRST_BUTTON + Vec2::Y * (BUTTON_SIZE.y + BUTTON_GAP) * f32::from(kind as u8)
}
