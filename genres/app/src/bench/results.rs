//! What a benchmark found, as it is saved.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_camera::file::without_bom;

/// The newest version of the format, which is also the oldest.
const VERSION: u32 = 1;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Results {
    #[serde(default = "first_version")]
    version: u32,
    pub(crate) device: String,
    pub(crate) driver: String,
    pub(crate) size: [u32; 2],
    /// All else that the figures depend on, by name.
    #[serde(default)]
    pub(crate) settings: BTreeMap<String, Value>,
    pub(crate) scenes: Vec<Scene>,
    /// The most memory that the process had resident, over all the scenes. Only Linux tells.
    #[serde(default)]
    pub(crate) peak_memory_bytes: Option<u64>,
}

const fn first_version() -> u32 {
    1
}

/// Counts are medians over the frames, and sizes are the greatest seen.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Scene {
    pub(crate) name: String,
    /// A load's count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) count: Option<u32>,
    pub(crate) views: usize,
    pub(crate) frames: usize,
    pub(crate) frame_ms: Spread,
    pub(crate) cpu_ms: Spread,
    /// There is none on a device with no clock.
    pub(crate) gpu_ms: Option<Spread>,
    pub(crate) limit: Limit,
    pub(crate) phases_ms: BTreeMap<String, Spread>,
    pub(crate) passes_ms: BTreeMap<String, Spread>,
    /// The names of the phases that wait, of those that work and of the passes, each in running order.
    #[serde(skip)]
    pub(crate) order: [Vec<&'static str>; 3],
    pub(crate) draws: u64,
    pub(crate) instances: u64,
    pub(crate) triangles: u64,
    pub(crate) debris_pieces: u64,
    pub(crate) upload_bytes: u64,
    pub(crate) gpu_memory_bytes: u64,
    /// The whole process's resident memory, where the system tells it.
    pub(crate) memory_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) xr: Option<Headset>,
    pub(crate) per_frame: PerFrame,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct PerFrame {
    pub(crate) frame_ms: Vec<f64>,
    pub(crate) cpu_ms: Vec<f64>,
    pub(crate) gpu_ms: Vec<f64>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Headset {
    pub(crate) runtime: String,
    pub(crate) headset: String,
    pub(crate) eye_size: [u32; 2],
    pub(crate) refresh_hz: f64,
    /// The part of a refresh that the GPU leaves unused at p95. Below 0, it cannot keep up.
    pub(crate) gpu_headroom: Option<f64>,
    pub(crate) missed_frames: u64,
    pub(crate) pose_age_ms: Spread,
}

/// What kept frames from coming faster.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Limit {
    #[default]
    Cpu,
    Gpu,
    Presentation,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["CPU", "GPU", "presentation"][*self as usize])
    }
}

/// Percentiles by nearest rank, so that each is a time that some frame took.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub(crate) struct Spread {
    pub(crate) p50: f64,
    pub(crate) p95: f64,
    pub(crate) p99: f64,
}

impl Spread {
    pub(crate) fn of(samples: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted: Vec<_> = samples.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let at =
            |percent: usize| sorted.get((sorted.len() * percent).div_ceil(100).max(1) - 1).copied();
        Some(Self { p50: at(50)?, p95: at(95)?, p99: at(99)? })
    }
}

impl Scene {
    /// Every time, by name and in order: the frame's and its waits, the CPU's and its phases, the GPU's and its passes.
    /// Each comes with whether it is a part of the one before.
    pub(crate) fn times(&self) -> Vec<(&str, bool, Spread)> {
        let parts = |names: &[&'static str], times: &BTreeMap<String, Spread>| -> Vec<_> {
            names.iter().filter_map(|name| Some((*name, true, *times.get(*name)?))).collect()
        };
        let mut times = vec![("frame", false, self.frame_ms)];
        times.extend(parts(&self.order[0], &self.phases_ms));
        times.push(("CPU", false, self.cpu_ms));
        times.extend(parts(&self.order[1], &self.phases_ms));
        times.extend(self.gpu_ms.map(|gpu| ("GPU", false, gpu)));
        times.extend(parts(&self.order[2], &self.passes_ms));
        times
    }

