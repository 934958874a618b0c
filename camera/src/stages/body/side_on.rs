//! A fighting-game camera: views the fighters from the side of the line between them.
//!
//! 1. Find that line, as the principal axis of the fighters' horizontal positions. It has no
//!    direction, so the camera does not flip when they swap sides.
//! 2. Turn toward the nearer perpendicular. The line gets a confidence, which falls when the
//!    fighters are close or one is above the other, and the turn slows with it. Which one is nearer
//!    can change within a frame, so the turn takes short steps along the fighters' paths.
//! 3. Fit the distance to their bounding box. It zooms out fast and in slowly. If they cannot all
//!    fit, it moves to the majority.
//! 4. Slide sideways to keep the screen's edges inside the bounds.

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use serde::Deserialize;

use crate::cues::{Condition, CueKind, Name, Target};
use crate::math::{Angles, Damper, Pose, ReferenceFrame, Response, smoothstep, wrap_deg};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{ANGLE, LENGTH, PITCH, POSITIVE, SECONDS, numbers};
use crate::stages::toolkit::{GroupMembers, Majority, PositionDamper, per_axis, uncover};
use crate::stages::{Context, Reads, Shot, Stage, Warp};

/// The share of `margin` that lag may not use up, sideways and upward.
const LAGGING_MARGIN: DVec2 = DVec2::new(0.5, 1.0);
/// The line has full confidence up to this slope.
const FLAT_SLOPE: f64 = 0.15;
/// It has none from this slope, which means a jump that may swap the fighters' sides.
const STEEP_SLOPE: f64 = 0.5;
/// The shortest time in which the confidence goes from 0 to 1 or back, so that a launch into the air
/// does not stop a turn dead.
const CONFIDENCE_CHANGE_S: f64 = 0.15;
/// A larger change of the line in one step is a discontinuity, and is not treated as velocity.
const JUMP_DEG: f64 = 45.0;
/// The longest step of the turn, and the most steps in one frame.
const MAX_STEP_S: f64 = 1.0 / 240.0;
const MAX_STEPS: f64 = 64.0;

/// `side_on`: frames the goal and an opponent from the side of the line between them. It turns with
/// that line, but never changes sides when they swap places. It needs no aim stage.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SideOn {
    /// The opponent. While it is missing, the goal is framed alone.
    pub other: Name,
    /// A group to frame instead of those two, while it has members.
    pub group: Name,
    /// How long a member takes to join or leave. Too low and the camera jumps; too high and a new
    /// member stays off screen.
    pub ramp_s: f64,
    /// The margin at the sides, and above and below, in metres. Too low crops attacks; too high and
    /// the fighters look small.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub margin: DVec2,
    /// The minimum and maximum distance. Too low a minimum crowds a clinch; too low a maximum loses
    /// a fighter.
    pub range: [f64; 2],
    /// How long zooming out takes. Too low jerks; too high and a jump leaves the screen.
    pub out_s: f64,
    /// How long zooming in takes. Too low pumps with every jump; too high stays distant.
    pub in_s: f64,
    /// How long it takes to follow their centre: sideways, up and in depth, or one time for all
    /// three. Too low shakes with every hit; too high and a dash leaves the screen.
    #[serde(deserialize_with = "per_axis")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::stages::toolkit::PerAxis"))]
    pub damping_s: DVec3,
    /// Bounds on the ground. The camera stops moving sideways when the screen's edge reaches them.
    pub bounds: Name,
    /// The brain's first shot takes the side of the line that faces nearest to this yaw. Later ones
    /// take the side of the last view.
    pub yaw_deg: f64,
    /// When this state turns on, the camera cuts to where a first shot would be.
    pub reset_when: Option<Condition>,
    /// How long it takes to turn with the line. Too low and a sidestep spins the arena; too high
    /// and the fighters overlap on screen.
    pub turn_s: f64,
    /// The gaps between the fighters at which the line is ignored, and is followed in full. Too low
    /// and a clinch spins the camera; too high and it stops turning at fighting range.
    pub close: [f64; 2],
    /// The pitch: positive looks up. Too flat hides sidesteps; too steep makes jump heights hard to
    /// judge.
    pub pitch_deg: f64,
    /// The pitch for three or more, when the camera does not turn. Too flat and they hide each
    /// other; too steep feels like a top-down game.
    pub crowd_pitch_deg: f64,
    /// A yaw offset from side-on, toward the camera's right: at the start, and after `swing_s`. A
    /// little adds drama; too much and one fighter hides the other.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub swing_deg: DVec2,
    /// How long that swing takes, from when the camera starts. Too low whips around; too high looks
    /// static.
    pub swing_s: f64,
    #[serde(skip)]
    members: GroupMembers,
    #[serde(skip)]
    majority: Majority,
    #[serde(skip)]
    motion: Motion,
}

