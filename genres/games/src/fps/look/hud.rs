//! The HUD round the edges: health, rounds, the score, and the buttons.

use std::fmt;

use glam::{DVec3, Vec2};
use sightline_camera::View;
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::Outcome;

use crate::fps::controls::{AIM, CROUCH, FIRE, Hands, JUMP, RELOAD, SPRINT, SWAP};
use crate::fps::rules::{Bookmark, Happening, KILLS_TO_WIN, Kind, Round, Soldier, WAVES, Waves};
use crate::kit::panels::{
    self, AGAIN, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, MARGIN, PITCH, SMALL,
};
use crate::kit::rounds::Phase;

const TEAL: Color = Color::hex(0x4FE8D8);
const MAGENTA: Color = Color::hex(0xFF4FA0);
/// The whole list of buttons shows for this long, and after that only those for the weapons.
const LESSON_S: f64 = 12.0;
/// The last machines of a wave are pointed out, so that nobody has to search for them.
const STRAGGLERS: usize = 2;
/// How long a kill stays in the list.
const FEED_S: f64 = 3.5;

pub(crate) fn write(hud: &mut Hud, round: &Round, player: usize, device: Device) {
    let soldier = &round.soldiers[player];
    let color = if soldier.health.fraction() < 0.35 { BLOOD } else { TEAL };
    let corner = Place::TOP_LEFT.offset(MARGIN, MARGIN);
    hud.icon(corner, Icon::Shield, 24.0, panels::player_color(player));
    hud.bar(
        corner.offset(PITCH + 6.0, 6.0),
        Vec2::new(170.0, 12.0),
        soldier.health.fraction(),
        color,
    );
    match round.waves {
        Some(waves) => siege(hud, round, &waves),
        None => deathmatch(hud, round),
    }
    match (round.outcome(player), round.waves.is_some()) {
        (Outcome::Running, _) => guide(hud, round, soldier, device),
        (Outcome::Won, true) => panels::verdict(hud, "The court is held", GOLD, AGAIN, device),
        (Outcome::Lost, true) => panels::verdict(hud, "Overrun", BLOOD, AGAIN, device),
        (Outcome::Won, false) => panels::verdict(hud, "You win", GOLD, AGAIN, device),
        (Outcome::Lost, false) => panels::verdict(hud, "You lose", BLOOD, AGAIN, device),
    }
}

/// What the player has just changed.
pub(crate) fn settings(hud: &mut Hud, hands: &Hands, view: &View) {
    if hands.notice_s > 0.0 {
        let (hfov_deg, assist) =
            (view.lens.hfov_deg(view.aspect), if hands.is_unassisted { "off" } else { "on" });
        let words = format_args!("View {hfov_deg:.0}° wide    Stick aim assist {assist}");
        hud.text(Place::CENTER.offset(0.0, 150.0), BODY.backed(EMPTY), words);
    }
}

fn guide(hud: &mut Hud, round: &Round, soldier: &Soldier, device: Device) {
    if round.rounds.phase() == Phase::Countdown {
        let goal = fmt::from_fn(|f| match round.waves {
            Some(_) => write!(f, "Hold the court for {} waves", WAVES.len()),
            None => write!(f, "First to {KILLS_TO_WIN} kills"),
        });
        panels::announce(hud, goal, CREAM, round.time_s - 1.2);
    }
    if !soldier.is_alive() {
        let returns = round.waves.is_none() || round.lives > 0;
        if let Some(left_s) = soldier.respawn.left_s().filter(|_| returns) {
            hud.text(
                Place::BOTTOM.offset(0.0, -60.0),
                BODY.backed(EMPTY),
                format_args!("Back in {:.0}", left_s.ceil()),
            );
        }
        return;
    }
    let (arms, corner) = (&soldier.arms, Place::BOTTOM_LEFT.offset(MARGIN, -MARGIN - 46.0));
    let color = if arms.rounds() * 4 <= arms.weapon().magazine { GOLD } else { CREAM };
    hud.text(corner.offset(0.0, -44.0), SMALL.bold(), arms.weapon().name);
    hud.text(corner.offset(0.0, -8.0), TextStyle::new(32.0, color).bold(), arms.rounds());
    hud.bar(
        corner,
        Vec2::new(90.0, 6.0),
        arms.rounds() as f32 / arms.weapon().magazine as f32,
        color,
    );
    if round.time_s < LESSON_S {
        panels::hints(hud, device, &[Hint::MOVE], &[FIRE, AIM, SWAP, RELOAD, JUMP, SPRINT, CROUCH]);
    } else if arms.sighted().is_none() {
        panels::hints(hud, device, &[], &[AIM, SWAP, RELOAD]);
    }
}

