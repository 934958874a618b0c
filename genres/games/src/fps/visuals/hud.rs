//! The HUD at the screen's edges: health, ammo, score and button hints.

use std::fmt;

use glam::{DVec3, Vec2};
use sightline_camera::View;
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::Outcome;

use crate::fps::controls::{AIM, CROUCH, Controller, FIRE, JUMP, RELOAD, SPRINT, SWAP};
use crate::fps::rules::{EnemyKind, GameEvent, KILLS_TO_WIN, Round, Soldier, WAVES, Waves};
use crate::kit::panels::{
    self, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, ICON_SPACING, MARGIN, PLAY_AGAIN, SMALL,
};
use crate::kit::rounds::Phase;

const TEAL: Color = Color::hex(0x4FE8D8);
const MAGENTA: Color = Color::hex(0xFF4FA0);
/// When this many enemies or fewer remain in a wave, they get on-screen markers.
const MARKED_ENEMIES: usize = 2;
/// How long a kill stays in the kill feed.
const KILL_FEED_S: f64 = 3.5;

pub(crate) fn write(hud: &mut Hud, round: &Round, player: usize, device: Device) {
    let soldier = &round.soldiers[player];
    let color = if soldier.health.fraction() < 0.35 { BLOOD } else { TEAL };
    let corner = Place::TOP_LEFT.offset(MARGIN, MARGIN);
    hud.icon(corner, Icon::Shield, 24.0, panels::player_color(player));
    hud.bar(
        corner.offset(ICON_SPACING + 6.0, 6.0),
        Vec2::new(170.0, 12.0),
        soldier.health.fraction(),
        color,
    );
    match round.waves {
        Some(waves) => wave_status(hud, round, &waves),
        None => deathmatch(hud, round),
    }
    match (round.outcome(player), round.waves.is_some()) {
        (Outcome::Running, _) => player_status(hud, round, soldier, device),
        (Outcome::Won, true) => {
            panels::result_banner(hud, "The court is held", GOLD, PLAY_AGAIN, device)
        }
        (Outcome::Lost, true) => panels::result_banner(hud, "Overrun", BLOOD, PLAY_AGAIN, device),
        (Outcome::Won, false) => panels::result_banner(hud, "You win", GOLD, PLAY_AGAIN, device),
        (Outcome::Lost, false) => panels::result_banner(hud, "You lose", BLOOD, PLAY_AGAIN, device),
    }
}

/// Shows the FOV and aim assist settings just after the player changes them.
pub(crate) fn settings(hud: &mut Hud, controller: &Controller, view: &View) {
    if controller.notice_s > 0.0 {
        let hfov_deg = view.lens.hfov_deg(view.aspect);
        let assist = if controller.aim_assist_off { "off" } else { "on" };
        let message = format_args!("View {hfov_deg:.0}° wide    Stick aim assist {assist}");
        hud.text(Place::CENTER.offset(0.0, 150.0), BODY.backed(EMPTY), message);
    }
}

fn player_status(hud: &mut Hud, round: &Round, soldier: &Soldier, device: Device) {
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
    let weapons = &soldier.weapons;
    let corner = Place::BOTTOM_LEFT.offset(MARGIN, -MARGIN - 46.0);
    let color = if weapons.ammo() * 4 <= weapons.weapon().magazine { GOLD } else { CREAM };
    hud.text(corner.offset(0.0, -44.0), SMALL.bold(), weapons.weapon().name);
    hud.text(corner.offset(0.0, -8.0), TextStyle::new(32.0, color).bold(), weapons.ammo());
    hud.bar(
        corner,
        Vec2::new(90.0, 6.0),
        weapons.ammo() as f32 / weapons.weapon().magazine as f32,
        color,
    );
    panels::hints(
        hud,
        round.time_s,
        device,
        &[Hint::MOVE],
        &[FIRE, AIM, SWAP, RELOAD, JUMP, SPRINT, CROUCH],
    );
}

fn wave_status(hud: &mut Hud, round: &Round, waves: &Waves) {
    let lives = Place::TOP_LEFT.offset(MARGIN + ICON_SPACING + 6.0, MARGIN + ICON_SPACING);
    hud.icon(lives, Icon::Heart, 16.0, BLOOD);
    hud.text(lives.offset(20.0, 0.0), SMALL.bold(), format_args!("×{}", round.lives));

    let number = waves.index + 1;
    let corner = Place::TOP_RIGHT.offset(-MARGIN, MARGIN);
    let left = round.living_enemies().count() + waves.remaining(round.wave_copies());
    hud.text(corner, BODY.bold(), format_args!("Wave {number} of {}", WAVES.len()));
    for index in 0..left {
        hud.icon(
            corner.offset(-12.0 * index as f32, ICON_SPACING + 2.0),
            Icon::Diamond,
            14.0,
            MAGENTA,
        );
    }
    if waves.index > 0 {
        panels::announce(
            hud,
            format_args!("Wave {number}"),
            GOLD,
            round.time_s - waves.started_at_s,
        );
    }
    for enemy in round.living_enemies() {
        let above = enemy.target().point(1.0) + DVec3::Y * 0.35;
        if enemy.kind != EnemyKind::Juggernaut && enemy.health.since_hurt_s(round.time_s) < 1.5 {
            hud.bar(Place::world(above), Vec2::new(36.0, 5.0), enemy.health.fraction(), MAGENTA);
        } else if left <= MARKED_ENEMIES {
            hud.icon(Place::tracking(above), Icon::Diamond, 12.0, MAGENTA);
        }
    }
    for (row, boss) in
        round.living_enemies().filter(|enemy| enemy.kind == EnemyKind::Juggernaut).enumerate()
    {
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

    let recent = round.recent_events().filter(|event| round.time_s - event.time_s < KILL_FEED_S);
    let kills = recent.filter_map(|event| match event.kind {
        GameEvent::SoldierDied { player, by } => Some((by.unwrap_or(player), player)),
        _ => None,
    });
    for (row, (killer, victim)) in kills.enumerate() {
        let place = corner.offset(0.0, 42.0 + ICON_SPACING * row as f32);
        hud.icon(place.offset(-40.0, 0.0), Icon::Shield, 18.0, panels::player_color(killer));
        hud.icon(place.offset(-20.0, 0.0), Icon::Bolt, 18.0, CREAM);
        hud.icon(place, Icon::Shield, 18.0, panels::player_color(victim));
    }
}
