//! How one virtual camera takes a warp, a network correction or an origin shift.
//!
//! A warp moves the camera and all its stored positions with the target, so that it keeps its lag. A
//! camera that frames a group moves only by the share of the members that were warped.

use glam::DVec3;

use super::VirtualCamera;
use super::target_tracker::TargetTracker;
use crate::cues::{Cue, Cues, Name};
use crate::rig::Camera;
use crate::stages::Warp;

impl VirtualCamera {
    /// Applies a warp, a correction or an origin shift. Returns whether the shot jumps.
    pub(in crate::brain) fn apply_warp(
        &mut self,
        camera: &Camera,
        event: &Cue,
        cues: &Cues,
    ) -> bool {
        match event {
            Cue::Warp { target, by } => {
                let is_followed = camera.main_target() == Some(target);
                for tracker in self.trackers_of(camera, target) {
                    tracker.shift(*by);
                }
                if let Some(share) = self.share_warp(&Warp { target, by: *by, is_followed, cues }) {
                    self.shift_shot(*by * share);
                    return share > 0.0;
                }
                if is_followed {
                    self.shift_stages(*by);
                }
                if camera.follow.as_ref() == Some(target) {
                    self.shift_shot(*by);
                }
                is_followed || camera.look_at.as_ref() == Some(target)
            }
            Cue::Correction { target, by } => {
                for tracker in self.trackers_of(camera, target) {
                    tracker.correct(*by, camera.correction_s);
                }
                false
            }
            Cue::OriginShift(by) => {
                self.shift_stages(*by);
                self.shift_shot(*by);
                for tracker in &mut self.trackers {
                    tracker.shift(*by);
                }
                true
            }
            _ => false,
        }
    }

    /// If a stage frames a group, moves all the other stages by its share of the warp.
    fn share_warp(&mut self, warp: &Warp<'_>) -> Option<f64> {
        let (sharing, share) = (self.stages_mut().enumerate())
            .find_map(|(index, instance)| Some((index, instance.stage.share_warp(warp)?)))?;
        for (index, instance) in self.stages_mut().enumerate() {
            if index != sharing {
                instance.stage.shift(warp.by * share);
            }
        }
        Some(share)
    }

    fn shift_stages(&mut self, by: DVec3) {
        for instance in self.stages_mut() {
            instance.stage.shift(by);
        }
    }

    fn shift_shot(&mut self, by: DVec3) {
        for subject in &mut self.subjects {
            *subject += by;
        }
        self.shot.shift(by);
    }

    fn trackers_of<'a>(
        &'a mut self,
        camera: &'a Camera,
        target: &'a Name,
    ) -> impl Iterator<Item = &'a mut TargetTracker> {
        let names = [camera.main_target(), camera.look_at.as_ref()];
        let named = self.trackers.iter_mut().zip(names);
        named.filter_map(move |(tracker, name)| (name == Some(target)).then_some(tracker))
    }
}
