//! An insertion-ordered map from an object's id to its state.

use std::collections::HashMap;

/// Up to this many entries, a scan is faster than hashing.
const MAX_SCANNED: usize = 16;

/// State for each of many objects, such as occluders or players.
///
/// It iterates in insertion order, so results are deterministic. A lookup takes constant time: a
/// small map is scanned, and a large one has a hash index. It allocates only when it grows.
#[derive(Clone, Debug)]
pub struct IdMap<T> {
    /// A removed entry is `None` until the next [`Self::retain`].
    entries: Vec<Option<(u64, T)>>,
    /// Each id's index in `entries`. It is empty while there are few enough to scan.
    index: HashMap<u64, usize>,
}

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), index: HashMap::new() }
    }
}

impl<T> IdMap<T> {
    /// The state for `id`. If there is none, `initial` is inserted at the end.
    pub fn get_or_insert(&mut self, id: u64, initial: T) -> &mut T {
        let position = self.position(id).unwrap_or_else(|| self.push_empty(id));
        &mut self.entries[position].get_or_insert((id, initial)).1
    }

    /// Removes the state for `id`, if there is any.
    pub fn remove(&mut self, id: u64) {
        if let Some(position) = self.position(id) {
            self.entries[position] = None;
            self.index.remove(&id);
        }
    }

    /// Visits every entry in order, and removes those for which `keep` returns false.
    pub fn retain(&mut self, mut keep: impl FnMut(u64, &mut T) -> bool) {
        let count = self.entries.len();
        self.entries.retain_mut(|entry| entry.as_mut().is_some_and(|(id, state)| keep(*id, state)));
        if self.entries.len() < count {
            self.rebuild_index();
        }
    }

    /// Every id and its state, in insertion order.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &T)> {
        self.entries.iter().flatten().map(|(id, state)| (*id, state))
    }

    /// Removes every entry.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.index.clear();
    }

    fn position(&self, id: u64) -> Option<usize> {
        if self.entries.len() > MAX_SCANNED {
            return self.index.get(&id).copied();
        }
        self.entries.iter().position(|entry| entry.as_ref().is_some_and(|entry| entry.0 == id))
    }

    /// Adds an empty entry for `id`, and returns its position.
    fn push_empty(&mut self, id: u64) -> usize {
        let position = self.entries.len();
        self.entries.push(None);
        if position == MAX_SCANNED {
            self.rebuild_index();
        }
        if position >= MAX_SCANNED {
            self.index.insert(id, position);
        }
        position
    }

    fn rebuild_index(&mut self) {
        self.index.clear();
        if self.entries.len() > MAX_SCANNED {
            for (position, entry) in self.entries.iter().enumerate() {
                if let Some((id, _)) = entry {
                    self.index.insert(*id, position);
                }
            }
        }
    }
}
