//! Counts and prints validation layer messages.

use std::ffi::c_void;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use ash::vk;

/// An error usually repeats every frame, so only the first few messages are printed.
const MESSAGES_PRINTED: u64 = 20;

/// Counts the validation layer's warnings and errors, and prints the first few to standard error. A
/// clone can outlive the [`Gpu`](super::Gpu), so errors during destruction are counted too.
#[derive(Clone, Debug, Default)]
pub struct Validation(Arc<Messages>);

#[derive(Debug, Default)]
struct Messages {
    count: AtomicU64,
    /// Those that an OpenXR runtime caused.
    foreign_count: AtomicU64,
    /// How many [`ForeignCalls`] exist.
    foreign_scopes: AtomicU64,
    /// The first few that were counted.
    texts: Mutex<Vec<String>>,
}

/// While this exists, messages are printed as an OpenXR runtime's, and are not counted. A runtime
/// calls Vulkan on the game's device, and some break its rules on every frame.
pub(crate) struct ForeignCalls(Validation);

impl Drop for ForeignCalls {
    fn drop(&mut self) {
        self.0.0.foreign_scopes.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Validation {
    /// How many messages there have been, but for those that an OpenXR runtime caused.
    pub fn count(&self) -> u64 {
        self.0.count.load(Ordering::Relaxed)
    }

    /// The text of the first few.
    pub fn messages(&self) -> Vec<String> {
        self.0.texts.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn foreign_calls(self) -> ForeignCalls {
        self.0.foreign_scopes.fetch_add(1, Ordering::Relaxed);
        ForeignCalls(self)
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
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: `messages` is the pointer from `messenger_info`, whose owner outlives the messenger,
    // and the layer's `data` is valid during this call.
    let (messages, text) = unsafe { (&*messages.cast::<Messages>(), (*data).message_as_c_str()) };
    let text = text.unwrap_or_default().to_string_lossy();
    let is_foreign = messages.foreign_scopes.load(Ordering::Relaxed) > 0;
    let count = if is_foreign { &messages.foreign_count } else { &messages.count };
    if count.fetch_add(1, Ordering::Relaxed) < MESSAGES_PRINTED {
        let source = if is_foreign { "vulkan, in the OpenXR runtime" } else { "vulkan" };
        // `eprintln!` panics on a closed pipe, and a panic cannot cross back into C.
        let _ = writeln!(std::io::stderr(), "{source}: {text}");
        let mut texts = messages.texts.lock().unwrap_or_else(PoisonError::into_inner);
        texts.extend((!is_foreign).then(|| text.into_owned()));
    }
    vk::FALSE
}
