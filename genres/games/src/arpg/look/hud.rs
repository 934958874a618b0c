//! The one HUD that all players share.

use glam::{DVec2, Vec2};
use sightline_camera::View;
use sightline_engine::input::PlayerInput;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;

use super::{FIRE, FROST, RUNE, SEAL, above, color_of};
use crate::arpg::controls::{BOLT, DASH, DRINK, LENS, NOVA, STRIKE};
use crate::arpg::dungeon::{Plan, Purpose, REACH_M, VAULTS};
use crate::arpg::rules::{Chapter, Deed, Happening, Hero, Kind, Prize, Round};
use crate::kit::minimap::Minimap;
use crate::kit::panels::{
    self, AGAIN, BLOOD, BODY, CREAM, GOLD, Hint, MARGIN, SHADE, SMALL, player_color,
};

const HINTS: [Hint; 3] =
    [Hint::new("Go, attack", "Left click", ""), Hint::MOVE, Hint::new("Zoom", "Wheel", "D-pad")];
/// The size of a hero's card, and the gap to the next.
const CARD: Vec2 = Vec2::new(184.0, 62.0);
const CARD_GAP: f32 = 6.0;
/// An icon that is spent, or not yet won, on a card.
const UNLIT: Color = CREAM.with_alpha(0.12);
/// How long a hit's number floats for.
const NUMBER_S: f64 = 0.7;
/// The way on is pointed out from further off than this.
const FAR_M: f64 = 9.0;

pub(in crate::arpg) fn write(
    hud: &mut Hud,
    round: &Round,
    plan: &Plan,
    view: &View,
    inputs: &[PlayerInput],
) {
    over_heads(hud, round);
    for (player, hero) in round.heroes.iter().enumerate() {
        card(hud, player, hero, round.time_s);
    }
    let (device, age_s) = (inputs[0].device(), round.time_s - round.chapter_at_s);
    match round.chapter {
        Chapter::Won => {
            let time = panels::clock(round.chapter_at_s);
            let words = format_args!("The king is slain: {} gold in {time}", round.gold);
            return panels::verdict(hud, words, GOLD, AGAIN, device);
        }
        Chapter::Lost => return panels::verdict(hud, "The deep keeps you", BLOOD, AGAIN, device),
        Chapter::Seals => quest(hud, round, plan, "Take the three seals from the roofed vaults"),
        Chapter::GateOpen => quest(hud, round, plan, "The gate is open. Enter the throne room"),
        Chapter::Showdown | Chapter::KingSlain => {
            let left = round.king().map_or(0.0, |king| king.health.fraction());
            let place = Place::TOP.offset(0.0, 40.0);
            panels::meter(hud, place, Vec2::new(280.0, 12.0), left, FIRE, "The Cinder King");
            if round.chapter == Chapter::Showdown {
                panels::announce(hud, "The Cinder King wakes", FIRE, age_s);
            }
        }
    }
    purse(hud, round);
    map(hud, round, plan, view);
    // With a desk and a pad in the party, the hints take turns.
    let device = inputs[(round.time_s / 8.0) as usize % inputs.len()].device();
    let device = if device.is_none() { inputs[0].device() } else { device };
    panels::hints(hud, device, &HINTS, &[STRIKE, BOLT, NOVA, DASH, DRINK, LENS]);
}

fn over_heads(hud: &mut Hud, round: &Round) {
    let hurt = round.monsters.iter().filter(|it| it.is_awake() && !it.health.is_full());
    for monster in hurt.filter(|it| it.kind != Kind::King) {
        let place = Place::world(above(monster.at(), monster.height_m() + 0.45));
        let size = Vec2::new(20.0 + 36.0 * monster.radius_m() as f32, 5.0);
        hud.bar(place, size, monster.health.fraction(), BLOOD);
    }
    for entry in round.journal.since(0) {
        let age = ((round.time_s - entry.time_s) / NUMBER_S) as f32;
        let (number, size, color) = match entry.what {
            Happening::Hit { points, is_critical: true, .. } => (points, 22.0, FIRE),
            Happening::Hit { points, .. } => (points, 15.0, CREAM),
            Happening::Took(Prize::Gold(coins)) => (coins.into(), 14.0, GOLD),
            _ => continue,
        };
        if (0.0..1.0).contains(&age) {
            let aside = (entry.serial % 5) as f32 * 9.0 - 18.0;
            let place =
                Place::world(entry.at).offset(aside * age.sqrt(), -22.0 - 34.0 * age.sqrt());
            let style = TextStyle::new(size, color.with_alpha((3.0 - 3.0 * age).min(1.0))).bold();
            hud.text(place, style, format_args!("{number:.0}"));
        }
    }
}

