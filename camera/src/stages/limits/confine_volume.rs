//! A 3D confiner: keeps the camera's position inside a zone.
//!
//! The nearest allowed point jumps when the zone changes, or when another of its boxes becomes the
//! nearest. A spring eases that jump out. If a wall is in the way, the camera cuts instead.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{CueKind, Name};
use crate::math::{ConfinerJumpDetector, Damper, Response};
use crate::query::Layer;
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{LENGTH, SECONDS, numbers};
use crate::stages::{Context, Reads, Shot, Stage};

/// `confine_volume`: moves the camera to the nearest point of a zone's boxes.
#[doc(alias("Confiner3D"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ConfineVolume {
    /// The zone. Until the game publishes it, the camera is unconfined.
    pub zone: Name,
    /// The gap to keep from a box's faces. Boxes that join must overlap by twice this. Too low and
    /// the near plane can cross a wall; too high and the camera leaves the zone between boxes.
    pub margin: f64,
    /// How long the camera takes to move to another box, or to a new zone. Too low looks like a
    /// jump; too high and it stays outside the zone.
    pub transition_s: f64,
    #[serde(skip)]
    motion: Motion,
}

#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    /// The unconfined position and the nearest allowed one, in the last step.
    last: Option<[DVec3; 2]>,
    /// The world's origin in the last step, plus every shift since. A warp makes it wrong.
    origin: DVec3,
    jumps: ConfinerJumpDetector,
    /// From the nearest allowed position to the camera.
    offset: Damper<DVec3>,
}

impl Default for ConfineVolume {
    fn default() -> Self {
        Self { zone: "level".into(), margin: 0.0, transition_s: 1.0, motion: Motion::default() }
    }
}

impl Stage for ConfineVolume {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let wanted = shot.pose.position;
        let inside = cx.cues().zone(&self.zone).iter().map(|cuboid| {
            cx.draw(Shape::Cuboid(*cuboid), Meaning::Guide);
            let half = (cuboid.size / 2.0 - self.margin).max(DVec3::ZERO);
            let local = cuboid.pose().to_local(wanted);
            wanted + cuboid.rotation * (local.clamp(-half, half) - local)
        });
        let nearest = inside.min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)));
        let nearest = nearest.unwrap_or(wanted);

        let origin = cx.authored(DVec3::ZERO);
        if shot.cut || !origin.abs_diff_eq(self.motion.origin, 1e-3) {
            self.reset();
        }
        let Motion { last, jumps, offset, .. } = &mut self.motion;
        if let Some([last_wanted, last_nearest]) = last.replace([wanted, nearest])
            && jumps.is_jump(last_nearest.distance(nearest), last_wanted.distance(wanted), cx.dt)
        {
            let from = last_nearest + offset.gap();
            if cx.world().ray(from, nearest, Layer::Solid).is_some() {
                *offset = Damper::default();
                shot.cut = true;
            } else {
                offset.set_gap(from - nearest);
            }
        }
        let damping = Response::Spring.over(self.transition_s);
        shot.pose.position = nearest + offset.trail(DVec3::ZERO, damping, cx.dt);
        self.motion.origin = origin;
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Zone, &self.zone);
    }

    fn reset(&mut self) {
        self.motion = Motion::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.motion.origin += by;
        self.motion.last = self.motion.last.map(|last| last.map(|position| position + by));
    }

    fn inherit_state(&mut self, old: &Self) {
        self.motion = old.motion;
    }

    numbers!(margin: LENGTH; transition_s: SECONDS);
}
