//! One update: publishes the scene, runs the brain, places the node, and emits signals.

use std::cell::RefCell;

use glam::DVec2;
use godot::classes::camera_3d::KeepAspect;
use godot::classes::{Camera3D, Engine};
use godot::prelude::*;
use sightline_camera::query::SolidId;
use sightline_camera::report::{Diagnostic, Event};
use sightline_camera::{Frame, Layer, Pose, View};

use super::SightlineCamera3D;
use crate::convert::{dvec2, transform};
use crate::rig_file::Watcher;
use crate::scene::{self, Names, TargetReader};
use crate::world::{Filter, QueryObjects, World};

/// What an update keeps for the next.
#[derive(Default)]
pub(super) struct UpdateState {
    pub(super) targets: TargetReader,
    target_names: Names,
    group_names: Names,
    zone_names: Names,
    /// The node that the live camera follows, if it is a moving body or a part of one.
    followed_body: Option<(Gd<Node3D>, Rid)>,
    /// The moving bodies of all targets, which are not walls.
    target_bodies: Vec<Rid>,
    query_objects: QueryObjects,
    faded: Vec<SolidId>,
    diagnostics: Vec<Diagnostic>,
}

impl SightlineCamera3D {
    pub(super) fn update_automatically(&mut self) {
        let body = self.state.followed_body.as_ref().map(|(node, _)| node).filter(|node| {
            node.is_instance_valid()
                && node.is_inside_tree()
                && !node.is_physics_interpolated_and_enabled()
        });
        let position = body.map(|node| node.get_global_position());
        let delta = self.base().get_process_delta_time();
        if let Some(dt) = self.clock.advance(delta, position) {
            self.update(dt);
        }
    }

    /// `dt` is in real seconds.
    pub(super) fn update(&mut self, dt: f64) {
        if self.watcher.as_mut().is_some_and(Watcher::poll) {
            self.load_rig();
        }
        let Some(viewport) = self.base().get_viewport() else {
            return godot_error!("SightlineCamera3D must be in the scene tree to update");
        };
        let tree = self.base().get_tree();
        let time_scale = if tree.is_paused() { 0.0 } else { Engine::singleton().get_time_scale() };
        self.publish_scene(&tree, dt * time_scale);

        self.look.set_prefixes(&self.look_action_prefix, &self.move_action_prefix);
        let size = dvec2(viewport.get_visible_rect().size);
        let look = self.look.take(&viewport);
        let frame = Frame::new(dt).time_scale(time_scale).aspect(size.x / size.y).look(look);
        self.run_brain(frame);

        if let Some(Err(error)) = self.trace.as_mut().map(|trace| trace.record(&self.brain, &frame))
        {
            godot_error!("Sightline cannot write {}: {error}", self.trace_file);
            self.trace = None;
        }
        let view = *self.brain.view();
        place(&mut self.base_mut(), &view);
        if let Some(listener) = self.listener.as_mut().filter(|node| node.is_instance_valid()) {
            listener.set_global_transform(transform(view.listener.pose));
        }
        self.emit_events();
        self.emit_fades();
        self.emit_faults();
    }

    fn publish_scene(&mut self, tree: &Gd<SceneTree>, game_dt: f64) {
        let live = self.brain.rig().cameras().iter().find(|it| it.name() == self.brain.camera());
        let followed = live.and_then(|live| live.follow.clone());
        let cues = self.brain.cues_mut();
        let state = &mut self.state;
        state.targets.begin_frame(game_dt);
        state.target_bodies.clear();
        state.followed_body = None;

        state.target_names.visit(scene::live_nodes(&self.targets), |name, node| {
            let Some(mut node) = node else { return cues.remove_target(name) };
            cues.set_target(name, state.targets.read(&mut node));
            let body = scene::body_rid(&node);
            state.target_bodies.extend(body);
            if followed.as_ref().is_some_and(|followed| followed == name) {
                state.followed_body = Some(node).zip(body);
            }
        });

        let groups = self.target_groups.as_slice().iter();
        let groups =
            groups.map(|name| (name.clone(), tree.get_nodes_in_group(&StringName::from(name))));
        state.group_names.visit(groups, |name, nodes| {
            let members = nodes.iter().flat_map(Array::iter_shared).filter_map(|node| {
                let mut node = node.try_cast().ok()?;
                state.target_bodies.extend(scene::body_rid(&node));
                Some(state.targets.read(&mut node))
            });
            cues.set_group(name, members);
        });

        let zones = scene::live_nodes(&self.zones);
        state.zone_names.visit(zones, |name, area| scene::publish_zone(cues, name, area));
    }

