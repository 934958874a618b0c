//! Linear colour.

use glam::{Vec3, Vec4};

/// A colour in linear light, with straight alpha. Channels may exceed 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity, 0 to 1.
    pub a: f32,
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);

    /// An opaque colour from linear channels.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// An opaque colour from `0xRRGGBB` in sRGB, as a colour picker gives it.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(LINEAR[r as usize], LINEAR[g as usize], LINEAR[b as usize])
    }

    /// The same colour at another opacity.
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// Multiplies red, green and blue by `gain`.
    pub const fn scaled(self, gain: f32) -> Self {
        Self { r: self.r * gain, g: self.g * gain, b: self.b * gain, a: self.a }
    }

    /// Linear interpolation, from `self` at 0 to `other` at 1.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        self.to_vec4().lerp(other.to_vec4(), t).to_array().into()
    }

    /// Red, green and blue.
    pub const fn to_vec3(self) -> Vec3 {
        Vec3::new(self.r, self.g, self.b)
    }

    /// Red, green, blue and alpha.
    pub const fn to_vec4(self) -> Vec4 {
        Vec4::new(self.r, self.g, self.b, self.a)
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl From<[f32; 4]> for Color {
    fn from([r, g, b, a]: [f32; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<[f32; 3]> for Color {
    fn from([r, g, b]: [f32; 3]) -> Self {
        Self::rgb(r, g, b)
    }
}

impl std::ops::Mul for Color {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        (self.to_vec4() * other.to_vec4()).to_array().into()
    }
}

/// The linear value of each sRGB byte. It is a table because games also call `hex` every frame.
const LINEAR: &[f32; 256] = &{
    let (mut table, mut byte) = ([0.0; 256], 0);
    while byte < table.len() {
        table[byte] = decode_srgb(byte as u8);
        byte += 1;
    }
    table
};

/// `powf` is not `const`, so this computes x^2.4 as x² times the fifth root of x², with Newton's
/// method.
const fn decode_srgb(byte: u8) -> f32 {
    let encoded = byte as f64 / 255.0;
    if encoded <= 0.04045 {
        return (encoded / 12.92) as f32;
    }
    let base = (encoded + 0.055) / 1.055;
    let square = base * base;
    let mut root = 1.0;
    let mut step = 0;
    while step < 12 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        step += 1;
    }
    (square * root) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_follows_the_srgb_curve() {
        for byte in 11..=255 {
            let expected = ((byte as f32 / 255.0 + 0.055) / 1.055).powf(2.4);
            assert!((Color::hex(byte << 8).g - expected).abs() < 1e-6, "byte {byte}");
        }
        assert_eq!(Color::hex(0), Color::BLACK);
    }
}
