//! Keeping the camera out of walls, and walls out from between it and its pivot.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use crate::math::{Damper, Response, largest, smoothstep};
use crate::query::{Hit, Layer};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::arm::Arm;
use crate::stages::check::{HALF_TURN, LENGTH, SECONDS, in_range};
use crate::stages::probe::{POLE_WIDTH, Probe};
use crate::stages::{Context, Invalid, Shot, Stage};

/// The boom passes at most this many poles at once.
const MAX_POLES: usize = 4;
/// The room for the shoulder and the lift is found to one part in two to this power.
const HALVINGS: u32 = 14;
/// How long lifting and widening take, in a tight spot.
const TIGHT_S: f64 = 1.0;
/// The camera lifts by at most this part of its arm, so that the avatar stays in the picture.
const LIFT_PER_METRE: f64 = 0.2;

/// `collide`: sweeps a sphere from the pivot, and pulls the camera in along that line, so that the
/// subject keeps its place in the picture. It pulls in at once, holds, and eases out.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Collide {
    /// The sphere's radius; never less than the near plane needs.
    pub radius: f64,
    /// A further gap to keep along the boom.
    pub margin: f64,
    /// How long to stay in after the last contact; three times as long, if that interrupted a return.
    pub hold_s: f64,
    /// How long easing out then takes.
    pub ease_s: f64,
    /// Upright things up to this wide are poles, and may pass between camera and pivot.
    pub pole_width: f64,
    /// A pole that stays there this long is treated as a wall.
    pub pole_s: f64,
    /// At a wall, swings the camera along it and keeps the boom's length, where it can.
    pub slide: bool,
    /// The distances from the pivot at which the avatar is gone, and is solid.
    pub fade_avatar: [f64; 2],
    /// How far the camera rises in a tight spot.
    pub lift: f64,
    /// How much the lens opens in a tight spot.
    pub widen_deg: f64,
    #[serde(skip)]
    squeeze: Squeeze,
}

#[derive(Clone, Copy, Debug, Default)]
struct Squeeze {
    arm: Arm,
    shoulder: Arm,
    lift: Arm,
    /// From 0 in the open to 1 with the boom right in.
    tightness: Damper<f64>,
    behind_pole_s: f64,
    settled: bool,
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
            squeeze: Squeeze::default(),
        }
    }
}

impl Collide {
    /// How much of the boom is clear, in metres.
    fn clear_length(
        &mut self,
        probe: Probe<'_>,
        from: DVec3,
        boom: DVec3,
        cx: &Context<'_>,
    ) -> f64 {
        let (direction, length) = boom.normalize_and_length();
        let end = from + direction * (length + self.margin);
        let camera = self.squeeze.arm.part() * length;
        let patient = self.squeeze.behind_pole_s < self.pole_s;
        let (mut start, mut clear, mut poles) = (0.0, length, 0);
        while let Some(mut hit) = probe.sweep(from + direction * start, end) {
            hit.distance += start;
            // Only a camera that is already past a pole may stay there: it never flies through.
            let past = (patient && poles < MAX_POLES)
                .then(|| probe.past_pole(from, direction, hit, self.pole_width, cx.up()))
                .flatten()
                .filter(|past| *past <= camera - self.margin);
            let Some(past) = past else {
                clear = (hit.distance - self.margin).max(0.0);
                break;
            };
            (start, poles) = (past, poles + 1);
        }
        let behind_pole_s = &mut self.squeeze.behind_pole_s;
        *behind_pole_s = if poles > 0 { *behind_pole_s + cx.dt } else { 0.0 };
        clear
    }

    /// Swings the shot about the pivot, by the least turn that lays the boom along the wall.
    fn swing_clear(&self, probe: Probe<'_>, pivot: DVec3, shot: &mut Shot, cx: &Context<'_>) {
        let boom = shot.pose.position - pivot;
        let Some(hit) = probe.sweep(pivot, shot.pose.position) else { return };
        let (level_boom, level_inward) = (cx.horizontal(boom), cx.horizontal(-hit.normal));
        let room = boom.normalize().dot(-hit.normal) * hit.distance - self.margin - 1e-3;
        let level_room = room - (boom - level_boom).dot(-hit.normal);
        let allowed = (level_room / (level_boom.length() * level_inward.length())).acos();
        let now = level_inward.cross(level_boom).dot(cx.up()).atan2(level_inward.dot(level_boom));
        let swing = allowed.copysign(now) - now;
        // A floor or a ceiling cannot be swung round; nor can a wall, where that leads into another.
        let turn = DQuat::from_axis_angle(cx.up(), swing);
        if swing.is_finite() && probe.sweep(pivot, pivot + turn * boom).is_none() {
            shot.pose.position = pivot + turn * boom;
            (shot.pose.rotation, shot.boom.shoulder) =
                (turn * shot.pose.rotation, turn * shot.boom.shoulder);
            shot.heading = shot.heading.map(|heading| turn * heading);
            shot.control.yaw_deg += swing.to_degrees();
        }
    }

