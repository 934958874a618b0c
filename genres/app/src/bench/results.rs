//! Benchmark results, in the format of `bench --json`. Field names are stored.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sightline_sim::text;

/// The current version of the format.
const VERSION: u32 = 1;
/// Room for about five million frames.
const MAX_BYTES: u64 = 2 << 30;
/// Text lists this many of a scene's hitches, the longest first.
const LISTED_HITCHES: usize = 5;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Results {
    #[serde(default = "first_version")]
    version: u32,
    pub(crate) device: String,
    pub(crate) driver: String,
    /// The CPU's model, if the system reports it.
    #[serde(default)]
    pub(crate) cpu: Option<String>,
    pub(crate) size: [u32; 2],
    /// Every other setting that affects the results, by name.
    #[serde(default)]
    pub(crate) settings: BTreeMap<String, Value>,
    pub(crate) scenes: Vec<SceneResults>,
    /// The process's peak resident memory, over all scenes. Only Linux reports it.
    #[serde(default)]
    pub(crate) peak_memory_bytes: Option<u64>,
}

const fn first_version() -> u32 {
    1
}

/// Counts are medians over the frames, and memory sizes are maximums.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct SceneResults {
    pub(crate) name: String,
    /// A load's count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) count: Option<u32>,
    pub(crate) views: usize,
    pub(crate) frames: usize,
    pub(crate) frame_ms: Percentiles,
    pub(crate) cpu_ms: Percentiles,
    /// `None` on a device without timestamp queries.
    pub(crate) gpu_ms: Option<Percentiles>,
    pub(crate) limit: Bottleneck,
    pub(crate) hitches: usize,
    pub(crate) hitch_frames: Vec<Hitch>,
    pub(crate) phases_ms: BTreeMap<String, Percentiles>,
    pub(crate) passes_ms: BTreeMap<String, Percentiles>,
    #[serde(skip)]
    pub(crate) order: RowOrder,
    pub(crate) draws: u64,
    pub(crate) instances: u64,
    pub(crate) triangles: u64,
    pub(crate) debris_pieces: u64,
    pub(crate) upload_bytes: u64,
    pub(crate) gpu_memory_bytes: u64,
    /// The whole process's resident memory, if the system reports it.
    pub(crate) memory_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) xr: Option<HeadsetResults>,
    /// `None` in results from 0.1.0.
    pub(crate) pipelines: Option<PipelineResults>,
    pub(crate) per_frame: PerFrame,
}

/// The pipelines of the whole run, with its warm-up.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct PipelineResults {
    /// Those made while loading, how many of them came from the cache, and the time that they took.
    pub(crate) ahead: u32,
    pub(crate) cached: u32,
    pub(crate) ahead_ms: f64,
    /// Those that stalled a frame, and for how long in all.
    pub(crate) late: u32,
    pub(crate) late_ms: f64,
}

/// The names of a scene's phases and passes, each list in the order of execution.
#[derive(Clone, Debug, Default)]
pub(crate) struct RowOrder {
    /// The phases in which the CPU is blocked.
    pub(crate) waits: Vec<&'static str>,
    /// The phases that count as CPU time.
    pub(crate) work: Vec<&'static str>,
    pub(crate) passes: Vec<&'static str>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct PerFrame {
    pub(crate) frame_ms: Vec<f64>,
    pub(crate) cpu_ms: Vec<f64>,
    pub(crate) gpu_ms: Vec<f64>,
    pub(crate) phases_ms: BTreeMap<String, Vec<f64>>,
}

/// A frame that took much longer than its neighbours.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Hitch {
    /// Its index in [`PerFrame`].
    pub(crate) frame: usize,
    pub(crate) frame_ms: f64,
    /// Its neighbours' median.
    pub(crate) usual_ms: f64,
    /// The zone that grew most, and its time in this frame.
    pub(crate) zone: String,
    pub(crate) zone_ms: f64,
}

