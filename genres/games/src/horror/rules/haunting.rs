//! What the bride does. She prowls until she sees a light or hears someone run, and only a flare
//! sends her away.

use glam::{DVec2, DVec3};

use super::guest::{Guest, Plight};
use super::round::{Happening, Round};
use super::site::Site;
use super::stalker::{BEARS_S, Mood, Stalker};
use crate::kit::grid::FlowField;
use crate::kit::steering::{Ground, seek, turn_to};
use crate::kit::walker::{Agility, Intent, shove};

/// She is gone for this long, and up to as long again, less a tenth for each key that is taken.
const ABSENCE_S: f64 = 9.0;
/// She appears between these distances, on foot, from the nearest guest.
const APPEARS_M: (f64, f64) = (7.0, 20.0);
/// She sees a lit torch from this far, and a guest in the dark; and hears a run through walls.
const SEES_LIGHT_M: f64 = 15.0;
const SEES_DARK_M: f64 = 2.6;
const HEARS_M: f64 = 11.0;
/// In metres a second. She hunts faster for each key, in surges about that mean.
const PROWL_SPEED: f64 = 1.4;
const HUNT_SPEED: (f64, f64) = (2.4, 0.2);
const SURGE: f64 = 0.45;
const SURGE_HZ: f64 = 0.8;
const BURNING_SPEED: f64 = 1.1;
const REACH_M: f64 = 1.0;
/// A flare burns her within this distance, and this angle of its axis.
const BEAM_M: f64 = 8.0;
const BEAM_DEG: f64 = 25.0;
/// How long she takes to heal.
const HEALS_S: f64 = 5.0;
/// Her route is worked out afresh when her goal has moved this far.
const STALE_M: f64 = 1.5;

const AGILITY: Agility =
    Agility { body: Stalker::BODY, acceleration: 11.0, turn_deg_s: 300.0, jump_height_m: 0.0 };

impl Round {
    /// Runs her tick. `route` is hers alone.
    pub(super) fn haunt(&mut self, site: &Site, route: &mut FlowField, dt: f64) {
        self.reveal(site);
        let (time_s, age_s) = (self.time_s, self.time_s - self.stalker.mood_at_s);
        let mut velocity = DVec2::ZERO;
        match self.stalker.mood {
            Mood::Absent if time_s >= self.stalker.returns_at_s => self.come_back(site, route),
            Mood::Looming if age_s >= Stalker::LOOMING_S => {
                self.stalker.turn(Mood::Hunting, time_s)
            }
            Mood::Appearing if age_s >= Stalker::APPEARING_S => {
                self.stalker.turn(Mood::Prowling, time_s)
            }
            Mood::Prowling | Mood::Hunting => {
                velocity = self.stalk(site, route);
                self.burn_or_seize(site, dt);
            }
            Mood::Seizing if age_s >= Stalker::SEIZING_S => {
                self.stalker.turn(Mood::Vanishing, time_s)
            }
            Mood::Vanishing if age_s >= Stalker::VANISHING_S => {
                let eagerness = 1.0 - 0.1 * self.keys_taken as f64;
                self.stalker.returns_at_s = time_s + ABSENCE_S * (1.0 + self.rng.f64()) * eagerness;
                self.stalker.turn(Mood::Absent, time_s);
            }
            _ => {}
        }
        let stalker = &mut self.stalker;
        let apart =
            |guest: &Guest| shove(stalker.walker.feet(), guest.walker.feet(), REACH_M - 0.1);
        let intent = Intent {
            velocity: DVec3::from_flat(velocity),
            facing: (stalker.mood == Mood::Seizing).then(|| DVec3::from_flat(stalker.goal)),
            shove: self
                .guests
                .iter()
                .filter(|it| it.plight != Plight::Down)
                .map(apart)
                .sum::<DVec3>()
                / 4.0,
            ..Intent::default()
        };
        stalker.walker.glide(&AGILITY, &intent, dt, |from, to| site.slide(from, to));
    }

    fn reveal(&mut self, site: &Site) {
        let reveal = &site.plan.reveal;
        let trips = |guest: &&mut Guest| guest.is_free() && reveal.trigger.contains(guest.at());
        if !self.is_revealed
            && self.stalker.mood != Mood::Seizing
            && let Some(guest) = self.guests.iter_mut().find(trips)
        {
            self.is_revealed = true;
            guest.befall(Plight::Transfixed, self.time_s);
            self.stalker.appear(Mood::Looming, (reveal.at, guest.at()), self.time_s);
            self.journal.note(self.time_s, self.stalker.walker.feet(), Happening::Revealed);
        }
    }

