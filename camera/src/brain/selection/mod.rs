//! Selection: which camera is live.
//!
//! The newest override wins. With none, the candidate with the highest priority wins, and a tie goes
//! to the one that became a candidate last. A camera is a candidate while it is enabled, its `when`
//! holds and its target is in its `zone`. Candidates are ranked only when one of those changes, so an
//! idle camera costs nothing unless it has a zone or compares a signal.

mod composite;
mod standing;
mod zone;

use std::sync::{Arc, Weak};

pub(super) use standing::Ranking;
pub use standing::Standing;
use zone::ZoneState;

use super::pipeline::CameraSet;
use crate::cues::Name;
use crate::report::{Fault, Meaning, Shape};
use crate::rig::{Camera, Rig, Role};
use crate::stages::steer::Control;
use crate::stages::{FrameContext, FrameReport};
use crate::view::View;

/// Makes a delay of a whole number of frames end on that frame, whatever the rounding.
const TIME_EPSILON_S: f64 = 1e-9;

/// Keeps a camera live whatever the priorities are. Dropping it ends the override, so a cutscene
/// that is skipped, or that fails, cannot leave its camera live.
#[derive(Debug)]
#[must_use = "the override ends when this is dropped"]
pub struct Override(#[expect(dead_code, reason = "the brain watches for its drop")] Arc<()>);

/// The result of selection for one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Selection {
    /// The camera that won.
    pub(super) selected: usize,
    /// The camera to show. It is `selected`, or one of its children if that is a sequence or a
    /// best-of.
    pub(super) live: usize,
    /// How far into this frame `live` took over. A sequence changes camera between frames, and
    /// starting its blend at that exact time keeps it independent of the frame rate.
    pub(super) start_delay_s: f64,
    /// An override has just ended and restored a control rotation, which a blend must not overwrite.
    pub(super) control_restored: bool,
    /// How long a sequence has run, or how long a best-of has shown `live`.
    elapsed_s: f64,
}

impl Selection {
    /// The same selection in another rig, if that has both of its cameras.
    pub(super) fn reindexed(self, new_index: &impl Fn(usize) -> Option<usize>) -> Option<Self> {
        Some(Self { selected: new_index(self.selected)?, live: new_index(self.live)?, ..self })
    }
}

/// The camera that an override replaced, and its control rotation at that time.
#[derive(Clone, Copy, Debug)]
pub(super) struct SavedControl {
    pub(super) camera: usize,
    pub(super) control: Control,
}

#[derive(Clone, Debug)]
struct OverrideEntry {
    camera: usize,
    guard: Weak<()>,
    saved: Option<SavedControl>,
}

/// One camera's selection state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) priority: i32,
    pub(super) enabled: bool,
    /// `None` for a camera with no zone.
    zone: Option<ZoneState>,
    /// For a watched camera, whether its `when` held in the last frame.
    when_held: bool,
    /// See [`Status::resigns`](crate::stages::Status::resigns).
    resigned: bool,
    /// `None` while it is not a candidate.
    activated: Option<Activation>,
}

/// When a camera became a candidate. The latest wins a tie of priorities.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
struct Activation {
    /// The number of the ranking that first found it.
    ranking: u64,
    /// Orders states that were turned on within one frame.
    state_change: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Selector {
    candidates: Vec<Candidate>,
    /// The cameras that must be tested on every frame: those with a zone, or that compare a signal.
    watched: Vec<usize>,
    /// The target that zones test when their camera has none.
    player: Name,
    /// A stack: the last one is live.
    overrides: Vec<OverrideEntry>,
    rankings: u64,
    /// The cues' count of state changes at the last ranking. `None` forces a new ranking.
    ranked_at: Option<u64>,
    winner: Option<usize>,
}

impl Selector {
    pub(super) fn new(rig: &Rig) -> Self {
        let cameras = rig.cameras();
        let candidate = |(index, camera): (usize, &Camera)| Candidate {
            priority: camera.priority,
            enabled: camera.enabled && !rig.is_child(index),
            zone: camera.zone.as_ref().map(|_| ZoneState::Outside),
            when_held: false,
            resigned: false,
            activated: None,
        };
        let is_watched = |camera: &Camera| {
            camera.zone.is_some() || camera.when.iter().any(|when| when.signals().next().is_some())
        };
        Self {
            candidates: cameras.iter().enumerate().map(candidate).collect(),
            watched: (0..cameras.len()).filter(|index| is_watched(&cameras[*index])).collect(),
            player: Camera::ZONE_TARGET.into(),
            overrides: Vec::new(),
            rankings: 0,
            ranked_at: None,
            winner: None,
        }
    }

    /// Copies the overrides, zone states and order of activation from another rig's selector.
    pub(super) fn inherit_state(
        &mut self,
        old: &Self,
        new_index: &impl Fn(usize) -> Option<usize>,
    ) {
        for (index, old) in old.candidates.iter().enumerate() {
            let Some(index) = new_index(index) else { continue };
            let candidate = &mut self.candidates[index];
            candidate.zone = candidate.zone.map(|fresh| old.zone.unwrap_or(fresh));
            candidate.resigned = old.resigned;
            candidate.activated = old.activated;
        }
        for entry in &old.overrides {
            let Some(camera) = new_index(entry.camera) else { continue };
            let saved = (entry.saved)
                .and_then(|saved| Some(SavedControl { camera: new_index(saved.camera)?, ..saved }));
            self.overrides.push(OverrideEntry { camera, guard: entry.guard.clone(), saved });
        }
        self.rankings = old.rankings;
        self.winner = old.winner.and_then(new_index);
    }

