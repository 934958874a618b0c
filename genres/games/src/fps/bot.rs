//! A player made of rules of thumb. Its hand is a spring with a tremor, so it swings, settles and
//! sometimes misses, as a person does.

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_camera::math::{Angles, Damper, Response};
use sightline_sim::tick::{Bot, Rules};

use super::rules::{Battle, Command, Dwell, Round, Route, Site, Soldier, Task};

/// How long its hand takes to settle: on an enemy, and on the way ahead.
const AIMING_S: f64 = 0.5;
const TURNING_S: f64 = 1.0;
/// A spring trails a steady target by this share of its time, so the bot leads by as much.
const LEAD: f64 = 0.3;
const TREMOR_M: f64 = 0.22;
/// It fires no sooner than this after it has noticed someone.
const REACTION_S: f64 = 0.55;
/// A finger holds a button, or leaves it, for at least this long.
const FINGER_S: f64 = 0.35;
/// Running, it turns its head toward where it expects trouble, by this much against 1 for the way.
const WARINESS: f64 = 0.85;
/// It takes the scope beyond the first distance, and the rifle within the second.
const SCOPE_M: (f64, f64) = (27.0, 18.0);
/// Nearer than this it fires from the hip.
const HIP_M: f64 = 9.0;
/// The distance that it likes to fight at, and the health below which it runs for cover.
const RANGE_M: f64 = 13.0;
const FLEE_BELOW: f32 = 0.4;
/// Under fire from close by, it jumps about this often.
const JUMP_EVERY_S: f64 = 6.0;
/// It shoots a cell that is this near its enemy, and further than that from itself.
const CELL_M: (f64, f64) = (3.0, 7.0);

pub(super) struct Gunner {
    player: usize,
    rng: Rng,
    life: u64,
    route: Route,
    hand: Damper<Angles>,
    /// The id of the enemy that it has in sight, and when it noticed them.
    quarry: Option<(u64, f64)>,
    /// The buttons for sights, sprint and crouch.
    fingers: [Dwell<bool>; 3],
}

impl Bot<Battle> for Gunner {
    fn new(battle: &Battle, player: usize) -> Self {
        let me = &battle.ticks.now.soldiers[player];
        Self {
            player,
            rng: Rng::with_seed(battle.seed ^ ((me.life + 1) << 32) ^ ((player as u64) << 16)),
            life: me.life,
            route: Route::from(&battle.site, me.feet()),
            hand: Damper::at(me.aim),
            quarry: None,
            fingers: Default::default(),
        }
    }

    fn command(&mut self, battle: &Battle) -> Command {
        let (round, site) = (&battle.ticks.now, &battle.site);
        let me = &round.soldiers[self.player];
        if me.life != self.life {
            *self = Self::new(battle, self.player);
        }
        let way = self.find_way(round, site);
        let mut command =
            Command { movement: way.xz(), jump: self.route.is_blocked(), ..Command::default() };
        let (wanted, settle_s) = match self.notice(round, site) {
            Some((enemy, seen_s)) => {
                (self.fight(round, site, &enemy, seen_s, &mut command), AIMING_S)
            }
            None => {
                command.sprint = true;
                command.reload = me.arms.rounds() < me.arms.weapon().magazine * 2 / 3;
                let trouble = self.nearest_enemy(round).unwrap_or_default() - me.feet();
                let ahead = way + WARINESS * trouble.with_y(0.0).normalize_or_zero();
                let yaw_deg = Angles::toward(ahead).yaw_deg;
                (Angles::new(yaw_deg, -3.0), TURNING_S)
            }
        };
        let buttons = [&mut command.sights, &mut command.sprint, &mut command.crouch];
        for (finger, button) in self.fingers.iter_mut().zip(buttons) {
            *button = finger.set(*button, FINGER_S, round.time_s);
        }
        let wanted = wanted.nearest_to(self.hand.value());
        let aim = self.hand.approach(wanted, Response::Spring.over(settle_s), Battle::TICK_S);
        Command { aim_deg: Some(DVec2::new(aim.yaw_deg, aim.pitch_deg)), ..command }
    }
}

