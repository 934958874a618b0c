//! Soft lock: a small yaw bias toward a nearby threat.
//!
//! The bias is a damped offset from the yaw that the camera would otherwise have. Only its change
//! is proposed, so it never accumulates, and it unwinds when the threat is gone.

use serde::Deserialize;

use crate::cues::{CueKind, Name};
use crate::math::{Damper, Response, smoothstep, wrap_deg};
use crate::report::Fault;
use crate::stages::check::{HALF_TURN, LENGTH, SECONDS, numbers};
use crate::stages::{Context, Reads, Shot, Stage};

/// The bias fades out over this outer fraction of the range and of the cone.
const FALLOFF: f64 = 0.25;

/// `soft_lock`: biases the yaw a few degrees toward a target that is near and roughly ahead.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SoftLock {
    /// The target to turn toward. While it is missing, the bias eases out.
    pub target: Name,
    /// The largest bias. Too low goes unnoticed; too high bends the player's path.
    pub max_deg: f64,
    /// The greatest distance to the target. Too low and it helps only in melee; too high and
    /// distant enemies tug the view.
    pub range: f64,
    /// The greatest angle to the target. Too low ignores threats at the screen's edge; too high and
    /// it turns toward ones that are off screen.
    pub within_deg: f64,
    /// How long the bias takes to change. Too low feels like a tug; too high and it comes late.
    pub damping_s: f64,
    #[serde(skip)]
    bias: Damper<f64>,
    /// The unbiased yaw before the last step, and that step's `dt`.
    #[serde(skip)]
    last: Option<(f64, f64)>,
}

impl Default for SoftLock {
    fn default() -> Self {
        Self {
            target: "enemy".into(),
            max_deg: 6.0,
            range: 14.0,
            within_deg: 70.0,
            damping_s: 1.5,
            bias: Damper::at(0.0),
            last: None,
        }
    }
}

impl Stage for SoftLock {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let dt = cx.assist_dt(0.0);
        if dt == 0.0 && cx.dt > 0.0 {
            // After look input, the player's yaw becomes the new unbiased yaw.
            self.reset();
            return Ok(());
        }
        let position = shot.goal()?.position;
        let before = self.bias.value();
        // Other assists turn the camera in this step too. Extrapolate their rate from the last
        // step.
        let unbiased_deg = shot.control.yaw_deg - before;
        let last = self.last.replace((unbiased_deg, dt)).filter(|(_, dt)| *dt > 0.0);
        let drift_deg =
            last.map_or(0.0, |(last_deg, last_dt)| (unbiased_deg - last_deg) * dt / last_dt);
        let wanted = cx.target(&self.target).map_or(0.0, |threat| {
            let toward = cx.horizontal(threat.position - position);
            let off_deg = wrap_deg(cx.angles_toward(toward).yaw_deg - (unbiased_deg + drift_deg));
            let inside =
                |limit: f64, value| 1.0 - smoothstep(limit * (1.0 - FALLOFF), limit, value);
            let weight =
                inside(self.range, toward.length()) * inside(self.within_deg, off_deg.abs());
            off_deg.clamp(-self.max_deg, self.max_deg) * weight
        });
        let after = self.bias.follow(wanted, Response::Spring.over(self.damping_s), dt);
        shot.steering.turn.yaw_deg += after - before;
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Target, &self.target);
    }

    fn reset(&mut self) {
        self.bias = Damper::at(0.0);
        self.last = None;
    }

    fn inherit_state(&mut self, old: &Self) {
        self.bias = old.bias;
        self.last = old.last;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(max_deg, within_deg: HALF_TURN; range: LENGTH; damping_s: SECONDS);
}
