//! A tick of two-way water with 32 hulls under way, and its growth with the number of cells.

use std::process::ExitCode;

use criterion::Criterion;
use glam::{DQuat, DVec3, UVec2};
use sightline_benches::footprint::hold_to_budgets;
use sightline_benches::median_ns;
use sightline_camera::Pose;
use sightline_sim::motion::{Basin, BasinSettings, Hull};

const DT: f64 = 1.0 / 60.0;
const BOAT: Hull = Hull::new(DVec3::new(1.4, 0.6, 3.2), 700.0);

fn tick_ms(criterion: &mut Criterion, side: u32, hulls: u32) -> Option<f64> {
    let settings = BasinSettings::new(DVec3::ZERO, UVec2::splat(side), 0.5, 2.0);
    let mut basin = Basin::new(settings).expect("the settings are valid");
    for index in 0..hulls {
        let at = DVec3::new(f64::from(index % 8) - 3.5, 0.0, f64::from(index / 8) - 1.5) * 12.0;
        basin.launch(BOAT, Pose::new(at, DQuat::IDENTITY)).expect("the hull is inside");
    }
    let mut time_s = 0.0;
    let tick = || {
        for boat in basin.floats_mut() {
            boat.velocity += boat.pose.forward() * (3.0 * DT);
            boat.spin.y = 0.8;
        }
        basin.tick(time_s, DT).expect("the tick is balanced");
        time_s += DT;
    };
    median_ns(criterion, &format!("{side}×{side}, {hulls} hulls"), tick).map(|ns| ns / 1e6)
}

fn main() -> ExitCode {
    let mut criterion = Criterion::default().configure_from_args();
    let usual_ms = tick_ms(&mut criterion, 256, 32);
    let tenfold_ms = tick_ms(&mut criterion, 810, 32);
    hold_to_budgets(&[
        ("ms for a tick of 256×256 cells and 32 hulls", usual_ms, 1.0),
        (
            "ten times the cells ÷ that",
            tenfold_ms.zip(usual_ms).map(|(many, few)| many / few),
            12.0,
        ),
    ])
}
