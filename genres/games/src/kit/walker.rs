//! Running and jumping that feel right: acceleration, coyote time, a jump buffer, a jump as high as
//! the button is held, and steps that do not jolt.

use glam::{DVec3, FloatExt, Vec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_camera::math::{Angles, wrap_deg};
use sightline_sim::physics::{Character, Physics, Stride};
use sightline_sim::tick::StateHash;

use super::steering::{separation, turn_to};

/// A jump still works this long after walking off an edge.
const COYOTE_S: f64 = 0.12;
/// A jump that is asked for this long before landing is not lost.
const JUMP_BUFFER_S: f64 = 0.14;
/// Gravity while rising with the button held, in m/s².
const GRAVITY: f64 = 21.0;
/// Letting go of the button multiplies gravity by this, which cuts the jump short.
const RELEASED_GRAVITY: f64 = 2.8;
/// Falling is quicker than rising, which feels less like floating.
const FALLING_GRAVITY: f64 = 1.3;
const TERMINAL_SPEED: f64 = 30.0;
/// The share of its grip that a walker keeps in the air.
const AIR_CONTROL: f64 = 0.5;
/// How fast what is shown catches up with a step, a landing or a lean, per second.
const SETTLE_RATE: f64 = 11.0;

/// What a kind of walker is able to do.
#[derive(Clone, Copy)]
pub(crate) struct Agility {
    pub(crate) body: Character,
    /// In m/s², on the ground.
    pub(crate) acceleration: f64,
    pub(crate) turn_deg_s: f64,
    pub(crate) jump_height_m: f64,
}

/// What a walker tries to do in one tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Intent {
    /// The level velocity to accelerate to.
    pub(crate) velocity: DVec3,
    /// What to face. Without it, a walker faces where it is going.
    pub(crate) facing: Option<DVec3>,
    pub(crate) jump: bool,
    pub(crate) jump_held: bool,
    /// A velocity that is added for this tick only, to part walkers that overlap.
    pub(crate) shove: DVec3,
}

/// Someone on foot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    stride: Stride,
    pub(crate) velocity: DVec3,
    pub(crate) yaw_deg: f64,
    /// How long ago there was ground to jump from.
    unsupported_s: f64,
    /// How much longer a press of the jump button counts.
    jump_wish_s: f64,
    /// How far the feet are shown above where they are, after a step.
    step_lag_m: f64,
    /// The slope of the shown feet's path, which is what a camera must be told.
    shown_velocity: DVec3,
    pub(crate) carriage: Carriage,
}

/// How a walker holds itself. It is only for show, but it recurs, so it runs on the tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carriage {
    /// How many pairs of steps have been taken.
    pub(crate) cycles: f64,
    /// Recent acceleration, in m/s².
    pub(crate) lean: DVec3,
    /// Recent velocity, which cloth trails behind.
    pub(crate) drag: DVec3,
    /// From 0 on the ground to 1 in the air.
    pub(crate) airborne: f64,
    /// The speed of the last landing, dying away.
    pub(crate) impact: f64,
}

impl Walker {
    /// At rest at `feet`, or on the ground just below.
    pub(crate) fn new(agility: &Agility, physics: &Physics, feet: DVec3, yaw_deg: f64) -> Self {
        let step_m = agility.body.step_m;
        let footing =
            agility.body.footing(physics, feet + DVec3::Y * f64::from(step_m), 2.0 * step_m);
        Self::at_rest(footing.unwrap_or(Stride::airborne(feet)), yaw_deg)
    }

    /// At rest on a floor that no physics holds, ready to [`glide`](Self::glide).
    pub(crate) fn on_floor(feet: DVec3, yaw_deg: f64) -> Self {
        let mut stride = Stride::airborne(feet);
        stride.ground = Some(Vec3::Y);
        Self::at_rest(stride, yaw_deg)
    }

    fn at_rest(stride: Stride, yaw_deg: f64) -> Self {
        Self {
            stride,
            velocity: DVec3::ZERO,
            yaw_deg,
            unsupported_s: COYOTE_S,
            jump_wish_s: 0.0,
            step_lag_m: 0.0,
            shown_velocity: DVec3::ZERO,
            carriage: Carriage::default(),
        }
    }

    /// Where its feet are seen to be.
    pub(crate) fn feet(&self) -> DVec3 {
        self.stride.feet + DVec3::Y * self.step_lag_m
    }

    /// Where its feet are, for a camera that smooths steps itself.
    pub(crate) fn true_feet(&self) -> DVec3 {
        self.stride.feet
    }

