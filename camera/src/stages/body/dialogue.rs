//! Shooting a conversation by the rules of continuity editing.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::preset::{EYES, ShotSize};
use super::toric::Pair;
use crate::cues::{Name, Target};
use crate::math::Pose;
use crate::query::Layer;
use crate::report::Fault;
use crate::stages::check::{SECONDS, in_range};
use crate::stages::probe::Probe;
use crate::stages::{Context, Invalid, Shot, Stage};

/// A cut turns the view by at least 30°; the rest is room for the speakers to shift.
const CUT_DEG: f64 = 33.0;
/// Heads sit on the thirds.
const THIRD: f64 = 1.0 / 3.0;
/// Tried in this order, when the shot that is due is blocked or too like the last.
const FALLBACKS: [Setup; 5] =
    [Setup::OverShoulder, Setup::Medium, Setup::Close, Setup::TwoShot, Setup::Wide];

/// `dialogue`: cuts between shots of two speakers, from one side of the line between them. Each
/// shot is checked for a clear view and room for the camera. It needs no aim stage.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Dialogue {
    /// The two speakers.
    pub between: [Name; 2],
    /// The signal that says who speaks: 0 or 1.
    pub speaker: Name,
    /// The signal that counts lines from 0. A new line or speaker gets a new shot.
    pub line: Name,
    /// The shot for each line, repeating: `two_shot`, `over_shoulder`, `wide`, `medium` or `close`.
    pub shots: Vec<Setup>,
    /// The least time between cuts.
    pub min_hold_s: f64,
    #[serde(skip)]
    take: Option<Take>,
}

/// A kind of shot in a [`Dialogue`].
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setup {
    /// Both speakers, side on.
    TwoShot,
    /// The speaker, past the listener's shoulder.
    OverShoulder,
    /// All of the speaker.
    Wide,
    /// The speaker from the waist up.
    Medium,
    /// The speaker's head and shoulders.
    Close,
}

/// The shot on the screen.
#[derive(Clone, Copy, Debug)]
struct Take {
    angle: Coverage,
    /// The line and the speaker that it was last chosen for.
    cue: (usize, usize),
    held_s: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Coverage {
    setup: Setup,
    speaker: usize,
    /// 1 on the side from which the first speaker is on the left, and −1 on the other.
    side: f64,
}

impl Default for Dialogue {
    fn default() -> Self {
        use Setup::{Close, Medium, OverShoulder, TwoShot};
        Self {
            between: ["player".into(), "npc".into()],
            speaker: "speaker".into(),
            line: "line".into(),
            shots: vec![TwoShot, OverShoulder, OverShoulder, Medium, Close],
            min_hold_s: 1.0,
            take: None,
        }
    }
}

/// The two speakers, and all that is needed to frame them.
struct Scene<'a> {
    figures: [&'a Target; 2],
    shot: &'a Shot,
    cx: &'a Context<'a>,
}

impl Scene<'_> {
    fn eyes(&self, speaker: usize) -> DVec3 {
        self.figures[speaker].point(EYES)
    }

    /// Level, and toward the side on which the first speaker is on the left.
    fn across(&self) -> DVec3 {
        (self.eyes(1) - self.eyes(0)).cross(self.cx.up()).normalize_or(DVec3::Z)
    }

    fn pose(&self, Coverage { setup, speaker, side }: Coverage) -> Option<Pose> {
        let (face, other) = (self.eyes(speaker), self.eyes(1 - speaker));
        // The speaker sits on the third away from the listener, with room to look into.
        let sign = if speaker == 0 { -side } else { side };
        let ray = |x: f64| {
            let screen = DVec2::new(x * sign, THIRD * (1.0 - self.shot.display.letterbox));
            self.shot.lens.ray(screen, self.cx.aspect())
        };
        let both = |other_x, around| {
            let pair = Pair { points: [other, face], rays: [ray(other_x), ray(THIRD)] };
            pair.pose(around, 0.0, self.cx.up()).map(|pose| pose.position)
        };
        let single = |size: ShotSize, off_line_deg: f64| {
            let (sin, cos) = off_line_deg.to_radians().sin_cos();
            let toward = self.cx.horizontal(other - face).try_normalize()?;
            let distance = size.distance(self.figures[speaker], self.shot);
            Some(face + (toward * cos + self.across() * (sin * side)) * distance)
        };
        let position = match setup {
            Setup::TwoShot => both(-THIRD, 0.5),
            Setup::OverShoulder => both(-THIRD, 0.14),
            Setup::Wide => single(ShotSize::Wide, 75.0),
            Setup::Medium => single(ShotSize::Medium, 58.0),
            Setup::Close => single(ShotSize::Close, 24.0),
        }?;
        Some(Pose::new(position, self.cx.rotation(self.cx.placing(face - position, ray(THIRD)))))
    }

