//! Draws the minimap.

use glam::DVec2;
use sightline_camera::View;
use sightline_engine::ui::{Hud, Icon};
use sightline_sim::scene::Color;

use super::team_color;
use crate::kit::panels::{CREAM, GOLD, SHADE};
use crate::moba::controls::MINIMAP;
use crate::moba::rules::{Layout, Round, Team, UnitKind};

const GRASS: Color = Color::hex(0x28503F);
const WOOD: Color = Color::hex(0x16332C);
const RIVER: Color = Color::hex(0x2A6F88);
const ROAD: Color = Color::hex(0x80735F);
const SHRINE: Color = Color::hex(0x8CF09A);
const ROAD_M: f64 = 5.0;
const BASE_M: f64 = 19.0;

pub(super) fn write(hud: &mut Hud, round: &Round, layout: &Layout, view: &View, subject: usize) {
    MINIMAP.backdrop(hud, GRASS);
    let river_end = DVec2::splat(Layout::HALF_EXTENT_M - 1.0);
    MINIMAP.stroke(hud, -river_end, river_end, ROAD_M, RIVER);
    for ends in layout.side(Team::Azure).lanes.iter().flat_map(|lane| lane.0.windows(2)) {
        MINIMAP.stroke(hud, ends[0], ends[1], ROAD_M, ROAD);
    }
    for team in Team::BOTH {
        let center = round.units[Round::core(team)].position();
        MINIMAP.patch(hud, center, DVec2::splat(BASE_M), ROAD_M, ROAD.lerp(team_color(team), 0.15));
    }
    for thicket in &layout.thickets {
        let size_m = DVec2::splat(2.0 * thicket.radius_m);
        MINIMAP.patch(hud, thicket.center, size_m, thicket.radius_m, WOOD);
    }
    for (&shrine, ready_at_s) in layout.shrines.iter().zip(round.shrines_ready_at_s) {
        if ready_at_s <= round.time_s {
            hud.icon(MINIMAP.place(shrine), Icon::Heart, 9.0, SHRINE);
        }
    }
    // Heroes have the first slots, so draw in reverse to put them on top.
    for (slot, unit) in round.units.iter().enumerate().rev().filter(|(_, unit)| unit.is_alive()) {
        let color = team_color(unit.team).lerp(CREAM, 0.15 * unit.health.flash(round.time_s));
        match unit.kind {
            UnitKind::Hero => {
                let rim = if slot == subject { GOLD } else { SHADE.with_alpha(1.0) };
                MINIMAP.dot(hud, unit.position(), 12.0, rim);
                MINIMAP.dot(hud, unit.position(), 8.5, color.lerp(CREAM, 0.08));
            }
            UnitKind::Tower => hud.icon(MINIMAP.place(unit.position()), Icon::Shield, 10.0, color),
            UnitKind::Core => hud.icon(MINIMAP.place(unit.position()), Icon::Diamond, 18.0, color),
            _ => MINIMAP.dot(hud, unit.position(), 3.6, color),
        }
    }
    MINIMAP.footprint(hud, view, 0.0);
}
