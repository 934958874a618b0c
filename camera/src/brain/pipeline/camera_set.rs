//! All the virtual cameras of one brain. They run lazily: only when their shot is needed, and at
//! most once in a frame.

use glam::DVec3;

use super::{BlendHints, ControlSource, VirtualCamera, Winding, interpolate};
use crate::cues::{Clock, Cue, Cues};
use crate::math::Angles;
use crate::rig::{Rig, Role};
use crate::stages::{FrameContext, FrameReport};

/// The cameras of a rig, by their index in it.
#[derive(Clone, Debug)]
pub(in crate::brain) struct CameraSet {
    pub(in crate::brain) rig: Rig,
    cameras: Vec<VirtualCamera>,
    /// The frame in which each camera last stepped.
    last_stepped: Vec<Option<FrameCount>>,
    /// For each child of a `mix`, the direction in which it is interpolated.
    windings: Vec<Winding>,
    this_frame: FrameCount,
    last_frame: FrameCount,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct FrameCount {
    /// All frames.
    real: u64,
    /// The frames in which game time passed.
    game: u64,
}

impl CameraSet {
    pub(in crate::brain) fn new(rig: &Rig) -> Self {
        let count = rig.cameras().len();
        Self {
            rig: rig.clone(),
            cameras: rig.cameras().iter().map(VirtualCamera::new).collect(),
            last_stepped: vec![None; count],
            windings: vec![Winding::default(); count],
            this_frame: FrameCount::default(),
            last_frame: FrameCount::default(),
        }
    }

    /// Copies the state of another rig's cameras. `new_index` maps their indices to this set's.
    pub(in crate::brain) fn inherit_state(
        &mut self,
        old: &Self,
        new_index: &impl Fn(usize) -> Option<usize>,
    ) {
        for (from, before) in old.rig.cameras().iter().enumerate() {
            let Some(to) = new_index(from) else { continue };
            let after = &self.rig.cameras()[to];
            let same_targets = before.follow == after.follow && before.look_at == after.look_at;
            self.cameras[to].inherit_state(&old.cameras[from], same_targets);
            self.last_stepped[to] = old.last_stepped[from];
            self.windings[to] = old.windings[from];
        }
        self.this_frame = old.this_frame;
    }

    pub(in crate::brain) fn begin_frame(&mut self, game_dt: f64) {
        self.last_frame = self.this_frame;
        self.this_frame.real += 1;
        self.this_frame.game += u64::from(game_dt > 0.0);
    }

    pub(in crate::brain) fn get(&self, camera: usize) -> &VirtualCamera {
        &self.cameras[camera]
    }

    pub(in crate::brain) fn get_mut(&mut self, camera: usize) -> &mut VirtualCamera {
        &mut self.cameras[camera]
    }

    /// Steps a camera, unless it has already stepped in this frame. A camera that has missed some
    /// time is reset first, so that it does not swing in from where it was last used.
    #[inline(always)]
    pub(in crate::brain) fn step(
        &mut self,
        camera: usize,
        source: ControlSource,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) -> &VirtualCamera {
        if self.last_stepped[camera] != Some(self.this_frame) {
            if !self.is_up_to_date(camera) {
                self.cameras[camera].reset();
            }
            self.last_stepped[camera] = Some(self.this_frame);
            match self.rig.role(camera) {
                Role::Mix(_) => self.step_mix(camera, source, frame, report),
                _ => {
                    let (instance, camera) =
                        (&mut self.cameras[camera], &self.rig.cameras()[camera]);
                    frame.zone(camera.name(), || instance.step(camera, source, frame, report));
                }
            }
        }
        &self.cameras[camera]
    }

    /// Whether a camera stepped in the last frame.
    pub(in crate::brain) fn ran_last_frame(&self, camera: usize) -> bool {
        self.last_stepped[camera] == Some(self.last_frame)
    }

    /// Whether a camera has run for all the time on its clock before this frame.
    fn is_up_to_date(&self, camera: usize) -> bool {
        self.last_stepped[camera].is_some_and(|stepped| match self.rig.cameras()[camera].clock {
            Clock::Real => stepped.real >= self.last_frame.real,
            Clock::Game => stepped.game >= self.last_frame.game,
        })
    }

    /// A `mix` camera's shot is the weighted mean of its children's. It is computed as a running
    /// mean: each child is interpolated in by its share of the total weight so far.
    #[inline(never)]
    fn step_mix(
        &mut self,
        camera: usize,
        source: ControlSource,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) {
        let rig = self.rig.clone();
        let Role::Mix(children) = rig.role(camera) else { return };
        let mut total_weight = 0.0;
        let mut control_turn = Angles::ZERO;
        for (index, (&child, share)) in children.iter().zip(&rig.cameras()[camera].mix).enumerate()
        {
            let signal = share.signal.as_ref().map_or(1.0, |signal| frame.cues.signal(signal));
            let weight = share.weight * signal.clamp(0.0, 1e6);
            total_weight += weight;
            let shot = *self.step(child, source, frame, report).shot;
            if index == 0 {
                *self.cameras[camera].shot = shot;
                control_turn = self.cameras[child].control_turn;
            } else if weight > 0.0 {
                let mean = &mut *self.cameras[camera].shot;
                let winding = &mut self.windings[child];
                let part = weight / total_weight;
                *mean = interpolate(mean, &shot, part, BlendHints::NONE, winding, frame);
            }
        }
        self.cameras[camera].control_turn = control_turn;
    }

    /// Applies a warp, a correction or an origin shift to every camera. If it makes the `live` one
    /// jump, returns how far that camera moved.
    pub(in crate::brain) fn apply_warp(
        &mut self,
        event: &Cue,
        cues: &Cues,
        live: Option<usize>,
    ) -> Option<DVec3> {
        if !matches!(event, Cue::Warp { .. } | Cue::Correction { .. } | Cue::OriginShift(_)) {
            return None;
        }
        let is_on_screen = |camera| {
            live.is_some_and(|live| match self.rig.role(live) {
                Role::Mix(children) => children.contains(&camera),
                _ => live == camera,
            })
        };
        let mut moved = None;
        for (index, instance) in self.cameras.iter_mut().enumerate() {
            let before = instance.shot.pose.position;
            if instance.apply_warp(&self.rig.cameras()[index], event, cues) && is_on_screen(index) {
                moved = Some(instance.shot.pose.position - before);
            }
        }
        if let Cue::OriginShift(by) = event { Some(*by) } else { moved }
    }
}
