//! Finds what a scenario publishes in vain, and what its rig says in vain.

use std::collections::{BTreeSet, HashSet};

use sightline_camera::Name;
use sightline_camera::cues::CueKind;

use super::Scenario;
use super::file::File;

/// A list of warnings is cut off after this many.
const MAX_WARNINGS: usize = 100;
/// The cues of a `shared_view` that the co-op director reads.
const SPLIT_CUES: [&str; 3] = ["split_left", "split_right", "hold_split"];

impl Scenario {
    /// Its rig's [warnings](sightline_camera::Rig::warnings), and then each name that it and its
    /// rig [do not agree on](sightline_camera::rig::Contract::mismatches).
    pub fn warnings(&self) -> Vec<String> {
        let shared = self.shared_view.iter().flat_map(|shared| shared.own_warnings(&SPLIT_CUES));
        let mut seen = HashSet::new();
        let all = self.own_warnings(&[]).into_iter().chain(shared);
        first_warnings(all.filter(|warning| seen.insert(warning.clone())).collect(), Clone::clone)
    }

    fn own_warnings(&self, director_cues: &[&str]) -> Vec<String> {
        // A level's volumes serve gameplay too.
        let volumes = self.level().geometry().zones.iter().map(|zone| zone.name.as_str());
        let volumes: HashSet<_> = volumes.collect();
        let has_other_use = |kind, name: &Name| match kind {
            _ if director_cues.contains(&name.as_str()) => true,
            CueKind::Target => self.helper_targets.contains(name.as_str()),
            CueKind::Zone => volumes.contains(name.as_str()),
            _ => false,
        };
        let published: Vec<_> =
            self.published().into_iter().map(|(kind, name)| (kind, Name::from(name))).collect();
        let published = published.iter().map(|(kind, name)| (*kind, name));
        let mismatches = self.rig.contract().mismatches_among(published, has_other_use);
        let of_rig = self.rig.warnings().into_iter().map(|it| format!("in the rig, {it}"));
        of_rig.chain(mismatches.iter().map(ToString::to_string)).collect()
    }

    /// Every name that it publishes at any time.
    fn published(&self) -> BTreeSet<(CueKind, &str)> {
        let mut names = BTreeSet::new();
        names.extend(self.targets.iter().map(|(name, _)| (CueKind::Target, name.as_str())));
        names.extend(self.signals.iter().map(|(name, _)| (CueKind::Signal, name.as_str())));
        for event in &self.file.events {
            names.extend(event.state.as_deref().map(|name| (CueKind::State, name)));
            names.extend(event.signal.as_deref().map(|name| (CueKind::Signal, name)));
            names.extend(event.groups.keys().map(|name| (CueKind::Group, name.as_str())));
            names.extend(event.zones.keys().map(|name| (CueKind::Zone, name.as_str())));
            names.extend(event.bounds.keys().map(|name| (CueKind::Bounds, name.as_str())));
            names.extend(event.paths.keys().map(|name| (CueKind::Path, name.as_str())));
        }
        names
    }
}

/// The members of groups, the carriers, `up_of`, and the targets that expectations measure.
pub(super) fn helper_targets(file: &File) -> HashSet<String> {
    let groups = file.events.iter().flat_map(|event| event.groups.values());
    let members = groups.chain(file.groups.values()).flatten();
    let carriers = file.targets.values().flatten().filter_map(|key| key.carrier.as_ref());
    let measured = file.expect.frames.iter().filter_map(|check| check.target.as_ref());
    members.chain(carriers).chain(measured).chain(&file.up_of).cloned().collect()
}

/// Describes the first warnings, and counts the rest.
pub(crate) fn first_warnings<T>(all: Vec<T>, describe: impl Fn(&T) -> String) -> Vec<String> {
    let more = all.len().checked_sub(MAX_WARNINGS).filter(|more| *more > 0);
    let first = all.iter().take(MAX_WARNINGS).map(describe);
    first.chain(more.map(|more| format!("and {more} more"))).collect()
}
