//! A player who clicks: it fights what has woken, dodges what is marked, and loots as it goes.

use glam::DVec2;
use sightline_sim::tick::Bot;

use super::rules::{Command, Deed, Delve, Hero, Monster, NOVA, Order, Prize};

/// It minds monsters this near the party's leader. Bots agree on that, so the tether never holds two.
const NOTICE_M: f64 = 13.0;
/// It steps this far clear of a marked blow, and waits for it within the second distance.
const WARY_M: (f64, f64) = (0.5, 1.6);
/// It takes this long to see a mark, and dashes from this far inside one.
const REFLEX_S: f64 = 0.25;
const DEEP_M: f64 = 1.4;
/// How far from the leader the others walk.
const ESCORT_M: f64 = 1.8;
/// It drinks below this share of its health.
const THIRST: f32 = 0.42;
/// It casts a nova at this many monsters, and throws bolts at what is further off than this.
const CROWD: usize = 3;
const BOLT_FROM_M: f64 = 4.5;

pub(super) struct Delver {
    player: usize,
    /// The way out of a marked blow, and until when it holds to that.
    escape: (DVec2, f64),
}

impl Delver {
    fn fight(&self, delve: &Delve, leader: DVec2) -> Option<Command> {
        let round = &delve.ticks.now;
        let (hero, at) = (&round.heroes[self.player], round.heroes[self.player].at());
        let hunted = match hero.order {
            Some(Order::Hunt(index)) => Some((index, &round.monsters[index])),
            _ => None,
        };
        let counts = |it: &Monster| it.is_awake() && it.at().distance(leader) < NOTICE_M;
        let (index, quarry) = hunted.or_else(|| round.nearest(at, counts))?;
        let is_near = |it: &&Monster| it.is_awake() && it.gap_m(at) < 0.7 * NOVA.radius_m;
        let has_shot = quarry.gap_m(at) > BOLT_FROM_M && delve.grid.is_clear(at, quarry.at());
        Some(Command {
            order: Some(Order::Hunt(index)),
            aim: Some(quarry.at() - at),
            bolt: has_shot && hero.mana > Deed::Nova.mana() + Deed::Bolt.mana(),
            press: (round.monsters.iter().filter(is_near).count() >= CROWD).then_some(Deed::Nova),
            ..Command::default()
        })
    }

    /// Gets out of a marked circle, and throws bolts from beside it until the blow has fallen.
    fn dodge(&mut self, delve: &Delve, hero: &Hero) -> Option<Command> {
        let (round, at) = (&delve.ticks.now, hero.at());
        let seen = || round.dangers().filter(|it| round.time_s - it.since_s > REFLEX_S);
        let peril_m =
            |at: DVec2| seen().map(|it| it.radius_m - it.at.distance(at)).fold(f64::MIN, f64::max);
        if peril_m(at) < -WARY_M.1 {
            return None;
        }
        if peril_m(at) > -WARY_M.0 && round.time_s >= self.escape.1 {
            let ways = (0..12).map(|hour| DVec2::from_angle(f64::from(hour * 30).to_radians()));
            let open = ways.filter(|way| delve.grid.is_clear(at, at + *way * 2.0));
            let way =
                open.min_by(|a, b| peril_m(at + *a * 2.0).total_cmp(&peril_m(at + *b * 2.0)))?;
            self.escape = (way, round.time_s + REFLEX_S);
        }
        if round.time_s < self.escape.1 {
            let press = (peril_m(at) > DEEP_M).then_some(Deed::Dash);
            return Some(Command { movement: self.escape.0, press, ..Command::default() });
        }
        Some(Command { order: Some(Order::Go(at)), bolt: true, ..Command::default() })
    }

    /// Something worth picking up in the leader's room, or else the way on. The others only follow:
    /// with routes of their own they could take two bridges, and stand at the tether's ends for ever.
    fn errand(&self, delve: &Delve, leader: DVec2) -> DVec2 {
        let round = &delve.ticks.now;
        if round.heroes[..self.player].iter().any(Hero::stands) {
            return leader + DVec2::from_angle(self.player as f64 * 2.1) * ESCORT_M;
        }
        let room = delve.plan.rooms.iter().find(|room| room.floor.holds(leader, 0.0));
        let wants = |prize| {
            prize != Prize::Potion || round.heroes[self.player].potions < Hero::MOST_POTIONS
        };
        let drops = round.drops.iter().filter(|drop| wants(drop.prize)).map(|drop| drop.at);
        let chests = round.caches.iter().filter(|it| it.is_chest && it.opened_at_s.is_none());
        let spoils = drops.chain(chests.map(|chest| chest.at));
        let near = spoils.filter(|at| room.is_some_and(|room| room.floor.holds(*at, 0.0)));
        let nearest = near.min_by(|a, b| a.distance(leader).total_cmp(&b.distance(leader)));
        nearest.unwrap_or_else(|| round.objective(&delve.plan))
    }
}

impl Bot<Delve> for Delver {
    fn new(_: &Delve, player: usize) -> Self {
        Self { player, escape: (DVec2::ZERO, 0.0) }
    }

    fn command(&mut self, delve: &Delve) -> Command {
        let round = &delve.ticks.now;
        let hero = &round.heroes[self.player];
        let Some(leader) = round.standing().next().map(Hero::at) else { return Command::default() };
        let command = self.dodge(delve, hero).or_else(|| self.fight(delve, leader));
        let walk =
            || Command { order: Some(Order::Go(self.errand(delve, leader))), ..Command::default() };
        Command { drink: hero.health.fraction() < THIRST, ..command.unwrap_or_else(walk) }
    }
}
