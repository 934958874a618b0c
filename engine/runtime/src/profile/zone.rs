//! The profiler zones: one for each step of a frame.

/// Declares the zones once, since Tracy needs each name as a literal.
macro_rules! zones {
    ($($(#[$doc:meta])* $zone:ident = $name:literal,)*) => {
        /// A step of the frame.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Zone {
            $($(#[$doc])* $zone,)*
        }

        impl Zone {
            pub(super) const ALL: &[Self] = &[$(Self::$zone),*];

            pub(super) fn name(self) -> &'static str {
                match self {
                    $(Self::$zone => $name,)*
                }
            }

            #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
            pub(super) fn location(self) -> &'static tracy_client::SpanLocation {
                match self {
                    $(Self::$zone => tracy_client::span_location!($name),)*
                }
            }
        }
    };
}

impl Zone {
    /// Whether it blocks on something other than the CPU.
    pub(super) fn is_waiting(self) -> bool {
        use Zone::{Present, Wait, XrEndFrame, XrWaitFrame, XrWaitImage};
        matches!(self, Wait | XrWaitFrame | XrWaitImage | Present | XrEndFrame)
    }
}

zones! {
    /// Blocked on the GPU or the display. It comes before input, to keep input latency low.
    Wait = "wait",
    /// Blocked until the OpenXR runtime wants a frame.
    XrWaitFrame = "xr_wait_frame",
    /// A zero-length marker for a headset refresh that got no new frame.
    XrMissedFrame = "xr_missed_frame",
    Input = "input",
    Simulate = "simulate",
    Interpolate = "interpolate",
    Cues = "cues",
    Camera = "camera",
    Sound = "sound",
    /// Blocked until the OpenXR runtime has an image to render to.
    XrWaitImage = "xr_wait_image",
    Cull = "cull",
    Record = "record",
    Submit = "submit",
    Present = "present",
    XrEndFrame = "xr_end_frame",
    /// Records and submits a headset's spectator window, after the eyes have gone to the runtime.
    Spectator = "spectator",
}
