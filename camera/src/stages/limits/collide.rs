//! Camera collision and occlusion for a boom (spring arm).
//!
//! 1. Push the pivot out of any geometry, as a sphere that contains the near plane.
//! 2. With `slide`, swing the boom along a wall instead of shortening it.
//! 3. Step a [`SpringArm`], which predicts walls, shortens the boom and its shoulder offset, and
//!    takes the camera round edges. Thin poles are ignored for a short time.
//! 4. If a wall holds the camera off its boom, turn it to keep the pivot on screen.
//! 5. In a tight spot, raise the camera, widen the lens and fade the character.

use glam::{DQuat, DVec2, DVec3};
use serde::Deserialize;

use crate::math::{Damper, Response, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{HALF_TURN, LENGTH, SECONDS, numbers};
use crate::stages::probe::{POLE_WIDTH, Probe};
use crate::stages::toolkit::{ArmPose, ArmSettings, BoomCaster, BoomLine, SpringArm};
use crate::stages::{Context, Shot, Stage};

/// How long the lift and the wider lens take to come and go.
const TIGHT_S: f64 = 1.0;
/// The largest lift per metre of boom, so that the character stays on screen.
const LIFT_PER_METRE: f64 = 0.2;
/// Below this tightness there is no lift, which saves its sphere cast.
const LIFT_FROM_TIGHTNESS: f64 = 0.05;
/// How long a lift takes to drop away under a ceiling, and how long it then stays down.
const LIFT_DROP_S: f64 = 0.25;
const LIFT_HOLD_S: f64 = 0.3;
/// This fraction of the probe's radius never enters a wall, so that it is pushed out on the right side.
const CORE_RADIUS_FRACTION: f64 = 0.2;
/// The camera starts to turn when the pivot is this far from the screen's centre, as a fraction of half
/// the field of view. The pivot then goes no more than the second fraction further.
const TURN_KNEE: f64 = 0.35;
const TURN_MAX_PAST_KNEE: f64 = 0.45;
/// A nearer pivot counts as this far ahead, so that the view does not spin as the camera passes it.
const TURN_MIN_DEPTH: f64 = 0.5;
/// How long that turn takes.
const TURN_S: f64 = 0.35;
/// With `slide`, a wall swings the boom back against the player's turn, and this much faster.
const SWING_DEG_S: f64 = 120.0;
/// The boom is not shortened to less than this for a wall that has yet to arrive.
const MIN_PREDICTED_LENGTH: f64 = 0.5;
/// A surface is a wall, and not a floor or a ceiling, if the sine of its slope is over this.
const WALL_MIN_SIN: f64 = 0.7;
/// A shoulder offset shrinks on a short boom, to keep the pivot within this part of the screen.
const SHOULDER_SCREEN_LIMIT: f64 = 0.97;

/// `collide`: casts a sphere from the pivot, and pulls the camera in along that line, so that the
/// subject keeps its screen position. It starts to pull in before a wall arrives, holds, and eases
/// out. It cuts only where the camera has no way round, as after a mouse flick behind a wall.
#[doc(alias("Deoccluder", "SpringArm", "CameraCollision"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Collide {
    /// The sphere's radius. It is never less than the near plane needs. Too low and walls fill the
    /// screen's edge; too high catches on door frames.
    pub radius: f64,
    /// An extra gap along the boom, in metres. At 0 the sphere rests on the wall; too high pulls in
    /// before it must.
    pub margin: f64,
    /// How long to stay in after the last contact. It is three times as long if that contact
    /// interrupted a return. Unless it is 0, a boom that pulls in twice also stays in until 2.6 s
    /// after the first. Too low pumps along a fence; too high stays close in the open.
    pub hold_s: f64,
    /// How long easing out then takes. Too low pops back; too high and the view stays cramped.
    pub ease_s: f64,
    /// Upright obstacles up to this width are poles, and may pass between the camera and the pivot.
    /// Too low and every post snaps the camera in; too high and pillars hide the player.
    pub pole_width: f64,
    /// A pole that blocks the view for this long is treated as a wall. Too low snaps in at a walk;
    /// too high and the player stays hidden.
    pub pole_s: f64,
    /// Whether to swing the camera along a wall and keep the boom's length, where it can.
    pub slide: bool,
    /// The distances from the pivot at which the character is invisible, and is opaque. Too low
    /// shows the inside of its head; too high makes it a ghost in every corridor.
    pub fade_avatar: [f64; 2],
    /// How far the camera rises in a tight spot. Too low and the character's back fills the screen;
    /// too high and the view bobs near walls.
    pub lift: f64,
    /// How much the field of view grows in a tight spot. Too low feels cramped; too high and walls
    /// seem to cause a zoom.
    pub widen_deg: f64,
    #[serde(skip)]
    state: CollisionState,
}

