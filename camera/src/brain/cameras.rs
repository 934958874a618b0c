//! All of a brain's cameras. Only those that are asked for run.

use glam::DVec3;

use super::mix::{Manner, Sides, mix};
use super::operator::Steering;
use super::running::Running;
use crate::cues::{Clock, Cue};
use crate::math::Angles;
use crate::rig::{Rig, Role};
use crate::stages::{Notes, Setting};

/// The cameras of a rig, by their index in it.
#[derive(Clone, Debug)]
pub(super) struct Cameras {
    pub(super) rig: Rig,
    running: Vec<Running>,
    /// When each last stepped.
    stepped: Vec<Option<Moment>>,
    /// For each part of a mix, the way round that it took.
    sides: Vec<Sides>,
    now: Moment,
    /// The frame before `now`.
    then: Moment,
}

/// Counts of frames: all of them, and those in which game time passed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Moment {
    real: u64,
    game: u64,
}

impl Cameras {
    pub(super) fn new(rig: &Rig) -> Self {
        let count = rig.cameras().len();
        Self {
            rig: rig.clone(),
            running: rig.cameras().iter().map(Running::new).collect(),
            stepped: vec![None; count],
            sides: vec![Sides::default(); count],
            now: Moment::default(),
            then: Moment::default(),
        }
    }

    pub(super) fn begin_frame(&mut self, game_dt: f64) {
        self.then = self.now;
        self.now =
            Moment { real: self.then.real + 1, game: self.then.game + u64::from(game_dt > 0.0) };
    }

    pub(super) fn get(&self, camera: usize) -> &Running {
        &self.running[camera]
    }

    pub(super) fn get_mut(&mut self, camera: usize) -> &mut Running {
        &mut self.running[camera]
    }

    /// Whether a camera has run for all the time on its clock, up to this frame.
    pub(super) fn is_awake(&self, camera: usize) -> bool {
        self.stepped[camera].is_some_and(|at| match self.rig.cameras()[camera].clock {
            Clock::Real => at.real >= self.then.real,
            Clock::Game => at.game >= self.then.game,
        })
    }

    /// Steps a camera, unless it has already stepped in this frame. One that has slept starts settled.
    #[inline]
    pub(super) fn step(
        &mut self,
        camera: usize,
        steering: Steering,
        setting: &Setting<'_>,
        notes: &mut Notes,
    ) -> &Running {
        if self.stepped[camera] != Some(self.now) {
            if !self.is_awake(camera) {
                self.running[camera].reset();
            }
            self.stepped[camera] = Some(self.now);
            match self.rig.role(camera) {
                Role::Mix(_) => self.step_mix(camera, steering, setting, notes),
                _ => {
                    self.running[camera].step(&self.rig.cameras()[camera], steering, setting, notes)
                }
            }
        }
        &self.running[camera]
    }

    #[inline(never)]
    fn step_mix(
        &mut self,
        camera: usize,
        steering: Steering,
        setting: &Setting<'_>,
        notes: &mut Notes,
    ) {
        let rig = self.rig.clone();
        let Role::Mix(parts) = rig.role(camera) else { return };
        let (mut total, mut turned) = (0.0, Angles::ZERO);
        for (index, (&part, share)) in parts.iter().zip(&rig.cameras()[camera].mix).enumerate() {
            let signal = share.signal.as_ref().map_or(1.0, |signal| setting.cues.signal(signal));
            let weight = share.weight * signal.clamp(0.0, 1e6);
            let running = self.step(part, steering, setting, notes);
            let (shot, own_turn) = (*running.shot, running.operator.turned);
            total += weight;
            let mixed = &mut *self.running[camera].shot;
            if index == 0 {
                (*mixed, turned) = (shot, own_turn);
            } else if weight > 0.0 {
                *mixed = mix(
                    mixed,
                    &shot,
                    weight / total,
                    Manner::PLAIN,
                    &mut self.sides[part],
                    setting,
                );
            }
        }
        self.running[camera].operator.turned = turned;
    }

    /// Passes a warp, correction or origin shift to every camera. If it makes the `live` one jump,
    /// gives how far that one was carried.
    pub(super) fn take(&mut self, event: &Cue, live: Option<usize>) -> Option<DVec3> {
        let shows = |camera| match live.map(|live| (live, self.rig.role(live))) {
            Some((_, Role::Mix(parts))) => parts.contains(&camera),
            live => live.is_some_and(|(live, _)| live == camera),
        };
        if !matches!(event, Cue::Warp { .. } | Cue::Correction { .. } | Cue::OriginShift(_)) {
            return None;
        }
        let mut carried = None;
        for (index, (running, camera)) in
            self.running.iter_mut().zip(self.rig.cameras()).enumerate()
        {
            let from = running.shot.pose.position;
            if running.take(camera, event) && shows(index) {
                carried = Some(running.shot.pose.position - from);
            }
        }
        if let Cue::OriginShift(by) = event { Some(*by) } else { carried }
    }
}
