//! Shots asked for in a director's words.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::cues::Target;
use crate::math::{Angles, Easing, Pose};
use crate::report::Fault;
use crate::stages::check::{ANGLE, POSITIVE, SCREEN, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// The eyes are this far up a figure.
pub(super) const EYES: f64 = 0.9;
/// How far a low angle looks up, and a high one down.
const LOW_DEG: f64 = 15.0;
const HIGH_DEG: f64 = -35.0;
/// How far each move goes: a part of the distance, of the picture, and two angles.
const PUSH_IN: f64 = 0.4;
const TRUCK: f64 = 0.8;
const CRANE_DEG: f64 = 30.0;
const ARC_DEG: f64 = 90.0;

/// `preset`: shoots the goal at a size and an angle, with a move. The distance comes from the
/// camera's lens, so any `focal_length_mm` from 16 to 200 gives the same framing. It needs no aim
/// stage.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Preset {
    /// `wide`, `medium` or `close`.
    pub size: ShotSize,
    /// `eye`, `low`, `high` or `point_of_view`.
    pub angle: ShotAngle,
    /// How far round from the front the camera stands, toward the goal's left.
    pub bearing_deg: f64,
    /// Mirrors the shot if the last picture was from the goal's right, so that the cut does not
    /// cross the line that the goal faces along.
    pub keep_side: bool,
    /// Where the eyes belong, from −1 to 1 with y up.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub screen: DVec2,
    /// `still`, `push_in`, `truck`, `crane`, `arc` or `handheld`.
    pub motion: Move,
    /// How long the move takes, from when the camera goes live.
    pub seconds: f64,
    /// The move's curve.
    pub curve: Easing,
    #[serde(skip)]
    take: Option<Take>,
}

#[derive(Clone, Copy, Debug)]
struct Take {
    /// The way that the goal faced when the shot began.
    facing_deg: f64,
    /// 1, or −1 where the shot is mirrored.
    side: f64,
    elapsed_s: f64,
}

/// How much of a figure a shot shows.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ShotSize {
    /// All of it, and where it stands.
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
    /// From below, which makes a figure strong.
    Low,
    /// From above, which makes it small.
    High,
    /// From the eyes, looking where the figure faces.
    PointOfView,
}

/// What the camera does during a shot.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Move {
    /// Nothing.
    Still,
    /// Moves closer.
    PushIn,
    /// Moves to its right, without turning.
    Truck,
    /// Rises, and looks down.
    Crane,
    /// Goes round the figure.
    Arc,
    /// Takes the rig's `handheld` effect in full.
    Handheld,
}

impl ShotSize {
    /// The distance from which `figure` is this size.
    pub(super) fn distance(self, figure: &Target, shot: &Shot) -> f64 {
        let heights_in_picture = match self {
            Self::Wide => 2.0,
            Self::Medium => 0.9,
            Self::Close => 0.5,
        };
        figure.height * heights_in_picture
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
        let figure = *shot.goal()?;
        let Take { facing_deg, side, elapsed_s } = self.take.get_or_insert_with(|| {
            let from_right = |last: &Pose| last.forward().dot(figure.rotation * DVec3::X) < 0.0;
            let mirrored = self.keep_side && cx.previous_pose().is_some_and(from_right);
            let side = if mirrored { -1.0 } else { 1.0 };
            Take { facing_deg: cx.facing(&figure).yaw_deg, side, elapsed_s: 0.0 }
        });
        *elapsed_s += cx.dt;
        let done = |motion| match self.motion == motion {
            true => self.curve.apply(*elapsed_s / self.seconds),
            false => 0.0,
        };
        if self.motion == Move::Handheld {
            shot.amounts.sway = 1.0;
        }
        let eyes = figure.point(EYES);
        let pitch_deg = match self.angle {
            ShotAngle::Eye => 0.0,
            ShotAngle::Low => LOW_DEG,
            ShotAngle::High => HIGH_DEG,
            ShotAngle::PointOfView => {
                shot.pose = Pose::new(eyes, figure.rotation.normalize());
                (shot.focus, shot.pivot, shot.display.avatar_opacity) = (None, None, 0.0);
                return Ok(());
            }
        };
        let yaw_deg = *facing_deg + 180.0 + *side * (self.bearing_deg + ARC_DEG * done(Move::Arc));
        let sight = Angles::new(yaw_deg, pitch_deg - CRANE_DEG * done(Move::Crane));
        let direction = cx.rotation(sight) * DVec3::NEG_Z;
        let distance = self.size.distance(&figure, shot) * (1.0 - PUSH_IN * done(Move::PushIn));
        let screen = self.screen * DVec2::new(*side, 1.0 - shot.display.letterbox);
        let rotation = cx.rotation(cx.placing(direction, shot.lens.ray(screen, cx.aspect())));
        shot.pose = Pose::new(eyes - direction * distance, rotation);
        if self.motion == Move::Truck {
            let across = (done(Move::Truck) - 0.5) * TRUCK * cx.aspect();
            shot.pose.position += shot.pose.right() * (across * shot.lens.half_height(distance));
        }
        (shot.focus, shot.pivot) = (Some(eyes), Some(eyes));
        Ok(())
    }

    fn reset(&mut self) {
        self.take = None;
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, bearing_deg: ANGLE; screen: SCREEN; seconds: POSITIVE);
        Ok(())
    }
}
