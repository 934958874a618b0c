//! Minion waves, and the towers' targeting.

use fastrand::Rng;
use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::layout::{LANE_COUNT, Layout};
use super::round::{MINIONS, Round, STRUCTURES};
use super::unit::{Team, Unit, UnitKind};
use crate::kit::steering::{self, Ground};

const WAVE: [UnitKind; 6] = [
    UnitKind::Footman,
    UnitKind::Footman,
    UnitKind::Footman,
    UnitKind::Caster,
    UnitKind::Caster,
    UnitKind::Brute,
];
const WAVE_INTERVAL_S: f64 = 14.0;
/// The time between the spawns within a wave.
const SPAWN_INTERVAL_S: f64 = 0.3;
/// New minions get this much stronger each minute, so that every match ends.
const STRENGTH_PER_MINUTE: f64 = 0.2;
/// For the same reason, structures lose strength exponentially from this time on.
const DECAY_START_S: f64 = 150.0;
const DECAY_HALF_LIFE_S: f64 = 90.0;
/// A dead minion keeps its slot for this long, until no projectile refers to it.
pub(crate) const CORPSE_S: f64 = 2.0;

const SIGHT_M: f64 = 7.0;
/// A minion steers toward the point this far ahead on its lane, in one of three columns.
const LANE_LOOK_AHEAD_M: f64 = 4.0;
/// Added to a hero's distance when a minion chooses a target. A structure gets half as much.
const HERO_PENALTY_M: f64 = 4.0;
/// How fast overlapping minions separate, in metres per second for each metre of overlap.
const SEPARATION_RATE: f64 = 5.0;
const SPACING_M: f64 = 1.25;
/// Each minion searches for a target once in this many ticks.
const RETARGET_TICKS: usize = 8;
/// How long a hero keeps tower aggro after damaging an enemy hero.
const AGGRO_S: f64 = 1.0;

impl Round {
    pub(super) fn spawn_waves(&mut self, layout: &Layout, rng: &mut Rng, dt: f64) {
        let [wave, interval] =
            [WAVE_INTERVAL_S, SPAWN_INTERVAL_S].map(|seconds| (seconds / dt).round() as u32);
        let phase = (self.tick - 1) % wave;
        let Some(&kind) =
            WAVE.get((phase / interval) as usize).filter(|_| phase.is_multiple_of(interval))
        else {
            return;
        };
        for (lane, team) in (0..LANE_COUNT).flat_map(|lane| Team::BOTH.map(|team| (lane, team))) {
            if kind == UnitKind::Brute && !self.is_lane_open(team.other(), LANE_COUNT - 1 - lane) {
                continue;
            }
            let position =
                layout.side(team).lanes[lane].point(0.0) + DVec2::new(rng.f64(), rng.f64()) - 0.5;
            let time_s = self.time_s;
            let strength = 1.0 + STRENGTH_PER_MINUTE * self.time_s / 60.0;
            let is_free = |unit: &&mut Unit| unit.dead_for_s(time_s).is_some_and(|s| s > CORPSE_S);
            if let Some(slot) = self.units[MINIONS].iter_mut().find(is_free) {
                *slot = Unit { strength, ..Unit::new(kind, team, lane, position, time_s) };
            }
        }
    }

    pub(super) fn update_minions(&mut self, layout: &Layout, dt: f64) {
        let walkers = self.living().filter(|(_, unit)| !unit.kind.is_structure());
        let crowd: SmallVec<[DVec2; 128]> = walkers.map(|(_, unit)| unit.position()).collect();
        for slot in MINIONS {
            if !self.units[slot].is_alive() {
                continue;
            }
            let Unit { team, lane, attack_target, .. } = self.units[slot];
            let position = self.units[slot].position();
            let speed = self.units[slot].speed(self.time_s);
            let mut attack_target = attack_target.filter(|&attack_target| {
                self.can_attack(team, attack_target) && self.winner.is_none()
            });
            if (self.tick as usize + slot).is_multiple_of(RETARGET_TICKS) && self.winner.is_none() {
                attack_target =
                    self.choose_target(team, position, SIGHT_M, |_, other| match other.kind {
                        UnitKind::Hero => Some(HERO_PENALTY_M),
                        UnitKind::Tower | UnitKind::Core => Some(HERO_PENALTY_M / 2.0),
                        _ => Some(0.0),
                    });
            }
            self.units[slot].attack_target = attack_target;
            let mut intent = self.attack_and_approach(slot, layout);
            if attack_target.is_none() && self.winner.is_none() {
                let lane = &layout.side(team).lanes[lane];
                let ahead = lane.point(lane.progress_m(position) + LANE_LOOK_AHEAD_M);
                let column =
                    (ahead - position).normalize_or_zero().perp() * ((slot % 3) as f64 - 1.0);
                intent.velocity =
                    DVec3::from_flat(layout.steer(position, ahead + column * SPACING_M) * speed);
            }
            intent.separation = DVec3::from_flat(
                steering::separation(position, crowd.iter().copied(), SPACING_M) * SEPARATION_RATE,
            );
            self.units[slot].walk(&intent, dt, |to| layout.nearest_walkable(to));
        }
    }

    /// A tower keeps its target and prefers minions, unless a hero has just drawn its aggro.
    pub(super) fn update_structures(&mut self, layout: &Layout) {
        for slot in STRUCTURES {
            self.units[slot].strength =
                ((DECAY_START_S - self.time_s) / DECAY_HALF_LIFE_S).min(0.0).exp2();
            let tower = &self.units[slot];
            let has_aggro = |other: usize| {
                let at_s = self.heroes.get(other).and_then(|hero| hero.aggro_at_s);
                at_s.is_some_and(|at_s| self.time_s - at_s < AGGRO_S)
            };
            let range_m = tower.kind.stats().range_m;
            let rank = |other: usize, unit: &Unit| match unit.kind {
                _ if has_aggro(other) => 0.0,
                _ if tower.attack_target == Some(other) => 1.0,
                UnitKind::Hero => 3.0,
                _ => 2.0,
            };
            let penalty_m = |other: usize, unit: &Unit| Some(rank(other, unit) * 2.0 * range_m);
            let is_armed = tower.is_alive() && self.winner.is_none();
            let attack_target = is_armed
                .then(|| self.choose_target(tower.team, tower.position(), range_m, penalty_m));
            self.units[slot].attack_target = attack_target.flatten();
            self.attack_and_approach(slot, layout);
        }
    }
}
