//! Host memory for a driver that asks for many small pieces and soon gives them all back.

use std::ffi::c_void;
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

use ash::vk;

const FIRST_BLOCK_BYTES: usize = 64 << 10;

/// Hands out memory in order from a few large blocks. A block is used again once all of its pieces
/// are back, so a steady frame never goes to the heap.
#[derive(Default)]
pub(super) struct Arena(Mutex<Vec<Block>>);

struct Block {
    /// Only its capacity is used, and only through pointers.
    bytes: Vec<u8>,
    used: usize,
    pieces: usize,
}

impl Block {
    fn new(size: usize) -> Option<Self> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size).ok()?;
        Some(Self { bytes, used: 0, pieces: 0 })
    }

    fn take(&mut self, size: usize, alignment: usize) -> Option<*mut u8> {
        let base = self.bytes.as_mut_ptr();
        // An alignment is a power of two.
        let start = self.used + ((base.addr() + self.used).wrapping_neg() & (alignment - 1));
        self.used = start.checked_add(size).filter(|&end| end <= self.bytes.capacity())?;
        self.pieces += 1;
        Some(base.wrapping_add(start))
    }

    /// How much is in use from `piece` on, if it is this block's.
    fn used_from(&self, piece: *mut u8) -> Option<usize> {
        let start = piece.addr().wrapping_sub(self.bytes.as_ptr().addr());
        (start < self.used).then(|| self.used - start)
    }
}

impl Arena {
    /// Whatever is made with these must be destroyed with them, before the arena moves or drops.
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

    fn take(&self, size: usize, alignment: usize) -> Option<*mut u8> {
        let (mut blocks, size) = (self.blocks(), size.max(1));
        blocks.iter_mut().rev().find_map(|block| block.take(size, alignment)).or_else(|| {
            let doubled = blocks.last().map_or(FIRST_BLOCK_BYTES, |it| 2 * it.bytes.capacity());
            blocks.push(Block::new(doubled.max(size.checked_add(alignment)?))?);
            blocks.last_mut()?.take(size, alignment)
        })
    }

    fn give_back(&self, piece: *mut u8) {
        let mut blocks = self.blocks();
        if let Some(block) = blocks.iter_mut().rev().find(|it| it.used_from(piece).is_some()) {
            block.pieces -= 1;
            if block.pieces == 0 {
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
    // SAFETY: the caller's promise.
    let arena = unsafe { &*arena.cast::<Arena>() };
    arena.take(size, alignment).unwrap_or(ptr::null_mut()).cast()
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
    // SAFETY: the caller's promise.
    let (arena, old) = (unsafe { &*arena.cast::<Arena>() }, old.cast::<u8>());
    if size == 0 {
        arena.give_back(old);
        return ptr::null_mut();
    }
    // Sizes are not kept, so the copy may run on into the pieces that follow.
    let kept = arena.blocks().iter().find_map(|block| block.used_from(old));
    let Some(new) = arena.take(size, alignment) else { return ptr::null_mut() };
    if let Some(kept) = kept {
        // SAFETY: both ranges lie in blocks, and the new one was not in use when `kept` was read.
        unsafe { ptr::copy_nonoverlapping(old, new, kept.min(size)) };
        arena.give_back(old);
    }
    new.cast()
}

/// # Safety
/// `arena` is from [`Arena::callbacks`], and `piece` is null or one that it has out.
unsafe extern "system" fn free(arena: *mut c_void, piece: *mut c_void) {
    // SAFETY: the caller's promise.
    unsafe { &*arena.cast::<Arena>() }.give_back(piece.cast());
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCOPE: vk::SystemAllocationScope = vk::SystemAllocationScope::OBJECT;

    #[test]
    fn pieces_are_aligned_and_keep_what_was_written_through_any_order_of_calls() {
        let (arena, mut random) = (Arena::default(), fastrand::Rng::with_seed(3));
        let data = arena.callbacks().p_user_data;
        let mut pieces = [(ptr::null_mut::<c_void>(), 0, 0); 40];
        for _ in 0..3000 {
            let (piece, size, mark) = random.choice(&mut pieces).unwrap();
            let (most, alignment) = (1 << random.usize(..18), 1 << random.usize(..9));
            let wanted = random.usize(..most);
            // SAFETY: each piece is the arena's, and is touched only within its size.
            unsafe {
                *piece = reallocate(data, *piece, wanted, alignment, SCOPE);
                assert_eq!(piece.is_null(), wanted == 0);
                assert!(piece.addr().is_multiple_of(alignment));
                assert!((0..wanted.min(*size)).all(|at| *piece.cast::<u8>().add(at) == *mark));
                (*size, *mark) = (wanted, random.u8(..));
                piece.cast::<u8>().write_bytes(*mark, wanted);
            }
        }
    }

    #[test]
    fn frames_reuse_their_memory_beside_a_piece_that_stays() {
        let arena = Arena::default();
        arena.take(100, 8).unwrap();
        for _ in 0..100 {
            let frame: Vec<_> = (0..1000).map(|_| arena.take(200, 8).unwrap()).collect();
            frame.into_iter().for_each(|piece| arena.give_back(piece));
        }
        // 200 kB needs 64 + 128 + 256 KiB, once the first block is full for good.
        assert_eq!(arena.blocks().len(), 3);
        assert_eq!(arena.take(usize::MAX / 2, 8), None);
    }
}
