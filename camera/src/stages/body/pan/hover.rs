//! The running state of a `pan`, and what one frame does to it.

use glam::{DQuat, DVec2, DVec3, FloatExt, Vec3Swizzles};

use super::spot::Spot;
use super::{Pan, ground};
use crate::lens::Lens;
use crate::math::{Damper, Response, largest};
use crate::stages::limits::ConfineView;
use crate::stages::{Context, Shot, Stage};

/// A zoom with less than this to go has arrived, and lets go of the ground.
const ZOOM_ARRIVED: f64 = 1e-6;
/// A slower turn than this is only the tail of one.
const TURNING_DEG_S: f64 = 1.0;
/// The furthest zoom that fits is found to one part in two to this power.
const HALVINGS: u32 = 30;
/// The height, the zoom and the bounds each move the others. After a cut they agree in this many
/// passes.
const SETTLING_PASSES: usize = 3;
/// How long a pan takes to come to rest at the end of its tether.
const CUSHION_S: f64 = 0.4;

#[derive(Clone, Debug)]
pub(super) struct Hover {
    spot: Spot,
    /// It has not been stepped, so it has nothing to ease from.
    fresh: bool,
    /// Where the zoom is going.
    wanted_zoom: f64,
    zoom: Damper<f64>,
    yaw: Damper<f64>,
    height: Damper<f64>,
    /// How far the centre trails a point that moves exactly as the player says.
    glide: Damper<DVec3>,
    /// How far the pan has moved it in this step.
    panned: DVec3,
    grip: Option<Grip>,
    /// What leads it, and where that is.
    leader: Option<(Leader, DVec3)>,
    /// The centre, on its way after the leader.
    led: Damper<DVec3>,
    /// The tether that holds in this step.
    tether: Option<DVec2>,
    /// It is locked or tethered, and has come near enough for the goal to be its subject.
    has_goal: bool,
    confine: ConfineView,
    /// Finds how near the bounds let the view come to a place that it is not at yet.
    scout: ConfineView,
}

/// A point of the ground that is kept at one place in the picture.
#[derive(Clone, Copy, Debug)]
struct Grip {
    point: DVec3,
    screen: DVec2,
    /// A drag holds it, and not a zoom.
    by_hand: bool,
}

/// What moves the view in the player's place.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Leader {
    Goal,
    /// The target to jump to, by its id.
    Mark(u64),
}

impl Hover {
    pub(super) fn new(mut spot: Spot, pan: &Pan) -> Self {
        let [near, far] = pan.zooms();
        spot.zoom = spot.zoom.clamp(near, far);
        Self {
            spot,
            fresh: true,
            wanted_zoom: spot.zoom,
            zoom: Damper::at(spot.zoom),
            yaw: Damper::at(spot.yaw_deg),
            height: Damper::default(),
            glide: Damper::default(),
            panned: DVec3::ZERO,
            grip: None,
            leader: None,
            led: Damper::default(),
            tether: pan.tether,
            has_goal: false,
            confine: ConfineView::of_ground(pan.bounds.clone(), pan.floor),
            scout: ConfineView::of_ground(pan.bounds.clone(), pan.floor),
        }
    }

    pub(super) fn spot(&self) -> Spot {
        self.spot
    }

    pub(super) fn has_goal(&self) -> bool {
        self.has_goal
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.spot.center += by;
        self.grip.iter_mut().for_each(|grip| grip.point += by);
        self.height.shift(by.y);
        self.led.shift(by);
        self.confine.shift(by);
    }

