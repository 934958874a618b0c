//! `flicker`: the view keeps switching between cameras, by cuts or by blends.
//!
//! Method: a switch is a visible cut or a change of camera. Short shots that lead back to a recent
//! camera are counted, and a run of them is flicker. A montage moves on to new cameras, so it does
//! not count. Nor does aiming in and out: those blends hardly turn the view, and they either zoom or
//! have time to finish.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::episodes::{Episodes, Measurement};
use super::jump_cut::is_invisible;
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::Sample;
use crate::trace::TraceLine;

/// No player taps a button this fast, and no montage cuts this fast.
const UNREADABLE_S: f64 = 0.12;
/// A blend to an aiming camera turns the view by less than this.
const AIMING_TURN_DEG: f64 = 10.0;
/// A blend that changes the field of view by more than this is a zoom.
const ZOOM_DEG: f64 = 0.5;

#[derive(Debug, Default)]
pub(super) struct FlickerDetector {
    shot: Option<CurrentShot>,
    /// Hashes of the names of the live camera and the two before it.
    cameras: [Option<u64>; 3],
    /// How many short shots there have been in a row, and when the first began.
    short_shots: u32,
    run_t: f64,
}

/// The time since the last switch.
#[derive(Debug)]
struct CurrentShot {
    t: f64,
    began_with_cut: bool,
    /// How far the view has turned with no input, and how far its lens has changed.
    turned_deg: f64,
    zoomed_deg: f64,
}

impl FlickerDetector {
    pub(super) fn detect(
        &mut self,
        line: &TraceLine,
        [last, now]: [&Sample; 2],
        has_new_camera: bool,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        if now.tracked || now.is_moved_by_player() || now.exempt.contains(Kind::Flicker) {
            self.shot = None;
            self.short_shots = 0;
            return;
        }
        let is_cut = line.cut && !is_invisible(last, now);
        // A trace with no camera names shows a switch only as the start of a blend.
        let starts_blend = line.camera.is_empty() && now.blending && !last.blending;
        if is_cut || has_new_camera || starts_blend {
            self.switch(line, last, is_cut, limits, episodes);
        }
        if let Some(shot) = &mut self.shot {
            shot.zoomed_deg += (now.vfov_deg - last.vfov_deg).abs();
            if !now.has_turn_input() && (now.blending || has_new_camera) {
                shot.turned_deg += last.forward.angle_between(now.forward).to_degrees();
            }
        }
    }

    fn switch(
        &mut self,
        line: &TraceLine,
        last: &Sample,
        is_cut: bool,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        let mut hasher = DefaultHasher::new();
        line.camera.hash(&mut hasher);
        let camera = Some(hasher.finish());
        // The camera before the first switch is not recorded, so any camera may be a return to it.
        let returns = self.cameras.contains(&camera) || self.cameras[1].is_none();
        self.cameras.rotate_right(1);
        self.cameras[0] = camera;

        let next =
            CurrentShot { t: line.t, began_with_cut: is_cut, turned_deg: 0.0, zoomed_deg: 0.0 };
        let Some(shot) = self.shot.replace(next) else { return };
        let length_s = line.t - shot.t;
        let is_aiming = !shot.began_with_cut
            && shot.turned_deg < AIMING_TURN_DEG
            && (shot.zoomed_deg > ZOOM_DEG || !last.blending);
        if length_s >= limits.flicker_s || (length_s > UNREADABLE_S && (is_aiming || !returns)) {
            self.short_shots = 0;
            return;
        }
        if self.short_shots == 0 {
            self.run_t = shot.t;
        }
        self.short_shots += 1;
        let value = f64::from(self.short_shots);
        if value > limits.flicker_shots {
            let limit = limits.flicker_shots;
            let measurement =
                Measurement { channel: Channel::Selection, value, limit, unit: "shots" };
            episodes.record(Kind::Flicker, self.run_t, line.t, measurement);
        }
    }
}
