//! Automatic coverage of a conversation, by the rules of continuity editing.
//!
//! Each line has a preferred setup, followed by a list of fallbacks. The first that passes is used.
//! It must stay on one side of the line between the speakers (the 180° rule), differ enough from
//! the last view to avoid a jump cut (the 30° rule), have room for the camera, and have line of
//! sight. Heads are placed by the rule of thirds, and shots of both speakers use Toric space.
//!
//! If the speakers move and a wall comes between, the camera cuts to another setup. Until the last
//! shot has been held long enough, a wall that approaches slowly pushes the camera in instead.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::cues::{CueKind, Name, Target};
use crate::math::Pose;
use crate::query::Layer;
use crate::report::Fault;
use crate::stages::body::ShotSize;
use crate::stages::check::{SECONDS, numbers};
use crate::stages::probe::Probe;
use crate::stages::toolkit::{EYE_HEIGHT, LineOfAction, ToricPair};
use crate::stages::{Context, Invalid, Reads, Shot, Stage, TargetFilter};

/// The 30° rule, plus a margin for the speakers to move.
const MIN_CUT_DEG: f64 = 33.0;
/// The screen position of a head, by the rule of thirds.
const THIRD: f64 = 1.0 / 3.0;
/// Tried in this order when the preferred setup is blocked, or too similar to the last one.
const FALLBACKS: [Setup; 5] =
    [Setup::OverShoulder, Setup::Medium, Setup::Close, Setup::TwoShot, Setup::Wide];

/// A wall may push the camera in at up to this speed, in metres a second. Any faster is a cut.
const MAX_PUSH_SPEED: f64 = 4.0;
/// The speed at which it then backs out.
const RETURN_SPEED: f64 = 0.5;
/// A cut along the same line must come this many times closer, or it is a jump cut.
const MIN_CUT_IN_RATIO: f64 = 1.5;
/// Rather than come closer than this to a face, the camera cuts at once, or crosses the line.
const MIN_FACE_DISTANCE: f64 = 0.7;
/// The shortest time between searches for a setup that is clear.
const SEARCH_INTERVAL_S: f64 = 0.25;

/// `dialogue`: cuts between shots of two speakers, from one side of the line between them. It
/// checks each shot for line of sight and for room for the camera. It needs no aim stage.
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
    /// The minimum time between cuts. Too low and quick exchanges flicker; too high and the wrong
    /// person is on screen.
    pub min_hold_s: f64,
    #[serde(skip)]
    take: Option<Take>,
    #[serde(skip)]
    filters: [TargetFilter; 2],
    #[serde(skip)]
    line_of_action: LineOfAction,
}

/// A kind of shot in a `dialogue`.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setup {
    /// Both speakers, from the side.
    TwoShot,
    /// The speaker, over the listener's shoulder.
    OverShoulder,
    /// The speaker's whole body.
    Wide,
    /// The speaker from the waist up.
    Medium,
    /// The speaker's head and shoulders.
    Close,
}

/// The shot that is on screen.
#[derive(Clone, Copy, Debug)]
struct Take {
    angle: Coverage,
    /// The line and the speaker that it was chosen for.
    cue: (usize, usize),
    held_s: f64,
    /// The time until it may search again for a setup that is clear.
    search_in_s: f64,
    /// The camera's distance from the face, as a fraction of the setup's. `None` in its first step.
    extension: Option<f64>,
}

impl Take {
    fn new(angle: Coverage, cue: (usize, usize)) -> Self {
        Self { angle, cue, held_s: 0.0, search_in_s: 0.0, extension: None }
    }

    /// Whether a wall `free` metres from the face is too far in for the camera to move in front of.
    fn must_cut(&self, free: f64, length: f64, dt: f64) -> bool {
        let push = self.extension.map_or(0.0, |extension| extension * length - free);
        push > MAX_PUSH_SPEED * dt.max(1.0 / 60.0)
    }

    /// Keeps the camera within `free` metres of the face, on a line `length` long. Returns whether
    /// that takes a cut.
    fn stay_within(&mut self, free: f64, length: f64, dt: f64) -> bool {
        let last = self.extension.map_or(free, |extension| extension * length);
        let cuts = self.must_cut(free, length, dt);
        let limit = if cuts { last / MIN_CUT_IN_RATIO } else { last + RETURN_SPEED * dt };
        self.extension =
            Some(if free.min(limit) < length { free.min(limit) / length } else { 1.0 });
        cuts
    }
}

