//! A camera that takes over the screen from the game's cameras: photo mode's, or the observer that
//! shows a camera from outside.
//!
//! It is normally a `Visitor`, which has a brain of its own, so the game's brains are not disturbed.
//! A rig can instead supply its own photo camera, with `when = "photo"`. The player's brain then
//! runs it, full screen, with photo mode's look input.

use sightline_camera::directors::Visitor;
use sightline_camera::{Brain, Comfort, Frame, Look, Rig, WorldQuery};
use sightline_sim::scene::Layers;
use sightline_sim::tick::MAX_PLAYERS;

use crate::frame::interface::viewport::{Screen, Viewport};
use crate::render::Pane;

/// The state that selects a rig's own photo camera.
const PHOTO_STATE: &str = "photo";
/// No player has this layer, so a free camera shows every body and no first-person weapon.
pub(super) const FREE_CAMERA_LAYER: Layers = Layers::only(31);
/// With an observer, the game's viewports shrink to this fraction of the screen, at the top left.
const INSET_SCALE: f32 = 0.3;
/// Shifts an observer's image left, clear of the host's panel, by this fraction of half its width.
const OBSERVER_LENS_SHIFT: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Photo,
    Observe,
}

/// Which free camera is wanted in this frame.
#[derive(Clone, Copy, Debug)]
pub(in crate::frame) struct FreeCameraRequest {
    pub(super) purpose: Purpose,
    /// The game's brain whose view it starts from.
    pub(super) brain: usize,
    pub(super) look: Look,
}

#[derive(Default)]
pub(in crate::frame) struct FreeCamera {
    request: Option<FreeCameraRequest>,
    /// Created on the first frame of a request, unless the rig supplies the camera.
    visitor: Option<Visitor>,
    /// A visitor has just been removed, so the next frame is a cut.
    needs_cut: bool,
}

impl FreeCamera {
    /// Starts, continues or stops the free camera. `brains` is how many the game has.
    pub(in crate::frame) fn set(&mut self, request: Option<FreeCameraRequest>, brains: usize) {
        let request = request.filter(|request| request.brain < brains);
        let identity = |request: FreeCameraRequest| (request.purpose, request.brain);
        if request.map(identity) != self.request.map(identity) {
            self.needs_cut = self.visitor.take().is_some();
        }
        self.request = request;
    }

    /// The visitor's brain. Its viewport's brain index is one past the game's last.
    pub(in crate::frame) fn brain(&self) -> Option<&Brain> {
        self.visitor.as_ref().map(Visitor::brain)
    }

    pub(in crate::frame) fn look(&self) -> Option<Look> {
        self.request.map(|request| request.look)
    }

    /// Whether the game's viewports are hidden, and not only shrunk.
    pub(in crate::frame) fn is_exclusive(&self) -> bool {
        self.request.is_some_and(|request| request.purpose == Purpose::Photo)
    }

    /// The index of the game's brain that runs the free camera, if the rig supplies one.
    pub(in crate::frame) fn borrowed_brain(&self, rig: &Rig) -> Option<usize> {
        let request = self.request.filter(|request| request.purpose == Purpose::Photo)?;
        let mut conditions = rig.cameras().iter().filter_map(|camera| camera.when.as_ref());
        conditions.any(|when| when.reads_state(PHOTO_STATE)).then_some(request.brain)
    }

    /// Selects or deselects the rig's own camera in brain number `index`.
    pub(in crate::frame) fn publish_cues(&self, rig: &Rig, index: usize, brain: &mut Brain) {
        let is_borrowed = self.borrowed_brain(rig) == Some(index);
        // A brain that never had the state does not get it, so it stays out of recorded scenarios.
        if is_borrowed || brain.cues().all_states().any(|(name, _)| name == PHOTO_STATE) {
            brain.cues_mut().set_state(PHOTO_STATE, is_borrowed);
        }
    }

    /// Updates the free camera, if one is active, and puts it on screen. `borrowed` is the viewport
    /// of the [borrowed brain](Self::borrowed_brain).
    pub(in crate::frame) fn update(
        &mut self,
        viewports: &mut Vec<Viewport>,
        borrowed: Option<Viewport>,
        brains: &[Brain],
        comfort: &[Comfort; MAX_PLAYERS],
        screen: &Screen,
        world: &dyn WorldQuery,
    ) {
        if let Some(request) = self.request {
            let viewport = borrowed.unwrap_or_else(|| {
                let source = &brains[request.brain];
                let visitor = self
                    .visitor
                    .get_or_insert_with(|| request.new_visitor(source, viewports, world));
                let visitor_comfort = visitor.brain_mut().comfort_mut();
                *visitor_comfort = comfort[request.brain % MAX_PLAYERS];
                // The lens is copied from the source's view, which already includes this offset.
                visitor_comfort.fov_offset_deg = 0.0;
                let frame = Frame::new(screen.dt_s).aspect(Pane::FULL.aspect(screen.size));
                let view = visitor.update(source, &frame.look(request.look).world(world));
                Viewport::new(view, Pane::FULL, brains.len())
            });
            request.lay_out(viewports, viewport);
        }
        if std::mem::take(&mut self.needs_cut) {
            for viewport in viewports {
                viewport.view.cut = true;
            }
        }
    }
}

impl FreeCameraRequest {
    fn new_visitor(
        &self,
        source: &Brain,
        viewports: &[Viewport],
        world: &dyn WorldQuery,
    ) -> Visitor {
        // Start from what is on screen. That may be a shared or head-tracked view, not the brain's.
        let own = viewports.iter().find(|viewport| viewport.brain == self.brain);
        let view = own.or(viewports.first()).map_or(source.view(), |viewport| &viewport.view);
        match self.purpose {
            Purpose::Photo => {
                Visitor::photographer(view, source.subjects().first().copied(), world)
            }
            Purpose::Observe => Visitor::observer(source),
        }
    }

    /// Makes `free` the first viewport, and removes or shrinks the game's.
    fn lay_out(&self, viewports: &mut Vec<Viewport>, mut free: Viewport) {
        // It draws the source's layers too, unless the source is a first-person view.
        let source = viewports.iter().find(|viewport| viewport.brain == self.brain);
        let source = source.filter(|source| source.view.held.is_none());
        free.layers = Layers(source.map_or(0, |source| source.layers.0) | FREE_CAMERA_LAYER.0);
        match self.purpose {
            Purpose::Photo => viewports.clear(),
            Purpose::Observe => {
                free.view.lens.shift.x = OBSERVER_LENS_SHIFT;
                viewports.retain(|viewport| !viewport.mirrored);
                for inset in viewports.iter_mut() {
                    inset.pane =
                        Pane::new(inset.pane.min() * INSET_SCALE, inset.pane.max() * INSET_SCALE);
                }
            }
        }
        viewports.insert(0, free);
    }
}
