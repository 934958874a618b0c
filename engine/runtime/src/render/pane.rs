//! The rectangle of a render target that one view fills.

use glam::{UVec2, Vec2};

/// A rectangle in fractions of a target, from its top left. Panes may overlap: later views cover
/// earlier ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pane {
    min: Vec2,
    max: Vec2,
}

impl Pane {
    /// The whole target.
    pub const FULL: Self = Self { min: Vec2::ZERO, max: Vec2::ONE };

    /// The pane between two corners, clamped to the target.
    pub fn new(min: Vec2, max: Vec2) -> Self {
        let within = |corner: Vec2| corner.map(|x| if x > 0.0 { x.min(1.0) } else { 0.0 });
        Self { min: within(min), max: within(max).max(within(min)) }
    }

    /// Pane `index` of a split screen: two side by side, three as two above one, four in a grid.
    pub fn split(count: usize, index: usize) -> Self {
        let columns = count.clamp(1, 2);
        let row = index / columns;
        let in_row = count.saturating_sub(row * columns).clamp(1, columns);
        let cells = Vec2::new(in_row as f32, count.max(1).div_ceil(columns) as f32);
        let cell = Vec2::new((index % columns) as f32, row as f32);
        Self::new(cell / cells, (cell + 1.0) / cells)
    }

    /// Its top left corner.
    pub fn min(&self) -> Vec2 {
        self.min
    }

    /// Its bottom right corner.
    pub fn max(&self) -> Vec2 {
        self.max
    }

    /// Its origin and size in a target of `size` pixels. Neighbours meet with no gap or overlap.
    pub fn pixels(&self, size: UVec2) -> (UVec2, UVec2) {
        let [min, max] =
            [self.min, self.max].map(|corner| (corner * size.as_vec2()).round().as_uvec2());
        (min, max - min)
    }

    /// Its width ÷ its height in a target of `size` pixels; finite and positive even with no area.
    pub fn aspect(&self, size: UVec2) -> f64 {
        let size = self.pixels(size).1.max(UVec2::ONE).as_dvec2();
        size.x / size.y
    }
}

impl Default for Pane {
    fn default() -> Self {
        Self::FULL
    }
}
