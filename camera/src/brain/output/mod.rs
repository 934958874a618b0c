//! The brain's output: the rig's own limits and effects run on the blended shot, and the result
//! becomes the [`View`].

mod movement_basis;

use glam::DVec3;

use movement_basis::MovementBasis;

use super::blending::Blended;
use crate::math::Pose;
use crate::query::Layer;
use crate::report::{Event, Fault};
use crate::rig::{Camera, Rig};
use crate::stages::probe::Probe;
use crate::stages::{Context, FrameContext, FrameReport, PitchSource, Shot, Slot, StageInstance};
use crate::view::{Listener, View};

/// Two focus points closer than this count as the same subject.
const SAME_SUBJECT_DISTANCE: f64 = 0.5;
/// A camera closer than this to its focus is inside the avatar.
const INSIDE_AVATAR_DISTANCE: f64 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Output {
    pub(super) view: View,
    pub(super) subjects: Vec<DVec3>,
    pub(super) events: Vec<Event>,
    rig_stages: RigStages,
    basis: MovementBasis,
}

impl Output {
    pub(super) fn new(rig: &Rig) -> Self {
        Self {
            view: View::default(),
            subjects: Vec::new(),
            events: Vec::new(),
            rig_stages: RigStages::new(rig),
            basis: MovementBasis::default(),
        }
    }

    /// `warped` says that a warp or an origin shift has made the view jump.
    #[inline]
    pub(super) fn update(
        &mut self,
        blended: &Blended<'_>,
        warped: bool,
        frame: &FrameContext<'_>,
        report: &mut FrameReport,
    ) {
        let Blended { live, camera, went_live, .. } = *blended;
        let cut = blended.shot.cut || warped;
        self.subjects.clear();
        if !blended.is_blending && !live.subjects.is_empty() {
            self.subjects.extend_from_slice(&live.subjects);
        }

        let dt = frame.dt(camera.clock);
        let cx = Context::new(dt, frame, &camera.name, &mut self.subjects, report);
        let (shot, unshaken) = self.rig_stages.run(blended.shot, cut, cx);

        let retarget_offset = live.retarget_offset(camera);
        if !(live.shot.status.focus_is_group_center && is_focus_hidden(shot, frame)) {
            add_main_subject(&mut self.subjects, &live.shot, shot, retarget_offset);
        }
        let blending = blended.is_blending
            || retarget_offset.is_some_and(|offset| offset.length() > SAME_SUBJECT_DISTANCE);

        self.events.clear();
        if went_live {
            self.events.push(Event::Live(camera.name.clone()));
        }
        if cut {
            self.events.push(Event::Cut);
        }
        if self.view.blending && !blending {
            self.events.push(Event::BlendEnded);
        }

        let has_look_input = live.control.idle_s == 0.0;
        let listener = move_listener(self.view.listener, shot, unshaken, cut, dt);
        self.view = View {
            pose: shot.pose,
            unshaken: *unshaken,
            lens: shot.lens,
            aspect: frame.aspect,
            cut,
            forced_cut: cut && shot.status.forced_cut,
            blending,
            blind_spot: shot.status.blind_spot,
            dragged: live.shot.status.dragged,
            fade: if live.shot.status.walled_in { 1.0 } else { blended.fade },
            letterbox: shot.display.letterbox,
            motion_blur: if frame.comfort.blur > 0.0 { frame.comfort.blur.min(1.0) } else { 0.0 },
            avatar_opacity: shot.display.avatar_opacity,
            sights: shot.display.sights,
            mouse_scale: shot.steering.mouse_scale,
            held: report.held,
            basis: self.basis.update(&live.shot, frame, went_live || cut, has_look_input),
            aim_point: shot.display.aim_point,
            listener,
        };
    }

    /// Changes to another rig's limits and effects, keeping their state.
    pub(super) fn swap_rig(&mut self, rig: &Rig) {
        let old = std::mem::replace(&mut self.rig_stages, RigStages::new(rig));
        StageInstance::inherit_all(self.stages_mut(), old.limits.iter().chain(&old.effects));
    }

    /// Moves every stored world position, after a warp or an origin shift.
    pub(super) fn shift(&mut self, by: DVec3) {
        self.view.unshaken.position += by;
        for instance in self.stages_mut() {
            instance.stage.shift(by);
        }
    }

    pub(super) fn stages(&self) -> impl Iterator<Item = &StageInstance> {
        self.rig_stages.limits.iter().chain(&self.rig_stages.effects)
    }

    pub(super) fn stages_mut(&mut self) -> impl Iterator<Item = &mut StageInstance> {
        self.rig_stages.limits.iter_mut().chain(&mut self.rig_stages.effects)
    }
}

