//! Keeps a convex quadrilateral, such as the ground in view, inside a polygon that may be concave.
//!
//! This is a search in configuration space. The area can touch the outline in two ways: one of its
//! corners lies on an edge of the outline, or one of its edges lies on a vertex of the outline. For
//! each such contact, the area's centre lies on a line segment. So the nearest valid centre is on
//! one of those segments, or where two of them intersect. Segments are tried nearest first, and
//! each candidate is checked with the separating axis test (SAT).

use glam::DVec2;

/// An overlap smaller than this counts as touching.
const TOLERANCE: f64 = 1e-7;

type Segment = [DVec2; 2];

/// Finds where a convex area fits inside a polygon. It holds only a reusable buffer.
#[derive(Clone, Debug, Default)]
pub struct PolygonFitter {
    contacts: Vec<Segment>,
}

impl PolygonFitter {
    /// The nearest centre to `wanted` at which `area` is inside `outline`, if there is one. The
    /// corners of `area` are relative to its centre.
    pub fn fit(&mut self, outline: &[DVec2], area: &[DVec2; 4], wanted: DVec2) -> Option<DVec2> {
        if fits(outline, area, wanted) {
            return Some(wanted);
        }
        self.contacts.clear();
        for edge in sides(outline) {
            for side in sides(area) {
                self.contacts.push(edge.map(|end| end - side[0]));
                self.contacts.push(side.map(|end| edge[0] - end));
            }
        }
        let distance_squared =
            |contact: &Segment| nearest_on(*contact, wanted).distance_squared(wanted);
        self.contacts.sort_unstable_by(|a, b| distance_squared(a).total_cmp(&distance_squared(b)));

        let mut best = None;
        let mut best_distance_squared = f64::INFINITY;
        for (index, contact) in self.contacts.iter().enumerate() {
            if distance_squared(contact) >= best_distance_squared {
                break;
            }
            let crossings =
                self.contacts[..index].iter().filter_map(|other| intersection(*contact, *other));
            for candidate in crossings.chain([nearest_on(*contact, wanted)]) {
                if candidate.distance_squared(wanted) < best_distance_squared
                    && fits(outline, area, candidate)
                {
                    best = Some(candidate);
                    best_distance_squared = candidate.distance_squared(wanted);
                }
            }
        }
        best
    }
}

/// The waypoint on the shortest path with one bend between two valid centres. It is `from` if the
/// straight path is clear, or if one bend is not enough.
pub fn corner_waypoint(outline: &[DVec2], area: &[DVec2; 4], from: DVec2, to: DVec2) -> DVec2 {
    const SAMPLES: u32 = 8;
    let clear = |a: DVec2, b| {
        (1..=SAMPLES).all(|n| fits(outline, area, a.lerp(b, f64::from(n) / f64::from(SAMPLES))))
    };
    // If the area has grown since it was at `from`, it is only being pushed away from an edge.
    if !fits(outline, area, from) || clear(from, to) {
        return from;
    }
    let length = |turn: &DVec2| from.distance(*turn) + turn.distance(to);
    (outline.iter().flat_map(|corner| area.map(|own| *corner - own)))
        .filter(|turn| clear(from, *turn) && clear(*turn, to))
        .min_by(|a, b| length(a).total_cmp(&length(b)))
        .unwrap_or(from)
}

fn sides(polygon: &[DVec2]) -> impl Iterator<Item = Segment> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
}

/// Whether the centre is inside the outline (by the even-odd rule), and no edge crosses the area.
fn fits(outline: &[DVec2], area: &[DVec2; 4], center: DVec2) -> bool {
    let edges = || sides(outline).map(|edge| edge.map(|end| end - center));
    let to_the_right = |[a, b]: &Segment| {
        (a.y > 0.0) != (b.y > 0.0) && a.x - a.y * (b.x - a.x) / (b.y - a.y) > 0.0
    };
    edges().filter(to_the_right).count() % 2 == 1 && edges().all(|edge| are_separated(edge, area))
}

/// The separating axis test between one edge of the outline and the area.
fn are_separated(edge: Segment, area: &[DVec2; 4]) -> bool {
    sides(area).chain([edge]).filter_map(|[a, b]| (b - a).perp().try_normalize()).any(|axis| {
        let project = |points: &[DVec2]| {
            let along = points.iter().map(|point| point.dot(axis));
            along.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
        };
        let edge = project(&edge);
        let area = project(area);
        edge.0 >= area.1 - TOLERANCE || area.0 >= edge.1 - TOLERANCE
    })
}

fn nearest_on([from, to]: Segment, point: DVec2) -> DVec2 {
    let length_squared = from.distance_squared(to).max(f64::MIN_POSITIVE);
    from.lerp(to, ((point - from).dot(to - from) / length_squared).clamp(0.0, 1.0))
}

fn intersection([a, b]: Segment, [c, d]: Segment) -> Option<DVec2> {
    let turn = (b - a).perp_dot(d - c);
    let on_first = (c - a).perp_dot(d - c) / turn;
    let on_second = (c - a).perp_dot(b - a) / turn;
    let within = |fraction: f64| (-TOLERANCE..=1.0 + TOLERANCE).contains(&fraction);
    (within(on_first) && within(on_second)).then(|| a.lerp(b, on_first))
}
