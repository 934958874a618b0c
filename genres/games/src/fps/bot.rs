//! The bot. Its aim is a damped spring plus noise, so it overshoots a moving target and sometimes
//! misses, like a person.

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_camera::math::{Angles, Damper, Response};
use sightline_sim::tick::{Bot, Rules};

use super::rules::{Command, Debounced, FpsRules, Layout, Round, Route, Soldier, WeaponAction};

/// Settling times of the aim spring: on an enemy, and toward the direction of travel.
const AIMING_S: f64 = 0.5;
const TURNING_S: f64 = 1.0;
/// A spring lags a moving target by this fraction of its settling time, so the bot leads by the
/// same amount.
const LEAD: f64 = 0.3;
const AIM_NOISE_M: f64 = 0.22;
/// The delay between seeing an enemy and firing.
const REACTION_S: f64 = 0.55;
/// The shortest time that a button stays pressed or released.
const MIN_PRESS_S: f64 = 0.35;
/// While running, the bot looks partly toward the nearest enemy. The direction of travel has weight
/// 1.
const THREAT_WEIGHT: f64 = 0.85;
/// The bot switches to the scoped weapon beyond this distance.
const SCOPE_BEYOND_M: f64 = 27.0;
/// It switches back to the rifle within this distance. The gap is hysteresis.
const RIFLE_WITHIN_M: f64 = 18.0;
/// Within this distance the bot fires from the hip.
const HIP_M: f64 = 9.0;
/// The preferred fighting distance, and the health fraction below which the bot seeks cover.
const RANGE_M: f64 = 13.0;
const FLEE_BELOW: f32 = 0.4;
/// Mean time between jumps in close combat.
const JUMP_EVERY_S: f64 = 6.0;
/// The bot shoots an explosive cell that is within this distance of its enemy.
const CELL_TO_ENEMY_M: f64 = 3.0;
/// The cell must be at least this far from the bot.
const CELL_SAFE_M: f64 = 7.0;

pub(super) struct FpsBot {
    player: usize,
    rng: Rng,
    life: u64,
    route: Route,
    aim_spring: Damper<Angles>,
    /// The id of the enemy in sight, and when the bot first saw it.
    seen_enemy: Option<(u64, f64)>,
    /// The sights, sprint and crouch buttons.
    buttons: [Debounced<bool>; 3],
}

impl Bot<FpsRules> for FpsBot {
    fn new(rules: &FpsRules, player: usize) -> Self {
        let me = &rules.ticks.now.soldiers[player];
        Self {
            player,
            rng: Rng::with_seed(rules.seed ^ ((me.life + 1) << 32) ^ ((player as u64) << 16)),
            life: me.life,
            route: Route::from(&rules.layout, me.feet()),
            aim_spring: Damper::at(me.aim),
            seen_enemy: None,
            buttons: Default::default(),
        }
    }

    fn command(&mut self, rules: &FpsRules) -> Command {
        let round = &rules.ticks.now;
        let layout = &rules.layout;
        let me = &round.soldiers[self.player];
        if me.life != self.life {
            *self = Self::new(rules, self.player);
        }
        let direction = self.choose_movement(round, layout);
        let mut command = Command {
            movement: direction.xz(),
            jump: self.route.is_blocked(),
            ..Command::default()
        };
        let (wanted, settle_s) = match self.choose_target(round, layout) {
            Some((enemy, seen_s)) => {
                (self.fight(round, layout, &enemy, seen_s, &mut command), AIMING_S)
            }
            None => {
                command.sprint = true;
                command.reload = me.weapons.ammo() < me.weapons.weapon().magazine * 2 / 3;
                let to_threat = self.nearest_enemy(round).unwrap_or_default() - me.feet();
                let ahead = direction + THREAT_WEIGHT * to_threat.with_y(0.0).normalize_or_zero();
                let yaw_deg = Angles::toward(ahead).yaw_deg;
                (Angles::new(yaw_deg, -3.0), TURNING_S)
            }
        };
        let wanted_buttons = [&mut command.sights, &mut command.sprint, &mut command.crouch];
        for (debounced, button) in self.buttons.iter_mut().zip(wanted_buttons) {
            *button = debounced.set(*button, MIN_PRESS_S, round.time_s);
        }
        let wanted = wanted.nearest_to(self.aim_spring.value());
        let aim =
            self.aim_spring.approach(wanted, Response::Spring.over(settle_s), FpsRules::TICK_S);
        Command { aim_deg: Some(DVec2::new(aim.yaw_deg, aim.pitch_deg)), ..command }
    }
}

