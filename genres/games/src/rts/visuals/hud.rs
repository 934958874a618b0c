//! One side's HUD: unit icons and health bars, then its ore, build buttons and minimap.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, vec2};
use sightline_camera::View;
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::Outcome;

use super::{SELECTED, icon_opacity, terrain};
use crate::kit::panels::{self, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, SHADE, SMALL, player_color};
use crate::rts::controls::{ATTACK_MOVE, BUILD, Controller, FOLLOW, ORDER, SELECT, SELECT_ALL};
use crate::rts::hud_layout::{self, BUTTON_SIZE};
use crate::rts::rules::{BUILD_S, Round, Terrain, Unit, UnitKind, mirrored};

const HINTS: [Hint; 3] = [
    Hint::new("Pan", "WASD", "Left stick"),
    Hint::new("Zoom", "Wheel", "LT, RT"),
    Hint::new("Turn", "Q, E", "LB, RB"),
];
/// With more units than this, the minimap draws only every nth.
const MAX_MINIMAP_DOTS: usize = 500;
/// How long the "under attack" alert lasts.
const ALARM_S: f64 = 3.0;
/// How long the objective is shown at the start of a round.
const OBJECTIVE_TEXT_S: f64 = 8.0;
const INK: Color = Color::hex(0x0E1118);

/// The inputs to one player's HUD.
pub(crate) struct PlayerHud<'a> {
    pub(crate) side: usize,
    pub(crate) view: &'a View,
    pub(crate) round: &'a Round,
    pub(crate) terrain: &'a Terrain,
    pub(crate) controller: &'a Controller,
    pub(crate) device: Device,
}

/// A unit kind's icon, and its size in points.
fn symbol(kind: UnitKind) -> (Icon, f32) {
    match kind {
        UnitKind::Strider => (Icon::Arrow, 11.0),
        UnitKind::Tank => (Icon::Shield, 9.0),
        UnitKind::Mortar => (Icon::Diamond, 10.0),
        UnitKind::Tower => (Icon::Dot, 10.0),
        UnitKind::Base => (Icon::Star, 24.0),
    }
}