fn card(hud: &mut Hud, player: usize, hero: &Hero, time_s: f64) {
    let corner =
        Place::TOP_LEFT.offset(MARGIN - 6.0, MARGIN - 6.0 + (CARD.y + CARD_GAP) * player as f32);
    hud.panel(corner, CARD, 8.0, SHADE);
    hud.icon(corner.offset(6.0, 7.0), Icon::Shield, 28.0, player_color(player));
    hud.bar(corner.offset(40.0, 8.0), Vec2::new(134.0, 13.0), hero.health.fraction(), BLOOD);
    let mana = if hero.can(Deed::Nova, time_s) { FROST } else { FROST.scaled(0.35) };
    hud.bar(
        corner.offset(40.0, 25.0),
        Vec2::new(134.0, 8.0),
        (hero.mana / Hero::MANA) as f32,
        mana,
    );
    if !hero.stands() {
        let lain = ((time_s - hero.deed_at_s) / Hero::REVIVAL_S).min(1.0) as f32;
        return hud.bar(
            corner.offset(40.0, 43.0),
            Vec2::new(134.0, 8.0),
            lain,
            player_color(player),
        );
    }
    for potion in 0..Hero::MOST_POTIONS {
        let color = if potion < hero.potions { BLOOD } else { UNLIT };
        hud.icon(corner.offset(40.0 + 19.0 * potion as f32, 39.0), Icon::Heart, 16.0, color);
    }
    let dash = if hero.can(Deed::Dash, time_s) { GOLD } else { UNLIT };
    hud.icon(corner.offset(156.0, 38.0), Icon::Bolt, 18.0, dash);
}

fn quest(hud: &mut Hud, round: &Round, plan: &Plan, words: &str) {
    hud.text(Place::TOP.offset(0.0, MARGIN - 4.0), SMALL.backed(SHADE), words);
    let objective = round.objective(plan);
    if objective.distance(round.middle()) > FAR_M {
        hud.icon(Place::tracking(above(objective, 1.0)), Icon::Diamond, 20.0, SEAL);
    }
    if let Some((prize, at_s)) = round.news {
        let words = match prize {
            Prize::Rune => "Rune of fury: every blow is stronger",
            Prize::Heart => "Ember heart: more health",
            _ => "A seal is yours",
        };
        panels::announce(hud, words, color_of(prize), round.time_s - at_s);
    }
}

fn purse(hud: &mut Hud, round: &Round) {
    let corner = Place::TOP_RIGHT.offset(6.0 - MARGIN, MARGIN - 6.0);
    hud.panel(corner, Vec2::new(150.0, CARD.y), 8.0, SHADE);
    for seal in 0..VAULTS as u32 {
        let color = if seal < round.seals { SEAL } else { UNLIT };
        hud.icon(corner.offset(22.0 * seal as f32 - 120.0, 7.0), Icon::Diamond, 22.0, color);
    }
    hud.text(
        corner.offset(-10.0, 7.0),
        TextStyle::new(BODY.size, RUNE).bold(),
        format_args!("×{:.2}", round.power()),
    );
    hud.text(
        corner.offset(-10.0, 34.0),
        TextStyle::new(BODY.size, GOLD).bold(),
        format_args!("{} gold", round.gold),
    );
}

fn map(hud: &mut Hud, round: &Round, plan: &Plan, view: &View) {
    const STONE: Color = Color::hex(0x62688C);
    let map = Minimap::new(DVec2::splat(-REACH_M), DVec2::splat(REACH_M), 96.0);
    map.backdrop(hud, Color::hex(0x2A1018));
    for bridge in &plan.bridges {
        map.patch(hud, bridge.floor.center, 2.0 * bridge.floor.half, 0.0, STONE.scaled(0.6));
    }
    for (index, room) in plan.rooms.iter().enumerate() {
        let is_held = round.monsters.iter().any(|it| it.room == index && it.health.is_alive());
        let color = match room.purpose {
            Purpose::Vault if is_held => SEAL.scaled(0.4),
            Purpose::Throne => FIRE.scaled(0.5),
            _ => STONE.scaled(if is_held { 0.5 } else { 1.0 }),
        };
        map.patch(hud, room.floor.center, 2.0 * room.floor.half, 1.5, color);
    }
    map.footprint(hud, view, 0.0);
    for (player, hero) in round.heroes.iter().enumerate() {
        map.dot(hud, hero.at(), 7.0, player_color(player).scaled(1.5));
    }
}
