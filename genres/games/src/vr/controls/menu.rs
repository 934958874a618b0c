//! The in-world menu: a panel in the play space, which either hand can point at.

use glam::DVec3;
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_camera::vr::{PlaySpace, Settings, SnapTurn};

/// A comfortable viewing distance.
const DISTANCE_M: f64 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuItem {
    Resume,
    SnapTurn,
    Vignette,
    Posture,
    Recentre,
    Restart,
}

impl MenuItem {
    pub(crate) const ALL: [Self; 6] = [
        Self::Resume,
        Self::SnapTurn,
        Self::Vignette,
        Self::Posture,
        Self::Recentre,
        Self::Restart,
    ];

    pub(crate) fn label(self, settings: Settings) -> &'static str {
        match self {
            Self::Resume => "Resume",
            Self::SnapTurn if settings.snap_turn == SnapTurn::Thirty => "Snap turn: 30 degrees",
            Self::SnapTurn => "Snap turn: 40 degrees",
            Self::Vignette if settings.vignette => "Vignette: on",
            Self::Vignette => "Vignette: off",
            Self::Posture if settings.seated => "Playing: seated",
            Self::Posture => "Playing: standing",
            Self::Recentre => "Recentre",
            Self::Restart => "Restart",
        }
    }

    pub(super) fn apply(self, space: &mut PlaySpace) {
        let settings = &mut space.settings;
        match self {
            Self::SnapTurn if settings.snap_turn == SnapTurn::Thirty => {
                settings.snap_turn = SnapTurn::Forty
            }
            Self::SnapTurn => settings.snap_turn = SnapTurn::Thirty,
            Self::Vignette => settings.vignette ^= true,
            Self::Posture => {
                settings.seated ^= true;
                space.recentre();
            }
            Self::Recentre => space.recentre(),
            Self::Resume | Self::Restart => {}
        }
    }
}

/// An open menu.
#[derive(Clone, Copy)]
pub(crate) struct Menu {
    /// In tracking space.
    pub(crate) pose: Pose,
}

impl Menu {
    pub(crate) const WIDTH_M: f64 = 1.0;
    pub(crate) const ROW_M: f64 = 0.12;

    pub(super) fn in_front_of(head: Pose) -> Self {
        let heading = Angles::new(Angles::with_roll(head.rotation).0.yaw_deg, 0.0);
        Self { pose: Pose::new(head.position + heading.forward() * DISTANCE_M, heading.rotation()) }
    }

    /// The height of an item's centre above the panel's centre.
    pub(crate) fn height_m(item: MenuItem) -> f64 {
        ((MenuItem::ALL.len() - 1) as f64 / 2.0 - f64::from(item as u8)) * Self::ROW_M
    }

    /// Where the ray `aim` meets the panel's plane, in the panel's local space.
    pub(crate) fn hit_point(&self, aim: Pose) -> Option<DVec3> {
        let from = self.pose.to_local(aim.position);
        let direction = self.pose.rotation.inverse() * aim.forward();
        (from.z > 0.0 && direction.z < -0.1).then(|| from - direction * (from.z / direction.z))
    }

    pub(crate) fn item_under(&self, aim: Pose) -> Option<MenuItem> {
        let hit_point =
            self.hit_point(aim).filter(|hit_point| hit_point.x.abs() < Self::WIDTH_M / 2.0)?;
        MenuItem::ALL
            .into_iter()
            .find(|&item| (hit_point.y - Self::height_m(item)).abs() <= Self::ROW_M / 2.0)
    }
}
