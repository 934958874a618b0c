//! What is heard. The recipes and the music are in `assets/sounds/horror.toml`.

use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::rules::{AiState, GameEvent, HorrorRules};
use super::visuals;
use crate::kit::sounds;

/// Thunder comes this long after its flash.
const THUNDER_DELAY_S: f64 = 0.7;

pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, HorrorRules>) {
    let round = moment.snapshot;
    for event in round.journal.new_events() {
        let at = |name| Sound::at(name, event.position);
        list.play(match event.kind {
            GameEvent::KeyTaken { .. } => at("key"),
            GameEvent::DoorUnlocked { .. } => at("door"),
            GameEvent::StalkerRevealed | GameEvent::Seized { .. } => Sound::new("sting"),
            GameEvent::StalkerAppeared => at("wail").pitch(0.5),
            GameEvent::StalkerRepelled => at("wail"),
        });
    }
    for (player, survivor) in round.survivors.iter().enumerate() {
        let at = |name| Sound::at(name, survivor.walker.feet());
        sounds::footsteps(list, "floorboard", player, &survivor.walker);
        let is_lit = survivor.is_lit.into();
        if list.previous("torch", player, is_lit) != is_lit {
            list.play(at("click"));
        }
        list.hold(player, at("flare").gain(survivor.flare_weight));
    }
    // She is often out of shot, so this is how a player knows which way to face.
    let stalker = &round.stalker;
    if stalker.state != AiState::Absent {
        let gain = if stalker.state == AiState::Chasing { 1.0 } else { 0.6 };
        list.hold(0, Sound::at("moan", stalker.walker.feet()).gain(gain));
    }
    let dread = round.dread.into_iter().fold(0.0, f64::max);
    list.play_on_rise(0, round.heartbeats(), Sound::new("heartbeat").gain(dread));
    let flashes = visuals::flashes(round.time_s - THUNDER_DELAY_S);
    list.play_on_rise(0, flashes.floor(), Sound::new("thunder"));
    list.hold(0, Sound::new("rain"));
    sounds::outcome(list, moment, round.survivors.len());
}
