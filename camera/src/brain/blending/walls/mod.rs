//! Keeps a blend out of walls.
//!
//! When a blend starts, its path is sphere-cast against the world, and a [`BlendPath`] is chosen.
//! Both ends keep moving, so each frame's position is checked again and pushed out of any wall.

mod detour;

use glam::DVec3;

use detour::{Detour, DetourSearch};

use crate::brain::pipeline::{BlendHints, Winding, interpolate};
use crate::query::Layer;
use crate::rig::Path;
use crate::stages::probe::{POLE_WIDTH, Probe};
use crate::stages::toolkit::{BodyGoal, BoomCaster, CameraBody};
use crate::stages::{FrameContext, Shot};

/// A curved path is sphere-cast as this many straight segments.
const CURVE_SEGMENTS: u32 = 8;
/// Two cameras share a boom if their pivots are within a metre, and their directions within 30°.
const SAME_PIVOT_DISTANCE: f64 = 1.0;
const SAME_DIRECTION_COS: f64 = 0.866;
/// The highest average speed along a detour, in metres a second.
const DETOUR_SPEED: f64 = 8.0;

/// How one blend deals with walls.
#[derive(Clone, Copy, Debug)]
pub(super) enum BlendPath {
    /// The blend's own path is clear.
    Direct,
    /// Both ends are on the player's boom, so the camera goes round a wall as either camera would.
    /// A cut between two such similar views would be a jump cut.
    OnBoom(CameraBody),
    /// It waits while a detour is looked for.
    Searching(DetourSearch),
    /// It goes round a wall. Only one-shot mode does this.
    Detour(Detour),
    /// A wall is in the way, and there is no detour.
    Blocked,
}

/// The sphere that encloses a shot's near plane.
pub(super) fn probe_for<'a>(shot: &Shot, frame: &FrameContext<'a>) -> Probe<'a> {
    Probe::for_lens(frame.world, &shot.lens, frame.aspect)
}

impl BlendPath {
    /// `shares_control` says that both cameras use the same control rotation.
    pub(super) fn plan(
        from: &Shot,
        to: &Shot,
        hints: BlendHints,
        shares_control: bool,
        one_shot: bool,
        frame: &FrameContext<'_>,
    ) -> Self {
        let is_same_boom = |(a, b): (DVec3, DVec3)| {
            a.distance(b) < SAME_PIVOT_DISTANCE
                && from.pose.forward().dot(to.pose.forward()) > SAME_DIRECTION_COS
        };
        if shares_control
            && let Some((pivot, _)) =
                from.pivot.zip(to.pivot).filter(|pivots| is_same_boom(*pivots))
        {
            return Self::OnBoom(CameraBody::new(pivot, from.pose.position));
        }
        let probe = probe_for(from, frame).at_least(probe_for(to, frame).radius);
        let segments = if hints.path == Path::Straight { 1 } else { CURVE_SEGMENTS };
        let mut winding = Winding::default();
        let mut last = from.pose.position;
        let is_clear = (1..=segments).all(|segment| {
            let weight = f64::from(segment) / f64::from(segments);
            let next = interpolate(from, to, weight, hints, &mut winding, frame).pose.position;
            probe.sweep(std::mem::replace(&mut last, next), next).is_none()
        });
        if is_clear {
            Self::Direct
        } else if one_shot {
            let ends = [from.pose.position, to.pose.position];
            Self::Searching(DetourSearch::new(ends, [from.pivot, to.pivot], probe))
        } else {
            Self::Blocked
        }
    }

    /// The shortest time that a blend along this path may take.
    pub(super) fn min_seconds(&self, from: &Shot, to: &Shot) -> f64 {
        self.min_seconds_between([from.pose.position, to.pose.position])
    }

    pub(super) fn min_seconds_between(&self, [from, to]: [DVec3; 2]) -> f64 {
        let Self::Detour(detour) = self else { return 0.0 };
        detour.length(from, to) / DETOUR_SPEED
    }

    /// Whether a wall has pushed the camera off the path, so that ending the blend would pop.
    pub(super) fn is_displaced(&self) -> bool {
        matches!(self, Self::OnBoom(body) if !body.is_on_boom())
    }

    /// Moves an interpolated shot on to this path, and out of any wall that it grazes. `ends` are the
    /// current positions of the blend's two shots. Returns false if it is stopped by a wall.
    pub(super) fn constrain(
        &mut self,
        shot: &mut Shot,
        ends: [DVec3; 2],
        weight: f64,
        dt: f64,
        frame: &FrameContext<'_>,
    ) -> bool {
        match self {
            Self::Detour(detour) => shot.pose.position = detour.at(ends[0], ends[1], weight),
            Self::OnBoom(body) => return follow_boom(body, shot, dt, frame),
            _ => {}
        }
        let probe = probe_for(shot, frame);
        let position = &mut shot.pose.position;
        if !probe.fits(*position) {
            let is_near = |freed: &DVec3| freed.distance(*position) < probe.radius;
            let Some(freed) = probe.depenetrate(*position).filter(is_near) else { return false };
            *position = freed;
        }
        // A position that neither end nor the last frame can see has tunnelled through a wall.
        let last = frame.previous.map(|pose| pose.position);
        last.into_iter()
            .chain(ends)
            .any(|from| frame.world.ray(from, *position, Layer::Solid).is_none())
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        match self {
            Self::OnBoom(body) => body.shift(by),
            Self::Searching(search) => search.shift(by),
            Self::Detour(detour) => detour.shift(by),
            Self::Direct | Self::Blocked => {}
        }
    }
}

/// Moves `body` after the blended shot, as `collide` moves a camera whose boom is blocked. Returns
/// false if it has no way there.
fn follow_boom(body: &mut CameraBody, shot: &mut Shot, dt: f64, frame: &FrameContext<'_>) -> bool {
    let Some(pivot) = shot.pivot else { return true };
    let probe = probe_for(shot, frame);
    let pivot = probe.depenetrate(pivot).unwrap_or(pivot);
    if shot.cut {
        *body = CameraBody::new(pivot, probe.move_toward(pivot, shot.pose.position));
    }
    let up = frame.up_frame * DVec3::Y;
    let caster = BoomCaster { probe, margin: 0.0, pole_width: POLE_WIDTH, up };
    let goal = BodyGoal::cast(&caster, pivot, shot.pose.position);
    let Some(position) = body.step(probe, &goal, dt) else { return false };
    shot.pose.position = position;
    true
}
