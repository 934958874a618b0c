//! Tilts the view and widens the lens, so that the character and the enemy are both on screen.
//!
//! It runs after collision, from the camera's final position. Each point that must show allows an
//! interval of tilts. The tilt is the smallest one in all the intervals, and the lens widens only as
//! far as it must for them to overlap. If the widest lens is not enough, the character stays. Both
//! values follow springs, inside a margin that covers their lag.

use glam::{DQuat, DVec2, DVec3};

use crate::lens::{fov_deg, slope};
use crate::math::{Damper, Response, smoothstep};
use crate::stages::{Context, Shot};

/// The fraction of the screen, across and up, that the subjects may fill.
pub(super) const FILL: DVec2 = DVec2::new(0.85, 0.8);
/// Whatever the springs do, the character stays inside this fraction of the screen's height.
const HARD_LIMIT: f64 = 0.96;
/// The character is kept in view down to its feet, or this fraction of the half screen below the
/// pivot. So a close camera, which never showed the feet, does not tilt down for them.
const MAX_BODY_FILL: f64 = 0.65;
/// Between these distances from the pivot, the direction to it becomes too unstable to frame.
const NEAR_PIVOT: [f64; 2] = [0.3, 0.8];
/// An enemy is given up between these angles from the character, since no lens could show both.
const BEHIND_DEG: [f64; 2] = [115.0, 150.0];
/// The same, for its angle to one side of the view.
const BESIDE_DEG: [f64; 2] = [65.0, 85.0];
/// How long the lens takes to narrow again.
const NARROW_S: f64 = 1.5;

/// What to frame in one step.
pub(super) struct Request {
    pub(super) pivot: DVec3,
    pub(super) feet: DVec3,
    /// The top of the enemy, and its middle, which matters more.
    pub(super) enemy: Option<[DVec3; 2]>,
    /// Whether the boom has turned to the enemy. Until then, `enemy` is where it will appear.
    pub(super) is_acquired: bool,
    /// The least and the most that the tilt may change in this step, in degrees.
    pub(super) tilt_step_deg: [f64; 2],
    pub(super) max_fov_deg: f64,
    pub(super) damping_s: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Framing {
    tilt_deg: Option<Damper<f64>>,
    /// The added field of view.
    widen_deg: Damper<f64>,
    /// A slowly damped floor under the goal of `widen_deg`, so that the lens narrows slowly.
    held_deg: Damper<f64>,
}

impl Framing {
    pub(super) fn step(&mut self, request: &Request, shot: &mut Shot, cx: &Context<'_>) {
        let clear = cx.safe_area().between_bars(shot.display.letterbox).centered_size();
        let fill = FILL * clear * DVec2::new(cx.aspect(), 1.0);
        let base_slope = shot.lens.slope();
        let max_slope = (slope(request.max_fov_deg) / cx.aspect().min(1.0)).max(base_slope);
        let character = character_directions(request, shot);
        let enemy = request.enemy.map_or(character, |points| {
            points.map(|point| reachable(shot.pose.to_local(point), character[0]))
        });
        // In rising order of importance.
        let all = [enemy[0], enemy[1], character[0], character[1]];

        let elevations = all.map(elevation_deg);
        let lowest = elevations.into_iter().fold(f64::MAX, f64::min);
        let highest = elevations.into_iter().fold(f64::MIN, f64::max);
        let half_deg = ((highest - lowest) / 2.0)
            .max(fov_deg(base_slope * fill.y) / 2.0)
            .min(fov_deg(max_slope * fill.y) / 2.0);
        // While the player turns the camera, or it blends out, the framing holds still.
        let weight = f64::from(cx.can_steer());
        let dt = cx.dt * weight;
        let wanted_deg = tilt_to_show(0.0, &all, half_deg) * weight;
        let tilt_deg = self.follow_tilt(wanted_deg, request, dt);

        // The lens also covers for a tilt that has not arrived yet.
        let shown = if request.is_acquired { &all[..] } else { &character[..] };
        let needed =
            slope_to_show(&all, wanted_deg, fill).max(slope_to_show(shown, tilt_deg, fill));
        let wanted_deg = fov_deg(needed.clamp(base_slope, max_slope)) - fov_deg(base_slope);
        let wanted_deg = wanted_deg * weight;
        let held_deg = self.held_deg.follow(wanted_deg, Response::Spring.over(NARROW_S), dt);
        let damping = Response::Spring.over(request.damping_s);
        let widen_deg = self.widen_deg.follow(wanted_deg.max(held_deg), damping, dt);
        if widen_deg > 0.0 {
            // Collision has cleared a sphere round the near plane, so that sphere must not grow.
            let near_radius = shot.lens.near_radius(cx.aspect());
            shot.lens.widen(widen_deg);
            shot.lens.near *=
                near_radius / shot.lens.near_radius(cx.aspect()).max(f64::MIN_POSITIVE);
        }

        if tilt_deg != 0.0 {
            let limit = HARD_LIMIT * cx.safe_area().centered_size().y;
            let limit_deg = fov_deg(shot.lens.slope() * limit) / 2.0;
            let tilt_deg = tilt_to_show(tilt_deg, &character, limit_deg);
            shot.pose.rotation *= DQuat::from_rotation_x(tilt_deg.to_radians());
        }
    }