    /// Appears at a haunt that is near the guests, but not on top of them.
    fn come_back(&mut self, site: &Site, route: &mut FlowField) {
        let free = || self.guests.iter().filter(|guest| guest.is_free()).map(Guest::at);
        route.lead_to(&site.floor, free());
        let haunts = site.plan.rooms.iter().flat_map(|room| &room.haunts).filter(|haunt| {
            let distance_m = route.distance_m(&site.floor, **haunt);
            distance_m.is_some_and(|far| (APPEARS_M.0..APPEARS_M.1).contains(&far))
        });
        let pick = self.rng.usize(..haunts.clone().count().max(1));
        let Some((&haunt, guest)) = haunts.clone().nth(pick).zip(free().next()) else {
            self.stalker.returns_at_s = self.time_s + Stalker::APPEARING_S;
            return;
        };
        self.stalker.appear(Mood::Appearing, (haunt, guest), self.time_s);
        self.journal.note(self.time_s, DVec3::from_flat(haunt), Happening::Appeared);
    }

    /// Decides where she is going, and gives her velocity.
    fn stalk(&mut self, site: &Site, route: &mut FlowField) -> DVec2 {
        let (at, stalker) = (self.stalker.at(), &mut self.stalker);
        let is_noticed = |guest: &&Guest| {
            let distance_m = guest.at().distance(at);
            let sight_m = if guest.is_lit { SEES_LIGHT_M } else { SEES_DARK_M };
            (guest.is_running && distance_m < HEARS_M)
                || (distance_m < sight_m && site.is_in_sight(at, guest.at()))
        };
        let noticed = self.guests.iter().filter(|guest| guest.is_free()).filter(is_noticed);
        match noticed.map(Guest::at).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))) {
            Some(quarry) => {
                stalker.goal = quarry;
                if stalker.mood == Mood::Prowling {
                    stalker.turn(Mood::Hunting, self.time_s);
                }
            }
            // She has lost them, so she tries some haunt of a room that a guest is in.
            None if stalker.goal.distance(at) < STALE_M => {
                let room =
                    &site.plan.rooms[self.guests[self.rng.usize(..self.guests.len())].room.0];
                stalker.goal = self.rng.choice(&room.haunts).copied().unwrap_or(site.plan.spawn);
                stalker.turn(Mood::Prowling, self.time_s);
            }
            None => {}
        }

        let surge = 1.0 + SURGE * (std::f64::consts::TAU * SURGE_HZ * self.time_s).sin();
        let speed = match stalker.mood {
            _ if stalker.is_burning => BURNING_SPEED,
            Mood::Hunting => (HUNT_SPEED.0 + HUNT_SPEED.1 * self.keys_taken as f64) * surge,
            _ => PROWL_SPEED,
        };
        if site.floor.is_clear(at, stalker.goal) {
            return seek(at, stalker.goal, speed);
        }
        let is_stale =
            stalker.routed_to.distance(stalker.goal) > STALE_M.min(at.distance(stalker.routed_to));
        if is_stale {
            route.lead_to(&site.floor, [stalker.goal]);
            stalker.routed_to = stalker.goal;
        }
        site.way(route, at).unwrap_or_default() * speed
    }

    fn burn_or_seize(&mut self, site: &Site, dt: f64) {
        let (at, time_s, stalker) = (self.stalker.at(), self.time_s, &mut self.stalker);
        let is_within = |guest: &Guest, range_m: f64| {
            guest.is_free() && guest.at().distance(at) < range_m && site.is_in_sight(guest.at(), at)
        };
        stalker.is_burning = self.guests.iter().any(|guest| {
            let is_aimed = turn_to(guest.walker.yaw_deg, at - guest.at()).abs() < BEAM_DEG;
            guest.is_flaring && is_aimed && is_within(guest, BEAM_M)
        });
        let bears_s = BEARS_S.0 + BEARS_S.1 * self.keys_taken as f64;
        stalker.burn =
            (stalker.burn + dt / if stalker.is_burning { bears_s } else { -HEALS_S }).max(0.0);
        if stalker.burn >= 1.0 {
            stalker.turn(Mood::Vanishing, time_s);
            self.journal.note(time_s, stalker.walker.feet(), Happening::Banished);
        } else if let Some(player) = self.guests.iter().position(|guest| is_within(guest, REACH_M))
        {
            let guest = &mut self.guests[player];
            guest.befall(Plight::Seized, time_s);
            guest.hearts -= 1;
            // Both stop dead, face to face, which is how the shot finds them.
            (guest.walker.velocity, stalker.walker.velocity) = (DVec3::ZERO, DVec3::ZERO);
            (stalker.goal, stalker.is_burning) = (guest.at(), false);
            stalker.turn(Mood::Seizing, time_s);
            self.journal.note(time_s, guest.walker.feet(), Happening::Seized { player });
        }
    }
}