    fn run_brain(&mut self, frame: Frame<'_>) {
        let space = self.base().get_world_3d().and_then(|world| world.get_direct_space_state());
        let Some(space) = space else {
            // Godot has said why: physics is on its own thread.
            self.brain.update(&frame);
            return;
        };
        let UpdateState { followed_body, target_bodies, query_objects, .. } = &mut self.state;
        let followed = followed_body.as_ref().map(|(_, body)| *body);
        // An enemy that is a target is no wall, but it may still fade, or be aimed at.
        let (all, followed) = (target_bodies.as_slice(), followed.as_slice());
        let Self { collision_mask, blocker_mask, fade_mask, aim_mask, .. } = *self;
        let filter = |layer| match layer {
            Layer::Solid => Filter { mask: collision_mask | blocker_mask, exclude: all },
            Layer::Fadeable => Filter { mask: fade_mask, exclude: followed },
            Layer::Aim => Filter { mask: collision_mask | fade_mask | aim_mask, exclude: followed },
            _ => Filter { mask: collision_mask, exclude: all },
        };
        let world = World {
            space: RefCell::new(space),
            objects: RefCell::new(query_objects),
            filter: &filter,
        };
        self.brain.update(&frame.world(&world));
    }

    // A signal's handler may call this node, so these three hold no borrow while they emit.
    fn emit_events(&mut self) {
        for event in self.brain.events().to_vec() {
            match event {
                Event::Live(camera) => self.signals().camera_changed().emit(camera.as_str()),
                Event::Cut => self.signals().cut().emit(),
                Event::BlendEnded => self.signals().blend_ended().emit(),
                _ => {}
            }
        }
    }

    fn emit_fades(&mut self) {
        let mut ids = std::mem::take(&mut self.state.faded);
        for faded in self.brain.faded() {
            if !ids.contains(&faded.id) {
                ids.push(faded.id);
            }
        }
        ids.retain(|id| {
            let opacity = self.brain.faded().iter().find(|it| it.id == *id).map(|it| it.opacity);
            let body = InstanceId::try_from_i64(id.0.cast_signed());
            if let Some(body) = body.and_then(|id| Gd::<Node3D>::try_from_instance_id(id).ok()) {
                self.signals().occluder_faded().emit(&body, opacity.unwrap_or(1.0));
            }
            opacity.is_some()
        });
        self.state.faded = ids;
    }

    fn emit_faults(&mut self) {
        if self.brain.diagnostics() == self.state.diagnostics {
            return;
        }
        let now = self.brain.diagnostics().to_vec();
        let known = std::mem::replace(&mut self.state.diagnostics, now.clone());
        for diagnostic in now.iter().filter(|diagnostic| !known.contains(diagnostic)) {
            godot_warn!("Sightline: {diagnostic}");
            self.signals().fault_found().emit(&diagnostic.to_string());
        }
    }
}

/// Gives Godot's camera the view's pose and lens.
fn place(camera: &mut Gd<Camera3D>, view: &View) {
    let (lens, offset) = view.lens.to_single_projection(view.aspect);
    camera
        .set_global_transform(transform(Pose::new(view.pose.to_world(offset), view.pose.rotation)));
    if camera.get_keep_aspect_mode() != KeepAspect::HEIGHT {
        camera.set_keep_aspect_mode(KeepAspect::HEIGHT);
    }
    let (near, far) = (lens.near as f32, lens.far as f32);
    if lens.is_orthographic() {
        camera.set_orthogonal(lens.ortho_height as f32, near, far);
    } else if lens.shift == DVec2::ZERO {
        camera.set_perspective(lens.vfov_deg as f32, near, far);
    } else {
        let center = lens.unproject(DVec2::ZERO, lens.near, view.aspect).as_vec3();
        let height = 2.0 * lens.half_height(lens.near);
        camera.set_frustum(height as f32, Vector2::new(center.x, center.y), near, far);
    }
}
