//! Axis-aligned bounding boxes in structure-of-arrays layout, for SIMD tests of four at a time.

use std::ops::Range;

use glam::{BVec4A, Vec3A, Vec4};

/// Four boxes. Each vector is one axis, with one box in each lane.
#[derive(Clone, Copy)]
pub(super) struct Aabb4 {
    pub(super) center: [Vec4; 3],
    pub(super) half_size: [Vec4; 3],
}

impl Aabb4 {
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

/// A list of boxes. The unused lanes of the last group hold arbitrary values.
#[derive(Default)]
pub(super) struct AabbList {
    groups: Vec<Aabb4>,
    len: usize,
}

impl AabbList {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The groups of four that cover `range`, which must start at a multiple of four.
    #[inline]
    pub(super) fn groups(&self, range: Range<usize>) -> &[Aabb4] {
        &self.groups[range.start / 4..range.end.div_ceil(4)]
    }

    #[inline]
    pub(super) fn push(&mut self, center: Vec3A, half_size: Vec3A) {
        match self.groups.get_mut(self.len / 4) {
            Some(group) => {
                for axis in 0..3 {
                    group.center[axis].as_mut()[self.len % 4] = center[axis];
                    group.half_size[axis].as_mut()[self.len % 4] = half_size[axis];
                }
            }
            None => self.groups.push(Aabb4::splat(center, half_size)),
        }
        self.len += 1;
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.groups.truncate(self.len.div_ceil(4));
    }

    /// A box's centre and half size.
    #[inline]
    pub(super) fn get(&self, index: usize) -> (Vec3A, Vec3A) {
        let group = &self.groups[index / 4];
        let lane = |axes: &[Vec4; 3]| {
            let of = |axis: usize| axes[axis].as_ref()[index % 4];
            Vec3A::new(of(0), of(1), of(2))
        };
        (lane(&group.center), lane(&group.half_size))
    }

    /// Calls `each` with the index of every box in `range` that passes `test`, in order.
    #[inline]
    pub(super) fn select(
        &self,
        range: Range<usize>,
        test: impl Fn(&Aabb4) -> BVec4A,
        mut each: impl FnMut(usize),
    ) {
        for (first, group) in (range.start..).step_by(4).zip(self.groups(range.clone())) {
            let mut passed = test(group).bitmask();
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
