//! The CPU time of a frame with 100 skinned characters of 60 joints, each blending two animations.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use glam::{DAffine3, DQuat, DVec3, Quat, UVec2};
use serde_json::{Value, json};
use sightline_benches::footprint::hold_to_budgets;
use sightline_camera::{Lens, Pose};
use sightline_engine::gpu::{Gpu, GpuOptions, Offscreen};
use sightline_engine::render::{Eye, Quality, RenderView, Renderer};
use sightline_sim::gltf;
use sightline_sim::motion::Model;
use sightline_sim::scene::{DrawList, Scene};

const CHARACTERS: usize = 100;
const JOINTS: usize = 60;
const VERTICES: usize = 3000;
/// Each animation lasts a second.
const KEYS: usize = 31;
const FRAMES: usize = 201;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let mut import = gltf::load(&write_character(folder.path())?)?;
    let animations = std::mem::take(&mut import.animations);
    let mut scene = Scene::default();
    let mut models = vec![Model::new(import, &mut scene)?; CHARACTERS];

    let gpu = Gpu::headless(&GpuOptions::default())?;
    println!("{}, {}", gpu.info().name, gpu.info().driver);
    let mut renderer = Renderer::new(&gpu, Quality::Minimum)?;
    renderer.load_scene(&scene)?;
    let picture = Offscreen::new(&gpu, UVec2::splat(64), 1)?;
    let pose = Pose::new(DVec3::new(5.0, 2.0, 20.0), DQuat::IDENTITY);
    let views = [RenderView::new(Eye { pose, lens: Lens::default(), aspect: 1.0 })];
    let mut list = DrawList::default();
    let mut seconds = [Vec::new(), Vec::new()];
    for frame in 0..FRAMES {
        let start = Instant::now();
        list.clear();
        for (index, model) in models.iter_mut().enumerate() {
            let time_s = (frame as f64 / 60.0 + index as f64 * 0.137).fract();
            model.pose(&[0, 1].map(|gait| (Some(&animations[gait]), time_s, 0.5)), []);
            let position = DVec3::new((index % 10) as f64, 0.0, (index / 10) as f64);
            model.draw(&mut list, DAffine3::from_translation(position));
        }
        seconds[0].push(start.elapsed().as_secs_f64());
        let targets = [picture.target()];
        let recorded = renderer.cull(&targets, &list, &views, None)?.record()?;
        seconds[1].push(start.elapsed().as_secs_f64());
        recorded.submit()?;
        renderer.finish()?;
    }
    assert_eq!(renderer.read_deformed()?.len(), CHARACTERS * VERTICES);
    let [posing_ms, whole_ms] =
        seconds.map(|mut it| 1e3 * *it.select_nth_unstable_by(FRAMES / 2, f64::total_cmp).1);
    println!("posing: {posing_ms:.2} ms");
    Ok(hold_to_budgets(&[("milliseconds to pose, cull and record", Some(whole_ms), 1.0)]))
}

/// A ribbon on six chains of ten joints. Every joint turns in both animations.
fn write_character(folder: &Path) -> std::io::Result<std::path::PathBuf> {
    let (mut bytes, mut accessors) = (Vec::new(), Vec::new());
    let mut add = |shape: &str, count: usize, item: &dyn Fn(usize) -> Vec<f32>| {
        let accessor = json!({"bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "type": shape, "count": count});
        accessors.push(accessor);
        bytes.extend((0..count).flat_map(item).flat_map(f32::to_le_bytes));
        accessors.len() - 1
    };
    let attributes = json!({
        "POSITION": add("VEC3", VERTICES, &|at| vec![(at % 2) as f32 * 0.3, at as f32 / 1600.0, 0.0]),
        "NORMAL": add("VEC3", VERTICES, &|_| vec![0.0, 0.0, 1.0]),
        "JOINTS_0": add("VEC4", VERTICES, &|at| (0..4).map(|it| ((at / 50 + it) % JOINTS) as f32).collect()),
        "WEIGHTS_0": add("VEC4", VERTICES, &|_| vec![0.4, 0.3, 0.2, 0.1]),
    });
    let times = add("SCALAR", KEYS, &|key| vec![key as f32 / 30.0]);
    let animations = [0.2, 0.5].map(|swing_rad: f32| {
        let sampler = |joint: usize| {
            let angle_rad = |key: usize| swing_rad * (key as f32 * 0.21 + joint as f32).sin();
            let output = add("VEC4", KEYS, &|key| Quat::from_rotation_x(angle_rad(key)).to_array().to_vec());
            json!({"input": times, "output": output})
        };
        let channel = |joint| json!({"sampler": joint, "target": {"node": joint, "path": "rotation"}});
        json!({"samplers": (0..JOINTS).map(sampler).collect::<Value>(), "channels": (0..JOINTS).map(channel).collect::<Value>()})
    });
    let joint = |at: usize| json!({"translation": [0, 0.05, 0], "children": Vec::from_iter((at % 10 < 9).then_some(at + 1))});
    let nodes: Value = (0..JOINTS).map(joint).chain([json!({"mesh": 0, "skin": 0})]).collect();
    let file = json!({
        "asset": {"version": "2.0"}, "nodes": nodes, "animations": animations, "accessors": accessors,
        "skins": [{"joints": Vec::from_iter(0..JOINTS)}],
        "meshes": [{"primitives": [{"attributes": attributes, "mode": 5}]}],
        "buffers": [{"byteLength": bytes.len(), "uri": "character.bin"}],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
    });
    std::fs::write(folder.join("character.bin"), bytes)?;
    let path = folder.join("character.gltf");
    std::fs::write(&path, file.to_string())?;
    Ok(path)
}
