//! A choice that stands for a moment before it can change again.

/// It keeps a flicker, such as a stick on the edge of a sprint, from reaching the picture.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dwell<T> {
    value: T,
    until_s: f64,
}

impl<T: Copy + PartialEq> Dwell<T> {
    pub(crate) fn get(&self) -> T {
        self.value
    }

    /// Takes `wanted` and keeps it for `least_s`, if the last change has stood for its time.
    pub(crate) fn set(&mut self, wanted: T, least_s: f64, time_s: f64) -> T {
        if wanted != self.value && time_s >= self.until_s {
            *self = Self { value: wanted, until_s: time_s + least_s };
        }
        self.value
    }
}
