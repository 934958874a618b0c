//! One side's HUD: icons or health bars over the island, then its ore, its cards and the minimap.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, vec2};
use sightline_camera::View;
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::Outcome;

use super::{SELECTED, land, strategic};
use crate::kit::panels::{self, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, SHADE, SMALL, player_color};
use crate::rts::controls::{ADVANCE, ARMY, BUILD, FOLLOW, Hands, ORDER, SELECT};
use crate::rts::layout::{self, CARD};
use crate::rts::rules::{BUILD_S, Kind, Round, Terrain, Unit, mirrored};

const HINTS: [Hint; 3] = [
    Hint::new("Pan", "WASD", "Left stick"),
    Hint::new("Zoom", "Wheel", "LT, RT"),
    Hint::new("Turn", "Q, E", "LB, RB"),
];
/// The minimap shows one unit in so many, to keep to this number.
const MOST_DOTS: usize = 500;
/// A blow to a building is news for this long, and the goal is spelt out for this long.
const ALARM_S: f64 = 3.0;
const BRIEFING_S: f64 = 8.0;
const INK: Color = Color::hex(0x0E1118);

/// All that one pane's HUD is about.
pub(crate) struct Page<'a> {
    pub(crate) side: usize,
    pub(crate) view: &'a View,
    pub(crate) round: &'a Round,
    pub(crate) terrain: &'a Terrain,
    pub(crate) hands: &'a Hands,
    pub(crate) device: Device,
}

/// The symbol for a kind, and its size in points.
fn symbol(kind: Kind) -> (Icon, f32) {
    match kind {
        Kind::Strider => (Icon::Arrow, 11.0),
        Kind::Tank => (Icon::Shield, 9.0),
        Kind::Mortar => (Icon::Diamond, 10.0),
        Kind::Tower => (Icon::Dot, 10.0),
        Kind::Base => (Icon::Star, 24.0),
    }
}

