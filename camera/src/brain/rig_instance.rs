//! The running state of one rig. It connects selection, the cameras and blending.

use glam::DVec3;

use super::blending::{BlendContext, BlendManager, Blended};
use super::pipeline::{CameraSet, ControlSource};
use super::selection::{Override, SavedControl, Selection, Selector};
use crate::cues::{Cue, Cues};
use crate::rig::Rig;
use crate::stages::{FrameContext, FrameReport, Shot};
use crate::view::View;

/// Cameras are referred to by their index in the rig.
#[derive(Clone, Debug)]
pub(super) struct RigInstance {
    pub(super) cameras: CameraSet,
    pub(super) selector: Selector,
    pub(super) blends: BlendManager,
    /// The cameras that run even when they are not live.
    standby: Vec<usize>,
    /// Whether the live camera changed in this frame.
    went_live: bool,
}

impl RigInstance {
    pub(super) fn new(rig: &Rig) -> Self {
        let cameras = rig.cameras();
        Self {
            cameras: CameraSet::new(rig),
            selector: Selector::new(rig),
            blends: BlendManager::new(),
            standby: (0..cameras.len()).filter(|index| cameras[*index].standby).collect(),
            went_live: false,
        }
    }

    /// An instance of another rig, with the state of every camera whose name is in both.
    pub(super) fn with_rig(&self, rig: &Rig) -> Self {
        let new_index = |old: usize| rig.find(self.cameras.rig.cameras()[old].name());
        let mut instance = Self::new(rig);
        instance.cameras.inherit_state(&self.cameras, &new_index);
        instance.selector.inherit_state(&self.selector, &new_index);
        instance.blends.inherit_state(&self.blends, &new_index);
        instance
    }

    /// The index of the live camera.
    pub(super) fn live(&self) -> usize {
        self.blends.live().unwrap_or(0)
    }

    pub(super) fn push_override(&mut self, camera: usize) -> Override {
        let save = |camera| SavedControl { camera, control: self.cameras.get(camera).control };
        self.selector.push_override(camera, self.blends.live().map(save))
    }

    /// Starts a frame, and chooses its live camera.
    #[inline(always)]
    pub(super) fn select(
        &mut self,
        last_view: &View,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) -> Selection {
        self.cameras.begin_frame(frame.game_dt);
        self.selector.select(self.blends.selection, last_view, &mut self.cameras, frame, report)
    }

    /// Runs the live camera, the cameras that it is blending from and those on standby.
    #[inline(always)]
    pub(super) fn run_and_blend(
        &mut self,
        selection: Selection,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) {
        self.went_live = self.blends.live() != Some(selection.live);
        self.blends
            .update(selection, &mut BlendContext { cameras: &mut self.cameras, frame, report });
        for &camera in &self.standby {
            self.cameras.step(camera, ControlSource::NONE, frame, report);
        }
        if self.cameras.get(selection.live).shot.status.resigns {
            self.selector.resign(selection.selected);
        }
    }

    /// The result of [`Self::run_and_blend`].
    #[inline(always)]
    pub(super) fn blended(&self) -> Blended<'_> {
        let live = self.cameras.get(self.live());
        Blended {
            shot: self.blends.shot().unwrap_or(&live.shot),
            live,
            camera: &self.cameras.rig.cameras()[self.live()],
            went_live: self.went_live,
            is_blending: self.blends.progress().is_some(),
            one_shot: &self.cameras.rig.parts().one_shot,
            fade: self.blends.fade(),
        }
    }

    /// The shot that this rig would have shown in this frame, had it not been swapped out.
    #[cold]
    pub(super) fn run_last_frame(mut self, last_view: &View, frame: &FrameContext<'_>) -> Shot {
        let ignored = &mut FrameReport::default();
        let selection = self.select(last_view, frame, ignored);
        self.run_and_blend(selection, frame, ignored);
        *self.blended().shot
    }

    /// Applies a warp, a correction or an origin shift. If the view jumps, returns how far.
    pub(super) fn apply_warp(&mut self, event: &Cue, cues: &Cues) -> Option<DVec3> {
        let by = self.cameras.apply_warp(event, cues, self.blends.live())?;
        self.blends.shift(by);
        Some(by)
    }
}
