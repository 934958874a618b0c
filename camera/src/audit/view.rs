//! Runs every detector over one view's lines.

use super::black_screen::BlackScreenDetector;
use super::boom_snap::{BoomSnapDetector, detect_forced_cut};
use super::clock::ClockCheck;
use super::distance::DistanceDetector;
use super::episodes::{Episodes, Measurement};
use super::finding::Finding;
use super::flicker::FlickerDetector;
use super::framing::FramingDetector;
use super::horizon::HorizonDetector;
use super::ignored_input::IgnoredInputDetector;
use super::jitter::JitterDetector;
use super::kind::{Channel, Kind, KindSet};
use super::limits::Limits;
use super::long_way::LongWayDetector;
use super::pop::PopDetector;
use super::precision::PrecisionDetector;
use super::pumping::PumpingDetector;
use super::shake::ShakeDetector;
use super::window::{Sample, SampleWindow};
use super::{fov_pop, jump_cut, penetration, roll_flip};
use crate::WorldQuery;
use crate::trace::TraceLine;

/// Lines closer together than this are merged, because rounding would dominate their velocities.
const MIN_FRAME_S: f64 = 1e-3;
/// A view with no line for this long was not on screen, such as a pane while co-op players share a
/// view.
const ABSENT_S: f64 = 1.5;

#[derive(Debug, Default)]
pub(super) struct ViewAuditor {
    pub(super) last_t: Option<f64>,
    pub(super) cuts: u64,
    pub(super) exempt_s: f64,
    /// Whether time has advanced within a shot, so that motion could be checked.
    pub(super) moved: bool,
    pub(super) clock: ClockCheck,
    last: Option<Sample>,
    camera: String,
    subjects: usize,
    window: SampleWindow,
    black_screen: BlackScreenDetector,
    lasting: LastingDetectors,
    shot: ShotDetectors,
    episodes: Episodes,
}

/// The detectors whose faults may last through a cut.
#[derive(Debug, Default)]
struct LastingDetectors {
    framing: FramingDetector,
    flicker: FlickerDetector,
    horizon: HorizonDetector,
    shake: ShakeDetector,
}

/// The detectors that measure motion, and so start again at each cut.
#[derive(Debug, Default)]
struct ShotDetectors {
    jitter: JitterDetector,
    pops: PopDetector,
    boom_snaps: BoomSnapDetector,
    pumping: PumpingDetector,
    distance: DistanceDetector,
    long_way: LongWayDetector,
    ignored_input: IgnoredInputDetector,
    precision: PrecisionDetector,
}

impl ViewAuditor {
    pub(super) fn new(view: u32) -> Self {
        Self { episodes: Episodes::new(view), ..Self::default() }
    }

    pub(super) fn push(
        &mut self,
        line: &TraceLine,
        mut exempt: KindSet,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
    ) {
        let t = self.advance_clock(line, exempt);
        if let Some(channel) = non_finite_channel(line) {
            if !exempt.contains(Kind::NonFinite) {
                let measurement = Measurement { channel, value: 1.0, limit: 0.0, unit: "frame" };
                self.episodes.record(Kind::NonFinite, t, t, measurement);
            }
            return self.end_shot(world, limits);
        }
        let episodes = &mut self.episodes;
        episodes.remember(line);
        self.black_screen.detect(line, exempt, limits, episodes);
        if line.fade >= 0.99
            || (line.cut && self.last.is_some_and(|last| last.exempt == KindSet::ALL))
        {
            exempt = KindSet::ALL;
        }

        let has_new_camera = line.camera != self.camera;
        self.lasting.framing.detect(line, has_new_camera, exempt, world, limits, episodes);
        if let Some(world) = world.filter(|_| !exempt.contains(Kind::Penetration)) {
            penetration::detect(line, world, limits, episodes);
        }

        let changed = has_new_camera || line.subjects.len() != self.subjects;
        let sample = Sample::new(line, self.last.as_ref(), changed, exempt);
        if let Some(last) = self.last {
            if !line.cut && t - last.t < MIN_FRAME_S {
                return self.window.carry_input(&sample);
            }
            let pair = [&last, &sample];
            self.lasting.flicker.detect(line, pair, has_new_camera, limits, episodes);
            self.lasting.horizon.detect(&last, &sample, limits, episodes);
            self.lasting.shake.detect(line, &sample, limits, episodes);
            if line.cut {
                if !detect_forced_cut(line, pair, world, limits, episodes) {
                    jump_cut::detect(&last, &sample, limits, episodes);
                }
                self.end_shot(world, limits);
            } else {
                self.moved = true;
            }
        }
        self.camera.clone_from(&line.camera);
        self.subjects = line.subjects.len();
        self.last = Some(sample);
        self.window.push(sample);
        self.run_motion_detectors(false, world, limits);
    }

