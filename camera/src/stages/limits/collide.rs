//! Camera collision and occlusion for a boom (spring arm).
//!
//! 1. Push the pivot out of any geometry, as a sphere that contains the near plane.
//! 2. With `slide`, swing the boom along a wall instead of shortening it.
//! 3. Reduce the shoulder offset, if a wall is beside the boom.
//! 4. Sphere cast from the pivot to the camera, and shorten the boom to the first hit. Thin poles
//!    are ignored for a short time.
//! 5. In a tight spot, raise the camera, widen the lens and fade the character.
//!
//! Every length shortens at once, holds, and then eases out: see [`BoomLength`].

use glam::{DQuat, DVec3};
use serde::Deserialize;

use crate::math::{Damper, Response, bisect, smoothstep};
use crate::query::{Hit, Layer};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{HALF_TURN, LENGTH, SECONDS, in_range};
use crate::stages::probe::{POLE_WIDTH, Probe};
use crate::stages::toolkit::BoomLength;
use crate::stages::{Context, Invalid, Shot, Stage};

/// The most poles that the boom can pass through at once.
const MAX_POLES: usize = 4;
/// Bisection steps for the shoulder offset and the lift.
const BISECTION_STEPS: u32 = 14;
/// How long the lift and the wider lens take to come and go.
const TIGHT_S: f64 = 1.0;
/// The largest lift per metre of boom, so that the character stays on screen.
const LIFT_PER_METRE: f64 = 0.2;

