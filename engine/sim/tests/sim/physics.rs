//! Characters, bodies, and the cameras' collision world.

use glam::{DVec3, Quat, Vec3, dvec3, vec3};
use sightline_camera::query::{Layer, SolidId, WorldQuery};
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::physics::{BodyKind, CameraWorld, Character, CharacterPosition, Physics};
use sightline_sim::scene::FadeId;

const TICK_S: f64 = 1.0 / 60.0;
const PERSON: Character = Character::new(0.35, 1.8);

fn block(center: DVec3, size: Vec3) -> Collider {
    Collider::new(Shape::Box(size), center)
}

/// A floor whose top is at `origin`, with `others` placed relative to that.
fn level_at(origin: DVec3, others: impl IntoIterator<Item = Collider>) -> Level {
    let mut level = Level::default();
    level.colliders.push(block(DVec3::NEG_Y / 2.0, vec3(60.0, 1.0, 60.0)));
    level.colliders.extend(others);
    for collider in &mut level.colliders {
        collider.position += origin;
    }
    level
}

fn physics(others: impl IntoIterator<Item = Collider>) -> Physics {
    Physics::new(&level_at(DVec3::ZERO, others), TICK_S)
}

/// Every state of a walk from `start`, made of `ticks` moves of `by`.
fn walk(physics: &Physics, start: DVec3, by: DVec3, ticks: usize) -> Vec<CharacterPosition> {
    let first = PERSON.find_ground(physics, start + DVec3::Y * 0.1, 1.0);
    std::iter::successors(first, |&last| Some(PERSON.move_by(physics, last, by)))
        .take(ticks + 1)
        .collect()
}

#[test]
fn a_walk_is_as_steady_far_from_the_origin_as_near_it() {
    for origin in [DVec3::ZERO, dvec3(400_000.0, 9_000.0, -250_000.0)] {
        let physics = Physics::new(&level_at(origin, []), TICK_S);
        let by = dvec3(0.06, 0.0, -0.08);
        for pair in walk(&physics, origin, by, 200).windows(2) {
            assert!(pair[1].ground.is_some());
            assert!((pair[1].feet - pair[0].feet - by).length() < 1e-3, "{pair:?}");
        }
    }
}

#[test]
fn a_character_slides_along_a_wall() {
    let physics = physics([block(dvec3(2.5, 2.0, 0.0), vec3(1.0, 4.0, 50.0))]);
    let end = *walk(&physics, DVec3::ZERO, dvec3(0.06, 0.0, 0.08), 100).last().unwrap();
    assert!((end.feet.x - (2.0 - 0.35)).abs() < 0.03, "{end:?}");
    assert!((end.feet.z - 8.0).abs() < 0.05 && end.ground.is_some(), "{end:?}");
}

#[test]
fn a_step_is_climbed_at_any_speed_and_a_ledge_is_not() {
    for (height_m, end_y) in [(0.15, 0.15), (0.3, 0.3), (0.42, 0.42), (0.55, 0.0), (0.8, 0.0)] {
        let physics =
            physics([block(dvec3(11.0, height_m / 2.0, 0.0), vec3(20.0, height_m as f32, 9.0))]);
        for pace_m in [0.015, 0.05, 0.14] {
            let end = *walk(&physics, DVec3::ZERO, DVec3::X * pace_m, (4.0 / pace_m) as usize)
                .last()
                .unwrap();
            assert!(
                (end.feet.y - end_y).abs() < 0.01,
                "{height_m} m at {pace_m} m a tick: {end:?}"
            );
        }
    }
}

#[test]
fn a_character_stays_grounded_up_and_down_stairs() {
    let step = |n: f64| block(dvec3(6.0 + 0.3 * n, 0.1 + 0.2 * n, 0.0), vec3(10.0, 0.2, 4.0));
    let physics = physics((0..10).map(f64::from).map(step));
    let up = walk(&physics, DVec3::ZERO, DVec3::X * 0.09, 70);
    let top = up[70].feet;
    assert!((top.y - 2.0).abs() < 0.01 && top.x > 0.85 * 6.3, "{top}");
    let down = walk(&physics, top, DVec3::NEG_X * 0.09, 70);
    assert!(down[70].feet.y.abs() < 0.01);
    assert!(up.iter().chain(&down).all(|stride| stride.ground.is_some()));
}

#[test]
fn a_slope_is_climbed_at_full_speed_unless_it_is_too_steep() {
    let end_on = |slope_deg: f32| {
        let rise_m = 10.0 * slope_deg.to_radians().tan();
        let side = |z| [vec3(0.0, 0.0, z), vec3(10.0, 0.0, z), vec3(10.0, rise_m, z)];
        let ramp = Collider::new(Shape::Hull([side(-5.0), side(5.0)].concat()), DVec3::X);
        walk(&physics([ramp]), DVec3::ZERO, DVec3::X * 0.1, 60)[60].feet
    };
    let gentle = end_on(30.0);
    assert!(
        (gentle.x - 6.0).abs() < 0.05 && (gentle.y - 5.0 / 3.0_f64.sqrt()).abs() < 0.1,
        "{gentle}"
    );
    assert!(end_on(60.0).y < 0.5, "{}", end_on(60.0));
}

