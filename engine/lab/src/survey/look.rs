//! Random look input, like a player's.
//!
//! Each run has one style. There are no mouse flicks: a flick into a wall leaves any camera only a
//! cut, so it would mark every wall as trouble.

use std::f64::consts::PI;
use std::ops::Range;

use fastrand::Rng;
use glam::DVec2;

use super::character::FRAME_RATE;
use crate::scenario::Event;

/// The stick's deflection for a glance, and for a slow orbit.
const GLANCE_STICK: Range<f64> = 0.5..1.0;
const ORBIT_STICK: Range<f64> = 0.4..0.65;
/// The mouse's top speed in a sweep, in counts per frame: 60 to 150°/s at the default sensitivity.
const MOUSE_COUNTS: Range<f64> = 10.0..25.0;
const GLANCE_S: Range<f64> = 0.3..0.9;
const ORBIT_S: Range<f64> = 2.0..5.0;
const IDLE_S: Range<f64> = 0.3..2.5;
/// The chance that a glance also looks up or down, and its vertical part relative to the whole.
const PITCH_CHANCE: f64 = 0.4;
const PITCH_SHARE: f64 = 0.6;

#[derive(Clone, Copy)]
enum Style {
    /// No input, so the rig's own steering acts.
    None,
    StickGlances,
    StickOrbits,
    MouseSweeps,
}

const STYLES: [Style; 5] =
    [Style::None, Style::StickGlances, Style::StickGlances, Style::StickOrbits, Style::MouseSweeps];

/// The look input for a run of `frames` frames. Each event is on a frame's boundary.
pub(super) fn events(random: &mut Rng, frames: usize) -> Vec<Event> {
    let style = STYLES[random.usize(..STYLES.len())];
    let mut events = Vec::new();
    // The total vertical input. Each look up or down goes against it, so the pitch stays moderate.
    let mut pitch_sum = between(random, -1.0..1.0);
    let mut frame = frames_of(random, IDLE_S);
    while frame < frames {
        let mut direction = DVec2::X * if random.bool() { 1.0 } else { -1.0 };
        let glance_frames = frames_of(random, GLANCE_S);
        if random.f64() < PITCH_CHANCE {
            direction = DVec2::new(direction.x, -PITCH_SHARE * pitch_sum.signum()).normalize();
            pitch_sum += direction.y * glance_frames as f64;
        }
        frame += match style {
            Style::None => break,
            Style::StickGlances => {
                let stick = direction * between(random, GLANCE_STICK);
                hold_stick(&mut events, frame, glance_frames, stick)
            }
            Style::StickOrbits => {
                let stick = DVec2::X * direction.x.signum() * between(random, ORBIT_STICK);
                hold_stick(&mut events, frame, frames_of(random, ORBIT_S), stick)
            }
            Style::MouseSweeps => {
                let peak = direction * between(random, MOUSE_COUNTS);
                sweep_mouse(&mut events, frame, glance_frames, peak)
            }
        };
        frame += frames_of(random, IDLE_S);
    }
    events
}

/// Returns how many frames it takes.
fn hold_stick(events: &mut Vec<Event>, start: usize, frames: usize, stick: DVec2) -> usize {
    events.push(Event { stick: Some((stick * 100.0).round() / 100.0), ..at_frame(start) });
    events.push(Event { stick: Some(DVec2::ZERO), ..at_frame(start + frames) });
    frames
}

/// Speeds up to `peak` and slows down again. Returns how many frames it takes.
fn sweep_mouse(events: &mut Vec<Event>, start: usize, frames: usize, peak: DVec2) -> usize {
    for frame in 0..frames {
        let counts = peak * (PI * (frame as f64 + 0.5) / frames as f64).sin();
        events.push(Event { mouse: Some(counts.round()), ..at_frame(start + frame) });
    }
    frames
}

fn at_frame(frame: usize) -> Event {
    Event { t: frame as f64 / FRAME_RATE, ..Event::default() }
}

fn frames_of(random: &mut Rng, seconds: Range<f64>) -> usize {
    (between(random, seconds) * FRAME_RATE) as usize
}

fn between(random: &mut Rng, range: Range<f64>) -> f64 {
    range.start + random.f64() * (range.end - range.start)
}
