//! Keeping a four-sided area inside a polygon.

use glam::DVec2;

/// An area that crosses a wall by less than this only touches it.
const TOUCH: f64 = 1e-7;

type Segment = [DVec2; 2];

/// Finds where a convex area fits inside a polygon, which may be concave.
///
/// The area's middle can touch a wall in two ways: a corner of the area slides along a wall, or a
/// side of it slides past a corner of the room. Each is a segment, and the nearest place that fits
/// lies on one of them, or where two cross.
#[derive(Clone, Debug, Default)]
pub(crate) struct Room {
    slides: Vec<Segment>,
}

impl Room {
    /// The nearest point to `wanted` at which `area`, given about its middle, is inside `outline`.
    pub(crate) fn fit(
        &mut self,
        outline: &[DVec2],
        area: &[DVec2; 4],
        wanted: DVec2,
    ) -> Option<DVec2> {
        if fits(outline, area, wanted) {
            return Some(wanted);
        }
        self.slides.clear();
        for wall in sides(outline) {
            for side in sides(area) {
                self.slides.push(wall.map(|end| end - side[0]));
                self.slides.push(side.map(|end| wall[0] - end));
            }
        }
        let away = |slide: &Segment| nearest_on(*slide, wanted).distance_squared(wanted);
        self.slides.sort_unstable_by(|a, b| away(a).total_cmp(&away(b)));

        let (mut best, mut best_away) = (None, f64::INFINITY);
        for (index, slide) in self.slides.iter().enumerate() {
            if away(slide) >= best_away {
                break;
            }
            let crossings = self.slides[..index].iter().filter_map(|other| cross(*slide, *other));
            for place in crossings.chain([nearest_on(*slide, wanted)]) {
                if place.distance_squared(wanted) < best_away && fits(outline, area, place) {
                    (best, best_away) = (Some(place), place.distance_squared(wanted));
                }
            }
        }
        best
    }
}

/// The place to turn at, on the shortest way between two places that fit: `from` itself, if the
/// straight way is clear or no one turn will do.
pub(crate) fn turning_point(outline: &[DVec2], area: &[DVec2; 4], from: DVec2, to: DVec2) -> DVec2 {
    const SAMPLES: u32 = 8;
    let clear = |a: DVec2, b| {
        (1..=SAMPLES).all(|n| fits(outline, area, a.lerp(b, f64::from(n) / f64::from(SAMPLES))))
    };
    // An area that has grown since it was at `from` is only being pushed off a wall.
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

fn fits(outline: &[DVec2], area: &[DVec2; 4], middle: DVec2) -> bool {
    let walls = || sides(outline).map(|wall| wall.map(|end| end - middle));
    let to_the_right = |[a, b]: &Segment| {
        (a.y > 0.0) != (b.y > 0.0) && a.x - a.y * (b.x - a.x) / (b.y - a.y) > 0.0
    };
    walls().filter(to_the_right).count() % 2 == 1 && walls().all(|wall| apart(wall, area))
}

/// Whether some axis separates a wall from the area.
fn apart(wall: Segment, area: &[DVec2; 4]) -> bool {
    sides(area).chain([wall]).filter_map(|[a, b]| (b - a).perp().try_normalize()).any(|axis| {
        let shadow = |points: &[DVec2]| {
            let along = points.iter().map(|point| point.dot(axis));
            along.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
        };
        let (wall, area) = (shadow(&wall), shadow(area));
        wall.0 >= area.1 - TOUCH || area.0 >= wall.1 - TOUCH
    })
}

fn nearest_on([from, to]: Segment, point: DVec2) -> DVec2 {
    let length_squared = from.distance_squared(to).max(f64::MIN_POSITIVE);
    from.lerp(to, ((point - from).dot(to - from) / length_squared).clamp(0.0, 1.0))
}

fn cross([a, b]: Segment, [c, d]: Segment) -> Option<DVec2> {
    let turn = (b - a).perp_dot(d - c);
    let (on_first, on_second) = ((c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn);
    let within = |part: f64| (-TOUCH..=1.0 + TOUCH).contains(&part);
    (within(on_first) && within(on_second)).then(|| a.lerp(b, on_first))
}
