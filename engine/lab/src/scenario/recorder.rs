//! Turns what a host tells a brain into a scenario, so that real play can be rerun.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{DVec2, DVec3};
use serde::Serialize;
use sightline_camera::cues::{Comfort, Cue};
use sightline_camera::{Cues, Frame, Look, Target};

use super::event::{Block, Bounds, Cursor, Event, Groups, Kick, Paths, Zones};
use super::file::VERSION;
use super::sound::{Sound, is_default};
use super::track::Key;
use crate::LabError;

/// Records a brain's cues and look input as a scenario.
///
/// Rerun under the same rig, the scenario gives the same camera path, so long as nothing that
/// moves got in the camera's way: a scenario's world stands still.
#[derive(Clone, Debug)]
pub struct Recorder {
    recording: Recording,
    game_t: f64,
    started: bool,
    /// What a rerun would be publishing by now; only changes to it are written.
    held: Held,
    actors: BTreeMap<String, Actor>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Recording {
    version: u32,
    rig: String,
    #[serde(skip_serializing_if = "is_default")]
    level: String,
    #[serde(skip_serializing_if = "is_default")]
    seed: Option<u64>,
    seconds: f64,
    #[serde(skip_serializing_if = "is_default")]
    frame_times: Vec<f64>,
    events: Vec<Event>,
    targets: BTreeMap<String, Vec<Key>>,
}

#[derive(Clone, Debug, Default)]
struct Held {
    look: Look,
    time_scale: f64,
    aspect: f64,
    up: DVec3,
    origin: DVec3,
    comfort: Comfort,
    states: BTreeMap<String, bool>,
    signals: BTreeMap<String, f64>,
    groups: Groups,
    zones: Zones,
    bounds: Bounds,
    paths: Paths,
}

#[derive(Clone, Debug, Default)]
struct Actor {
    /// As at its last key, if it is there.
    last: Option<Target>,
    /// Whether that key only repeats the one before.
    is_still: bool,
    /// How far warps and corrections have shifted its path.
    shifted: DVec3,
}

impl Recorder {
    /// A recording to be run under `rig`: a built-in rig's name, or a path from the scenario's folder.
    pub fn new(rig: &str) -> Self {
        Self {
            recording: Recording { version: VERSION, rig: rig.into(), ..Recording::default() },
            game_t: 0.0,
            started: false,
            held: Held { time_scale: 1.0, up: DVec3::Y, ..Held::default() },
            actors: BTreeMap::new(),
        }
    }

    /// Says where it is played: a game's name with its seed, or a path from the scenario's folder.
    #[must_use]
    pub fn in_level(mut self, level: &str, seed: u64) -> Self {
        (self.recording.level, self.recording.seed) = (level.into(), Some(seed));
        self
    }

    /// Notes the player's settings, from the next frame on.
    pub fn set_comfort(&mut self, comfort: Comfort) {
        let comfort = changed(&mut self.held.comfort, comfort);
        self.note(Event { comfort, ..self.now() });
    }

    /// Adds a frame. Call it just before the brain's update, which takes the cues' events.
    pub fn record(&mut self, cues: &Cues, frame: &Frame<'_>) {
        let sane = |value: f64| if value.is_finite() { value.max(0.0) } else { 0.0 };
        let (dt, time_scale) =
            (if self.started { sane(frame.dt) } else { 0.0 }, sane(frame.time_scale));
        self.record_input(frame, time_scale);
        self.record_events(cues);
        self.record_facts(cues);
        self.game_t += dt * time_scale;
        self.record_targets(cues);
        if std::mem::replace(&mut self.started, true) {
            self.recording.frame_times.push(dt);
            self.recording.seconds += dt;
        }
    }

    /// The scenario so far.
    pub fn to_json(&self) -> String {
        let json = serde_json::to_string(&self.recording).unwrap_or_default();
        // A key or an event to a line, for whoever trims it by hand.
        json.replace("{\"t\":", "\n{\"t\":") + "\n"
    }

    /// Writes the scenario so far.
    pub fn save(&self, path: &Path) -> Result<(), LabError> {
        std::fs::write(path, self.to_json()).map_err(|error| {
            LabError::in_file(
                path,
                format!("cannot be written: {error}; check the folder and its permissions"),
            )
        })
    }

    /// An event acts on the time after it, so a frame's are dated at its start. Those at 0 would
    /// be the starting state, so the second frame's are dated an instant later.
    fn now(&self) -> Event {
        Event::at(self.recording.seconds.max(if self.started {
            1.5 * super::track::INSTANT_S
        } else {
            0.0
        }))
    }

    fn note(&mut self, event: Event) {
        if event != self.now() {
            self.recording.events.push(event);
        }
    }

    fn record_input(&mut self, frame: &Frame<'_>, time_scale: f64) {
        let (now, look, held) = (self.now(), frame.look, &mut self.held);
        let cursor = changed(&mut held.look.cursor, look.cursor);
        let event = Event {
            stick: changed(&mut held.look.stick, look.stick),
            movement: changed(&mut held.look.movement, look.movement),
            rise: changed(&mut held.look.rise, look.rise),
            roll: changed(&mut held.look.roll, look.roll),
            cursor: cursor.map(|cursor| cursor.map_or(Cursor::Shown(false), Cursor::At)),
            mouse: (look.mouse != DVec2::ZERO).then_some(look.mouse),
            zoom: (look.zoom != 0.0).then_some(look.zoom),
            time_scale: changed(&mut held.time_scale, time_scale),
            aspect: changed(&mut held.aspect, frame.aspect),
            ..now
        };
        self.note(event);
    }

