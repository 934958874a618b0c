//! Distance along a path over time, with continuous position and speed.

/// Segments of constant acceleration, starting from rest.
///
/// ```
/// use sightline_sim::motion::Travel;
///
/// let climb = Travel::default().to_speed(2.0, 5.0).stopping_at(1000.0, 11.0, 8.0);
/// assert_eq!(climb.at(5.0), (5.0, 2.0));
/// assert_eq!(climb.at(24.0), (1000.0, 0.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Travel(Vec<Knot>);

/// The end of a segment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Knot {
    time_s: f64,
    distance_m: f64,
    speed: f64,
}

impl Travel {
    /// Adds a segment that reaches `speed` in `seconds`.
    #[must_use]
    pub fn to_speed(mut self, speed: f64, seconds: f64) -> Self {
        let end = self.end();
        let distance_m = end.distance_m + end.speed.midpoint(speed) * seconds;
        self.0.push(Knot { time_s: end.time_s + seconds, distance_m, speed });
        self
    }

    /// Adds two segments, which accelerate and then brake, to stop at exactly `distance_m`.
    #[must_use]
    pub fn stopping_at(self, distance_m: f64, accelerate_s: f64, brake_s: f64) -> Self {
        let end = self.end();
        let left_m = distance_m - end.distance_m;
        let peak = (2.0 * left_m - end.speed * accelerate_s) / (accelerate_s + brake_s);
        let mut travel = self.to_speed(peak, accelerate_s);
        travel.0.push(Knot { time_s: travel.end().time_s + brake_s, distance_m, speed: 0.0 });
        travel
    }

    /// The distance and speed at `time_s`. After the last segment, the speed stays constant.
    pub fn at(&self, time_s: f64) -> (f64, f64) {
        let next = self.0.partition_point(|knot| knot.time_s <= time_s);
        let from = next.checked_sub(1).map_or(Knot::default(), |last| self.0[last]);
        let elapsed_s = (time_s - from.time_s).max(0.0);
        let rate = |to: &Knot| (to.speed - from.speed) / (to.time_s - from.time_s);
        let speed =
            from.speed + self.0.get(next).filter(|_| elapsed_s > 0.0).map_or(0.0, rate) * elapsed_s;
        (from.distance_m + from.speed.midpoint(speed) * elapsed_s, speed)
    }

    fn end(&self) -> Knot {
        self.0.last().copied().unwrap_or_default()
    }
}
