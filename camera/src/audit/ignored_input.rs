//! `ignored_input`: the player gives look input, and the view does not respond.
//!
//! Method: a timer runs while the stick is pushed or the mouse moves. It starts again whenever the
//! view has turned, or has moved relative to its subject. Input in the direction that last had an
//! effect may be pushing against a pitch or yaw limit, so it does not count, unless the view has
//! shown that it turns freely.

use glam::{DQuat, DVec2, DVec3};

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::Sample;

/// A stick that is pushed less than this may be in its dead zone, or on the flat of its curve.
const MIN_STICK: f64 = 0.5;
/// Fewer mouse counts than this may be too few to see.
const MIN_MOUSE_COUNTS: f64 = 100.0;
/// A mouse may report nothing for this long during one movement.
const INPUT_GAP_S: f64 = 0.1;
/// The least response through a 60° lens: to a stick, to a mouse, and by moving the camera.
const STICK_RESPONSE_DEG: f64 = 5.0;
const MOUSE_RESPONSE_DEG: f64 = 0.5;
const RESPONSE_M: f64 = 0.3;
/// Two inputs with a cosine above this have the same direction.
const SAME_DIRECTION_COS: f64 = 0.7;
/// A view that the player has turned through this range has no yaw limit.
const FREE_YAW_DEG: f64 = 200.0;
/// A view this steep may be at its pitch limit, even with no input so far.
const STEEP_SINE: f64 = 0.5;

#[derive(Debug, Default)]
pub(super) struct IgnoredInputDetector {
    wait: Option<Wait>,
    /// The direction of the last input that had an effect.
    answered: DVec2,
    /// The heading that input has turned the view to, and its least and greatest values.
    yaw_deg: f64,
    yaw_range_deg: [f64; 2],
}

/// Input that has had no effect so far.
#[derive(Debug)]
struct Wait {
    t: f64,
    last_input_t: f64,
    rotation: DQuat,
    offset: DVec3,
    mouse_counts: f64,
}

impl IgnoredInputDetector {
    pub(super) fn detect(
        &mut self,
        last: &Sample,
        now: &Sample,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        if now.changed || now.look_locked || now.tracked || now.exempt.contains(Kind::IgnoredInput)
        {
            *self = Self::default();
            return;
        }
        let is_stick = now.stick.length() > MIN_STICK;
        let input = if is_stick { now.stick } else { DVec2::new(now.mouse.x, -now.mouse.y) };
        let Some(direction) = input.try_normalize() else {
            self.wait.take_if(|wait| now.t - wait.last_input_t > INPUT_GAP_S);
            return;
        };
        self.yaw_deg += now.heading_change_deg(last).unwrap_or(0.0);
        let [least_deg, most_deg] = self.yaw_range_deg;
        self.yaw_range_deg = [least_deg.min(self.yaw_deg), most_deg.max(self.yaw_deg)];
        let may_be_at_limit = self.may_be_at_limit(direction, now);

        let offset = |sample: &Sample| sample.position - sample.subject.unwrap_or_default();
        let wait = self.wait.get_or_insert(Wait {
            t: last.t,
            last_input_t: now.t,
            rotation: last.rotation,
            offset: offset(last),
            mouse_counts: 0.0,
        });
        wait.last_input_t = now.t;
        wait.mouse_counts += now.mouse.length();

        let response_deg = if is_stick { STICK_RESPONSE_DEG } else { MOUSE_RESPONSE_DEG };
        let has_turned = wait.rotation.angle_between(now.rotation).to_degrees()
            > response_deg * now.lens_scale();
        // With no subject, motion is a response only in a view from above, which a stick may pan.
        let has_moved = (now.subject.is_some() || (is_stick && is_steep(now)))
            && wait.offset.distance(offset(now)) > RESPONSE_M;
        if has_turned || has_moved {
            self.answered = direction;
        }
        if has_turned || has_moved || may_be_at_limit {
            self.wait = None;
        } else if now.t - wait.t > limits.ignored_input_s
            && (is_stick || wait.mouse_counts > MIN_MOUSE_COUNTS)
        {
            let limit = limits.ignored_input_s;
            let measurement =
                Measurement { channel: Channel::Aim, value: now.t - wait.t, limit, unit: "s" };
            episodes.record(Kind::IgnoredInput, wait.t, now.t, measurement);
        }
    }

    fn may_be_at_limit(&self, direction: DVec2, now: &Sample) -> bool {
        let is_repeated = direction.dot(self.answered) > SAME_DIRECTION_COS;
        if direction.y.abs() > direction.x.abs() {
            return is_repeated || is_steep(now);
        }
        is_repeated && self.yaw_range_deg[1] - self.yaw_range_deg[0] < FREE_YAW_DEG
    }
}

fn is_steep(sample: &Sample) -> bool {
    sample.forward.dot(sample.up_or_default()).abs() > STEEP_SINE
}