    fn record_events(&mut self, cues: &Cues) {
        for cue in cues.events() {
            let mut event = self.now();
            match cue {
                Cue::Warp { target, by } | Cue::Correction { target, by } => {
                    let Some(actor) = self.actors.get_mut(target.as_str()) else { continue };
                    actor.shifted += *by;
                    let key = if matches!(cue, Cue::Warp { .. }) {
                        &mut event.warp
                    } else {
                        &mut event.correct
                    };
                    (*key, event.by) = (Some(target.to_string()), Some(*by));
                }
                Cue::OriginShift(by) => {
                    self.held.origin += *by;
                    event.shift_origin = Some(*by);
                    (self.held.zones, self.held.bounds, self.held.paths) = Default::default();
                }
                Cue::Recoil(kick) => event.recoil = Some((kick.yaw_deg, kick.pitch_deg).into()),
                Cue::Trauma(trauma) => event.trauma = Some(*trauma),
                Cue::Impulse(impulse) => event.impulse = Some(Kick::of(impulse)),
                _ => {}
            }
            self.note(event);
        }
    }

    fn record_facts(&mut self, cues: &Cues) {
        for (name, on) in cues.all_states() {
            if let Some(on) = changed(self.held.states.entry(name.to_string()).or_default(), on) {
                self.note(Event { state: Some(name.to_string()), on: Some(on), ..self.now() });
            }
        }
        for (name, value) in cues.all_signals() {
            if let Some(value) =
                changed(self.held.signals.entry(name.to_string()).or_default(), value)
            {
                self.note(Event {
                    signal: Some(name.to_string()),
                    value: Some(value),
                    ..self.now()
                });
            }
        }
        let (now, held) = (self.now(), &mut self.held);
        let members =
            |group: &str, count| (0..count).map(|place| member_name(group, place)).collect();
        let blocks = |boxes: &[_]| boxes.iter().map(Block::of).map(Sound).collect();
        let event = Event {
            up: changed(&mut held.up, cues.up()),
            groups: changes(
                &mut held.groups,
                cues.all_groups().map(|(name, list)| (name, members(name.as_str(), list.len()))),
            ),
            zones: changes(
                &mut held.zones,
                cues.all_zones().map(|(name, boxes)| (name, blocks(boxes))),
            ),
            bounds: changes(
                &mut held.bounds,
                cues.all_bounds().map(|(name, outline)| (name, outline.to_vec())),
            ),
            paths: changes(
                &mut held.paths,
                cues.all_paths().map(|(name, points)| (name, points.to_vec())),
            ),
            ..now
        };
        self.note(event);
    }

    fn record_targets(&mut self, cues: &Cues) {
        for (name, target) in cues.all_targets() {
            self.record_target(name.as_str(), target.copied());
        }
        for (group, members) in cues.all_groups() {
            for (place, member) in members.iter().enumerate() {
                self.record_target(&member_name(group.as_str(), place), Some(*member));
            }
        }
    }

    fn record_target(&mut self, name: &str, target: Option<Target>) {
        let is_there = |one: &Target| {
            (one.position + one.velocity).is_finite() && one.rotation.is_normalized()
        };
        let target = target.filter(is_there);
        let is_new = !self.actors.contains_key(name);
        if is_new && target.is_some() && self.started {
            self.recording.events.push(Event { despawn: Some(name.into()), ..Event::at(0.0) });
        }
        let was_there = self
            .actors
            .get(name)
            .map_or(!self.started && target.is_some(), |actor| actor.last.is_some());
        match (was_there, target.is_some()) {
            (false, true) => self.note(Event { spawn: Some(name.into()), ..self.now() }),
            (true, false) => self.note(Event { despawn: Some(name.into()), ..self.now() }),
            _ => {}
        }
        let Some(mut target) = target else {
            return self.actors.get_mut(name).into_iter().for_each(|actor| actor.last = None);
        };

        let actor = self.actors.entry(name.into()).or_default();
        let keys = self.recording.targets.entry(name.into()).or_default();
        target.position -= actor.shifted + self.held.origin;
        let is_still = actor.last == Some(target);
        if is_still && actor.is_still {
            keys.pop();
        }
        keys.push(key(self.game_t, &target, actor.last.as_ref()));
        (actor.last, actor.is_still) = (Some(target), is_still);
    }
}

/// A group's members have no names of their own, so each place in it is recorded as a target.
fn member_name(group: &str, place: usize) -> String {
    format!("{group}#{place}")
}

fn key(t: f64, target: &Target, last: Option<&Target>) -> Key {
    fn fresh<T: PartialEq>(
        target: &Target,
        last: Option<&Target>,
        read: fn(&Target) -> T,
    ) -> Option<T> {
        Some(read(target)).filter(|value| last.is_none_or(|last| read(last) != *value))
    }
    Key {
        t,
        position: fresh(target, last, |one| one.position),
        rotation: fresh(target, last, |one| one.rotation.into()),
        velocity: Some(target.velocity),
        grounded: fresh(target, last, |one| one.grounded),
        height: fresh(target, last, |one| one.height),
        radius: fresh(target, last, |one| one.radius),
        id: fresh(target, last, |one| one.id),
        weight: fresh(target, last, |one| one.weight),
        ..Key::default()
    }
}

/// `value`, if it is not what was held; it then is.
fn changed<T: Clone + PartialEq>(held: &mut T, value: T) -> Option<T> {
    (std::mem::replace(held, value.clone()) != value).then_some(value)
}

fn changes<T: Clone + Default + PartialEq>(
    held: &mut BTreeMap<String, T>,
    values: impl Iterator<Item = (impl ToString, T)>,
) -> BTreeMap<String, T> {
    let fresh = values.filter_map(|(name, value)| {
        changed(held.entry(name.to_string()).or_default(), value)
            .map(|value| (name.to_string(), value))
    });
    fresh.collect()
}
