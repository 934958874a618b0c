//! The HUD: race position, laps, times, speed, the map and the results.

use std::fmt::{self, Display};

use glam::{DVec2, Vec2, Vec3Swizzles};
use sightline_engine::input::Device;
use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
use sightline_sim::scene::Color;
use sightline_sim::tick::Outcome;

use super::CAR_STYLES;
use super::effects::charge_color;
use crate::kit::minimap::Minimap;
use crate::kit::panels::{
    self, BLOOD, BODY, CREAM, EMPTY, GOLD, Hint, MARGIN, SHADE, SMALL, clock,
};
use crate::racing::circuit::Circuit;
use crate::racing::controls::{
    BRAKE, Controller, DRIFT, HORIZON, LOOK_BACK, MIRROR, NEXT_CAR, NEXT_VIEW, RECOVER, THROTTLE,
};
use crate::racing::rules::{CAR_COUNT, Car, Race, START_S, Snapshot, TOP_SPEED};

/// The mirror's corners, in points from the centre of the viewport's top edge.
pub(in crate::racing) const MIRROR_MIN: Vec2 = Vec2::new(-115.0, 12.0);
pub(in crate::racing) const MIRROR_MAX: Vec2 = Vec2::new(115.0, 76.0);
const STEER: Hint = Hint::new("Steer", "A D", "Left stick");
const LARGE: TextStyle = TextStyle::new(54.0, CREAM).bold();
const NUMBERS: TextStyle = TextStyle::new(26.0, CREAM).bold();
/// The full list of controls is shown until this long after the start.
const FULL_HINTS_S: f64 = 2.5;
const DIAL_POINTS: f32 = 46.0;
const ROW_POINTS: f32 = 22.0;

pub(in crate::racing) struct RaceHud {
    map: Minimap,
    outline: Vec<DVec2>,
}

pub(in crate::racing) fn mirror_frame(hud: &mut Hud) {
    let size = MIRROR_MAX - MIRROR_MIN + 8.0;
    hud.panel(Place::TOP.offset(0.0, MIRROR_MIN.y - 4.0), size, 7.0, SHADE.with_alpha(0.95));
}

impl RaceHud {
    pub(in crate::racing) fn new(circuit: &Circuit) -> Self {
        let (min, max) = circuit.bounds();
        let places = circuit.evenly_spaced(18.0).chain([0.0]);
        Self {
            map: Minimap::new(min, max, 112.0).on_left(),
            outline: places.map(|along_m| circuit.section_at(along_m).center.xz()).collect(),
        }
    }

    pub(in crate::racing) fn write(
        &self,
        hud: &mut Hud,
        now: &Snapshot,
        circuit: &Circuit,
        player: usize,
        controller: &Controller,
        device: Device,
    ) {
        let race = &now.race;
        let car = &now.race.cars[controller.car];
        if race.time_s - controller.changed_s < 2.0 {
            let lock = if controller.horizon_lock { ", horizon locked" } else { "" };
            let text = format_args!("View: {}{lock}", controller.view_mode(now).name());
            hud.text(Place::TOP.offset(0.0, MIRROR_MAX.y + 36.0), SMALL.backed(SHADE), text);
        }
        if controller.has_finished(now) {
            return results(hud, now, player, controller, device);
        }
        standings(hud, race, player);
        announcements(hud, race, player);
        if car.velocity.as_dvec3().dot(circuit.section_at(car.along_m).forward()) < -4.0 {
            panels::announce(hud, "Wrong way", BLOOD, 0.0);
            panels::prompt(hud, Place::CENTER.offset(0.0, -80.0), RECOVER, RECOVER.name(), device);
        }
        if race.clock_s() < FULL_HINTS_S {
            panels::hints(
                hud,
                0.0,
                device,
                &[STEER],
                &[THROTTLE, BRAKE, DRIFT, NEXT_VIEW, LOOK_BACK, HORIZON, MIRROR, RECOVER],
            );
        } else {
            panels::hints(hud, race.clock_s(), device, &[], &[DRIFT, NEXT_VIEW, LOOK_BACK]);
            self.minimap(hud, race, player);
            speedometer(hud, car);
        }
    }

    fn minimap(&self, hud: &mut Hud, race: &Race, player: usize) {
        for (width_m, color) in [(22.0, SHADE.with_alpha(1.0)), (10.0, CREAM)] {
            for ends in self.outline.windows(2) {
                self.map.stroke(hud, ends[0], ends[1], width_m, color);
            }
        }
        // Draw the player's own car last, so that it is on top.
        for car in (1..=CAR_COUNT).map(|next| (player + next) % CAR_COUNT) {
            let position = race.cars[car].position.xz();
            let points = if car == player { 12.0 } else { 8.0 };
            self.map.dot(hud, position, points + 3.0, if car == player { CREAM } else { SHADE });
            self.map.dot(hud, position, points, Color::hex(CAR_STYLES[car].color));
        }
    }
}

fn ordinal(place: usize) -> impl Display {
    let suffix = ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th");
    fmt::from_fn(move |f| write!(f, "{place}{suffix}"))
}

