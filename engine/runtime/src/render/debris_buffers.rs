//! The GPU buffers of debris, and the simulation steps and draws that each frame needs.
//!
//! A compute shader simulates the pieces at a fixed tick, and keeps the previous and current state.
//! The vertex shader interpolates between the two. If time goes back, the simulation restarts from
//! the explosion.

use ash::vk;
use glam::{DVec3, Vec3};
use sightline_sim::scene::{Debris, Shatter};

use super::pipelines::Pipelines;
use super::plan::DebrisPlan;
use super::quality::Settings;
use crate::gpu::{Binding, Buffer, DescriptorPool, FRAMES_IN_FLIGHT, Gpu, GpuError};

/// The size of `Traits`, and also of `State`, in `piece.wgsl`.
const RECORD_BYTES: usize = 32;
/// Every quality tier keeps at least this many pieces of an explosion, since so few are cheap.
const MIN_PIECES: u32 = 256;
/// An explosion farther than this from every eye is stepped less often.
const DISTANT_M: f64 = 150.0;

/// The storage buffers for the pieces of one [`Shatter`].
pub(super) struct DebrisBuffers {
    shatter: Shatter,
    pub(super) count: u32,
    /// The constant traits, the previous state and the current state.
    buffers: [Buffer; 3],
    pub(super) set: vk::DescriptorSet,
    _pool: DescriptorPool,
    /// The ticks of the two states. `None` until the first step has been submitted.
    ticks: Option<[u32; 2]>,
    /// The last frame that drew it.
    last_used_frame: u64,
}

/// One explosion in one frame. `slot` is its index in [`DebrisCache::entries`].
pub(super) struct DebrisDraw {
    pub(super) slot: usize,
    debris: Debris,
    /// Its origin and age in the last frame.
    previous: Option<(DVec3, f64)>,
    /// The ticks of the two states to interpolate between.
    ticks: [u32; 2],
}

/// Debris buffers, looked up by [`Shatter`]. They are freed when no frame in flight uses them.
#[derive(Default)]
pub(super) struct DebrisCache {
    pub(super) entries: Vec<DebrisBuffers>,
    pub(super) draws: Vec<DebrisDraw>,
}

impl DebrisCache {
    /// Finds or creates buffers for each of `wanted`. The frame `FRAMES_IN_FLIGHT` before `frame` must have finished.
    pub(super) fn prepare(
        &mut self,
        wanted: &[DebrisPlan],
        frame: u64,
        gpu: &Gpu,
        pipelines: &Pipelines,
        settings: &Settings,
    ) -> Result<(), GpuError> {
        let is_wanted =
            |entry: &DebrisBuffers| wanted.iter().any(|it| it.debris.shatter == entry.shatter);
        self.entries.retain(|entry| {
            entry.last_used_frame + FRAMES_IN_FLIGHT as u64 > frame || is_wanted(entry)
        });
        self.draws.clear();
        for &DebrisPlan { debris, distance_m, previous } in wanted {
            let is_free = |index: &usize| self.draws.iter().all(|other| other.slot != *index);
            let same = (0..self.entries.len())
                .filter(is_free)
                .find(|&it| self.entries[it].shatter == debris.shatter);
            let slot = same.unwrap_or(self.entries.len());
            if same.is_none() {
                self.entries.push(DebrisBuffers::new(gpu, pipelines, debris.shatter, settings)?);
            }
            self.entries[slot].last_used_frame = frame;
            let stride = if distance_m > DISTANT_M { settings.distant_debris_ticks } else { 1 };
            let from = (debris.age_s / Debris::TICK_S) as u32 / stride * stride;
            self.draws.push(DebrisDraw { slot, debris, previous, ticks: [from, from + stride] });
        }
        Ok(())
    }

    /// Records that this frame's steps have been submitted.
    pub(super) fn submitted(&mut self) {
        for draw in &self.draws {
            self.entries[draw.slot].ticks = Some(draw.ticks);
        }
    }

    /// The number of pieces that this frame draws.
    pub(super) fn piece_count(&self) -> u64 {
        self.draws.iter().map(|draw| u64::from(self.entries[draw.slot].count)).sum()
    }

    /// The total size of all debris buffers.
    pub(super) fn buffer_bytes(&self) -> u64 {
        let buffers = self.entries.iter().flat_map(|entry| &entry.buffers);
        buffers.map(|buffer| buffer.size() as u64).sum()
    }

