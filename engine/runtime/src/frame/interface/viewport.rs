//! Viewports: where on the screen each view is shown.

use glam::{DVec2, UVec2};
use sightline_camera::View;
use sightline_camera::directors::Hole;
use sightline_sim::scene::{FadeId, Layers};

use crate::render::Pane;

/// The fade id for the parts of a player's avatar. They fade out in that player's view when the
/// camera is too close.
pub const fn avatar_fade(player: usize) -> FadeId {
    FadeId(u64::MAX - player as u64)
}

/// A view and its rectangle on the screen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Viewport {
    /// The camera's view.
    pub view: View,
    /// Its rectangle on the screen.
    pub pane: Pane,
    /// The index of the brain that supplies its subjects, faded occluders and debug shapes.
    pub brain: usize,
    /// The player that it belongs to. `None` for a shared view or a mirror.
    pub player: Option<usize>,
    /// The layers that it renders. The default is the layer with its brain's index.
    pub layers: Layers,
    /// The strength of the vignette, from 0 to 1.
    pub vignette: f32,
    /// A hole to cut in the static scene, to see a subject under a roof.
    pub cutaway: Option<Hole>,
    /// Whether it is a mirror inset in another view. It is flipped horizontally, and the engine
    /// draws no overlays on it.
    pub mirrored: bool,
    /// Whether its view comes from head tracking, real or simulated, and not from its brain.
    pub tracked: bool,
    /// Whether it shows a compared rig's view of the same player. It is otherwise a copy of the first
    /// viewport.
    pub is_compared: bool,
    /// Whether it is audited and traced, but not drawn.
    pub(in crate::frame) is_hidden: bool,
    /// The size of the whole screen, in pixels.
    screen_size: UVec2,
}

impl Viewport {
    /// A viewport that shows `view` in `pane`, and belongs to no player.
    pub fn new(view: View, pane: Pane, brain: usize) -> Self {
        Self {
            view,
            pane,
            brain,
            player: None,
            layers: Layers::only(brain),
            vignette: 0.0,
            cutaway: None,
            mirrored: false,
            tracked: false,
            is_compared: false,
            is_hidden: false,
            screen_size: UVec2::ZERO,
        }
    }

    /// Sets the screen's size in pixels. The frame loop does this for every viewport.
    #[must_use]
    pub fn on_screen(self, size: UVec2) -> Self {
        Self { screen_size: size, ..self }
    }

    /// Converts a [pointer](crate::input::PlayerInput::pointer) position to this viewport's
    /// normalised device coordinates (−1 to 1, y up). `None` if it is outside the pane. The pane is
    /// rounded to whole pixels, as in the renderer.
    pub fn locate(&self, pointer: DVec2) -> Option<DVec2> {
        let (corner, size) = self.pane.pixels(self.screen_size);
        let part = (pointer * self.screen_size.as_dvec2() - corner.as_dvec2()) / size.as_dvec2();
        (part == part.clamp(DVec2::ZERO, DVec2::ONE))
            .then(|| (part * 2.0 - 1.0) * DVec2::new(1.0, -1.0))
    }
}

/// The screen that viewports are laid out on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Screen {
    /// Its size in pixels.
    pub size: UVec2,
    /// How many players share it.
    pub players: usize,
    /// Real time since the last frame.
    pub dt_s: f64,
    /// Whether the player is in a headset. The screen is then for spectators.
    pub has_headset: bool,
}
