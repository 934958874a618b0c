//! Runs every detector over one view's lines.

use super::clock::ClockCheck;
use super::finding::{Episodes, Finding, Kind, KindSet, Measurement};
use super::framing::FramingDetector;
use super::jitter::JitterDetector;
use super::limits::Limits;
use super::pop::PopDetector;
use super::pumping::PumpingDetector;
use super::window::{Sample, SampleWindow};
use super::{fov_pop, jump_cut, penetration, roll_flip};
use crate::WorldQuery;
use crate::trace::TraceLine;

/// Lines closer together than this are merged, because rounding would dominate their velocities.
const MIN_FRAME_S: f64 = 1e-3;

#[derive(Debug, Default)]
pub(super) struct ViewAuditor {
    pub(super) last_t: Option<f64>,
    pub(super) cuts: u64,
    pub(super) exempt_s: f64,
    /// Whether time has advanced within a shot, so that motion could be checked.
    pub(super) moved: bool,
    pub(super) clock: ClockCheck,
    last: Option<Sample>,
    camera: String,
    subjects: usize,
    window: SampleWindow,
    framing: FramingDetector,
    jitter: JitterDetector,
    pops: PopDetector,
    pumping: PumpingDetector,
    episodes: Episodes,
}

impl ViewAuditor {
    pub(super) fn new(view: u32) -> Self {
        Self { episodes: Episodes::new(view), ..Self::default() }
    }

    pub(super) fn push(
        &mut self,
        line: &TraceLine,
        mut exempt: KindSet,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
    ) {
        let t = if line.t.is_finite() { line.t } else { self.last_t.unwrap_or(0.0) };
        if let Some(last_t) = self.last_t {
            self.cuts += u64::from(line.cut);
            self.exempt_s += if exempt.is_empty() { 0.0 } else { t - last_t };
            if line.t.is_finite() {
                self.clock.add(t - last_t, line);
            }
        }
        self.last_t = Some(t).filter(|_| line.t.is_finite()).or(self.last_t);
        if !line.is_finite() {
            if !exempt.contains(Kind::NonFinite) {
                self.episodes.record(
                    Kind::NonFinite,
                    t,
                    t,
                    Measurement { value: 1.0, limit: 0.0, unit: "frame" },
                );
            }
            return self.end_shot(world, limits);
        }
        if line.fade >= 0.99
            || (line.cut && self.last.is_some_and(|last| last.exempt == KindSet::ALL))
        {
            exempt = KindSet::ALL;
        }

        self.framing.detect(line, exempt, world, limits, &mut self.episodes);
        if let Some(world) = world.filter(|_| !exempt.contains(Kind::Penetration)) {
            penetration::detect(line, world, limits, &mut self.episodes);
        }

        let changed = line.camera != self.camera || line.subjects.len() != self.subjects;
        let sample = Sample::new(line, self.last.as_ref(), changed, exempt);
        match self.last {
            Some(last) if line.cut => {
                jump_cut::detect(&last, &sample, limits, &mut self.episodes);
                self.end_shot(world, limits);
            }
            Some(last) if t - last.t < MIN_FRAME_S => return self.window.carry_input(&sample),
            Some(_) => self.moved = true,
            None => {}
        }
        self.camera.clone_from(&line.camera);
        self.subjects = line.subjects.len();
        self.last = Some(sample);
        self.window.push(sample);
        self.run_motion_detectors(false, world, limits);
    }

    pub(super) fn finish(
        mut self,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
    ) -> Vec<Finding> {
        self.end_shot(world, limits);
        if self.clock.coarse_tick_s().is_some() {
            self.episodes.discard(Kind::Jitter);
        }
        self.episodes.finish()
    }

    fn run_motion_detectors(
        &mut self,
        ended: bool,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
    ) {
        let episodes = &mut self.episodes;
        let clock_tick_s = self.clock.coarse_tick_s().unwrap_or(0.0);
        while let Some(cursor) = self.window.next(ended, clock_tick_s) {
            self.jitter.detect(cursor, limits, episodes);
            self.pops.detect(cursor, world, limits, episodes);
            self.pumping.detect(cursor, limits, episodes);
            fov_pop::detect(cursor, limits, episodes);
            roll_flip::detect(cursor, limits, episodes);
            if let Some(world) = world {
                penetration::detect_tunneling(cursor, world, limits, episodes);
            }
        }
    }

    fn end_shot(&mut self, world: Option<&dyn WorldQuery>, limits: &Limits) {
        self.run_motion_detectors(true, world, limits);
        self.pops.end_shot(&mut self.episodes);
        self.jitter = JitterDetector::default();
        self.pumping = PumpingDetector::default();
        self.last = None;
        self.window.clear();
    }
}
