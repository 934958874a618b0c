//! Spawns the heroes, enemies and containers at the start of a round.

use fastrand::Rng;
use glam::DVec2;

use super::enemy::{AiState, Enemy};
use super::enemy_kinds::EnemyKind;
use super::hero::Hero;
use super::items::Container;
use super::round::Round;
use crate::arpg::dungeon::{FACE_CAMERA_YAW_DEG, Layout, Room, RoomKind};

/// The number of enemies in a room for one player. Each extra player adds one.
const PACK_SIZE: usize = 8;
/// The number of the king's guards. He summons them in two halves.
pub(super) const BOSS_GUARD_COUNT: usize = 10;
/// Each room picks one of these lists, and cycles through it.
const PACKS: [[EnemyKind; 4]; 3] = [
    [EnemyKind::Imp, EnemyKind::Imp, EnemyKind::Skeleton, EnemyKind::Imp],
    [EnemyKind::Skeleton, EnemyKind::Cultist, EnemyKind::Skeleton, EnemyKind::Imp],
    [EnemyKind::Cultist, EnemyKind::Imp, EnemyKind::Imp, EnemyKind::Skeleton],
];
/// The extra enemy health, as a fraction, for each bridge from the entry.
const HEALTH_PER_DEPTH: f64 = 0.12;
/// The extra enemy health, as a fraction, for each extra player.
const HEALTH_PER_PLAYER: f64 = 0.65;
const URNS_PER_ROOM: usize = 4;
/// The minimum distance between spawn positions.
const SPAWN_SPACING_M: f64 = 1.1;

impl Round {
    pub(super) fn new(layout: &Layout, players: usize, seed: u64) -> Self {
        let mut round = Self { rng: Rng::with_seed(seed), ..Self::default() };
        for player in 0..players {
            let offset_m = 1.1 * (player as f64 - (players - 1) as f64 / 2.0);
            let position = layout.entry().floor.center + DVec2::new(offset_m, -offset_m);
            round.heroes.push(Hero::new(position, FACE_CAMERA_YAW_DEG));
        }
        for (index, room) in layout.rooms.iter().enumerate() {
            round.spawn_containers(layout, room);
            round.spawn_enemies(layout, index);
        }
        round
    }

    /// Finds a free position in a room, between two distances from its walls, by rejection
    /// sampling.
    fn free_position(&mut self, layout: &Layout, room: &Room, inset_m: [f64; 2]) -> DVec2 {
        let floor = room.floor;
        let mut random_position =
            || floor.center + (DVec2::new(self.rng.f64(), self.rng.f64()) * 2.0 - 1.0) * floor.half;
        loop {
            let position = random_position();
            let in_ring =
                floor.contains(position, inset_m[0]) && !floor.contains(position, inset_m[1]);
            let mut taken = self
                .enemies
                .iter()
                .map(Enemy::position)
                .chain(self.containers.iter().map(|it| it.position));
            if in_ring
                && layout.is_walkable(position, 0.9)
                && taken.all(|other| other.distance(position) > SPAWN_SPACING_M)
            {
                return position;
            }
        }
    }

    fn spawn_containers(&mut self, layout: &Layout, room: &Room) {
        for _ in 0..URNS_PER_ROOM {
            let position = self.free_position(layout, room, [0.9, 1.2]);
            self.containers.push(Container { position, is_chest: false, opened_at_s: None });
        }
        if room.kind == RoomKind::Courtyard {
            let position = room.floor.corner(DVec2::NEG_ONE, 1.6);
            self.containers.push(Container { position, is_chest: true, opened_at_s: None });
        }
    }

    fn spawn_enemies(&mut self, layout: &Layout, index: usize) {
        let room = &layout.rooms[index];
        let others = self.heroes.len() - 1;
        let party_scale = 1.0 + HEALTH_PER_PLAYER * others as f64;
        let health_scale =
            party_scale * (1.0 + HEALTH_PER_DEPTH * f64::from(room.depth.saturating_sub(1)));
        let (count, state) = match room.kind {
            RoomKind::Entry => return,
            RoomKind::Courtyard | RoomKind::Vault => (PACK_SIZE + others, AiState::Dormant),
            RoomKind::Throne => (BOSS_GUARD_COUNT, AiState::Buried),
        };
        let kinds = PACKS[self.rng.usize(..PACKS.len())];
        for kind in kinds.into_iter().cycle().take(count) {
            let position = self.free_position(layout, room, [2.0, 6.0]);
            let yaw_deg = 360.0 * self.rng.f64();
            let mut enemy = Enemy::new(kind, index, position, yaw_deg, health_scale);
            enemy.state = state;
            self.enemies.push(enemy);
        }
        let (kind, position, health_scale) = match room.kind {
            RoomKind::Vault => (EnemyKind::Champion, room.floor.center, health_scale),
            RoomKind::Throne => {
                (EnemyKind::King, room.floor.corner(DVec2::NEG_ONE, 7.5), party_scale)
            }
            _ => return,
        };
        self.enemies.push(Enemy::new(kind, index, position, FACE_CAMERA_YAW_DEG, health_scale));
    }
}
