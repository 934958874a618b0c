//! A Catmull-Rom spline, parameterised by arc length.
//!
//! The curve is sampled into short chords, which gives a table from distance to position. A lookup
//! is a binary search in that table. A nearest-point query first finds the nearest sample, through a
//! bounding volume hierarchy of capsules (a strip tree), and then refines it by bisection. Both take
//! logarithmic time in the number of points.

use glam::{DVec3, FloatExt};

use super::bisect;

/// The number of chords between two control points.
const CHORDS: usize = 64;
/// A leaf of the hierarchy has at most this many chords.
const LEAF_CHORDS: usize = 8;
/// Distances to capsules are reduced by this fraction, so rounding never prunes the nearest sample.
const ROUNDING: f64 = 1e-12;

/// A uniform Catmull-Rom spline. Positions on it are distances along the curve, in metres.
#[derive(Clone, Debug, Default)]
pub struct Spline {
    points: Vec<DVec3>,
    closed: bool,
    /// The ends of the chords. It is empty if there are fewer than two points.
    samples: Vec<Sample>,
    /// The radius of each [`Node`]'s capsule.
    radii: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    position: DVec3,
    /// The distance along the curve.
    distance: f64,
}

/// A run of samples in the hierarchy. They lie in a capsule whose axis joins the first to the last.
#[derive(Clone, Copy)]
struct Node {
    /// Its index in `radii`. The children of node n are 2n + 1 and 2n + 2.
    index: usize,
    first: usize,
    last: usize,
}

impl Node {
    /// Its two halves, which share a sample. A leaf has none.
    fn children(self) -> Option<[Self; 2]> {
        let middle = self.first.midpoint(self.last);
        let left = Self { index: 2 * self.index + 1, first: self.first, last: middle };
        let right = Self { index: 2 * self.index + 2, first: middle, last: self.last };
        (self.last - self.first > LEAF_CHORDS).then_some([left, right])
    }
}

/// The best result so far in a search for the nearest sample.
struct Nearest {
    sample: usize,
    distance_squared: f64,
}

impl Spline {
    /// Sets the control points, and measures the curve again if they have changed. With fewer than
    /// two, the curve has no length.
    pub fn set(&mut self, points: &[DVec3], closed: bool) {
        if self.points == points && self.closed == closed {
            return;
        }
        points.clone_into(&mut self.points);
        self.closed = closed;
        self.samples.clear();
        if points.len() < 2 {
            return;
        }
        let chords = (points.len() - usize::from(!closed)) * CHORDS;
        self.samples.reserve(chords + 1);
        let mut last = Sample { position: points[0], distance: 0.0 };
        for chord in 0..=chords {
            let position = self.at_chord(chord as f64);
            last = Sample { position, distance: last.distance + position.distance(last.position) };
            self.samples.push(last);
        }
        self.radii.resize(2 * chords.div_ceil(LEAF_CHORDS).next_power_of_two(), 0.0);
        self.fit_capsules(self.root());
    }

    /// The length of the curve.
    pub fn length(&self) -> f64 {
        self.samples.last().map_or(0.0, |sample| sample.distance)
    }

    /// The point at `distance` along the curve. An open curve clamps it, and a closed one wraps it.
    pub fn at(&self, distance: f64) -> DVec3 {
        if self.samples.is_empty() {
            return self.points.first().copied().unwrap_or_default();
        }
        let length = self.length().max(f64::MIN_POSITIVE);
        let distance = if self.closed { distance.rem_euclid(length) } else { distance };
        let end = self.samples.partition_point(|sample| sample.distance < distance);
        let end = end.clamp(1, self.samples.len() - 1);
        let from = self.samples[end - 1].distance;
        let to = self.samples[end].distance;
        let t = if to > from { ((distance - from) / (to - from)).clamp(0.0, 1.0) } else { 0.0 };
        self.at_chord((end - 1) as f64 + t)
    }

    /// The distance along the curve of its nearest point to `point`.
    pub fn nearest(&self, point: DVec3) -> f64 {
        if self.samples.is_empty() {
            return 0.0;
        }
        let mut nearest = Nearest { sample: 0, distance_squared: f64::INFINITY };
        self.search(self.root(), point, &mut nearest);

        let along = self.samples[nearest.sample].distance;
        self.nearest_between(along - self.window(), along + self.window(), point)
    }

    /// As [`Self::nearest`], but only between two distances, by bisection. If the curve passes
    /// `point` more than once between them, it finds one of those passes.
    pub fn nearest_between(&self, mut low: f64, mut high: f64, point: DVec3) -> f64 {
        if !self.closed {
            low = low.clamp(0.0, self.length().max(0.0));
            high = high.clamp(0.0, self.length().max(0.0));
        }
        let step = self.window() / 64.0;
        let is_approaching = |t| {
            let along = low.lerp(high, t);
            let behind = self.at(along - step);
            let ahead = self.at(along + step);
            (ahead - behind).dot(point - ahead.midpoint(behind)) > 0.0
        };
        low.lerp(high, bisect(32, is_approaching))
    }

