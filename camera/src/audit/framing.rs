//! `occluded` and `off_screen`: a subject is not visible for longer than the limit.
//!
//! Method: each subject is projected to the screen, and a ray is cast to it from the lens. A timer
//! runs while any subject is outside the frame, and another while any ray is blocked.

use glam::DVec3;

use super::finding::{Episodes, Kind, KindSet, Measurement};
use super::limits::Limits;
use crate::trace::TraceLine;
use crate::{Layer, WorldQuery};

/// How much longer a subject may be out of sight during a blend.
const BLEND_GRACE_S: f64 = 3.0;
/// A view with no line for this long was not on screen, such as a pane while co-op players share a
/// view.
const ABSENT_S: f64 = 1.5;

/// The line of sight stops this short of a subject, which may be a point on the ground.
const SUBJECT_RADIUS_M: f64 = 0.15;
/// Just over 1, so that a subject which a hard limit holds on the frame's edge is still on screen.
const EDGE: f64 = 1.001;

#[derive(Debug, Default)]
pub(super) struct FramingDetector {
    off_screen: Option<Loss>,
    occluded: Option<Loss>,
    last_t: f64,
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
        exempt: KindSet,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        if line.t - std::mem::replace(&mut self.last_t, line.t) > ABSENT_S {
            self.off_screen = None;
            self.occluded = None;
        }
        let mut track = |loss: &mut Option<Loss>, kind, limit, is_lost: &dyn Fn(DVec3) -> bool| {
            if exempt.contains(kind) || !line.subjects.iter().copied().any(is_lost) {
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
                    Measurement { value: line.t - since_t, limit, unit: "s" },
                );
            }
        };
        track(&mut self.off_screen, Kind::OffScreen, limits.off_screen_s, &|subject| {
            line.project(subject).is_none_or(|screen| screen.abs().max_element() > EDGE)
        });
        if let Some(world) = world {
            track(&mut self.occluded, Kind::Occluded, limits.occluded_s, &|subject| {
                is_hidden(line, subject, world)
            });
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
