//! From a point on the screen to the world.

use glam::{DVec2, DVec3};
use sightline_camera::math::Cuboid;
use sightline_camera::query::{Blocks, Ray};
use sightline_camera::{Layer, Lens, Pose, View};

/// Ten metres up, looking down at 45° to the origin.
fn view(lens: Lens) -> View {
    View::new(Pose::looking_at(DVec3::new(0.0, 10.0, 10.0), DVec3::ZERO), lens, 2.0)
}

fn ahead() -> Ray {
    view(Lens::default()).ray(DVec2::ZERO)
}

#[test]
fn a_lens_of_one_kind_shows_the_same_image() {
    for (vfov_deg, ortho_height) in [(40.0, 0.0), (0.0, 12.0), (20.0, 5.0), (1e-4, 12.0)] {
        let mut lens = Lens::perspective(vfov_deg);
        lens.ortho_height = ortho_height;
        lens.shift = DVec2::new(0.3, -0.2);
        let (single, offset) = lens.to_single_projection(2.0);
        assert!((single.vfov_deg == 0.0) != (single.ortho_height == 0.0));
        assert!(!single.is_orthographic() || single.shift == DVec2::ZERO);
        assert!((single.near - offset.z - lens.near).abs() < 1e-9);
        for point in [DVec3::new(1.0, -2.0, -3.0), DVec3::new(-4.0, 3.0, -40.0)] {
            let screen = single.project(point - offset, 2.0).unwrap();
            assert!(screen.distance(lens.project(point, 2.0).unwrap()) < 1e-5, "{lens:?}");
        }
    }
}

#[test]
fn all_of_a_ray_appears_at_its_point_of_the_view_through_any_lens() {
    let (mut shifted, mut half_blended) = (Lens::perspective(40.0), Lens::perspective(20.0));
    shifted.shift = DVec2::new(0.3, -0.2);
    half_blended.ortho_height = 5.0;
    for lens in [Lens::default(), Lens::orthographic(12.0), shifted, half_blended] {
        let (view, screen) = (view(lens), DVec2::new(-0.7, 0.4));
        for distance in [0.5, 300.0] {
            assert!(view.project(view.ray(screen).at(distance)).unwrap().distance(screen) < 1e-12);
        }
    }
}

#[test]
fn shake_does_not_move_a_pick() {
    let mut shaken = view(Lens::default());
    shaken.pose.position.x += 1.0;
    assert_eq!(shaken.ray(DVec2::ZERO), ahead());
}

#[test]
fn a_footprint_is_a_trapezium_that_ends_at_its_range() {
    // The bottom and top of a 30° view look down by 60° and 30°.
    let [near, _, far, _] = view(Lens::perspective(30.0)).footprint(0.0, 100.0);
    assert!((near.z - (10.0 - 10.0 / 3f64.sqrt())).abs() < 1e-9 && near.x < 0.0);
    assert!((far.z - (10.0 - 10.0 * 3f64.sqrt())).abs() < 1e-9);
    assert!((far.x - 2.0 * 20.0 * 15f64.to_radians().sin()).abs() < 1e-9);

    let sky = view(Lens::perspective(120.0)).ray(DVec2::Y);
    assert_eq!(sky.level(0.0), None);
    let end = DVec3::Z * (10.0 - 100.0 * 15f64.to_radians().cos());
    assert!(sky.level_within(0.0, 100.0).distance(end) < 1e-9);
}

#[test]
fn a_ray_stops_at_the_first_hill_wall_or_sphere() {
    let ridge = |at: DVec2| (6.0 - 3.0 * (at.y - 4.0).abs()).max(0.0);
    let hit = ahead().terrain(ridge, 100.0, 0.5).unwrap();
    assert!(hit.distance(DVec3::new(0.0, 4.5, 4.5)) < 1e-6, "{hit}");
    assert_eq!(ahead().terrain(ridge, 5.0, 0.5), None);

    let world = Blocks::new([Cuboid::new(DVec3::ZERO, DVec3::new(9.0, 4.0, 9.0))]);
    let hit = ahead().cast(&world, 100.0, Layer::Aim).unwrap();
    assert!(hit.distance(DVec3::new(0.0, 2.0, 2.0)) < 1e-3, "{hit}");

    let distance = ahead().sphere(DVec3::X * 3.0, 5.0).unwrap();
    assert!((distance - (200f64.sqrt() - 4.0)).abs() < 1e-9);
    assert_eq!(ahead().sphere(DVec3::X * 3.0, 2.9), None);
    assert_eq!(ahead().sphere(DVec3::new(0.0, 20.0, 20.0), 1.0), None);
}
