//! What is heard. The recipes and the music are in `assets/sounds/fps.toml`.

use glam::DVec3;
use sightline_engine::sound::{Sound, SoundList};
use sightline_sim::tick::Moment;

use super::rules::{EnemyKind, FpsRules, GameEvent, HitMarker, Soldier, WEAPONS, WeaponAction};
use crate::kit::sounds::{self, FrameSpan};

pub(super) fn play(list: &mut SoundList, moment: &Moment<'_, FpsRules>) {
    let round = moment.snapshot;
    let span = FrameSpan::until(list, round.time_s);
    for event in round.new_events() {
        play_event(list, event.kind, event.position);
    }
    for (player, soldier) in round.soldiers.iter().enumerate() {
        play_soldier(list, span, player, soldier);
    }
    for enemy in round.living_enemies() {
        let source = enemy.serial as usize;
        if enemy.kind == EnemyKind::Drone {
            list.hold(source, Sound::at("drone", enemy.muzzle()).moving(enemy.walker.velocity));
        } else {
            sounds::footsteps(list, "metal_step", source, &enemy.walker);
        }
    }
    for bolt in round.bolts.iter().filter(|bolt| span.contains(bolt.fired_at_s)) {
        let pitch = if bolt.payload == EnemyKind::Juggernaut { 0.6 } else { 1.0 };
        list.play(Sound::at("bolt", bolt.position(bolt.fired_at_s)).pitch(pitch));
    }
    if let Some(waves) = &round.waves {
        list.play_on_rise(0, waves.index as f64, Sound::new("treasure"));
    }
    list.hold(0, Sound::new("wind"));
    sounds::outcome(list, moment, round.soldiers.len());
}

fn play_event(list: &mut SoundList, event: GameEvent, position: DVec3) {
    let at = |name| Sound::at(name, position);
    let sound = match event {
        GameEvent::WeaponFired { weapon, from, wall, .. } => {
            if wall.is_some() {
                list.play(at("knock").gain(0.6));
            }
            Sound::at(if WEAPONS[weapon].has_scope { "long_rifle" } else { "rifle" }, from)
        }
        GameEvent::SoldierHurt { .. } => at("hurt"),
        GameEvent::Landed { speed, .. } => sounds::landing(position, speed),
        GameEvent::BoltHitWall => at("fizzle"),
        GameEvent::EnemySpawned => at("portal"),
        GameEvent::EnemyDied(EnemyKind::Juggernaut) | GameEvent::CellExploded => at("explosion"),
        GameEvent::EnemyDied(_) => at("breakdown"),
        GameEvent::SoldierDied { .. } => at("fallen"),
    };
    list.play(sound);
}

fn play_soldier(list: &mut SoundList, span: FrameSpan, player: usize, soldier: &Soldier) {
    sounds::footsteps(list, "step", player, &soldier.walker);
    sounds::jumps(list, player, &soldier.walker);
    for (action, name) in [(WeaponAction::Reloading, "reload"), (WeaponAction::Drawing, "click")] {
        list.play_on_rise(player, soldier.weapons.action == action, Sound::at(name, soldier.eye()));
    }
    if let Some((marker, _)) = soldier.hit_marker.filter(|(_, at_s)| span.contains(*at_s)) {
        let pitch = match marker {
            HitMarker::Body => 1.0,
            HitMarker::Head => 1.5,
            HitMarker::Kill => 2.0,
        };
        list.play(Sound::new("hit_marker").pitch(pitch));
    }
}
