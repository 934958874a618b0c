//! Counts and prints validation layer messages.

use std::ffi::c_void;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ash::vk;

/// An error usually repeats every frame, so only the first few messages are printed.
const MESSAGES_PRINTED: u64 = 20;

/// Counts the validation layer's warnings and errors, and prints the first few to standard error. A
/// clone can outlive the [`Gpu`](super::Gpu), so errors during destruction are counted too.
#[derive(Clone, Debug, Default)]
pub struct Validation(Arc<AtomicU64>);

impl Validation {
    /// How many messages there have been.
    pub fn count(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    /// The create-info of a debug messenger that updates this count. `self` must outlive the
    /// messenger.
    pub(super) fn messenger_info(&self) -> vk::DebugUtilsMessengerCreateInfoEXT<'static> {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind,
        };
        // Skip general messages: they are the loader's, about other drivers and layers.
        vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Kind::VALIDATION | Kind::PERFORMANCE)
            .pfn_user_callback(Some(on_message))
            .user_data(Arc::as_ptr(&self.0).cast_mut().cast())
    }
}

unsafe extern "system" fn on_message(
    _severity: vk::DebugUtilsMessageSeverityFlagsEXT,
    _kind: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    counter: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: `counter` is the pointer from `messenger_info`, whose owner outlives the messenger,
    // and the layer's `data` is valid during this call.
    let (counter, message) = unsafe { (&*counter.cast::<AtomicU64>(), (*data).message_as_c_str()) };
    if counter.fetch_add(1, Ordering::Relaxed) < MESSAGES_PRINTED {
        let text = message.unwrap_or_default().to_string_lossy();
        // `eprintln!` panics on a closed pipe, and a panic cannot cross back into C.
        let _ = writeln!(std::io::stderr(), "vulkan: {text}");
    }
    vk::FALSE
}
