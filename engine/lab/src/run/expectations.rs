//! Checks a run against its scenario's `expect`.

use std::collections::{BTreeSet, HashMap};

use glam::{DQuat, DVec2, DVec3};
use sightline_camera::audit::{Audit, Kind};
use sightline_camera::math::Angles;

use super::runner::Run;
use super::sweep::Sweep;
use crate::scenario::{
    AllowedFindings, Expect, FIRST_BOX_ID, FrameCheck, INSTANT_S, Range, TOLERANCE,
};

/// The name of a check's target, or `None` for the shot's first subject.
type TargetName<'a> = Option<&'a str>;

/// Applies `expect.frames` to each frame of a run.
///
/// The checks are sorted by start time, and a frame visits only those that cover it (a sweep line).
/// So an `at` check costs one frame, however long the run is.
pub(super) struct FrameChecker<'a> {
    /// In the file's order.
    checks: Vec<CheckState<'a>>,
    /// The indices of the checks that have not started, the next one last.
    pending: Vec<usize>,
    active: Vec<usize>,
    /// The camera's offset from each target on the first frame that had it: `lag_m`'s default rest.
    first_offsets: HashMap<TargetName<'a>, DVec3>,
    /// The targets whose first offset is needed, but which have not appeared yet.
    awaited_targets: Vec<TargetName<'a>>,
    /// The rendered position in the previous frame.
    last_position: Option<DVec3>,
}

impl<'a> FrameChecker<'a> {
    pub(super) fn new(expect: &'a Expect) -> Self {
        let checks = &expect.frames;
        let start_t = |index: usize| checks[index].start_t().unwrap_or(f64::NEG_INFINITY);
        let mut pending: Vec<usize> = (0..checks.len()).collect();
        pending.sort_by(|a, b| start_t(*b).total_cmp(&start_t(*a)));
        let awaited_targets: BTreeSet<_> = checks
            .iter()
            .filter(|check| check.lag_m.is_some() && check.rest_offset.is_none())
            .map(|check| check.target.as_deref())
            .collect();
        Self {
            checks: checks.iter().map(|check| CheckState::new(check)).collect(),
            pending,
            active: Vec::new(),
            first_offsets: HashMap::new(),
            awaited_targets: awaited_targets.into_iter().collect(),
            last_position: None,
        }
    }

    /// Checks the run's latest frame.
    pub(super) fn check_frame(&mut self, run: &Run<'_>) {
        let line = run.line();
        self.awaited_targets.retain(|name| {
            let Some(target) = target_position(run, *name) else { return true };
            self.first_offsets.insert(*name, line.steady_pose().position - target);
            false
        });
        let position = line.pose.position;
        let travel = position - self.last_position.replace(position).unwrap_or(position);
        let velocity = if line.dt > 0.0 { travel / line.dt } else { DVec3::ZERO };

        let has_started = |index: &mut usize| {
            self.checks[*index].check.start_t().is_none_or(|start_t| line.t >= start_t - INSTANT_S)
        };
        while let Some(index) = self.pending.pop_if(has_started) {
            self.active.push(index);
        }
        self.active.retain(|index| {
            let state = &mut self.checks[*index];
            if state.check.to.is_some_and(|to| line.t > to + INSTANT_S) {
                return false;
            }
            let first_offset = self.first_offsets.get(&state.check.target.as_deref()).copied();
            state.check_frame(run, velocity, first_offset);
            state.check.at.is_none()
        });
    }

    /// A message for each key that failed. A check that covered no frame fails too.
    pub(super) fn failures(self) -> Vec<String> {
        let mut failures = Vec::new();
        for (index, state) in self.checks.into_iter().enumerate() {
            for failure in state.failures {
                failures.push(format!("frames[{index}]: {}", failure.message));
            }
            if !state.has_run {
                failures.push(format!(
                    "frames[{index}]: no frame ends in its time; widen it, or use `at`"
                ));
            }
        }
        failures
    }
}

fn target_position(run: &Run<'_>, name: TargetName<'_>) -> Option<DVec3> {
    match name {
        Some(name) => run.target(name).map(|target| target.position),
        None => run.line().subjects.first().copied(),
    }
}

/// One of `expect.frames`, with its results so far.
struct CheckState<'a> {
    check: &'a FrameCheck,
    has_run: bool,
    /// The worst frame of each key that has failed.
    failures: Vec<Failure>,
}

