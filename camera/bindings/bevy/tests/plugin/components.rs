//! Rig assets, targets, zones, projections and the listener.

use std::fs;
use std::time::{Duration, Instant};

use bevy::asset::AssetLoadFailedEvent;
use bevy::prelude::*;
use bevy_sightline::sightline_camera::report::Event;
use bevy_sightline::{
    CameraEvent, CameraListener, CameraTarget, CameraZone, RigAsset, SightlineCamera,
    vec3 as to_vec3,
};

use crate::{Game, ORBIT};

/// Files load on other threads.
fn run_until(game: &mut Game, mut is_done: impl FnMut(&mut Game) -> bool) {
    let start = Instant::now();
    while !is_done(game) {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        game.run(1);
    }
}

#[test]
fn a_save_reloads_the_rig_and_a_bad_save_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("camera.toml");
    // As Windows PowerShell writes it.
    let windows = format!("\u{feff}{}", ORBIT.replace('\n', "\r\n").replace("= 4", "= 5"));
    fs::write(&path, windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    let file_path = folder.path().display().to_string();
    let assets = AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() };
    let mut game = Game::with(ORBIT, assets, |_| {});
    let mut camera = SightlineCamera::new(game.app.world().load_asset("camera.toml"));
    camera.set_state("early", true);
    game.insert(game.camera, camera);
    run_until(&mut game, |game| game.camera().is_ready());
    game.assert_at(game.camera, vec3(0.0, 1.5, 5.0));
    assert!(game.camera().brain.cues().state(&"early".into()));

    fs::write(&path, ORBIT.replace("= 4", "= 6")).unwrap();
    run_until(&mut game, |game| game.drawn(game.camera).translation().z > 5.9999);

    fs::write(&path, ORBIT.replace("distance", "distanse")).unwrap();
    run_until(&mut game, |game| {
        let mut failures =
            game.app.world_mut().resource_mut::<Messages<AssetLoadFailedEvent<RigAsset>>>();
        failures.drain().any(|failure| failure.error.to_string().contains("line 6"))
    });
    game.insert(game.player, Transform::from_xyz(1.0, 0.0, 0.0));
    game.run(1);
    game.assert_at(game.camera, vec3(1.0, 1.5, 6.0));
}

#[test]
fn parents_that_moved_in_this_frame_add_no_lag() {
    let mut game = Game::new(ORBIT);
    let [vehicle, holder] = [(); 2].map(|()| game.spawn(Transform::default()));
    game.insert(game.player, (ChildOf(vehicle), Transform::from_xyz(0.0, 1.0, 0.0)));
    game.insert(game.camera, ChildOf(holder));
    game.run(2);
    game.insert(vehicle, Transform::from_xyz(0.5, 0.0, 0.0));
    game.insert(holder, Transform::from_xyz(9.0, 2.0, 0.0).looking_to(Dir3::X, Dir3::Y));
    game.run(1);
    game.assert_at(game.camera, vec3(0.5, 2.5, 4.0));
    assert!(game.drawn(game.camera).forward().distance(Vec3::NEG_Z) < 1e-5);
}

#[test]
fn a_despawned_target_is_missing_and_each_camera_has_its_own() {
    let mut game = Game::new(ORBIT);
    let rig = game.camera().rig.clone();
    let second = game.spawn(SightlineCamera::new(rig));
    game.insert(game.player, CameraTarget::new("player").for_camera(game.camera));
    game.spawn((
        CameraTarget::new("player").for_camera(second),
        Transform::from_xyz(7.0, 0.0, 0.0),
    ));
    game.run(2);
    game.app.world_mut().despawn(game.player);
    game.run(2);
    game.assert_at(game.camera, vec3(0.0, 1.5, 4.0));
    game.assert_at(second, vec3(7.0, 1.5, 4.0));
    let diagnostic = game.camera().brain.diagnostics()[0].to_string();
    assert_eq!(diagnostic, "camera `orbit`: the target `player` is missing");
}

