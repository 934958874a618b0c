//! Counting sort: a stable, linear-time sort for small integer keys.

/// A list, with reusable scratch memory for sorting it. Items with equal keys keep their order.
pub(super) struct CountingSort<T> {
    pub(super) items: Vec<T>,
    spare: Vec<T>,
    /// For each key: first its count, then the output index of its next item. It is 0 between sorts.
    counts: Vec<u32>,
    /// The keys in use, in their order.
    keys: Vec<u32>,
}

impl<T> Default for CountingSort<T> {
    fn default() -> Self {
        Self { items: Vec::new(), spare: Vec::new(), counts: Vec::new(), keys: Vec::new() }
    }
}

impl<T: Copy> CountingSort<T> {
    /// Sorts by ascending key.
    pub(super) fn sort(&mut self, key: impl Fn(&T) -> u8) {
        let key = |item: &T| u32::from(key(item));
        self.count(1 << u8::BITS, key);
        self.keys.clear();
        self.keys.extend(0..1 << u8::BITS);
        self.scatter(key);
    }

    /// Groups items by key, in order of each key's first appearance. Keys must be less than
    /// `limit`.
    pub(super) fn group_by(&mut self, limit: usize, key: impl Fn(&T) -> u32 + Copy) {
        self.count(limit, key);
        self.scatter(key);
    }

    fn count(&mut self, limit: usize, key: impl Fn(&T) -> u32) {
        self.counts.resize(self.counts.len().max(limit), 0);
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

    fn scatter(&mut self, key: impl Fn(&T) -> u32) {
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
        for &key in &self.keys {
            self.counts[key as usize] = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sort_orders_by_key_and_group_by_orders_by_first_appearance() {
        let tens = |number: &u8| number / 10;
        let items = vec![31, 12, 255, 30, 5, 11];
        let mut buckets = CountingSort { items, ..CountingSort::default() };
        buckets.group_by(26, |number| tens(number).into());
        assert_eq!(buckets.items, [31, 30, 12, 11, 255, 5]);
        buckets.sort(tens);
        assert_eq!(buckets.items, [5, 12, 11, 31, 30, 255]);
    }
}
