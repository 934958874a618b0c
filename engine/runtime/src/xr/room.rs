//! The space that poses are measured in, and the head in it.

use std::ptr;

use glam::{Quat, Vec3};
use openxr::{self as xr, sys};
use sightline_camera::Pose;
use sightline_camera::vr::{Eye, Head};

use super::error::{XrError, failed};

pub(super) const STEREO: xr::ViewConfigurationType = xr::ViewConfigurationType::PRIMARY_STEREO;

/// Each eye's pose and angles, as the runtime gave them and wants them back.
pub(super) type Sights = [(xr::Posef, xr::Fovf); 2];

pub(super) struct Room {
    pub(super) space: xr::Space,
    kind: xr::ReferenceSpaceType,
    /// When a recentring that was announced takes effect.
    moves_at: Option<xr::Time>,
    /// The eyes, as they were last seen.
    pub(super) sights: Option<Sights>,
}

impl Room {
    /// The stage, whose origin is on the floor; or with none, a space round the player's head.
    pub(super) fn new(session: &xr::Session<xr::Vulkan>) -> xr::Result<Self> {
        use xr::ReferenceSpaceType as Kind;
        let has_stage = session.enumerate_reference_spaces()?.contains(&Kind::STAGE);
        let kind = if has_stage { Kind::STAGE } else { Kind::LOCAL };
        let space = session.create_reference_space(kind, xr::Posef::IDENTITY)?;
        Ok(Self { space, kind, moves_at: None, sights: None })
    }

    pub(super) fn has_floor(&self) -> bool {
        self.kind == xr::ReferenceSpaceType::STAGE
    }

    /// Hears that the runtime will move one of its spaces. A player's recentring moves only the
    /// local one, and is meant for the game whichever it uses.
    pub(super) fn expect_move(&mut self, at: xr::Time) {
        self.moves_at = Some(at);
    }

    pub(super) fn take_recentred(&mut self, now: xr::Time) -> bool {
        self.moves_at.take_if(|at| at.as_nanos() <= now.as_nanos()).is_some()
    }

    /// The freshest guess of where the head will be at `time`, once it has ever been seen.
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
        let (next, view_state_flags) = (ptr::null_mut(), xr::ViewStateFlags::EMPTY);
        let mut state = sys::ViewState { ty: sys::ViewState::TYPE, next, view_state_flags };
        let (pose, fov) = (xr::Posef::IDENTITY, xr::Fovf::default());
        let (mut views, mut count) = ([sys::View { ty: sys::View::TYPE, next, pose, fov }; 2], 0);
        // The crate's own wrapper allocates.
        let locate = session.instance().fp().locate_views;
        // SAFETY: the handles are live, and `views` has room for the two that are asked for.
        let result = unsafe {
            locate(session.as_raw(), &info, &mut state, 2, &mut count, views.as_mut_ptr())
        };
        if result.into_raw() < 0 {
            return Err(failed(result));
        }
        let has = |flag| state.view_state_flags.contains(flag);
        if has(xr::ViewStateFlags::ORIENTATION_VALID) {
            let mut sights = views.map(|view| (view.pose, view.fov));
            // A headset that has lost its place still knows which way it faces.
            if !has(xr::ViewStateFlags::POSITION_VALID) {
                for (eye, (pose, _)) in sights.iter_mut().enumerate() {
                    pose.position =
                        self.sights.map(|last| last[eye].0.position).unwrap_or_default();
                }
            }
            self.sights = Some(sights);
        }
        Ok(self.sights.map(|sights| Head::new(sights.map(eye))))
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
