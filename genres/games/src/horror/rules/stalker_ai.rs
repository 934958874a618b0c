//! The stalker's AI state machine. She patrols until she sees a light or hears running, and then
//! chases. Only a flare repels her.

use glam::{DVec2, DVec3};

use super::layout::Layout;
use super::round::{GameEvent, Round};
use super::stalker::{AiState, FLARE_TOLERANCE_PER_KEY_S, FLARE_TOLERANCE_S, Stalker};
use super::survivor::{CharacterState, Survivor};
use crate::kit::grid::FlowField;
use crate::kit::steering::{Ground, seek, signed_angle_deg};
use crate::kit::walker::{WalkerInput, WalkerSettings, separation_velocity};

/// She is absent for between one and two times this, less 10% for each key taken.
const ABSENCE_S: f64 = 9.0;
/// She appears between these path distances from the nearest survivor.
const MIN_APPEAR_M: f64 = 7.0;
const MAX_APPEAR_M: f64 = 20.0;
/// Her ranges for seeing a lit torch, seeing an unlit survivor, and hearing running through walls.
const SEES_LIGHT_M: f64 = 15.0;
const SEES_DARK_M: f64 = 2.6;
const HEARS_M: f64 = 11.0;
/// Speeds are in m/s.
const PATROL_SPEED: f64 = 1.4;
/// The mean chase speed, and its increase for each key taken.
const CHASE_SPEED: f64 = 2.4;
const CHASE_SPEED_PER_KEY: f64 = 0.2;
/// The chase speed oscillates about its mean by this fraction, at this frequency.
const SURGE: f64 = 0.45;
const SURGE_HZ: f64 = 0.8;
const BURNING_SPEED: f64 = 1.1;
const REACH_M: f64 = 1.0;
/// The range and half angle of the cone in which a flare burns her.
const BEAM_M: f64 = 8.0;
const BEAM_DEG: f64 = 25.0;
/// The time for a full burn to wear off.
const BURN_RECOVERY_S: f64 = 5.0;
/// Her flow field is rebuilt when her goal has moved this far.
const REPLAN_M: f64 = 1.5;

const AGILITY: WalkerSettings = WalkerSettings {
    body: Stalker::BODY,
    acceleration: 11.0,
    turn_deg_s: 300.0,
    jump_height_m: 0.0,
};

impl Round {
    /// Runs the stalker's tick. `route` is her own flow field.
    pub(super) fn update_stalker(&mut self, layout: &Layout, route: &mut FlowField, dt: f64) {
        self.trigger_reveal(layout);
        let time_s = self.time_s;
        let age_s = self.time_s - self.stalker.state_since_s;
        let mut velocity = DVec2::ZERO;
        match self.stalker.state {
            AiState::Absent if time_s >= self.stalker.returns_at_s => {
                self.respawn_stalker(layout, route)
            }
            AiState::Revealing if age_s >= Stalker::REVEAL_S => {
                self.stalker.set_state(AiState::Chasing, time_s)
            }
            AiState::Appearing if age_s >= Stalker::APPEARING_S => {
                self.stalker.set_state(AiState::Patrolling, time_s)
            }
            AiState::Patrolling | AiState::Chasing => {
                velocity = self.chase_or_patrol(layout, route);
                self.burn_or_seize(layout, dt);
            }
            AiState::Seizing if age_s >= Stalker::SEIZING_S => {
                self.stalker.set_state(AiState::Vanishing, time_s)
            }
            AiState::Vanishing if age_s >= Stalker::VANISHING_S => {
                let delay_scale = 1.0 - 0.1 * self.keys_taken as f64;
                self.stalker.returns_at_s =
                    time_s + ABSENCE_S * (1.0 + self.rng.f64()) * delay_scale;
                self.stalker.set_state(AiState::Absent, time_s);
            }
            _ => {}
        }
        let stalker = &mut self.stalker;
        let separation = |survivor: &Survivor| {
            separation_velocity(stalker.walker.feet(), survivor.walker.feet(), REACH_M - 0.1)
        };
        let intent = WalkerInput {
            velocity: DVec3::from_flat(velocity),
            facing: (stalker.state == AiState::Seizing).then(|| DVec3::from_flat(stalker.goal)),
            separation: self
                .survivors
                .iter()
                .filter(|it| it.state != CharacterState::Down)
                .map(separation)
                .sum::<DVec3>()
                / 4.0,
            ..WalkerInput::default()
        };
        stalker
            .walker
            .step_without_physics(&AGILITY, &intent, dt, |from, to| layout.slide(from, to));
    }

    fn trigger_reveal(&mut self, layout: &Layout) {
        let reveal = &layout.plan.reveal;
        let is_in_trigger = |survivor: &&mut Survivor| {
            survivor.is_free() && reveal.trigger.contains(survivor.position())
        };
        if !self.is_revealed
            && self.stalker.state != AiState::Seizing
            && let Some(survivor) = self.survivors.iter_mut().find(is_in_trigger)
        {
            self.is_revealed = true;
            survivor.set_state(CharacterState::Frozen, self.time_s);
            self.stalker.appear(AiState::Revealing, reveal.at, survivor.position(), self.time_s);
            self.journal.push(self.time_s, self.stalker.walker.feet(), GameEvent::StalkerRevealed);
        }
    }

