//! Flat-shaded convex meshes, which levels and models are built from.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::{Vec2, Vec3};
use rapier3d::parry::transformation::try_convex_hull;

use crate::scene::{Color, Mesh};

/// The convex hull of `points`, flat-shaded. It is empty if the points have no hull.
pub fn hull(points: &[Vec3]) -> Mesh {
    let mut mesh = Mesh::default();
    let (corners, triangles) = try_convex_hull(points).unwrap_or_default();
    for triangle in triangles {
        mesh.add_polygon(&triangle.map(|index| corners[index as usize]), Color::WHITE);
    }
    mesh
}

/// A random convex lump with `corners` vertices inside the unit sphere, for a rock, a bush or
/// foliage.
pub fn lump(corners: u32, seed: u64) -> Mesh {
    let mut rng = Rng::with_seed(seed);
    // A Fibonacci sphere spreads the vertices evenly, and the jitter hides its spiral.
    let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
    let corner = |index: u32| {
        let y = 1.0 - 2.0 * (index as f32 + 0.5) / corners as f32;
        let horizontal = Vec2::from_angle(golden_angle * index as f32 + 0.5 * rng.f32());
        let horizontal = horizontal * (1.0 - y * y).sqrt();
        Vec3::new(horizontal.x, y, horizontal.y) * (0.84 + 0.16 * rng.f32())
    };
    hull(&(0..corners).map(corner).collect::<Vec<_>>())
}

/// The convex hull of horizontal cross-sections, each a rectangle with chamfered corners.
///
/// A section is its centre, and its width (x) and depth (z). Two make a tapered limb, and more make
/// a head, a helmet or a boot.
pub fn loft(sections: &[(Vec3, Vec2)]) -> Mesh {
    /// The fraction of each side that is left between the chamfers.
    const FLAT: f32 = 0.55;
    let octagon = [(1.0, FLAT), (FLAT, 1.0)].into_iter().flat_map(|(x, z)| {
        [(x, z), (-x, z), (x, -z), (-x, -z)].map(|(x, z)| Vec3::new(x, 0.0, z) / 2.0)
    });
    let corners = sections.iter().flat_map(|&(center, size)| {
        octagon.clone().map(move |corner| center + corner * Vec3::new(size.x, 0.0, size.y))
    });
    hull(&corners.collect::<Vec<_>>())
}
