//! Hit detection, blocking, combos and the super.

use glam::DVec3;
use sightline_sim::tick::MAX_PLAYERS;
use smallvec::SmallVec;

use super::fight::{Fight, GameEvent};
use super::fighter::{CharacterState, Fighter};
use super::moves::Move;
use crate::kit::health::DamageResult;
use crate::kit::steering::seek;

/// Damage scaling: each hit of a combo does this fraction of the one before.
const COMBO_SCALING: f64 = 0.9;
/// A launched fighter cannot be hit after this many hits.
const MAX_JUGGLE_HITS: u32 = 5;
/// Super meter gained for each point of damage dealt.
const METER_PER_DAMAGE_DEALT: f64 = 0.009;
/// Super meter gained for each point of damage taken or blocked.
const METER_PER_DAMAGE_TAKEN: f64 = 0.004;
/// The guard breaks after blocking this much damage, and stuns the fighter for this many frames.
const GUARD_CAPACITY: f64 = 55.0;
const BROKEN_GUARD_STUN: u32 = 55;
const BLOCK_STOP_S: f64 = 0.04;
/// The horizontal and vertical launch speeds of a knockout, and its hit-stop.
const KNOCKOUT_PUSH: f64 = 3.4;
const KNOCKOUT_LIFT: f64 = 7.0;
const KNOCKOUT_HIT_STOP_S: f64 = 0.22;
/// The minimum upward speed from a hit on an airborne fighter.
const JUGGLE_LIFT: f64 = 4.5;

/// The super's timing in frames: its startup, the interval between its hits, and its final hit.
pub(crate) const SUPER_STARTUP_FRAMES: f64 = 56.0;
pub(crate) const SUPER_HIT_FRAMES: f64 = 11.0;
pub(crate) const SUPER_COMBO_FRAMES: f64 = 96.0;
/// During a super's startup, fighters are pushed apart to this distance.
const SUPER_CLEARANCE_M: f64 = 2.1;
const SUPER_PUSH_PER_TICK_M: f64 = 0.04;
/// The number of hits before the super's final one.
pub(crate) const SUPER_HITS: f64 = 6.0;
const SUPER_HIT_DAMAGE: f64 = 3.0;
const SUPER_FINAL_DAMAGE: f64 = 18.0;
const SUPER_GAP_M: f64 = 1.15;

impl Fight {
    /// Finds all hits before applying any, so that simultaneous hits trade.
    pub(super) fn resolve_hits(&mut self) {
        let mut hits = SmallVec::<[_; MAX_PLAYERS * MAX_PLAYERS]>::new();
        for (attacker, attacking) in self.fighters.iter().enumerate() {
            let CharacterState::Attacking(attack) = attacking.state else { continue };
            for (victim, defending) in self.fighters.iter().enumerate() {
                if attacker != victim
                    && attacking.hit_mask & 1 << victim == 0
                    && hitbox_overlaps(attacking, attack, defending)
                {
                    hits.push((attacker, victim, attack));
                }
            }
        }
        // A super has priority, so no other hit lands on its frame.
        if let Some(&rush) = hits.iter().find(|(_, _, attack)| *attack == Move::Rush) {
            hits.clear();
            hits.push(rush);
        }
        for (attacker, victim, attack) in hits {
            self.fighters[attacker].hit_mask |= 1 << victim;
            let defending = &self.fighters[victim];
            let from_behind =
                defending.forward().dot(self.fighters[attacker].feet - defending.feet) < 0.0;
            if matches!(defending.state, CharacterState::Blocking | CharacterState::BlockStun(_))
                && !from_behind
            {
                self.block(attacker, victim, attack);
            } else {
                self.apply_hit(attacker, victim, attack, from_behind);
            }
        }
    }

    fn block(&mut self, attacker: usize, victim: usize, attack: Move) {
        let data = attack.data();
        let from = self.fighters[attacker].feet;
        let defending = &mut self.fighters[victim];
        defending.guard -= data.damage / GUARD_CAPACITY;
        defending.add_meter(METER_PER_DAMAGE_TAKEN * data.damage);
        defending.velocity = seek(from, defending.feet, data.push.min(3.5) + 0.6);
        let broke = defending.guard <= 0.0;
        if broke {
            defending.guard = 0.5;
            defending.reset_combo();
            defending.set_state(CharacterState::HitStun(BROKEN_GUARD_STUN));
        } else {
            defending.set_state(CharacterState::BlockStun(data.block_stun));
        }
        self.request_hit_stop(if broke { 3.0 * BLOCK_STOP_S } else { BLOCK_STOP_S });
        self.record_event(
            self.contact(attacker, victim),
            GameEvent::Blocked { attacker, victim, broke },
        );
    }