fn standings(hud: &mut Hud, race: &Race, player: usize) {
    let times = &race.lap_times[player];
    let place = race.place(player);
    let style = if place == 1 { TextStyle::new(LARGE.size, GOLD).bold() } else { LARGE };
    hud.text(Place::TOP_LEFT.offset(MARGIN, 6.0), style, ordinal(place));
    for (car, car_style) in CAR_STYLES.into_iter().enumerate() {
        let dot = Place::TOP_LEFT
            .offset(MARGIN + 15.0 * race.place(car) as f32 - 8.0, 78.0)
            .pivot(0.5, 0.5);
        let points = if car == player { 15.0 } else { 9.0 };
        hud.icon(dot, Icon::Dot, points + 3.0, CREAM);
        hud.icon(dot, Icon::Dot, points, Color::hex(car_style.color));
    }

    let corner = Place::TOP_RIGHT.offset(-MARGIN, 12.0);
    hud.text(corner, NUMBERS, format_args!("Lap {}/{}", times.laps + 1, race.laps));
    hud.text(
        corner.offset(0.0, 32.0),
        BODY.bold(),
        format_args!("{:.2}", clock(race.clock_s() - times.lap_start_s)),
    );
    for (down, name, lap_s) in [(56.0, "Last", times.last_lap_s), (74.0, "Best", times.best_lap_s)]
    {
        if let Some(lap_s) = lap_s {
            hud.text(
                corner.offset(0.0, down),
                SMALL.bold(),
                format_args!("{name} {:.2}", clock(lap_s)),
            );
        }
    }
}

/// Announces the countdown, each new lap, and the time left after the winner has finished.
fn announcements(hud: &mut Hud, race: &Race, player: usize) {
    let times = &race.lap_times[player];
    let clock_s = race.clock_s();
    let age_s = clock_s - times.lap_start_s;
    if let Some(left_s) = race.time_to_finish_s() {
        panels::announce(hud, format_args!("{:.0} s to finish", left_s.ceil()), BLOOD, 0.0);
    } else if (-3.0..0.0).contains(&clock_s) {
        hud.text(
            Place::TOP.offset(0.0, 20.0),
            LARGE.backed(SHADE),
            format_args!(" {} ", (-clock_s).ceil()),
        );
    } else if times.laps == 0 {
        panels::announce(hud, "Go!", GOLD, age_s);
        if (2.0..6.5).contains(&age_s) {
            let advice = "Hold a drift through a bend, and let go for a boost";
            hud.text(Place::TOP.offset(0.0, MIRROR_MAX.y + 10.0), SMALL.backed(SHADE), advice);
        }
    } else if times.laps + 1 == race.laps {
        panels::announce(hud, "Final lap", GOLD, age_s);
    } else {
        panels::announce(hud, format_args!("Lap {}", times.laps + 1), CREAM, age_s);
    }
}

/// The outer ring shows speed, and the inner ring the boost charged by a drift.
fn speedometer(hud: &mut Hud, car: &Car) {
    let center =
        Place::BOTTOM_RIGHT.offset(-MARGIN - DIAL_POINTS, -MARGIN - DIAL_POINTS).pivot(0.5, 0.5);
    let speed = car.velocity.length();
    hud.icon(center, Icon::Dot, 2.0 * DIAL_POINTS + 10.0, EMPTY);
    let color = if car.boost_s > 0.0 { Color::hex(0x2CE6DC) } else { GOLD };
    hud.ring(center, DIAL_POINTS - 2.0, 6.0, speed / (1.3 * TOP_SPEED), color);
    hud.ring(
        center,
        DIAL_POINTS - 10.0,
        4.0,
        car.charge_s / Car::MAX_CHARGE_S,
        charge_color(car).unwrap_or(CREAM),
    );
    hud.text(center.offset(0.0, -5.0), NUMBERS, format_args!("{:.0}", speed * 3.6));
    hud.text(center.offset(0.0, 16.0), SMALL, "km/h");
}

/// The results, shown over the trackside view and then the replay.
fn results(hud: &mut Hud, now: &Snapshot, player: usize, controller: &Controller, device: Device) {
    let race = &now.race;
    if now.replay_count > 0 {
        let shown_s = now.shown_s - START_S;
        let text =
            format_args!("Replay: {}   {:.1}", CAR_STYLES[controller.car].name, clock(shown_s));
        hud.text(Place::TOP_RIGHT.offset(-MARGIN, MARGIN), BODY.bold().backed(SHADE), text);
    } else {
        let place = ordinal(race.place(player));
        let has_finish_time = race.lap_times[player].finish_s.is_some();
        let (text, color): (&dyn Display, _) = match race.outcome(player) {
            Outcome::Won => (&"You win!", GOLD),
            _ if has_finish_time => (&format_args!("You came {place}"), CREAM),
            _ => (&"Out of time", BLOOD),
        };
        hud.text(
            Place::TOP.offset(0.0, MARGIN),
            TextStyle::new(panels::TITLE.size, color).bold().backed(SHADE),
            text,
        );
    }
    let actions = [NEXT_VIEW, NEXT_CAR, panels::PLAY_AGAIN];
    panels::choices(hud, device, &actions[..if race.ended_s.is_some() { 3 } else { 2 }]);

    let corner = Place::TOP_LEFT.offset(MARGIN, MARGIN);
    hud.panel(corner, Vec2::new(216.0, ROW_POINTS * CAR_COUNT as f32 + 12.0), 8.0, SHADE);
    for (car, times) in race.lap_times.iter().enumerate() {
        let row = corner.offset(10.0, ROW_POINTS * race.place(car) as f32 - 5.0).pivot(0.0, 0.5);
        let style = if car == player { TextStyle::new(SMALL.size, GOLD).bold() } else { SMALL };
        hud.icon(row, Icon::Dot, 11.0, Color::hex(CAR_STYLES[car].color));
        hud.text(
            row.offset(18.0, 0.0),
            style,
            format_args!("{}  {}", race.place(car), CAR_STYLES[car].name),
        );
        let time = row.offset(196.0, 0.0).pivot(1.0, 0.5);
        match times.finish_s {
            Some(finish_s) => hud.text(time, style, format_args!("{:.2}", clock(finish_s))),
            None => hud.text(time, style, format_args!("lap {}", times.laps + 1)),
        }
    }
}
