//! The HUD: hearts, relics, the current objective and button hints.

use glam::{DVec3, Vec2};
use sightline_engine::input::{Action, Device};
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::Outcome;

use crate::adventure::controls::{AIM, ATTACK, JUMP, LOCK_ON, SPRINT, SWAP_SHOULDER, TALK};
use crate::adventure::rules::{Conversation, Enemy, Hero, RelicState, Round, Speaker};
use crate::kit::panels::{
    self, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, ICON_SPACING, MARGIN, SHADE, SMALL,
};

const RUNE: Color = Color::hex(0x5FDFFF);

/// Writes the HUD of `player`, or of both players where they share the view.
pub(crate) fn write(hud: &mut Hud, round: &Round, player: Option<usize>, device: Device) {
    if round.is_opening() {
        return panels::prompt(
            hud,
            Place::BOTTOM_RIGHT.offset(-MARGIN, -MARGIN),
            JUMP,
            "Skip",
            device,
        );
    }
    if let Some(talk) = round.talk.filter(|talk| Some(talk.player) == player) {
        return dialogue(hud, &talk, device);
    }
    let is_shown = |other: &usize| player.is_none_or(|player| player == *other);
    for (row, shown) in (0..round.heroes.len()).filter(is_shown).enumerate() {
        if !round.enemies.is_empty() {
            hearts(hud, round, shown, row);
        }
        if let Some(index) = round.heroes[shown].lock.filter(|_| !round.heroes[shown].aiming) {
            let marker = Place::world(round.enemies[index].target().point(0.65));
            hud.ring(marker, 11.0, 2.0, 1.0, CREAM);
            hud.icon(marker, Icon::Diamond, 9.0, GOLD);
        }
        if let Some(warden) = round.warden.filter(|_| round.can_talk(shown)) {
            panels::prompt(
                hud,
                Place::world(warden.feet + DVec3::Y * 2.4),
                TALK,
                TALK.name(),
                device,
            );
        }
    }
    let player = player.unwrap_or(0);
    relics(hud, round);
    match round.outcome {
        Outcome::Running => {
            objective(hud, round, player);
            health_bars(hud, round, player);
            panels::hints(
                hud,
                round.time_s,
                device,
                &[Hint::MOVE],
                relevant_actions(round, player),
            );
        }
        Outcome::Won => panels::result_banner(hud, "The relics are yours", GOLD, TALK, device),
        Outcome::Lost => panels::result_banner(hud, "The keep holds", BLOOD, TALK, device),
    }
    if round.heroes[player].aiming {
        // A dark outline keeps the crosshair visible against bright clouds.
        hud.ring(Place::CENTER, 11.0, 5.0, 1.0, EMPTY);
        hud.ring(Place::CENTER, 11.0, 2.0, 1.0, CREAM);
        hud.icon(Place::CENTER, Icon::Crosshair, 40.0, CREAM);
    }
}

fn hearts(hud: &mut Hud, round: &Round, player: usize, row: usize) {
    let start = Place::TOP_LEFT
        .offset(MARGIN + 10.0, MARGIN + 10.0 + row as f32 * (ICON_SPACING + 4.0))
        .pivot(0.5, 0.5);
    hud.icon(start, Icon::Shield, 24.0, panels::player_color(player));
    let first = start.offset(ICON_SPACING * 1.25, 0.0);
    let hearts = round.heroes[player].hearts;
    panels::pips(hud, first, Icon::Heart, hearts.current() as u32, Hero::HEARTS, BLOOD);
    let after = start.offset(ICON_SPACING * (Hero::HEARTS as f32 + 1.0), 0.0).pivot(0.0, 0.5);
    hud.text(after, SMALL.bold(), format_args!("×{}", round.lives + 1));
}

fn relics(hud: &mut Hud, round: &Round) {
    for (from_right, relic) in (0..round.relics.len()).rev().enumerate() {
        let place =
            Place::TOP_RIGHT.offset(-MARGIN - ICON_SPACING * from_right as f32, MARGIN - 2.0);
        hud.icon(
            place,
            Icon::Diamond,
            24.0,
            if relic < round.collected_relics() { GOLD } else { EMPTY },
        );
    }
}

