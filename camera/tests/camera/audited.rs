//! A bench whose frames are audited.

use sightline_camera::View;
use sightline_camera::audit::{Auditor, Kind};
use sightline_camera::trace::TraceLine;

use crate::bench::Bench;

/// The faults that no cue or input may cause, wherever the camera is.
pub(crate) const DISCONTINUITIES: [Kind; 4] =
    [Kind::Pop, Kind::FovPop, Kind::RollFlip, Kind::NonFinite];

#[derive(Default)]
pub(crate) struct ViewAudit {
    auditor: Auditor,
    line: TraceLine,
}

impl ViewAudit {
    /// Audits the bench's latest frame.
    pub(crate) fn push(&mut self, bench: &Bench) {
        self.line.set_from_brain(bench.brain.view(), &bench.brain);
        self.line.dt = bench.t - self.line.t;
        self.line.t = bench.t;
        self.auditor.push(&self.line, Some(&bench.world)).unwrap();
    }

    pub(crate) fn findings(self, bench: &Bench, kinds: &[Kind]) -> Vec<String> {
        let findings = self.auditor.finish(Some(&bench.world)).findings;
        findings.iter().filter(|it| kinds.contains(&it.kind)).map(ToString::to_string).collect()
    }
}

/// A bench and its audit, which also gets the look input.
pub(crate) struct Audited {
    pub(crate) bench: Bench,
    audit: ViewAudit,
}

impl Audited {
    pub(crate) fn new(bench: Bench) -> Self {
        Self { bench, audit: ViewAudit::default() }
    }

    pub(crate) fn step(&mut self, dt: f64) -> View {
        self.audit.line.look = Some(self.bench.look);
        let view = self.bench.step(dt);
        self.audit.push(&self.bench);
        view
    }

    pub(crate) fn findings(self, kinds: &[Kind]) -> Vec<String> {
        self.audit.findings(&self.bench, kinds)
    }
}
