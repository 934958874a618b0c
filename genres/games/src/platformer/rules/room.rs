//! One room of the course, as its file gives it.

use glam::{DVec2, dvec2};
use serde::Deserialize;

/// A room's bounds reach this far into its neighbours, so that the hero is in both pictures while
/// one camera hands over to the next.
const OVERLAP_M: f64 = 6.0;
/// They reach this far above its highest tile.
const HEADROOM_M: f64 = 8.0;
/// A metre off a room's route is as bad as this many back along it.
const STRAYING: f64 = 3.0;

/// What a solid tile is made of.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stone {
    #[default]
    Rock,
    Brick,
    /// Pixel art.
    Mosaic,
}

/// Places are from the room's left edge, and from the sea bed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Room {
    /// What its zone and its bounds are published as.
    pub(crate) name: String,
    pub(crate) title: String,
    /// What its camera does: the name, and a line about it.
    pub(crate) technique: String,
    pub(crate) note: String,
    /// The height of the map's last row. What is solid there goes down to the sea bed.
    pub(super) floor: i32,
    pub(super) map: String,
    /// What `%` and the back wall are made of.
    #[serde(default)]
    pub(crate) stone: Stone,
    /// A back wall: where it starts and ends, and its height.
    pub(crate) wall: Option<[i32; 3]>,
    /// It is divided into this many courts, each with a camera anchor.
    #[serde(default)]
    pub(crate) courts: u32,
    /// Where a storm starts, and where it blows over.
    pub(super) storm: Option<[f64; 2]>,
    /// Its bounds, if they are not the usual rectangle.
    #[serde(default)]
    outline: Vec<DVec2>,
    /// The way through it, if that is not simply to the right.
    #[serde(default)]
    route: Vec<DVec2>,
    /// These follow from the map, and from the rooms before it.
    #[serde(skip)]
    pub(crate) left: i32,
    #[serde(skip)]
    pub(crate) width: i32,
    #[serde(skip)]
    pub(super) top: i32,
    #[serde(skip)]
    start_m: f64,
}

impl Room {
    /// Measures it, and sets it down to the right of `last`.
    pub(super) fn place_after(&mut self, last: Option<&Self>) {
        self.width = self.map.lines().map(str::len).max().unwrap_or(0) as i32;
        self.top = self.floor + self.map.lines().count() as i32;
        if let Some(last) = last {
            (self.left, self.start_m) = (last.right(), last.end_m());
        }
        let (left, right) = (-OVERLAP_M, f64::from(self.width) + OVERLAP_M);
        if self.outline.is_empty() {
            let top = f64::from(self.top) + HEADROOM_M;
            self.outline =
                [(left, 0.0), (right, 0.0), (right, top), (left, top)].map(DVec2::from).into();
        }
    }

    pub(crate) fn right(&self) -> i32 {
        self.left + self.width
    }

    fn corner(&self) -> DVec2 {
        dvec2(self.left.into(), 0.0)
    }

    pub(crate) fn outline(&self) -> impl Iterator<Item = DVec2> {
        self.outline.iter().map(|point| *point + self.corner())
    }

    /// The height of the ground where it is entered.
    pub(crate) fn threshold(&self) -> i32 {
        let solid = self.map.lines().rev().take_while(|row| row.starts_with(['#', '%']));
        self.floor + solid.count() as i32
    }

    /// The length of the course up to its far door.
    pub(super) fn end_m(&self) -> f64 {
        let route_m: f64 = self.route.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        self.start_m + if self.route.is_empty() { self.width.into() } else { route_m }
    }

    /// How far along the course a place in this room is, and what its straying from the route costs.
    pub(super) fn locate(&self, at: DVec2) -> (f64, f64) {
        let at = at - self.corner();
        let (mut walked_m, mut nearest) = (0.0, None::<(f64, f64)>);
        for leg in self.route.windows(2) {
            let (way, length_m) = (leg[1] - leg[0]).normalize_and_length();
            let along_m = (at - leg[0]).dot(way).clamp(0.0, length_m);
            let off_m = at.distance(leg[0] + way * along_m);
            if nearest.is_none_or(|(_, least_m)| off_m < least_m) {
                nearest = Some((walked_m + along_m, off_m));
            }
            walked_m += length_m;
        }
        let (along_m, off_m) = nearest.unwrap_or((at.x, 0.0));
        (self.start_m + along_m, STRAYING * off_m)
    }
}
