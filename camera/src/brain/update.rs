//! The brain's public face, and its one update.

use glam::{DQuat, DVec3};

use super::cameras::Cameras;
use super::finish::Finish;
use super::heading::Heading;
use super::operator::Steering;
use super::output::{Output, SAME_SUBJECT};
use super::playlist::Playing;
use super::select::{Override, Saved, Selector};
use super::switcher::{Desk, Switcher};
use crate::cues::{Comfort, Cue, Cues, Frame};
use crate::math::{Angles, Pose, Turn};
use crate::report::{DebugShape, Diagnostic, Event, Faded, Fault};
use crate::rig::Rig;
use crate::stages::{Context, Contribution, Notes, Setting, StageId};
use crate::view::View;

/// Runs a rig's cameras for one view: selects, blends, limits, then shakes.
///
/// A clone is a snapshot: given the same cues and frames, it goes on bit for bit as the original.
/// The two share the guards of their overrides, so dropping one ends it in both.
#[derive(Clone, Debug)]
pub struct Brain {
    cues: Cues,
    comfort: Comfort,
    cameras: Cameras,
    selector: Selector,
    switcher: Switcher,
    finish: Finish,
    heading: Heading,
    standby: Vec<usize>,
    /// The game's up, and the rotation that has carried +Y to it.
    level: (DVec3, Turn),
    origin: DVec3,
    started: bool,
    output: Output,
    notes: Notes,
}

/// A camera was named that the rig does not have, or that cannot do what was asked.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("the rig has no {kind} named `{name}`")]
pub struct UnknownCamera {
    pub(super) kind: &'static str,
    pub(super) name: String,
}

/// Running.
impl Brain {
    /// A brain for one view. Its first update is already settled, and is flagged as a cut.
    pub fn new(rig: &Rig) -> Self {
        Self {
            cues: Cues::default(),
            comfort: Comfort::default(),
            cameras: Cameras::new(rig),
            selector: Selector::new(rig),
            switcher: Switcher::new(),
            finish: Finish::new(rig),
            heading: Heading::default(),
            standby: standby(rig),
            level: (DVec3::Y, Turn::None),
            origin: DVec3::ZERO,
            started: false,
            output: Output::default(),
            notes: Notes::default(),
        }
    }

    /// Where the game publishes its targets, states and events.
    pub fn cues_mut(&mut self) -> &mut Cues {
        &mut self.cues
    }

    /// What the game has published.
    pub fn cues(&self) -> &Cues {
        &self.cues
    }

    /// The player's settings.
    pub fn comfort(&self) -> &Comfort {
        &self.comfort
    }

    /// The same, to change.
    pub fn comfort_mut(&mut self) -> &mut Comfort {
        &mut self.comfort
    }