impl fmt::Display for Hitch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frame, frame_ms, usual_ms, zone, zone_ms } = self;
        write!(f, "frame {frame}: {frame_ms:.1} ms, not {usual_ms:.1}; {zone_ms:.1} in `{zone}`")
    }
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct HeadsetResults {
    pub(crate) runtime: String,
    pub(crate) headset: String,
    pub(crate) eye_size: [u32; 2],
    pub(crate) refresh_hz: f64,
    /// The fraction of a refresh period that the GPU leaves unused at p95. Below 0, it cannot keep up.
    pub(crate) gpu_headroom: Option<f64>,
    pub(crate) missed_frames: u64,
    pub(crate) pose_age_ms: Percentiles,
}

/// What limited the frame rate.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Bottleneck {
    #[default]
    Cpu,
    Gpu,
    Presentation,
}

impl fmt::Display for Bottleneck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cpu => "CPU",
            Self::Gpu => "GPU",
            Self::Presentation => "presentation",
        })
    }
}

/// Percentiles by nearest rank, so that each is a time that some frame took.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
pub(crate) struct Percentiles {
    pub(crate) p50: f64,
    pub(crate) p95: f64,
    pub(crate) p99: f64,
    /// The mean of the slowest 1% of frames. Results from 0.1.0 lack this and `max`.
    #[serde(default)]
    pub(crate) low_1_percent: f64,
    #[serde(default)]
    pub(crate) max: f64,
}

impl Percentiles {
    pub(crate) const HEADINGS: [&str; 5] = ["p50", "p95", "p99", "1% low", "max"];

    /// In the order of [`Self::HEADINGS`].
    pub(crate) fn columns(&self) -> [f64; 5] {
        [self.p50, self.p95, self.p99, self.low_1_percent, self.max]
    }

    pub(crate) fn of(samples: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted: Vec<_> = samples.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let at =
            |percent: usize| sorted.get((sorted.len() * percent).div_ceil(100).max(1) - 1).copied();
        let slowest = &sorted[sorted.len() - sorted.len().div_ceil(100)..];
        let low_1_percent = slowest.iter().sum::<f64>() / slowest.len() as f64;
        Some(Self { p50: at(50)?, p95: at(95)?, p99: at(99)?, low_1_percent, max: at(100)? })
    }
}

impl SceneResults {
    /// The rows of the table of times: the frame and its waits, the CPU and its phases, then the GPU
    /// and its passes. The flag marks a row that is a part of the total above it.
    pub(crate) fn times(&self) -> Vec<(&str, bool, Percentiles)> {
        let parts = |names: &[&'static str], times: &BTreeMap<String, Percentiles>| -> Vec<_> {
            names.iter().filter_map(|name| Some((*name, true, *times.get(*name)?))).collect()
        };
        let mut times = vec![("frame", false, self.frame_ms)];
        times.extend(parts(&self.order.waits, &self.phases_ms));
        times.push(("CPU", false, self.cpu_ms));
        times.extend(parts(&self.order.work, &self.phases_ms));
        times.extend(self.gpu_ms.map(|gpu| ("GPU", false, gpu)));
        times.extend(parts(&self.order.passes, &self.passes_ms));
        times
    }

