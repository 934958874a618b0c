//! A value that is held for a minimum time after each change.

/// Stops flickering input, such as a stick at the sprint threshold, from reaching the camera.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Debounced<T> {
    value: T,
    until_s: f64,
}

impl<T: Copy + PartialEq> Debounced<T> {
    pub(crate) fn get(&self) -> T {
        self.value
    }

    /// Changes to `wanted` and holds it for `hold_s`, unless the previous change is still being
    /// held.
    pub(crate) fn set(&mut self, wanted: T, hold_s: f64, time_s: f64) -> T {
        if wanted != self.value && time_s >= self.until_s {
            *self = Self { value: wanted, until_s: time_s + hold_s };
        }
        self.value
    }
}