    /// Works out one frame's view. Call it once for each frame that is drawn, after the cues are
    /// published. The view is always finite: a camera with a fault holds its last good pose, and
    /// [`Self::diagnostics`] says why.
    pub fn update(&mut self, frame: &Frame<'_>) -> &View {
        self.notes.clear();
        let jumped = !self.cues.events().is_empty() && self.take_events();
        self.follow_up();
        let (real_dt, game_dt) = frame.seconds();
        let previous = self.output.view.unshaken;
        let setting = Setting {
            real_dt,
            game_dt,
            paused: frame.time_scale <= 0.0,
            aspect: frame.aspect_or(self.output.view.aspect),
            look: frame.look.or_none(),
            cues: &self.cues,
            world: frame.world,
            comfort: &self.comfort,
            level: self.level.1,
            origin: &self.origin,
            previous: self.started.then_some(&previous),
        };
        let (cameras, notes) = (&mut self.cameras, &mut self.notes);
        cameras.begin_frame(game_dt);

        // Select.
        let last = self.switcher.playing;
        let restored = self.selector.pop_dropped();
        if let Some(Saved { camera, control }) = restored {
            cameras.get_mut(camera).operator.control = control;
        }
        let selected = self.selector.select(&cameras.rig, &self.output.view, &setting, notes);
        let selected = selected.unwrap_or_else(|| {
            let stays = last.map_or(0, |last| last.selected);
            notes.report(&cameras.rig.cameras()[stays].name, Fault::NoCandidate);
            stays
        });
        let playing = Playing::next(last, selected, cameras, &setting, notes);
        let changed = last.is_none_or(|last| last.shown != playing.shown);

        // Blend.
        let mut desk = Desk { cameras, setting: &setting, notes };
        self.switcher.show(playing, restored.is_some(), &mut desk);
        let blending = self.switcher.stack.progress().is_some();
        for &camera in &self.standby {
            cameras.step(camera, Steering::Yoked(Angles::ZERO), &setting, notes);
        }
        let (camera, live) = (&cameras.rig.cameras()[playing.shown], cameras.get(playing.shown));
        let mixed = self.switcher.shown(cameras).unwrap_or(&live.shot);
        let cut = mixed.cut || jumped;
        if live.shot.resigns {
            self.selector.resign(playing.selected);
        }

        // Limit and shake.
        let output = &mut self.output;
        output.subjects.clear();
        if !blending && !live.subjects.is_empty() {
            output.subjects.extend_from_slice(&live.subjects);
        }
        let cx = Context::new(
            setting.dt(camera.clock),
            &setting,
            &camera.name,
            &mut output.subjects,
            notes,
        );
        let (shot, unshaken) = self.finish.step(mixed, cut, cx);

        // Report.
        let looking = live.operator.control.idle_s == 0.0;
        let panning = live.operator.panning(camera);
        let blending = blending || panning.is_some_and(|offset| offset.length() > SAME_SUBJECT);
        output.frame(shot, unshaken, setting.aspect);
        output.lead_with(&live.shot, shot, panning);
        output.announce(changed.then_some(&camera.name), cut, blending);
        output.view.basis =
            self.heading.step(&live.shot, self.level.0, setting.look, changed || cut, looking);
        (output.view.held, output.view.dragged) = (self.notes.held, live.shot.dragged);
        output.view.fade = if live.shot.walled_in { 1.0 } else { self.switcher.stack.fade };
        output.view.motion_blur =
            if self.comfort.blur > 0.0 { self.comfort.blur.min(1.0) } else { 0.0 };
        self.started = true;
        self.cues.clear_events();
        &self.output.view
    }

    /// Applies warps, corrections and origin shifts. Gives whether the picture jumps.
    #[cold]
    fn take_events(&mut self) -> bool {
        let mut jumped = false;
        for event in self.cues.events() {
            if let Cue::OriginShift(by) = event {
                self.origin += *by;
            }
            if let Some(by) = self.cameras.take(event, self.switcher.playing.map(|it| it.shown)) {
                self.switcher.shift(by);
                self.finish.shift(by);
                self.output.view.unshaken.position += by;
                jumped = true;
            }
        }
        jumped
    }

    /// Tips the level frame by the least turn, so that it has no poles.
    fn follow_up(&mut self) {
        if let Some(&up) = self.cues.custom_up().filter(|up| **up != self.level.0) {
            let level = self.level.1.rotation();
            let tipped = DQuat::from_rotation_arc(level * DVec3::Y, up) * level;
            self.level = (up, Turn::By(tipped.normalize()));
        }
    }
}

/// Directing.
impl Brain {
    /// Makes a camera live over every priority, until the guard is dropped. Then the camera that it
    /// took over from is as the player left it.
    ///
    /// # Errors
    ///
    /// If the rig has no such camera, as for the methods below.
    pub fn push(&mut self, camera: &str) -> Result<Override, UnknownCamera> {
        let save = |Playing { shown, .. }| Saved {
            camera: shown,
            control: self.cameras.get(shown).operator.control,
        };
        Ok(self.selector.push(self.find(camera)?, self.switcher.playing.map(save)))
    }

    /// Changes a camera's priority, in this brain and until its rig is swapped.
    pub fn set_priority(&mut self, camera: &str, priority: i32) -> Result<(), UnknownCamera> {
        self.selector.candidate_mut(self.find(camera)?).priority = priority;
        Ok(())
    }

    /// Turns a camera on or off, in this brain and until its rig is swapped. Turning it on wins it
    /// a tie.
    pub fn set_enabled(&mut self, camera: &str, enabled: bool) -> Result<(), UnknownCamera> {
        self.selector.candidate_mut(self.find(camera)?).enabled = enabled;
        Ok(())
    }

