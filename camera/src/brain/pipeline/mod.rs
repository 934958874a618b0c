//! The pipeline of one virtual camera.
//!
//! On each frame [`VirtualCamera::step`] builds a new [`Shot`]:
//!
//! 1. It reads the camera's targets into the goal, the pivot and the focus.
//! 2. It adds the player's look input to the control rotation. This is the only place where the
//!    mouse and the look stick turn a camera; [`Control::read`] converts them to degrees.
//! 3. It runs the stages: goal → steer → body → aim → lens → limits → effects. Driven values
//!    are written into each stage just before it runs.
//! 4. It lets the steering stages reframe the shot from its final position.
//!
//! If a stage fails, the camera holds its last good shot.

mod camera_set;
mod interpolation;
mod settings;
mod step;
mod target_tracker;
mod warps;

use glam::DVec3;

pub(super) use camera_set::CameraSet;
pub(super) use interpolation::{BlendHints, Winding, interpolate};
use settings::LiveSettings;
use step::Step;
use target_tracker::TargetTracker;

use crate::cues::{Clock, Name, Target};
use crate::math::{Angles, Pose};
use crate::report::Fault;
use crate::rig::{BaseLens, Camera};
use crate::stages::steer::Control;
use crate::stages::{
    Context, FrameContext, FrameReport, Input, PitchSource, Shot, Slot, StageInstance,
};

/// What turns a camera's control rotation in this frame.
#[derive(Clone, Copy, Debug)]
pub(super) enum ControlSource {
    /// The camera is live: look input turns it, or else its own steering stages do.
    Player,
    /// The camera is not live, and turns by this much. In a blend this is the live camera's turn, so
    /// that the two ends of the blend stay together.
    Copied(Angles),
}

impl ControlSource {
    /// Nothing turns the camera.
    pub(super) const NONE: Self = Self::Copied(Angles::ZERO);
}

/// The running instance of one [`Camera`] of a rig.
#[derive(Clone, Debug)]
pub(super) struct VirtualCamera {
    /// The last good shot. It is meaningless before the first step.
    pub(super) shot: Box<Shot>,
    /// The points that the last shot keeps on screen, besides its focus.
    pub(super) subjects: Vec<DVec3>,
    pub(super) control: Control,
    /// How far the control rotation turned in the last step.
    pub(super) control_turn: Angles,
    /// A pose that the stages will adopt on the next step.
    pub(super) pose_to_adopt: Option<Pose>,
    /// Whether any stage reads the control rotation.
    pub(super) takes_look_input: bool,
    /// Whether any stage runs on real time.
    steps_when_paused: bool,
    /// Whether such a stage also reads the control rotation.
    turns_when_paused: bool,
    steps: Vec<Step>,
    /// What each new shot starts as. Copying it is faster than building it.
    blank_shot: Box<Shot>,
    /// The lens, unless it is driven.
    lens: BaseLens,
    settings: Box<LiveSettings>,
    /// Whether a driven value reads the pitch of the last step's pose.
    reads_last_pitch: bool,
    /// Indexed by [`FOLLOW`] and [`LOOK_AT`].
    trackers: [TargetTracker; 2],
    /// The next shot is built here, and is swapped with `shot` only if no stage fails. Both are
    /// boxed, so that the swap copies nothing.
    next_shot: Box<Shot>,
    state: State,
}

const FOLLOW: usize = 0;
const LOOK_AT: usize = 1;

/// A camera that reads its own pitch from its last step takes this many more steps when it starts.
const SETTLING_STEPS: usize = 8;
/// A camera that resumes after a fault has cut, if it moves this much faster than its goal, or
/// turns faster than this.
const RESUME_MAX_SPEED: f64 = 6.0;
const RESUME_MAX_DEG_S: f64 = 300.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// It has not stepped since it was reset.
    Reset,
    /// Every step since the reset has failed.
    Failing,
    /// It holds its last good shot, after a fault.
    Holding,
    /// It has a good shot, made for this aspect ratio.
    Running { aspect: f64 },
}

