//! One piece of debris on the CPU: the reference for `shatter.wgsl`, which does the same to millions.

use glam::Vec3;

use crate::scene::{Debris, Shatter};

/// What is left of a piece's speed after a bounce: along the floor, and away from it.
const BOUNCE: Vec3 = Vec3::new(0.6, -0.35, 0.6);

/// One piece of a [`Shatter`], measured from its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Where it is.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The age at which it has shrunk to nothing.
    pub life_s: f32,
}

impl Piece {
    /// Piece number `index`, as it leaves: with ω × r, an outward part and an axial part, capped.
    pub fn released(shatter: &Shatter, index: u32) -> Self {
        let mut dice = Dice(mix(index ^ mix(shatter.seed)));
        let position = dice.direction() * (shatter.radius_m * dice.roll().sqrt());
        let axis = shatter.axis;
        let outward = (position - axis * position.dot(axis) + 1e-6).normalize();
        let velocity = axis.cross(position) * shatter.spin_rad_s
            + outward * dice.between(shatter.outward)
            + axis * dice.between(shatter.axial);
        let velocity = velocity * (shatter.max_speed / velocity.length().max(1e-6)).min(1.0);
        Self { position, velocity, life_s: dice.between(shatter.lives_s()) }
    }

    /// Runs one tick of [`Debris::TICK_S`].
    pub fn step(&mut self, shatter: &Shatter) {
        let dt = Debris::TICK_S as f32;
        let start = self.velocity;
        self.velocity =
            (start - Vec3::Y * (shatter.gravity * dt)) / (1.0 + shatter.drag_per_s * dt);
        self.position += (start + self.velocity) * (dt / 2.0);
        if let Some(floor_m) = shatter.floor_m.filter(|&floor_m| self.position.y < floor_m) {
            self.position.y = floor_m;
            self.velocity *= BOUNCE;
        }
    }
}

/// Random numbers that a shader can repeat exactly.
struct Dice(u32);

impl Dice {
    /// From 0 to 1.
    fn roll(&mut self) -> f32 {
        self.0 = mix(self.0);
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    fn between(&mut self, [least, most]: [f32; 2]) -> f32 {
        least + (most - least) * self.roll()
    }

    /// Two rolls to an axis round off the corners of the cube, with no sine for a GPU to get wrong.
    fn direction(&mut self) -> Vec3 {
        let mut axis = || self.roll() + self.roll() - 1.0;
        (Vec3::new(axis(), axis(), axis()) + 1e-6).normalize()
    }
}

fn mix(bits: u32) -> u32 {
    let bits = bits.wrapping_add(0x9E37_79B9);
    let bits = (bits ^ (bits >> 16)).wrapping_mul(0x85EB_CA6B);
    let bits = (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35);
    bits ^ (bits >> 16)
}
