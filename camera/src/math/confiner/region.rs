//! Convex regions of a plane, as intersections of half-planes.

use glam::DVec2;

/// A point this far outside a half-plane still counts as on its edge.
pub(super) const TOLERANCE: f64 = 1e-7;

/// The points for which `normal · point ≤ offset`.
#[derive(Clone, Copy, Debug)]
pub struct HalfPlane {
    /// A unit vector that points out of it.
    pub normal: DVec2,
    /// How far the origin is inside it.
    pub offset: f64,
}

impl HalfPlane {
    /// A half-plane whose edge is too far away to matter.
    pub const EVERYWHERE: Self = Self { normal: DVec2::X, offset: 1e12 };

    /// How far a point is inside. It is negative outside.
    pub fn depth(&self, point: DVec2) -> f64 {
        self.offset - self.normal.dot(point)
    }

    /// The point of its edge that is nearest to `point`.
    pub(super) fn project(&self, point: DVec2) -> DVec2 {
        point + self.normal * self.depth(point)
    }

    /// Where two edges cross, unless they are parallel.
    pub(super) fn intersection(&self, other: &Self) -> Option<DVec2> {
        let sine = self.normal.perp_dot(other.normal);
        let on_edge = self.normal * self.offset;
        (sine.abs() > 1e-9).then(|| on_edge + self.normal.perp() * (other.depth(on_edge) / sine))
    }
}

/// The intersection of four half-planes.
#[derive(Clone, Copy, Debug)]
pub struct Region(pub [HalfPlane; 4]);

impl Region {
    /// The whole plane.
    pub const EVERYWHERE: Self = Self([HalfPlane::EVERYWHERE; 4]);

    /// Whether a point is inside, or on an edge.
    pub fn contains(&self, point: DVec2) -> bool {
        self.0.iter().all(|side| side.depth(point) >= -TOLERANCE)
    }

    /// The nearest point of the region. An empty region leaves the point where it is.
    pub fn clamp(&self, point: DVec2) -> DVec2 {
        if self.contains(point) {
            return point;
        }
        self.nearest_candidates(point)
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
            .unwrap_or(point)
    }

    /// This region, with every side moved outward.
    pub(super) fn grown(&self, by: f64) -> Self {
        Self(self.0.map(|side| HalfPlane { offset: side.offset + by, ..side }))
    }

    /// The region's corners, and the projections of `point` that lie on its sides.
    pub(super) fn nearest_candidates(&self, point: DVec2) -> impl Iterator<Item = DVec2> {
        let on_each_side = self.0.iter().enumerate().flat_map(move |(index, side)| {
            let corners = self.0[..index].iter().filter_map(|other| side.intersection(other));
            corners.chain([side.project(point)])
        });
        on_each_side.filter(|candidate| self.contains(*candidate))
    }
}