/// Stepping.
impl VirtualCamera {
    pub(super) fn new(camera: &Camera) -> Self {
        let takes_look_input = camera.stages.iter().any(|entry| entry.stage.uses_control());
        let pitch = if takes_look_input { PitchSource::Control } else { PitchSource::LastPose };
        let lens = camera.lens.base_lens();
        let mut blank_shot = Shot { amounts: camera.amounts, lens: lens.lens, ..Shot::default() };
        blank_shot.hearing.toward_subject = camera.listener;
        Self {
            shot: Box::default(),
            subjects: Vec::new(),
            control: Control::default(),
            control_turn: Angles::ZERO,
            pose_to_adopt: None,
            takes_look_input,
            steps_when_paused: camera.stages.iter().any(|entry| entry.stage.runs_on_real_time()),
            turns_when_paused: (camera.stages.iter())
                .any(|entry| entry.stage.runs_on_real_time() && entry.stage.uses_control()),
            steps: Step::all(camera, takes_look_input, pitch),
            blank_shot: Box::new(blank_shot),
            lens,
            settings: Box::new(LiveSettings::new(camera, pitch)),
            reads_last_pitch: !takes_look_input
                && camera.driven_values().any(|(_, driven)| driven.input == Input::Pitch),
            trackers: Default::default(),
            next_shot: Box::default(),
            state: State::Reset,
        }
    }

    /// Updates `shot` for one frame.
    #[inline]
    pub(super) fn step(
        &mut self,
        camera: &Camera,
        mut source: ControlSource,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) {
        let running = State::Running { aspect: frame.aspect };
        self.shot.cut = false;
        self.shot.status.dragged = false;
        self.control_turn = Angles::ZERO;
        if frame.paused && camera.clock == Clock::Game {
            // A paused camera keeps its shot, unless it has none for this screen or must move.
            if self.state == running && self.pose_to_adopt.is_none() && !self.steps_when_paused {
                if report.debugging {
                    self.measure_in_pause(camera, frame, report);
                }
                return;
            }
            if !self.turns_when_paused {
                source = ControlSource::NONE;
            }
        }
        match self.run_pipeline(camera, source, frame, report) {
            Ok(()) => {
                std::mem::swap(&mut self.shot, &mut self.next_shot);
                if !matches!(self.state, State::Running { .. }) {
                    self.start_or_resume(camera, frame);
                }
                self.state = running;
            }
            Err(fault) => self.hold_pose(camera, fault, frame, report),
        }
    }

    /// Gets the debug shapes and the stages' contributions from a copy, so that the shot stays.
    #[cold]
    fn measure_in_pause(
        &mut self,
        camera: &Camera,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) {
        let mut copy = self.clone();
        let mut measured = FrameReport { debugging: true, is_observed: true, ..Default::default() };
        if copy.run_pipeline(camera, ControlSource::NONE, frame, &mut measured).is_ok() {
            report.shapes.append(&mut measured.shapes);
            for (own, copied) in self.stages_mut().zip(copy.stages()) {
                own.contribution.clone_from(&copied.contribution);
            }
        }
    }

    /// Finishes the first good shot after a reset or a fault.
    #[cold]
    fn start_or_resume(&mut self, camera: &Camera, frame: &FrameContext<'_>) {
        if self.state != State::Reset {
            self.shot.cut |= self.resumes_with_a_jump(frame.dt(camera.clock));
        } else if self.reads_last_pitch {
            // The first step had no last pitch to read, so the second would jump.
            self.state = State::Holding;
            for _ in 0..SETTLING_STEPS {
                self.settings.reset();
                reset_motion(&mut self.trackers, &mut self.steps);
                let ignored = &mut FrameReport::default();
                if self.run_pipeline(camera, ControlSource::NONE, frame, ignored).is_ok() {
                    std::mem::swap(&mut self.shot, &mut self.next_shot);
                }
            }
        }
    }

    /// Whether the first good shot after a fault is far from the held one, which is in `next_shot`.
    #[cold]
    fn resumes_with_a_jump(&self, dt: f64) -> bool {
        let (held, pose) = (self.next_shot.pose, self.shot.pose);
        let dt = dt.max(1.0 / 60.0);
        let goal_speed = self.shot.goal.map_or(0.0, |goal| goal.velocity.length());
        self.state == State::Failing
            || held.position.distance(pose.position) > (goal_speed + RESUME_MAX_SPEED) * dt
            || held.rotation.angle_between(pose.rotation).to_degrees() > RESUME_MAX_DEG_S * dt
    }

