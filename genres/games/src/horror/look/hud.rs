//! The HUD: hearts, the torch's charge, the keys, a clue, and the buttons that matter just now.

use glam::{DVec3, Vec2};
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::Outcome;

use crate::horror::controls::{ACT, FLARE, RUN, SCHEME, TORCH};
use crate::horror::house::Plan;
use crate::horror::rules::{Errand, Guest, Happening, Plight, Round, Stalker};
use crate::kit::panels::{
    self, AGAIN, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, MARGIN, PITCH, SMALL,
};
use crate::kit::steering::Ground;

const STEER: Hint = Hint::new("Turn and walk", "WASD", "Left stick");
const POINT: Hint = Hint::new("Point", "Mouse", "Right stick");
const BAR: Vec2 = Vec2::new(66.0, 5.0);
/// A room's name shows for this long.
const TITLE_S: f64 = 3.0;
/// Every control is listed for this long. After that the picture is left to itself, but for the essentials.
const LESSON_S: f64 = 20.0;

pub(crate) fn write(
    hud: &mut Hud,
    plan: &Plan,
    round: &Round,
    (player, device, tank): (usize, Device, bool),
) {
    let guest = &round.guests[player];
    let age_s = round.time_s - guest.plight_at_s;
    match (round.outcome, guest.plight) {
        (Outcome::Won, _) => return panels::verdict(hud, "You got out", GOLD, AGAIN, device),
        (Outcome::Lost, _) => return panels::verdict(hud, "She keeps you", BLOOD, AGAIN, device),
        (_, Plight::Transfixed) => return,
        (_, Plight::Seized) => {
            let red =
                Color::hex(0x700000).with_alpha(0.6 * (age_s / Stalker::SEIZING_S).powi(3) as f32);
            return hud.panel(Place::CENTER, 8.0 * Hud::MIN_SIZE, 0.0, red);
        }
        (_, Plight::Down) => advise(hud, "A friend can help you up"),
        (_, Plight::Escaped) => advise(hud, "You are out. Wait for the others"),
        (_, Plight::Free) => {
            errand(hud, plan, round, player, device);
            warn(hud, round, player, device);
        }
    }
    vitals(hud, guest, player);
    quest(hud, plan, round);

    let (room, entered_s) = guest.room;
    let opacity = (TITLE_S - (round.time_s - entered_s)).clamp(0.0, 0.8) as f32;
    let style = TextStyle::new(BODY.size, CREAM.with_alpha(opacity));
    hud.text(Place::TOP.offset(0.0, MARGIN), style, &plan.rooms[room].title);

    let sticks: &[Hint] = if tank { &[STEER] } else { &[Hint::MOVE, POINT] };
    match round.time_s < LESSON_S {
        true => panels::hints(hud, device, sticks, &[RUN, ACT, FLARE, TORCH, SCHEME]),
        false => panels::hints(hud, device, &sticks[..1], &[RUN, FLARE, TORCH]),
    }
}

fn vitals(hud: &mut Hud, guest: &Guest, player: usize) {
    let corner = Place::TOP_LEFT.offset(MARGIN, MARGIN);
    panels::pips(
        hud,
        corner,
        Icon::Heart,
        guest.hearts,
        Guest::HEARTS,
        panels::player_color(player),
    );
    let color = if guest.is_lit { GOLD } else { CREAM.scaled(0.4) };
    hud.icon(corner.offset(0.0, PITCH + 4.0), Icon::Bolt, 15.0, color);
    hud.bar(corner.offset(19.0, PITCH + 9.0), BAR, guest.charge as f32, color);
    if guest.breath < 1.0 {
        hud.icon(corner.offset(0.0, PITCH + 22.0), Icon::Arrow, 13.0, CREAM);
        hud.bar(corner.offset(19.0, PITCH + 26.0), BAR, guest.breath as f32, CREAM);
    }
}

/// The keys, and what to do about the next of them.
fn quest(hud: &mut Hud, plan: &Plan, round: &Round) {
    for (from_right, (key, place)) in plan.keys.iter().zip(&round.keys).rev().enumerate() {
        let at = Place::TOP_RIGHT.offset(-MARGIN - PITCH * from_right as f32, MARGIN);
        hud.ring(at, 10.0, 1.0, 1.0, CREAM.with_alpha(0.3));
        hud.icon(at, Icon::Diamond, 21.0, place.map_or(Color::hex(key.color), |_| EMPTY));
    }
    let steps = plan.keys.iter().enumerate().filter_map(|(index, key)| {
        // A key's last door is the one that leads on. Any other is a short cut.
        let door = plan.doors.iter().rposition(|door| plan.key_of(door) == Some(index))?;
        let is_found = round.keys[index].is_none();
        round.opened_at_s[door].is_none().then_some(if is_found { &key.lock } else { &key.clue })
    });
    let words = steps.map(String::as_str).next().unwrap_or("Run");
    hud.text(Place::TOP_RIGHT.offset(-MARGIN, MARGIN + PITCH + 4.0), SMALL, words);

    for entry in round.journal.since(0) {
        if let Happening::Took { key } = entry.what {
            let (key, age_s) = (&plan.keys[key], round.time_s - entry.time_s);
            panels::announce(
                hud,
                format_args!("The {} key", key.name),
                Color::hex(key.color),
                age_s,
            );
        }
    }
}

fn errand(hud: &mut Hud, plan: &Plan, round: &Round, player: usize, device: Device) {
    let Some((errand, at)) = round.errands[player] else { return };
    let place = Place::tracking(DVec3::from_flat(at).with_y(2.1));
    match errand {
        Errand::Take(_) => panels::prompt(hud, place, ACT, "Take", device),
        Errand::Unlock(_) => panels::prompt(hud, place, ACT, "Unlock", device),
        Errand::Help(_) => panels::prompt(hud, place, ACT, "Help up", device),
        Errand::Rattle(key) => {
            let words = format_args!("Locked. It takes the {} key", plan.keys[key].name);
            hud.text(place, SMALL.backed(EMPTY), words);
        }
    }
}

/// Teaches the torch at the moments when it matters.
fn warn(hud: &mut Hud, round: &Round, player: usize, device: Device) {
    let guest = &round.guests[player];
    let is_spent = guest.charge * Guest::FLARE_S < round.stalker.bears_s(round.keys_taken);
    let has_learnt = round.journal.since(0).any(|entry| entry.what == Happening::Banished);
    if is_spent && guest.is_lit && !guest.is_flaring {
        panels::prompt(hud, advice(), TORCH, "Put the torch out to wind it", device);
    } else if round.stalker.is_abroad() && round.dread[player] > 0.0 && !has_learnt && !is_spent {
        panels::prompt(hud, advice(), FLARE, "Hold the light on her", device);
    }
}

fn advise(hud: &mut Hud, words: &str) {
    hud.text(advice(), BODY.backed(EMPTY), words);
}

fn advice() -> Place {
    Place::BOTTOM.offset(0.0, -56.0)
}
