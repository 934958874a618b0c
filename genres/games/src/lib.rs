//! Sightline's games, one for each family of camera.
