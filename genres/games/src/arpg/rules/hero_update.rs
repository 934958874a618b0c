//! The heroes' tick: orders, actions, movement and the tether.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::directors::Tether;

use super::command::{Command, HeroAction, Order};
use super::enemy::Enemy;
use super::hero::{AGILITY, Hero};
use super::navigation::{PathFinder, slide};
use super::round::{GameEvent, Round};
use crate::arpg::dungeon::HALF_EXTENT_M;
use crate::kit::grid::Grid;
use crate::kit::steering::Ground;
use crate::kit::walker::{WalkerInput, separation_velocity};

/// Limits how far apart heroes can be. The rig's `party` camera can zoom out far enough for this.
pub(crate) const TETHER: Tether = Tether::new(18.0);
/// A hero with an attack order stops this far from the enemy's surface.
const STOP_DISTANCE_M: f64 = 1.1;
/// The hero starts to strike at this distance.
const STRIKE_DISTANCE_M: f64 = 1.7;
/// Arrival steering: a hero slows down over this distance.
const SLOWING_DISTANCE_M: f64 = 0.7;
/// A move order is complete within this distance.
const ARRIVAL_DISTANCE_M: f64 = 0.15;
/// The maximum speed at which other bodies push a hero. It is enough to stop a run.
const MAX_PUSH_SPEED: f64 = 6.5;
/// Auto-aim ranges. A strike always turns to the nearest enemy; a bolt only if it is not aimed.
const STRIKE_ASSIST_M: f64 = 3.5;
const BOLT_ASSIST_M: f64 = 13.0;

impl Round {
    pub(super) fn update_hero(
        &mut self,
        player: usize,
        command: &Command,
        (grid, path_finder): (&Grid, &mut PathFinder),
        dt: f64,
    ) {
        let mut hero = self.heroes[player];
        let time_s = self.time_s;
        let takes_effect = hero.update_action(time_s, dt);
        hero.order = self.active_order(&hero, command, grid);
        let target_enemy = match hero.order {
            Some(Order::Attack(index)) => Some(&self.enemies[index]),
            _ => None,
        };
        // The remaining distance, and the destination.
        let destination = match hero.order {
            Some(Order::MoveTo(to)) => Some((hero.position().distance(to), to)),
            // Stand still while striking, instead of following an enemy that was knocked back.
            _ if hero.action == HeroAction::Strike => None,
            _ => target_enemy.map(|it| {
                (it.surface_distance_m(hero.position()) - STOP_DISTANCE_M, it.position())
            }),
        };
        let move_direction = destination.map_or(command.move_direction(), |(remaining_m, to)| {
            path_finder.toward(grid, hero.position(), to, time_s)
                * (remaining_m / SLOWING_DISTANCE_M).clamp(0.0, 1.0)
        });

        let target_enemy =
            target_enemy.filter(|it| it.surface_distance_m(hero.position()) < STRIKE_DISTANCE_M);
        if let Some(action) = hero.choose_action(command, target_enemy.is_some(), time_s) {
            let directions = self
                .aim_candidates(action, &hero, command, target_enemy, grid)
                .into_iter()
                .flatten();
            let directions = directions.chain([move_direction, hero.walker.forward().xz()]);
            hero.direction =
                directions.filter_map(DVec2::try_normalize).next().unwrap_or(hero.direction);
            hero.start_action(action, time_s);
        }
        if hero.is_alive() {
            self.walk(&mut hero, move_direction, grid, dt);
        }
        let drinks = command.drink && hero.drink();
        self.heroes[player] = hero;
        if drinks {
            self.log_event(hero.position(), 0.2, GameEvent::Healed);
        }
        if takes_effect {
            self.apply_action(player, grid);
        }
    }

