//! The one HUD that all players share.

use glam::{DVec2, Vec2};
use sightline_camera::View;
use sightline_engine::input::PlayerInput;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;

use super::{FIRE, FROST, RUNE, SEAL, at_height, item_color};
use crate::arpg::controls::{BOLT, DASH, DRINK, LENS, NOVA, STRIKE};
use crate::arpg::dungeon::{HALF_EXTENT_M, Layout, RoomKind, VAULT_COUNT};
use crate::arpg::rules::{EnemyKind, GameEvent, Hero, HeroAction, Item, Phase, Round};
use crate::kit::minimap::Minimap;
use crate::kit::panels::{
    self, BLOOD, BODY, CREAM, GOLD, Hint, MARGIN, PLAY_AGAIN, SHADE, SMALL, player_color,
};

const HINTS: [Hint; 3] =
    [Hint::new("Go, attack", "Left click", ""), Hint::MOVE, Hint::new("Zoom", "Wheel", "D-pad")];
/// The size of a hero's status panel, and the gap between panels.
const PANEL_SIZE: Vec2 = Vec2::new(184.0, 62.0);
const PANEL_GAP: f32 = 6.0;
/// The colour of an icon for something used up or not yet collected.
const INACTIVE: Color = CREAM.with_alpha(0.12);
/// How long a floating damage number lasts.
const DAMAGE_NUMBER_S: f64 = 0.7;
/// The objective gets a marker when it is further away than this.
const OBJECTIVE_MARKER_M: f64 = 9.0;

pub(in crate::arpg) fn write(
    hud: &mut Hud,
    round: &Round,
    layout: &Layout,
    view: &View,
    inputs: &[PlayerInput],
) {
    health_bars_and_numbers(hud, round);
    for (player, hero) in round.heroes.iter().enumerate() {
        hero_panel(hud, player, hero, round.time_s);
        if hero.is_alive() {
            panels::player_marker(hud, at_height(hero.position(), 2.1), player);
        }
    }
    let device = inputs[0].device();
    let age_s = round.time_s - round.phase_since_s;
    match round.phase {
        Phase::Won => {
            let time = panels::clock(round.phase_since_s);
            let text = format_args!("The king is slain: {} gold in {time}", round.gold);
            return panels::result_banner(hud, text, GOLD, PLAY_AGAIN, device);
        }
        Phase::Lost => {
            return panels::result_banner(hud, "The deep keeps you", BLOOD, PLAY_AGAIN, device);
        }
        Phase::CollectingSeals => {
            objective_text(hud, round, layout, "Take the three seals from the roofed vaults")
        }
        Phase::GateOpen => {
            objective_text(hud, round, layout, "The gate is open. Enter the throne room")
        }
        Phase::BossFight | Phase::BossDefeated => {
            let left = round.king().map_or(0.0, |king| king.health.fraction());
            let place = Place::TOP.offset(0.0, 40.0);
            panels::meter(hud, place, Vec2::new(280.0, 12.0), left, FIRE, "The Cinder King");
            if round.phase == Phase::BossFight {
                panels::announce(hud, "The Cinder King wakes", FIRE, age_s);
            }
        }
    }
    loot_panel(hud, round);
    map(hud, round, layout, view);
    panels::party_hints(
        hud,
        round.time_s,
        inputs,
        &HINTS,
        &[STRIKE, BOLT, NOVA, DASH, DRINK, LENS],
    );
}

fn health_bars_and_numbers(hud: &mut Hud, round: &Round) {
    let hurt = round.enemies.iter().filter(|it| it.is_awake() && !it.health.is_full());
    for enemy in hurt.filter(|it| it.kind != EnemyKind::King) {
        let place = Place::world(at_height(enemy.position(), enemy.height_m() + 0.45));
        let size = Vec2::new(20.0 + 36.0 * enemy.radius_m() as f32, 5.0);
        hud.bar(place, size, enemy.health.fraction(), BLOOD);
    }
    for event in round.journal.iter() {
        let age = ((round.time_s - event.time_s) / DAMAGE_NUMBER_S) as f32;
        let (number, size, color) = match event.kind {
            GameEvent::Hit { points, is_critical: true, .. } => (points, 22.0, FIRE),
            GameEvent::Hit { points, .. } => (points, 15.0, CREAM),
            GameEvent::PickedUp(Item::Gold(coins)) => (coins.into(), 14.0, GOLD),
            _ => continue,
        };
        if (0.0..1.0).contains(&age) {
            let offset_x = (event.serial % 5) as f32 * 9.0 - 18.0;
            let place = Place::world(event.position)
                .offset(offset_x * age.sqrt(), -22.0 - 34.0 * age.sqrt());
            let style = TextStyle::new(size, color.with_alpha((3.0 - 3.0 * age).min(1.0))).bold();
            hud.text(place, style, format_args!("{number:.0}"));
        }
    }
}

