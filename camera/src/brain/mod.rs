//! The brain: it takes cues, look input, time and a world query, and returns a view.
//!
//! | Module | Job |
//! |---|---|
//! | `selection` | Chooses the live camera |
//! | `pipeline` | Runs one virtual camera: its targets, look input and stages |
//! | `blending` | Cuts and blends between cameras |
//! | `output` | Applies the rig's limits and effects, and fills in the [`View`] |

mod blending;
mod output;
mod pipeline;
mod rig_instance;
mod safe_area;
mod selection;
mod solo;
mod up_vector;

use glam::DVec3;

use blending::RigTransition;
use output::Output;
use rig_instance::RigInstance;
use safe_area::EasedSafeArea;
use selection::Ranking;
pub use selection::{Override, Standing};
pub use solo::Solo;
use up_vector::UpVector;

use crate::cues::{Comfort, Cue, Cues, Frame};
use crate::math::Pose;
use crate::report::{DebugShape, Diagnostic, Event, Faded};
use crate::rig::Rig;
use crate::stages::{Contribution, FrameContext, FrameReport, StageId};
use crate::view::View;

/// Runs a rig's cameras for one view: it selects, blends, applies limits, then adds effects.
///
/// A clone is a snapshot: given the same cues and frames, it continues bit for bit as the original
/// does. The two share the guards of their overrides, so dropping a guard ends it in both.
#[doc(alias("CinemachineBrain", "PlayerCameraManager", "CameraManager"))]
#[derive(Clone, Debug)]
pub struct Brain {
    cues: Cues,
    comfort: Comfort,
    instance: RigInstance,
    /// Hides the jump that [`Self::swap_rig`] would otherwise cause.
    transition: RigTransition,
    /// The rig that was swapped out since the last update. It runs once more, to measure that jump.
    replaced: Option<Box<RigInstance>>,
    output: Output,
    report: FrameReport,
    up: UpVector,
    safe_area: EasedSafeArea,
    /// The sum of all origin shifts.
    origin: DVec3,
    has_updated: bool,
}

/// The rig has no camera of this name, or none that can do what was asked.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("the rig has no {kind} named `{name}`")]
pub struct UnknownCamera {
    kind: &'static str,
    name: String,
}