    /// Builds `next_shot`.
    #[inline]
    fn run_pipeline(
        &mut self,
        camera: &Camera,
        source: ControlSource,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) -> Result<(), Fault> {
        let Self { next_shot: shot, steps, trackers, control, subjects, settings, .. } = self;
        subjects.clear();
        let cx = &mut Context::new(frame.dt(camera.clock), frame, &camera.name, subjects, report);
        if matches!(self.state, State::Running { .. } | State::Holding) {
            cx.last_position = Some(self.shot.pose.position);
            cx.last_shot = Some(&self.shot);
        }
        **shot = *self.blank_shot;
        self.lens.fit_to_screen(shot, frame.aspect, frame.comfort.fov_offset_deg);

        // 1. Targets.
        read_targets(camera, trackers, steps, shot, cx)?;

        // 2. Look input.
        let control_before = self
            .takes_look_input
            .then(|| apply_look_input(camera, settings, control, source, shot, cx));

        // 3. Stages.
        let mut steered = Angles::ZERO;
        for step in steps.iter_mut() {
            match step {
                Step::Stage(instance) => {
                    if let Some(pose) = &self.pose_to_adopt {
                        instance.adopt(*pose, shot, cx);
                        shot.control = settings.look.clamp(shot.control);
                    }
                    instance.step(shot, cx)?;
                }
                Step::ApplySteering => {
                    if matches!(source, ControlSource::Player) {
                        let turn = control.allowed_steering(shot.steering.turn, &settings.look);
                        let control = settings.look.clamp(shot.control + turn);
                        steered = control - shot.control;
                        shot.control = control;
                    }
                }
                other => other.run_rare(settings, shot, cx),
            }
        }

        if let Some(before) = control_before {
            // 4. Reframing.
            reframe(steps, shot, cx);
            // A camera that starts from another's pose sets its control rotation in one step. That
            // is not a turn for the other cameras in the blend to copy.
            let starts = cx.last_shot.is_none() || self.pose_to_adopt.is_some();
            if shot.is_drawable() {
                self.control_turn =
                    if starts { cx.look_turn + steered } else { shot.control - before };
                control.store(shot);
            }
        }

        self.pose_to_adopt = None;
        if !shot.is_drawable() {
            reset_motion(trackers, steps);
            return Err(Fault::Undrawable);
        }
        Ok(())
    }

    /// Keeps the last good pose after a fault. With no good pose, keeps the one on screen.
    #[cold]
    fn hold_pose(
        &mut self,
        camera: &Camera,
        fault: Fault,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) {
        let has_no_room = matches!(fault, Fault::NoRoom);
        report.add_fault(&camera.name, fault);
        if self.state == State::Reset {
            let pose = frame.previous.copied().unwrap_or_default();
            *self.shot = Shot { pose, lens: self.lens.lens, ..Shot::default() };
            self.lens.fit_to_screen(&mut self.shot, frame.aspect, 0.0);
            self.state = State::Failing;
        } else if self.state != State::Failing {
            self.state = State::Holding;
        }
        self.shot.status.walled_in = has_no_room && self.state == State::Failing;
        self.shot.focus = None;
        self.shot.goal = None;
        self.subjects.clear();
    }
}

/// Sets the shot's goal, pivot and focus from the camera's targets.
#[inline]
fn read_targets(
    camera: &Camera,
    trackers: &mut [TargetTracker; 2],
    steps: &mut [Step],
    shot: &mut Shot,
    cx: &Context<'_>,
) -> Result<(), Fault> {
    let Some(followed) = camera.main_target() else { return Ok(()) };
    let (target, position) = track(FOLLOW, followed, camera, trackers, steps, shot, cx)?;
    let goal = shot.goal.insert(*target);
    if trackers[FOLLOW].offset().is_some() {
        goal.position = position;
    }
    shot.pivot = Some(position);
    shot.focus = Some(position);
    if let Some(other) = camera.look_at.as_ref().filter(|name| *name != followed) {
        shot.focus = Some(track(LOOK_AT, other, camera, trackers, steps, shot, cx)?.1);
    }
    Ok(())
}

/// A target, and its position with any jump smoothed out. A jump that cannot be is a cut.
#[inline(always)]
fn track<'a>(
    tracker: usize,
    name: &Name,
    camera: &Camera,
    trackers: &mut [TargetTracker; 2],
    steps: &mut [Step],
    shot: &mut Shot,
    cx: &Context<'a>,
) -> Result<(&'a Target, DVec3), Fault> {
    let target = cx.target(name).inspect_err(|_| {
        for tracker in trackers.iter_mut() {
            tracker.mark_lost();
        }
    })?;
    let position = trackers[tracker].update(target, camera.retarget_s, cx).unwrap_or_else(|| {
        reset_motion(trackers, steps);
        shot.cut = true;
        target.position
    });
    Ok((target, position))
}

