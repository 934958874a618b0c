//! Where the parts of the HUD that can be clicked are, for both the hand and the eye.

use glam::{DVec2, Vec2};
use sightline_camera::View;
use sightline_engine::ui::{Hud, Place};

use super::rules::{Kind, Terrain};
use crate::kit::minimap::Minimap;

const MINIMAP_POINTS: f32 = 112.0;
/// A view this part of the map's width shows as good as all of it.
const WHOLE_MAP: f64 = 0.85;
/// The size of a card that buys a squad, where the first is, and the gap to the next.
pub(super) const CARD: Vec2 = Vec2::new(150.0, 36.0);
const FIRST_CARD: Vec2 = Vec2::new(14.0, 70.0);
const CARD_GAP: f32 = 5.0;

/// There is none in a view of nearly the whole map, of which it would only hide a corner.
pub(super) fn minimap(terrain: &Terrain, view: &View) -> Option<Minimap> {
    let ([left, right, ..], half) = (view.footprint(0.0, view.lens.far), terrain.half());
    (left.distance(right) < WHOLE_MAP * 2.0 * half.x)
        .then(|| Minimap::new(-half, half, MINIMAP_POINTS).at_top())
}

/// The top left corner of a kind's card.
pub(super) fn card(kind: Kind) -> Place {
    Place::TOP_LEFT.offset(card_corner(kind).x, card_corner(kind).y)
}

/// The card that a cursor at `screen` is on.
pub(super) fn card_at(screen: DVec2, aspect: f64) -> Option<Kind> {
    let points = (screen.as_vec2() * Vec2::new(0.5, -0.5) + 0.5) * Hud::size(aspect);
    let holds = |within: Vec2| within == within.clamp(Vec2::ZERO, CARD);
    Kind::TROOPS.into_iter().find(|kind| holds(points - card_corner(*kind)))
}

fn card_corner(kind: Kind) -> Vec2 {
    FIRST_CARD + Vec2::Y * (CARD.y + CARD_GAP) * f32::from(kind as u8)
}
