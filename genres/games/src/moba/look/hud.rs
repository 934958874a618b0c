//! One player's HUD.

use std::fmt::Display;

use glam::{DVec3, Vec2};
use sightline_camera::View;
use sightline_engine::input::{Action, Device};
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;

use super::{Livery, chart, team_color};
use crate::kit::panels::{self, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, MARGIN, SHADE, SMALL};
use crate::moba::controls::{ALLY, CASTS, CENTER, DIRECTOR, GO, Hands, MODE, Mode, PEEK};
use crate::moba::rules::{ABILITIES, HEROES, Kind, Round, STRUCTURES, Team, Vale};

const OWN_HEALTH: Color = Color::hex(0x6FDC6A);
/// By lane.
const HERO_NAMES: [&str; 3] = ["Paladin", "Sorcerer", "Druid"];
const ABILITY_ICONS: [Icon; 2] = [Icon::Bolt, Icon::Star];
const PAN: Hint = Hint::new("Pan", "Edge, WASD", "Edge");
const WALK: Hint = Hint::new("Walk", "", "Left stick");
/// How long the goal is spelt out at the start.
const BRIEFING_S: f64 = 7.0;
const ROW: f32 = 25.0;

/// All that one pane's HUD is made from.
pub(crate) struct Dashboard<'a> {
    pub(crate) round: &'a Round,
    pub(crate) vale: &'a Vale,
    pub(crate) view: &'a View,
    pub(crate) player: usize,
    /// The slot of the unit that the view is of.
    pub(crate) watched: usize,
    pub(crate) hands: &'a Hands,
    pub(crate) device: Device,
}

