//! Bounding boxes, stored to be tested four at a time.

use std::ops::Range;

use glam::{BVec4A, Vec3A, Vec4};

/// Each vector is one axis, with a box in each lane.
#[derive(Clone, Copy)]
pub(super) struct FourBoxes {
    pub(super) center: [Vec4; 3],
    pub(super) half_size: [Vec4; 3],
}

impl FourBoxes {
    pub(super) fn splat(center: Vec3A, half_size: Vec3A) -> Self {
        let [center, half_size] = [center, half_size].map(|it| it.to_array().map(Vec4::splat));
        Self { center, half_size }
    }

    #[inline]
    pub(super) fn grown(&self, by_m: f32) -> Self {
        let [x, y, z] = self.half_size;
        Self { center: self.center, half_size: [x + by_m, y + by_m, z + by_m] }
    }
}

/// A list of boxes. The spare lanes of its last four hold anything.
#[derive(Default)]
pub(super) struct Boxes {
    fours: Vec<FourBoxes>,
    len: usize,
}

impl Boxes {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The fours that hold `range`, which starts at a multiple of four.
    #[inline]
    pub(super) fn fours(&self, range: Range<usize>) -> &[FourBoxes] {
        &self.fours[range.start / 4..range.end.div_ceil(4)]
    }

    #[inline]
    pub(super) fn push(&mut self, center: Vec3A, half_size: Vec3A) {
        match self.fours.get_mut(self.len / 4) {
            Some(four) => {
                for axis in 0..3 {
                    four.center[axis].as_mut()[self.len % 4] = center[axis];
                    four.half_size[axis].as_mut()[self.len % 4] = half_size[axis];
                }
            }
            None => self.fours.push(FourBoxes::splat(center, half_size)),
        }
        self.len += 1;
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.fours.truncate(self.len.div_ceil(4));
    }

    /// A box's centre and half size.
    #[inline]
    pub(super) fn get(&self, index: usize) -> (Vec3A, Vec3A) {
        let four = &self.fours[index / 4];
        let lane = |axes: &[Vec4; 3]| {
            let of = |axis: usize| axes[axis].as_ref()[index % 4];
            Vec3A::new(of(0), of(1), of(2))
        };
        (lane(&four.center), lane(&four.half_size))
    }

    /// Calls `each` with the index of every box in `range` that passes `test`, in order.
    #[inline]
    pub(super) fn select(
        &self,
        range: Range<usize>,
        test: impl Fn(&FourBoxes) -> BVec4A,
        mut each: impl FnMut(usize),
    ) {
        for (first, four) in (range.start..).step_by(4).zip(self.fours(range.clone())) {
            let mut passed = test(four).bitmask();
            while passed != 0 {
                let index = first + passed.trailing_zeros() as usize;
                if index < range.end {
                    each(index);
                }
                passed &= passed - 1;
            }
        }
    }
}
