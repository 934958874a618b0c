//! Takes the place of a game: publishes a scenario's targets, states and input to a brain.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::math::{Angles, Cuboid};
use sightline_camera::stages::limits::Plane;
use sightline_camera::{Brain, Cues, Look, Override, Rig, Target};

use crate::Scenario;
use crate::scenario::Event;

pub(super) struct Script<'a> {
    scenario: &'a Scenario,
    /// The index of the first event that has not been applied.
    next_event: usize,
    /// One for each of the scenario's targets.
    targets: Vec<TargetState>,
    /// While there are groups, each target as it was last published, so that they need not evaluate
    /// its keys again.
    published: Vec<Option<Target>>,
    /// Each group's members, as indices of targets.
    groups: BTreeMap<&'a str, Vec<usize>>,
    overrides: Vec<(&'a str, Override)>,
    /// The real time and the game time at which `time_scale` was last set.
    scale_real_t: f64,
    scale_game_t: f64,
    pub(super) time_scale: f64,
    pub(super) aspect: f64,
    /// How far the whole world has been moved.
    pub(super) origin: DVec3,
    look: Look,
    /// How many `restart` events have been applied.
    pub(super) restarts: u32,
}

#[derive(Clone, Copy, Default)]
struct TargetState {
    is_despawned: bool,
    /// The sum of its warps and corrections.
    offset: DVec3,
}

impl<'a> Script<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        Self {
            scenario,
            next_event: 0,
            targets: vec![TargetState::default(); scenario.targets.len()],
            published: Vec::new(),
            groups: BTreeMap::new(),
            overrides: Vec::new(),
            scale_real_t: 0.0,
            scale_game_t: 0.0,
            time_scale: 1.0,
            aspect: scenario.file.aspect.unwrap_or(16.0 / 9.0),
            origin: DVec3::ZERO,
            look: Look::default(),
            restarts: 0,
        }
    }

    pub(super) fn next_event_t(&self) -> Option<f64> {
        self.scenario.file.events.get(self.next_event).map(|event| event.t)
    }

    /// Applies every event up to `until_t`, as if it happened at `t`.
    pub(super) fn apply_events(&mut self, t: f64, until_t: f64, brain: &mut Brain) {
        while let Some(event) =
            self.scenario.file.events.get(self.next_event).filter(|event| event.t <= until_t)
        {
            self.next_event += 1;
            if event.restart {
                self.restart(brain);
            }
            self.set_input(t, event);
            self.update_targets(event, brain.cues_mut());
            self.control_brain(event, brain);
            publish_event(event, brain.cues_mut());
        }
    }

    /// Publishes targets, groups and signals at real time `t`. Returns the input since the last
    /// call.
    pub(super) fn publish(&mut self, t: f64, cues: &mut Cues) -> Look {
        self.published.clear();
        for (index, (name, _)) in self.scenario.targets.iter().enumerate() {
            let mut target = self.target(index, t);
            if let Some(target) = &mut target {
                target.position += self.origin;
            }
            if !self.groups.is_empty() {
                self.published.push(target);
            }
            match target {
                Some(target) => cues.set_target(name, target),
                None => cues.remove_target(name),
            }
        }
        let up_of = self.scenario.file.up_of.as_ref();
        if let Some(target) = up_of.and_then(|it| self.target(self.scenario.target_index(it)?, t)) {
            cues.set_up(target.rotation * DVec3::Y);
        }
        for (name, members) in &self.groups {
            cues.set_group(name, members.iter().filter_map(|index| self.published[*index]));
        }
        for (name, track) in &self.scenario.signals {
            cues.set_signal(name, track.at(self.game_t(t)));
        }
        let look = self.look;
        self.look.mouse = DVec2::ZERO;
        self.look.zoom = 0.0;
        look
    }

    /// A target at real time `t`, in the scenario's own coordinates, unless it is despawned.
    pub(super) fn target(&self, index: usize, t: f64) -> Option<Target> {
        let mut target = self.scenario.targets[index].1.at(self.game_t(t));
        target.position += self.targets[index].offset;
        (!self.targets[index].is_despawned).then_some(target)
    }

    fn game_t(&self, t: f64) -> f64 {
        self.scale_game_t + (t - self.scale_real_t) * self.time_scale
    }

    /// Starts a new round with a new brain, as a game does.
    fn restart(&mut self, brain: &mut Brain) {
        *brain = Brain::new(&self.scenario.rig);
        self.groups.clear();
        self.overrides.clear();
        self.origin = DVec3::ZERO;
        self.restarts += 1;
    }

    fn set_input(&mut self, t: f64, event: &Event) {
        let look = &mut self.look;
        look.stick = event.stick.unwrap_or(look.stick);
        look.movement = event.movement.unwrap_or(look.movement);
        look.rise = event.rise.unwrap_or(look.rise);
        look.roll = event.roll.unwrap_or(look.roll);
        look.cursor = event.cursor.map_or(look.cursor, |cursor| cursor.position());
        look.mouse += event.mouse.unwrap_or_default();
        look.zoom += event.zoom.unwrap_or_default();
        self.aspect = event.aspect.unwrap_or(self.aspect);
        if let Some(time_scale) = event.time_scale {
            self.scale_game_t = self.game_t(t);
            self.scale_real_t = t;
            self.time_scale = time_scale;
        }
    }

    fn update_targets(&mut self, event: &'a Event, cues: &mut Cues) {
        let by = event.by.unwrap_or_default();
        if let Some(name) = &event.warp {
            self.change(name, |target| target.offset += by);
            cues.warp(name, by);
        }
        if let Some(name) = &event.correct {
            self.change(name, |target| target.offset += by);
            cues.correct(name, by);
        }
        if let Some(name) = &event.despawn {
            self.change(name, |target| target.is_despawned = true);
        }
        if let Some(name) = &event.spawn {
            self.change(name, |target| target.is_despawned = false);
        }
        if let Some(by) = event.shift_origin {
            self.origin += by;
            shift_shapes(cues, by, &self.scenario.rig);
        }
        for (name, members) in &event.groups {
            let members =
                members.iter().filter_map(|member| self.scenario.target_index(member)).collect();
            self.groups.insert(name, members);
        }
    }

    fn change(&mut self, target: &str, change: impl FnOnce(&mut TargetState)) {
        if let Some(index) = self.scenario.target_index(target) {
            change(&mut self.targets[index]);
        }
    }

    fn control_brain(&mut self, event: &'a Event, brain: &mut Brain) {
        if let Some(comfort) = event.comfort {
            *brain.comfort_mut() = comfort;
        }
        if let Some(popped) = &event.pop
            && let Some(index) = self.overrides.iter().rposition(|(name, _)| name == popped)
        {
            // Dropping the guard ends the override.
            drop(self.overrides.remove(index));
        }
        // Names were checked against the scenario's own rig. Another rig may lack these cameras.
        if let Some(name) = &event.push
            && let Ok(guard) = brain.push(name)
        {
            self.overrides.push((name, guard));
        }
        for (name, priority) in &event.priority {
            brain.set_priority(name, *priority).ok();
        }
        for (name, enabled) in &event.enabled {
            brain.set_enabled(name, *enabled).ok();
        }
    }
}