/// Running the brain.
impl Brain {
    /// A brain for one view. Its first update has no lag, and is flagged as a cut.
    pub fn new(rig: &Rig) -> Self {
        Self {
            cues: Cues::default(),
            comfort: Comfort::default(),
            instance: RigInstance::new(rig),
            transition: RigTransition::default(),
            replaced: None,
            output: Output::new(rig),
            report: FrameReport::default(),
            up: UpVector::default(),
            safe_area: EasedSafeArea::default(),
            origin: DVec3::ZERO,
            has_updated: false,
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

    /// The player's comfort settings.
    pub fn comfort(&self) -> &Comfort {
        &self.comfort
    }

    /// The player's comfort settings, to change.
    pub fn comfort_mut(&mut self) -> &mut Comfort {
        &mut self.comfort
    }

    /// Computes one frame's view. Call it once for each frame that is drawn, after publishing the
    /// cues. The view is always finite: a camera with a fault holds its last good pose, and
    /// [`Self::diagnostics`] says why.
    pub fn update(&mut self, frame: &Frame<'_>) -> &View {
        self.report.clear();
        self.report.is_observed = self.report.debugging | frame.profiler.is_some();
        let warped = !self.cues.events().is_empty() && self.apply_warps();
        let (real_dt, game_dt) = frame.seconds();
        let previous = self.output.view.unshaken;
        if let Some(&up) = self.cues.custom_up() {
            let view = (self.has_updated && !warped).then_some(&self.output.view.unshaken);
            self.up.follow(up, view, game_dt);
        }
        if let Some(area) = self.cues.safe_area() {
            self.safe_area.follow(area, self.has_updated, game_dt);
        }
        let frame = &FrameContext {
            real_dt,
            game_dt,
            paused: frame.time_scale <= 0.0,
            aspect: frame.aspect_or(self.output.view.aspect),
            look: frame.look.sanitized(),
            cues: &self.cues,
            world: frame.world,
            comfort: &self.comfort,
            up_frame: self.up.frame,
            safe_area: &self.safe_area.area,
            origin: &self.origin,
            previous: self.has_updated.then_some(&previous),
            profiler: frame.profiler,
        };
        let last_view = &self.output.view;
        let report = &mut self.report;

        // 1. Select the live camera.
        let selection = self.instance.select(last_view, frame, report);

        // 2. Run the stages of each camera in the blend, and blend their shots.
        self.instance.run_and_blend(selection, frame, report);
        let mut blended = self.instance.blended();
        if self.replaced.is_some() || self.transition.progress().is_some() {
            let old = self.replaced.take().map(|old| old.run_last_frame(last_view, frame));
            self.transition.apply(old, &mut blended, frame, report);
        }

        // 3. Apply the rig's limits and then its effects, and fill in the view.
        self.output.update(&blended, warped, frame, report);

        self.has_updated = true;
        self.cues.clear_events();
        &self.output.view
    }

    /// Applies warps, corrections and origin shifts. Returns whether the view jumps.
    #[cold]
    fn apply_warps(&mut self) -> bool {
        let mut jumped = false;
        for event in self.cues.events() {
            if let Cue::OriginShift(by) = event {
                self.origin += *by;
            }
            if let Some(replaced) = &mut self.replaced {
                replaced.apply_warp(event, &self.cues);
            }
            if let Some(by) = self.instance.apply_warp(event, &self.cues) {
                self.output.shift(by);
                self.transition.cancel();
                jumped = true;
            }
        }
        jumped
    }
}

/// Controlling the brain from code.
impl Brain {
    /// Makes a camera live whatever the priorities are, until the guard is dropped. The camera that
    /// it replaced then gets back the control rotation that it had.
    ///
    /// # Errors
    ///
    /// If the rig has no such camera. The same holds for the methods below.
    pub fn push(&mut self, camera: &str) -> Result<Override, UnknownCamera> {
        Ok(self.instance.push_override(self.find(camera)?))
    }

    /// Changes a camera's priority, in this brain and until its rig is swapped.
    pub fn set_priority(&mut self, camera: &str, priority: i32) -> Result<(), UnknownCamera> {
        let index = self.find(camera)?;
        self.instance.selector.candidate_mut(index).priority = priority;
        Ok(())
    }

    /// Turns a camera on or off, in this brain and until its rig is swapped. A camera that has just
    /// been turned on wins a tie of priorities.
    pub fn set_enabled(&mut self, camera: &str, enabled: bool) -> Result<(), UnknownCamera> {
        let index = self.find(camera)?;
        self.instance.selector.candidate_mut(index).enabled = enabled;
        Ok(())
    }

    /// Moves a camera as close to a pose as its stages allow, on its next step. An orbit stays there.
    #[doc(alias = "ForceCameraPosition")]
    pub fn force_pose(&mut self, camera: &str, pose: Pose) -> Result<(), UnknownCamera> {
        let index = self.find(camera)?;
        self.instance.cameras.get_mut(index).pose_to_adopt = Some(pose).filter(Pose::is_finite);
        Ok(())
    }

    /// Switches one stage off or on, in this brain and until its rig is swapped, to show what the
    /// stage does. A stage that the rig does not have is ignored.
    pub fn switch_stage(&mut self, stage: &StageId, on: bool) {
        let camera = stage.camera.as_ref().and_then(|name| self.rig().find(name.as_str()));
        let mut camera = camera.map(|camera| self.instance.cameras.get_mut(camera));
        let camera_stages = camera.iter_mut().flat_map(|camera| camera.stages_mut());
        let Some(instance) = (camera_stages.chain(self.output.stages_mut()))
            .find(|it| it.contribution.id == *stage && it.contribution.is_on != on)
        else {
            return;
        };
        instance.switch(on);
        if let Some(camera) = camera {
            camera.invalidate_shot();
        }
    }

    /// Changes to another rig during play. It may be called on every frame, as by a slider.
    ///
    /// Cameras are matched by name and their stages by kind, and each keeps its state: the control
    /// rotation, zoom, lag, overrides and blends in progress. Any jump that the new settings would
    /// cause is eased out over half a second.
    #[doc(alias = "hot_reload")]
    pub fn swap_rig(&mut self, rig: &Rig) {
        let instance = self.instance.with_rig(rig);
        let old = std::mem::replace(&mut self.instance, instance);
        self.output.swap_rig(rig);
        // After several swaps in one frame, the first rig is the one that is on screen.
        if self.has_updated && self.replaced.is_none() {
            self.replaced = Some(Box::new(old));
        }
    }

    fn find(&self, camera: &str) -> Result<usize, UnknownCamera> {
        let unknown = || UnknownCamera { kind: "camera", name: camera.to_owned() };
        self.rig().find(camera).ok_or_else(unknown)
    }
}

/// The results of the last update.
impl Brain {
    /// The rig that it runs.
    pub fn rig(&self) -> &Rig {
        &self.instance.cameras.rig
    }

    /// The last view.
    pub fn view(&self) -> &View {
        &self.output.view
    }

    /// The name of the live camera. During a blend, that is the incoming one.
    pub fn camera(&self) -> &str {
        self.rig().cameras()[self.instance.live()].name()
    }

    /// A camera's priority in this brain.
    pub fn priority(&self, camera: &str) -> Option<i32> {
        Some(self.instance.selector.candidate(self.rig().find(camera)?).priority)
    }

    /// Why the live camera won and why each other did not, from the highest priority down. It is
    /// empty before the first update. It allocates, so it is for tools.
    pub fn standings(&self) -> Vec<Standing> {
        let RigInstance { selector, blends, .. } = &self.instance;
        let ranking =
            |selection| Ranking { selector, selection, rig: self.rig(), cues: &self.cues };
        blends.selection.map(|selection| ranking(selection).standings()).unwrap_or_default()
    }

    /// The progress of the blend to the live camera, or to a new rig, from 0 to 1.
    pub fn blend_progress(&self) -> Option<f64> {
        self.instance.blends.progress().or(self.transition.progress())
    }

    /// The points that the shot keeps on screen. During a blend, only one that both cameras share.
    pub fn subjects(&self) -> &[DVec3] {
        &self.output.subjects
    }

    /// See [`Status::intended_roll_deg`](crate::stages::Status::intended_roll_deg).
    pub(crate) fn intended_roll_deg(&self) -> f64 {
        self.instance.blended().shot.status.intended_roll_deg
    }

    /// The occluders to dither because they hide a subject.
    pub fn faded(&self) -> &[Faded] {
        &self.report.faded
    }

    /// The cuts, changes of camera and ends of blends in this frame.
    pub fn events(&self) -> &[Event] {
        &self.output.events
    }

    /// The faults in this frame.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    /// The live camera's stages and then the rig's own, in running order. Their contributions are
    /// measured only while [debugging](Self::set_debug) is on.
    pub fn stages(&self) -> impl Iterator<Item = &Contribution> {
        let live = self.instance.cameras.get(self.instance.live());
        live.stages().chain(self.output.stages()).map(|instance| &instance.contribution)
    }

    /// Turns debug shapes, and the measuring of stages, on or off. They start off.
    pub fn set_debug(&mut self, on: bool) {
        self.report.debugging = on;
    }

    /// Probes, zones and limits to draw.
    pub fn debug_shapes(&self) -> &[DebugShape] {
        &self.report.shapes
    }
}
