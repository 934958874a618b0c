//! Blows that land, blows that are blocked, and the super.

use glam::DVec3;
use sightline_sim::tick::MAX_PLAYERS;
use smallvec::SmallVec;

use super::bout::{Bout, Happening};
use super::fighter::{Deed, Fighter};
use super::moves::Move;
use crate::kit::health::Harm;
use crate::kit::steering::seek;

/// Each blow of a combo does this part of what the one before would, and one in the air can take
/// only so many.
const SCALING: f64 = 0.9;
const LONGEST_JUGGLE: u32 = 5;
/// The meter gained for each point of damage: dealt, and taken or blocked.
const METER: (f64, f64) = (0.009, 0.004);
/// A guard breaks after blocking this much damage, and leaves its owner stunned for these frames.
const GUARD: f64 = 55.0;
const BROKEN_GUARD_STUN: u32 = 55;
const BLOCK_STOP_S: f64 = 0.04;
/// How a last blow throws its victim, away and upward, and its hit-stop.
const KNOCKOUT: (f64, f64, f64) = (3.4, 7.0, 0.22);
/// A blow knocks somebody out of the air with at least this lift.
const JUGGLE_LIFT: f64 = 4.5;

/// The frames for which a super gathers; between its blows; and to its last.
pub(crate) const CHARGE_FRAMES: f64 = 56.0;
pub(crate) const BEAT_FRAMES: f64 = 11.0;
pub(crate) const FLURRY_FRAMES: f64 = 96.0;
/// As it gathers, it clears this much room, at this many metres a tick.
const CLEARING: (f64, f64) = (2.1, 0.04);
/// How many blows come before the last, and the damage of each, and of the last.
pub(crate) const BEATS: f64 = 6.0;
const FLURRY_DAMAGE: (f64, f64) = (3.0, 18.0);
const FLURRY_GAP_M: f64 = 1.15;

impl Bout {
    /// Every blow is found before any lands, so that two which meet both count.
    pub(super) fn trade_blows(&mut self) {
        let mut blows = SmallVec::<[_; MAX_PLAYERS * MAX_PLAYERS]>::new();
        for (by, attacker) in self.fighters.iter().enumerate() {
            let Deed::Striking(attack) = attacker.deed else { continue };
            for (on, victim) in self.fighters.iter().enumerate() {
                if by != on && attacker.touched & 1 << on == 0 && reaches(attacker, attack, victim)
                {
                    blows.push((by, on, attack));
                }
            }
        }
        // A super goes through everything, so nothing else lands in its frame.
        if let Some(&rush) = blows.iter().find(|blow| blow.2 == Move::Rush) {
            blows.clear();
            blows.push(rush);
        }
        for (by, on, attack) in blows {
            self.fighters[by].touched |= 1 << on;
            let victim = &self.fighters[on];
            let from_behind = victim.forward().dot(self.fighters[by].feet - victim.feet) < 0.0;
            if matches!(victim.deed, Deed::Guarding | Deed::Bracing(_)) && !from_behind {
                self.block(by, on, attack);
            } else {
                self.land(by, on, attack, from_behind);
            }
        }
    }

    fn block(&mut self, by: usize, on: usize, attack: Move) {
        let (data, from) = (attack.data(), self.fighters[by].feet);
        let victim = &mut self.fighters[on];
        victim.guard -= data.damage / GUARD;
        victim.earn(METER.1 * data.damage);
        victim.velocity = seek(from, victim.feet, data.push.min(3.5) + 0.6);
        let broke = victim.guard <= 0.0;
        if broke {
            (victim.guard, victim.combo) = (0.5, (0, victim.health.fraction()));
            victim.begin(Deed::Reeling(BROKEN_GUARD_STUN));
        } else {
            victim.begin(Deed::Bracing(data.block_stun));
        }
        self.stop(if broke { 3.0 * BLOCK_STOP_S } else { BLOCK_STOP_S });
        self.note(self.contact(by, on), Happening::Blocked { by, on, broke });
    }