impl Gunner {
    fn nearest_enemy(&self, round: &Round) -> Option<DVec3> {
        let feet = round.soldiers[self.player].feet();
        let enemies = round.enemies(self.player).map(|(_, enemy)| enemy.point(0.7));
        enemies.min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)))
    }

    /// Keeps moving: to a good range from the nearest enemy; out of its sight, when hurt; and with
    /// none about, to high ground.
    fn find_way(&mut self, round: &Round, site: &Site) -> DVec3 {
        let me = &round.soldiers[self.player];
        self.route.follow(site, &me.walker, Battle::TICK_S).unwrap_or_else(|| {
            let distance_m = |point: &DVec3| point.distance(me.feet());
            let nearest = self.nearest_enemy(round);
            let hides = me.health.fraction() < FLEE_BELOW;
            self.route.choose(site, &mut self.rng, |place| {
                let Some(enemy) = nearest else {
                    return (distance_m(&place) - RANGE_M).abs() - place.y;
                };
                let is_amiss = site.is_open(place + DVec3::Y * 1.5, enemy) == hides;
                (place.distance(enemy) - RANGE_M).abs()
                    + 0.3 * distance_m(&place)
                    + 15.0 * f64::from(is_amiss)
            });
            me.walker.velocity.with_y(0.0).normalize_or_zero()
        })
    }

    /// The enemy that it was fighting, while they are in sight, or else the nearest that is; and how
    /// long it has seen them for.
    fn notice(&mut self, round: &Round, site: &Site) -> Option<(Target, f64)> {
        let eye = round.soldiers[self.player].eye();
        let enemies = round.enemies(self.player).map(|(_, enemy)| enemy);
        let remoteness = |enemy: &Target| match self.quarry {
            Some((id, _)) if id == enemy.id => 0.0,
            _ => enemy.position.distance(eye),
        };
        let seen = enemies.filter(|enemy| site.is_open(eye, enemy.point(0.7)));
        let enemy = seen.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        let known = self.quarry.filter(|(id, _)| enemy.is_some_and(|enemy| enemy.id == *id));
        self.quarry = known.or(enemy.map(|enemy| (enemy.id, round.time_s)));
        enemy.zip(self.quarry.map(|(_, since_s)| round.time_s - since_s))
    }

    /// Works the weapon, and gives the way to point it.
    fn fight(
        &mut self,
        round: &Round,
        site: &Site,
        enemy: &Target,
        seen_s: f64,
        command: &mut Command,
    ) -> Angles {
        let me = &round.soldiers[self.player];
        let enemy = cell_beside(round, site, me, enemy).unwrap_or(*enemy);
        let toward = enemy.point(0.65) - me.eye();
        let (distance_m, has_scope) = (toward.length(), me.arms.weapon().has_scope);
        let wants_scope = distance_m > if has_scope { SCOPE_M.1 } else { SCOPE_M.0 };
        let off_deg = toward.angle_between(me.aim.forward()).to_degrees();
        let size_deg = enemy.radius.atan2(distance_m).to_degrees();

        command.swap =
            wants_scope != has_scope && me.arms.task == Task::Ready && seen_s > REACTION_S / 2.0;
        command.sights = distance_m > HIP_M && off_deg < 20.0;
        let is_steady = !has_scope || me.spread_deg() < size_deg / 4.0;
        command.trigger = seen_s > REACTION_S
            && off_deg < size_deg * if has_scope { 0.7 } else { 1.6 }
            && is_steady;
        command.jump |= distance_m < HIP_M && self.rng.f64() < Battle::TICK_S / JUMP_EVERY_S;
        // It stops for a long shot, unless that is being returned, and kneels if it still has the shot.
        if has_scope && me.arms.sighted().is_some() && me.health.since_hurt_s(round.time_s) > 2.0 {
            command.movement = DVec2::ZERO;
            command.crouch = site.is_open(me.feet() + DVec3::Y, enemy.point(0.65));
            self.route.rest();
        }

        let phase = round.time_s + self.player as f64;
        let tremor =
            DVec3::new((2.3 * phase).sin(), (3.1 * phase).sin(), (1.9 * phase).cos()) * TREMOR_M;
        let drift = (enemy.velocity - me.walker.velocity).with_y(0.0);
        Angles::toward(toward + tremor + drift * LEAD * AIMING_S)
    }
}

fn cell_beside(round: &Round, site: &Site, me: &Soldier, enemy: &Target) -> Option<Target> {
    round.whole_cells().map(|(_, cell)| cell).find(|cell| {
        cell.position.distance(enemy.position) < CELL_M.0
            && cell.position.distance(me.feet()) > CELL_M.1
            && site.is_open(me.eye(), cell.point(0.65))
    })
}
