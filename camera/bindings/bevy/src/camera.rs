//! The component that holds a brain, and the systems that start and finish its frame.

use bevy_asset::{AssetEvent, AssetId, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_time::{Real, Time, Virtual};
use bevy_transform::components::Transform;
use sightline_camera::query::EmptyWorld;
use sightline_camera::report::Diagnostic;
use sightline_camera::{Brain, Camera, Frame, Look, Rig, WorldQuery};

use crate::convert::{dvec2, dvec3, vec3};
use crate::rig_asset::RigAsset;

/// Places this entity, and sets its `Projection`, by a rig.
#[derive(Component)]
#[require(Transform)]
pub struct SightlineCamera {
    /// The rig. The camera stays where it is until that has loaded.
    pub rig: Handle<RigAsset>,
    /// Takes the game's cues and the player's comfort settings, and gives the view. Cues may be set
    /// at any time, but the rig's cameras can be named only once it [is ready](Self::is_ready).
    pub brain: Brain,
    /// Look input for this frame, which each update resets. `LookControls` adds to it.
    pub look: Look,
    /// The rig that the brain runs.
    running: Option<AssetId<RigAsset>>,
    pub(crate) frame: FrameInput,
    progress: Progress,
    pub(crate) reported: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct FrameInput {
    dt: f64,
    time_scale: f64,
    aspect: f64,
    look: Look,
}

impl FrameInput {
    pub(crate) fn to_frame<'a>(self) -> Frame<'a> {
        Frame::new(self.dt).time_scale(self.time_scale).aspect(self.aspect).look(self.look)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Loading,
    /// This frame's update has yet to run.
    Due,
    Updated,
}

impl SightlineCamera {
    /// A camera that runs `rig`.
    pub fn new(rig: Handle<RigAsset>) -> Self {
        let placeholder = Rig::builder().camera(Camera::new("loading")).build();
        Self {
            rig,
            brain: Brain::new(&placeholder.expect("one plain camera is a valid rig")),
            look: Look::default(),
            running: None,
            frame: FrameInput::default(),
            progress: Progress::Loading,
            reported: Vec::new(),
        }
    }

    /// Whether its rig has loaded.
    pub fn is_ready(&self) -> bool {
        self.running.is_some()
    }

    /// The world direction in which to move the player, for a stick with y forward. It has no lag or
    /// shake, and keeps its direction through a cut.
    pub fn move_direction(&mut self, stick: Vec2) -> Vec3 {
        self.look.movement = dvec2(stick);
        vec3(self.brain.view().basis.direction(self.look.movement))
    }

    /// Turns a state on or off. States choose cameras, through their `when`.
    pub fn set_state(&mut self, state: &str, on: bool) {
        self.brain.cues_mut().set_state(state, on);
    }

    /// Reports that a target was teleported by this much. Its cameras move with it.
    pub fn warp(&mut self, target: &str, by: Vec3) {
        self.brain.cues_mut().warp(target, dvec3(by));
    }

    /// Runs this frame's update against your own physics. Call it in `SightlineSystems::Collide`. It
    /// does nothing if the rig has not loaded, or if the update has already run.
    pub fn update_in(&mut self, world: &dyn WorldQuery) {
        self.frame.look = match self.progress {
            Progress::Updated => return,
            _ => std::mem::take(&mut self.look),
        };
        if self.progress == Progress::Due {
            self.brain.update(&self.frame.to_frame().world(world));
            self.progress = Progress::Updated;
        }
    }
}

/// Swaps in rigs that have loaded or changed, and sets each camera's time and aspect ratio.
pub(crate) fn begin_frame(
    mut cameras: Query<(&mut SightlineCamera, Option<&bevy_camera::Camera>)>,
    rigs: Res<Assets<RigAsset>>,
    mut changes: MessageReader<AssetEvent<RigAsset>>,
    real_time: Res<Time<Real>>,
    game_time: Res<Time<Virtual>>,
) {
    let changes: Vec<_> = changes.read().collect();
    let dt = real_time.delta_secs_f64();
    // Bevy shortens the game's time after a hitch, which its relative speed does not show.
    let time_scale =
        if dt > 0.0 { game_time.delta_secs_f64() / dt } else { game_time.effective_speed_f64() };

    for (mut camera, output) in &mut cameras {
        let id = camera.rig.id();
        let is_stale =
            camera.running != Some(id) || changes.iter().any(|change| change.is_modified(id));
        if is_stale && let Some(RigAsset(rig)) = rigs.get(id) {
            camera.brain.swap_rig(rig);
            camera.running = Some(id);
        }
        if camera.is_ready() {
            let size = output.and_then(bevy_camera::Camera::logical_viewport_size).map(dvec2);
            camera.frame = FrameInput {
                // The first update starts the camera's clock.
                dt: if camera.progress == Progress::Loading { 0.0 } else { dt },
                time_scale,
                aspect: size.map_or(camera.brain.view().aspect, |size| size.x / size.y),
                look: Look::default(),
            };
            camera.progress = Progress::Due;
        }
    }
}

pub(crate) fn update_in_empty_world(mut cameras: Query<&mut SightlineCamera>) {
    for mut camera in &mut cameras {
        camera.update_in(&EmptyWorld);
    }
}
