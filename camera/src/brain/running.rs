//! One camera's running state: its last good shot, and what becomes of it on a fault or a pause.

use glam::DVec3;

use super::operator::{Operator, Steering};
use crate::cues::{Clock, Cue, Name};
use crate::math::Angles;
use crate::report::Fault;
use crate::rig::Camera;
use crate::stages::{Context, Notes, Setting, Shot};

#[derive(Clone, Debug)]
pub(super) struct Running {
    pub(super) operator: Operator,
    /// The last good shot. It means nothing until the first step.
    pub(super) shot: Box<Shot>,
    pub(super) subjects: Vec<DVec3>,
    /// Where the next shot is made. It swaps with `shot` if it turns out good.
    draft: Box<Shot>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// Reset, and not stepped since.
    Fresh,
    /// Stepped since the reset, but with a fault each time.
    Waiting,
    /// It has a good shot, for a picture of this shape.
    Shooting { aspect: f64 },
}

impl Running {
    pub(super) fn new(camera: &Camera) -> Self {
        let (shot, subjects, draft) = Default::default();
        Self { operator: Operator::new(camera), shot, subjects, draft, phase: Phase::Fresh }
    }

    /// Forgets all but where the player had turned it.
    pub(super) fn reset(&mut self) {
        self.operator.forget();
        self.phase = Phase::Fresh;
    }

    #[inline]
    pub(super) fn step(
        &mut self,
        camera: &Camera,
        mut steering: Steering,
        setting: &Setting<'_>,
        notes: &mut Notes,
    ) {
        let shooting = Phase::Shooting { aspect: setting.aspect };
        (self.shot.cut, self.shot.dragged, self.operator.turned) = (false, false, Angles::ZERO);
        if setting.paused && camera.clock == Clock::Game {
            if self.phase == shooting && self.operator.adopting.is_none() {
                return;
            }
            steering = Steering::Yoked(Angles::ZERO);
        }
        self.subjects.clear();
        let dt = setting.dt(camera.clock);
        let mut cx = Context::new(dt, setting, &camera.name, &mut self.subjects, notes);
        if matches!(self.phase, Phase::Shooting { .. }) {
            cx.last_position = Some(self.shot.pose.position);
        }
        match self.operator.shoot(camera, steering, &mut self.draft, &mut cx) {
            Ok(()) => {
                std::mem::swap(&mut self.shot, &mut self.draft);
                self.shot.cut |= std::mem::replace(&mut self.phase, shooting) == Phase::Waiting;
            }
            Err(fault) => self.hold(camera, fault, setting, notes),
        }
    }

    /// Keeps the last good pose; or with none, whatever was on the screen.
    #[cold]
    fn hold(&mut self, camera: &Camera, fault: Fault, setting: &Setting<'_>, notes: &mut Notes) {
        let has_no_room = matches!(fault, Fault::NoRoom);
        notes.report(&camera.name, fault);
        if self.phase == Phase::Fresh {
            let (pose, optics) =
                (setting.previous.copied().unwrap_or_default(), camera.lens.optics());
            *self.shot = Shot { pose, lens: optics.lens, ..Shot::default() };
            optics.fit(&mut self.shot, setting.aspect, 0.0);
            self.phase = Phase::Waiting;
        }
        self.shot.walled_in = has_no_room && self.phase == Phase::Waiting;
        (self.shot.focus, self.shot.goal) = (None, None);
        self.subjects.clear();
    }

    /// Takes a warp, a correction or an origin shift. Gives whether it makes the picture jump.
    pub(super) fn take(&mut self, camera: &Camera, event: &Cue) -> bool {
        match event {
            Cue::Warp { target, by } => return self.warp(camera, target, *by),
            Cue::Correction { target, by } => self.correct(camera, target, *by),
            Cue::OriginShift(by) => self.shift_origin(camera, *by),
            _ => {}
        }
        matches!(event, Cue::OriginShift(_))
    }

    /// Moves with a teleported target. Gives whether that makes the picture jump.
    fn warp(&mut self, camera: &Camera, target: &Name, by: DVec3) -> bool {
        let names = |name: &Option<Name>| name.as_ref() == Some(target);
        if names(&camera.follow) || (camera.follow.is_none() && names(&camera.look_at)) {
            self.operator.shift_stages(by);
        }
        if names(&camera.follow) {
            self.shift_shot(by);
        }
        self.operator.tracks_of(camera, Some(target)).for_each(|track| track.shift(by));
        names(&camera.follow) || names(&camera.look_at)
    }

    fn correct(&mut self, camera: &Camera, target: &Name, by: DVec3) {
        let tracks = self.operator.tracks_of(camera, Some(target));
        tracks.for_each(|track| track.correct(by, camera.correction_s));
    }

    fn shift_origin(&mut self, camera: &Camera, by: DVec3) {
        self.operator.shift_stages(by);
        self.operator.tracks_of(camera, None).for_each(|track| track.shift(by));
        self.shift_shot(by);
    }

    fn shift_shot(&mut self, by: DVec3) {
        self.subjects.iter_mut().for_each(|subject| *subject += by);
        self.shot.shift(by);
    }
}
