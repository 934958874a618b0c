//! The first-person weapon (view model): its sway, lag, recoil and field of view.
//!
//! Three springs follow the look angles, the velocity and the recoil kicks. Their lag offsets the
//! weapon from its rest position. The camera itself does not move.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use crate::lens::{fov_deg, slope};
use crate::math::{Angles, Damper, Pose, Response};
use crate::report::Fault;
use crate::stages::check::{AMOUNT, COORDINATE, FRACTION, LENGTH, POSITIVE, numbers};
use crate::stages::toolkit::{CarrierMotion, total_recoil};
use crate::stages::{Context, Shot, Stage};

/// The aspect ratio that `hfov_deg` is given for.
const ASPECT: f64 = 16.0 / 9.0;
/// A larger kick is clamped to this.
const MAX_KICK_DEG: f64 = 5.0;
/// A higher speed, in metres a second, is clamped to this.
const MAX_SPEED: f64 = 15.0;

/// `wield`: sets the view's `held` while the character is hidden: the weapon's
/// pose in camera space, and the lens to draw it with. The weapon lags behind turns and movement,
/// kicks back with recoil, and moves to the centre with `sights`. List it last.
#[doc(alias("ViewModel", "WeaponSway"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Wield {
    /// The weapon's own horizontal field of view, on a 16:9 screen. Too low and it fills the
    /// screen; too high and it looks stretched.
    pub hfov_deg: f64,
    /// Its rest position from the eye: right, up and back. Too central blocks the view; too far out
    /// and it is off screen.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub rest: DVec3,
    /// Its position with the sights raised. Too near and the sights hide the target; too far and
    /// they are hard to read.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub sighted: DVec3,
    /// How long its springs take to settle. Too low feels weightless; too high feels heavy and
    /// loose.
    pub damping_s: f64,
    /// The fraction of the lag behind a turn that shows. Too low looks painted on the screen; too
    /// high and it points away from the crosshair.
    pub sway: f64,
    /// The largest lag behind a turn. Too low and the sway hits a visible stop; too high and a
    /// flick swings it off screen.
    pub max_deg: f64,
    /// The lag in metres for each metre a second of movement. Too low feels rigid; too high and
    /// running pushes it into the camera.
    pub drag: f64,
    /// The fraction of earlier effects' movement, such as bob, that it adds to its own. Too low
    /// looks glued to the eye; too high flails.
    pub bounce: f64,
    /// How far it moves back per degree of recoil, in metres. Too low feels like a toy; too high
    /// and it hits the camera.
    pub kick: f64,
    #[serde(skip)]
    springs: Springs,
}

#[derive(Clone, Copy, Debug, Default)]
struct Springs {
    facing: Option<Angles>,
    turn: Damper<Angles>,
    /// The goal's velocity, in camera space.
    velocity: Damper<DVec3>,
    kick_deg: Damper<f64>,
    carrier: CarrierMotion,
}

impl Default for Wield {
    fn default() -> Self {
        Self {
            hfov_deg: 72.0,
            rest: DVec3::new(0.14, -0.08, -0.5),
            sighted: DVec3::new(0.0, 0.0, -0.32),
            damping_s: 0.3,
            sway: 0.2,
            max_deg: 4.0,
            drag: 0.003,
            bounce: 0.25,
            kick: 0.025,
            springs: Springs::default(),
        }
    }
}

impl Stage for Wield {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        if shot.cut || shot.display.avatar_opacity > 0.0 {
            self.reset();
        }
        if shot.display.avatar_opacity > 0.0 {
            return Ok(());
        }
        let springs = &mut self.springs;
        let spring = Response::Spring.over(self.damping_s);
        let to_local = cx.rotation(shot.control).conjugate();
        // The weapon rides on a carrier with the player, so only their own motion sways it.
        let carried = springs.carrier.step(shot.goal.as_ref(), cx);
        let before = springs.facing.replace(shot.control).unwrap_or(shot.control)
            + Angles::new(carried.yaw_deg, 0.0);
        let lag = springs.turn.trail(shot.control.nearest_to(before) - before, spring, cx.dt);
        let velocity = shot.goal.map_or(DVec3::ZERO, |goal| {
            (goal.velocity - carried.velocity).clamp_length_max(MAX_SPEED)
        });
        let velocity = springs.velocity.follow(to_local * velocity, spring, cx.dt);
        springs.kick_deg.kick(total_recoil(cx).length_deg().min(MAX_KICK_DEG), self.damping_s);
        let kick_deg = springs.kick_deg.trail(0.0, spring, cx.dt) * cx.comfort().shake;

        let amount = shot.amounts.sway * cx.comfort().sway;
        let swing = ((lag * self.sway).clamp_length_max(self.max_deg) * amount).rotation();
        let shake_offset =
            to_local * (shot.pose.position - cx.unshaken_position().unwrap_or(shot.pose.position));
        let shift = (shake_offset * self.bounce - velocity * self.drag) * amount
            + DVec3::Z * kick_deg * self.kick;
        // Sway rotates the weapon about the eye. Muzzle climb rotates it about its own origin.
        let lift = DQuat::from_rotation_x(kick_deg.to_radians() * shot.amounts.sway);
        let pose = Pose::new(
            swing * self.rest.lerp(self.sighted, shot.display.sights) + shift,
            swing * lift,
        );
        cx.set_held(pose, fov_deg(slope(self.hfov_deg) / ASPECT));
        Ok(())
    }

    fn reset(&mut self) {
        self.springs = Springs::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.springs = old.springs;
    }

    numbers!(hfov_deg: 10.0..=170.0; rest, sighted: COORDINATE; damping_s: POSITIVE;
        sway: FRACTION; max_deg: 0.0..=45.0; drag, kick: LENGTH; bounce: AMOUNT);
}
