//! How the lab's time grows with each count in its input, and the cost of a long dolly rail and of
//! detailed bounds.
//!
//! Each case reads and runs a whole scenario, once at a size and once at ten times that size.

use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use glam::{DVec2, DVec3};
use serde_json::{Map, Value, json};
use sightline_benches::footprint::hold_to_budgets;
use sightline_camera::stages::{Slot, body::Dolly};
use sightline_camera::{Brain, Camera, Frame, Rig, Target};
use sightline_lab::{Clock, Scenario};

const SECONDS: f64 = 2.0;
/// The larger size of most counts, and of cameras and blends, which are limited to 4,096.
const MANY: usize = 10_000;
const MANY_CAMERAS: usize = 4_000;
const MAX_GROWTH: f64 = 12.0;
const RAIL_POINTS: u32 = 10_000;
const RAIL_BUDGET_US: f64 = 20.0;
const BOUNDS_CORNERS: u32 = 500;
const BOUNDS_BUDGET_US: f64 = 50.0;
/// The sizes are timed alternately, and the fastest time of each is used.
const ROUNDS: usize = 9;

/// Adds `count` of something to a scenario. Other files go in the folder.
type Case = fn(scenario: &mut Value, count: usize, folder: &Path);

const CASES: [(&str, usize, Case); 9] = [
    ("targets", MANY, |scenario, count, _| add_targets(scenario, count)),
    ("signals", MANY, |scenario, count, _| {
        scenario["signals"] =
            named(count, |_| json!([{"t": 0, "value": 0}, {"t": SECONDS, "value": 1}]));
    }),
    ("state names", MANY, |scenario, count, _| {
        let event = |n| json!({"t": frame_time(n), "state": name(n), "on": true});
        scenario["events"] = (0..count).map(event).collect();
    }),
    ("group members", MANY, |scenario, count, _| {
        add_targets(scenario, count);
        scenario["groups"] = json!({"crowd": (0..count - 1).map(name).collect::<Value>()});
        scenario["rig"]["cameras"]["main"]["goal"] = json!([{"kind": "group", "name": "crowd"}]);
    }),
    ("zoned cameras", MANY_CAMERAS, |scenario, count, _| {
        scenario["zones"] =
            named(count, |n| json!([{"center": [3 * n, 1, 50], "size": [2, 2, 2]}]));
        for n in 0..count {
            scenario["rig"]["cameras"][name(n)] = json!({"zone": name(n), "priority": 1});
        }
    }),
    ("blends", MANY_CAMERAS, |scenario, count, _| {
        for n in 0..count {
            scenario["rig"]["cameras"][name(n)] = json!({"when": name(n), "priority": 1});
        }
        let blend = |n| json!({"from": name(n), "to": name((n + 1) % count), "seconds": 0.1});
        scenario["rig"]["blends"] = (0..count).map(blend).collect();
        let event = |n| json!({"t": frame_time(n), "state": name(n), "on": true});
        scenario["events"] = (0..100).map(event).collect();
    }),
    ("`at` checks", MANY, |scenario, count, _| {
        // Each check has a frame of its own, so the run grows with them.
        let check = |n| json!({"at": n as f64 / 60.0, "camera": "main"});
        scenario["seconds"] = json!(count as f64 / 60.0);
        scenario["expect"] = json!({"frames": (0..count).map(check).collect::<Value>()});
    }),
    ("glTF camera volumes", MANY, |scenario, count, folder| {
        add_volumes(scenario, count, folder, |n| format!("camera_volume_{}", name(n)));
    }),
    ("glTF camera volumes of one name", MANY, |scenario, count, folder| {
        add_volumes(scenario, count, folder, |n| format!("camera_volume_hall.{n:03}"));
    }),
];

fn name(n: usize) -> String {
    format!("n{n}")
}

/// Spreads events over the frames of the run.
fn frame_time(n: usize) -> f64 {
    (n % 100) as f64 / 60.0
}

fn named(count: usize, value: impl Fn(usize) -> Value) -> Value {
    (0..count).map(|n| (name(n), value(n))).collect::<Map<_, _>>().into()
}

/// With `player`, that makes `count` targets.
fn add_targets(scenario: &mut Value, count: usize) {
    for n in 0..count - 1 {
        let (x, z) = (n % 100, n / 100);
        scenario["targets"][name(n)] = json!([
            {"t": 0, "position": [x, 0, z], "id": n + 1},
            {"t": SECONDS, "position": [x + 1, 0, z]},
        ]);
    }
}

fn add_volumes(scenario: &mut Value, count: usize, folder: &Path, name: fn(usize) -> String) {
    let nodes: Value =
        (0..count).map(|n| json!({"name": name(n), "translation": [3 * n, 0, 0]})).collect();
    let path = folder.join(format!("{count}.gltf"));
    let level = json!({"asset": {"version": "2.0"}, "nodes": nodes});
    std::fs::write(&path, level.to_string()).expect("the folder is writable");
    scenario["level"] = json!(path);
}

