//! A bot that plays as a person would: it talks to the warden, fights what attacks it, and seeks
//! the relics. In a level with none, it wanders.

mod duel;

mod legs;

use fastrand::Rng;
use glam::{DVec3, Vec3Swizzles};
use sightline_camera::math::Angles;
use sightline_sim::tick::{Bot, Outcome};

use super::rules::{Command, Deed, Keeping, Quest, Relic};
use crate::kit::navigation::{self, Leg};
use legs::Legs;

/// It takes in the view for this long before it sets off, and again at a vista.
const FIRST_LOOK_S: f64 = 1.0;
const VISTA_S: f64 = 4.0;
/// It shoots at a seal from about this far away.
const BOWSHOT_M: (f64, f64) = (5.0, 10.0);
/// A wanderer tries this many ways of up to this length, and allows time to go one at this speed.
const STROLL_TRIES: u32 = 8;
const STROLL_M: f64 = 16.0;
const STROLL_SPEED: f64 = 4.0;
/// It jumps for the joy of it about once in this many ticks.
const TICKS_PER_HOP: u32 = 400;

pub(super) struct Explorer {
    player: usize,
    legs: Legs,
    rng: Rng,
    /// When it stopped at the vista, and when it drew its bow.
    admiring_at_s: Option<f64>,
    drawing_at_s: Option<f64>,
    /// Where it is wandering to, and until when.
    stroll: (DVec3, f64),
}

impl Bot<Quest> for Explorer {
    fn new(quest: &Quest, player: usize) -> Self {
        Self {
            player,
            legs: Legs::new(player),
            rng: Rng::with_seed(quest.seed ^ (player as u64) << 32),
            admiring_at_s: None,
            drawing_at_s: None,
            stroll: (DVec3::ZERO, 0.0),
        }
    }

    fn command(&mut self, quest: &Quest) -> Command {
        let round = &quest.ticks.now;
        let is_busy = !matches!(round.heroes[self.player].deed, Deed::Free | Deed::Striking);
        if is_busy
            || round.outcome != Outcome::Running
            || round.time_s < round.opening_until_s + FIRST_LOOK_S
        {
            return Command::default();
        }
        let command = (duel::fight(quest, self.player))
            .or_else(|| self.get_in(quest))
            .or_else(|| self.admire(quest))
            .or_else(|| self.seek(quest))
            .unwrap_or_else(|| self.wander(quest));
        self.take_aim(command, round.time_s)
    }
}

impl Explorer {
    /// While the gate is shut, the first player asks the warden, and the others wait along the road.
    fn get_in(&mut self, quest: &Quest) -> Option<Command> {
        let (warden, yaw_deg) = quest.ticks.now.warden.filter(|_| quest.ticks.now.gate_is_shut)?;
        if self.player > 0 {
            let spawn = &quest.site.spawns[self.player];
            let ahead =
                Angles::new(spawn.yaw_deg, 0.0).forward() * (14.0 - 2.0 * self.player as f64);
            return Some(self.legs.go(quest, spawn.position + ahead, 0.5));
        }
        let before_him = warden + Angles::new(yaw_deg, 0.0).forward() * 1.5;
        Some(Command {
            talk: quest.ticks.now.may_talk(0),
            sprint: false,
            ..self.legs.go(quest, before_him, 1.0)
        })
    }

    /// Stops once, on coming to the middle of a vista.
    fn admire(&mut self, quest: &Quest) -> Option<Command> {
        let (feet, time_s) = (quest.ticks.now.heroes[self.player].feet(), quest.ticks.now.time_s);
        let mut vistas = quest.site.level.zones.iter().filter(|zone| zone.name == "vista");
        vistas.find(|zone| {
            zone.contains(feet) && zone.center.xz().distance(feet.xz()) < zone.size.x / 4.0
        })?;
        let stood_s = time_s - *self.admiring_at_s.get_or_insert(time_s);
        // A step towards the sun turns it that way.
        let sunward = quest.site.level.scene.environment.sun.direction.xz().normalize_or_zero();
        let movement = sunward.as_dvec2() * if stood_s < 0.5 { 0.25 } else { 0.0 };
        (stood_s < VISTA_S).then_some(Command { movement, ..Command::default() })
    }

    /// Each player starts at another place in the level's list of relics, so a party spreads out.
    fn seek(&mut self, quest: &Quest) -> Option<Command> {
        let round = &quest.ticks.now;
        let first = 3 * self.player % round.relics.len().saturating_sub(1).max(1);
        let in_turn = round.relics.iter().cycle().skip(first).take(round.relics.len());
        let relic = in_turn
            .filter(|relic| relic.keeping != Keeping::Gathered)
            .min_by_key(|relic| relic.keeping == Keeping::InColossus)?;
        let shot = self.bowshot(quest, relic).filter(|_| relic.keeping == Keeping::Sealed);
        Some(shot.unwrap_or_else(|| self.legs.go(quest, relic.ground, 1.0)))
    }

    /// Shoots at `relic`, or backs off to do so, if it is near and in sight.
    fn bowshot(&self, quest: &Quest, relic: &Relic) -> Option<Command> {
        let (hero, mark) =
            (&quest.ticks.now.heroes[self.player], relic.position(quest.ticks.now.time_s));
        let away = (hero.feet() - mark).xz();
        let is_clear =
            away.length() < BOWSHOT_M.1 && quest.physics.cast_ray(hero.chest(), mark).is_none();
        let movement =
            if away.length() < BOWSHOT_M.0 { away.normalize_or_zero() } else { Default::default() };
        is_clear.then_some(Command {
            movement,
            aim: Some(mark),
            attack: true,
            ..Command::default()
        })
    }

    /// Goes to a place, stands a moment, and picks another.
    fn wander(&mut self, quest: &Quest) -> Command {
        let (hero, time_s) = (&quest.ticks.now.heroes[self.player], quest.ticks.now.time_s);
        if time_s > self.stroll.1 && hero.walker.is_grounded() {
            let mut try_a_way = |_| {
                let way = Angles::new(360.0 * self.rng.f64(), 0.0).forward();
                let goal = hero.feet() + way * (1.0 + STROLL_M * self.rng.f64().powi(2));
                navigation::walk(&quest.physics, hero.feet(), goal)
            };
            // The one that leads furthest onward, so that it gets about and seldom doubles back.
            let progress_m = |to: &DVec3| {
                let way = *to - hero.feet();
                way.length() + way.dot(hero.walker.forward()) / 2.0
            };
            let ways = (0..STROLL_TRIES).filter_map(&mut try_a_way);
            let best = ways.max_by(|a, b| progress_m(a).total_cmp(&progress_m(b)));
            // Where no way is safe, it chances one: off a perch, or out of a crack.
            let goal =
                best.unwrap_or(hero.feet() + Angles::new(360.0 * self.rng.f64(), 0.0).forward());
            self.stroll =
                (goal, time_s + goal.distance(hero.feet()) / STROLL_SPEED + self.rng.f64());
        }
        let mut command = legs::follow(hero, Leg { to: self.stroll.0, leap: false });
        command.jump = command.movement.length() > 0.9 && self.rng.u32(..TICKS_PER_HOP) == 0;
        command
    }

    /// Holds each first shot for as long as a person takes to bring the crosshair round.
    fn take_aim(&mut self, mut command: Command, time_s: f64) -> Command {
        const AIMING_S: f64 = 1.6;
        self.drawing_at_s = command.aim.map(|_| self.drawing_at_s.unwrap_or(time_s));
        command.attack &= self.drawing_at_s.is_none_or(|since_s| time_s - since_s > AIMING_S);
        command
    }
}
