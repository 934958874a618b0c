//! Runs every detector over one view's lines.

use super::finding::{Episodes, Excess, Finding, Kind, Kinds};
use super::framing::Framing;
use super::jitter::Jitter;
use super::limits::Limits;
use super::pop::Pops;
use super::pumping::Pumping;
use super::shot::{Sample, Shot};
use super::{fov_pop, jump_cut, penetration, roll_flip};
use crate::WorldQuery;
use crate::trace::TraceLine;

/// Lines closer than this are not told apart in time: rounding would swamp their velocities.
const SHORTEST_FRAME_S: f64 = 1e-3;

#[derive(Debug, Default)]
pub(super) struct ViewAudit {
    pub(super) last_t: Option<f64>,
    pub(super) cuts: u64,
    pub(super) exempt_s: f64,
    /// Whether there has been any motion to judge.
    pub(super) moved: bool,
    last: Option<Sample>,
    camera: String,
    subjects: usize,
    shot: Shot,
    framing: Framing,
    jitter: Jitter,
    pops: Pops,
    pumping: Pumping,
    episodes: Episodes,
}

impl ViewAudit {
    pub(super) fn new(view: u32) -> Self {
        Self { episodes: Episodes::new(view), ..Self::default() }
    }

    pub(super) fn push(
        &mut self,
        line: &TraceLine,
        mut exempt: Kinds,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
    ) {
        let t = if line.t.is_finite() { line.t } else { self.last_t.unwrap_or(0.0) };
        if let Some(last_t) = self.last_t {
            self.cuts += u64::from(line.cut);
            self.exempt_s += if exempt.is_empty() { 0.0 } else { t - last_t };
        }
        self.last_t = Some(t).filter(|_| line.t.is_finite()).or(self.last_t);
        if !line.is_finite() {
            if !exempt.contains(Kind::NonFinite) {
                self.episodes.note(
                    Kind::NonFinite,
                    t,
                    t,
                    Excess { value: 1.0, limit: 0.0, unit: "frame" },
                );
            }
            return self.end_shot(world, limits);
        }
        if line.fade >= 0.99
            || (line.cut && self.last.is_some_and(|last| last.exempt == Kinds::ALL))
        {
            exempt = Kinds::ALL;
        }

        self.framing.judge(line, exempt, world, limits, &mut self.episodes);
        if let Some(world) = world.filter(|_| !exempt.contains(Kind::Penetration)) {
            penetration::judge(line, world, limits, &mut self.episodes);
        }

        let changed = line.camera != self.camera || line.subjects.len() != self.subjects;
        let sample = Sample::new(line, self.last.as_ref(), changed, exempt);
        match self.last {
            Some(last) if line.cut => {
                jump_cut::judge(&last, &sample, limits, &mut self.episodes);
                self.end_shot(world, limits);
            }
            Some(last) if t - last.t < SHORTEST_FRAME_S => return self.shot.absorb(&sample),
            Some(_) => self.moved = true,
            None => {}
        }
        self.camera.clone_from(&line.camera);
        (self.subjects, self.last) = (line.subjects.len(), Some(sample));
        self.shot.push(sample);
        self.judge_motion(false, world, limits);
    }

    pub(super) fn finish(
        mut self,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
    ) -> Vec<Finding> {
        self.end_shot(world, limits);
        self.episodes.finish()
    }

    fn judge_motion(&mut self, ended: bool, world: Option<&dyn WorldQuery>, limits: &Limits) {
        let episodes = &mut self.episodes;
        while let Some(moment) = self.shot.next(ended) {
            self.jitter.judge(moment, limits, episodes);
            self.pops.judge(moment, world, limits, episodes);
            self.pumping.judge(moment, limits, episodes);
            fov_pop::judge(moment, limits, episodes);
            roll_flip::judge(moment, limits, episodes);
            if let Some(world) = world {
                penetration::judge_passage(moment, world, limits, episodes);
            }
        }
    }

    fn end_shot(&mut self, world: Option<&dyn WorldQuery>, limits: &Limits) {
        self.judge_motion(true, world, limits);
        self.pops.end_shot(&mut self.episodes);
        (self.jitter, self.pumping, self.last) = Default::default();
        self.shot.clear();
    }
}
