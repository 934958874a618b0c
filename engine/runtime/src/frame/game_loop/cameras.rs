//! The frame's `cues` and `camera` steps: the brains, their look input and their viewports.

use glam::UVec2;
use sightline_camera::query::CountingWorld;
use sightline_camera::{Brain, Comfort, Frame, Look, Rig, View};
use sightline_sim::tick::{MAX_PLAYERS, Moment};

use crate::frame::features::FreeCamera;
use crate::frame::interface::host::{Host, ViewportFrame};
use crate::frame::interface::presenter::Presenter;
use crate::frame::interface::run::RunError;
use crate::frame::interface::time::FrameTime;
use crate::frame::interface::viewport::{Screen, Viewport};
use crate::profile::CameraProfiler;
use crate::render::Pane;
use crate::ui::Hud;

/// Limits the cameras' time step. After a long hitch, a held stick would otherwise turn the camera
/// much further than the player intended.
const MAX_CAMERA_DT_S: f64 = 0.25;

pub(super) struct Cameras {
    rig: Rig,
    players: usize,
    has_headset: bool,
    /// The round that the brains belong to. `None` before the first frame.
    round: Option<u32>,
    /// Whether the brains collect debug shapes and stage measurements.
    pub(super) debug: bool,
    /// A copy of each player's comfort preferences.
    pub(super) comfort: [Comfort; MAX_PLAYERS],
    pub(super) free_camera: FreeCamera,
    pub(super) brains: Vec<Brain>,
    /// This frame's look input for each brain.
    pub(super) looks: Vec<Look>,
    /// Empty until the first frame has run.
    pub(super) viewports: Vec<Viewport>,
}

impl Cameras {
    pub(super) fn new(rig: Rig, players: usize, brains: usize, has_headset: bool) -> Self {
        Self {
            brains: vec![Brain::new(&rig); brains],
            looks: vec![Look::default(); brains],
            viewports: Vec::new(),
            rig,
            players,
            has_headset,
            round: None,
            debug: false,
            comfort: Default::default(),
            free_camera: FreeCamera::default(),
        }
    }

    pub(super) fn swap_rig(&mut self, rig: Rig) {
        for brain in &mut self.brains {
            brain.swap_rig(&rig);
        }
        self.rig = rig;
    }

    /// Whether `viewport` shows the free camera, and not one of the game's.
    pub(super) fn is_free_camera(&self, viewport: &Viewport) -> bool {
        viewport.brain == self.brains.len() || self.free_camera.is_exclusive()
    }

    /// The brain that produced the view in `viewport`.
    pub(super) fn brain_of(&self, viewport: &Viewport) -> &Brain {
        self.brains.get(viewport.brain).or(self.free_camera.brain()).unwrap_or(&self.brains[0])
    }

    /// The viewport that `player` sees: their own, or else the first of the game's, or else any.
    pub(super) fn viewport_of(&self, player: usize) -> Option<&Viewport> {
        let own = self.viewports.iter().find(|viewport| viewport.player == Some(player));
        let shared = self.viewports.iter().find(|viewport| viewport.brain < self.brains.len());
        own.or(shared).or(self.viewports.first())
    }

