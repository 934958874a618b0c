//! The cues that a game publishes to its cameras: targets, states, signals and events, by name.

mod carrier;
mod channels;
mod comfort;
mod condition;
mod event;
mod frame;
mod kind;
mod name;
mod safe_area;
mod snapshots;
mod table;
mod target;

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{DVec2, DVec3};

pub use carrier::Carrier;
pub use channels::{Channel, Channels};
pub use comfort::Comfort;
pub use condition::{Condition, ConditionError};
pub use event::{Cue, Envelope, Impulse};
pub use frame::{Clock, Frame, Look, Profiler};
pub use kind::CueKind;
pub use name::Name;
pub use safe_area::SafeArea;
pub use snapshots::Snapshots;
use table::Table;
pub use target::Target;
use target::is_usable;

use crate::math::{Angles, Cuboid};

/// Everything that a game has published to one brain.
///
/// A value lasts until it is set again, so a level's zones can be published once and its targets on
/// every frame. An event is consumed by the brain's next update.
#[doc(alias("blackboard", "parameters"))]
#[derive(Clone, Debug, Default)]
pub struct Cues {
    /// Each target with whether it is valid, which is checked once when it is published.
    targets: Table<Option<(Target, bool)>>,
    /// For a state that is on, the value of `state_changes` when it was turned on.
    states: Table<Option<u64>>,
    state_changes: u64,
    signals: Table<f64>,
    groups: Table<Vec<Target>>,
    zones: Table<Vec<Cuboid>>,
    bounds: Table<Vec<DVec2>>,
    paths: Table<PathPoints>,
    up: Option<DVec3>,
    safe_area: Option<SafeArea>,
    events: Vec<Cue>,
}

#[derive(Clone, Debug, Default)]
struct PathPoints {
    points: Vec<DVec3>,
    revision: u64,
}

impl PathPoints {
    /// Overwrites the points in place, and hashes them only if they differ.
    fn set(&mut self, points: impl IntoIterator<Item = DVec3>) {
        let mut count = 0;
        let mut changed = false;
        for point in points {
            if self.points.get(count) != Some(&point) {
                self.points.truncate(count);
                self.points.push(point);
                changed = true;
            }
            count += 1;
        }
        if changed || count != self.points.len() {
            self.points.truncate(count);
            // A counter would repeat if the host replaced its cues with new ones.
            let mut hasher = DefaultHasher::new();
            for point in &self.points {
                point.to_array().map(f64::to_bits).hash(&mut hasher);
            }
            self.revision = hasher.finish();
        }
    }
}

/// Publishing.
impl Cues {
    /// Publishes a target for this frame.
    #[inline(always)]
    pub fn set_target(&mut self, name: &str, target: Target) {
        let (_, slot) = self.targets.entry(name);
        *slot = Some((target, target.is_valid()));
    }

    /// Removes a target. Cameras that need it hold their last pose.
    pub fn remove_target(&mut self, name: &str) {
        self.targets.entry(name).1 = None;
    }

    /// Turns a state on or off. States choose cameras, through their `when`.
    pub fn set_state(&mut self, name: &str, on: bool) {
        let (_, since) = self.states.entry(name);
        if since.is_some() != on {
            self.state_changes += 1;
            *since = on.then_some(self.state_changes);
        }
    }

    /// Sets a number for driven values, conditions and mixes. One never set, or not finite, is 0.
    pub fn set_signal(&mut self, name: &str, value: f64) {
        self.signals.entry(name).1 = if value.is_finite() { value } else { 0.0 };
    }

    /// Publishes a group's members for this frame. They are identified by their `id`.
    pub fn set_group(&mut self, name: &str, members: impl IntoIterator<Item = Target>) {
        self.groups.set(name, members);
    }

    /// Sets a zone's shape: one box, or several.
    pub fn set_zone(&mut self, name: &str, boxes: impl IntoIterator<Item = Cuboid>) {
        self.zones.set(name, boxes);
    }

    /// Sets the outline of some bounds: a polygon of (x, z) on the ground, or of (x, y) in a side
    /// view.
    pub fn set_bounds(&mut self, name: &str, outline: impl IntoIterator<Item = DVec2>) {
        self.bounds.set(name, outline);
    }

