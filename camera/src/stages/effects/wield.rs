//! What a first-person player holds.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use super::recoil::kicks;
use crate::lens::{fov_deg, slope};
use crate::math::{Angles, Damper, Pose, Response};
use crate::report::Fault;
use crate::stages::check::{AMOUNT, COORDINATE, FRACTION, LENGTH, POSITIVE, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// The shape of screen that `hfov_deg` is given for.
const ASPECT: f64 = 16.0 / 9.0;
/// A kick or a speed beyond these moves it no further.
const HARDEST_KICK_DEG: f64 = 5.0;
const FASTEST: f64 = 15.0;

/// `wield`: gives the view's [`held`](crate::View::held) while the avatar is hidden: where a weapon
/// is before the eye, and the lens to draw it through. It trails turns and movement on a spring,
/// jumps back at each kick, and comes to the middle with the `sights`. List it last.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Wield {
    /// Its own horizontal field of view, on a 16:9 screen.
    pub hfov_deg: f64,
    /// Where it rests, from the eye: right, up and back.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub rest: DVec3,
    /// Where it is with the sights up.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub sighted: DVec3,
    /// How long its spring takes to settle.
    pub damping_s: f64,
    /// The part of the spring's lag behind a turn that it shows.
    pub sway: f64,
    /// The furthest that it trails a turn.
    pub max_deg: f64,
    /// How far it trails for each metre a second of movement.
    pub drag: f64,
    /// The part of the earlier effects' movement, such as bob, that it adds to its own.
    pub bounce: f64,
    /// How far it jumps back for each degree of a kick.
    pub kick: f64,
    #[serde(skip)]
    hands: Hands,
}

#[derive(Clone, Copy, Debug, Default)]
struct Hands {
    facing: Option<Angles>,
    turn: Damper<Angles>,
    /// The goal's velocity, in the camera's own axes.
    pace: Damper<DVec3>,
    kick_deg: Damper<f64>,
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
            hands: Hands::default(),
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
        let (hands, spring) = (&mut self.hands, Response::Spring.over(self.damping_s));
        let to_local = cx.rotation(shot.control).conjugate();
        let before = hands.facing.replace(shot.control).unwrap_or(shot.control);
        let lag = hands.turn.trail(shot.control.nearest_to(before) - before, spring, cx.dt);
        let velocity =
            shot.goal.map_or(DVec3::ZERO, |goal| goal.velocity.clamp_length_max(FASTEST));
        let pace = hands.pace.follow(to_local * velocity, spring, cx.dt);
        hands.kick_deg.strike(kicks(cx).length_deg().min(HARDEST_KICK_DEG), self.damping_s);
        let kick_deg = hands.kick_deg.trail(0.0, spring, cx.dt) * cx.comfort().shake;

        let amount = shot.amounts.sway * cx.comfort().sway;
        let swing = ((lag * self.sway).at_most(self.max_deg) * amount).rotation();
        let jolt =
            to_local * (shot.pose.position - cx.unshaken_position().unwrap_or(shot.pose.position));
        let shift =
            (jolt * self.bounce - pace * self.drag) * amount + DVec3::Z * kick_deg * self.kick;
        // It swings about the eye, as arms do about the shoulders, and its muzzle lifts about itself.
        let lift = DQuat::from_rotation_x(kick_deg.to_radians() * shot.amounts.sway);
        let pose = Pose::new(
            swing * self.rest.lerp(self.sighted, shot.display.sights) + shift,
            swing * lift,
        );
        cx.set_held(pose, fov_deg(slope(self.hfov_deg) / ASPECT));
        Ok(())
    }

    fn reset(&mut self) {
        self.hands = Hands::default();
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, hfov_deg: 10.0..=170.0; rest, sighted: COORDINATE; damping_s: POSITIVE;
            sway: FRACTION; max_deg: 0.0..=45.0; drag, kick: LENGTH; bounce: AMOUNT);
        Ok(())
    }
}
