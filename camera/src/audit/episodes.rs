//! Merges the detections of each frame into one finding for each episode, and says where it was.

use std::collections::VecDeque;

use glam::DVec3;

use super::finding::Finding;
use super::kind::{Channel, Kind};
use super::window::SLOW_FRAME_S;
use crate::cues::Name;
use crate::trace::TraceLine;

/// Detections of one kind that are closer together than this belong to one episode.
const EPISODE_GAP_S: f64 = 0.25;
/// The same for an oscillation. One that is near its limit is seen only now and then, at moments
/// that depend on the frame rate.
const OSCILLATION_GAP_S: f64 = 2.0;
/// How many frames are remembered, to look up where a fault began: 17 s at 240 Hz.
const REMEMBERED_FRAMES: usize = 4096;

/// A measured value, with the limit that it exceeds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measurement {
    pub(super) channel: Channel,
    pub(super) value: f64,
    pub(super) limit: f64,
    pub(super) unit: &'static str,
}

/// Which camera was live in one frame, and where it was.
#[derive(Clone, Debug, Default)]
struct Site {
    t: f64,
    camera: Name,
    position: DVec3,
    subject: Option<DVec3>,
}

/// The findings of one view.
#[derive(Debug, Default)]
pub(super) struct Episodes {
    view: u32,
    findings: Vec<Finding>,
    latest: [Option<usize>; Kind::ALL.len()],
    /// When each kind was last seen below its limit, while its episode was open.
    lingered_t: [Option<f64>; Kind::ALL.len()],
    sites: VecDeque<Site>,
}

impl Episodes {
    pub(super) fn new(view: u32) -> Self {
        Self { view, ..Self::default() }
    }

    /// Remembers a frame's camera and position. The line must be finite.
    pub(super) fn remember(&mut self, line: &TraceLine) {
        let camera = match self.sites.back() {
            Some(last) if last.camera.as_str() == line.camera => last.camera.clone(),
            _ => line.camera.as_str().into(),
        };
        if self.sites.len() == REMEMBERED_FRAMES {
            self.sites.pop_front();
        }
        self.sites.push_back(Site {
            t: line.t,
            camera,
            position: line.steady_pose().position,
            subject: line.subjects.first().copied(),
        });
    }

    /// Records a fault that lasted from `t` to `end_t`, extending the latest episode if it is
    /// close.
    pub(super) fn record(&mut self, kind: Kind, t: f64, end_t: f64, measurement: Measurement) {
        let Measurement { channel, limit, unit, .. } = measurement;
        let value = measurement.value.min(f64::MAX);
        let is_open = self.is_open(kind, t);
        let latest = &mut self.latest[kind as usize];
        if let Some(open) = latest.map(|index| &mut self.findings[index])
            && is_open
            && end_t >= open.t
        {
            open.end_t = open.end_t.max(end_t);
            if unit == open.unit && value > open.value {
                open.channel = channel;
                open.value = value;
                open.limit = limit;
            }
            return;
        }
        *latest = Some(self.findings.len());

        let index = self.sites.partition_point(|site| site.t <= t).saturating_sub(1);
        let Site { camera, position, subject, .. } =
            self.sites.get(index).cloned().unwrap_or_default();
        self.findings.push(Finding {
            kind,
            channel,
            view: self.view,
            camera,
            position,
            subject,
            t,
            end_t,
            value,
            limit,
            unit,
            cause: None,
        });
    }

    /// Keeps the latest episode open, because its fault is still there at `t`, below the limit
    /// (hysteresis).
    pub(super) fn keep_open(&mut self, kind: Kind, t: f64) {
        if self.is_open(kind, t) {
            self.lingered_t[kind as usize] = Some(t);
        }
    }

    fn is_open(&self, kind: Kind, t: f64) -> bool {
        let gap_s = match kind {
            Kind::Jitter | Kind::PrecisionLoss => OSCILLATION_GAP_S,
            _ => EPISODE_GAP_S,
        };
        let end_t = self.latest[kind as usize].map(|index| self.findings[index].end_t);
        [end_t, self.lingered_t[kind as usize]]
            .into_iter()
            .flatten()
            .any(|seen_t| t <= seen_t + gap_s)
    }

    /// Forgets every finding of one kind. Nothing may be recorded afterwards.
    pub(super) fn discard(&mut self, kind: Kind) {
        self.findings.retain(|finding| finding.kind != kind);
    }

    /// The findings so far, without those that repeat another.
    pub(super) fn distinct(&self) -> impl Iterator<Item = &Finding> {
        // Strong jitter also triggers the jump detectors, with jumps that are small or repeated.
        let jitters = self.spans(|finding| finding.kind == Kind::Jitter);
        let is_jitter = move |finding: &Finding| {
            let could_be_jitter = matches!(finding.kind, Kind::Pop | Kind::FovPop)
                && (finding.end_t - finding.t > EPISODE_GAP_S / 2.0
                    || finding.value < 2.0 * finding.limit);
            could_be_jitter && overlaps(&jitters, finding.t, finding.end_t)
        };

        // A jump toward the subject is one fault, even if it is both a pop and a snap.
        let pops = self.spans(|finding| {
            finding.kind == Kind::Pop && finding.channel == Channel::Position && !is_jitter(finding)
        });
        let is_pop = move |finding: &Finding| {
            finding.kind == Kind::BoomSnap
                && finding.end_t - finding.t <= SLOW_FRAME_S
                && overlaps(&pops, finding.t - SLOW_FRAME_S, finding.end_t + SLOW_FRAME_S)
        };
        self.findings.iter().filter(move |finding| !is_jitter(finding) && !is_pop(finding))
    }

    /// The start and end of each finding that `is_wanted` accepts, in order of time.
    fn spans(&self, is_wanted: impl Fn(&Finding) -> bool) -> Vec<[f64; 2]> {
        let wanted = self.findings.iter().filter(|finding| is_wanted(finding));
        let mut spans: Vec<_> = wanted.map(|finding| [finding.t, finding.end_t]).collect();
        spans.sort_by(|a, b| a[1].total_cmp(&b[1]));
        spans
    }
}

fn overlaps(spans: &[[f64; 2]], t: f64, end_t: f64) -> bool {
    let next = spans.partition_point(|span| span[1] < t);
    spans.get(next).is_some_and(|span| span[0] <= end_t)
}

/// Reports a condition that holds for longer than a limit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timer {
    since_t: Option<f64>,
}

impl Timer {
    /// Takes whether the condition holds at `t`. Once it has held for over `limit_s`, returns when
    /// it began.
    pub(super) fn update(&mut self, t: f64, holds: bool, limit_s: f64) -> Option<f64> {
        self.since_t = holds.then(|| self.since_t.unwrap_or(t));
        self.since_t.filter(|since_t| t - since_t > limit_s)
    }
}
