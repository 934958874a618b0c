//! A player's rebound controls.

use serde::{Deserialize, Serialize};

use super::control::{Control, StickAxis};

/// Far more than any game has controls.
const MAX_REBINDINGS: usize = 48;

/// Maps a game's default controls to those that a player chose. The game still queries its
/// defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Rebinding>", into = "Vec<Rebinding>")]
pub struct Bindings([Option<Rebinding>; MAX_REBINDINGS]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rebinding {
    from: Control,
    to: Control,
}

impl Bindings {
    /// No control is rebound.
    pub const NONE: Self = Self([None; MAX_REBINDINGS]);

    /// The control that the player uses in place of the game's `default`.
    pub fn control_for(&self, default: Control) -> Control {
        self.rebindings()
            .find(|rebinding| rebinding.from == default)
            .map_or(default, |rebinding| rebinding.to)
    }

    /// Rebinds `default` to `to`. If `to` belongs to a control for which `is_used` is true, the two
    /// are swapped, so that every action keeps a control.
    pub fn rebind(&mut self, default: Control, to: Control, is_used: impl Fn(Control) -> bool) {
        let (freed, displaced) = (self.control_for(default), self.default_for(to));
        if let Some(displaced) = displaced.filter(|displaced| is_used(*displaced)) {
            self.set(displaced, freed);
        }
        self.set(default, to);
    }

    /// The axis that the player uses in place of each of [`StickAxis::ALL`].
    pub fn sticks(&self) -> [StickAxis; 4] {
        StickAxis::ALL.map(|default| match self.control_for(Control::Axis(default)) {
            Control::Axis(axis) => axis,
            _ => default,
        })
    }

    /// Rebinds each of [`StickAxis::ALL`] to the axis at its place in `axes`.
    pub fn set_sticks(&mut self, axes: [StickAxis; 4]) {
        for (default, axis) in StickAxis::ALL.into_iter().zip(axes) {
            self.rebind(Control::Axis(default), Control::Axis(axis), |_| true);
        }
    }

    /// A copy in which every control rebound to one that `is_taken` is reset to its default.
    pub(super) fn without_conflicts(mut self, is_taken: impl Fn(Control) -> bool) -> Self {
        for _ in 0..MAX_REBINDINGS {
            let Some(Rebinding { from, .. }) =
                self.rebindings().find(|rebinding| is_taken(rebinding.to))
            else {
                break;
            };
            self.rebind(from, from, |displaced| displaced != from);
        }
        self
    }

    /// The inverse of `control_for`: the default control that `pressed` triggers. `None` if
    /// `pressed` is a default that has been rebound to something else.
    pub(super) fn default_for(&self, pressed: Control) -> Option<Control> {
        let rebound = self
            .rebindings()
            .find(|rebinding| rebinding.to == pressed)
            .map(|rebinding| rebinding.from);
        rebound.or((self.control_for(pressed) == pressed).then_some(pressed))
    }

    fn set(&mut self, from: Control, to: Control) {
        let others = self.rebindings().filter(|rebinding| rebinding.from != from);
        *self = Self::from_rebindings(others.chain((from != to).then_some(Rebinding { from, to })));
    }

    fn from_rebindings(mut rebindings: impl Iterator<Item = Rebinding>) -> Self {
        Self(std::array::from_fn(|_| rebindings.next()))
    }

    fn rebindings(&self) -> impl Iterator<Item = Rebinding> {
        self.0.iter().map_while(|rebinding| *rebinding)
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<Bindings> for Vec<Rebinding> {
    fn from(bindings: Bindings) -> Self {
        bindings.rebindings().collect()
    }
}

impl TryFrom<Vec<Rebinding>> for Bindings {
    type Error = String;

    fn try_from(rebindings: Vec<Rebinding>) -> Result<Self, String> {
        if rebindings.len() > MAX_REBINDINGS {
            return Err(format!(
                "a game may have {MAX_REBINDINGS} bindings, not {}",
                rebindings.len()
            ));
        }
        for (index, Rebinding { from, to }) in rebindings.iter().enumerate() {
            if from.is_on_pad() != to.is_on_pad() {
                return Err(format!("{from} cannot be rebound to {to}: only one is on a pad"));
            }
            if matches!(from, Control::Axis(_)) != matches!(to, Control::Axis(_)) {
                return Err(format!("{from} cannot be rebound to {to}: only one is an axis"));
            }
            if rebindings[..index].iter().any(|other| other.from == *from || other.to == *to) {
                return Err(format!("{from} or {to} is bound twice"));
            }
        }
        Ok(Self::from_rebindings(rebindings.into_iter()))
    }
}
