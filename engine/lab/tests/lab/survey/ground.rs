//! The reachable area, and how much of it is covered.

use glam::{Quat, Vec3, dvec3};
use sightline_lab::SurveySettings;
use sightline_sim::level::{CameraRole, Collider, Level, Marker, Shape};

use super::{
    EYES, as_meshes, block, error_of, floor, level, survey, try_survey, two_storeys, wall_with_door,
};

/// Checks the level with boxes, and again with meshes.
#[track_caller]
fn assert_area(level: Level, expected_m2: f64, within_m2: f64) {
    for level in [level.clone(), as_meshes(level)] {
        let survey = survey(&level, EYES);
        let summary = survey.summary();
        assert!((summary.reachable_m2 - expected_m2).abs() <= within_m2, "{summary}");
        assert!(summary.covered >= 0.95, "{summary}");
    }
}

#[test]
fn a_floor_has_its_own_area_wherever_it_lies() {
    assert_area(level([floor(12.0, 7.0)]), 84.0, 0.0);

    let far = dvec3(30_000.3, -250.0, -70_000.1);
    let turned = Collider::new(Shape::Box(Vec3::new(12.0, 1.0, 7.0)), far);
    let mut level = level([turned.rotated(Quat::from_rotation_y(0.5))]);
    level.spawns[0].position = far + dvec3(0.0, 0.5, 0.0);
    assert_area(level, 84.0, 3.0);
}

#[test]
fn a_doorway_leads_on_if_the_character_fits_through_it() {
    let rooms = |door_z, width, height| {
        level(wall_with_door(6.0, door_z, width, height).into_iter().chain([floor(10.0, 6.0)]))
    };
    // The character is 0.7 m wide and 1.8 m tall. The doors lie on and off the survey's grid.
    for door_z in [2.0, 2.1, 2.23, 2.35] {
        assert_area(rooms(door_z, 0.85, 2.0), 60.0, 1.0);
    }
    assert_area(rooms(2.0, 0.6, 2.0), 30.0, 1.0);
    assert_area(rooms(2.0, 2.0, 1.6), 30.0, 1.0);
}

#[test]
fn a_step_is_climbed_and_a_ledge_is_only_dropped_from() {
    let terrace = |y: f64| level([floor(5.0, 6.0), block([5.0, y - 1.0, 0.0], [10.0, y, 6.0])]);
    assert_area(terrace(0.4), 60.0, 0.0);
    assert_area(terrace(0.6), 30.0, 0.0);
    assert_area(terrace(-4.0), 60.0, 0.0);
    assert_area(terrace(-50.0), 30.0, 0.0);

    let mut over_water = terrace(-4.0);
    over_water.markers.push(Marker::new("abyss", dvec3(0.0, -3.0, 0.0), 0.0));
    assert_area(over_water, 30.0, 0.0);
}

#[test]
fn a_ramp_is_climbed_unless_it_is_too_steep() {
    // The ramp covers 2 × 6 m, and leads to a platform of 3 × 6 m.
    let ramp = |slope_deg: f64| {
        let top = 2.0 * slope_deg.to_radians().tan();
        let profile = [(5.0, 0.0), (7.0, 0.0), (7.0, top as f32)];
        let points = profile.iter().flat_map(|&(x, y)| [0.0, 6.0].map(|z| Vec3::new(x, y, z)));
        let wedge = Collider::new(Shape::Hull(points.collect()), dvec3(0.0, 0.0, 0.0));
        level([floor(5.0, 6.0), wedge, block([7.0, 0.0, 0.0], [10.0, top, 6.0])])
    };
    assert_area(ramp(20.0), 60.0, 0.0);
    assert_area(ramp(45.0), 60.0, 0.0);
    assert_area(ramp(60.0), 30.0, 0.0);
}

#[test]
fn each_storey_counts_and_has_its_own_map() {
    assert_area(level(two_storeys()), 90.0, 2.0);
    let page = survey(&level(two_storeys()), EYES).to_html("house");
    assert_eq!(page.matches("<svg").count(), 2);

    // With no stairs, nothing leads up.
    let without_stairs = level(two_storeys().into_iter().take(2));
    assert_area(without_stairs.clone(), 60.0, 0.0);
    assert_eq!(survey(&without_stairs, EYES).to_html("house").matches("<svg").count(), 1);
}

#[test]
fn only_what_is_solid_to_a_character_stops_it() {
    let divided =
        |role| level([floor(10.0, 6.0), block([5.0, 0.0, 0.0], [6.0, 3.0, 6.0]).with_role(role)]);
    assert_area(divided(CameraRole::Blocker), 60.0, 0.0);
    assert_area(divided(CameraRole::Ignored), 30.0, 0.0);
}

#[test]
fn the_spawns_decide_which_islands_are_surveyed() {
    let mut islands = level([floor(5.0, 6.0), block([20.0, -1.0, 0.0], [24.0, 0.0, 4.0])]);
    assert_area(islands.clone(), 30.0, 0.0);

    let mut settings = SurveySettings::default();
    settings.spawn = Some(dvec3(22.0, 9.0, 2.0));
    assert_eq!(try_survey(&islands, EYES, &settings).unwrap().summary().reachable_m2, 16.0);
    settings.spawn = Some(dvec3(12.0, 0.0, 2.0));
    assert!(
        error_of(&islands, EYES, &settings).contains("no ground to stand on at or below --spawn")
    );

    islands.spawns.push(Marker::new("spawn", dvec3(22.0, 0.0, 2.0), 0.0));
    assert_area(islands, 46.0, 0.0);
}

#[test]
fn with_no_spawn_a_closed_room_is_surveyed_and_not_its_roof() {
    let mut room = level([
        floor(8.0, 6.0),
        block([-1.0, 3.0, -1.0], [9.0, 3.3, 7.0]),
        block([-0.3, 0.0, 0.0], [0.0, 3.0, 6.0]),
        block([8.0, 0.0, 0.0], [8.3, 3.0, 6.0]),
        block([0.0, 0.0, -0.3], [8.0, 3.0, 0.0]),
        block([0.0, 0.0, 6.0], [8.0, 3.0, 6.3]),
    ]);
    room.spawns.clear();
    assert_area(room, 48.0, 0.0);
}

#[test]
fn a_level_with_no_ground_is_refused() {
    let wall = level([block([0.0, 0.0, 0.0], [0.01, 3.0, 6.0])]);
    let mut without_spawn = wall.clone();
    without_spawn.spawns.clear();
    for level in [Level::default(), wall, without_spawn] {
        let message = error_of(&level, EYES, &SurveySettings::default());
        assert!(message.contains("no ground"), "{message}");
    }
}

#[test]
fn a_huge_plane_is_refused_unless_it_is_out_of_reach() {
    let plane = block([-50_000.0, -1.0, -50_000.0], [50_000.0, 0.0, 50_000.0]);
    for mut level in [level([plane.clone()]), as_meshes(level([plane]))] {
        for _with_and_without_a_spawn in 0..2 {
            let message = error_of(&level, EYES, &SurveySettings::default());
            assert!(message.contains("over the limit of 600000 m²"), "{message}");
            level.spawns.clear();
        }
    }
    let far_below = block([-50_000.0, -101.0, -50_000.0], [50_000.0, -100.0, 50_000.0]);
    assert_area(level([floor(5.0, 6.0), far_below]), 30.0, 0.0);
}
