//! Records what a host gives a brain as a scenario, so that real play can be rerun.
//!
//! The recording is delta encoded. The recorder tracks what a rerun would be publishing, and writes
//! an event only where the game differs from that. Targets become keyframes in game time.

mod spool;
mod target;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use glam::{DVec2, DVec3};
use serde_json::json;
use sightline_camera::cues::{Comfort, Cue, SafeArea};
use sightline_camera::{Cues, Frame, Look, Target};

use super::event::{Block, Bounds, Cursor, Event, Groups, ImpulseEvent, Paths, Zones};
use super::file::VERSION;
use super::track::INSTANT_S;
use super::validate::Validated;
use crate::LabError;
use spool::{JsonArray, Spool};
use target::RecordedTarget;

/// Records a brain's cues and look input as a scenario.
///
/// Under the same rig, the scenario gives the same camera path, unless a moving collider blocked
/// the camera: a scenario's world is static.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    rig: String,
    /// The level's name and seed.
    level: Option<(String, u64)>,
    real_t: f64,
    game_t: f64,
    has_started: bool,
    /// Whether the next frame is the first after a restart.
    is_restarting: bool,
    input: Input,
    published: Published,
    frame_times: JsonArray,
    events: JsonArray,
    targets: BTreeMap<String, RecordedTarget>,
    shared_view: Option<Box<Recorder>>,
    spool: Option<Spool>,
}

/// The frame input that a rerun would have by now.
#[derive(Clone, Debug)]
struct Input {
    look: Look,
    time_scale: f64,
    aspect: f64,
}

impl Default for Input {
    fn default() -> Self {
        Self { look: Look::default(), time_scale: 1.0, aspect: 0.0 }
    }
}

/// What a rerun would have published to its brain by now. A restart resets it.
#[derive(Clone, Debug, Default)]
struct Published {
    /// `None` before the first frame, when a brain has +Y.
    up: Option<DVec3>,
    safe_area: Option<SafeArea>,
    origin: DVec3,
    comfort: Comfort,
    states: BTreeMap<String, bool>,
    signals: BTreeMap<String, f64>,
    groups: Groups,
    zones: Zones,
    bounds: Bounds,
    paths: Paths,
}

impl Recorder {
    /// Starts a recording for `rig`: a built-in rig's name, or a path from the scenario's folder.
    pub fn new(rig: &str) -> Self {
        Self { rig: rig.into(), ..Self::default() }
    }

    /// Sets the level: a game's name with its seed, or a path from the scenario's folder.
    #[must_use]
    pub fn in_level(self, level: &str, seed: u64) -> Self {
        Self { level: Some((level.into(), seed)), ..self }
    }

    /// Keeps the recording in `file` instead of in memory, for a run of any length. The file must be
    /// open for reading and writing, like one from `tempfile::tempfile`. Only the first call counts.
    #[must_use]
    pub fn spooling_to(mut self, file: File) -> Self {
        self.spool.get_or_insert_with(|| Spool::new(file));
        self
    }

    /// Records the player's comfort settings, which apply from the next frame on.
    pub fn set_comfort(&mut self, comfort: Comfort) {
        let comfort = update(&mut self.published.comfort, comfort);
        self.push(Event { comfort, ..self.now() });
    }

    /// Records that the host has replaced its brains with new ones, as for a new round. Call it
    /// before that frame's [`set_comfort`](Self::set_comfort) and [`record`](Self::record).
    pub fn restart(&mut self) {
        if !self.has_started {
            return;
        }
        self.push(Event { restart: true, ..self.now() });
        self.published = Published::default();
        self.is_restarting = true;
        for name in self.targets.keys().cloned().collect::<Vec<_>>() {
            self.record_target(&name, None, &Cues::default());
        }
        if let Some(shared_view) = &mut self.shared_view {
            shared_view.restart();
        }
    }

    /// Whether `cues` belong to the brain of a co-op game's shared view. Such a brain is given the
    /// inputs of its `CoopSplit`: the targets `split_left` and `split_right`, and the state
    /// `hold_split`.
    pub fn is_shared_view(cues: &Cues) -> bool {
        cues.all_targets().any(|(name, _)| name.as_str() == "split_left")
    }

    /// The recorder for the [shared view's brain](Self::is_shared_view). Record that brain on every
    /// frame too, and a rerun shows what the first player saw as the screen split and merged.
    pub fn shared_view(&mut self) -> &mut Self {
        self.shared_view.get_or_insert_with(|| {
            Box::new(Self { spool: self.spool.clone(), ..Self::new(&self.rig) })
        })
    }

