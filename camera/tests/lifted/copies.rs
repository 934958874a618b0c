//! A second copy of every built-in stage, compiled from the same source file.
//!
//! This module imports nothing, and gives each copy a new module name. So a stage that reaches for a
//! sibling through `super::` does not compile.

#![allow(dead_code, reason = "the tests do not call every constructor")]
#![allow(unreachable_pub, reason = "the stages are public in their own crate")]

macro_rules! copies {
    ($($slot:ident $kind:literal => $module:ident::$stage:ident in $path:tt,)*) => {
        $(#[path = $path] mod $module;)*

        /// The slot and the kind of every copy.
        pub(crate) const KINDS: &[(crate::stages::Slot, &str)] =
            &[$((crate::stages::Slot::$slot, $kind)),*];

        /// A registry in which each copy replaces the built-in stage of its kind.
        pub(crate) fn registry() -> crate::rig::Registry {
            crate::rig::Registry::default()
                $(.with::<$module::$stage>(crate::stages::Slot::$slot, $kind))*
        }
    };
}

copies! {
    Goal "pivot" => goal_pivot::Pivot in "../../src/stages/goal/pivot.rs",
    Goal "stance" => goal_stance::Stance in "../../src/stages/goal/stance.rs",
    Goal "mount" => goal_mount::Mount in "../../src/stages/goal/mount.rs",
    Goal "horizon" => goal_horizon::Horizon in "../../src/stages/goal/horizon.rs",
    Goal "drift" => goal_drift::Drift in "../../src/stages/goal/drift.rs",
    Goal "glance" => goal_glance::Glance in "../../src/stages/goal/glance.rs",
    Goal "neck" => goal_neck::Neck in "../../src/stages/goal/neck.rs",
    Goal "look_ahead" => goal_look_ahead::LookAhead in "../../src/stages/goal/look_ahead.rs",
    Goal "forward_focus" => goal_forward_focus::ForwardFocus in "../../src/stages/goal/forward_focus.rs",
    Goal "platform_snap" => goal_platform_snap::PlatformSnap in "../../src/stages/goal/platform_snap.rs",
    Goal "fall_look" => goal_fall_look::FallLook in "../../src/stages/goal/fall_look.rs",
    Goal "anchor" => goal_anchor::Anchor in "../../src/stages/goal/anchor.rs",
    Goal "attract" => goal_attract::Attract in "../../src/stages/goal/attract.rs",
    Goal "scroll" => goal_scroll::Scroll in "../../src/stages/goal/scroll.rs",
    Goal "bias" => goal_bias::Bias in "../../src/stages/goal/bias.rs",
    Goal "cursor_lead" => goal_cursor_lead::CursorLead in "../../src/stages/goal/cursor_lead.rs",
    Goal "group" => goal_group::Group in "../../src/stages/goal/group.rs",
    Goal "loom" => goal_loom::Loom in "../../src/stages/goal/loom.rs",
    Steer "recenter" => steer_recenter::Recenter in "../../src/stages/steer/recenter.rs",
    Steer "whiskers" => steer_whiskers::Whiskers in "../../src/stages/steer/whiskers.rs",
    Steer "soft_lock" => steer_soft_lock::SoftLock in "../../src/stages/steer/soft_lock.rs",
    Steer "aim_assist" => steer_aim_assist::AimAssist in "../../src/stages/steer/aim_assist.rs",
    Steer "hard_lock" => steer_hard_lock::HardLock in "../../src/stages/steer/hard_lock/mod.rs",
    Body "fixed" => body_fixed::Fixed in "../../src/stages/body/fixed.rs",
    Body "follow" => body_follow::Follow in "../../src/stages/body/follow.rs",
    Body "orbit" => body_orbit::Orbit in "../../src/stages/body/orbit.rs",
    Body "frame" => body_frame::Frame in "../../src/stages/body/frame.rs",
    Body "dolly" => body_dolly::Dolly in "../../src/stages/body/dolly.rs",
    Body "posts" => body_posts::Posts in "../../src/stages/body/posts.rs",
    Body "free" => body_free::Free in "../../src/stages/body/free.rs",
    Body "pan" => body_pan::Pan in "../../src/stages/body/pan/mod.rs",
    Body "preset" => body_preset::Preset in "../../src/stages/body/preset.rs",
    Body "side_on" => body_side_on::SideOn in "../../src/stages/body/side_on.rs",
    Body "toric" => body_toric::Toric in "../../src/stages/body/toric.rs",
    Body "dialogue" => body_dialogue::Dialogue in "../../src/stages/body/dialogue.rs",
    Aim "fixed" => aim_fixed::Fixed in "../../src/stages/aim/fixed.rs",
    Aim "look_at" => aim_look_at::LookAt in "../../src/stages/aim/look_at.rs",
    Aim "compose" => aim_compose::Compose in "../../src/stages/aim/compose.rs",
    Aim "align" => aim_align::Align in "../../src/stages/aim/align.rs",
    Aim "pan_tilt" => aim_pan_tilt::PanTilt in "../../src/stages/aim/pan_tilt.rs",
    Lens "widen" => lens_widen::Widen in "../../src/stages/lens/widen.rs",
    Lens "sights" => lens_sights::Sights in "../../src/stages/lens/sights.rs",
    Lens "speed_widen" => lens_speed_widen::SpeedWiden in "../../src/stages/lens/speed_widen.rs",
    Lens "zoom" => lens_zoom::Zoom in "../../src/stages/lens/zoom.rs",
    Lens "zoom_steps" => lens_zoom_steps::ZoomSteps in "../../src/stages/lens/zoom_steps.rs",
    Lens "contain" => lens_contain::Contain in "../../src/stages/lens/contain.rs",
    Lens "perspective" => lens_perspective::Perspective in "../../src/stages/lens/perspective.rs",
    Lens "dolly_zoom" => lens_dolly_zoom::DollyZoom in "../../src/stages/lens/dolly_zoom.rs",
    Lens "clip" => lens_clip::Clip in "../../src/stages/lens/clip.rs",
    Lens "dutch" => lens_dutch::Dutch in "../../src/stages/lens/dutch.rs",
    Lens "autofocus" => lens_autofocus::Autofocus in "../../src/stages/lens/autofocus.rs",
    Limits "collide" => limits_collide::Collide in "../../src/stages/limits/collide.rs",
    Limits "slide" => limits_slide::Slide in "../../src/stages/limits/slide.rs",
    Limits "confine_volume" => limits_confine_volume::ConfineVolume in "../../src/stages/limits/confine_volume.rs",
    Limits "confine_view" => limits_confine_view::ConfineView in "../../src/stages/limits/confine_view.rs",
    Limits "fade" => limits_fade::Fade in "../../src/stages/limits/fade.rs",
    Limits "blind_spot" => limits_blind_spot::BlindSpot in "../../src/stages/limits/blind_spot.rs",
    Limits "hold_heading" => limits_hold_heading::HoldHeading in "../../src/stages/limits/hold_heading.rs",
    Limits "crosshair" => limits_crosshair::Crosshair in "../../src/stages/limits/crosshair.rs",
    Effects "shake" => effects_shake::Shake in "../../src/stages/effects/shake.rs",
    Effects "impulses" => effects_impulses::Impulses in "../../src/stages/effects/impulses.rs",
    Effects "pixel_snap" => effects_pixel_snap::PixelSnap in "../../src/stages/effects/pixel_snap.rs",
    Effects "bob" => effects_bob::Bob in "../../src/stages/effects/bob.rs",
    Effects "dip" => effects_dip::Dip in "../../src/stages/effects/dip.rs",
    Effects "recoil" => effects_recoil::Recoil in "../../src/stages/effects/recoil.rs",
    Effects "wield" => effects_wield::Wield in "../../src/stages/effects/wield.rs",
    Effects "handheld" => effects_handheld::Handheld in "../../src/stages/effects/handheld.rs",
}

/// The one stage that has no `kind`, because it is only ever added in code.
#[cfg(feature = "clips")]
#[path = "../../src/clips/play.rs"]
pub(crate) mod clips_play;
