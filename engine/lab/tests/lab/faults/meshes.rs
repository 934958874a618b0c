//! A camera is inside a closed mesh that faces outward, and not inside a room or a sky dome.

use glam::{DVec3, Vec3};
use sightline_camera::audit::{Kind, Limits};
use sightline_camera::trace::TraceLine;
use sightline_camera::{Lens, Pose};
use sightline_lab::LabLevel;
use sightline_sim::level::{Collider, Level, Shape};
use sightline_sim::scene::Mesh;

use crate::synthetic::audit;

type Triangles = Vec<[Vec3; 3]>;

fn cube(size_m: f32) -> Triangles {
    let mesh = Mesh::cuboid(Vec3::splat(size_m));
    let corner = |index: u32| mesh.vertices[index as usize].position;
    mesh.indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(corner)).collect()
}

fn inward(triangles: Triangles) -> Triangles {
    triangles.into_iter().map(|[a, b, c]| [a, c, b]).collect()
}

/// A ring of radius 6 m round the y axis, with a tube of radius 2 m.
fn torus() -> Triangles {
    let point = |around: u8, tube: u8| {
        let angle = |step: u8| f32::from(step % 24) * std::f32::consts::TAU / 24.0;
        let radius = 6.0 + 2.0 * angle(tube).cos();
        let (sin, cos) = angle(around).sin_cos();
        Vec3::new(radius * cos, 2.0 * angle(tube).sin(), radius * sin)
    };
    let quad = |(i, j): (u8, u8)| {
        let [a, b, c, d] = [point(i, j), point(i, j + 1), point(i + 1, j + 1), point(i + 1, j)];
        [[a, b, c], [a, c, d]]
    };
    (0..24).flat_map(|i| (0..24).map(move |j| (i, j))).flat_map(quad).collect()
}

fn is_inside(meshes: &[Triangles], x: f64) -> bool {
    let mut level = Level::default();
    for triangles in meshes {
        let indices = (0..triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
        let shape = Shape::Triangles { vertices: triangles.concat(), indices };
        level.colliders.push(Collider::new(shape, DVec3::Y * 50.0));
    }
    let pose = Pose::new(DVec3::new(x, 50.0, 0.0), Default::default());
    let lines = [TraceLine::new(0.0, pose, Lens::default())];
    audit(&lines, Some(LabLevel::new(level).solids()), Limits::default()).count(Kind::Penetration)
        > 0
}

#[test]
fn a_block_of_any_size_or_shape_is_solid() {
    assert!(is_inside(&[cube(1.0)], 0.0) && is_inside(&[cube(40.0)], 7.0));
    assert!(!is_inside(&[cube(4.0)], 3.0));
    assert!(is_inside(&[torus()], 6.0) && !is_inside(&[torus()], 0.0));
}

#[test]
fn a_block_may_be_split_over_several_meshes_but_not_left_open() {
    let block = cube(4.0);
    assert!(is_inside(&[block[..4].to_vec(), block[4..].to_vec()], 0.0));
    assert!(!is_inside(&[block[2..].to_vec()], 0.0));
}

#[test]
fn rooms_and_sky_domes_are_free_and_what_is_in_them_is_solid() {
    assert!(!is_inside(&[inward(cube(8.0))], 0.0));
    let thick_walls = [[cube(12.0), inward(cube(8.0))].concat(), torus()];
    assert!(!is_inside(&thick_walls, 0.0));
    for dome in [inward(cube(500.0)), cube(500.0)] {
        let level = [dome, cube(4.0)];
        assert!(is_inside(&level, 0.0) && !is_inside(&level, 30.0));
    }
}
