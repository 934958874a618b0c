//! One camera, run with no brain.

use glam::DVec3;

use super::UnknownCamera;
use super::pipeline::{ControlSource, VirtualCamera};
use super::safe_area::EasedSafeArea;
use crate::cues::{Comfort, Cue, Cues, Frame};
use crate::math::ReferenceFrame;
use crate::report::Diagnostic;
use crate::rig::{Camera, Rig, Role};
use crate::stages::{FrameContext, FrameReport, Shot};

/// Runs one camera of a rig on its own, for a view that never changes camera: a mirror, a monitor on
/// a wall, a kill cam for each of a hundred players.
///
/// Its shot is the one that a [`Brain`](crate::Brain) would get from that camera, with the same
/// damping, input, limits, warps and fault handling. It leaves out the rest of the brain: selection, blends, the
/// rig's own limits and effects, a custom up, and the movement basis.
///
/// ```
/// use glam::DVec3;
/// use sightline_camera::stages::{Slot, body::Follow};
/// use sightline_camera::{Camera, Frame, Rig, Solo, Target};
///
/// let drone = Camera::new("drone").follow("car").stage(Slot::Body, Follow::new(DVec3::Y, 0.3));
/// let mut solo = Solo::new(&Rig::builder().camera(drone).build()?, "drone")?;
/// solo.cues_mut().set_target("car", Target::at(DVec3::X));
/// assert_eq!(solo.update(&Frame::new(0.016)).pose.position, DVec3::new(1.0, 1.0, 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("StandaloneCamera"))]
#[derive(Clone, Debug)]
pub struct Solo {
    camera: Camera,
    instance: VirtualCamera,
    cues: Cues,
    comfort: Comfort,
    origin: DVec3,
    aspect: f64,
    safe_area: EasedSafeArea,
    report: FrameReport,
    /// For a camera with effects of its own, its shot with those applied.
    shaken: Option<Box<Shot>>,
}

impl Solo {
    /// The camera called `name`.
    ///
    /// # Errors
    ///
    /// If the rig has no such camera with stages of its own. A mix, a sequence or a best-of needs a brain.
    pub fn new(rig: &Rig, name: &str) -> Result<Self, UnknownCamera> {
        let index = rig.find(name).filter(|index| matches!(rig.role(*index), Role::Stages));
        let unknown =
            || UnknownCamera { kind: "camera with its own stages", name: name.to_owned() };
        let camera = rig.cameras()[index.ok_or_else(unknown)?].clone();
        Ok(Self {
            instance: VirtualCamera::new(&camera),
            shaken: camera.has_effects().then(Box::default),
            camera,
            safe_area: EasedSafeArea::default(),
            cues: Cues::default(),
            comfort: Comfort::default(),
            origin: DVec3::ZERO,
            aspect: Frame::new(0.0).aspect,
            report: FrameReport::default(),
        })
    }

    /// Where the game publishes its targets, states and events.
    pub fn cues_mut(&mut self) -> &mut Cues {
        &mut self.cues
    }

    /// The player's comfort settings.
    pub fn comfort_mut(&mut self) -> &mut Comfort {
        &mut self.comfort
    }

    /// Computes one frame's shot. It is always finite: on a fault it holds its last good pose, and
    /// [`Self::diagnostics`] says why.
    #[inline]
    pub fn update(&mut self, frame: &Frame<'_>) -> &Shot {
        let (real_dt, game_dt) = frame.seconds();
        self.aspect = frame.aspect_or(self.aspect);
        self.report.clear();
        let jumped = !self.cues.events().is_empty() && self.apply_warps();
        if let Some(area) = self.cues.safe_area() {
            self.safe_area.follow(area, self.instance.has_stepped(), game_dt);
        }
        let context = FrameContext {
            real_dt,
            game_dt,
            paused: frame.time_scale <= 0.0,
            aspect: self.aspect,
            look: frame.look.sanitized(),
            cues: &self.cues,
            world: frame.world,
            comfort: &self.comfort,
            up_frame: ReferenceFrame::World,
            safe_area: &self.safe_area.area,
            origin: &self.origin,
            previous: None,
            profiler: None,
        };
        self.instance.step(&self.camera, ControlSource::Player, &context, &mut self.report);
        self.instance.shot.cut |= jumped;
        self.cues.clear_events();
        match &mut self.shaken {
            None => &self.instance.shot,
            Some(shaken) => with_noise(shaken, &self.instance.shot),
        }
    }

    /// The faults in the last update.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.report.diagnostics
    }

    #[cold]
    fn apply_warps(&mut self) -> bool {
        let mut jumped = false;
        for event in self.cues.events() {
            if let Cue::OriginShift(by) = event {
                self.origin += *by;
            }
            jumped |= self.instance.apply_warp(&self.camera, event, &self.cues);
        }
        jumped
    }
}

#[inline(never)]
fn with_noise<'a>(shaken: &'a mut Shot, shot: &Shot) -> &'a Shot {
    *shaken = *shot;
    shaken.apply_noise();
    shaken
}
