//! Snapshot interpolation: a smooth target from late, uneven network updates.

use std::collections::VecDeque;

use super::Target;

/// The number of snapshots kept: over a second and a half at 20 Hz.
const MAX_SNAPSHOTS: usize = 32;
/// With no newer snapshot, the target is extrapolated and slows to a stop with this time constant.
const COAST_S: f64 = 0.25;

/// The recent snapshots of one remote target. Sample them a little in the past, then draw and
/// publish the result. A delay of three snapshot intervals covers two lost in a row.
#[derive(Clone, Debug, Default)]
pub struct Snapshots(VecDeque<(f64, Target)>);

impl Snapshots {
    /// Adds the target as it was at the server's `time_s`. They may come in any order.
    pub fn push(&mut self, time_s: f64, target: Target) {
        if !time_s.is_finite() || !target.is_valid() {
            return;
        }
        match self.0.binary_search_by(|(time, _)| time.total_cmp(&time_s)) {
            Ok(again) => self.0[again].1 = target,
            Err(index) => self.0.insert(index, (time_s, target)),
        }
        if self.0.len() > MAX_SNAPSHOTS {
            self.0.pop_front();
        }
    }

    /// The target at `time_s`, with its velocity continuous across snapshots.
    pub fn sample(&self, time_s: f64) -> Option<Target> {
        let next = self.0.partition_point(|(time, _)| *time <= time_s);
        let &(start, from) = self.0.get(next.saturating_sub(1))?;
        let Some(&(end, to)) = self.0.get(next).filter(|_| next > 0) else {
            let left = (-(time_s - start).max(0.0) / COAST_S).exp();
            let position = from.position + from.velocity * (COAST_S * (1.0 - left));
            return Some(Target { position, velocity: from.velocity * left, ..from });
        };
        // Cubic Hermite interpolation, which matches both snapshots' positions and velocities.
        let (span, since) = (end - start, time_s - start);
        let mean_velocity = (to.position - from.position) / span;
        let square = (mean_velocity * 3.0 - from.velocity * 2.0 - to.velocity) / span;
        let cube = (from.velocity + to.velocity - mean_velocity * 2.0) / (span * span);
        Some(Target {
            position: from.position + (from.velocity + (square + cube * since) * since) * since,
            velocity: from.velocity + (square * 2.0 + cube * (3.0 * since)) * since,
            rotation: from.rotation.slerp(to.rotation, since / span),
            ..from
        })
    }
}