/// Sets the shot's control rotation from this frame's look input. Returns the rotation before it.
#[inline(never)]
fn apply_look_input<'a>(
    camera: &'a Camera,
    settings: &mut LiveSettings,
    control: &mut Control,
    source: ControlSource,
    shot: &mut Shot,
    cx: &mut Context<'a>,
) -> Angles {
    cx.followed = camera.follow.as_ref();
    shot.control = control.angles.unwrap_or(Angles::new(0.0, settings.look.start_deg.y));
    settings.drive_look(shot, cx);
    let look = &settings.look;
    let before = control.angles.unwrap_or_else(|| {
        let facing_deg = shot.goal.map_or(0.0, |goal| cx.facing(&goal).yaw_deg);
        Angles::new(facing_deg + look.start_deg.x, look.start_deg.y)
    });
    let before = look.clamp(before + control.carried_turn(shot, cx));
    let turn = match source {
        ControlSource::Copied(turn) => turn,
        ControlSource::Player => {
            // Look input uses real time, so that slow motion does not slow it.
            let turn = control.read(cx.look(), look, cx.comfort(), cx.real_dt());
            cx.idle_s = control.idle_s;
            cx.min_idle_s = look.idle_s;
            turn
        }
    };
    shot.control = look.clamp(before + turn);
    cx.look_turn = shot.control - before;
    before
}

#[inline(never)]
fn reframe(steps: &mut [Step], shot: &mut Shot, cx: &mut Context<'_>) {
    for instance in steps.iter_mut().filter_map(Step::stage_mut) {
        if instance.slot() == Slot::Steer && instance.contribution.is_on {
            instance.stage.reframe(shot, cx);
        }
    }
}

/// Clears all lag and easing, so that the next step starts at rest.
fn reset_motion(trackers: &mut [TargetTracker; 2], steps: &mut [Step]) {
    *trackers = Default::default();
    for instance in steps.iter_mut().filter_map(Step::stage_mut) {
        instance.reset();
    }
}

/// Changes of state between steps.
impl VirtualCamera {
    /// Clears all state but the control rotation.
    pub(super) fn reset(&mut self) {
        reset_motion(&mut self.trackers, &mut self.steps);
        self.settings.reset();
        self.state = State::Reset;
    }

    pub(super) fn has_stepped(&self) -> bool {
        self.state != State::Reset
    }

    /// Copies the state of the camera that had this one's name in the previous rig. Motion is kept
    /// only with `same_targets`, since lag behind one target says nothing about another.
    pub(super) fn inherit_state(&mut self, old: &Self, same_targets: bool) {
        StageInstance::inherit_all(self.stages_mut(), old.stages());
        self.settings.inherit_state(&old.settings);
        self.control = old.control;
        self.pose_to_adopt = old.pose_to_adopt;
        self.shot.clone_from(&old.shot);
        self.trackers = old.trackers;
        self.state = old.state;
        self.invalidate_shot();
        if !same_targets {
            self.reset();
        }
    }

    /// Makes a paused camera step once, so that a change of its stages shows.
    pub(super) fn invalidate_shot(&mut self) {
        if let State::Running { aspect } = &mut self.state {
            // No screen has this aspect ratio.
            *aspect = 0.0;
        }
    }

    /// Whether its control rotation has been changed since its last shot.
    pub(super) fn is_turned(&self) -> bool {
        self.control.angles.is_some_and(|angles| angles != self.shot.control)
    }

    /// While the camera pans to a new target, the offset from that target to the focus.
    #[inline]
    pub(super) fn retarget_offset(&self, camera: &Camera) -> Option<DVec3> {
        let has_own_focus =
            camera.look_at.is_some() && camera.look_at.as_ref() != camera.main_target();
        self.trackers[if has_own_focus { LOOK_AT } else { FOLLOW }].offset()
    }

    pub(super) fn stages(&self) -> impl Iterator<Item = &StageInstance> {
        self.steps.iter().filter_map(Step::stage)
    }

    pub(super) fn stages_mut(&mut self) -> impl Iterator<Item = &mut StageInstance> {
        self.steps.iter_mut().filter_map(Step::stage_mut)
    }
}