impl Dashboard<'_> {
    pub(crate) fn write(&self, hud: &mut Hud) {
        self.health_bars(hud);
        self.score(hud);
        chart::write(hud, self.round, self.vale, self.view, self.watched);
        if let Some(team) = self.round.winner {
            let words = format_args!("{} takes the vale", Livery::of(team).name);
            let color = if self.is_ours(team) { GOLD } else { BLOOD };
            panels::verdict(hud, words, color, panels::AGAIN, self.device);
        } else {
            self.camera_keys(hud);
            self.news(hud);
            if self.hands.is_spectating {
                self.hero(hud, self.watched);
                panels::hints(hud, self.device, &[PAN], &[]);
            } else {
                self.hero(hud, self.player);
                panels::hints(hud, self.device, &[WALK, PAN], &[GO]);
            }
        }
        self.hands.cursor.draw(hud, if self.hands.hovered.is_some() { BLOOD } else { CREAM });
    }

    /// A spectator is on everybody's side.
    fn is_ours(&self, team: Team) -> bool {
        self.hands.is_spectating || team == Team::of_hero(self.player)
    }

    fn health_bars(&self, hud: &mut Hud) {
        for (slot, unit) in self.round.living() {
            let (size, above_m) = match unit.kind {
                Kind::Hero => (Vec2::new(62.0, 9.0), 1.1),
                _ if unit.health.is_full() => continue,
                Kind::Tower | Kind::Core => (Vec2::new(80.0, 9.0), 1.8),
                _ => (Vec2::new(26.0, 5.0), 0.6),
            };
            let place = Place::world(unit.point(1.0) + DVec3::Y * above_m);
            let is_own = slot == self.player && !self.hands.is_spectating;
            let color = if is_own { OWN_HEALTH } else { team_color(unit.team) };
            hud.bar(place, size, unit.health.fraction(), color);
            if let Some(hero) = self.round.heroes.get(slot) {
                let badge = place.offset(-size.x / 2.0 - 9.0, 0.0);
                hud.panel(badge, Vec2::splat(17.0), 5.0, SHADE);
                hud.text(badge, TextStyle::new(12.0, CREAM).bold(), hero.level().floor());
            }
        }
    }

    /// Each team's kills and standing towers, to either side of the clock.
    fn score(&self, hud: &mut Hud) {
        let middle = Place::TOP.offset(0.0, 24.0).pivot(0.5, 0.5);
        hud.panel(middle, Vec2::new(290.0, 32.0), 10.0, SHADE);
        hud.text(middle, SMALL, panels::clock(self.round.time_s));
        for (team, side) in Team::BOTH.into_iter().zip([-1.0, 1.0]) {
            let foes = (0..HEROES).filter(|&hero| Team::of_hero(hero) != team);
            let kills: u32 = foes.map(|hero| self.round.heroes[hero].deaths).sum();
            let towers = (self.round.units[STRUCTURES].iter())
                .filter(|unit| unit.team == team && unit.kind == Kind::Tower && unit.is_alive());
            let color = team_color(team).lerp(CREAM, 0.12);
            hud.text(middle.offset(52.0 * side, 0.0), TextStyle::new(22.0, color).bold(), kills);
            hud.icon(middle.offset(102.0 * side, 0.0), Icon::Shield, 17.0, color);
            hud.text(middle.offset(122.0 * side, 0.0), BODY, towers.count());
        }
    }

    /// Each way to move the camera, lit while it is in use.
    fn camera_keys(&self, hud: &mut Hud) {
        let hands = self.hands;
        let mode = match hands.mode {
            Mode::Locked => "Locked",
            Mode::SemiLocked => "Semi-locked",
            Mode::Free => "Free",
        };
        let rows: [(Action, &str, bool); 5] = [
            (MODE, mode, !hands.is_directed),
            (CENTER, CENTER.name(), hands.centers),
            (ALLY, ALLY.name(), hands.ally.is_some()),
            (PEEK, PEEK.name(), hands.peek.is_some()),
            (DIRECTOR, DIRECTOR.name(), hands.is_directed),
        ];
        for (row, (action, words, is_on)) in rows.into_iter().enumerate() {
            let place = Place::TOP_LEFT.offset(MARGIN / 2.0, MARGIN / 2.0 + ROW * row as f32);
            let style =
                if is_on { TextStyle::new(13.0, GOLD).bold() } else { TextStyle::new(13.0, CREAM) };
            hud.text(
                place,
                style.backed(EMPTY),
                format_args!("[{}] {words}", action.label(self.device)),
            );
        }
    }

    /// A hero's level, health and abilities.
    fn hero(&self, hud: &mut Hud, slot: usize) {
        let (round, hero, unit) = (self.round, &self.round.heroes[slot], &self.round.units[slot]);
        // In a corner, since the bottom of the picture is where Ember's enemies come from.
        let middle = Place::BOTTOM_LEFT.offset(190.0, -72.0).pivot(0.5, 0.5);
        let at = |right: f32, down: f32| middle.offset(right, down);
        hud.panel(at(0.0, 0.0), Vec2::new(356.0, 62.0), 14.0, SHADE);
        hud.panel(at(-146.0, 0.0), Vec2::splat(40.0), 20.0, Color::hex(Livery::of(unit.team).dark));
        hud.ring(at(-146.0, 0.0), 22.0, 3.0, hero.level().fract() as f32, GOLD);
        hud.text(at(-146.0, 0.0), BODY.bold(), hero.level().floor());
        let record = format_args!("{}   {} / {}", HERO_NAMES[unit.lane], hero.kills, hero.deaths);
        panels::meter(
            hud,
            at(-36.0, 11.0),
            Vec2::new(156.0, 14.0),
            unit.health.fraction(),
            OWN_HEALTH,
            record,
        );
        for (ability, action) in CASTS.iter().enumerate() {
            let (place, left_s) =
                (at(82.0 + 58.0 * ability as f32, 0.0), hero.cooldown_s(ability, round.time_s));
            let color = if left_s > 0.0 { CREAM.with_alpha(0.3) } else { GOLD };
            hud.ring(
                place,
                23.0,
                3.0,
                1.0 - (left_s / ABILITIES[ability].cooldown_s) as f32,
                color,
            );
            hud.icon(place, ABILITY_ICONS[ability], 26.0, color);
            if !self.hands.is_spectating {
                let style = TextStyle::new(12.0, CREAM).bold().backed(SHADE);
                hud.text(place.offset(0.0, -33.0), style, action.label(self.device));
            }
        }
    }

    fn news(&self, hud: &mut Hud) {
        let (round, place) = (self.round, Place::TOP.offset(0.0, 48.0));
        let own = &round.heroes[self.player];
        if let Some((left_s, by)) = own.respawn.left_s().zip(own.killer)
            && !self.hands.is_spectating
        {
            let words = format_args!("Slain by {}. Back in {}", self.name(by), left_s.ceil());
            hud.text(Place::BOTTOM.offset(0.0, -134.0), BODY.bold().backed(SHADE), words);
        }
        if round.time_s < BRIEFING_S && !self.hands.is_spectating {
            let words = "Follow your minions,\nbreak a lane's towers, then the core";
            hud.text(place, SMALL.bold().backed(SHADE), words);
        }
        let Some(slot) = round.last_loss else { return };
        let unit = &round.units[slot];
        if unit.fallen_s(round.time_s).is_some_and(|fallen_s| fallen_s < BRIEFING_S / 2.0) {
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
            Kind::Hero => HERO_NAMES[unit.lane],
            Kind::Tower => "tower",
            Kind::Core => "core",
            _ => "minions",
        };
        std::fmt::from_fn(move |f| write!(f, "{}'s {what}", Livery::of(unit.team).name))
    }
}
