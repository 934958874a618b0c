//! Minions, which march down their lanes in waves, and the towers that wait for them.

use fastrand::Rng;
use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::round::{MINIONS, Round, STRUCTURES};
use super::unit::{Kind, Team, Unit};
use super::vale::{LANES, Vale};
use crate::kit::steering::{self, Ground};

const WAVE: [Kind; 6] =
    [Kind::Footman, Kind::Footman, Kind::Footman, Kind::Caster, Kind::Caster, Kind::Brute];
const WAVE_S: f64 = 14.0;
/// The time from one member of a wave to the next.
const FILE_S: f64 = 0.3;
/// Minions grow mightier by this much a minute, so that no match lasts for ever.
const MIGHT_A_MINUTE: f64 = 0.2;
/// For the same reason structures crumble: from the first time on, their might halves in the second.
const CRUMBLING_S: (f64, f64) = (150.0, 90.0);
/// A fallen minion keeps its slot for this long, by when nothing is still flying at it or from it.
pub(crate) const LINGER_S: f64 = 2.0;

const SIGHT_M: f64 = 7.0;
/// A minion heads for the point of its lane that is this far ahead, in one of three files.
const STRIDE_M: f64 = 4.0;
/// A hero seems this much further away than a minion, and a structure half as much.
const HERO_HANDICAP_M: f64 = 4.0;
/// How fast minions that overlap are parted, in metres a second for each metre.
const JOSTLE: f64 = 5.0;
const APART_M: f64 = 1.25;
/// Each minion looks round once in this many ticks.
const GLANCE_TICKS: usize = 8;
/// A tower remembers for this long that a hero harmed one of its own.
const GRUDGE_S: f64 = 1.0;

impl Round {
    pub(super) fn send_waves(&mut self, vale: &Vale, rng: &mut Rng, dt: f64) {
        let [wave, file] = [WAVE_S, FILE_S].map(|seconds| (seconds / dt).round() as u32);
        let phase = (self.tick - 1) % wave;
        let Some(&kind) = WAVE.get((phase / file) as usize).filter(|_| phase.is_multiple_of(file))
        else {
            return;
        };
        for (lane, team) in (0..LANES).flat_map(|lane| Team::BOTH.map(|team| (lane, team))) {
            if kind == Kind::Brute && !self.is_breached(team.other(), LANES - 1 - lane) {
                continue;
            }
            let at =
                vale.side(team).lanes[lane].point(0.0) + DVec2::new(rng.f64(), rng.f64()) - 0.5;
            let (time_s, might) = (self.time_s, 1.0 + MIGHT_A_MINUTE * self.time_s / 60.0);
            let is_free = |unit: &&mut Unit| unit.fallen_s(time_s).is_some_and(|s| s > LINGER_S);
            if let Some(slot) = self.units[MINIONS].iter_mut().find(is_free) {
                *slot = Unit { might, ..Unit::new(kind, team, lane, at, time_s) };
            }
        }
    }

    pub(super) fn run_minions(&mut self, vale: &Vale, dt: f64) {
        let walkers = self.living().filter(|(_, unit)| !unit.kind.is_structure());
        let crowd: SmallVec<[DVec2; 128]> = walkers.map(|(_, unit)| unit.at()).collect();
        for slot in MINIONS {
            if !self.units[slot].is_alive() {
                continue;
            }
            let Unit { team, lane, foe, .. } = self.units[slot];
            let (at, speed) = (self.units[slot].at(), self.units[slot].speed(self.time_s));
            let mut foe = foe.filter(|&foe| self.is_prey(team, foe) && self.winner.is_none());
            if (self.tick as usize + slot).is_multiple_of(GLANCE_TICKS) && self.winner.is_none() {
                foe = self.choose_prey(team, at, SIGHT_M, |_, other| match other.kind {
                    Kind::Hero => Some(HERO_HANDICAP_M),
                    Kind::Tower | Kind::Core => Some(HERO_HANDICAP_M / 2.0),
                    _ => Some(0.0),
                });
            }
            self.units[slot].foe = foe;
            let mut intent = self.engage(slot, vale);
            if foe.is_none() && self.winner.is_none() {
                let lane = &vale.side(team).lanes[lane];
                let ahead = lane.point(lane.progress_m(at) + STRIDE_M);
                let abreast = (ahead - at).normalize_or_zero().perp() * ((slot % 3) as f64 - 1.0);
                intent.velocity = DVec3::from_flat(vale.way(at, ahead + abreast * APART_M) * speed);
            }
            intent.shove =
                DVec3::from_flat(steering::separation(at, crowd.iter().copied(), APART_M) * JOSTLE);
            self.units[slot].walk(&intent, dt, |to| vale.footing(to));
        }
    }

    /// A tower stays on one foe, and takes minions first, unless a hero has just provoked it.
    pub(super) fn run_structures(&mut self, vale: &Vale) {
        for slot in STRUCTURES {
            self.units[slot].might =
                ((CRUMBLING_S.0 - self.time_s) / CRUMBLING_S.1).min(0.0).exp2();
            let tower = &self.units[slot];
            let is_provoked_by = |other: usize| {
                let at_s = self.heroes.get(other).and_then(|hero| hero.provoked_at_s);
                at_s.is_some_and(|at_s| self.time_s - at_s < GRUDGE_S)
            };
            let range_m = tower.kind.breed().range_m;
            let rank = |other: usize, unit: &Unit| match unit.kind {
                _ if is_provoked_by(other) => 0.0,
                _ if tower.foe == Some(other) => 1.0,
                Kind::Hero => 3.0,
                _ => 2.0,
            };
            let handicap_m = |other: usize, unit: &Unit| Some(rank(other, unit) * 2.0 * range_m);
            let is_armed = tower.is_alive() && self.winner.is_none();
            let foe =
                is_armed.then(|| self.choose_prey(tower.team, tower.at(), range_m, handicap_m));
            self.units[slot].foe = foe.flatten();
            self.engage(slot, vale);
        }
    }
}
