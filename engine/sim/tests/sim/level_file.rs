//! Level files.

use glam::{DVec3, dvec3};
use sightline_camera::query::{Layer, WorldQuery};
use sightline_sim::level::Level;
use sightline_sim::physics::{CameraWorld, Physics};

/// A file whose one place, from line 3 on, is `pieces`.
fn file(pieces: &str) -> String {
    format!("version = 1\n[[places]]\n{pieces}\n")
}

fn level(pieces: &str) -> Level {
    Level::from_toml(&file(pieces)).unwrap()
}

/// One of every piece, with each length as `{L}`.
const EVERY_PIECE: &str = r#"
mesas = [{ at = [0, 0, 0], size = [{L}, {L}, {L}] }]
lakes = [{ at = [0, 0, 0], radius = {L}, height = {L} }]
patches = [{ at = [0, 0, 0], size = [{L}, {L}, {L}], stuff = "earth" }]
blocks = [{ at = [0, 0, 0], size = [{L}, {L}, {L}], cap = "paving" }]
walls = [
  { from = [0, 0, 0], to = [{L}, 0, 0], height = {L}, thickness = {L}, top = "battlements", buttresses = 2 },
  { from = [0, 0, 0], to = [0, 0, 0], height = {L}, thickness = {L}, top = "ruined", buttresses = 2 },
]
arches = [{ at = [0, 0, 0], size = [{L}, {L}, {L}], span = {L}, clearance = {L}, bays = 2 }]
stairs = [{ at = [0, 0, 0], size = [4, {L}, {L}] }]
towers = [{ at = [0, 0, 0], radius = {L}, height = {L} }, { at = [0, 0, 0], radius = {L}, height = {L}, top = "ruined" }]
pillars = [{ at = [0, 0, 0], radius = {L}, height = {L}, broken = true }]
trees = [{ at = [0, 0, 0], height = {L} }, { at = [0, 0, 0], height = {L}, stuff = "needles" }]
rocks = [{ at = [0, 0, 0], size = [{L}, 1, {L}] }]
scatter = [{ at = [0, 0, 0], size = [{L}, {L}, {L}], of = "ivy", count = 9 }]
braziers = [{ at = [0, 0, 0], light = true }]
banners = [{ at = [0, 0, 0], height = {L} }]
zones = [{ name = "cellar", at = [0, 0, 0], size = [{L}, {L}, {L}] }]
"#;

#[test]
fn every_piece_can_be_built_tiny_and_huge() {
    for length in ["0.01", "3", "300"] {
        let level = level(&EVERY_PIECE.replace("{L}", length));
        let mut vertices = level.scene.meshes.iter().flat_map(|mesh| &mesh.vertices);
        assert!(
            vertices.all(|vertex| vertex.position.is_finite() && vertex.normal.is_normalized())
        );
        assert!(Physics::new(&level, 0.02).bounds().is_some());
    }
}

#[test]
fn a_place_transforms_its_pieces() {
    let level = level(
        r#"at = [10, 1, 0]
        yaw_deg = 90
        markers = [{ name = "spawn", at = [0, 0, -2], yaw_deg = 30 }, { name = "chest", at = [3, 0, 0] }]
        zones = [{ name = "hall", at = [0, 0, 0], size = [2, 3, 8] }]"#,
    );
    assert!(level.spawns[0].position.abs_diff_eq(dvec3(8.0, 1.0, 0.0), 1e-5));
    assert!((level.spawns[0].yaw_deg - 120.0).abs() < 1e-3);
    assert!(
        level
            .markers_named("chest")
            .next()
            .unwrap()
            .position
            .abs_diff_eq(dvec3(10.0, 1.0, -3.0), 1e-5)
    );
    assert!(level.zones[0].contains(dvec3(13.9, 3.9, 0.9)));
    assert!(!level.zones[0].contains(dvec3(10.0, 2.0, 1.1)));
}

#[test]
fn an_arch_is_open_for_its_span_and_up_to_its_clearance() {
    let world = CameraWorld::new(&level(
        "arches = [{ at = [0, 0, 0], size = [8, 6, 1], span = 4, clearance = 5 }]",
    ));
    let reach_m = |direction: DVec3| {
        world.ray(DVec3::Y, DVec3::Y + direction * 9.0, Layer::Solid).unwrap().distance
    };
    assert!((reach_m(DVec3::X) - 2.0).abs() < 1e-3);
    assert!((reach_m(DVec3::Y) - 4.0).abs() < 0.05);
}

#[test]
fn a_fadeable_shares_its_id_with_its_collider_and_a_blocker_is_invisible() {
    let level = level(
        r#"pillars = [{ at = [0, 0, 0], radius = 0.5, height = 4 }, { at = [5, 0, 0], radius = 0.5, height = 4 }]
        blocks = [{ at = [20, 0, 0], size = [1, 1, 1], camera = "blocker" }]"#,
    );
    let mut found = Vec::new();
    CameraWorld::new(&level).fadeables(
        dvec3(5.0, 1.0, 3.0),
        dvec3(5.0, 1.0, -3.0),
        0.1,
        &mut |id| found.push(id.0),
    );
    assert_eq!(level.scene.instances.len(), 2);
    for instance in &level.scene.instances {
        let (low, _) = level.scene.mesh(instance.mesh).unwrap().bounds();
        assert_eq!(found == [instance.fade.unwrap().0], low.x > 4.0);
    }
}

#[test]
fn a_file_gives_the_same_level_however_it_was_saved() {
    let clean = file(&EVERY_PIECE.replace("{L}", "3"));
    let saved =
        format!("\u{feff}{}", file(&EVERY_PIECE.replace("{L}", "3.0")).replace('\n', "\r\n\r\n"));
    let [clean, saved] = [clean, saved].map(|text| Level::from_toml(&text).unwrap());
    assert!(clean.scene.meshes == saved.scene.meshes && clean.colliders == saved.colliders);
}

#[test]
fn an_error_gives_its_line_and_its_fix() {
    for (text, line, phrase) in [
        ("version = 2\nplaces = []".to_owned(), 1, "version 1"),
        ("version = 1\nplaces = []\n[palette]\ngrass = \"green\"".to_owned(), 4, "#RRGGBB"),
        (file("towrs = []"), 3, "did you mean `towers`"),
        (file("\ntrees = [{ at = [0, 0, 0], hieght = 3 }]"), 4, "did you mean `height`"),
        (file("trees = [{ at = [0, 0, 0] }]"), 3, "missing field `height`"),
        (file("trees = [{ at = [0, 0], height = 3 }]"), 3, "[x, y, z]"),
        (file("trees = [{ at = [0, nan, 0], height = 3 }]"), 3, "[x, y, z]"),
        (file("trees = [{ at = [0, 0, 0], height = -3 }]"), 3, "from 0.01 to 2000"),
        (file(r#"trees = [{ at = [0, 0, 0], height = 3, stuff = "neddles" }]"#), 3, "`needles`"),
        (file("stairs = [{ at = [0, 0, 0], size = [2000, 2000, 2000] }]"), 3, "triangles"),
    ] {
        let error = Level::from_toml(&text).unwrap_err();
        assert!(error.line == line && error.message.contains(phrase), "{error}");
    }
}
