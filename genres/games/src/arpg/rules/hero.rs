//! A player's character, and its state machine of actions.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_sim::physics::Character;
use sightline_sim::tick::StateHash;

use super::command::{Command, HeroAction, Order};
use crate::kit::health::Health;
use crate::kit::steering::Ground;
use crate::kit::walker::{Walker, WalkerSettings};

pub(super) const AGILITY: WalkerSettings = WalkerSettings {
    body: Character::new(0.45, 2.0),
    acceleration: 42.0,
    turn_deg_s: 1200.0,
    jump_height_m: 0.0,
};
const RUN_SPEED: f64 = 6.2;
const DASH_SPEED: f64 = 18.0;
/// The fraction of the run speed that remains while striking or casting.
const ATTACK_SPEED_SCALE: f64 = 0.6;
/// Input buffering: a press made during another action stays valid for this long.
const INPUT_BUFFER_S: f64 = 0.3;
const MANA_PER_S: f64 = 6.0;
/// Health regenerates at this rate, after this long without damage.
const REGEN_PER_S: f64 = 3.0;
const REGEN_DELAY_S: f64 = 5.0;
/// The fraction of full health that a potion restores.
const POTION_HEAL_FRACTION: f64 = 0.55;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hero {
    pub(crate) walker: Walker,
    pub(crate) health: Health,
    pub(crate) mana: f64,
    pub(crate) potions: u32,
    pub(crate) order: Option<Order>,
    pub(crate) action: HeroAction,
    pub(crate) action_since_s: f64,
    /// The direction of the current action.
    pub(crate) direction: DVec2,
    pub(crate) dashed_at_s: f64,
    /// Strikes alternate between left and right, by the parity of this count.
    pub(crate) strike_count: u32,
    pub(crate) revive_count: u32,
    /// The last action pressed. It can start until `buffered_until_s`.
    buffered_action: HeroAction,
    buffered_until_s: f64,
}

impl Hero {
    pub(crate) const BODY: Character = AGILITY.body;
    pub(crate) const HEALTH: f64 = 100.0;
    pub(crate) const MANA: f64 = 100.0;
    pub(crate) const MAX_POTIONS: u32 = 5;
    pub(crate) const DASH_COOLDOWN_S: f64 = 1.3;
    /// How long a dead hero waits to be revived, while another hero is alive.
    pub(crate) const REVIVE_DELAY_S: f64 = 8.0;

    pub(super) fn new(position: DVec2, yaw_deg: f64) -> Self {
        Self {
            walker: Walker::on_floor(DVec3::from_flat(position), yaw_deg),
            health: Health::full(Self::HEALTH),
            mana: Self::MANA,
            potions: 2,
            order: None,
            action: HeroAction::Idle,
            action_since_s: 0.0,
            direction: DVec2::NEG_Y,
            dashed_at_s: f64::MIN,
            strike_count: 0,
            revive_count: 0,
            buffered_action: HeroAction::Idle,
            buffered_until_s: 0.0,
        }
    }

    pub(crate) fn position(&self) -> DVec2 {
        self.walker.feet().xz()
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&Self::BODY)
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health.is_alive()
    }

    pub(crate) fn can_start(&self, action: HeroAction, time_s: f64) -> bool {
        self.mana >= action.mana()
            && (action != HeroAction::Dash || time_s - self.dashed_at_s >= Self::DASH_COOLDOWN_S)
    }

    pub(super) fn start_action(&mut self, action: HeroAction, time_s: f64) {
        self.action = action;
        self.action_since_s = time_s;
        self.mana -= action.mana();
        self.strike_count += u32::from(action == HeroAction::Strike);
        if action == HeroAction::Dash {
            self.dashed_at_s = time_s;
            self.walker.velocity = DVec3::from_flat(self.direction * DASH_SPEED);
        }
    }

    /// Advances the current action. Returns whether it takes effect in this tick.
    pub(super) fn update_action(&mut self, time_s: f64, dt: f64) -> bool {
        self.mana = (self.mana + MANA_PER_S * dt).min(Self::MANA);
        self.health.regenerate(REGEN_PER_S, REGEN_DELAY_S, time_s, dt);
        let (impact_s, end_s) = self.action.timing_s();
        let age_s = time_s - self.action_since_s;
        if age_s >= end_s {
            // Drop to run speed at once. Braking from dash speed would slide about as far again.
            self.walker.velocity = self.walker.velocity.clamp_length_max(RUN_SPEED);
            self.start_action(HeroAction::Idle, time_s);
        }
        (age_s / dt).round() == (impact_s / dt).round()
    }

    /// The action to start now, if any. A dash can cancel a strike or a bolt.
    pub(super) fn choose_action(
        &mut self,
        command: &Command,
        in_reach: bool,
        time_s: f64,
    ) -> Option<HeroAction> {
        if let Some(
            action @ (HeroAction::Strike | HeroAction::Bolt | HeroAction::Nova | HeroAction::Dash),
        ) = command.press
        {
            self.buffered_action = action;
            self.buffered_until_s = time_s + INPUT_BUFFER_S;
        }
        let requests = [
            (self.buffered_action, time_s < self.buffered_until_s),
            (HeroAction::Bolt, command.bolt),
            (HeroAction::Strike, command.strike || in_reach),
        ];
        let (action, _) =
            requests.into_iter().find(|&(action, on)| on && self.can_start(action, time_s))?;
        let is_able = match self.action {
            HeroAction::Idle => true,
            HeroAction::Strike | HeroAction::Bolt => action == HeroAction::Dash,
            _ => false,
        };
        if is_able && action == self.buffered_action {
            self.buffered_until_s = 0.0;
        }
        is_able.then_some(action)
    }

    /// The velocity to accelerate toward, given the player's movement direction.
    pub(super) fn desired_velocity(&self, move_direction: DVec2) -> DVec2 {
        match self.action {
            HeroAction::Idle => move_direction * RUN_SPEED,
            HeroAction::Strike | HeroAction::Bolt => {
                move_direction * RUN_SPEED * ATTACK_SPEED_SCALE
            }
            HeroAction::Dash => self.direction * DASH_SPEED,
            HeroAction::Nova | HeroAction::Down | HeroAction::Cheer => DVec2::ZERO,
        }
    }

    /// Drinks a potion, unless that would waste it.
    pub(super) fn drink(&mut self) -> bool {
        let drinks = self.potions > 0 && self.is_alive() && !self.health.is_full();
        if drinks {
            self.potions -= 1;
            self.health.heal(POTION_HEAL_FRACTION * self.health.max());
        }
        drinks
    }

    pub(super) fn revive(&mut self, position: DVec2, time_s: f64) {
        self.walker = Walker::on_floor(DVec3::from_flat(position), self.walker.yaw_deg);
        self.health.refill();
        self.revive_count += 1;
        self.start_action(HeroAction::Idle, time_s);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.health.hash(hash);
        hash.add((
            self.potions,
            self.action,
            self.strike_count,
            self.revive_count,
            self.buffered_action,
        ));
        hash.add_floats([self.mana, self.action_since_s, self.dashed_at_s, self.buffered_until_s]);
    }
}
