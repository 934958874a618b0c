//! The menu: a board in the player's room, which either hand points at.

use glam::DVec3;
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_camera::vr::{PlaySpace, Settings, SnapTurn};

/// Far enough for the eyes to rest on.
const DISTANCE_M: f64 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Resume,
    SnapTurn,
    Vignette,
    Posture,
    Recentre,
    Restart,
}

impl Item {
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

/// An open menu. Its poses are in the room's own axes.
#[derive(Clone, Copy)]
pub(crate) struct Menu(pub(crate) Pose);

impl Menu {
    pub(crate) const WIDTH_M: f64 = 1.0;
    pub(crate) const ROW_M: f64 = 0.12;

    pub(super) fn before(head: Pose) -> Self {
        let level = Angles::new(Angles::with_roll(head.rotation).0.yaw_deg, 0.0);
        Self(Pose::new(head.position + level.forward() * DISTANCE_M, level.rotation()))
    }

    /// The height of an item's middle, from the board's.
    pub(crate) fn height_m(item: Item) -> f64 {
        ((Item::ALL.len() - 1) as f64 / 2.0 - f64::from(item as u8)) * Self::ROW_M
    }

    /// Where `aim` meets the board's plane, in the board's axes.
    pub(crate) fn spot(&self, aim: Pose) -> Option<DVec3> {
        let (from, way) =
            (self.0.to_local(aim.position), self.0.rotation.inverse() * aim.forward());
        (from.z > 0.0 && way.z < -0.1).then(|| from - way * (from.z / way.z))
    }

    pub(crate) fn item_under(&self, aim: Pose) -> Option<Item> {
        let spot = self.spot(aim).filter(|spot| spot.x.abs() < Self::WIDTH_M / 2.0)?;
        Item::ALL
            .into_iter()
            .find(|&item| (spot.y - Self::height_m(item)).abs() <= Self::ROW_M / 2.0)
    }
}
