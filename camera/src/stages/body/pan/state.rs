//! The running state of `pan`, and its update for one frame.
//!
//! 1. Pin a ground point under the cursor, if the player is dragging or zooming.
//! 2. Move the centre: toward a followed target if there is one, or else by the stick and edge
//!    scrolling.
//! 3. Follow the ground's height, and zoom.
//! 4. Move the camera so that the pinned point is back under the cursor.
//! 5. Apply the tether and the bounds, and rise clear of any geometry.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::altitude::Altitude;
use super::bounds::MapBounds;
use super::map_view::MapView;
use super::{Pan, ground};
use crate::lens::Lens;
use crate::math::{Damper, Response, bisect};
use crate::stages::{Context, Shot};

/// A zoom this close to its goal has finished, and releases its pinned point.
const ZOOM_TOLERANCE: f64 = 1e-6;
/// A slower turn is only the tail of the damping, and does not count as turning.
const TURNING_DEG_S: f64 = 1.0;
/// The height, the zoom and the bounds depend on each other. After a cut, they converge in this
/// many passes.
const SETTLING_PASSES: usize = 3;
/// How long a pan takes to slow to a stop at the end of its tether.
const TETHER_BRAKING_S: f64 = 0.4;
/// Lag takes a followed goal no further than this from the middle of the screen, in half screens.
const MAX_LAG_ON_SCREEN: f64 = 0.95;
const BISECTION_STEPS: u32 = 24;

#[derive(Clone, Debug)]
pub(super) struct PanState {
    view: MapView,
    /// It has not been stepped yet, so it starts without easing.
    is_new: bool,
    /// The `distance` setting in the last step.
    distance: f64,
    /// The zoom that the player has asked for.
    wanted_zoom: f64,
    zoom: Damper<f64>,
    yaw: Damper<f64>,
    altitude: Altitude,
    /// The centre's lag behind a point that moves exactly with the player's input.
    lag: Damper<DVec3>,
    /// How far panning has moved the centre in this step.
    panned: DVec3,
    pin: Option<Pin>,
    /// What the camera is following, and its position.
    followed: Option<(Followed, DVec3)>,
    /// The centre, damped toward the followed target.
    approach: Damper<DVec3>,
    /// How far the followed goal was from the middle of the screen in the last step.
    goal_off_center: f64,
    /// The tether that applies in this step.
    tether: Option<DVec2>,
    /// How much longer than its setting the tether still is, after it took hold from further away.
    tether_slack: Damper<DVec2>,
    /// The camera is locked or tethered, and is near enough for the goal to be its subject.
    has_goal: bool,
    bounds: MapBounds,
}

/// A ground point that is pinned to a screen position.
#[derive(Clone, Copy, Debug)]
struct Pin {
    point: DVec3,
    screen: DVec2,
    /// It is pinned by a drag, and not by a zoom.
    is_drag: bool,
}

/// What the camera follows instead of the player's panning.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Followed {
    Goal,
    /// The `jump_to` target, with its id.
    JumpTarget(u64),
}

impl PanState {
    pub(super) fn new(mut view: MapView, pan: &Pan) -> Self {
        let [near, far] = pan.zoom_limits();
        view.zoom = view.zoom.clamp(near, far);
        Self {
            view,
            is_new: true,
            distance: pan.distance,
            wanted_zoom: view.zoom,
            zoom: Damper::at(view.zoom),
            yaw: Damper::at(view.yaw_deg),
            altitude: Altitude::default(),
            lag: Damper::default(),
            panned: DVec3::ZERO,
            pin: None,
            followed: None,
            approach: Damper::default(),
            goal_off_center: f64::INFINITY,
            tether: pan.tether,
            tether_slack: Damper::default(),
            has_goal: false,
            bounds: MapBounds::new(pan),
        }
    }