    fn follow_tilt(&mut self, wanted_deg: f64, request: &Request, dt: f64) -> f64 {
        let spring = self.tilt_deg.get_or_insert(Damper::at(wanted_deg));
        let before = spring.value();
        let followed = spring.follow(wanted_deg, Response::Spring.over(request.damping_s), dt);
        let [least, most] = request.tilt_step_deg;
        let tilt_deg = before + (followed - before).max(least).min(most);
        spring.set_gap(tilt_deg - wanted_deg);
        tilt_deg
    }
}

/// The camera-space directions to the pivot, and to the lowest part of the character that must show.
fn character_directions(request: &Request, shot: &Shot) -> [DVec3; 2] {
    let distance = request.pivot.distance(shot.pose.position);
    let body_length = MAX_BODY_FILL * shot.lens.half_height(distance);
    let weight = smoothstep(NEAR_PIVOT[0], NEAR_PIVOT[1], distance);
    [request.pivot, request.pivot.move_towards(request.feet, body_length)].map(|point| {
        let direction = shot.pose.to_local(point).normalize_or(DVec3::NEG_Z);
        DVec3::NEG_Z.lerp(direction, weight).normalize_or(DVec3::NEG_Z)
    })
}

/// The direction to a camera-space point, faded to the character's where it is out of reach.
fn reachable(point: DVec3, character: DVec3) -> DVec3 {
    let direction = point.normalize_or(character);
    let apart_deg = direction.angle_between(character).to_degrees();
    let beside_deg = direction.x.abs().min(1.0).asin().to_degrees();
    let weight = smoothstep(BEHIND_DEG[1], BEHIND_DEG[0], apart_deg)
        * smoothstep(BESIDE_DEG[1], BESIDE_DEG[0], beside_deg);
    character.lerp(direction, weight).normalize_or(character)
}

/// The tilt that would put a camera-space direction on the screen's horizontal centre line.
fn elevation_deg(direction: DVec3) -> f64 {
    direction.y.atan2(-direction.z).to_degrees()
}

/// The nearest tilt to `tilt_deg` that is within `half_deg` of each direction. Later ones win.
fn tilt_to_show(tilt_deg: f64, directions: &[DVec3], half_deg: f64) -> f64 {
    directions
        .iter()
        .map(|direction| elevation_deg(*direction))
        .fold(tilt_deg, |tilt, elevation| tilt.max(elevation - half_deg).min(elevation + half_deg))
}

/// The lens's slope at which every direction is inside `fill`, after a tilt.
fn slope_to_show(directions: &[DVec3], tilt_deg: f64, fill: DVec2) -> f64 {
    let untilt = DQuat::from_rotation_x(-tilt_deg.to_radians());
    let slopes = directions.iter().map(|direction| {
        let local = untilt * *direction;
        (local.truncate().abs() / fill).max_element() / (-local.z).max(f64::EPSILON)
    });
    slopes.fold(0.0, f64::max)
}
