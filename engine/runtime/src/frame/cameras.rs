//! The brains, their look input, and the viewports that show them.

use glam::UVec2;
use sightline_camera::{Brain, Frame, Look, Rig, View};
use sightline_sim::tick::Moment;

use super::presenter::Presenter;
use super::run::{FrameTime, Host, RunError, Shot};
use super::viewport::{Screen, Viewport};

/// After a longer stall than this, a held stick would swing the camera far past where it was meant.
const LONGEST_CAMERA_STEP_S: f64 = 0.25;

pub(super) struct Cameras {
    rig: Rig,
    players: usize,
    /// The round that the brains were made for.
    round: u32,
    debug: bool,
    has_headset: bool,
    pub(super) brains: Vec<Brain>,
    /// This frame's input for each brain.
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
            round: 0,
            debug: false,
            has_headset,
        }
    }

    pub(super) fn swap_rig(&mut self, rig: Rig) {
        for brain in &mut self.brains {
            brain.swap_rig(&rig);
        }
        self.rig = rig;
    }

    /// Whether the brains report their debug shapes.
    pub(super) fn set_debug(&mut self, debug: bool) {
        self.debug = debug;
    }

    /// The viewport that `player` looks at: their own, or else the first.
    pub(super) fn viewport_of(&self, player: usize) -> Option<&Viewport> {
        let own = self.viewports.iter().find(|viewport| viewport.player == Some(player));
        own.or(self.viewports.first())
    }

    /// What a host is told of a headset's `eyes`.
    pub(super) fn report_head(
        &self,
        [left, right]: &[View; 2],
        time: FrameTime,
        host: &mut dyn Host,
    ) -> Result<(), RunError> {
        let mut view = *left;
        view.pose.position = left.pose.position.midpoint(right.pose.position);
        view.unshaken = view.pose;
        let (viewport, brain) = (self.viewports.len(), &self.brains[0]);
        host.shot(&Shot {
            time,
            viewport,
            view: &view,
            brain,
            look: Look::default(),
            tracked: true,
        })
        .map_err(RunError::Host)
    }

    /// The frame's `cues` step.
    pub(super) fn cue<'a, P: Presenter>(
        &'a mut self,
        presenter: &mut P,
        moment: &Moment<'_, P::Rules>,
    ) -> Cued<'a> {
        if std::mem::replace(&mut self.round, moment.round) != moment.round {
            // A new brain starts with a cut, so that none pans across the level to the new round.
            self.brains.fill(Brain::new(&self.rig));
        }
        for (index, brain) in self.brains.iter_mut().enumerate() {
            presenter.cues(index, brain, moment);
        }
        Cued(self)
    }
}

/// Brains that have been told about this frame's moment.
#[must_use = "a frame goes on to `update`"]
pub(super) struct Cued<'a>(&'a mut Cameras);

impl<'a> Cued<'a> {
    /// The frame's `camera` step. What it returns cannot move a camera any more.
    pub(super) fn update<P: Presenter>(
        self,
        presenter: &mut P,
        moment: &Moment<'_, P::Rules>,
        time: FrameTime,
        size: UVec2,
        host: &mut dyn Host,
    ) -> Result<&'a Cameras, RunError> {
        let cameras = self.0;
        let dt_s = time.length.as_secs_f64().min(LONGEST_CAMERA_STEP_S);
        let time_scale = if dt_s > 0.0 { moment.game_dt_s / dt_s } else { 1.0 };
        let screen =
            Screen { size, players: cameras.players, dt_s, has_headset: cameras.has_headset };
        let world = moment.world();

        cameras.viewports.clear();
        for (index, brain) in cameras.brains.iter_mut().enumerate() {
            let pane = presenter.framing(index, &screen);
            let frame = Frame::new(dt_s).time_scale(time_scale).aspect(pane.aspect(size));
            let frame = frame.look(cameras.looks[index]).world(&world);
            host.cues(index, brain, &frame);
            brain.set_debug(cameras.debug);
            let mut viewport = Viewport::new(*brain.update(&frame), pane, index);
            viewport.player = (index < cameras.players).then_some(index);
            cameras.viewports.push(viewport);
        }
        presenter.viewports(&mut cameras.viewports, &screen, moment);
        cameras.viewports.iter_mut().for_each(|viewport| *viewport = viewport.on_screen(size));

        for (index, viewport) in cameras.viewports.iter().enumerate() {
            let (brain, look) = (&cameras.brains[viewport.brain], cameras.looks[viewport.brain]);
            let shot = Shot {
                time,
                viewport: index,
                view: &viewport.view,
                brain,
                look,
                tracked: viewport.tracked,
            };
            host.shot(&shot).map_err(RunError::Host)?;
        }
        Ok(cameras)
    }
}
