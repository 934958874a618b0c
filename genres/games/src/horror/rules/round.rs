//! One night in the mansion: who is where, which keys are found, and which doors are open.

use fastrand::Rng;
use glam::{DVec2, DVec3, FloatExt};
use sightline_sim::tick::{MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::command::Command;
use super::guest::{Guest, Plight};
use super::site::{RADIUS_M, Site};
use super::stalker::{Mood, Stalker};
use crate::kit::journal::Journal;
use crate::kit::steering::Ground;
use crate::kit::ticks::Interpolate;
use crate::kit::walker::shove;

/// How near a key, a lock or a fallen friend must be.
const ARM_M: f64 = 1.6;
/// Guests start this far apart.
const ABREAST_M: f64 = 0.9;
/// A transfixed guest turns to look this long before they can move.
const TURNS_S: f64 = 0.9;
/// A flare finds her by itself within this distance, since a fixed shot may not show her.
const FLARE_FINDS_M: f64 = 10.0;
/// Dread is whole at the first distance from her, and gone at the second. It takes this long to change.
const DREAD_M: (f64, f64) = (2.5, 12.0);
const DREAD_S: f64 = 0.8;
const HEART_HZ: f64 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    Took { key: usize },
    Unlocked { player: usize },
    Revealed,
    Appeared,
    Banished,
    Seized { player: usize },
}

/// What the action button would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Errand {
    Take(usize),
    Unlock(usize),
    /// A door whose key, the one with this number, has not been found.
    Rattle(usize),
    Help(usize),
}

#[derive(Clone)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) guests: SmallVec<[Guest; MAX_PLAYERS]>,
    /// How near she feels to each guest, from 0 to 1.
    pub(crate) dread: [f64; MAX_PLAYERS],
    /// What is within each guest's reach, and where it is.
    pub(crate) errands: [Option<(Errand, DVec2)>; MAX_PLAYERS],
    pub(crate) stalker: Stalker,
    /// Where each key lies, until it is taken. The guests share those that they have.
    pub(crate) keys: SmallVec<[Option<DVec3>; 4]>,
    pub(crate) keys_taken: usize,
    /// When each door opened, if it has.
    pub(crate) opened_at_s: SmallVec<[Option<f64>; 16]>,
    pub(crate) journal: Journal<Happening>,
    pub(crate) outcome: Outcome,
    pub(super) is_revealed: bool,
    pub(super) rng: Rng,
}

impl Default for Round {
    fn default() -> Self {
        Self {
            time_s: 0.0,
            guests: SmallVec::new(),
            dread: [0.0; MAX_PLAYERS],
            errands: [None; MAX_PLAYERS],
            stalker: Stalker::default(),
            keys: SmallVec::new(),
            keys_taken: 0,
            opened_at_s: SmallVec::new(),
            journal: Journal::default(),
            outcome: Outcome::Running,
            is_revealed: false,
            rng: Rng::with_seed(0),
        }
    }
}

impl Round {
    /// Hides the keys, and locks the doors of `site`.
    pub(super) fn new(site: &mut Site, players: usize, seed: u64) -> Self {
        let mut round = Self { rng: Rng::with_seed(seed), ..Self::default() };
        round.keys =
            site.plan.keys.iter().map(|key| round.rng.choice(&key.places).copied()).collect();
        for door in 0..site.plan.doors.len() {
            let key = site.plan.key_of(&site.plan.doors[door]);
            let is_open = key.is_none_or(|key| site.is_unlocked && key + 1 < round.keys.len());
            site.set_open(door, is_open);
            round.opened_at_s.push(is_open.then_some(f64::MIN));
        }
        for player in 0..players {
            let aside_m = ABREAST_M * (player as f64 - (players - 1) as f64 / 2.0);
            let abreast = site.spawn + DVec2::X * aside_m;
            let at = if site.floor.is_clear(site.spawn, abreast) { abreast } else { site.spawn };
            round.guests.push(Guest::new(site.floor.nearest_open(at).unwrap_or(at), site));
        }
        round
    }

