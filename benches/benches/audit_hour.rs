//! Audits an hour's trace at 240 Hz from a file, with a level and a report, and a tenth of that to
//! show that time grows linearly.

use std::error::Error;
use std::fs::File;
use std::io::{BufReader, BufWriter};
use std::process::ExitCode;
use std::time::Instant;

use glam::{DVec3, Vec3};
use sightline_benches::footprint::{hold_to_budgets, peak_memory_mb};
use sightline_camera::audit::{Auditor, Kind};
use sightline_camera::trace::{Space, TraceLine, TraceReader, TraceWriter};
use sightline_camera::{Lens, Pose};
use sightline_lab::{LabLevel, Report};
use sightline_sim::level::{Collider, Level, Shape};

const HZ: u32 = 240;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let (tenth_s, hour_s) = (audit(6)?, audit(60)?);
    Ok(hold_to_budgets(&[
        ("seconds to audit an hour", Some(hour_s), 10.0),
        ("peak megabytes", peak_memory_mb(), 200.0),
        ("ten times the trace takes this many times as long", Some(hour_s / tenth_s), 13.0),
    ]))
}

/// A chase round a field of pillars, which pops once a minute. Gives the seconds that it takes.
fn audit(minutes: u32) -> Result<f64, Box<dyn Error>> {
    let file = tempfile::NamedTempFile::new()?;
    let mut writer = TraceWriter::new(BufWriter::new(file.as_file()));
    for frame in 0..=minutes * 60 * HZ {
        let t = f64::from(frame) / f64::from(HZ);
        let subject = DVec3::new(40.0 * (0.2 * t).sin(), 1.0, 40.0 * (0.13 * t).cos());
        let slip = 0.5 * (((t + 30.0) / 60.0).floor() % 2.0);
        let pose = Pose::looking_at(subject + DVec3::new(slip, 2.0, 5.0), subject);
        let mut line = TraceLine::new(t, pose, Lens::default());
        line.frame = frame.into();
        line.dt = 1.0 / f64::from(HZ);
        line.camera = "chase".into();
        line.subjects.push(subject);
        writer.write(&line)?;
    }
    writer.finish()?;

    let mut level = Level::default();
    let place =
        |index: i32| DVec3::new(f64::from(index % 10 - 5), 0.0, f64::from(index / 10 - 5)) * 9.0;
    level.colliders.extend(
        (0..100).map(|index| Collider::new(Shape::Box(Vec3::new(0.3, 4.0, 0.3)), place(index))),
    );
    let stage = LabLevel::new(level);

    let (start, mut report) = (Instant::now(), Report::default());
    let reader =
        TraceReader::new(BufReader::with_capacity(1 << 16, File::open(file.path())?), Space::Gltf);
    let audit =
        Auditor::default().read_all(reader, Some(stage.solids()), |line| report.add(line))?;
    report.close_audit("an hour", &audit, Some(&stage));
    assert_eq!(audit.count(Kind::Pop), minutes as usize);
    Ok(start.elapsed().as_secs_f64())
}
