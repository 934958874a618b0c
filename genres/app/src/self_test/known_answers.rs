//! Draws the known-answer scenes, and compares their pixels with the calculated values.

use std::fs;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use sightline_engine::gpu::{Gpu, GpuOptions, Offscreen};
use sightline_engine::render::{PipelineStats, Quality, Renderer, Settings};
use sightline_sim::scene::{Color, DrawList};

use super::scenes::{KnownAnswer, Needs, Probe, SCENES, SIDE, SPAN_M};
use super::{Check, Outcome, Plan, ensure_silent};
use crate::pipeline_cache::CacheFolder;

/// A pixel may be this fraction from its value, plus the second amount. The `headset` tier keeps five
/// bits of blue, which alone can lose 3%.
const RELATIVE_TOLERANCE: f32 = 0.05;
const ABSOLUTE_TOLERANCE: f32 = 0.004;

pub(super) fn check_tier(
    plan: &Plan,
    tier: Quality,
    done: &mut dyn FnMut(Check) -> Result<()>,
) -> Result<()> {
    let settings = Settings::from(tier);
    for (name, needs, build) in SCENES {
        let is_on_tier = match needs {
            Needs::Nothing => true,
            Needs::Multisampling => settings.multisample,
            Needs::Anisotropy => settings.anisotropy > 1,
        };
        if !is_on_tier {
            continue;
        }
        let mut answer = KnownAnswer::new();
        build(&mut answer);
        let mut image = None;
        let outcome = if needs == Needs::Anisotropy && !plan.device.has_anisotropy {
            Outcome::NotRun("the driver has no usable anisotropic filter".to_owned())
        } else {
            Outcome::of(draw(&plan.gpu, tier, &answer).and_then(|(eyes, _)| {
                image = eyes.first().cloned();
                compare(&eyes, &answer.probes)
            }))
        };
        done(Check { group: format!("Known answers on {tier}"), name, outcome, image })?;
    }
    Ok(())
}

/// Draws one scene with an empty cache, with the cache that that leaves, and with a damaged one.
pub(super) fn check_pipeline_cache(plan: &Plan) -> Check {
    let check = || {
        let folder = tempfile::tempdir()?;
        let mut options = plan.gpu.clone();
        options.pipeline_store = Some(Arc::new(CacheFolder(folder.path().to_owned())));
        let mut answer = KnownAnswer::new();
        SCENES[0].2(&mut answer);
        let load = || -> Result<PipelineStats> {
            let (eyes, stats) = draw(&options, plan.tiers[0], &answer)?;
            compare(&eyes, &answer.probes).map(|_| stats)
        };
        let [cold, warm] = [load()?, load()?];
        let files = fs::read_dir(folder.path())?.collect::<Result<Vec<_>, _>>()?;
        ensure!(files.len() == 1, "the cache was not saved");
        let mut bytes = fs::read(files[0].path())?;
        bytes.iter_mut().rev().step_by(7).for_each(|byte| *byte ^= 0x55);
        fs::write(files[0].path(), bytes)?;
        load()?;
        Ok(format!(
            "{} pipelines took {} ms, and then {} ms (the driver reports {} cache hits)",
            cold.ahead,
            cold.ahead_time.as_millis(),
            warm.ahead_time.as_millis(),
            warm.cached
        ))
    };
    let outcome = Outcome::of(check());
    Check { group: "The platform".to_owned(), name: "pipeline cache", outcome, image: None }
}

/// Returns an image for each eye. Each scene has a device of its own, so that one which is lost fails
/// only that scene. Pipelines are made ahead only if there is a cache to fill.
fn draw(
    options: &GpuOptions,
    tier: Quality,
    answer: &KnownAnswer,
) -> Result<(Vec<RgbaImage>, PipelineStats)> {
    let gpu = Gpu::headless(options)?;
    let validation = gpu.validation();
    let mut renderer = Renderer::new(&gpu, tier)?;
    renderer.load_scene(&answer.scene)?;
    let layers = 1 + u32::from(answer.view.right_eye.is_some());
    let output = Offscreen::new(&gpu, UVec2::splat(SIDE), layers)?;
    if options.pipeline_store.is_some() {
        renderer.compile_pipelines(&[output.target().format()])?;
    }
    renderer
        .cull(&[output.target()], &DrawList::default(), &[answer.view], None)?
        .record()?
        .submit()?;
    let eyes = (0..layers).map(|layer| output.read(layer)).collect::<Result<_, _>>()?;
    let stats = renderer.pipeline_stats();
    // Validation reports leaks when the device is destroyed.
    drop((renderer, output, gpu));
    ensure_silent(validation.count(), &validation.messages())?;
    Ok((eyes, stats))
}

fn compare(eyes: &[RgbaImage], probes: &[Probe]) -> Result<String> {
    let mut largest: f32 = 0.0;
    for &Probe { eye, at, light, slack } in probes {
        let pixel = ((at * Vec2::new(1.0, -1.0) / SPAN_M + 0.5) * SIDE as f32).as_uvec2();
        let [r, g, b, _] = eyes[eye as usize][pixel.into()].0;
        let found = Color::hex(u32::from_be_bytes([0, r, g, b])).to_vec3();
        let error = (found - light).abs();
        ensure!(
            error.cmple(light * RELATIVE_TOLERANCE + ABSOLUTE_TOLERANCE + slack).all(),
            "pixel {pixel} is {found:.3}, and should be {light:.3}"
        );
        largest = largest.max(error.max_element());
    }
    Ok(format!("within {largest:.3} of the calculated light"))
}

/// A unit test, because no driver here draws these scenes wrongly.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scene_rejects_a_flat_image() {
        for (name, _, build) in SCENES {
            let mut answer = KnownAnswer::new();
            build(&mut answer);
            for level in [0, 188, 255] {
                let flat = RgbaImage::from_pixel(SIDE, SIDE, [level; 4].into());
                assert!(compare(&[flat.clone(), flat], &answer.probes).is_err(), "{name}");
            }
        }
    }
}
