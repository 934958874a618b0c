//! The game's visuals. A close view gets models of the units near it, and a distant view gets
//! icons.

mod combat_effects;
mod hud;
mod scene;
mod terrain;
mod units;

use glam::DVec2;
use sightline_camera::View;
use sightline_camera::math::smoothstep;
use sightline_sim::scene::Color;

pub(super) use hud::PlayerHud;
pub(super) use scene::GameScene;
pub(super) use terrain::island;

/// Icons start to fade in when the view is this many metres high.
const ICONS_START_M: f64 = 58.0;
/// At this height they have replaced the models.
const ICONS_ONLY_M: f64 = 72.0;
const SELECTED: Color = Color::hex(0xA6FF8A);

/// The distance to the ground at the centre of a view.
fn distance_m(view: &View) -> f64 {
    view.ray(DVec2::ZERO).level_within(0.0, view.lens.far).distance(view.unshaken.position)
}

/// 0 when a view shows only models, and 1 when it shows only icons.
fn icon_opacity(view: &View) -> f32 {
    smoothstep(ICONS_START_M, ICONS_ONLY_M, 2.0 * view.lens.half_height(distance_m(view))) as f32
}
