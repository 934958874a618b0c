//! What one more chase camera adds to a frame of Bevy's, beside the same update in plain Rust.

use std::hint::black_box;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_sightline::sightline_camera::{Brain, Frame, Rig, Target};
use bevy_sightline::{CameraTarget, RigAsset, SightlineCamera, SightlinePlugin, dvec3};

const CAMERAS: u32 = 1000;

fn position(frame: u16) -> Vec3 {
    Vec3::NEG_Z * 0.1 * f32::from(frame)
}

fn median_us(mut run: impl FnMut(u16)) -> f64 {
    let time = |frame| {
        let start = Instant::now();
        run(frame);
        start.elapsed()
    };
    let mut times: Vec<_> = (0..500).map(time).collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}

fn in_bevy(rig: &Rig, cameras: u32) -> f64 {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), SightlinePlugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    let rig = app.world_mut().add_asset(RigAsset(rig.clone()));
    for _ in 0..cameras {
        let mut camera = SightlineCamera::new(rig.clone());
        camera.set_state("driving", true);
        app.world_mut().spawn((camera, Projection::default()));
    }
    let player = app.world_mut().spawn(CameraTarget::new("player")).id();
    median_us(|frame| {
        app.world_mut().entity_mut(player).insert(Transform::from_translation(position(frame)));
        app.update();
    })
}

fn in_rust(rig: &Rig) -> f64 {
    let mut brain = Brain::new(rig);
    brain.cues_mut().set_state("driving", true);
    let mut brains = vec![brain; CAMERAS as usize];
    median_us(|frame| {
        for brain in &mut brains {
            brain.cues_mut().set_target("player", Target::at(dvec3(position(frame))));
            black_box(brain.update(&Frame::new(1.0 / 60.0)));
        }
    })
}

fn main() -> Result {
    let rig = Rig::from_toml(include_str!("../../parity/rig.toml"))?;
    let bevy = (in_bevy(&rig, CAMERAS) - in_bevy(&rig, 0)) / f64::from(CAMERAS);
    let rust = in_rust(&rig) / f64::from(CAMERAS);
    println!(
        "A chase update: {bevy:.2} µs in Bevy, {rust:.2} µs in Rust; {:.1} times",
        bevy / rust
    );
    Ok(())
}
