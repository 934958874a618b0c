//! The map: its lanes, what stands in the way, and how to walk round that.
//!
//! The level marks out Azure's side. Ember's is the same, turned half way round the middle.

use glam::{DVec2, Vec3Swizzles};
use sightline_sim::level::Level;

use super::unit::{Kind, Team};

pub(crate) const LANES: usize = 3;
/// As Azure sees them. Ember's first lane is Azure's last.
const LANE_NAMES: [&str; LANES] = ["top", "middle", "bottom"];
/// Walkers keep their middles this far from what is in their way, and steer a little wider.
const ELBOW_M: f64 = 0.5;
const BERTH_M: f64 = 0.25;

/// The level of `moba`.
pub(crate) fn level() -> Level {
    Level::from_toml(sightline_assets::VALE).unwrap_or_else(|why| panic!("a built-in level: {why}"))
}

/// Something round that must be walked round. No two touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub(crate) center: DVec2,
    pub(crate) radius_m: f64,
}

/// The middle of a lane, from one team's gate to the other's core.
#[derive(Clone, Debug)]
pub(crate) struct Lane(pub(crate) Vec<DVec2>);

/// One team's half of the map.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub(crate) fountain: DVec2,
    pub(crate) lanes: [Lane; LANES],
    /// Each lane's outer and inner tower, and then the core.
    pub(crate) structures: Vec<(Kind, DVec2)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Vale {
    sides: [Side; 2],
    pub(crate) shrines: [DVec2; 2],
    pub(crate) thickets: Vec<Disc>,
    obstacles: Vec<Disc>,
}

impl Vale {
    /// Nobody walks further than this from the middle, along either axis.
    pub(crate) const HALF_M: f64 = 37.0;
    pub(crate) const FOUNTAIN_M: f64 = 4.5;

    pub(crate) fn read(level: &Level) -> Self {
        let marked = |name: &str| -> Vec<DVec2> {
            level.markers_named(name).map(|marker| marker.position.xz()).collect()
        };
        let side = |turn: f64| {
            let marked = |name: &str| marked(name).into_iter().map(move |at| at * turn);
            let towers = LANE_NAMES.iter().flat_map(|lane| marked(&format!("{lane}_tower")));
            let structures = towers.map(|at| (Kind::Tower, at));
            Side {
                fountain: marked("fountain").sum(),
                lanes: LANE_NAMES.map(|lane| Lane(marked(lane).collect())),
                structures: structures.chain(marked("core").map(|at| (Kind::Core, at))).collect(),
            }
        };
        let sides = [side(1.0), side(-1.0)];
        let thickets: Vec<_> = (level.zones.iter().filter(|zone| zone.name == "thicket"))
            .map(|zone| Disc { center: zone.center.xz(), radius_m: zone.size.x / 2.0 })
            .collect();
        let built = (sides.iter().flat_map(|side| &side.structures))
            .map(|&(kind, center)| Disc { center, radius_m: kind.breed().radius_m });
        let shrine: DVec2 = marked("shrine").into_iter().sum();
        let obstacles = built.chain(thickets.iter().copied()).collect();
        Self { sides, shrines: [shrine, -shrine], thickets, obstacles }
    }

    pub(crate) fn side(&self, team: Team) -> &Side {
        &self.sides[team as usize]
    }

    /// The nearest place to `at` where a walker can stand.
    pub(crate) fn footing(&self, at: DVec2) -> DVec2 {
        let at = at.clamp(DVec2::splat(-Self::HALF_M), DVec2::splat(Self::HALF_M));
        let clear_m = |disc: &Disc| disc.radius_m + ELBOW_M;
        let holds = |disc: &&Disc| disc.center.distance_squared(at) < clear_m(disc).powi(2);
        self.obstacles.iter().find(holds).map_or(at, |disc| {
            disc.center + (at - disc.center).normalize_or(DVec2::X) * clear_m(disc)
        })
    }

    /// The way to walk from `from` to reach `to`: straight, or along a tangent of the first thing
    /// between them. Since all are round and apart, that never leads into a dead end.
    pub(crate) fn way(&self, from: DVec2, to: DVec2) -> DVec2 {
        let (way, length_m) = (to - from).normalize_and_length();
        let wide_m = |disc: &Disc| disc.radius_m + ELBOW_M + BERTH_M;
        let along_m = |disc: &Disc| (disc.center - from).dot(way);
        let is_between = |disc: &&Disc| {
            (0.0..length_m - BERTH_M).contains(&along_m(disc))
                && (disc.center - from).perp_dot(way).abs() < wide_m(disc)
        };
        let between = self.obstacles.iter().filter(is_between);
        between.min_by(|a, b| along_m(a).total_cmp(&along_m(b))).map_or(way, |disc| {
            let (toward, distance_m) = (disc.center - from).normalize_and_length();
            let turn = (wide_m(disc) / distance_m).min(1.0).asin();
            DVec2::from_angle(turn.copysign(toward.perp_dot(way))).rotate(toward)
        })
    }
}

impl Lane {
    /// Each straight stretch, with the distance along the lane at which it starts.
    fn legs(&self) -> impl Iterator<Item = (f64, DVec2, DVec2)> {
        self.0.windows(2).scan(0.0, |start_m, ends| {
            let next_m = *start_m + ends[0].distance(ends[1]);
            Some((std::mem::replace(start_m, next_m), ends[0], ends[1]))
        })
    }

    /// How far along it the nearest point to `at` is.
    pub(crate) fn progress_m(&self, at: DVec2) -> f64 {
        let nearest = self.legs().map(|(start_m, from, to)| {
            let (way, length_m) = (to - from).normalize_and_length();
            let along_m = (at - from).dot(way).clamp(0.0, length_m);
            (at.distance_squared(from + way * along_m), start_m + along_m)
        });
        nearest.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, progress_m)| progress_m)
    }

    pub(crate) fn point(&self, progress_m: f64) -> DVec2 {
        let leg = self.legs().take_while(|(start_m, ..)| *start_m <= progress_m).last();
        leg.map_or(self.0[0], |(start_m, from, to)| from.move_towards(to, progress_m - start_m))
    }
}
