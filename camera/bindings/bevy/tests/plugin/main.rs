//! The plug-in in a real app with no window. `cargo xtask bindings --test bevy` runs these.

#[cfg(feature = "avian3d")]
mod collision;
mod components;
mod parity;

use std::time::Duration;

use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_sightline::sightline_camera::Rig;
use bevy_sightline::{CameraTarget, RigAsset, SightlineCamera, SightlinePlugin};

/// A camera 4 m behind a point 1.5 m above the player's feet, with no lag.
const ORBIT: &str = r#"version = 1
[cameras.orbit]
follow = "player"
look = { start_deg = [0, 0] }
goal = [{ kind = "pivot", height = 1.5 }]
body = { kind = "orbit", distance = 4, damping_s = 0 }
"#;

/// An app at 60 frames a second, with a camera and a player.
struct Game {
    app: App,
    camera: Entity,
    player: Entity,
}

impl Game {
    fn new(rig: &str) -> Self {
        Self::with(rig, AssetPlugin::default(), |_| {})
    }

    fn with(rig: &str, assets: AssetPlugin, add_plugins: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, assets, TransformPlugin, InputPlugin, SightlinePlugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / 60.0,
        )));
        add_plugins(&mut app);
        app.finish();
        let world = app.world_mut();
        let rig = world.add_asset(RigAsset(Rig::from_toml(rig).unwrap()));
        let camera = world.spawn((SightlineCamera::new(rig), Projection::default())).id();
        let player = world.spawn(CameraTarget::new("player")).id();
        Self { app, camera, player }
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.app.update());
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    fn camera(&mut self) -> Mut<'_, SightlineCamera> {
        self.app.world_mut().get_mut(self.camera).unwrap()
    }

    /// Where Bevy would draw an entity.
    fn drawn(&self, entity: Entity) -> GlobalTransform {
        *self.app.world().get(entity).unwrap()
    }

    #[track_caller]
    fn assert_at(&self, entity: Entity, expected: Vec3) {
        let found = self.drawn(entity).translation();
        assert!(found.distance(expected) < 1e-3, "found {found}; expected {expected}");
    }
}
