//! Simulates one piece of debris on the CPU. It is the reference for `shatter.wgsl`.

use glam::Vec3;

use crate::scene::{Debris, Shatter};

/// Multiplies a piece's velocity at a bounce: friction in x and z, restitution in y.
const BOUNCE: Vec3 = Vec3::new(0.6, -0.35, 0.6);

/// One piece of a [`Shatter`], relative to its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// In metres.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The age at which it has shrunk to nothing.
    pub life_s: f32,
}

impl Piece {
    /// The initial state of piece `index`. Its velocity is ω × r plus outward and axial parts,
    /// capped.
    pub fn released(shatter: &Shatter, index: u32) -> Self {
        let mut rng = HashRng(mix(index ^ mix(shatter.seed)));
        let position = rng.direction() * (shatter.radius_m * rng.next_unit().sqrt());
        let axis = shatter.axis;
        let outward = (position - axis * position.dot(axis) + 1e-6).normalize();
        let velocity = axis.cross(position) * shatter.spin_rad_s
            + outward * rng.between(shatter.outward)
            + axis * rng.between(shatter.axial);
        let velocity = velocity * (shatter.max_speed / velocity.length().max(1e-6)).min(1.0);
        Self { position, velocity, life_s: rng.between(shatter.lives_s()) }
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

/// A hash-based random number generator that a shader can reproduce exactly.
struct HashRng(u32);

impl HashRng {
    /// From 0 to 1.
    fn next_unit(&mut self) -> f32 {
        self.0 = mix(self.0);
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    fn between(&mut self, [min, max]: [f32; 2]) -> f32 {
        min + (max - min) * self.next_unit()
    }

    /// Summing two samples per axis reduces the bias towards the cube's corners. It avoids `sin`,
    /// whose results differ between GPUs.
    fn direction(&mut self) -> Vec3 {
        let mut axis = || self.next_unit() + self.next_unit() - 1.0;
        (Vec3::new(axis(), axis(), axis()) + 1e-6).normalize()
    }
}

/// MurmurHash3's 32-bit finaliser.
fn mix(bits: u32) -> u32 {
    let bits = bits.wrapping_add(0x9E37_79B9);
    let bits = (bits ^ (bits >> 16)).wrapping_mul(0x85EB_CA6B);
    let bits = (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35);
    bits ^ (bits >> 16)
}
