//! A million pieces of debris against a thousand: their memory, and the CPU time of a frame.

use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

use glam::{DQuat, DVec3, UVec2};
use sightline_benches::footprint::hold_to_budgets;
use sightline_camera::{Lens, Pose};
use sightline_engine::gpu::{Gpu, GpuOptions, Offscreen};
use sightline_engine::render::{Eye, Quality, RenderView, Renderer, Settings};
use sightline_sim::scene::{Color, Debris, DrawList, Shatter};

const COUNTS: [u32; 2] = [1000, 1_000_000];
const FRAMES: usize = 61;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let gpu = Gpu::headless(&GpuOptions::default())?;
    println!("{}, {}", gpu.info().name, gpu.info().driver);
    let mut settings = Settings::from(Quality::Minimum);
    settings.debris_percent = 100;
    let picture = Offscreen::new(&gpu, UVec2::splat(64), 1)?;
    let pose = Pose::new(DVec3::Z * 60.0, DQuat::IDENTITY);
    let views = [RenderView::new(Eye { pose, lens: Lens::default(), aspect: 1.0 })];
    // Returns the CPU time of a frame, and then waits for the GPU to finish it.
    let frame = |renderer: &mut Renderer, count, tick: usize| -> Result<f64, Box<dyn Error>> {
        let (mut list, age_s) = (DrawList::default(), (tick as f64 + 0.5) * Debris::TICK_S);
        list.debris.push(Debris::new(
            Shatter::adrift(count, 1.0, 9.0),
            DVec3::ZERO,
            age_s,
            Color::WHITE,
        ));
        let start = Instant::now();
        renderer.cull(&[picture.target()], &list, &views, None)?.record()?.submit()?;
        let seconds = start.elapsed().as_secs_f64();
        renderer.finish()?;
        Ok(seconds)
    };

    let mut renderers = [Renderer::new(&gpu, settings)?, Renderer::new(&gpu, settings)?];
    let mut sweeper = Renderer::new(&gpu, settings)?;
    let mut seconds = [Vec::new(), Vec::new()];
    for tick in 0..FRAMES {
        for ((renderer, count), seconds) in renderers.iter_mut().zip(COUNTS).zip(&mut seconds) {
            // A software driver's million pieces empty the CPU's caches, so each frame follows one.
            frame(&mut sweeper, COUNTS[1], tick)?;
            seconds.push(frame(renderer, count, tick)?);
        }
    }
    let [few_s, many_s] =
        seconds.map(|mut it| *it.select_nth_unstable_by(FRAMES / 2, f64::total_cmp).1);
    println!("1,000 pieces: {:.0} µs; 1,000,000: {:.0} µs", few_s * 1e6, many_s * 1e6);
    let stats = renderers[1].stats();
    Ok(hold_to_budgets(&[
        ("bytes for a piece", Some(stats.debris_bytes as f64 / stats.debris_pieces as f64), 128.0),
        ("CPU time, 1,000,000 ÷ 1,000", Some(many_s / few_s), 1.1),
    ]))
}