    /// A copy of this state for the settings `pan`, which replace `old`.
    pub(super) fn with_settings(&self, pan: &Pan, old: &Pan) -> Self {
        let mut state = Self { bounds: self.bounds.with_settings(pan), ..self.clone() };
        // A new `distance` replaces the player's zoom.
        if pan.distance != old.distance {
            let [near, far] = pan.zoom_limits();
            state.view.zoom = pan.distance.ln().clamp(near, far);
            state.wanted_zoom = state.view.zoom;
            state.zoom = Damper::at(state.view.zoom);
            state.pin = None;
            state.distance = pan.distance;
        }
        state
    }

    pub(super) fn view(&self) -> MapView {
        self.view
    }

    pub(super) fn has_goal(&self) -> bool {
        self.has_goal
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.view.center += by;
        if let Some(pin) = &mut self.pin {
            pin.point += by;
        }
        self.altitude.shift(by);
        self.approach.shift(by);
        self.bounds.shift(by);
    }

    pub(super) fn step(&mut self, pan: &Pan, goal: DVec3, shot: &mut Shot, cx: &mut Context<'_>) {
        let lens = shot.lens;
        let damping = cx.smoothing(Response::Exponential, pan.turn_s);
        let yaw_deg = self.yaw.follow(shot.control.yaw_deg, damping, cx.dt);
        let cursor = cx.look().cursor.filter(|cursor| cursor.abs().cmple(DVec2::ONE).all());
        let drag_position = self.drag_position();
        self.update_pin(pan, &lens, cursor, yaw_deg, cx);
        shot.status.dragged |=
            drag_position.zip(self.drag_position()).is_some_and(|(from, to)| from != to);
        self.view.yaw_deg = yaw_deg;
        let start = self.view.center;
        shot.cut |= self.follow_target(pan, goal, shot, cx);
        let is_near = |gap: f64| self.has_goal || gap < lens.half_height(self.view.distance());
        self.has_goal = match self.followed {
            Some((followed, _)) => {
                followed == Followed::Goal && is_near(self.approach.gap().length())
            }
            None => self.tether.is_some() && is_near(self.tether_slack.gap().length()),
        };
        let before = self.view.center;
        if self.followed.is_none() {
            self.apply_pan_input(pan, &lens, cursor, goal, cx);
        }
        self.panned = self.view.center - before;

        let settling = std::mem::take(&mut self.is_new) || shot.cut;
        let moved = if settling { DVec3::ZERO } else { self.view.center - start };
        let passes = if settling { SETTLING_PASSES } else { 1 };
        for pass in 0..passes {
            if settling {
                self.altitude = Altitude::default();
                self.lag = Damper::default();
                self.pin = None;
                self.bounds = MapBounds::new(pan);
            }
            let followed = self.followed.map(|(_, place)| place);
            if let Some(place) = followed.filter(|_| pass > 0) {
                let place = self.within_bounds(place, true, pan, shot, cx);
                self.view.center = place.with_y(self.view.center.y);
            }
            let mut level = self.altitude.ground_level(pan, &self.view, &lens, goal, followed, cx);
            // A lower view would be pushed back from this edge, on to the ground that it just left.
            if pan.follow_ground && followed.is_none() && self.bounds.is_at_near_edge() {
                level = level.max(self.view.center.y);
            }
            self.view.center.y = self.altitude.follow(level, pan, &self.view, &lens, moved, cx);
            self.apply_zoom_input(pan, &lens, pass == 0, cx);
            self.apply_pin(pan, &lens, cx);
            self.keep_in_bounds(pan, goal, shot, cx);
        }

        // The height has changed while settling, so the bounds now allow a different position.
        if let Some((_, place)) = self.followed.filter(|_| settling) {
            self.approach = Damper::at(self.view.center);
            let place = self.within_bounds(place, true, pan, shot, cx);
            self.approach.retarget(place);
        }

        let clearing = self.altitude.keep_clear(pan, shot, cx);
        let held_back = clearing.with_y(0.0);
        self.apply_correction(held_back);
        self.approach.set_gap(self.approach.gap() + held_back);
        self.view.center.y += clearing.y;
        shot.pose.position += clearing;
    }

