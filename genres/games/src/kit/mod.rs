//! Gameplay code that the games share: character movement, pathfinding, procedural animation,
//! models, particles, sounds and HUD widgets.

pub(crate) mod car;
pub(crate) mod cursor;
pub(crate) mod demo_stick;
pub(crate) mod effects;
pub(crate) mod figure;
pub(crate) mod grid;
pub(crate) mod health;
pub(crate) mod level_effects;
pub(crate) mod minimap;
pub(crate) mod model;
pub(crate) mod navigation;
pub(crate) mod panels;
pub(crate) mod projectiles;
pub(crate) mod rounds;
pub(crate) mod site;
pub(crate) mod sounds;
pub(crate) mod spatial_grid;
pub(crate) mod steering;
pub(crate) mod ticks;
pub(crate) mod transport;
pub(crate) mod walker;
pub(crate) mod water;
pub(crate) mod zones;
