//! The HUD at the screen's centre: crosshair, scope overlay, hit markers and damage indicator.

use glam::{DVec2, DVec3, Vec2};
use sightline_camera::View;
use sightline_engine::ui::{Hud, Icon, Place};
use sightline_sim::scene::Color;

use super::viewmodel::SCOPE_OVERLAY_FROM;
use crate::fps::rules::{HitMarker, Round, Soldier, WeaponAction};
use crate::kit::panels::{BLOOD, CREAM, GOLD};

const DOT: Color = Color::hex(0xFF3B4E);
const TUBE: Color = Color::hex(0x07080D);
/// The radius of the scope's lens, in points.
const LENS_RADIUS: f32 = 250.0;
/// How long a hit marker and the damage indicator are shown.
const HIT_MARKER_S: f64 = 0.3;
const DAMAGE_INDICATOR_S: f64 = 1.2;
/// The crosshair is projected from a point this far along the aim direction.
const FAR_M: f64 = 100.0;
const SIDES: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];

pub(crate) fn write(hud: &mut Hud, round: &Round, player: usize, view: &View) {
    let soldier = &round.soldiers[player];
    let time_s = round.time_s;
    if view.avatar_opacity > 0.0 {
        return;
    }
    // Follow the aim direction, not the screen's centre, so that the crosshair stays accurate
    // during recoil and shake.
    let along = |slope: DVec2| Place::world(view.unshaken.to_world(slope.extend(-1.0) * FAR_M));
    let aim = along(DVec2::ZERO);
    let sights = view.sights as f32;
    if soldier.weapons.weapon().has_scope && view.sights > SCOPE_OVERLAY_FROM {
        scope(hud, aim);
    } else if sights < 1.0 {
        let spread = soldier.spread_deg().to_radians().tan();
        for side in SIDES {
            let edge = along(side.as_dvec2() * spread);
            let at = |points: f32| edge.offset(side.x * points, -side.y * points);
            hud.line(at(3.0), at(14.0), 6.0, TUBE.with_alpha(0.85 * (1.0 - sights)));
            hud.line(at(3.0), at(14.0), 3.0, Color::WHITE.with_alpha(1.0 - sights));
        }
    }
    hud.icon(aim, Icon::Dot, 7.5, TUBE.with_alpha(0.85));
    hud.icon(aim, Icon::Dot, 4.5 + sights, Color::WHITE.lerp(DOT, sights));
    if soldier.weapons.action == WeaponAction::Reloading {
        hud.ring(aim, 26.0, 3.0, soldier.weapons.progress(time_s) as f32, CREAM);
    }
    if let Some((hit_marker, at_s)) =
        soldier.hit_marker.filter(|(_, at_s)| time_s - at_s < HIT_MARKER_S)
    {
        let (color, length) = match hit_marker {
            HitMarker::Body => (CREAM, 13.0),
            HitMarker::Head => (GOLD, 16.0),
            HitMarker::Kill => (BLOOD, 20.0),
        };
        let color = color.with_alpha(1.0 - ((time_s - at_s) / HIT_MARKER_S).max(0.0) as f32);
        for corner in SIDES.map(|side| side + side.perp()) {
            let at = |points: f32| aim.offset(corner.x * points, corner.y * points);
            hud.line(at(7.0), at(length), 2.5, color);
        }
    }
    damage_indicator(hud, soldier, view, time_s);
}

fn scope(hud: &mut Hud, aim: Place) {
    /// Wide enough to reach the corners of a 32:9 screen.
    const SURROUND: f32 = 900.0;
    hud.ring(Place::CENTER, LENS_RADIUS + SURROUND, SURROUND, 1.0, TUBE);
    hud.ring(Place::CENTER, LENS_RADIUS + 1.0, 16.0, 1.0, TUBE.with_alpha(0.4));
    hud.ring(Place::CENTER, LENS_RADIUS, 2.0, 1.0, Color::hex(0x3FE8D8));
    for side in SIDES {
        let at = |points: f32, across: f32| {
            let offset = side * points + side.perp() * across;
            aim.offset(offset.x, offset.y)
        };
        hud.line(at(12.0, 0.0), at(130.0, 0.0), 1.2, TUBE);
        hud.line(at(130.0, 0.0), at(2.0 * LENS_RADIUS, 0.0), 5.0, TUBE);
        for tick in [40.0, 70.0, 100.0] {
            hud.line(at(tick, -4.0), at(tick, 4.0), 1.2, TUBE);
        }
    }
}

/// An arrow toward the source of the last damage. Up on the screen means ahead.
fn damage_indicator(hud: &mut Hud, soldier: &Soldier, view: &View, time_s: f64) {
    let left = (1.0 - soldier.health.since_hurt_s(time_s) / DAMAGE_INDICATOR_S).min(1.0);
    let toward: DVec3 = soldier.hurt_from - soldier.feet();
    let direction =
        DVec2::new(toward.dot(view.basis.right), toward.dot(view.basis.forward)).as_vec2();
    if let Some(direction) = direction.try_normalize().filter(|_| left > 0.0) {
        let place = Place::CENTER.offset(110.0 * direction.x, -110.0 * direction.y);
        let turn_deg = direction.x.atan2(direction.y).to_degrees();
        hud.turned_icon(place, Icon::Arrow, 30.0, turn_deg, BLOOD.with_alpha(left as f32));
    }
}
