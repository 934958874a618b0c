//! Surveys the keep on two threads, and two sizes of one pattern to show that time grows linearly
//! with area.

use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

use glam::{DVec3, Vec3};
use sightline_benches::footprint::{hold_to_budgets, peak_memory_mb};
use sightline_camera::Rig;
use sightline_lab::{DEFAULT_SEED, LabLevel, SurveySettings, SurveySummary};
use sightline_sim::level::{Collider, Level, Marker, Shape};

const THREADS: usize = 2;
/// The side of the pattern that is repeated.
const BAY_M: f64 = 12.0;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let keep = sightline_games::level("adventure", DEFAULT_SEED).ok_or("there is no keep")?;
    let (keep_s, summary) = survey("the keep", keep)?;
    let (small_s, small) = survey("4 × 4 bays", courtyard(4))?;
    let (large_s, large) = survey("12 × 12 bays", courtyard(12))?;
    let growth = (large_s / large.reachable_m2) / (small_s / small.reachable_m2);
    Ok(hold_to_budgets(&[
        ("seconds to survey the keep", Some(keep_s), 30.0),
        ("percent of the keep not covered", Some(100.0 * (1.0 - summary.covered)), 10.0),
        ("time for each m², at nine times the area ÷ at one", Some(growth), 1.3),
        ("peak megabytes", peak_memory_mb(), 200.0),
    ]))
}

/// Returns the seconds that it takes, and the result.
fn survey(name: &str, level: Level) -> Result<(f64, SurveySummary), Box<dyn Error>> {
    let rig = Rig::builtin("adventure").ok_or("there is no such rig")?;
    let mut settings = SurveySettings::default();
    settings.threads = THREADS;
    let start = Instant::now();
    let survey = sightline_lab::survey(LabLevel::new(level), rig, &settings)?;
    let seconds = start.elapsed().as_secs_f64();
    println!("{name}: {}, in {seconds:.1} s", survey.summary());
    Ok((seconds, survey.summary().clone()))
}

/// A square of bays, each with a floor, a wall and a pillar.
fn courtyard(bays: u32) -> Level {
    let mut level = Level::default();
    level.spawns.push(Marker::new("spawn", DVec3::new(1.0, 0.0, 1.0), 0.0));
    for bay in 0..bays * bays {
        let corner = DVec3::new(f64::from(bay % bays), 0.0, f64::from(bay / bays)) * BAY_M;
        let block = |size: Vec3, center: DVec3| Collider::new(Shape::Box(size), corner + center);
        level.colliders.extend([
            block(Vec3::new(12.0, 1.0, 12.0), DVec3::new(6.0, -0.5, 6.0)),
            block(Vec3::new(6.0, 3.0, 0.4), DVec3::new(6.0, 1.5, 3.0)),
            block(Vec3::new(1.0, 3.0, 1.0), DVec3::new(4.0, 1.5, 9.0)),
        ]);
    }
    level
}
