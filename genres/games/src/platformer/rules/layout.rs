//! The level's layout: its rooms joined side by side into one tile grid, and the objects on it.

use fastrand::Rng;
use glam::{DVec2, IVec2, Vec3, dvec2, ivec2};
use serde::Deserialize;
use sightline_camera::file;
use sightline_sim::level::{Collider, Level, Marker, Shape};

use super::moving_objects::{Hazard, HazardKind, MovingPlatform};
use super::room::{Room, RoutePosition, TileMaterial};

/// The height of the sea.
pub(crate) const SEA_M: f64 = 2.0;
/// The terrain's front and back z. The heroes run at z = 0.
pub(crate) const FRONT_M: f32 = 0.6;
pub(crate) const BACK_M: f32 = -3.5;
/// The most pickups, hazards or checkpoints in a level. A round stores one bit for each.
pub(super) const MAX_INDICES: usize = 256;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LayoutFile {
    version: u32,
    rooms: Vec<Room>,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) enum Tile {
    #[default]
    Air,
    Solid(TileMaterial),
    /// A one-way platform, which can be jumped through from below.
    Plank,
    Spikes,
    Spring,
}

impl Tile {
    pub(crate) fn is_solid(self) -> bool {
        matches!(self, Self::Solid(_))
    }

    pub(crate) fn is_standable(self) -> bool {
        self.is_solid() || self == Self::Plank
    }
}

/// Scenery with no effect on play.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Decoration {
    Tree,
    Gate,
    Pagoda,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pickup {
    pub(crate) at: DVec2,
    pub(crate) is_star: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) rooms: Vec<Room>,
    pub(crate) size: IVec2,
    /// Stored column by column, from the sea bed up.
    tiles: Vec<Tile>,
    pub(crate) platforms: Vec<MovingPlatform>,
    pub(crate) hazards: Vec<Hazard>,
    pub(crate) pickups: Vec<Pickup>,
    pub(crate) checkpoints: Vec<DVec2>,
    pub(crate) decorations: Vec<(Decoration, DVec2)>,
    pub(super) storms: Vec<[f64; 2]>,
    pub(super) start: DVec2,
    /// The lighthouse's door.
    pub(crate) goal: DVec2,
}

impl Layout {
    /// The built-in level. The seed sets the starting phase of each platform and hazard.
    pub(crate) fn new(seed: u64) -> Self {
        let LayoutFile { version, mut rooms } = file::from_toml(sightline_assets::LANTERN_COAST)
            .unwrap_or_else(|error| panic!("the built-in course: {error}"));
        assert_eq!(version, 1, "the built-in course's version");
        let mut size = IVec2::ZERO;
        for index in 0..rooms.len() {
            let (before, rest) = rooms.split_at_mut(index);
            rest[0].place_after(before.last());
            size = size.max(ivec2(rest[0].right(), rest[0].top));
        }
        let tiles = vec![Tile::Air; size.element_product() as usize];
        let mut layout = Self { size, tiles, ..Self::default() };
        let mut rng = Rng::with_seed(seed);
        for room in &rooms {
            for (y, row) in (room.floor..).zip(room.map.lines().rev()) {
                for (x, letter) in (room.left..).zip(row.chars()) {
                    layout.parse_tile(letter, ivec2(x, y), room, &mut rng);
                }
            }
            layout.storms.extend(room.storm.map(|ends| ends.map(|x| x + f64::from(room.left))));
        }
        let counts = [layout.pickups.len(), layout.hazards.len(), layout.checkpoints.len()];
        assert!(
            counts.iter().all(|count| *count <= MAX_INDICES),
            "the built-in course is too full"
        );
        Self { rooms, ..layout }
    }

