//! The list of steps that one virtual camera runs on each frame.

use super::settings::LiveSettings;
use crate::math::Pose;
use crate::rig::Camera;
use crate::stages::{Context, PitchSource, Shot, Slot, StageInstance};

/// A stage, or a fixed operation between slots. A camera has only the operations that it needs.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "most steps are stages, and a box would slow them")]
pub(super) enum Step {
    Stage(StageInstance),
    /// Before the goal slot: updates a driven lens and driven amounts.
    DriveLens,
    /// After the steer slot: applies the proposed turn, if there is no look input.
    ApplySteering,
    /// After the aim slot: applies the lens's `roll_deg`.
    Roll,
    /// Before the camera's own effects: keeps the pose in [`Shot::noise`].
    BeginEffects,
    /// After them: restores that pose, and leaves their offset from it there.
    EndEffects,
}

impl Step {
    /// A camera's steps, in running order.
    pub(super) fn all(camera: &Camera, takes_look_input: bool, pitch: PitchSource) -> Vec<Self> {
        let stages = StageInstance::all(Some(&camera.name), &camera.stages, pitch).into_iter();
        let mut steps: Vec<_> = stages.map(|stage| (stage.slot(), Self::Stage(stage))).collect();
        if takes_look_input {
            steps.push((Slot::Steer, Self::ApplySteering));
        }
        if camera.lens.roll_deg != 0.0 || camera.drives.lens.is_driven("roll_deg") {
            steps.push((Slot::Aim, Self::Roll));
        }
        if camera.has_effects() {
            steps.extend([(Slot::Limits, Self::BeginEffects), (Slot::Effects, Self::EndEffects)]);
        }
        if !camera.drives.lens.is_empty() || !camera.drives.amounts.is_empty() {
            steps.insert(0, (Slot::Goal, Self::DriveLens));
        }
        // The sort is stable, so each operation keeps its place in its slot.
        steps.sort_by_key(|(slot, _)| *slot);
        steps.into_iter().map(|(_, step)| step).collect()
    }

    /// Runs an operation that few cameras have. It is kept out of the loop over the steps.
    #[inline(never)]
    pub(super) fn run_rare(
        &self,
        settings: &mut LiveSettings,
        shot: &mut Shot,
        cx: &mut Context<'_>,
    ) {
        match self {
            Self::DriveLens => settings.drive_lens_and_amounts(shot, cx),
            Self::Roll => settings.roll(shot),
            Self::BeginEffects => {
                shot.noise = Some(shot.pose);
                cx.unshaken_position = Some(shot.pose.position);
            }
            Self::EndEffects => {
                let (shaken, pose) = (shot.pose, shot.noise.unwrap_or(shot.pose));
                let rotation = pose.rotation.conjugate() * shaken.rotation;
                shot.noise = Some(Pose::new(pose.to_local(shaken.position), rotation))
                    .filter(Pose::is_finite);
                shot.pose = pose;
            }
            Self::Stage(_) | Self::ApplySteering => {}
        }
    }

    pub(super) fn stage(&self) -> Option<&StageInstance> {
        if let Self::Stage(instance) = self { Some(instance) } else { None }
    }

    pub(super) fn stage_mut(&mut self) -> Option<&mut StageInstance> {
        if let Self::Stage(instance) = self { Some(instance) } else { None }
    }
}
