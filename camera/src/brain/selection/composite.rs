//! Which child camera a `sequence` or a `best_of` (Cinemachine's Clear Shot) shows.

use super::{Selection, TIME_EPSILON_S};
use crate::brain::pipeline::{CameraSet, ControlSource};
use crate::query::Layer;
use crate::rig::{Camera, Role};
use crate::stages::probe::Probe;
use crate::stages::{FrameContext, FrameReport, Shot};

/// Hysteresis: to win on distance alone, a camera must be within this fraction of the current one's.
const SWITCH_DISTANCE_RATIO: f64 = 0.8;

/// Sets the live camera of `selection` to one of the selected camera's children.
#[inline(never)]
pub(super) fn choose_child(
    selection: Selection,
    last: Option<Selection>,
    cameras: &mut CameraSet,
    frame: &FrameContext<'_>,
    report: &mut FrameReport,
) -> Selection {
    let rig = cameras.rig.clone();
    let camera = &rig.cameras()[selection.selected];
    let dt = frame.dt(camera.clock);
    let last = last.filter(|last| last.selected == selection.selected);
    let elapsed_s = last.map_or(0.0, |last| last.elapsed_s) + dt;
    match rig.role(selection.selected) {
        Role::Sequence(children) => {
            let (index, shown_s) = sequence_entry(camera, elapsed_s);
            let start_delay_s = (dt - shown_s).max(0.0);
            Selection { live: children[index], elapsed_s, start_delay_s, ..selection }
        }
        Role::BestOf(children) => {
            // After a rig swap, the camera on screen may no longer be one of the children.
            let current = last.map(|last| last.live).filter(|live| children.contains(live));
            let best = best_child(children, current, cameras, frame, report);
            let must_hold = elapsed_s < camera.min_hold_s - TIME_EPSILON_S;
            match current.filter(|current| *current == best || must_hold) {
                Some(live) => Selection { live, elapsed_s, ..selection },
                None => Selection { live: best, ..selection },
            }
        }
        Role::Stages | Role::Mix(_) => selection,
    }
}

/// The entry of a sequence that plays at `elapsed_s`, and for how long it has played.
fn sequence_entry(camera: &Camera, elapsed_s: f64) -> (usize, f64) {
    let mut time_s = elapsed_s + TIME_EPSILON_S;
    if camera.repeat {
        time_s %= camera.sequence.iter().map(|hold| hold.hold_s).sum::<f64>();
    }
    let last = camera.sequence.len() - 1;
    for (index, hold) in camera.sequence[..last].iter().enumerate() {
        if time_s < hold.hold_s {
            return (index, time_s);
        }
        time_s -= hold.hold_s;
    }
    (last, time_s)
}

/// Ranks the children by whether they see their subject, then by priority, then by distance.
///
/// All but `current` are stepped here. Blending steps that one, so it is ranked by its last shot.
fn best_child(
    children: &[usize],
    current: Option<usize>,
    cameras: &mut CameraSet,
    frame: &FrameContext<'_>,
    report: &mut FrameReport,
) -> usize {
    struct Score {
        child: usize,
        sees_subject: bool,
        priority: i32,
        distance: f64,
    }
    let scores = children.iter().map(|&child| {
        let is_current = Some(child) == current;
        if !is_current {
            cameras.step(child, ControlSource::NONE, frame, report);
        }
        let shot = &cameras.get(child).shot;
        let distance = shot.focus.map_or(f64::MAX, |focus| focus.distance(shot.pose.position));
        Score {
            child,
            sees_subject: sees_subject(shot, frame),
            priority: cameras.rig.cameras()[child].priority,
            distance: distance * if is_current { SWITCH_DISTANCE_RATIO } else { 1.0 },
        }
    });
    let best = scores.max_by(|a, b| {
        let by_quality = (a.sees_subject, a.priority).cmp(&(b.sees_subject, b.priority));
        by_quality.then(b.distance.total_cmp(&a.distance))
    });
    best.map_or(children[0], |score| score.child)
}

/// Whether the focus is on screen and unoccluded, from a camera that is not inside a wall.
fn sees_subject(shot: &Shot, frame: &FrameContext<'_>) -> bool {
    let Some(focus) = shot.focus else { return false };
    let camera = shot.pose.position;
    let probe = Probe::for_lens(frame.world, &shot.lens, frame.aspect);
    let screen = shot.lens.project(shot.pose.to_local(focus), frame.aspect);
    // The ray stops short, because a focus at the feet touches the floor.
    let ray_end = focus.move_towards(camera, probe.radius);
    screen.is_some_and(|at| at.abs().max_element() < 1.0)
        && probe.fits(camera)
        && frame.world.ray(camera, ray_end, Layer::Sight).is_none()
}
