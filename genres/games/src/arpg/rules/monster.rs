//! One monster: it wakes with its pack, closes in, winds up, attacks and recovers.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_sim::tick::StateHash;

use super::breeds::{Attack, Breed, Kind};
use crate::kit::health::Health;
use crate::kit::steering::{Ground, seek};
use crate::kit::walker::Walker;

/// A fireball is thrown from no further than this.
const THROW_M: f64 = 8.5;
/// One that has chased for this long goes on to its next attack, if it has another.
const PATIENCE_S: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mood {
    /// Under the floor, until the king calls.
    Buried,
    Dormant,
    Rising,
    Waking,
    Hunting,
    WindingUp,
    Recovering,
    Staggered,
    Frozen,
    Slain,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Monster {
    pub(crate) kind: Kind,
    /// Its pack's room, by number.
    pub(crate) room: usize,
    pub(crate) walker: Walker,
    pub(crate) health: Health,
    pub(crate) mood: Mood,
    pub(crate) mood_at_s: f64,
    /// Where its blow will land. It is fixed as the wind-up starts, so that it can be dodged.
    pub(crate) mark: DVec2,
    attacks: usize,
}

impl Monster {
    pub(crate) const RISING_S: f64 = 1.0;
    pub(crate) const STAGGER_S: f64 = 0.25;
    const FROZEN_S: f64 = 2.0;

    pub(super) fn new(kind: Kind, room: usize, at: DVec2, yaw_deg: f64, toughness: f64) -> Self {
        Self {
            kind,
            room,
            walker: Walker::on_floor(DVec3::from_flat(at), yaw_deg),
            health: Health::full(kind.breed().health * toughness),
            mood: Mood::Dormant,
            mood_at_s: 0.0,
            mark: at,
            attacks: 0,
        }
    }

    pub(crate) fn breed(&self) -> &'static Breed {
        self.kind.breed()
    }

    pub(crate) fn at(&self) -> DVec2 {
        self.walker.feet().xz()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&self.breed().agility.body)
    }

    pub(crate) fn radius_m(&self) -> f64 {
        self.breed().agility.body.radius_m.into()
    }

    pub(crate) fn height_m(&self) -> f64 {
        self.breed().agility.body.height_m.into()
    }

    /// How far its skin is from a place.
    pub(crate) fn gap_m(&self, from: DVec2) -> f64 {
        self.at().distance(from) - self.radius_m()
    }

    pub(crate) fn is_awake(&self) -> bool {
        !matches!(self.mood, Mood::Buried | Mood::Dormant | Mood::Slain)
    }

    /// A pack can be surprised, but the sleeping king is only stone.
    pub(crate) fn can_be_hurt(&self) -> bool {
        self.is_awake() || (self.mood == Mood::Dormant && self.kind != Kind::King)
    }

    /// The attack that it is making, has just made, or will make next.
    pub(crate) fn attack(&self) -> Attack {
        let attacks = self.breed().attacks;
        attacks[self.attacks % attacks.len()]
    }

    pub(super) fn turn(&mut self, mood: Mood, time_s: f64) {
        self.attacks += usize::from(self.mood == Mood::Recovering);
        (self.mood, self.mood_at_s) = (mood, time_s);
    }

    /// Moves on to its next mood if that is due, and gives the attack that lands in this tick.
    pub(super) fn think(&mut self, quarry: DVec2, sees: bool, time_s: f64) -> Option<Attack> {
        let (breed, age_s) = (self.breed(), time_s - self.mood_at_s);
        let range_m = match self.attack() {
            Attack::Blow => breed.reach_m + 0.5 * breed.blast_m,
            Attack::Fireball => THROW_M,
            Attack::FireRing | Attack::Meteors => f64::INFINITY,
        };
        let next = match self.mood {
            Mood::Hunting if sees && self.at().distance(quarry) < range_m => {
                self.mark = self.at() + seek(self.at(), quarry, breed.reach_m);
                Mood::WindingUp
            }
            Mood::Hunting if age_s >= PATIENCE_S => {
                self.attacks += 1;
                Mood::Hunting
            }
            Mood::WindingUp if age_s >= breed.wind_up_s => Mood::Recovering,
            Mood::Rising if age_s >= Self::RISING_S => Mood::Hunting,
            Mood::Waking if age_s >= breed.waking_s => Mood::Hunting,
            Mood::Recovering if age_s >= breed.recovery_s => Mood::Hunting,
            Mood::Staggered if age_s >= Self::STAGGER_S => Mood::Hunting,
            Mood::Frozen if age_s >= Self::FROZEN_S => Mood::Hunting,
            _ => return None,
        };
        self.turn(next, time_s);
        (next == Mood::Recovering).then(|| self.attack())
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.health.hash(hash);
        hash.add((self.kind, self.mood, self.attacks));
        hash.add_floats([self.mood_at_s]);
    }
}
