//! One running camera's `lens`, `look` and `amounts`, which driven values may change on any step.

use glam::DQuat;

use crate::rig::{Camera, CameraDrives, LensSettings};
use crate::stages::steer::LookSettings;
use crate::stages::{Amounts, Context, PitchSource, Shot};

/// Look input ignores a lens's `roll_deg` up to this, so that circling under a slight dutch angle
/// does not drift in pitch.
const MAX_IGNORED_ROLL_DEG: f64 = 20.0;
/// A driven `far` stays at least this many times `near`.
const MIN_DEPTH_RATIO: f64 = 1.001;

#[derive(Clone, Debug)]
pub(super) struct LiveSettings {
    pub(super) look: LookSettings,
    lens: LensSettings,
    amounts: Amounts,
    drives: CameraDrives,
    pitch: PitchSource,
}

impl LiveSettings {
    pub(super) fn new(camera: &Camera, pitch: PitchSource) -> Self {
        Self {
            look: camera.look.clone(),
            lens: camera.lens.clone(),
            amounts: camera.amounts,
            drives: camera.drives.clone(),
            pitch,
        }
    }

    /// Updates `look`. The shot has the control rotation from before this frame's look input.
    #[inline]
    pub(super) fn drive_look(&mut self, shot: &Shot, cx: &Context<'_>) {
        self.drives.look.apply(&mut self.look, self.pitch, shot, cx);
    }

    /// Gives the shot this step's lens and amounts.
    #[inline(never)]
    pub(super) fn drive_lens_and_amounts(&mut self, shot: &mut Shot, cx: &Context<'_>) {
        self.drives.amounts.apply(&mut self.amounts, self.pitch, shot, cx);
        shot.amounts = self.amounts;
        if !self.drives.lens.is_empty() {
            self.drives.lens.apply(&mut self.lens, self.pitch, shot, cx);
            let base = self.lens.base_lens();
            shot.lens = base.lens;
            shot.lens.far = base.lens.far.max(base.lens.near * MIN_DEPTH_RATIO);
            shot.display.letterbox = 0.0;
            base.fit_to_screen(shot, cx.aspect(), cx.comfort().fov_offset_deg);
        }
    }

    /// Applies the lens's `roll_deg`.
    #[inline(never)]
    pub(super) fn roll(&self, shot: &mut Shot) {
        let roll_deg = self.lens.roll_deg;
        shot.pose.rotation *= DQuat::from_rotation_z(roll_deg.to_radians());
        shot.status.intended_roll_deg += roll_deg;
        if roll_deg.abs() > MAX_IGNORED_ROLL_DEG {
            shot.steering.roll_deg += roll_deg;
        }
    }

    /// Makes each driven value start again, with no lag.
    pub(super) fn reset(&mut self) {
        self.drives.lens.reset();
        self.drives.look.reset();
        self.drives.amounts.reset();
    }

    pub(super) fn inherit_state(&mut self, old: &Self) {
        self.drives.lens.inherit_state(&old.drives.lens, &mut self.lens);
        self.drives.look.inherit_state(&old.drives.look, &mut self.look);
        self.drives.amounts.inherit_state(&old.drives.amounts, &mut self.amounts);
    }
}
