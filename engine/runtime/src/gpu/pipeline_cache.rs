//! A `VkPipelineCache` that is kept from one run to the next.
//!
//! Drivers trust the data that they are given, and some crash on a damaged file. So the data is
//! stored behind a checksum, which also covers the device, the driver and Sightline's version.
//! Data that fails the check is ignored, and the next save replaces it.

use std::hash::{Hash, Hasher};

use ash::vk;
use fnv::FnvHasher;

use super::device::Gpu;
use super::error::GpuError;
use super::owned::Owned;
use super::pipeline_store::MAX_PIPELINE_CACHE_BYTES;

/// A new pipeline.
pub(crate) struct Compiled {
    pub(crate) pipeline: Owned<vk::Pipeline>,
    /// The driver says that it came from the cache.
    pub(crate) was_cached: bool,
}

/// Several threads may create pipelines with it at once.
pub(crate) struct PipelineCache {
    handle: Owned<vk::PipelineCache>,
    /// The length of the driver's data, as it was loaded.
    loaded_bytes: usize,
}

impl PipelineCache {
    pub(crate) fn open(gpu: &Gpu) -> Result<Self, GpuError> {
        let stored = gpu.pipeline_store().and_then(|store| store.load(&file_name(gpu)));
        let data = stored.as_deref().and_then(|stored| unseal(identity(gpu), stored));
        let create = |data: &[u8]| {
            let info = vk::PipelineCacheCreateInfo::default().initial_data(data);
            // SAFETY: the data is empty, or is what this driver wrote for this device.
            let created = unsafe { gpu.device().create_pipeline_cache(&info, None) };
            let handle = Owned::new(gpu, "pipelines", created)?;
            Ok(Self { handle, loaded_bytes: data.len() })
        };
        create(data.unwrap_or_default()).or_else(|_: GpuError| create(&[]))
    }

    /// Saves the cache, if it has gained anything.
    pub(crate) fn save(&self) {
        let gpu = self.handle.gpu();
        let Some(store) = gpu.pipeline_store() else { return };
        // SAFETY: a query of a live cache.
        let data = unsafe { gpu.device().get_pipeline_cache_data(self.raw()) };
        if let Some(data) = data.ok().filter(|data| data.len() != self.loaded_bytes) {
            store.save(&file_name(gpu), &seal(identity(gpu), &data));
        }
    }

    pub(super) fn raw(&self) -> vk::PipelineCache {
        self.handle.raw()
    }
}

/// Each model of GPU has a file, so that a laptop's two do not replace each other's.
fn file_name(gpu: &Gpu) -> String {
    let properties = &gpu.adapter().properties;
    format!("pipelines-{:04x}-{:04x}.bin", properties.vendor_id, properties.device_id)
}

fn identity(gpu: &Gpu) -> impl Hash {
    let properties = &gpu.adapter().properties;
    let device = [properties.vendor_id, properties.device_id, properties.driver_version];
    (env!("CARGO_PKG_VERSION"), device, properties.pipeline_cache_uuid)
}

fn checksum(identity: impl Hash, data: &[u8]) -> [u8; 8] {
    let mut hasher = FnvHasher::default();
    (identity, data).hash(&mut hasher);
    hasher.finish().to_le_bytes()
}

fn seal(identity: impl Hash, data: &[u8]) -> Vec<u8> {
    [&checksum(identity, data), data].concat()
}

fn unseal(identity: impl Hash, stored: &[u8]) -> Option<&[u8]> {
    let (sum, data) = stored.split_first_chunk()?;
    (stored.len() <= MAX_PIPELINE_CACHE_BYTES && *sum == checksum(identity, data)).then_some(data)
}

/// A unit test, because the software drivers store nothing that could be damaged.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_driver_is_never_given_damaged_or_foreign_data() {
        let data: Vec<u8> = (0..200).collect();
        let stored = seal("this driver", &data);
        assert_eq!(unseal("this driver", &stored), Some(&*data));
        assert_eq!(unseal("another driver", &stored), None);
        assert_eq!(unseal("this driver", &[&*stored, &[0]].concat()), None);
        for at in 0..stored.len() {
            assert_eq!(unseal("this driver", &stored[..at]), None, "cut at {at}");
            let mut flipped = stored.clone();
            flipped[at] ^= 1 << (at % 8);
            assert_eq!(unseal("this driver", &flipped), None, "a bit of byte {at}");
        }
    }
}
