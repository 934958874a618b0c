//! One camera's running state, and one step of it.

use glam::{DQuat, DVec3};

use super::track::Track;
use crate::cues::{Clock, Name, Target};
use crate::math::{Angles, Pose};
use crate::report::Fault;
use crate::rig::{Camera, Optics};
use crate::stages::steer::Control;
use crate::stages::{Context, Notes, Setting, Shot, Slot, Stages};

/// Who turns a camera in this frame.
#[derive(Clone, Copy, Debug)]
pub(super) enum Steering {
    /// It is live: the player, or failing that its own steering stages.
    Own,
    /// It is not: it makes the same turn as the live camera, so that a blend's ends do not part.
    Yoked(Angles),
}

#[derive(Clone, Debug)]
pub(super) struct Running {
    /// The last good shot. It means nothing until the first step.
    pub(super) shot: Shot,
    pub(super) subjects: Vec<DVec3>,
    pub(super) control: Control,
    /// How far the control turned in the last step.
    pub(super) turned: Angles,
    /// Whether the player can turn it.
    pub(super) steered: bool,
    /// A pose to take up on the next step.
    pub(super) adopting: Option<Pose>,
    stages: Stages,
    optics: Optics,
    /// Of `follow` and of `look_at`.
    tracks: [Track; 2],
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
        Self {
            shot: Shot::default(),
            subjects: Vec::new(),
            control: Control::default(),
            turned: Angles::ZERO,
            steered: camera.stages.iter().any(|(_, stage)| stage.uses_control()),
            adopting: None,
            stages: camera.stages.clone(),
            optics: camera.lens.optics(),
            tracks: Default::default(),
            phase: Phase::Fresh,
        }
    }

    /// Forgets all but where the player had turned it.
    pub(super) fn reset(&mut self) {
        self.forget();
        self.phase = Phase::Fresh;
    }

    fn forget(&mut self) {
        self.stages.iter_mut().for_each(|(_, stage)| stage.reset());
        self.tracks = Default::default();
    }

    pub(super) fn step(
        &mut self,
        camera: &Camera,
        steering: Steering,
        setting: &Setting<'_>,
        notes: &mut Notes,
    ) {
        let dt = setting.dt(camera.clock);
        let paused = camera.clock == Clock::Game && setting.paused;
        (self.shot.cut, self.turned) = (false, Angles::ZERO);
        if paused
            && self.phase == (Phase::Shooting { aspect: setting.aspect })
            && self.adopting.is_none()
        {
            return;
        }
        let steering = if paused { Steering::Yoked(Angles::ZERO) } else { steering };
        let mut shot = Shot { amounts: camera.amounts, ..Shot::default() };
        self.optics.mount(&mut shot, setting.aspect, setting.comfort.fov_offset_deg);
        let blank_lens = shot.lens;

        let mut subjects = std::mem::take(&mut self.subjects);
        subjects.clear();
        let mut cx = Context::new(dt, setting, &camera.name, &mut subjects, notes);
        cx.last_position =
            matches!(self.phase, Phase::Shooting { .. }).then_some(self.shot.pose.position);
        match self.shoot(camera, steering, &mut shot, &mut cx) {
            Ok(()) => {
                shot.cut |= self.phase == Phase::Waiting;
                (self.shot, self.phase) = (shot, Phase::Shooting { aspect: setting.aspect });
            }
            Err(fault) => {
                cx.report(fault);
                cx.subjects.clear();
                if self.phase == Phase::Fresh {
                    let lens =
                        Some(blank_lens).filter(|lens| lens.is_drawable()).unwrap_or_default();
                    self.shot = Shot {
                        pose: setting.previous.unwrap_or_default(),
                        lens,
                        ..Shot::default()
                    };
                    self.phase = Phase::Waiting;
                }
                (self.shot.focus, self.shot.goal) = (None, None);
            }
        }
        self.subjects = subjects;
    }

    fn shoot(
        &mut self,
        camera: &Camera,
        steering: Steering,
        shot: &mut Shot,
        cx: &mut Context<'_>,
    ) -> Result<(), Fault> {
        self.sight(camera, shot, cx)?;
        let before =
            if self.steered { self.take_input(camera, steering, shot, cx) } else { Angles::ZERO };
        let adopting = self.adopting.take();
        let (mut arbitrated, mut rolled) = (!self.steered, camera.lens.roll_deg == 0.0);
        let roll = || DQuat::from_rotation_z(camera.lens.roll_deg.to_radians());
        for (slot, stage) in &mut self.stages {
            if *slot > Slot::Steer && !std::mem::replace(&mut arbitrated, true) {
                let allowed = self.control.allow(shot.turn, &camera.look);
                if matches!(steering, Steering::Own) {
                    shot.control = camera.look.clamp(shot.control + allowed);
                }
            }
            if *slot > Slot::Aim && !std::mem::replace(&mut rolled, true) {
                shot.pose.rotation *= roll();
            }
            if let Some(pose) = adopting {
                stage.adopt(pose, shot, cx);
                shot.control = camera.look.clamp(shot.control);
            }
            stage.step(shot, cx)?;
        }
        if !rolled {
            shot.pose.rotation *= roll();
        }
        if !(shot.is_drawable() && (shot.control.yaw_deg + shot.control.pitch_deg).is_finite()) {
            self.forget();
            return Err(Fault::Undrawable);
        }
        if self.steered {
            (self.control.angles, self.turned) = (Some(shot.control), shot.control - before);
        }
        Ok(())
    }

    /// Fills in the shot's goal, pivot and focus from the camera's targets.
    fn sight(&mut self, camera: &Camera, shot: &mut Shot, cx: &Context<'_>) -> Result<(), Fault> {
        let look_at = camera.look_at.as_ref().filter(|name| Some(*name) != camera.follow.as_ref());
        for (index, name) in [camera.follow.as_ref(), look_at].into_iter().enumerate() {
            let Some(name) = name else { continue };
            let target =
                cx.target(name).inspect_err(|_| self.tracks.iter_mut().for_each(Track::lose))?;
            let position =
                self.tracks[index].see(target, camera.retarget_s, cx.dt).unwrap_or_else(|| {
                    self.forget();
                    shot.cut = true;
                    target.position
                });
            shot.focus = Some(position);
            shot.pivot.get_or_insert(position);
            shot.goal.get_or_insert(Target { position, ..*target });
        }
        Ok(())
    }

    /// Turns the shot's control as the player asks, and gives what it was before.
    fn take_input(
        &mut self,
        camera: &Camera,
        steering: Steering,
        shot: &mut Shot,
        cx: &mut Context<'_>,
    ) -> Angles {
        let before = self.control.angles.unwrap_or_else(|| {
            let facing_deg = shot.goal.map_or(0.0, |goal| cx.facing(&goal).yaw_deg);
            Angles::new(facing_deg + camera.look.start_deg.x, camera.look.start_deg.y)
        });
        let before = camera.look.clamp(before);
        let turn = match steering {
            Steering::Yoked(turn) => turn,
            Steering::Own => {
                // A hand moves in real time, in slow motion too.
                let real_dt = cx.setting.real_dt;
                let turn = self.control.read(cx.look(), &camera.look, cx.comfort(), real_dt);
                (cx.idle_s, cx.least_idle_s) = (self.control.idle_s, camera.look.idle_s);
                turn
            }
        };
        shot.control = camera.look.clamp(before + turn);
        before
    }

    /// Moves with a teleported target. Gives whether that makes the picture jump.
    pub(super) fn warp(&mut self, camera: &Camera, target: &Name, by: DVec3) -> bool {
        let names = |name: &Option<Name>| name.as_ref() == Some(target);
        if names(&camera.follow) || (camera.follow.is_none() && names(&camera.look_at)) {
            self.stages.iter_mut().for_each(|(_, stage)| stage.shift(by));
        }
        if names(&camera.follow) {
            self.shot.shift(by);
        }
        self.tracks_of(camera, target).for_each(|track| track.shift(by));
        names(&camera.follow) || names(&camera.look_at)
    }

    pub(super) fn correct(&mut self, camera: &Camera, target: &Name, by: DVec3) {
        self.tracks_of(camera, target).for_each(|track| track.correct(by, camera.correction_s));
    }

    pub(super) fn shift_origin(&mut self, by: DVec3) {
        self.stages.iter_mut().for_each(|(_, stage)| stage.shift(by));
        self.tracks.iter_mut().for_each(|track| track.shift(by));
        self.subjects.iter_mut().for_each(|subject| *subject += by);
        self.shot.shift(by);
    }

    fn tracks_of(&mut self, camera: &Camera, target: &Name) -> impl Iterator<Item = &mut Track> {
        let named = [&camera.follow, &camera.look_at].map(|name| name.as_ref() == Some(target));
        self.tracks.iter_mut().zip(named).filter_map(|(track, named)| named.then_some(track))
    }
}
