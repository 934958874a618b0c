//! Where the host keeps pipeline caches.

use std::fmt::Debug;

/// A larger pipeline cache is ignored and started again, since it never forgets old shaders.
pub const MAX_PIPELINE_CACHE_BYTES: usize = 64 << 20;

/// Keeps pipeline caches between runs. The engine itself opens no file.
pub trait PipelineStore: Debug + Send + Sync {
    /// What was last saved as `name`, which is a valid file name. It may be damaged.
    fn load(&self, name: &str) -> Option<Vec<u8>>;

    /// Replaces `name`. A failure may be ignored, since it costs only the next run's time.
    fn save(&self, name: &str, bytes: &[u8]);
}
