//! The heroes' side of a tick: moving, talking, gathering, falling and getting up again.

use glam::DVec3;
use sightline_camera::math::{Angles, wrap_deg};
use sightline_sim::physics::Physics;
use sightline_sim::tick::Outcome;

use super::command::Command;
use super::foe::Mood;
use super::furniture::Furniture;
use super::hero::{Deed, Hero, Setting};
use super::relic::Keeping;
use super::round::{Happening, Round};
use super::site::Site;
use super::talk::Talk;
use crate::kit::walker::shove;

/// A relic is gathered from this near.
const GATHER_M: f64 = 1.1;
/// A checkpoint is taken from this near.
const CHECKPOINT_M: f64 = 4.0;
/// How long a hero with no hearts lies there.
const DOWN_S: f64 = 2.5;
/// A slower landing raises no dust and shakes no camera.
const HARD_LANDING_SPEED: f64 = 5.0;
/// The warden turns to whoever is this near, closing this share of the angle each second.
const NOTICE: (f64, f64) = (9.0, 4.0);

impl Round {
    pub(super) fn move_hero(
        &mut self,
        player: usize,
        command: &Command,
        furniture: &Furniture,
        physics: &mut Physics,
        dt: f64,
    ) {
        let can_lock = |index: &usize| self.foes.get(*index).is_some_and(|foe| foe.can_be_fought());
        let hero = &mut self.heroes[player];
        hero.lock = command
            .lock
            .filter(can_lock)
            .filter(|_| matches!(hero.deed, Deed::Free | Deed::Striking));

        let hero = &self.heroes[player];
        let opposite = match hero.deed {
            Deed::Talking => self.warden.map(|(at, _)| at),
            _ => self.opponent(player).map(|foe| foe.nearest_point(hero.chest())),
        };
        let setting =
            Setting { physics, time_s: self.time_s, dt, opposite, shove: self.crowding(hero) };
        let feats = self.heroes[player].tick(command, &setting);
        if let Some(speed) = feats.landed_at_speed.filter(|&speed| speed > HARD_LANDING_SPEED) {
            self.note(self.heroes[player].feet(), Happening::Landed { player, speed });
        }
        if feats.struck {
            self.land_strike(player, furniture, physics);
        }
        if feats.shot {
            self.loose_arrow(player);
        }
    }

    /// The push that keeps `hero` out of everybody else.
    fn crowding(&self, hero: &Hero) -> DVec3 {
        /// Stepping back for a conversation is far gentler than a collision.
        const POLITE: f64 = 0.15;
        let (feet, radius_m) = (hero.feet(), f64::from(Hero::BODY.radius_m));
        let foes = self
            .foes
            .iter()
            .filter(|foe| foe.mood != Mood::Fallen)
            .map(|foe| (foe.feet(), foe.radius_m()));
        let people = self.heroes.iter().map(Hero::feet).chain(self.warden.map(|(at, _)| at));
        let bodies = foes.chain(people.map(|at| (at, radius_m)));
        let room = self
            .warden
            .filter(|_| hero.deed == Deed::Talking)
            .map(|(at, _)| shove(feet, at, Talk::ROOM_M));
        bodies.map(|(at, other_m)| shove(feet, at, radius_m + other_m)).sum::<DVec3>()
            + POLITE * room.unwrap_or_default()
    }

    pub(super) fn converse(&mut self, commands: &[Command], dt: f64) {
        let time_s = self.time_s;
        let speaks =
            |player: &usize| commands[*player].talk && self.heroes[*player].deed == Deed::Free;
        if let Some(talk) = self.talk {
            self.talk = talk.advanced(commands[talk.player].talk, time_s);
            if self.talk.is_none() {
                self.heroes[talk.player].begin(Deed::Free, time_s);
                self.gate_is_shut = false;
            }
        } else if let Some(player) =
            (0..commands.len()).filter(speaks).find(|&player| self.may_talk(player))
        {
            self.talk = Some(Talk { player, line: 0, line_at_s: time_s });
            self.heroes[player].begin(Deed::Talking, time_s);
        }

        let Some((at, yaw_deg)) = &mut self.warden else { return };
        let near = self.heroes.iter().find(|hero| hero.feet().distance(*at) < NOTICE.0);
        if let Some(guest) = self.talk.map(|talk| &self.heroes[talk.player]).or(near) {
            *yaw_deg +=
                wrap_deg(Angles::toward(guest.feet() - *at).yaw_deg - *yaw_deg) * NOTICE.1 * dt;
        }
    }

    /// A relic heals whoever takes it, and the last one wins the round.
    pub(super) fn gather(&mut self) {
        for relic in self.relics.iter_mut().filter(|relic| relic.keeping == Keeping::Free) {
            let at = relic.position(self.time_s);
            let takes = |hero: &&mut Hero| {
                hero.deed != Deed::Down && hero.target().point(0.55).distance(at) < GATHER_M
            };
            if let Some(hero) = self.heroes.iter_mut().find(takes) {
                relic.keeping = Keeping::Gathered;
                hero.hearts.refill();
                self.journal.note(self.time_s, at, Happening::Gathered);
            }
        }
        if self.outcome == Outcome::Running
            && !self.relics.is_empty()
            && self.gathered() == self.relics.len()
        {
            (self.outcome, self.talk) = (Outcome::Won, None);
            self.heroes.iter_mut().for_each(|hero| hero.begin(Deed::Cheering, self.time_s));
        }
    }

    /// Notes checkpoints, and brings back whoever has fallen off the level or been beaten.
    pub(super) fn look_after(&mut self, player: usize, site: &Site, physics: &Physics) {
        let has_sunk = self.has_sunk(player, site);
        let hero = &mut self.heroes[player];
        let mut checkpoints = site.level.markers_named("checkpoint");
        if let Some(checkpoint) =
            checkpoints.find(|marker| marker.position.distance(hero.feet()) < CHECKPOINT_M)
        {
            hero.haven = (checkpoint.position, checkpoint.yaw_deg);
            // Whoever found another way in has no more need of the warden.
            self.gate_is_shut = false;
        }
        if hero.feet().y < site.abyss_y || has_sunk {
            hero.respawn(physics);
        }
        if hero.deed != Deed::Down
            || self.time_s - hero.deed_at_s < DOWN_S
            || self.outcome != Outcome::Running
        {
            return;
        }
        if self.lives > 0 {
            self.lives -= 1;
            hero.hearts.refill();
            hero.respawn(physics);
            hero.begin(Deed::Free, self.time_s);
        } else if self.heroes.iter().all(|hero| hero.deed == Deed::Down) {
            self.outcome = Outcome::Lost;
        }
    }
}