    /// The screen position of the drag, if there is one.
    fn drag_position(&self) -> Option<DVec2> {
        self.pin.filter(|pin| pin.is_drag).map(|pin| pin.screen)
    }

    /// Decides which ground point is pinned, if any. It picks with the last frame's pose, because
    /// that is the image that the player pointed at.
    fn update_pin(
        &mut self,
        pan: &Pan,
        lens: &Lens,
        cursor: Option<DVec2>,
        yaw_deg: f64,
        cx: &Context<'_>,
    ) {
        let is_drag = pan.grab_when.is_true(cx.cues());
        let zooming = pan.zoom_to_cursor && (cx.look().zoom != 0.0 || cx.look().rise != 0.0);
        let turning = (yaw_deg - self.view.yaw_deg).abs() > TURNING_DEG_S * cx.dt;
        let arrived = self.zoom.gap().abs() < ZOOM_TOLERANCE;
        self.pin = match (cursor.filter(|_| is_drag || zooming), self.pin) {
            (Some(screen), Some(pin)) if is_drag && pin.is_drag => Some(Pin { screen, ..pin }),
            (Some(screen), _) => {
                ground::pick(pan, self.view.pose(pan), lens, screen, self.view.center.y, cx)
                    .map(|point| Pin { point, screen, is_drag })
            }
            // A turn pivots on the screen's centre, so it releases a zoom's pin.
            (None, pin) => pin.filter(|pin| !pin.is_drag && !arrived && !turning),
        };
    }

    /// Follows the `jump_to` target, or else the goal while locked. Returns whether that is a cut.
    fn follow_target(&mut self, pan: &Pan, goal: DVec3, shot: &Shot, cx: &mut Context<'_>) -> bool {
        let jump_target = cx
            .target(&pan.jump_to)
            .ok()
            .map(|target| (Followed::JumpTarget(target.id), target.position));
        self.update_tether(pan, goal, cx);
        let next = jump_target.or(pan.is_locked(cx).then_some((Followed::Goal, goal)));
        let last = std::mem::replace(&mut self.followed, next).map(|(followed, _)| followed);
        let changed = last != next.map(|(followed, _)| followed);
        // A jump begins with a cut, so it ends with one too, unless the view is free to stay.
        let returns = changed && matches!(last, Some(Followed::JumpTarget(_)));
        let Some(place) =
            next.map(|(_, place)| place).or(self.tether.filter(|_| returns).and(Some(goal)))
        else {
            return false;
        };
        let allowed = self.within_bounds(place, changed, pan, shot, cx);
        let cut = returns || (changed && jump_target.is_some());
        if changed {
            self.approach = Damper::at(if cut || self.is_new { allowed } else { self.view.center });
            self.approach.retarget(allowed);
            self.goal_off_center = f64::INFINITY;
        }
        self.approach.follow(allowed, cx.smoothing(Response::Spring, pan.lock_s), cx.dt);
        self.limit_lag(place, allowed, pan, shot, cx);
        self.view.center = self.approach.value().with_y(self.view.center.y);
        self.lag = Damper::default();
        self.pin = None;
        cut
    }

    /// Moves a lagging view toward `place`, so that its subject does not leave the screen, or get
    /// further off it. The view is on its way to `allowed`.
    fn limit_lag(
        &mut self,
        place: DVec3,
        allowed: DVec3,
        pan: &Pan,
        shot: &Shot,
        cx: &Context<'_>,
    ) {
        let Some(subject) = self.subject(shot) else { return };
        let view = self.view;
        let off_center = |center: DVec3| {
            let pose = MapView { center: center.with_y(view.center.y), ..view }.pose(pan);
            let screen = shot.lens.project(pose.to_local(subject), cx.aspect());
            screen.map_or(f64::INFINITY, |screen| screen.abs().max_element())
        };
        let limit = MAX_LAG_ON_SCREEN.max(off_center(allowed)).max(self.goal_off_center);
        let lagging = self.approach.value();
        if off_center(lagging) > limit {
            let is_shown = |part: f64| off_center(place.lerp(lagging, part)) <= limit;
            self.approach.set_gap(place.lerp(lagging, bisect(BISECTION_STEPS, is_shown)) - allowed);
        }
        self.goal_off_center = off_center(self.approach.value());
    }

