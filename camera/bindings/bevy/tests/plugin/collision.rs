//! Collision against avian3d.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_sightline::AvianCollision;

use crate::{Game, ORBIT};

const TREES: LayerMask = LayerMask(2);

fn game(rig: &str) -> Game {
    let limits = r#"limits = [{ kind = "collide", radius = 0.25 }, { kind = "fade" }]"#;
    let mut game = Game::with(&format!("{rig}{limits}"), AssetPlugin::default(), |app| {
        app.add_plugins(PhysicsPlugins::default()).insert_resource(Gravity::ZERO);
    });
    game.insert(game.camera, AvianCollision { fadeable: TREES, ..default() });
    game
}

#[test]
fn the_camera_rests_its_radius_from_each_kind_of_wall() {
    let corners = vec![vec3(-150.0, 0.0, -150.0), vec3(0.0, 0.0, 150.0), vec3(150.0, 0.0, -150.0)];
    let below = vec3(0.0, -0.5, 0.0);
    // The top of each is at y = 0, and is then turned to face the player from z = 2.5.
    for wall in [
        Collider::compound(vec![(below, Quat::IDENTITY, Collider::cuboid(300.0, 1.0, 300.0))]),
        Collider::trimesh(corners, vec![[0, 1, 2]]),
        Collider::heightfield(vec![vec![0.0; 8]; 8], vec3(100.0, 1.0, 100.0)),
        Collider::capsule_endpoints(0.5, below - Vec3::Z * 9.0, below + Vec3::Z * 9.0),
    ] {
        let mut game = game(ORBIT);
        let facing = Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2);
        game.spawn((
            RigidBody::Static,
            wall,
            Transform::from_xyz(0.0, 0.0, 2.5).with_rotation(facing),
        ));
        game.run(120);
        let found = game.drawn(game.camera).translation();
        assert!(found.distance(vec3(0.0, 1.5, 2.25)) < 3e-3, "{found}");
    }
}

#[test]
fn the_player_a_sensor_and_a_tree_are_not_walls() {
    let mut game = game(ORBIT);
    let slab = || (Collider::cuboid(4.0, 8.0, 0.5), Transform::from_xyz(0.0, 0.0, 2.0));
    game.insert(game.player, (RigidBody::Kinematic, children![slab()]));
    game.spawn((slab(), Sensor));
    let tree = game.spawn((slab(), RigidBody::Static, CollisionLayers::new(TREES, LayerMask::ALL)));
    game.run(60);
    game.assert_at(game.camera, vec3(0.0, 1.5, 4.0));
    let camera = game.camera();
    let [faded] = camera.brain.faded() else { panic!("{:?}", camera.brain.faded()) };
    assert_eq!(faded.id.0, tree.to_bits());
    assert!((faded.opacity - 0.25).abs() < 0.01);
}

#[test]
fn a_dynamic_body_is_steady_on_screen_between_ticks() {
    let mut game = game(&ORBIT.replace("damping_s = 0", "damping_s = 0.5"));
    game.app.insert_resource(Time::<Fixed>::from_hz(25.0));
    game.insert(
        game.player,
        (RigidBody::Dynamic, Collider::sphere(0.4), LinearVelocity(Vec3::X * 3.0)),
    );
    game.run(120);
    for _ in 0..12 {
        game.run(1);
        // The lag behind a steady target is its speed × `damping_s` ÷ ln 100.
        let offset = vec3(-1.5 / 100_f32.ln(), 1.5, 4.0);
        game.assert_at(game.camera, game.drawn(game.player).translation() + offset);
    }
}
