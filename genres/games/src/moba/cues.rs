//! What the game tells its cameras. It states facts; `camera/rigs/moba.toml` decides the shots.
//!
//! The target `player` is whoever the view is of: the player's own hero, an ally, the director's
//! choice or the fallen core. Each has an id of its own, so the camera pans from one to the next.

use glam::{DVec2, DVec3};
use sightline_camera::cues::{Envelope, Impulse};
use sightline_camera::directors::Spectator;
use sightline_camera::{Cues, Target};

use super::controls::{Hands, Mode};
use super::rules::{HEROES, Happening, Kind, Round, Team, Vale};
use crate::kit::steering::Ground;

/// The scenery reaches this far beyond where anyone can walk, and so may the view.
const SCENERY_M: f64 = 21.0;
/// How long the camera stays on a hero who has fallen.
const MOURNING_S: f64 = 2.5;
/// How long the view stays where it is when a core falls, before it goes there.
const BEAT_S: f64 = 0.3;
/// How long the camera is brought to a new subject, or to a hero who has come back, in any mode.
const WELCOME_S: f64 = 0.9;
/// Heroes of two teams are in a fight from the first distance, until they are beyond the second.
const FIGHT_M: (f64, f64) = (9.0, 15.0);

/// How much the director cares: each second for a hero who is alive, who is fighting, and who is
/// attacking a structure; and once for a wound and for a kill.
const ALIVE_INTEREST: f64 = 0.05;
const BUSY_INTEREST: f64 = 0.2;
const SIEGE_INTEREST: f64 = 1.2;
const WOUND_INTEREST: f64 = 0.8;
const KILL_INTEREST: f64 = 5.0;

const DEATH_TRAUMA: f64 = 0.5;
/// A quake is felt this far from where it is. The camera itself is about 25 m away.
const QUAKE_RANGE_M: f64 = 48.0;

/// Speaks to one brain, and remembers what it has said.
#[derive(Clone, Default)]
pub(super) struct Herald {
    /// The slot of the unit that the view is of.
    pub(super) watched: usize,
    /// Its id as a target, and when that last changed.
    id: u64,
    swapped_at_s: f64,
    spectator: Spectator,
    is_fight: bool,
    /// The last journal entry that was passed on.
    told: u64,
}

impl Herald {
    pub(super) fn publish(
        &mut self,
        cues: &mut Cues,
        player: usize,
        hands: &Hands,
        round: &Round,
        dt_s: f64,
    ) {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(DVec2::from);
        cues.set_bounds("level", corners.map(|corner| corner * (Vale::HALF_M + SCENERY_M)));
        for entry in round.journal.unread(&mut self.told) {
            self.report(entry.what);
            shake(cues, round, self.watched, entry.what, entry.at);
        }

        let is_directed = hands.is_directed && hands.ally.is_none();
        let chosen = self.direct(round, dt_s).filter(|_| is_directed);
        let ruin = round.winner.map(|team| Round::core(team.other()));
        let ruin = ruin.filter(|&core| round.units[core].fallen_s(round.time_s) > Some(BEAT_S));
        self.watched = ruin.or(hands.ally).or(chosen).unwrap_or(player);
        let lives = round.heroes.get(self.watched).map_or(0, |hero| hero.lives);
        let id = u64::from(lives) << 8 | self.watched as u64;
        cues.set_target("player", round.units[self.watched].target().with_id(id));
        match hands.peek {
            Some(place) => cues.set_target("mark", Target::at(DVec3::from_flat(place))),
            None => cues.remove_target("mark"),
        }

        let fallen_s = round.units[player].fallen_s(round.time_s);
        let looks_away = hands.ally.is_some() || hands.peek.is_some();
        let is_dying = fallen_s.is_some_and(|s| s < MOURNING_S) && !looks_away;
        if std::mem::replace(&mut self.id, id) != id {
            self.swapped_at_s = round.time_s;
        }
        let is_new = round.time_s - self.swapped_at_s < WELCOME_S;
        // While another camera is live, the player's own waits on the same subject.
        let centers = hands.centers || hands.ally.is_some() || is_new || is_dying || is_directed;
        self.is_fight = is_fight(round, self.watched, self.is_fight);
        for (state, on) in [
            ("south_west", Team::of_hero(player) == Team::Azure),
            ("north_east", Team::of_hero(player) == Team::Ember),
            ("unlocked", hands.mode != Mode::Locked || fallen_s.is_some()),
            ("free", hands.mode == Mode::Free || fallen_s.is_some()),
            ("center", centers),
            ("grab", hands.grabs),
            ("dying", is_dying),
            ("directed", is_directed),
            ("directed_fight", is_directed && self.is_fight),
            ("over", ruin.is_some()),
        ] {
            cues.set_state(state, on);
        }
    }

    /// The director watches all the time, so that it has a choice ready when it is asked for one.
    fn direct(&mut self, round: &Round, dt_s: f64) -> Option<usize> {
        for (id, hero) in (0..).zip(&round.units[..HEROES]) {
            let interest = match hero.foe.map(|foe| round.units[foe].kind) {
                Some(Kind::Tower | Kind::Core) => SIEGE_INTEREST,
                Some(_) => BUSY_INTEREST,
                None => ALIVE_INTEREST,
            };
            match hero.fallen_s(round.time_s) {
                None => self.spectator.report(id, interest * dt_s),
                Some(MOURNING_S..) => self.spectator.forget(id),
                Some(_) => {}
            }
        }
        self.spectator.update(dt_s).map(|id| id as usize)
    }

    fn report(&mut self, what: Happening) {
        let (slots, interest) = match what {
            Happening::Wounded { hero, by } => ([hero, by], WOUND_INTEREST),
            Happening::Fell { slot, by } if slot < HEROES => ([slot, by], KILL_INTEREST),
            _ => return,
        };
        for hero in slots.into_iter().filter(|&slot| slot < HEROES) {
            self.spectator.report(hero as u64, interest);
        }
    }
}

fn is_fight(round: &Round, watched: usize, was_fight: bool) -> bool {
    let (unit, range_m) = (&round.units[watched], if was_fight { FIGHT_M.1 } else { FIGHT_M.0 });
    let is_hero = |slot, _: &_| (slot < HEROES).then_some(0.0);
    round.choose_prey(unit.team, unit.at(), range_m, is_hero).is_some()
}

/// Kicks move the camera and do not turn it, and so hardly move what is under the cursor.
fn shake(cues: &mut Cues, round: &Round, watched: usize, what: Happening, at: DVec3) {
    let (kick_m, seconds) = match what {
        Happening::Fell { slot, .. } if slot == watched => return cues.add_trauma(DEATH_TRAUMA),
        Happening::Fell { slot, .. } if round.units[slot].kind.is_structure() => (1.2, 0.9),
        Happening::Blasted { .. } => (0.3, 0.3),
        _ => return,
    };
    let quake = Impulse::new(DVec3::Z * kick_m, seconds).shaped(Envelope::Rumble);
    cues.add_impulse(quake.from_source(at, QUAKE_RANGE_M));
}
