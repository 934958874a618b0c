//! Plays the game's part: publishes a scenario's targets, states and input to a brain.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::math::Angles;
use sightline_camera::math::Cuboid;
use sightline_camera::{Brain, Cues, Look, Override, Target};

use crate::Scenario;
use crate::scenario::Event;

pub(super) struct Script<'a> {
    scenario: &'a Scenario,
    /// The events still to come start here.
    next_event: usize,
    /// One for each of the scenario's targets.
    actors: Vec<Actor>,
    /// Each group, with the places of its members among the targets.
    groups: Vec<(&'a str, Vec<usize>)>,
    overrides: Vec<(&'a str, Override)>,
    /// Real and game time when the time scale was last set.
    since: (f64, f64),
    pub(super) time_scale: f64,
    pub(super) aspect: f64,
    /// How far the whole world has been moved.
    pub(super) origin: DVec3,
    look: Look,
}

#[derive(Clone, Copy, Default)]
struct Actor {
    is_gone: bool,
    /// By warps and corrections.
    shifted: DVec3,
}

impl<'a> Script<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        Self {
            scenario,
            next_event: 0,
            actors: vec![Actor::default(); scenario.targets.len()],
            groups: Vec::new(),
            overrides: Vec::new(),
            since: (0.0, 0.0),
            time_scale: 1.0,
            aspect: scenario.file.aspect.unwrap_or(16.0 / 9.0),
            origin: DVec3::ZERO,
            look: Look::default(),
        }
    }

    pub(super) fn next_event_t(&self) -> Option<f64> {
        self.scenario.file.events.get(self.next_event).map(|event| event.t)
    }

    /// Acts on every event up to `until_t`, as if it happened at `t`.
    pub(super) fn act(&mut self, t: f64, until_t: f64, brain: &mut Brain) {
        while let Some(event) =
            self.scenario.file.events.get(self.next_event).filter(|event| event.t <= until_t)
        {
            self.next_event += 1;
            self.set_input(t, event);
            self.move_things(event, brain.cues_mut());
            self.direct(event, brain);
            tell(event, brain.cues_mut());
        }
    }

    /// Publishes where everything is at real time `t`, and gives the input since the last time.
    pub(super) fn publish(&mut self, t: f64, cues: &mut Cues) -> Look {
        let placed = |index| {
            let mut target = self.target(index, t)?;
            target.position += self.origin;
            Some(target)
        };
        for (index, (name, _)) in self.scenario.targets.iter().enumerate() {
            match placed(index) {
                Some(target) => cues.set_target(name, target),
                None => cues.remove_target(name),
            }
        }
        for (name, members) in &self.groups {
            cues.set_group(name, members.iter().copied().filter_map(placed));
        }
        for (name, track) in &self.scenario.signals {
            cues.set_signal(name, track.at(self.game_t(t)));
        }
        let look = self.look;
        (self.look.mouse, self.look.zoom) = (DVec2::ZERO, 0.0);
        look
    }

    pub(super) fn place_of(&self, target: &str) -> Option<usize> {
        self.scenario.targets.binary_search_by(|(name, _)| name.as_str().cmp(target)).ok()
    }

    /// A target at real time `t`, in the scenario's own coordinates, if it is there.
    pub(super) fn target(&self, index: usize, t: f64) -> Option<Target> {
        let mut target = self.scenario.targets[index].1.at(self.game_t(t));
        target.position += self.actors[index].shifted;
        (!self.actors[index].is_gone).then_some(target)
    }

    fn game_t(&self, t: f64) -> f64 {
        self.since.1 + (t - self.since.0) * self.time_scale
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
            (self.since, self.time_scale) = ((t, self.game_t(t)), time_scale);
        }
    }

    fn move_things(&mut self, event: &'a Event, cues: &mut Cues) {
        let by = event.by.unwrap_or_default();
        if let Some(name) = &event.warp {
            self.change(name, |actor| actor.shifted += by);
            cues.warp(name, by);
        }
        if let Some(name) = &event.correct {
            self.change(name, |actor| actor.shifted += by);
            cues.correct(name, by);
        }
        event.despawn.iter().for_each(|name| self.change(name, |actor| actor.is_gone = true));
        event.spawn.iter().for_each(|name| self.change(name, |actor| actor.is_gone = false));
        if let Some(by) = event.shift_origin {
            self.origin += by;
            shift_shapes(cues, by);
        }
        for (name, members) in &event.groups {
            let members = members.iter().filter_map(|member| self.place_of(member)).collect();
            self.groups.retain(|(known, _)| known != name);
            self.groups.push((name, members));
        }
    }

    fn change(&mut self, target: &str, change: impl FnOnce(&mut Actor)) {
        if let Some(index) = self.place_of(target) {
            change(&mut self.actors[index]);
        }
    }

    fn direct(&mut self, event: &'a Event, brain: &mut Brain) {
        event.comfort.into_iter().for_each(|comfort| *brain.comfort_mut() = comfort);
        if let Some(place) =
            self.overrides.iter().rposition(|(name, _)| event.pop.as_deref() == Some(name))
        {
            drop(self.overrides.remove(place));
        }
        // Names were checked against the scenario's own rig. Another rig may lack these cameras.
        self.overrides
            .extend(event.push.as_deref().and_then(|name| Some((name, brain.push(name).ok()?))));
        for (name, priority) in &event.priority {
            brain.set_priority(name, *priority).ok();
        }
        for (name, enabled) in &event.enabled {
            brain.set_enabled(name, *enabled).ok();
        }
    }
}

fn tell(event: &Event, cues: &mut Cues) {
    event.state.iter().for_each(|name| cues.set_state(name, event.on.unwrap_or(true)));
    event.signal.iter().zip(event.value).for_each(|(name, value)| cues.set_signal(name, value));
    event.trauma.into_iter().for_each(|trauma| cues.add_trauma(trauma));
    event.impulse.iter().for_each(|kick| cues.add_impulse(kick.impulse()));
    event.recoil.iter().for_each(|kick| cues.add_recoil(Angles::new(kick.x, kick.y)));
    event.up.into_iter().for_each(|up| cues.set_up(up));
    event
        .zones
        .iter()
        .for_each(|(name, boxes)| cues.set_zone(name, boxes.iter().map(|block| block.cuboid())));
    event.bounds.iter().for_each(|(name, outline)| cues.set_bounds(name, outline.iter().copied()));
    event.paths.iter().for_each(|(name, points)| cues.set_path(name, points.iter().copied()));
}

/// Moves the origin, and publishes every shape again at its new place, as a game must.
fn shift_shapes(cues: &mut Cues, by: DVec3) {
    let before = cues.clone();
    cues.shift_origin(by);
    for (name, boxes) in before.all_zones() {
        let moved = boxes.iter().map(|cuboid| Cuboid { center: cuboid.center + by, ..*cuboid });
        cues.set_zone(name.as_str(), moved);
    }
    for (name, outline) in before.all_bounds() {
        cues.set_bounds(name.as_str(), outline.iter().map(|corner| corner + by.xz()));
    }
    for (name, points) in before.all_paths() {
        cues.set_path(name.as_str(), points.iter().map(|point| point + by));
    }
}
