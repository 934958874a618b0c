//! `occluded` and `off_screen`: a subject cannot be seen, for longer than a moment.

use glam::DVec3;

use super::finding::{Episodes, Excess, Kind, Kinds};
use super::limits::Limits;
use crate::trace::TraceLine;
use crate::{Layer, WorldQuery};

/// How much longer a subject may be lost during a blend.
const BLEND_GRACE_S: f64 = 3.0;
/// A view with no line for this long was not being shown, like a pane while co-op players share one.
const ABSENT_S: f64 = 1.5;

/// The line of sight stops this short of a subject, which may be a point on the ground.
const SUBJECT_RADIUS_M: f64 = 0.15;
/// A hard limit that holds a subject on the frame's very edge is doing its job.
const EDGE: f64 = 1.001;

/// Since when some subject has been out of frame, and since when hidden.
#[derive(Debug, Default)]
pub(super) struct Framing {
    off_screen_t: Option<(f64, bool)>,
    occluded_t: Option<(f64, bool)>,
    last_t: f64,
}

impl Framing {
    pub(super) fn judge(
        &mut self,
        line: &TraceLine,
        exempt: Kinds,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        if line.t - std::mem::replace(&mut self.last_t, line.t) > ABSENT_S {
            (self.off_screen_t, self.occluded_t) = (None, None);
        }
        let mut watch =
            |since_t: &mut Option<(f64, bool)>, kind, limit, is_lost: &dyn Fn(DVec3) -> bool| {
                if exempt.contains(kind) || !line.subjects.iter().copied().any(is_lost) {
                    return *since_t = None;
                }
                // A blend lists the subjects of a shot that it has yet to reach, so it gets longer.
                since_t.take_if(|(_, blending)| *blending != line.blending);
                let (since_t, blending) = *since_t.get_or_insert((line.t, line.blending));
                let limit = if blending { limit + BLEND_GRACE_S } else { limit };
                if line.t - since_t > limit {
                    episodes.note(
                        kind,
                        since_t,
                        line.t,
                        Excess { value: line.t - since_t, limit, unit: "s" },
                    );
                }
            };
        watch(&mut self.off_screen_t, Kind::OffScreen, limits.off_screen_s, &|subject| {
            line.project(subject).is_none_or(|screen| screen.abs().max_element() > EDGE)
        });
        if let Some(world) = world {
            watch(&mut self.occluded_t, Kind::Occluded, limits.occluded_s, &|subject| {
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
