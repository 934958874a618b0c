//! The map's layout: lanes, obstacles, and steering around the obstacles.
//!
//! The level file marks Azure's half. Ember's half is the same, rotated by 180° about the centre.

use glam::{DVec2, Vec3Swizzles};
use sightline_sim::level::Level;

use super::unit::{Team, UnitKind};

pub(crate) const LANE_COUNT: usize = 3;
/// Named from Azure's side. Ember's first lane is Azure's last.
const LANE_NAMES: [&str; LANE_COUNT] = ["top", "middle", "bottom"];
/// A unit's centre stays this far from obstacles.
const CLEARANCE_M: f64 = 0.5;
/// The extra margin used when steering around an obstacle.
const STEERING_MARGIN_M: f64 = 0.25;

/// The level of `moba`.
pub(crate) fn level() -> Level {
    Level::from_toml(sightline_assets::VALE).unwrap_or_else(|why| panic!("a built-in level: {why}"))
}

/// A circular obstacle. No two touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Circle {
    pub(crate) center: DVec2,
    pub(crate) radius_m: f64,
}

/// A lane's centre line, from one team's gate to the other's core.
#[derive(Clone, Debug)]
pub(crate) struct Lane(pub(crate) Vec<DVec2>);

/// One team's half of the map.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub(crate) fountain: DVec2,
    pub(crate) lanes: [Lane; LANE_COUNT],
    /// Each lane's outer and inner tower, and then the core.
    pub(crate) structures: Vec<(UnitKind, DVec2)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    sides: [Side; 2],
    pub(crate) shrines: [DVec2; 2],
    pub(crate) thickets: Vec<Circle>,
    obstacles: Vec<Circle>,
}

impl Layout {
    /// The walkable area extends this far from the centre, along each axis.
    pub(crate) const HALF_EXTENT_M: f64 = 37.0;
    pub(crate) const FOUNTAIN_RADIUS_M: f64 = 4.5;

    pub(crate) fn read(level: &Level) -> Self {
        let markers = |name: &str| -> Vec<DVec2> {
            level.markers_named(name).map(|marker| marker.position.xz()).collect()
        };
        let side = |sign: f64| {
            let markers =
                |name: &str| markers(name).into_iter().map(move |position| position * sign);
            let towers = LANE_NAMES.iter().flat_map(|lane| markers(&format!("{lane}_tower")));
            let structures = towers.map(|position| (UnitKind::Tower, position));
            Side {
                fountain: markers("fountain").sum(),
                lanes: LANE_NAMES.map(|lane| Lane(markers(lane).collect())),
                structures: structures
                    .chain(markers("core").map(|position| (UnitKind::Core, position)))
                    .collect(),
            }
        };
        let sides = [side(1.0), side(-1.0)];
        let thickets: Vec<_> = (level.zones.iter().filter(|zone| zone.name == "thicket"))
            .map(|zone| Circle { center: zone.center.xz(), radius_m: zone.size.x / 2.0 })
            .collect();
        let built = (sides.iter().flat_map(|side| &side.structures))
            .map(|&(kind, center)| Circle { center, radius_m: kind.stats().radius_m });
        let shrine: DVec2 = markers("shrine").into_iter().sum();
        let obstacles = built.chain(thickets.iter().copied()).collect();
        Self { sides, shrines: [shrine, -shrine], thickets, obstacles }
    }

    pub(crate) fn side(&self, team: Team) -> &Side {
        &self.sides[team as usize]
    }

    /// The walkable position nearest to `position`.
    pub(crate) fn nearest_walkable(&self, position: DVec2) -> DVec2 {
        let position =
            position.clamp(DVec2::splat(-Self::HALF_EXTENT_M), DVec2::splat(Self::HALF_EXTENT_M));
        let clear_m = |circle: &Circle| circle.radius_m + CLEARANCE_M;
        let contains =
            |circle: &&Circle| circle.center.distance_squared(position) < clear_m(circle).powi(2);
        self.obstacles.iter().find(contains).map_or(position, |circle| {
            circle.center + (position - circle.center).normalize_or(DVec2::X) * clear_m(circle)
        })
    }

    /// The direction to walk from `from` to reach `to`: straight, or along a tangent of the first
    /// obstacle between them. The obstacles are separate circles, so this never reaches a dead end.
    pub(crate) fn steer(&self, from: DVec2, to: DVec2) -> DVec2 {
        let (direction, length_m) = (to - from).normalize_and_length();
        let wide_m = |circle: &Circle| circle.radius_m + CLEARANCE_M + STEERING_MARGIN_M;
        let along_m = |circle: &Circle| (circle.center - from).dot(direction);
        let is_between = |circle: &&Circle| {
            (0.0..length_m - STEERING_MARGIN_M).contains(&along_m(circle))
                && (circle.center - from).perp_dot(direction).abs() < wide_m(circle)
        };
        let between = self.obstacles.iter().filter(is_between);
        between.min_by(|a, b| along_m(a).total_cmp(&along_m(b))).map_or(direction, |circle| {
            let (toward, distance_m) = (circle.center - from).normalize_and_length();
            let angle = (wide_m(circle) / distance_m).min(1.0).asin();
            DVec2::from_angle(angle.copysign(toward.perp_dot(direction))).rotate(toward)
        })
    }
}

impl Lane {
    /// Each segment, with the distance along the lane at which it starts.
    fn segments(&self) -> impl Iterator<Item = (f64, DVec2, DVec2)> {
        self.0.windows(2).scan(0.0, |start_m, ends| {
            let next_m = *start_m + ends[0].distance(ends[1]);
            Some((std::mem::replace(start_m, next_m), ends[0], ends[1]))
        })
    }

    /// The distance along the lane of the point nearest to `position`.
    pub(crate) fn progress_m(&self, position: DVec2) -> f64 {
        let nearest = self.segments().map(|(start_m, from, to)| {
            let (direction, length_m) = (to - from).normalize_and_length();
            let along_m = (position - from).dot(direction).clamp(0.0, length_m);
            (position.distance_squared(from + direction * along_m), start_m + along_m)
        });
        nearest.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, progress_m)| progress_m)
    }

    pub(crate) fn point(&self, progress_m: f64) -> DVec2 {
        let segment = self.segments().take_while(|(start_m, ..)| *start_m <= progress_m).last();
        segment.map_or(self.0[0], |(start_m, from, to)| from.move_towards(to, progress_m - start_m))
    }
}
