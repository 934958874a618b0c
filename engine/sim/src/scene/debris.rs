//! Explosion debris, defined by its initial conditions and its age.

use glam::{DVec3, Vec3};

use super::color::Color;

/// The parameters of an explosion. With the seed, they determine the path of every piece.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shatter {
    /// How many pieces there are at full quality, up to [`Shatter::MOST_PIECES`].
    pub count: u32,
    /// The random seed.
    pub seed: u32,
    /// Each piece starts within this distance of the origin.
    pub radius_m: f32,
    /// The unit axis of the object's spin. `axial` speeds are along it.
    pub axis: Vec3,
    /// The object's angular speed. Each piece inherits the tangential velocity.
    pub spin_rad_s: f32,
    /// The least and greatest speed away from the axis, in metres a second.
    pub outward: [f32; 2],
    /// The least and greatest speed along the axis.
    pub axial: [f32; 2],
    /// No piece leaves faster than this.
    pub max_speed: f32,
    /// The shortest and longest lifetime, clamped to [`Shatter::LIFE_S`].
    pub life_s: [f32; 2],
    /// The size of the largest pieces.
    pub size_m: f32,
    /// The downward acceleration, in m/s².
    pub gravity: f32,
    /// Linear drag: the fraction of its speed that a piece loses each second.
    pub drag_per_s: f32,
    /// The height of a floor that pieces bounce on, relative to the origin.
    pub floor_m: Option<f32>,
}

impl Shatter {
    /// The most pieces. Each state buffer is then 128 MiB, the largest storage buffer that Vulkan
    /// guarantees.
    pub const MOST_PIECES: u32 = 1 << 22;
    /// The limits of a piece's lifetime.
    pub const LIFE_S: [f32; 2] = [0.5, 12.0];

    /// An explosion with gravity and drag, on a floor that is `radius_m` below its centre.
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

    /// An explosion with no gravity, drag or floor.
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

    /// Sets the seed. Explosions that are alive at the same time need different seeds.
    pub const fn seeded(self, seed: u64) -> Self {
        Self { seed: (seed ^ (seed >> 32)) as u32, ..self }
    }

    /// `life_s`, clamped to [`Shatter::LIFE_S`].
    pub fn lives_s(&self) -> [f32; 2] {
        self.life_s.map(|life_s| life_s.clamp(Self::LIFE_S[0], Self::LIFE_S[1]))
    }
}

/// A [`Shatter`] at one point in time. Add it to the draw list on every frame while it lasts.
///
/// The GPU stores its pieces and simulates them at a fixed tick. It catches up after frames that
/// were not drawn, and restarts when time goes back, so any age is valid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Debris {
    /// The explosion's parameters.
    pub shatter: Shatter,
    /// The origin of the pieces' positions. If it moves, they move with it.
    pub origin: DVec3,
    /// The time since the explosion. Nothing is drawn before 0, or after the longest lifetime.
    pub age_s: f64,
    /// The pieces' colour. Each is darkened by a random amount.
    pub color: Color,
    /// The emissive colour of some pieces. It fades as they age.
    pub ember: Color,
}

impl Debris {
    /// The time step of the simulation.
    pub const TICK_S: f64 = 1.0 / 60.0;

    /// Debris of one colour, with no embers.
    pub const fn new(shatter: Shatter, origin: DVec3, age_s: f64, color: Color) -> Self {
        Self { shatter, origin, age_s, color, ember: Color::BLACK }
    }

    /// Sets the [`ember`](Self::ember) colour.
    pub const fn glowing(self, ember: Color) -> Self {
        Self { ember, ..self }
    }

    /// Whether any piece is left.
    pub fn is_alive(&self) -> bool {
        let [one_s, other_s] = self.shatter.lives_s();
        self.shatter.count > 0 && (0.0..f64::from(one_s.max(other_s))).contains(&self.age_s)
    }
}
