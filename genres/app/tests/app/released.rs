//! Files that version 1 of each format stored, and the code that its manual showed. Both must keep
//! working, so do not edit or regenerate them.

use std::path::Path;

use crate::sandbox::Sandbox;

fn with_released_files() -> Sandbox {
    let sandbox = Sandbox::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1");
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        sandbox.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    sandbox
}

/// A replay is exact only on the platform that recorded it.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn every_games_recording_replays_to_its_hash() {
    let sandbox = with_released_files();
    let games = sightline_games::GAMES.iter();
    let recorded = games.filter(|game| sandbox.path(&format!("{}.rec", game.name)).exists());
    let names: Vec<_> = recorded.map(|game| game.name).collect();
    assert_eq!(names.len(), 11);
    for name in names {
        let file = format!("{name}.rec");
        let lines = sandbox.lines(&file);
        let hash = lines.iter().rev().find_map(|line| line["tick"]["hash"].as_str()).unwrap();
        let replay = format!("play {name} --replay {file} --headless --no-render");
        sandbox.run(&replay).expect(0, &[&format!("state hash {hash}")]);
    }
}

#[test]
fn rigs_levels_scenarios_traces_and_clips_open_whole() {
    let sandbox = with_released_files();
    sandbox.run("check rig.toml level.toml").expect(0, &["12 cameras", "25 colliders"]);
    sandbox.run("lab scenario.toml --rig rig.toml").expect(0, &["0 findings", "8.00 s"]);
    sandbox.run("lab recorded-scenario.json").expect(0, &["0 findings", "21 frames"]);
    sandbox.run("audit trace.jsonl").expect(0, &["0 findings", "21 frames"]);
    // One sixth of the way in time, ease_in_out_sine has gone (1 − cos 30°) ÷ 2 from 36 to 1.2.
    sandbox.run("clip sample clip.json --at 1").expect(0, &["\"x\":33.6688"]);
}

#[test]
fn bench_results_still_compare() {
    let bench = "bench fill --frames 16 --warm-up 2 --size 64x64 --compare bench.json";
    let ended = with_released_files().run(bench);
    // Status 1 only says that this machine is slower. A file that cannot be used gives 2.
    assert!(matches!(ended.status, Some(0 | 1)), "{}", ended.printed);
    assert!(ended.printed.contains("frame p50    12.33 to"), "{}", ended.printed);
}

/// The Rust snippets of the manual, word for word, in functions that supply their variables.
#[expect(dead_code, reason = "the test is that they compile")]
mod snippets {
    use std::error::Error;

    use glam::{DMat4, DVec3};
    use sightline_camera::query::Blocks;
    use sightline_camera::{Brain, Frame, Look, Pose, Rig, Target, View};
    use sightline_engine::gpu::{self, Gpu};
    use sightline_engine::render::{Pane, Quality, RenderView, Renderer};
    use sightline_sim::scene::{
        Color, Debris, DrawList, Instance, Layers, Material, Pattern, Scene, Shatter,
    };

    fn camera(text: &str, world: Blocks, draw: fn(Pose, DMat4)) -> Result<(), Box<dyn Error>> {
        let (feet, velocity, yaw_deg, aiming) = (DVec3::ZERO, DVec3::ZERO, 0.0, false);
        let (dt, aspect, look) = (0.01, 1.0, Look::default());

        let mut brain = Brain::new(&Rig::from_toml(text)?);
        brain.cues_mut().set_target("player", Target::at(feet).moving(velocity).facing(yaw_deg));
        brain.cues_mut().set_state("aim", aiming);
        let view = brain.update(&Frame::new(dt).aspect(aspect).look(look).world(&world));
        draw(view.pose, view.lens.matrix(view.aspect));
        Ok(())
    }

    fn weapon(view: View, weapon: Instance, list: &mut DrawList, player: usize) {
        if let Some(held) = view.held {
            let weapon = weapon.at(held.pose.position).rotated(held.pose.rotation.as_quat());
            list.instances.push(weapon.in_weapon_pass().on_layers(Layers::only(player)));
        }
    }

    struct Entry {
        serial: u64,
        time_s: f64,
    }

    fn debris(entry: Entry, list: &mut DrawList, at: DVec3, time_s: f64) {
        const STONE: Color = Color::WHITE;
        const EMBER: Color = Color::WHITE;

        let shatter = Shatter::blast(900, 2.0, 10.0).seeded(entry.serial);
        list.debris.push(Debris::new(shatter, at, time_s - entry.time_s, STONE).glowing(EMBER));
    }

    fn renderer(
        gpu: Gpu,
        scene: Scene,
        brain: Brain,
        target: gpu::Target<'_>,
        draw_list: DrawList,
    ) -> Result<(), Box<dyn Error>> {
        let mut renderer = Renderer::new(&gpu, Quality::default_for(gpu.info()))?;
        renderer.load_scene(&scene)?;
        let views = [RenderView::from_camera(brain.view(), Pane::FULL)];
        renderer.cull(&[target], &draw_list, &views, None)?.record()?.submit()?;
        Ok(())
    }

    fn material() -> Material {
        Material::matte(Color::hex(0xCDBBA0)).patterned(Pattern::Masonry, 0.5)
    }
}
