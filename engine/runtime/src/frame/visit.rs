//! A camera that takes the screen from the game's own: a photographer's or an observer's.

use glam::Vec2;
use sightline_camera::directors::Visitor;
use sightline_camera::{Brain, Look, Rig, WorldQuery};
use sightline_sim::scene::Layers;

use super::viewport::Viewport;
use crate::render::Pane;

/// The state that gives the screen to a rig's own camera for photos.
pub(super) const PHOTO_STATE: &str = "photo";
/// No player's, so it shows every body and nobody's weapon.
pub(super) const VISITOR_LAYER: Layers = Layers::only(31);
/// Beside an observer, the game's own picture shrinks to this part of the screen's top left.
const INSET: f32 = 0.3;
/// An observer's picture slides left by this much of half its width, out from under a host's panel.
const ASIDE: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Photo,
    Observe,
}

/// Who has the screen, and what steers them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) purpose: Purpose,
    /// The brain that it sets out from.
    pub(super) brain: usize,
    pub(super) look: Look,
}

pub(super) fn has_photo_camera(rig: &Rig) -> bool {
    rig.cameras().iter().any(|it| it.when.as_ref().is_some_and(|state| state == PHOTO_STATE))
}

impl Visit {
    pub(super) fn arrive(
        &self,
        host: &Brain,
        shown: &[Viewport],
        world: &dyn WorldQuery,
    ) -> Visitor {
        // What a player sees is not always their brain's view: it may be shared, or a head's.
        let seen = shown.iter().find(|viewport| viewport.brain == self.brain).or(shown.first());
        let view = seen.map_or(host.view(), |viewport| &viewport.view);
        match self.purpose {
            Purpose::Photo => Visitor::photographer(view, host.subjects().first().copied(), world),
            Purpose::Observe => Visitor::observer(host),
        }
    }

    /// Gives `own` the screen. A visitor sees what its host does, unless that is through somebody's eyes.
    pub(super) fn rearrange(&self, viewports: &mut Vec<Viewport>, mut own: Viewport) {
        let host = viewports.iter().find(|viewport| viewport.brain == self.brain);
        let layers = host.filter(|host| host.view.held.is_none()).map_or(0, |host| host.layers.0);
        own.layers = Layers(layers | VISITOR_LAYER.0);
        if self.purpose == Purpose::Observe {
            own.view.lens.shift.x = ASIDE;
        }
        viewports.retain(|viewport| self.purpose == Purpose::Observe && !viewport.mirrored);
        for viewport in viewports.iter_mut() {
            let [min, max] = [viewport.pane.min(), viewport.pane.max()].map(|at: Vec2| at * INSET);
            viewport.pane = Pane::new(min, max);
        }
        viewports.insert(0, own);
    }
}
