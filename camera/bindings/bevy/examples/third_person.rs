//! A third-person camera that keeps out of walls, closes in for a tunnel, and aims over the shoulder.
//!
//! The game only moves the player, and says when they aim. The shots are in
//! `assets/third_person.rig.toml`: save that file while this runs to change them.
//!
//! Click to grab the mouse, and press Escape to free it. WASD moves, the right button aims, and the
//! wheel zooms.

use avian3d::prelude::*;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use bevy_sightline::{
    AvianCollision, CameraTarget, CameraZone, LookControls, SightlineCamera, SightlinePlugin,
};

const SPEED_MPS: f32 = 4.5;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), SightlinePlugin))
        .insert_resource(ClearColor(Color::srgb(0.55, 0.7, 0.88)))
        .add_systems(Startup, (spawn_camera_and_player, spawn_level))
        .add_systems(Update, (control_player, grab_mouse))
        .run();
}

fn spawn_camera_and_player(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((
        Camera3d::default(),
        // Bevy's default needs look-up tables, which this crate's few features leave out.
        Tonemapping::AcesFitted,
        SightlineCamera::new(assets.load("third_person.rig.toml")),
        LookControls::default(),
        AvianCollision::default(),
    ));
    commands.spawn((
        CameraTarget::new("player"),
        RigidBody::Dynamic,
        LockedAxes::ROTATION_LOCKED,
        Visibility::default(),
        children![(
            Collider::capsule(0.35, 1.1),
            Mesh3d(meshes.add(Capsule3d::new(0.35, 1.1))),
            MeshMaterial3d(materials.add(Color::srgb(0.95, 0.45, 0.15))),
            Transform::from_xyz(0.0, 0.9, 0.0),
        )],
    ));
}

fn spawn_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let grass = materials.add(Color::srgb(0.36, 0.55, 0.33));
    let stone = materials.add(Color::srgb(0.75, 0.7, 0.62));
    for (center, size, material) in [
        (vec3(0.0, -0.5, 0.0), vec3(60.0, 1.0, 60.0), &grass),
        (vec3(-1.6, 1.3, -10.0), vec3(0.4, 2.6, 8.0), &stone),
        (vec3(1.6, 1.3, -10.0), vec3(0.4, 2.6, 8.0), &stone),
        (vec3(0.0, 2.8, -10.0), vec3(3.6, 0.4, 8.0), &stone),
        (vec3(-5.0, 2.0, -3.0), vec3(1.2, 4.0, 1.2), &stone),
        (vec3(6.0, 1.5, -2.0), vec3(0.4, 3.0, 8.0), &stone),
    ] {
        commands.spawn((
            RigidBody::Static,
            Collider::cuboid(size.x, size.y, size.z),
            Mesh3d(meshes.add(Cuboid::from_size(size))),
            MeshMaterial3d(material.clone()),
            Transform::from_translation(center),
        ));
    }
    commands.spawn((
        CameraZone::new("tunnel", vec3(3.0, 4.0, 8.0)),
        Transform::from_xyz(0.0, 1.0, -10.0),
    ));
    commands.spawn((
        DirectionalLight { shadow_maps_enabled: true, illuminance: 4000.0, ..default() },
        Transform::from_xyz(3.0, 6.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.insert_resource(GlobalAmbientLight { brightness: 500.0, ..default() });
}

fn control_player(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut camera: Single<&mut SightlineCamera>,
    mut velocity: Single<&mut LinearVelocity, With<CameraTarget>>,
) {
    let axis = |low, high| f32::from(keys.pressed(high)) - f32::from(keys.pressed(low));
    let stick = vec2(axis(KeyCode::KeyA, KeyCode::KeyD), axis(KeyCode::KeyS, KeyCode::KeyW));
    let direction = camera.move_direction(stick.normalize_or_zero());
    velocity.0 = (direction * SPEED_MPS).with_y(velocity.y);
    camera.set_state("aim", buttons.pressed(MouseButton::Right));
}

fn grab_mouse(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut cursor: Single<&mut CursorOptions>,
) {
    let grab = buttons.just_pressed(MouseButton::Left);
    if grab || keys.just_pressed(KeyCode::Escape) {
        cursor.visible = !grab;
        cursor.grab_mode = if grab { CursorGrabMode::Locked } else { CursorGrabMode::None };
    }
}
