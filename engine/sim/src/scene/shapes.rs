//! Meshes of the basic solids, each centred on the origin.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::color::Color;
use super::mesh::{Mesh, Vertex};

const QUAD_UVS: [Vec2; 4] = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
/// The corners of a quad, counter-clockwise from the bottom left.
const QUAD_SIGNS: [Vec2; 4] =
    [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];

impl Mesh {
    /// A rectangle in the XZ plane, facing up, with a texture's top towards −Z.
    pub fn plane(size: Vec2) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.add_face(Vec3::ZERO, Vec3::X * size.x / 2.0, Vec3::NEG_Z * size.y / 2.0);
        mesh
    }

    /// A box with sharp edges.
    pub fn cuboid(size: Vec3) -> Mesh {
        Mesh::bevelled_box(size, 0.0)
    }

    /// A box whose edges are chamfered by `bevel_m`, which gives them highlights.
    pub fn bevelled_box(size: Vec3, bevel_m: f32) -> Mesh {
        let half = size.abs() / 2.0;
        let bevel = bevel_m.min(half.min_element() * 0.99).max(0.0);
        let inner = half - bevel;
        let mut mesh = Mesh::default();
        for axis in 0..3 {
            let [out, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
            for sign in [1.0, -1.0] {
                mesh.add_face(out * half * sign, u * inner * sign, v * inner);
            }
            for Vec2 { x: su, y: sv } in QUAD_SIGNS.into_iter().filter(|_| bevel > 0.0) {
                let edge = (u * su + v * sv) * inner;
                let along = out * inner * su * sv;
                let a = edge + u * su * bevel;
                let b = edge + v * sv * bevel;
                mesh.add_polygon(&[a - along, b - along, b + along, a + along], Color::WHITE);
            }
        }
        for corner in (0..8).filter(|_| bevel > 0.0) {
            let sign = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { 1.0 } else { -1.0 }));
            let mut tips = Vec3::AXES.map(|axis| (inner + axis * bevel) * sign);
            if sign.element_product() < 0.0 {
                tips.reverse();
            }
            mesh.add_polygon(&tips, Color::WHITE);
        }
        mesh
    }

    /// A smooth sphere of `sides` meridians. See [`Mesh::faceted`] for a gem or a boulder.
    pub fn sphere(radius_m: f32, sides: u32) -> Mesh {
        let rings = (sides / 2).max(2);
        let profile: Vec<Vec2> = (0..=rings)
            .map(|ring| Vec2::from_angle(PI * (ring as f32 / rings as f32 - 0.5)) * radius_m)
            .collect();
        let mut mesh = Mesh::lathe(&profile, sides);
        for vertex in &mut mesh.vertices {
            vertex.normal = vertex.position.normalize_or(Vec3::Y);
        }
        mesh
    }

    /// An upright, capped cylinder.
    pub fn cylinder(radius_m: f32, height_m: f32, sides: u32) -> Mesh {
        Mesh::cone(radius_m, radius_m, height_m, sides)
    }

    /// An upright, capped cone, pointed when `top_radius_m` is 0.
    pub fn cone(bottom_radius_m: f32, top_radius_m: f32, height_m: f32, sides: u32) -> Mesh {
        let y = height_m / 2.0;
        let profile = [(0.0, -y), (bottom_radius_m, -y), (top_radius_m, y), (0.0, y)];
        Mesh::lathe(&profile.map(Vec2::from), sides)
    }

    /// A surface of revolution about the Y axis, from (radius, height) points listed bottom to top.
    /// It is smooth-shaded around the axis, with a hard edge at each point of the profile.
    pub fn lathe(profile: &[Vec2], sides: u32) -> Mesh {
        let sides = sides.max(3);
        let mut mesh = Mesh::default();
        for (band, ends) in profile.windows(2).enumerate() {
            let Some(outward) = (ends[0] - ends[1]).perp().try_normalize() else { continue };
            let base = mesh.vertices.len() as u32;
            for side in 0..=sides {
                let (sin, cos) = (TAU * (side % sides) as f32 / sides as f32).sin_cos();
                let turn = |point: Vec2| Vec3::new(point.x * sin, point.y, point.x * cos);
                for (end, &point) in ends.iter().enumerate() {
                    let v = 1.0 - (band + end) as f32 / (profile.len() - 1) as f32;
                    let uv = Vec2::new(side as f32 / sides as f32, v);
                    mesh.vertices.push(Vertex { uv, ..Vertex::new(turn(point), turn(outward)) });
                }
            }
            for low in (0..sides).map(|side| base + 2 * side) {
                // A band that starts or ends on the axis needs only one triangle a side.
                if ends[0].x > 1e-6 {
                    mesh.indices.extend([low, low + 2, low + 3]);
                }
                if ends[1].x > 1e-6 {
                    mesh.indices.extend([low, low + 3, low + 1]);
                }
            }
        }
        mesh
    }

    fn add_face(&mut self, center: Vec3, right: Vec3, up: Vec3) {
        let first = self.vertices.len();
        self.add_polygon(
            &QUAD_SIGNS.map(|Vec2 { x, y }| center + right * x + up * y),
            Color::WHITE,
        );
        for (vertex, uv) in self.vertices[first..].iter_mut().zip(QUAD_UVS) {
            vertex.uv = uv;
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Affine3A;

    use super::*;

    /// The signed volume. It is correct only if the mesh is closed and every triangle faces
    /// outward.
    fn volume(mesh: &Mesh) -> f32 {
        mesh.triangles().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }

    #[test]
    fn solids_are_closed_and_face_outward() {
        let mut mirrored = Mesh::default();
        let mirror = Affine3A::from_scale(Vec3::new(-2.0, 1.0, 1.0));
        mirrored.append(&Mesh::cuboid(Vec3::ONE), mirror, Color::WHITE);
        // A core, six slabs, twelve prisms and eight tetrahedra.
        let bevelled = 1.0 + 6.0 * 0.5 + 12.0 * 0.125 + 8.0 * 0.125 / 6.0;
        for (mesh, expected) in [
            (Mesh::cuboid(Vec3::new(1.0, 2.0, 3.0)), 6.0),
            (Mesh::bevelled_box(Vec3::splat(2.0), 0.5), bevelled),
            (Mesh::sphere(1.0, 64), 4.0 / 3.0 * PI),
            (Mesh::cylinder(1.0, 2.0, 64).faceted(), 2.0 * PI),
            (Mesh::cone(1.0, 0.0, 3.0, 64), PI),
            (mirrored, 2.0),
        ] {
            assert!((volume(&mesh) / expected - 1.0).abs() < 0.005, "{} m³", volume(&mesh));
            assert!(mesh.vertices.iter().all(|vertex| vertex.normal.dot(vertex.position) > 0.0));
        }
    }
}
