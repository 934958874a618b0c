//! Chooses the frames on which the camera updates, and how much time each one covers.
//!
//! With physics interpolation off, which is Godot's default, a body is drawn where its last tick left
//! it. A camera that moved between ticks would make that body jitter on screen, so it steps with it.

use std::time::Instant;

use godot::classes::Engine;
use godot::prelude::*;

#[derive(Default)]
pub(super) struct Clock {
    last_frame: Option<LastFrame>,
    /// The followed body has moved in a frame with no tick, so it is a script that moves it.
    moves_between_ticks: bool,
}

struct LastFrame {
    instant: Instant,
    tick: u64,
    body_position: Option<Vector3>,
}

impl Clock {
    /// The real seconds to update by, or `None` to skip this frame. `delta` is Godot's, in game time.
    /// `body_position` is that of the followed body, if that is drawn with no interpolation.
    pub(super) fn advance(&mut self, delta: f64, body_position: Option<Vector3>) -> Option<f64> {
        let engine = Engine::singleton();
        let now =
            LastFrame { instant: Instant::now(), tick: engine.get_physics_frames(), body_position };
        let tick = now.tick;
        // The first frame's delta is mostly the time that the scene took to load.
        let Some(last) = self.last_frame.replace(now) else { return Some(0.0) };

        if let Some((before, after)) = last.body_position.zip(body_position) {
            let ticks = tick - last.tick;
            self.moves_between_ticks |= ticks == 0 && before != after;
            if !self.moves_between_ticks {
                let seconds = ticks as f64 / f64::from(engine.get_physics_ticks_per_second());
                return (ticks > 0).then_some(seconds);
            }
        }
        let time_scale = engine.get_time_scale();
        Some(if time_scale > 0.0 {
            delta / time_scale
        } else {
            last.instant.elapsed().as_secs_f64()
        })
    }

    /// Forgets the time since the last frame, during which the node was paused.
    pub(super) fn resume(&mut self) {
        self.last_frame = None;
    }
}
