//! Sightline's levels and models, as embedded data.
