//! `occluded` and `off_screen`: a subject is not visible for longer than the limit.
//!
//! Method: each subject is projected to the screen, and a ray is cast to it from the lens. A timer
//! runs while any subject is outside the frame, and another while any ray is blocked.

use glam::DVec3;

use super::dropped::{DroppedSubject, is_off_screen};
use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind, KindSet};
use super::limits::Limits;
use crate::trace::TraceLine;
use crate::{Layer, WorldQuery};

/// How much longer a subject may be out of sight during a blend.
const BLEND_GRACE_S: f64 = 3.0;

/// The line of sight stops this short of a subject, which may be a point on the ground.
const SUBJECT_RADIUS_M: f64 = 0.15;

#[derive(Debug, Default)]
pub(super) struct FramingDetector {
    off_screen: Option<Loss>,
    occluded: Option<Loss>,
    dropped: DroppedSubject,
}

/// A period in which some subject has not been visible.
#[derive(Clone, Copy, Debug)]
struct Loss {
    since_t: f64,
    blending: bool,
}

impl FramingDetector {
    pub(super) fn detect(
        &mut self,
        line: &TraceLine,
        has_new_camera: bool,
        exempt: KindSet,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        let mut track = |loss: &mut Option<Loss>, kind, limit, is_lost: bool| {
            if exempt.contains(kind) || !is_lost {
                *loss = None;
                return;
            }
            // A blend lists the incoming camera's subjects before it reaches them, so allow it
            // longer.
            loss.take_if(|loss| loss.blending != line.blending);
            let Loss { since_t, blending } =
                *loss.get_or_insert(Loss { since_t: line.t, blending: line.blending });
            let limit = if blending { limit + BLEND_GRACE_S } else { limit };
            if line.t - since_t > limit {
                episodes.record(
                    kind,
                    since_t,
                    line.t,
                    Measurement {
                        channel: Channel::Subject,
                        value: line.t - since_t,
                        limit,
                        unit: "s",
                    },
                );
            }
        };
        let is_any_off_screen = self.dropped.is_off_screen(line, has_new_camera)
            || line.subjects.iter().any(|subject| is_off_screen(line, *subject));
        track(&mut self.off_screen, Kind::OffScreen, limits.off_screen_s, is_any_off_screen);
        if let Some(world) = world {
            let is_any_hidden = line.subjects.iter().any(|it| is_hidden(line, *it, world));
            track(&mut self.occluded, Kind::Occluded, limits.occluded_s, is_any_hidden);
        }
    }
}

fn is_hidden(line: &TraceLine, subject: DVec3, world: &dyn WorldQuery) -> bool {
    let pose = line.steady_pose();
    let on_lens = |screen| pose.to_world(line.lens.unproject(screen, 0.0, line.aspect));
    let from = line.project(subject).map_or(pose.position, on_lens);
    let hit = world.ray(from, subject, Layer::Sight);
    hit.is_some_and(|hit| hit.distance < from.distance(subject) - SUBJECT_RADIUS_M)
}
