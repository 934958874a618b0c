//! `adventure`'s rig on generated obstacle courses, and rapier's sphere casts on large floors.

use glam::{DVec3, Vec3};
use sightline_camera::{Layer, Rig, WorldQuery};
use sightline_lab::courses::{Colliders, Course, Figures, Obstacles};
use sightline_lab::{Scenario, sweep};
use sightline_sim::level::{Collider, Level, Shape};
use sightline_sim::physics::CameraWorld;

fn is_full() -> bool {
    std::env::var_os("SIGHTLINE_FULL").is_some()
}

fn measure(kinds: &[Obstacles], seeds: std::ops::Range<u64>, colliders: Colliders) -> Figures {
    let rig = Rig::builtin("adventure").unwrap();
    let mut sum = Figures::default();
    for seed in seeds {
        for kind in kinds {
            sum += Figures::measure(&Course::generate(*kind, seed), &rig, colliders);
        }
    }
    sum
}

/// The limits are for six minutes, and scale with the number of courses.
fn assert_smooth(figures: &Figures) {
    let scale = f64::from(figures.courses) / 12.0;
    assert_eq!((figures.clipped_frames, figures.cut_or_faded_frames), (0, 0));
    assert!(f64::from(figures.snaps) <= 8.0 * scale, "{} snaps", figures.snaps);
    assert!(f64::from(figures.lurches) <= 6.0 * scale, "{} lurches", figures.lurches);
    assert!(figures.hidden_s <= 2.8 * scale, "hidden for {} s", figures.hidden_s);
    assert!(figures.short_boom_s <= 6.0 * scale, "short for {} s", figures.short_boom_s);
    assert!(figures.parted_courses() as f64 <= scale, "{:?}", figures.partings_m);
    assert!(figures.turned_fraction() <= 0.02);
    assert!(figures.queries(0.5) <= 8, "{} queries at the median", figures.queries(0.5));
    assert!(figures.queries(1.0) <= 32, "{} queries at worst", figures.queries(1.0));
}

#[test]
fn the_camera_gets_through_every_kind_of_course() {
    let figures =
        measure(&Obstacles::LEVEL, 100..if is_full() { 110 } else { 102 }, Colliders::Boxes);
    assert_smooth(&figures);
    assert!(figures.mean_boom_m() >= 3.3, "the mean boom is {} m", figures.mean_boom_m());
}

#[test]
fn it_gets_through_triangle_meshes_and_stairs() {
    let seeds = 100..if is_full() { 110 } else { 101 };
    let kinds: &[_] = if is_full() { &Obstacles::LEVEL } else { &[Obstacles::Mixed] };
    assert_smooth(&measure(kinds, seeds.clone(), Colliders::Mesh));
    assert_smooth(&measure(&[Obstacles::Stairs], seeds, Colliders::Mesh));
}

#[test]
fn courses_agree_at_30_and_240_hz_in_the_lab_in_19_runs_of_20() {
    let parting_m = |index: usize| {
        let kind = Obstacles::LEVEL[index % Obstacles::LEVEL.len()];
        let course = Course::generate(kind, 100 + (index / Obstacles::LEVEL.len()) as u64);
        let text = course.to_scenario("adventure");
        let scenario = Scenario::parse(&text, "course.json".as_ref(), &|_, _| None).unwrap();
        sweep(&scenario).unwrap().divergences[0].position_m
    };
    let partings_m: Vec<_> = (0..20).map(parting_m).collect();
    assert!(partings_m.iter().filter(|parting_m| **parting_m > 0.3).count() <= 1, "{partings_m:?}");
}

#[test]
fn a_sphere_cast_is_exact_on_a_floor_a_kilometre_wide() {
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
    let vertices = corners.map(|(x, z)| Vec3::new(x, 0.0, z) * 500.0).to_vec();
    let floors = [
        Collider::new(Shape::Box(Vec3::new(1000.0, 1.0, 1000.0)), DVec3::Y * -0.5),
        Collider::new(
            Shape::Triangles { vertices, indices: vec![[0, 1, 2], [0, 2, 3]] },
            DVec3::ZERO,
        ),
    ];
    for floor in floors {
        let mut level = Level::default();
        level.colliders.push(floor);
        let world = CameraWorld::new(&level);
        for step in (0..200).map(f64::from) {
            let from = DVec3::new(step * 2.3 - 230.0, 1.4, 180.0 - step * 1.7);
            let direction = DVec3::new(step.sin(), -0.3, step.cos()).normalize();
            let hit = world.sweep(from, from + direction * 8.0, 0.2, Layer::Solid).unwrap();
            let height = (from + direction * hit.distance).y;
            assert!((height - 0.2).abs() < 1e-5, "it stops at {height} m");
        }
    }
}