    pub(super) fn move_guest(&mut self, player: usize, command: Command, site: &mut Site, dt: f64) {
        let command =
            if self.guests[player].is_free() { command.sound() } else { Command::default() };
        if command.act {
            self.act(player, site);
        }
        let (guest, her) = (&self.guests[player], self.stalker.at());
        let (distance_m, age_s) = (guest.at().distance(her), self.time_s - guest.plight_at_s);
        let faces_her = match guest.plight {
            Plight::Free => {
                let is_there = !matches!(self.stalker.mood, Mood::Absent | Mood::Vanishing);
                command.flare
                    && is_there
                    && distance_m < FLARE_FINDS_M
                    && site.is_in_sight(guest.at(), her)
            }
            Plight::Transfixed => age_s > Stalker::LOOMING_S - TURNS_S,
            plight => plight == Plight::Seized,
        };
        let apart = |other: &Guest| shove(guest.walker.feet(), other.walker.feet(), 2.0 * RADIUS_M);
        let crowding =
            self.guests.iter().filter(|_| guest.is_free()).map(apart).sum::<DVec3>() / 4.0;

        let guest = &mut self.guests[player];
        guest.step(&command, (faces_her.then_some(her), crowding), site, dt);
        if let Some(room) = site.plan.room_at(guest.at()).filter(|room| *room != guest.room.0) {
            guest.room = (room, self.time_s);
        }
        let next = match guest.plight {
            Plight::Free if site.plan.outside.contains(guest.at()) => Plight::Escaped,
            Plight::Transfixed if age_s >= Stalker::LOOMING_S => Plight::Free,
            Plight::Seized if age_s >= Stalker::SEIZING_S && guest.hearts == 0 => Plight::Down,
            Plight::Seized if age_s >= Stalker::SEIZING_S => Plight::Free,
            same => same,
        };
        if next != guest.plight {
            guest.befall(next, self.time_s);
        }

        let is_felt = self.stalker.mood != Mood::Absent && guest.plight != Plight::Escaped;
        let nearness = f64::inverse_lerp(DREAD_M.1, DREAD_M.0, distance_m).clamp(0.0, 1.0);
        let gap = nearness * f64::from(is_felt) - self.dread[player];
        self.dread[player] += gap.clamp(-dt / DREAD_S, dt / DREAD_S);
        self.errands[player] = self.errand(player, site);
    }

    fn errand(&self, player: usize, site: &Site) -> Option<(Errand, DVec2)> {
        let keys = self.keys.iter().enumerate();
        let keys = keys.filter_map(|(key, place)| Some((Errand::Take(key), (*place)?.flat())));
        let shut =
            site.plan.doors.iter().enumerate().filter(|(at, _)| self.opened_at_s[*at].is_none());
        let doors = shut.filter_map(|(index, door)| {
            let key = site.plan.key_of(door)?;
            let errand =
                if self.keys[key].is_none() { Errand::Unlock(index) } else { Errand::Rattle(key) };
            Some((errand, door.at))
        });
        let fallen =
            self.guests.iter().enumerate().filter(|(_, other)| other.plight == Plight::Down);
        let fallen = fallen.map(|(other, friend)| (Errand::Help(other), friend.at()));
        let guest = Some(&self.guests[player]).filter(|guest| guest.is_free())?;
        fallen.chain(keys).chain(doors).find(|&(errand, at)| {
            let is_door = matches!(errand, Errand::Unlock(_) | Errand::Rattle(_));
            at.distance(guest.at()) < ARM_M && (is_door || site.is_in_sight(guest.at(), at))
        })
    }

    fn act(&mut self, player: usize, site: &mut Site) {
        let Some((errand, at)) = self.errand(player, site) else { return };
        let (time_s, at) = (self.time_s, DVec3::from_flat(at));
        match errand {
            Errand::Take(key) => {
                (self.keys[key], self.keys_taken) = (None, self.keys_taken + 1);
                if self.is_revealed {
                    self.stalker.summon(time_s);
                }
                self.journal.note(time_s, at, Happening::Took { key });
            }
            Errand::Unlock(door) => {
                self.opened_at_s[door] = Some(time_s);
                site.set_open(door, true);
                self.journal.note(time_s, at, Happening::Unlocked { player });
            }
            Errand::Rattle(_) => {}
            Errand::Help(friend) => {
                self.guests[friend].hearts = 1;
                self.guests[friend].befall(Plight::Free, time_s);
            }
        }
    }

    /// A quick double beat, from 0 to 1, that the picture and the pad keep time with.
    pub(crate) fn heartbeat(&self) -> f64 {
        let phase = (self.time_s * HEART_HZ).fract();
        let beat = |at: f64| (1.0 - (phase - at).abs() / 0.12).max(0.0);
        beat(0.12).max(0.7 * beat(0.4))
    }

    /// The night ends when nobody is left on their feet indoors. It is won if anyone got out.
    pub(super) fn judge(&mut self) {
        let count = |plight| self.guests.iter().filter(|guest| guest.plight == plight).count();
        let (escaped, down) = (count(Plight::Escaped), count(Plight::Down));
        if escaped + down == self.guests.len() {
            self.outcome = if escaped > 0 { Outcome::Won } else { Outcome::Lost };
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.guests.iter().for_each(|guest| guest.hash(hash));
        self.stalker.hash(hash);
        hash.add((self.keys_taken, self.is_revealed, self.outcome, self.rng.get_seed()));
        hash.add_floats(self.opened_at_s.iter().map(|time_s| time_s.unwrap_or(f64::MAX)));
        hash.add_floats(self.keys.iter().flatten().flat_map(|place| place.to_array()));
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        for (player, (guest, was)) in self.guests.iter_mut().zip(&before.guests).enumerate() {
            guest.interpolate_from(was, alpha);
            self.dread[player] = before.dread[player].lerp(self.dread[player], alpha);
        }
        self.stalker.interpolate_from(&before.stalker, alpha);
    }
}