    /// Lines of text on the bottleneck, the work drawn, memory, the headset and hitches.
    pub(crate) fn details(&self) -> Vec<String> {
        let Self { draws, instances, triangles, debris_pieces, limit, .. } = self;
        let megabytes = |bytes: u64| format!("{:.0} MB", bytes as f64 / 1e6);
        let debris = (*debris_pieces > 0).then(|| format!(", {debris_pieces} pieces of debris"));
        let memory = self.memory_bytes.map_or("unknown".to_owned(), megabytes);
        let upload_kb = self.upload_bytes as f64 / 1e3;
        let gpu_memory = megabytes(self.gpu_memory_bytes);
        let mut details = vec![
            format!("Limit: {limit}"),
            format!(
                "{draws} draws, {instances} instances, {triangles} triangles{}",
                debris.unwrap_or_default()
            ),
            format!(
                "{upload_kb:.0} kB uploaded a frame; {gpu_memory} on the GPU; {memory} resident"
            ),
        ];
        if let Some(PipelineResults { ahead, cached, ahead_ms, late, late_ms }) = self.pipelines {
            let stall = (late > 0).then(|| format!(", which stalled frames for {late_ms:.0} ms"));
            details.push(format!(
                "{ahead} pipelines loaded in {ahead_ms:.0} ms ({cached} from the cache); {late} \
                 compiled late{}",
                stall.unwrap_or_default()
            ));
        }
        if let Some(HeadsetResults { runtime, headset, eye_size: [width, height], .. }) = &self.xr {
            details.push(format!("{runtime}, {headset}, {width}x{height} an eye"));
        }
        if let Some(HeadsetResults {
            refresh_hz, gpu_headroom, missed_frames, pose_age_ms, ..
        }) = &self.xr
        {
            let headroom =
                gpu_headroom.map_or("unknown".to_owned(), |part| format!("{:.0}%", 100.0 * part));
            let Percentiles { p50, p99, .. } = pose_age_ms;
            details.push(format!(
                "{refresh_hz:.0} Hz, GPU headroom {headroom}, {missed_frames} missed frames"
            ));
            details.push(format!("The pose's age at submit: {p50:.2} ms (p99 {p99:.2} ms)"));
        }
        details.push(format!("Hitches: {}", self.hitches));
        details.extend(longest_hitches(&self.hitch_frames));
        details
    }
}

/// A line for each of the longest few of `hitches`.
pub(super) fn longest_hitches<'a>(hitches: impl IntoIterator<Item = &'a Hitch>) -> Vec<String> {
    let mut hitches: Vec<_> = hitches.into_iter().collect();
    hitches.sort_by(|a, b| b.frame_ms.total_cmp(&a.frame_ms));
    hitches.iter().take(LISTED_HITCHES).map(|hitch| format!("  {hitch}")).collect()
}

impl Results {
    pub(crate) fn new(device: String, driver: String, size: [u32; 2]) -> Self {
        Self {
            version: VERSION,
            device,
            driver,
            cpu: None,
            size,
            settings: BTreeMap::new(),
            scenes: Vec::new(),
            peak_memory_bytes: None,
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let text = File::open(path)
            .and_then(|file| io::read_to_string(text::decode(file).take(MAX_BYTES + 1)))
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(text.len() as u64 <= MAX_BYTES, "{name} is over the limit of 2 GiB for results");
        Self::parse(&text).with_context(|| name.to_string())
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        const WRONG_FORMAT: &str = "this is not what `sightline bench --json` writes";
        let json: Value = serde_json::from_str(text).context(WRONG_FORMAT)?;
        ensure!(json.is_object() && json["version"] != 0, WRONG_FORMAT);
        let is_newer = json["version"].as_f64().is_some_and(|version| version > VERSION.into());
        ensure!(!is_newer, "these results are from a newer Sightline; compare them with that one");
        let results: Self = serde_path_to_error::deserialize(json).context(WRONG_FORMAT)?;
        for SceneResults { name, frame_ms, cpu_ms, .. } in &results.scenes {
            ensure!(frame_ms.p50 > 0.0 && cpu_ms.p50 > 0.0, "the scene `{name}` has no times");
        }
        Ok(results)
    }

    /// The hardware, the size and the settings, each by name.
    pub(crate) fn conditions(&self) -> BTreeMap<&str, String> {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let own = [
            ("device", self.device.clone()),
            ("driver", self.driver.clone()),
            ("size", format!("{}x{}", self.size[0], self.size[1])),
        ];
        let settings = self.settings.iter().map(|(name, value)| (name.as_str(), plain(value)));
        settings.chain(own).chain(self.cpu.clone().map(|cpu| ("cpu", cpu))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let percentiles = |count: u32| Percentiles::of((1..=count).rev().map(f64::from));
        assert_eq!(percentiles(200).unwrap().columns(), [100.0, 190.0, 198.0, 199.5, 200.0]);
        assert_eq!(percentiles(3).unwrap().columns(), [2.0, 3.0, 3.0, 3.0, 3.0]);
        assert_eq!(percentiles(0), None);
    }
}
