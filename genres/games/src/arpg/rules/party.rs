//! The heroes' tick: orders, the tether, and what their deeds do.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::directors::Tether;

use super::command::{Command, Deed, Order};
use super::hero::{AGILITY, Hero};
use super::monster::Monster;
use super::round::{Happening, Round};
use super::terrain::{Route, slide};
use crate::arpg::dungeon::REACH_M;
use crate::kit::grid::Grid;
use crate::kit::steering::Ground;
use crate::kit::walker::{Intent, shove};

/// The rig's `party` camera opens far enough for this.
pub(crate) const TETHER: Tether = Tether::new(18.0);
/// A hunter stops this far from its quarry's skin, and starts to strike from the second distance.
const STAND_OFF_M: (f64, f64) = (1.1, 1.7);
/// A walk slows over the first distance, and is over within the second.
const ARRIVAL_M: (f64, f64) = (0.7, 0.15);
/// The fastest that other bodies push a hero aside: enough to stop a run.
const JOSTLE_SPEED: f64 = 6.5;
/// A strike turns to a monster that is this near. So does a bolt that is not aimed.
const STRIKE_ASSIST_M: f64 = 3.5;
const BOLT_ASSIST_M: f64 = 13.0;

impl Round {
    pub(super) fn move_hero(
        &mut self,
        player: usize,
        command: &Command,
        (grid, route): (&Grid, &mut Route),
        dt: f64,
    ) {
        let (mut hero, time_s) = (self.heroes[player], self.time_s);
        let lands = hero.persist(time_s, dt);
        hero.order = self.standing_order(&hero, command, grid);
        let quarry = match hero.order {
            Some(Order::Hunt(index)) => Some(&self.monsters[index]),
            _ => None,
        };
        // How far there is still to go, and to where.
        let errand = match hero.order {
            Some(Order::Go(to)) => Some((hero.at().distance(to), to)),
            // A hunter plants its feet to strike, and does not creep after what it knocks back.
            _ if hero.deed == Deed::Strike => None,
            _ => quarry.map(|it| (it.gap_m(hero.at()) - STAND_OFF_M.0, it.at())),
        };
        let heading = errand.map_or(command.heading(), |(left_m, to)| {
            route.toward(grid, hero.at(), to, time_s) * (left_m / ARRIVAL_M.0).clamp(0.0, 1.0)
        });

        let quarry = quarry.filter(|it| it.gap_m(hero.at()) < STAND_OFF_M.1);
        if let Some(deed) = hero.choose(command, quarry.is_some(), time_s) {
            let ways = self.ways(deed, &hero, command, quarry, grid).into_iter().flatten();
            let ways = ways.chain([heading, hero.walker.forward().xz()]);
            hero.way = ways.filter_map(DVec2::try_normalize).next().unwrap_or(hero.way);
            hero.begin(deed, time_s);
        }
        if hero.stands() {
            self.walk(&mut hero, heading, grid, dt);
        }
        let drinks = command.drink && hero.drink();
        self.heroes[player] = hero;
        if drinks {
            self.note(hero.at(), 0.2, Happening::Healed);
        }
        if lands {
            self.perform(player, grid);
        }
    }

    /// The order that holds after this command. A recording can be edited, so none is trusted.
    fn standing_order(&self, hero: &Hero, command: &Command, grid: &Grid) -> Option<Order> {
        match command.order.or(hero.order).filter(|_| command.heading() == DVec2::ZERO)? {
            Order::Go(to) if to.is_finite() => {
                let to = to.clamp(DVec2::splat(-REACH_M), DVec2::splat(REACH_M));
                let to = grid.nearest_open(to)?;
                (hero.at().distance(to) > ARRIVAL_M.1).then_some(Order::Go(to))
            }
            Order::Go(_) => None,
            Order::Hunt(index) => {
                self.monsters.get(index)?.can_be_hurt().then_some(Order::Hunt(index))
            }
        }
        .filter(|_| hero.stands())
    }

    /// The ways that a deed might go, the best first.
    fn ways(
        &self,
        deed: Deed,
        hero: &Hero,
        command: &Command,
        quarry: Option<&Monster>,
        grid: &Grid,
    ) -> [Option<DVec2>; 2] {
        let from = hero.at();
        let nearest = |within_m: f64| {
            let counts = |it: &Monster| it.gap_m(from) < within_m && grid.is_clear(from, it.at());
            self.nearest(from, counts).map(|(_, it)| it)
        };
        let toward = |monster: &Monster| monster.at() - from;
        match deed {
            Deed::Strike => [quarry.or_else(|| nearest(STRIKE_ASSIST_M)).map(toward), command.aim],
            Deed::Dash => [Some(command.heading()), command.aim],
            _ => [command.aim, nearest(BOLT_ASSIST_M).map(toward)],
        }
    }

    fn walk(&self, hero: &mut Hero, heading: DVec2, grid: &Grid, dt: f64) {
        let (feet, radius_m) = (hero.walker.feet(), f64::from(Hero::BODY.radius_m));
        let party = self.standing().map(|other| other.walker.feet());
        let mighty = self.monsters.iter().filter(|it| it.breed().is_mighty && it.health.is_alive());
        // A dash slips through bodies: it would bounce from one to the next.
        let friends = self.standing().filter(|other| other.deed != Deed::Dash);
        let bodies = (friends.map(|other| (other.walker.feet(), radius_m)))
            .chain(mighty.map(|it| (it.walker.feet(), it.radius_m())))
            .filter(|_| hero.deed != Deed::Dash);
        let jostle: DVec3 = bodies.map(|(at, other_m)| shove(feet, at, radius_m + other_m)).sum();
        let is_aimed = matches!(hero.deed, Deed::Strike | Deed::Bolt);
        let intent = Intent {
            velocity: DVec3::from_flat(hero.pace(heading)),
            facing: (is_aimed || hero.deed == Deed::Cheer)
                .then(|| feet + DVec3::from_flat(hero.way)),
            shove: jostle.clamp_length_max(JOSTLE_SPEED),
            ..Intent::default()
        };
        hero.walker.glide(&AGILITY, &intent, dt, |from, to| {
            slide(grid, from, from + TETHER.restrain(from, (to - from) / dt, party) * dt)
        });
    }

    /// Brings back, beside a friend, each fallen hero that has lain for `after_s`.
    pub(super) fn revive(&mut self, after_s: f64, grid: &Grid) {
        let Some(friend) = self.standing().next().map(Hero::at) else { return };
        for player in 0..self.heroes.len() {
            let hero = &mut self.heroes[player];
            if !hero.stands() && self.time_s - hero.deed_at_s >= after_s {
                let beside = friend + DVec2::from_angle(player as f64 * 1.6);
                hero.revive(
                    if grid.is_clear(friend, beside) { beside } else { friend },
                    self.time_s,
                );
                self.note(friend, 0.2, Happening::Healed);
            }
        }
    }
}
