//! The two weapons, and what a soldier is doing with them.

use glam::FloatExt;
use sightline_sim::tick::StateHash;

use super::command::Command;
use super::dwell::Dwell;

/// A kind of weapon.
pub(crate) struct Weapon {
    pub(crate) name: &'static str,
    pub(crate) has_scope: bool,
    pub(super) damage: f64,
    pub(crate) cycle_s: f64,
    pub(crate) magazine: u32,
    pub(crate) reload_s: f64,
    /// How far a shot may stray: from the hip, and down the sights.
    spread_deg: (f64, f64),
    /// How far each shot kicks the picture up.
    pub(crate) kick_deg: f64,
}

pub(crate) const WEAPONS: [Weapon; 2] = [
    Weapon {
        name: "Rifle",
        has_scope: false,
        damage: 12.0,
        cycle_s: 0.11,
        magazine: 30,
        reload_s: 1.4,
        spread_deg: (1.3, 0.3),
        kick_deg: 0.7,
    },
    Weapon {
        name: "Longshot",
        has_scope: true,
        damage: 70.0,
        cycle_s: 0.9,
        magazine: 5,
        reload_s: 1.9,
        spread_deg: (3.5, 0.0),
        kick_deg: 2.6,
    },
];

/// How long it takes to bring up the other weapon, and for sights to count in full.
pub(crate) const DRAW_S: f64 = 0.4;
const SIGHTING_S: f64 = 0.2;
/// The least time that sights stay up or down, and that a sprint lasts: as long as a quick click.
pub(super) const CLICK_S: f64 = 0.1;
/// Each shot adds this share of the spread to it, and this share goes again each second.
const HEAT: (f64, f64) = (0.25, 1.5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Task {
    Ready,
    Drawing,
    Reloading,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arms {
    /// Which of [`WEAPONS`] is in hand.
    pub(crate) held: usize,
    rounds: [u32; 2],
    pub(crate) task: Task,
    task_at_s: f64,
    pub(crate) shot_at_s: f64,
    /// Which weapon's sights are up.
    sights: Dwell<Option<usize>>,
    /// How far the sights are up, and how hot the barrel is, from 0 to 1.
    steadiness: f64,
    heat: f64,
}

impl Arms {
    pub(super) fn new(time_s: f64) -> Self {
        Self {
            held: 0,
            rounds: WEAPONS.map(|weapon| weapon.magazine),
            task: Task::Drawing,
            task_at_s: time_s,
            shot_at_s: f64::MIN,
            sights: Dwell::default(),
            steadiness: 0.0,
            heat: 0.0,
        }
    }

    pub(crate) fn weapon(&self) -> &'static Weapon {
        &WEAPONS[self.held]
    }

    /// The weapon whose sights are up.
    pub(crate) fn sighted(&self) -> Option<&'static Weapon> {
        self.sights.get().map(|weapon| &WEAPONS[weapon])
    }

    pub(crate) fn rounds(&self) -> u32 {
        self.rounds[self.held]
    }

    /// How far through its task it is, from 0 to 1.
    pub(crate) fn progress(&self, time_s: f64) -> f64 {
        let length_s = if self.task == Task::Reloading { self.weapon().reload_s } else { DRAW_S };
        ((time_s - self.task_at_s) / length_s).clamp(0.0, 1.0)
    }

    pub(super) fn spread_deg(&self) -> f64 {
        let (hip, sighted) = self.weapon().spread_deg;
        hip.lerp(sighted, self.steadiness) * (1.0 + self.heat)
    }

    /// Runs one tick, and says whether a shot was fired in it.
    pub(super) fn tick(&mut self, command: &Command, time_s: f64, dt: f64) -> bool {
        let has_cycled = time_s - self.shot_at_s >= self.weapon().cycle_s;
        let wants_rounds = (self.rounds() == 0 && has_cycled)
            || (command.reload && self.rounds() < self.weapon().magazine);
        if command.swap {
            (self.held, self.task, self.task_at_s) = (1 - self.held, Task::Drawing, time_s);
        } else if self.task == Task::Ready && wants_rounds {
            (self.task, self.task_at_s) = (Task::Reloading, time_s);
        } else if self.progress(time_s) == 1.0 {
            if self.task == Task::Reloading {
                self.rounds[self.held] = self.weapon().magazine;
            }
            self.task = Task::Ready;
        }
        let wanted = (command.sights && self.task == Task::Ready).then_some(self.held);
        let raised =
            if self.sights.set(wanted, CLICK_S, time_s).is_some() { dt } else { -dt } / SIGHTING_S;
        self.steadiness = (self.steadiness + raised).clamp(0.0, 1.0);
        self.heat = (self.heat - HEAT.1 * dt).max(0.0);

        let is_ready = self.task == Task::Ready && has_cycled && self.rounds() > 0;
        let fires = is_ready && (command.trigger || command.pull);
        if fires {
            self.rounds[self.held] -= 1;
            (self.shot_at_s, self.heat) = (time_s, (self.heat + HEAT.0).min(1.0));
        }
        fires
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.held, self.rounds, self.task, self.sights.get()));
        hash.add_floats([self.task_at_s, self.shot_at_s, self.steadiness, self.heat]);
    }
}