    pub(super) fn step(&mut self, pan: &Pan, goal: DVec3, shot: &mut Shot, cx: &mut Context<'_>) {
        let (lens, damping) = (shot.lens, cx.smoothing(Response::Exponential, pan.turn_s));
        let yaw_deg = self.yaw.follow(shot.control.yaw_deg, damping, cx.dt);
        let cursor = cx.look().cursor.filter(|cursor| cursor.abs().cmple(DVec2::ONE).all());
        let hand = self.hand();
        self.take_hold(pan, &lens, cursor, yaw_deg, cx);
        shot.status.dragged |= hand.zip(self.hand()).is_some_and(|(from, to)| from != to);
        self.spot.yaw_deg = yaw_deg;
        shot.cut |= self.follow_leader(pan, goal, shot, cx);
        let is_near = self.led.gap().length() < lens.half_height(self.spot.distance());
        self.has_goal = match self.leader {
            Some((leader, _)) => leader == Leader::Goal && (self.has_goal || is_near),
            None => self.tether.is_some(),
        };
        let before = self.spot.center;
        if self.leader.is_none() {
            self.travel(pan, &lens, cursor, goal, cx);
        }
        self.panned = self.spot.center - before;

        let settling = std::mem::take(&mut self.fresh) || shot.cut;
        for pass in 0..if settling { SETTLING_PASSES } else { 1 } {
            if settling {
                (self.height, self.glide, self.grip) = Default::default();
                self.confine.reset();
            }
            let ground =
                if pan.follow_ground { ground::height(&self.spot, goal.y, cx) } else { goal.y };
            let damping = Response::Spring.over(pan.ground_s);
            self.spot.center.y = self.height.follow(ground, damping, cx.dt);
            self.dolly(pan, &lens, pass == 0, cx);
            self.keep_grip(pan, &lens, cx);
            self.keep_in_bounds(pan, goal, shot, cx);
        }

        // It has settled at another height, from which the bounds allow another place.
        if let Some((_, place)) = self.leader.filter(|_| settling) {
            self.led = Damper::at(self.spot.center);
            let place = self.within_bounds(place, pan, shot, cx);
            self.led.retarget(place);
        }

        let lift = ground::lift(shot.pose.position, &lens, pan.clearance, cx);
        self.height.set_gap(self.height.gap() + lift);
        self.spot.center.y += lift;
        shot.pose.position.y += lift;
    }

    /// Where in the picture a drag holds the ground.
    fn hand(&self) -> Option<DVec2> {
        self.grip.filter(|grip| grip.by_hand).map(|grip| grip.screen)
    }

    /// Decides which ground, if any, is held: by the picture that the player was looking at.
    fn take_hold(
        &mut self,
        pan: &Pan,
        lens: &Lens,
        cursor: Option<DVec2>,
        yaw_deg: f64,
        cx: &Context<'_>,
    ) {
        let by_hand = cx.cues().state(&pan.grab_when);
        let zooming = pan.zoom_to_cursor && (cx.look().zoom != 0.0 || cx.look().rise != 0.0);
        let turning = (yaw_deg - self.spot.yaw_deg).abs() > TURNING_DEG_S * cx.dt;
        let arrived = self.zoom.gap().abs() < ZOOM_ARRIVED;
        self.grip = match (cursor.filter(|_| by_hand || zooming), self.grip) {
            (Some(screen), Some(grip)) if by_hand && grip.by_hand => Some(Grip { screen, ..grip }),
            (Some(screen), _) => {
                ground::pick(pan, self.spot.pose(pan), lens, screen, self.spot.center.y, cx)
                    .map(|point| Grip { point, screen, by_hand })
            }
            // A turn is about the middle of the picture, so it ends a zoom's hold.
            (None, grip) => grip.filter(|grip| !grip.by_hand && !arrived && !turning),
        };
    }

