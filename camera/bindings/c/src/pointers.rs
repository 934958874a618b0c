//! The pointers that C passes. Every dereference in this crate is here.
//!
//! Rust code cannot make one of these types from an address, so each came from a caller who follows
//! the header's rules: a pointer is null or points to what its type says, until the call returns, and
//! one thread at a time uses an object. The generator writes each type as the pointer that it holds.

use std::cell::{RefCell, RefMut};
use std::ffi::c_char;
use std::marker::PhantomData;
use std::ptr;

use crate::status::{Error, Result, Status};

/// A struct's `size` must be more than a pointer's, which catches `sizeof` of the pointer.
const MIN_STRUCT_SIZE: usize = 12;
/// A `size` over this was never set.
const MAX_STRUCT_SIZE: usize = 4096;

/// `const T *`: something to read.
#[repr(transparent)]
pub struct In<T>(*const T);

/// `T *`: somewhere to write.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// `T *`: an object that calls change. The `RefCell` refuses a call from one of its own callbacks.
#[repr(transparent)]
pub struct Handle<T>(*mut RefCell<T>);

/// `T *`: an object that never changes, so that threads may share it. Calls take it as [`In`].
#[repr(transparent)]
pub struct Constant<T>(*mut T);

/// `const char *`: text with a NUL at its end.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Text(*const c_char);

/// A C enum, which may hold any number. A Rust enum with a wrong number is undefined behaviour.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Choice<T>(u32, PhantomData<T>);

/// A struct that later versions may add fields to. Implement it with [`growable`].
///
/// # Safety
///
/// It is `repr(C)`, and its first field is its size in bytes, as a `u32`.
pub(crate) unsafe trait Growable: Copy + Default {}

/// Implements [`Growable`] for a struct whose last field is `$last`. There must be no padding after
/// that field: an old caller's padding would be read as a new field.
macro_rules! growable {
    ($type:ident, $last:ident: $last_type:ty) => {
        const _: fn($type) -> (u32, $last_type) = |value| (value.size, value.$last);
        const _: () = {
            assert!(std::mem::offset_of!($type, size) == 0);
            let end = std::mem::offset_of!($type, $last) + size_of::<$last_type>();
            assert!(end == size_of::<$type>());
        };
        // SAFETY: the constants above check the type and the offset of `size`.
        unsafe impl $crate::pointers::Growable for $type {}
    };
}
pub(crate) use growable;

#[cold]
fn null(name: &str) -> Error {
    Status::NullPointer.because(format_args!("`{name}` is null"))
}

/// The size of the caller's version of a struct.
#[inline(always)]
fn size_at<T: Growable>(pointer: *const T, name: &str) -> Result<usize> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: every version of the struct starts with its size.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    let is_possible = || {
        (MIN_STRUCT_SIZE..=MAX_STRUCT_SIZE).contains(&size) && size.is_multiple_of(align_of::<T>())
    };
    if size == size_of::<T>() || is_possible() { Ok(size) } else { Err(bad_size(name, size)) }
}

#[cold]
fn bad_size(name: &str, size: usize) -> Error {
    Status::BadSize.because(format_args!("`{name}.size` is {size}; set it to `sizeof` the struct"))
}

impl<T: Growable> In<T> {
    /// Copies a struct. Fields that an older caller lacks have their defaults.
    #[inline(always)]
    pub(crate) fn read(&self, name: &str) -> Result<T> {
        match size_at(self.0, name)? {
            // SAFETY: the caller's struct is exactly ours.
            size if size == size_of::<T>() => Ok(unsafe { self.0.read_unaligned() }),
            size => self.read_other_version(size, name),
        }
    }

    /// The same, for a pointer that may be null.
    #[inline(always)]
    pub(crate) fn read_optional(&self, name: &str) -> Result<Option<T>> {
        if self.0.is_null() { Ok(None) } else { self.read(name).map(Some) }
    }

