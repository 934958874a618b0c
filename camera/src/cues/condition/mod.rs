//! Conditions on states and signals, for every `when` of a rig.

mod parse;
mod term;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use parse::ConditionError;
use term::{Operand, Term};

use super::{Cues, Name};

/// A state's name, or an expression such as `aim && !crouch` or `(boost || speed > 30) && grounded`.
///
/// `!` binds tightest, then `&&`, then `||`. A comparison (`<`, `<=`, `>`, `>=`, `==` or `!=`) has a
/// signal or a number on each side. A name may hold spaces and hyphens; one that holds an operator
/// goes in single quotes. Cloning a condition allocates nothing.
///
/// ```
/// use sightline_camera::cues::{Condition, Cues};
///
/// let sprinting: Condition = "!aim down sights && speed >= 6".parse()?;
/// let mut cues = Cues::default();
/// cues.set_signal("speed", 7.0);
/// assert!(sprinting.is_true(&cues));
/// # Ok::<(), sightline_camera::cues::ConditionError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String", inline))]
pub struct Condition {
    text: Name,
    term: Arc<Term>,
}

impl Condition {
    /// Whether it holds now. A state that was never set is off, and such a signal is 0.
    pub fn is_true(&self, cues: &Cues) -> bool {
        is_true(&self.term, cues)
    }

    /// The text that it was read from.
    pub fn as_str(&self) -> &str {
        self.text.as_str()
    }

    /// The states that it reads. This allocates.
    pub fn states(&self) -> impl Iterator<Item = &Name> {
        self.term.leaves().filter_map(Term::state)
    }

    /// Whether `name` is one of those states. This allocates nothing.
    pub fn reads_state(&self, name: &str) -> bool {
        self.term.reads_state(name)
    }

    /// The signals that it reads. This allocates.
    pub fn signals(&self) -> impl Iterator<Item = &Name> {
        self.term.leaves().flat_map(Term::signals)
    }

    /// Whether it is only the name of a state.
    pub(crate) fn is_one_state(&self) -> bool {
        self.term.state().is_some()
    }

    /// While it holds, [`Cues::on_since`] for the last of its states to turn on, or else 0.
    pub(crate) fn true_since(&self, cues: &Cues) -> Option<u64> {
        self.is_true(cues).then(|| last_turned_on(&self.term, cues))
    }
}

/// It does not short-circuit, so a tool that watches the cues sees every name being read.
fn is_true(term: &Term, cues: &Cues) -> bool {
    let value = |operand: &Operand| match operand {
        Operand::Number(number) => *number,
        Operand::Signal(name) => cues.signal(name),
    };
    match term {
        Term::State(name) => cues.state(name),
        Term::Compare([left, right], comparison) => comparison.holds(value(left), value(right)),
        Term::Not(term) => !is_true(term, cues),
        Term::All(terms) => terms.iter().filter(|term| is_true(term, cues)).count() == terms.len(),
        Term::Any(terms) => terms.iter().filter(|term| is_true(term, cues)).count() > 0,
    }
}

fn last_turned_on(term: &Term, cues: &Cues) -> u64 {
    let own = term.state().and_then(|name| cues.on_since(name)).unwrap_or(0);
    term.children().iter().map(|child| last_turned_on(child, cues)).fold(own, u64::max)
}

impl FromStr for Condition {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        Ok(Self { text: text.into(), term: parse::parse(text)?.into() })
    }
}

/// For text written in code. Text that does not parse is taken as the name of one state; use
/// [`str::parse`] to get the error instead.
impl From<&str> for Condition {
    fn from(text: &str) -> Self {
        let one_state = |_| Self { text: text.into(), term: Term::State(text.into()).into() };
        text.parse().unwrap_or_else(one_state)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Condition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
