//! The debris that the GPU holds, and what each frame asks of it.

use ash::vk;
use glam::{DVec3, Vec3};
use sightline_sim::scene::{Debris, Shatter};

use super::pipelines::Pipelines;
use super::quality::Settings;
use crate::gpu::{Binding, Buffer, DescriptorPool, FRAMES_IN_FLIGHT, Gpu, GpuError};

/// The size of a piece's traits, and of each of its two states, as `piece.wgsl` has them.
const RECORD_BYTES: usize = 32;
/// Every quality keeps at least this many pieces of a burst, since so few cost nothing.
const FEW: u32 = 256;
/// A burst is distant when every eye is further away than this.
const DISTANT_M: f64 = 150.0;

/// The pieces of one [`Shatter`].
pub(super) struct Cloud {
    shatter: Shatter,
    pub(super) count: u32,
    /// The traits, the previous state and the current one.
    buffers: [Buffer; 3],
    pub(super) set: vk::DescriptorSet,
    _pool: DescriptorPool,
    /// The ticks of the two states, once a frame that steps them has been submitted.
    ticks: Option<[u32; 2]>,
    /// The last frame that drew it.
    used_in: u64,
}

/// What one frame does with one cloud.
pub(super) struct Showing {
    pub(super) cloud: usize,
    pub(super) debris: Debris,
    /// The ticks of the two states that the instant lies between.
    ticks: [u32; 2],
}

/// Clouds are found again by their [`Shatter`], and freed once no frame in flight draws them.
#[derive(Default)]
pub(super) struct Clouds {
    pub(super) held: Vec<Cloud>,
    pub(super) shown: Vec<Showing>,
}

impl Clouds {
    /// Takes frame number `frame`'s list. The frame that last had its slot must have finished.
    pub(super) fn prepare(
        &mut self,
        wanted: &[(Debris, f64)],
        frame: u64,
        gpu: &Gpu,
        pipelines: &Pipelines,
        settings: &Settings,
    ) -> Result<(), GpuError> {
        let is_wanted =
            |cloud: &Cloud| wanted.iter().any(|(debris, _)| debris.shatter == cloud.shatter);
        self.held
            .retain(|cloud| cloud.used_in + FRAMES_IN_FLIGHT as u64 > frame || is_wanted(cloud));
        self.shown.clear();
        for &(debris, distance_m) in wanted {
            let is_free = |index: &usize| self.shown.iter().all(|other| other.cloud != *index);
            let same = (0..self.held.len())
                .filter(is_free)
                .find(|&it| self.held[it].shatter == debris.shatter);
            let cloud = same.unwrap_or(self.held.len());
            if same.is_none() {
                self.held.push(Cloud::new(gpu, pipelines, debris.shatter, settings)?);
            }
            self.held[cloud].used_in = frame;
            let stride = if distance_m > DISTANT_M { settings.distant_debris_ticks } else { 1 };
            let from = (debris.age_s / Debris::TICK_S) as u32 / stride * stride;
            self.shown.push(Showing { cloud, debris, ticks: [from, from + stride] });
        }
        Ok(())
    }

    /// Notes that the steps which this frame asked for are on their way.
    pub(super) fn submitted(&mut self) {
        self.shown.iter().for_each(|showing| self.held[showing.cloud].ticks = Some(showing.ticks));
    }

    /// How many pieces the frame shows, and the bytes that all clouds hold.
    pub(super) fn stats(&self) -> (u64, u64) {
        let pieces = self.shown.iter().map(|showing| u64::from(self.held[showing.cloud].count));
        let buffers = self.held.iter().flat_map(|cloud| &cloud.buffers);
        (pieces.sum(), buffers.map(|buffer| buffer.size() as u64).sum())
    }

    /// Where the pieces of each cloud that was last shown are, as its draw placed them.
    pub(super) fn read_back(&self) -> Result<Vec<Vec<Vec3>>, GpuError> {
        let positions = |showing: &Showing| {
            let [_, previous, current] = &self.held[showing.cloud].buffers;
            let (previous, current) = (previous.read_back()?, current.read_back()?);
            let position =
                |record: &[u8]| bytemuck::pod_read_unaligned::<Vec3>(&record[..size_of::<Vec3>()]);
            let pairs = previous.chunks(RECORD_BYTES).zip(current.chunks(RECORD_BYTES));
            Ok(pairs.map(|(from, to)| position(from).lerp(position(to), showing.alpha())).collect())
        };
        self.shown.iter().map(positions).collect()
    }
}

impl Cloud {
    fn new(
        gpu: &Gpu,
        pipelines: &Pipelines,
        shatter: Shatter,
        settings: &Settings,
    ) -> Result<Self, GpuError> {
        let all = shatter.count.min(Shatter::MOST_PIECES);
        let count = (all * settings.debris_percent / 100).max(all.min(FEW));
        let buffer = |name| Buffer::storage(gpu, name, count as usize * RECORD_BYTES);
        let buffers =
            [buffer("debris traits")?, buffer("previous debris")?, buffer("current debris")?];
        let pool = DescriptorPool::new(gpu, "debris", &[(&pipelines.debris_set, 1)])?;
        let bindings = buffers.iter().map(|buffer| Binding::Buffer(buffer, 0, buffer.size()));
        let set = pool.set(&pipelines.debris_set, bindings)?;
        Ok(Self { shatter, count, buffers, set, _pool: pool, ticks: None, used_in: 0 })
    }
}

/// What `shatter.wgsl` is told.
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
    release: u32,
    ticks: [u32; 2],
}

const _: () = assert!(size_of::<StepConstants>() == 88, "the size that its shader reads");

/// What `debris.wgsl` is told.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct DrawConstants {
    origin: Vec3,
    age_s: f32,
    color: Vec3,
    alpha: f32,
    ember: Vec3,
}

const _: () = assert!(size_of::<DrawConstants>() == 44, "the size that its shader reads");

impl Showing {
    /// The step that brings `cloud` to this frame's ticks, unless it is there already.
    pub(super) fn step(&self, cloud: &Cloud) -> Option<StepConstants> {
        let [from, to] = self.ticks;
        let reached = cloud.ticks.map(|[_, current]| current).filter(|&current| current <= from);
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
        } = cloud.shatter;
        (cloud.ticks != Some(self.ticks)).then(|| StepConstants {
            axis,
            spin_rad_s,
            outward,
            axial,
            life_s: cloud.shatter.lives_s(),
            radius_m,
            max_speed,
            size_m,
            gravity,
            drag_per_s,
            floor_m: cloud.shatter.floor_m.unwrap_or(f32::MIN),
            dt: Debris::TICK_S as f32,
            seed,
            count: cloud.count,
            release: reached.is_none().into(),
            ticks: [from - reached.unwrap_or(0), to - from],
        })
    }

    pub(super) fn draw(&self, anchor: DVec3) -> DrawConstants {
        let Debris { origin, age_s, color, ember, .. } = self.debris;
        DrawConstants {
            origin: (origin - anchor).as_vec3(),
            age_s: age_s as f32,
            color: color.to_vec3(),
            alpha: self.alpha(),
            ember: ember.to_vec3(),
        }
    }

    fn alpha(&self) -> f32 {
        let [from, to] = self.ticks.map(f64::from);
        ((self.debris.age_s / Debris::TICK_S - from) / (to - from)) as f32
    }
}
