//! Where a HUD element goes.

use glam::{DVec2, DVec3, Vec2};

/// The point that an element is positioned from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    /// A fraction of the pane, from its top left.
    Pane(Vec2),
    /// A world position. The element is hidden while it is behind the camera.
    World(DVec3),
    /// A world position. The element is clamped to the pane's edge while it is off screen.
    Tracked(DVec3),
}

/// A HUD element's anchor, offset and pivot, independent of the pane's size and shape.
///
/// The pivot matches the anchor by default: an element at [`Place::TOP_RIGHT`] has its own top
/// right corner there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub(crate) anchor: Anchor,
    pub(crate) offset: Vec2,
    pub(crate) pivot: Vec2,
}

impl Place {
    /// The top left corner.
    pub const TOP_LEFT: Self = Self::edge(0.0, 0.0);
    /// The middle of the top edge.
    pub const TOP: Self = Self::edge(0.5, 0.0);
    /// The top right corner.
    pub const TOP_RIGHT: Self = Self::edge(1.0, 0.0);
    /// The middle of the left edge.
    pub const LEFT: Self = Self::edge(0.0, 0.5);
    /// The centre.
    pub const CENTER: Self = Self::edge(0.5, 0.5);
    /// The middle of the right edge.
    pub const RIGHT: Self = Self::edge(1.0, 0.5);
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Self = Self::edge(0.0, 1.0);
    /// The middle of the bottom edge.
    pub const BOTTOM: Self = Self::edge(0.5, 1.0);
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Self = Self::edge(1.0, 1.0);

    /// Centred on a fraction of the pane from its top left, as for a cursor.
    pub const fn fraction(at: Vec2) -> Self {
        Self { anchor: Anchor::Pane(at), ..Self::CENTER }
    }

    /// Centred on a point in normalised screen coordinates: from −1 to 1, with y up.
    pub fn screen(at: DVec2) -> Self {
        Self::fraction(at.as_vec2() * Vec2::new(0.5, -0.5) + 0.5)
    }

    /// Centred on a world position, and hidden while that is behind the camera, as for a health
    /// bar.
    pub const fn world(point: DVec3) -> Self {
        Self { anchor: Anchor::World(point), ..Self::CENTER }
    }

    /// Centred on a world position, or clamped to the pane's edge, as for an objective marker.
    pub const fn tracking(point: DVec3) -> Self {
        Self { anchor: Anchor::Tracked(point), ..Self::CENTER }
    }

    /// Moved right and down, in points.
    pub const fn offset(self, right: f32, down: f32) -> Self {
        Self { offset: Vec2::new(self.offset.x + right, self.offset.y + down), ..self }
    }

    /// Sets which point of the element lies on the anchor: (0, 0) is its top left, (1, 1) its
    /// bottom right.
    pub const fn pivot(self, x: f32, y: f32) -> Self {
        Self { pivot: Vec2::new(x, y), ..self }
    }

    const fn edge(x: f32, y: f32) -> Self {
        let at = Vec2::new(x, y);
        Self { anchor: Anchor::Pane(at), offset: Vec2::ZERO, pivot: at }
    }
}
