//! OpenXR errors, each with a remedy.

use openxr::sys;

use crate::gpu::GpuError;

/// A failure of the OpenXR runtime. Each message names a remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum XrError {
    /// The loader library is missing.
    #[error(
        "the OpenXR loader is not installed; install it (on Debian: apt install libopenxr-loader1) \
         and a runtime, such as Monado or SteamVR"
    )]
    NoLoader,
    /// The loader is installed, but no runtime responds.
    #[error(
        "no OpenXR runtime answers ({0}); install one, such as Monado or SteamVR, make it the \
         active runtime, and start it"
    )]
    NoRuntime(String),
    /// The runtime has no headset.
    #[error("{0} has no headset; plug one in and turn it on")]
    NoHeadset(String),
    /// The runtime lacks something that the engine needs.
    #[error("the OpenXR runtime lacks {0}; update it, or make another the active runtime")]
    Lacks(&'static str),
    /// The runtime has stopped, or has lost its headset.
    #[error("the OpenXR runtime went away ({0}); start it again, and then the game")]
    Lost(String),
    /// The runtime refused a call.
    #[error("the OpenXR runtime refused a call ({0}); see its log, or update it")]
    Refused(String),
    /// The device that the runtime chose has failed.
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

/// Not a `From` impl, which would make `openxr` part of the public API.
pub(super) fn to_xr_error(result: sys::Result) -> XrError {
    match result {
        sys::Result::ERROR_INSTANCE_LOST
        | sys::Result::ERROR_SESSION_LOST
        | sys::Result::ERROR_RUNTIME_FAILURE => XrError::Lost(format!("{result:?}")),
        _ => XrError::Refused(format!("{result:?}")),
    }
}

/// Gives `None` for a failure that costs only this frame's pose or image. A runtime may refuse a time
/// that it predicted itself, or a pose that it reported while it lost tracking.
pub(super) fn unless_transient<T>(result: openxr::Result<T>) -> Result<Option<T>, XrError> {
    match result {
        Err(sys::Result::ERROR_TIME_INVALID | sys::Result::ERROR_POSE_INVALID) => Ok(None),
        other => other.map(Some).map_err(to_xr_error),
    }
}
