//! The stages that a rig file can name.

use serde::de::DeserializeOwned;

use crate::file::strict::{Misread, Strict};
use crate::stages::{Slot, Stage, aim, body, effects, goal, lens, limits, steer};

type Make = fn(Strict<'_>) -> Result<Box<dyn Stage>, Misread>;

/// The `kind`s of stage that a rig file can name. By default, the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry(Vec<(Slot, &'static str, Make)>);

impl Default for Registry {
    fn default() -> Self {
        Self(Vec::new())
            .with::<goal::Pivot>(Slot::Goal, "pivot")
            .with::<goal::Stance>(Slot::Goal, "stance")
            .with::<goal::Mount>(Slot::Goal, "mount")
            .with::<goal::Horizon>(Slot::Goal, "horizon")
            .with::<goal::Drift>(Slot::Goal, "drift")
            .with::<goal::Glance>(Slot::Goal, "glance")
            .with::<goal::Neck>(Slot::Goal, "neck")
            .with::<goal::LookAhead>(Slot::Goal, "look_ahead")
            .with::<goal::ForwardFocus>(Slot::Goal, "forward_focus")
            .with::<goal::PlatformSnap>(Slot::Goal, "platform_snap")
            .with::<goal::FallLook>(Slot::Goal, "fall_look")
            .with::<goal::Anchor>(Slot::Goal, "anchor")
            .with::<goal::Attract>(Slot::Goal, "attract")
            .with::<goal::Scroll>(Slot::Goal, "scroll")
            .with::<goal::Bias>(Slot::Goal, "bias")
            .with::<goal::CursorLead>(Slot::Goal, "cursor_lead")
            .with::<goal::Group>(Slot::Goal, "group")
            .with::<goal::Loom>(Slot::Goal, "loom")
            .with::<steer::Recenter>(Slot::Steer, "recenter")
            .with::<steer::Whiskers>(Slot::Steer, "whiskers")
            .with::<steer::SoftLock>(Slot::Steer, "soft_lock")
            .with::<steer::AimAssist>(Slot::Steer, "aim_assist")
            .with::<steer::HardLock>(Slot::Steer, "hard_lock")
            .with::<body::Fixed>(Slot::Body, "fixed")
            .with::<body::Follow>(Slot::Body, "follow")
            .with::<body::Orbit>(Slot::Body, "orbit")
            .with::<body::Frame>(Slot::Body, "frame")
            .with::<body::Dolly>(Slot::Body, "dolly")
            .with::<body::Posts>(Slot::Body, "posts")
            .with::<body::Free>(Slot::Body, "free")
            .with::<body::Pan>(Slot::Body, "pan")
            .with::<body::Preset>(Slot::Body, "preset")
            .with::<body::SideOn>(Slot::Body, "side_on")
            .with::<body::Toric>(Slot::Body, "toric")
            .with::<body::Dialogue>(Slot::Body, "dialogue")
            .with::<aim::Fixed>(Slot::Aim, "fixed")
            .with::<aim::LookAt>(Slot::Aim, "look_at")
            .with::<aim::Compose>(Slot::Aim, "compose")
            .with::<aim::Align>(Slot::Aim, "align")
            .with::<aim::PanTilt>(Slot::Aim, "pan_tilt")
            .with::<lens::Widen>(Slot::Lens, "widen")
            .with::<lens::Sights>(Slot::Lens, "sights")
            .with::<lens::SpeedWiden>(Slot::Lens, "speed_widen")
            .with::<lens::Zoom>(Slot::Lens, "zoom")
            .with::<lens::ZoomSteps>(Slot::Lens, "zoom_steps")
            .with::<lens::Contain>(Slot::Lens, "contain")
            .with::<lens::Perspective>(Slot::Lens, "perspective")
            .with::<lens::DollyZoom>(Slot::Lens, "dolly_zoom")
            .with::<lens::Clip>(Slot::Lens, "clip")
            .with::<lens::Dutch>(Slot::Lens, "dutch")
            .with::<lens::Autofocus>(Slot::Lens, "autofocus")
            .with::<limits::Collide>(Slot::Limits, "collide")
            .with::<limits::Slide>(Slot::Limits, "slide")
            .with::<limits::ConfineVolume>(Slot::Limits, "confine_volume")
            .with::<limits::ConfineView>(Slot::Limits, "confine_view")
            .with::<limits::Fade>(Slot::Limits, "fade")
            .with::<limits::BlindSpot>(Slot::Limits, "blind_spot")
            .with::<limits::HoldHeading>(Slot::Limits, "hold_heading")
            .with::<limits::Crosshair>(Slot::Limits, "crosshair")
            .with::<effects::Shake>(Slot::Effects, "shake")
            .with::<effects::Impulses>(Slot::Effects, "impulses")
            .with::<effects::PixelSnap>(Slot::Effects, "pixel_snap")
            .with::<effects::Bob>(Slot::Effects, "bob")
            .with::<effects::Dip>(Slot::Effects, "dip")
            .with::<effects::Recoil>(Slot::Effects, "recoil")
            .with::<effects::Wield>(Slot::Effects, "wield")
            .with::<effects::Handheld>(Slot::Effects, "handheld")
    }
}

impl Registry {
    /// With one more kind of stage, in place of any of that name in that slot. All the keys of its
    /// table but `kind` are read into `T`.
    pub fn with<T>(mut self, slot: Slot, kind: &'static str) -> Self
    where
        T: Stage + DeserializeOwned + 'static,
    {
        self.0.retain(|entry| (entry.0, entry.1) != (slot, kind));
        self.0.push((slot, kind, |table| Ok(Box::new(T::deserialize(table)?))));
        self
    }

    /// Every kind, with its slot.
    pub fn kinds(&self) -> impl Iterator<Item = (Slot, &'static str)> {
        self.0.iter().map(|(slot, kind, _)| (*slot, *kind))
    }

    pub(super) fn maker(&self, slot: Slot, kind: &str) -> Option<Make> {
        self.0.iter().find(|entry| (entry.0, entry.1) == (slot, kind)).map(|entry| entry.2)
    }
}
