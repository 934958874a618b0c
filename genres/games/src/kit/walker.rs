//! A kinematic character controller, with acceleration, coyote time, jump buffering, variable jump
//! height and step smoothing.

use glam::{DVec3, FloatExt, Vec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_camera::math::{Angles, wrap_deg};
use sightline_sim::physics::{Character, CharacterPosition, Physics};
use sightline_sim::tick::StateHash;

use super::steering::{separation, signed_angle_deg};

/// Coyote time: a jump still works for this long after walking off an edge.
const COYOTE_S: f64 = 0.12;
/// Jump buffering: a press up to this long before landing still jumps.
const JUMP_BUFFER_S: f64 = 0.14;
/// Gravity while rising with the button held, in m/s².
const GRAVITY: f64 = 21.0;
/// Releasing the button multiplies gravity by this, which cuts the jump short.
const RELEASED_GRAVITY: f64 = 2.8;
/// Multiplies gravity while falling, so that jumps do not feel floaty.
const FALLING_GRAVITY: f64 = 1.3;
const TERMINAL_SPEED: f64 = 30.0;
/// The fraction of its acceleration that a walker has in the air.
const AIR_CONTROL: f64 = 0.5;
/// The exponential smoothing rate of steps, landings and leaning, per second.
const SMOOTHING_RATE: f64 = 11.0;

/// The movement settings of one kind of character.
#[derive(Clone, Copy)]
pub(crate) struct WalkerSettings {
    pub(crate) body: Character,
    /// In m/s², on the ground.
    pub(crate) acceleration: f64,
    pub(crate) turn_deg_s: f64,
    pub(crate) jump_height_m: f64,
}

/// A walker's movement input for one tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct WalkerInput {
    /// The horizontal velocity to accelerate to.
    pub(crate) velocity: DVec3,
    /// A point to face. By default a walker faces its direction of travel.
    pub(crate) facing: Option<DVec3>,
    pub(crate) jump: bool,
    pub(crate) jump_held: bool,
    /// A velocity that is added for this tick only, to separate overlapping walkers.
    pub(crate) separation: DVec3,
}

/// A character on foot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    stride: CharacterPosition,
    pub(crate) velocity: DVec3,
    pub(crate) yaw_deg: f64,
    /// The time since it last had ground to jump from.
    time_in_air_s: f64,
    /// How much longer the buffered jump stays valid.
    jump_buffer_s: f64,
    /// Step smoothing: the vertical offset of the displayed feet from the real ones.
    step_offset_m: f64,
    /// The velocity of the displayed feet. Cameras need this one, to match the position they get.
    smoothed_velocity: DVec3,
    pub(crate) animation: AnimationState,
}

/// Smoothed values for procedural animation. They do not affect gameplay, but each depends on its
/// previous value, so they are updated on the fixed tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AnimationState {
    /// The phase of the walk cycle. One cycle is two steps.
    pub(crate) cycles: f64,
    /// Smoothed acceleration, in m/s².
    pub(crate) lean: DVec3,
    /// Smoothed velocity, which cloth trails behind.
    pub(crate) drag: DVec3,
    /// From 0 on the ground to 1 in the air.
    pub(crate) airborne: f64,
    /// The speed of the last landing, decaying to 0.
    pub(crate) impact: f64,
}

impl Walker {
    /// At rest at `feet`, or on the ground just below.
    pub(crate) fn new(
        settings: &WalkerSettings,
        physics: &Physics,
        feet: DVec3,
        yaw_deg: f64,
    ) -> Self {
        let step_m = settings.body.step_m;
        let footing =
            settings.body.find_ground(physics, feet + DVec3::Y * f64::from(step_m), 2.0 * step_m);
        Self::at_rest(footing.unwrap_or(CharacterPosition::airborne(feet)), yaw_deg)
    }

    /// At rest on a floor with no collider, for a game that moves it without physics.
    pub(crate) fn on_floor(feet: DVec3, yaw_deg: f64) -> Self {
        let mut stride = CharacterPosition::airborne(feet);
        stride.ground = Some(Vec3::Y);
        Self::at_rest(stride, yaw_deg)
    }

    fn at_rest(stride: CharacterPosition, yaw_deg: f64) -> Self {
        Self {
            stride,
            velocity: DVec3::ZERO,
            yaw_deg,
            time_in_air_s: COYOTE_S,
            jump_buffer_s: 0.0,
            step_offset_m: 0.0,
            smoothed_velocity: DVec3::ZERO,
            animation: AnimationState::default(),
        }
    }

    /// The displayed position of its feet, with steps smoothed.
    pub(crate) fn feet(&self) -> DVec3 {
        self.stride.feet + DVec3::Y * self.step_offset_m
    }