    #[cold]
    fn read_other_version(&self, size: usize, name: &str) -> Result<T> {
        let known = size.min(size_of::<T>());
        let bytes = self.0.cast::<u8>();
        // SAFETY: the caller's struct is `size` bytes long.
        if (known..size).any(|offset| unsafe { bytes.add(offset).read() } != 0) {
            return Err(Status::BadSize.because(format_args!(
                "`{name}` sets a field that version {} of the library does not have; update the library",
                env!("CARGO_PKG_VERSION")
            )));
        }
        let mut value = T::default();
        // SAFETY: both structs have at least `known` bytes, and those hold the same fields.
        unsafe { ptr::copy_nonoverlapping(bytes, (&raw mut value).cast(), known) };
        Ok(value)
    }

    /// Copies each struct of an array. The first one's `size` is the stride.
    pub(crate) fn structs(
        &self,
        count: u32,
        name: &str,
    ) -> Result<impl Iterator<Item = Result<T>> + Clone> {
        let stride = if count == 0 { 0 } else { size_at(self.0, name)? };
        Ok((0..count as usize).map(move |index| {
            let item = In(self.0.wrapping_byte_add(index * stride));
            match size_at(item.0, name)? {
                size if size == stride => item.read(name),
                size => Err(bad_size(name, size)),
            }
        }))
    }
}

impl<T: Copy> In<T> {
    /// Copies each value of an array of a type that never grows.
    pub(crate) fn values(&self, count: u32, name: &str) -> Result<impl Iterator<Item = T> + Clone> {
        if count > 0 && self.0.is_null() {
            return Err(null(name));
        }
        // SAFETY: the caller's array has `count` values.
        Ok((0..count as usize).map(|index| unsafe { self.0.add(index).read_unaligned() }))
    }
}

impl<T> In<T> {
    /// The object of a [`Constant`].
    pub(crate) fn object(&self, name: &str) -> Result<&T> {
        // SAFETY: it came from `Constant::from`, has not been freed, and is never changed.
        unsafe { self.0.as_ref() }.ok_or_else(|| null(name))
    }
}

impl<T> Out<T> {
    /// Checks the pointer, and returns a function that writes a value there.
    pub(crate) fn for_value(self, name: &str) -> Result<impl FnOnce(T)> {
        if self.0.is_null() {
            return Err(null(name));
        }
        // SAFETY: it points to a `T`. What is there may be uninitialised, and is not read.
        Ok(move |value| unsafe { self.0.write_unaligned(value) })
    }

    /// Checks the pointer, and returns a function that sets an array's item, if there is room for it.
    pub(crate) fn for_array(self, capacity: u32, name: &str) -> Result<impl Fn(u32, T)> {
        if capacity > 0 && self.0.is_null() {
            return Err(null(name));
        }
        Ok(move |index: u32, value| {
            if index < capacity {
                // SAFETY: the caller's array has room for `capacity` values.
                unsafe { self.0.add(index as usize).write_unaligned(value) }
            }
        })
    }

    /// Writes a new object's pointer, or null if `make` fails.
    pub(crate) fn create<O>(self, name: &str, make: impl FnOnce() -> Result<O>) -> Result
    where
        T: From<O> + Default,
    {
        Self(self.0).for_value(name)?(T::default());
        self.for_value(name)?(make()?.into());
        Ok(())
    }
}

impl<T: Growable> Out<T> {
    /// Checks the pointer and its `size`, so that writing to it later cannot fail.
    #[inline(always)]
    pub(crate) fn for_struct(self, name: &str) -> Result<StructOut<T>> {
        Ok(StructOut { size: size_at(self.0, name)?, pointer: self.0 })
    }
}

/// The caller's version of a struct to fill in.
pub(crate) struct StructOut<T> {
    pointer: *mut T,
    size: usize,
}

impl<T: Growable> StructOut<T> {
    /// Writes the fields that the caller has, and zeroes any that only a newer caller has.
    #[inline(always)]
    pub(crate) fn write(self, value: T) {
        if self.size == size_of::<T>() {
            // SAFETY: the caller's struct is exactly ours.
            unsafe { self.pointer.write_unaligned(value) };
        } else {
            self.write_other_version(value);
        }
        // SAFETY: every version of the struct starts with its size.
        unsafe { self.pointer.cast::<u32>().write_unaligned(self.size as u32) };
    }

