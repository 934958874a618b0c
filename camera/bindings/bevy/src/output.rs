//! What follows an update: transforms, projections, messages, warnings and traces.

use std::io;
use std::path::Path;

use bevy_camera::Projection;
use bevy_ecs::prelude::*;
use bevy_log::{error, warn};
use bevy_transform::components::{GlobalTransform, Transform};
use sightline_camera::Pose;
use sightline_camera::report::Event;
use sightline_camera::trace::TraceRecorder;

use crate::camera::SightlineCamera;
use crate::convert::transform;
use crate::projection;
use crate::scene::Hierarchy;

/// A cut, a change of camera, or the end of a blend.
#[derive(Clone, Debug, Message, PartialEq)]
pub struct CameraEvent {
    /// The entity with the [`SightlineCamera`].
    pub camera: Entity,
    /// What happened.
    pub event: Event,
}

/// Places this entity where a camera's rig hears from. Give it Bevy's `SpatialListener` too.
#[derive(Clone, Component, Copy, Debug)]
#[require(Transform)]
pub struct CameraListener {
    /// The entity with the [`SightlineCamera`].
    pub camera: Entity,
}

/// Writes this entity's views to a trace, for `sightline audit`.
#[derive(Component)]
pub struct CameraTrace(TraceRecorder);

impl CameraTrace {
    /// Starts a trace, replacing an earlier one at `path`.
    ///
    /// # Errors
    ///
    /// If the file cannot be created, or if it exists and is not a trace.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        TraceRecorder::create(path).map(Self)
    }
}

pub(crate) fn report(
    mut cameras: Query<(Entity, &mut SightlineCamera, Option<&mut CameraTrace>)>,
    mut messages: MessageWriter<CameraEvent>,
    mut commands: Commands,
) {
    for (entity, camera, trace) in cameras.iter_mut().filter(|(_, camera, _)| camera.is_ready()) {
        let frame = camera.frame.to_frame();
        if let Some(Err(error)) = trace.map(|mut trace| trace.0.record(&camera.brain, &frame)) {
            error!("Sightline cannot write the trace of {entity}: {error}");
            commands.entity(entity).remove::<CameraTrace>();
        }
        let SightlineCamera { brain, reported, .. } = camera.into_inner();
        for event in brain.events() {
            messages.write(CameraEvent { camera: entity, event: event.clone() });
        }
        for diagnostic in brain.diagnostics().iter().filter(|it| !reported.contains(it)) {
            warn!("Sightline: {diagnostic}");
        }
        brain.diagnostics().clone_into(reported);
    }
}

pub(crate) fn place(
    mut cameras: Query<(Entity, &SightlineCamera, Option<&mut Projection>)>,
    listeners: Query<(Entity, &CameraListener)>,
    parents: Query<&ChildOf>,
    mut transforms: ParamSet<(Hierarchy, Query<&mut Transform>)>,
) {
    let mut set_global = |entity, pose: Pose| {
        let mut placed = transform(pose);
        if let Ok(child_of) = parents.get(entity) {
            let parent = transforms.p0().global(child_of.parent());
            placed = GlobalTransform::from(placed).reparented_to(&parent.into());
        }
        if let Ok(mut local) = transforms.p1().get_mut(entity) {
            *local = placed;
        }
    };
    for (entity, camera, output) in cameras.iter_mut().filter(|(_, camera, _)| camera.is_ready()) {
        let view = camera.brain.view();
        let (lens, offset) = view.lens.to_single_projection(view.aspect);
        set_global(entity, Pose::new(view.pose.to_world(offset), view.pose.rotation));
        if let Some(mut output) = output {
            projection::set(&mut output, &lens, view.aspect);
        }
    }
    for (entity, listener) in &listeners {
        if let Some((_, camera, _)) =
            cameras.get(listener.camera).ok().filter(|(_, it, _)| it.is_ready())
        {
            set_global(entity, camera.brain.view().listener.pose);
        }
    }
}