    /// Sets the points that a path's spline passes through.
    pub fn set_path(&mut self, name: &str, points: impl IntoIterator<Item = DVec3>) {
        self.paths.entry(name).1.set(points);
    }

    /// Sets the up vector, for a game with planets or walls to walk on. Cameras follow a gradual
    /// change exactly, and ease a sudden one.
    pub fn set_up(&mut self, up: DVec3) {
        self.up = up.try_normalize().or(self.up);
    }

    /// Says which edges of this view the HUD covers, so that framing keeps subjects out of them. A
    /// change is eased over a second. A fifth of the width and of the height always stays clear.
    pub fn set_safe_area(&mut self, area: SafeArea) {
        self.safe_area = Some(area.sanitized());
    }

    /// Reports that a target was teleported. Its cameras move with it, and keep their lag.
    pub fn warp(&mut self, target: &str, by: DVec3) {
        let target = self.targets.entry(target).0.clone();
        self.push(Cue::Warp { target, by }, is_usable(by));
    }

    /// Reports that a network correction moved a target. Its cameras smooth the jump out.
    pub fn correct(&mut self, target: &str, by: DVec3) {
        let target = self.targets.entry(target).0.clone();
        self.push(Cue::Correction { target, by }, is_usable(by));
    }

    /// Reports that the whole world was moved (a floating origin). Positions in the rig move with
    /// it; publish targets, zones, bounds and paths again at their new positions.
    pub fn shift_origin(&mut self, by: DVec3) {
        self.push(Cue::OriginShift(by), is_usable(by));
    }

    /// Adds shake: about 0.2 for a hit, and 0.5 for an explosion.
    pub fn add_trauma(&mut self, trauma: f64) {
        self.push(Cue::Trauma(trauma), trauma.is_finite());
    }

    /// Pushes the camera in one direction, briefly.
    pub fn add_impulse(&mut self, impulse: Impulse) {
        let Impulse { kick, source, seconds, range, .. } = impulse;
        let parts = [kick, source.unwrap_or_default(), DVec3::new(seconds, range, 0.0)];
        self.push(Cue::Impulse(impulse), parts.into_iter().all(is_usable));
    }

    /// Adds weapon recoil, which rotates the view but not the player's aim. `kick` is the peak
    /// rotation.
    pub fn add_recoil(&mut self, kick: Angles) {
        self.push(Cue::Recoil(kick), is_usable(DVec3::new(kick.yaw_deg, kick.pitch_deg, 0.0)));
    }

    /// Publishes all that has been published to `source`, events included, so that a second brain
    /// can run another rig on the same cues. It allocates only when `source` has something new.
    pub fn copy_from(&mut self, source: &Self) {
        self.targets.copy_from(&source.targets, Clone::clone_from);
        self.states.copy_from(&source.states, Clone::clone_from);
        self.signals.copy_from(&source.signals, Clone::clone_from);
        self.groups.copy_from(&source.groups, Clone::clone_from);
        self.zones.copy_from(&source.zones, Clone::clone_from);
        self.bounds.copy_from(&source.bounds, Clone::clone_from);
        self.paths.copy_from(&source.paths, |own, other| own.set(other.points.iter().copied()));
        self.state_changes = source.state_changes;
        self.up = source.up;
        self.safe_area = source.safe_area;
        self.events.clone_from(&source.events);
    }

    /// Drops an event that is not finite, because one NaN would stay in the cameras' state for
    /// good.
    fn push(&mut self, event: Cue, usable: bool) {
        if usable {
            self.events.push(event);
        }
    }
}

/// Reading, for stages.
impl Cues {
    /// A target, unless it was never published or has been removed.
    #[inline]
    pub fn target(&self, name: &Name) -> Option<&Target> {
        self.checked_target(name).map(|(target, _)| target)
    }

    /// The name and the state of a carrier, unless it is not published.
    pub fn carrier(&self, carrier: Carrier) -> Option<(&Name, &Target)> {
        let (name, slot) = self.targets.get_carrier(carrier)?;
        slot.as_ref().map(|(target, _)| (name, target))
    }