    /// On a loop, adds whole laps to `distance` to bring it nearest to `other`. Crossing the seam is
    /// then a small step.
    pub fn unwrapped(&self, distance: f64, other: f64) -> f64 {
        let lap = self.length();
        if self.closed && lap > 0.0 {
            distance + lap * ((other - distance) / lap).round()
        } else {
            distance
        }
    }

    /// The length of four mean chords.
    fn window(&self) -> f64 {
        self.length() / (self.samples.len().max(2) - 1) as f64 * 4.0
    }

    /// As [`Self::nearest`], but a local search that starts at `along`, by repeated projection on to
    /// the tangent. It stays on its own branch where the curve crosses itself.
    pub fn nearest_from(&self, mut along: f64, point: DVec3) -> f64 {
        const ITERATIONS: usize = 6;
        for _ in 0..ITERATIONS {
            along += (point - self.at(along)).dot(self.direction(along));
            if !self.closed {
                along = along.min(self.length()).max(0.0);
            }
        }
        along
    }

    /// The unit tangent at `distance` along the curve, by a central difference over half a metre.
    pub fn direction(&self, distance: f64) -> DVec3 {
        const STEP: f64 = 0.25;
        (self.at(distance + STEP) - self.at(distance - STEP)).normalize_or_zero()
    }

    /// A polyline with eight segments between each two control points, for debug drawing.
    pub fn polyline(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.samples.iter().step_by(CHORDS / 8).map(|sample| sample.position)
    }

    /// Evaluates the curve as a cubic Hermite segment. `chord` may have a fractional part.
    fn at_chord(&self, chord: f64) -> DVec3 {
        let span = (chord / CHORDS as f64).floor();
        let t = (chord / CHORDS as f64).fract();
        let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| self.control_point(span as isize + offset));
        let start_tangent = (c - a) / 2.0;
        let end_tangent = (d - b) / 2.0;
        let across = c - b;
        let quadratic = across * 3.0 - start_tangent * 2.0 - end_tangent;
        let cubic = start_tangent + end_tangent - across * 2.0;
        b + (start_tangent + (quadratic + cubic * t) * t) * t
    }

    /// Beyond the ends of an open curve, the control points are extrapolated in a straight line.
    fn control_point(&self, index: isize) -> DVec3 {
        let points = &self.points;
        let last = points.len() - 1;
        match usize::try_from(index) {
            _ if self.closed => points[index.rem_euclid(points.len() as isize) as usize],
            Err(_) => points[0] * 2.0 - points[1],
            Ok(index) if index > last => points[last] * 2.0 - points[last - 1],
            Ok(index) => points[index],
        }
    }
}

/// The bounding volume hierarchy.
impl Spline {
    fn root(&self) -> Node {
        Node { index: 0, first: 0, last: self.samples.len() - 1 }
    }

    /// Computes the radius of a node and of all its descendants, from the bottom up.
    fn fit_capsules(&mut self, node: Node) -> f64 {
        let radius = match node.children() {
            // No point of either child's axis is further from this axis than their shared end is.
            Some([left, right]) => {
                self.fit_capsules(left).max(self.fit_capsules(right))
                    + self.distance_to_axis(node, self.samples[left.last].position)
            }
            None => self.samples[node.first..node.last]
                .iter()
                .map(|sample| self.distance_to_axis(node, sample.position))
                .fold(0.0, f64::max),
        };
        self.radii[node.index] = radius;
        radius
    }

    fn distance_to_axis(&self, node: Node, point: DVec3) -> f64 {
        let start = self.samples[node.first].position;
        let axis = self.samples[node.last].position - start;
        let offset = point - start;
        let t = offset.dot(axis) / axis.length_squared().max(f64::MIN_POSITIVE);
        offset.distance(axis * t.clamp(0.0, 1.0))
    }

    /// A lower bound on the distance from `point` to any of a node's samples.
    fn distance_to_capsule(&self, node: Node, point: DVec3) -> f64 {
        let to_axis = self.distance_to_axis(node, point);
        let length = self.samples[node.last].distance - self.samples[node.first].distance;
        to_axis - self.radii[node.index] - ROUNDING * (to_axis + length)
    }

    /// Branch and bound, nearer child first. Among equally near samples, the first one wins.
    fn search(&self, node: Node, point: DVec3, nearest: &mut Nearest) {
        let Some(children) = node.children() else {
            for sample in node.first..=node.last {
                let distance_squared = self.samples[sample].position.distance_squared(point);
                if (distance_squared, sample) < (nearest.distance_squared, nearest.sample) {
                    *nearest = Nearest { sample, distance_squared };
                }
            }
            return;
        };
        let mut children = children.map(|child| (self.distance_to_capsule(child, point), child));
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        for (bound, child) in children {
            if bound <= nearest.distance_squared.sqrt() {
                self.search(child, point, nearest);
            }
        }
    }
}
