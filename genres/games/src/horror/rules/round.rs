//! The mutable state of a round: the characters, the keys and the doors.

use fastrand::Rng;
use glam::{DVec2, DVec3, FloatExt};
use sightline_sim::tick::{Journal, MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::command::Command;
use super::layout::{Layout, RADIUS_M};
use super::stalker::{AiState, Stalker};
use super::survivor::{CharacterState, Survivor};
use crate::kit::steering::Ground;
use crate::kit::ticks::Interpolate;
use crate::kit::walker::separation_velocity;

/// The range for using a key, a lock or a downed teammate.
const INTERACT_RANGE_M: f64 = 1.6;
/// The distance between survivors at the start.
const SPAWN_SPACING_M: f64 = 0.9;
/// A frozen survivor turns to face the stalker this long before they can move again.
const TURN_AROUND_S: f64 = 0.9;
/// The flare aims itself within this distance, because a fixed camera may not show the stalker.
const FLARE_AUTO_AIM_M: f64 = 10.0;
/// Dread is 1 within this distance of the stalker.
const FULL_DREAD_M: f64 = 2.5;
/// Dread is 0 beyond this distance.
const NO_DREAD_M: f64 = 12.0;
/// The shortest time in which dread can go from 0 to 1.
const DREAD_S: f64 = 0.8;
const HEART_HZ: f64 = 1.3;

/// A simulation event. Camera shake, rumble and particle effects are driven by these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameEvent {
    KeyTaken { key: usize },
    DoorUnlocked { player: usize },
    StalkerRevealed,
    StalkerAppeared,
    StalkerRepelled,
    Seized { player: usize },
}

/// What the Use button would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Interaction {
    Take(usize),
    Unlock(usize),
    /// A locked door. The value is the index of its missing key.
    LockedDoor(usize),
    Revive(usize),
}

#[derive(Clone)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    pub(crate) survivors: SmallVec<[Survivor; MAX_PLAYERS]>,
    /// Each survivor's smoothed nearness to the stalker, from 0 to 1.
    pub(crate) dread: [f64; MAX_PLAYERS],
    /// Each survivor's available interaction, and its position.
    pub(crate) interactions: [Option<(Interaction, DVec2)>; MAX_PLAYERS],
    pub(crate) stalker: Stalker,
    /// Each key's position until it is taken. Taken keys are shared by all survivors.
    pub(crate) keys: SmallVec<[Option<DVec3>; 4]>,
    pub(crate) keys_taken: usize,
    /// When each door opened, if it has.
    pub(crate) opened_at_s: SmallVec<[Option<f64>; 16]>,
    pub(crate) journal: Journal<GameEvent>,
    pub(crate) outcome: Outcome,
    pub(super) is_revealed: bool,
    pub(super) rng: Rng,
}