    fn parse_tile(&mut self, letter: char, cell: IVec2, room: &Room, rng: &mut Rng) {
        let foot = cell.as_dvec2() + dvec2(0.5, 0.0);
        let middle = foot + dvec2(0.0, 0.5);
        let column = (cell.x * self.size.y) as usize;
        let tile = &mut self.tiles[column + cell.y as usize];
        let mut hazard = |kind| self.hazards.push(Hazard { kind, home: middle, phase: rng.f64() });
        match letter {
            ' ' => {}
            '#' | '%' => {
                *tile = Tile::Solid(if letter == '%' { room.stone } else { TileMaterial::Rock });
                if cell.y == room.floor {
                    let stone = if room.stone == TileMaterial::Mosaic {
                        room.stone
                    } else {
                        TileMaterial::Rock
                    };
                    self.tiles[column..][..cell.y as usize].fill(Tile::Solid(stone));
                }
            }
            '=' => *tile = Tile::Plank,
            '^' => *tile = Tile::Spikes,
            'S' => *tile = Tile::Spring,
            'c' => hazard(HazardKind::Crab),
            'j' => hazard(HazardKind::Jelly),
            'f' => hazard(HazardKind::Wheel),
            '-' => self.extend_platform_path(foot + DVec2::Y, DVec2::X, rng),
            '|' => self.extend_platform_path(foot + DVec2::Y, DVec2::Y, rng),
            'o' | '*' => self.pickups.push(Pickup { at: middle, is_star: letter == '*' }),
            'C' => self.checkpoints.push(foot),
            't' => self.decorations.push((Decoration::Tree, foot)),
            'g' => self.decorations.push((Decoration::Gate, foot)),
            'p' => self.decorations.push((Decoration::Pagoda, foot)),
            '@' => self.start = foot,
            '!' => self.goal = foot,
            _ => panic!("the built-in course: `{letter}` in `{}` means nothing", room.name),
        }
    }

    /// Extends the platform path that ends one `step` before `deck`, or else starts a new one.
    fn extend_platform_path(&mut self, deck: DVec2, step: DVec2, rng: &mut Rng) {
        match self.platforms.iter_mut().find(|platform| platform.to + step == deck) {
            Some(platform) => platform.to = deck,
            None => self.platforms.push(MovingPlatform { from: deck, to: deck, phase: rng.f64() }),
        }
    }

    /// Tiles outside the grid are air.
    pub(crate) fn tile(&self, x: i32, y: i32) -> Tile {
        let is_inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&y);
        if is_inside { self.tiles[(x * self.size.y + y) as usize] } else { Tile::Air }
    }

    /// The index of the room that contains `x`, or of the nearest room.
    pub(crate) fn room_at(&self, x: f64) -> usize {
        self.rooms.partition_point(|room| f64::from(room.left) <= x).saturating_sub(1)
    }

    /// Where `at` is relative to the level's route.
    pub(crate) fn locate(&self, at: DVec2) -> RoutePosition {
        self.rooms[self.room_at(at.x)].locate(at)
    }

    /// The progress of `at` toward the goal, from 0 to 1.
    pub(crate) fn progress(&self, at: DVec2) -> f64 {
        (self.locate(at).along_m / self.locate(self.goal).along_m).clamp(0.0, 1.0)
    }

    /// The runs of consecutive columns in `room` for which `predicate` is true, as (first column,
    /// length).
    pub(crate) fn runs(room: &Room, predicate: impl Fn(i32) -> bool) -> Vec<(i32, i32)> {
        let mut runs: Vec<(i32, i32)> = Vec::new();
        for x in (room.left..room.right()).filter(|x| predicate(*x)) {
            match runs.last_mut() {
                Some((first, length)) if *first + *length == x => *length += 1,
                _ => runs.push((x, 1)),
            }
        }
        runs
    }

    /// The solid tiles as colliders, for the camera's collision and occlusion queries.
    pub(crate) fn level(&self) -> Level {
        let mut level = Level::default();
        for (room, y) in self.rooms.iter().flat_map(|room| (0..room.top).map(move |y| (room, y))) {
            for (x, length) in Self::runs(room, |x| self.tile(x, y).is_solid()) {
                let size = Vec3::new(length as f32, 1.0, FRONT_M - BACK_M);
                let center = Vec3::new(x as f32, y as f32, BACK_M) + size / 2.0;
                level.colliders.push(Collider::new(Shape::Box(size), center.as_dvec3()));
            }
        }
        level.spawns.push(Marker::new("spawn", self.start.extend(0.0), -90.0));
        level
    }
}
