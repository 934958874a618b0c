//! Compares the names that a game publishes with those that its rig reads.
//!
//! A published name that nothing reads is always reported. A name that is read and not published is
//! normal, such as a state that has not been on yet, so it is reported only if a published name is
//! one slip away. Those are found by symmetric deletion: two words are near if removing at most one
//! letter from each makes them equal. That takes linear time.

use std::collections::{HashMap, HashSet};
use std::fmt;

use super::Contract;
use crate::cues::{Carrier, CueKind, Cues, Name};
use crate::file::nearest;

/// Each suggestion compares a name with the whole contract, so only this many are made.
const MAX_SUGGESTIONS: usize = 100;
/// A shorter name is one slip from too many others, and a longer one costs too much to index.
const NEAR_MISS_LETTERS: std::ops::RangeInclusive<usize> = 3..=64;

/// A name that the game and its rig do not agree on. It prints as a warning.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The kind of cue.
    pub kind: CueKind,
    /// Its name.
    pub name: Name,
    /// If true, it is published and the rig never reads it. If false, the rig reads it and it has
    /// not been published.
    pub is_published: bool,
    /// What was probably meant: a similar name on the other side, or the same one of another kind.
    pub nearest: Option<(CueKind, Name)>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, name, is_published, nearest } = self;
        if *is_published {
            write!(f, "the {kind} `{name}` is published, but the rig never reads it")?;
        } else {
            write!(f, "the rig reads the {kind} `{name}`, which is not published")?;
        }
        match nearest {
            Some((other, near)) if other == kind => write!(f, "; did you mean `{near}`?"),
            Some((other, near)) => write!(f, "; did you mean the {other} `{near}`?"),
            None => Ok(()),
        }
    }
}

type Cue<'a> = (CueKind, &'a Name);

impl Contract {
    /// Compares this with what a game has published so far. A target that is carrying another is
    /// in use, though the rig does not name it.
    ///
    /// ```
    /// use sightline_camera::{Brain, Rig};
    ///
    /// let mut brain = Brain::new(&Rig::builtin("adventure").unwrap());
    /// brain.cues_mut().set_state("aimm", true);
    /// assert_eq!(
    ///     brain.rig().contract().mismatches(brain.cues())[0].to_string(),
    ///     "the state `aimm` is published, but the rig never reads it; did you mean `aim`?"
    /// );
    /// ```
    pub fn mismatches(&self, cues: &Cues) -> Vec<Mismatch> {
        let targets = cues.all_targets().filter_map(|(_, target)| target);
        let riders = targets.chain(cues.all_groups().flat_map(|(_, members)| members));
        let carriers: HashSet<_> = riders.filter_map(|rider| rider.carrier).collect();
        self.mismatches_among(cues.names(), |kind, name| {
            kind == CueKind::Target && carriers.contains(&Carrier::named(name.as_str()))
        })
    }

    /// Compares this with a list of published names. One for which `has_other_use` is true need not
    /// be read.
    ///
    /// If the rig has [unlisted stages](Self::unlisted_stages), any name may be read, so only near
    /// misses are reported.
    pub fn mismatches_among<'a>(
        &self,
        published: impl IntoIterator<Item = (CueKind, &'a Name)>,
        has_other_use: impl Fn(CueKind, &Name) -> bool,
    ) -> Vec<Mismatch> {
        let mut is_published = HashSet::new();
        let published: Vec<Cue<'_>> =
            published.into_iter().filter(|cue| is_published.insert(*cue)).collect();
        let read: Vec<Cue<'_>> = self.cues.iter().map(|cue| (cue.kind, &cue.name)).collect();
        let is_read: HashSet<_> = read.iter().copied().collect();
        let missing: Vec<_> =
            read.iter().copied().filter(|it| !is_published.contains(it)).collect();

        let unread = published.iter().copied().filter(|cue @ &(kind, name)| {
            self.unlisted_stages.is_empty() && !is_read.contains(cue) && !has_other_use(kind, name)
        });
        let mut mismatches = Vec::new();
        let mut suggested = HashSet::new();
        for cue in unread {
            let nearest =
                (mismatches.len() < MAX_SUGGESTIONS).then(|| suggest(cue, &missing, &read));
            suggested.extend(nearest.flatten());
            mismatches.push(Mismatch::new(cue, true, nearest.flatten()));
        }

        let index = NearMisses::among(&published);
        for cue in missing.into_iter().filter(|cue| !suggested.contains(cue)) {
            let as_other_kind = CueKind::ALL.iter().map(|kind| (*kind, cue.1)).find(|other| {
                is_published.contains(other)
                    && !is_read.contains(other)
                    && !has_other_use(other.0, other.1)
            });
            if let Some(near) = index.find(cue).or(as_other_kind) {
                mismatches.push(Mismatch::new(cue, false, Some(near)));
            }
        }
        mismatches
    }
}

impl Mismatch {
    fn new((kind, name): Cue<'_>, is_published: bool, nearest: Option<Cue<'_>>) -> Self {
        let nearest = nearest.map(|(kind, name)| (kind, name.clone()));
        Self { kind, name: name.clone(), is_published, nearest }
    }
}

/// What an unread cue should probably have been. A name that the rig lacks is the likelier.
fn suggest<'a>((kind, name): Cue<'_>, missing: &[Cue<'a>], read: &[Cue<'a>]) -> Option<Cue<'a>> {
    let most_similar = |cues: &[Cue<'a>]| {
        let mut same_kind = cues.iter().copied().filter(|cue| cue.0 == kind);
        let near = nearest(name.as_str(), same_kind.clone().map(|cue| cue.1.as_str()))?;
        same_kind.find(|cue| cue.1 == near)
    };
    let other_kind = missing.iter().copied().find(|cue| cue.1 == name);
    other_kind.or_else(|| most_similar(missing)).or_else(|| most_similar(read))
}

/// Names by each of their spellings that has at most one letter removed.
struct NearMisses<'a>(HashMap<(CueKind, String), Cue<'a>>);

impl<'a> NearMisses<'a> {
    fn among(cues: &[Cue<'a>]) -> Self {
        let mut index = HashMap::new();
        for &(kind, name) in cues {
            for spelling in spellings(name) {
                index.entry((kind, spelling)).or_insert((kind, name));
            }
        }
        Self(index)
    }

    fn find(&self, (kind, name): Cue<'_>) -> Option<Cue<'a>> {
        let near = spellings(name).into_iter().filter_map(|it| self.0.get(&(kind, it)).copied());
        near.into_iter().find(|(_, other)| !is_same_series(name, other))
    }
}

/// A name's letters and digits in lower case, and then the same with each one removed.
fn spellings(name: &Name) -> Vec<String> {
    let lower = name.as_str().to_lowercase();
    let letters: Vec<char> = lower.chars().filter(|letter| letter.is_alphanumeric()).collect();
    if !NEAR_MISS_LETTERS.contains(&letters.len()) {
        return Vec::new();
    }
    let without = |index: usize| letters[..index].iter().chain(&letters[index + 1..]).collect();
    [letters.iter().collect()].into_iter().chain((0..letters.len()).map(without)).collect()
}

/// Whether two names differ in a number or a single letter, as `player` and `player2` do, or
/// `room_a` and `room_b`. Such a difference is deliberate.
fn is_same_series(first: &Name, second: &Name) -> bool {
    let stem = |name: &Name| -> String {
        let words = name.as_str().split(|letter: char| !letter.is_alphabetic());
        words.filter(|word| word.chars().count() > 1).collect()
    };
    let letters = |name| spellings(name).into_iter().next();
    stem(first) == stem(second) && letters(first) != letters(second)
}
