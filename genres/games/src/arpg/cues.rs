//! The cues that the game publishes to its camera. `camera/rigs/arpg.toml` decides how to use them.

use glam::DVec3;
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::math::Cuboid;
use sightline_camera::{Cues, Target};
use sightline_sim::tick::MAX_PLAYERS;

use super::dungeon::Layout;
use super::rules::{EnemyKind, GameEvent, Phase, Round};
use crate::kit::steering::Ground;

/// The weight of the throne room's centre in the boss group, relative to all heroes together.
const ARENA_WEIGHT: f64 = 8.0;
/// The arena zone leaves out a strip along each wall, which no character can reach.
const ARENA_INSET_M: f64 = 0.6;
/// Target ids for the king and the arena. They must differ from the heroes' ids.
const KING_ID: u64 = u64::MAX;
const ARENA_ID: u64 = u64::MAX - 1;

/// Publishes the game's state and events to the brain.
pub(super) fn publish(cues: &mut Cues, round: &Round, layout: &Layout) {
    // A revived hero gets a new id, so the group fades their weight in at the new position
    // instead of jumping.
    let heroes =
        (0..).zip(&round.heroes).filter(|(_, it)| it.is_alive() || round.phase == Phase::Lost);
    let party = heroes.map(|(player, hero)| {
        hero.target().with_id(player + MAX_PLAYERS as u64 * u64::from(hero.revive_count))
    });
    cues.set_target("player", round.heroes[0].target());
    cues.set_group("party", party.clone());
    cues.set_state("together", round.heroes.len() > 1);

    let floor = layout.throne_room().floor;
    let center = DVec3::from_flat(floor.center);
    let size = 2.0 * (floor.half - ARENA_INSET_M);
    let weight = ARENA_WEIGHT * round.heroes.len() as f64;
    let arena = Target::at(center).weighing(weight).with_id(ARENA_ID);
    let king = round.king().map(|king| king.target().with_id(KING_ID));
    cues.set_group("showdown", party.chain(king).chain([arena]));
    cues.set_zone("arena", [Cuboid::new(center, DVec3::from_flat(size))]);
    cues.set_state("boss", matches!(round.phase, Phase::BossFight | Phase::BossDefeated));
    cues.set_state("won", round.phase == Phase::Won);

    // All players share one view, so each player's shake is divided by the party's size.
    let share = (round.heroes.len() as f64).recip();
    for event in round.journal.new_events() {
        let ground_shake =
            |kick_m: f64| Impulse::new(DVec3::NEG_Y * kick_m, 0.45).shaped(Envelope::Rumble);
        match event.kind {
            GameEvent::Hurt { .. } => cues.add_trauma(0.4 * share),
            GameEvent::Nova { .. } => cues.add_impulse(ground_shake(0.14 * share)),
            GameEvent::GroundSlam { radius_m } => cues.add_impulse(ground_shake(0.07 * radius_m)),
            GameEvent::BossRoar | GameEvent::Killed(EnemyKind::Champion) => cues.add_trauma(0.7),
            GameEvent::Killed(EnemyKind::King) => cues.add_trauma(1.0),
            _ => {}
        }
    }
}
