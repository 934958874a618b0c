//! The brains, their look input, and the viewports that show them.

use glam::UVec2;
use sightline_camera::directors::Visitor;
use sightline_camera::{Brain, Comfort, Frame, Look, Rig, View};
use sightline_sim::tick::{MAX_PLAYERS, Moment};

use super::host::{Host, ViewportFrame};
use super::presenter::Presenter;
use super::run::RunError;
use super::time::FrameTime;
use super::viewport::{Screen, Viewport};
use super::visit::{PHOTO_STATE, Purpose, Visit, has_photo_camera};
use crate::render::Pane;

/// After a longer stall than this, a held stick would swing the camera far past where it was meant.
const LONGEST_CAMERA_STEP_S: f64 = 0.25;

pub(super) struct Cameras {
    rig: Rig,
    players: usize,
    /// The round that the brains were made for.
    round: Option<u32>,
    debug: bool,
    has_headset: bool,
    visit: Option<Visit>,
    /// The camera that makes the visit, unless the rig has one for it.
    visitor: Option<Visitor>,
    /// A visitor has just left, so the picture jumps.
    is_back: bool,
    pub(super) comfort: [Comfort; MAX_PLAYERS],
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
            round: None,
            debug: false,
            has_headset,
            visit: None,
            visitor: None,
            is_back: false,
            comfort: Default::default(),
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

    pub(super) fn set_visit(&mut self, visit: Option<Visit>) {
        let visit = visit.filter(|visit| visit.brain < self.brains.len());
        let errand = |visit: Option<Visit>| visit.map(|visit| (visit.purpose, visit.brain));
        if errand(visit) != errand(std::mem::replace(&mut self.visit, visit)) {
            self.is_back = self.visitor.take().is_some();
        }
    }

    /// Whether `viewport` is a visitor's or a photographer's, and not the game's.
    pub(super) fn is_visit(&self, viewport: &Viewport) -> bool {
        viewport.brain == self.brains.len()
            || self.visit.is_some_and(|it| it.purpose == Purpose::Photo)
    }

    /// The brain behind `viewport`. A visitor's comes after the game's own.
    pub(super) fn brain_of(&self, viewport: &Viewport) -> &Brain {
        let own = self.brains.get(viewport.brain);
        own.or(self.visitor.as_ref().map(Visitor::brain)).unwrap_or(&self.brains[0])
    }

    /// The visit that one of the rig's own cameras makes.
    fn own_visit(&self) -> Option<Visit> {
        self.visit.filter(|visit| visit.purpose == Purpose::Photo && has_photo_camera(&self.rig))
    }

    /// The viewport that `player` looks at: their own, or else the first.
    pub(super) fn viewport_of(&self, player: usize) -> Option<&Viewport> {
        let own = self.viewports.iter().find(|viewport| viewport.player == Some(player));
        let is_games = |viewport: &&Viewport| viewport.brain < self.brains.len();
        own.or(self.viewports.iter().find(is_games)).or(self.viewports.first())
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
        host.shot(&ViewportFrame {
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
        if self.round != Some(moment.round) {
            if self.round.is_some() {
                // A new brain starts with a cut, so that none pans across the level to the new round.
                self.brains.fill(Brain::new(&self.rig));
            }
            self.round = Some(moment.round);
            presenter.begin_round(&mut self.brains, moment);
        }
        let photographer = self.own_visit().map(|visit| visit.brain);
        for (index, brain) in self.brains.iter_mut().enumerate() {
            *brain.comfort_mut() = self.comfort[if index < self.players { index } else { 0 }];
            presenter.adjust_comfort(index, brain.comfort_mut());
            if photographer == Some(index)
                || brain.cues().all_states().any(|it| it.0 == PHOTO_STATE)
            {
                brain.cues_mut().set_state(PHOTO_STATE, photographer == Some(index));
            }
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

        let own_visit = cameras.own_visit();
        cameras.viewports.clear();
        for (index, brain) in cameras.brains.iter_mut().enumerate() {
            let visit = own_visit.filter(|visit| visit.brain == index);
            let pane = visit.map_or_else(|| presenter.framing(index, &screen), |_| Pane::FULL);
            cameras.looks[index] = visit.map_or(cameras.looks[index], |visit| visit.look);
            let frame = Frame::new(dt_s).time_scale(time_scale).aspect(pane.aspect(size));
            let frame = frame.look(cameras.looks[index]).world(&world);
            host.cues(index, brain, &frame);
            brain.set_debug(cameras.debug);
            let mut viewport = Viewport::new(*brain.update(&frame), pane, index);
            viewport.player = (index < cameras.players).then_some(index);
            cameras.viewports.push(viewport);
        }
        let own = own_visit.map(|visit| cameras.viewports[visit.brain]);
        presenter.viewports(&mut cameras.viewports, &screen, moment);
        if let Some(visit) = cameras.visit {
            let own = own.unwrap_or_else(|| {
                let host = &cameras.brains[visit.brain];
                let visitor = cameras
                    .visitor
                    .get_or_insert_with(|| visit.arrive(host, &cameras.viewports, &world));
                *visitor.brain_mut().comfort_mut() = cameras.comfort[visit.brain % MAX_PLAYERS];
                // A lens that was taken from the host's view has the player's offset in it already.
                visitor.brain_mut().comfort_mut().fov_offset_deg = 0.0;
                let frame = Frame::new(dt_s).aspect(Pane::FULL.aspect(size));
                let view = visitor.update(host, &frame.look(visit.look).world(&world));
                Viewport::new(view, Pane::FULL, cameras.brains.len())
            });
            visit.rearrange(&mut cameras.viewports, own);
        }
        let is_back = std::mem::take(&mut cameras.is_back);
        for viewport in &mut cameras.viewports {
            *viewport = viewport.on_screen(size);
            viewport.view.cut |= is_back;
        }

        for (index, viewport) in cameras.viewports.iter().enumerate() {
            let look =
                cameras.looks.get(viewport.brain).copied().or(cameras.visit.map(|it| it.look));
            let (brain, look) = (cameras.brain_of(viewport), look.unwrap_or_default());
            let shot = ViewportFrame {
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