    pub(crate) fn is_grounded(&self) -> bool {
        self.stride.ground.is_some()
    }

    pub(crate) fn forward(&self) -> DVec3 {
        Angles::new(self.yaw_deg, 0.0).forward()
    }

    /// The walker as a camera needs to know it.
    pub(crate) fn target(&self, body: &Character) -> Target {
        (Target::at(self.feet()).moving(self.shown_velocity).facing(self.yaw_deg))
            .sized(body.height_m.into(), body.radius_m.into())
            .grounded(self.is_grounded())
    }

    /// Runs one tick. If it ends in a landing, gives the speed of the fall.
    pub(crate) fn step(
        &mut self,
        agility: &Agility,
        intent: &Intent,
        physics: &Physics,
        dt: f64,
    ) -> Option<f64> {
        let before = *self;
        self.steer(agility, intent, dt);
        let rise_m = self.jump_or_fall(agility, intent, dt);
        let wanted = ((self.velocity + intent.shove) * dt).with_y(rise_m);
        self.stride = agility.body.stride(physics, self.stride, wanted);
        let moved = self.stride.feet - before.stride.feet;
        self.lose_blocked_speed(wanted, moved, dt);

        // What the slope did not lead one to expect was a step, and is shown gradually.
        if let (Some(slope), true) = (before.stride.ground, self.is_grounded()) {
            let slope = slope.as_dvec3();
            self.step_lag_m -= moved.y + moved.xz().dot(slope.xz()) / slope.y;
        }
        self.step_lag_m *= (-SETTLE_RATE * dt).exp();
        self.shown_velocity = (self.feet() - before.feet()) / dt;

        let landing = (self.is_grounded() && !before.is_grounded()).then_some(-before.velocity.y);
        self.carry(&before, agility, landing, dt);
        landing
    }

    /// Runs one tick without physics, and so without jumps. `slide` says where a step from its first
    /// point to its second ends.
    pub(crate) fn glide(
        &mut self,
        agility: &Agility,
        intent: &Intent,
        dt: f64,
        slide: impl FnOnce(DVec3, DVec3) -> DVec3,
    ) {
        let before = *self;
        self.steer(agility, intent, dt);
        let (from, wanted) = (self.stride.feet, (self.velocity + intent.shove).with_y(0.0) * dt);
        self.stride.feet = slide(from, from + wanted);
        self.lose_blocked_speed(wanted, self.stride.feet - from, dt);
        self.shown_velocity = (self.stride.feet - from) / dt;
        self.carry(&before, agility, None, dt);
    }

    /// Runs one tick as a passenger, whom something carries to `feet` and turns to face along `way`.
    pub(crate) fn ride(&mut self, agility: &Agility, feet: DVec3, way: DVec3, dt: f64) {
        let intent = Intent { facing: Some(self.stride.feet + way), ..Intent::default() };
        self.enact(agility, &intent, (feet, true), dt);
    }

    /// Acts out a tick whose motion the game has worked out itself: it ends at `feet`, with the
    /// intent's velocity.
    pub(crate) fn enact(
        &mut self,
        agility: &Agility,
        intent: &Intent,
        (feet, is_grounded): (DVec3, bool),
        dt: f64,
    ) {
        let before = *self;
        self.steer(agility, intent, dt);
        (self.stride.feet, self.stride.ground) = (feet, is_grounded.then_some(Vec3::Y));
        (self.velocity, self.shown_velocity) = (intent.velocity, (feet - before.feet()) / dt);
        self.step_lag_m = 0.0;
        let landing = (is_grounded && !before.is_grounded()).then_some(-before.velocity.y);
        self.carry(&before, agility, landing, dt);
    }

    fn steer(&mut self, agility: &Agility, intent: &Intent, dt: f64) {
        let grip = agility.acceleration * if self.is_grounded() { 1.0 } else { AIR_CONTROL };
        self.velocity += (intent.velocity - self.velocity).with_y(0.0).clamp_length_max(grip * dt);

        let heading = intent.facing.map_or(intent.velocity, |point| point - self.stride.feet);
        if heading.xz().length() > 0.05 {
            let gap_deg = turn_to(self.yaw_deg, heading);
            let eased_deg = gap_deg * (1.0 - (-1.5 * SETTLE_RATE * dt).exp());
            let most_deg = agility.turn_deg_s * dt;
            self.yaw_deg = wrap_deg(self.yaw_deg + eased_deg.clamp(-most_deg, most_deg));
        }
    }

