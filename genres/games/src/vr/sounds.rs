//! What is heard. The recipes and the music are in `assets/sounds/vr.toml`.

use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::rules::{GameEvent, OrbState, VrRules};
use crate::kit::sounds::{self, FrameSpan};

/// A streak of hits climbs the major pentatonic scale by these ratios.
const STREAK_PITCHES: [f64; 6] = [1.0, 9.0 / 8.0, 5.0 / 4.0, 3.0 / 2.0, 5.0 / 3.0, 2.0];
/// The clock beeps through this many last seconds.
const WARNING_S: f64 = 5.0;

pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, VrRules>) {
    let round = moment.snapshot;
    let span = FrameSpan::until(list, round.time_s);
    for event in round.journal.new_events() {
        let pitch =
            STREAK_PITCHES[(round.streak.saturating_sub(1) as usize).min(STREAK_PITCHES.len() - 1)];
        list.play(match event.kind {
            GameEvent::LanternHit { .. } => Sound::at("lantern", event.position).pitch(pitch),
            GameEvent::StationCleared => Sound::new("treasure"),
        });
    }
    for (index, orb) in round.orbs.iter().enumerate() {
        let at = |name| Sound::at(name, orb.position);
        list.play_on_rise(index, matches!(orb.state, OrbState::Held { .. }), at("grab"));
        if matches!(orb.state, OrbState::Thrown { at_s, .. } if span.contains(at_s)) {
            list.play(at("swing"));
        }
    }
    list.play_on_rise(0, round.teleports, Sound::new("teleport"));
    if round.riding_to.is_some() {
        list.hold(0, Sound::at("lift", round.lift));
    }
    if round.left_s > 0.0 {
        sounds::countdown(list, round.left_s, WARNING_S);
    }
    list.hold(0, Sound::new("wind"));
    list.hold(0, Sound::new("birds"));
    sounds::outcome(list, moment, 1);
}
