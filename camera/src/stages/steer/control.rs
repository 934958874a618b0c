//! Look input: converts the mouse and the look stick to a turn of the control rotation.
//!
//! Mouse counts are a distance, so they are never multiplied by time. The stick is a rate: it
//! passes through a radial dead zone and a power curve, and its speed ramps up while it is held.
//! That ramp is integrated exactly, so the turn is the same at any frame rate.

use glam::DVec2;
use serde::Deserialize;

use crate::cues::{Comfort, Look};
use crate::math::Angles;
use crate::stages::check::{AMOUNT, ANGLE, LENGTH, PITCH, SECONDS, Settings, numbers};
use crate::stages::toolkit::CarrierMotion;
use crate::stages::{Context, Shot};

/// A stick turns at this fraction of its top speed when it is first pushed.
const STICK_START: f64 = 0.5;

/// A camera's `look` table: how the mouse and the stick turn it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LookSettings {
    /// Whether look input turns this camera at all.
    pub enabled: bool,
    /// The turn for one mouse count. Too low and the mouse runs off its mat; too high and fine aim
    /// is impossible.
    pub mouse_deg: f64,
    /// The stick's top speeds, in yaw and in pitch. Too low and turning round takes too long; too
    /// high and the player overshoots.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub stick_deg_s: DVec2,
    /// How long a held stick takes to go from half speed to full speed. Too low makes small
    /// corrections twitchy; too high feels sluggish.
    pub ramp_s: f64,
    /// The radius within which the stick is ignored. Too low and a worn stick drifts; too high and
    /// small movements are lost.
    pub dead_zone: f64,
    /// The stick's deflection is raised to this power. Too low is twitchy near the centre; too high
    /// feels dead there, and then sudden.
    pub curve: f64,
    /// Scales both the mouse and the stick: about 0.6 while aiming. Too low cannot track a moving
    /// enemy; too high overshoots it.
    pub scale: f64,
    /// The lowest and highest pitch. Too narrow hides what is overhead or underfoot; too wide makes
    /// yaw spin the image near the poles.
    pub pitch_deg: [f64; 2],
    /// The lowest and highest yaw; with none, it turns all the way round. Too narrow feels like
    /// blinkers.
    pub yaw_deg: Option<[f64; 2]>,
    /// The initial yaw, relative to the way that the target faces, and the initial pitch.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub start_deg: DVec2,
    /// No steering stage turns the camera until there has been no look input for this long. Too low
    /// and the camera fights the player; too high and assists seem not to work.
    pub idle_s: f64,
}

impl Default for LookSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            mouse_deg: 0.1,
            stick_deg_s: DVec2::new(240.0, 150.0),
            ramp_s: 0.4,
            dead_zone: 0.15,
            curve: 2.0,
            scale: 1.0,
            pitch_deg: [-85.0, 85.0],
            yaw_deg: None,
            start_deg: DVec2::new(0.0, -12.0),
            idle_s: 1.0,
        }
    }
}

impl Settings for LookSettings {
    numbers!(mouse_deg, scale: AMOUNT; stick_deg_s: LENGTH; ramp_s, idle_s: SECONDS;
        dead_zone: 0.0..=0.95; curve: 0.1..=10.0; pitch_deg: PITCH; yaw_deg, start_deg: ANGLE);
}

impl LookSettings {
    pub(crate) fn clamp(&self, angles: Angles) -> Angles {
        let within = |angle: f64, [low, high]: [f64; 2]| angle.clamp(low, high);
        let yaw_deg = self.yaw_deg.map_or(angles.yaw_deg, |range| within(angles.yaw_deg, range));
        Angles::new(yaw_deg, within(angles.pitch_deg, self.pitch_deg))
    }

    /// The stick after its dead zone and curve.
    fn shaped(&self, stick: DVec2) -> DVec2 {
        let travel = (stick.length().min(1.0) - self.dead_zone) / (1.0 - self.dead_zone);
        if travel > 0.0 { stick.normalize() * travel.powf(self.curve) } else { DVec2::ZERO }
    }

