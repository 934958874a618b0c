//! Sightline's camera as a Bevy plug-in. See docs/bevy.md.
//!
//! Add [`SightlinePlugin`]. Give a camera a [`SightlineCamera`] and [`LookControls`], and the player a
//! [`CameraTarget`]. The `avian3d` feature adds collision, for cameras that have `AvianCollision`.
//!
//! Bevy's space is Sightline's. Sightline's own types are `f64`, from another version of glam:
//! [`dvec3`] and [`vec3`] convert.

#[cfg(feature = "avian3d")]
mod avian;
mod camera;
mod convert;
mod input;
mod output;
mod projection;
mod rig_asset;
mod scene;

use bevy_app::{AnimationSystems, App, Plugin, PostUpdate};
use bevy_asset::AssetApp;
use bevy_camera::CameraUpdateSystems;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;
pub use {glam, sightline_camera};

#[cfg(feature = "avian3d")]
pub use avian::AvianCollision;
pub use camera::SightlineCamera;
pub use convert::{dvec3, transform, vec3};
pub use input::{LookControls, MouseLook};
pub use output::{CameraEvent, CameraListener, CameraTrace};
pub use rig_asset::RigAsset;
pub use scene::{CameraTarget, CameraZone};

/// Runs every [`SightlineCamera`]. Add it after Bevy's `AssetPlugin`, which is in `DefaultPlugins`.
#[derive(Default)]
pub struct SightlinePlugin;

/// The steps of a camera's frame, in order. They run in `PostUpdate`: after the game and its
/// animations have moved the targets, and before Bevy uses the camera's transform and projection.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, SystemSet)]
pub enum SightlineSystems {
    /// Swaps in saved rigs, and publishes targets, zones, time and input.
    Publish,
    /// Systems that call [`SightlineCamera::update_in`] with their physics engine's world.
    Collide,
    /// Updates the other cameras in an empty world, and writes every view to its entity.
    Apply,
}

impl Plugin for SightlinePlugin {
    fn build(&self, app: &mut App) {
        use SightlineSystems::{Apply, Collide, Publish};
        app.init_asset::<RigAsset>()
            .register_asset_loader(rig_asset::RigLoader)
            .add_message::<CameraEvent>()
            .configure_sets(
                PostUpdate,
                (Publish, Collide, Apply)
                    .chain()
                    .after(AnimationSystems)
                    .before(TransformSystems::Propagate)
                    .before(CameraUpdateSystems),
            )
            .add_systems(
                PostUpdate,
                (
                    (
                        camera::begin_frame,
                        input::read,
                        scene::publish_targets,
                        scene::publish_zones,
                    )
                        .chain()
                        .in_set(Publish),
                    (camera::update_in_empty_world, output::report, output::place)
                        .chain()
                        .in_set(Apply),
                ),
            );
        #[cfg(feature = "avian3d")]
        app.add_systems(
            PostUpdate,
            (avian::interpolate_targets, avian::update_cameras).in_set(Collide),
        );
    }
}