impl Page<'_> {
    pub(crate) fn write(&self, hud: &mut Hud) {
        self.mark_units(hud);
        self.mark_wells(hud);
        self.draw_box(hud);
        self.draw_ledger(hud);
        self.draw_minimap(hud);
        self.draw_news(hud);
        self.hands.cursor.draw(hud, CREAM);
    }

    fn is_selected(&self, unit: &Unit) -> bool {
        unit.selected && usize::from(unit.side) == self.side
    }

    fn mark_units(&self, hud: &mut Hud) {
        let (far, shrink) = (strategic(self.view), self.terrain.scale.sqrt() as f32);
        for unit in self.round.units.iter().filter(|unit| unit.is_alive()) {
            if far == 0.0 && unit.health.is_full() {
                continue;
            }
            let seen = self.view.project(unit.middle()).filter(|at| at.abs().max_element() < 1.1);
            let Some(seen) = seen else { continue };
            let (color, radius_m) = (player_color(unit.side.into()), unit.kind.stats().radius_m);
            if far > 0.0 {
                let ((icon, size), place) = (symbol(unit.kind), Place::screen(seen));
                let ahead = self.view.basis.forward.xz().as_vec2();
                let turn_deg = if unit.kind == Kind::Strider {
                    ahead.angle_to(unit.facing).to_degrees()
                } else {
                    0.0
                };
                let rim = if self.is_selected(unit) { Color::WHITE } else { INK };
                hud.turned_icon(place, icon, (size + 3.5) / shrink, turn_deg, rim.with_alpha(far));
                hud.turned_icon(place, icon, size / shrink, turn_deg, color.with_alpha(far));
            }
            if !unit.health.is_full() && (far < 0.5 || unit.kind.is_building()) {
                let place = Place::world(unit.middle() + DVec3::Y * (1.0 + 0.5 * radius_m));
                let size = vec2(10.0 + 12.0 * radius_m as f32, 5.0);
                let left = unit.health.fraction();
                let color = if left > 0.5 {
                    GOLD.lerp(SELECTED, 2.0 * left - 1.0)
                } else {
                    BLOOD.lerp(GOLD, 2.0 * left)
                };
                hud.bar(place.offset(0.0, -16.0 * far), size, left, color);
            }
        }
    }

    fn mark_wells(&self, hud: &mut Hud) {
        let far = strategic(self.view);
        for well in &self.round.wells {
            let place = Place::world(well.at + DVec3::Y * (4.5 - 3.0 * f64::from(far)));
            if far > 0.0 {
                hud.icon(place, Icon::Dot, 19.0, INK.with_alpha(0.8 * far));
                hud.icon(
                    place,
                    Icon::Bolt,
                    14.0,
                    well.owner.map_or(GOLD, player_color).with_alpha(far),
                );
            }
            if let Some((side, part)) = well.claim {
                hud.ring(place, 13.0, 4.0, 1.0, EMPTY);
                hud.ring(place, 13.0, 4.0, part as f32, player_color(side));
            }
        }
    }

    fn draw_box(&self, hud: &mut Hud) {
        let Some(from) = self.hands.box_from.and_then(|from| self.view.project(from)) else {
            return;
        };
        let to = self.hands.cursor.last();
        let size = (to - from).abs().as_vec2() / 2.0 * Hud::size(self.view.aspect);
        hud.panel(Place::screen(from.midpoint(to)), size, 0.0, SELECTED.with_alpha(0.12));
        let corners = [from, from.with_x(to.x), to, to.with_x(from.x), from].map(Place::screen);
        corners.windows(2).for_each(|ends| hud.line(ends[0], ends[1], 1.5, SELECTED));
    }

    /// Ore, the size of the army, and a card for each squad that can be bought.
    fn draw_ledger(&self, hud: &mut Hud) {
        let (state, corner) = (&self.round.sides[self.side], Place::TOP_LEFT.offset(14.0, 14.0));
        let (troops, most) = (self.round.troops(self.side).count(), self.round.most_troops());
        hud.panel(corner, vec2(CARD.x, 50.0), 8.0, SHADE);
        hud.icon(corner.offset(8.0, 6.0), Icon::Bolt, 19.0, GOLD);
        let ore = format_args!("{:.0}  +{:.0}", state.ore.floor(), state.income());
        hud.text(corner.offset(32.0, 4.0), BODY.bold(), ore);
        hud.text(corner.offset(10.0, 28.0), SMALL, format_args!("Army {troops} of {most}"));

        for kind in Kind::TROOPS {
            let (card, stats) = (layout::card(kind), kind.stats());
            let ink = if state.can_buy(kind) { CREAM } else { CREAM.with_alpha(0.4) };
            hud.panel(card, CARD, 8.0, SHADE);
            if state.queue.first() == Some(&kind) {
                let done = vec2((state.building_s / BUILD_S) as f32, 1.0);
                hud.panel(card, CARD * done, 8.0, player_color(self.side).with_alpha(0.45));
            }
            hud.icon(card.offset(8.0, 9.0), symbol(kind).0, 18.0, player_color(self.side));
            let (small, key) =
                (TextStyle::new(SMALL.size, ink), BUILD[kind as usize].label(self.device));
            hud.text(
                card.offset(32.0, 1.0),
                small.bold(),
                format_args!("{} {}", stats.squad, stats.name),
            );
            hud.text(card.offset(32.0, 17.0), small, format_args!("[{key}] {}", stats.cost));
            let queued = state.queue.iter().filter(|queued| **queued == kind).count();
            if queued > 0 {
                hud.text(card.offset(CARD.x - 26.0, 1.0), SMALL.bold(), format_args!("×{queued}"));
            }
        }
    }

    fn draw_minimap(&self, hud: &mut Hud) {
        let Some(map) = layout::minimap(self.terrain, self.view) else { return };
        let (chart, scale) = (&self.terrain.chart, self.terrain.scale);
        map.backdrop(hud, land::DEEP);
        map.patch(
            hud,
            DVec2::ZERO,
            2.0 * chart.coast * scale,
            chart.coast_corner * scale,
            land::MOSS.scaled(0.7),
        );
        for (ovals, color) in
            [(&chart.lakes, land::DEEP), (&chart.woods, land::PINE), (&chart.crags, land::ROCK)]
        {
            for oval in ovals {
                let half = oval.half * scale;
                mirrored(oval.at).for_each(|at| {
                    map.patch(hud, at * scale, 2.0 * half, half.min_element(), color)
                });
            }
        }
        for well in &self.round.wells {
            map.dot(hud, well.at.xz(), 8.0, INK);
            map.dot(hud, well.at.xz(), 5.5, well.owner.map_or(GOLD, player_color));
        }
        let every = self.round.units.len().div_ceil(MOST_DOTS);
        for unit in self.round.units.iter().step_by(every).filter(|unit| unit.is_troop()) {
            map.dot(hud, unit.at.xz(), 3.0, player_color(unit.side.into()).scaled(1.4));
        }
        for side in 0..self.round.sides.len() {
            for building in self.round.buildings(side).iter().filter(|it| it.is_alive()) {
                let (icon, size) = symbol(building.kind);
                hud.icon(
                    map.place(building.at.xz()),
                    icon,
                    size * 0.55,
                    player_color(side).scaled(1.4),
                );
            }
        }
        if let Some(building) = self.under_attack() {
            let pulse = self.round.time_s.fract() as f32;
            hud.ring(
                map.place(building.at.xz()),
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

    /// Every base's health, and whatever there is to say.
    fn draw_news(&self, hud: &mut Hud) {
        let (round, device) = (self.round, self.device);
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
        let words = match round.outcome(self.side) {
            Outcome::Won => {
                return panels::verdict(hud, "The island is yours", GOLD, panels::AGAIN, device);
            }
            Outcome::Lost if round.is_over() => {
                return panels::verdict(hud, "Your base has fallen", BLOOD, panels::AGAIN, device);
            }
            Outcome::Lost => Some("Your base has fallen. The others fight on"),
            Outcome::Running if self.under_attack().is_some() => Some("Your base is under attack"),
            Outcome::Running => {
                (round.time_s < BRIEFING_S).then_some("Take wells for ore. Destroy the enemy base")
            }
        };
        words
            .into_iter()
            .for_each(|words| hud.text(Place::TOP.offset(0.0, 36.0), SMALL.backed(SHADE), words));
        panels::hints(hud, device, &HINTS, &[SELECT, ORDER, ADVANCE, ARMY, FOLLOW]);
    }
}
