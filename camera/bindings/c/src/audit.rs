//! The live audit, which finds faults such as jitter and pops while the game runs.

use std::ffi::c_char;

use sightline_camera::audit::{self, Limits};
use sightline_camera::query::WorldQuery;

use crate::brain::Brain;
use crate::geometry::{Units, Vec3};
use crate::pointers::{Handle, In, Out, Text, growable};
use crate::status::{Status, guard, item};
use crate::strings::Strings;
use crate::trace::PaneLines;
use crate::world::{HostWorld, World};

/// Checks each frame as it comes, with the detectors of `sightline audit`.
#[derive(Default)]
pub struct Auditor {
    limits: Limits,
    /// `None` until the first frame after a report.
    running: Option<audit::Auditor>,
    lines: PaneLines,
    /// Those of the last brain that it was given.
    units: Units,
    findings: Vec<audit::Finding>,
    strings: Strings,
}

/// The result of an audit.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct AuditReport {
    pub size: u32,
    pub finding_count: u32,
    /// How many views were checked.
    pub frames: u64,
    /// How many of them were flagged as cuts, after each pane's first.
    pub cuts: u64,
    /// From the first to the last.
    pub seconds: f64,
    /// The checks that lacked data, such as "penetration occluded" with no world; or "".
    pub skipped: *const c_char,
}
growable!(AuditReport, skipped: *const c_char);

/// One episode of one fault. Its strings are valid until the auditor's next report, or until it is freed.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Finding {
    pub size: u32,
    pub pane: u32,
    /// When it began, in seconds since the auditor's first frame.
    pub start_s: f64,
    /// When it was last seen.
    pub end_s: f64,
    /// Where the camera was when it began.
    pub position: Vec3,
    /// The worst measurement, in `unit`.
    pub value: f64,
    /// The limit that it broke, in `unit`.
    pub limit: f64,
    /// Such as "m" or "px". Lengths are not converted.
    pub unit: *const c_char,
    /// Such as "jitter" or "pop".
    pub kind: *const c_char,
    /// The camera that was live.
    pub camera: *const c_char,
    /// One line for a log, in glTF's space.
    pub message: *const c_char,
    /// How to fix it.
    pub advice: *const c_char,
}
growable!(Finding, advice: *const c_char);

fn as_query(world: Option<&HostWorld>) -> Option<&dyn WorldQuery> {
    world.map(|world| world as _)
}

/// Makes an auditor with the default limits.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_auditor_new(auditor: Out<Handle<Auditor>>) -> Status {
    guard(|| auditor.create("auditor", || Ok(Auditor::default())))
}

/// Sets one of the limits of `sightline audit --limit`, such as "pop_m". Do so before the first frame,
/// or just after a report.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_auditor_set_limit(
    auditor: Handle<Auditor>,
    name: Text,
    value: f64,
) -> Status {
    guard(|| {
        let mut auditor = auditor.lock("auditor")?;
        let name = name.get("name")?;
        if auditor.running.is_some() {
            let message = "limits cannot change during an audit; set them first, or after a report";
            return Err(Status::BadValue.because(message));
        }
        auditor.limits.set(name, value).map_err(|error| Status::BadValue.because(error))
    })
}

/// Checks a brain's last view. Call it once after each update. `pane` tells split-screen views apart,
/// and is otherwise 0. With a null `world`, the checks for walls are skipped.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_auditor_push(
    auditor: Handle<Auditor>,
    brain: Handle<Brain>,
    pane: u32,
    world: In<World>,
) -> Status {
    guard(|| {
        let Auditor { limits, running, lines, units, .. } = &mut *auditor.lock("auditor")?;
        let brain = brain.lock("brain")?;
        let world = HostWorld::new(&world, brain.units)?;
        let line = lines.next(&brain, pane)?;
        *units = brain.units;
        let running = running.get_or_insert_with(|| audit::Auditor::new(*limits));
        let pushed = running.push(line, as_query(world.as_ref()));
        pushed.map_err(|error| Status::BadValue.because(error))?;
        HostWorld::finish(world.as_ref())
    })
}

/// Reports on the frames since the last report. The next frame starts a new audit, which knows
/// nothing of those, so leave ten seconds or more between reports. `world` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_auditor_report(
    auditor: Handle<Auditor>,
    world: In<World>,
    report: Out<AuditReport>,
) -> Status {
    guard(|| {
        let Auditor { running, units, findings, strings, .. } = &mut *auditor.lock("auditor")?;
        let world = HostWorld::new(&world, *units)?;
        let out = report.for_struct("report")?;
        let audit = running.take().unwrap_or_default().finish(as_query(world.as_ref()));
        let skipped: Vec<_> = audit.skipped.iter().map(|kind| kind.name()).collect();
        *strings = Strings::default();
        out.write(AuditReport {
            size: 0,
            finding_count: audit.findings.len() as u32,
            frames: audit.frames,
            cuts: audit.cuts,
            seconds: audit.seconds,
            skipped: strings.intern(skipped.join(" ")),
        });
        *findings = audit.findings;
        HostWorld::finish(world.as_ref())
    })
}

/// One of the last report's `finding_count` findings. They are in order of time.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_auditor_finding(
    auditor: Handle<Auditor>,
    index: u32,
    finding: Out<Finding>,
) -> Status {
    guard(|| {
        let Auditor { units, findings, strings, .. } = &mut *auditor.lock("auditor")?;
        let found = item(findings, index)?;
        finding.for_struct("finding")?.write(Finding {
            size: 0,
            pane: found.view,
            start_s: found.t,
            end_s: found.end_t,
            position: units.point_out(found.position),
            value: found.value,
            limit: found.limit,
            unit: strings.intern(found.unit),
            kind: strings.intern(found.kind.name()),
            camera: strings.intern(&found.camera),
            message: strings.intern(found),
            advice: strings.intern(found.advice()),
        });
        Ok(())
    })
}

/// Frees an auditor.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_auditor_free(auditor: Handle<Auditor>) -> Status {
    guard(|| auditor.take("auditor").map(drop))
}
