//! The water queries that floating objects use.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use serde::Serialize;

pub(super) const GRAVITY: f64 = 9.81;

/// The water at one horizontal position. A value that the provider does not know is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// The point of the surface.
    pub point: DVec3,
    /// Its upward unit normal.
    pub normal: Option<DVec3>,
    /// How fast the surface moves along that normal.
    pub speed: Option<f64>,
    /// The water's horizontal flow. [`Waves`] leaves out the motion of its waves.
    pub current: Option<DVec3>,
    /// From the surface to the bed.
    pub depth_m: Option<f64>,
}

impl Surface {
    /// A surface of which only the point is known.
    pub fn at(point: DVec3) -> Self {
        Self { point, ..Self::default() }
    }
}

/// Which way forces pass between water and what floats in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Coupling {
    /// The water moves a boat, but a boat never moves the water. The waves that this omits are no
    /// higher than [`Hull::wake_bound_m`](super::Hull::wake_bound_m).
    OneWay,
    /// Each moves the other, by equal and opposite loads that are worked out once for each step,
    /// with no iteration.
    TwoWayExplicit,
}

/// How a run's water was coupled, and the worst relative errors of its ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WaterReport {
    /// Which way forces passed.
    pub coupling: Coupling,
    /// See [`Balance::volume_error`](super::Balance::volume_error).
    pub volume_error: f64,
    /// See [`Balance::impulse_error`](super::Balance::impulse_error).
    pub impulse_error: f64,
}

impl WaterReport {
    /// The report of water that has not ticked yet.
    pub const fn new(coupling: Coupling) -> Self {
        Self { coupling, volume_error: 0.0, impulse_error: 0.0 }
    }
}

/// A provider of water.
pub trait Water {
    /// Overwrites each of `surfaces` with the water at the x and z of its point, at `time_s`.
    fn sample(&self, time_s: f64, surfaces: &mut [Surface]);

    /// Whether floating objects affect the water.
    fn coupling(&self) -> Coupling {
        Coupling::OneWay
    }
}

/// One sine wave. Its speed follows from its length, by the deep-water dispersion relation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    /// From its mean level to a crest.
    pub amplitude_m: f64,
    /// From one crest to the next, as x and z: it gives both the length and the direction.
    pub length_m: DVec2,
}

/// Water that is a sum of [`Wave`]s.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waves {
    /// The height of its mean level.
    pub level_y: f64,
    /// Its waves. With none, it is still.
    pub waves: &'static [Wave],
    /// Its flow, if that is known.
    pub current: Option<DVec3>,
    /// The height of its bed, if that is known.
    pub bed_y: Option<f64>,
}

impl Waves {
    /// Water of unknown flow and depth.
    pub const fn new(level_y: f64, waves: &'static [Wave]) -> Self {
        Self { level_y, waves, current: None, bed_y: None }
    }
}

impl Water for Waves {
    fn sample(&self, time_s: f64, surfaces: &mut [Surface]) {
        for surface in surfaces {
            let spot = DVec2::new(surface.point.x, surface.point.z);
            let mut height = self.level_y;
            let mut slope = DVec2::ZERO;
            let mut rise = 0.0;
            for wave in self.waves {
                let wave_vector = wave.length_m * (TAU / wave.length_m.length_squared());
                let frequency = (GRAVITY * wave_vector.length()).sqrt();
                let (sin, cos) = (wave_vector.dot(spot) - frequency * time_s).sin_cos();
                height += wave.amplitude_m * sin;
                slope += wave_vector * (wave.amplitude_m * cos);
                rise -= frequency * wave.amplitude_m * cos;
            }
            let normal = DVec3::new(-slope.x, 1.0, -slope.y).normalize();
            *surface = Surface {
                point: surface.point.with_y(height),
                normal: Some(normal),
                speed: Some(rise * normal.y),
                current: self.current,
                depth_m: self.bed_y.map(|bed_y| (height - bed_y).max(0.0)),
            };
        }
    }
}
