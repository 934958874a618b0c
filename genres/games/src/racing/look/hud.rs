//! The HUD: place, laps and times, speed, the map and the results.

use std::fmt::{self, Display};

use glam::{DVec2, Vec2, Vec3Swizzles};
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::Outcome;

use super::LIVERIES;
use super::wake::charge_color;
use crate::kit::minimap::Minimap;
use crate::kit::panels::{
    self, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, MARGIN, SHADE, SMALL, clock,
};
use crate::racing::circuit::Circuit;
use crate::racing::controls::{
    BRAKE, DRIFT, HORIZON, Hands, LOOK_BACK, MIRROR as MIRROR_SWITCH, NEXT_CAR, NEXT_VIEW, RECOVER,
    THROTTLE,
};
use crate::racing::rules::{CARS, Car, Race, START_S, Snapshot, TOP_SPEED};

/// The mirror's corners, in points from the middle of the pane's top edge.
pub(in crate::racing) const MIRROR: (Vec2, Vec2) =
    (Vec2::new(-115.0, 12.0), Vec2::new(115.0, 76.0));
const STEER: Hint = Hint::new("Steer", "A D", "Left stick");
const LARGE: TextStyle = TextStyle::new(54.0, CREAM).bold();
const FIGURES: TextStyle = TextStyle::new(26.0, CREAM).bold();
/// The whole list of controls is shown until this long after the start.
const TEACHING_S: f64 = 2.5;
const DIAL_POINTS: f32 = 46.0;
const ROW_POINTS: f32 = 22.0;

pub(in crate::racing) struct Dashboard {
    map: Minimap,
    outline: Vec<DVec2>,
}

impl Dashboard {
    pub(in crate::racing) fn new(circuit: &Circuit) -> Self {
        let ((min, max), places) = (circuit.bounds(), circuit.every(18.0).chain([0.0]));
        Self {
            map: Minimap::new(min, max, 112.0).on_left(),
            outline: places.map(|along_m| circuit.at(along_m).center.xz()).collect(),
        }
    }

    pub(in crate::racing) fn write(
        &self,
        hud: &mut Hud,
        now: &Snapshot,
        circuit: &Circuit,
        player: usize,
        hands: &Hands,
        device: Device,
    ) {
        let (race, car) = (&now.race, &now.race.cars[hands.car]);
        if race.time_s - hands.changed_s < 2.0 {
            let lock = if hands.horizon_lock { ", horizon locked" } else { "" };
            let words = format_args!("View: {}{lock}", hands.vantage(now).name());
            hud.text(Place::TOP.offset(0.0, MIRROR.1.y + 36.0), SMALL.backed(SHADE), words);
        }
        if hands.is_done(now) {
            return aftermath(hud, now, player, hands, device);
        }
        if hands.has_mirror(now) {
            let frame = MIRROR.1 - MIRROR.0 + 8.0;
            hud.panel(Place::TOP.offset(0.0, MIRROR.0.y - 4.0), frame, 7.0, SHADE.with_alpha(0.95));
        }
        standing(hud, race, player);
        call_out(hud, race, player);
        if car.velocity.as_dvec3().dot(circuit.at(car.along_m).forward()) < -4.0 {
            panels::announce(hud, "Wrong way", BLOOD, 0.0);
            panels::prompt(hud, Place::CENTER.offset(0.0, -80.0), RECOVER, RECOVER.name(), device);
        }
        if race.clock_s() < TEACHING_S {
            panels::hints(
                hud,
                device,
                &[STEER],
                &[THROTTLE, BRAKE, DRIFT, NEXT_VIEW, LOOK_BACK, HORIZON, MIRROR_SWITCH, RECOVER],
            );
        } else {
            panels::hints(hud, device, &[], &[DRIFT, NEXT_VIEW, LOOK_BACK]);
            self.chart(hud, race, player);
            speedometer(hud, car);
        }
    }

    fn chart(&self, hud: &mut Hud, race: &Race, player: usize) {
        for (width_m, color) in [(22.0, SHADE.with_alpha(1.0)), (10.0, CREAM)] {
            self.outline
                .windows(2)
                .for_each(|ends| self.map.stroke(hud, ends[0], ends[1], width_m, color));
        }
        // The player's own comes last, and so on top.
        for car in (1..=CARS).map(|next| (player + next) % CARS) {
            let (at, points) =
                (race.cars[car].position.xz(), if car == player { 12.0 } else { 8.0 });
            self.map.dot(hud, at, points + 3.0, if car == player { CREAM } else { SHADE });
            self.map.dot(hud, at, points, Color::hex(LIVERIES[car].1));
        }
    }
}

fn ordinal(place: usize) -> impl Display {
    let suffix = ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th");
    fmt::from_fn(move |f| write!(f, "{place}{suffix}"))
}