    #[cold]
    fn write_other_version(&self, value: T) {
        let known = self.size.min(size_of::<T>());
        let bytes = self.pointer.cast::<u8>();
        // SAFETY: the caller's struct is `self.size` bytes long, and both have at least `known`.
        unsafe {
            ptr::copy_nonoverlapping((&raw const value).cast(), bytes, known);
            bytes.add(known).write_bytes(0, self.size - known);
        }
    }
}

impl<T> Handle<T> {
    /// The object, unless a call on it is in progress.
    #[inline(always)]
    pub(crate) fn lock(&self, name: &str) -> Result<RefMut<'_, T>> {
        // SAFETY: it came from `Handle::from`, has not been freed, and only this thread is using it.
        let cell = unsafe { self.0.as_ref() }.ok_or_else(|| null(name))?;
        cell.try_borrow_mut().map_err(|_| busy(name))
    }

    /// Frees the pointer and returns its object, unless a call on it is in progress. Null has none.
    pub(crate) fn take(self, name: &str) -> Result<Option<T>> {
        if self.0.is_null() {
            return Ok(None);
        }
        drop(self.lock(name)?);
        // SAFETY: it came from `Box::into_raw`, nothing borrows it, and the caller is giving it up.
        Ok(Some(unsafe { Box::from_raw(self.0) }.into_inner()))
    }
}

#[cold]
fn busy(name: &str) -> Error {
    Status::Busy.because(format_args!("`{name}` cannot be used from inside its own world query"))
}

impl<T> From<T> for Handle<T> {
    fn from(object: T) -> Self {
        Self(Box::into_raw(Box::new(RefCell::new(object))))
    }
}

impl<T> Default for Handle<T> {
    fn default() -> Self {
        Self(ptr::null_mut())
    }
}

impl<T> Constant<T> {
    pub(crate) fn free(self) {
        if !self.0.is_null() {
            // SAFETY: it came from `Box::into_raw`, and the caller is giving it up. No call that
            // borrows such an object runs a callback, so nothing borrows it now.
            drop(unsafe { Box::from_raw(self.0) });
        }
    }
}

impl<T: Sync> From<T> for Constant<T> {
    fn from(object: T) -> Self {
        Self(Box::into_raw(Box::new(object)))
    }
}

impl<T> Default for Constant<T> {
    fn default() -> Self {
        Self(ptr::null_mut())
    }
}

impl Text {
    pub(crate) const NULL: Self = Self(ptr::null());

    #[inline(always)]
    pub(crate) fn get(&self, name: &str) -> Result<&str> {
        self.optional(name)?.ok_or_else(|| null(name))
    }

    /// Names are short and nearly always ASCII. One pass finds both the length and whether the
    /// text is ASCII, in less time than a call of `strlen` or of `from_utf8` takes.
    #[inline(always)]
    pub(crate) fn optional(&self, name: &str) -> Result<Option<&str>> {
        if self.0.is_null() {
            return Ok(None);
        }
        let start = self.0.cast::<u8>();
        let mut length = 0;
        let mut all_bits = 0;
        // SAFETY: the text ends with a NUL, and this stops there.
        while let byte @ 1.. = unsafe { start.add(length).read() } {
            all_bits |= byte;
            length += 1;
        }
        // SAFETY: those are the bytes that were just read.
        let bytes = unsafe { std::slice::from_raw_parts(start, length) };
        if all_bits.is_ascii() {
            // SAFETY: ASCII is UTF-8.
            return Ok(Some(unsafe { str::from_utf8_unchecked(bytes) }));
        }
        str::from_utf8(bytes).map(Some).map_err(|error| {
            let offset = error.valid_up_to();
            Status::BadUtf8.because(format_args!("`{name}` is not UTF-8, at byte {offset}"))
        })
    }
}

impl<T: Copy> Choice<T> {
    /// An enum's first variant.
    pub(crate) const FIRST: Self = Self(0, PhantomData);

    /// `all` is every variant, in order from 0.
    pub(crate) fn among(self, all: &[T], name: &str) -> Result<T> {
        all.get(self.0 as usize).copied().ok_or_else(|| {
            let (number, last) = (self.0.cast_signed(), all.len() - 1);
            Status::BadValue.because(format_args!("`{name}` is {number}, and must be 0 to {last}"))
        })
    }
}