    /// The nearest point to `place` that the bounds allow. A spring that aimed beyond the bounds
    /// would hit them at speed.
    fn within_bounds(
        &mut self,
        place: DVec3,
        is_new_place: bool,
        pan: &Pan,
        shot: &Shot,
        cx: &mut Context<'_>,
    ) -> DVec3 {
        let mut trial = *shot;
        trial.pose = MapView { center: place.with_y(self.view.center.y), ..self.view }.pose(pan);
        trial.focus = self.subject(shot);
        trial.cut |= is_new_place;
        place + self.bounds.destination_correction(trial, cx)
    }

    /// The point that the bounds must not push off the screen.
    fn subject(&self, shot: &Shot) -> Option<DVec3> {
        shot.focus.filter(|_| match self.followed {
            Some((followed, _)) => followed == Followed::Goal,
            None => self.tether.is_some(),
        })
    }

    /// Updates the tether. One that takes hold while the view is beyond it starts long enough to
    /// reach, and then shortens. It would otherwise snap the view back.
    fn update_tether(&mut self, pan: &Pan, goal: DVec3, cx: &Context<'_>) {
        let takes_hold = self.tether.is_none() || self.followed.is_some();
        self.tether = pan.tether_now(cx);
        let Some(tether) = &mut self.tether else { return };
        if takes_hold {
            let out = (self.view.axes().conjugate() * (self.view.center - goal)).xz().abs();
            self.tether_slack = Damper::default();
            self.tether_slack.set_gap((out - *tether).max(DVec2::ZERO));
        }
        let damping = Response::Spring.over(pan.lock_s);
        *tether += self.tether_slack.trail(DVec2::ZERO, damping, cx.dt);
    }

    /// Pans by the movement stick and by edge scrolling.
    fn apply_pan_input(
        &mut self,
        pan: &Pan,
        lens: &Lens,
        cursor: Option<DVec2>,
        goal: DVec3,
        cx: &Context<'_>,
    ) {
        if self.drag_position().is_some() {
            self.lag = Damper::default();
            return;
        }
        // The screen is 2 units across, so this reaches full speed halfway into the margin.
        let into_edge = |at: f64| ((at.abs() - 1.0) / pan.edge + 2.0).clamp(0.0, 1.0).copysign(at);
        let edge = cursor.filter(|_| pan.edge > 0.0).map_or(DVec2::ZERO, |at| at.map(into_edge));
        let push = (cx.look().movement + edge).clamp_length_max(1.0);
        let speed = pan.speed * 2.0 * lens.half_height(self.view.distance());
        let movement = DVec3::new(push.x, 0.0, -push.y) * (speed * cx.dt);
        let movement = self.view.axes() * self.slow_near_tether(movement, goal, cx);

        let lag_before = self.lag.gap();
        let damping = cx.smoothing(Response::Exponential, pan.damping_s);
        self.move_by(movement - lag_before);
        let lag_after = self.lag.trail(movement, damping, cx.dt);
        self.move_by(lag_after);
    }

    /// Limits a movement, in the view's axes, so that it slows smoothly at the end of the tether.
    fn slow_near_tether(&self, movement: DVec3, goal: DVec3, cx: &Context<'_>) -> DVec3 {
        let Some(tether) = self.tether else { return movement };
        let out = self.view.axes().conjugate() * (self.view.center - self.lag.gap() - goal);
        let room = (DVec3::new(tether.x, 0.0, tether.y) - out * movement.signum()).max(DVec3::ZERO);
        let damping = cx.smoothing(Response::Exponential, TETHER_BRAKING_S);
        let max = Damper::at(DVec3::ZERO).approach(room, damping, cx.dt);
        movement.abs().min(max).copysign(movement)
    }

