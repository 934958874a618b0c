//! The syntax tree of a condition.

use crate::cues::Name;

#[derive(Debug, PartialEq)]
pub(super) enum Term {
    State(Name),
    Compare([Operand; 2], Comparison),
    Not(Box<Term>),
    All(Vec<Term>),
    Any(Vec<Term>),
}

#[derive(Debug, PartialEq)]
pub(super) enum Operand {
    Number(f64),
    Signal(Name),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Comparison {
    /// Each with its symbol. A symbol comes before any other that it starts with.
    pub(super) const ALL: [(&str, Self); 6] = [
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("==", Self::Equal),
        ("!=", Self::Unequal),
        ("<", Self::Less),
        (">", Self::Greater),
    ];

    pub(super) fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
        }
    }
}

impl Term {
    pub(super) fn children(&self) -> &[Self] {
        match self {
            Self::State(_) | Self::Compare(..) => &[],
            Self::Not(term) => std::slice::from_ref(term),
            Self::All(terms) | Self::Any(terms) => terms,
        }
    }

    /// The states and comparisons in it, from left to right.
    pub(super) fn leaves(&self) -> std::vec::IntoIter<&Self> {
        match self.children() {
            [] => vec![self],
            children => children.iter().flat_map(Self::leaves).collect(),
        }
        .into_iter()
    }

    pub(super) fn state(&self) -> Option<&Name> {
        if let Self::State(name) = self { Some(name) } else { None }
    }

    pub(super) fn reads_state(&self, name: &str) -> bool {
        self.state().is_some_and(|own| own == name)
            || self.children().iter().any(|child| child.reads_state(name))
    }

    /// For a comparison, the signals on its two sides.
    pub(super) fn signals(&self) -> impl Iterator<Item = &Name> {
        let operands = if let Self::Compare(operands, _) = self { &operands[..] } else { &[] };
        operands.iter().filter_map(|operand| match operand {
            Operand::Signal(name) => Some(name),
            Operand::Number(_) => None,
        })
    }
}
