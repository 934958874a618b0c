//! The OpenXR reference space, and the head's pose in it.

use std::ptr;

use glam::{Quat, Vec3};
use openxr::{self as xr, sys};
use sightline_camera::Pose;
use sightline_camera::vr::{Eye, Head};

use super::error::{XrError, unless_transient};

pub(super) const STEREO: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;

/// Each eye's pose and field of view, which must be submitted with the frame as the runtime gave
/// them.
pub(super) type EyeViews = [(xr::Posef, xr::Fovf); 2];

/// `STAGE` is given up after this many attempts in a row in which only `LOCAL` found the head.
const STAGE_ATTEMPTS: u32 = 30;

pub(super) struct TrackingSpace {
    pub(super) space: xr::Space,
    /// `LOCAL`, while `space` is `STAGE`. A runtime may list `STAGE` and be unable to locate it, as
    /// when no play area has been set up.
    fallback: Option<xr::Space>,
    failed_attempts: u32,
    /// When a pending recentre takes effect.
    recentre_at: Option<xr::Time>,
    /// The last known eye views.
    pub(super) eye_views: Option<EyeViews>,
}

impl TrackingSpace {
    /// Uses `STAGE`, whose origin is on the floor, or else `LOCAL`, whose origin is at the head.
    pub(super) fn new(session: &xr::Session<xr::Vulkan>) -> xr::Result<Self> {
        let create = |kind| session.create_reference_space(kind, xr::Posef::IDENTITY);
        let local = create(xr::ReferenceSpaceType::LOCAL)?;
        let (space, fallback) = match create(xr::ReferenceSpaceType::STAGE) {
            Ok(stage) => (stage, Some(local)),
            Err(_) => (local, None),
        };
        Ok(Self { space, fallback, failed_attempts: 0, recentre_at: None, eye_views: None })
    }

    pub(super) fn has_floor(&self) -> bool {
        self.fallback.is_some()
    }

    /// Records a pending change to any reference space. Recentring changes only `LOCAL`, but the
    /// game must respond to it in either space.
    pub(super) fn schedule_recentre(&mut self, at: xr::Time) {
        self.recentre_at = Some(at);
    }

    pub(super) fn take_recentred(&mut self, now: xr::Time) -> bool {
        self.recentre_at.take_if(|at| at.as_nanos() <= now.as_nanos()).is_some()
    }

    /// Changes to `LOCAL` if only it has found the head for a while. Call it once a frame, before
    /// anything is located, so that a frame uses one space.
    pub(super) fn fall_back_if_needed(&mut self, time: xr::Time) {
        if let Some(local) = self.fallback.take_if(|_| self.failed_attempts >= STAGE_ATTEMPTS) {
            self.space = local;
            self.eye_views = None;
            self.recentre_at = Some(time);
        }
    }

    /// The latest prediction of the head's pose at `time`. `None` until the head is first tracked.
    pub(super) fn locate(
        &mut self,
        session: &xr::Session<xr::Vulkan>,
        time: xr::Time,
    ) -> Result<Option<Head>, XrError> {
        let located = xr::ViewStateFlags::ORIENTATION_VALID | xr::ViewStateFlags::POSITION_VALID;
        let (flags, mut eye_views) = locate_views(session, &self.space, time)?;
        match self.fallback.as_ref().filter(|_| !flags.contains(located)) {
            Some(local) if locate_views(session, local, time)?.0.contains(located) => {
                self.failed_attempts += 1;
            }
            _ => self.failed_attempts = 0,
        }
        if flags.contains(xr::ViewStateFlags::ORIENTATION_VALID) {
            // Without positional tracking, keep the last position and use the new orientation.
            if !flags.contains(xr::ViewStateFlags::POSITION_VALID) {
                for (eye, (pose, _)) in eye_views.iter_mut().enumerate() {
                    pose.position =
                        self.eye_views.map(|last| last[eye].0.position).unwrap_or_default();
                }
            }
            self.eye_views = Some(eye_views);
        }
        Ok(self.eye_views.map(|eye_views| Head::new(eye_views.map(eye))))
    }
}

/// The eyes in `space`, and which parts of their poses are valid.
fn locate_views(
    session: &xr::Session<xr::Vulkan>,
    space: &xr::Space,
    time: xr::Time,
) -> Result<(xr::ViewStateFlags, EyeViews), XrError> {
    let info = sys::ViewLocateInfo {
        ty: sys::ViewLocateInfo::TYPE,
        next: ptr::null(),
        view_configuration_type: STEREO,
        display_time: time,
        space: space.as_raw(),
    };
    let next = ptr::null_mut();
    let view_state_flags = xr::ViewStateFlags::EMPTY;
    let mut state = sys::ViewState { ty: sys::ViewState::TYPE, next, view_state_flags };
    let view = sys::View {
        ty: sys::View::TYPE,
        next,
        pose: xr::Posef::IDENTITY,
        fov: xr::Fovf::default(),
    };
    let mut views = [view; 2];
    let mut count = 0;
    // The `openxr` crate's wrapper allocates, so call the function pointer directly.
    let locate = session.instance().fp().locate_views;
    // SAFETY: the handles are live, and `views` has room for the two that are asked for.
    let result =
        unsafe { locate(session.as_raw(), &info, &mut state, 2, &mut count, views.as_mut_ptr()) };
    let flags = if result.into_raw() < 0 { Err(result) } else { Ok(state.view_state_flags) };
    Ok((unless_transient(flags)?.unwrap_or_default(), views.map(|view| (view.pose, view.fov))))
}

fn eye((at, fov): (xr::Posef, xr::Fovf)) -> Eye {
    let angles = [fov.angle_left, fov.angle_right, fov.angle_up, fov.angle_down];
    Eye::from_angles(pose(at), angles.map(f64::from))
}

pub(super) fn pose(xr::Posef { orientation: turn, position: at }: xr::Posef) -> Pose {
    let rotation = Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w).as_dquat().normalize();
    Pose::new(Vec3::new(at.x, at.y, at.z).as_dvec3(), rotation)
}