    /// Goes after the mark, or else after the goal while locked. Gives whether that is a cut.
    fn follow_leader(&mut self, pan: &Pan, goal: DVec3, shot: &Shot, cx: &mut Context<'_>) -> bool {
        let mark = cx.target(&pan.jump_to).ok().map(|mark| (Leader::Mark(mark.id), mark.position));
        let is_led = self.is_reeled_in(pan.tether_now(cx)) || pan.is_locked(cx);
        let next = mark.or(is_led.then_some((Leader::Goal, goal)));
        let last = std::mem::replace(&mut self.leader, next).map(|(leader, _)| leader);
        let changed = last != next.map(|(leader, _)| leader);
        // A look elsewhere that began with a cut ends with one, unless the view may stay there.
        let returns = changed && matches!(last, Some(Leader::Mark(_)));
        let Some(place) =
            next.map(|(_, place)| place).or(self.tether.filter(|_| returns).and(Some(goal)))
        else {
            return false;
        };
        let place = self.within_bounds(place, pan, shot, cx);
        let cut = returns || (changed && mark.is_some());
        if changed {
            self.led = Damper::at(if cut || self.fresh { place } else { self.spot.center });
            self.led.retarget(place);
        }
        let center = self.led.follow(place, cx.smoothing(Response::Spring, pan.lock_s), cx.dt);
        self.spot.center = center.with_y(self.spot.center.y);
        (self.glide, self.grip) = Default::default();
        cut
    }

    /// As near to `place` as the bounds let the centre come. A spring that was drawn to a place beyond
    /// them would meet them at speed.
    fn within_bounds(
        &mut self,
        place: DVec3,
        pan: &Pan,
        shot: &Shot,
        cx: &mut Context<'_>,
    ) -> DVec3 {
        let wanted = Spot { center: place.with_y(self.spot.center.y), ..self.spot }.pose(pan);
        let mut trial = Shot { pose: wanted, cut: true, ..*shot };
        let is_placed = self.scout.step(&mut trial, cx).is_ok();
        if is_placed { place + trial.pose.position - wanted.position } else { place }
    }

    /// Takes up this step's tether. One that comes on while the view is beyond it would snap it
    /// back, so the view is led toward the goal until it is within reach.
    fn is_reeled_in(&mut self, tether: Option<DVec2>) -> bool {
        let was_slack = std::mem::replace(&mut self.tether, tether).is_none();
        let out = (self.axes().conjugate() * self.led.gap()).xz().abs();
        tether.is_some_and(|tether| {
            was_slack || (matches!(self.leader, Some((Leader::Goal, _))) && out.cmpgt(tether).any())
        })
    }

    /// Pans by the movement stick and the picture's edge.
    fn travel(
        &mut self,
        pan: &Pan,
        lens: &Lens,
        cursor: Option<DVec2>,
        goal: DVec3,
        cx: &Context<'_>,
    ) {
        if self.hand().is_some() {
            self.glide = Damper::default();
            return;
        }
        // The picture is 2 across, so half way into the margin is already full speed.
        let into_edge = |at: f64| ((at.abs() - 1.0) / pan.edge + 2.0).clamp(0.0, 1.0).copysign(at);
        let edge = cursor.filter(|_| pan.edge > 0.0).map_or(DVec2::ZERO, |at| at.map(into_edge));
        let push = (cx.look().movement + edge).clamp_length_max(1.0);
        let speed = pan.speed * 2.0 * lens.half_height(self.spot.distance());
        let pushed = DVec3::new(push.x, 0.0, -push.y) * (speed * cx.dt);
        let pushed = self.axes() * self.cushioned(pushed, goal, cx);

        let (trailed, damping) =
            (self.glide.gap(), cx.smoothing(Response::Exponential, pan.damping_s));
        self.nudge(pushed - trailed);
        let trails = self.glide.trail(pushed, damping, cx.dt);
        self.nudge(trails);
    }

    /// As much of a push, along the view's own axes, as lets it ease up to the end of its tether.
    fn cushioned(&self, pushed: DVec3, goal: DVec3, cx: &Context<'_>) -> DVec3 {
        let Some(tether) = self.tether else { return pushed };
        let out = self.axes().conjugate() * (self.spot.center - self.glide.gap() - goal);
        let room = (DVec3::new(tether.x, 0.0, tether.y) - out * pushed.signum()).max(DVec3::ZERO);
        let damping = cx.smoothing(Response::Exponential, CUSHION_S);
        let most = Damper::at(DVec3::ZERO).approach(room, damping, cx.dt);
        pushed.abs().min(most).copysign(pushed)
    }

