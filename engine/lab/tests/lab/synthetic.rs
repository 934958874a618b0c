//! Cameras written as functions of time, and sampled at every frame rate.

use std::collections::BTreeSet;

use glam::{DQuat, DVec3};
use sightline_camera::audit::{Audit, Auditor, Kind, Limits};
use sightline_camera::trace::TraceLine;
use sightline_camera::{Lens, Pose, WorldQuery};
use sightline_sim::level::{Collider, Level, Shape};
use sightline_sim::physics::CameraWorld;

pub(crate) const SECONDS: f64 = 8.0;
pub(crate) const BOOM: DVec3 = DVec3::new(0.0, 1.5, 4.0);

/// A camera: the frame that ends at `t`, and was `dt` long.
pub(crate) trait Camera: Fn(f64, f64) -> TraceLine {}
impl<F: Fn(f64, f64) -> TraceLine> Camera for F {}

/// The frame times of each frame rate, with its name.
pub(crate) fn clocks() -> Vec<(String, Vec<f64>)> {
    let even = [30.0, 60.0, 90.0, 144.0, 240.0].map(|hz: f64| {
        (
            format!("{hz} Hz"),
            (0..=(SECONDS * hz) as u32).map(|frame| f64::from(frame) / hz).collect(),
        )
    });
    let uneven = [1, 2, 3].map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut frame = 0;
        let times = std::iter::successors(Some(0.0), |t| {
            frame += 1;
            Some(t + if frame % 150 == 40 { 0.1 } else { 1.0 / 240.0 + random.f64() * 0.025 })
        });
        (format!("uneven {seed}"), times.take_while(|t| *t <= SECONDS).collect())
    });
    even.into_iter().chain(uneven).collect()
}

pub(crate) fn sample(times: &[f64], camera: &impl Camera) -> Vec<TraceLine> {
    let last = times[..1].iter().chain(times);
    times.iter().zip(last).map(|(&t, last_t)| camera(t, t - last_t)).collect()
}

pub(crate) fn audit(lines: &[TraceLine], world: Option<&dyn WorldQuery>, limits: Limits) -> Audit {
    let mut auditor = Auditor::new(limits);
    for line in lines.iter() {
        auditor.push(line, world).unwrap();
    }
    auditor.finish(world)
}

/// Asserts that exactly these kinds are found, at every frame rate.
#[track_caller]
pub(crate) fn finds_in(world: Option<&dyn WorldQuery>, kinds: &[Kind], camera: impl Camera) {
    for (clock, times) in clocks() {
        let audit = audit(&sample(&times, &camera), world, Limits::default());
        let found: BTreeSet<Kind> = audit.findings.iter().map(|finding| finding.kind).collect();
        assert_eq!(found, kinds.iter().copied().collect(), "at {clock}: {:#?}", audit.findings);
    }
}

#[track_caller]
pub(crate) fn finds(kinds: &[Kind], camera: impl Camera) {
    finds_in(None, kinds, camera);
}

/// The same, and again with only the fields that a trace must have.
#[track_caller]
pub(crate) fn always_finds(kinds: &[Kind], camera: impl Camera) {
    finds(kinds, &camera);
    finds(kinds, |t, dt| {
        let line = camera(t, dt);
        TraceLine::new(t, line.pose, line.lens)
    });
}

/// A 60° camera at `position`, looking at its subject.
pub(crate) fn looking_at_subject(t: f64, position: DVec3, subject: DVec3) -> TraceLine {
    let mut line = TraceLine::new(t, Pose::looking_at(position, subject), Lens::perspective(60.0));
    line.subjects.push(subject);
    line
}

/// An 8 m/s run that weaves at up to 8 m/s².
pub(crate) fn weave(t: f64) -> DVec3 {
    DVec3::new(2.0 * (2.0 * t).sin(), 1.0, -8.0 * t)
}

/// A good camera, rigidly behind the weave.
pub(crate) fn chase(t: f64) -> TraceLine {
    looking_at_subject(t, weave(t) + BOOM, weave(t))
}

/// The chase, changed by `edit`.
pub(crate) fn chase_with(edit: impl Fn(f64, &mut TraceLine)) -> impl Camera {
    move |t, _| {
        let mut line = chase(t);
        edit(t, &mut line);
        line
    }
}

/// A camera that lags `path` so that 1% of a gap is left after `damping_s`.
pub(crate) fn lagging(damping_s: f64, path: impl Fn(f64) -> DVec3) -> impl Camera {
    const STEP_S: f64 = 1e-4;
    let kept = 0.01_f64.powf(STEP_S / damping_s);
    let mut position = path(0.0);
    let steps = (0..=(SECONDS / STEP_S) as u32 + 1).map(|step| {
        position = path(f64::from(step) * STEP_S).lerp(position, kept);
        position
    });
    let positions: Vec<DVec3> = steps.collect();
    move |t: f64, _| {
        let step = (t / STEP_S) as usize;
        looking_at_subject(
            t,
            positions[step].lerp(positions[step + 1], t / STEP_S - step as f64) + BOOM,
            path(t),
        )
    }
}

/// From 0 to 1, smoothly, over `seconds` from `start`.
pub(crate) fn ease(t: f64, start: f64, seconds: f64) -> f64 {
    let x = ((t - start) / seconds).clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

pub(crate) fn after(t: f64, start: f64) -> f64 {
    f64::from(t >= start)
}

/// White noise from −1 to 1.
pub(crate) fn noise(t: f64) -> f64 {
    fastrand::Rng::with_seed(t.to_bits()).f64() * 2.0 - 1.0
}

pub(crate) fn yaw(deg: f64) -> DQuat {
    DQuat::from_rotation_y(deg.to_radians())
}

pub(crate) fn roll(deg: f64) -> DQuat {
    DQuat::from_rotation_z(deg.to_radians())
}

/// A world of boxes, each a centre and a size.
pub(crate) fn boxes(boxes: &[([f64; 3], [f32; 3])]) -> CameraWorld {
    let mut level = Level::default();
    level.colliders.extend(
        boxes.iter().map(|&(center, size)| Collider::new(Shape::Box(size.into()), center.into())),
    );
    CameraWorld::new(&level)
}