impl FpsBot {
    fn nearest_enemy(&self, round: &Round) -> Option<DVec3> {
        let feet = round.soldiers[self.player].feet();
        let enemies = round.opponents(self.player).map(|(_, enemy)| enemy.point(0.7));
        enemies.min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)))
    }

    /// Picks waypoints at the preferred range from the nearest enemy, in cover when hurt. With no
    /// enemy, prefers high ground.
    fn choose_movement(&mut self, round: &Round, layout: &Layout) -> DVec3 {
        let me = &round.soldiers[self.player];
        self.route.follow(layout, &me.walker, FpsRules::TICK_S).unwrap_or_else(|| {
            let distance_m = |point: &DVec3| point.distance(me.feet());
            let nearest = self.nearest_enemy(round);
            let wants_cover = me.health.fraction() < FLEE_BELOW;
            self.route.choose(layout, &mut self.rng, |position| {
                let Some(enemy) = nearest else {
                    return (distance_m(&position) - RANGE_M).abs() - position.y;
                };
                let is_wrong_cover =
                    layout.has_line_of_sight(position + DVec3::Y * 1.5, enemy) == wants_cover;
                (position.distance(enemy) - RANGE_M).abs()
                    + 0.3 * distance_m(&position)
                    + 15.0 * f64::from(is_wrong_cover)
            });
            me.walker.velocity.with_y(0.0).normalize_or_zero()
        })
    }

    /// Keeps the current enemy while it is in sight, or else picks the nearest visible one. Also
    /// returns how long it has been in sight.
    fn choose_target(&mut self, round: &Round, layout: &Layout) -> Option<(Target, f64)> {
        let eye = round.soldiers[self.player].eye();
        let enemies = round.opponents(self.player).map(|(_, enemy)| enemy);
        let distance_cost = |enemy: &Target| match self.seen_enemy {
            Some((id, _)) if id == enemy.id => 0.0,
            _ => enemy.position.distance(eye),
        };
        let seen = enemies.filter(|enemy| layout.has_line_of_sight(eye, enemy.point(0.7)));
        let enemy = seen.min_by(|a, b| distance_cost(a).total_cmp(&distance_cost(b)));
        let known = self.seen_enemy.filter(|(id, _)| enemy.is_some_and(|enemy| enemy.id == *id));
        self.seen_enemy = known.or(enemy.map(|enemy| (enemy.id, round.time_s)));
        enemy.zip(self.seen_enemy.map(|(_, since_s)| round.time_s - since_s))
    }

    /// Sets the weapon buttons in `command`, and returns the direction to aim in.
    fn fight(
        &mut self,
        round: &Round,
        layout: &Layout,
        enemy: &Target,
        seen_s: f64,
        command: &mut Command,
    ) -> Angles {
        let me = &round.soldiers[self.player];
        let enemy = cell_near_enemy(round, layout, me, enemy).unwrap_or(*enemy);
        let toward = enemy.point(0.65) - me.eye();
        let distance_m = toward.length();
        let has_scope = me.weapons.weapon().has_scope;
        let wants_scope = distance_m > if has_scope { RIFLE_WITHIN_M } else { SCOPE_BEYOND_M };
        let off_deg = toward.angle_between(me.aim.forward()).to_degrees();
        let size_deg = enemy.radius.atan2(distance_m).to_degrees();

        command.swap = wants_scope != has_scope
            && me.weapons.action == WeaponAction::Ready
            && seen_s > REACTION_S / 2.0;
        command.sights = distance_m > HIP_M && off_deg < 20.0;
        let is_steady = !has_scope || me.spread_deg() < size_deg / 4.0;
        command.trigger = seen_s > REACTION_S
            && off_deg < size_deg * if has_scope { 0.7 } else { 1.6 }
            && is_steady;
        command.jump |= distance_m < HIP_M && self.rng.f64() < FpsRules::TICK_S / JUMP_EVERY_S;
        // Stand still for a scoped shot unless under fire, and crouch if the target stays visible.
        if has_scope
            && me.weapons.aimed_weapon().is_some()
            && me.health.since_hurt_s(round.time_s) > 2.0
        {
            command.movement = DVec2::ZERO;
            command.crouch = layout.has_line_of_sight(me.feet() + DVec3::Y, enemy.point(0.65));
            self.route.reset_stuck_timer();
        }

        let phase = round.time_s + self.player as f64;
        let noise =
            DVec3::new((2.3 * phase).sin(), (3.1 * phase).sin(), (1.9 * phase).cos()) * AIM_NOISE_M;
        let relative_velocity = (enemy.velocity - me.walker.velocity).with_y(0.0);
        Angles::toward(toward + noise + relative_velocity * LEAD * AIMING_S)
    }
}

fn cell_near_enemy(round: &Round, layout: &Layout, me: &Soldier, enemy: &Target) -> Option<Target> {
    round.intact_cells().map(|(_, cell)| cell).find(|cell| {
        cell.position.distance(enemy.position) < CELL_TO_ENEMY_M
            && cell.position.distance(me.feet()) > CELL_SAFE_M
            && layout.has_line_of_sight(me.eye(), cell.point(0.65))
    })
}