    fn probe(&self) -> Probe<'_> {
        Probe::for_lens(self.cx.world(), &self.shot.lens, self.cx.aspect())
    }

    /// Whether the camera fits there, outside the listener, and sees who it is meant to.
    fn is_clear(&self, angle: Coverage, at: DVec3) -> bool {
        let sees = |speaker| {
            let blocked = |layer| self.cx.world().ray(self.eyes(speaker), at, layer).is_some();
            !blocked(Layer::Solid) && !blocked(Layer::Sight)
        };
        let listener = 1 - angle.speaker;
        at.distance(self.eyes(listener)) > self.figures[listener].radius + self.probe().radius
            && self.probe().fits(at)
            && sees(angle.speaker)
            && (!angle.shows_both() || sees(listener))
    }

    /// The first of `angles` that is clear, and far enough round from `last` to cut to.
    fn choose(
        &self,
        mut angles: impl Iterator<Item = Coverage>,
        last: Option<Pose>,
    ) -> Option<Coverage> {
        angles.find(|angle| {
            let Some(pose) = self.pose(*angle) else { return false };
            let face = self.eyes(angle.speaker);
            let differs = |last: Pose| {
                let round = (face - last.position).angle_between(face - pose.position);
                round.min(last.forward().angle_between(pose.forward())) >= CUT_DEG.to_radians()
            };
            last.is_none_or(differs) && self.is_clear(*angle, pose.position)
        })
    }
}

impl Coverage {
    fn shows_both(self) -> bool {
        matches!(self.setup, Setup::TwoShot | Setup::OverShoulder)
    }
}

impl Dialogue {
    fn angles(&self, (line, speaker): (usize, usize), side: f64) -> impl Iterator<Item = Coverage> {
        let due = self.shots[line % self.shots.len()];
        [due].into_iter().chain(FALLBACKS).map(move |setup| Coverage { setup, speaker, side })
    }

    /// Opens on the side of the line that the viewer is already on, if any shot there is clear.
    fn open(&self, cue: (usize, usize), scene: &Scene<'_>) -> Take {
        let last = scene.cx.previous_pose().copied();
        let side =
            last.map_or(1.0, |last| (last.position - scene.eyes(0)).dot(scene.across()).signum());
        let either_side = || self.angles(cue, side).chain(self.angles(cue, -side));
        let angle = scene.choose(either_side(), last).or_else(|| scene.choose(either_side(), None));
        let tightest = Coverage { setup: Setup::Close, speaker: cue.1, side };
        Take { angle: angle.unwrap_or(tightest), cue, held_s: 0.0 }
    }
}

impl Stage for Dialogue {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let figures = [cx.target(&self.between[0])?, cx.target(&self.between[1])?];
        let speaker = usize::from(cx.cues().signal(&self.speaker) >= 0.5);
        let cue = (cx.cues().signal(&self.line) as usize, speaker);
        let scene = Scene { figures, shot, cx };

        let mut take = self.take.unwrap_or_else(|| self.open(cue, &scene));
        let before = take.angle;
        take.held_s += cx.dt;
        if take.cue != cue && take.held_s >= self.min_hold_s {
            // With nothing better to cut to, the shot holds.
            let next = scene.choose(self.angles(cue, before.side), scene.pose(before));
            take = Take { angle: next.unwrap_or(before), cue, held_s: 0.0 };
        }
        self.take = Some(take);

        let (face, other) = (scene.eyes(take.angle.speaker), scene.eyes(1 - take.angle.speaker));
        let mut pose = scene.pose(take.angle).ok_or(Fault::Undrawable)?;
        if !scene.is_clear(take.angle, pose.position) {
            let start = scene.probe().freed(face).unwrap_or(face);
            pose.position = scene.probe().reach(start, pose.position);
        } else if take.angle.shows_both() {
            cx.add_subject(other);
        }
        (shot.pose, shot.focus, shot.pivot) = (pose, Some(face), Some(face));
        shot.cut |= take.angle != before;
        Ok(())
    }

    fn reset(&mut self) {
        self.take = None;
    }

    fn gives_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, min_hold_s: SECONDS);
        Invalid::unless(!self.shots.is_empty(), "shots", "must name at least one shot")
    }
}