    pub(super) fn candidate(&self, camera: usize) -> &Candidate {
        &self.candidates[camera]
    }

    /// Also forces a new ranking.
    pub(super) fn candidate_mut(&mut self, camera: usize) -> &mut Candidate {
        self.ranked_at = None;
        &mut self.candidates[camera]
    }

    pub(super) fn resign(&mut self, camera: usize) {
        self.candidate_mut(camera).resigned = true;
    }

    pub(super) fn push_override(&mut self, camera: usize, saved: Option<SavedControl>) -> Override {
        let guard = Arc::new(());
        self.overrides.push(OverrideEntry { camera, guard: Arc::downgrade(&guard), saved });
        Override(guard)
    }

    /// Chooses this frame's live camera. `last` and `last_view` are from the previous frame.
    #[inline(always)]
    pub(super) fn select(
        &mut self,
        last: Option<Selection>,
        last_view: &View,
        cameras: &mut CameraSet,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) -> Selection {
        let restored = self.pop_dropped_overrides();
        if let Some(SavedControl { camera, control }) = restored {
            cameras.get_mut(camera).control = control;
        }

        if !self.watched.is_empty() {
            self.update_watched(&cameras.rig, last_view, frame, report);
        }
        let state_changes = Some(frame.cues.state_changes());
        if self.ranked_at != state_changes {
            self.ranked_at = state_changes;
            self.rank(&cameras.rig, frame);
        }

        let selected = self.overrides.last().map(|entry| entry.camera).or(self.winner);
        let selected = selected.unwrap_or_else(|| {
            let kept = last.map_or(0, |last| last.selected);
            report.add_fault(&cameras.rig.cameras()[kept].name, Fault::NoCandidate);
            kept
        });
        // A closure lets each return build it in place, which is faster than a copy.
        let selection = || Selection {
            selected,
            live: selected,
            start_delay_s: 0.0,
            control_restored: restored.is_some(),
            elapsed_s: 0.0,
        };
        match cameras.rig.role(selected) {
            Role::Stages | Role::Mix(_) => selection(),
            Role::Sequence(_) | Role::BestOf(_) => {
                composite::choose_child(selection(), last, cameras, frame, report)
            }
        }
    }

    /// Pops the overrides at the top whose guards were dropped. Returns what the oldest of them saved.
    fn pop_dropped_overrides(&mut self) -> Option<SavedControl> {
        let mut saved = None;
        while let Some(entry) = self.overrides.pop_if(|entry| entry.guard.strong_count() == 0) {
            saved = entry.saved;
        }
        saved
    }

    fn update_watched(
        &mut self,
        rig: &Rig,
        last_view: &View,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) {
        let on_screen = self.winner.filter(|_| self.overrides.is_empty() && !last_view.blending);
        for &index in &self.watched {
            let camera = &rig.cameras()[index];
            let holds = camera.when.as_ref().is_none_or(|when| when.is_true(frame.cues));
            if std::mem::replace(&mut self.candidates[index].when_held, holds) != holds {
                self.ranked_at = None;
            }
            let boxes = camera.zone.as_ref().map_or(&[][..], |zone| frame.cues.zone(zone));
            for cuboid in boxes {
                report.draw(Shape::Cuboid(*cuboid), Meaning::Guide);
            }
            let name = camera.main_target().unwrap_or(&self.player);
            let target = frame.cues.target(name).filter(|target| target.is_valid());
            let (Some(target), Some(state)) = (target, &mut self.candidates[index].zone) else {
                continue;
            };
            let own_view = (on_screen == Some(index)).then_some(last_view);
            if state.update(camera, boxes, target, own_view, frame) {
                self.ranked_at = None;
            }
        }
    }

    /// Finds the candidates, and the winner among them.
    #[cold]
    fn rank(&mut self, rig: &Rig, frame: &FrameContext<'_>) {
        self.rankings += 1;
        for (candidate, camera) in self.candidates.iter_mut().zip(rig.cameras()) {
            let is_eligible = candidate.enabled && candidate.zone.is_none_or(ZoneState::is_inside);
            let state_change = match &camera.when {
                _ if !is_eligible => None,
                Some(when) => when.true_since(frame.cues),
                None => Some(0),
            };
            // A state that went off and on again since the last ranking is a new activation. An
            // expression continues for as long as it holds, whichever of its states make it so.
            let is_expression = camera.when.as_ref().is_some_and(|when| !when.is_one_state());
            let continued = (candidate.activated).filter(|old| {
                state_change.is_some_and(|change| is_expression || change == old.state_change)
            });
            let fresh = |state_change| Activation { ranking: self.rankings, state_change };
            candidate.resigned &= continued.is_some();
            candidate.activated = continued.or(state_change.map(fresh));
        }
        let ranked = (self.candidates.iter().enumerate())
            .filter(|(_, candidate)| !candidate.resigned)
            .filter_map(|(index, candidate)| {
                Some((candidate.priority, candidate.activated?, index))
            });
        self.winner = ranked.max().map(|(_, _, index)| index);
    }
}