    /// Adds a frame. Call it just before the brain's update, which consumes the cues' events.
    pub fn record(&mut self, cues: &Cues, frame: &Frame<'_>) {
        let sanitize = |value: f64| if value.is_finite() { value.max(0.0) } else { 0.0 };
        let dt = if self.has_started { sanitize(frame.dt) } else { 0.0 };
        let mut time_scale = sanitize(frame.time_scale);
        if std::mem::take(&mut self.is_restarting) && dt > INSTANT_S {
            // Keys are in game time. The new round's first must come after the old round's last,
            // even if the game is paused.
            time_scale = time_scale.max(3.0 * INSTANT_S / dt);
        }
        self.record_input(frame, time_scale);
        self.record_events(cues);
        self.record_states_and_signals(cues);
        self.record_shapes(cues);
        self.game_t += dt * time_scale;
        self.record_targets(cues);
        if self.has_started {
            self.frame_times.push(&dt, self.spool.as_ref());
            self.real_t += dt;
        }
        self.has_started = true;
    }

    /// Writes the scenario so far as JSON.
    ///
    /// # Errors
    ///
    /// If `out` cannot be written, or the spool file cannot be read.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let spool = self.spool.as_ref();
        write!(out, r#"{{"version":{VERSION},"rig":{}"#, json!(self.rig))?;
        if let Some((level, seed)) = &self.level {
            if !level.is_empty() {
                write!(out, r#","level":{}"#, json!(level))?;
            }
            write!(out, r#","seed":{seed}"#)?;
        }
        write!(out, r#","seconds":{}"#, json!(self.real_t))?;
        if !self.frame_times.is_empty() {
            write!(out, r#","frame_times":"#)?;
            self.frame_times.write(spool, out)?;
        }
        write!(out, r#","events":"#)?;
        self.events.write(spool, out)?;
        write!(out, r#","targets":{{"#)?;
        for (index, (name, target)) in self.targets.iter().enumerate() {
            write!(out, "{}{}:", if index == 0 { "" } else { "," }, json!(name))?;
            target.write(spool, out)?;
        }
        write!(out, "}}")?;
        if let Some(shared_view) = &self.shared_view {
            write!(out, r#","shared_view":"#)?;
            shared_view.write_json(out)?;
        }
        writeln!(out, "}}")
    }

    /// The scenario so far. It is empty if a spool file cannot be read back;
    /// [`write_json`](Self::write_json) reports that error.
    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write_json(&mut json)
            .ok()
            .and_then(|()| String::from_utf8(json).ok())
            .unwrap_or_default()
    }

    /// Writes the scenario so far to a file.
    pub fn save(&self, path: &Path) -> Result<(), LabError> {
        let written = File::create(path).map(BufWriter::new).and_then(|mut out| {
            self.write_json(&mut out)?;
            out.flush()
        });
        written.map_err(|error| {
            LabError::in_file(
                path,
                format!("cannot be written: {error}; check the folder and its permissions"),
            )
        })
    }

    /// An empty event for the current frame. An event affects the time after it, so it is stamped
    /// with the frame's start. Events at 0 set the initial state, so the second frame's come just
    /// after 0.
    fn now(&self) -> Event {
        Event::at(if self.has_started { self.real_t.max(1.5 * INSTANT_S) } else { 0.0 })
    }

    /// Adds `event`, unless it is empty.
    fn push(&mut self, event: Event) {
        if event != self.now() {
            self.events.push(&event, self.spool.as_ref());
        }
    }

    fn record_input(&mut self, frame: &Frame<'_>, time_scale: f64) {
        let now = self.now();
        let look = frame.look;
        let input = &mut self.input;
        let cursor = update(&mut input.look.cursor, look.cursor);
        let event = Event {
            stick: update(&mut input.look.stick, look.stick),
            movement: update(&mut input.look.movement, look.movement),
            rise: update(&mut input.look.rise, look.rise),
            roll: update(&mut input.look.roll, look.roll),
            cursor: cursor.map(|cursor| cursor.map_or(Cursor::Shown(false), Cursor::At)),
            mouse: (look.mouse != DVec2::ZERO).then_some(look.mouse),
            zoom: (look.zoom != 0.0).then_some(look.zoom),
            time_scale: update(&mut input.time_scale, time_scale),
            aspect: update(&mut input.aspect, frame.aspect),
            ..now
        };
        self.push(event);
    }

    fn record_events(&mut self, cues: &Cues) {
        for cue in cues.events() {
            let mut event = self.now();
            match cue {
                Cue::Warp { target, by } | Cue::Correction { target, by } => {
                    let Some(recorded) = self.targets.get_mut(target.as_str()) else { continue };
                    recorded.offset += *by;
                    event.by = Some(*by);
                    if matches!(cue, Cue::Warp { .. }) {
                        event.warp = Some(target.to_string());
                    } else {
                        event.correct = Some(target.to_string());
                    }
                }
                Cue::OriginShift(by) => {
                    event.shift_origin = Some(*by);
                    self.published.origin += *by;
                    // The game publishes its shapes again at their new positions.
                    self.published.zones.clear();
                    self.published.bounds.clear();
                    self.published.paths.clear();
                }
                Cue::Recoil(kick) => event.recoil = Some((kick.yaw_deg, kick.pitch_deg).into()),
                Cue::Trauma(trauma) => event.trauma = Some(*trauma),
                Cue::Impulse(impulse) => event.impulse = Some(ImpulseEvent::of(impulse)),
                _ => {}
            }
            self.push(event);
        }
    }

    fn record_states_and_signals(&mut self, cues: &Cues) {
        for (name, on) in update_all(&mut self.published.states, cues.all_states()) {
            self.push(Event { state: Some(name), on: Some(on), ..self.now() });
        }
        for (name, value) in update_all(&mut self.published.signals, cues.all_signals()) {
            self.push(Event { signal: Some(name), value: Some(value), ..self.now() });
        }
    }

    /// Records the up vector, the safe area, the groups' member lists, and the zones, bounds and paths.
    fn record_shapes(&mut self, cues: &Cues) {
        let groups = cues.all_groups().map(|(name, members)| {
            (name, (0..members.len()).map(|index| member_name(name.as_str(), index)).collect())
        });
        let zones = cues
            .all_zones()
            .map(|(name, boxes)| (name, boxes.iter().map(Block::of).map(Validated).collect()));
        let bounds = cues.all_bounds().map(|(name, outline)| (name, outline.to_vec()));
        let paths = cues.all_paths().map(|(name, points)| (name, points.to_vec()));

        let now = self.now();
        let published = &mut self.published;
        let event = Event {
            up: update(published.up.get_or_insert(DVec3::Y), cues.up()),
            safe_area: (update(&mut published.safe_area, cues.safe_area().copied()).flatten())
                .map(Validated),
            groups: update_all(&mut published.groups, groups),
            zones: update_all(&mut published.zones, zones),
            bounds: update_all(&mut published.bounds, bounds),
            paths: update_all(&mut published.paths, paths),
            ..now
        };
        self.push(event);
    }

    fn record_targets(&mut self, cues: &Cues) {
        for (name, target) in cues.all_targets() {
            self.record_target(name.as_str(), target.copied(), cues);
        }
        for (group, members) in cues.all_groups() {
            for (index, member) in members.iter().enumerate() {
                self.record_target(&member_name(group.as_str(), index), Some(*member), cues);
            }
        }
    }

    fn record_target(&mut self, name: &str, target: Option<Target>, cues: &Cues) {
        let is_valid =
            |it: &Target| (it.position + it.velocity).is_finite() && it.rotation.is_normalized();
        let Some(mut target) = target.filter(is_valid) else {
            if self.targets.get_mut(name).and_then(|recorded| recorded.last.take()).is_some() {
                self.push(Event { despawn: Some(name.into()), ..self.now() });
            }
            return;
        };
        match self.targets.get(name) {
            // A scenario's targets exist from the start, so one that appears later is despawned at 0.
            None if self.has_started => {
                self.push(Event { despawn: Some(name.into()), ..Event::at(0.0) });
                self.push(Event { spawn: Some(name.into()), ..self.now() });
            }
            Some(recorded) if recorded.last.is_none() => {
                self.push(Event { spawn: Some(name.into()), ..self.now() });
            }
            _ => {}
        }
        let recorded = self.targets.entry(name.into()).or_default();
        target.position -= recorded.offset + self.published.origin;
        // A scenario can name only a carrier that it also holds, and that is another target.
        let carrier = target.carrier.and_then(|carrier| cues.carrier(carrier));
        let carrier = carrier.filter(|(carrier, it)| is_valid(it) && **carrier != *name);
        target.carrier = carrier.and(target.carrier);
        let carrier = carrier.map_or("", |(carrier, _)| carrier.as_str());
        recorded.record(self.game_t, target, carrier, self.spool.as_ref());
    }
}

/// A group's members have no names, so each index in the group is recorded as a target.
fn member_name(group: &str, index: usize) -> String {
    format!("{group}#{index}")
}

/// Sets `current` to `value`, and returns `value` if that was a change.
fn update<T: Clone + PartialEq>(current: &mut T, value: T) -> Option<T> {
    (std::mem::replace(current, value.clone()) != value).then_some(value)
}

/// Applies [`update`] to each named value, and returns those that changed.
fn update_all<T: Clone + Default + PartialEq>(
    current: &mut BTreeMap<String, T>,
    values: impl Iterator<Item = (impl ToString, T)>,
) -> BTreeMap<String, T> {
    let mut changed = BTreeMap::new();
    for (name, value) in values {
        if let Some(value) = update(current.entry(name.to_string()).or_default(), value) {
            changed.insert(name.to_string(), value);
        }
    }
    changed
}