/// The current objective, as text and as a marker in the world.
fn objective(hud: &mut Hud, round: &Round, player: usize) {
    let hero = &round.heroes[player];
    let remaining = round.relics.iter().filter(|relic| relic.state != RelicState::Collected);
    let distance_cost =
        |at: DVec3, state| (state == RelicState::InColossus, at.distance(hero.feet()) as u32);
    let next = remaining
        .map(|relic| (relic.position(round.time_s), relic.state))
        .min_by_key(|&(at, state)| distance_cost(at, state));
    let (label, marker) = match (round.warden.filter(|_| round.gate_is_shut), next) {
        (Some(warden), _) => ("Speak to the warden", warden.feet + DVec3::Y * 2.5),
        (None, Some((at, RelicState::Sealed))) => {
            ("Break the seal with an arrow", at + DVec3::Y * 1.3)
        }
        (None, Some((at, RelicState::InColossus))) => {
            ("Take the heart of the colossus", at + DVec3::Y * 6.0)
        }
        (None, Some((at, _))) => ("Gather the sun relics", at + DVec3::Y * 0.9),
        (None, None) => return,
    };
    hud.text(
        Place::TOP_RIGHT.offset(-MARGIN, MARGIN + ICON_SPACING + 4.0),
        SMALL.backed(EMPTY),
        label,
    );
    let is_busy = hero.lock.is_some()
        || hero.aiming
        || round.can_talk(player)
        || round.active_boss(player).is_some();
    if !is_busy {
        hud.turned_icon(Place::tracking(marker), Icon::Arrow, 14.0, 180.0, GOLD);
    }
}

fn health_bars(hud: &mut Hud, round: &Round, player: usize) {
    /// A sentinel's health bar is shown within this distance.
    const NEAR_M: f64 = 10.0;
    let left = |enemy: &Enemy| enemy.health.fraction();
    let is_near = |enemy: &&Enemy| enemy.feet().distance(round.heroes[player].feet()) < NEAR_M;
    for enemy in
        round.enemies.iter().filter(|enemy| enemy.is_awake() && !enemy.kind.is_boss).filter(is_near)
    {
        hud.bar(Place::world(enemy.target().point(1.22)), Vec2::new(52.0, 6.0), left(enemy), BLOOD);
    }
    if let Some(boss) = round.active_boss(player) {
        let place = Place::BOTTOM.offset(0.0, -MARGIN - 30.0);
        panels::meter(hud, place, Vec2::new(300.0, 10.0), left(boss), RUNE, "The Colossus");
    }
}

/// The actions to show as hints in the current situation. The pause screen lists all of them.
fn relevant_actions(round: &Round, player: usize) -> &'static [Action] {
    let hero = &round.heroes[player];
    let is_near = |enemy: &Enemy| enemy.is_awake() && enemy.is_in_range(hero.feet());
    if round.is_aboard(player) {
        &[JUMP]
    } else if hero.aiming {
        &[ATTACK, SWAP_SHOULDER]
    } else if hero.lock.is_some() || round.enemies.iter().any(is_near) {
        &[ATTACK, LOCK_ON, AIM, JUMP]
    } else {
        &[JUMP, SPRINT, AIM]
    }
}

fn dialogue(hud: &mut Hud, talk: &Conversation, device: Device) {
    const PANEL: Vec2 = Vec2::new(620.0, 74.0);
    let (name, color) = match talk.speaker() {
        Speaker::Hero => ("You", CREAM),
        Speaker::Warden => ("The Warden", GOLD),
    };
    let bottom = Place::BOTTOM.offset(0.0, -MARGIN);
    let corner = bottom.offset(MARGIN - PANEL.x / 2.0, 12.0 - PANEL.y).pivot(0.0, 0.0);
    hud.panel(bottom, PANEL, 10.0, SHADE);
    hud.text(corner, TextStyle::new(15.0, color).bold(), name);
    hud.text(corner.offset(0.0, ICON_SPACING), BODY, talk.text());
    let next = corner.offset(PANEL.x - 2.0 * MARGIN, 0.0).pivot(1.0, 0.0);
    hud.text(next, SMALL, format_args!("[{}] Next", TALK.label(device)));
}