    /// Puts a camera as near to a pose as its stages allow, on its next step. An orbit stays there.
    pub fn force_pose(&mut self, camera: &str, pose: Pose) -> Result<(), UnknownCamera> {
        let index = self.find(camera)?;
        self.cameras.get_mut(index).operator.adopting = Some(pose).filter(Pose::is_finite);
        Ok(())
    }

    /// Switches one stage off or on, in this brain and until its rig is swapped, to see what it is
    /// for. A stage that the rig does not have is passed over.
    pub fn switch_stage(&mut self, stage: &StageId, on: bool) {
        let camera = stage.camera.as_ref().and_then(|name| self.rig().find(name.as_str()));
        let own = camera.map(|camera| self.cameras.get_mut(camera).operator.stages_mut());
        let all = own.into_iter().flatten().chain(self.finish.stages_mut());
        all.filter(|fitted| fitted.did.id == *stage).for_each(|fitted| fitted.switch(on));
    }

    /// Changes to another rig in play, with a short blend. Cameras of the same name keep the
    /// direction that the player gave them, and their overrides.
    pub fn swap_rig(&mut self, rig: &Rig) {
        let old = std::mem::replace(&mut self.cameras, Cameras::new(rig));
        let renumber = |index: usize| rig.find(old.rig.cameras()[index].name());
        for index in 0..old.rig.cameras().len() {
            if let Some(new) = renumber(index) {
                self.cameras.get_mut(new).operator.control = old.get(index).operator.control;
            }
        }
        self.selector = self.selector.moved_to(rig, renumber);
        self.switcher.change_rig(&old);
        (self.finish, self.standby) = (Finish::new(rig), standby(rig));
    }

    fn find(&self, camera: &str) -> Result<usize, UnknownCamera> {
        let unknown = || UnknownCamera { kind: "camera", name: camera.to_owned() };
        self.rig().find(camera).ok_or_else(unknown)
    }
}

/// What the last update did.
impl Brain {
    /// The rig that it runs.
    pub fn rig(&self) -> &Rig {
        &self.cameras.rig
    }

    /// The last view.
    pub fn view(&self) -> &View {
        &self.output.view
    }

    /// The name of the live camera: during a blend, the incoming one.
    pub fn camera(&self) -> &str {
        self.rig().cameras()[self.switcher.playing.map_or(0, |it| it.shown)].name()
    }

    /// A camera's priority in this brain.
    pub fn priority(&self, camera: &str) -> Option<i32> {
        Some(self.selector.candidate(self.rig().find(camera)?).priority)
    }

    /// How far the blend to the live camera has got, from 0 to 1.
    pub fn blend_progress(&self) -> Option<f64> {
        self.switcher.stack.progress()
    }

    /// The points that the shot keeps in frame. During a blend, only one that both ends share.
    pub fn subjects(&self) -> &[DVec3] {
        &self.output.subjects
    }

    /// The things to dither because they hide a subject.
    pub fn faded(&self) -> &[Faded] {
        &self.notes.faded
    }

    /// What happened.
    pub fn events(&self) -> &[Event] {
        &self.output.events
    }

    /// What is wrong.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.notes.diagnostics
    }

    /// The live camera's stages and then the rig's own, in running order. What they did is measured
    /// only while [debugging](Self::set_debug) is on.
    pub fn stages(&self) -> impl Iterator<Item = &Contribution> {
        let live = self.cameras.get(self.switcher.playing.map_or(0, |it| it.shown));
        live.operator.stages().chain(self.finish.stages()).map(|fitted| &fitted.did)
    }

    /// Turns debug shapes, and the measuring of stages, on or off. They start off.
    pub fn set_debug(&mut self, on: bool) {
        self.notes.drawing = on;
    }

    /// Probes, zones and limits to draw.
    pub fn debug_shapes(&self) -> &[DebugShape] {
        &self.notes.shapes
    }
}

fn standby(rig: &Rig) -> Vec<usize> {
    (0..rig.cameras().len()).filter(|camera| rig.cameras()[*camera].standby).collect()
}
