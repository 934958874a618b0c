//! Publishes nodes to a brain: as targets, as the members of groups, and as zones.

use std::collections::HashMap;

use glam::DVec3;
use godot::classes::{Area3D, BoxShape3D, CharacterBody3D, RigidBody3D, Shape3D};
use godot::prelude::*;
use sightline_camera::math::Cuboid;
use sightline_camera::{Cues, Target};

use crate::convert::{dvec3, pose};

/// The names that one of the camera's properties held on the last frame.
#[derive(Default)]
pub(crate) struct Names(Vec<NameEntry>);

struct NameEntry {
    key: GString,
    /// The same text, converted once.
    name: String,
    is_present: bool,
}

impl Names {
    /// Calls `publish` for each entry, and with `None` for each name that has gone.
    pub(crate) fn visit<T>(
        &mut self,
        entries: impl Iterator<Item = (GString, T)>,
        mut publish: impl FnMut(&str, Option<T>),
    ) {
        for (key, value) in entries {
            let index = self.0.iter().position(|known| known.key == key).unwrap_or_else(|| {
                self.0.push(NameEntry { name: key.to_string(), key, is_present: true });
                self.0.len() - 1
            });
            self.0[index].is_present = true;
            publish(&self.0[index].name, Some(value));
        }
        self.0.retain_mut(|known| {
            if !known.is_present {
                publish(&known.name, None);
            }
            std::mem::take(&mut known.is_present)
        });
    }
}

/// The entries of a dictionary of nodes, without those that are empty, freed or out of the tree.
pub(crate) fn live_nodes<T: Inherits<Node>>(
    dictionary: &AnyDictionary,
) -> impl Iterator<Item = (GString, Gd<T>)> {
    dictionary.iter_shared().filter_map(|(name, node)| {
        let node = node.try_to::<Gd<T>>().ok()?;
        node.upcast_ref::<Node>().is_inside_tree().then_some((name.try_to().ok()?, node))
    })
}

/// The moving body that a node is, or is a part of.
enum Body {
    Character(Gd<CharacterBody3D>),
    Rigid(Gd<RigidBody3D>),
}

impl Body {
    fn of(node: &Gd<Node3D>) -> Option<Self> {
        std::iter::successors(Some(node.clone()), |node| node.get_parent_node_3d()).find_map(
            |node| {
                (node.try_cast().map(Self::Character))
                    .or_else(|node| node.try_cast().map(Self::Rigid))
                    .ok()
            },
        )
    }
}

/// The physics body of a node that is, or is a part of, a character or a rigid body.
pub(crate) fn body_rid(node: &Gd<Node3D>) -> Option<Rid> {
    Body::of(node).map(|body| match body {
        Body::Character(body) => body.get_rid(),
        Body::Rigid(body) => body.get_rid(),
    })
}

/// Turns nodes into targets.
pub(crate) struct TargetReader {
    /// The motion of each node that reports no velocity: on the last frame, and on this one.
    last_motion: HashMap<InstanceId, Motion>,
    motion: HashMap<InstanceId, Motion>,
    game_dt: f64,
    /// A node was teleported since the last frame, so that its displacement is not a velocity.
    pub(crate) has_jumped: bool,
    velocity: StringName,
    height: StringName,
    radius: StringName,
    weight: StringName,
    carrier: StringName,
}

#[derive(Clone, Copy)]
struct Motion {
    position: DVec3,
    velocity: DVec3,
}

impl Default for TargetReader {
    fn default() -> Self {
        Self {
            last_motion: HashMap::new(),
            motion: HashMap::new(),
            game_dt: 0.0,
            has_jumped: false,
            velocity: "velocity".into(),
            height: "sightline_height".into(),
            radius: "sightline_radius".into(),
            weight: "sightline_weight".into(),
            carrier: "sightline_carrier".into(),
        }
    }
}

impl TargetReader {
    pub(crate) fn begin_frame(&mut self, game_dt: f64) {
        std::mem::swap(&mut self.last_motion, &mut self.motion);
        self.motion.clear();
        self.game_dt = if std::mem::take(&mut self.has_jumped) { 0.0 } else { game_dt };
    }

    /// A node as it is drawn in this frame.
    pub(crate) fn read(&mut self, node: &mut Gd<Node3D>) -> Target {
        let pose = pose(node.get_global_transform_interpolated());
        let id = node.instance_id();
        let mut target =
            Target::at(pose.position).rotated(pose.rotation).with_id(id.to_i64().cast_unsigned());
        target.velocity = match Body::of(node) {
            Some(Body::Character(body)) => {
                target.grounded = body.is_on_floor();
                dvec3(body.get_real_velocity())
            }
            Some(Body::Rigid(body)) => dvec3(body.get_linear_velocity()),
            None => match node.get(&self.velocity).try_to() {
                Ok(velocity) => dvec3(velocity),
                Err(_) => self.measure_velocity(id, pose.position),
            },
        };

        let meta = |name: &StringName| node.has_meta(name).then(|| node.get_meta(name));
        let number = |name| meta(name)?.try_to_relaxed::<f64>().ok();
        target.height = number(&self.height).unwrap_or(target.height);
        target.radius = number(&self.radius).unwrap_or(target.radius);
        target.weight = number(&self.weight).unwrap_or(target.weight);
        meta(&self.carrier).map_or(target, |carrier| target.carried_by(&carrier.to_string()))
    }

    fn measure_velocity(&mut self, id: InstanceId, position: DVec3) -> DVec3 {
        let velocity = match self.last_motion.get(&id) {
            Some(last) if self.game_dt > 0.0 => (position - last.position) / self.game_dt,
            Some(last) => last.velocity,
            None => DVec3::ZERO,
        };
        self.motion.insert(id, Motion { position, velocity });
        velocity
    }
}

/// Publishes an area's enabled shapes as a zone. A shape that is not a box gives its bounding box.
pub(crate) fn publish_zone(cues: &mut Cues, name: &str, area: Option<Gd<Area3D>>) {
    let Some(mut area) = area else { return cues.set_zone(name, []) };
    let placed = area.get_global_transform_interpolated();
    let owners = area.get_shape_owners();
    let owners = owners.as_slice().iter().map(|owner| owner.cast_unsigned());
    let area = &area;
    let boxes = owners.filter(|owner| !area.is_shape_owner_disabled(*owner)).flat_map(|owner| {
        let placed = placed * area.shape_owner_get_transform(owner);
        (0..area.shape_owner_get_shape_count(owner)).filter_map(move |index| {
            bounding_box(area.shape_owner_get_shape(owner, index)?, placed)
        })
    });
    cues.set_zone(name, boxes);
}

fn bounding_box(shape: Gd<Shape3D>, placed: Transform3D) -> Option<Cuboid> {
    let (center, size) = match shape.try_cast::<BoxShape3D>() {
        Ok(shape) => (Vector3::ZERO, shape.get_size()),
        Err(shape) => {
            let bounds = shape.get_debug_mesh()?.get_aabb();
            (bounds.center(), bounds.size)
        }
    };
    let size = dvec3(size * placed.basis.get_scale()).abs();
    Some(Cuboid { center: dvec3(placed * center), size, rotation: pose(placed).rotation })
}
