//! Limits on how many things a scenario may hold.

use std::collections::{BTreeMap, HashSet};

use super::event::Event;
use super::file::File;
use crate::error::ValueError;

/// The limit on each count. Time and memory grow in proportion up to here.
const MAX_COUNT: usize = 100_000;

/// Refuses a scenario with too many of anything.
pub(super) fn check_counts(file: &File) -> Result<(), ValueError> {
    let events = || file.events.iter().map(|event| &event.0);
    let states = events().filter_map(|event| event.state.as_ref());
    let signals = file.signals.keys().chain(events().filter_map(|event| event.signal.as_ref()));
    let groups = || file.groups.iter().chain(events().flat_map(|event| &event.groups));
    let zones = || file.zones.iter().chain(events().flat_map(|event| &event.zones));

    for (key, what, count) in [
        ("targets", "targets", file.targets.len()),
        ("signals", "signals", count_distinct(signals)),
        ("events", "state names", count_distinct(states)),
        ("groups", "groups", count_distinct(groups().map(|(name, _)| name))),
        ("groups", "members in one group", longest(file, &file.groups, |event| &event.groups)),
        ("zones", "zones", count_distinct(zones().map(|(name, _)| name))),
        ("zones", "boxes in one zone", longest(file, &file.zones, |event| &event.zones)),
        ("bounds", "points in one outline", longest(file, &file.bounds, |event| &event.bounds)),
        ("paths", "points in one path", longest(file, &file.paths, |event| &event.paths)),
        ("expect", "frame checks", file.expect.frames.len()),
    ] {
        if count > MAX_COUNT {
            let message = format!("there are {count} {what}, over the limit of {MAX_COUNT}");
            return Err(ValueError::at(&[&key], message));
        }
    }
    Ok(())
}

fn count_distinct<'a>(names: impl Iterator<Item = &'a String>) -> usize {
    names.collect::<HashSet<_>>().len()
}

/// The length of the longest list in a top-level table, or in the same table of any event.
fn longest<T>(
    file: &File,
    top_level: &BTreeMap<String, Vec<T>>,
    of_event: fn(&Event) -> &BTreeMap<String, Vec<T>>,
) -> usize {
    let in_events = file.events.iter().flat_map(|event| of_event(event).values());
    top_level.values().chain(in_events).map(Vec::len).max().unwrap_or(0)
}
