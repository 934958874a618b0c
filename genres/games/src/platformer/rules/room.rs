//! One room of the level, as read from its file.

use glam::{DVec2, dvec2};
use serde::Deserialize;

/// A room's camera bounds extend this far into its neighbours, so that the hero is in both views
/// during the blend.
const OVERLAP_M: f64 = 6.0;
/// The bounds extend this far above the room's highest tile.
const HEADROOM_M: f64 = 8.0;
/// Each metre away from the route costs as much as this many metres of progress.
const OFF_ROUTE_COST: f64 = 3.0;

/// What a solid tile is made of.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TileMaterial {
    #[default]
    Rock,
    Brick,
    /// Pixel art.
    Mosaic,
}

/// Positions are relative to the room's left edge and the sea bed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Room {
    /// The name of its camera zone and camera bounds.
    pub(crate) name: String,
    pub(crate) title: String,
    /// The name of its camera technique, and a one-line description, for the HUD.
    pub(crate) technique: String,
    pub(crate) note: String,
    /// The height of the map's bottom row. Solid tiles in that row extend down to the sea bed.
    pub(super) floor: i32,
    pub(super) map: String,
    /// The material of `%` tiles and of the back wall.
    #[serde(default)]
    pub(crate) stone: TileMaterial,
    /// A back wall: its start x, end x and height.
    pub(crate) wall: Option<[i32; 3]>,
    /// The number of equal sections that it is divided into, each with a camera anchor.
    #[serde(default)]
    pub(crate) courts: u32,
    /// The x at which a storm starts, and the x at which it ends.
    pub(super) storm: Option<[f64; 2]>,
    /// Its camera bounds, if they are not the default rectangle.
    #[serde(default)]
    outline: Vec<DVec2>,
    /// The route through it, if that is not simply left to right.
    #[serde(default)]
    route: Vec<DVec2>,
    /// The remaining fields are computed from the map and the rooms before it.
    #[serde(skip)]
    pub(crate) left: i32,
    #[serde(skip)]
    pub(crate) width: i32,
    #[serde(skip)]
    pub(super) top: i32,
    #[serde(skip)]
    start_m: f64,
}

/// A point's position relative to the route through the level.
pub(crate) struct RoutePosition {
    /// The distance along the route from the level's start.
    pub(crate) along_m: f64,
    /// The penalty for being away from the route, in metres of progress.
    pub(crate) off_route_cost_m: f64,
}

impl Room {
    /// Computes the room's size, and places it to the right of `last`.
    pub(super) fn place_after(&mut self, last: Option<&Self>) {
        self.width = self.map.lines().map(str::len).max().unwrap_or(0) as i32;
        self.top = self.floor + self.map.lines().count() as i32;
        if let Some(last) = last {
            self.left = last.right();
            self.start_m = last.end_m();
        }
        let left = -OVERLAP_M;
        let right = f64::from(self.width) + OVERLAP_M;
        if self.outline.is_empty() {
            let top = f64::from(self.top) + HEADROOM_M;
            self.outline =
                [(left, 0.0), (right, 0.0), (right, top), (left, top)].map(DVec2::from).into();
        }
    }

    pub(crate) fn right(&self) -> i32 {
        self.left + self.width
    }

    fn origin(&self) -> DVec2 {
        dvec2(self.left.into(), 0.0)
    }

    pub(crate) fn outline(&self) -> impl Iterator<Item = DVec2> {
        self.outline.iter().map(|point| *point + self.origin())
    }

    /// The height of the ground at the room's left edge.
    pub(crate) fn entrance_y(&self) -> i32 {
        let solid = self.map.lines().rev().take_while(|row| row.starts_with(['#', '%']));
        self.floor + solid.count() as i32
    }

    /// The length of the route from the level's start to this room's exit.
    pub(super) fn end_m(&self) -> f64 {
        let route_m: f64 = self.route.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        self.start_m + if self.route.is_empty() { self.width.into() } else { route_m }
    }

    /// Projects `at`, a point in this room, on to the level's route.
    pub(super) fn locate(&self, at: DVec2) -> RoutePosition {
        let at = at - self.origin();
        let mut walked_m = 0.0;
        let mut nearest = None::<(f64, f64)>;
        for leg in self.route.windows(2) {
            let (direction, length_m) = (leg[1] - leg[0]).normalize_and_length();
            let along_m = (at - leg[0]).dot(direction).clamp(0.0, length_m);
            let off_m = at.distance(leg[0] + direction * along_m);
            if nearest.is_none_or(|(_, nearest_m)| off_m < nearest_m) {
                nearest = Some((walked_m + along_m, off_m));
            }
            walked_m += length_m;
        }
        let (along_m, off_m) = nearest.unwrap_or((at.x, 0.0));
        RoutePosition { along_m: self.start_m + along_m, off_route_cost_m: OFF_ROUTE_COST * off_m }
    }
}
