//! An explosion, described by how it began and how long ago.

use glam::{DVec3, Vec3};

use super::color::Color;

/// How something breaks up. With the seed, it settles every piece's whole flight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shatter {
    /// How many pieces there are at full quality, up to [`Shatter::MOST_PIECES`].
    pub count: u32,
    /// The seed of everything random about them.
    pub seed: u32,
    /// The size of what breaks: each piece starts within this of the origin.
    pub radius_m: f32,
    /// The unit axis that it spun about, and that `axial` is along.
    pub axis: Vec3,
    /// How fast it spun. Each piece leaves with the velocity that this gave it.
    pub spin_rad_s: f32,
    /// The least and greatest speed away from the axis, in metres a second.
    pub outward: [f32; 2],
    /// The least and greatest speed along the axis.
    pub axial: [f32; 2],
    /// No piece leaves faster than this.
    pub max_speed: f32,
    /// The shortest and longest life, held to [`Shatter::LIFE_S`].
    pub life_s: [f32; 2],
    /// The size of the largest pieces.
    pub size_m: f32,
    /// The downward acceleration, in m/s².
    pub gravity: f32,
    /// The share of its speed that a piece loses each second.
    pub drag_per_s: f32,
    /// The height of a floor to bounce on, from the origin.
    pub floor_m: Option<f32>,
}

impl Shatter {
    /// Each kind of state then fills the 128 MiB of storage buffer that Vulkan guarantees.
    pub const MOST_PIECES: u32 = 1 << 22;
    /// The shortest and longest that any piece lives.
    pub const LIFE_S: [f32; 2] = [0.5, 12.0];

    /// Something of `radius_m` that blows up on the ground, which is that far below its middle.
    pub const fn blast(count: u32, radius_m: f32, speed: f32) -> Self {
        Self {
            outward: [0.1 * speed, 0.6 * speed],
            axial: [0.1 * speed, speed],
            life_s: [0.8, 2.4],
            gravity: 9.81,
            drag_per_s: 0.4,
            floor_m: Some(-radius_m),
            ..Self::adrift(count, radius_m, speed)
        }
    }

    /// Something of `radius_m` that bursts where there is no weight, air or floor.
    pub const fn adrift(count: u32, radius_m: f32, speed: f32) -> Self {
        Self {
            count,
            seed: 0,
            radius_m,
            axis: Vec3::Y,
            spin_rad_s: 0.0,
            outward: [0.0, speed],
            axial: [-speed, speed],
            max_speed: speed,
            life_s: Self::LIFE_S,
            size_m: 0.2 * radius_m,
            gravity: 0.0,
            drag_per_s: 0.0,
            floor_m: None,
        }
    }

    /// With another seed. Explosions that are alive together need different ones.
    pub const fn seeded(self, seed: u64) -> Self {
        Self { seed: (seed ^ (seed >> 32)) as u32, ..self }
    }

    /// The shortest and longest life, within the limits.
    pub fn lives_s(&self) -> [f32; 2] {
        self.life_s.map(|life_s| life_s.clamp(Self::LIFE_S[0], Self::LIFE_S[1]))
    }
}

/// A [`Shatter`] at one instant. List it on every frame while it lasts.
///
/// The GPU holds its pieces and steps them on the fixed tick. It catches up by itself after frames
/// that were not drawn, and starts again when time goes back, so any age can be asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Debris {
    /// How it broke.
    pub shatter: Shatter,
    /// What the pieces are measured from. It may move, and carries them with it.
    pub origin: DVec3,
    /// How long ago it broke. Before that, and after the last piece has gone, nothing is drawn.
    pub age_s: f64,
    /// The pieces' colour. Each is a little darker, by chance.
    pub color: Color,
    /// The light that some pieces give off at first, and lose as they cool.
    pub ember: Color,
}

impl Debris {
    /// The length of the tick that pieces are stepped by.
    pub const TICK_S: f64 = 1.0 / 60.0;

    /// Cold pieces of one colour.
    pub const fn new(shatter: Shatter, origin: DVec3, age_s: f64, color: Color) -> Self {
        Self { shatter, origin, age_s, color, ember: Color::BLACK }
    }

    /// With an [`ember`](Self::ember).
    pub const fn glowing(self, ember: Color) -> Self {
        Self { ember, ..self }
    }

    /// Whether any piece is left.
    pub fn is_alive(&self) -> bool {
        let [one_s, other_s] = self.shatter.lives_s();
        self.shatter.count > 0 && (0.0..f64::from(one_s.max(other_s))).contains(&self.age_s)
    }
}
