//! The course: its rooms set side by side as one grid of tiles, and what stands on them.

use fastrand::Rng;
use glam::{DVec2, IVec2, Vec3, dvec2, ivec2};
use serde::Deserialize;
use sightline_camera::file;
use sightline_sim::level::{Collider, Level, Marker, Shape};

use super::clockwork::{Hazard, Kind, Raft};
use super::room::{Room, Stone};

/// The height of the sea.
pub(crate) const SEA_M: f64 = 2.0;
/// Where the land ends, toward the player and away. Heroes run at z = 0.
pub(crate) const FRONT_M: f32 = 0.6;
pub(crate) const BACK_M: f32 = -3.5;
/// A round keeps one bit for each prize, hazard and checkpoint.
pub(super) const MOST_MARKS: usize = 256;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseFile {
    version: u32,
    rooms: Vec<Room>,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) enum Tile {
    #[default]
    Air,
    Solid(Stone),
    /// It can be jumped through from below.
    Plank,
    Urchin,
    Spring,
}

impl Tile {
    pub(crate) fn is_solid(self) -> bool {
        matches!(self, Self::Solid(_))
    }

    pub(crate) fn bears_weight(self) -> bool {
        self.is_solid() || self == Self::Plank
    }
}

/// What is only to be looked at.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ornament {
    Tree,
    Gate,
    Pagoda,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Prize {
    pub(crate) at: DVec2,
    pub(crate) is_star: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Course {
    pub(crate) rooms: Vec<Room>,
    pub(crate) size: IVec2,
    /// Column by column, from the sea bed up.
    tiles: Vec<Tile>,
    pub(crate) rafts: Vec<Raft>,
    pub(crate) hazards: Vec<Hazard>,
    pub(crate) prizes: Vec<Prize>,
    pub(crate) checkpoints: Vec<DVec2>,
    pub(crate) ornaments: Vec<(Ornament, DVec2)>,
    pub(super) storms: Vec<[f64; 2]>,
    pub(super) start: DVec2,
    /// The lighthouse's door.
    pub(crate) goal: DVec2,
}

impl Course {
    /// The built-in course. The seed sets where in its cycle each raft and hazard starts.
    pub(crate) fn new(seed: u64) -> Self {
        let CourseFile { version, mut rooms } = file::from_toml(sightline_assets::LANTERN_COAST)
            .unwrap_or_else(|why| panic!("the built-in course: {why}"));
        assert_eq!(version, 1, "the built-in course's version");
        let mut size = IVec2::ZERO;
        for index in 0..rooms.len() {
            let (before, rest) = rooms.split_at_mut(index);
            rest[0].place_after(before.last());
            size = size.max(ivec2(rest[0].right(), rest[0].top));
        }
        let tiles = vec![Tile::Air; size.element_product() as usize];
        let (mut course, mut rng) = (Self { size, tiles, ..Self::default() }, Rng::with_seed(seed));
        for room in &rooms {
            for (y, row) in (room.floor..).zip(room.map.lines().rev()) {
                for (x, letter) in (room.left..).zip(row.chars()) {
                    course.put(letter, ivec2(x, y), room, &mut rng);
                }
            }
            course.storms.extend(room.storm.map(|ends| ends.map(|x| x + f64::from(room.left))));
        }
        let marks = [course.prizes.len(), course.hazards.len(), course.checkpoints.len()];
        assert!(marks.iter().all(|count| *count <= MOST_MARKS), "the built-in course is too full");
        Self { rooms, ..course }
    }

    fn put(&mut self, letter: char, cell: IVec2, room: &Room, rng: &mut Rng) {
        let foot = cell.as_dvec2() + dvec2(0.5, 0.0);
        let (middle, column) = (foot + dvec2(0.0, 0.5), (cell.x * self.size.y) as usize);
        let tile = &mut self.tiles[column + cell.y as usize];
        let mut hazard = |kind| self.hazards.push(Hazard { kind, home: middle, phase: rng.f64() });
        match letter {
            ' ' => {}
            '#' | '%' => {
                *tile = Tile::Solid(if letter == '%' { room.stone } else { Stone::Rock });
                if cell.y == room.floor {
                    let stone = if room.stone == Stone::Mosaic { room.stone } else { Stone::Rock };
                    self.tiles[column..][..cell.y as usize].fill(Tile::Solid(stone));
                }
            }
            '=' => *tile = Tile::Plank,
            '^' => *tile = Tile::Urchin,
            'S' => *tile = Tile::Spring,
            'c' => hazard(Kind::Crab),
            'j' => hazard(Kind::Jelly),
            'f' => hazard(Kind::Wheel),
            '-' => self.lay_track(foot + DVec2::Y, DVec2::X, rng),
            '|' => self.lay_track(foot + DVec2::Y, DVec2::Y, rng),
            'o' | '*' => self.prizes.push(Prize { at: middle, is_star: letter == '*' }),
            'C' => self.checkpoints.push(foot),
            't' => self.ornaments.push((Ornament::Tree, foot)),
            'g' => self.ornaments.push((Ornament::Gate, foot)),
            'p' => self.ornaments.push((Ornament::Pagoda, foot)),
            '@' => self.start = foot,
            '!' => self.goal = foot,
            _ => panic!("the built-in course: `{letter}` in `{}` means nothing", room.name),
        }
    }

    /// Lengthens the raft's track that ends one `step` before `deck`, or else starts one.
    fn lay_track(&mut self, deck: DVec2, step: DVec2, rng: &mut Rng) {
        match self.rafts.iter_mut().find(|raft| raft.to + step == deck) {
            Some(raft) => raft.to = deck,
            None => self.rafts.push(Raft { from: deck, to: deck, phase: rng.f64() }),
        }
    }

    /// Outside the grid there is air.
    pub(crate) fn tile(&self, x: i32, y: i32) -> Tile {
        let is_inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&y);
        if is_inside { self.tiles[(x * self.size.y + y) as usize] } else { Tile::Air }
    }

    /// The number of the room that `x` is in, or is nearest to.
    pub(crate) fn room_at(&self, x: f64) -> usize {
        self.rooms.partition_point(|room| f64::from(room.left) <= x).saturating_sub(1)
    }

    /// How far along the course a place is, and what its straying from the route costs.
    pub(crate) fn locate(&self, at: DVec2) -> (f64, f64) {
        self.rooms[self.room_at(at.x)].locate(at)
    }

    /// How much of the way to the goal a place is, from 0 to 1.
    pub(crate) fn share(&self, at: DVec2) -> f64 {
        (self.locate(at).0 / self.locate(self.goal).0).clamp(0.0, 1.0)
    }

    /// Each stretch of `room` in which `holds` is true of every column: its first
    /// column and its length.
    pub(crate) fn runs(room: &Room, holds: impl Fn(i32) -> bool) -> Vec<(i32, i32)> {
        let mut runs: Vec<(i32, i32)> = Vec::new();
        for x in (room.left..room.right()).filter(|x| holds(*x)) {
            match runs.last_mut() {
                Some((first, length)) if *first + *length == x => *length += 1,
                _ => runs.push((x, 1)),
            }
        }
        runs
    }

    /// What a camera could run into, or lose a hero behind.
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
