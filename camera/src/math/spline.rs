//! A smooth curve through points, measured by distance.

use glam::{DVec3, FloatExt};

use super::largest;

/// Each span is measured as this many chords.
const CHORDS: usize = 64;

/// A Catmull-Rom spline through at least two points.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spline {
    points: Vec<DVec3>,
    closed: bool,
    /// The end of each chord, and the distance to it along the curve.
    marks: Vec<(DVec3, f64)>,
}

impl Spline {
    /// Takes new points, and measures the curve again if they differ.
    pub(crate) fn set(&mut self, points: &[DVec3], closed: bool) {
        if self.points == points && self.closed == closed {
            return;
        }
        points.clone_into(&mut self.points);
        self.closed = closed;
        self.marks.clear();
        let mut mark = (points[0], 0.0);
        for chord in 0..=(points.len() - usize::from(!closed)) * CHORDS {
            let point = self.at_chord(chord as f64);
            mark = (point, mark.1 + point.distance(mark.0));
            self.marks.push(mark);
        }
    }

    pub(crate) fn length(&self) -> f64 {
        self.marks.last().map_or(0.0, |mark| mark.1)
    }

    /// The point `distance` along. An open curve holds its ends, and a closed one goes round.
    pub(crate) fn at(&self, distance: f64) -> DVec3 {
        let length = self.length().max(f64::MIN_POSITIVE);
        let distance = if self.closed { distance.rem_euclid(length) } else { distance };
        let end = self.marks.partition_point(|mark| mark.1 < distance);
        let end = end.clamp(1, self.marks.len() - 1);
        let (from, to) = (self.marks[end - 1].1, self.marks[end].1);
        let part = if to > from { ((distance - from) / (to - from)).clamp(0.0, 1.0) } else { 0.0 };
        self.at_chord((end - 1) as f64 + part)
    }

    /// The distance along the curve of its nearest point to `point`.
    pub(crate) fn nearest(&self, point: DVec3) -> f64 {
        let away = |index: &usize| self.marks[*index].0.distance_squared(point);
        let best = (0..self.marks.len()).min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(0);
        let reach = self.length() / (self.marks.len() - 1) as f64 * 4.0;
        let (mut low, mut high) = (self.marks[best].1 - reach, self.marks[best].1 + reach);
        if !self.closed {
            (low, high) = (low.max(0.0), high.min(self.length()));
        }
        let still_closing = |part| {
            let along = low.lerp(high, part);
            let (behind, ahead) = (self.at(along - reach / 64.0), self.at(along + reach / 64.0));
            (ahead - behind).dot(point - ahead.midpoint(behind)) > 0.0
        };
        low.lerp(high, largest(32, still_closing))
    }

    /// As [`Self::nearest`], for a point that was lately nearest to `along`. Its cost does not grow
    /// with the curve, and it keeps to its own branch where the curve crosses itself.
    pub(crate) fn nearest_from(&self, along: f64, point: DVec3) -> f64 {
        (0..6).fold(along, |along, _| {
            let along = along + (point - self.at(along)).dot(self.direction(along));
            if self.closed { along } else { along.min(self.length()).max(0.0) }
        })
    }

    /// The way that the curve runs, `distance` along.
    pub(crate) fn direction(&self, distance: f64) -> DVec3 {
        const STEP: f64 = 0.25;
        (self.at(distance + STEP) - self.at(distance - STEP)).normalize_or_zero()
    }

    /// A few points on each span, for drawing.
    pub(crate) fn outline(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.marks.iter().step_by(CHORDS / 8).map(|mark| mark.0)
    }

    fn at_chord(&self, chord: f64) -> DVec3 {
        let (span, t) = ((chord / CHORDS as f64).floor(), (chord / CHORDS as f64).fract());
        let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| self.point(span as isize + offset));
        let (leaving, arriving, across) = ((c - a) / 2.0, (d - b) / 2.0, c - b);
        let square = across * 3.0 - leaving * 2.0 - arriving;
        b + (leaving + (square + (leaving + arriving - across * 2.0) * t) * t) * t
    }

    /// An open curve carries straight on past its ends.
    fn point(&self, index: isize) -> DVec3 {
        let (points, last) = (&self.points, self.points.len() - 1);
        match usize::try_from(index) {
            _ if self.closed => points[index.rem_euclid(points.len() as isize) as usize],
            Err(_) => points[0] * 2.0 - points[1],
            Ok(index) if index > last => points[last] * 2.0 - points[last - 1],
            Ok(index) => points[index],
        }
    }
}
