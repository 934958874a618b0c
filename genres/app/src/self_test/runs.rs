//! Plays a moment of each game: headless on each tier, in a window, and in a headset.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use image::RgbaImage;
use image::imageops::thumbnail;
use sightline_engine::frame::{
    CaptureReason, Display, Drawing, FrameStatistics, Game, Grab, HeadsetUse, Host, HostContext,
    HostError, Players, Run, RunCommand, RunError, Summary,
};
use sightline_engine::gpu::DeviceKind;
use sightline_engine::xr::describe_runtime;
use sightline_games::GAMES;
use sightline_lab::DEFAULT_SEED;
use sightline_sim::tick::Setup;

use super::{Check, Outcome, Plan, ensure_silent};
use crate::{interrupt, pipeline_cache};

const RUN_LENGTH: Duration = Duration::from_secs(4);
const HEADLESS_FPS: f64 = 30.0;
/// A headset's clock stands still while nobody wears it.
const HEADSET_TIMEOUT: Duration = Duration::from_secs(20);
/// Images are compared at this size, where anti-aliasing and shadow filters make no difference.
const THUMBNAIL: [u32; 2] = [32, 18];
/// An image with less range than this, of 255 steps, is blank.
const MIN_RANGE: u8 = 12;
/// The mean difference between two tiers' images, in steps. They differ in their lights and effects.
const MAX_TIER_DIFFERENCE: f64 = 12.0;
/// How far a window's clock may be from wall time.
const MAX_DRIFT: Duration = Duration::from_millis(100);

/// Watches a run.
#[derive(Default)]
struct Observer {
    /// The wall time and the game's clock at the start of each frame.
    frames: Vec<(Instant, Duration)>,
    drawn_frames: usize,
    last_image: Option<RgbaImage>,
    timeout: Option<Duration>,
}

impl Host for Observer {
    fn update(&mut self, context: &mut HostContext<'_>) -> bool {
        self.frames.push((Instant::now(), context.time.end));
        context.controls.grab = Grab::Everything;
        let has_timed_out = self.timeout.is_some_and(|limit| self.frames[0].0.elapsed() > limit);
        if has_timed_out || interrupt::is_requested() {
            context.controls.command = Some(RunCommand::Leave);
        }
        false
    }

    fn statistics(&mut self, _: &FrameStatistics<'_>) {
        self.drawn_frames += 1;
    }

    fn wants_capture(&self, reason: CaptureReason) -> bool {
        matches!(reason, CaptureReason::End(_))
    }

    fn capture(
        &mut self,
        _: CaptureReason,
        image: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        self.last_image = Some(image.clone());
        Ok(None)
    }
}

impl Observer {
    /// Has bots play `game`, and checks what must hold in any run.
    fn play(
        &mut self,
        plan: &Plan,
        game: &Game,
        configure: impl FnOnce(&mut Run),
    ) -> Result<Summary> {
        let rig = game.rig().context("the game has no rig")?;
        let mut run = Run::new(Setup::new(1, DEFAULT_SEED), rig);
        run.players = Players::Bots;
        run.size = plan.size;
        run.gpu = pipeline_cache::cached(plan.gpu.clone());
        run.length = Some(RUN_LENGTH);
        configure(&mut run);
        // `msg` hides the error's sources, which its own message already includes.
        let summary = game.play(run, self).map_err(anyhow::Error::msg)?;
        ensure_silent(summary.validation_errors, &summary.validation_messages)?;
        let late = summary.pipelines.late;
        ensure!(late == 0, "{late} pipelines were compiled during play");
        Ok(summary)
    }
}

