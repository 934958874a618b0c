//! What the game tells its camera. It states facts; `camera/rigs/arpg.toml` decides the shots.

use glam::DVec3;
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::math::Cuboid;
use sightline_camera::{Cues, Target};
use sightline_sim::tick::MAX_PLAYERS;

use super::dungeon::Plan;
use super::rules::{Chapter, Happening, Kind, Round};
use crate::kit::steering::Ground;

/// The middle of the throne room weighs this many times as much as all the heroes together.
const ARENA_WEIGHT: f64 = 8.0;
/// The arena leaves out a strip along each wall, where nobody's feet can be.
const ARENA_INSET_M: f64 = 0.6;
/// The king's and the arena's ids, clear of the heroes'.
const KING: u64 = u64::MAX;
const ARENA: u64 = u64::MAX - 1;

/// Speaks to the brain, and remembers what it has said.
#[derive(Clone, Copy, Default)]
pub(super) struct Herald {
    /// The last journal entry that was passed on.
    told: u64,
}

impl Herald {
    pub(super) fn publish(&mut self, cues: &mut Cues, round: &Round, plan: &Plan) {
        // A hero who is brought back has a new id, and so eases into the group where they now are.
        let heroes = (0..)
            .zip(&round.heroes)
            .filter(|(_, it)| it.stands() || round.chapter == Chapter::Lost);
        let party = heroes.map(|(player, hero)| {
            hero.target().with_id(player + MAX_PLAYERS as u64 * u64::from(hero.revivals))
        });
        cues.set_target("player", round.heroes[0].target());
        cues.set_group("party", party.clone());
        cues.set_state("together", round.heroes.len() > 1);

        let floor = plan.throne_room().floor;
        let (middle, size) = (DVec3::from_flat(floor.center), 2.0 * (floor.half - ARENA_INSET_M));
        let weight = ARENA_WEIGHT * round.heroes.len() as f64;
        let arena = Target::at(middle).weighing(weight).with_id(ARENA);
        let king = round.king().map(|king| king.target().with_id(KING));
        cues.set_group("showdown", party.chain(king).chain([arena]));
        cues.set_zone("arena", [Cuboid::new(middle, DVec3::from_flat(size))]);
        cues.set_state("boss", matches!(round.chapter, Chapter::Showdown | Chapter::KingSlain));
        cues.set_state("won", round.chapter == Chapter::Won);

        // Everyone's blows shake the one picture, so each counts for less in a party.
        let share = (round.heroes.len() as f64).recip();
        for entry in round.journal.unread(&mut self.told) {
            let quake =
                |kick_m: f64| Impulse::new(DVec3::NEG_Y * kick_m, 0.45).shaped(Envelope::Rumble);
            match entry.what {
                Happening::Hurt { .. } => cues.add_trauma(0.4 * share),
                Happening::Nova { .. } => cues.add_impulse(quake(0.14 * share)),
                Happening::Slammed { radius_m } => cues.add_impulse(quake(0.07 * radius_m)),
                Happening::Roared | Happening::Slain(Kind::Champion) => cues.add_trauma(0.7),
                Happening::Slain(Kind::King) => cues.add_trauma(1.0),
                _ => {}
            }
        }
    }
}
