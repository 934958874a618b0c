//! The built-in stages, each with its slot and the `kind` that a rig file calls it.

use std::any::{Any, TypeId};

use super::{Slot, Stage};

/// Calls `$add::<STAGE>(slot, kind)` on `$to` for every built-in stage, as one method chain.
macro_rules! with_built_in_kinds {
    ($to:expr, $add:ident) => {{
        use $crate::stages::{Slot, aim, body, effects, goal, lens, limits, steer};
        $to.$add::<goal::Pivot>(Slot::Goal, "pivot")
            .$add::<goal::Stance>(Slot::Goal, "stance")
            .$add::<goal::Mount>(Slot::Goal, "mount")
            .$add::<goal::Horizon>(Slot::Goal, "horizon")
            .$add::<goal::Drift>(Slot::Goal, "drift")
            .$add::<goal::Glance>(Slot::Goal, "glance")
            .$add::<goal::Neck>(Slot::Goal, "neck")
            .$add::<goal::LookAhead>(Slot::Goal, "look_ahead")
            .$add::<goal::ForwardFocus>(Slot::Goal, "forward_focus")
            .$add::<goal::PlatformSnap>(Slot::Goal, "platform_snap")
            .$add::<goal::FallLook>(Slot::Goal, "fall_look")
            .$add::<goal::Anchor>(Slot::Goal, "anchor")
            .$add::<goal::Attract>(Slot::Goal, "attract")
            .$add::<goal::Scroll>(Slot::Goal, "scroll")
            .$add::<goal::Bias>(Slot::Goal, "bias")
            .$add::<goal::CursorLead>(Slot::Goal, "cursor_lead")
            .$add::<goal::Group>(Slot::Goal, "group")
            .$add::<goal::Loom>(Slot::Goal, "loom")
            .$add::<steer::Recenter>(Slot::Steer, "recenter")
            .$add::<steer::Whiskers>(Slot::Steer, "whiskers")
            .$add::<steer::SoftLock>(Slot::Steer, "soft_lock")
            .$add::<steer::AimAssist>(Slot::Steer, "aim_assist")
            .$add::<steer::HardLock>(Slot::Steer, "hard_lock")
            .$add::<body::Fixed>(Slot::Body, "fixed")
            .$add::<body::Follow>(Slot::Body, "follow")
            .$add::<body::Orbit>(Slot::Body, "orbit")
            .$add::<body::Frame>(Slot::Body, "frame")
            .$add::<body::Dolly>(Slot::Body, "dolly")
            .$add::<body::Posts>(Slot::Body, "posts")
            .$add::<body::Free>(Slot::Body, "free")
            .$add::<body::Pan>(Slot::Body, "pan")
            .$add::<body::Preset>(Slot::Body, "preset")
            .$add::<body::SideOn>(Slot::Body, "side_on")
            .$add::<body::Toric>(Slot::Body, "toric")
            .$add::<body::Dialogue>(Slot::Body, "dialogue")
            .$add::<aim::Fixed>(Slot::Aim, "fixed")
            .$add::<aim::LookAt>(Slot::Aim, "look_at")
            .$add::<aim::Compose>(Slot::Aim, "compose")
            .$add::<aim::Align>(Slot::Aim, "align")
            .$add::<aim::PanTilt>(Slot::Aim, "pan_tilt")
            .$add::<lens::Widen>(Slot::Lens, "widen")
            .$add::<lens::Sights>(Slot::Lens, "sights")
            .$add::<lens::SpeedWiden>(Slot::Lens, "speed_widen")
            .$add::<lens::Zoom>(Slot::Lens, "zoom")
            .$add::<lens::ZoomSteps>(Slot::Lens, "zoom_steps")
            .$add::<lens::Contain>(Slot::Lens, "contain")
            .$add::<lens::Perspective>(Slot::Lens, "perspective")
            .$add::<lens::DollyZoom>(Slot::Lens, "dolly_zoom")
            .$add::<lens::Clip>(Slot::Lens, "clip")
            .$add::<lens::Dutch>(Slot::Lens, "dutch")
            .$add::<lens::Autofocus>(Slot::Lens, "autofocus")
            .$add::<limits::Collide>(Slot::Limits, "collide")
            .$add::<limits::Slide>(Slot::Limits, "slide")
            .$add::<limits::ConfineVolume>(Slot::Limits, "confine_volume")
            .$add::<limits::ConfineView>(Slot::Limits, "confine_view")
            .$add::<limits::Fade>(Slot::Limits, "fade")
            .$add::<limits::BlindSpot>(Slot::Limits, "blind_spot")
            .$add::<limits::HoldHeading>(Slot::Limits, "hold_heading")
            .$add::<limits::Crosshair>(Slot::Limits, "crosshair")
            .$add::<effects::Shake>(Slot::Effects, "shake")
            .$add::<effects::Impulses>(Slot::Effects, "impulses")
            .$add::<effects::PixelSnap>(Slot::Effects, "pixel_snap")
            .$add::<effects::Bob>(Slot::Effects, "bob")
            .$add::<effects::Dip>(Slot::Effects, "dip")
            .$add::<effects::Recoil>(Slot::Effects, "recoil")
            .$add::<effects::Wield>(Slot::Effects, "wield")
            .$add::<effects::Handheld>(Slot::Effects, "handheld")
    }};
}
#[cfg(feature = "toml")]
pub(crate) use with_built_in_kinds;

/// The rig-file `kind` of a built-in stage, or `None` for any other.
pub(crate) fn built_in_kind(stage: &dyn Stage) -> Option<&'static str> {
    struct Search {
        wanted: TypeId,
        kind: Option<&'static str>,
    }
    impl Search {
        fn compare<T: Any>(self, _slot: Slot, kind: &'static str) -> Self {
            if TypeId::of::<T>() == self.wanted { Self { kind: Some(kind), ..self } } else { self }
        }
    }
    let search = Search { wanted: (stage as &dyn Any).type_id(), kind: None };
    with_built_in_kinds!(search, compare).kind
}