#[test]
fn no_ground_is_found_without_headroom() {
    let physics = physics([block(dvec3(0.0, 2.0, 0.0), vec3(4.0, 1.0, 4.0))]);
    assert!(PERSON.find_ground(&physics, DVec3::Y * 0.1, 1.0).is_none());
    assert!(PERSON.find_ground(&physics, dvec3(5.0, 0.1, 0.0), 1.0).is_some());
}

#[test]
fn each_camera_role_blocks_the_right_queries() {
    let roles = [
        (CameraRole::Solid, true, [true, true, true, false]),
        (CameraRole::Blocker, false, [true, false, false, false]),
        (CameraRole::Fadeable(FadeId(7)), true, [false, false, true, true]),
        (CameraRole::Target, true, [false, false, true, false]),
        (CameraRole::Ignored, true, [false; 4]),
    ];
    let (from, to) = (DVec3::Y, dvec3(9.0, 1.0, 0.0));
    for (role, stops_characters, on_layers) in roles {
        let level =
            level_at(DVec3::ZERO, [block(dvec3(3.0, 1.0, 0.0), Vec3::splat(2.0)).with_role(role)]);
        assert_eq!(Physics::new(&level, TICK_S).cast_ray(from, to).is_some(), stops_characters);
        let world = CameraWorld::new(&level);
        let hits = [Layer::Solid, Layer::Sight, Layer::Aim, Layer::Fadeable]
            .map(|layer| world.sweep(from, to, 0.25, layer));
        assert_eq!(hits.map(|hit| hit.is_some()), on_layers, "{role:?}");
        assert!(hits.iter().flatten().all(|hit| (hit.distance - 1.75).abs() < 1e-3));
        let mut faded = Vec::new();
        world.fadeables(from, to, 0.25, &mut |id| faded.push(id));
        assert_eq!(faded == [SolidId(7)], on_layers[3]);
    }
}

#[test]
fn cameras_see_a_moving_body_between_its_ticks_and_the_rules_do_not() {
    let mut physics = physics([]);
    let door =
        physics.add_body(&block(dvec3(5.0, 2.0, 0.0), Vec3::splat(2.0)), BodyKind::Kinematic);
    physics.move_body(door, dvec3(15.0, 2.0, 0.0), Quat::IDENTITY);
    physics.step();
    let (from, to) = (DVec3::Y * 2.0, dvec3(30.0, 2.0, 0.0));
    for (alpha, face_x) in [(0.0, 4.0), (0.25, 6.5), (1.0, 14.0), (0.5, 9.0)] {
        physics.interpolate(alpha);
        let seen = physics.camera_world().ray(from, to, Layer::Solid).unwrap();
        assert!((seen.distance - face_x).abs() < 1e-4, "{alpha}: {seen:?}");
        assert!((physics.cast_ray(from, to).unwrap().point.x - 14.0).abs() < 1e-4);
    }
    physics.reset();
    assert!(physics.camera_world().ray(from, to, Layer::Solid).is_none());
    assert!(physics.cast_ray(from, to).is_none());
}

#[test]
fn a_dynamic_body_falls_under_gravity_and_repeats_after_a_reset() {
    let mut physics = physics([]);
    let mut drop_crate = || {
        physics.reset();
        let body = physics
            .add_body(&block(DVec3::Y * 10.0, Vec3::ONE), BodyKind::Dynamic { mass_kg: 5.0 });
        let step = |_| {
            physics.step();
            physics.body(body).0
        };
        (0..240).map(step).collect::<Vec<_>>()
    };
    let path = drop_crate();
    assert!((path[59].y - (10.0 - 9.81 / 2.0)).abs() < 0.05, "{}", path[59]);
    assert!((path[239].y - 0.5).abs() < 0.01, "{}", path[239]);
    assert_eq!(drop_crate(), path);
}

#[test]
fn degenerate_shapes_are_ignored() {
    let triangles = |vertices: [Vec3; 3], last| Shape::Triangles {
        vertices: vertices.to_vec(),
        indices: vec![[0, 1, last]],
    };
    let shapes = [
        Shape::Box(Vec3::NAN),
        Shape::Cylinder { radius_m: f32::INFINITY, height_m: 1.0 },
        Shape::Hull(Vec::new()),
        Shape::Hull(vec![Vec3::ZERO; 9]),
        Shape::Hull(vec![Vec3::X, Vec3::Y, Vec3::Z, Vec3::NAN]),
        triangles(Vec3::AXES, 3),
        triangles([Vec3::X, Vec3::NEG_X, Vec3::ZERO], 2),
        triangles([Vec3::X, Vec3::Y, Vec3::INFINITY], 2),
    ];
    let mut level = Level::default();
    level.colliders.extend(shapes.map(|shape| Collider::new(shape, DVec3::ZERO)));
    level.colliders.push(block(DVec3::NAN, Vec3::ONE));
    assert_eq!(Physics::new(&level, TICK_S).bounds(), None);
    assert_eq!(CameraWorld::new(&level).overlap(DVec3::ZERO, 5.0, Layer::Solid), None);
}
