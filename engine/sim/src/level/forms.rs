//! Faceted solids, from which both levels and figures are carved.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::{Vec2, Vec3};
use rapier3d::parry::transformation::try_convex_hull;

use crate::scene::{Color, Mesh};

/// The smallest convex solid that holds `points`, flat-shaded. It is empty if there is none.
pub fn hull(points: &[Vec3]) -> Mesh {
    let mut mesh = Mesh::default();
    let (corners, triangles) = try_convex_hull(points).unwrap_or_default();
    for triangle in triangles {
        mesh.add_polygon(&triangle.map(|index| corners[index as usize]), Color::WHITE);
    }
    mesh
}

/// A lump that fits a ball of radius 1, with `corners` corners: a rock, a bush, a crown of leaves.
pub fn lump(corners: u32, seed: u64) -> Mesh {
    let mut rng = Rng::with_seed(seed);
    // A golden-angle spiral spreads the corners evenly, and the jitter hides the spiral.
    let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
    let corner = |index: u32| {
        let y = 1.0 - 2.0 * (index as f32 + 0.5) / corners as f32;
        let level = Vec2::from_angle(golden_angle * index as f32 + 0.5 * rng.f32());
        let level = level * (1.0 - y * y).sqrt();
        Vec3::new(level.x, y, level.y) * (0.84 + 0.16 * rng.f32())
    };
    hull(&(0..corners).map(corner).collect::<Vec<_>>())
}

/// A convex solid through upright sections, each a rectangle with its corners cut off.
///
/// A section is its centre and its width (x) and depth (z). Two make a tapered limb, and more make
/// a head, a helmet or a boot.
pub fn loft(sections: &[(Vec3, Vec2)]) -> Mesh {
    /// How much of each side is left between the cut corners.
    const FLAT: f32 = 0.55;
    let octagon = [(1.0, FLAT), (FLAT, 1.0)].into_iter().flat_map(|(x, z)| {
        [(x, z), (-x, z), (x, -z), (-x, -z)].map(|(x, z)| Vec3::new(x, 0.0, z) / 2.0)
    });
    let corners = sections.iter().flat_map(|&(center, size)| {
        octagon.clone().map(move |corner| center + corner * Vec3::new(size.x, 0.0, size.y))
    });
    hull(&corners.collect::<Vec<_>>())
}
