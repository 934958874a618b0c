//! The frame's `cues` and `camera` steps: the brains, their look input and their viewports.

use glam::UVec2;
use sightline_camera::query::CountingWorld;
use sightline_camera::{Brain, Comfort, Frame, Look, Rig, View, WorldQuery};
use sightline_sim::tick::{MAX_PLAYERS, Moment};

use crate::frame::features::{Activity, Captions, Comparison, FreeCamera, LiveAudit};
use crate::frame::interface::host::{Host, ViewportFrame};
use crate::frame::interface::presenter::Presenter;
use crate::frame::interface::run::{ComparedRig, RunError};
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
    /// The run's own rig, while the game has chosen another.
    own_rig: Option<Rig>,
    players: usize,
    has_headset: bool,
    /// The round that the brains belong to. `None` before the first frame.
    round: Option<u32>,
    /// Whether the brains collect debug shapes and stage measurements.
    pub(super) debug: bool,
    /// A copy of each player's comfort preferences.
    pub(super) comfort: [Comfort; MAX_PLAYERS],
    pub(super) free_camera: FreeCamera,
    pub(super) captions: Captions,
    pub(super) shows_captions: bool,
    pub(super) comparison: Option<Comparison>,
    /// Runs while there is a comparison.
    pub(super) live_audit: Option<Box<LiveAudit>>,
    pub(super) brains: Vec<Brain>,
    /// This frame's look input for each brain.
    pub(super) looks: Vec<Look>,
    /// Empty until the first frame has run.
    pub(super) viewports: Vec<Viewport>,
}

impl Cameras {
    pub(super) fn new(
        rig: Rig,
        players: usize,
        brains: usize,
        captions: Captions,
        has_headset: bool,
    ) -> Self {
        Self {
            brains: vec![Brain::new(&rig); brains],
            looks: vec![Look::default(); brains],
            viewports: Vec::new(),
            rig,
            own_rig: None,
            players,
            has_headset,
            round: None,
            debug: false,
            comfort: Default::default(),
            free_camera: FreeCamera::default(),
            captions,
            shows_captions: false,
            comparison: None,
            live_audit: None,
        }
    }

    pub(super) fn comparing(self, compared: Option<ComparedRig>) -> Self {
        let live_audit = compared.is_some().then(Box::default);
        Self { comparison: compared.map(Comparison::new), live_audit, ..self }
    }

    pub(super) fn swap_rig(&mut self, rig: Rig) {
        for brain in &mut self.brains {
            brain.swap_rig(&rig);
        }
        self.rig = rig;
    }

    /// Starts new brains with the built-in rig `name`, or else with the run's own.
    pub(super) fn choose_rig(&mut self, name: Option<&str>) {
        let own = self.own_rig.take().unwrap_or_else(|| self.rig.clone());
        let chosen = name.and_then(Rig::builtin);
        self.own_rig = chosen.is_some().then(|| own.clone());
        self.rig = chosen.unwrap_or(own);
        self.brains.fill(Brain::new(&self.rig));
        self.round = None;
    }

    /// Whether a comparison's panes were rearranged in this frame.
    pub(super) fn has_new_layout(&self) -> bool {
        self.comparison.as_ref().is_some_and(|comparison| comparison.has_new_layout)
    }

    /// Whether `viewport` shows the free camera, and not one of the game's.
    pub(super) fn is_free_camera(&self, viewport: &Viewport) -> bool {
        viewport.brain == self.brains.len() || self.free_camera.is_exclusive()
    }

    /// The brain that produced the view in `viewport`.
    pub(super) fn brain_of(&self, viewport: &Viewport) -> &Brain {
        let compared =
            self.comparison.as_ref().filter(|_| viewport.is_compared).map(|it| &it.brain);
        let brain = compared.or(self.brains.get(viewport.brain)).or(self.free_camera.brain());
        brain.unwrap_or(&self.brains[0])
    }

