//! Sightline's levels and models, as embedded data.

/// The level file of `adventure`: a ruined keep on an island, in the last hour of the day.
pub const KEEP: &str = include_str!("../levels/keep.toml");
