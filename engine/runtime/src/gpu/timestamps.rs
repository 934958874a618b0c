//! GPU timing of each pass, with timestamp queries.

use std::ffi::CStr;
use std::time::{Duration, Instant};

use ash::vk;

use super::command_buffer::CommandBuffer;
use super::device::Gpu;
use super::error::GpuError;
use super::owned::Owned;

/// More than the passes of a frame with the most views.
const MAX_PASSES: usize = 128;

/// One pass of a finished frame, on the device's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassTiming {
    /// Such as `shadows` or `scene`.
    pub name: &'static str,
    /// The view that it drew; 0 for a pass that serves all views.
    pub view: usize,
    /// When the pass before it had finished.
    pub start_ns: u64,
    /// When it had finished.
    pub end_ns: u64,
}

/// The passes of a finished frame, in order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GpuTimings {
    /// How many frames were submitted before this one.
    pub frame: u64,
    /// Empty on a device that does not support timestamps.
    pub passes: Vec<PassTiming>,
    /// When the first pass began, on the CPU's clock.
    pub started: Option<Instant>,
}

impl GpuTimings {
    /// Each pass, with its start and end on the CPU's clock.
    pub(crate) fn on_cpu_clock(&self) -> impl Iterator<Item = (&PassTiming, [Instant; 2])> {
        self.passes.iter().filter_map(|pass| {
            let started = self.started?;
            let at = |ns: u64| Duration::from_nanos(ns.saturating_sub(self.passes[0].start_ns));
            Some((pass, [started + at(pass.start_ns), started + at(pass.end_ns)]))
        })
    }
}

/// One submission's timestamps: one at its start, and one after each pass.
pub(crate) struct Timestamps {
    pool: Option<Owned<vk::QueryPool>>,
    passes: Vec<(&'static CStr, usize)>,
}

impl Timestamps {
    pub(crate) fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let info = vk::QueryPoolCreateInfo::default()
            .query_type(vk::QueryType::TIMESTAMP)
            .query_count(MAX_PASSES as u32 + 1);
        let create = || {
            // SAFETY: `info` is complete and valid.
            Owned::new(gpu, "timestamps", unsafe { gpu.device().create_query_pool(&info, None) })
        };
        let pool = (gpu.adapter().timestamp_bits > 0).then(create).transpose()?;
        Ok(Self { pool, passes: Vec::with_capacity(MAX_PASSES) })
    }

    pub(crate) fn begin_frame(&mut self, commands: &CommandBuffer) {
        self.passes.clear();
        if let Some(pool) = &self.pool {
            let count = MAX_PASSES as u32 + 1;
            // SAFETY: the buffer is recording, and the frame that last used the pool has finished.
            unsafe { commands.device().cmd_reset_query_pool(commands.raw, pool.raw(), 0, count) };
        }
        self.write_timestamp(commands);
    }

    /// Times and labels what `record` records, which must be whole render passes: inside a
    /// multiview pass, a timestamp would take a query for each eye.
    pub(crate) fn time<T>(
        &mut self,
        commands: &CommandBuffer,
        name: &'static CStr,
        view: usize,
        record: impl FnOnce() -> T,
    ) -> T {
        commands.label(Some(name));
        let result = record();
        commands.label(None);
        if self.passes.len() < MAX_PASSES {
            self.passes.push((name, view));
            self.write_timestamp(commands);
        }
        result
    }

    /// Appends the passes of this submission, which must have finished.
    pub(crate) fn read(&self, passes: &mut Vec<PassTiming>) -> Result<(), GpuError> {
        let Some(pool) = &self.pool else { return Ok(()) };
        let mut ticks = [0_u64; MAX_PASSES + 1];
        let ticks = &mut ticks[..=self.passes.len()];
        let gpu = pool.gpu();
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
        // SAFETY: the frame wrote exactly these queries.
        unsafe { gpu.device().get_query_pool_results(pool.raw(), 0, ticks, flags) }
            .map_err(GpuError::from_vk)?;
        let adapter = gpu.adapter();
        to_nanoseconds(ticks, adapter.timestamp_bits, adapter.properties.limits.timestamp_period);
        passes.extend(self.passes.iter().zip(ticks.windows(2)).map(|(&(name, view), ends)| {
            let name = name.to_str().unwrap_or_default();
            PassTiming { name, view, start_ns: ends[0], end_ns: ends[1] }
        }));
        Ok(())
    }

    fn write_timestamp(&self, commands: &CommandBuffer) {
        let Some(pool) = &self.pool else { return };
        let stage = vk::PipelineStageFlags2::ALL_COMMANDS;
        let query = self.passes.len() as u32;
        // SAFETY: the buffer is recording, and this query was reset and is written once.
        unsafe { commands.device().cmd_write_timestamp2(commands.raw, stage, pool.raw(), query) }
    }
}

/// Converts relative to the first value, so that times still increase if the counter wraps within
/// the frame.
fn to_nanoseconds(ticks: &mut [u64], valid_bits: u32, period_ns: f32) {
    let mask = u64::MAX >> (64 - valid_bits);
    let scaled = |ticks: u64| ((ticks & mask) as f64 * f64::from(period_ns)) as u64;
    let first = ticks[0];
    for tick in ticks {
        *tick = scaled(first).saturating_add(scaled(tick.wrapping_sub(first)));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn timestamps_increase_when_a_32_bit_counter_wraps() {
        let mut ticks = [0xAB00_0000_FFFF_FFFE, 0xCD00_0000_0000_0003];
        super::to_nanoseconds(&mut ticks, 32, 80.0);
        assert_eq!(ticks, [0xFFFF_FFFE * 80, (0xFFFF_FFFE + 5) * 80]);
    }
}
