//! End-to-end tests of `adventure`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Affine3A, DVec3, Vec3, dvec3, vec3};
use sightline_camera::audit::Kind;
use sightline_engine::frame::{Players, Summary};
use sightline_sim::gltf;
use sightline_sim::scene::{Color, Mesh};
use sightline_sim::tick::{Outcome, Setup};

use crate::standards::{self, standards};
use crate::trace_log::{TraceLog, demo, is_full_run, refusal};

const GAME: &str = "adventure";

fn play(setup: Setup, fps: f64) -> (Summary, TraceLog) {
    standards::play(GAME, setup, fps)
}

standards!(GAME);

#[test]
fn bots_win_on_any_seed_with_any_number_of_players() {
    for seed in 0..if is_full_run() { 48 } else { 4 } {
        let players = 1 + seed as usize % 4;
        let (summary, _) = play(Setup::new(players, seed), 10.0);
        assert_eq!(summary.outcome, Outcome::Won, "seed {seed}, {players} players");
    }
}

#[test]
fn a_demo_shows_every_camera_of_a_single_player() {
    let (_, watch) = play(Setup::new(1, 0), 30.0);
    let states = ["aim", "boss", "left_shoulder", "lock_on", "opening", "sprint", "talk", "won"];
    assert_eq!(watch.states, states.map(str::to_owned).into());
    let cameras = watch.cameras();
    for camera in ["aim", "boss", "corridor", "crypt", "explore", "lock_on", "talk", "vista"] {
        assert!(cameras.contains(camera), "{camera} is not among {cameras:?}");
    }
}

#[test]
fn the_opening_clip_blends_to_gameplay_with_no_cut_and_no_jump() {
    let mut run = demo(GAME, Setup::new(1, 0), 60.0);
    run.players = Players::People;
    run.length = Some(Duration::from_secs(8));
    let (_, watch) = TraceLog::play(GAME, run).unwrap();
    let first = &watch.lines[0];
    let last = &watch.lines[480];
    assert_eq!((first.camera.as_str(), first.pose.position), ("opening", dvec3(36.0, 20.0, 44.0)));
    assert!(last.camera == "explore" && last.pose.position.distance(last.subjects[0]) < 4.1);
    for three in watch.lines.windows(3) {
        let [a, b, c] = [0, 1, 2].map(|it| three[it].pose.position);
        assert!(!three[1].cut && (a + c - 2.0 * b).length() < 0.03, "at {} s", three[1].t);
    }
}

#[test]
fn one_shot_never_cuts_where_the_usual_camera_does() {
    let cuts = |setup| play(setup, 30.0).1.lines.iter().skip(1).filter(|line| line.cut).count();
    assert!(cuts(Setup::new(1, 0)) > 0);
    assert_eq!(cuts(Setup::new(1, 0).with_switch("one-shot")), 0);
}

#[test]
fn co_op_shares_a_view_and_splits_it_while_two_players_stay_split() {
    let views_by_frame = |setup| {
        let (_, watch) = play(setup, 30.0);
        let mut views: Vec<usize> =
            watch.lines.chunk_by(|a, b| a.frame == b.frame).map(<[_]>::len).collect();
        views.dedup();
        views
    };
    assert_eq!(views_by_frame(Setup::new(2, 0)), [2]);
    assert!(views_by_frame(Setup::new(2, 0).with_switch("coop")).starts_with(&[1, 2, 1, 2]));
    let alone = refusal(GAME, Setup::new(1, 0).with_switch("coop"));
    assert!(alone.contains("--players 2"), "{alone}");
}