fn scenario_text(case: Case, count: usize, folder: &Path) -> String {
    let mut scenario = json!({
        "rig": {"cameras": {"main": {"follow": "player", "body": {"kind": "orbit"}}}},
        "seconds": SECONDS,
        "targets": {"player": [{"t": 0, "position": [0, 0, 0]}]},
    });
    case(&mut scenario, count, folder);
    format!("{scenario:#}")
}

fn lab_seconds(text: &str) -> f64 {
    let start = Instant::now();
    let scenario =
        Scenario::parse(text, "growth.json".as_ref(), &|_, _| None).expect("it is valid");
    let clock = Clock::steady(60.0).expect("the rate is valid");
    black_box(sightline_lab::test(&scenario, &clock, |_| {}).expect("it runs"));
    start.elapsed().as_secs_f64()
}

/// The time at `count`, divided by the time at a tenth of it.
fn growth(name: &str, count: usize, case: Case) -> f64 {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let texts = [count / 10, count].map(|count| scenario_text(case, count, folder.path()));
    let mut fastest = [f64::INFINITY; 2];
    for _ in 0..ROUNDS {
        for (text, fastest) in texts.iter().zip(&mut fastest) {
            *fastest = fastest.min(lab_seconds(text));
        }
    }
    let [small, large] = fastest;
    println!("{name}: {:.1} ms for {}, {:.1} ms for {count}", small * 1e3, count / 10, large * 1e3);
    large / small
}

/// The mean time of an update, with a target that runs beside a winding rail.
fn dolly_us(is_published: bool) -> f64 {
    const FRAMES: u32 = 20_000;
    let rail = |x: f64| DVec3::new(x, 3.0, 20.0 * (x / 30.0).sin());
    let points: Vec<_> = (0..RAIL_POINTS).map(|n| rail(f64::from(n))).collect();
    let mut dolly = Dolly::default();
    if is_published {
        dolly.path = Some("rail".into());
    } else {
        dolly.points.clone_from(&points);
    }
    let camera = Camera::new("main").follow("player").stage(Slot::Body, dolly);
    let mut brain = Brain::new(&Rig::builder().camera(camera).build().expect("it is valid"));
    brain.cues_mut().set_path("rail", points);
    let mut update = |frame: u32| {
        let position = rail(f64::from(frame) * 0.4) + DVec3::new(0.0, -3.0, 4.0);
        brain.cues_mut().set_target("player", Target::at(position));
        black_box(brain.update(&Frame::new(1.0 / 60.0)));
    };
    // The first update builds the spline.
    update(0);
    let start = Instant::now();
    for frame in 1..=FRAMES {
        update(frame);
    }
    start.elapsed().as_secs_f64() * 1e6 / f64::from(FRAMES)
}

/// The mean time of an update of the platformer's view, pressed against a rough floor 400 m long.
fn confined_us(corners: u32) -> f64 {
    const FRAMES: u32 = 2_000;
    let floor = (0..corners)
        .map(|n| DVec2::new(400.0 * f64::from(n) / f64::from(corners), (2.4 * f64::from(n)).sin()));
    let outline = floor.chain([DVec2::new(400.0, 40.0), DVec2::new(0.0, 40.0)]);
    let mut brain = Brain::new(&Rig::builtin("platformer").expect("it is built in"));
    brain.cues_mut().set_bounds("level", outline);
    let start = Instant::now();
    for frame in 0..FRAMES {
        let position = DVec3::new(20.0 + f64::from(frame) * 0.15, 3.0, 0.0);
        brain.cues_mut().set_target("player", Target::at(position));
        black_box(brain.update(&Frame::new(1.0 / 60.0)));
    }
    start.elapsed().as_secs_f64() * 1e6 / f64::from(FRAMES)
}

fn main() -> ExitCode {
    let labels = CASES.map(|(name, ..)| format!("ten times the {name}"));
    let mut figures = Vec::new();
    for (label, (name, count, case)) in labels.iter().zip(CASES) {
        figures.push((label.as_str(), Some(growth(name, count, case)), MAX_GROWTH));
    }
    figures.push((
        "µs a frame on a dolly's 10,000 `points`",
        Some(dolly_us(false)),
        RAIL_BUDGET_US,
    ));
    figures.push(("the same on a published `path`", Some(dolly_us(true)), RAIL_BUDGET_US));
    let [few, many] = [BOUNDS_CORNERS, 10 * BOUNDS_CORNERS]
        .map(|corners| (0..ROUNDS).map(|_| confined_us(corners)).fold(f64::INFINITY, f64::min));
    figures.push(("µs a frame in bounds with 500 corners", Some(few), BOUNDS_BUDGET_US));
    figures.push(("ten times the corners", Some(many / few), MAX_GROWTH));
    hold_to_budgets(&figures)
}
