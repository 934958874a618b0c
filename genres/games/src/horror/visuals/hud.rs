//! The HUD: hearts, torch charge, keys, the objective and button hints.

use glam::{DVec3, Vec2};
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::Outcome;

use crate::horror::controls::{ACT, FLARE, RUN, SCHEME, TORCH};
use crate::horror::house::Plan;
use crate::horror::rules::{CharacterState, GameEvent, Interaction, Round, Stalker, Survivor};
use crate::kit::panels::{
    self, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, ICON_SPACING, MARGIN, PLAY_AGAIN, SMALL,
};
use crate::kit::steering::Ground;

const STEER: Hint = Hint::new("Turn and walk", "WASD", "Left stick");
const POINT: Hint = Hint::new("Point", "Mouse", "Right stick");
const BAR: Vec2 = Vec2::new(66.0, 5.0);
/// How long a room's name is shown.
const TITLE_S: f64 = 3.0;

pub(crate) fn write(
    hud: &mut Hud,
    plan: &Plan,
    round: &Round,
    player: usize,
    device: Device,
    tank: bool,
) {
    let survivor = &round.survivors[player];
    let age_s = round.time_s - survivor.state_since_s;
    match (round.outcome, survivor.state) {
        (Outcome::Won, _) => {
            return panels::result_banner(hud, "You got out", GOLD, PLAY_AGAIN, device);
        }
        (Outcome::Lost, _) => {
            return panels::result_banner(hud, "She keeps you", BLOOD, PLAY_AGAIN, device);
        }
        (_, CharacterState::Frozen) => return,
        (_, CharacterState::Seized) => {
            let red =
                Color::hex(0x700000).with_alpha(0.6 * (age_s / Stalker::SEIZING_S).powi(3) as f32);
            return hud.panel(Place::CENTER, 8.0 * Hud::MIN_SIZE, 0.0, red);
        }
        (_, CharacterState::Down) => show_message(hud, "A friend can help you up"),
        (_, CharacterState::Escaped) => show_message(hud, "You are out. Wait for the others"),
        (_, CharacterState::Free) => {
            interaction_prompt(hud, plan, round, player, device);
            torch_tutorial(hud, round, player, device);
            threat_marker(hud, round, player);
        }
    }
    status_bars(hud, survivor, player);
    objective(hud, plan, round);

    let room = survivor.room;
    let entered_s = survivor.room_since_s;
    let opacity = (TITLE_S - (round.time_s - entered_s)).clamp(0.0, 0.8) as f32;
    let style = TextStyle::new(BODY.size, CREAM.with_alpha(opacity));
    hud.text(Place::TOP.offset(0.0, MARGIN), style, &plan.rooms[room].title);

    let sticks: &[Hint] = if tank { &[STEER] } else { &[Hint::MOVE, POINT] };
    panels::hints(hud, round.time_s, device, sticks, &[RUN, ACT, FLARE, TORCH, SCHEME]);
}

fn status_bars(hud: &mut Hud, survivor: &Survivor, player: usize) {
    let corner = Place::TOP_LEFT.offset(MARGIN, MARGIN);
    panels::pips(
        hud,
        corner,
        Icon::Heart,
        survivor.hearts,
        Survivor::HEARTS,
        panels::player_color(player),
    );
    let color = if survivor.is_lit { GOLD } else { CREAM.scaled(0.4) };
    hud.icon(corner.offset(0.0, ICON_SPACING + 4.0), Icon::Bolt, 15.0, color);
    hud.bar(corner.offset(19.0, ICON_SPACING + 9.0), BAR, survivor.charge as f32, color);
    if survivor.stamina < 1.0 {
        hud.icon(corner.offset(0.0, ICON_SPACING + 22.0), Icon::Arrow, 13.0, CREAM);
        hud.bar(corner.offset(19.0, ICON_SPACING + 26.0), BAR, survivor.stamina as f32, CREAM);
    }
}