fn hero_panel(hud: &mut Hud, player: usize, hero: &Hero, time_s: f64) {
    let corner = Place::TOP_LEFT
        .offset(MARGIN - 6.0, MARGIN - 6.0 + (PANEL_SIZE.y + PANEL_GAP) * player as f32);
    hud.panel(corner, PANEL_SIZE, 8.0, SHADE);
    hud.icon(corner.offset(6.0, 7.0), Icon::Shield, 28.0, player_color(player));
    hud.bar(corner.offset(40.0, 8.0), Vec2::new(134.0, 13.0), hero.health.fraction(), BLOOD);
    let mana = if hero.can_start(HeroAction::Nova, time_s) { FROST } else { FROST.scaled(0.35) };
    hud.bar(
        corner.offset(40.0, 25.0),
        Vec2::new(134.0, 8.0),
        (hero.mana / Hero::MANA) as f32,
        mana,
    );
    if !hero.is_alive() {
        let revive_progress =
            ((time_s - hero.action_since_s) / Hero::REVIVE_DELAY_S).min(1.0) as f32;
        return hud.bar(
            corner.offset(40.0, 43.0),
            Vec2::new(134.0, 8.0),
            revive_progress,
            player_color(player),
        );
    }
    for potion in 0..Hero::MAX_POTIONS {
        let color = if potion < hero.potions { BLOOD } else { INACTIVE };
        hud.icon(corner.offset(40.0 + 19.0 * potion as f32, 39.0), Icon::Heart, 16.0, color);
    }
    let dash = if hero.can_start(HeroAction::Dash, time_s) { GOLD } else { INACTIVE };
    hud.icon(corner.offset(156.0, 38.0), Icon::Bolt, 18.0, dash);
}

fn objective_text(hud: &mut Hud, round: &Round, layout: &Layout, text: &str) {
    hud.text(Place::TOP.offset(0.0, MARGIN - 4.0), SMALL.backed(SHADE), text);
    let objective = round.objective(layout);
    if objective.distance(round.center()) > OBJECTIVE_MARKER_M {
        hud.icon(Place::tracking(at_height(objective, 1.0)), Icon::Diamond, 20.0, SEAL);
    }
    if let Some((item, at_s)) = round.announcement {
        let text = match item {
            Item::Rune => "Rune of fury: every blow is stronger",
            Item::Heart => "Ember heart: more health",
            _ => "A seal is yours",
        };
        panels::announce(hud, text, item_color(item), round.time_s - at_s);
    }
}

fn loot_panel(hud: &mut Hud, round: &Round) {
    let corner = Place::TOP_RIGHT.offset(6.0 - MARGIN, MARGIN - 6.0);
    hud.panel(corner, Vec2::new(150.0, PANEL_SIZE.y), 8.0, SHADE);
    for seal in 0..VAULT_COUNT as u32 {
        let color = if seal < round.seals { SEAL } else { INACTIVE };
        hud.icon(corner.offset(22.0 * seal as f32 - 120.0, 7.0), Icon::Diamond, 22.0, color);
    }
    hud.text(
        corner.offset(-10.0, 7.0),
        TextStyle::new(BODY.size, RUNE).bold(),
        format_args!("×{:.2}", round.damage_multiplier()),
    );
    hud.text(
        corner.offset(-10.0, 34.0),
        TextStyle::new(BODY.size, GOLD).bold(),
        format_args!("{} gold", round.gold),
    );
}

fn map(hud: &mut Hud, round: &Round, layout: &Layout, view: &View) {
    const STONE: Color = Color::hex(0x62688C);
    let map = Minimap::new(DVec2::splat(-HALF_EXTENT_M), DVec2::splat(HALF_EXTENT_M), 96.0);
    map.backdrop(hud, Color::hex(0x2A1018));
    for bridge in &layout.bridges {
        map.patch(hud, bridge.floor.center, 2.0 * bridge.floor.half, 0.0, STONE.scaled(0.6));
    }
    for (index, room) in layout.rooms.iter().enumerate() {
        let has_enemies = round.enemies.iter().any(|it| it.room == index && it.health.is_alive());
        let color = match room.kind {
            RoomKind::Vault if has_enemies => SEAL.scaled(0.4),
            RoomKind::Throne => FIRE.scaled(0.5),
            _ => STONE.scaled(if has_enemies { 0.5 } else { 1.0 }),
        };
        map.patch(hud, room.floor.center, 2.0 * room.floor.half, 1.5, color);
    }
    map.footprint(hud, view, 0.0);
    for (player, hero) in round.heroes.iter().enumerate() {
        map.dot(hud, hero.position(), 7.0, player_color(player).scaled(1.5));
    }
}