/// One camera position for the conversation.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Coverage {
    setup: Setup,
    speaker: usize,
    /// The side of the line: 1 where the first speaker appears on the left, and −1 on the other.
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
            filters: Default::default(),
            line_of_action: LineOfAction::default(),
        }
    }
}

/// The two speakers, and the context that is needed to frame them.
struct Scene<'a> {
    speakers: [&'a Target; 2],
    shot: &'a Shot,
    cx: &'a Context<'a>,
}

impl Scene<'_> {
    fn eyes(&self, speaker: usize) -> DVec3 {
        self.speakers[speaker].point(EYE_HEIGHT)
    }

    /// The horizontal direction toward the side where the first speaker appears on the left.
    fn across(&self) -> DVec3 {
        (self.eyes(1) - self.eyes(0)).cross(self.cx.up()).normalize_or(DVec3::Z)
    }

    fn pose(&self, Coverage { setup, speaker, side }: Coverage) -> Option<Pose> {
        let face = self.eyes(speaker);
        let other = self.eyes(1 - speaker);
        // Place the speaker on the third away from the listener, which leaves look room.
        let sign = if speaker == 0 { -side } else { side };
        let clear = self.cx.safe_area().between_bars(self.shot.display.letterbox);
        let ray =
            |x: f64| self.shot.lens.ray(clear.place(DVec2::new(x * sign, THIRD)), self.cx.aspect());
        let both = |other_x, around| {
            let pair = ToricPair { points: [other, face], rays: [ray(other_x), ray(THIRD)] };
            pair.pose(around, 0.0, self.cx.up()).map(|pose| pose.position)
        };
        let single = |size: ShotSize, off_line_deg: f64| {
            let (sin, cos) = off_line_deg.to_radians().sin_cos();
            let toward = self.cx.horizontal(other - face).try_normalize()?;
            let distance = size.distance(self.speakers[speaker], self.shot);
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

    /// Whether the camera fits at `at`, outside the listener, and can see everyone in the shot.
    fn is_clear(&self, angle: Coverage, at: DVec3) -> bool {
        let sees = |speaker| {
            let blocked = |layer| self.cx.world().ray(self.eyes(speaker), at, layer).is_some();
            !blocked(Layer::Solid) && !blocked(Layer::Sight)
        };
        let listener = 1 - angle.speaker;
        at.distance(self.eyes(listener)) > self.speakers[listener].radius + self.probe().radius
            && self.probe().fits(at)
            && sees(angle.speaker)
            && (!angle.shows_both() || sees(listener))
    }

    /// How far the camera can get from the speaker's face toward `at`.
    fn free_distance(&self, angle: Coverage, at: DVec3) -> f64 {
        let face = self.eyes(angle.speaker);
        let start = self.probe().depenetrate(face).unwrap_or(face);
        let end = self.probe().move_toward(start, at);
        face.distance(end)
    }

    /// The first of `angles` that is clear, and that passes the 30° rule against `last`.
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
                round.min(last.forward().angle_between(pose.forward())) >= MIN_CUT_DEG.to_radians()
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
    fn preferred_setup(&self, line: usize) -> Setup {
        self.shots[line % self.shots.len()]
    }

    /// The preferred setup for a line, and then the fallbacks.
    fn angles(&self, (line, speaker): (usize, usize), side: f64) -> impl Iterator<Item = Coverage> {
        let preferred = self.preferred_setup(line);
        [preferred].into_iter().chain(FALLBACKS).map(move |setup| Coverage { setup, speaker, side })
    }

    /// Chooses the first shot. It prefers the side of the line that the camera is already on.
    fn first_take(&self, cue: (usize, usize), scene: &Scene<'_>) -> Take {
        let last = scene.cx.previous_pose().copied();
        let side =
            last.map_or(1.0, |last| (last.position - scene.eyes(0)).dot(scene.across()).signum());
        let either_side = || self.angles(cue, side).chain(self.angles(cue, -side));
        let angle = scene.choose(either_side(), last).or_else(|| scene.choose(either_side(), None));
        let tightest = Coverage { setup: Setup::Close, speaker: cue.1, side };
        Take::new(angle.unwrap_or(tightest), cue)
    }

    /// Another setup for a take that is blocked, if it is time to look for one and one is clear.
    fn replacement(&self, take: &mut Take, pose: Pose, scene: &Scene<'_>) -> Option<Coverage> {
        let length = scene.eyes(take.angle.speaker).distance(pose.position);
        let free = scene.free_distance(take.angle, pose.position);
        // If the camera must cut anyway, another setup is better than a cut along the same line.
        let must_cut = take.must_cut(free, length, scene.cx.dt);
        let is_urgent = must_cut || free < MIN_FACE_DISTANCE;
        let is_due = take.search_in_s <= 0.0 && (is_urgent || take.held_s >= self.min_hold_s);
        if !must_cut && !is_due {
            return None;
        }
        take.search_in_s = SEARCH_INTERVAL_S;
        let on_side = |side| scene.choose(self.angles(take.cue, side), Some(pose));
        on_side(take.angle.side).or_else(|| on_side(-take.angle.side).filter(|_| is_urgent))
    }
}

impl Stage for Dialogue {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (first, first_jumped) = self.filters[0].step(&self.between[0], cx)?;
        let (second, second_jumped) = self.filters[1].step(&self.between[1], cx)?;
        let speaker = usize::from(cx.cues().signal(&self.speaker) >= 0.5);
        let cue = (cx.cues().signal(&self.line) as usize, speaker);
        let scene = Scene { speakers: [&first, &second], shot, cx };

        let has_flipped = self.line_of_action.has_flipped([scene.eyes(0), scene.eyes(1)], cx.up());
        let mut cuts = first_jumped || second_jumped;
        let mut take = self.take.filter(|_| !cuts).unwrap_or_else(|| self.first_take(cue, &scene));
        let before = take.angle;
        take.held_s += cx.dt;
        take.search_in_s -= cx.dt;
        if take.cue != cue && take.held_s >= self.min_hold_s {
            // If no setup passes, keep the current one.
            let next = scene.choose(self.angles(cue, before.side), scene.pose(before));
            take = next.map_or(Take { cue, held_s: 0.0, ..take }, |next| Take::new(next, cue));
        }
        self.take = Some(take);

        let mut pose = scene.pose(take.angle).ok_or(Fault::Undrawable)?;
        let mut is_clear = scene.is_clear(take.angle, pose.position);
        if !is_clear && let Some(angle) = self.replacement(&mut take, pose, &scene) {
            take = Take::new(angle, take.cue);
            pose = scene.pose(angle).ok_or(Fault::Undrawable)?;
            is_clear = true;
        }

        let face = scene.eyes(take.angle.speaker);
        let other = scene.eyes(1 - take.angle.speaker);
        let length = face.distance(pose.position);
        let is_pushed_in = take.extension.is_some_and(|extension| extension < 1.0);
        let free = if is_clear && !is_pushed_in {
            length
        } else {
            scene.free_distance(take.angle, pose.position).min(length)
        };
        cuts |= take.stay_within(free, length, cx.dt);
        self.take = Some(take);
        if let Some(extension) = take.extension.filter(|extension| *extension < 1.0) {
            let pushed_in = face.lerp(pose.position, extension);
            pose.position = scene.probe().depenetrate(pushed_in).unwrap_or(pushed_in);
        } else if is_clear && take.angle.shows_both() {
            cx.add_subject(other);
        }
        shot.pose = pose;
        shot.focus = Some(face);
        shot.pivot = Some(face);
        shot.cut |= cuts || has_flipped || take.angle != before;
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        for target in &self.between {
            reads.add(CueKind::Target, target);
        }
        reads.add(CueKind::Signal, &self.speaker);
        reads.add(CueKind::Signal, &self.line);
    }

    fn reset(&mut self) {
        self.take = None;
        self.filters = Default::default();
        self.line_of_action = LineOfAction::default();
    }

    fn shift(&mut self, by: DVec3) {
        for filter in &mut self.filters {
            filter.shift(by);
        }
    }

    fn inherit_state(&mut self, old: &Self) {
        if self.between == old.between {
            self.filters = old.filters;
            self.line_of_action = old.line_of_action;
        }
        self.take = old.take.map(|mut take| {
            let (line, _) = take.cue;
            // A change to this line's entry in `shots` shows at once.
            if self.preferred_setup(line) != old.preferred_setup(line) {
                take.angle.setup = self.preferred_setup(line);
            }
            take
        });
    }

    fn gives_target(&self) -> bool {
        true
    }

    numbers!(min_hold_s: SECONDS);

    fn check(&self) -> Result<(), Invalid> {
        Invalid::unless(!self.shots.is_empty(), "shots", "must name at least one shot")
    }
}
