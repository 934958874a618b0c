//! Making one camera's shot: its targets, the player's input, and its stages in order.

use glam::{DQuat, DVec3};

use super::track::Track;
use crate::cues::{Name, Target};
use crate::math::{Angles, Pose};
use crate::report::Fault;
use crate::rig::{Camera, Optics};
use crate::stages::steer::Control;
use crate::stages::{Context, Fitted, Shot, Slot};

/// Who turns a camera in this frame.
#[derive(Clone, Copy, Debug)]
pub(super) enum Steering {
    /// It is live: the player, or failing that its own steering stages.
    Own,
    /// It is not: it makes the same turn as the live camera, so that a blend's ends do not part.
    Yoked(Angles),
}

#[derive(Clone, Debug)]
pub(super) struct Operator {
    pub(super) control: Control,
    /// How far the control turned in the last step.
    pub(super) turned: Angles,
    /// Whether the player can turn it.
    pub(super) steered: bool,
    /// A pose to take up on the next step.
    pub(super) adopting: Option<Pose>,
    steps: Vec<Step>,
    optics: Optics,
    /// Of `follow` and of `look_at`.
    tracks: [Track; 2],
}

/// The stages, and the two things that happen between slots.
#[derive(Clone, Debug)]
enum Step {
    Stage(Fitted),
    /// After `steer`: makes the proposed turn, if the player is idle.
    Arbitrate,
    /// After `aim`: the lens's roll.
    Roll(DQuat),
}

impl Operator {
    pub(super) fn new(camera: &Camera) -> Self {
        let steered = camera.stages.iter().any(|(_, stage)| stage.uses_control());
        let roll = camera.lens.roll_deg.to_radians();
        let stages = Fitted::all(Some(&camera.name), &camera.stages).into_iter();
        let mut steps: Vec<_> = stages
            .map(|fitted| (fitted.did.id.slot, Step::Stage(fitted)))
            .chain(steered.then_some((Slot::Steer, Step::Arbitrate)))
            .chain((roll != 0.0).then_some((Slot::Aim, Step::Roll(DQuat::from_rotation_z(roll)))))
            .collect();
        steps.sort_by_key(|(slot, _)| *slot);
        Self {
            control: Control::default(),
            turned: Angles::ZERO,
            steered,
            adopting: None,
            steps: steps.into_iter().map(|(_, step)| step).collect(),
            optics: camera.lens.optics(),
            tracks: Default::default(),
        }
    }

    #[inline]
    pub(super) fn shoot(
        &mut self,
        camera: &Camera,
        steering: Steering,
        shot: &mut Shot,
        cx: &mut Context<'_>,
    ) -> Result<(), Fault> {
        let (aspect, fov_offset_deg) = (cx.aspect(), cx.comfort().fov_offset_deg);
        *shot = Shot { amounts: camera.amounts, lens: self.optics.lens, ..Shot::default() };
        self.optics.fit(shot, aspect, fov_offset_deg);
        self.sight(camera, shot, cx)?;
        let before = self.steered.then(|| self.take_input(camera, steering, shot, cx));
        for step in &mut self.steps {
            match step {
                Step::Stage(fitted) => {
                    if let Some(pose) = &self.adopting {
                        fitted.stage.adopt(*pose, shot, cx);
                        shot.control = camera.look.clamp(shot.control);
                    }
                    fitted.step(shot, cx)?;
                }
                Step::Arbitrate if matches!(steering, Steering::Own) => {
                    let allowed = self.control.allow(shot.turn, &camera.look);
                    shot.control = camera.look.clamp(shot.control + allowed);
                }
                Step::Arbitrate => {}
                Step::Roll(roll) => shot.pose.rotation *= *roll,
            }
        }
        self.adopting = None;
        if !shot.is_drawable() {
            self.forget();
            return Err(Fault::Undrawable);
        }
        if let Some(before) = before {
            (self.control.angles, self.turned) = (Some(shot.control), shot.control - before);
            self.control.scales = (shot.mouse_scale, shot.stick_scale);
        }
        Ok(())
    }

    /// Fills in the shot's goal, pivot and focus from the camera's targets.
    #[inline]
    fn sight(&mut self, camera: &Camera, shot: &mut Shot, cx: &Context<'_>) -> Result<(), Fault> {
        let Some(followed) = camera.follow.as_ref().or(camera.look_at.as_ref()) else {
            return Ok(());
        };
        let (target, position) = self.see(0, followed, camera, shot, cx)?;
        let goal = shot.goal.insert(*target);
        if self.tracks[0].offset().is_some() {
            goal.position = position;
        }
        (shot.pivot, shot.focus) = (Some(position), Some(position));
        if let Some(other) = camera.look_at.as_ref().filter(|name| *name != followed) {
            shot.focus = Some(self.see(1, other, camera, shot, cx)?.1);
        }
        Ok(())
    }

    #[inline(always)]
    fn see<'a>(
        &mut self,
        track: usize,
        name: &Name,
        camera: &Camera,
        shot: &mut Shot,
        cx: &Context<'a>,
    ) -> Result<(&'a Target, DVec3), Fault> {
        let target =
            cx.target(name).inspect_err(|_| self.tracks.iter_mut().for_each(Track::lose))?;
        let position = self.tracks[track].see(target, camera.retarget_s, cx).unwrap_or_else(|| {
            self.forget();
            shot.cut = true;
            target.position
        });
        Ok((target, position))
    }

    /// Turns the shot's control as the player asks, and gives what it was before.
    #[inline(never)]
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

    /// How far the focus is from the real subject, while the camera pans to that.
    #[inline]
    pub(super) fn panning(&self, camera: &Camera) -> Option<DVec3> {
        let apart =
            camera.follow.is_some() && camera.look_at.is_some() && camera.follow != camera.look_at;
        self.tracks[usize::from(apart)].offset()
    }

    /// Forgets all but the control.
    pub(super) fn forget(&mut self) {
        self.stages_mut().for_each(|fitted| fitted.stage.reset());
        self.tracks = Default::default();
    }

    pub(super) fn shift_stages(&mut self, by: DVec3) {
        self.stages_mut().for_each(|fitted| fitted.stage.shift(by));
    }

    /// The tracks of one target, or with none, of all.
    pub(super) fn tracks_of(
        &mut self,
        camera: &Camera,
        target: Option<&Name>,
    ) -> impl Iterator<Item = &mut Track> {
        let names = [camera.follow.as_ref().or(camera.look_at.as_ref()), camera.look_at.as_ref()];
        let wanted = names.map(|name| target.is_none() || name == target);
        self.tracks.iter_mut().zip(wanted).filter_map(|(track, wanted)| wanted.then_some(track))
    }

    pub(super) fn stages(&self) -> impl Iterator<Item = &Fitted> {
        self.steps.iter().filter_map(|step| match step {
            Step::Stage(stage) => Some(stage),
            Step::Arbitrate | Step::Roll(_) => None,
        })
    }

    pub(super) fn stages_mut(&mut self) -> impl Iterator<Item = &mut Fitted> {
        self.steps.iter_mut().filter_map(|step| match step {
            Step::Stage(stage) => Some(stage),
            Step::Arbitrate | Step::Roll(_) => None,
        })
    }
}
