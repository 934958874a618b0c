//! The views that a player can choose. Each is published as a state, which selects a camera in the
//! rig.

use std::str::FromStr;

/// The option that picks the first view.
pub(super) const VIEW_OPTION: &str = "view";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ViewMode {
    #[default]
    Chase,
    Hood,
    Bumper,
    Cockpit,
    Simulation,
    Trackside,
}

impl ViewMode {
    pub(super) const ALL: [Self; 6] =
        [Self::Chase, Self::Hood, Self::Bumper, Self::Cockpit, Self::Simulation, Self::Trackside];

    pub(super) fn name(self) -> &'static str {
        ["chase", "hood", "bumper", "cockpit", "simulation", "trackside"][self as usize]
    }

    /// The next view in the cycle. Nobody can drive from the trackside view, so only spectators get
    /// it.
    pub(super) fn next(self, is_watching: bool) -> Self {
        let next = Self::ALL.get(self as usize + 1).copied();
        next.filter(|next| is_watching || *next != Self::Trackside).unwrap_or_default()
    }
}

impl FromStr for ViewMode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|view_mode| view_mode.name() == name);
        found.ok_or_else(|| format!("the views are {}", Self::ALL.map(Self::name).join(", ")))
    }
}