/// The game is the same on every tier, so each tier's image must be close to the first one's.
pub(super) fn check_game(
    plan: &Plan,
    game: &Game,
    done: &mut dyn FnMut(Check) -> Result<()>,
) -> Result<()> {
    let is_software = plan.device.kind == DeviceKind::Software;
    let drawing = if is_software { Drawing::Opening } else { Drawing::Everything };
    let mut first: Option<(_, RgbaImage)> = None;
    for &tier in &plan.tiers {
        let mut observer = Observer::default();
        let played = observer.play(plan, game, |run| {
            run.display = Display::Headless { fps: HEADLESS_FPS, drawing };
            run.preferences.quality = Some(tier);
        });
        let image = observer.last_image;
        let outcome = Outcome::of(played.and_then(|summary| {
            let image = image.as_ref().context("nothing was drawn")?;
            // Memory that was never drawn to can hold anything, but is seldom opaque all over.
            ensure!(image.pixels().all(|pixel| pixel[3] == u8::MAX), "some pixels were not drawn");
            let small = thumbnail(image, THUMBNAIL[0], THUMBNAIL[1]);
            let greens = || small.pixels().map(|pixel| pixel[1]);
            let range = greens().max().unwrap_or(0) - greens().min().unwrap_or(0);
            ensure!(range >= MIN_RANGE, "the image is blank");
            let detail = format!("{} pipelines, none late", summary.pipelines.ahead);
            let Some((other, reference)) = &first else {
                first = Some((tier, small));
                return Ok(detail);
            };
            let steps = small.iter().zip(reference.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)));
            let difference = steps.sum::<f64>() / f64::from(3 * THUMBNAIL[0] * THUMBNAIL[1]);
            let compared = format!("the image differs from {other}'s by {difference:.1} of 255");
            ensure!(difference <= MAX_TIER_DIFFERENCE, compared);
            Ok(format!("{detail}; {compared}"))
        }));
        done(Check {
            group: format!("The game {}", game.name),
            name: tier.name(),
            outcome,
            image,
        })?;
    }
    Ok(())
}

/// Plays in a window under vsync, and reports how even the game's steps are.
pub(super) fn check_window(plan: &Plan) -> Check {
    let mut observer = Observer::default();
    let played = observer.play(plan, &GAMES[0], |_| {});
    let is_missing =
        |error: &anyhow::Error| matches!(error.downcast_ref(), Some(RunError::Display(_)));
    let outcome = match played {
        Err(error) if is_missing(&error) => Outcome::NotRun("there is no display".to_owned()),
        played => Outcome::of(played.and_then(|_| describe_pacing(&observer))),
    };
    Check { group: "The platform".to_owned(), name: "window", outcome, image: observer.last_image }
}

fn describe_pacing(observer: &Observer) -> Result<String> {
    // The clock starts with the second frame.
    let frames = observer.frames.get(1..).unwrap_or_default();
    let [(began, start), .., (ended, end)] = *frames else {
        return Err(anyhow!("the window was closed"));
    };
    ensure!(observer.drawn_frames > 1, "nothing was drawn; keep the window visible");
    let drift = (ended - began).abs_diff(end - start);
    ensure!(drift <= MAX_DRIFT, "the game's clock is {} ms from wall time", drift.as_millis());
    // The median change from one step to the next ignores missed refreshes and changes of load.
    let unevenness_ms = |step: fn(&[(Instant, Duration)]) -> Duration| {
        let steps: Vec<_> = frames.windows(2).map(step).collect();
        let mut changes: Vec<_> = steps.windows(2).map(|pair| pair[0].abs_diff(pair[1])).collect();
        changes.sort();
        changes.get(changes.len() / 2).map_or(0.0, |change| change.as_secs_f64() * 1e3)
    };
    Ok(format!(
        "{:.1} frames a second; steps vary by {:.3} ms in the game and {:.3} ms in wall time",
        (frames.len() - 1) as f64 / (ended - began).as_secs_f64(),
        unevenness_ms(|pair| pair[1].1 - pair[0].1),
        unevenness_ms(|pair| pair[1].0 - pair[0].0),
    ))
}

pub(super) fn check_headset(plan: &Plan) -> Check {
    let mut observer = Observer { timeout: Some(HEADSET_TIMEOUT), ..Observer::default() };
    let mut check = || -> Result<Outcome> {
        if let Err(why) = describe_runtime() {
            return Ok(Outcome::NotRun(why.to_string()));
        }
        let game =
            GAMES.iter().find(|game| game.is_for_headset).context("no game has a headset")?;
        let summary = observer.play(plan, game, |run| {
            run.headset = HeadsetUse::Required;
            run.display = Display::Headless { fps: HEADLESS_FPS, drawing: Drawing::Nothing };
        })?;
        Ok(match summary.xr.filter(|xr| xr.frames > 0) {
            None => Outcome::NotRun("the headset wanted no frames; put it on".to_owned()),
            Some(xr) => Outcome::Passed(format!(
                "{} frames of {}x{} an eye at {:.0} Hz, and {} missed",
                xr.frames,
                xr.eye_size.x,
                xr.eye_size.y,
                xr.refresh.as_secs_f64().recip(),
                xr.missed_frames
            )),
        })
    };
    let outcome = check().unwrap_or_else(|error| Outcome::of(Err(error)));
    Check { group: "The platform".to_owned(), name: "headset", outcome, image: None }
}
