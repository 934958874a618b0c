//! Holds a run to its scenario's expectations.

use glam::{DQuat, DVec2, DVec3};
use sightline_camera::audit::{Audit, Kind};
use sightline_camera::math::Angles;

use super::runner::Run;
use super::sweep::Sweep;
use crate::scenario::{Allowance, Expect, FIRST_BOX_ID, FrameCheck, INSTANT_S, Range, TOLERANCE};

/// One of `expect.frames`, as a run goes by.
pub(super) struct Watch<'a> {
    check: &'a FrameCheck,
    frames: u64,
    first_offset: Option<DVec3>,
    /// Where the last frame was drawn from.
    last_drawn: Option<DVec3>,
    /// For each key that has failed: how badly at its worst, and that in words.
    worst: Vec<(&'static str, f64, String)>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(check: &'a FrameCheck) -> Self {
        Self { check, frames: 0, first_offset: None, last_drawn: None, worst: Vec::new() }
    }

    pub(super) fn see(&mut self, run: &Run<'_>) {
        let (check, line) = (self.check, run.line());
        let pose = line.steady_pose();
        let target = match &check.target {
            Some(name) => run.target(name).map(|target| target.position),
            None => line.subjects.first().copied(),
        };
        let offset = target.map(|target| pose.position - target);
        self.first_offset = self.first_offset.or(offset);
        let drawn = line.pose.position;
        let travel = drawn - self.last_drawn.replace(drawn).unwrap_or(drawn);
        let velocity = if line.dt > 0.0 { travel / line.dt } else { DVec3::ZERO };

        let t = line.t;
        let has_begun = check.at.or(check.from).is_none_or(|from| t >= from - INSTANT_S);
        let has_ended = check.to.is_some_and(|to| t > to + INSTANT_S)
            || (check.at.is_some() && self.frames > 0);
        if !has_begun || has_ended {
            return;
        }
        self.frames += 1;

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
        if let Some(pixels) = check.pixels_per_m.map(|per_m| drawn * per_m) {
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
        let lag = offset.zip(check.rest_offset.or(self.first_offset));
        let corners =
            |depth| line.lens.corners(depth, line.aspect).map(|corner| pose.to_world(corner));
        let worst_ground = |range: Option<Range>, axis: usize| {
            let meets = |(from, to): (DVec3, DVec3)| match from.y / (from.y - to.y) {
                part @ 0.0.. => from.lerp(to, part)[axis],
                _ => f64::INFINITY,
            };
            let (range, seen) = (range?, corners(0.0).into_iter().zip(corners(1.0)).map(meets));
            seen.max_by(|a, b| range.miss(*a).total_cmp(&range.miss(*b)))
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
                Some(super::turn_deg(pose.rotation, line.pose.rotation)),
            ),
            ("shake_m", check.shake_m, Some(pose.position.distance(line.pose.position))),
            ("sights", check.sights, Some(run.brain().view().sights)),
            (
                "held_deg",
                check.held_deg,
                held.map(|held| super::turn_deg(held.pose.rotation, DQuat::IDENTITY)),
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

    /// A check that no frame fell under has shown nothing, so it fails too.
    pub(super) fn failures(self, index: usize) -> impl Iterator<Item = String> {
        let unseen = (self.frames == 0)
            .then(|| "no frame ends in its time; widen it, or use `at`".to_owned());
        let failures = self.worst.into_iter().map(|(_, _, words)| words).chain(unseen);
        failures.map(move |words| format!("frames[{index}]: {words}"))
    }

    fn unmeasurable(&mut self, key: &'static str, t: f64) {
        let lack = match key {
            "held_deg" => "the live camera holds no weapon",
            _ => "name a `target` that is there",
        };
        self.fail(key, f64::INFINITY, || {
            format!("at {t:.3} s, {key} has nothing to be measured to; {lack}")
        });
    }

    fn fail(&mut self, key: &'static str, miss: f64, words: impl FnOnce() -> String) {
        match self.worst.iter_mut().find(|(failed, ..)| *failed == key) {
            Some(worst) if miss > worst.1 => *worst = (key, miss, words()),
            Some(_) => {}
            None => self.worst.push((key, miss, words())),
        }
    }
}

/// The expectations about the run as a whole that it does not meet.
pub(super) fn totals(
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
        Some(Allowance::InAll(count)) => {
            totals.push(("findings".into(), at_most(*count), audit.findings.len() as f64))
        }
        Some(Allowance::ByKind(counts)) => totals.extend(Kind::ALL.iter().map(|kind| {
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