    /// What it drew and held, a line each.
    pub(crate) fn facts(&self) -> Vec<String> {
        let Self { draws, instances, triangles, debris_pieces, limit, .. } = self;
        let megabytes = |bytes: u64| format!("{:.0} MB", bytes as f64 / 1e6);
        let debris = (*debris_pieces > 0).then(|| format!(", {debris_pieces} pieces of debris"));
        let memory = self.memory_bytes.map_or("unknown".to_owned(), megabytes);
        let (upload_kb, gpu_memory) =
            (self.upload_bytes as f64 / 1e3, megabytes(self.gpu_memory_bytes));
        let mut facts = vec![
            format!("Limit: {limit}"),
            format!(
                "{draws} draws, {instances} instances, {triangles} triangles{}",
                debris.unwrap_or_default()
            ),
            format!(
                "{upload_kb:.0} kB uploaded a frame; {gpu_memory} on the GPU; {memory} resident"
            ),
        ];
        if let Some(Headset { runtime, headset, eye_size: [width, height], .. }) = &self.xr {
            facts.push(format!("{runtime}, {headset}, {width}x{height} an eye"));
        }
        if let Some(Headset { refresh_hz, gpu_headroom, missed_frames, pose_age_ms, .. }) = &self.xr
        {
            let headroom =
                gpu_headroom.map_or("unknown".to_owned(), |part| format!("{:.0}%", 100.0 * part));
            let Spread { p50, p99, .. } = pose_age_ms;
            facts.push(format!(
                "{refresh_hz:.0} Hz, GPU headroom {headroom}, {missed_frames} missed frames"
            ));
            facts.push(format!("The pose's age at submit: {p50:.2} ms (p99 {p99:.2} ms)"));
        }
        facts
    }
}

impl Results {
    pub(crate) fn new(device: String, driver: String, size: [u32; 2]) -> Self {
        let (settings, scenes, peak_memory_bytes) = Default::default();
        Self { version: VERSION, device, driver, size, settings, scenes, peak_memory_bytes }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let place = path.display();
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {place}"))?;
        Self::parse(&String::from_utf8_lossy(&bytes)).with_context(|| place.to_string())
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        const NOT_OURS: &str = "this is not what `sightline bench --json` writes";
        let json: Value = serde_json::from_str(without_bom(text)).context(NOT_OURS)?;
        ensure!(json.is_object() && json["version"] != 0, NOT_OURS);
        let is_newer = json["version"].as_f64().is_some_and(|version| version > VERSION.into());
        ensure!(!is_newer, "these results are from a newer Sightline; compare them with that one");
        let results: Self = serde_json::from_value(json).context(NOT_OURS)?;
        for Scene { name, frame_ms, cpu_ms, .. } in &results.scenes {
            ensure!(frame_ms.p50 > 0.0 && cpu_ms.p50 > 0.0, "the scene `{name}` has no times");
        }
        Ok(results)
    }

    /// The device, the size and the settings, each by name.
    pub(crate) fn conditions(&self) -> BTreeMap<&str, String> {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let own = [
            ("device", self.device.clone()),
            ("driver", self.driver.clone()),
            ("size", format!("{}x{}", self.size[0], self.size[1])),
        ];
        self.settings.iter().map(|(name, value)| (name.as_str(), plain(value))).chain(own).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let spread = |count: u32| Spread::of((1..=count).rev().map(f64::from));
        assert_eq!(spread(200), Some(Spread { p50: 100.0, p95: 190.0, p99: 198.0 }));
        assert_eq!(spread(3), Some(Spread { p50: 2.0, p95: 3.0, p99: 3.0 }));
        assert_eq!(spread(0), None);
    }
}
