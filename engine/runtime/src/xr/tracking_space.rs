//! The OpenXR reference space, and the head's pose in it.

use std::ptr;

use glam::{Quat, Vec3};
use openxr::{self as xr, sys};
use sightline_camera::Pose;
use sightline_camera::vr::{Eye, Head};

use super::error::{XrError, to_xr_error};

pub(super) const STEREO: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;

/// Each eye's pose and field of view, which must be submitted with the frame as the runtime gave
/// them.
pub(super) type EyeViews = [(xr::Posef, xr::Fovf); 2];

pub(super) struct TrackingSpace {
    pub(super) space: xr::Space,
    kind: xr::ReferenceSpaceType,
    /// When a pending recentre takes effect.
    recentre_at: Option<xr::Time>,
    /// The last known eye views.
    pub(super) eye_views: Option<EyeViews>,
}

impl TrackingSpace {
    /// Uses `STAGE`, whose origin is on the floor, or else `LOCAL`, whose origin is at the head.
    pub(super) fn new(session: &xr::Session<xr::Vulkan>) -> xr::Result<Self> {
        use xr::ReferenceSpaceType as Kind;
        let has_stage = session.enumerate_reference_spaces()?.contains(&Kind::STAGE);
        let kind = if has_stage { Kind::STAGE } else { Kind::LOCAL };
        let space = session.create_reference_space(kind, xr::Posef::IDENTITY)?;
        Ok(Self { space, kind, recentre_at: None, eye_views: None })
    }

    pub(super) fn has_floor(&self) -> bool {
        self.kind == xr::ReferenceSpaceType::STAGE
    }

    /// Records a pending change to any reference space. Recentring changes only `LOCAL`, but the
    /// game must respond to it in either space.
    pub(super) fn schedule_recentre(&mut self, at: xr::Time) {
        self.recentre_at = Some(at);
    }

    pub(super) fn take_recentred(&mut self, now: xr::Time) -> bool {
        self.recentre_at.take_if(|at| at.as_nanos() <= now.as_nanos()).is_some()
    }

    /// The latest prediction of the head's pose at `time`. `None` until the head is first tracked.
    pub(super) fn locate(
        &mut self,
        session: &xr::Session<xr::Vulkan>,
        time: xr::Time,
    ) -> Result<Option<Head>, XrError> {
        let info = sys::ViewLocateInfo {
            ty: sys::ViewLocateInfo::TYPE,
            next: ptr::null(),
            view_configuration_type: STEREO,
            display_time: time,
            space: self.space.as_raw(),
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
        let result = unsafe {
            locate(session.as_raw(), &info, &mut state, 2, &mut count, views.as_mut_ptr())
        };
        if result.into_raw() < 0 {
            return Err(to_xr_error(result));
        }
        let has = |flag| state.view_state_flags.contains(flag);
        if has(xr::ViewStateFlags::ORIENTATION_VALID) {
            let mut eye_views = views.map(|view| (view.pose, view.fov));
            // Without positional tracking, keep the last position and use the new orientation.
            if !has(xr::ViewStateFlags::POSITION_VALID) {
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

fn eye((at, fov): (xr::Posef, xr::Fovf)) -> Eye {
    let angles = [fov.angle_left, fov.angle_right, fov.angle_up, fov.angle_down];
    Eye::from_angles(pose(at), angles.map(f64::from))
}

pub(super) fn pose(xr::Posef { orientation: turn, position: at }: xr::Posef) -> Pose {
    let rotation = Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w).as_dquat().normalize();
    Pose::new(Vec3::new(at.x, at.y, at.z).as_dvec3(), rotation)
}
