//! Keeps the engine's pipeline caches in the user's cache folder.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use directories::ProjectDirs;
use sightline_engine::gpu::{GpuOptions, MAX_PIPELINE_CACHE_BYTES, PipelineStore};

use crate::output::replace_file;

#[derive(Debug)]
pub(crate) struct CacheFolder(pub(crate) PathBuf);

/// The options for a GPU whose pipelines are cached, if the user has a home folder.
pub(crate) fn cached(mut options: GpuOptions) -> GpuOptions {
    if let Some(folders) = ProjectDirs::from("", "", "sightline") {
        options.pipeline_store = Some(Arc::new(CacheFolder(folders.cache_dir().to_owned())));
    }
    options
}

impl PipelineStore for CacheFolder {
    fn load(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.0.join(name);
        let file = path.metadata().ok()?;
        let is_usable = file.is_file() && file.len() <= MAX_PIPELINE_CACHE_BYTES as u64;
        is_usable.then(|| fs::read(path).ok())?
    }

    /// The file is replaced atomically, so two runs at once cannot damage it.
    fn save(&self, name: &str, bytes: &[u8]) {
        let path = self.0.join(name);
        if path.is_file() || !path.exists() {
            fs::create_dir_all(&self.0).and_then(|()| replace_file(&path, bytes)).ok();
        }
    }
}
