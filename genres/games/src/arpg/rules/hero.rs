//! A player's character: what it is doing, and what it may do next.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_sim::physics::Character;
use sightline_sim::tick::StateHash;

use super::command::{Command, Deed, Order};
use crate::kit::health::Health;
use crate::kit::steering::Ground;
use crate::kit::walker::{Agility, Walker};

pub(super) const AGILITY: Agility = Agility {
    body: Character::new(0.45, 2.0),
    acceleration: 42.0,
    turn_deg_s: 1200.0,
    jump_height_m: 0.0,
};
const RUN_SPEED: f64 = 6.2;
const DASH_SPEED: f64 = 18.0;
/// The share of a run that is left while striking or casting.
const BUSY_PACE: f64 = 0.6;
/// A press that comes while the hero is busy counts for this long.
const BUFFER_S: f64 = 0.3;
const MANA_PER_S: f64 = 6.0;
/// Health comes back at this rate, once this long has passed without a wound.
const REST: (f64, f64) = (3.0, 5.0);
/// The share of the hero's health that a potion gives.
const POTION: f64 = 0.55;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hero {
    pub(crate) walker: Walker,
    pub(crate) health: Health,
    pub(crate) mana: f64,
    pub(crate) potions: u32,
    pub(crate) order: Option<Order>,
    pub(crate) deed: Deed,
    pub(crate) deed_at_s: f64,
    /// The way that the deed goes.
    pub(crate) way: DVec2,
    pub(crate) dashed_at_s: f64,
    /// How many strikes have been made. They go left and right by turns.
    pub(crate) strikes: u32,
    /// How many times it has been brought back to its feet.
    pub(crate) revivals: u32,
    /// A deed that was asked for, and until when that counts.
    wish: (Deed, f64),
}

impl Hero {
    pub(crate) const BODY: Character = AGILITY.body;
    pub(crate) const HEALTH: f64 = 100.0;
    pub(crate) const MANA: f64 = 100.0;
    pub(crate) const MOST_POTIONS: u32 = 5;
    pub(crate) const DASH_AGAIN_S: f64 = 1.3;
    /// How long a fallen hero lies, while any other stands.
    pub(crate) const REVIVAL_S: f64 = 8.0;

    pub(super) fn new(at: DVec2, yaw_deg: f64) -> Self {
        Self {
            walker: Walker::on_floor(DVec3::from_flat(at), yaw_deg),
            health: Health::full(Self::HEALTH),
            mana: Self::MANA,
            potions: 2,
            order: None,
            deed: Deed::Free,
            deed_at_s: 0.0,
            way: DVec2::NEG_Y,
            dashed_at_s: f64::MIN,
            strikes: 0,
            revivals: 0,
            wish: (Deed::Free, 0.0),
        }
    }

    pub(crate) fn at(&self) -> DVec2 {
        self.walker.feet().xz()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&Self::BODY)
    }

    pub(crate) fn stands(&self) -> bool {
        self.health.is_alive()
    }

    pub(crate) fn can(&self, deed: Deed, time_s: f64) -> bool {
        self.mana >= deed.mana()
            && (deed != Deed::Dash || time_s - self.dashed_at_s >= Self::DASH_AGAIN_S)
    }

    pub(super) fn begin(&mut self, deed: Deed, time_s: f64) {
        (self.deed, self.deed_at_s) = (deed, time_s);
        self.mana -= deed.mana();
        self.strikes += u32::from(deed == Deed::Strike);
        if deed == Deed::Dash {
            self.dashed_at_s = time_s;
            self.walker.velocity = DVec3::from_flat(self.way * DASH_SPEED);
        }
    }

    /// Goes on with its deed, and says whether that takes effect in this tick.
    pub(super) fn persist(&mut self, time_s: f64, dt: f64) -> bool {
        self.mana = (self.mana + MANA_PER_S * dt).min(Self::MANA);
        self.health.regenerate(REST.0, REST.1, time_s, dt);
        let ((lands_s, ends_s), age_s) = (self.deed.timing_s(), time_s - self.deed_at_s);
        if age_s >= ends_s {
            // A dash ends where it ends: braking from its speed would skid as far again.
            self.walker.velocity = self.walker.velocity.clamp_length_max(RUN_SPEED);
            self.begin(Deed::Free, time_s);
        }
        (age_s / dt).round() == (lands_s / dt).round()
    }

    /// The deed to begin now, if any. A dash cuts short a strike or a spell.
    pub(super) fn choose(
        &mut self,
        command: &Command,
        in_reach: bool,
        time_s: f64,
    ) -> Option<Deed> {
        if let Some(deed @ (Deed::Strike | Deed::Bolt | Deed::Nova | Deed::Dash)) = command.press {
            self.wish = (deed, time_s + BUFFER_S);
        }
        let wishes = [
            (self.wish.0, time_s < self.wish.1),
            (Deed::Bolt, command.bolt),
            (Deed::Strike, command.strike || in_reach),
        ];
        let (deed, _) = wishes.into_iter().find(|&(deed, on)| on && self.can(deed, time_s))?;
        let is_able = match self.deed {
            Deed::Free => true,
            Deed::Strike | Deed::Bolt => deed == Deed::Dash,
            _ => false,
        };
        if is_able && deed == self.wish.0 {
            self.wish.1 = 0.0;
        }
        is_able.then_some(deed)
    }

    /// The velocity to make for, given where the player leads.
    pub(super) fn pace(&self, heading: DVec2) -> DVec2 {
        match self.deed {
            Deed::Free => heading * RUN_SPEED,
            Deed::Strike | Deed::Bolt => heading * RUN_SPEED * BUSY_PACE,
            Deed::Dash => self.way * DASH_SPEED,
            Deed::Nova | Deed::Down | Deed::Cheer => DVec2::ZERO,
        }
    }

    /// Drinks a potion, unless that would waste it.
    pub(super) fn drink(&mut self) -> bool {
        let drinks = self.potions > 0 && self.stands() && !self.health.is_full();
        if drinks {
            self.potions -= 1;
            self.health.heal(POTION * self.health.most());
        }
        drinks
    }

    pub(super) fn revive(&mut self, at: DVec2, time_s: f64) {
        self.walker = Walker::on_floor(DVec3::from_flat(at), self.walker.yaw_deg);
        self.health.refill();
        self.revivals += 1;
        self.begin(Deed::Free, time_s);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.health.hash(hash);
        hash.add((self.potions, self.deed, self.strikes, self.revivals, self.wish.0));
        hash.add_floats([self.mana, self.deed_at_s, self.dashed_at_s, self.wish.1]);
    }
}
