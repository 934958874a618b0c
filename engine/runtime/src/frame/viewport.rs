//! Where on the screen each view goes.

use glam::{DVec2, UVec2};
use sightline_camera::View;
use sightline_sim::scene::{FadeId, Layers};

use crate::render::Pane;

/// The name to give the parts of a player's avatar, so that it fades in that player's view when the
/// camera comes too close.
pub const fn avatar_fade(player: usize) -> FadeId {
    FadeId(u64::MAX - player as u64)
}

/// A view, somewhere on the screen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Viewport {
    /// What it shows.
    pub view: View,
    /// Where it is.
    pub pane: Pane,
    /// The brain whose subjects, faded occluders and debug shapes go with it.
    pub brain: usize,
    /// Whose it is. A shared view or a mirror is nobody's.
    pub player: Option<usize>,
    /// What it draws: at first, the layer with its brain's number.
    pub layers: Layers,
    /// How much its corners darken, from 0 to 1.
    pub vignette: f32,
    /// Whether it is a mirror set into another view. It is flipped from left to right, and the
    /// engine writes nothing over it.
    pub mirrored: bool,
    /// Whether it shows what a head sees, or a stand-in for one, and not what its brain does.
    pub tracked: bool,
    /// The size in pixels of the screen that its pane is part of.
    screen_size: UVec2,
}

impl Viewport {
    /// Nobody's viewport, showing `view` in `pane`.
    pub fn new(view: View, pane: Pane, brain: usize) -> Self {
        Self {
            view,
            pane,
            brain,
            player: None,
            layers: Layers::only(brain),
            vignette: 0.0,
            mirrored: false,
            tracked: false,
            screen_size: UVec2::ZERO,
        }
    }

    /// The same, on a screen of `size` pixels. The frame loop does this for every viewport.
    #[must_use]
    pub fn on_screen(self, size: UVec2) -> Self {
        Self { screen_size: size, ..self }
    }

    /// Where in its picture a [pointer](crate::input::PlayerInput::pointer) is, from −1 to 1 with
    /// y up, if it is in this pane. It goes by the pane's whole pixels, as the renderer does.
    pub fn locate(&self, pointer: DVec2) -> Option<DVec2> {
        let (corner, size) = self.pane.pixels(self.screen_size);
        let part = (pointer * self.screen_size.as_dvec2() - corner.as_dvec2()) / size.as_dvec2();
        (part == part.clamp(DVec2::ZERO, DVec2::ONE))
            .then(|| (part * 2.0 - 1.0) * DVec2::new(1.0, -1.0))
    }
}

/// What viewports are laid out in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Screen {
    /// Its size in pixels.
    pub size: UVec2,
    /// How many players share it.
    pub players: usize,
    /// Real time since the last frame.
    pub dt_s: f64,
    /// Whether the player is in a headset, so that the screen is for whoever watches.
    pub has_headset: bool,
}
