//! The HUD: a panel for each fighter, the clock, round announcements and button hints.

use glam::{DVec3, Vec2};
use sightline_engine::input::{Device, PlayerInput};
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::MAX_PLAYERS;

use crate::fighting::controls::{ACTIONS, SUPER};
use crate::fighting::rules::{CharacterState, Fight, GameEvent, Highlight};
use crate::kit::panels::{
    self, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, PLAY_AGAIN, SHADE, SMALL, TITLE, player_color,
};
use crate::kit::rounds::Phase;

const NAMES: [&str; MAX_PLAYERS] = ["EMBER", "JADE", "TIDE", "DUSK"];
const WALK: Hint = Hint::new("Walk", "A D", "Left, right");
const SIDESTEP: Hint = Hint::new("Sidestep", "W S", "Up, down");
const GUARD_BLUE: Color = Color::hex(0x7CD0FF);

/// The health bar's size, its distance from the centre, and the spacing between rows.
const BAR: Vec2 = Vec2::new(312.0, 18.0);
const FROM_MIDDLE: f32 = 36.0;
const ROW: f32 = 58.0;
/// Lost health stays visible for this long after the last hit.
const DRAIN_DELAY_S: f64 = 0.55;
/// It then drains over this time.
const DRAIN_S: f64 = 0.35;
/// How long a combo message is shown.
const MESSAGE_S: f64 = 1.0;

/// How far down the screen the fighters' panels reach, in points.
pub(crate) fn height(fighters: usize) -> f32 {
    ROW * fighters.div_ceil(2) as f32 + 4.0
}

pub(crate) fn write(hud: &mut Hud, fight: &Fight, inputs: &[PlayerInput], is_watched: bool) {
    let device = inputs[0].device();
    let highlight = fight.highlight().map(|(highlight, _)| highlight);
    announcements(hud, fight, inputs.len(), device);
    if !matches!(highlight, None | Some(Highlight::Intro)) {
        return;
    }
    for index in 0..fight.fighters.len() {
        let held = inputs.get(index).map(PlayerInput::device);
        panel(hud, fight, index, held.filter(|_| !is_watched));
    }
    let left_s = fight.rounds.left_s().unwrap_or_default().ceil();
    let clock = Place::TOP.offset(0.0, 34.0).pivot(0.5, 0.5);
    hud.panel(clock, Vec2::new(56.0, 46.0), 10.0, SHADE);
    let style = TextStyle::new(TITLE.size, if left_s <= 10.0 { BLOOD } else { CREAM }).bold();
    hud.text(clock, style, left_s);
    let sticks: &[Hint] = if fight.is_duel() { &[WALK, SIDESTEP] } else { &[Hint::MOVE] };
    panels::party_hints(hud, fight.time_s, inputs, sticks, ACTIONS);
}

/// One fighter's health, meter, guard and wins. Even indices are on the left, and odd ones are
/// mirrored.
fn panel(hud: &mut Hud, fight: &Fight, index: usize, device: Option<Device>) {
    let fighter = &fight.fighters[index];
    let color = player_color(index);
    let (out, pivot) = if index.is_multiple_of(2) { (-1.0, 1.0) } else { (1.0, 0.0) };
    let inner =
        Place::TOP.offset(out * FROM_MIDDLE, 22.0 + ROW * (index / 2) as f32).pivot(pivot, 0.5);
    let gauge = |hud: &mut Hud, place: Place, size: Vec2, fills: &[(f32, Color)]| {
        hud.panel(place.offset(-2.0 * out, 0.0), size + 4.0, 5.0, SHADE);
        for &(fraction, color) in fills.iter().filter(|(fraction, _)| *fraction > 0.0) {
            hud.panel(place, size * Vec2::new(fraction, 1.0), 3.0, color);
        }
    };
    let left = fighter.health.fraction();
    let drained = (fighter.health.since_hurt_s(fight.time_s) - DRAIN_DELAY_S) / DRAIN_S;
    let lingering =
        left + (fighter.health_before_combo - left) * (1.0 - drained).clamp(0.0, 1.0) as f32;
    gauge(hud, inner, BAR, &[(lingering, BLOOD), (left, GOLD)]);

    let below = inner.offset(0.0, 25.0);
    for win in 0..fight.rounds.wins_needed() {
        let lit = if win < fight.rounds.wins(index) { GOLD } else { EMPTY };
        hud.icon(below.offset(out * 19.0 * win as f32, 0.0), Icon::Star, 18.0, lit);
    }
    let meter = below.offset(out * 46.0, 0.0);
    let is_full = fighter.meter >= 1.0;
    let pulse = if is_full { 0.3 + 0.3 * (9.0 * fight.time_s).sin() as f32 } else { 0.0 };
    gauge(hud, meter, Vec2::new(110.0, 9.0), &[(fighter.meter as f32, color.lerp(CREAM, pulse))]);
    let note = meter.offset(out * 117.0, 0.0);
    match device {
        Some(device) if device.is_none() => hud.text(note, SMALL.backed(SHADE), "No pad"),
        Some(device) if is_full => {
            hud.text(note, SMALL.bold(), format_args!("[{}] Super", SUPER.label(device)));
        }
        _ if is_full => hud.text(note, SMALL.bold(), "Super"),
        _ => {}
    }
    let name = below.offset(out * (BAR.x - 6.0), 2.0).pivot(1.0 - pivot, 0.5);
    hud.text(name, SMALL.bold().backed(color), NAMES[index]);

    let overhead = Place::world(fighter.feet + DVec3::Y * 2.15);
    if matches!(fighter.state, CharacterState::Blocking | CharacterState::BlockStun(_)) {
        hud.bar(overhead, Vec2::new(48.0, 6.0), fighter.guard as f32, GUARD_BLUE);
    } else if !fight.is_duel() && fighter.health.is_alive() {
        hud.turned_icon(overhead, Icon::Arrow, 14.0, 180.0, color);
    }
    combo_messages(
        hud,
        fight,
        index,
        inner.offset(out * BAR.x, 2.0 * ROW + 10.0).pivot(1.0 - pivot, 0.5),
    );
}

