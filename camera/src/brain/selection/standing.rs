//! Explains selection to a person: why the live camera won, and why each other camera did not.

use super::{Selection, Selector};
use crate::cues::{Condition, Cues, Name};
use crate::rig::{Rig, Role};

/// Why one camera is live or not, as of the last update.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The camera's name.
    pub camera: Name,
    /// Its priority in this brain.
    pub priority: i32,
    /// Whether it is live, or is the parent or a part of the camera that is.
    pub is_live: bool,
    /// The reason, as a sentence.
    pub reason: String,
}

/// The result of one frame's selection, and what it was made from.
pub(in crate::brain) struct Ranking<'a> {
    pub(in crate::brain) selector: &'a Selector,
    pub(in crate::brain) selection: Selection,
    pub(in crate::brain) rig: &'a Rig,
    pub(in crate::brain) cues: &'a Cues,
}

impl Ranking<'_> {
    /// Every camera, from the highest priority down.
    pub(in crate::brain) fn standings(&self) -> Vec<Standing> {
        let parents = self.parents();
        let Selection { selected, live, .. } = self.selection;
        let standing = |index: usize| {
            let is_mixed_in = matches!(self.rig.role(live), Role::Mix(all) if all.contains(&index));
            let is_live = index == selected || index == live || is_mixed_in;
            let reason = match parents[index] {
                _ if index == selected => self.why_selected(),
                _ if is_mixed_in => format!("It is part of the mix `{}`.", self.name(live)),
                _ if index == live => self.why_shown(selected),
                Some(parent) => self.why_not_shown(parent),
                None => self.why_not_selected(index),
            };
            let priority = self.selector.candidates[index].priority;
            Standing { camera: self.name(index).clone(), priority, is_live, reason }
        };
        let mut standings: Vec<_> = (0..parents.len()).map(standing).collect();
        standings.sort_by_key(|standing| std::cmp::Reverse(standing.priority));
        standings
    }

    fn name(&self, camera: usize) -> &Name {
        &self.rig.cameras()[camera].name
    }

    /// A parent of each camera that has any. The selected camera is preferred.
    fn parents(&self) -> Vec<Option<usize>> {
        let mut parents = vec![None; self.rig.cameras().len()];
        for parent in (0..parents.len()).chain([self.selection.selected]) {
            if let Role::Sequence(children) | Role::BestOf(children) | Role::Mix(children) =
                self.rig.role(parent)
            {
                for child in children {
                    parents[*child] = Some(parent);
                }
            }
        }
        parents
    }

    fn why_selected(&self) -> String {
        let Selector { overrides, winner, candidates, .. } = self.selector;
        let selected = self.selection.selected;
        if overrides.iter().any(|entry| entry.camera == selected) {
            return "The game pushed it as an override, which beats any priority.".into();
        }
        if winner.is_none() {
            return "No camera is a candidate, so it stays live.".into();
        }
        let camera = &self.rig.cameras()[selected];
        let when = camera.when.as_ref().map(|when| format!("`{when}` holds"));
        let zone = camera.zone.as_ref().map(|zone| format!("its target is in the zone `{zone}`"));
        let conditions: Vec<_> = when.into_iter().chain(zone).collect();
        let because = if conditions.is_empty() { "" } else { ": " };

        let rivals = candidates.iter().enumerate();
        let rivals = rivals.filter(|(index, it)| *index != selected && it.activated.is_some());
        let best_rival = rivals.filter(|(_, it)| !it.resigned).map(|(_, it)| it.priority).max();
        let rank = match best_rival {
            None => "It is the only candidate",
            Some(priority) if priority == candidates[selected].priority => {
                "It is the latest of the candidates with the highest priority"
            }
            Some(_) => "It is the candidate with the highest priority",
        };
        format!("{rank}{because}{}.", conditions.join(", and "))
    }

    fn why_shown(&self, parent: usize) -> String {
        let name = self.name(parent);
        match self.rig.role(parent) {
            Role::Sequence(_) => format!("It is its turn in the sequence `{name}`."),
            _ => format!("`{name}` chose it as its best shot."),
        }
    }

    fn why_not_shown(&self, parent: usize) -> String {
        let name = self.name(parent);
        if parent == self.selection.selected {
            format!("`{name}` is showing `{}`.", self.name(self.selection.live))
        } else {
            format!("It is live only through `{name}`, which is not live.")
        }
    }

    fn why_not_selected(&self, index: usize) -> String {
        let camera = &self.rig.cameras()[index];
        let candidate = &self.selector.candidates[index];
        let selected = self.selection.selected;
        let winner = self.name(selected);
        let winning_priority = self.selector.candidates[selected].priority;
        let is_outside = candidate.zone.is_some_and(|zone| !zone.is_inside());
        if self.selector.overrides.iter().any(|entry| entry.camera == index) {
            format!("It was pushed as an override, but `{winner}` was pushed later.")
        } else if !candidate.enabled {
            "It is not enabled.".into()
        } else if let Some(when) = camera.when.as_ref().filter(|when| !when.is_true(self.cues)) {
            self.why_false(when)
        } else if let Some(zone) = camera.zone.as_ref().filter(|_| is_outside) {
            self.why_outside(zone, camera.main_target().unwrap_or(&self.selector.player))
        } else if candidate.resigned {
            "It has nothing left to show, and waits for its state or its zone to start again."
                .into()
        } else if !self.selector.overrides.is_empty() {
            format!("It is a candidate, but the game pushed `{winner}` as an override.")
        } else if candidate.priority < winning_priority {
            format!("It is a candidate, but `{winner}` has a higher priority.")
        } else {
            format!("It is a candidate, but `{winner}` has the same priority and came later.")
        }
    }

    fn why_false(&self, when: &Condition) -> String {
        let cues = self.cues;
        let states = when.states().map(|state| {
            let is_published = cues.all_states().any(|(name, _)| name == state);
            let off = if is_published { "is off" } else { "has never been set" };
            format!("`{state}` {}", if cues.state(state) { "is on" } else { off })
        });
        let signals = when.signals().map(|signal| match cues.try_signal(signal) {
            Some(value) => format!("`{signal}` is {}", (value * 1e3).round() / 1e3),
            None => format!("`{signal}` has never been set"),
        });
        let values = states.chain(signals).collect::<Vec<_>>().join(", ");
        if when.is_one_state() {
            format!("The state {values}.")
        } else {
            format!("`{when}` is false: {values}.")
        }
    }

    fn why_outside(&self, zone: &Name, name: &Name) -> String {
        let boxes = self.cues.zone(zone);
        let Some(target) = self.cues.target(name).filter(|target| target.is_valid()) else {
            return format!("The target `{name}` is missing, so it is not in the zone `{zone}`.");
        };
        match boxes.iter().map(|cuboid| cuboid.distance(target.point(0.5))).reduce(f64::min) {
            None => format!("The zone `{zone}` is not published."),
            Some(distance) if distance > 0.0 => {
                format!("`{name}` is {distance:.1} m outside the zone `{zone}`.")
            }
            Some(_) => {
                format!("`{name}` has not been in the zone `{zone}` for `zone_delay_s` yet.")
            }
        }
    }
}