    /// Reads back the interpolated positions of the pieces that the last frame drew.
    pub(super) fn read_back(&self) -> Result<Vec<Vec<Vec3>>, GpuError> {
        let positions = |draw: &DebrisDraw| {
            let [_, previous, current] = &self.entries[draw.slot].buffers;
            let previous = previous.read_back()?;
            let current = current.read_back()?;
            let position =
                |record: &[u8]| bytemuck::pod_read_unaligned::<Vec3>(&record[..size_of::<Vec3>()]);
            let alpha = draw.alpha(draw.debris.age_s);
            let pairs = previous.chunks(RECORD_BYTES).zip(current.chunks(RECORD_BYTES));
            Ok(pairs.map(|(from, to)| position(from).lerp(position(to), alpha)).collect())
        };
        self.draws.iter().map(positions).collect()
    }
}

impl DebrisBuffers {
    fn new(
        gpu: &Gpu,
        pipelines: &Pipelines,
        shatter: Shatter,
        settings: &Settings,
    ) -> Result<Self, GpuError> {
        let all = shatter.count.min(Shatter::MOST_PIECES);
        let count = (all * settings.debris_percent / 100).max(all.min(MIN_PIECES));
        let buffer = |name| Buffer::storage(gpu, name, count as usize * RECORD_BYTES);
        let buffers =
            [buffer("debris traits")?, buffer("previous debris")?, buffer("current debris")?];
        let pool = DescriptorPool::new(gpu, "debris", &[(&pipelines.storage_set, 1)])?;
        let bindings = buffers.iter().map(|buffer| Binding::Buffer(buffer, 0, buffer.size()));
        let set = pool.allocate(&pipelines.storage_set, bindings)?;
        Ok(Self { shatter, count, buffers, set, _pool: pool, ticks: None, last_used_frame: 0 })
    }
}

/// The push constants of `shatter.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct StepConstants {
    axis: Vec3,
    spin_rad_s: f32,
    outward: [f32; 2],
    axial: [f32; 2],
    life_s: [f32; 2],
    radius_m: f32,
    max_speed: f32,
    size_m: f32,
    gravity: f32,
    drag_per_s: f32,
    floor_m: f32,
    dt: f32,
    seed: u32,
    count: u32,
    spawn: u32,
    ticks: [u32; 2],
}

const _: () = assert!(size_of::<StepConstants>() == 88, "the size that its shader reads");

/// The push constants of `debris.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct DrawConstants {
    origin: Vec3,
    age_s: f32,
    color: Vec3,
    alpha: f32,
    ember: Vec3,
    has_history: u32,
    previous_origin: Vec3,
    previous_alpha: f32,
}

const _: () = assert!(size_of::<DrawConstants>() == 64, "the size that its shader reads");

impl DebrisDraw {
    /// The dispatch that advances `entry` to this frame's ticks. `None` if they are already
    /// there.
    pub(super) fn step(&self, entry: &DebrisBuffers) -> Option<StepConstants> {
        let [from, to] = self.ticks;
        let reached = entry.ticks.map(|[_, current]| current).filter(|&current| current <= from);
        let Shatter {
            axis,
            spin_rad_s,
            outward,
            axial,
            radius_m,
            max_speed,
            size_m,
            gravity,
            drag_per_s,
            seed,
            ..
        } = entry.shatter;
        (entry.ticks != Some(self.ticks)).then(|| StepConstants {
            axis,
            spin_rad_s,
            outward,
            axial,
            life_s: entry.shatter.lives_s(),
            radius_m,
            max_speed,
            size_m,
            gravity,
            drag_per_s,
            floor_m: entry.shatter.floor_m.unwrap_or(f32::MIN),
            dt: Debris::TICK_S as f32,
            seed,
            count: entry.count,
            spawn: reached.is_none().into(),
            ticks: [from - reached.unwrap_or(0), to - from],
        })
    }

    pub(super) fn draw(&self, anchor: DVec3) -> DrawConstants {
        let Debris { origin, age_s, color, ember, .. } = self.debris;
        let (previous_origin, previous_age_s) = self.previous.unwrap_or((origin, age_s));
        DrawConstants {
            has_history: self.previous.is_some().into(),
            previous_origin: (previous_origin - anchor).as_vec3(),
            previous_alpha: self.alpha(previous_age_s),
            origin: (origin - anchor).as_vec3(),
            age_s: age_s as f32,
            color: color.to_vec3(),
            alpha: self.alpha(age_s),
            ember: ember.to_vec3(),
        }
    }

    fn alpha(&self, age_s: f64) -> f32 {
        let [from, to] = self.ticks.map(f64::from);
        ((age_s / Debris::TICK_S - from) / (to - from)) as f32
    }
}