    /// Sets the vertical speed, and gives this tick's rise.
    fn jump_or_fall(&mut self, agility: &Agility, intent: &Intent, dt: f64) -> f64 {
        self.unsupported_s = if self.is_grounded() { 0.0 } else { self.unsupported_s + dt };
        self.jump_wish_s =
            if intent.jump { JUMP_BUFFER_S } else { (self.jump_wish_s - dt).max(0.0) };
        if self.jump_wish_s > 0.0 && self.unsupported_s < COYOTE_S {
            self.velocity.y = (2.0 * GRAVITY * agility.jump_height_m).sqrt();
            (self.jump_wish_s, self.unsupported_s) = (0.0, COYOTE_S);
        } else if self.is_grounded() {
            return 0.0;
        }
        let weight = match (self.velocity.y > 0.0, intent.jump_held) {
            (true, true) => 1.0,
            (true, false) => RELEASED_GRAVITY,
            (false, _) => FALLING_GRAVITY,
        };
        let start = self.velocity.y;
        self.velocity.y = (start - GRAVITY * weight * dt).max(-TERMINAL_SPEED);
        start.midpoint(self.velocity.y) * dt
    }

    /// Speed into a wall, a ceiling or the ground is not stored up.
    fn lose_blocked_speed(&mut self, wanted: DVec3, moved: DVec3, dt: f64) {
        /// Less than this is rounding, and not a wall.
        const SLACK_M: f64 = 0.004;
        let lost = (wanted - moved).with_y(0.0);
        if lost.length() > SLACK_M {
            let into = lost.normalize();
            self.velocity -= into * self.velocity.dot(into).clamp(0.0, lost.length() / dt);
        }
        if self.is_grounded() || (wanted.y > 0.0 && moved.y < wanted.y / 2.0) {
            self.velocity.y = 0.0;
        }
    }

    fn carry(&mut self, before: &Self, agility: &Agility, landing: Option<f64>, dt: f64) {
        let ease = 1.0 - (-SETTLE_RATE * dt).exp();
        let (height_m, speed) = (f64::from(agility.body.height_m), self.velocity.xz().length());
        let airborne = if self.is_grounded() { 0.0 } else { 1.0 };
        let carriage = &mut self.carriage;
        // Steps lengthen with speed, as they do in people.
        carriage.cycles += speed * dt / (0.6 * height_m + 0.38 * speed);
        carriage.lean =
            carriage.lean.lerp((self.velocity - before.velocity).with_y(0.0) / dt, ease);
        carriage.drag = carriage.drag.lerp(self.velocity, 0.7 * ease);
        carriage.airborne = carriage.airborne.lerp(airborne, 1.6 * ease);
        carriage.impact = landing.unwrap_or(carriage.impact * (1.0 - ease));
    }

    /// Takes this walker back to the instant `alpha` of the way to it from `before`.
    pub(crate) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.stride.feet = before.stride.feet.lerp(self.stride.feet, alpha);
        self.step_lag_m = before.step_lag_m.lerp(self.step_lag_m, alpha);
        self.velocity = before.velocity.lerp(self.velocity, alpha);
        self.shown_velocity = before.shown_velocity.lerp(self.shown_velocity, alpha);
        self.yaw_deg = before.yaw_deg + wrap_deg(self.yaw_deg - before.yaw_deg) * alpha;
        let (from, to) = (before.carriage, self.carriage);
        self.carriage = Carriage {
            cycles: from.cycles.lerp(to.cycles, alpha),
            lean: from.lean.lerp(to.lean, alpha),
            drag: from.drag.lerp(to.drag, alpha),
            airborne: from.airborne.lerp(to.airborne, alpha),
            impact: from.impact.lerp(to.impact, alpha),
        };
    }

    pub(crate) fn hash(&self, hash: &mut StateHash) {
        hash.add(self.is_grounded());
        hash.add_floats(self.stride.feet.to_array().into_iter().chain(self.velocity.to_array()));
        hash.add_floats([self.yaw_deg, self.unsupported_s, self.jump_wish_s, self.step_lag_m]);
    }
}

/// The velocity that eases a walker at `feet` out of another who is nearer than `apart_m`.
pub(crate) fn shove(feet: DVec3, other: DVec3, apart_m: f64) -> DVec3 {
    /// Metres a second for each metre of overlap.
    const STIFFNESS: f64 = 16.0;
    /// Further apart in height than this, one is over the other's head.
    const LEVEL_M: f64 = 1.7;
    separation(feet, ((feet.y - other.y).abs() < LEVEL_M).then_some(other), apart_m) * STIFFNESS
}
