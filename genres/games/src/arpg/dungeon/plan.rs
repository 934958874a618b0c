//! A floor plan from a seed: nine rooms on a lattice, and the bridges between them.

use fastrand::Rng;
use glam::{DVec2, IVec2, dvec2};

/// Rooms to a side of the lattice, and the distance between their middles.
const LATTICE: i32 = 3;
const PITCH_M: f64 = 24.0;
/// The least and greatest half width of a room, and that of the throne room.
const ROOM_HALF_M: (i32, i32) = (6, 8);
const THRONE_HALF_M: f64 = 9.0;
/// The chance that two rooms which are already connected get a bridge as well.
const SHORT_CUT_CHANCE: f64 = 0.4;

/// The ways out of a room.
pub(crate) const SIDES: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
/// Half the width of a door, and of a bridge.
pub(crate) const DOOR_HALF_M: f64 = 2.0;
pub(crate) const WALL_M: f64 = 1.0;
/// Every floor is within this distance of the origin, along each axis.
pub(crate) const REACH_M: f64 = PITCH_M + THRONE_HALF_M + WALL_M;
pub(crate) const VAULTS: usize = 3;
/// The yaw that faces the bottom of the picture, and so the camera.
pub(crate) const FRONT_DEG: f64 = -135.0;

/// A rectangle of ground, in (x, z).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Plot {
    pub(crate) center: DVec2,
    pub(crate) half: DVec2,
}

impl Plot {
    /// Whether `at` is inside by at least `margin_m`.
    pub(crate) fn holds(&self, at: DVec2, margin_m: f64) -> bool {
        (at - self.center).abs().cmple(self.half - margin_m).all()
    }

    /// The point `inset_m` inside the corner that `signs` names.
    pub(crate) fn corner(&self, signs: DVec2, inset_m: f64) -> DVec2 {
        self.center + (self.half - inset_m) * signs
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Entry,
    /// Open to the sky, with a landmark and a chest.
    Court,
    /// Roofed, with a champion who carries a seal.
    Vault,
    Throne,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room {
    pub(crate) floor: Plot,
    pub(crate) purpose: Purpose,
    /// How many bridges from the entry it is.
    pub(crate) depth: u32,
    /// Whether each of [`SIDES`] has a door.
    pub(crate) doors: [bool; 4],
}

/// The way between two rooms, from the edge of one's floor to the edge of the other's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bridge {
    pub(crate) floor: Plot,
    /// The axis that it runs along, as a unit vector.
    pub(crate) along: DVec2,
}

/// Something that stands on a floor, and is walked round.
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
pub(crate) struct Plan {
    /// In order of depth, but that the throne room is last.
    pub(crate) rooms: Vec<Room>,
    pub(crate) bridges: Vec<Bridge>,
    pub(crate) fixtures: Vec<(Fixture, DVec2)>,
    /// The throne room's only doorway.
    pub(crate) gate: Plot,
}

impl Plan {
    pub(crate) fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let links = link(&mut rng);
        let mut rooms = rooms(&links, &mut rng);
        let bridges = links.iter().map(|&[from, to]| join(&mut rooms, from, to)).collect();
        rooms.sort_by_key(|room| (room.purpose == Purpose::Throne, room.depth));

        let throne = &rooms[rooms.len() - 1];
        let out = if throne.doors[0] { DVec2::X } else { DVec2::Y };
        let gate = Plot {
            center: throne.floor.center + out * (THRONE_HALF_M + WALL_M / 2.0),
            half: out * WALL_M / 2.0 + (1.0 - out) * DOOR_HALF_M,
        };
        let fixtures = furnish(&rooms, &mut rng);
        Self { rooms, bridges, fixtures, gate }
    }

    pub(crate) fn entry(&self) -> &Room {
        &self.rooms[0]
    }

    pub(crate) fn throne_room(&self) -> &Room {
        &self.rooms[self.rooms.len() - 1]
    }

    /// Whether `at` is on a floor, at least `margin_m` from every wall, edge and fixture.
    pub(crate) fn has_room(&self, at: DVec2, margin_m: f64) -> bool {
        let on_bridge = |&Bridge { floor, along }: &Bridge| {
            Plot { half: floor.half + along * 2.0 * margin_m, ..floor }.holds(at, margin_m)
        };
        let is_clear_of = |(fixture, center): &(Fixture, DVec2)| {
            at.distance(*center) > fixture.half_m() + margin_m
        };
        (self.rooms.iter().any(|room| room.floor.holds(at, margin_m))
            || self.bridges.iter().any(on_bridge))
            && self.fixtures.iter().all(is_clear_of)
    }
}