fn publish_event(event: &Event, cues: &mut Cues) {
    if let Some(name) = &event.state {
        cues.set_state(name, event.on.unwrap_or(true));
    }
    if let Some((name, value)) = event.signal.as_ref().zip(event.value) {
        cues.set_signal(name, value);
    }
    if let Some(trauma) = event.trauma {
        cues.add_trauma(trauma);
    }
    if let Some(impulse) = &event.impulse {
        cues.add_impulse(impulse.impulse());
    }
    if let Some(recoil) = event.recoil {
        cues.add_recoil(Angles::new(recoil.x, recoil.y));
    }
    if let Some(up) = event.up {
        cues.set_up(up);
    }
    if let Some(area) = &event.safe_area {
        cues.set_safe_area(**area);
    }
    for (name, boxes) in &event.zones {
        cues.set_zone(name, boxes.iter().map(|block| block.cuboid()));
    }
    for (name, outline) in &event.bounds {
        cues.set_bounds(name, outline.iter().copied());
    }
    for (name, points) in &event.paths {
        cues.set_path(name, points.iter().copied());
    }
}

/// Moves the origin, and publishes every shape again at its new position, as a game must.
fn shift_shapes(cues: &mut Cues, by: DVec3, rig: &Rig) {
    let before = cues.clone();
    cues.shift_origin(by);
    for (name, boxes) in before.all_zones() {
        let moved = boxes.iter().map(|cuboid| Cuboid { center: cuboid.center + by, ..*cuboid });
        cues.set_zone(name.as_str(), moved);
    }
    for (name, outline) in before.all_bounds() {
        let is_side_on = rig.plane_of_bounds(name.as_str()) == Plane::Side;
        let by = if is_side_on { by.xy() } else { by.xz() };
        cues.set_bounds(name.as_str(), outline.iter().map(|corner| corner + by));
    }
    for (name, points) in before.all_paths() {
        cues.set_path(name.as_str(), points.iter().map(|point| point + by));
    }
}
