//! What is heard. The recipes and the music are in `assets/sounds/adventure.toml`.

use glam::DVec3;
use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::rules::{AdventureRules, AiState, Enemy, GameEvent, Speaker};
use crate::kit::sounds::{self, FrameSpan};

pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, AdventureRules>) {
    let round = moment.snapshot;
    let span = FrameSpan::until(list, round.time_s);
    for event in round.journal.new_events() {
        list.play(event_sound(event.kind, event.position));
    }
    for (player, hero) in round.heroes.iter().enumerate() {
        if !round.is_aboard(player) {
            sounds::footsteps(list, "step", player, &hero.walker);
            sounds::jumps(list, player, &hero.walker);
        }
        list.play_on_rise(player, hero.strikes, Sound::at("swing", hero.chest()));
        list.play_on_rise(player, hero.aiming, Sound::at("bow_draw", hero.chest()));
    }
    for (index, enemy) in round.enemies.iter().enumerate() {
        play_enemy(list, span, index, enemy);
    }
    if let Some(talk) = round.talk.filter(|talk| span.contains(talk.line_since_s)) {
        list.play(Sound::new("talk").pitch(if talk.speaker() == Speaker::Hero {
            2.0
        } else {
            1.0
        }));
    }
    if let Some((gate, _)) = round.gate {
        list.play_on_rise(0, !round.gate_is_shut, Sound::at("gate", gate));
    }
    if let Some(boat) = round.boat {
        list.hold(0, Sound::at("water", boat.float.pose.position));
    }
    list.hold(0, Sound::new("wind"));
    list.hold(0, Sound::new("birds"));
    sounds::outcome(list, moment, round.heroes.len());
}

fn event_sound(event: GameEvent, position: DVec3) -> Sound {
    let at = |name| Sound::at(name, position);
    match event {
        GameEvent::Landed { speed, .. } => sounds::landing(position, speed),
        GameEvent::ArrowFired { .. } => at("bow"),
        GameEvent::EnemyHit { .. } => at("clang"),
        GameEvent::HeroHurt { .. } => at("hurt"),
        GameEvent::ArrowBlocked => at("knock"),
        GameEvent::SentinelDied => at("clatter"),
        GameEvent::BossFootstep => at("stomp"),
        GameEvent::BossSlam => at("explosion"),
        GameEvent::BossDied => at("collapse"),
        GameEvent::SealBroken => at("shatter"),
        GameEvent::RelicCollected => Sound::new("treasure"),
        GameEvent::FellInWater => at("splash"),
    }
}

fn play_enemy(list: &mut SoundList, span: FrameSpan, index: usize, enemy: &Enemy) {
    let at = |name| Sound::at(name, enemy.feet());
    if !enemy.kind.is_boss {
        sounds::footsteps(list, "metal_step", index, &enemy.walker);
    }
    if span.contains(enemy.state_since_s) {
        match (enemy.state, enemy.kind.is_boss) {
            (AiState::Waking, true) => list.play(at("roar")),
            (AiState::Waking, false) => list.play(at("awaken")),
            (AiState::Recovering, false) => list.play(at("swing").pitch(0.7)),
            _ => {}
        }
    }
}