    /// The viewport that `player` sees: their own, or else the first of the game's, or else any.
    pub(super) fn viewport_of(&self, player: usize) -> Option<&Viewport> {
        let shown = || self.viewports.iter().filter(|viewport| !viewport.is_hidden);
        let own = shown().find(|viewport| viewport.player == Some(player));
        let shared = shown().find(|viewport| viewport.brain < self.brains.len());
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
                self.comparison.iter_mut().for_each(Comparison::restart);
            }
            self.round = Some(moment.round);
            host.begin_round();
            presenter.begin_round(&mut self.brains, moment);
        }
        if let Some(comparison) = &self.comparison {
            presenter.compared_rig(comparison.brain.rig());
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

    fn update_captions(&mut self, dt_s: f64) {
        if !self.shows_captions {
            return self.captions.clear();
        }
        for viewport in &self.viewports {
            if let Some(brain) = self.brains.get(viewport.brain) {
                let look = self.looks[viewport.brain];
                self.captions.update(&Activity { viewport, brain, look, dt_s });
            }
        }
    }

    fn report_viewports(
        &mut self,
        time: FrameTime,
        is_paused: bool,
        world: &dyn WorldQuery,
        host: &mut dyn Host,
    ) -> Result<(), RunError> {
        let mut live_audit = self.live_audit.take();
        // A free camera renumbers the viewports.
        let is_audited = !is_paused && !self.has_new_layout() && self.free_camera.look().is_none();
        if let Some(audit) = live_audit.as_mut().filter(|_| !is_audited) {
            audit.interrupt();
        }
        for (index, viewport) in self.viewports.iter().enumerate() {
            let look = self.looks.get(viewport.brain).copied().or(self.free_camera.look());
            let report = ViewportFrame {
                time,
                viewport: index,
                view: &viewport.view,
                brain: self.brain_of(viewport),
                look: look.unwrap_or_default(),
                tracked: viewport.tracked,
                caption: self.captions.text(viewport),
            };
            if let Some(audit) = live_audit.as_mut().filter(|_| is_audited) {
                audit.push(&report, world);
            }
            host.viewport_frame(&report).map_err(RunError::Host)?;
        }
        self.live_audit = live_audit;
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
            caption: None,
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
        let side_size = cameras.comparison.as_ref().map_or(size, |it| it.side_size(size));
        let game_screen = Screen { size: side_size, ..screen };
        let uncounted_world = moment.world();
        let world = CountingWorld::new(&uncounted_world);

        // Update each brain with its look input. Each gives one viewport.
        let borrowed_brain = cameras.free_camera.borrowed_brain(&cameras.rig);
        cameras.viewports.clear();
        for (index, brain) in cameras.brains.iter_mut().enumerate() {
            let (pane, size) = if borrowed_brain == Some(index) {
                cameras.looks[index] = cameras.free_camera.look().unwrap_or_default();
                (Pane::FULL, size)
            } else {
                (presenter.framing(index, &game_screen), side_size)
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
            let view = match cameras.comparison.as_mut().filter(|_| index == 0) {
                Some(comparison) => comparison.update_both(brain, &frame),
                None => *brain.update(&frame),
            };
            let mut viewport = Viewport::new(view, pane, index);
            viewport.player = (index < cameras.players).then_some(index);
            cameras.viewports.push(viewport);
        }

        // The game lays out the screen, and then a free camera may take it over.
        let borrowed_viewport = borrowed_brain.map(|index| cameras.viewports[index]);
        presenter.viewports(&mut cameras.viewports, &game_screen, moment);
        if let Some(comparison) = &mut cameras.comparison {
            comparison.lay_out(&mut cameras.viewports);
        }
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
        cameras.update_captions(dt_s);
        cameras.report_viewports(time, time_scale == 0.0, &uncounted_world, host)?;
        Ok(cameras)
    }
}