fn standing(hud: &mut Hud, race: &Race, player: usize) {
    let (card, place) = (&race.cards[player], race.place(player));
    let style = if place == 1 { TextStyle::new(LARGE.size, GOLD).bold() } else { LARGE };
    hud.text(Place::TOP_LEFT.offset(MARGIN, 6.0), style, ordinal(place));
    for (car, (_, paint)) in LIVERIES.into_iter().enumerate() {
        let at = Place::TOP_LEFT
            .offset(MARGIN + 15.0 * race.place(car) as f32 - 8.0, 78.0)
            .pivot(0.5, 0.5);
        let points = if car == player { 15.0 } else { 9.0 };
        hud.icon(at, Icon::Dot, points + 3.0, CREAM);
        hud.icon(at, Icon::Dot, points, Color::hex(paint));
    }

    let corner = Place::TOP_RIGHT.offset(-MARGIN, 12.0);
    hud.text(corner, FIGURES, format_args!("Lap {}/{}", card.laps + 1, race.laps));
    hud.text(
        corner.offset(0.0, 32.0),
        BODY.bold(),
        format_args!("{:.2}", clock(race.clock_s() - card.lap_from_s)),
    );
    for (down, name, lap_s) in [(56.0, "Last", card.last_lap_s), (74.0, "Best", card.best_lap_s)] {
        if let Some(lap_s) = lap_s {
            hud.text(
                corner.offset(0.0, down),
                SMALL.bold(),
                format_args!("{name} {:.2}", clock(lap_s)),
            );
        }
    }
}

/// The countdown, each new lap, and the time that is left once the winner is home.
fn call_out(hud: &mut Hud, race: &Race, player: usize) {
    let (card, clock_s) = (&race.cards[player], race.clock_s());
    let age_s = clock_s - card.lap_from_s;
    if let Some(left_s) = race.grace_s() {
        panels::announce(hud, format_args!("{:.0} s to finish", left_s.ceil()), BLOOD, 0.0);
    } else if (-3.0..0.0).contains(&clock_s) {
        hud.text(
            Place::TOP.offset(0.0, 20.0),
            LARGE.backed(SHADE),
            format_args!(" {} ", (-clock_s).ceil()),
        );
    } else if card.laps == 0 {
        panels::announce(hud, "Go!", GOLD, age_s);
        if (2.0..6.5).contains(&age_s) {
            let advice = "Hold a drift through a bend, and let go for a boost";
            hud.text(Place::TOP.offset(0.0, MIRROR.1.y + 10.0), SMALL.backed(SHADE), advice);
        }
    } else if card.laps + 1 == race.laps {
        panels::announce(hud, "Final lap", GOLD, age_s);
    } else {
        panels::announce(hud, format_args!("Lap {}", card.laps + 1), CREAM, age_s);
    }
}

/// The outer ring is speed, and the inner is the boost that a drift has earned.
fn speedometer(hud: &mut Hud, car: &Car) {
    let middle =
        Place::BOTTOM_RIGHT.offset(-MARGIN - DIAL_POINTS, -MARGIN - DIAL_POINTS).pivot(0.5, 0.5);
    let speed = car.velocity.length();
    hud.icon(middle, Icon::Dot, 2.0 * DIAL_POINTS + 10.0, EMPTY);
    let color = if car.boost_s > 0.0 { Color::hex(0x2CE6DC) } else { GOLD };
    hud.ring(middle, DIAL_POINTS - 2.0, 6.0, speed / (1.3 * TOP_SPEED), color);
    hud.ring(
        middle,
        DIAL_POINTS - 10.0,
        4.0,
        car.charge_s / Car::CHARGE_S.1,
        charge_color(car).unwrap_or(CREAM),
    );
    hud.text(middle.offset(0.0, -5.0), FIGURES, format_args!("{:.0}", speed * 3.6));
    hud.text(middle.offset(0.0, 16.0), SMALL, "km/h");
}

/// The results, over the trackside view and then the replay.
fn aftermath(hud: &mut Hud, now: &Snapshot, player: usize, hands: &Hands, device: Device) {
    let race = &now.race;
    if now.showing > 0 {
        let shown_s = now.shown_s - START_S;
        let words = format_args!("Replay: {}   {:.1}", LIVERIES[hands.car].0, clock(shown_s));
        hud.text(Place::TOP_RIGHT.offset(-MARGIN, MARGIN), BODY.bold().backed(SHADE), words);
    } else {
        let (place, is_home) = (ordinal(race.place(player)), race.cards[player].finish_s.is_some());
        let (words, color): (&dyn Display, _) = match race.outcome(player) {
            Outcome::Won => (&"You win!", GOLD),
            _ if is_home => (&format_args!("You came {place}"), CREAM),
            _ => (&"Out of time", BLOOD),
        };
        hud.text(
            Place::TOP.offset(0.0, MARGIN),
            TextStyle::new(panels::TITLE.size, color).bold().backed(SHADE),
            words,
        );
    }
    let actions = [NEXT_VIEW, NEXT_CAR, panels::AGAIN];
    panels::hints(hud, device, &[], &actions[..if race.ended_s.is_some() { 3 } else { 2 }]);

    let corner = Place::TOP_LEFT.offset(MARGIN, MARGIN);
    hud.panel(corner, Vec2::new(216.0, ROW_POINTS * CARS as f32 + 12.0), 8.0, SHADE);
    for (car, card) in race.cards.iter().enumerate() {
        let row = corner.offset(10.0, ROW_POINTS * race.place(car) as f32 - 5.0).pivot(0.0, 0.5);
        let style = if car == player { TextStyle::new(SMALL.size, GOLD).bold() } else { SMALL };
        hud.icon(row, Icon::Dot, 11.0, Color::hex(LIVERIES[car].1));
        hud.text(
            row.offset(18.0, 0.0),
            style,
            format_args!("{}  {}", race.place(car), LIVERIES[car].0),
        );
        let time = row.offset(196.0, 0.0).pivot(1.0, 0.5);
        match card.finish_s {
            Some(finish_s) => hud.text(time, style, format_args!("{:.2}", clock(finish_s))),
            None => hud.text(time, style, format_args!("lap {}", card.laps + 1)),
        }
    }
}
