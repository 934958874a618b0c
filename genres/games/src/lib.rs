//! Sightline's games, one for each family of camera.

/// The games, in the order in which they are listed.
pub const GAMES: &[sightline_engine::frame::Game] = &[];