struct Failure {
    key: &'static str,
    /// How far the value was outside what is expected.
    miss: f64,
    message: String,
}

impl<'a> CheckState<'a> {
    fn new(check: &'a FrameCheck) -> Self {
        Self { check, has_run: false, failures: Vec::new() }
    }

    fn check_frame(&mut self, run: &Run<'_>, velocity: DVec3, first_offset: Option<DVec3>) {
        self.has_run = true;
        let check = self.check;
        let line = run.line();
        let t = line.t;
        let pose = line.steady_pose();
        let target = target_position(run, check.target.as_deref());
        let offset = target.map(|target| pose.position - target);

        if let Some(camera) = check.camera.as_ref().filter(|camera| **camera != line.camera) {
            self.fail("camera", 1.0, || {
                format!("at {t:.3} s, camera is `{}`; expected `{camera}`", line.camera)
            });
        }
        if check.blending == Some(!line.blending) {
            self.fail("blending", 1.0, || {
                format!("at {t:.3} s, blending is {}; expected {}", line.blending, !line.blending)
            });
        }
        if let Some(pixels) = check.pixels_per_m.map(|per_m| line.pose.position * per_m) {
            let miss = (pixels - pixels.round()).abs().max_element();
            if miss > TOLERANCE {
                self.fail("pixels_per_m", miss, || {
                    format!("at {t:.3} s, the camera is at {pixels:.3} px; expected whole pixels")
                });
            }
        }
        for (index, range) in (0..).zip(&check.box_opacity) {
            let faded = run.brain().faded().iter().find(|it| it.id.0 == FIRST_BOX_ID + index);
            let found = faded.map_or(1.0, |faded| faded.opacity);
            if range.miss(found) > 0.0 {
                self.fail("box_opacity", range.miss(found), || {
                    format!("at {t:.3} s, box_opacity[{index}] is {found:.4}; expected {range}")
                });
            }
        }
        let within_m = check.within_m.unwrap_or(TOLERANCE);
        for (key, expected, found) in
            [("position", check.position, Some(pose.position)), ("offset", check.offset, offset)]
        {
            let Some(expected) = expected else { continue };
            match found.map(|found| (found, found.distance(expected))) {
                Some((_, gap_m)) if gap_m <= within_m => {}
                Some((found, gap_m)) => self.fail(key, gap_m, || {
                    format!("at {t:.3} s, {key} is {found:.4}; expected within {within_m} m of {expected}")
                }),
                None => self.unmeasurable(key, t),
            }
        }

        let (angles, roll_deg) = Angles::with_roll(pose.rotation);
        let unwrapped =
            |range: Option<Range>, angle_deg| range.map(|range| range.unwrap_deg(angle_deg));
        let heading_deg = Angles::toward(run.brain().view().basis.forward).yaw_deg;
        let screen = target.map(|target| line.project(target).unwrap_or(DVec2::INFINITY));
        let held = run.brain().view().held;
        let lag = offset.zip(check.rest_offset.or(first_offset));
        let corners =
            |depth| line.lens.corners(depth, line.aspect).map(|corner| pose.to_world(corner));
        // Of the points where the frustum's four edges meet y = 0, the one furthest out of range.
        let worst_ground = |range: Option<Range>, axis: usize| {
            let ground_hit = |(from, to): (DVec3, DVec3)| match from.y / (from.y - to.y) {
                part @ 0.0.. => from.lerp(to, part)[axis],
                _ => f64::INFINITY,
            };
            let range = range?;
            let hits = corners(0.0).into_iter().zip(corners(1.0)).map(ground_hit);
            hits.max_by(|a, b| range.miss(*a).total_cmp(&range.miss(*b)))
        };
        for (key, range, found) in [
            ("ground_x", check.ground_x, worst_ground(check.ground_x, 0)),
            ("ground_z", check.ground_z, worst_ground(check.ground_z, 2)),
            ("x", check.x, Some(pose.position.x)),
            ("y", check.y, Some(pose.position.y)),
            ("z", check.z, Some(pose.position.z)),
            ("velocity_x", check.velocity_x, Some(velocity.x)),
            ("velocity_y", check.velocity_y, Some(velocity.y)),
            ("yaw_deg", check.yaw_deg, unwrapped(check.yaw_deg, angles.yaw_deg)),
            ("pitch_deg", check.pitch_deg, Some(angles.pitch_deg)),
            ("roll_deg", check.roll_deg, unwrapped(check.roll_deg, roll_deg)),
            ("heading_deg", check.heading_deg, unwrapped(check.heading_deg, heading_deg)),
            ("vfov_deg", check.vfov_deg, Some(line.lens.vfov_deg)),
            ("hfov_deg", check.hfov_deg, Some(line.lens.hfov_deg(line.aspect))),
            ("ortho_height", check.ortho_height, Some(line.lens.ortho_height)),
            ("distance_m", check.distance_m, offset.map(DVec3::length)),
            ("lag_m", check.lag_m, lag.map(|(offset, rest)| offset.distance(rest))),
            ("screen_x", check.screen_x, screen.map(|screen| screen.x)),
            ("screen_y", check.screen_y, screen.map(|screen| screen.y)),
            (
                "shake_deg",
                check.shake_deg,
                Some(super::angle_between_deg(pose.rotation, line.pose.rotation)),
            ),
            ("shake_m", check.shake_m, Some(pose.position.distance(line.pose.position))),
            ("sights", check.sights, Some(run.brain().view().sights)),
            (
                "held_deg",
                check.held_deg,
                held.map(|held| super::angle_between_deg(held.pose.rotation, DQuat::IDENTITY)),
            ),
            ("avatar_opacity", check.avatar_opacity, Some(run.brain().view().avatar_opacity)),
        ] {
            match (range, found) {
                (Some(range), Some(found)) if range.miss(found) > 0.0 => {
                    self.fail(key, range.miss(found), || {
                        format!("at {t:.3} s, {key} is {found:.4}; expected {range}")
                    });
                }
                (Some(_), None) => self.unmeasurable(key, t),
                _ => {}
            }
        }
    }

