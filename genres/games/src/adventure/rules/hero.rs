//! A player's character.

use glam::{DVec3, FloatExt};
use sightline_camera::Target;
use sightline_sim::level::Marker;
use sightline_sim::physics::{Character, Physics};
use sightline_sim::tick::StateHash;

use super::command::Command;
use crate::kit::health::{Harm, Health};
use crate::kit::walker::{Agility, Intent, Walker};

pub(super) const AGILITY: Agility = Agility {
    body: Character::new(0.35, 1.8),
    acceleration: 32.0,
    turn_deg_s: 720.0,
    jump_height_m: 1.4,
};
/// Top speeds, in m/s.
const RUN_SPEED: f64 = 5.2;
const SPRINT_SPEED: f64 = 8.2;
const STRAFE_SPEED: f64 = 4.2;
const AIMING_SPEED: f64 = 2.4;
const STRIKING_SPEED: f64 = 1.6;
/// A strike carries the hero towards a foe at this speed, until they are this near.
const LUNGE: (f64, f64) = (4.5, 1.1);
/// A blow throws the hero back at this speed.
const KNOCK_BACK: f64 = 5.0;
/// An attack that is asked for this long before the last one ends follows it at once.
const ATTACK_BUFFER_S: f64 = 0.25;
/// How long it takes to raise or lower the bow, or the guard.
const RAISE_S: f64 = 0.16;

/// What a hero is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Deed {
    Free,
    Striking,
    Talking,
    Down,
    Cheering,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hero {
    pub(crate) walker: Walker,
    pub(crate) hearts: Health,
    pub(crate) deed: Deed,
    /// When the deed began, and when the bow was last loosed.
    pub(crate) deed_at_s: f64,
    pub(crate) shot_at_s: f64,
    attack_until_s: f64,
    /// How many strikes have been made. They go to the left and to the right by turns.
    pub(crate) strikes: u32,
    pub(crate) sprinting: bool,
    pub(crate) aiming: bool,
    /// The last point that was aimed at.
    pub(crate) aim: DVec3,
    pub(crate) lock: Option<usize>,
    /// How far the bow and the guard are raised, from 0 to 1.
    pub(crate) bow: f64,
    pub(crate) guard: f64,
    /// Where to come back, as a position and a yaw, and how many times that has happened.
    pub(super) haven: (DVec3, f64),
    pub(crate) respawns: u32,
}

/// What a hero's tick depends on, beside the command.
pub(super) struct Setting<'a> {
    pub(super) physics: &'a Physics,
    pub(super) time_s: f64,
    pub(super) dt: f64,
    /// The nearest point of whoever the hero is fighting or speaking to.
    pub(super) opposite: Option<DVec3>,
    pub(super) shove: DVec3,
}

/// What came of a hero's tick.
#[derive(Default)]
pub(super) struct Feats {
    pub(super) landed_at_speed: Option<f64>,
    pub(super) struck: bool,
    pub(super) shot: bool,
}

impl Hero {
    pub(crate) const HEARTS: u32 = 5;
    pub(crate) const BODY: Character = AGILITY.body;
    /// How long a strike lasts, and when in it the blade lands.
    pub(crate) const STRIKE_S: f64 = 0.42;
    const STRIKE_LANDS_S: f64 = 0.16;
    /// How far the blade reaches from the hero's middle.
    pub(crate) const REACH_M: f64 = 1.8;
    /// How long the bow takes to draw again.
    pub(crate) const DRAW_S: f64 = 0.55;
    /// How long after one blow the next does no harm.
    pub(crate) const GRACE_S: f64 = 1.2;

    pub(super) fn new(physics: &Physics, spawn: &Marker) -> Self {
        Self {
            walker: Walker::new(&AGILITY, physics, spawn.position, spawn.yaw_deg),
            hearts: Health::full(Self::HEARTS.into()).with_grace(Self::GRACE_S),
            deed: Deed::Free,
            deed_at_s: 0.0,
            shot_at_s: f64::MIN,
            attack_until_s: f64::MIN,
            strikes: 0,
            sprinting: false,
            aiming: false,
            aim: spawn.position,
            lock: None,
            bow: 0.0,
            guard: 0.0,
            haven: (spawn.position, spawn.yaw_deg),
            respawns: 0,
        }
    }

    pub(crate) fn feet(&self) -> DVec3 {
        self.walker.feet()
    }

    /// Where arrows leave from, and blows land.
    pub(crate) fn chest(&self) -> DVec3 {
        self.feet() + DVec3::Y * 1.35
    }

    pub(crate) fn target(&self) -> Target {
        self.walker.target(&Self::BODY)
    }

    pub(super) fn begin(&mut self, deed: Deed, time_s: f64) {
        (self.deed, self.deed_at_s) = (deed, time_s);
    }

    pub(super) fn is_free(&self) -> bool {
        self.deed == Deed::Free
    }

