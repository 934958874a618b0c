//! Bounding boxes, stored to be tested four at a time.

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

    /// Calls `each` with the index of every box that passes `test`, in order.
    #[inline]
    pub(super) fn select(&self, test: impl Fn(&FourBoxes) -> BVec4A, mut each: impl FnMut(usize)) {
        for (first, four) in (0..).step_by(4).zip(&self.fours) {
            let mut passed = test(four).bitmask();
            while passed != 0 {
                let index = first + passed.trailing_zeros() as usize;
                if index < self.len {
                    each(index);
                }
                passed &= passed - 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_that_were_cut_off_are_not_selected_and_their_lanes_are_used_again() {
        let beyond_2 = |boxes: &Boxes| {
            let mut found = Vec::new();
            boxes.select(|four| four.center[0].cmpgt(Vec4::splat(2.0)), |index| found.push(index));
            found
        };
        let mut boxes = Boxes::default();
        (0..10).for_each(|x| boxes.push(Vec3A::X * x as f32, Vec3A::ONE));
        boxes.truncate(5);
        assert_eq!(beyond_2(&boxes), [3, 4]);
        boxes.push(Vec3A::ZERO, Vec3A::ONE);
        boxes.push(Vec3A::new(3.0, 4.0, 5.0), Vec3A::Z);
        assert_eq!(beyond_2(&boxes), [3, 4, 6]);
        assert_eq!(boxes.get(6), (Vec3A::new(3.0, 4.0, 5.0), Vec3A::Z));
    }
}
