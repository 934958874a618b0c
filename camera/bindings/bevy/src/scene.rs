//! Publishes entities to the brains: as targets, as the members of groups, and as zones.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_time::{Time, Virtual};
use bevy_transform::components::Transform;
use glam::DVec3;
use sightline_camera::Target;
use sightline_camera::cues::Cue;
use sightline_camera::math::Cuboid;

use crate::camera::SightlineCamera;
use crate::convert::{dvec3, pose};

/// Makes an entity a target. A character's origin is its feet, and it faces its local −Z.
#[derive(Clone, Component, Debug)]
#[require(Transform, TargetMotion)]
pub struct CameraTarget {
    /// Its name in the rig. It is empty for an entity that is only a member of a group.
    pub name: Cow<'static, str>,
    /// The group that it is a member of.
    pub group: Option<Cow<'static, str>>,
    /// The only camera that sees it by its name. In split screen, each has its own `player`.
    pub camera: Option<Entity>,
    /// Its velocity. With `None`, that is measured from its transform.
    pub velocity: Option<Vec3>,
    /// Its size, its weight, whether it is grounded, and its carrier. The rest is filled in.
    pub details: Target,
}

impl CameraTarget {
    /// A target of a person's size, which the rig knows by `name`.
    pub fn new(name: impl Into<Cow<'static, str>>) -> Self {
        let details = Target::at(DVec3::ZERO);
        Self { name: name.into(), group: None, camera: None, velocity: None, details }
    }

    /// The same target, as a member of `group`.
    pub fn in_group(self, group: impl Into<Cow<'static, str>>) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    /// The same target, for one camera only.
    pub fn for_camera(self, camera: Entity) -> Self {
        Self { camera: Some(camera), ..self }
    }
}

/// The target as it was last published.
#[derive(Component, Default)]
pub(crate) struct TargetMotion(Option<Target>);

/// Makes an entity a box of a zone. Several entities may share a name.
#[derive(Clone, Component, Debug)]
#[require(Transform)]
pub struct CameraZone {
    /// The zone's name in the rig.
    pub name: Cow<'static, str>,
    /// The box's full size, before the entity's scale.
    pub size: Vec3,
}

impl CameraZone {
    /// A box of this size, centred on the entity.
    pub fn new(name: impl Into<Cow<'static, str>>, size: Vec3) -> Self {
        Self { name: name.into(), size }
    }
}

/// Global transforms for this frame. Bevy's own are a frame old until it propagates them.
#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    transforms: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
}

impl Hierarchy<'_, '_> {
    /// Composing `Transform`s keeps the rotation of an entity whose scale is zero, which a matrix loses.
    pub(crate) fn global(&self, entity: Entity) -> Transform {
        match self.transforms.get(entity) {
            Ok((local, Some(child_of))) => self.global(child_of.parent()) * *local,
            Ok((local, None)) => *local,
            Err(_) => Transform::IDENTITY,
        }
    }
}

/// A list for each name that an entity has ever had, so that it is published empty when the last goes.
pub(crate) struct Lists<T>(BTreeMap<String, Vec<T>>);

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Lists<T> {
    fn refill<'a>(&mut self, items: impl Iterator<Item = (&'a str, T)>) {
        self.0.values_mut().for_each(Vec::clear);
        for (name, item) in items {
            match self.0.get_mut(name) {
                Some(list) => list.push(item),
                None => drop(self.0.insert(name.to_owned(), vec![item])),
            }
        }
    }
}

pub(crate) fn publish_targets(
    mut cameras: Query<(Entity, &mut SightlineCamera)>,
    mut targets: Query<(Entity, &CameraTarget, &mut TargetMotion)>,
    hierarchy: Hierarchy,
    time: Res<Time<Virtual>>,
    mut published: Local<Vec<(Entity, CameraTarget)>>,
    mut groups: Local<Lists<Target>>,
) {
    // After a teleport, a displacement is not a velocity.
    let is_jump =
        |cue: &Cue| matches!(cue, Cue::Warp { .. } | Cue::Correction { .. } | Cue::OriginShift(_));
    let has_jumped =
        cameras.iter().any(|(_, camera)| camera.brain.cues().events().iter().any(is_jump));
    let dt = if has_jumped { 0.0 } else { time.delta_secs_f64() };
    for (entity, target, mut motion) in &mut targets {
        let global = hierarchy.global(entity);
        let pose = pose(global.translation, global.rotation);
        let mut now = target.details.rotated(pose.rotation).with_id(entity.to_bits());
        now.position = pose.position;
        now.velocity = match (target.velocity, motion.0) {
            (Some(velocity), _) => dvec3(velocity),
            (None, Some(last)) if dt > 0.0 => (now.position - last.position) / dt,
            (None, last) => last.map_or(DVec3::ZERO, |last| last.velocity),
        };
        motion.0 = Some(now);
    }

    // Remove the names of entities that were despawned or renamed, and remember the new ones.
    let is_current = |(entity, old): &(Entity, CameraTarget)| {
        targets
            .get(*entity)
            .is_ok_and(|(_, new, _)| new.name == old.name && new.camera == old.camera)
    };
    let named = || targets.iter().filter(|(_, target, _)| !target.name.is_empty());
    if published.len() != named().count() || !published.iter().all(is_current) {
        for (_, mut camera) in &mut cameras {
            published.iter().for_each(|(_, old)| camera.brain.cues_mut().remove_target(&old.name));
        }
        *published = named().map(|(entity, target, _)| (entity, target.clone())).collect();
    }

    groups.refill(
        targets.iter().filter_map(|(_, target, motion)| target.group.as_deref().zip(motion.0)),
    );
    for (entity, mut camera) in &mut cameras {
        let cues = camera.brain.cues_mut();
        for (_, target, motion) in named() {
            if let Some(now) = motion.0.filter(|_| target.camera.is_none_or(|own| own == entity)) {
                cues.set_target(&target.name, now);
            }
        }
        for (name, members) in &groups.0 {
            cues.set_group(name, members.iter().copied());
        }
    }
}

pub(crate) fn publish_zones(
    mut cameras: Query<&mut SightlineCamera>,
    entities: Query<(Entity, &CameraZone)>,
    hierarchy: Hierarchy,
    mut zones: Local<Lists<Cuboid>>,
) {
    zones.refill(entities.iter().map(|(entity, zone)| {
        let global = hierarchy.global(entity);
        let pose = pose(global.translation, global.rotation);
        let size = dvec3(zone.size * global.scale).abs();
        (&*zone.name, Cuboid { center: pose.position, size, rotation: pose.rotation })
    }));
    for mut camera in &mut cameras {
        for (name, boxes) in &zones.0 {
            camera.brain.cues_mut().set_zone(name, boxes.iter().copied());
        }
    }
}
