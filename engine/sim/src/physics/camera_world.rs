//! The colliders that cameras query. They are a copy of the simulation's, so that they can take
//! interpolated poses without affecting it.

use glam::DVec3;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, ColliderSet, Group, InteractionGroups, IslandManager, Pose,
    QueryFilter, QueryPipeline, RigidBodySet, SoftBodySet,
};
use sightline_camera::query::{Hit, Layer, Overlap, RapierQuery, SolidId, WorldQuery};

use super::anchor::Anchor;
use crate::level::{CameraRole, Level};

const SOLID: Group = Group::GROUP_1;
const BLOCKER: Group = Group::GROUP_2;
const FADEABLE: Group = Group::GROUP_3;
const TARGET: Group = Group::GROUP_4;

/// A level's collision world for cameras. A fadeable's [`SolidId`] is the number in its
/// [`FadeId`](crate::scene::FadeId).
#[derive(Clone, Default)]
pub struct CameraWorld {
    anchor: Anchor,
    colliders: ColliderSet,
    tree: Bvh,
    /// Always empty, but rapier's queries require one.
    bodies: RigidBodySet,
}

impl CameraWorld {
    /// The static colliders of `level`, with no simulation.
    pub fn new(level: &Level) -> Self {
        let anchor = Anchor::near(level);
        let placed = level
            .colliders
            .iter()
            .filter_map(|collider| Some((anchor.place(collider)?, collider.role)));
        Self::from_placed(anchor, placed)
    }

    pub(super) fn from_placed(
        anchor: Anchor,
        placed: impl Iterator<Item = (ColliderBuilder, CameraRole)>,
    ) -> Self {
        let mut world = Self { anchor, ..Self::default() };
        for (collider, role) in placed {
            world.insert(collider, role);
        }
        world
    }

    pub(super) fn insert(
        &mut self,
        collider: ColliderBuilder,
        role: CameraRole,
    ) -> Option<ColliderHandle> {
        let (group, id) = match role {
            CameraRole::Solid => (SOLID, 0),
            CameraRole::Blocker => (BLOCKER, 0),
            CameraRole::Fadeable(fade) => (FADEABLE, fade.0),
            CameraRole::Target => (TARGET, 0),
            CameraRole::Ignored => return None,
        };
        let groups = InteractionGroups::all().with_memberships(group);
        let handle = self.colliders.insert(collider.collision_groups(groups).user_data(id.into()));
        self.tree.insert(self.colliders[handle].compute_aabb(), handle.into_raw_parts().0);
        Some(handle)
    }

    pub(super) fn set_pose(&mut self, handle: ColliderHandle, pose: Pose) {
        let collider = &mut self.colliders[handle];
        collider.set_position(pose);
        self.tree.insert(collider.compute_aabb(), handle.into_raw_parts().0);
    }

    pub(super) fn remove(&mut self, handle: ColliderHandle) {
        self.tree.remove(handle.into_raw_parts().0);
        let mut islands = IslandManager::new();
        let mut soft = SoftBodySet::new();
        self.colliders.remove(handle, &mut islands, &mut self.bodies, &mut soft, false);
    }

    pub(super) fn query(&self) -> RapierQuery<'_> {
        let pipeline = QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::new(),
        };
        RapierQuery::new(pipeline).anchored_at(self.anchor.0).with_groups(|layer| {
            InteractionGroups::all().with_filter(match layer {
                Layer::Solid => SOLID | BLOCKER,
                Layer::Fadeable => FADEABLE,
                Layer::Aim => SOLID | FADEABLE | TARGET,
                _ => SOLID,
            })
        })
    }
}

impl WorldQuery for CameraWorld {
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit> {
        self.query().sweep(from, to, radius, layer)
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap> {
        self.query().overlap(center, radius, layer)
    }

    fn fadeables(&self, from: DVec3, to: DVec3, radius: f64, found: &mut dyn FnMut(SolidId)) {
        self.query().fadeables(from, to, radius, found);
    }
}