impl Default for Round {
    fn default() -> Self {
        Self {
            time_s: 0.0,
            survivors: SmallVec::new(),
            dread: [0.0; MAX_PLAYERS],
            interactions: [None; MAX_PLAYERS],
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
    /// Places the keys at random, and locks the doors in `layout`.
    pub(super) fn new(layout: &mut Layout, players: usize, seed: u64) -> Self {
        let mut round = Self { rng: Rng::with_seed(seed), ..Self::default() };
        round.keys =
            layout.plan.keys.iter().map(|key| round.rng.choice(&key.places).copied()).collect();
        for door in 0..layout.plan.doors.len() {
            let key = layout.plan.key_of(&layout.plan.doors[door]);
            let is_open = key.is_none_or(|key| layout.is_unlocked && key + 1 < round.keys.len());
            layout.set_open(door, is_open);
            round.opened_at_s.push(is_open.then_some(f64::MIN));
        }
        for player in 0..players {
            let aside_m = SPAWN_SPACING_M * (player as f64 - (players - 1) as f64 / 2.0);
            let position = layout.spawn + DVec2::X * aside_m;
            let at =
                if layout.floor.is_clear(layout.spawn, position) { position } else { layout.spawn };
            round
                .survivors
                .push(Survivor::new(layout.floor.nearest_open(at).unwrap_or(at), layout));
        }
        round
    }

    pub(super) fn move_survivor(
        &mut self,
        player: usize,
        command: Command,
        layout: &mut Layout,
        dt: f64,
    ) {
        let command =
            if self.survivors[player].is_free() { command.sanitized() } else { Command::default() };
        if command.act {
            self.interact(player, layout);
        }
        let survivor = &self.survivors[player];
        let stalker_at = self.stalker.position();
        let distance_m = survivor.position().distance(stalker_at);
        let age_s = self.time_s - survivor.state_since_s;
        let faces_stalker = match survivor.state {
            CharacterState::Free => {
                let is_there = !matches!(self.stalker.state, AiState::Absent | AiState::Vanishing);
                command.flare
                    && is_there
                    && distance_m < FLARE_AUTO_AIM_M
                    && layout.has_line_of_sight(survivor.position(), stalker_at)
            }
            CharacterState::Frozen => age_s > Stalker::REVEAL_S - TURN_AROUND_S,
            state => state == CharacterState::Seized,
        };
        let push_from = |other: &Survivor| {
            separation_velocity(survivor.walker.feet(), other.walker.feet(), 2.0 * RADIUS_M)
        };
        let separation =
            self.survivors.iter().filter(|_| survivor.is_free()).map(push_from).sum::<DVec3>()
                / 4.0;

        let survivor = &mut self.survivors[player];
        survivor.step(&command, faces_stalker.then_some(stalker_at), separation, layout, dt);
        if let Some(room) =
            layout.plan.room_at(survivor.position()).filter(|room| *room != survivor.room)
        {
            survivor.room = room;
            survivor.room_since_s = self.time_s;
        }
        let next = match survivor.state {
            CharacterState::Free if layout.plan.outside.contains(survivor.position()) => {
                CharacterState::Escaped
            }
            CharacterState::Frozen if age_s >= Stalker::REVEAL_S => CharacterState::Free,
            CharacterState::Seized if age_s >= Stalker::SEIZING_S && survivor.hearts == 0 => {
                CharacterState::Down
            }
            CharacterState::Seized if age_s >= Stalker::SEIZING_S => CharacterState::Free,
            same => same,
        };
        if next != survivor.state {
            survivor.set_state(next, self.time_s);
        }

        let is_threatened =
            self.stalker.state != AiState::Absent && survivor.state != CharacterState::Escaped;
        let nearness = f64::inverse_lerp(NO_DREAD_M, FULL_DREAD_M, distance_m).clamp(0.0, 1.0);
        let gap = nearness * f64::from(is_threatened) - self.dread[player];
        self.dread[player] += gap.clamp(-dt / DREAD_S, dt / DREAD_S);
        self.interactions[player] = self.find_interaction(player, layout);
    }

    fn find_interaction(&self, player: usize, layout: &Layout) -> Option<(Interaction, DVec2)> {
        let keys = self.keys.iter().enumerate();
        let keys = keys.filter_map(|(key, place)| Some((Interaction::Take(key), (*place)?.flat())));
        let shut =
            layout.plan.doors.iter().enumerate().filter(|(at, _)| self.opened_at_s[*at].is_none());
        let doors = shut.filter_map(|(index, door)| {
            let key = layout.plan.key_of(door)?;
            let interaction = if self.keys[key].is_none() {
                Interaction::Unlock(index)
            } else {
                Interaction::LockedDoor(key)
            };
            Some((interaction, door.at))
        });
        let downed = self
            .survivors
            .iter()
            .enumerate()
            .filter(|(_, other)| other.state == CharacterState::Down);
        let downed =
            downed.map(|(other, teammate)| (Interaction::Revive(other), teammate.position()));
        let survivor = Some(&self.survivors[player]).filter(|survivor| survivor.is_free())?;
        downed.chain(keys).chain(doors).find(|&(interaction, at)| {
            let is_door =
                matches!(interaction, Interaction::Unlock(_) | Interaction::LockedDoor(_));
            at.distance(survivor.position()) < INTERACT_RANGE_M
                && (is_door || layout.has_line_of_sight(survivor.position(), at))
        })
    }

    fn interact(&mut self, player: usize, layout: &mut Layout) {
        let Some((interaction, at)) = self.find_interaction(player, layout) else { return };
        let time_s = self.time_s;
        let at = DVec3::from_flat(at);
        match interaction {
            Interaction::Take(key) => {
                self.keys[key] = None;
                self.keys_taken += 1;
                if self.is_revealed {
                    self.stalker.schedule_return(time_s);
                }
                self.journal.push(time_s, at, GameEvent::KeyTaken { key });
            }
            Interaction::Unlock(door) => {
                self.opened_at_s[door] = Some(time_s);
                layout.set_open(door, true);
                self.journal.push(time_s, at, GameEvent::DoorUnlocked { player });
            }
            Interaction::LockedDoor(_) => {}
            Interaction::Revive(teammate) => {
                self.survivors[teammate].hearts = 1;
                self.survivors[teammate].set_state(CharacterState::Free, time_s);
            }
        }
    }

    /// The number of heartbeats that have begun.
    pub(crate) fn heartbeats(&self) -> f64 {
        (self.time_s * HEART_HZ).floor()
    }

    /// A double pulse from 0 to 1, which drives the vignette and the rumble.
    pub(crate) fn heartbeat(&self) -> f64 {
        let phase = (self.time_s * HEART_HZ).fract();
        let beat = |at: f64| (1.0 - (phase - at).abs() / 0.12).max(0.0);
        beat(0.12).max(0.7 * beat(0.4))
    }

    /// The round ends when every survivor has escaped or is down. It is won if any escaped.
    pub(super) fn update_outcome(&mut self) {
        let count =
            |state| self.survivors.iter().filter(|survivor| survivor.state == state).count();
        let escaped = count(CharacterState::Escaped);
        let down = count(CharacterState::Down);
        if escaped + down == self.survivors.len() {
            self.outcome = if escaped > 0 { Outcome::Won } else { Outcome::Lost };
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        for survivor in &self.survivors {
            survivor.hash(hash);
        }
        self.stalker.hash(hash);
        hash.add((self.keys_taken, self.is_revealed, self.outcome, self.rng.get_seed()));
        hash.add_floats(self.opened_at_s.iter().map(|time_s| time_s.unwrap_or(f64::MAX)));
        hash.add_floats(self.keys.iter().flatten().flat_map(|place| place.to_array()));
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        for (player, (survivor, previous)) in
            self.survivors.iter_mut().zip(&before.survivors).enumerate()
        {
            survivor.interpolate_from(previous, alpha);
            self.dread[player] = before.dread[player].lerp(self.dread[player], alpha);
        }
        self.stalker.interpolate_from(&before.stalker, alpha);
    }
}