    /// Zooms. The limit applies to what is wanted, so that one step back always leaves it.
    fn dolly(&mut self, pan: &Pan, lens: &Lens, takes_input: bool, cx: &Context<'_>) {
        let [near, far] = pan.zooms();
        let fits = |part| {
            let pose = Spot { zoom: near.lerp(far, part), ..self.spot }.pose(pan);
            !pan.fit_bounds || self.confine.has_room_for(pose, *lens, cx)
        };
        let far = near.lerp(far, largest(HALVINGS, fits)).max(near);
        let (steps, dt) = if takes_input { (cx.look().zoom, cx.dt) } else { (0.0, 0.0) };
        let step = pan.zoom_step.ln();

        // The wheel's steps switch the goal, while a held control carries it along.
        self.wanted_zoom = (self.wanted_zoom.min(far) - steps * step).clamp(near, far);
        self.zoom.retarget(self.wanted_zoom);
        let held = cx.look().rise.clamp(-1.0, 1.0) * pan.zoom_rate * dt;
        self.wanted_zoom = (self.wanted_zoom + held * step).clamp(near, far);
        let zoom = self.zoom.follow(self.wanted_zoom, Response::Spring.over(pan.zoom_s), dt);
        self.spot.zoom = zoom.clamp(near, far);
        self.zoom.set_gap(self.spot.zoom - self.wanted_zoom);
    }

    /// Slides the camera until the held ground is back at its place in the picture. This is exact
    /// whatever else has changed: distance, pitch, yaw or height.
    fn keep_grip(&mut self, pan: &Pan, lens: &Lens, cx: &Context<'_>) {
        if let Some(Grip { point, screen, .. }) = self.grip
            && let Some(there) = ground::at_height(self.spot.pose(pan), lens, screen, point.y, cx)
        {
            self.spot.center += (point - there).with_y(0.0);
        }
    }

    /// Applies the tether and the bounds, and writes the pose.
    fn keep_in_bounds(&mut self, pan: &Pan, goal: DVec3, shot: &mut Shot, cx: &mut Context<'_>) {
        if let Some(tether) = self.tether.filter(|_| self.leader.is_none()) {
            let out = self.axes().conjugate() * (self.spot.center - goal);
            let most = DVec3::new(tether.x, f64::MAX, tether.y);
            self.push_back(self.axes() * (out.clamp(-most, most) - out));
        }
        // Only a leader can draw it across a corner, which the confiner must then ease it round.
        if self.leader.is_none() {
            self.confine.reset();
        }
        let wanted = self.spot.pose(pan);
        shot.pose = wanted;
        if self.confine.step(shot, cx).is_ok() {
            self.push_back(shot.pose.position - wanted.position);
        }
    }

    /// Moves the view as a limit does: it loses the speed that the limit stopped, and none along it.
    /// One that is giving way stops only a part. Were all lost, the pan would follow it in lurches.
    fn push_back(&mut self, by: DVec3) {
        self.nudge(by);
        // A glide trails behind its motion, so one that runs into a limit points out of it.
        let (gap, out) = (self.glide.gap(), by.normalize_or_zero());
        let stopped = by.length() / (-self.panned.dot(out)).max(by.length()).max(f64::MIN_POSITIVE);
        self.glide.set_gap(gap - out * (gap.dot(out).max(0.0) * stopped));
    }

    /// Moves the view, and lets the ground slip that far under any hold on it.
    fn nudge(&mut self, by: DVec3) {
        self.spot.center += by;
        self.grip.iter_mut().for_each(|grip| grip.point += by);
    }

    fn axes(&self) -> DQuat {
        DQuat::from_rotation_y(self.spot.yaw_deg.to_radians())
    }
}
