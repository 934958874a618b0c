//! Watching rivals from beside the line between them.

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};
use serde::Deserialize;

use super::trail::{Trail, per_axis};
use crate::cues::{Name, Target};
use crate::math::{Angles, Damper, Pose, ReferenceFrame, Response, smoothstep, wrap_deg};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{ANGLE, LENGTH, PITCH, POSITIVE, SECONDS, in_range};
use crate::stages::roster::Roster;
use crate::stages::{Context, Invalid, Shot, Stage};

/// The rise over the run of a line between two that counts in full, and that counts for nothing.
/// A steep one is a jump, and may be about to swap their sides.
const STEEP: [f64; 2] = [0.15, 0.5];
/// A line that turns by more than this in one step has jumped, and gives the camera no speed.
const JUMP_DEG: f64 = 45.0;

/// `side_on`: frames the goal and a rival from beside the line between them. It turns with that
/// line, but never changes side when they swap places. It needs no aim stage.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SideOn {
    /// The rival. While it is missing, the goal is framed alone.
    pub other: Name,
    /// A group to frame in place of those two, while anybody is in it.
    pub group: Name,
    /// How long a member takes to join or leave.
    pub ramp_s: f64,
    /// The room to leave beside them, and above and below, in metres.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub margin: DVec2,
    /// The least and greatest distance from their middle.
    pub range: [f64; 2],
    /// How long backing away takes.
    pub out_s: f64,
    /// How long closing in takes.
    pub in_s: f64,
    /// How it trails their middle: sideways, up and in depth; or one time for all three.
    #[serde(deserialize_with = "per_axis")]
    #[cfg_attr(feature = "schema", schemars(with = "super::trail::PerAxis"))]
    pub damping_s: DVec3,
    /// Bounds on the ground. The picture stops sliding sideways when its edge meets them.
    pub bounds: Name,
    /// The first shot takes the side of the line that faces nearest this way. A later one takes
    /// the side that the last picture was on.
    pub yaw_deg: f64,
    /// When this state comes on, it cuts to where a first shot would be.
    pub reset_when: Option<Name>,
    /// How long it takes to turn with the line.
    pub turn_s: f64,
    /// The gaps between them at which the line counts for nothing, and counts in full.
    pub close: [f64; 2],
    /// The way it faces: positive looks up.
    pub pitch_deg: f64,
    /// The pitch for three or more, who make no line and so do not turn it.
    pub crowd_pitch_deg: f64,
    /// How far round from side on it stands, toward its right: at first, and after `swing_s`.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub swing_deg: DVec2,
    /// How long that swing takes, from when the camera starts.
    pub swing_s: f64,
    #[serde(skip)]
    roster: Roster,
    #[serde(skip)]
    motion: Motion,
}

#[derive(Clone, Debug, Default)]
struct Motion {
    yaw_deg: Option<Damper<f64>>,
    /// How far the line counted in the last step.
    trust: f64,
    /// The distance that has lately been needed: it rises at once, and sinks slowly.
    needed: Damper<f64>,
    distance: Damper<f64>,
    trail: Trail,
    /// Where one of them last stood.
    floor: Option<DVec3>,
    elapsed_s: f64,
    is_reset: bool,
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
            roster: Roster::default(),
            motion: Motion::default(),
        }
    }
}

impl SideOn {
    fn take_roll(&mut self, goal: Target, cx: &mut Context<'_>) {
        let group = Roster::counted(cx.cues().group(&self.group));
        if group.clone().next().is_some() {
            return self.roster.take_roll(group, self.ramp_s, cx.dt);
        }
        let other = cx.target(&self.other);
        if let Err(fault @ Fault::NonFiniteTarget(_)) = &other {
            cx.report(fault.clone());
        }
        let pair = [Some(goal), other.ok().copied()].into_iter().flatten();
        self.roster.take_roll(pair.map(|target| target.weighing(1.0)), self.ramp_s, cx.dt);
    }