#[derive(Clone, Copy, Debug, Default)]
struct CollisionState {
    arm: SpringArm,
    /// The turn that keeps the pivot on screen: right and up, in radians.
    turn: Damper<DVec2>,
    /// How much of the lift a ceiling has taken away, from 0 to 1, and how much longer it will.
    lift_lost: Damper<f64>,
    lift_hold_s: f64,
    /// 0 in the open, and 1 when the boom is fully retracted.
    tightness: Damper<f64>,
    /// The control yaw that the last step ended with.
    yaw_deg: Option<f64>,
    has_stepped: bool,
}

impl Default for Collide {
    fn default() -> Self {
        Self {
            radius: 0.2,
            margin: 0.0,
            hold_s: 0.3,
            ease_s: 1.0,
            pole_width: POLE_WIDTH,
            pole_s: 0.4,
            slide: false,
            fade_avatar: [0.45, 0.9],
            lift: 0.0,
            widen_deg: 0.0,
            state: CollisionState::default(),
        }
    }
}

impl Collide {
    /// The smallest yaw about the pivot that takes `boom` clear of the wall that it hits, if any does.
    fn swing_to_clear(
        &self,
        probe: Probe<'_>,
        pivot: DVec3,
        boom: DVec3,
        cx: &Context<'_>,
    ) -> Option<f64> {
        let hit = probe.sweep(pivot, pivot + boom)?;
        let horizontal_boom = cx.horizontal(boom);
        let horizontal_inward = cx.horizontal(-hit.normal);
        let room = boom.normalize().dot(-hit.normal) * hit.distance - self.margin - 1e-3;
        let horizontal_room = room - (boom - horizontal_boom).dot(-hit.normal);
        let allowed =
            (horizontal_room / (horizontal_boom.length() * horizontal_inward.length())).acos();
        let now = horizontal_inward
            .cross(horizontal_boom)
            .dot(cx.up())
            .atan2(horizontal_inward.dot(horizontal_boom));
        let swing = allowed.copysign(now) - now;
        // Yaw cannot clear a floor or a ceiling, and it must not swing the boom into another wall.
        let swung = DQuat::from_axis_angle(cx.up(), swing) * boom;
        let is_clear = swing.is_finite() && probe.sweep(pivot, pivot + swung).is_none();
        is_clear.then(|| swing.to_degrees())
    }

    /// In a shot of a group, a wall stops the player's turn where it would leave the boom too short
    /// to show every member.
    fn stop_turn_that_loses_a_subject(
        &self,
        probe: Probe<'_>,
        pivot: DVec3,
        turn_deg: f64,
        shot: &mut Shot,
        cx: &Context<'_>,
    ) {
        let Some(length) = length_to_show_group(pivot, shot, cx) else { return };
        let boom = (shot.pose.position - pivot).clamp_length_max(length);
        let before = DQuat::from_axis_angle(cx.up(), -turn_deg.to_radians()) * boom;
        let Some(hit) = probe.sweep(pivot, pivot + boom) else { return };
        let is_into_wall = cx.horizontal(hit.normal).length() > WALL_MIN_SIN
            && (boom - before).dot(hit.normal) < 0.0;
        if is_into_wall {
            let needed_deg = self.swing_to_clear(probe, pivot, boom, cx).map_or(180.0, f64::abs);
            swing(shot, pivot, -turn_deg.clamp(-needed_deg, needed_deg), cx);
        }
    }