fn siege(hud: &mut Hud, round: &Round, waves: &Waves) {
    let lives = Place::TOP_LEFT.offset(MARGIN + PITCH + 6.0, MARGIN + PITCH);
    hud.icon(lives, Icon::Heart, 16.0, BLOOD);
    hud.text(lives.offset(20.0, 0.0), SMALL.bold(), format_args!("×{}", round.lives));

    let (number, corner) = (waves.index + 1, Place::TOP_RIGHT.offset(-MARGIN, MARGIN));
    let left = round.fighting().count() + waves.waiting(round.wave_copies());
    hud.text(corner, BODY.bold(), format_args!("Wave {number} of {}", WAVES.len()));
    for machine in 0..left {
        hud.icon(corner.offset(-12.0 * machine as f32, PITCH + 2.0), Icon::Diamond, 14.0, MAGENTA);
    }
    if waves.index > 0 {
        panels::announce(hud, format_args!("Wave {number}"), GOLD, round.time_s - waves.begun_at_s);
    }
    for foe in round.fighting() {
        let over = foe.target().point(1.0) + DVec3::Y * 0.35;
        if foe.kind != Kind::Juggernaut && foe.health.since_hurt_s(round.time_s) < 1.5 {
            hud.bar(Place::world(over), Vec2::new(36.0, 5.0), foe.health.fraction(), MAGENTA);
        } else if left <= STRAGGLERS {
            hud.icon(Place::tracking(over), Icon::Diamond, 12.0, MAGENTA);
        }
    }
    for (row, boss) in round.fighting().filter(|foe| foe.kind == Kind::Juggernaut).enumerate() {
        let place = Place::TOP.offset(0.0, MARGIN + 20.0 + 36.0 * row as f32);
        panels::meter(
            hud,
            place,
            Vec2::new(220.0, 10.0),
            boss.health.fraction(),
            MAGENTA,
            "Juggernaut",
        );
    }
}

fn deathmatch(hud: &mut Hud, round: &Round) {
    let corner = Place::TOP_RIGHT.offset(-MARGIN, MARGIN);
    for (from_right, (player, soldier)) in round.soldiers.iter().enumerate().rev().enumerate() {
        let style = TextStyle::new(20.0, CREAM)
            .bold()
            .backed(panels::player_color(player).with_alpha(0.85));
        hud.text(corner.offset(-46.0 * from_right as f32, 0.0), style, soldier.kills);
    }
    let left_s = round.rounds.left_s().unwrap_or(0.0);
    let clock = fmt::from_fn(|f| {
        if left_s > 0.0 {
            write!(f, "{}", panels::clock(left_s.ceil()))
        } else {
            f.write_str("Sudden death")
        }
    });
    hud.text(Place::TOP.offset(0.0, MARGIN), BODY.bold(), clock);

    let recent =
        round.news(&mut Bookmark::default()).filter(|entry| round.time_s - entry.time_s < FEED_S);
    let kills = recent.filter_map(|entry| match entry.what {
        Happening::Downed { player, by } => Some((by.unwrap_or(player), player)),
        _ => None,
    });
    for (row, (killer, victim)) in kills.enumerate() {
        let place = corner.offset(0.0, 42.0 + PITCH * row as f32);
        hud.icon(place.offset(-40.0, 0.0), Icon::Shield, 18.0, panels::player_color(killer));
        hud.icon(place.offset(-20.0, 0.0), Icon::Bolt, 18.0, CREAM);
        hud.icon(place, Icon::Shield, 18.0, panels::player_color(victim));
    }
}
