//! What a stage can read about the frame, and what it can report to the host.

use glam::{DQuat, DVec3};

use super::Shot;
use crate::cues::{Clock, Comfort, Cues, Look, Name, Profiler, SafeArea, Target};
use crate::math::{Angles, Damping, Pose, ReferenceFrame, Response};
use crate::query::{SolidId, WorldQuery};
use crate::report::{DebugShape, Diagnostic, Faded, Fault, Meaning, Shape};
use crate::view::Held;

/// The inputs that are the same for every camera in one frame.
pub(crate) struct FrameContext<'a> {
    pub(crate) real_dt: f64,
    pub(crate) game_dt: f64,
    /// The time scale is 0. This differs from a frame whose `dt` happens to be 0.
    pub(crate) paused: bool,
    pub(crate) aspect: f64,
    pub(crate) look: &'a Look,
    pub(crate) cues: &'a Cues,
    pub(crate) world: &'a dyn WorldQuery,
    pub(crate) comfort: &'a Comfort,
    /// See [`Context::up_frame`].
    pub(crate) up_frame: ReferenceFrame,
    pub(crate) safe_area: &'a SafeArea,
    /// The sum of all origin shifts.
    pub(crate) origin: &'a DVec3,
    /// The last frame's pose, before effects.
    pub(crate) previous: Option<&'a Pose>,
    pub(crate) profiler: Option<&'a dyn Profiler>,
}

impl FrameContext<'_> {
    pub(crate) fn dt(&self, clock: Clock) -> f64 {
        if clock == Clock::Real { self.real_dt } else { self.game_dt }
    }

    /// Runs `work` in a zone of the host's profiler, if there is one.
    #[inline(always)]
    pub(crate) fn zone<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        self.profiler.inspect(|profiler| profiler.begin_zone(name));
        let result = work();
        self.profiler.inspect(|profiler| profiler.end_zone());
        result
    }
}

/// What stages report to the host in one frame. Its lists are reused, so it does not allocate.
#[derive(Clone, Debug, Default)]
pub(crate) struct FrameReport {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) faded: Vec<Faded>,
    pub(crate) shapes: Vec<DebugShape>,
    pub(crate) held: Option<Held>,
    /// Whether to collect debug shapes and measure each stage.
    pub(crate) debugging: bool,
    /// Whether the host is debugging or profiling, so that a stage tests one flag for both.
    pub(crate) is_observed: bool,
}

impl FrameReport {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.diagnostics.clear();
        self.faded.clear();
        self.shapes.clear();
        self.held = None;
    }

    pub(crate) fn draw(&mut self, shape: Shape, meaning: Meaning) {
        if self.debugging {
            self.shapes.push(DebugShape { shape, meaning, stage: None });
        }
    }

    pub(crate) fn add_fault(&mut self, camera: &Name, fault: Fault) {
        self.diagnostics.push(Diagnostic { camera: camera.clone(), fault });
    }
}

/// A stage's access to the frame: time, input, cues and the world.
pub struct Context<'a> {
    /// Seconds since the last step, on this camera's clock. It may be 0.
    pub dt: f64,
    /// Where this camera ended its last step, after its limits. It is `None` after a reset.
    pub last_position: Option<DVec3>,
    /// This camera's shot from its last step. It is `None` after a reset, and in the rig's own stages.
    pub last_shot: Option<&'a Shot>,
    /// See [`Self::weight`].
    pub(crate) weight: f64,
    /// See [`Self::followed`].
    pub(crate) followed: Option<&'a Name>,
    /// See [`Self::look_turn`].
    pub(crate) look_turn: Angles,
    /// See [`Self::unshaken_position`].
    pub(crate) unshaken_position: Option<DVec3>,
    pub(crate) frame: &'a FrameContext<'a>,
    pub(crate) camera: &'a Name,
    /// Seconds since the last look input.
    pub(crate) idle_s: f64,
    /// The camera's `look.idle_s`: how long steering waits after look input.
    pub(crate) min_idle_s: f64,
    /// See [`Self::subjects`].
    pub(crate) subjects: &'a mut Vec<DVec3>,
    pub(crate) report: &'a mut FrameReport,
}