#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    yaw_deg: Option<Damper<f64>>,
    /// The line's confidence in the last step.
    confidence: f64,
    /// The peak of the required distance: it rises at once, and decays slowly.
    needed: Damper<f64>,
    distance: Damper<f64>,
    lag: PositionDamper,
    /// That lag, right and up, in the last step, and its rate of change.
    last_lag: DVec2,
    lag_rate: DVec2,
    /// The camera's right in the last step.
    right: Option<DVec3>,
    /// The last position at which a fighter was on the ground.
    floor: Option<DVec3>,
    /// The goal, and the point that the camera was following, in the last step.
    last: Option<(Target, DVec3)>,
    /// The share of the fighters that have been warped since then.
    warped_share: f64,
    elapsed_s: f64,
    reset_state_on: bool,
}

impl Motion {
    fn shift(&mut self, by: DVec3) {
        self.lag.shift(by);
        self.floor = self.floor.map(|floor| floor + by);
        if let Some((_, aim)) = &mut self.last {
            *aim += by;
        }
    }

    /// The bounds, or a third fighter, can make `aim` jump by more or less than the warped fighter's
    /// share. The cut takes the difference too, so that the camera does not slide back after it.
    fn keep_lag_through_warp(&mut self, goal: Target, aim: DVec3) {
        let share = std::mem::take(&mut self.warped_share);
        if let Some((_, last_aim)) = self.last.replace((goal, aim))
            && share > 0.0
            && share < 1.0
        {
            self.lag.shift(aim - last_aim);
        }
    }
}

impl Default for SideOn {
    fn default() -> Self {
        Self {
            other: "opponent".into(),
            group: Name::default(),
            ramp_s: 0.8,
            margin: DVec2::new(1.0, 0.55),
            range: [4.0, 20.0],
            out_s: 0.35,
            in_s: 4.5,
            damping_s: DVec3::splat(0.35),
            bounds: "level".into(),
            yaw_deg: 0.0,
            reset_when: None,
            turn_s: 0.9,
            close: [0.6, 1.0],
            pitch_deg: -5.0,
            crowd_pitch_deg: -20.0,
            swing_deg: DVec2::ZERO,
            swing_s: 2.0,
            members: GroupMembers::default(),
            majority: Majority::default(),
            motion: Motion::default(),
        }
    }
}

impl SideOn {
    fn update_members(&mut self, goal: Target, cx: &mut Context<'_>) {
        let group = GroupMembers::eligible(cx.cues().group(&self.group));
        if group.clone().next().is_some() {
            return self.members.update(group, self.ramp_s, cx.dt);
        }
        let other = cx.target(&self.other);
        if let Err(fault @ Fault::NonFiniteTarget(_)) = &other {
            cx.report(fault.clone());
        }
        let pair = [Some(goal), other.ok().copied()].into_iter().flatten();
        self.members.update(pair.map(|target| target.weighing(1.0)), self.ramp_s, cx.dt);
    }

    /// The members. One that is joining or leaving is moved toward the centre and scaled down, so
    /// that the framing changes smoothly.
    fn fighters(&self) -> impl Iterator<Item = Target> {
        let mean = self.members.mean(|target| target.position);
        self.members.iter().map(move |(target, ramp)| {
            let mut member = target.sized(target.height * ramp, target.radius * ramp);
            member.position = mean.lerp(target.position, ramp);
            member
        })
    }

