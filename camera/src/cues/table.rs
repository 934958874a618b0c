//! Values by name, in the order in which they were first published.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::Carrier;
use super::name::{Name, hash_of};

/// Up to this many entries, a linear search is faster than hashing.
const MAX_SEARCHED: usize = 8;

/// Entries are never removed, so publishing the same names again does not allocate.
#[derive(Clone, Debug, Default)]
pub(super) struct Table<T> {
    entries: Vec<(Name, T)>,
    /// Each entry's index, by the hash of its name.
    indices: HashMap<u64, usize, BuildHasherDefault<PassThrough>>,
    /// The same, by the shorter hash that a [`Carrier`] holds.
    carrier_indices: HashMap<u64, usize, BuildHasherDefault<PassThrough>>,
    /// The entry after the one that was published last.
    next: usize,
}

impl<T: Default> Table<T> {
    #[inline]
    pub(super) fn get(&self, name: &Name) -> Option<&T> {
        if self.entries.len() > MAX_SEARCHED {
            return self.index_of(name.hash).map(|index| &self.entries[index].1);
        }
        self.entries.iter().find(|(other, _)| other == name).map(|(_, value)| value)
    }

    /// The entry that a carrier names.
    pub(super) fn get_carrier(&self, carrier: Carrier) -> Option<&(Name, T)> {
        self.carrier_indices.get(&carrier.key()).map(|index| &self.entries[*index])
    }

    /// The entry with this name. A new one has the default value.
    #[inline]
    pub(super) fn entry(&mut self, text: &str) -> &mut (Name, T) {
        let index = if self.entries.len() > MAX_SEARCHED {
            self.index_to_publish(hash_of(text))
        } else {
            self.entries.iter().position(|(name, _)| name == text)
        };
        let index = index.unwrap_or_else(|| self.add(text.into()));
        &mut self.entries[index]
    }

    /// Games publish their names in the same order on every frame, so this tries the next entry
    /// first. That reads memory in order, where the map would miss the cache.
    #[inline(never)]
    fn index_to_publish(&mut self, hash: u64) -> Option<usize> {
        let is_next = self.entries.get(self.next).is_some_and(|(name, _)| name.hash == hash);
        let index = if is_next { self.next } else { self.index_of(hash)? };
        self.next = index + 1;
        Some(index)
    }

    #[inline(never)]
    fn index_of(&self, hash: u64) -> Option<usize> {
        self.indices.get(&hash).copied()
    }

    #[cold]
    fn add(&mut self, name: Name) -> usize {
        let index = self.entries.len();
        self.indices.insert(name.hash, index);
        self.carrier_indices.entry(Carrier::from_hash(name.hash).key()).or_insert(index);
        self.entries.push((name, T::default()));
        index
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Name, &T)> {
        self.entries.iter().map(|(name, value)| (name, value))
    }
}

impl<T: Clone> Table<T> {
    /// Becomes a copy of `source`. Values under the same names are overwritten in place by `copy`,
    /// and entries after those of `source` are kept.
    pub(super) fn copy_from(&mut self, source: &Self, copy: impl Fn(&mut T, &T)) {
        let pairs = self.entries.iter().zip(&source.entries);
        if pairs.take_while(|(own, other)| own.0 == other.0).count() < source.entries.len() {
            return self.clone_from(source);
        }
        for ((_, own), (_, other)) in self.entries.iter_mut().zip(&source.entries) {
            copy(own, other);
        }
    }
}

impl<T: Copy> Table<Vec<T>> {
    /// Replaces a list, reusing its memory.
    pub(super) fn set(&mut self, text: &str, items: impl IntoIterator<Item = T>) {
        let (_, list) = self.entry(text);
        list.clear();
        list.extend(items);
    }

    pub(super) fn list(&self, name: &Name) -> &[T] {
        self.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn lists(&self) -> impl Iterator<Item = (&Name, &[T])> {
        self.iter().map(|(name, list)| (name, list.as_slice()))
    }
}

/// A hasher for keys that are already hashes.
#[derive(Default)]
struct PassThrough(u64);

impl Hasher for PassThrough {
    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.0 = self.0.rotate_left(8) ^ u64::from(*byte);
        }
    }

    fn write_u64(&mut self, hash: u64) {
        // The map filters on the top bits, in which FNV hashes of similar names barely differ.
        self.0 = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
