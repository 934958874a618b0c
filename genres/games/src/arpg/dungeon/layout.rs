//! Generates the dungeon's layout from a seed: nine rooms on a 3 × 3 grid, joined by bridges.
//!
//! A random spanning tree (Kruskal's algorithm) connects the rooms, and a few extra bridges add
//! loops. Each room's distance from the entry then decides what it can hold.

use fastrand::Rng;
use glam::{DVec2, IVec2, dvec2};

/// The number of rooms along each side of the grid.
const GRID_SIZE: i32 = 3;
/// The distance between the centres of neighbouring rooms.
const ROOM_SPACING_M: f64 = 24.0;
/// The range of an ordinary room's half width.
const ROOM_MIN_HALF_M: i32 = 6;
const ROOM_MAX_HALF_M: i32 = 8;
const THRONE_HALF_M: f64 = 9.0;
/// The chance that two neighbouring rooms get a bridge when a path already connects them.
const LOOP_CHANCE: f64 = 0.4;

/// The outward direction of each side of a room.
pub(crate) const SIDES: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
/// Half the width of a door, and of a bridge.
pub(crate) const DOOR_HALF_WIDTH_M: f64 = 2.0;
pub(crate) const WALL_THICKNESS_M: f64 = 1.0;
/// Every floor is within this distance of the origin, along each axis.
pub(crate) const HALF_EXTENT_M: f64 = ROOM_SPACING_M + THRONE_HALF_M + WALL_THICKNESS_M;
pub(crate) const VAULT_COUNT: usize = 3;
/// The yaw that faces the camera, which is toward the bottom of the screen.
pub(crate) const FACE_CAMERA_YAW_DEG: f64 = -135.0;

/// An axis-aligned rectangle on the ground, in (x, z).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) center: DVec2,
    pub(crate) half: DVec2,
}

impl Rect {
    /// Whether `position` is inside by at least `margin_m`.
    pub(crate) fn contains(&self, position: DVec2, margin_m: f64) -> bool {
        (position - self.center).abs().cmple(self.half - margin_m).all()
    }

