//! Which camera should be live: by override, or else by priority.

use std::sync::{Arc, Weak};

use super::threshold::Threshold;
use crate::cues::Name;
use crate::report::{Meaning, Shape};
use crate::rig::{Camera, Rig};
use crate::stages::steer::Control;
use crate::stages::{Notes, Setting};
use crate::view::View;

/// Keeps a camera live over every priority. Dropping it pops the override, so a cutscene that is
/// skipped, or fails, cannot leave the camera behind.
#[derive(Debug)]
#[must_use = "the override ends when this is dropped"]
pub struct Override(#[expect(dead_code, reason = "the brain watches for its drop")] Arc<()>);

#[derive(Clone, Debug)]
struct Pushed {
    camera: usize,
    guard: Weak<()>,
    saved: Option<Saved>,
}

/// The camera that an override took over from, and where the player had turned it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Saved {
    pub(super) camera: usize,
    pub(super) control: Control,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) priority: i32,
    pub(super) enabled: bool,
    threshold: Threshold,
    resigned: bool,
    /// The election at which it became a candidate, then the order of its state within that frame.
    since: Option<(u64, u64)>,
}

#[derive(Clone, Debug)]
pub(super) struct Selector {
    candidates: Vec<Candidate>,
    /// The cameras that watch a zone. No other idle camera is looked at until something changes.
    zoned: Vec<usize>,
    player: Name,
    overrides: Vec<Pushed>,
    elections: u64,
    /// The count of state changes at the last election; `None` calls a new one.
    elected_at: Option<u64>,
    elected: Option<usize>,
}

impl Selector {
    pub(super) fn new(rig: &Rig) -> Self {
        let candidate = |camera: &Camera| Candidate {
            priority: camera.priority,
            enabled: camera.enabled && !rig.is_part(camera),
            threshold: Threshold::of(camera),
            resigned: false,
            since: None,
        };
        Self {
            candidates: rig.cameras().iter().map(candidate).collect(),
            zoned: (0..rig.cameras().len())
                .filter(|at| rig.cameras()[*at].zone.is_some())
                .collect(),
            player: "player".into(),
            overrides: Vec::new(),
            elections: 0,
            elected_at: None,
            elected: None,
        }
    }

    /// A selector for a new rig, with the overrides whose cameras it still has.
    pub(super) fn moved_to(&self, rig: &Rig, renumber: impl Fn(usize) -> Option<usize>) -> Self {
        let overrides = self.overrides.iter().filter_map(|pushed| {
            let saved =
                pushed.saved.and_then(|it| Some(Saved { camera: renumber(it.camera)?, ..it }));
            Some(Pushed { camera: renumber(pushed.camera)?, guard: pushed.guard.clone(), saved })
        });
        Self { overrides: overrides.collect(), ..Self::new(rig) }
    }

    pub(super) fn candidate(&self, camera: usize) -> &Candidate {
        &self.candidates[camera]
    }

    pub(super) fn candidate_mut(&mut self, camera: usize) -> &mut Candidate {
        self.elected_at = None;
        &mut self.candidates[camera]
    }

    pub(super) fn resign(&mut self, camera: usize) {
        self.candidate_mut(camera).resigned = true;
    }

    pub(super) fn push(&mut self, camera: usize, saved: Option<Saved>) -> Override {
        let guard = Arc::new(());
        self.overrides.push(Pushed { camera, guard: Arc::downgrade(&guard), saved });
        Override(guard)
    }

    /// Pops the overrides on top that have been dropped, and gives what the lowest of them saved.
    pub(super) fn pop_dropped(&mut self) -> Option<Saved> {
        let mut saved = None;
        while let Some(popped) = self.overrides.pop_if(|pushed| pushed.guard.strong_count() == 0) {
            saved = popped.saved;
        }
        saved
    }

    /// `shown` is the last frame's view.
    #[inline]
    pub(super) fn select(
        &mut self,
        rig: &Rig,
        shown: &View,
        setting: &Setting<'_>,
        notes: &mut Notes,
    ) -> Option<usize> {
        if !self.zoned.is_empty() {
            self.watch_zones(rig, shown, setting, notes);
        }
        if self.elected_at.replace(setting.cues.changes()) != self.elected_at {
            self.elect(rig, setting);
        }
        self.overrides.last().map(|pushed| pushed.camera).or(self.elected)
    }

    fn watch_zones(&mut self, rig: &Rig, shown: &View, setting: &Setting<'_>, notes: &mut Notes) {
        let live = self.elected.filter(|_| self.overrides.is_empty() && !shown.blending);
        for &index in &self.zoned {
            let (camera, candidate) = (&rig.cameras()[index], &mut self.candidates[index]);
            let boxes = camera.zone.iter().flat_map(|zone| setting.cues.zone(zone));
            boxes.for_each(|cuboid| notes.draw(Shape::Cuboid(*cuboid), Meaning::Guide));
            let name = camera.follow.as_ref().or(camera.look_at.as_ref()).unwrap_or(&self.player);
            let Some(target) = setting.cues.target(name).filter(|it| it.is_sound()) else {
                continue;
            };
            let own_view = (live == Some(index)).then_some(shown);
            if candidate.threshold.watch(camera, target, own_view, setting) {
                self.elected_at = None;
            }
        }
    }

    #[cold]
    fn elect(&mut self, rig: &Rig, setting: &Setting<'_>) {
        self.elections += 1;
        for (candidate, camera) in self.candidates.iter_mut().zip(rig.cameras()) {
            let order = camera.when.as_ref().map_or(Some(0), |state| setting.cues.on_since(state));
            let order = order.filter(|_| candidate.enabled && candidate.threshold.is_crossed());
            let standing = candidate.since.filter(|(_, old)| Some(*old) == order);
            candidate.resigned &= standing.is_some();
            candidate.since = standing.or(order.map(|order| (self.elections, order)));
        }
        let ranked = (self.candidates.iter().enumerate())
            .filter(|(_, candidate)| !candidate.resigned)
            .filter_map(|(index, candidate)| Some((candidate.priority, candidate.since?, index)));
        self.elected = ranked.max().map(|(_, _, index)| index);
    }
}
