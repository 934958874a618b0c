//! Queries on a simple polygon, which may be concave. Each takes one pass over its edges.

use glam::DVec2;

/// A closed polygon, in either winding order.
#[derive(Clone, Copy, Debug)]
pub struct Outline<'a>(&'a [DVec2]);

impl<'a> Outline<'a> {
    /// The polygon with these corners, if there are at least three.
    pub fn new(corners: &'a [DVec2]) -> Option<Self> {
        (corners.len() >= 3).then_some(Self(corners))
    }

    /// Both ends of each edge.
    pub fn edges(self) -> impl Iterator<Item = [DVec2; 2]> + 'a {
        let closing = [self.0[self.0.len() - 1], self.0[0]];
        self.0.windows(2).map(|ends| [ends[0], ends[1]]).chain([closing])
    }

    /// The lowest and the highest corner of its bounding rectangle.
    pub fn bounding_box(self) -> [DVec2; 2] {
        let empty = [DVec2::MAX, DVec2::MIN];
        self.0.iter().fold(empty, |[low, high], corner| [low.min(*corner), high.max(*corner)])
    }

    /// The size of its bounding rectangle.
    pub fn size(self) -> DVec2 {
        let [low, high] = self.bounding_box();
        high - low
    }

    /// Whether a point is inside, by the even-odd rule.
    pub fn contains(self, point: DVec2) -> bool {
        self.crossings(point, DVec2::X).filter(|distance| *distance > 0.0).count() % 2 == 1
    }

    /// The distances from `from` to the nearest edge, against and along a unit `direction`.
    pub fn room_along(self, from: DVec2, direction: DVec2) -> [f64; 2] {
        let mut room = [f64::INFINITY; 2];
        for distance in self.crossings(from, direction) {
            let side = &mut room[usize::from(distance > 0.0)];
            *side = side.min(distance.abs());
        }
        room
    }

    /// `point` if it is inside, or else the nearest point of an edge.
    pub fn nearest(self, point: DVec2) -> DVec2 {
        if self.contains(point) {
            return point;
        }
        let on_edges = self.edges().map(|[from, to]| {
            let length_squared = from.distance_squared(to).max(f64::MIN_POSITIVE);
            from.lerp(to, ((point - from).dot(to - from) / length_squared).clamp(0.0, 1.0))
        });
        on_edges
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
            .unwrap_or(point)
    }

    /// The range on one axis of the part of the polygon that is inside a window, relative to the
    /// window's centre. It is `None` if no part is.
    pub(super) fn range_in(self, center: DVec2, half: DVec2, axis: usize) -> Option<[f64; 2]> {
        // An extreme is on an edge, unless a whole side of the window is inside the polygon.
        let on_edges = self.edges().filter_map(|edge| clip(edge.map(|end| end - center), half));
        let sides = [-1.0, 1.0].map(|sign| DVec2::AXES[axis] * half * sign);
        let on_sides = sides.into_iter().filter(|side| self.contains(center + *side));
        on_edges
            .flatten()
            .chain(on_sides)
            .map(|point| [point[axis]; 2])
            .reduce(|range, next| [range[0].min(next[0]), range[1].max(next[1])])
    }

    /// The signed distances at which edges cross the line through `from`.
    fn crossings(self, from: DVec2, direction: DVec2) -> impl Iterator<Item = f64> + 'a {
        self.edges().filter_map(move |[a, b]| {
            let a_beside = direction.perp_dot(a - from);
            let b_beside = direction.perp_dot(b - from);
            ((a_beside > 0.0) != (b_beside > 0.0))
                .then(|| direction.dot(a - from + (b - a) * (a_beside / (a_beside - b_beside))))
        })
    }
}

/// The part of a segment that is within `half` of the origin on both axes (Liang-Barsky clipping).
fn clip([from, to]: [DVec2; 2], half: DVec2) -> Option<[DVec2; 2]> {
    if from.min(to).cmpgt(half).any() || from.max(to).cmplt(-half).any() {
        return None;
    }
    let mut enter: f64 = 0.0;
    let mut leave: f64 = 1.0;
    for axis in (0..2).filter(|axis| from[*axis] != to[*axis]) {
        let [a, b] = [-half[axis], half[axis]].map(|side| (side - from[axis]) / (to - from)[axis]);
        enter = enter.max(a.min(b));
        leave = leave.min(a.max(b));
    }
    (enter <= leave).then(|| [from.lerp(to, enter), from.lerp(to, leave)])
}