#[test]
fn a_group_is_framed_by_its_weights() {
    let mut game = Game::new(&ORBIT.replace(r#""pivot", height = 1.5"#, r#""group""#));
    for (x, weight) in [(2.0, 1.0), (6.0, 3.0)] {
        let mut member = CameraTarget::new("").in_group("party");
        member.details.weight = weight;
        game.spawn((member, Transform::from_xyz(x, 0.0, 0.0)));
    }
    game.run(1);
    assert!((game.drawn(game.camera).translation().x - 5.0).abs() < 1e-3);
}

#[test]
fn a_zone_makes_its_camera_live_until_it_is_despawned() {
    let hall = "[cameras.hall]\nextends = \"orbit\"\npriority = 5\nzone = \"hall\"";
    let mut game = Game::new(&format!("{ORBIT}{hall}"));
    let placed = Transform::from_xyz(10.0, 0.0, 0.0)
        .looking_to(Dir3::X, Dir3::Y)
        .with_scale(Vec3::splat(2.0));
    let zone = game.spawn((CameraZone::new("hall", vec3(1.0, 2.0, 6.0)), placed));
    game.run(2);
    assert_eq!(game.camera().brain.camera(), "orbit");
    game.insert(game.player, Transform::from_xyz(5.0, 0.0, 0.0));
    let went_live = CameraEvent { camera: game.camera, event: Event::Live("hall".into()) };
    run_until(&mut game, |game| {
        game.app
            .world_mut()
            .resource_mut::<Messages<CameraEvent>>()
            .drain()
            .any(|it| it == went_live)
    });
    game.app.world_mut().despawn(zone);
    game.run(120);
    assert_eq!(game.camera().brain.camera(), "orbit");
}

#[test]
fn the_lens_projects_as_the_rig_says() {
    // Each lens puts a point 1 m right of the pivot, and 1 m above it, at this screen position.
    for (lens, expected) in [
        ("vfov_deg = 90", vec2(0.25 * 9.0 / 16.0, 0.25)),
        ("vfov_deg = 90, shift = [0.5, -0.25]", vec2(0.25 * 9.0 / 16.0 - 0.5, 0.5)),
        ("ortho_height = 10", vec2(0.2 * 9.0 / 16.0, 0.2)),
    ] {
        let mut game = Game::new(&format!("{ORBIT}lens = {{ {lens} }}"));
        game.run(2);
        let projection = game.app.world().get::<Projection>(game.camera).unwrap();
        let clip_from_view = projection.get_clip_from_view();
        let in_view =
            game.drawn(game.camera).affine().inverse().transform_point3(vec3(1.0, 2.5, 0.0));
        assert!(
            clip_from_view.project_point3(in_view).truncate().distance(expected) < 1e-5,
            "{lens}"
        );
        for corner in projection.get_frustum_corners(-1.0, -9.0) {
            assert!(
                clip_from_view.project_point3(corner.into()).truncate().abs().distance(Vec2::ONE)
                    < 1e-5
            );
        }
    }
}

#[test]
fn the_listener_is_at_the_pivot_with_the_measured_velocity() {
    let mut game = Game::new(ORBIT);
    let listener = game.spawn(CameraListener { camera: game.camera });
    for frame in 0..=30_u8 {
        game.insert(game.player, Transform::from_xyz(f32::from(frame) * 0.05, 0.0, 0.0));
        game.run(1);
    }
    game.insert(game.player, Transform::from_xyz(51.55, 0.0, 0.0));
    game.camera().warp("player", Vec3::X * 50.0);
    game.run(1);
    game.assert_at(listener, vec3(51.55, 1.5, 0.0));
    assert!(to_vec3(game.camera().brain.view().listener.velocity).distance(Vec3::X * 3.0) < 1e-3);
}

#[test]
fn its_systems_can_be_ordered_among_those_of_the_default_plugins() {
    use bevy::render::{RenderPlugin, settings::WgpuSettings};

    let no_gpu = WgpuSettings { backends: None, ..default() };
    let renderer = RenderPlugin { render_creation: no_gpu.into(), ..default() };
    let plugins = DefaultPlugins.set(renderer).disable::<bevy::winit::WinitPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, bevy_sightline::SightlinePlugin));
    let built =
        app.world_mut().schedule_scope(PostUpdate, |world, it| it.initialize(world).map(drop));
    assert!(built.is_ok(), "{built:?}");
}
