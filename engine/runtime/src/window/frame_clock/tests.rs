//! The clock and the swapchain's pacing, against a simulated display. No test machine has a real one.

use std::time::Duration;

use super::FrameClock;
use crate::gpu::pacing;

const FRAMES: usize = 20_000;
/// The clock has locked after this many.
const SETTLING: usize = 60;

/// A FIFO swapchain on a display. Times are in milliseconds.
#[derive(Clone, Copy)]
struct Display {
    /// The true period, or with variable refresh the shortest.
    period: f64,
    /// What the desktop says that the rate is.
    nominal_hz: f64,
    is_variable: bool,
    min_images: u32,
    has_present_wait: bool,
    /// The game wakes up to this late.
    jitter: f64,
}

const SIXTY: Display = Display {
    period: 1000.0 / 59.94,
    nominal_hz: 60.0,
    is_variable: false,
    min_images: 3,
    has_present_wait: true,
    jitter: 4.0,
};

#[derive(Clone, Copy, Default)]
struct Frame {
    began: f64,
    game_time: f64,
    shown: f64,
}

impl Display {
    /// `work` gives the time that each frame takes to make.
    fn play(self, mut work: impl FnMut(usize, &mut fastrand::Rng) -> f64) -> Vec<Frame> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut clock = FrameClock::new();
        let images = pacing::image_count(self.min_images, true) as usize;
        let mut frames = vec![Frame::default()];
        let mut finished: f64 = 0.0;
        for number in 1..FRAMES {
            // An image is free once the frame after its last one is on screen.
            let frees_image = (number + 1).checked_sub(images);
            let awaited =
                pacing::frame_to_await(number as u64 - 1).filter(|_| self.has_present_wait);
            let last_awaited = frees_image.max(awaited.map(|frame| frame as usize));
            let began = finished.max(frames[last_awaited.unwrap_or(0)].shown);
            let began = began + self.jitter * random.f64();

            let last = frames[number - 1];
            let refresh = Duration::from_secs_f64(1.0 / self.nominal_hz);
            clock.advance(Duration::from_secs_f64((began - last.began) / 1e3), Some(refresh));
            finished = began + work(number, &mut random);
            let ready = if self.is_variable { finished } else { self.next_refresh(finished) };
            let shown = ready.max(last.shown + self.period);
            frames.push(Frame { began, game_time: clock.time().as_secs_f64() * 1e3, shown });
        }
        frames.split_off(SETTLING)
    }

    fn next_refresh(self, time: f64) -> f64 {
        (time / self.period).ceil() * self.period
    }
}

/// For each frame, how far its step by `time` is from the time for which the last was on screen.
fn judder(frames: &[Frame], time: fn(&Frame) -> f64) -> impl Iterator<Item = f64> {
    let error = move |frame: &Frame| time(frame) - frame.shown;
    frames.windows(2).map(move |pair| (error(&pair[1]) - error(&pair[0])).abs())
}

fn largest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, f64::max)
}

fn drift(frames: &[Frame]) -> f64 {
    largest(frames.iter().map(|frame| (frame.game_time - frame.began).abs()))
}

#[test]
fn at_most_one_frame_is_queued_when_input_is_read() {
    for (min_images, has_present_wait) in [(2, false), (3, false), (2, true), (3, true), (5, true)]
    {
        let frames = Display { min_images, has_present_wait, ..SIXTY }.play(|_, _| 2.0);
        for run in frames.windows(3) {
            assert!(run[0].shown <= run[2].began, "{min_images} images");
            assert!(run[2].shown - run[2].began < 2.0 * SIXTY.period + 1e-6);
        }
    }
}

#[test]
fn jitter_does_not_reach_the_game_and_the_clock_does_not_drift() {
    let fast = Display { period: 1000.0 / 143.9, nominal_hz: 144.0, jitter: 2.0, ..SIXTY };
    for display in [SIXTY, fast] {
        // Frames take up to 70% of a refresh.
        let frames = display.play(|_, random| 0.7 * display.period * random.f64());
        assert!(largest(judder(&frames, |frame| frame.began)) > 0.9 * display.jitter);
        let smoothed = largest(judder(&frames, |frame| frame.game_time));
        assert!(smoothed < display.jitter / 15.0, "{smoothed}");
        assert!(drift(&frames) < display.jitter);
    }
}

#[test]
fn a_missed_refresh_is_made_up_in_one_step_and_the_steps_after_it_are_smooth() {
    let frames = SIXTY.play(|number, _| if number % 200 == 0 { 45.0 } else { 5.0 });
    let steps =
        frames.windows(2).map(|pair| (pair[1].game_time - pair[0].game_time) / SIXTY.period);
    let off_cadence = largest(steps.map(|refreshes| (refreshes - refreshes.round()).abs()));
    assert!(off_cadence < 0.07, "{off_cadence}");
    // The slow frame is shown late, which nothing can foresee, and the next makes up for it.
    let uneven = judder(&frames, |frame| frame.game_time).filter(|error| *error > 1.2).count();
    assert!(uneven <= 2 * FRAMES / 200, "{uneven}");
    assert!(drift(&frames) < 1.1 * SIXTY.period);
}

#[test]
fn variable_refresh_and_a_wrong_rate_get_wall_time() {
    let variable = Display {
        period: 1000.0 / 144.0,
        nominal_hz: 144.0,
        is_variable: true,
        jitter: 0.2,
        ..SIXTY
    };
    let ignores_vsync = Display { period: 0.01, ..variable };
    for frames in [
        variable.play(|_, _| 7.5),
        variable.play(|_, random| 8.0 + 4.0 * random.f64()),
        ignores_vsync.play(|_, _| 0.01),
        Display { nominal_hz: 75.0, ..SIXTY }.play(|_, _| 2.0),
    ] {
        assert!(drift(&frames[200..]) < 0.01, "{}", drift(&frames[200..]));
    }

    // A load that swings across the display's range, so that the clock locks and unlocks.
    let frames = variable.play(|number, _| 10.0 + 5.0 * (number as f64 / 100.0).sin());
    let [smoothed, raw] = [judder(&frames, |it| it.game_time), judder(&frames, |it| it.began)]
        .map(|errors| errors.sum::<f64>());
    assert!(smoothed < 1.5 * raw, "{smoothed}, {raw}");
    assert!(drift(&frames) < variable.period);
}