    /// The top and bottom of a member. An airborne one extends down to the floor, so that the floor
    /// stays on screen even when everyone is in the air.
    fn ends(&self, member: &Target, up: DVec3) -> [DVec3; 2] {
        let floor = self.motion.floor.filter(|_| !member.grounded);
        let drop = floor.map_or(0.0, |floor| (member.position - floor).dot(up).max(0.0));
        [member.point(1.0), member.position - up * drop]
    }

    /// A yaw perpendicular to the fighters' line, and the confidence in that line, from 0 to 1.
    /// `fraction` is how far through this frame to measure it.
    fn line(&self, fraction: f64, cx: &Context<'_>) -> (f64, f64) {
        // Ignore members that are leaving, because they would swing the line as they go.
        let present = self.members.present_at(fraction);
        let weights = present.clone().map(|(member, ramp)| (member.position, member.weight * ramp));
        let total = weights.clone().map(|(_, weight)| weight).sum::<f64>().max(f64::MIN_POSITIVE);
        let mean: DVec3 = weights.map(|(position, weight)| position * (weight / total)).sum();
        // Squaring each offset as a complex number doubles its angle, so opposite offsets add up
        // instead of cancelling. Half the angle of the sum is the principal axis.
        let mut squares = DVec2::ZERO;
        let mut rise = 0.0;
        for (member, ramp) in present {
            let offset = cx.to_up_frame((member.position - mean) * ramp);
            let level = DVec2::new(offset.x, -offset.z);
            squares += level.rotate(level);
            rise += offset.y * offset.y;
        }
        let gap = (2.0 * squares.length()).sqrt();
        let rise = (2.0 * rise).sqrt();
        let confidence = smoothstep(self.close[0], self.close[1], gap)
            * smoothstep(STEEP_SLOPE, FLAT_SLOPE, rise / gap.max(f64::MIN_POSITIVE));
        (squares.to_angle().to_degrees() / 2.0, confidence)
    }

    /// Follows the line through this frame. Returns the yaw, and the line's confidence.
    fn follow_line(&mut self, crowd: f64, cx: &Context<'_>) -> (f64, f64) {
        let is_turning = self.motion.yaw_deg.is_some() && crowd < 1.0;
        let max_steps = if is_turning { MAX_STEPS } else { 1.0 };
        // The small margin keeps rounding from adding a step to a whole number of them.
        let steps = (cx.dt / MAX_STEP_S - 1e-6).ceil().clamp(1.0, max_steps);
        let mut result = (0.0, 0.0);
        for step in 1..=steps as u32 {
            let (line_deg, confidence) = self.line(f64::from(step) / steps, cx);
            let yaw_deg = self.turn(line_deg, confidence * (1.0 - crowd), cx.dt / steps, cx);
            result = (yaw_deg, confidence);
        }
        result
    }

    /// Turns toward the nearer side of the line. Time is scaled by the confidence.
    fn turn(&mut self, line_deg: f64, confidence: f64, dt: f64, cx: &Context<'_>) -> f64 {
        let nearest = |yaw_deg: f64| yaw_deg + wrap_deg(2.0 * (line_deg - yaw_deg)) / 2.0;
        let motion = &mut self.motion;
        let max_change = if motion.yaw_deg.is_some() { dt / CONFIDENCE_CHANGE_S } else { 1.0 };
        let confidence =
            confidence.max(motion.confidence - max_change).min(motion.confidence + max_change);
        let yaw = motion.yaw_deg.get_or_insert_with(|| {
            let last = cx.previous_pose().filter(|_| !motion.reset_state_on);
            let from = last.map_or(self.yaw_deg, |pose| cx.angles_toward(pose.forward()).yaw_deg);
            Damper::at(from.lerp(nearest(from), confidence))
        });
        let time_scale = std::mem::replace(&mut motion.confidence, confidence).midpoint(confidence);
        let goal = nearest(yaw.value());
        if time_scale == 0.0 {
            *yaw = Damper::at(yaw.value());
        } else if (goal - (yaw.value() - yaw.gap())).abs() > JUMP_DEG {
            yaw.retarget(goal);
        }
        yaw.follow(goal, Response::Spring.over(self.turn_s), dt * time_scale)
    }