/// The throne room is at the top of the picture, and the entry at the bottom.
const THRONE: usize = 0;
const ENTRY: usize = (LATTICE * LATTICE - 1) as usize;

fn cell(index: usize) -> IVec2 {
    IVec2::new(index as i32 % LATTICE, index as i32 / LATTICE)
}

/// Pairs of neighbours, the lesser first, that connect all the rooms: Kruskal's tree, and a loop or two.
fn link(rng: &mut Rng) -> Vec<[usize; 2]> {
    let pairs = (0..=ENTRY).flat_map(|from| (from..=ENTRY).map(move |to| [from, to]));
    let mut links: Vec<_> =
        pairs.filter(|&[from, to]| cell(from).distance_squared(cell(to)) == 1).collect();
    rng.shuffle(&mut links);
    let mut islands: Vec<usize> = (0..=ENTRY).collect();
    links.retain(|&[from, to]| {
        let (kept, joined) = (islands[from], islands[to]);
        // The throne room takes one bridge, so that no way leads through it.
        if from == THRONE {
            return std::mem::replace(&mut islands[THRONE], usize::MAX) == THRONE;
        }
        islands.iter_mut().filter(|island| **island == joined).for_each(|island| *island = kept);
        kept != joined || rng.f64() < SHORT_CUT_CHANCE
    });
    links
}

fn rooms(links: &[[usize; 2]], rng: &mut Rng) -> Vec<Room> {
    let mut depths = [u32::MAX - 1; ENTRY + 1];
    depths[ENTRY] = 0;
    for &[a, b] in links.iter().cycle().take(links.len() * ENTRY) {
        (depths[a], depths[b]) = (depths[a].min(depths[b] + 1), depths[b].min(depths[a] + 1));
    }
    let mut inner: Vec<usize> = (THRONE + 1..ENTRY).filter(|index| depths[*index] > 1).collect();
    rng.shuffle(&mut inner);
    let room = |index: usize| {
        let purpose = match index {
            THRONE => Purpose::Throne,
            ENTRY => Purpose::Entry,
            _ if inner[..VAULTS].contains(&index) => Purpose::Vault,
            _ => Purpose::Court,
        };
        let mut half_m = || f64::from(rng.i32(ROOM_HALF_M.0..=ROOM_HALF_M.1));
        let half = match purpose {
            Purpose::Throne => DVec2::splat(THRONE_HALF_M),
            Purpose::Entry => DVec2::splat(ROOM_HALF_M.0.into()),
            Purpose::Court | Purpose::Vault => dvec2(half_m(), half_m()),
        };
        let center = (cell(index) - LATTICE / 2).as_dvec2() * PITCH_M;
        Room { floor: Plot { center, half }, purpose, depth: depths[index], doors: [false; 4] }
    };
    (0..=ENTRY).map(room).collect()
}

/// Gives two neighbours their doors, and the bridge between them.
fn join(rooms: &mut [Room], from: usize, to: usize) -> Bridge {
    let side = usize::from(cell(from).x == cell(to).x);
    (rooms[from].doors[side], rooms[to].doors[side + 2]) = (true, true);
    let (along, a, b) = (SIDES[side], rooms[from].floor, rooms[to].floor);
    let (start, end) = (a.center + a.half * along, b.center - b.half * along);
    let half = (end - start) / 2.0 + (1.0 - along) * DOOR_HALF_M;
    Bridge { floor: Plot { center: start.midpoint(end), half }, along }
}

fn furnish(rooms: &[Room], rng: &mut Rng) -> Vec<(Fixture, DVec2)> {
    const FLANKS: [DVec2; 2] = [dvec2(1.0, -1.0), dvec2(-1.0, 1.0)];
    let corners = FLANKS.into_iter().chain([DVec2::ONE, DVec2::NEG_ONE]);
    let mut landmarks = [Fixture::Statue, Fixture::Crystals, Fixture::Well, Fixture::Tomb];
    rng.shuffle(&mut landmarks);
    let (mut landmarks, mut fixtures) = (landmarks.into_iter(), Vec::new());
    for &Room { floor, purpose, .. } in rooms {
        fixtures.extend(FLANKS.map(|signs| (Fixture::Brazier, floor.corner(signs, 1.5))));
        match purpose {
            Purpose::Entry => fixtures.push((Fixture::Obelisk, floor.corner(DVec2::NEG_ONE, 1.8))),
            Purpose::Court => fixtures.extend(landmarks.next().zip(Some(floor.center))),
            Purpose::Vault => fixtures
                .extend(corners.clone().map(|signs| (Fixture::Pillar, floor.corner(signs, 3.5)))),
            Purpose::Throne => fixtures.push((Fixture::Throne, floor.corner(DVec2::NEG_ONE, 2.0))),
        }
    }
    fixtures
}
