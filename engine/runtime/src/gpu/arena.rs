//! A bump allocator behind `VkAllocationCallbacks`, for drivers that make many small, short-lived
//! host allocations.

use std::ffi::c_void;
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ash::vk;

const FIRST_BLOCK_BYTES: usize = 64 << 10;

/// Allocates linearly from a few large blocks. A block is reset when all of its allocations are
/// freed, so a steady frame never uses the heap.
#[derive(Default)]
pub(super) struct Arena(Mutex<Vec<Block>>);

struct Block {
    /// Only its capacity is used, and only through pointers.
    bytes: Vec<u8>,
    used: usize,
    allocations: usize,
}

impl Block {
    fn new(size: usize) -> Option<Self> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size).ok()?;
        Some(Self { bytes, used: 0, allocations: 0 })
    }

    fn allocate(&mut self, size: usize, alignment: usize) -> Option<*mut u8> {
        let base = self.bytes.as_mut_ptr();
        // An alignment is a power of two.
        let start = self.used + ((base.addr() + self.used).wrapping_neg() & (alignment - 1));
        self.used = start.checked_add(size).filter(|&end| end <= self.bytes.capacity())?;
        self.allocations += 1;
        Some(base.wrapping_add(start))
    }

    /// The bytes in use from `pointer` to the end of this block, or `None` if it is in another
    /// block.
    fn used_from(&self, pointer: *mut u8) -> Option<usize> {
        let start = pointer.addr().wrapping_sub(self.bytes.as_ptr().addr());
        (start < self.used).then(|| self.used - start)
    }
}

impl Arena {
    /// An object created with these callbacks must be destroyed with them, before the arena moves
    /// or is dropped.
    pub(super) fn callbacks(&self) -> vk::AllocationCallbacks<'_> {
        vk::AllocationCallbacks::default()
            .user_data(ptr::from_ref(self).cast_mut().cast())
            .pfn_allocation(Some(allocate))
            .pfn_reallocation(Some(reallocate))
            .pfn_free(Some(free))
    }

    fn blocks(&self) -> MutexGuard<'_, Vec<Block>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn allocate(&self, size: usize, alignment: usize) -> Option<*mut u8> {
        let mut blocks = self.blocks();
        let size = size.max(1);
        blocks.iter_mut().rev().find_map(|block| block.allocate(size, alignment)).or_else(|| {
            let doubled = blocks.last().map_or(FIRST_BLOCK_BYTES, |it| 2 * it.bytes.capacity());
            blocks.push(Block::new(doubled.max(size.checked_add(alignment)?))?);
            blocks.last_mut()?.allocate(size, alignment)
        })
    }

    fn free(&self, pointer: *mut u8) {
        let mut blocks = self.blocks();
        if let Some(block) = blocks.iter_mut().rev().find(|it| it.used_from(pointer).is_some()) {
            block.allocations -= 1;
            if block.allocations == 0 {
                block.used = 0;
            }
        }
    }
}

/// # Safety
/// `arena` is from [`Arena::callbacks`].
unsafe extern "system" fn allocate(
    arena: *mut c_void,
    size: usize,
    alignment: usize,
    _: vk::SystemAllocationScope,
) -> *mut c_void {
    // SAFETY: the caller passes the pointer from `Arena::callbacks`.
    let arena = unsafe { &*arena.cast::<Arena>() };
    arena.allocate(size, alignment).unwrap_or(ptr::null_mut()).cast()
}

/// # Safety
/// As for [`free`].
unsafe extern "system" fn reallocate(
    arena: *mut c_void,
    old: *mut c_void,
    size: usize,
    alignment: usize,
    _: vk::SystemAllocationScope,
) -> *mut c_void {
    // SAFETY: the caller passes the pointer from `Arena::callbacks`.
    let arena = unsafe { &*arena.cast::<Arena>() };
    let old = old.cast::<u8>();
    if size == 0 {
        arena.free(old);
        return ptr::null_mut();
    }
    // Sizes are not stored, so the copy may include the allocations that follow.
    let kept = arena.blocks().iter().find_map(|block| block.used_from(old));
    let Some(new) = arena.allocate(size, alignment) else { return ptr::null_mut() };
    if let Some(kept) = kept {
        // SAFETY: both ranges lie in blocks, and the new one was not in use when `kept` was read.
        unsafe { ptr::copy_nonoverlapping(old, new, kept.min(size)) };
        arena.free(old);
    }
    new.cast()
}

/// # Safety
/// `arena` is from [`Arena::callbacks`], and `pointer` is null or a live allocation from it.
unsafe extern "system" fn free(arena: *mut c_void, pointer: *mut c_void) {
    // SAFETY: the caller passes the pointer from `Arena::callbacks`.
    unsafe { &*arena.cast::<Arena>() }.free(pointer.cast());
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCOPE: vk::SystemAllocationScope = vk::SystemAllocationScope::OBJECT;

    #[test]
    fn allocations_are_aligned_and_keep_their_data_through_any_order_of_calls() {
        let arena = Arena::default();
        let mut random = fastrand::Rng::with_seed(3);
        let data = arena.callbacks().p_user_data;
        let mut allocations = [(ptr::null_mut::<c_void>(), 0, 0); 40];
        for _ in 0..3000 {
            let (pointer, size, fill) = random.choice(&mut allocations).unwrap();
            let most = 1 << random.usize(..18);
            let alignment = 1 << random.usize(..9);
            let wanted = random.usize(..most);
            // SAFETY: each pointer is from the arena, and is used only within its size.
            unsafe {
                *pointer = reallocate(data, *pointer, wanted, alignment, SCOPE);
                assert_eq!(pointer.is_null(), wanted == 0);
                assert!(pointer.addr().is_multiple_of(alignment));
                assert!((0..wanted.min(*size)).all(|at| *pointer.cast::<u8>().add(at) == *fill));
                *size = wanted;
                *fill = random.u8(..);
                pointer.cast::<u8>().write_bytes(*fill, wanted);
            }
        }
    }

    #[test]
    fn frames_reuse_their_memory_beside_a_long_lived_allocation() {
        let arena = Arena::default();
        arena.allocate(100, 8).unwrap();
        for _ in 0..100 {
            let frame: Vec<_> = (0..1000).map(|_| arena.allocate(200, 8).unwrap()).collect();
            for pointer in frame {
                arena.free(pointer);
            }
        }
        // 200 kB needs 64 + 128 + 256 KiB, once the first block is full for good.
        assert_eq!(arena.blocks().len(), 3);
        assert_eq!(arena.allocate(usize::MAX / 2, 8), None);
    }
}
