//! The heroes' side of the moat: boarding, rowing and falling in.

use glam::DVec3;

use super::command::Command;
use super::hero::Hero;
use super::round::{Happening, Round};
use super::site::Site;

/// Where a rider's feet come to rest, and how quickly, per second.
const DECK: DVec3 = DVec3::new(0.0, 0.3, 0.2);
const SETTLE_RATE: f64 = 7.0;
/// Whoever comes down this near the deck, across and along the boat, is aboard.
const LANDING_M: DVec3 = DVec3::new(1.1, 0.25, 1.9);
/// A hero who is this far under the surface is fished out.
const UNDER_M: f64 = 0.7;

impl Round {
    pub(crate) fn is_aboard(&self, player: usize) -> bool {
        self.boat.and_then(|boat| boat.rider).is_some_and(|(rider, _)| rider == player)
    }

    /// Floats the boat, which its rider rows. A jump leaves it.
    pub(super) fn sail(&mut self, commands: &[Command], site: &Site, dt: f64) {
        let Some(boat) = &mut self.boat else { return };
        boat.rider.take_if(|(player, _)| commands[*player].jump || !self.heroes[*player].is_free());
        if let Some((player, _)) = boat.rider {
            boat.row(commands[player].heading(), dt);
        }
        boat.drift(&site.basins[boat.basin], self.time_s - dt, dt);
        let pose = boat.float.pose;
        if let Some((player, stand)) = &mut boat.rider {
            *stand = stand.lerp(DECK, SETTLE_RATE * dt);
            self.heroes[*player].ride(pose.to_world(*stand), pose.forward(), dt);
            return;
        }
        let stands = self.heroes.iter().map(|hero| (hero, pose.to_local(hero.feet())));
        let lands = |(_, (hero, stand)): &(usize, (&Hero, DVec3))| {
            hero.is_free()
                && hero.walker.velocity.y < 0.0
                && (*stand - DECK).abs().cmplt(LANDING_M).all()
        };
        boat.rider = stands.enumerate().find(lands).map(|(player, (_, stand))| (player, stand));
    }

    /// Whether `player` has gone under, which is then noted.
    pub(super) fn has_sunk(&mut self, player: usize, site: &Site) -> bool {
        let at = self.heroes[player].feet() + DVec3::Y * UNDER_M;
        let has_sunk = site.basins.iter().any(|basin| basin.zone.contains(at));
        if has_sunk {
            self.note(at, Happening::Splashed);
        }
        has_sunk
    }
}
