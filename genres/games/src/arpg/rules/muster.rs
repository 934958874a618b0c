//! How a round starts: who and what is in each room.

use fastrand::Rng;
use glam::DVec2;

use super::breeds::Kind;
use super::hero::Hero;
use super::monster::{Monster, Mood};
use super::prize::Cache;
use super::round::Round;
use crate::arpg::dungeon::{FRONT_DEG, Plan, Purpose, Room};

/// A pack's size for one player. Each other player adds one.
const PACK: usize = 8;
/// The king's guard, which rises in two halves.
pub(super) const GUARD: usize = 10;
/// What packs are drawn from. A room has one of these.
const PACKS: [[Kind; 4]; 3] = [
    [Kind::Imp, Kind::Imp, Kind::Skeleton, Kind::Imp],
    [Kind::Skeleton, Kind::Cultist, Kind::Skeleton, Kind::Imp],
    [Kind::Cultist, Kind::Imp, Kind::Imp, Kind::Skeleton],
];
/// How much tougher monsters are for each bridge from the entry, and for each further player.
const TOUGHER: (f64, f64) = (0.12, 0.65);
const URNS_PER_ROOM: usize = 4;
/// Nothing starts nearer than this to anything else.
const ELBOW_M: f64 = 1.1;

impl Round {
    pub(super) fn new(plan: &Plan, players: usize, seed: u64) -> Self {
        let mut round = Self { rng: Rng::with_seed(seed), ..Self::default() };
        for player in 0..players {
            let aside_m = 1.1 * (player as f64 - (players - 1) as f64 / 2.0);
            let at = plan.entry().floor.center + DVec2::new(aside_m, -aside_m);
            round.heroes.push(Hero::new(at, FRONT_DEG));
        }
        for (index, room) in plan.rooms.iter().enumerate() {
            round.stock(plan, room);
            round.people(plan, index);
        }
        round
    }

    /// A free place in a room, between two distances from its walls.
    fn spot(&mut self, plan: &Plan, room: &Room, inset_m: [f64; 2]) -> DVec2 {
        let floor = room.floor;
        let mut anywhere =
            || floor.center + (DVec2::new(self.rng.f64(), self.rng.f64()) * 2.0 - 1.0) * floor.half;
        loop {
            let at = anywhere();
            let in_ring = floor.holds(at, inset_m[0]) && !floor.holds(at, inset_m[1]);
            let mut taken =
                self.monsters.iter().map(Monster::at).chain(self.caches.iter().map(|it| it.at));
            if in_ring && plan.has_room(at, 0.9) && taken.all(|other| other.distance(at) > ELBOW_M)
            {
                return at;
            }
        }
    }

    fn stock(&mut self, plan: &Plan, room: &Room) {
        for _ in 0..URNS_PER_ROOM {
            let at = self.spot(plan, room, [0.9, 1.2]);
            self.caches.push(Cache { at, is_chest: false, opened_at_s: None });
        }
        if room.purpose == Purpose::Court {
            let at = room.floor.corner(DVec2::NEG_ONE, 1.6);
            self.caches.push(Cache { at, is_chest: true, opened_at_s: None });
        }
    }

    fn people(&mut self, plan: &Plan, index: usize) {
        let (room, others) = (&plan.rooms[index], self.heroes.len() - 1);
        let for_party = 1.0 + TOUGHER.1 * others as f64;
        let toughness = for_party * (1.0 + TOUGHER.0 * f64::from(room.depth.saturating_sub(1)));
        let (count, mood) = match room.purpose {
            Purpose::Entry => return,
            Purpose::Court | Purpose::Vault => (PACK + others, Mood::Dormant),
            Purpose::Throne => (GUARD, Mood::Buried),
        };
        let kinds = PACKS[self.rng.usize(..PACKS.len())];
        for kind in kinds.into_iter().cycle().take(count) {
            let (at, yaw_deg) = (self.spot(plan, room, [2.0, 6.0]), 360.0 * self.rng.f64());
            let mut monster = Monster::new(kind, index, at, yaw_deg, toughness);
            monster.mood = mood;
            self.monsters.push(monster);
        }
        let (kind, at, toughness) = match room.purpose {
            Purpose::Vault => (Kind::Champion, room.floor.center, toughness),
            Purpose::Throne => (Kind::King, room.floor.corner(DVec2::NEG_ONE, 7.5), for_party),
            _ => return,
        };
        self.monsters.push(Monster::new(kind, index, at, FRONT_DEG, toughness));
    }
}
