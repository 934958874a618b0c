//! One player's HUD.

use std::fmt::Display;

use glam::{DVec3, Vec2};
use sightline_camera::View;
use sightline_engine::input::{Action, Device};
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;

use super::{TeamStyle, minimap, team_color};
use crate::kit::panels::{self, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, MARGIN, SHADE, SMALL};
use crate::moba::controls::{
    ALLY, CASTS, CENTER, CameraMode, Controller, DIRECTOR, MODE, MOVE_OR_ATTACK, PEEK,
};
use crate::moba::rules::{ABILITIES, HERO_COUNT, Layout, Round, STRUCTURES, Team, UnitKind};

const OWN_HEALTH: Color = Color::hex(0x6FDC6A);
/// Indexed by lane.
const HERO_NAMES: [&str; 3] = ["Paladin", "Sorcerer", "Druid"];
const ABILITY_ICONS: [Icon; 2] = [Icon::Bolt, Icon::Star];
const PAN: Hint = Hint::new("Pan", "Edge, WASD", "Edge");
const WALK: Hint = Hint::new("Walk", "", "Left stick");
/// How long the objective is shown at the start of a round.
const OBJECTIVE_TEXT_S: f64 = 7.0;
const ROW_HEIGHT: f32 = 25.0;

/// The inputs to one player's HUD.
pub(crate) struct PlayerHud<'a> {
    pub(crate) round: &'a Round,
    pub(crate) layout: &'a Layout,
    pub(crate) view: &'a View,
    pub(crate) player: usize,
    /// The slot of the unit that the camera follows.
    pub(crate) subject: usize,
    pub(crate) controller: &'a Controller,
    pub(crate) device: Device,
}

