//! Ordering a list by small whole keys, in time that grows only with its length.

/// A list with the room to reorder it. Items with the same key always keep their order.
pub(super) struct Buckets<T> {
    pub(super) items: Vec<T>,
    spare: Vec<T>,
    /// For each key, how many items have it, and then where the next of them goes.
    counts: Vec<u32>,
    /// The keys in use, in their order.
    keys: Vec<u32>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self { items: Vec::new(), spare: Vec::new(), counts: Vec::new(), keys: Vec::new() }
    }
}

impl<T: Copy> Buckets<T> {
    /// Puts the least key first.
    pub(super) fn sort(&mut self, key: impl Fn(&T) -> u8) {
        let key = |item: &T| u32::from(key(item));
        self.count(1 << u8::BITS, key);
        self.keys.clear();
        self.keys.extend(0..1 << u8::BITS);
        self.deal(key);
    }

    /// Brings each item up to the first with the same key. Keys are less than `limit`.
    pub(super) fn gather(&mut self, limit: usize, key: impl Fn(&T) -> u32 + Copy) {
        self.count(limit, key);
        self.deal(key);
    }

    fn count(&mut self, limit: usize, key: impl Fn(&T) -> u32) {
        self.counts.clear();
        self.counts.resize(limit, 0);
        self.keys.clear();
        self.keys.reserve(limit);
        for key in self.items.iter().map(key) {
            let count = &mut self.counts[key as usize];
            if *count == 0 {
                self.keys.push(key);
            }
            *count += 1;
        }
    }

    fn deal(&mut self, key: impl Fn(&T) -> u32) {
        let mut next = 0;
        for &key in &self.keys {
            next += std::mem::replace(&mut self.counts[key as usize], next);
        }
        self.spare.clone_from(&self.items);
        for item in &self.spare {
            let place = &mut self.counts[key(item) as usize];
            self.items[*place as usize] = *item;
            *place += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sorting_goes_by_key_and_gathering_by_first_appearance() {
        let tens = |number: &u8| number / 10;
        let items = vec![31, 12, 255, 30, 5, 11];
        let mut buckets = Buckets { items, ..Buckets::default() };
        buckets.gather(26, |number| tens(number).into());
        assert_eq!(buckets.items, [31, 30, 12, 11, 255, 5]);
        buckets.sort(tens);
        assert_eq!(buckets.items, [5, 12, 11, 31, 30, 255]);
    }
}
