//! `adventure`'s rig on generated obstacle courses. It prints the table in docs/performance.md.

use std::process::ExitCode;

use sightline_benches::footprint::hold_to_budgets;
use sightline_camera::Rig;
use sightline_lab::courses::{Colliders, Course, Figures, Obstacles};

/// Seeds that the camera was not tuned on.
const SEEDS: std::ops::Range<u64> = 100..110;

fn measure(kinds: &[Obstacles], colliders: Colliders) -> Figures {
    let rig = Rig::builtin("adventure").expect("it is built in");
    let mut sum = Figures::default();
    for seed in SEEDS {
        for kind in kinds {
            sum += Figures::measure(&Course::generate(*kind, seed), &rig, colliders);
        }
    }
    sum
}

/// Scales a total to twelve courses.
fn in_six_minutes(figures: &Figures, total: impl Into<f64>) -> f64 {
    total.into() * 12.0 / f64::from(figures.courses)
}

fn main() -> ExitCode {
    let columns = [
        measure(&Obstacles::LEVEL, Colliders::Boxes),
        measure(&Obstacles::LEVEL, Colliders::Mesh),
        measure(&[Obstacles::Stairs], Colliders::Mesh),
    ];
    let row = |name: &str, cell: &dyn Fn(&Figures) -> String| {
        println!("| {name} | {} |", columns.each_ref().map(cell).join(" | "));
    };
    println!("| In six minutes | Boxes | Triangle mesh | Stairs |\n|---|---|---|---|");
    row("Snaps", &|it| format!("{:.1}", in_six_minutes(it, it.snaps)));
    row("Lurches", &|it| format!("{:.1}", in_six_minutes(it, it.lurches)));
    row("Frames with the near plane in a wall", &|it| it.clipped_frames.to_string());
    row("Frames cut or faded", &|it| it.cut_or_faded_frames.to_string());
    row("Hero hidden", &|it| format!("{:.1} s", in_six_minutes(it, it.hidden_s)));
    row("Mean boom", &|it| format!("{:.2} m", it.mean_boom_m()));
    row("Boom under 0.9 m", &|it| format!("{:.1} s", in_six_minutes(it, it.short_boom_s)));
    row("Courses whose 30 and 240 Hz paths part by 0.3 m", &|it| {
        format!("{} of {}", it.parted_courses(), it.courses)
    });
    row("Frames turned by walls, with no assists", &|it| {
        format!("{:.1}%", 100.0 * it.turned_fraction())
    });
    row("World queries a frame at 60 Hz: median, mean, worst", &|it| {
        format!("{}, {:.1}, {}", it.queries(0.5), it.mean_queries(), it.queries(1.0))
    });

    let worst = |value: &dyn Fn(&Figures) -> f64| columns.iter().map(value).reduce(f64::max);
    hold_to_budgets(&[
        ("snaps in six minutes", worst(&|it| in_six_minutes(it, it.snaps)), 8.0),
        ("lurches in six minutes", worst(&|it| in_six_minutes(it, it.lurches)), 6.0),
        ("world queries at the median", worst(&|it| it.queries(0.5).into()), 8.0),
        ("world queries at worst", worst(&|it| it.queries(1.0).into()), 32.0),
    ])
}
