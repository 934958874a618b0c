//! What is heard. The recipes and the music are in `assets/sounds/fighting.toml`.

use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::rules::{CharacterState, Fighter, FightingRules, GameEvent};
use crate::kit::rounds::Phase;
use crate::kit::sounds;

/// A hit with at least this much damage sounds heavy.
const HEAVY_DAMAGE: f64 = 9.0;
/// A swing is heard from this many frames before it can hit.
const SWING_LEAD_FRAMES: f64 = 4.0;
const STEP_M: f64 = 0.55;

/// The first `players` fighters are people's.
pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, FightingRules>, players: usize) {
    let fight = moment.snapshot;
    for event in fight.journal.new_events() {
        let at = |name| Sound::at(name, event.position);
        list.play(match event.kind {
            GameEvent::Hit { damage, .. } if damage >= HEAVY_DAMAGE => at("heavy_punch"),
            GameEvent::Hit { .. } => at("punch"),
            GameEvent::Blocked { broke: true, .. } => at("shatter"),
            GameEvent::Blocked { .. } => at("knock"),
            GameEvent::CrossedUp { .. } => at("swing").pitch(1.4),
            GameEvent::SuperStarted { .. } => Sound::new("super"),
            GameEvent::KnockedOut { .. } => Sound::new("knockout"),
            GameEvent::WallSplat { .. } | GameEvent::KnockedDown => at("thump"),
            GameEvent::Landed => at("land").gain(0.6),
        });
    }
    for (index, fighter) in fight.fighters.iter().enumerate() {
        play_fighter(list, index, fighter);
    }
    let phase = fight.rounds.phase();
    list.play_on_rise(0, phase == Phase::Play, Sound::new("gong"));
    list.play_on_rise(0, matches!(phase, Phase::Result(Some(_))), Sound::new("cheer"));
    list.hold(0, Sound::new("crowd"));
    list.hold(0, Sound::new("water").gain(0.5));
    sounds::outcome(list, moment, players);
}

fn play_fighter(list: &mut SoundList, index: usize, fighter: &Fighter) {
    let at = |name| Sound::at(name, fighter.feet);
    let is_swinging = matches!(fighter.state, CharacterState::Attacking(attack)
        if fighter.state_frames >= attack.data().startup - SWING_LEAD_FRAMES);
    list.play_on_rise(index, is_swinging, at("swing").gain(0.7));
    list.play_on_rise(index, fighter.state == CharacterState::Jumping, at("jump"));
    list.play_on_rise(index, (fighter.stride_m / STEP_M).floor(), at("step").gain(0.6));
}
