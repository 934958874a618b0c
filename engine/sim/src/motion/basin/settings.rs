//! What a basin is made from, and why one can be refused.

use glam::{DVec3, UVec2};

/// The fewest and the most cells along a side.
pub(super) const CELLS_PER_SIDE: std::ops::RangeInclusive<u32> = 4..=2048;
/// The most steps that one tick is divided into.
pub(super) const MAX_SUBSTEPS: u32 = 64;

/// A rectangular basin with a flat bed and vertical walls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BasinSettings {
    /// The middle of its surface at rest.
    pub center: DVec3,
    /// The number of cells along x and along z, from 4 to 2,048.
    pub cells: UVec2,
    /// A cell's width. The shortest wave that travels far is about eight cells long.
    pub cell_m: f64,
    /// From the surface to the bed. Waves travel at √(g × depth).
    pub depth_m: f64,
    /// How fast friction with the bed slows the flow. At 0 the basin sloshes for minutes; at 1 a
    /// wake is gone in a few seconds.
    pub friction_per_s: f64,
}

impl BasinSettings {
    /// A basin whose long waves fade in about ten seconds.
    pub const fn new(center: DVec3, cells: UVec2, cell_m: f64, depth_m: f64) -> Self {
        Self { center, cells, cell_m, depth_m, friction_per_s: 0.2 }
    }
}

/// Why a basin or a hull was refused, or a tick was not committed.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BasinError {
    /// A side has too few or too many cells.
    #[error("a basin has 4 to 2,048 cells along each side, not {} by {}", .0.x, .0.y)]
    Cells(UVec2),
    /// This value is out of range.
    #[error("{0} is out of range: sizes, masses and times are positive, and all values are finite")]
    Value(&'static str),
    /// The hull with this index is outside the basin, or within a cell of a wall.
    #[error("hull {0} is outside the basin, or within a cell of a wall")]
    HullOutside(usize),
    /// The tick is too long to be stable.
    #[error(
        "a tick would need {0} substeps, and the limit is {MAX_SUBSTEPS}: use larger cells, shallower water or heavier hulls"
    )]
    Substeps(u32),
    /// The result was not finite, or did not conserve volume or momentum.
    #[error("the tick's result is not finite, or does not conserve volume and momentum")]
    Unbalanced,
}

/// Fails with `name` unless `is_valid`.
pub(super) fn require(is_valid: bool, name: &'static str) -> Result<(), BasinError> {
    if is_valid { Ok(()) } else { Err(BasinError::Value(name)) }
}

pub(super) fn is_positive(value: f64) -> bool {
    value > 0.0 && value.is_finite()
}
