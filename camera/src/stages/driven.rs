//! Driven values: numbers that follow the game, through an input, a curve and damping.

use serde::Deserialize;

use super::check::SECONDS;
use super::{Context, Shot};
use crate::cues::{Condition, Name};
use crate::math::{Curve, Damper, Ramp, Response, smoothstep};

/// A number that follows the game. In a rig file it stands in place of any number of a stage, a
/// `lens`, a `look` or `amounts`:
///
/// ```toml
/// body = { kind = "orbit", distance = { signal = "speed", curve = [[0, 3], [20, 7]], damping_s = 1 } }
/// ```
///
/// In code, pass one to [`Camera::drive`](crate::Camera::drive). Cloning one allocates nothing.
#[doc(alias("binding", "parameter", "FreeLookModifier"))]
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(try_from = "DrivenKeys")]
#[non_exhaustive]
pub struct Driven {
    /// What it reads.
    pub input: Input,
    mapping: Mapping,
    smoothing: Smoothing,
}

/// What a [`Driven`] value reads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A signal.
    Signal(Name),
    /// 1 while a condition holds, and otherwise 0.
    State(Condition),
    /// The camera's own pitch in degrees: positive looks up.
    Pitch,
    /// The speed of the camera's goal, in metres a second.
    Speed,
    /// The screen's width ÷ its height.
    Aspect,
}

#[derive(Clone, Debug, PartialEq)]
enum Mapping {
    Identity,
    Curve(Curve),
    Smoothstep([f64; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Smoothing {
    None,
    /// A spring with this settling time, for an input that may jump.
    Spring(f64),
    /// The same, for an input that moves continuously.
    Trail(f64),
    Ramp {
        in_s: f64,
        out_s: f64,
    },
}

impl Driven {
    /// The input itself, with no damping.
    pub fn new(input: Input) -> Self {
        Self { input, mapping: Mapping::Identity, smoothing: Smoothing::None }
    }

    /// Passes the input through a curve.
    pub fn curve(self, curve: Curve) -> Self {
        Self { mapping: Mapping::Curve(curve), ..self }
    }

    /// Passes the input through [`smoothstep`], to go from 0 to 1 between these two inputs.
    pub fn smoothstep(self, between: [f64; 2]) -> Self {
        Self { mapping: Mapping::Smoothstep(between), ..self }
    }

    /// Damps the result with a spring, which leaves 1% of a gap after `damping_s`.
    pub fn damped(self, damping_s: f64) -> Self {
        let smoothing =
            if damping_s > 0.0 { Smoothing::Spring(damping_s) } else { Smoothing::None };
        Self { smoothing, ..self }
    }

    /// As [`Self::damped`], for an input that never jumps.
    pub fn trailing(self, damping_s: f64) -> Self {
        Self { smoothing: Smoothing::Trail(damping_s), ..self }
    }

    /// Makes the result a [`Ramp`], which eases to 1 in `in_s` while it is above 0, and otherwise to
    /// 0 in `out_s`.
    pub fn ramped(self, in_s: f64, out_s: f64) -> Self {
        Self { smoothing: Smoothing::Ramp { in_s, out_s }, ..self }
    }

    /// The points of its curve. There are none if it has no curve.
    pub fn points(&self) -> &[[f64; 2]] {
        if let Mapping::Curve(curve) = &self.mapping { curve.points() } else { &[] }
    }

    /// The value for an input, before its key's range and any damping.
    #[inline]
    pub fn at(&self, input: f64) -> f64 {
        match &self.mapping {
            Mapping::Identity => input,
            Mapping::Curve(curve) => curve.at(input),
            Mapping::Smoothstep([from, to]) => smoothstep(*from, *to, input),
        }
    }
}

/// Where [`Input::Pitch`] is read from. It is the newest pitch that is known at that step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum PitchSource {
    /// The pose in this step, once the aim has run.
    #[default]
    Pose,
    /// The control rotation, which already has this frame's look input.
    Control,
    /// The pose in the last step.
    LastPose,
}

/// The running state of a [`Driven`] value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Driver {
    spring: Damper<f64>,
    ramp: Ramp,
    /// The undamped value in the last step, and whether it changed in that step.
    last: Option<(f64, bool)>,
    /// The spring as it would be if the last step's jump had been continuous motion.
    spring_if_moving: Option<Damper<f64>>,
}

impl Driver {
    /// The value in this step, from `low` to `high`.
    #[inline]
    pub(super) fn step(
        &mut self,
        driven: &Driven,
        [low, high]: [f64; 2],
        pitch: PitchSource,
        shot: &Shot,
        cx: &Context<'_>,
    ) -> f64 {
        // The limit comes before damping too, so that a wild signal cannot wind the spring up.
        // `max` and `min` also replace a NaN.
        let wanted = driven.at(read(&driven.input, pitch, shot, cx)).max(low).min(high);
        let value = match driven.smoothing {
            Smoothing::None => return wanted,
            Smoothing::Trail(seconds) => {
                self.spring.follow(wanted, Response::Spring.over(seconds), cx.dt)
            }
            Smoothing::Spring(seconds) => self.damp(&driven.input, wanted, seconds, cx.dt),
            Smoothing::Ramp { in_s, out_s } => {
                let on = wanted > 0.0;
                self.ramp.step(on, if on { in_s } else { out_s }, cx.dt)
            }
        };
        value.max(low).min(high)
    }

