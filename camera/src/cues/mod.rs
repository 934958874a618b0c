//! What a game tells its cameras. It never places one: it publishes facts, by name.

mod channels;
mod comfort;
mod event;
mod frame;
mod name;
mod snapshots;
mod table;
mod target;

use glam::{DVec2, DVec3};

pub use channels::{Channel, Channels};
pub use comfort::Comfort;
pub use event::{Cue, Envelope, Impulse};
pub use frame::{Clock, Frame, Look};
pub use name::Name;
pub use snapshots::Snapshots;
use table::Table;
pub use target::Target;
use target::is_usable;

use crate::math::{Angles, Cuboid};

/// Everything that a game has published to one brain.
///
/// Values stand until they are set again, so a level's zones can be published once and its
/// targets every frame. Events are taken by the brain's next update.
#[derive(Clone, Debug, Default)]
pub struct Cues {
    /// Each with whether it is fit to use, which is checked once for all who read it.
    targets: Table<Option<(Target, bool)>>,
    /// When each state came on, counted in changes; `None` while it is off.
    states: Table<Option<u64>>,
    state_changes: u64,
    signals: Table<f64>,
    groups: Table<Vec<Target>>,
    zones: Table<Vec<Cuboid>>,
    bounds: Table<Vec<DVec2>>,
    paths: Table<PathPoints>,
    up: Option<DVec3>,
    events: Vec<Cue>,
}

#[derive(Clone, Debug, Default)]
struct PathPoints {
    points: Vec<DVec3>,
    revision: u64,
}

impl PathPoints {
    /// Overwrites the points in place, and counts a revision only if they differ.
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
        self.revision += u64::from(changed || count != self.points.len());
        self.points.truncate(count);
    }
}

/// Publishing.
impl Cues {
    /// Says where a target is this frame.
    #[inline(always)]
    pub fn set_target(&mut self, name: &str, target: Target) {
        let (_, slot) = self.targets.entry(name);
        *slot = Some((target, target.is_sound()));
    }

    /// Says that a target is gone. Cameras that need it hold their last pose.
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

    /// Sets a number that stages and mixes can read. One never set, or not finite, is 0.
    pub fn set_signal(&mut self, name: &str, value: f64) {
        self.signals.entry(name).1 = if value.is_finite() { value } else { 0.0 };
    }

    /// Says who is in a group this frame. Members are told apart by their `id`.
    pub fn set_group(&mut self, name: &str, members: impl IntoIterator<Item = Target>) {
        self.groups.set(name, members);
    }

    /// Gives a zone its shape: one box, or several.
    pub fn set_zone(&mut self, name: &str, boxes: impl IntoIterator<Item = Cuboid>) {
        self.zones.set(name, boxes);
    }

    /// Gives bounds their outline: a polygon of (x, z) on the ground, or of (x, y) seen side on.
    pub fn set_bounds(&mut self, name: &str, outline: impl IntoIterator<Item = DVec2>) {
        self.bounds.set(name, outline);
    }

    /// Gives a path the points that its spline passes through.
    pub fn set_path(&mut self, name: &str, points: impl IntoIterator<Item = DVec3>) {
        self.paths.entry(name).1.set(points);
    }

    /// Says which way is up, for a game with planets or walls to walk on.
    pub fn set_up(&mut self, up: DVec3) {
        self.up = up.try_normalize().or(self.up);
    }

    /// Says that a target was teleported. Its cameras go with it, and keep their lag.
    pub fn warp(&mut self, target: &str, by: DVec3) {
        let target = self.targets.entry(target).0.clone();
        self.push(Cue::Warp { target, by }, is_usable(by));
    }

    /// Says that a network correction moved a target. Its cameras ease the jump away.
    pub fn correct(&mut self, target: &str, by: DVec3) {
        let target = self.targets.entry(target).0.clone();
        self.push(Cue::Correction { target, by }, is_usable(by));
    }

    /// Says that the whole world was moved, to keep the action near the origin. Positions in the
    /// rig move with it; publish targets, zones, bounds and paths again at their new places.
    pub fn shift_origin(&mut self, by: DVec3) {
        self.push(Cue::OriginShift(by), is_usable(by));
    }

    /// Adds shake: about 0.2 for a blow, and 0.5 for an explosion.
    pub fn add_trauma(&mut self, trauma: f64) {
        self.push(Cue::Trauma(trauma), trauma.is_finite());
    }

    /// Kicks the camera.
    pub fn add_impulse(&mut self, impulse: Impulse) {
        let Impulse { kick, source, seconds, range, .. } = impulse;
        let parts = [kick, source.unwrap_or_default(), DVec3::new(seconds, range, 0.0)];
        self.push(Cue::Impulse(impulse), parts.into_iter().all(is_usable));
    }

    /// Kicks the picture away from the player's aim, as a shot does, by this much at its height.
    pub fn add_recoil(&mut self, kick: Angles) {
        self.push(Cue::Recoil(kick), is_usable(DVec3::new(kick.yaw_deg, kick.pitch_deg, 0.0)));
    }

    /// One NaN would stay in every camera's state for good, so such an event is dropped.
    fn push(&mut self, event: Cue, usable: bool) {
        if usable {
            self.events.push(event);
        }
    }
}

/// Reading, for stages.
impl Cues {
    /// A target, if it is there.
    #[inline]
    pub fn target(&self, name: &Name) -> Option<&Target> {
        self.checked_target(name).map(|(target, _)| target)
    }

    /// Whether a state is on.
    pub fn state(&self, name: &Name) -> bool {
        self.states.get(name).is_some_and(Option::is_some)
    }

    /// A signal's value.
    pub fn signal(&self, name: &Name) -> f64 {
        self.given_signal(name).unwrap_or(0.0)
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

    /// A number that changes whenever a path's points do, so that a stage can cache its spline
    /// without comparing them. It is 0 for a path that has never had any.
    pub fn path_revision(&self, name: &Name) -> u64 {
        self.paths.get(name).map_or(0, |path| path.revision)
    }

    /// Which way is up.
    pub fn up(&self) -> DVec3 {
        self.up.unwrap_or(DVec3::Y)
    }

    /// What has happened since the last update, in order.
    pub fn events(&self) -> &[Cue] {
        &self.events
    }
}

/// For the brain.
impl Cues {
    /// A target, and whether it is fit to use.
    #[inline]
    pub(crate) fn checked_target(&self, name: &Name) -> Option<&(Target, bool)> {
        self.targets.get(name)?.as_ref()
    }

    /// A signal's value, if it has ever been set.
    pub fn given_signal(&self, name: &Name) -> Option<f64> {
        self.signals.get(name).copied()
    }

    /// Which way is up, if the game has ever said.
    pub(crate) fn custom_up(&self) -> Option<&DVec3> {
        self.up.as_ref()
    }

    /// Grows whenever a state changes.
    pub(crate) fn state_changes(&self) -> u64 {
        self.state_changes
    }

    /// What [`Self::state_changes`] was when a state came on.
    pub(crate) fn on_since(&self, name: &Name) -> Option<u64> {
        *self.states.get(name)?
    }

    pub(crate) fn clear_events(&mut self) {
        self.events.clear();
    }
}

/// Listing, for recorders and inspectors.
impl Cues {
    /// Every target ever published; `None` where it is gone.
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