    fn unmeasurable(&mut self, key: &'static str, t: f64) {
        let reason = match key {
            "held_deg" => "the live camera holds no weapon",
            _ => "name a `target` that is there",
        };
        self.fail(key, f64::INFINITY, || {
            format!("at {t:.3} s, {key} has nothing to be measured to; {reason}")
        });
    }

    /// Records a failure, if it is the worst so far for `key`.
    fn fail(&mut self, key: &'static str, miss: f64, message: impl FnOnce() -> String) {
        match self.failures.iter_mut().find(|failure| failure.key == key) {
            Some(worst) if miss > worst.miss => *worst = Failure { key, miss, message: message() },
            Some(_) => {}
            None => self.failures.push(Failure { key, miss, message: message() }),
        }
    }
}

/// Checks the expectations about the whole run, and returns a message for each that fails.
pub(super) fn check_totals(
    expect: &Expect,
    audit: &Audit,
    diagnostics: usize,
    sweep: Option<&Sweep>,
) -> Vec<String> {
    let mut totals = vec![
        ("cuts".to_owned(), expect.cuts, audit.cuts as f64),
        ("exempt_s".into(), expect.exempt_s, audit.exempt_s),
        ("diagnostics".into(), expect.diagnostics, diagnostics as f64),
    ];
    let at_most = |count: u32| Some(Range::at_most(count.into()));
    match &expect.findings {
        Some(AllowedFindings::Total(count)) => {
            totals.push(("findings".into(), at_most(*count), audit.findings.len() as f64))
        }
        Some(AllowedFindings::ByKind(counts)) => totals.extend(Kind::ALL.iter().map(|kind| {
            (
                format!("findings.{kind}"),
                at_most(counts.get(kind).copied().unwrap_or(0)),
                audit.count(*kind) as f64,
            )
        })),
        None => {}
    }
    if let Some((limits, sweep)) = expect.sweep.as_ref().zip(sweep) {
        totals.push((
            "sweep.position_m".into(),
            limits.position_m.map(Range::at_most),
            sweep.position_m(),
        ));
        totals.push((
            "sweep.angle_deg".into(),
            limits.angle_deg.map(Range::at_most),
            sweep.angle_deg(),
        ));
    }
    let failure = |(key, range, found): (String, Option<Range>, f64)| {
        let range = range.filter(|range| range.miss(found) > 0.0)?;
        Some(format!("{key} is {}; expected {range}", (found * 1e6).round() / 1e6))
    };
    totals.into_iter().filter_map(failure).collect()
}
