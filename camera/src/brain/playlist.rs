//! Which of its cameras a sequence, or a best-of, shows.

use super::cameras::Cameras;
use super::operator::Steering;
use crate::math::Angles;
use crate::query::Layer;
use crate::rig::{Camera, Role};
use crate::stages::probe::Probe;
use crate::stages::{Notes, Setting, Shot};

/// A hold this near its end has ended, so that rounding never costs a frame.
const ENDED_S: f64 = 1e-9;
/// A rival with nothing else in its favour must be this much nearer, or the choice would dither.
const NEARER: f64 = 0.8;

/// The selected camera, and the one that it shows: itself, unless it is a sequence or a best-of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Playing {
    pub(super) selected: usize,
    pub(super) shown: usize,
    /// How long a sequence has run, or a best-of has held its camera.
    elapsed_s: f64,
    /// How much of this frame had gone by when it changed camera.
    pub(super) late_s: f64,
}

impl Playing {
    #[inline]
    pub(super) fn next(
        last: Option<Self>,
        selected: usize,
        cameras: &mut Cameras,
        setting: &Setting<'_>,
        notes: &mut Notes,
    ) -> Self {
        let plain = Self { selected, shown: selected, elapsed_s: 0.0, late_s: 0.0 };
        match cameras.rig.role(selected) {
            Role::Stages | Role::Mix(_) => plain,
            Role::Sequence(_) | Role::BestOf(_) => plain.choose(last, cameras, setting, notes),
        }
    }

    #[inline(never)]
    fn choose(
        self,
        last: Option<Self>,
        cameras: &mut Cameras,
        setting: &Setting<'_>,
        notes: &mut Notes,
    ) -> Self {
        let selected = self.selected;
        let rig = cameras.rig.clone();
        let camera = &rig.cameras()[selected];
        let dt = setting.dt(camera.clock);
        let last = last.filter(|last| last.selected == selected);
        let elapsed_s = last.map_or(0.0, |last| last.elapsed_s) + dt;
        match rig.role(selected) {
            Role::Sequence(parts) => {
                let (index, shown_s) = due(camera, elapsed_s);
                Self { shown: parts[index], elapsed_s, late_s: (dt - shown_s).max(0.0), ..self }
            }
            Role::BestOf(parts) => {
                let held = last.map(|last| last.shown);
                let best = best(parts, held, cameras, setting, notes);
                match held.filter(|held| *held == best || elapsed_s < camera.min_hold_s - ENDED_S) {
                    Some(shown) => Self { shown, elapsed_s, ..self },
                    None => Self { shown: best, ..self },
                }
            }
            Role::Stages | Role::Mix(_) => self,
        }
    }
}

/// The entry of a sequence that is due, and how long it has been.
fn due(camera: &Camera, elapsed_s: f64) -> (usize, f64) {
    let total_s: f64 = camera.sequence.iter().map(|hold| hold.hold_s).sum();
    let mut left_s =
        if camera.repeat { (elapsed_s + ENDED_S) % total_s } else { elapsed_s + ENDED_S };
    let last = camera.sequence.len() - 1;
    for (index, hold) in camera.sequence[..last].iter().enumerate() {
        if left_s < hold.hold_s {
            return (index, left_s);
        }
        left_s -= hold.hold_s;
    }
    (last, left_s)
}

/// Judges each camera by its last shot. The rivals of the one that is held are kept running.
fn best(
    parts: &[usize],
    held: Option<usize>,
    cameras: &mut Cameras,
    setting: &Setting<'_>,
    notes: &mut Notes,
) -> usize {
    let ranks = parts.iter().map(|&part| {
        if Some(part) != held {
            cameras.step(part, Steering::Yoked(Angles::ZERO), setting, notes);
        }
        let shot = &cameras.get(part).shot;
        let distance = shot.focus.map_or(f64::MAX, |focus| focus.distance(shot.pose.position));
        let nearness = -distance * if Some(part) == held { NEARER } else { 1.0 };
        ((sees(shot, setting), cameras.rig.cameras()[part].priority), nearness, part)
    });
    let best = ranks.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.map_or(parts[0], |(_, _, part)| part)
}

fn sees(shot: &Shot, setting: &Setting<'_>) -> bool {
    let Some(focus) = shot.focus else { return false };
    let (camera, probe) =
        (shot.pose.position, Probe::for_lens(setting.world, &shot.lens, setting.aspect));
    let on_screen = shot.lens.project(shot.pose.to_local(focus), setting.aspect);
    // The ray stops short, because a focus at the feet is on the floor.
    on_screen.is_some_and(|at| at.abs().max_element() < 1.0)
        && probe.fits(camera)
        && setting
            .world
            .ray(camera, focus.move_towards(camera, probe.radius), Layer::Sight)
            .is_none()
}