/// Places the listener for `shot`. Its velocity is its own movement, projected on to the followed
/// target's velocity and limited to it. A cut or a pause has no movement to measure, and keeps it.
#[inline]
fn move_listener(last: Listener, shot: &Shot, unshaken: &Pose, cut: bool, dt: f64) -> Listener {
    let position = unshaken.position.lerp(shot.heard_subject(), shot.hearing.toward_subject);
    // Only a custom stage can leave a subject that is not finite.
    let position = if position.is_finite() { position } else { unshaken.position };
    let listener = Listener::at(Pose { position, ..*unshaken });
    if cut || dt == 0.0 {
        return listener.moving(last.velocity);
    }
    let followed = shot.goal.as_ref().map_or(DVec3::ZERO, |goal| goal.velocity);
    let along = (position - last.pose.position).dot(followed);
    if along > 0.0 {
        listener.moving(followed * (along / (followed.length_squared() * dt)).min(1.0))
    } else {
        listener
    }
}

/// Whether geometry lies between the lens and the focus.
#[inline(never)]
fn is_focus_hidden(shot: &Shot, frame: &FrameContext<'_>) -> bool {
    shot.focus.is_some_and(|focus| {
        let screen = shot.lens.project(shot.pose.to_local(focus), frame.aspect).unwrap_or_default();
        let on_lens = shot.pose.to_world(shot.lens.unproject(screen, 0.0, frame.aspect));
        frame.world.ray(on_lens, focus, Layer::Sight).is_some()
    })
}

/// Puts the live camera's focus first among the subjects, if the final `shot` has the same focus.
/// During a pan to a new target, the subject is that target and not the moving focus.
#[inline]
fn add_main_subject(
    subjects: &mut Vec<DVec3>,
    live: &Shot,
    shot: &Shot,
    retarget_offset: Option<DVec3>,
) {
    let Some((focus, blended_focus)) = live.focus.zip(shot.focus) else { return };
    // A view from inside a hidden avatar is first-person, and has no subject.
    let is_first_person = shot.display.avatar_opacity == 0.0
        && focus.distance(shot.pose.position) < INSIDE_AVATAR_DISTANCE;
    if !is_first_person && focus.distance_squared(blended_focus) < SAME_SUBJECT_DISTANCE.powi(2) {
        subjects.insert(0, retarget_offset.map_or(focus, |offset| focus - offset));
    }
}

/// The rig's own limits and effects.
#[derive(Clone, Debug)]
struct RigStages {
    limits: Vec<StageInstance>,
    effects: Vec<StageInstance>,
    /// Whether there are any, or any camera has effects of its own.
    is_needed: bool,
    shot: Shot,
    unshaken: Pose,
}

impl RigStages {
    fn new(rig: &Rig) -> Self {
        let stages = StageInstance::all(None, &rig.parts().stages, PitchSource::Pose).into_iter();
        let is_needed =
            !rig.parts().stages.is_empty() || rig.cameras().iter().any(Camera::has_effects);
        let (limits, effects) = stages.partition(|instance| instance.slot() == Slot::Limits);
        Self { limits, effects, is_needed, shot: Shot::default(), unshaken: Pose::default() }
    }

    /// Returns the final shot, and its pose before the effects.
    #[inline]
    fn run<'s>(
        &'s mut self,
        blended: &'s Shot,
        cut: bool,
        mut cx: Context<'_>,
    ) -> (&'s Shot, &'s Pose) {
        if !self.is_needed {
            return (blended, &blended.pose);
        }
        self.shot = Shot { cut, ..*blended };
        self.run_limits_and_effects(&mut cx);
        (&self.shot, &self.unshaken)
    }

    #[inline(never)]
    fn run_limits_and_effects(&mut self, cx: &mut Context<'_>) {
        let shot = &mut self.shot;
        cx.last_position = cx.previous_pose().map(|pose| pose.position);
        run_skipping_faults(&mut self.limits, shot, cx);

        self.unshaken = shot.pose;
        cx.unshaken_position = Some(shot.pose.position);
        shot.apply_noise();
        run_skipping_faults(&mut self.effects, shot, cx);
        if shot.pose.position != self.unshaken.position {
            // Rotation keeps the near plane inside the probe, but translation needs a sphere cast.
            let probe = Probe::for_lens(cx.world(), &shot.lens, cx.aspect());
            shot.pose.position = probe.move_toward(self.unshaken.position, shot.pose.position);
        }
    }
}

/// A stage that fails is reported and skipped, so that the cameras' own result is still shown.
fn run_skipping_faults(stages: &mut [StageInstance], shot: &mut Shot, cx: &mut Context<'_>) {
    for instance in stages {
        let (pose, lens) = (shot.pose, shot.lens);
        let mut result = instance.step(shot, cx);
        if !shot.is_drawable() {
            instance.reset();
            result = Err(Fault::Undrawable);
        }
        if let Err(fault) = result {
            shot.pose = pose;
            shot.lens = lens;
            cx.report(fault);
        }
    }
}