    /// Raises the camera in a tight spot, unless a ceiling is in the way.
    fn lifted(&mut self, probe: Probe<'_>, pivot: DVec3, at: DVec3, cx: &Context<'_>) -> DVec3 {
        let tightness = smoothstep(LIFT_FROM_TIGHTNESS, 1.0, self.state.tightness.value());
        let height = self.lift.min(LIFT_PER_METRE * at.distance(pivot)) * tightness;
        if height == 0.0 {
            return at;
        }
        let rise = cx.up() * height;
        let is_clear = probe.sweep_touching(pivot, at + rise).is_none();
        let CollisionState { lift_lost, lift_hold_s, .. } = &mut self.state;
        *lift_hold_s = if is_clear { (*lift_hold_s - cx.dt).max(0.0) } else { LIFT_HOLD_S };
        let is_down = *lift_hold_s > 0.0;
        let response = Response::Spring.over(if is_down { LIFT_DROP_S } else { self.ease_s });
        let lifted = at + rise * (1.0 - lift_lost.approach(f64::from(is_down), response, cx.dt));
        if is_clear || lifted == at {
            return lifted;
        }
        // A push out of the wall changes smoothly, where a cast along it would stop all at once.
        let core = Probe { radius: probe.radius * CORE_RADIUS_FRACTION, ..probe };
        probe.depenetrate(core.move_toward(at, lifted)).unwrap_or(at)
    }

    /// Turns a camera that a wall has held off its boom, so that the pivot stays on screen. The
    /// player's own look direction does not change.
    fn keep_in_view(&mut self, shot: &mut Shot, pivot: DVec3, arm: &ArmPose, cx: &Context<'_>) {
        let is_off_boom = arm.position != arm.on_boom && !shot.lens.is_orthographic();
        if shot.cut || (!is_off_boom && self.state.turn.value().length_squared() < 1e-14) {
            self.state.turn = Damper::at(DVec2::ZERO);
            return;
        }
        let wanted = if is_off_boom { turn_to_pivot(shot, pivot, arm, cx) } else { DVec2::ZERO };
        let turn = self.state.turn.follow(wanted, Response::Spring.over(TURN_S), cx.dt);
        let yaw = DQuat::from_axis_angle(cx.up(), -turn.x);
        shot.pose.rotation = yaw * shot.pose.rotation * DQuat::from_rotation_x(turn.y);
    }
}

/// The turn, right and up, that keeps the pivot on screen. A soft knee starts it gently.
fn turn_to_pivot(shot: &Shot, pivot: DVec3, arm: &ArmPose, cx: &Context<'_>) -> DVec2 {
    let angles_from = |position: DVec3| {
        let offset = shot.pose.rotation.inverse() * (pivot - position);
        (offset.truncate() / (-offset.z).max(TURN_MIN_DEPTH)).map(f64::atan)
    };
    let half_angles = (DVec2::new(cx.aspect(), 1.0) * shot.lens.half_height(1.0)).map(f64::atan);
    let knee = (TURN_KNEE * half_angles).max(angles_from(arm.on_boom).abs());
    let room = TURN_MAX_PAST_KNEE * half_angles;
    let angles = angles_from(arm.position);
    let excess = (angles.abs() - knee).max(DVec2::ZERO);
    (excess - room * (excess / room).map(f64::tanh)).copysign(angles)
}

/// In a shot of a group, the shortest boom that shows every member from any side.
fn length_to_show_group(pivot: DVec3, shot: &Shot, cx: &Context<'_>) -> Option<f64> {
    let spread = cx.subjects().iter().map(|subject| subject.distance(pivot)).fold(0.0, f64::max);
    let half_angle = (shot.lens.half_height(1.0) * cx.aspect().min(1.0)).atan();
    (cx.subjects().len() >= 2 && !shot.lens.is_orthographic()).then(|| spread / half_angle.sin())
}

/// Yaws the shot, and the player's control rotation, about the pivot.
fn swing(shot: &mut Shot, pivot: DVec3, yaw_deg: f64, cx: &Context<'_>) {
    let turn = DQuat::from_axis_angle(cx.up(), yaw_deg.to_radians());
    shot.pose.position = pivot + turn * (shot.pose.position - pivot);
    shot.pose.rotation = turn * shot.pose.rotation;
    shot.boom.shoulder = turn * shot.boom.shoulder;
    shot.heading = shot.heading.map(|heading| turn * heading);
    shot.control.yaw_deg += yaw_deg;
}

