//! Sounds that several games make in the same way. Their recipes are in `assets/sounds/shared.toml`.

use glam::DVec3;
use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::{Moment, Outcome, Rules};

use super::walker::Walker;

/// Steps are at full volume from this speed, and landings from this speed of falling.
const LOUDEST_STEP_M_S: f64 = 6.0;
const LOUDEST_LANDING_M_S: f64 = 12.0;
/// A walker that leaves the ground faster than this has jumped, and not stepped off a ledge.
const JUMP_M_S: f64 = 2.0;

/// The stretch of the round's clock that one frame covers. Each instant is in exactly one frame's,
/// so a time that the rules store, such as that of a unit's last shot, can serve as an event.
#[derive(Clone, Copy)]
pub(crate) struct FrameSpan {
    pub(crate) from_s: f64,
    to_s: f64,
}

impl FrameSpan {
    /// Call it once in each frame.
    pub(crate) fn until(list: &mut SoundList, time_s: f64) -> Self {
        Self { from_s: list.previous("clock", 0, time_s), to_s: time_s }
    }

    pub(crate) fn contains(self, time_s: f64) -> bool {
        self.from_s < time_s && time_s <= self.to_s
    }
}

/// Plays `name` as each foot comes down.
pub(crate) fn footsteps(list: &mut SoundList, name: &'static str, source: usize, walker: &Walker) {
    let steps = (2.0 * walker.animation.cycles).round();
    if list.has_risen(name, source, steps) && walker.is_grounded() {
        let gain = (walker.velocity.length() / LOUDEST_STEP_M_S).sqrt();
        list.play(Sound::at(name, walker.feet()).gain(gain));
    }
}

pub(crate) fn jumps(list: &mut SoundList, source: usize, walker: &Walker) {
    let is_rising = !walker.is_grounded() && walker.velocity.y > JUMP_M_S;
    list.play_on_rise(source, is_rising, Sound::at("jump", walker.feet()));
}

pub(crate) fn landing(at: DVec3, speed: f64) -> Sound {
    Sound::at("land", at).gain(speed / LOUDEST_LANDING_M_S)
}

/// A beep as each of the last `seconds` begins, and another sound when none is left.
pub(crate) fn countdown(list: &mut SoundList, left_s: f64, seconds: f64) {
    if list.has_risen("countdown", 0, -left_s.ceil().clamp(0.0, seconds + 1.0)) {
        list.play(Sound::new(if left_s > 0.0 { "countdown" } else { "go" }));
    }
}

/// A fanfare when any player has won, or a lament when all have lost.
pub(crate) fn outcome<R: Rules>(list: &mut SoundList, moment: &Moment<'_, R>, players: usize) {
    let count = |outcome| (0..players).filter(|&player| moment.outcome(player) == outcome).count();
    list.play_on_rise(0, count(Outcome::Won) > 0, Sound::new("won"));
    list.play_on_rise(0, count(Outcome::Lost) == players, Sound::new("lost"));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_instant_is_in_one_frame_at_any_rate() {
        for fps in [7, 60, 144] {
            let list = &mut SoundList::default();
            let times_s = (0..=fps).map(|frame| f64::from(frame) / f64::from(fps));
            let spans: Vec<_> = times_s.map(|time_s| FrameSpan::until(list, time_s)).collect();
            for tick_s in (1..=60).map(|tick| f64::from(tick) / 60.0) {
                assert_eq!(spans.iter().filter(|span| span.contains(tick_s)).count(), 1);
            }
        }
    }
}