    /// The real position of its feet, for a camera that smooths steps itself.
    pub(crate) fn unsmoothed_feet(&self) -> DVec3 {
        self.stride.feet
    }

    pub(crate) fn is_grounded(&self) -> bool {
        self.stride.ground.is_some()
    }

    pub(crate) fn forward(&self) -> DVec3 {
        Angles::new(self.yaw_deg, 0.0).forward()
    }

    /// The walker as a camera target.
    pub(crate) fn target(&self, body: &Character) -> Target {
        (Target::at(self.feet()).moving(self.smoothed_velocity).facing(self.yaw_deg))
            .sized(body.height_m.into(), body.radius_m.into())
            .grounded(self.is_grounded())
    }

    /// Runs one tick. If the walker lands, returns the speed of the fall.
    pub(crate) fn step(
        &mut self,
        settings: &WalkerSettings,
        intent: &WalkerInput,
        physics: &Physics,
        dt: f64,
    ) -> Option<f64> {
        let before = *self;
        self.steer(settings, intent, dt);
        let rise_m = self.jump_or_fall(settings, intent, dt);
        let wanted = ((self.velocity + intent.separation) * dt).with_y(rise_m);
        self.stride = settings.body.move_by(physics, self.stride, wanted);
        let moved = self.stride.feet - before.stride.feet;
        self.clip_velocity(wanted, moved, dt);

        // Any change in height that the slope does not explain is a step. Smooth it out.
        if let Some(slope) = before.stride.ground
            && self.is_grounded()
        {
            let slope = slope.as_dvec3();
            self.step_offset_m -= moved.y + moved.xz().dot(slope.xz()) / slope.y;
        }
        self.step_offset_m *= (-SMOOTHING_RATE * dt).exp();
        self.smoothed_velocity = (self.feet() - before.feet()) / dt;

        let landing = (self.is_grounded() && !before.is_grounded()).then_some(-before.velocity.y);
        self.update_animation(&before, settings, landing, dt);
        landing
    }

    /// Runs one tick without physics, and so without jumps. `slide` resolves collisions: it returns
    /// where a move from its first point to its second ends.
    pub(crate) fn step_without_physics(
        &mut self,
        settings: &WalkerSettings,
        intent: &WalkerInput,
        dt: f64,
        slide: impl FnOnce(DVec3, DVec3) -> DVec3,
    ) {
        let before = *self;
        self.steer(settings, intent, dt);
        let from = self.stride.feet;
        let wanted = (self.velocity + intent.separation).with_y(0.0) * dt;
        self.stride.feet = slide(from, from + wanted);
        self.clip_velocity(wanted, self.stride.feet - from, dt);
        self.smoothed_velocity = (self.stride.feet - from) / dt;
        self.update_animation(&before, settings, None, dt);
    }

    /// Moves it with the platform that it stands on, after this tick's [`step`](Self::step).
    pub(crate) fn carry(&mut self, by: DVec3, turn_deg: f64, dt: f64) {
        self.stride.feet += by;
        self.smoothed_velocity += by / dt;
        self.yaw_deg = wrap_deg(self.yaw_deg + turn_deg);
    }

    /// Runs one tick as a passenger, who is carried to `feet` and turned to face `direction`.
    pub(crate) fn ride(
        &mut self,
        settings: &WalkerSettings,
        feet: DVec3,
        direction: DVec3,
        dt: f64,
    ) {
        let intent =
            WalkerInput { facing: Some(self.stride.feet + direction), ..WalkerInput::default() };
        self.follow_motion(settings, &intent, (feet, true), dt);
    }

    /// Runs one tick whose motion the game has computed itself. The walker ends at `feet`, with the
    /// velocity in `intent`.
    pub(crate) fn follow_motion(
        &mut self,
        settings: &WalkerSettings,
        intent: &WalkerInput,
        (feet, is_grounded): (DVec3, bool),
        dt: f64,
    ) {
        let before = *self;
        self.steer(settings, intent, dt);
        self.stride.feet = feet;
        self.stride.ground = is_grounded.then_some(Vec3::Y);
        self.velocity = intent.velocity;
        self.smoothed_velocity = (feet - before.feet()) / dt;
        self.step_offset_m = 0.0;
        let landing = (is_grounded && !before.is_grounded()).then_some(-before.velocity.y);
        self.update_animation(&before, settings, landing, dt);
    }