    /// The part of the shoulder offset that the boom has room for. What is behind the camera
    /// shortens the boom with or without it; only what is beside the boom takes it.
    fn shoulder_room(&self, probe: Probe<'_>, pivot: DVec3, shot: &Shot, up: DVec3) -> f64 {
        let boom = |part: f64| shot.pose.position - shot.boom.shoulder * (1.0 - part) - pivot;
        let clear = |part| {
            let (direction, length) = boom(part).normalize_and_length();
            let is_wall =
                |hit: &Hit| probe.past_pole(pivot, direction, *hit, self.pole_width, up).is_none();
            probe
                .sweep(pivot, pivot + boom(part))
                .filter(is_wall)
                .map_or(1.0, |hit| hit.distance / length)
        };
        if clear(1.0) == 1.0 {
            return 1.0;
        }
        let enough = clear(0.0).powi(2);
        largest(HALVINGS, |part| clear(part) >= enough)
    }

    /// Raises a camera that is in a tight spot, as far as ceilings and lintels let it.
    fn lifted(&mut self, probe: Probe<'_>, pivot: DVec3, at: DVec3, cx: &Context<'_>) -> DVec3 {
        let height = self.lift.min(LIFT_PER_METRE * at.distance(pivot));
        let rise = cx.up() * (height * self.squeeze.tightness.value());
        if rise.length() < 1e-6 {
            return at;
        }
        let headroom = probe.reach(at, at + rise).distance(at) / rise.length();
        let in_sight =
            |part| probe.world.ray(pivot, at + rise * (headroom * part), Layer::Solid).is_none();
        let free = headroom * largest(HALVINGS, in_sight);
        at + rise * self.squeeze.lift.step(free, self.hold_s, self.ease_s, cx.dt)
    }
}

impl Stage for Collide {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        if !std::mem::replace(&mut self.squeeze.settled, true) && self.widen_deg > 0.0 {
            // A trial finds how tight the spot is, so that the first frame has its final lens.
            self.step(&mut { *shot }, cx)?;
        }
        let Some(subject) = shot.pivot.or(shot.focus) else {
            // A stage has taken the shot off its target, as a clip does, and there is no boom.
            return shot.goal().map(drop);
        };
        // The last frame's tightness widens the lens, because the sphere must fit the final lens.
        shot.lens.widen(self.widen_deg * self.squeeze.tightness.value() * cx.comfort().fov_effects);
        let least = Probe::for_lens(cx.world(), &shot.lens, cx.aspect());
        let (probe, pivot) = least.seat(self.radius, subject).ok_or(Fault::NoRoom)?;

        if self.slide {
            self.swing_clear(probe, pivot, shot, cx);
        }
        if shot.boom.shoulder != DVec3::ZERO {
            let room = self.shoulder_room(probe, pivot, shot, cx.up());
            let out = self.squeeze.shoulder.step(room, self.hold_s, self.ease_s, cx.dt);
            shot.pose.position -= shot.boom.shoulder * (1.0 - out);
        }
        let boom = shot.pose.position - pivot;
        let length = boom.length();
        let free =
            if length > 0.0 { self.clear_length(probe, pivot, boom, cx) / length } else { 1.0 };
        let out = self.squeeze.arm.step(free, self.hold_s, self.ease_s, cx.dt);
        if out < 1.0 {
            shot.pose.position = pivot + boom * out;
        }

        let tight = smoothstep(0.7, 0.1, out);
        self.squeeze.tightness.follow(tight, Response::Spring.over(TIGHT_S), cx.dt);
        shot.pose.position = self.lifted(probe, pivot, shot.pose.position, cx);
        let [gone, solid] = self.fade_avatar;
        shot.display.avatar_opacity *=
            smoothstep(gone, solid, shot.pose.position.distance(subject));

        let meaning = if free < 1.0 { Meaning::Blocked } else { Meaning::Clear };
        cx.draw(Shape::Line(pivot, pivot + boom), meaning);
        cx.draw(Shape::Sphere(pivot, probe.radius), meaning);
        Ok(())
    }

    fn reset(&mut self) {
        self.squeeze = Squeeze::default();
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, radius, margin, pole_width, fade_avatar, lift: LENGTH;
            hold_s, ease_s, pole_s: SECONDS; widen_deg: HALF_TURN);
        Ok(())
    }
}
