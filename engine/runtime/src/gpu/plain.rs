//! Sending structures to the GPU as bytes.

/// Implements `Pod` for a `repr(C)` structure of numbers and glam types, and checks that it has the
/// size that its shader expects, which is the sum of its fields'.
macro_rules! plain_data {
    ($type:ty, $bytes:literal) => {
        #[expect(unsafe_code, reason = "glam's types are not `Pod` without its bytemuck feature")]
        const _: () = {
            assert!(size_of::<$type>() == $bytes);
            // SAFETY: every field is a number or an array of numbers, for which zero is a value.
            unsafe impl bytemuck::Zeroable for $type {}
            // SAFETY: any bits are a number, and the size above leaves no room for padding.
            unsafe impl bytemuck::Pod for $type {}
        };
    };
}

pub(crate) use plain_data;
