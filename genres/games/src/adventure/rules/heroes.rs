//! The heroes' part of a tick: movement, conversation, collecting relics and respawning.

use glam::DVec3;
use sightline_camera::math::{Angles, wrap_deg};
use sightline_sim::physics::Physics;
use sightline_sim::tick::Outcome;

use super::bodies::Bodies;
use super::command::Command;
use super::conversation::Conversation;
use super::enemy::AiState;
use super::hero::{CharacterState, Hero, TickContext};
use super::layout::Layout;
use super::relic::RelicState;
use super::round::{GameEvent, Round};
use crate::kit::walker::separation_velocity;

/// The pickup radius of a relic.
const COLLECT_M: f64 = 1.1;
/// The trigger radius of a checkpoint.
const CHECKPOINT_M: f64 = 4.0;
/// How long a hero with no hearts stays down before respawning.
const DOWN_S: f64 = 2.5;
/// Slower landings cause no dust and no camera dip.
const HARD_LANDING_SPEED: f64 = 5.0;
/// The warden turns toward a hero within this distance.
const WARDEN_NOTICE_M: f64 = 9.0;
/// The fraction of the remaining angle that the warden turns per second.
const WARDEN_TURN_RATE: f64 = 4.0;

impl Round {
    pub(super) fn move_hero(
        &mut self,
        player: usize,
        command: &Command,
        bodies: &Bodies,
        physics: &mut Physics,
        dt: f64,
    ) {
        let can_lock =
            |index: &usize| self.enemies.get(*index).is_some_and(|enemy| enemy.is_attackable());
        let hero = &mut self.heroes[player];
        hero.lock = command
            .lock
            .filter(can_lock)
            .filter(|_| matches!(hero.state, CharacterState::Free | CharacterState::Striking));

        let hero = &self.heroes[player];
        let facing_point = match hero.state {
            CharacterState::Talking => self.warden.map(|warden| warden.feet),
            _ => self.opponent(player).map(|enemy| enemy.nearest_point(hero.chest())),
        };
        let context = TickContext {
            physics,
            time_s: self.time_s,
            dt,
            facing_point,
            shove: self.separation(hero),
        };
        let result = self.heroes[player].tick(command, &context);
        if let Some(speed) = result.landed_at_speed.filter(|&speed| speed > HARD_LANDING_SPEED) {
            self.record_event(self.heroes[player].feet(), GameEvent::Landed { player, speed });
        }
        if result.struck {
            self.resolve_strike(player, bodies, physics);
        }
        if result.fired {
            self.fire_arrow(player);
        }
    }

    /// The separation push that keeps `hero` from overlapping other characters.
    fn separation(&self, hero: &Hero) -> DVec3 {
        /// The push that makes room for a conversation is much weaker than a collision.
        const TALK_PUSH_SCALE: f64 = 0.15;
        let feet = hero.feet();
        let radius_m = f64::from(Hero::BODY.radius_m);
        let enemies = self
            .enemies
            .iter()
            .filter(|enemy| enemy.state != AiState::Dead)
            .map(|enemy| (enemy.feet(), enemy.radius_m()));
        let people =
            self.heroes.iter().map(Hero::feet).chain(self.warden.map(|warden| warden.feet));
        let bodies = enemies.chain(people.map(|at| (at, radius_m)));
        let talk_push = self
            .warden
            .filter(|_| hero.state == CharacterState::Talking)
            .map(|warden| separation_velocity(feet, warden.feet, Conversation::SPACING_M));
        bodies.map(|(at, other_m)| separation_velocity(feet, at, radius_m + other_m)).sum::<DVec3>()
            + TALK_PUSH_SCALE * talk_push.unwrap_or_default()
    }

    pub(super) fn update_conversation(&mut self, commands: &[Command], dt: f64) {
        let time_s = self.time_s;
        let wants_to_talk = |player: &usize| {
            commands[*player].talk && self.heroes[*player].state == CharacterState::Free
        };
        if let Some(talk) = self.talk {
            self.talk = talk.advanced(commands[talk.player].talk, time_s);
            if self.talk.is_none() {
                self.heroes[talk.player].set_state(CharacterState::Free, time_s);
                self.gate_is_shut = false;
            }
        } else if let Some(player) =
            (0..commands.len()).filter(wants_to_talk).find(|&player| self.can_talk(player))
        {
            self.talk = Some(Conversation { player, line: 0, line_since_s: time_s });
            self.heroes[player].set_state(CharacterState::Talking, time_s);
        }

        let Some(warden) = &mut self.warden else { return };
        let near =
            self.heroes.iter().find(|hero| hero.feet().distance(warden.feet) < WARDEN_NOTICE_M);
        if let Some(listener) = self.talk.map(|talk| &self.heroes[talk.player]).or(near) {
            let toward_deg = Angles::toward(listener.feet() - warden.feet).yaw_deg;
            warden.yaw_deg += wrap_deg(toward_deg - warden.yaw_deg) * WARDEN_TURN_RATE * dt;
        }
    }

    /// A relic heals the hero who collects it. Collecting the last one wins the round.
    pub(super) fn collect_relics(&mut self) {
        for relic in self.relics.iter_mut().filter(|relic| relic.state == RelicState::Free) {
            let at = relic.position(self.time_s);
            let can_collect = |hero: &&mut Hero| {
                hero.state != CharacterState::Down
                    && hero.target().point(0.55).distance(at) < COLLECT_M
            };
            if let Some(hero) = self.heroes.iter_mut().find(can_collect) {
                relic.state = RelicState::Collected;
                hero.hearts.refill();
                self.journal.push(self.time_s, at, GameEvent::RelicCollected);
            }
        }
        if self.outcome == Outcome::Running
            && !self.relics.is_empty()
            && self.collected_relics() == self.relics.len()
        {
            self.outcome = Outcome::Won;
            self.talk = None;
            for hero in &mut self.heroes {
                hero.set_state(CharacterState::Cheering, self.time_s);
            }
        }
    }

    /// Updates the player's checkpoint, and respawns them after a fall or a defeat.
    pub(super) fn update_respawn(&mut self, player: usize, layout: &Layout, physics: &Physics) {
        let is_in_water = self.check_in_water(player, layout);
        let hero = &mut self.heroes[player];
        let mut checkpoints = layout.level.markers_named("checkpoint");
        if let Some(checkpoint) =
            checkpoints.find(|marker| marker.position.distance(hero.feet()) < CHECKPOINT_M)
        {
            hero.checkpoint = checkpoint.position;
            hero.checkpoint_yaw_deg = checkpoint.yaw_deg;
            // A player who reaches a checkpoint by another route no longer needs the warden.
            self.gate_is_shut = false;
        }
        if hero.feet().y < layout.kill_plane_y || is_in_water {
            hero.respawn(physics);
        }
        if hero.state != CharacterState::Down
            || self.time_s - hero.state_since_s < DOWN_S
            || self.outcome != Outcome::Running
        {
            return;
        }
        if self.lives > 0 {
            self.lives -= 1;
            hero.hearts.refill();
            hero.respawn(physics);
            hero.set_state(CharacterState::Free, self.time_s);
        } else if self.heroes.iter().all(|hero| hero.state == CharacterState::Down) {
            self.outcome = Outcome::Lost;
        }
    }
}