impl PlayerHud<'_> {
    pub(crate) fn write(&self, hud: &mut Hud) {
        self.health_bars(hud);
        self.score(hud);
        minimap::write(hud, self.round, self.layout, self.view, self.subject);
        if let Some(team) = self.round.winner {
            let text = format_args!("{} takes the vale", TeamStyle::of(team).name);
            let color = if self.is_ours(team) { GOLD } else { BLOOD };
            panels::result_banner(hud, text, color, panels::PLAY_AGAIN, self.device);
        } else {
            self.camera_keys(hud);
            self.announcements(hud);
            if self.controller.is_spectating {
                self.hero(hud, self.subject);
                panels::hints(hud, self.round.time_s, self.device, &[PAN], &[]);
            } else {
                self.hero(hud, self.player);
                panels::hints(hud, self.round.time_s, self.device, &[WALK, PAN], &[MOVE_OR_ATTACK]);
            }
        }
        self.controller
            .cursor
            .draw(hud, if self.controller.hovered.is_some() { BLOOD } else { CREAM });
    }

    /// For a spectator, this is true of both teams.
    fn is_ours(&self, team: Team) -> bool {
        self.controller.is_spectating || team == Team::of_hero(self.player)
    }

    fn health_bars(&self, hud: &mut Hud) {
        for (slot, unit) in self.round.living() {
            let (size, above_m) = match unit.kind {
                UnitKind::Hero => (Vec2::new(62.0, 9.0), 1.1),
                _ if unit.health.is_full() => continue,
                UnitKind::Tower | UnitKind::Core => (Vec2::new(80.0, 9.0), 1.8),
                _ => (Vec2::new(26.0, 5.0), 0.6),
            };
            let place = Place::world(unit.point(1.0) + DVec3::Y * above_m);
            let is_own = slot == self.player && !self.controller.is_spectating;
            let color = if is_own { OWN_HEALTH } else { team_color(unit.team) };
            hud.bar(place, size, unit.health.fraction(), color);
            if is_own {
                panels::player_marker(hud, unit.point(1.0) + DVec3::Y * above_m, self.player);
            }
            if let Some(hero) = self.round.heroes.get(slot) {
                let badge = place.offset(-size.x / 2.0 - 9.0, 0.0);
                hud.panel(badge, Vec2::splat(17.0), 5.0, SHADE);
                hud.text(badge, TextStyle::new(12.0, CREAM).bold(), hero.level().floor());
            }
        }
    }

    /// Each team's kills and remaining towers, on either side of the clock.
    fn score(&self, hud: &mut Hud) {
        let middle = Place::TOP.offset(0.0, 24.0).pivot(0.5, 0.5);
        hud.panel(middle, Vec2::new(290.0, 32.0), 10.0, SHADE);
        hud.text(middle, SMALL, panels::clock(self.round.time_s));
        for (team, side) in Team::BOTH.into_iter().zip([-1.0, 1.0]) {
            let enemies = (0..HERO_COUNT).filter(|&hero| Team::of_hero(hero) != team);
            let kills: u32 = enemies.map(|hero| self.round.heroes[hero].deaths).sum();
            let towers = (self.round.units[STRUCTURES].iter()).filter(|unit| {
                unit.team == team && unit.kind == UnitKind::Tower && unit.is_alive()
            });
            let color = team_color(team).lerp(CREAM, 0.12);
            hud.text(middle.offset(52.0 * side, 0.0), TextStyle::new(22.0, color).bold(), kills);
            hud.icon(middle.offset(102.0 * side, 0.0), Icon::Shield, 17.0, color);
            hud.text(middle.offset(122.0 * side, 0.0), BODY, towers.count());
        }
    }

    /// Lists the camera controls, and highlights those in use.
    fn camera_keys(&self, hud: &mut Hud) {
        let controller = self.controller;
        let mode = match controller.mode {
            CameraMode::Locked => "Locked",
            CameraMode::SemiLocked => "Semi-locked",
            CameraMode::Free => "Free",
        };
        let rows: [(Action, &str, bool); 5] = [
            (MODE, mode, !controller.is_directed),
            (CENTER, CENTER.name(), controller.is_centering),
            (ALLY, ALLY.name(), controller.ally.is_some()),
            (PEEK, PEEK.name(), controller.peek.is_some()),
            (DIRECTOR, DIRECTOR.name(), controller.is_directed),
        ];
        for (row, (action, text, is_on)) in rows.into_iter().enumerate() {
            let place =
                Place::TOP_LEFT.offset(MARGIN / 2.0, MARGIN / 2.0 + ROW_HEIGHT * row as f32);
            let style =
                if is_on { TextStyle::new(13.0, GOLD).bold() } else { TextStyle::new(13.0, CREAM) };
            hud.text(
                place,
                style.backed(EMPTY),
                format_args!("[{}] {text}", action.label(self.device)),
            );
        }
    }

    /// A hero's level, health and abilities.
    fn hero(&self, hud: &mut Hud, slot: usize) {
        let round = self.round;
        let hero = &self.round.heroes[slot];
        let unit = &self.round.units[slot];
        // It goes in a corner, because Ember's enemies come from the bottom of the screen.
        let middle = Place::BOTTOM_LEFT.offset(190.0, -72.0).pivot(0.5, 0.5);
        let place_at = |right: f32, down: f32| middle.offset(right, down);
        hud.panel(place_at(0.0, 0.0), Vec2::new(356.0, 62.0), 14.0, SHADE);
        hud.panel(
            place_at(-146.0, 0.0),
            Vec2::splat(40.0),
            20.0,
            Color::hex(TeamStyle::of(unit.team).dark),
        );
        hud.ring(place_at(-146.0, 0.0), 22.0, 3.0, hero.level().fract() as f32, GOLD);
        hud.text(place_at(-146.0, 0.0), BODY.bold(), hero.level().floor());
        let record = format_args!("{}   {} / {}", HERO_NAMES[unit.lane], hero.kills, hero.deaths);
        panels::meter(
            hud,
            place_at(-36.0, 11.0),
            Vec2::new(156.0, 14.0),
            unit.health.fraction(),
            OWN_HEALTH,
            record,
        );
        for (ability, action) in CASTS.iter().enumerate() {
            let place = place_at(82.0 + 58.0 * ability as f32, 0.0);
            let left_s = hero.cooldown_s(ability, round.time_s);
            let color = if left_s > 0.0 { CREAM.with_alpha(0.3) } else { GOLD };
            hud.ring(
                place,
                23.0,
                3.0,
                1.0 - (left_s / ABILITIES[ability].cooldown_s) as f32,
                color,
            );
            hud.icon(place, ABILITY_ICONS[ability], 26.0, color);
            if !self.controller.is_spectating {
                let style = TextStyle::new(12.0, CREAM).bold().backed(SHADE);
                hud.text(place.offset(0.0, -33.0), style, action.label(self.device));
            }
        }
    }

    fn announcements(&self, hud: &mut Hud) {
        let round = self.round;
        let place = Place::TOP.offset(0.0, 48.0);
        let own = &round.heroes[self.player];
        if let Some((left_s, by)) = own.respawn.left_s().zip(own.killer)
            && !self.controller.is_spectating
        {
            let text = format_args!("Slain by {}. Back in {}", self.name(by), left_s.ceil());
            hud.text(Place::BOTTOM.offset(0.0, -134.0), BODY.bold().backed(SHADE), text);
        }
        if round.time_s < OBJECTIVE_TEXT_S && !self.controller.is_spectating {
            let text = "Follow your minions,\nbreak a lane's towers, then the core";
            hud.text(place, SMALL.bold().backed(SHADE), text);
        }
        let Some(slot) = round.last_killed else { return };
        let unit = &round.units[slot];
        if unit
            .dead_for_s(round.time_s)
            .is_some_and(|dead_for_s| dead_for_s < OBJECTIVE_TEXT_S / 2.0)
        {
            let style = TextStyle::new(BODY.size, team_color(unit.team.other()).lerp(CREAM, 0.25));
            hud.text(
                place,
                style.bold().backed(SHADE),
                format_args!("{} has fallen", self.name(slot)),
            );
        }
    }

    fn name(&self, slot: usize) -> impl Display {
        let unit = &self.round.units[slot];
        let what = match unit.kind {
            UnitKind::Hero => HERO_NAMES[unit.lane],
            UnitKind::Tower => "tower",
            UnitKind::Core => "core",
            _ => "minions",
        };
        std::fmt::from_fn(move |f| write!(f, "{}'s {what}", TeamStyle::of(unit.team).name))
    }
}
