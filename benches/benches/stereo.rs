//! The CPU time of a frame for two eyes, against that of the same frame for one.

use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

use glam::{DQuat, DVec3, UVec2, Vec3};
use sightline_benches::footprint::hold_to_budgets;
use sightline_camera::{Lens, Pose};
use sightline_engine::gpu::{Gpu, GpuOptions, Offscreen};
use sightline_engine::render::{Eye, Quality, RenderView, Renderer};
use sightline_sim::scene::{DrawList, Instance, Material, Mesh};

const BUDGET: f64 = 1.2;
const FRAMES: usize = 200;
/// The image is small, because a software driver shades pixels on the CPU.
const SIZE: UVec2 = UVec2::splat(64);

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let gpu = Gpu::headless(&GpuOptions::default())?;
    println!("{}, {}", gpu.info().name, gpu.info().driver);
    Ok(hold_to_budgets(&[
        ("stereo ÷ one view, on the towers", Some(ratio(&gpu, 0)?), BUDGET),
        ("the same with 2,000 props", Some(ratio(&gpu, 2000)?), BUDGET),
    ]))
}

/// Culls, records and submits each kind of frame in turn, and compares their medians.
fn ratio(gpu: &Gpu, props: i32) -> Result<f64, Box<dyn Error>> {
    let mut scene = sightline_games::level("vr", 1).ok_or("there is no vr")?.scene;
    let mesh = scene.add_mesh(Mesh::cuboid(Vec3::splat(0.3)));
    let prop = Instance::new(mesh, scene.add_material(Material::default()));
    let mut list = DrawList::default();
    let place =
        |index: i32| DVec3::new(f64::from(index % 50 - 25), 3.0, f64::from(index / 50 - 20));
    list.instances.extend((0..props).map(|index| prop.at(place(index))));

    let eye = |x| {
        let pose = Pose::new(DVec3::new(x, 1.7, 0.0), DQuat::IDENTITY);
        Eye { pose, lens: Lens::perspective(100.0), aspect: 1.0 }
    };
    let mut kinds = Vec::new();
    for layers in [1, 2] {
        let mut renderer = Renderer::new(gpu, Quality::Balanced)?;
        renderer.load_scene(&scene)?;
        let mut view = RenderView::new(eye(-0.032));
        view.right_eye = (layers == 2).then(|| eye(0.032));
        kinds.push((renderer, Offscreen::new(gpu, SIZE, layers)?, view, Vec::new()));
    }
    for _ in 0..FRAMES {
        for (renderer, picture, view, seconds) in &mut kinds {
            let start = Instant::now();
            renderer.cull(&[picture.target()], &list, &[*view], None)?.record()?.submit()?;
            seconds.push(start.elapsed().as_secs_f64());
            renderer.finish()?;
        }
    }
    let [one_s, two_s] =
        [0, 1].map(|kind| *kinds[kind].3.select_nth_unstable_by(FRAMES / 2, f64::total_cmp).1);
    println!("{props} props: one view {:.0} µs, stereo {:.0} µs", one_s * 1e6, two_s * 1e6);
    Ok(two_s / one_s)
}