/// The hit count, cross-up and guard break messages for fighter `index`.
fn combo_messages(hud: &mut Hud, fight: &Fight, index: usize, place: Place) {
    let mut message = None;
    let mut hits = 0;
    for event in fight.journal.iter().filter(|event| fight.time_s - event.time_s < MESSAGE_S) {
        match event.kind {
            GameEvent::Hit { attacker, victim, .. } if attacker == index => {
                hits = fight.fighters[victim].combo_hits
            }
            GameEvent::CrossedUp { attacker } if attacker == index => message = Some("Cross-up"),
            GameEvent::Blocked { attacker, broke: true, .. } if attacker == index => {
                message = Some("Guard break")
            }
            _ => {}
        }
    }
    if hits > 1 {
        hud.text(place, TextStyle::new(28.0, GOLD).bold(), format_args!("{hits} hits"));
    }
    if let Some(message) = message {
        hud.text(place.offset(0.0, 26.0), BODY.bold(), message);
    }
}

/// The round announcements, such as "FIGHT!" and "K.O.".
fn announcements(hud: &mut Hud, fight: &Fight, players: usize, device: Device) {
    let rounds = &fight.rounds;
    let age_s = fight.rounds.phase_s();
    let high = Place::CENTER.offset(0.0, -120.0);
    let low = Place::CENTER.offset(0.0, 150.0);
    let shout =
        |color| TextStyle::new(64.0 + 50.0 * (1.0 - 8.0 * age_s as f32).max(0.0), color).bold();
    match (rounds.phase(), fight.highlight().map(|(highlight, _)| highlight)) {
        (Phase::Countdown, _) => {
            hud.text(high, shout(CREAM), format_args!("ROUND {}", rounds.number()));
        }
        (Phase::Play, None) if age_s < 0.6 => hud.text(high, shout(GOLD), "FIGHT!"),
        (Phase::Play, _) => {}
        (Phase::Result(Some(winner)), Some(Highlight::Result)) => {
            let style = TITLE.backed(player_color(winner));
            hud.text(low, style, format_args!("{} takes round {}", NAMES[winner], rounds.number()));
        }
        (Phase::Result(None), _) if age_s > MESSAGE_S => hud.text(low, shout(CREAM), "DRAW"),
        (Phase::Result(_), Some(_)) => hud.text(low, shout(GOLD), "K.O."),
        (Phase::Result(_), None) => hud.text(high, shout(CREAM), "TIME"),
        (Phase::Over(0), _) if players == 1 => {
            panels::result_banner(hud, "You win", GOLD, PLAY_AGAIN, device)
        }
        (Phase::Over(_), _) if players == 1 => {
            panels::result_banner(hud, "You lose", BLOOD, PLAY_AGAIN, device);
        }
        (Phase::Over(winner), _) => {
            panels::result_banner(
                hud,
                format_args!("{} wins", NAMES[winner]),
                GOLD,
                PLAY_AGAIN,
                device,
            );
        }
    }
}