    /// The order that is active after this command. It is validated, because a recording may have
    /// been edited.
    fn active_order(&self, hero: &Hero, command: &Command, grid: &Grid) -> Option<Order> {
        match command.order.or(hero.order).filter(|_| command.move_direction() == DVec2::ZERO)? {
            Order::MoveTo(to) if to.is_finite() => {
                let to = to.clamp(DVec2::splat(-HALF_EXTENT_M), DVec2::splat(HALF_EXTENT_M));
                let to = grid.nearest_open(to)?;
                (hero.position().distance(to) > ARRIVAL_DISTANCE_M).then_some(Order::MoveTo(to))
            }
            Order::MoveTo(_) => None,
            Order::Attack(index) => {
                self.enemies.get(index)?.can_be_hurt().then_some(Order::Attack(index))
            }
        }
        .filter(|_| hero.is_alive())
    }

    /// Candidate directions for an action, best first.
    fn aim_candidates(
        &self,
        action: HeroAction,
        hero: &Hero,
        command: &Command,
        target_enemy: Option<&Enemy>,
        grid: &Grid,
    ) -> [Option<DVec2>; 2] {
        let from = hero.position();
        let nearest = |within_m: f64| {
            let is_candidate = |it: &Enemy| {
                it.surface_distance_m(from) < within_m && grid.is_clear(from, it.position())
            };
            self.nearest_enemy(from, is_candidate).map(|(_, it)| it)
        };
        let toward = |enemy: &Enemy| enemy.position() - from;
        match action {
            HeroAction::Strike => {
                [target_enemy.or_else(|| nearest(STRIKE_ASSIST_M)).map(toward), command.aim]
            }
            HeroAction::Dash => [Some(command.move_direction()), command.aim],
            _ => [command.aim, nearest(BOLT_ASSIST_M).map(toward)],
        }
    }

    fn walk(&self, hero: &mut Hero, move_direction: DVec2, grid: &Grid, dt: f64) {
        let feet = hero.walker.feet();
        let radius_m = f64::from(Hero::BODY.radius_m);
        let party = self.living_heroes().map(|other| other.walker.feet());
        let elites = self.enemies.iter().filter(|it| it.stats().is_elite && it.health.is_alive());
        // A dash passes through bodies. Otherwise it would bounce between them.
        let friends = self.living_heroes().filter(|other| other.action != HeroAction::Dash);
        let bodies = (friends.map(|other| (other.walker.feet(), radius_m)))
            .chain(elites.map(|it| (it.walker.feet(), it.radius_m())))
            .filter(|_| hero.action != HeroAction::Dash);
        let push: DVec3 = bodies
            .map(|(position, other_m)| separation_velocity(feet, position, radius_m + other_m))
            .sum();
        let is_aimed = matches!(hero.action, HeroAction::Strike | HeroAction::Bolt);
        let intent = WalkerInput {
            velocity: DVec3::from_flat(hero.desired_velocity(move_direction)),
            facing: (is_aimed || hero.action == HeroAction::Cheer)
                .then(|| feet + DVec3::from_flat(hero.direction)),
            separation: push.clamp_length_max(MAX_PUSH_SPEED),
            ..WalkerInput::default()
        };
        hero.walker.step_without_physics(&AGILITY, &intent, dt, |from, to| {
            slide(grid, from, from + TETHER.restrain(from, (to - from) / dt, party) * dt)
        });
    }

    /// Revives, next to a living hero, each hero who has been dead for `after_s`.
    pub(super) fn revive(&mut self, after_s: f64, grid: &Grid) {
        let Some(friend) = self.living_heroes().next().map(Hero::position) else { return };
        for player in 0..self.heroes.len() {
            let hero = &mut self.heroes[player];
            if !hero.is_alive() && self.time_s - hero.action_since_s >= after_s {
                let beside = friend + DVec2::from_angle(player as f64 * 1.6);
                hero.revive(
                    if grid.is_clear(friend, beside) { beside } else { friend },
                    self.time_s,
                );
                self.log_event(friend, 0.2, GameEvent::Healed);
            }
        }
    }
}