impl PlayerHud<'_> {
    pub(crate) fn write(&self, hud: &mut Hud) {
        self.draw_unit_markers(hud);
        self.draw_well_markers(hud);
        self.draw_box(hud);
        self.draw_economy(hud);
        self.draw_minimap(hud);
        self.draw_status(hud);
        self.controller.cursor.draw(hud, CREAM);
    }

    fn is_selected(&self, unit: &Unit) -> bool {
        unit.selected && usize::from(unit.side) == self.side
    }

    fn draw_unit_markers(&self, hud: &mut Hud) {
        let icon_alpha = icon_opacity(self.view);
        let shrink = self.terrain.scale.sqrt() as f32;
        for unit in self.round.units.iter().filter(|unit| unit.is_alive()) {
            if icon_alpha == 0.0 && unit.health.is_full() {
                continue;
            }
            let on_screen = self
                .view
                .project(unit.center())
                .filter(|position| position.abs().max_element() < 1.1);
            let Some(on_screen) = on_screen else { continue };
            let color = player_color(unit.side.into());
            let radius_m = unit.kind.stats().radius_m;
            if icon_alpha > 0.0 {
                let (icon, size) = symbol(unit.kind);
                let place = Place::screen(on_screen);
                let ahead = self.view.basis.forward.xz().as_vec2();
                let turn_deg = if unit.kind == UnitKind::Strider {
                    ahead.angle_to(unit.facing).to_degrees()
                } else {
                    0.0
                };
                let rim = if self.is_selected(unit) { Color::WHITE } else { INK };
                hud.turned_icon(
                    place,
                    icon,
                    (size + 3.5) / shrink,
                    turn_deg,
                    rim.with_alpha(icon_alpha),
                );
                hud.turned_icon(place, icon, size / shrink, turn_deg, color.with_alpha(icon_alpha));
            }
            if !unit.health.is_full() && (icon_alpha < 0.5 || unit.kind.is_building()) {
                let place = Place::world(unit.center() + DVec3::Y * (1.0 + 0.5 * radius_m));
                let size = vec2(10.0 + 12.0 * radius_m as f32, 5.0);
                let left = unit.health.fraction();
                let color = if left > 0.5 {
                    GOLD.lerp(SELECTED, 2.0 * left - 1.0)
                } else {
                    BLOOD.lerp(GOLD, 2.0 * left)
                };
                hud.bar(place.offset(0.0, -16.0 * icon_alpha), size, left, color);
            }
        }
    }

    fn draw_well_markers(&self, hud: &mut Hud) {
        let icon_alpha = icon_opacity(self.view);
        for well in &self.round.wells {
            let place =
                Place::world(well.position + DVec3::Y * (4.5 - 3.0 * f64::from(icon_alpha)));
            if icon_alpha > 0.0 {
                hud.icon(place, Icon::Dot, 19.0, INK.with_alpha(0.8 * icon_alpha));
                hud.icon(
                    place,
                    Icon::Bolt,
                    14.0,
                    well.owner.map_or(GOLD, player_color).with_alpha(icon_alpha),
                );
            }
            if let Some((side, part)) = well.capture {
                hud.ring(place, 13.0, 4.0, 1.0, EMPTY);
                hud.ring(place, 13.0, 4.0, part as f32, player_color(side));
            }
        }
    }

    fn draw_box(&self, hud: &mut Hud) {
        let Some(from) = self.controller.box_start.and_then(|from| self.view.project(from)) else {
            return;
        };
        let to = self.controller.cursor.last_position();
        let size = (to - from).abs().as_vec2() / 2.0 * Hud::size(self.view.aspect);
        hud.panel(Place::screen(from.midpoint(to)), size, 0.0, SELECTED.with_alpha(0.12));
        let corners = [from, from.with_x(to.x), to, to.with_x(from.x), from].map(Place::screen);
        for ends in corners.windows(2) {
            hud.line(ends[0], ends[1], 1.5, SELECTED);
        }
    }

    /// Draws the ore, the army's size, and a build button for each kind of squad.
    fn draw_economy(&self, hud: &mut Hud) {
        let state = &self.round.sides[self.side];
        let corner = Place::TOP_LEFT.offset(14.0, 14.0);
        let troops = self.round.troops(self.side).count();
        let max_count = self.round.max_troops();
        // Zoomed out, the map reaches under the cards, so their backing fades.
        let backing = SHADE.with_alpha(SHADE.a * (1.0 - 0.75 * icon_opacity(self.view)));
        hud.panel(corner, vec2(BUTTON_SIZE.x, 50.0), 8.0, backing);
        hud.icon(corner.offset(8.0, 6.0), Icon::Bolt, 19.0, GOLD);
        let ore = format_args!("{:.0}  +{:.0}", state.ore.floor(), state.income());
        hud.text(corner.offset(32.0, 4.0), BODY.bold(), ore);
        hud.text(corner.offset(10.0, 28.0), SMALL, format_args!("Army {troops} of {max_count}"));

        for kind in UnitKind::TROOPS {
            let button = hud_layout::build_button(kind);
            let stats = kind.stats();
            let text_color = if state.can_buy(kind) { CREAM } else { CREAM.with_alpha(0.4) };
            hud.panel(button, BUTTON_SIZE, 8.0, backing);
            if state.queue.first() == Some(&kind) {
                let done = vec2((state.building_s / BUILD_S) as f32, 1.0);
                hud.panel(
                    button,
                    BUTTON_SIZE * done,
                    8.0,
                    player_color(self.side).with_alpha(0.45),
                );
            }
            hud.icon(button.offset(8.0, 9.0), symbol(kind).0, 18.0, player_color(self.side));
            let small = TextStyle::new(SMALL.size, text_color);
            let key = BUILD[kind as usize].label(self.device);
            hud.text(
                button.offset(32.0, 1.0),
                small.bold(),
                format_args!("{} {}", stats.squad, stats.name),
            );
            hud.text(button.offset(32.0, 17.0), small, format_args!("[{key}] {}", stats.cost));
            let queued = state.queue.iter().filter(|queued| **queued == kind).count();
            if queued > 0 {
                hud.text(
                    button.offset(BUTTON_SIZE.x - 26.0, 1.0),
                    SMALL.bold(),
                    format_args!("×{queued}"),
                );
            }
        }
    }

    fn draw_minimap(&self, hud: &mut Hud) {
        let Some(map) = hud_layout::minimap(self.terrain, self.view) else { return };
        let layout = &self.terrain.layout;
        let scale = self.terrain.scale;
        map.backdrop(hud, terrain::DEEP);
        map.patch(
            hud,
            DVec2::ZERO,
            2.0 * layout.coast * scale,
            layout.coast_corner * scale,
            terrain::MOSS.scaled(0.7),
        );
        for (ovals, color) in [
            (&layout.lakes, terrain::DEEP),
            (&layout.woods, terrain::PINE),
            (&layout.crags, terrain::ROCK),
        ] {
            for oval in ovals {
                let half = oval.half * scale;
                for position in mirrored(oval.at) {
                    map.patch(hud, position * scale, 2.0 * half, half.min_element(), color)
                }
            }
        }
        for well in &self.round.wells {
            map.dot(hud, well.position.xz(), 8.0, INK);
            map.dot(hud, well.position.xz(), 5.5, well.owner.map_or(GOLD, player_color));
        }
        let every = self.round.units.len().div_ceil(MAX_MINIMAP_DOTS);
        for unit in self.round.units.iter().step_by(every).filter(|unit| unit.is_troop()) {
            map.dot(hud, unit.position.xz(), 3.0, player_color(unit.side.into()).scaled(1.4));
        }
        for side in 0..self.round.sides.len() {
            for building in self.round.buildings(side).iter().filter(|it| it.is_alive()) {
                let (icon, size) = symbol(building.kind);
                hud.icon(
                    map.place(building.position.xz()),
                    icon,
                    size * 0.55,
                    player_color(side).scaled(1.4),
                );
            }
        }
        if let Some(building) = self.under_attack() {
            let pulse = self.round.time_s.fract() as f32;
            hud.ring(
                map.place(building.position.xz()),
                5.0 + 12.0 * pulse,
                2.0,
                1.0,
                GOLD.with_alpha(1.0 - pulse),
            );
        }
        map.footprint(hud, self.view, 0.0);
    }

    fn under_attack(&self) -> Option<&Unit> {
        let is_struck = |it: &&Unit| it.health.since_hurt_s(self.round.time_s) < ALARM_S;
        self.round.buildings(self.side).iter().find(is_struck)
    }

    /// Draws each base's health, and any message.
    fn draw_status(&self, hud: &mut Hud) {
        let round = self.round;
        let device = self.device;
        let sides = round.sides.len();
        for side in 0..sides {
            let place = Place::TOP.offset(78.0 * (side as f32 - (sides - 1) as f32 / 2.0), 16.0);
            hud.bar(
                place,
                Vec2::new(72.0, 10.0),
                round.base(side).health.fraction(),
                player_color(side),
            );
        }
        let text = match round.outcome(self.side) {
            Outcome::Won => {
                return panels::result_banner(
                    hud,
                    "The island is yours",
                    GOLD,
                    panels::PLAY_AGAIN,
                    device,
                );
            }
            Outcome::Lost if round.is_over() => {
                return panels::result_banner(
                    hud,
                    "Your base has fallen",
                    BLOOD,
                    panels::PLAY_AGAIN,
                    device,
                );
            }
            Outcome::Lost => Some("Your base has fallen. The others fight on"),
            Outcome::Running if self.under_attack().is_some() => Some("Your base is under attack"),
            Outcome::Running => (round.time_s < OBJECTIVE_TEXT_S)
                .then_some("Take wells for ore. Destroy the enemy base"),
        };
        if let Some(text) = text {
            hud.text(Place::TOP.offset(0.0, 36.0), SMALL.backed(SHADE), text);
        }
        panels::hints(
            hud,
            round.time_s,
            device,
            &HINTS,
            &[SELECT, ORDER, ATTACK_MOVE, SELECT_ALL, FOLLOW],
        );
    }
}