/// The keys, and the objective for the next one.
fn objective(hud: &mut Hud, plan: &Plan, round: &Round) {
    for (from_right, (key, place)) in plan.keys.iter().zip(&round.keys).rev().enumerate() {
        let at = Place::TOP_RIGHT.offset(-MARGIN - ICON_SPACING * from_right as f32, MARGIN);
        hud.ring(at, 10.0, 1.0, 1.0, CREAM.with_alpha(0.3));
        hud.icon(at, Icon::Diamond, 21.0, place.map_or(Color::hex(key.color), |_| EMPTY));
    }
    let steps = plan.keys.iter().enumerate().filter_map(|(index, key)| {
        // A key's last door is on the main route. Its other doors are shortcuts.
        let door = plan.doors.iter().rposition(|door| plan.key_of(door) == Some(index))?;
        let is_found = round.keys[index].is_none();
        round.opened_at_s[door].is_none().then_some(if is_found { &key.lock } else { &key.clue })
    });
    let text = steps.map(String::as_str).next().unwrap_or("Run");
    hud.text(Place::TOP_RIGHT.offset(-MARGIN, MARGIN + ICON_SPACING + 4.0), SMALL, text);

    for event in round.journal.iter() {
        if let GameEvent::KeyTaken { key } = event.kind {
            let key = &plan.keys[key];
            let age_s = round.time_s - event.time_s;
            panels::announce(
                hud,
                format_args!("The {} key", key.name),
                Color::hex(key.color),
                age_s,
            );
        }
    }
}

fn interaction_prompt(hud: &mut Hud, plan: &Plan, round: &Round, player: usize, device: Device) {
    let Some((interaction, at)) = round.interactions[player] else { return };
    let place = Place::tracking(DVec3::from_flat(at).with_y(2.1));
    match interaction {
        Interaction::Take(_) => panels::prompt(hud, place, ACT, "Take", device),
        Interaction::Unlock(_) => panels::prompt(hud, place, ACT, "Unlock", device),
        Interaction::Revive(_) => panels::prompt(hud, place, ACT, "Help up", device),
        Interaction::LockedDoor(key) => {
            let text = format_args!("Locked. It takes the {} key", plan.keys[key].name);
            hud.text(place, SMALL.backed(EMPTY), text);
        }
    }
}

/// Marks the stalker while she is near. When she is out of shot, the mark stays at the screen's edge.
fn threat_marker(hud: &mut Hud, round: &Round, player: usize) {
    if round.stalker.is_active() {
        let place = Place::tracking(DVec3::from_flat(round.stalker.position()).with_y(2.6));
        let opacity = (4.0 * round.dread[player]).min(1.0) as f32;
        hud.icon(place, Icon::Diamond, 22.0, CREAM.with_alpha(opacity));
        hud.icon(place, Icon::Diamond, 16.0, BLOOD.with_alpha(opacity));
    }
}

/// Shows hints about the torch when they apply.
fn torch_tutorial(hud: &mut Hud, round: &Round, player: usize, device: Device) {
    let survivor = &round.survivors[player];
    let is_charge_low =
        survivor.charge * Survivor::FLARE_S < round.stalker.flare_needed_s(round.keys_taken);
    let has_repelled = round.journal.iter().any(|event| event.kind == GameEvent::StalkerRepelled);
    if is_charge_low && survivor.is_lit && !survivor.is_flaring {
        panels::prompt(hud, message_place(), TORCH, "Put the torch out to wind it", device);
    } else if round.stalker.is_active()
        && round.dread[player] > 0.0
        && !has_repelled
        && !is_charge_low
    {
        panels::prompt(hud, message_place(), FLARE, "Hold the light on her", device);
    }
}

fn show_message(hud: &mut Hud, text: &str) {
    hud.text(message_place(), BODY.backed(EMPTY), text);
}

fn message_place() -> Place {
    Place::BOTTOM.offset(0.0, -56.0)
}