    /// The integral of the speed ramp: how many seconds at top speed equal a stick held for
    /// `held_s`.
    fn ramp_integral(&self, held_s: f64) -> f64 {
        let ramping = held_s.min(self.ramp_s);
        let lost =
            if ramping > 0.0 { ramping * (1.0 - ramping / (2.0 * self.ramp_s)) } else { 0.0 };
        held_s - (1.0 - STICK_START) * lost
    }
}

/// One camera's control rotation, and the state of its look input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Control {
    /// `None` until the camera has first seen its target.
    pub(crate) angles: Option<Angles>,
    pub(crate) idle_s: f64,
    /// The last shot's [`Steering::mouse_scale`](crate::stages::Steering::mouse_scale).
    mouse_scale: f64,
    stick_scale: f64,
    /// The last shot's [`Steering::roll_deg`](crate::stages::Steering::roll_deg).
    roll_deg: f64,
    stick_held_s: f64,
    carrier: CarrierMotion,
}

impl Default for Control {
    fn default() -> Self {
        Self {
            angles: None,
            idle_s: f64::INFINITY,
            mouse_scale: 1.0,
            stick_scale: 1.0,
            roll_deg: 0.0,
            stick_held_s: 0.0,
            carrier: CarrierMotion::default(),
        }
    }
}

impl Control {
    /// The turn from this frame's look input.
    pub(crate) fn read(
        &mut self,
        look: &Look,
        settings: &LookSettings,
        comfort: &Comfort,
        dt: f64,
    ) -> Angles {
        let stick = settings.shaped(look.stick);
        if !settings.enabled || (stick == DVec2::ZERO && look.mouse == DVec2::ZERO) {
            self.idle_s = if settings.enabled { self.idle_s + dt } else { f64::INFINITY };
            self.stick_held_s = 0.0;
            return Angles::ZERO;
        }
        let held_s = if stick == DVec2::ZERO { 0.0 } else { self.stick_held_s + dt };
        let stick_s = settings.ramp_integral(held_s) - settings.ramp_integral(self.stick_held_s);
        self.idle_s = 0.0;
        self.stick_held_s = held_s;

        let mouse = look.mouse * DVec2::new(1.0, -1.0) * settings.mouse_deg;
        let turn =
            mouse * self.mouse_scale + stick * settings.stick_deg_s * (stick_s * self.stick_scale);
        let sign = |inverted| if inverted { -1.0 } else { 1.0 };
        let turn = Angles::new(-turn.x * sign(comfort.invert_x), turn.y * sign(comfort.invert_y));
        self.along_image_axes(turn * (settings.scale * comfort.sensitivity))
    }

    /// Converts a turn along a rolled image's axes to yaw and pitch.
    fn along_image_axes(&self, turn: Angles) -> Angles {
        if self.roll_deg == 0.0 {
            return turn;
        }
        let (sin, cos) = self.roll_deg.to_radians().sin_cos();
        // Near the poles, yaw moves the view less than pitch does, by the cosine of the pitch.
        let yaw_effect = self.angles.map_or(1.0, |angles| angles.pitch_deg.to_radians().cos());
        let axis = |left: f64, up: f64| {
            let direction = DVec2::new(left, up * yaw_effect).normalize_or_zero();
            Angles::new(direction.x, direction.y)
        };
        axis(cos, -sin) * turn.yaw_deg + axis(sin, cos) * turn.pitch_deg
    }

    /// The turn of the platform that the goal stands on, since this camera's last step.
    pub(crate) fn carried_turn(&mut self, shot: &Shot, cx: &Context<'_>) -> Angles {
        if cx.last_position.is_none() {
            self.carrier = CarrierMotion::default();
        }
        Angles::new(self.carrier.step(shot.goal.as_ref(), cx).yaw_deg, 0.0)
    }

    /// Keeps what the next frame's input needs from a finished shot.
    pub(crate) fn store(&mut self, shot: &Shot) {
        self.angles = Some(shot.control);
        self.mouse_scale = shot.steering.mouse_scale;
        self.stick_scale = shot.steering.stick_scale;
        self.roll_deg = shot.steering.roll_deg;
    }

    /// The turn that steering stages propose, or none if there has been look input recently. This is
    /// the one rule by which the player always overrides an assist.
    pub(crate) fn allowed_steering(&self, proposal: Angles, settings: &LookSettings) -> Angles {
        if self.idle_s > settings.idle_s { proposal } else { Angles::ZERO }
    }
}