    /// The point `inset_m` inside a corner. `signs` selects the corner, with ±1 on each axis.
    pub(crate) fn corner(&self, signs: DVec2, inset_m: f64) -> DVec2 {
        self.center + (self.half - inset_m) * signs
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoomKind {
    Entry,
    /// Has no roof. It holds a landmark and a chest.
    Courtyard,
    /// Roofed, with a champion who carries a seal.
    Vault,
    Throne,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room {
    pub(crate) floor: Rect,
    pub(crate) kind: RoomKind,
    /// The number of bridges between this room and the entry.
    pub(crate) depth: u32,
    /// Whether each of [`SIDES`] has a door.
    pub(crate) doors: [bool; 4],
}

/// A bridge between two rooms, from the edge of one floor to the edge of the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bridge {
    pub(crate) floor: Rect,
    /// The axis that it runs along, as a unit vector.
    pub(crate) along: DVec2,
}

/// An obstacle in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fixture {
    Brazier,
    Pillar,
    Obelisk,
    Statue,
    Crystals,
    Well,
    Tomb,
    Throne,
}

impl Fixture {
    pub(crate) fn half_m(self) -> f64 {
        match self {
            Self::Brazier | Self::Pillar | Self::Obelisk => 0.5,
            Self::Statue | Self::Crystals | Self::Tomb => 1.1,
            Self::Well | Self::Throne => 1.4,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    /// Sorted by depth, except that the throne room is last.
    pub(crate) rooms: Vec<Room>,
    pub(crate) bridges: Vec<Bridge>,
    pub(crate) fixtures: Vec<(Fixture, DVec2)>,
    /// The throne room's only doorway.
    pub(crate) gate: Rect,
}

impl Layout {
    pub(crate) fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let links = choose_links(&mut rng);
        let mut rooms = rooms(&links, &mut rng);
        let bridges = links.iter().map(|&[from, to]| join(&mut rooms, from, to)).collect();
        rooms.sort_by_key(|room| (room.kind == RoomKind::Throne, room.depth));

        let throne = &rooms[rooms.len() - 1];
        let out = if throne.doors[0] { DVec2::X } else { DVec2::Y };
        let gate = Rect {
            center: throne.floor.center + out * (THRONE_HALF_M + WALL_THICKNESS_M / 2.0),
            half: out * WALL_THICKNESS_M / 2.0 + (1.0 - out) * DOOR_HALF_WIDTH_M,
        };
        let fixtures = place_fixtures(&rooms, &mut rng);
        Self { rooms, bridges, fixtures, gate }
    }

    pub(crate) fn entry(&self) -> &Room {
        &self.rooms[0]
    }

    pub(crate) fn throne_room(&self) -> &Room {
        &self.rooms[self.rooms.len() - 1]
    }

    /// Whether `position` is on a floor, at least `margin_m` from every wall, edge and fixture.
    pub(crate) fn is_walkable(&self, position: DVec2, margin_m: f64) -> bool {
        let on_bridge = |&Bridge { floor, along }: &Bridge| {
            Rect { half: floor.half + along * 2.0 * margin_m, ..floor }.contains(position, margin_m)
        };
        let is_clear_of = |(fixture, center): &(Fixture, DVec2)| {
            position.distance(*center) > fixture.half_m() + margin_m
        };
        (self.rooms.iter().any(|room| room.floor.contains(position, margin_m))
            || self.bridges.iter().any(on_bridge))
            && self.fixtures.iter().all(is_clear_of)
    }
}

/// Grid indices. The throne room is at the top of the screen, and the entry at the bottom.
const THRONE: usize = 0;
const ENTRY: usize = (GRID_SIZE * GRID_SIZE - 1) as usize;

fn cell(index: usize) -> IVec2 {
    IVec2::new(index as i32 % GRID_SIZE, index as i32 / GRID_SIZE)
}

/// Chooses which neighbouring rooms get bridges, as index pairs with the lower first. The result is
/// a random spanning tree (Kruskal's algorithm) plus a few loops.
fn choose_links(rng: &mut Rng) -> Vec<[usize; 2]> {
    let pairs = (0..=ENTRY).flat_map(|from| (from..=ENTRY).map(move |to| [from, to]));
    let mut links: Vec<_> =
        pairs.filter(|&[from, to]| cell(from).distance_squared(cell(to)) == 1).collect();
    rng.shuffle(&mut links);
    let mut components: Vec<usize> = (0..=ENTRY).collect();
    links.retain(|&[from, to]| {
        let kept = components[from];
        let joined = components[to];
        // The throne room gets only one bridge, so that no path leads through it.
        if from == THRONE {
            return std::mem::replace(&mut components[THRONE], usize::MAX) == THRONE;
        }
        for component in components.iter_mut().filter(|component| **component == joined) {
            *component = kept;
        }
        kept != joined || rng.f64() < LOOP_CHANCE
    });
    links
}

fn rooms(links: &[[usize; 2]], rng: &mut Rng) -> Vec<Room> {
    // Bellman-Ford relaxation gives each room's distance from the entry.
    let mut depths = [u32::MAX - 1; ENTRY + 1];
    depths[ENTRY] = 0;
    for &[a, b] in links.iter().cycle().take(links.len() * ENTRY) {
        let depth_a = depths[a];
        let depth_b = depths[b];
        depths[a] = depth_a.min(depth_b + 1);
        depths[b] = depth_b.min(depth_a + 1);
    }
    let mut vault_candidates: Vec<usize> =
        (THRONE + 1..ENTRY).filter(|index| depths[*index] > 1).collect();
    rng.shuffle(&mut vault_candidates);
    let room = |index: usize| {
        let kind = match index {
            THRONE => RoomKind::Throne,
            ENTRY => RoomKind::Entry,
            _ if vault_candidates[..VAULT_COUNT].contains(&index) => RoomKind::Vault,
            _ => RoomKind::Courtyard,
        };
        let mut half_m = || f64::from(rng.i32(ROOM_MIN_HALF_M..=ROOM_MAX_HALF_M));
        let half = match kind {
            RoomKind::Throne => DVec2::splat(THRONE_HALF_M),
            RoomKind::Entry => DVec2::splat(ROOM_MIN_HALF_M.into()),
            RoomKind::Courtyard | RoomKind::Vault => dvec2(half_m(), half_m()),
        };
        let center = (cell(index) - GRID_SIZE / 2).as_dvec2() * ROOM_SPACING_M;
        Room { floor: Rect { center, half }, kind, depth: depths[index], doors: [false; 4] }
    };
    (0..=ENTRY).map(room).collect()
}

/// Adds doors to two neighbouring rooms, and returns the bridge between them.
fn join(rooms: &mut [Room], from: usize, to: usize) -> Bridge {
    let side = usize::from(cell(from).x == cell(to).x);
    rooms[from].doors[side] = true;
    rooms[to].doors[side + 2] = true;
    let along = SIDES[side];
    let a = rooms[from].floor;
    let b = rooms[to].floor;
    let start = a.center + a.half * along;
    let end = b.center - b.half * along;
    let half = (end - start) / 2.0 + (1.0 - along) * DOOR_HALF_WIDTH_M;
    Bridge { floor: Rect { center: start.midpoint(end), half }, along }
}

fn place_fixtures(rooms: &[Room], rng: &mut Rng) -> Vec<(Fixture, DVec2)> {
    const SIDE_CORNERS: [DVec2; 2] = [dvec2(1.0, -1.0), dvec2(-1.0, 1.0)];
    let corners = SIDE_CORNERS.into_iter().chain([DVec2::ONE, DVec2::NEG_ONE]);
    let mut landmarks = [Fixture::Statue, Fixture::Crystals, Fixture::Well, Fixture::Tomb];
    rng.shuffle(&mut landmarks);
    let mut landmarks = landmarks.into_iter();
    let mut fixtures = Vec::new();
    for &Room { floor, kind, .. } in rooms {
        fixtures.extend(SIDE_CORNERS.map(|signs| (Fixture::Brazier, floor.corner(signs, 1.5))));
        match kind {
            RoomKind::Entry => fixtures.push((Fixture::Obelisk, floor.corner(DVec2::NEG_ONE, 1.8))),
            RoomKind::Courtyard => fixtures.extend(landmarks.next().zip(Some(floor.center))),
            RoomKind::Vault => fixtures
                .extend(corners.clone().map(|signs| (Fixture::Pillar, floor.corner(signs, 3.5)))),
            RoomKind::Throne => fixtures.push((Fixture::Throne, floor.corner(DVec2::NEG_ONE, 2.0))),
        }
    }
    fixtures
}
