//! Standard film shots, described by size, angle and camera move.
//!
//! The distance is solved from the lens, so that the subject has the same size on screen at any
//! focal length.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::cues::Target;
use crate::math::{Angles, Easing, OffsetSmoother, Pose, TurnSmoother};
use crate::report::Fault;
use crate::stages::check::{ANGLE, POSITIVE, SCREEN, numbers};
use crate::stages::toolkit::{EYE_HEIGHT, ease_turn};
use crate::stages::{Context, Shot, Stage};

/// The pitch of a low-angle shot.
const LOW_DEG: f64 = 15.0;
/// The pitch of a high-angle shot.
const HIGH_DEG: f64 = -35.0;
/// The length of a push-in, as a fraction of the distance.
const PUSH_IN: f64 = 0.4;
/// The length of a truck, in half-widths of the screen.
const TRUCK: f64 = 0.8;
/// The angle that a crane rises through.
const CRANE_DEG: f64 = 30.0;
/// The angle that an arc moves through.
const ARC_DEG: f64 = 90.0;

/// `preset`: frames the goal with a standard shot size, angle and move. The distance comes from the
/// camera's lens, so any `focal_length_mm` from 16 to 200 gives the same framing. It needs no aim
/// stage.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Preset {
    /// The shot size: `wide`, `medium` or `close`.
    pub size: ShotSize,
    /// The camera angle: `eye`, `low`, `high` or `point_of_view`.
    pub angle: ShotAngle,
    /// The camera's bearing from the goal's front, toward its left. 0 looks flat and
    /// confrontational; 90 is a profile, which hides the expression.
    pub bearing_deg: f64,
    /// Mirrors the shot if the last view was from the goal's right, so that the cut does not cross
    /// its line of action (the 180° rule).
    pub keep_side: bool,
    /// The eyes' screen position, from −1 to 1 with y up. Too low leaves empty headroom; too high
    /// crops the head.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub screen: DVec2,
    /// The camera move: `still`, `push_in`, `truck`, `crane`, `arc` or `handheld`.
    pub motion: Move,
    /// How long the move takes, from when the camera goes live. Too low feels urgent; too high and
    /// the shot ends before it shows.
    pub seconds: f64,
    /// The move's easing curve.
    pub curve: Easing,
    #[serde(skip)]
    take: Option<Take>,
}

#[derive(Clone, Copy, Debug)]
struct Take {
    /// The goal's yaw when the shot began.
    facing_deg: f64,
    /// 1, or −1 if the shot is mirrored.
    side: f64,
    elapsed_s: f64,
    /// These ease a change of the goal's height or pose.
    height: OffsetSmoother,
    turn: TurnSmoother,
}

/// How much of a character a shot shows.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ShotSize {
    /// The whole body and its surroundings.
    Wide,
    /// From the waist up.
    Medium,
    /// The head and shoulders.
    Close,
}

/// The height from which a shot is taken.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ShotAngle {
    /// Level with the eyes.
    Eye,
    /// From below, which makes a character look strong.
    Low,
    /// From above, which makes a character look weak.
    High,
    /// From the character's eyes, in the direction that it faces.
    PointOfView,
}

/// What the camera does during a shot.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Does not move.
    Still,
    /// Moves closer.
    PushIn,
    /// Moves to its right, without turning.
    Truck,
    /// Rises, and looks down.
    Crane,
    /// Circles the character.
    Arc,
    /// Applies the rig's `handheld` effect at full strength.
    Handheld,
}

impl ShotSize {
    /// The distance at which `character` has this size, with the shot's lens and letterbox.
    pub fn distance(self, character: &Target, shot: &Shot) -> f64 {
        let heights_on_screen = match self {
            Self::Wide => 2.0,
            Self::Medium => 0.9,
            Self::Close => 0.5,
        };
        character.height * heights_on_screen
            / (2.0 * shot.lens.slope() * (1.0 - shot.display.letterbox))
    }
}

impl Default for Preset {
    fn default() -> Self {
        Self {
            size: ShotSize::Medium,
            angle: ShotAngle::Eye,
            bearing_deg: 30.0,
            keep_side: false,
            screen: DVec2::new(0.0, 1.0 / 3.0),
            motion: Move::Still,
            seconds: 4.0,
            curve: Easing::EaseInOutSine,
            take: None,
        }
    }
}

impl Stage for Preset {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let mut character = *shot.goal()?;
        let Take { facing_deg, side, elapsed_s, height, turn } =
            self.take.get_or_insert_with(|| {
                let from_right =
                    |last: &Pose| last.forward().dot(character.rotation * DVec3::X) < 0.0;
                let mirrored = self.keep_side && cx.previous_pose().is_some_and(from_right);
                let side = if mirrored { -1.0 } else { 1.0 };
                Take {
                    facing_deg: cx.facing(&character).yaw_deg,
                    side,
                    elapsed_s: 0.0,
                    height: OffsetSmoother::default(),
                    turn: TurnSmoother::default(),
                }
            });
        *elapsed_s += cx.dt;
        character.height = height.step(DVec3::Y * character.height, cx.dt).y;
        character.rotation = ease_turn(turn, character.rotation, cx);
        let progress = |motion| match self.motion == motion {
            true => self.curve.apply(*elapsed_s / self.seconds),
            false => 0.0,
        };
        if self.motion == Move::Handheld {
            shot.amounts.sway = 1.0;
        }
        let eyes = character.point(EYE_HEIGHT);
        let pitch_deg = match self.angle {
            ShotAngle::Eye => 0.0,
            ShotAngle::Low => LOW_DEG,
            ShotAngle::High => HIGH_DEG,
            ShotAngle::PointOfView => {
                shot.pose = Pose::new(eyes, character.rotation.normalize());
                shot.focus = None;
                shot.pivot = None;
                shot.display.avatar_opacity = 0.0;
                return Ok(());
            }
        };
        let yaw_deg =
            *facing_deg + 180.0 + *side * (self.bearing_deg + ARC_DEG * progress(Move::Arc));
        let sight = Angles::new(yaw_deg, pitch_deg - CRANE_DEG * progress(Move::Crane));
        let direction = cx.rotation(sight) * DVec3::NEG_Z;
        let distance =
            self.size.distance(&character, shot) * (1.0 - PUSH_IN * progress(Move::PushIn));
        let clear = cx.safe_area().between_bars(shot.display.letterbox);
        let screen = clear.place(self.screen * DVec2::new(*side, 1.0));
        let rotation = cx.rotation(cx.placing(direction, shot.lens.ray(screen, cx.aspect())));
        shot.pose = Pose::new(eyes - direction * distance, rotation);
        if self.motion == Move::Truck {
            let across = (progress(Move::Truck) - 0.5) * TRUCK * cx.aspect();
            shot.pose.position += shot.pose.right() * (across * shot.lens.half_height(distance));
        }
        shot.focus = Some(eyes);
        shot.pivot = Some(eyes);
        Ok(())
    }

    fn reset(&mut self) {
        self.take = None;
    }

    fn inherit_state(&mut self, old: &Self) {
        self.take = old.take;
        if let Some(take) = &mut self.take
            && !self.keep_side
        {
            take.side = 1.0;
        }
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(bearing_deg: ANGLE; screen: SCREEN; seconds: POSITIVE);
}