    pub(super) fn finish(
        mut self,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
    ) -> Vec<Finding> {
        self.end_shot(world, limits);
        self.black_screen.finish(&mut self.episodes);
        if self.clock.coarse_tick_s().is_some() {
            self.episodes.discard(Kind::Jitter);
            self.episodes.discard(Kind::PrecisionLoss);
        }
        self.episodes.distinct().cloned().collect()
    }

    pub(super) fn findings_so_far(&self) -> usize {
        self.episodes.distinct().count()
    }

    /// Counts a line's time and its cut. Returns its time, or the last line's if it has none.
    fn advance_clock(&mut self, line: &TraceLine, exempt: KindSet) -> f64 {
        let t = if line.t.is_finite() { line.t } else { self.last_t.unwrap_or(0.0) };
        if let Some(last_t) = self.last_t {
            self.cuts += u64::from(line.cut);
            self.exempt_s += if exempt.is_empty() { 0.0 } else { t - last_t };
            if line.t.is_finite() {
                self.clock.add(t - last_t, line);
            }
            if t - last_t > ABSENT_S {
                self.lasting = LastingDetectors::default();
                self.black_screen.interrupt();
            }
        }
        self.last_t = Some(t).filter(|_| line.t.is_finite()).or(self.last_t);
        t
    }

    fn run_motion_detectors(
        &mut self,
        ended: bool,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
    ) {
        let Self { shot, episodes, .. } = self;
        let clock_tick_s = self.clock.coarse_tick_s().unwrap_or(0.0);
        while let Some(cursor) = self.window.next(ended, clock_tick_s) {
            shot.jitter.detect(cursor, limits, episodes);
            shot.pops.detect(cursor, world, limits, episodes);
            shot.boom_snaps.detect(cursor, limits, episodes);
            shot.pumping.detect(cursor, limits, episodes);
            shot.precision.detect(cursor, limits, episodes);
            fov_pop::detect(cursor, limits, episodes);
            roll_flip::detect(cursor, limits, episodes);
            if let Some(last) = cursor.at(-1) {
                shot.distance.detect(last, cursor.now(), limits, episodes);
                shot.long_way.detect(last, cursor.now(), limits, episodes);
                shot.ignored_input.detect(last, cursor.now(), limits, episodes);
            }
            if let Some(world) = world {
                penetration::detect_tunneling(cursor, world, limits, episodes);
            }
        }
    }

    fn end_shot(&mut self, world: Option<&dyn WorldQuery>, limits: &Limits) {
        self.run_motion_detectors(true, world, limits);
        self.shot.pops.end_shot(&mut self.episodes);
        self.shot.long_way.end_turn(limits, &mut self.episodes);
        self.shot = ShotDetectors::default();
        self.last = None;
        self.window.clear();
    }
}

/// Where a line has a number that is not finite, if it has one.
fn non_finite_channel(line: &TraceLine) -> Option<Channel> {
    if line.is_finite() {
        return None;
    }
    let poses = [line.pose, line.steady_pose()];
    let has_rotation =
        |pose: &crate::Pose| pose.rotation.is_finite() && pose.rotation.length_squared() > 0.25;
    let checks = [
        (line.t.is_finite(), Channel::Time),
        (poses.iter().all(|pose| pose.position.is_finite()), Channel::Position),
        (poses.iter().all(has_rotation), Channel::Aim),
        (line.subjects.iter().all(|subject| subject.is_finite()), Channel::Subject),
        (line.up.is_none_or(|up| up.is_finite()), Channel::Roll),
    ];
    let failed = checks.into_iter().find(|(is_finite, _)| !is_finite);
    Some(failed.map_or(Channel::Lens, |(_, channel)| channel))
}