    /// The members. One that is joining or leaving is drawn toward the others, so nothing snaps.
    fn cast(&self) -> impl Iterator<Item = Target> {
        let mean = self.roster.mean(|target| target.position);
        let drawn = move |(target, ramp): (&Target, f64)| Target {
            position: mean.lerp(target.position, ramp),
            ..target.sized(target.height * ramp, target.radius * ramp)
        };
        self.roster.members().map(drawn)
    }

    /// The top and the bottom of a member. One in the air reaches down to the floor, so that the
    /// floor stays in the picture when all are thrown at once.
    fn ends(&self, member: &Target, up: DVec3) -> [DVec3; 2] {
        let floor = self.motion.floor.filter(|_| !member.grounded);
        let drop = floor.map_or(0.0, |floor| (member.position - floor).dot(up).max(0.0));
        [member.point(1.0), member.position - up * drop]
    }

    /// A yaw that is square to their line, and how far that line is to be trusted, from 0 to 1.
    fn line(&self, cx: &Context<'_>) -> (f64, f64) {
        // One who is leaving would swing the line as they went, and the camera with it.
        let staying = self.roster.staying();
        let mean = Roster::mean_of(staying.clone(), |member| member.position);
        // Squared as complex numbers, opposite offsets agree: so a line has no first and last end.
        let (mut squares, mut rise) = (DVec2::ZERO, 0.0);
        for (member, ramp) in staying {
            let offset = cx.to_up_frame((member.position - mean) * ramp);
            let level = DVec2::new(offset.x, -offset.z);
            (squares, rise) = (squares + level.rotate(level), rise + offset.y * offset.y);
        }
        let (gap, rise) = ((2.0 * squares.length()).sqrt(), (2.0 * rise).sqrt());
        let trust = smoothstep(self.close[0], self.close[1], gap)
            * smoothstep(STEEP[1], STEEP[0], rise / gap.max(f64::MIN_POSITIVE));
        (squares.to_angle().to_degrees() / 2.0, trust)
    }

    /// Turns toward whichever side of the line is nearer, on a clock that stops with the trust.
    fn turn(&mut self, line_deg: f64, trust: f64, cx: &Context<'_>) -> f64 {
        let nearest = |yaw_deg: f64| yaw_deg + wrap_deg(2.0 * (line_deg - yaw_deg)) / 2.0;
        let motion = &mut self.motion;
        let yaw = motion.yaw_deg.get_or_insert_with(|| {
            let last = cx.previous_pose().filter(|_| !motion.is_reset);
            let from = last.map_or(self.yaw_deg, |pose| cx.angles_toward(pose.forward()).yaw_deg);
            Damper::at(from.lerp(nearest(from), trust))
        });
        let pace = std::mem::replace(&mut motion.trust, trust).midpoint(trust);
        let goal = nearest(yaw.value());
        if pace == 0.0 {
            *yaw = Damper::at(yaw.value());
        } else if (goal - (yaw.value() - yaw.gap())).abs() > JUMP_DEG {
            yaw.retarget(goal);
        }
        yaw.follow(goal, Response::Spring.over(self.turn_s), cx.dt * pace)
    }

    /// The middle of the box that holds them, along level axes.
    fn middle(&self, axes: Pose) -> DVec3 {
        let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        for point in self.cast().flat_map(|member| self.ends(&member, axes.up())) {
            (low, high) = (low.min(axes.to_local(point)), high.max(axes.to_local(point)));
        }
        axes.to_world(low.midpoint(high))
    }

    /// The larger of the distances that fit them across and up.
    fn fit(&self, middle: Pose, shot: &Shot, cx: &Context<'_>) -> f64 {
        let slopes = DVec2::new(cx.aspect(), 1.0 - shot.display.letterbox) * shot.lens.slope();
        let needs = self.cast().flat_map(|member| {
            self.ends(&member, cx.up()).map(|point| {
                let local = middle.to_local(point);
                let half = local.xy().abs() + self.margin + DVec2::X * member.radius;
                local.z + (half / slopes).max_element()
            })
        });
        needs.fold(self.range[0], f64::max).min(self.range[1])
    }

