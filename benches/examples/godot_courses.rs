//! The obstacle courses on Godot's physics, under `SightlineCamera3D` and under `SpringArm3D`. It
//! prints the table in docs/godot.md. `cargo xtask bench --engines` runs it.
//!
//! Its arguments are the number of seeds, and a command that starts Godot in a project with the add-on.
//! Godot plays the courses, and they are judged here, by the same code as in the `courses` benchmark.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use glam::{DQuat, DVec3};
use sightline_camera::{Lens, Pose, View};
use sightline_lab::courses::{Course, Figures, Obstacles};

/// As in the `courses` benchmark.
const FIRST_SEED: u64 = 100;
/// The cameras of courses.gd, in its order. The second has no collision, and only turns the arms.
const CAMERAS: [Option<&str>; 4] =
    [Some("SightlineCamera3D"), None, Some("SpringArm3D"), Some("SpringArm3D, with a sphere")];
/// The doubles that courses.gd stores for each camera in each frame.
const DOUBLES: usize = 12;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// One camera's results over all the courses.
#[derive(Default)]
struct Row {
    figures: Figures,
    microseconds: Vec<f64>,
}

impl Row {
    fn add<'a>(&mut self, course: &Course, frames: impl Iterator<Item = &'a [f64; DOUBLES]>) {
        let views =
            frames.map(|&[x, y, z, qx, qy, qz, qw, vfov_deg, near, cut, fade, microseconds]| {
                self.microseconds.push(microseconds);
                let pose =
                    Pose::new(DVec3::new(x, y, z), DQuat::from_xyzw(qx, qy, qz, qw).normalize());
                let mut view = View::new(pose, Lens::perspective(vfov_deg), 16.0 / 9.0);
                view.lens.near = near;
                view.cut = cut > 0.0;
                view.fade = fade;
                view
            });
        self.figures += Figures::of_views(course, views);
    }

    fn print(&mut self, name: &str, colliders: &str) {
        let it = &self.figures;
        let in_six_minutes = |total: f64| total * 12.0 / f64::from(it.courses);
        self.microseconds.sort_by(f64::total_cmp);
        println!(
            "| {colliders} | {name} | {:.1} | {:.1} | {} | {} | {:.1} s | {:.2} m | {} µs |",
            in_six_minutes(it.snaps.into()),
            in_six_minutes(it.lurches.into()),
            it.clipped_frames,
            it.cut_or_faded_frames,
            in_six_minutes(it.hidden_s),
            it.mean_boom_m(),
            self.microseconds[self.microseconds.len() / 2],
        );
    }
}

fn write_courses(seeds: u64, folder: &Path) -> Result<Vec<(Course, PathBuf)>> {
    let mut courses = Vec::new();
    for seed in FIRST_SEED..FIRST_SEED + seeds {
        for kind in Obstacles::LEVEL {
            let course = Course::generate(kind, seed);
            let path = folder.join(format!("{kind:?}-{seed}.json"));
            fs::write(&path, course.to_scenario("adventure"))?;
            courses.push((course, path));
        }
    }
    Ok(courses)
}

fn play(godot: &[String], colliders: &str, courses: &[(Course, PathBuf)]) -> Result<[Row; 4]> {
    let mut command = Command::new(&godot[0]);
    command.args(&godot[1..]).args(["--script", "tests/courses.gd", "--", colliders]);
    if !command.args(courses.iter().map(|(_, path)| path)).status()?.success() {
        return Err("Godot failed".into());
    }
    let mut rows = <[Row; 4]>::default();
    for (course, path) in courses {
        let bytes = fs::read(path.with_extension("views"))?;
        fs::remove_file(path.with_extension("views"))?;
        let doubles: Vec<_> = bytes.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
        let (views, _) = doubles.as_chunks();
        // There are two frames to each key.
        if views.len() != CAMERAS.len() * (2 * course.keys.len() - 1) {
            return Err(format!("Godot did not play all of {}", path.display()).into());
        }
        for (index, row) in
            rows.iter_mut().enumerate().filter(|(index, _)| CAMERAS[*index].is_some())
        {
            row.add(course, views.iter().skip(index).step_by(CAMERAS.len()));
        }
    }
    Ok(rows)
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [seeds, godot @ ..] = &arguments[..] else {
        return Err("run this through `cargo xtask bench --engines`".into());
    };
    let folder = tempfile::tempdir()?;
    let courses = write_courses(seeds.parse()?, folder.path())?;
    println!(
        "| Colliders | Camera | Snaps | Lurches | Clipped | Cut or faded | Hidden | Mean boom | Update |"
    );
    let mut is_within_budget = true;
    for colliders in ["boxes", "mesh"] {
        let mut rows = play(godot, colliders, &courses)?;
        for (row, name) in rows.iter_mut().zip(CAMERAS) {
            name.inspect(|name| row.print(name, colliders));
        }
        let [ours, _, arm, sphere_arm] = rows.map(|row| row.figures);
        is_within_budget &=
            10 * ours.snaps <= arm.snaps.min(sphere_arm.snaps) && ours.clipped_frames == 0;
    }
    if is_within_budget {
        Ok(())
    } else {
        Err("the camera clipped, or had over a tenth of an arm's snaps".into())
    }
}
