//! One fighter: what they are doing, and what a command makes of that.

use glam::{DVec3, FloatExt};
use sightline_camera::Target;
use sightline_camera::math::{Angles, wrap_deg};
use sightline_sim::tick::StateHash;

use super::command::{Command, Press};
use super::moves::Move;
use crate::kit::health::Health;
use crate::kit::steering::{seek, turn_toward};

/// Speeds toward the foe, away from them, and across the ground in a jump.
const ADVANCE: f64 = 2.9;
const RETREAT: f64 = 2.3;
const LEAP: f64 = 3.7;
/// A jump rises 1.8 m, and lasts 47 frames.
const JUMP_SPEED: f64 = 9.3;
const GRAVITY: f64 = 24.0;
/// How hard the feet take up a pace, and how hard they stop a slide, in m/s².
const FOOTWORK: f64 = 34.0;
const FRICTION: f64 = 14.0;
/// A sidestep's top speed, and the radians a second that it may go round a foe who is near.
const SIDESTEP: (f64, f64) = (6.0, 3.6);
/// A movement is a sidestep when this much of it is across the line.
const ACROSS: f64 = 0.8;
/// Degrees a frame. A guard turns too slowly to follow a jump, and that is why cross-ups work.
const TURN_DEG: f64 = 20.0;
const GUARD_TURN_DEG: f64 = 1.5;
/// A press waits this many frames for the fighter to be able to act on it.
const BUFFER: u32 = 14;
/// A strike lunges from this many frames before it is active, and can be cut short by the next of
/// its chain this many after. Sooner, a combo's hit-stops would run together into a stutter.
const LUNGE_FRAMES: f64 = 8.0;
const CHAIN_FRAMES: f64 = 6.0;
/// The part of the guard that comes back in a second, while it is down.
const GUARD_RECOVERY: f64 = 0.25;

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Deed {
    Free,
    Guarding,
    /// Held by a blocked blow, for this many frames.
    Bracing(u32),
    /// To the right, or else to the left.
    Sidestepping(bool),
    Jumping,
    Striking(Move),
    /// Stunned for this many frames.
    Reeling(u32),
    Tumbling,
    Down,
    Rising,
    /// Gathering a super, while the world waits.
    Charging,
    /// Raining a super's blows on the foe, who is `Caught`.
    Flurrying,
    Caught,
    Cheering,
    Slumping,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fighter {
    pub(crate) feet: DVec3,
    pub(crate) velocity: DVec3,
    pub(crate) yaw_deg: f64,
    pub(crate) deed: Deed,
    /// Frames since the deed began. A snapshot has parts of one.
    pub(crate) age: f64,
    /// The deed before, and its age at the end, for the figure to come out of.
    pub(crate) last: (Deed, f64),
    /// How far the feet have shuffled.
    pub(crate) stride_m: f64,
    pub(crate) health: Health,
    /// The super's meter and what is left of the guard, each from 0 to 1.
    pub(crate) meter: f64,
    pub(crate) guard: f64,
    /// Who they face.
    pub(crate) foe: usize,
    /// How many blows they have taken with no chance to act, and their health before the first.
    pub(crate) combo: (u32, f32),
    /// A bit for each fighter whom this strike has touched.
    pub(super) touched: u8,
    /// The last press, and the frames that it has left.
    queued: Option<(Press, u32)>,
}

impl Fighter {
    pub(crate) const SIDESTEP_FRAMES: f64 = 22.0;
    pub(crate) const RISE_FRAMES: f64 = 18.0;
    const DOWN_FRAMES: f64 = 26.0;

    pub(super) fn new(feet: DVec3, foe: usize, health: f64, meter: f64) -> Self {
        Self {
            feet,
            velocity: DVec3::ZERO,
            yaw_deg: Angles::toward(-feet).yaw_deg,
            deed: Deed::Free,
            age: 0.0,
            last: (Deed::Free, 0.0),
            stride_m: 0.0,
            health: Health::full(health),
            meter,
            guard: 1.0,
            foe,
            combo: (0, 1.0),
            touched: 0,
            queued: None,
        }
    }

    pub(crate) fn forward(&self) -> DVec3 {
        Angles::new(self.yaw_deg, 0.0).forward()
    }

    pub(crate) fn chest(&self) -> DVec3 {
        self.feet + DVec3::Y * 1.25
    }

    pub(crate) fn is_grounded(&self) -> bool {
        self.feet.y == 0.0 && self.velocity.y <= 0.0
    }

    /// The level distance to another.
    pub(crate) fn gap_m(&self, other: &Self) -> f64 {
        (other.feet - self.feet).with_y(0.0).length()
    }

    pub(crate) fn target(&self) -> Target {
        let target = Target::at(self.feet).moving(self.velocity).facing(self.yaw_deg);
        target.grounded(self.is_grounded())
    }

    pub(super) fn begin(&mut self, deed: Deed) {
        (self.last, self.deed, self.age, self.touched) = ((self.deed, self.age), deed, 0.0, 0);
    }

    /// Begins `deed`, unless that is what they are doing.
    fn keep(&mut self, deed: Deed) {
        if self.deed != deed {
            self.begin(deed);
        }
    }

    /// Fills the meter by this part of it.
    pub(super) fn earn(&mut self, meter: f64) {
        self.meter = (self.meter + meter).min(1.0);
    }

    pub(super) fn face(&mut self, point: DVec3, most_deg: f64) {
        self.yaw_deg = turn_toward(self.yaw_deg, point - self.feet, most_deg);
    }

    /// Remembers a press. Those made while the world waits count too.
    pub(super) fn listen(&mut self, command: &Command) {
        let waiting = self.queued.and_then(|(press, left)| Some((press, left.checked_sub(1)?)));
        self.queued = command.press.map(|press| (press, BUFFER)).or(waiting);
    }

    /// One tick. In a duel, footwork keeps to the line between the two.
    pub(super) fn act(&mut self, command: &Command, foe: &Self, is_duel: bool, dt: f64) {
        self.age += 1.0;
        let lasted = |frames: f64| self.age >= frames;
        let mut pace = None;
        match self.deed {
            Deed::Free | Deed::Guarding => pace = self.choose(command, foe, is_duel),
            Deed::Striking(attack) => pace = self.follow_through(attack, foe),
            Deed::Sidestepping(right) if !lasted(Self::SIDESTEP_FRAMES) => {
                let top = SIDESTEP.0.min(SIDESTEP.1 * self.gap_m(foe));
                let speed = top * (1.0 - (self.age / Self::SIDESTEP_FRAMES).powi(2));
                let across = seek(self.feet, foe.feet, speed).cross(DVec3::Y);
                pace = Some(if right { across } else { -across });
                self.face(foe.feet, TURN_DEG);
            }
            Deed::Sidestepping(_) => self.begin(Deed::Free),
            Deed::Jumping => {
                let is_attack = |(press, _): &mut _| matches!(press, Press::Light | Press::Heavy);
                if self.queued.take_if(is_attack).is_some() {
                    self.begin(Deed::Striking(Move::FlyingKick));
                }
            }
            Deed::Bracing(frames) if lasted(frames.into()) => self.begin(Deed::Guarding),
            Deed::Reeling(frames) if lasted(frames.into()) => self.begin(Deed::Free),
            Deed::Down if lasted(Self::DOWN_FRAMES) && self.health.is_alive() => {
                self.begin(Deed::Rising);
            }
            Deed::Rising if lasted(Self::RISE_FRAMES) => self.begin(Deed::Free),
            _ => {}
        }
        if !matches!(self.deed, Deed::Guarding | Deed::Bracing(_)) {
            self.guard = (self.guard + GUARD_RECOVERY * dt).min(1.0);
        }
        self.travel(pace, dt);
    }

    /// What a fighter who is free to act does. Gives the pace that their feet take up.
    fn choose(&mut self, command: &Command, foe: &Self, is_duel: bool) -> Option<DVec3> {
        let (toward, heading) = (seek(self.feet, foe.feet, 1.0), command.heading());
        let (ahead, across) = (heading.dot(toward), heading.dot(toward.cross(DVec3::Y)));
        let way = match (is_duel, ahead.abs() > 1.0 - ACROSS) {
            (true, true) => toward * ahead.signum(),
            (true, false) => DVec3::ZERO,
            (false, _) => heading,
        };
        let is_guarding = command.block && self.deed == Deed::Guarding;
        self.face(foe.feet, if is_guarding { GUARD_TURN_DEG } else { TURN_DEG });
        let is_overhead = !foe.is_grounded() && foe.deed != Deed::Tumbling;
        match self.queued.take().map(|(press, _)| press) {
            Some(Press::Light) if is_overhead => self.strike(Move::Uppercut, foe),
            Some(Press::Light) => self.strike(Move::Jab, foe),
            Some(Press::Heavy) => self.strike(Move::SpinKick, foe),
            Some(Press::Super) if self.meter >= 1.0 => self.charge(foe),
            Some(Press::Jump) => {
                self.begin(Deed::Jumping);
                self.velocity = (way * LEAP).with_y(JUMP_SPEED);
            }
            _ if command.block => {
                if !is_guarding {
                    self.face(foe.feet, 180.0);
                }
                self.keep(Deed::Guarding);
            }
            _ if is_duel && across.abs() > ACROSS => self.begin(Deed::Sidestepping(across > 0.0)),
            _ => {
                self.keep(Deed::Free);
                return Some(way * if ahead < 0.0 && is_duel { RETREAT } else { ADVANCE });
            }
        }
        None
    }

    /// A strike is aimed as it starts, and never again: a sidestep can make it miss.
    fn strike(&mut self, attack: Move, foe: &Self) {
        self.face(foe.feet, 180.0);
        self.begin(Deed::Striking(attack));
    }

    fn charge(&mut self, foe: &Self) {
        self.face(foe.feet, 180.0);
        self.begin(Deed::Charging);
        (self.meter, self.velocity) = (0.0, DVec3::ZERO);
    }

    fn follow_through(&mut self, attack: Move, foe: &Self) -> Option<DVec3> {
        let data = attack.data();
        let may_chain = self.touched != 0 && self.age >= data.startup + CHAIN_FRAMES;
        if let Some((press, _)) = self.queued.filter(|_| may_chain) {
            if let Some(next) = attack.chained(press) {
                self.queued = None;
                self.strike(next, foe);
                return None;
            }
            if press == Press::Super && self.meter >= 1.0 && self.is_grounded() {
                self.charge(foe);
                return None;
            }
        }
        if self.age >= data.spent() + data.recovery && self.is_grounded() {
            self.begin(Deed::Free);
            return None;
        }
        let lunges =
            (data.startup - LUNGE_FRAMES..data.spent()).contains(&self.age) && self.touched == 0;
        Some(self.forward() * if lunges { data.lunge } else { 0.0 })
    }

    fn travel(&mut self, pace: Option<DVec3>, dt: f64) {
        if self.is_grounded() {
            let grip = pace.map_or(FRICTION, |pace| FOOTWORK.max(10.0 * pace.length()));
            self.velocity = self.velocity.move_towards(pace.unwrap_or_default(), grip * dt);
            self.feet += self.velocity * dt;
            self.stride_m += self.velocity.length() * dt;
            return;
        }
        self.feet += (self.velocity - DVec3::Y * GRAVITY * dt / 2.0) * dt;
        self.velocity.y -= GRAVITY * dt;
        if self.feet.y <= 0.0 {
            (self.feet.y, self.velocity) = (0.0, self.velocity.with_y(0.0) / 2.0);
            self.begin(if self.deed == Deed::Tumbling { Deed::Down } else { Deed::Free });
        }
    }

    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.feet = before.feet.lerp(self.feet, alpha);
        self.velocity = before.velocity.lerp(self.velocity, alpha);
        self.yaw_deg -= wrap_deg(self.yaw_deg - before.yaw_deg) * (1.0 - alpha);
        self.stride_m = before.stride_m.lerp(self.stride_m, alpha);
        self.age = before.age.min(self.age).lerp(self.age, alpha);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.deed, self.foe, self.combo.0, self.touched, self.queued));
        hash.add_floats(self.feet.to_array().into_iter().chain(self.velocity.to_array()));
        hash.add_floats([self.yaw_deg, self.age, self.meter, self.guard]);
        self.health.hash(hash);
    }
}
