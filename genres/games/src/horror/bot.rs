//! A guest who has been here before: it knows where the keys are, and when to stand its ground.

use glam::DVec2;
use sightline_sim::tick::Bot;

use super::rules::{Command, Errand, Guest, Mood, Night, Plight, Round, Site, TANK};
use crate::kit::grid::FlowField;
use crate::kit::steering::{Ground, turn_to};

/// It turns the flare on her from this near.
const STANDS_M: f64 = 5.0;
/// It winds the torch from the first charge up to the second.
const WINDS: (f64, f64) = (0.72, 0.98);
/// It keeps this far behind a friend, and is at full speed this much further back.
const FOLLOWS_M: (f64, f64) = (0.9, 1.2);
/// A lock is worked from this far in front of it.
const AT_LOCK_M: f64 = 0.8;
/// On tank controls, it turns as hard as it can at this error, and stands to turn beyond the second.
const TANK_DEG: (f64, f64) = (20.0, 70.0);
/// It feels for walls at these distances to each side, and each that it touches turns it by this many radians.
const ELBOW_M: [f64; 4] = [0.15, 0.3, 0.45, 0.6];
const SHY: f64 = 0.08;
/// The part of the way that its thumb moves in a tick. Without it, the grid's steps show as a wobble.
const THUMB: f64 = 0.11;

pub(super) struct Sleuth {
    player: usize,
    tank: bool,
    /// Either of these will do: a door has two sides.
    goals: [DVec2; 2],
    route: FlowField,
    way: DVec2,
}

impl Bot<Night> for Sleuth {
    fn new(night: &Night, player: usize) -> Self {
        let route = FlowField::new(&night.site.floor);
        Self {
            player,
            tank: night.setup.switch(TANK),
            goals: [DVec2::MAX; 2],
            route,
            way: DVec2::ZERO,
        }
    }

    fn command(&mut self, night: &Night) -> Command {
        let (site, round) = (&night.site, &night.ticks.now);
        let (guest, her) = (&round.guests[self.player], &round.stalker);
        let goals = self.goals(site, round);
        if std::mem::replace(&mut self.goals, goals) != goals {
            self.route.lead_to(&site.floor, goals);
        }

        let is_close = her.is_abroad() && her.at().distance(guest.at()) < STANDS_M;
        let can_win = guest.charge * Guest::FLARE_S > her.bears_s(round.keys_taken);
        let flare = is_close && can_win && site.is_in_sight(guest.at(), her.at());
        let wants_light = guest.charge > if guest.is_lit { WINDS.0 } else { WINDS.1 };
        let way = match flare {
            true => (guest.at() - her.at()).normalize_or_zero(),
            false => self.onward(site, guest.at()) * self.pace(site, round),
        };
        self.way = self.way.lerp(way, THUMB);
        let errand = round.errands[self.player];
        Command {
            movement: if self.tank { tank_stick(guest, self.way, flare) } else { self.way },
            tank: self.tank,
            run: her.mood == Mood::Hunting
                || (guest.is_lit && round.keys.iter().all(Option::is_none)),
            flare,
            switch_torch: wants_light != guest.is_lit && !flare,
            act: errand.is_some_and(|(errand, _)| !matches!(errand, Errand::Rattle(_))),
            ..Command::default()
        }
    }
}

impl Sleuth {
    /// A fallen friend; then a door that it has the key to; then the next key; then the way out.
    fn goals(&self, site: &Site, round: &Round) -> [DVec2; 2] {
        let fallen = round.guests.iter().find(|guest| guest.plight == Plight::Down);
        let doors = site.plan.doors.iter().zip(&round.opened_at_s);
        let mut locked = doors.filter(|(_, opened)| opened.is_none()).map(|(door, _)| door);
        let door =
            locked.find(|door| site.plan.key_of(door).is_some_and(|key| round.keys[key].is_none()));
        let key = round.keys.iter().flatten().next();
        let outside = site.plan.outside;
        (fallen.map(|friend| [friend.at(); 2]))
            .or(door
                .map(|door| [AT_LOCK_M, -AT_LOCK_M].map(|side| door.at + door.through() * side)))
            .or(key.map(|place| [place.flat(); 2]))
            .unwrap_or([outside.min.midpoint(outside.max); 2])
    }

    /// The way along its route, turned a little from any wall that the shortest way would brush.
    fn onward(&self, site: &Site, at: DVec2) -> DVec2 {
        let way = site.way(&self.route, at).unwrap_or_default();
        let room = |side: DVec2| {
            ELBOW_M.iter().take_while(|&&far| site.floor.is_open(at + side * far)).count() as f64
        };
        DVec2::from_angle(SHY * (room(way.perp()) - room(-way.perp()))).rotate(way)
    }

    /// The part of its speed that leaves room for a friend who is ahead.
    fn pace(&self, site: &Site, round: &Round) -> f64 {
        let left_m = |player: usize| self.route.distance_m(&site.floor, round.guests[player].at());
        let is_ahead = |other: &usize| {
            round.guests[*other].plight != Plight::Escaped
                && round.guests[*other].plight != Plight::Down
                && (left_m(*other), *other) < (left_m(self.player), self.player)
        };
        let gap_m =
            |other: usize| round.guests[other].at().distance(round.guests[self.player].at());
        let nearest_m =
            (0..round.guests.len()).filter(is_ahead).map(gap_m).fold(f64::MAX, f64::min);
        ((nearest_m - FOLLOWS_M.0) / FOLLOWS_M.1).clamp(0.0, 1.0)
    }
}

/// The stick that takes a tank along `way`, or backs it away while the flare does the turning.
fn tank_stick(guest: &Guest, way: DVec2, is_backing: bool) -> DVec2 {
    if is_backing {
        return DVec2::NEG_Y;
    }
    let error_deg = turn_to(guest.walker.yaw_deg, way);
    let ahead = (1.0 - error_deg.abs() / TANK_DEG.1).max(0.0) * way.length();
    DVec2::new((-error_deg / TANK_DEG.0).clamp(-1.0, 1.0), ahead)
}
