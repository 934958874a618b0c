//! The mansion's floor plan, as read from `assets/houses/mansion.toml`. A 2D point is (x, z).

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use serde::Deserialize;
use sightline_camera::file;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub(crate) spawn: DVec2,
    pub(crate) reveal: Reveal,
    /// A survivor who reaches this area has escaped.
    pub(crate) outside: Area,
    pub(crate) doors: Vec<Door>,
    pub(crate) keys: Vec<Key>,
    pub(crate) rooms: Vec<Room>,
    pub(super) zones: Vec<CameraZone>,
    pub(super) blocks: Vec<Block>,
    pub(super) surfaces: BTreeMap<String, Surface>,
}

impl Plan {
    pub(crate) fn mansion() -> Self {
        file::from_toml(sightline_assets::MANSION)
            .unwrap_or_else(|error| panic!("the built-in mansion: {error}"))
    }

    /// The index of the key that opens `door`, if it has a lock.
    pub(crate) fn key_of(&self, door: &Door) -> Option<usize> {
        self.keys.iter().position(|key| Some(&key.name) == door.key.as_ref())
    }

    pub(crate) fn room_at(&self, at: DVec2) -> Option<usize> {
        self.rooms.iter().position(|room| room.area().contains(at))
    }
}

/// A rectangle of the floor.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Area {
    pub(crate) min: DVec2,
    pub(crate) max: DVec2,
}

impl Area {
    pub(crate) fn distance(self, at: DVec2) -> f64 {
        at.clamp(self.min, self.max).distance(at)
    }

    pub(crate) fn contains(self, at: DVec2) -> bool {
        self.distance(at) == 0.0
    }
}

/// The trigger area for the stalker's first appearance, and where she appears.
#[derive(Deserialize)]
pub(crate) struct Reveal {
    #[serde(flatten)]
    pub(crate) trigger: Area,
    pub(crate) at: DVec2,
}

#[derive(Deserialize)]
pub(super) struct CameraZone {
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) area: Area,
}

/// A doorway. Only one with a lock has door panels.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Door {
    pub(crate) at: DVec2,
    /// 0 in a wall that runs along X, and 90 in one along Z.
    #[serde(default)]
    pub(crate) yaw_deg: f64,
    key: Option<String>,
}

impl Door {
    pub(crate) const WIDTH_M: f64 = 1.8;
    pub(crate) const HEIGHT_M: f64 = 2.7;

    /// The horizontal normal of the doorway.
    pub(crate) fn normal(&self) -> DVec2 {
        DVec2::from_angle(-self.yaw_deg.to_radians()).perp()
    }

    /// Whether the segment between two points passes through the doorway.
    pub(crate) fn is_crossed_by(&self, from: DVec2, to: DVec2) -> bool {
        let [near, far] = [from, to].map(|end| (end - self.at).dot(self.normal()));
        near * far < 0.0
            && from.lerp(to, near / (near - far)).distance(self.at) < Self::WIDTH_M / 2.0
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Key {
    pub(crate) name: String,
    pub(crate) color: u32,
    /// The HUD's objective text: `clue` until the key is found, then `lock` until it is used.
    pub(crate) clue: String,
    pub(crate) lock: String,
    pub(crate) places: Vec<DVec3>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Room {
    pub(crate) title: String,
    min: DVec2,
    max: DVec2,
    pub(super) height: f64,
    pub(super) floor: String,
    pub(super) walls: String,
    #[serde(default)]
    pub(crate) roof: Roof,
    /// Where the stalker can appear, and where she patrols to.
    #[serde(default, rename = "haunts")]
    pub(crate) patrol_points: Vec<DVec2>,
    #[serde(default)]
    pub(crate) windows: Vec<Window>,
    #[serde(default)]
    pub(crate) lamps: Vec<Lamp>,
    #[serde(default)]
    pub(crate) fires: Vec<DVec3>,
    /// Solid furniture.
    #[serde(default)]
    pub(super) furniture: Vec<Piece>,
    /// Decoration with no collision.
    #[serde(default)]
    pub(super) dressing: Vec<Piece>,
    /// Pieces that rock back and forth.
    #[serde(default)]
    pub(crate) rocking: Vec<Piece>,
}

impl Room {
    pub(crate) fn area(&self) -> Area {
        Area { min: self.min, max: self.max }
    }
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Roof {
    #[default]
    Plaster,
    Glass,
    /// An outdoor area, which has no walls either.
    None,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Window {
    pub(crate) at: DVec2,
    pub(crate) width: f64,
    pub(crate) sill: f64,
    pub(crate) top: f64,
}

impl Default for Window {
    fn default() -> Self {
        Self { at: DVec2::ZERO, width: 1.4, sill: 1.0, top: 3.7 }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lamp {
    pub(crate) at: DVec3,
    pub(crate) color: u32,
    pub(crate) intensity: f32,
    pub(crate) range: f32,
}

/// One placed part of the furniture model.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Piece {
    #[serde(rename = "is")]
    pub(crate) part_name: String,
    at: DVec2,
    #[serde(default)]
    height: f64,
    #[serde(default)]
    pub(crate) yaw_deg: f32,
    /// It blocks movement, but the camera ignores it.
    #[serde(default, rename = "slight")]
    pub(super) see_through: bool,
}

impl Piece {
    pub(crate) fn position(&self) -> DVec3 {
        DVec3::new(self.at.x, self.height, self.at.y)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Block {
    pub(super) min: DVec3,
    pub(super) max: DVec3,
    pub(super) surface: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Surface {
    pub(super) color: u32,
    pub(super) pattern: SurfacePattern,
    pub(super) cell_m: f32,
    pub(super) roughness: Option<f32>,
    /// Striped wallpaper above wood panelling.
    #[serde(default)]
    pub(super) stripes: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SurfacePattern {
    Flagstones,
    Masonry,
    Grass,
    Planks,
    Tiles,
    Rock,
}