    fn zoom(&mut self, wanted: f64, cx: &Context<'_>) -> f64 {
        let Motion { needed, distance, .. } = &mut self.motion;
        // A spring sets off slowly, so a second jump finds the camera still out from the first.
        if needed.follow(wanted, cx.smoothing(Response::Spring, self.in_s), cx.dt) < wanted {
            *needed = Damper::at(wanted);
        }
        distance.follow(needed.value(), cx.smoothing(Response::Spring, self.out_s), cx.dt)
    }

    /// How far to its right the picture must slide to stay within the bounds, but losing nobody.
    fn slide(&self, middle: Pose, distance: f64, shot: &Shot, cx: &Context<'_>) -> f64 {
        let half_width = |depth: f64| shot.lens.half_height(depth) * cx.aspect();
        let across = |corner: &DVec2| (*corner - middle.position.xz()).dot(middle.right().xz());
        let walls = cx.cues().bounds(&self.bounds).iter().map(across);
        let Some((left, right)) = walls.clone().reduce(f64::min).zip(walls.reduce(f64::max)) else {
            return 0.0;
        };
        let (least, most) = (left + half_width(distance), right - half_width(distance));
        let wanted = if least > most { left.midpoint(right) } else { least.max(0.0).min(most) };
        let spare = self.cast().map(|member| {
            let local = middle.to_local(member.point(0.5));
            half_width(distance - local.z) - local.x.abs() - member.radius
        });
        let spare = spare.fold(f64::MAX, f64::min).max(0.0);
        wanted.max(-spare).min(spare)
    }
}

impl Stage for SideOn {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = *shot.goal()?;
        let is_reset = self.reset_when.as_ref().is_some_and(|state| cx.cues().state(state));
        if is_reset && !self.motion.is_reset && self.motion.yaw_deg.is_some() {
            self.reset();
            shot.cut = true;
        }
        self.motion.is_reset = is_reset;
        self.motion.elapsed_s += cx.dt;
        self.take_roll(goal, cx);
        let standing = self.roster.members().find(|(member, _)| member.grounded);
        self.motion.floor = standing.map(|(member, _)| member.position).or(self.motion.floor);

        let crowd = smoothstep(2.0, 3.0, self.roster.members().map(|(_, ramp)| ramp).sum());
        let (line_deg, trust) = self.line(cx);
        let yaw_deg = self.turn(line_deg, trust * (1.0 - crowd), cx);
        let level = cx.rotation(Angles::new(yaw_deg, 0.0));
        let swung = smoothstep(0.0, self.swing_s, self.motion.elapsed_s);
        let axes = cx.rotation(Angles::new(
            yaw_deg + self.swing_deg.x.lerp(self.swing_deg.y, swung),
            self.pitch_deg.lerp(self.crowd_pitch_deg, crowd),
        ));

        let middle = Pose::new(self.middle(Pose::new(self.roster.first().position, level)), axes);
        let distance = self.zoom(self.fit(middle, shot, cx), cx);
        let aim = middle.to_world(DVec3::X * self.slide(middle, distance, shot, cx));
        let damping = (Response::Spring, self.damping_s);
        let lag = self.motion.trail.step(aim, ReferenceFrame::Rotated(axes), damping, None, cx);
        let focus = aim + axes * lag;
        shot.pose = Pose::new(focus + axes * DVec3::Z * distance, axes);

        shot.heading = Some(level * DVec3::NEG_Z);
        shot.focus = Some(focus);
        shot.pivot = Some(self.roster.pivot(middle.position, cx));
        self.roster.add_subjects(cx);
        let meaning = if trust > 0.5 { Meaning::Guide } else { Meaning::Blocked };
        self.cast().for_each(|one| cx.draw(Shape::Line(middle.position, one.point(0.5)), meaning));
        Ok(())
    }

    fn reset(&mut self) {
        self.roster.clear();
        self.motion = Motion::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.roster.shift(by);
        self.motion.trail.shift(by);
        self.motion.floor = self.motion.floor.map(|floor| floor + by);
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, ramp_s, out_s, in_s, damping_s, swing_s: SECONDS; margin, close: LENGTH;
            range, turn_s: POSITIVE; yaw_deg, swing_deg: ANGLE; pitch_deg, crowd_pitch_deg: PITCH);
        Ok(())
    }
}
