//! Boarding the boat, rowing it, and falling into the moat.

use glam::DVec3;

use super::command::Command;
use super::hero::Hero;
use super::layout::Layout;
use super::round::{GameEvent, Round};
use crate::kit::water::steer_boat;

/// A rider's rest position in the boat's local space, and the rate per second at which they move to
/// it.
const DECK: DVec3 = DVec3::new(0.0, 0.3, 0.2);
const SETTLE_RATE: f64 = 7.0;
/// A falling hero boards the boat inside this box around [`DECK`], given as half extents.
const LANDING_M: DVec3 = DVec3::new(1.1, 0.25, 1.9);
/// A hero this far below the surface respawns.
const DROWN_DEPTH_M: f64 = 0.7;

impl Round {
    pub(crate) fn is_aboard(&self, player: usize) -> bool {
        self.boat.and_then(|boat| boat.rider).is_some_and(|(rider, _)| rider == player)
    }

    /// Simulates the boat and its rider for one tick. Jumping leaves the boat.
    pub(super) fn update_boat(&mut self, commands: &[Command], layout: &Layout, dt: f64) {
        let Some(boat) = &mut self.boat else { return };
        boat.rider.take_if(|(player, _)| commands[*player].jump || !self.heroes[*player].is_free());
        if let Some((player, _)) = boat.rider {
            steer_boat(&mut boat.float, commands[player].heading(), dt);
        }
        boat.step(&layout.basins[boat.basin], self.time_s - dt, dt);
        let pose = boat.float.pose;
        if let Some((player, deck_position)) = &mut boat.rider {
            *deck_position = deck_position.lerp(DECK, SETTLE_RATE * dt);
            self.heroes[*player].ride(pose.to_world(*deck_position), pose.forward(), dt);
            return;
        }
        let deck_positions = self.heroes.iter().map(|hero| (hero, pose.to_local(hero.feet())));
        let lands = |(_, (hero, deck_position)): &(usize, (&Hero, DVec3))| {
            hero.is_free()
                && hero.walker.velocity.y < 0.0
                && (*deck_position - DECK).abs().cmplt(LANDING_M).all()
        };
        boat.rider = deck_positions
            .enumerate()
            .find(lands)
            .map(|(player, (_, deck_position))| (player, deck_position));
    }

    /// Returns whether `player` is under water, and records an event if so.
    pub(super) fn check_in_water(&mut self, player: usize, layout: &Layout) -> bool {
        let at = self.heroes[player].feet() + DVec3::Y * DROWN_DEPTH_M;
        let is_in_water = layout.basins.iter().any(|basin| basin.zone.contains(at));
        if is_in_water {
            self.record_event(at, GameEvent::FellInWater);
        }
        is_in_water
    }
}