    fn apply_hit(&mut self, attacker: usize, victim: usize, attack: Move, from_behind: bool) {
        let data = attack.data();
        let from = self.fighters[attacker].feet;
        let defending = &mut self.fighters[victim];
        if !matches!(defending.state, CharacterState::HitStun(_) | CharacterState::Launched) {
            defending.reset_combo();
        }
        let damage = data.damage * COMBO_SCALING.powi(defending.combo_hits as i32);
        let lift = if defending.is_grounded() { data.lift } else { data.lift.max(JUGGLE_LIFT) };
        defending.velocity = seek(from, defending.feet, data.push).with_y(lift);
        defending.face(from, 180.0);
        defending.set_state(if lift > 0.0 {
            CharacterState::Launched
        } else {
            CharacterState::HitStun(data.hit_stun)
        });
        self.request_hit_stop(data.hit_stop_s);
        if attack == Move::FlyingKick && from_behind {
            self.record_event(self.contact(attacker, victim), GameEvent::CrossedUp { attacker });
        }
        if attack != Move::Rush {
            self.fighters[attacker].add_meter(METER_PER_DAMAGE_DEALT * damage);
            return self.apply_damage(attacker, victim, damage);
        }
        self.fighters[attacker].opponent = victim;
        for (fighter, state) in
            [(attacker, CharacterState::SuperCombo), (victim, CharacterState::CaughtInSuper)]
        {
            self.fighters[fighter].set_state(state);
            self.fighters[fighter].velocity = DVec3::ZERO;
        }
        self.apply_nonlethal_damage(attacker, victim, damage);
    }

    /// Damage that cannot knock out, so that a super always plays to its end.
    fn apply_nonlethal_damage(&mut self, attacker: usize, victim: usize, damage: f64) {
        self.apply_damage(
            attacker,
            victim,
            damage.min(self.fighters[victim].health.current() / 2.0),
        );
    }

    fn apply_damage(&mut self, attacker: usize, victim: usize, damage: f64) {
        let at = self.contact(attacker, victim);
        let away = self.fighters[victim].feet - self.fighters[attacker].feet;
        self.record_event(at, GameEvent::Hit { attacker, victim, damage });
        let defending = &mut self.fighters[victim];
        defending.combo_hits += 1;
        defending.add_meter(METER_PER_DAMAGE_TAKEN * damage);
        if defending.health.hurt(damage, self.time_s) == DamageResult::Killed {
            defending.velocity = seek(DVec3::ZERO, away, KNOCKOUT_PUSH).with_y(KNOCKOUT_LIFT);
            defending.set_state(CharacterState::Launched);
            self.last_knockout = [attacker, victim];
            self.request_hit_stop(KNOCKOUT_HIT_STOP_S);
            self.record_event(at, GameEvent::KnockedOut { victim });
        }
    }

    /// Runs one tick of `user`'s super. Everyone else is frozen.
    pub(super) fn update_super(&mut self, user: usize) {
        let opponent = self.fighters[user].opponent;
        self.fighters[user].state_frames += 1.0;
        let attacking = self.fighters[user];
        if attacking.state == CharacterState::SuperStartup {
            self.push_apart(SUPER_CLEARANCE_M, SUPER_PUSH_PER_TICK_M);
            if attacking.state_frames == 1.0 {
                self.record_event(attacking.chest(), GameEvent::SuperStarted { attacker: user });
            } else if attacking.state_frames >= SUPER_STARTUP_FRAMES {
                self.fighters[user].set_state(CharacterState::Attacking(Move::Rush));
            }
            return;
        }
        let defending = &mut self.fighters[opponent];
        defending.state_frames += 1.0;
        defending.feet =
            defending.feet.lerp(attacking.feet + attacking.forward() * SUPER_GAP_M, 0.15);
        if attacking.state_frames >= SUPER_COMBO_FRAMES {
            let data = Move::Uppercut.data();
            defending.velocity = (attacking.forward() * 1.5 * data.push).with_y(1.2 * data.lift);
            defending.set_state(CharacterState::Launched);
            let attacking = &mut self.fighters[user];
            attacking.set_state(CharacterState::Attacking(Move::Uppercut));
            attacking.state_frames = data.startup;
            attacking.hit_mask = u8::MAX;
            self.request_hit_stop(Move::Rush.data().hit_stop_s);
            self.apply_damage(user, opponent, SUPER_FINAL_DAMAGE);
        } else if attacking.state_frames % SUPER_HIT_FRAMES == 0.0
            && attacking.state_frames <= SUPER_HITS * SUPER_HIT_FRAMES
        {
            self.apply_nonlethal_damage(user, opponent, SUPER_HIT_DAMAGE);
        }
    }

    /// The point of impact.
    fn contact(&self, attacker: usize, victim: usize) -> DVec3 {
        self.fighters[victim].chest().move_towards(self.fighters[attacker].chest(), 0.25)
            + DVec3::Y * 0.1
    }
}

fn hitbox_overlaps(attacking: &Fighter, attack: Move, defending: &Fighter) -> bool {
    let data = attack.data();
    let offset = defending.feet - attacking.feet;
    let is_vulnerable = match defending.state {
        CharacterState::KnockedDown
        | CharacterState::GettingUp
        | CharacterState::SuperStartup
        | CharacterState::SuperCombo
        | CharacterState::CaughtInSuper => false,
        CharacterState::Launched => {
            defending.health.is_alive() && defending.combo_hits < MAX_JUGGLE_HITS
        }
        _ => true,
    };
    let within = |[min, max]: [f64; 2], value: f64| (min..max).contains(&value);
    is_vulnerable
        && within([data.startup, data.active_end()], attacking.state_frames)
        && within(data.ahead_m, offset.dot(attacking.forward()))
        && within(data.above_m, offset.y)
        && offset.dot(attacking.forward().cross(DVec3::Y)).abs() < data.beside_m
}