    /// Appears at a random patrol point that is near the survivors, but not too near.
    fn respawn_stalker(&mut self, layout: &Layout, route: &mut FlowField) {
        let free =
            || self.survivors.iter().filter(|survivor| survivor.is_free()).map(Survivor::position);
        route.compute(&layout.floor, free());
        let patrol_points =
            layout.plan.rooms.iter().flat_map(|room| &room.patrol_points).filter(|point| {
                let distance_m = route.distance_m(&layout.floor, **point);
                distance_m.is_some_and(|path_m| (MIN_APPEAR_M..MAX_APPEAR_M).contains(&path_m))
            });
        let pick = self.rng.usize(..patrol_points.clone().count().max(1));
        let Some((&point, survivor)) = patrol_points.clone().nth(pick).zip(free().next()) else {
            self.stalker.returns_at_s = self.time_s + Stalker::APPEARING_S;
            return;
        };
        self.stalker.appear(AiState::Appearing, point, survivor, self.time_s);
        self.journal.push(self.time_s, DVec3::from_flat(point), GameEvent::StalkerAppeared);
    }

    /// Updates her goal, and returns her velocity.
    fn chase_or_patrol(&mut self, layout: &Layout, route: &mut FlowField) -> DVec2 {
        let at = self.stalker.position();
        let stalker = &mut self.stalker;
        let is_noticed = |survivor: &&Survivor| {
            let distance_m = survivor.position().distance(at);
            let sight_m = if survivor.is_lit { SEES_LIGHT_M } else { SEES_DARK_M };
            (survivor.is_running && distance_m < HEARS_M)
                || (distance_m < sight_m && layout.has_line_of_sight(at, survivor.position()))
        };
        let noticed =
            self.survivors.iter().filter(|survivor| survivor.is_free()).filter(is_noticed);
        match noticed
            .map(Survivor::position)
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
        {
            Some(target) => {
                stalker.goal = target;
                if stalker.state == AiState::Patrolling {
                    stalker.set_state(AiState::Chasing, self.time_s);
                }
            }
            // She has lost the survivors, so she picks a patrol point in a room that one of them is
            // in.
            None if stalker.goal.distance(at) < REPLAN_M => {
                let room =
                    &layout.plan.rooms[self.survivors[self.rng.usize(..self.survivors.len())].room];
                stalker.goal =
                    self.rng.choice(&room.patrol_points).copied().unwrap_or(layout.plan.spawn);
                stalker.set_state(AiState::Patrolling, self.time_s);
            }
            None => {}
        }

        let surge = 1.0 + SURGE * (std::f64::consts::TAU * SURGE_HZ * self.time_s).sin();
        let speed = match stalker.state {
            _ if stalker.is_burning => BURNING_SPEED,
            AiState::Chasing => {
                (CHASE_SPEED + CHASE_SPEED_PER_KEY * self.keys_taken as f64) * surge
            }
            _ => PATROL_SPEED,
        };
        if layout.floor.is_clear(at, stalker.goal) {
            return seek(at, stalker.goal, speed);
        }
        let is_stale =
            stalker.routed_to.distance(stalker.goal) > REPLAN_M.min(at.distance(stalker.routed_to));
        if is_stale {
            route.compute(&layout.floor, [stalker.goal]);
            stalker.routed_to = stalker.goal;
        }
        layout.route_direction(route, at).unwrap_or_default() * speed
    }

    fn burn_or_seize(&mut self, layout: &Layout, dt: f64) {
        let at = self.stalker.position();
        let time_s = self.time_s;
        let stalker = &mut self.stalker;
        let is_within = |survivor: &Survivor, range_m: f64| {
            survivor.is_free()
                && survivor.position().distance(at) < range_m
                && layout.has_line_of_sight(survivor.position(), at)
        };
        stalker.is_burning = self.survivors.iter().any(|survivor| {
            let is_aimed = signed_angle_deg(survivor.walker.yaw_deg, at - survivor.position())
                .abs()
                < BEAM_DEG;
            survivor.is_flaring && is_aimed && is_within(survivor, BEAM_M)
        });
        let tolerance_s = FLARE_TOLERANCE_S + FLARE_TOLERANCE_PER_KEY_S * self.keys_taken as f64;
        stalker.burn = (stalker.burn
            + dt / if stalker.is_burning { tolerance_s } else { -BURN_RECOVERY_S })
        .max(0.0);
        if stalker.burn >= 1.0 {
            stalker.set_state(AiState::Vanishing, time_s);
            self.journal.push(time_s, stalker.walker.feet(), GameEvent::StalkerRepelled);
        } else if let Some(player) =
            self.survivors.iter().position(|survivor| is_within(survivor, REACH_M))
        {
            let survivor = &mut self.survivors[player];
            survivor.set_state(CharacterState::Seized, time_s);
            survivor.hearts -= 1;
            // Stop both, face to face, because the `seized` camera is composed for that.
            survivor.walker.velocity = DVec3::ZERO;
            stalker.walker.velocity = DVec3::ZERO;
            stalker.goal = survivor.position();
            stalker.is_burning = false;
            stalker.set_state(AiState::Seizing, time_s);
            self.journal.push(time_s, survivor.walker.feet(), GameEvent::Seized { player });
        }
    }
}