/// `collide`: casts a sphere from the pivot, and pulls the camera in along that line, so that the
/// subject keeps its screen position. It pulls in at once, holds, and eases out.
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
    /// interrupted a return. Too low pumps along a fence; too high stays close in the open.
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
    boom: BoomLength,
    shoulder: BoomLength,
    lift: BoomLength,
    /// 0 in the open, and 1 when the boom is fully retracted.
    tightness: Damper<f64>,
    behind_pole_s: f64,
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
    /// The unobstructed length of the boom, in metres.
    fn clear_length(
        &mut self,
        probe: Probe<'_>,
        from: DVec3,
        boom: DVec3,
        cx: &Context<'_>,
    ) -> f64 {
        let (direction, length) = boom.normalize_and_length();
        let end = from + direction * (length + self.margin);
        let camera = self.state.boom.fraction() * length;
        let ignores_poles = self.state.behind_pole_s < self.pole_s;
        let mut start = 0.0;
        let mut clear = length;
        let mut poles = 0;
        while let Some(mut hit) = probe.sweep(from + direction * start, end) {
            hit.distance += start;
            // Ignore a pole only if the camera is already beyond it, so it never flies through one.
            let past = (ignores_poles && poles < MAX_POLES)
                .then(|| probe.distance_past_pole(from, direction, hit, self.pole_width, cx.up()))
                .flatten()
                .filter(|past| *past <= camera - self.margin);
            let Some(past) = past else {
                clear = (hit.distance - self.margin).max(0.0);
                break;
            };
            start = past;
            poles += 1;
        }
        let behind_pole_s = &mut self.state.behind_pole_s;
        *behind_pole_s = if poles > 0 { *behind_pole_s + cx.dt } else { 0.0 };
        clear
    }

    /// Swings the shot about the pivot, by the smallest yaw that clears the wall.
    fn swing_clear(&self, probe: Probe<'_>, pivot: DVec3, shot: &mut Shot, cx: &Context<'_>) {
        let boom = shot.pose.position - pivot;
        let Some(hit) = probe.sweep(pivot, shot.pose.position) else { return };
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
        let turn = DQuat::from_axis_angle(cx.up(), swing);
        if swing.is_finite() && probe.sweep(pivot, pivot + turn * boom).is_none() {
            shot.pose.position = pivot + turn * boom;
            shot.pose.rotation = turn * shot.pose.rotation;
            shot.boom.shoulder = turn * shot.boom.shoulder;
            shot.heading = shot.heading.map(|heading| turn * heading);
            shot.control.yaw_deg += swing.to_degrees();
        }
    }

    /// The fraction of the shoulder offset that fits. A wall behind the camera shortens the boom
    /// with or without the offset, so only a wall beside the boom reduces it.
    fn shoulder_room(&self, probe: Probe<'_>, pivot: DVec3, shot: &Shot, up: DVec3) -> f64 {
        let boom =
            |fraction: f64| shot.pose.position - shot.boom.shoulder * (1.0 - fraction) - pivot;
        let clear = |fraction| {
            let (direction, length) = boom(fraction).normalize_and_length();
            let is_wall = |hit: &Hit| {
                probe.distance_past_pole(pivot, direction, *hit, self.pole_width, up).is_none()
            };
            probe
                .sweep(pivot, pivot + boom(fraction))
                .filter(is_wall)
                .map_or(1.0, |hit| hit.distance / length)
        };
        if clear(1.0) == 1.0 {
            return 1.0;
        }
        let enough = clear(0.0).powi(2);
        bisect(BISECTION_STEPS, |fraction| clear(fraction) >= enough)
    }

    /// Raises the camera in a tight spot, as far as ceilings and line of sight allow.
    fn lifted(&mut self, probe: Probe<'_>, pivot: DVec3, at: DVec3, cx: &Context<'_>) -> DVec3 {
        let height = self.lift.min(LIFT_PER_METRE * at.distance(pivot));
        let rise = cx.up() * (height * self.state.tightness.value());
        if rise.length() < 1e-6 {
            return at;
        }
        let headroom = probe.move_toward(at, at + rise).distance(at) / rise.length();
        let in_sight = |fraction| {
            probe.world.ray(pivot, at + rise * (headroom * fraction), Layer::Solid).is_none()
        };
        let free = headroom * bisect(BISECTION_STEPS, in_sight);
        at + rise * self.state.lift.step(free, self.hold_s, self.ease_s, cx.dt)
    }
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
        }
        let Some(subject) = shot.pivot.or(shot.focus) else {
            // An earlier stage, such as a clip, has detached the shot from its target. There is no
            // boom.
            return shot.goal().map(drop);
        };
        // Widen by the last frame's tightness, because the sphere must be sized for the final lens.
        shot.lens.widen(self.widen_deg * self.state.tightness.value() * cx.comfort().fov_effects);
        let smallest = Probe::for_lens(cx.world(), &shot.lens, cx.aspect());
        let (probe, pivot) = smallest.find_room(self.radius, subject).ok_or(Fault::NoRoom)?;

        if self.slide {
            self.swing_clear(probe, pivot, shot, cx);
        }
        if shot.boom.shoulder != DVec3::ZERO {
            let room = self.shoulder_room(probe, pivot, shot, cx.up());
            let extension = self.state.shoulder.step(room, self.hold_s, self.ease_s, cx.dt);
            shot.pose.position -= shot.boom.shoulder * (1.0 - extension);
        }
        let boom = shot.pose.position - pivot;
        let length = boom.length();
        let free =
            if length > 0.0 { self.clear_length(probe, pivot, boom, cx) / length } else { 1.0 };
        let extension = self.state.boom.step(free, self.hold_s, self.ease_s, cx.dt);
        if extension < 1.0 {
            shot.pose.position = pivot + boom * extension;
        }

        let tight = smoothstep(0.7, 0.1, extension);
        self.state.tightness.follow(tight, Response::Spring.over(TIGHT_S), cx.dt);
        shot.pose.position = self.lifted(probe, pivot, shot.pose.position, cx);
        let [invisible_at, opaque_at] = self.fade_avatar;
        shot.display.avatar_opacity *=
            smoothstep(invisible_at, opaque_at, shot.pose.position.distance(subject));

        let meaning = if free < 1.0 { Meaning::Blocked } else { Meaning::Clear };
        cx.draw(Shape::Line(pivot, pivot + boom), meaning);
        cx.draw(Shape::Sphere(pivot, probe.radius), meaning);
        Ok(())
    }

    fn reset(&mut self) {
        self.state = CollisionState::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.state = old.state;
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