/// The frame's inputs.
impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(
        dt: f64,
        frame: &'a FrameContext<'a>,
        camera: &'a Name,
        subjects: &'a mut Vec<DVec3>,
        report: &'a mut FrameReport,
    ) -> Self {
        Self {
            dt,
            last_position: None,
            last_shot: None,
            weight: 1.0,
            followed: None,
            look_turn: Angles::ZERO,
            unshaken_position: None,
            frame,
            camera,
            idle_s: 0.0,
            min_idle_s: 0.0,
            subjects,
            report,
        }
    }

    /// Real seconds since the last frame, whatever the camera's clock and the time scale.
    pub fn real_dt(&self) -> f64 {
        self.frame.real_dt
    }

    /// The screen's width ÷ its height.
    pub fn aspect(&self) -> f64 {
        self.frame.aspect
    }

    /// The part of the screen that the HUD leaves clear. A stage that frames subjects keeps them in it.
    pub fn safe_area(&self) -> &'a SafeArea {
        self.frame.safe_area
    }

    /// This step's value of the stage's [`weight`](super::Stage::weight), or 1 if it has none.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// The player's input.
    pub fn look(&self) -> &'a Look {
        self.frame.look
    }

    /// How far that input has turned [`Shot::control`] in this step. A stage that overwrites the
    /// control rotation adds it again, so that no input is lost.
    pub fn look_turn(&self) -> Angles {
        self.look_turn
    }

    /// What the game has published.
    pub fn cues(&self) -> &'a Cues {
        self.frame.cues
    }

    /// The world's geometry.
    pub fn world(&self) -> &'a dyn WorldQuery {
        self.frame.world
    }

    /// The player's comfort settings.
    pub fn comfort(&self) -> &'a Comfort {
        self.frame.comfort
    }

    /// A published target, checked to be finite.
    ///
    /// # Errors
    ///
    /// If it is missing or not finite.
    #[inline(always)]
    pub fn target(&self, name: &Name) -> Result<&'a Target, Fault> {
        match self.cues().checked_target(name) {
            Some((target, true)) => Ok(target),
            Some(_) => Err(Fault::NonFiniteTarget(name.clone())),
            None => Err(Fault::MissingTarget(name.clone())),
        }
    }

    /// For a steering stage, the camera's `follow` target as the game published it. Unlike
    /// [`Shot::goal`], no stage has raised or moved it.
    pub fn followed(&self) -> Option<&'a Target> {
        self.target(self.followed?).ok()
    }

    /// The pose that the brain showed in the last frame, before effects, whichever camera was live.
    /// It is `None` in the first frame, and always in a [`Solo`](crate::Solo).
    pub fn previous_pose(&self) -> Option<&'a Pose> {
        self.frame.previous
    }

    /// In the effects slot, the camera's position before the first effect. Elsewhere, `None`.
    pub fn unshaken_position(&self) -> Option<DVec3> {
        self.unshaken_position
    }

    /// Converts a position written in the rig to the current world, by adding all origin shifts.
    pub fn authored(&self, position: DVec3) -> DVec3 {
        position + self.frame.origin
    }

    /// Damping for following a target, scaled by the player's `smoothing` setting.
    #[inline]
    pub fn smoothing(&self, response: Response, seconds: f64) -> Damping {
        response.over(seconds * self.comfort().smoothing)
    }

    /// Whether a turn that a stage proposes will be applied: the camera is live, it has a control
    /// rotation, and the player has left it alone for its idle delay.
    pub fn can_steer(&self) -> bool {
        self.idle_s > self.min_idle_s
    }

    /// The part of this step that comes after the camera's idle delay (`look.idle_s`).
    pub fn idle_dt(&self) -> f64 {
        (self.idle_s - self.min_idle_s).clamp(0.0, self.dt)
    }

    /// The time for which an assist may act in this step. It is 0 until there has been no look
    /// input for `delay_s`, and it is scaled by the player's `assists` setting.
    pub fn assist_dt(&self, delay_s: f64) -> f64 {
        (self.idle_s - delay_s.max(self.min_idle_s)).clamp(0.0, self.dt)
            * self.comfort().assists.max(0.0)
    }
}

/// Directions and angles, relative to the game's up vector.
impl Context<'_> {
    /// The game's up vector, with any sudden change eased.
    pub fn up(&self) -> DVec3 {
        self.frame.up_frame * DVec3::Y
    }

    /// The reference frame whose +Y is the game's up. Yaw and pitch are measured in it. It follows
    /// up by parallel transport, so it never spins about up and has no poles.
    #[inline]
    pub fn up_frame(&self) -> ReferenceFrame {
        self.frame.up_frame
    }

    /// Converts a world direction to the [up frame](Self::up_frame).
    #[inline]
    pub fn to_up_frame(&self, direction: DVec3) -> DVec3 {
        self.frame.up_frame.conjugate() * direction
    }

    /// The world rotation for a yaw and a pitch.
    pub fn rotation(&self, angles: Angles) -> DQuat {
        self.frame.up_frame * angles.rotation()
    }

    /// The yaw and pitch that face along a world direction.
    pub fn angles_toward(&self, direction: DVec3) -> Angles {
        Angles::toward(self.to_up_frame(direction))
    }

    /// The yaw and pitch that a target faces.
    pub fn facing(&self, target: &Target) -> Angles {
        self.angles_toward(target.rotation * DVec3::NEG_Z)
    }

    /// The yaw and pitch at which the camera-space `ray` points along the world `direction`, with
    /// no roll. Use it to put a subject at a given screen position.
    pub fn placing(&self, direction: DVec3, ray: DVec3) -> Angles {
        Angles::placing(self.to_up_frame(direction), ray)
    }

    /// The part of a world vector that is perpendicular to up.
    pub fn horizontal(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.up())
    }
}

/// Reports to the host.
impl Context<'_> {
    /// Declares that the shot keeps this point on screen, as well as its focus.
    pub fn add_subject(&mut self, point: DVec3) {
        self.subjects.push(point);
    }

    /// The points that earlier stages have passed to [`Self::add_subject`].
    pub fn subjects(&self) -> &[DVec3] {
        self.subjects
    }

    /// Asks the host to draw an occluder with this opacity. See [`Faded`].
    pub fn add_faded(&mut self, id: SolidId, opacity: f64) {
        self.report.faded.push(Faded { id, opacity });
    }

    /// Sets the pose and the field of view of the first-person weapon. See [`Held`].
    pub fn set_held(&mut self, pose: Pose, vfov_deg: f64) {
        self.report.held = Some(Held { pose, vfov_deg });
    }

    /// Reports a fault that does not stop the stage.
    pub fn report(&mut self, fault: Fault) {
        self.report.add_fault(self.camera, fault);
    }

    /// Whether the host wants debug shapes. Use it to skip work that only feeds [`Self::draw`].
    pub fn is_debugging(&self) -> bool {
        self.report.debugging
    }

    /// Adds a debug shape, if the host wants them.
    pub fn draw(&mut self, shape: Shape, meaning: Meaning) {
        self.report.draw(shape, meaning);
    }
}
