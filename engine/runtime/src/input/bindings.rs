//! Controls that a player has moved.

use serde::{Deserialize, Serialize};

use super::control::Control;

/// Far more than any game has controls.
const MOST_MOVES: usize = 48;

/// Which controls a player uses in place of a game's own. A game goes on asking for its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Move>", into = "Vec<Move>")]
pub struct Bindings([Option<Move>; MOST_MOVES]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Move {
    from: Control,
    to: Control,
}

impl Bindings {
    /// The game's own.
    pub const NONE: Self = Self([None; MOST_MOVES]);

    /// The control that the player uses for the game's `own`.
    pub fn control_for(&self, own: Control) -> Control {
        self.moves().find(|moved| moved.from == own).map_or(own, |moved| moved.to)
    }

    /// Moves the game's `own` control to `to`. If that was doing something that `is_used`, the two
    /// change places, so that nothing is ever left with no control.
    pub fn rebind(&mut self, own: Control, to: Control, is_used: impl Fn(Control) -> bool) {
        let (freed, displaced) = (self.control_for(own), self.meaning(to));
        if let Some(displaced) = displaced.filter(|displaced| is_used(*displaced)) {
            self.set(displaced, freed);
        }
        self.set(own, to);
    }

    /// The same, but with every control that was moved to one that `is_taken` back in its place.
    pub(super) fn avoiding(mut self, is_taken: impl Fn(Control) -> bool) -> Self {
        for _ in 0..MOST_MOVES {
            let Some(Move { from, .. }) = self.moves().find(|moved| is_taken(moved.to)) else {
                break;
            };
            self.rebind(from, from, |displaced| displaced != from);
        }
        self
    }

    /// The game's own control that `pressed` stands for. One that has been moved away does nothing.
    pub(super) fn meaning(&self, pressed: Control) -> Option<Control> {
        let moved_here = self.moves().find(|moved| moved.to == pressed).map(|moved| moved.from);
        moved_here.or((self.control_for(pressed) == pressed).then_some(pressed))
    }

    fn set(&mut self, from: Control, to: Control) {
        let others = self.moves().filter(|moved| moved.from != from);
        *self = Self::of(others.chain((from != to).then_some(Move { from, to })));
    }

    fn of(mut moves: impl Iterator<Item = Move>) -> Self {
        Self(std::array::from_fn(|_| moves.next()))
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.iter().map_while(|moved| *moved)
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<Bindings> for Vec<Move> {
    fn from(bindings: Bindings) -> Self {
        bindings.moves().collect()
    }
}

impl TryFrom<Vec<Move>> for Bindings {
    type Error = String;

    fn try_from(moves: Vec<Move>) -> Result<Self, String> {
        if moves.len() > MOST_MOVES {
            return Err(format!("a game may have {MOST_MOVES} bindings, not {}", moves.len()));
        }
        for (index, Move { from, to }) in moves.iter().enumerate() {
            if from.is_on_pad() != to.is_on_pad() {
                return Err(format!("{from} cannot move to {to}: only one of them is on a pad"));
            }
            if moves[..index].iter().any(|other| other.from == *from || other.to == *to) {
                return Err(format!("{from} or {to} is bound twice"));
            }
        }
        Ok(Self::of(moves.into_iter()))
    }
}