    /// The frame's `cues` step.
    pub(super) fn publish_cues<'a, P: Presenter>(
        &'a mut self,
        presenter: &mut P,
        moment: &Moment<'_, P::Rules>,
        host: &mut dyn Host,
    ) -> CuedCameras<'a> {
        if self.round != Some(moment.round) {
            if self.round.is_some() {
                // A new brain starts with a cut, so no camera sweeps across the level to the spawn.
                self.brains.fill(Brain::new(&self.rig));
            }
            self.round = Some(moment.round);
            host.begin_round();
            presenter.begin_round(&mut self.brains, moment);
        }
        for (index, brain) in self.brains.iter_mut().enumerate() {
            // A brain that belongs to no player uses the first player's settings.
            let mut comfort = self.comfort[if index < self.players { index } else { 0 }];
            presenter.adjust_comfort(index, &mut comfort);
            *brain.comfort_mut() = comfort;
            self.free_camera.publish_cues(&self.rig, index, brain);
            presenter.cues(index, brain, moment);
        }
        CuedCameras(self)
    }

    fn report_viewports(&self, time: FrameTime, host: &mut dyn Host) -> Result<(), RunError> {
        for (index, viewport) in self.viewports.iter().enumerate() {
            let look = self.looks.get(viewport.brain).copied().or(self.free_camera.look());
            let report = ViewportFrame {
                time,
                viewport: index,
                view: &viewport.view,
                brain: self.brain_of(viewport),
                look: look.unwrap_or_default(),
                tracked: viewport.tracked,
            };
            host.viewport_frame(&report).map_err(RunError::Host)?;
        }
        Ok(())
    }

    /// Reports a headset's view to the host, as one extra viewport between the two eyes.
    pub(super) fn report_head(
        &self,
        [left, right]: &[View; 2],
        time: FrameTime,
        host: &mut dyn Host,
    ) -> Result<(), RunError> {
        let mut view = *left;
        view.pose.position = left.pose.position.midpoint(right.pose.position);
        view.unshaken = view.pose;
        let report = ViewportFrame {
            time,
            viewport: self.viewports.len(),
            view: &view,
            brain: &self.brains[0],
            look: Look::default(),
            tracked: true,
        };
        host.viewport_frame(&report).map_err(RunError::Host)
    }
}

/// Brains that have this frame's cues. Only this type can update them, which fixes the order.
#[must_use = "the next step is `update`"]
pub(super) struct CuedCameras<'a>(&'a mut Cameras);

impl<'a> CuedCameras<'a> {
    /// The frame's `camera` step. The result is read-only, so no later step can move a camera.
    pub(super) fn update<P: Presenter>(
        self,
        presenter: &mut P,
        moment: &Moment<'_, P::Rules>,
        time: FrameTime,
        size: UVec2,
        host: &mut dyn Host,
        profiler: &CameraProfiler,
    ) -> Result<&'a Cameras, RunError> {
        let cameras = self.0;
        let dt_s = time.length.as_secs_f64().min(MAX_CAMERA_DT_S);
        let time_scale = if dt_s > 0.0 { moment.game_dt_s / dt_s } else { 1.0 };
        let screen =
            Screen { size, players: cameras.players, dt_s, has_headset: cameras.has_headset };
        let world = moment.world();
        let world = CountingWorld::new(&world);

        // Update each brain with its look input. Each gives one viewport.
        let borrowed_brain = cameras.free_camera.borrowed_brain(&cameras.rig);
        cameras.viewports.clear();
        for (index, brain) in cameras.brains.iter_mut().enumerate() {
            let pane = if borrowed_brain == Some(index) {
                cameras.looks[index] = cameras.free_camera.look().unwrap_or_default();
                Pane::FULL
            } else {
                presenter.framing(index, &screen)
            };
            let frame = Frame::new(dt_s)
                .time_scale(time_scale)
                .aspect(pane.aspect(size))
                .look(cameras.looks[index])
                .world(&world)
                .profiler(profiler.zones());
            if let Some(area) = presenter.safe_area(index, Hud::size(frame.aspect)) {
                brain.cues_mut().set_safe_area(area);
            }
            host.cues(index, brain, &frame);
            brain.set_debug(cameras.debug);
            let mut viewport = Viewport::new(*brain.update(&frame), pane, index);
            viewport.player = (index < cameras.players).then_some(index);
            cameras.viewports.push(viewport);
        }

        // The game lays out the screen, and then a free camera may take it over.
        let borrowed_viewport = borrowed_brain.map(|index| cameras.viewports[index]);
        presenter.viewports(&mut cameras.viewports, &screen, moment);
        cameras.free_camera.update(
            &mut cameras.viewports,
            borrowed_viewport,
            &cameras.brains,
            &cameras.comfort,
            &screen,
            &world,
        );
        for viewport in &mut cameras.viewports {
            *viewport = viewport.on_screen(size);
        }

        profiler.set_world_queries(world.take_count());
        cameras.report_viewports(time, host)?;
        Ok(cameras)
    }
}