    /// The centre of the fighters' bounding box, in the given axes.
    fn center(&self, axes: Pose) -> DVec3 {
        let mut low = DVec3::INFINITY;
        let mut high = DVec3::NEG_INFINITY;
        for point in self.fighters().flat_map(|member| self.ends(&member, axes.up())) {
            low = low.min(axes.to_local(point));
            high = high.max(axes.to_local(point));
        }
        axes.to_world(low.midpoint(high))
    }

    /// The distance at which every fighter fits in the safe area, both across and up.
    fn fit(&self, center: Pose, margin: DVec2, shot: &Shot, cx: &Context<'_>) -> f64 {
        let clear = cx.safe_area().between_bars(shot.display.letterbox);
        let slopes = DVec2::new(cx.aspect(), 1.0) * shot.lens.slope();
        let needs = self.fighters().flat_map(|member| {
            self.ends(&member, cx.up()).map(|point| {
                let local = center.to_local(point);
                // The line through the safe area's centre leans away from the camera's axis.
                let from_center = local.xy() + clear.center() * slopes * local.z;
                let half = from_center.abs() + margin + DVec2::X * member.radius;
                local.z + (half / (slopes * clear.size())).max_element()
            })
        });
        needs.fold(self.range[0], f64::max)
    }

    fn zoom(&mut self, wanted: f64, cx: &Context<'_>) -> f64 {
        let Motion { needed, distance, .. } = &mut self.motion;
        // A spring starts slowly, so the camera is still zoomed out if a second jump follows.
        if needed.follow(wanted, cx.smoothing(Response::Spring, self.in_s), cx.dt) < wanted {
            *needed = Damper::at(wanted);
        }
        distance.follow(needed.value(), cx.smoothing(Response::Spring, self.out_s), cx.dt)
    }

    /// How far the camera must move right to stay inside the bounds, without losing a fighter.
    fn slide(&self, center: Pose, distance: f64, shot: &Shot, cx: &Context<'_>) -> f64 {
        let half_width = |depth: f64| shot.lens.half_height(depth) * cx.aspect();
        let across = |corner: &DVec2| (*corner - center.position.xz()).dot(center.right().xz());
        let walls = cx.cues().bounds(&self.bounds).iter().map(across);
        let Some((left, right)) = walls.clone().reduce(f64::min).zip(walls.reduce(f64::max)) else {
            return 0.0;
        };
        let min = left + half_width(distance);
        let max = right - half_width(distance);
        let wanted = if min > max { left.midpoint(right) } else { min.max(0.0).min(max) };
        let slack = self.fighters().map(|member| {
            let local = center.to_local(member.point(0.5));
            half_width(distance - local.z) * cx.safe_area().reach(local.xy()).x
                - local.x.abs()
                - member.radius
        });
        let slack = slack.fold(f64::MAX, f64::min).max(0.0);
        wanted.max(-slack).min(slack)
    }
}

impl Stage for SideOn {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = *shot.goal()?;
        let reset_state_on = self.reset_when.as_ref().is_some_and(|when| when.is_true(cx.cues()));
        if reset_state_on && !self.motion.reset_state_on && self.motion.yaw_deg.is_some() {
            self.reset();
            shot.cut = true;
        }
        self.motion.reset_state_on = reset_state_on;
        self.motion.elapsed_s += cx.dt;
        self.update_members(goal, cx);
        let standing = self.members.iter().find(|(member, _)| member.grounded);
        self.motion.floor = standing.map(|(member, _)| member.position).or(self.motion.floor);

        let crowd = smoothstep(2.0, 3.0, self.members.iter().map(|(_, ramp)| ramp).sum());
        let (yaw_deg, confidence) = self.follow_line(crowd, cx);
        let level = cx.rotation(Angles::new(yaw_deg, 0.0));
        let swung = smoothstep(0.0, self.swing_s, self.motion.elapsed_s);
        let axes = cx.rotation(Angles::new(
            yaw_deg + self.swing_deg.x.lerp(self.swing_deg.y, swung),
            self.pitch_deg.lerp(self.crowd_pitch_deg, crowd),
        ));