    /// A spring agrees across frame rates only if it knows whether its goal jumped or moved. A state
    /// always jumps. Any other change from rest is taken as a jump, and if it continues in the next
    /// step, the spring is corrected to what it would have been for motion.
    fn damp(&mut self, input: &Input, wanted: f64, seconds: f64, dt: f64) -> f64 {
        let damping = Response::Spring.over(seconds);
        if matches!(input, Input::State(_)) {
            return self.spring.approach(wanted, damping, dt);
        }
        let (last, was_moving) = self.last.unwrap_or((wanted, false));
        let is_moving = wanted != last;
        self.last = Some((wanted, is_moving));
        let if_moving = self.spring_if_moving.take();
        if is_moving && !was_moving {
            self.spring_if_moving.insert(self.spring).follow(wanted, damping, dt);
            self.spring.retarget(wanted);
        } else if let Some(spring) = if_moving.filter(|_| is_moving) {
            self.spring = spring;
        }
        self.spring.follow(wanted, damping, dt)
    }
}

#[inline]
fn read(input: &Input, pitch: PitchSource, shot: &Shot, cx: &Context<'_>) -> f64 {
    let pitch_of =
        |shot: &Shot| shot.pose.forward().dot(cx.up()).clamp(-1.0, 1.0).asin().to_degrees();
    match (input, pitch) {
        (Input::Signal(name), _) => cx.cues().signal(name),
        (Input::State(condition), _) => f64::from(condition.is_true(cx.cues())),
        (Input::Pitch, PitchSource::Control) => shot.control.pitch_deg,
        (Input::Pitch, PitchSource::Pose) => pitch_of(shot),
        (Input::Pitch, PitchSource::LastPose) => cx.last_shot.map_or(0.0, pitch_of),
        (Input::Speed, _) => shot.goal.as_ref().map_or(0.0, |goal| goal.velocity.length()),
        (Input::Aspect, _) => cx.aspect(),
    }
}

/// A number that follows the game. Give one of `signal`, `state` and `source`.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a driven value")]
pub(crate) struct DrivenKeys {
    /// The signal to read.
    signal: Option<Name>,
    /// A state or a condition to read: 1 while it holds, and otherwise 0.
    state: Option<Condition>,
    /// Reads the camera's own `pitch` in degrees, its target's `speed` in metres a second, or the
    /// screen's `aspect` ratio.
    source: Option<Source>,
    /// Points of `[input, value]`, with rising inputs. It has straight lines between them, and holds
    /// its ends. With none, the value is the input itself.
    curve: Option<Curve>,
    /// How long the value takes to follow. Too low and a jump of the input is a pop; too high and
    /// the camera answers late.
    #[serde(default)]
    damping_s: f64,
}

/// An input that the game need not publish.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Source {
    Pitch,
    Speed,
    Aspect,
}

impl TryFrom<DrivenKeys> for Driven {
    type Error = String;

    fn try_from(keys: DrivenKeys) -> Result<Self, String> {
        let input = match (keys.signal, keys.state, keys.source) {
            (Some(signal), None, None) => Input::Signal(signal),
            (None, Some(state), None) => Input::State(state),
            (None, None, Some(Source::Pitch)) => Input::Pitch,
            (None, None, Some(Source::Speed)) => Input::Speed,
            (None, None, Some(Source::Aspect)) => Input::Aspect,
            _ => {
                return Err(
                    "a driven value needs exactly one of `signal`, `state` and `source`".into()
                );
            }
        };
        if !SECONDS.contains(&keys.damping_s) {
            let (seconds, max) = (keys.damping_s, SECONDS.end());
            return Err(format!("`damping_s` is {seconds:?}, and must be from 0 to {max}"));
        }
        let mapping = keys.curve.map_or(Mapping::Identity, Mapping::Curve);
        Ok(Self { mapping, ..Self::new(input).damped(keys.damping_s) })
    }
}