    fn steer(&mut self, settings: &WalkerSettings, intent: &WalkerInput, dt: f64) {
        let acceleration =
            settings.acceleration * if self.is_grounded() { 1.0 } else { AIR_CONTROL };
        self.velocity +=
            (intent.velocity - self.velocity).with_y(0.0).clamp_length_max(acceleration * dt);

        let heading = intent.facing.map_or(intent.velocity, |point| point - self.stride.feet);
        if heading.xz().length() > 0.05 {
            let gap_deg = signed_angle_deg(self.yaw_deg, heading);
            let eased_deg = gap_deg * (1.0 - (-1.5 * SMOOTHING_RATE * dt).exp());
            let max_deg = settings.turn_deg_s * dt;
            self.yaw_deg = wrap_deg(self.yaw_deg + eased_deg.clamp(-max_deg, max_deg));
        }
    }

    /// Updates the vertical speed, and returns this tick's change in height.
    fn jump_or_fall(&mut self, settings: &WalkerSettings, intent: &WalkerInput, dt: f64) -> f64 {
        self.time_in_air_s = if self.is_grounded() { 0.0 } else { self.time_in_air_s + dt };
        self.jump_buffer_s =
            if intent.jump { JUMP_BUFFER_S } else { (self.jump_buffer_s - dt).max(0.0) };
        if self.jump_buffer_s > 0.0 && self.time_in_air_s < COYOTE_S {
            self.velocity.y = (2.0 * GRAVITY * settings.jump_height_m).sqrt();
            self.jump_buffer_s = 0.0;
            self.time_in_air_s = COYOTE_S;
        } else if self.is_grounded() {
            return 0.0;
        }
        let gravity_scale = match (self.velocity.y > 0.0, intent.jump_held) {
            (true, true) => 1.0,
            (true, false) => RELEASED_GRAVITY,
            (false, _) => FALLING_GRAVITY,
        };
        let start = self.velocity.y;
        self.velocity.y = (start - GRAVITY * gravity_scale * dt).max(-TERMINAL_SPEED);
        start.midpoint(self.velocity.y) * dt
    }

    /// Removes the velocity into a wall, a ceiling or the ground, so that it does not build up.
    fn clip_velocity(&mut self, wanted: DVec3, moved: DVec3, dt: f64) {
        /// A smaller difference is rounding error, and not a wall.
        const TOLERANCE_M: f64 = 0.004;
        let lost = (wanted - moved).with_y(0.0);
        if lost.length() > TOLERANCE_M {
            let into = lost.normalize();
            self.velocity -= into * self.velocity.dot(into).clamp(0.0, lost.length() / dt);
        }
        if self.is_grounded() || (wanted.y > 0.0 && moved.y < wanted.y / 2.0) {
            self.velocity.y = 0.0;
        }
    }

    fn update_animation(
        &mut self,
        before: &Self,
        settings: &WalkerSettings,
        landing: Option<f64>,
        dt: f64,
    ) {
        let ease = 1.0 - (-SMOOTHING_RATE * dt).exp();
        let height_m = f64::from(settings.body.height_m);
        let speed = self.velocity.xz().length();
        let airborne = if self.is_grounded() { 0.0 } else { 1.0 };
        let carriage = &mut self.animation;
        // Stride length grows with speed.
        carriage.cycles += speed * dt / (0.6 * height_m + 0.38 * speed);
        carriage.lean =
            carriage.lean.lerp((self.velocity - before.velocity).with_y(0.0) / dt, ease);
        carriage.drag = carriage.drag.lerp(self.velocity, 0.7 * ease);
        carriage.airborne = carriage.airborne.lerp(airborne, 1.6 * ease);
        carriage.impact = landing.unwrap_or(carriage.impact * (1.0 - ease));
    }

    /// Interpolates from `before` (at an `alpha` of 0) to this walker (at 1), in place.
    pub(crate) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.stride.feet = before.stride.feet.lerp(self.stride.feet, alpha);
        self.step_offset_m = before.step_offset_m.lerp(self.step_offset_m, alpha);
        self.velocity = before.velocity.lerp(self.velocity, alpha);
        self.smoothed_velocity = before.smoothed_velocity.lerp(self.smoothed_velocity, alpha);
        self.yaw_deg = before.yaw_deg + wrap_deg(self.yaw_deg - before.yaw_deg) * alpha;
        let from = before.animation;
        let to = self.animation;
        self.animation = AnimationState {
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
        hash.add_floats([self.yaw_deg, self.time_in_air_s, self.jump_buffer_s, self.step_offset_m]);
    }
}

/// The velocity that pushes a walker at `feet` away from another that is nearer than `apart_m`.
pub(crate) fn separation_velocity(feet: DVec3, other: DVec3, apart_m: f64) -> DVec3 {
    /// In m/s for each metre of overlap.
    const STIFFNESS: f64 = 16.0;
    /// With a greater difference in height, one is above the other's head.
    const MAX_HEIGHT_GAP_M: f64 = 1.7;
    separation(feet, ((feet.y - other.y).abs() < MAX_HEIGHT_GAP_M).then_some(other), apart_m)
        * STIFFNESS
}