/// Writes a glTF file of boxes, each a centre and a size.
fn write_boxes(folder: &Path, boxes: &[(Vec3, Vec3)]) -> PathBuf {
    let mut mesh = Mesh::default();
    for &(center, size) in boxes {
        mesh.append(&Mesh::cuboid(size), Affine3A::from_translation(center), Color::WHITE);
    }
    let numbers = mesh.triangles().flatten().flat_map(|corner| corner.to_array());
    let bytes: Vec<u8> = numbers.flat_map(f32::to_le_bytes).collect();
    let length = bytes.len();
    let data = BASE64_STANDARD.encode(&bytes);
    let (low, high) = mesh.bounds();
    let json = serde_json::json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": length / 12, "type": "VEC3", "min": low, "max": high }],
        "bufferViews": [{ "buffer": 0, "byteLength": length }],
        "buffers": [{ "byteLength": length, "uri": format!("data:application/octet-stream;base64,{data}") }],
    });
    let path = folder.join("level.gltf");
    std::fs::write(&path, json.to_string()).unwrap();
    path
}

/// A roofed hall, 16 m square, with a pillar, on a plinth that is thick enough to stand inside.
const HALL: [(Vec3, Vec3); 7] = [
    (vec3(0.0, -2.0, 0.0), vec3(17.0, 4.0, 17.0)),
    (vec3(0.0, 3.25, 0.0), vec3(17.0, 0.5, 17.0)),
    (vec3(8.25, 1.5, 0.0), vec3(0.5, 3.0, 17.0)),
    (vec3(-8.25, 1.5, 0.0), vec3(0.5, 3.0, 17.0)),
    (vec3(0.0, 1.5, 8.25), vec3(17.0, 3.0, 0.5)),
    (vec3(0.0, 1.5, -8.25), vec3(17.0, 3.0, 0.5)),
    (vec3(0.0, 1.5, 0.0), vec3(2.0, 3.0, 2.0)),
];

fn roam(level: &Path, spawn: Option<DVec3>, seconds: u64) -> Result<TraceLog, String> {
    let mut setup = Setup::new(1, 0);
    setup.level = Some(level.to_owned());
    setup.spawn = spawn;
    let mut run = demo(GAME, setup, 30.0);
    run.length = Some(Duration::from_secs(seconds));
    TraceLog::play(GAME, run).map(|(_, watch)| watch).map_err(|error| error.to_string())
}

#[test]
fn a_bot_is_put_indoors_and_wanders_for_five_minutes_with_the_camera_out_of_the_walls() {
    let folder = tempfile::tempdir().unwrap();
    let path = write_boxes(folder.path(), &HALL);
    let watch = roam(&path, None, 300).unwrap();
    // A camera that a wall has pushed into the hidden hero has no subject.
    let subjects = || watch.lines.iter().filter_map(|line| line.subjects.first().copied());
    assert!(subjects().count() > watch.lines.len() * 99 / 100);
    assert!(subjects().all(|at| (0.5..3.0).contains(&at.y)));
    let squares: BTreeSet<[i32; 3]> =
        subjects().map(|at| (at / 4.0).floor().as_ivec3().to_array()).collect();
    assert_eq!(squares.len(), 16);
    assert_eq!(watch.audit(&gltf::load(&path).unwrap().level).count(Kind::Penetration), 0);
}

#[test]
fn a_spawn_drops_to_the_floor_or_is_refused_with_the_levels_bounds() {
    let folder = tempfile::tempdir().unwrap();
    let path = write_boxes(folder.path(), &HALL);
    let on_the_roof = roam(&path, Some(dvec3(5.0, 40.0, -5.0)), 1).unwrap().lines[0].subjects[0];
    assert!(on_the_roof.abs_diff_eq(dvec3(5.0, 3.5 + 1.4, -5.0), 0.4), "{on_the_roof}");
    for spawn in [dvec3(50.0, 1.0, 0.0), DVec3::splat(1e300), DVec3::NAN] {
        let error = roam(&path, Some(spawn), 1).err().unwrap();
        assert!(error.contains("--spawn") && error.contains("[8.5, 3.5, 8.5]"), "{error}");
    }
}

#[test]
fn a_model_with_nowhere_to_stand_is_given_a_floor() {
    let folder = tempfile::tempdir().unwrap();
    let path = write_boxes(folder.path(), &[(Vec3::Y * 7.5, Vec3::ONE)]);
    let watch = roam(&path, None, 20).unwrap();
    assert!(watch.lines.iter().all(|line| line.subjects[0].y > 7.5));
}
