//! What a stage may read, and where it leaves its notes.

use glam::{DQuat, DVec3};

use crate::cues::{Clock, Comfort, Cues, Look, Name, Target};
use crate::math::{Angles, Damping, Pose, Response, Turn};
use crate::query::WorldQuery;
use crate::report::{DebugShape, Diagnostic, Faded, Fault, Meaning, Shape};
use crate::view::Held;

/// What is the same for every camera in one frame.
pub(crate) struct Setting<'a> {
    pub(crate) real_dt: f64,
    pub(crate) game_dt: f64,
    /// Game time is stopped, and not just this frame short.
    pub(crate) paused: bool,
    pub(crate) aspect: f64,
    pub(crate) look: &'a Look,
    pub(crate) cues: &'a Cues,
    pub(crate) world: &'a dyn WorldQuery,
    pub(crate) comfort: &'a Comfort,
    /// Turns +Y to the game's up, by the way that up has travelled.
    pub(crate) level: Turn,
    /// The sum of all origin shifts.
    pub(crate) origin: &'a DVec3,
    /// The last frame's pose, before effects.
    pub(crate) previous: Option<&'a Pose>,
}

impl Setting<'_> {
    pub(crate) fn dt(&self, clock: Clock) -> f64 {
        if clock == Clock::Real { self.real_dt } else { self.game_dt }
    }
}

/// What stages have to tell the host about one frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) faded: Vec<Faded>,
    pub(crate) shapes: Vec<DebugShape>,
    pub(crate) held: Option<Held>,
    pub(crate) drawing: bool,
}

impl Notes {
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.diagnostics.clear();
        self.faded.clear();
        self.shapes.clear();
        self.held = None;
    }

    pub(crate) fn draw(&mut self, shape: Shape, meaning: Meaning) {
        if self.drawing {
            self.shapes.push(DebugShape { shape, meaning, stage: None });
        }
    }

    pub(crate) fn report(&mut self, camera: &Name, fault: Fault) {
        self.diagnostics.push(Diagnostic { camera: camera.clone(), fault });
    }
}

/// A stage's window on the frame.
pub struct Context<'a> {
    /// Seconds since the last step, on this camera's clock. It may be 0.
    pub dt: f64,
    /// Where this camera ended its last step, after its limits; `None` after a reset.
    pub last_position: Option<DVec3>,
    /// For effects: where the camera was before the first of them.
    pub(crate) unshaken: Option<DVec3>,
    pub(crate) setting: &'a Setting<'a>,
    pub(crate) camera: &'a Name,
    /// How long ago the player last turned the camera.
    pub(crate) idle_s: f64,
    /// How long the camera's arbiter waits after that.
    pub(crate) least_idle_s: f64,
    /// What the shot keeps in frame beside its focus.
    pub(crate) subjects: &'a mut Vec<DVec3>,
    pub(crate) notes: &'a mut Notes,
}

impl<'a> Context<'a> {
    #[inline]
    pub(crate) fn new(
        dt: f64,
        setting: &'a Setting<'a>,
        camera: &'a Name,
        subjects: &'a mut Vec<DVec3>,
        notes: &'a mut Notes,
    ) -> Self {
        Self {
            dt,
            last_position: None,
            unshaken: None,
            setting,
            camera,
            idle_s: 0.0,
            least_idle_s: 0.0,
            subjects,
            notes,
        }
    }

    /// The picture's width ÷ its height.
    pub fn aspect(&self) -> f64 {
        self.setting.aspect
    }

    /// The player's input.
    pub fn look(&self) -> &'a Look {
        self.setting.look
    }

    /// What the game has published.
    pub fn cues(&self) -> &'a Cues {
        self.setting.cues
    }

    /// The world's geometry.
    pub fn world(&self) -> &'a dyn WorldQuery {
        self.setting.world
    }

    /// The player's settings.
    pub fn comfort(&self) -> &'a Comfort {
        self.setting.comfort
    }

    /// A published target that is fit to use.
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

    /// Which way is up.
    pub fn up(&self) -> DVec3 {
        self.cues().up()
    }

    /// The world rotation for angles, which are measured from the game's up.
    pub fn rotation(&self, angles: Angles) -> DQuat {
        self.setting.level * angles.rotation()
    }

    /// The angles that face along a world direction.
    pub fn angles_toward(&self, direction: DVec3) -> Angles {
        Angles::toward(self.levelled(direction))
    }

    /// Where a position written in the rig is now, after any origin shifts.
    pub fn authored(&self, position: DVec3) -> DVec3 {
        position + self.setting.origin
    }

    /// Damping for trailing a target, under the player's `smoothing` setting.
    #[inline]
    pub fn smoothing(&self, response: Response, seconds: f64) -> Damping {
        response.over(seconds * self.comfort().smoothing)
    }

    /// The time that an assist may act for in this step: none until the player has been idle for
    /// `delay_s`, and scaled by their `assists` setting.
    pub fn assist_dt(&self, delay_s: f64) -> f64 {
        (self.idle_s - delay_s.max(self.least_idle_s)).clamp(0.0, self.dt)
            * self.comfort().assists.max(0.0)
    }

    /// Says that the shot keeps this point in frame, as well as its focus.
    pub fn add_subject(&mut self, point: DVec3) {
        self.subjects.push(point);
    }

    /// Reports a fault that the stage can carry on through.
    pub fn report(&mut self, fault: Fault) {
        self.notes.report(self.camera, fault);
    }

    /// Adds a debug shape, if the host wants them.
    pub fn draw(&mut self, shape: Shape, meaning: Meaning) {
        self.notes.draw(shape, meaning);
    }

    /// A world direction in axes whose +Y is the game's up.
    #[inline]
    pub(crate) fn levelled(&self, direction: DVec3) -> DVec3 {
        self.setting.level.conjugate() * direction
    }

    /// The way that a target faces.
    pub(crate) fn facing(&self, target: &Target) -> Angles {
        self.angles_toward(target.rotation * DVec3::NEG_Z)
    }

    /// The rotation that shows `direction` along `ray`, with a level horizon.
    pub(crate) fn placing(&self, direction: DVec3, ray: DVec3) -> Angles {
        Angles::placing(self.levelled(direction), ray)
    }

    /// The part of a vector that is across the ground.
    pub(crate) fn flat(&self, vector: DVec3) -> DVec3 {
        vector.reject_from_normalized(self.up())
    }
}