    /// Whether a state is on.
    pub fn state(&self, name: &Name) -> bool {
        self.states.get(name).is_some_and(Option::is_some)
    }

    /// A signal's value.
    pub fn signal(&self, name: &Name) -> f64 {
        self.try_signal(name).unwrap_or(0.0)
    }

    /// A group's members.
    pub fn group(&self, name: &Name) -> &[Target] {
        self.groups.list(name)
    }

    /// A zone's boxes.
    pub fn zone(&self, name: &Name) -> &[Cuboid] {
        self.zones.list(name)
    }

    /// The outline of some bounds.
    pub fn bounds(&self, name: &Name) -> &[DVec2] {
        self.bounds.list(name)
    }

    /// A path's points.
    pub fn path(&self, name: &Name) -> &[DVec3] {
        self.paths.get(name).map_or(&[], |path| &path.points)
    }

    /// A hash of a path's points, so that a stage can cache its spline
    /// without comparing them. It is 0 for a path that has never had any.
    pub fn path_revision(&self, name: &Name) -> u64 {
        self.paths.get(name).map_or(0, |path| path.revision)
    }

    /// The up vector. It is +Y unless the game has set it.
    pub fn up(&self) -> DVec3 {
        self.up.unwrap_or(DVec3::Y)
    }

    /// The safe area, if the game has set one. Stages use the eased one, from their context.
    pub fn safe_area(&self) -> Option<&SafeArea> {
        self.safe_area.as_ref()
    }

    /// The events since the last update, in order.
    pub fn events(&self) -> &[Cue] {
        &self.events
    }
}

/// For the brain.
impl Cues {
    /// A target, and whether it is valid.
    #[inline]
    pub(crate) fn checked_target(&self, name: &Name) -> Option<&(Target, bool)> {
        self.targets.get(name)?.as_ref()
    }

    /// A signal's value, if it has ever been set.
    pub fn try_signal(&self, name: &Name) -> Option<f64> {
        self.signals.get(name).copied()
    }

    /// The up vector, if the game has set one.
    pub(crate) fn custom_up(&self) -> Option<&DVec3> {
        self.up.as_ref()
    }

    /// The number of times that any state has changed.
    pub(crate) fn state_changes(&self) -> u64 {
        self.state_changes
    }

    /// The value of [`Self::state_changes`] when a state was turned on, or `None` if it is off.
    pub(crate) fn on_since(&self, name: &Name) -> Option<u64> {
        *self.states.get(name)?
    }

    pub(crate) fn clear_events(&mut self) {
        self.events.clear();
    }
}

/// Listing, for recorders and inspectors.
impl Cues {
    /// Every target ever published, with `None` for one that was removed.
    pub fn all_targets(&self) -> impl Iterator<Item = (&Name, Option<&Target>)> {
        self.targets.iter().map(|(name, target)| (name, target.as_ref().map(|it| &it.0)))
    }

    /// Every state ever set, and whether it is on.
    pub fn all_states(&self) -> impl Iterator<Item = (&Name, bool)> {
        self.states.iter().map(|(name, since)| (name, since.is_some()))
    }

    /// Every signal.
    pub fn all_signals(&self) -> impl Iterator<Item = (&Name, f64)> {
        self.signals.iter().map(|(name, value)| (name, *value))
    }

    /// Every group.
    pub fn all_groups(&self) -> impl Iterator<Item = (&Name, &[Target])> {
        self.groups.lists()
    }

    /// Every zone.
    pub fn all_zones(&self) -> impl Iterator<Item = (&Name, &[Cuboid])> {
        self.zones.lists()
    }

    /// All bounds.
    pub fn all_bounds(&self) -> impl Iterator<Item = (&Name, &[DVec2])> {
        self.bounds.lists()
    }

    /// Every path.
    pub fn all_paths(&self) -> impl Iterator<Item = (&Name, &[DVec3])> {
        self.paths.iter().map(|(name, path)| (name, path.points.as_slice()))
    }
}