    fn land(&mut self, by: usize, on: usize, attack: Move, from_behind: bool) {
        let (data, from) = (attack.data(), self.fighters[by].feet);
        let victim = &mut self.fighters[on];
        if !matches!(victim.deed, Deed::Reeling(_) | Deed::Tumbling) {
            victim.combo = (0, victim.health.fraction());
        }
        let damage = data.damage * SCALING.powi(victim.combo.0 as i32);
        let lift = if victim.is_grounded() { data.lift } else { data.lift.max(JUGGLE_LIFT) };
        victim.velocity = seek(from, victim.feet, data.push).with_y(lift);
        victim.face(from, 180.0);
        victim.begin(if lift > 0.0 { Deed::Tumbling } else { Deed::Reeling(data.stun) });
        self.stop(data.stop_s);
        if attack == Move::FlyingKick && from_behind {
            self.note(self.contact(by, on), Happening::CrossedUp { by });
        }
        if attack != Move::Rush {
            self.fighters[by].earn(METER.0 * damage);
            return self.wound(by, on, damage);
        }
        self.fighters[by].foe = on;
        for (fighter, deed) in [(by, Deed::Flurrying), (on, Deed::Caught)] {
            self.fighters[fighter].begin(deed);
            self.fighters[fighter].velocity = DVec3::ZERO;
        }
        self.pummel(by, on, damage);
    }

    /// A blow that cannot be the last, so that a super always runs its course.
    fn pummel(&mut self, by: usize, on: usize, damage: f64) {
        self.wound(by, on, damage.min(self.fighters[on].health.left() / 2.0));
    }

    fn wound(&mut self, by: usize, on: usize, damage: f64) {
        let (at, away) = (self.contact(by, on), self.fighters[on].feet - self.fighters[by].feet);
        self.note(at, Happening::Hit { by, on, damage });
        let victim = &mut self.fighters[on];
        victim.combo.0 += 1;
        victim.earn(METER.1 * damage);
        if victim.health.hurt(damage, self.time_s) == Harm::Killed {
            victim.velocity = seek(DVec3::ZERO, away, KNOCKOUT.0).with_y(KNOCKOUT.1);
            victim.begin(Deed::Tumbling);
            self.last_blow = [by, on];
            self.stop(KNOCKOUT.2);
            self.note(at, Happening::KnockedOut { on });
        }
    }

    /// One tick of `star`'s super, while everybody else waits.
    pub(super) fn perform(&mut self, star: usize) {
        let foe = self.fighters[star].foe;
        self.fighters[star].age += 1.0;
        let attacker = self.fighters[star];
        if attacker.deed == Deed::Charging {
            self.part_bodies(CLEARING);
            if attacker.age == 1.0 {
                self.note(attacker.chest(), Happening::Charged { by: star });
            } else if attacker.age >= CHARGE_FRAMES {
                self.fighters[star].begin(Deed::Striking(Move::Rush));
            }
            return;
        }
        let victim = &mut self.fighters[foe];
        victim.age += 1.0;
        victim.feet = victim.feet.lerp(attacker.feet + attacker.forward() * FLURRY_GAP_M, 0.15);
        if attacker.age >= FLURRY_FRAMES {
            let data = Move::Uppercut.data();
            victim.velocity = (attacker.forward() * 1.5 * data.push).with_y(1.2 * data.lift);
            victim.begin(Deed::Tumbling);
            let attacker = &mut self.fighters[star];
            attacker.begin(Deed::Striking(Move::Uppercut));
            (attacker.age, attacker.touched) = (data.startup, u8::MAX);
            self.stop(Move::Rush.data().stop_s);
            self.wound(star, foe, FLURRY_DAMAGE.1);
        } else if attacker.age % BEAT_FRAMES == 0.0 && attacker.age <= BEATS * BEAT_FRAMES {
            self.pummel(star, foe, FLURRY_DAMAGE.0);
        }
    }

    /// Where a blow meets its victim.
    fn contact(&self, by: usize, on: usize) -> DVec3 {
        self.fighters[on].chest().move_towards(self.fighters[by].chest(), 0.25) + DVec3::Y * 0.1
    }
}

fn reaches(attacker: &Fighter, attack: Move, victim: &Fighter) -> bool {
    let (data, offset) = (attack.data(), victim.feet - attacker.feet);
    let is_open = match victim.deed {
        Deed::Down | Deed::Rising | Deed::Charging | Deed::Flurrying | Deed::Caught => false,
        Deed::Tumbling => victim.health.is_alive() && victim.combo.0 < LONGEST_JUGGLE,
        _ => true,
    };
    let within = |[least, most]: [f64; 2], value: f64| (least..most).contains(&value);
    is_open
        && within([data.startup, data.spent()], attacker.age)
        && within(data.ahead_m, offset.dot(attacker.forward()))
        && within(data.above_m, offset.y)
        && offset.dot(attacker.forward().cross(DVec3::Y)).abs() < data.beside_m
}