impl Stage for Collide {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let is_first_step = !self.state.has_stepped;
        self.state.has_stepped = true;
        if is_first_step && self.widen_deg > 0.0 {
            // A trial step measures the tightness, so that the first frame already has its final
            // lens.
            let mut trial = *shot;
            self.step(&mut trial, cx)?;
            self.state.arm = SpringArm::default();
        }
        let Some(subject) = shot.pivot.or(shot.focus) else {
            // An earlier stage, such as a clip, has detached the shot from its target. There is no
            // boom.
            self.state.arm = SpringArm::default();
            return shot.goal().map(drop);
        };
        if shot.cut {
            self.state.arm = SpringArm::default();
        }
        // Widen by the last frame's tightness, because the sphere must be sized for the final lens.
        shot.lens.widen(self.widen_deg * self.state.tightness.value() * cx.comfort().fov_effects);
        // The boom starts at a shoulder camera's height, so that shortening it does not move the aim.
        let shoulder_height = if shot.boom.shoulder == DVec3::ZERO {
            DVec3::ZERO
        } else {
            let height = (shot.pose.position - subject).project_onto_normalized(shot.pose.up());
            height.clamp_length_max(self.radius)
        };
        let root = subject + shoulder_height;
        let (probe, pivot) =
            Probe::fit_camera(cx.world(), &mut shot.lens, cx.aspect(), self.radius, root)
                .ok_or(Fault::NoRoom)?;

        let half_width = shot.lens.half_height(1.0) * cx.aspect();
        let turn_deg = self.state.yaw_deg.map(|last_deg| shot.control.yaw_deg - last_deg);
        if self.slide {
            let max_deg = turn_deg.map_or(180.0, |turn_deg| turn_deg.abs() + SWING_DEG_S * cx.dt);
            let boom = shot.pose.position - pivot;
            let swing_deg = self.swing_to_clear(probe, pivot, boom, cx);
            if let Some(swing_deg) = swing_deg.filter(|swing_deg| swing_deg.abs() <= max_deg) {
                swing(shot, pivot, swing_deg, cx);
            }
        } else if let Some(turn_deg) = turn_deg.filter(|deg| *deg != 0.0 && cx.idle_dt() == 0.0) {
            self.stop_turn_that_loses_a_subject(probe, pivot, turn_deg, shot, cx);
        }
        self.state.yaw_deg = Some(shot.control.yaw_deg);

        let wanted = shot.pose.position;
        // Where a wall has pushed the pivot aside, it can push the camera as far with no loss of length.
        let shoulder = shot.boom.shoulder + cx.horizontal(root - pivot);
        let axis = wanted - shoulder - pivot;
        let widest_shoulder = SHOULDER_SCREEN_LIMIT * half_width * axis.length();
        let full_shoulder_from = shot.boom.shoulder.length() / widest_shoulder.max(1e-9);
        let line = BoomLine { pivot, axis, shoulder, full_shoulder_from };
        let group_length =
            length_to_show_group(pivot, shot, cx).map(|length| length.min(axis.length() / 2.0));
        let min_predicted_length = match shot.boom.predicts_walls {
            true => group_length.unwrap_or(MIN_PREDICTED_LENGTH),
            false => f64::INFINITY,
        };
        let settings = ArmSettings {
            caster: BoomCaster {
                probe,
                margin: self.margin,
                pole_width: self.pole_width,
                up: cx.up(),
            },
            hold_s: self.hold_s,
            ease_s: self.ease_s,
            pole_s: self.pole_s,
            predicts_yaw: !self.slide,
            min_predicted_length,
            min_held_length: group_length.unwrap_or(0.0),
        };
        let arm = self.state.arm.step(&line, &settings, cx.dt);
        shot.cut |= arm.jumped;
        shot.status.forced_cut |= arm.jumped;

        let tight = smoothstep(0.7, 0.1, arm.extension);
        self.state.tightness.follow(tight, Response::Spring.over(TIGHT_S), cx.dt);
        // In the open, the body's own position is kept, with no rounding.
        if arm.position.distance_squared(wanted) > 1e-14 {
            shot.pose.position = arm.position;
        }
        self.keep_in_view(shot, pivot, &arm, cx);
        shot.pose.position = self.lifted(probe, pivot, shot.pose.position, cx);
        let [invisible_at, opaque_at] = self.fade_avatar;
        shot.display.avatar_opacity *=
            smoothstep(invisible_at, opaque_at, shot.pose.position.distance(subject));

        let meaning = if arm.extension < 0.99 { Meaning::Blocked } else { Meaning::Clear };
        cx.draw(Shape::Line(pivot, wanted), meaning);
        cx.draw(Shape::Sphere(pivot, probe.radius), meaning);
        Ok(())
    }

    fn reset(&mut self) {
        self.state = CollisionState::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.state.arm.shift(by);
    }

    fn inherit_state(&mut self, old: &Self) {
        self.state = old.state;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(radius, margin, pole_width, fade_avatar, lift: LENGTH;
        hold_s, ease_s, pole_s: SECONDS; widen_deg: HALF_TURN);
}
