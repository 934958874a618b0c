//! What is heard. The recipes and the music are in `assets/sounds/arpg.toml`.

use glam::DVec3;
use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::rules::{
    AiState, ArpgRules, Attack, Enemy, EnemyKind, GameEvent, HeroAction, Item, Phase,
};
use crate::kit::sounds::{self, FrameSpan};
use crate::kit::steering::Ground;

pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, ArpgRules>) {
    let round = moment.snapshot;
    let span = FrameSpan::until(list, round.time_s);
    for event in round.journal.new_events() {
        list.play(event_sound(event.kind, event.position));
    }
    for (player, hero) in round.heroes.iter().enumerate() {
        sounds::footsteps(list, "step", player, &hero.walker);
        let at = |name| Sound::at(name, hero.walker.feet());
        if span.contains(hero.action_since_s) {
            match hero.action {
                HeroAction::Strike => list.play(at("swing")),
                HeroAction::Bolt => list.play(at("frost")),
                HeroAction::Dash => list.play(at("swing").pitch(0.6)),
                HeroAction::Down => list.play(at("fallen")),
                HeroAction::Idle | HeroAction::Nova | HeroAction::Cheer => {}
            }
        }
    }
    for enemy in round.enemies.iter().filter(|enemy| span.contains(enemy.state_since_s)) {
        play_new_state(list, enemy);
    }
    for meteor in round.meteors.iter().filter(|meteor| span.contains(meteor.since_s)) {
        list.play(Sound::at("falling", DVec3::from_flat(meteor.position)));
    }
    for container in &round.containers {
        if container.opened_at_s.is_some_and(|at_s| span.contains(at_s)) {
            let name = if container.is_chest { "gate" } else { "clatter" };
            list.play(Sound::at(name, DVec3::from_flat(container.position)).pitch(1.6));
        }
    }
    list.play_on_rise(0, round.phase == Phase::GateOpen, Sound::new("gate"));
    list.hold(0, Sound::new("cavern"));
    sounds::outcome(list, moment, round.heroes.len());
}

fn event_sound(event: GameEvent, position: DVec3) -> Sound {
    let at = |name| Sound::at(name, position);
    match event {
        GameEvent::Hit { is_critical: true, .. } => at("clang"),
        GameEvent::Hit { .. } => at("hit"),
        GameEvent::Hurt { .. } => at("hurt"),
        GameEvent::Healed | GameEvent::PickedUp(Item::Potion | Item::Heart) => at("heal"),
        GameEvent::Nova { .. } => at("nova"),
        GameEvent::BoltImpact => at("shatter").gain(0.4),
        GameEvent::FireballImpact => at("fire").pitch(0.7),
        GameEvent::GroundSlam { .. } => at("stomp"),
        GameEvent::Killed(EnemyKind::King) => at("collapse"),
        GameEvent::Killed(EnemyKind::Champion) => at("explosion"),
        GameEvent::Killed(EnemyKind::Skeleton) => at("clatter"),
        GameEvent::Killed(EnemyKind::Imp) => at("growl").pitch(2.0),
        GameEvent::Killed(EnemyKind::Cultist) => at("growl").pitch(1.3),
        GameEvent::PickedUp(Item::Gold(_)) => at("coin"),
        GameEvent::PickedUp(Item::Rune | Item::Seal) => at("treasure"),
        GameEvent::BossRoar => at("roar"),
    }
}

fn play_new_state(list: &mut SoundList, enemy: &Enemy) {
    let at = |name| Sound::at(name, enemy.walker.feet());
    match enemy.state {
        AiState::Waking => list.play(at("growl")),
        AiState::WindingUp if matches!(enemy.attack(), Attack::Fireball | Attack::FireRing) => {
            list.play(at("fire"));
        }
        _ => {}
    }
}