    /// Runs one tick aboard something, which leaves no hand for a weapon.
    pub(super) fn ride(&mut self, feet: DVec3, way: DVec3, dt: f64) {
        self.walker.ride(&AGILITY, feet, way, dt);
        (self.aiming, self.sprinting, self.lock, self.bow, self.guard) =
            (false, false, None, 0.0, 0.0);
    }

    pub(super) fn tick(&mut self, command: &Command, setting: &Setting<'_>) -> Feats {
        let mut feats = self.fight(command, setting);
        let intent = self.intend(command, setting);
        feats.landed_at_speed = self.walker.step(&AGILITY, &intent, setting.physics, setting.dt);
        let raise = |raised: f64, up: bool| {
            (raised + if up { setting.dt } else { -setting.dt } / RAISE_S).clamp(0.0, 1.0)
        };
        self.bow = raise(self.bow, self.aiming);
        self.guard = raise(self.guard, self.lock.is_some() && !self.sprinting);
        feats
    }

    fn fight(&mut self, command: &Command, setting: &Setting<'_>) -> Feats {
        let (time_s, mut feats) = (setting.time_s, Feats::default());
        if self.deed == Deed::Striking {
            let age_s = time_s - self.deed_at_s;
            feats.struck = (0.0..setting.dt).contains(&(age_s - Self::STRIKE_LANDS_S));
            if age_s >= Self::STRIKE_S {
                self.begin(Deed::Free, time_s);
            }
        }
        let aim = command.aim.filter(|aim| aim.length().is_finite() && self.deed == Deed::Free);
        (self.aiming, self.aim) = (aim.is_some(), aim.unwrap_or(self.aim));
        if command.attack {
            self.attack_until_s = time_s + ATTACK_BUFFER_S;
        }
        let is_drawn = self.bow == 1.0 && time_s - self.shot_at_s >= Self::DRAW_S;
        if time_s < self.attack_until_s && self.deed == Deed::Free && (is_drawn || !self.aiming) {
            self.attack_until_s = f64::MIN;
            if self.aiming {
                (self.shot_at_s, feats.shot) = (time_s, true);
            } else {
                self.strikes += 1;
                self.begin(Deed::Striking, time_s);
            }
        }
        feats
    }

    fn intend(&mut self, command: &Command, setting: &Setting<'_>) -> Intent {
        let heading = command.heading();
        self.sprinting =
            command.sprint && self.deed == Deed::Free && !self.aiming && heading.length() > 0.5;
        let (speed, facing) = match self.deed {
            Deed::Free if self.aiming => (AIMING_SPEED, Some(self.aim)),
            Deed::Free if self.sprinting => (SPRINT_SPEED, None),
            Deed::Free if self.lock.is_some() => (STRAFE_SPEED, setting.opposite),
            Deed::Free => (RUN_SPEED, None),
            Deed::Striking => (STRIKING_SPEED, setting.opposite),
            Deed::Talking => (0.0, setting.opposite),
            Deed::Down => (0.0, None),
            // Turning back the way it came puts the great tower behind it in the last shot.
            Deed::Cheering => (0.0, Some(self.haven.0)),
        };
        let winding_up =
            self.deed == Deed::Striking && setting.time_s - self.deed_at_s < Self::STRIKE_LANDS_S;
        let gap = setting.opposite.map(|opposite| (opposite - self.feet()).with_y(0.0));
        let lunge =
            gap.filter(|gap| winding_up && (LUNGE.1..2.0 * Self::REACH_M).contains(&gap.length()));
        Intent {
            velocity: lunge.map_or(heading * speed, |gap| gap.normalize() * LUNGE.0),
            facing,
            jump: command.jump && speed > 0.0,
            jump_held: command.jump_held,
            shove: setting.shove,
        }
    }

    /// Takes a blow from `source`, and says whether it did harm.
    pub(super) fn hurt(&mut self, source: DVec3, time_s: f64) -> bool {
        let is_open = matches!(self.deed, Deed::Free | Deed::Striking);
        if !is_open || self.hearts.hurt(1.0, time_s) == Harm::Ignored {
            return false;
        }
        let away = (self.feet() - source).with_y(0.0).normalize_or_zero();
        self.walker.velocity = (away * KNOCK_BACK).with_y(self.walker.velocity.y);
        if !self.hearts.is_alive() {
            self.begin(Deed::Down, time_s);
        }
        true
    }

    pub(super) fn respawn(&mut self, physics: &Physics) {
        self.walker = Walker::new(&AGILITY, physics, self.haven.0, self.haven.1);
        self.respawns += 1;
    }

    /// Takes this hero back to the instant `alpha` of the way to it from `before`.
    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        if self.respawns == before.respawns {
            self.walker.interpolate_from(&before.walker, alpha);
        }
        self.bow = before.bow.lerp(self.bow, alpha);
        self.guard = before.guard.lerp(self.guard, alpha);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.walker.hash(hash);
        self.hearts.hash(hash);
        hash.add((self.deed, self.strikes, self.lock, self.respawns));
        hash.add_floats([self.deed_at_s, self.shot_at_s, self.attack_until_s, self.bow]);
        hash.add_floats(self.haven.0.to_array());
    }
}
