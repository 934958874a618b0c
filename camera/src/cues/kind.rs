//! The kinds of cue that have names.

use std::fmt;

use super::{Cues, Name};

/// A kind of named cue. Each kind has its own names, so a state and a signal may share one.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[non_exhaustive]
pub enum CueKind {
    /// See [`Cues::set_target`].
    Target,
    /// See [`Cues::set_state`].
    State,
    /// See [`Cues::set_signal`].
    Signal,
    /// See [`Cues::set_group`].
    Group,
    /// See [`Cues::set_zone`].
    Zone,
    /// See [`Cues::set_bounds`].
    Bounds,
    /// See [`Cues::set_path`].
    Path,
}

impl CueKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Target,
        Self::State,
        Self::Signal,
        Self::Group,
        Self::Zone,
        Self::Bounds,
        Self::Path,
    ];

    /// Its name in lower case, as in `target`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Target => "target",
            Self::State => "state",
            Self::Signal => "signal",
            Self::Group => "group",
            Self::Zone => "zone",
            Self::Bounds => "bounds",
            Self::Path => "path",
        }
    }
}

impl fmt::Display for CueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Cues {
    /// Every name that has been published, by kind.
    pub fn names(&self) -> impl Iterator<Item = (CueKind, &Name)> {
        (self.targets.iter().map(|(name, _)| (CueKind::Target, name)))
            .chain(self.states.iter().map(|(name, _)| (CueKind::State, name)))
            .chain(self.signals.iter().map(|(name, _)| (CueKind::Signal, name)))
            .chain(self.groups.iter().map(|(name, _)| (CueKind::Group, name)))
            .chain(self.zones.iter().map(|(name, _)| (CueKind::Zone, name)))
            .chain(self.bounds.iter().map(|(name, _)| (CueKind::Bounds, name)))
            .chain(self.paths.iter().map(|(name, _)| (CueKind::Path, name)))
    }
}