        let origin = self.members.first().unwrap_or(&goal).position;
        let center = Pose::new(self.center(Pose::new(origin, level)), axes);
        // A fighter who is thrown fast must also fit the view that lags behind the centre.
        let lag = self.motion.last_lag + self.motion.lag_rate * cx.dt;
        // Upward, that matters only under a HUD, whose edge would stop the lag with a jolt.
        let lag = if cx.safe_area().size().y < 1.0 { lag } else { lag.with_y(0.0) };
        let lagging = Pose::new(center.to_world(lag.extend(0.0)), axes);
        let wanted = self.fit(center, self.margin, shot, cx);
        let wanted = wanted.max(self.fit(lagging, self.margin * LAGGING_MARGIN, shot, cx));
        let all_fit =
            wanted <= self.range[1] || self.fit(center, DVec2::ZERO, shot, cx) <= self.range[1];
        let distance = self.zoom(wanted.min(self.range[1]), cx);
        // This move puts the fighters in the middle of the safe area.
        let clear = cx.safe_area().between_bars(shot.display.letterbox);
        let off_center =
            clear.center() * DVec2::new(-cx.aspect(), -1.0) * shot.lens.half_height(distance);
        let on_axis = Pose::new(center.to_world(off_center.extend(0.0)), axes);
        let slide = self.slide(on_axis, distance, shot, cx);
        // The slide turns with the camera, with no lag, or a quick turn would lose the fighters.
        if let Some(last_right) = self.motion.right.replace(center.right()) {
            self.motion.lag.shift((center.right() - last_right) * slide);
        }
        let middle =
            center.position + self.majority.step(&self.members, center.position, all_fit, cx);
        let aim = middle + center.right() * slide;
        self.motion.keep_lag_through_warp(goal, aim);
        let frame = ReferenceFrame::Rotated(axes);
        let lag = self.motion.lag.step(aim, frame, Response::Spring, self.damping_s, None, cx);
        if cx.dt > 0.0 {
            self.motion.lag_rate = (lag.xy() - self.motion.last_lag) / cx.dt;
        }
        self.motion.last_lag = lag.xy();
        let focus = aim + axes * lag;
        shot.pose = Pose::new(focus + axes * off_center.extend(distance), axes);
        let ends = self.fighters().flat_map(|member| [member.point(1.0), member.position]);
        uncover(ends, self.range[1] - distance, shot, cx);

        shot.heading = Some(level * DVec3::NEG_Z);
        shot.focus = Some(focus);
        shot.pivot = Some(self.members.pivot(middle, cx));
        self.majority.add_subjects(&self.members, cx);
        let meaning = if confidence > 0.5 { Meaning::Guide } else { Meaning::Blocked };
        if cx.is_debugging() {
            for member in self.fighters() {
                cx.draw(Shape::Line(center.position, member.point(0.5)), meaning);
            }
        }
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Target, &self.other);
        reads.add(CueKind::Group, &self.group);
        reads.add(CueKind::Bounds, &self.bounds);
        reads.condition(&self.reset_when);
    }

    fn reset(&mut self) {
        self.members.clear();
        self.majority.clear();
        self.motion = Motion::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.members.shift(by);
        self.motion.shift(by);
        if let Some((goal, _)) = &mut self.motion.last {
            goal.position += by;
        }
    }

    fn share_warp(&mut self, warp: &Warp<'_>) -> Option<f64> {
        let (goal, _) = self.motion.last.as_mut()?;
        if warp.is_followed {
            goal.position += warp.by;
        }
        let share = if GroupMembers::eligible(warp.cues.group(&self.group)).next().is_some() {
            self.members.share_group_warp(warp, &self.group)?
        } else if warp.is_followed || *warp.target == self.other {
            let other = warp.cues.target(&self.other).filter(|other| other.is_valid());
            self.members.share_warp([*goal].into_iter().chain(other.copied()), warp.by)?
        } else {
            return None;
        };
        self.motion.shift(warp.by * share);
        self.motion.warped_share += share;
        Some(share)
    }

    fn inherit_state(&mut self, old: &Self) {
        self.members.clone_from(&old.members);
        self.majority.clone_from(&old.majority);
        self.motion = old.motion;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(ramp_s, out_s, in_s, damping_s, swing_s: SECONDS; margin, close: LENGTH;
        range, turn_s: POSITIVE; yaw_deg, swing_deg: ANGLE; pitch_deg, crowd_pitch_deg: PITCH);
}
