//! The part of the screen that the HUD leaves clear.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The most of the screen's width or height that two opposite edges may cover.
const MAX_COVERED: f64 = 0.8;

/// The edges of a view that the HUD covers, each as a fraction of the view's width or height.
///
/// Framing stages treat what is left as their screen: they centre on it, fit subjects into it, and
/// measure their screen positions across it.
#[doc(alias("SafeZone", "insets"))]
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct SafeArea {
    /// The fraction of the width that is covered on the left.
    pub left: f64,
    /// The fraction of the width that is covered on the right.
    pub right: f64,
    /// The fraction of the height that is covered at the top.
    pub top: f64,
    /// The fraction of the height that is covered at the bottom.
    pub bottom: f64,
}

impl SafeArea {
    /// Nothing is covered.
    pub const WHOLE: Self = Self { left: 0.0, right: 0.0, top: 0.0, bottom: 0.0 };

    /// The centre of the clear part, as a screen position.
    pub fn center(&self) -> DVec2 {
        DVec2::new(self.left - self.right, self.bottom - self.top)
    }

    /// The fraction of the screen's width and height that is clear.
    pub fn size(&self) -> DVec2 {
        DVec2::new(1.0 - self.left - self.right, 1.0 - self.top - self.bottom)
    }

    /// The screen position of a point that is given from −1 to 1 across the clear part.
    pub fn place(&self, position: DVec2) -> DVec2 {
        self.center() + position * self.size()
    }

    /// How far the clear part reaches from the screen's centre, on the side of `direction`.
    pub fn reach(&self, direction: DVec2) -> DVec2 {
        (self.size() + self.center() * direction.signum()).max(DVec2::splat(1.0 - MAX_COVERED))
    }

    /// The size of the largest clear box round the screen's centre, for a shot that cannot move its
    /// subject off centre.
    pub fn centered_size(&self) -> DVec2 {
        self.reach(DVec2::ONE).min(self.reach(DVec2::NEG_ONE))
    }

    /// This area, less black bars that cover the fraction `letterbox` of the screen's height.
    pub fn between_bars(&self, letterbox: f64) -> Self {
        let bar = letterbox / 2.0;
        let barred = Self { top: self.top.max(bar), bottom: self.bottom.max(bar), ..*self };
        if barred.size().y > 0.0 { barred } else { Self { top: bar, bottom: bar, ..*self } }
    }

    /// This area with nothing negative or NaN, and a fifth of each axis clear at the least.
    pub(super) fn sanitized(self) -> Self {
        let limited = |edges: [f64; 2]| {
            let edges = edges.map(|edge| if edge > 0.0 { edge.min(1.0) } else { 0.0 });
            edges.map(|edge| edge * (MAX_COVERED / (edges[0] + edges[1])).min(1.0))
        };
        let [left, right] = limited([self.left, self.right]);
        let [top, bottom] = limited([self.top, self.bottom]);
        Self { left, right, top, bottom }
    }
}