    /// Zooms. The limits apply to the wanted zoom, so that input cannot wind up beyond them.
    fn apply_zoom_input(&mut self, pan: &Pan, lens: &Lens, takes_input: bool, cx: &Context<'_>) {
        let [near, _] = pan.zoom_limits();
        let far = self.bounds.furthest_zoom(pan, &self.view, lens, cx);
        let (steps, dt) = if takes_input { (cx.look().zoom, cx.dt) } else { (0.0, 0.0) };
        let step = pan.zoom_step.ln();

        if pan.distance != self.distance {
            // A driven `distance` scales whatever zoom the player has chosen.
            let [near, far] = pan.zoom_limits();
            let [from, to] = [self.distance, pan.distance].map(|it| it.ln().clamp(near, far));
            self.wanted_zoom += to - from;
            self.zoom.shift(to - from);
            self.distance = pan.distance;
        }

        // The wheel changes the goal in jumps, whereas a held control moves it continuously.
        self.wanted_zoom = (self.wanted_zoom.min(far) - steps * step).clamp(near, far);
        self.zoom.retarget(self.wanted_zoom);
        let held = cx.look().rise.clamp(-1.0, 1.0) * pan.zoom_rate * dt;
        self.wanted_zoom = (self.wanted_zoom + held * step).clamp(near, far);
        let zoom = self.zoom.follow(self.wanted_zoom, Response::Spring.over(pan.zoom_s), dt);
        self.view.zoom = zoom.clamp(near, self.bounds.zoom_limit(far, self.view.zoom));
        self.zoom.set_gap(self.view.zoom - self.wanted_zoom);
    }

    /// Moves the camera so that the pinned point is back at its screen position. This is exact
    /// whatever else has changed: distance, pitch, yaw or height.
    fn apply_pin(&mut self, pan: &Pan, lens: &Lens, cx: &Context<'_>) {
        if let Some(Pin { point, screen, .. }) = self.pin
            && let Some(there) = ground::at_height(self.view.pose(pan), lens, screen, point.y, cx)
        {
            self.view.center += (point - there).with_y(0.0);
        }
    }

    /// Applies the tether and the bounds, and writes the pose.
    fn keep_in_bounds(&mut self, pan: &Pan, goal: DVec3, shot: &mut Shot, cx: &mut Context<'_>) {
        if let Some(tether) = self.tether.filter(|_| self.followed.is_none()) {
            let out = self.view.axes().conjugate() * (self.view.center - goal);
            let max = DVec3::new(tether.x, f64::MAX, tether.y);
            self.apply_correction(self.view.axes() * (out.clamp(-max, max) - out));
        }
        shot.pose = self.view.pose(pan);
        let mut unconfined = *shot;
        unconfined.focus = self.subject(shot);
        let panned = self.followed.is_none().then_some(self.panned);
        let correction = self.bounds.correction(pan, &self.view, unconfined, panned, cx);
        shot.pose.position += correction;
        self.apply_correction(correction);
    }

    /// Applies a limit's correction. It removes the velocity into the limit, and keeps the velocity
    /// along it. A receding limit removes only a part, or the pan would follow it in lurches.
    fn apply_correction(&mut self, by: DVec3) {
        self.move_by(by);
        // The lag points opposite to the motion, so it points out of a limit that the pan runs
        // into.
        let gap = self.lag.gap();
        let out = by.normalize_or_zero();
        let stopped = by.length() / (-self.panned.dot(out)).max(by.length()).max(f64::MIN_POSITIVE);
        self.lag.set_gap(gap - out * (gap.dot(out).max(0.0) * stopped));
    }

    /// Moves the view and any pinned point together, so that the pin does not undo the move.
    fn move_by(&mut self, by: DVec3) {
        self.view.center += by;
        if let Some(pin) = &mut self.pin {
            pin.point += by;
        }
    }
}
