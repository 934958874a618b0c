//! Sampling a long clip against a short one.

use std::hint::black_box;
use std::process::ExitCode;

use criterion::Criterion;
use sightline_benches::footprint::hold_to_budgets;
use sightline_benches::median_ns;
use sightline_camera::clips::{Channel, Clip};
use sightline_camera::math::Easing;

const FRAME_S: f64 = 1.0 / 60.0;

/// Plays a clip that has a key each 1/30 s on every channel, give or take, at 60 frames a second.
fn player(keys: u32) -> impl FnMut() {
    let duration_s = f64::from(keys) / 30.0;
    let mut clip = Clip::builder("bench", duration_s);
    for key in (0..keys).map(f64::from) {
        for &channel in Channel::ALL {
            clip = clip.key(
                channel,
                (key + 0.9 * key.sin().abs()) / 30.0,
                2.0 + key.cos(),
                Easing::Linear,
            );
        }
    }
    let (clip, mut time_s) = (clip.build().expect("a valid clip"), 0.0);
    move || {
        time_s = (time_s + FRAME_S) % duration_s;
        black_box(clip.camera(None).expect("a camera clip").sample(time_s));
    }
}

fn main() -> ExitCode {
    let criterion = &mut Criterion::default().configure_from_args();
    let short = median_ns(criterion, "clip/100 keys", player(100));
    let long = median_ns(criterion, "clip/100,000 keys", player(100_000));
    let ratio = long.zip(short).map(|(long, short)| long / short);
    hold_to_budgets(&[("100,000 keys ÷ 100 keys", ratio, 3.0)])
}
